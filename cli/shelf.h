/* The sets and bodies that a scenario's characters use, each read once. */
#ifndef CLI_SHELF_H
#define CLI_SHELF_H

#include "scenario.h"

typedef struct shelf {
    amb_arena *arena;
    const scenario *plan;
    const char *set_path, *character_path; /* for those that name none; either may be null */
    struct asset *assets;                  /* a list, null at first */
} shelf;

/* Null on failure. What these two give lasts until the shelf is freed. */
const body *shelf_body(shelf *files, const named_file *file, amble_error *error);

/* Fills in the desc's `set` and `own_set`. */
bool shelf_sets(shelf *files, const set_choice *choice, amble_character_desc *desc, amble_error *error);

void shelf_free(shelf *files);

/* Paths may be null. */
bool is_same_file(const char *a, const char *b);
bool shelf_holds(const shelf *files, const char *path);

#endif
