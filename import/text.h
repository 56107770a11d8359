/* Text as editors and exporters save it, and the words and numbers in it. None of it heeds the locale. */
#ifndef AMB_IMPORT_TEXT_H
#define AMB_IMPORT_TEXT_H

#include "files.h"

/* Valid UTF-8 with no byte-order mark, from UTF-8, UTF-16 or Latin-1. Lines end in one '\n', and a
 * zero byte inside becomes a space. Null if the arena refuses. */
char *amb_decode_text(amb_arena *arena, amb_bytes bytes);

/* Puts '?' for each control character and each byte that is not UTF-8. */
void amb_make_printable(char *text);

/* Empty where there was no word to read. */
typedef struct amb_word {
    const char *start;
    size_t length;
} amb_word;

amb_word amb_word_of(const char *text);

/* Both ignore the case of ASCII letters. */
bool amb_words_match(amb_word a, amb_word b);
bool amb_word_is(amb_word word, const char *text);

/* A decimal number within a float's range, with a point or a comma and perhaps an exponent. */
bool amb_word_number(amb_word word, double *number);

/* How much of a word a message quotes, for "%.*s". */
int amb_word_shown(amb_word word);

typedef struct amb_scanner {
    const char *at;
    int32_t line;      /* from 1 */
    const char *marks; /* characters that are words on their own */
} amb_scanner;

/* The next word on this line. A word that begins with '#' is a comment, to the end of the line. */
amb_word amb_scan_in_line(amb_scanner *scanner);

/* The next word on any line. */
amb_word amb_scan(amb_scanner *scanner);

/* What is left of this line, up to a mark, without the space around it. */
amb_word amb_scan_phrase(amb_scanner *scanner);

/* Whether no word is left, on this line or at all. */
bool amb_scan_line_ended(amb_scanner scanner);
bool amb_scan_ended(amb_scanner scanner);

#endif
