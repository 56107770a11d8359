/* What the tests of the program and of recipes share. */
#ifndef AMBLE_TESTS_PROGRAM_SUPPORT_H
#define AMBLE_TESTS_PROGRAM_SUPPORT_H

#include "support.h"

/* A BVH take in centimetres: a figure stands for two seconds and then walks along +z for five. */
typedef struct take_form {
    const char *hips; /* the root's name; null for "Hips" */
    float start;      /* centimetres along x, in the root's offset and in its keys */
    bool folded;      /* every bone of the rest pose points up, so that it does not stand */
} take_form;

static const double take_seconds = 7, take_speed = 1.2;

/* Writes it in the scratch folder, and returns its path. */
const char *write_take(const char *name, take_form form);

/* A set that the program has baked from that take. */
const char *small_set(void);

/* The same with double quotes for its single ones, to spare the tests their backslashes. */
const char *with_quotes(const char *text);
const char *write_json(const char *name, const char *text);

size_t count_of_text(const char *text, const char *part);

void assert_done(program_result result);

/* Status 1, and a last line on standard error that holds both parts. */
void assert_refused(program_result result, const char *place, const char *cause);

#endif
