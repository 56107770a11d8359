/* Text for a terminal. Names from files may hold anything, so control characters and bytes that are not
 * UTF-8 are shown as escapes. */
#ifndef CLI_CONSOLE_H
#define CLI_CONSOLE_H

#include "base/error.h"

#include <stdio.h>

/* Prints one line, and ends it. */
void console_line(FILE *stream, const char *format, ...) AMB_PRINTF(2, 3);

/* Prints the error's sentence on standard error, and returns EXIT_BAD_INPUT. */
int console_fail(const amble_error *error);

/* The length of the UTF-8 letter that the text begins with, and its code; 0 if it begins with none. */
size_t console_letter(const char *text, uint32_t *code);
bool console_is_control(uint32_t code);

#endif
