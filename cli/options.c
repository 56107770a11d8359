#include "options.h"

#include "commands.h"
#include "console.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

int options_refuse(const usage *form, const char *format, ...) {
    char sentence[AMBLE_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    console_line(stderr, "amble %s: %s", form->command, sentence);
    console_line(stderr, "Usage: amble %s %s [OPTION...]; --help lists the options.", form->command,
                 form->operands);
    return EXIT_BAD_USAGE;
}

bool options_number(const char *text, double low, double high, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && *end == 0 && *number >= low && *number <= high;
}

static void print_help(const usage *form) {
    (void)printf("Usage: amble %s %s [OPTION...]\n\n%s\n\n", form->command, form->operands, form->about);
    for (const option *each = form->options; each->name; each++) {
        char call[64];
        (void)snprintf(call, sizeof call, "%s %s", each->name, each->argument ? each->argument : "");
        (void)printf("  %-23s %s\n", call, each->help);
    }
    (void)printf("  %-23s %s\n", "--help", "print this");
    if (form->picture) {
        (void)printf("\n%s", picture_help);
    }
}

static option find_in(const option *table, const char *word, size_t length) {
    while (table->name && (strlen(table->name) != length || strncmp(table->name, word, length) != 0)) {
        table++;
    }
    return *table;
}

/* The option that the word's first `length` bytes name; its name is null if there is none. */
static option find(const usage *form, const char *word, size_t length) {
    option found = find_in(form->options, word, length);
    picture_options *sheet = form->picture;
    if (found.name || !sheet) {
        return found;
    }
    const option pictures[] = {{"--from", "SECONDS", "", &sheet->from},
                               {"--to", "SECONDS", "", &sheet->to},
                               {"--frames", "COUNT", "", &sheet->frames},
                               {"--every", "SECONDS", "", &sheet->every},
                               {"--columns", "COUNT", "", &sheet->columns},
                               {"--camera", "NAMES", "", &sheet->camera},
                               {"--cell", "WIDTHxHEIGHT", "", &sheet->cell},
                               {"--each", NULL, "", &sheet->each},
                               {0}};
    return find_in(pictures, word, length);
}

/* Takes the option at words[*at], and moves `at` to its last word. */
static int take(const usage *form, int count, char **words, int *at) {
    const char *word = words[*at];
    size_t length = strcspn(word, "=");
    const char *joined = word[length] ? word + length + 1 : NULL;
    option found = find(form, word, length);
    if (!found.name) {
        return options_refuse(form, "there is no option %s.", word);
    }
    if (*found.value) {
        return options_refuse(form, "%s is given twice.", found.name);
    }
    if (!found.argument) {
        *found.value = found.name;
        return joined ? options_refuse(form, "%s takes no value.", found.name) : OPTIONS_READ;
    }
    bool follows = !joined && *at + 1 < count && strncmp(words[*at + 1], "--", 2) != 0;
    *found.value = follows ? words[++*at] : joined;
    if (!*found.value || !**found.value) {
        return options_refuse(form, "%s needs its %s.", found.name, found.argument);
    }
    return OPTIONS_READ;
}

int options_read(const usage *form, int *count, char **words) {
    int operands = 0;
    bool only_operands = false;
    for (int at = 0; at < *count; at++) {
        if (only_operands || words[at][0] != '-') {
            words[operands++] = words[at];
        } else if (strcmp(words[at], "--") == 0) {
            only_operands = true;
        } else if (strcmp(words[at], "--help") == 0 || strcmp(words[at], "-h") == 0) {
            print_help(form);
            return EXIT_DONE;
        } else if (take(form, *count, words, &at) != OPTIONS_READ) {
            return EXIT_BAD_USAGE;
        }
    }
    *count = operands;
    if (operands < form->least) {
        return options_refuse(form, "it needs %s.", form->operands);
    }
    if (operands > form->most) {
        return options_refuse(form, "\"%s\" is one word too many.", words[form->most]);
    }
    amble_error error;
    if (form->picture && !picture_check(form->picture, &error)) {
        return options_refuse(form, "%s", error.message);
    }
    return OPTIONS_READ;
}
