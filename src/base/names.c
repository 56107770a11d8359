#include "base/names.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_WORD = 64 }; /* letters compared */

static int lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static size_t least_of(size_t a, size_t b) {
    return a < b ? a : b;
}

/* With `anywhere`, to make `a` any stretch of `b`. */
static size_t edits_between(const char *a, const char *b, bool anywhere) {
    size_t length = least_of(strlen(b), LONGEST_WORD);
    size_t row[LONGEST_WORD + 1];
    for (size_t j = 0; j <= length; j++) {
        row[j] = anywhere ? 0 : j;
    }
    for (size_t i = 0; a[i] && i < LONGEST_WORD; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (lower_case(a[i]) != lower_case(b[j - 1]));
            diagonal = row[j];
            row[j] = least_of(replaced, least_of(row[j], row[j - 1]) + 1);
        }
    }
    size_t edits = row[length];
    for (size_t j = 0; anywhere && j < length; j++) {
        edits = least_of(edits, row[j]);
    }
    return edits;
}

size_t amb_spelling_distance(const char *a, const char *b) {
    return edits_between(a, b, false);
}

bool amb_near_names_try(amb_near_names *near, const char *name) {
    /* Packs add words to a name, so one that holds the name wanted is nearer than one of its length. */
    size_t distance =
        LONGEST_WORD * edits_between(near->wanted, name, true) + amb_spelling_distance(near->wanted, name);
    const char *carried = name;
    for (size_t i = 0; i < AMB_NEAR_NAMES && (i == 0 || carried); i++) {
        if (near->names[i] && strcmp(near->names[i], carried) == 0) {
            break;
        }
        if (!near->names[i] || distance < near->distances[i] || carried != name) {
            const char *displaced = near->names[i];
            size_t further = near->distances[i];
            near->names[i] = carried;
            near->distances[i] = distance;
            carried = displaced;
            distance = further;
        }
    }
    return strcmp(near->wanted, name) == 0;
}

amble_status amb_near_names_fail(const amb_near_names *near, const char *owner, const char *thing,
                                 amble_error *error) {
    char list[AMBLE_MESSAGE_SIZE / 2] = "";
    size_t count = 0;
    for (; count < AMB_NEAR_NAMES && near->names[count]; count++) {
        char name[2 * LONGEST_WORD];
        amb_copy_name(name, sizeof name, near->names[count]);
        bool last = count + 1 == AMB_NEAR_NAMES || !near->names[count + 1];
        size_t used = strlen(list);
        (void)snprintf(list + used, sizeof list - used, "%s\"%s\"",
                       count == 0 ? ""
                       : last     ? " and "
                                  : ", ",
                       name);
    }
    char wanted[2 * LONGEST_WORD];
    amb_copy_name(wanted, sizeof wanted, near->wanted);
    return amb_fail(error, AMBLE_ERROR_NOT_FOUND, "%s has no %s \"%s\"%s%s.", owner, thing, wanted,
                    count == 0   ? ", nor any other"
                    : count == 1 ? "; the nearest is "
                                 : "; the nearest are ",
                    list);
}

const char *amb_bare_name(const char *name) {
    const char *bar = strrchr(name, '|');
    return bar && bar[1] ? bar + 1 : name;
}

void amb_copy_name(char *to, size_t size, const char *name) {
    size_t length = least_of(strlen(name), size - 1);
    while (length > 0 && ((uint8_t)name[length] & 0xC0U) == 0x80U) {
        length--;
    }
    memcpy(to, name, length);
    to[length] = 0;
}
