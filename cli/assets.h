/* Sets and characters from the files that a user names. */
#ifndef CLI_ASSETS_H
#define CLI_ASSETS_H

#include <amble/import.h>
#include <amble/set.h>

/* Null on failure. A null path fails with a sentence on how to get a set. */
amble_set *set_read(const char *path, amble_error *error);

/* A character's looks and its rig. */
typedef struct body {
    const amble_model *model;
    amble_rig *rig;
    amble_rig_info info;
    amble_file *file; /* one of these two owns the model */
    amble_model *mannequin;
} body;

/* A null path gives the mannequin. On failure there is nothing to free. */
bool body_read(body *character, const char *path, amble_error *error);
void body_free(body *character); /* a zeroed one is allowed */

#endif
