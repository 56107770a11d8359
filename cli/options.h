/* A command's words, read by a table that also writes its --help:
 *
 *     const char *set = NULL;
 *     const option options[] = {{"--set", "FILE", "the set to play", &set}, {0}};
 *     const usage form = {.command = "view", .operands = "[SCENARIO.json]", .about = "...",
 *                         .options = options, .most = 1};
 *     int status = options_read(&form, &count, words);
 *     if (status != OPTIONS_READ)
 *         return status;
 */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "base/error.h"
#include "picture.h"

typedef struct option {
    const char *name;     /* with its dashes; null ends a table */
    const char *argument; /* what --help calls its value; null for an option that takes none */
    const char *help;
    const char **value; /* null beforehand; gets the value, or the name if the option takes none */
} option;

typedef struct usage {
    const char *command;
    const char *operands; /* as --help shows them */
    const char *about;    /* lines, with no newline after the last */
    const option *options;
    int least, most;          /* operands */
    picture_options *picture; /* if not null, the picture's options are taken and checked too */
} usage;

enum { OPTIONS_READ = -1 };

/* Sets the options' values, and leaves only the operands in `words` and `count`. Returns OPTIONS_READ, or
 * the status to exit with once it has printed the help or a complaint. */
int options_read(const usage *form, int *count, char **words);

/* Complains of bad usage, and returns EXIT_BAD_USAGE. */
int options_refuse(const usage *form, const char *format, ...) AMB_PRINTF(2, 3);

/* False unless all of the text is a number from `low` to `high`. */
bool options_number(const char *text, double low, double high, double *number);

#endif
