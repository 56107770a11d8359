/* JSON, written straight to a stream. It puts in the commas, and is quick enough for a trace's millions of
 * numbers. A `key` is null for the outermost value and for the items of a list. */
#ifndef CLI_WRITER_H
#define CLI_WRITER_H

#include <amble/base.h>

#include <stdio.h>

/* Start it with only its stream. */
typedef struct writer {
    FILE *stream;
    bool follows; /* a value, so the next one needs a comma */
} writer;

/* `bracket` is one of { [ and then of } ]. */
void write_open(writer *json, const char *key, char bracket);
void write_close(writer *json, char bracket);
void write_line_end(writer *json);

/* Bytes that are not UTF-8 become U+FFFD. */
void write_text(writer *json, const char *key, const char *text);
void write_texts(writer *json, const char *key, const char *const *texts, int32_t count);
void write_flag(writer *json, const char *key, bool flag);

/* To six decimal places. One that is not finite is null. */
void write_number(writer *json, const char *key, double number);
void write_point(writer *json, const char *key, amble_point point);

#endif
