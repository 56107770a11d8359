/* Sets and characters from the files that a user names. */
#ifndef CLI_ASSETS_H
#define CLI_ASSETS_H

#include "files.h"

#include <amble/import.h>
#include <amble/set.h>

/* $AMBLE_DATA; or else ../shared/data if that is there; or else a folder in the user's cache. */
const char *data_folder(void);

/* The path of one of Amble's own recipes, by a bare name such as "everyday" that is no file's. */
bool find_own_recipe(const char *name, char path[AMB_PATH_SIZE]);

/* Puts a path before the error's sentence. */
void name_the_file(const char *path, amble_error *error);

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

/* What sets one character apart from others with the same body. */
typedef struct body_habits {
    const char *stance; /* the name of one of the body's own clips, or null */
    float stance_seconds;
    bool adjusted;
    amble_vec3 adjustments[AMBLE_ROLE_COUNT]; /* an axis of the joint's own, times radians */
} body_habits;

/* A rig of the body with those habits, for the caller to release. Null on failure. */
amble_rig *body_rig_with(const body *character, const body_habits *habits, amble_error *error);

/* The halves of body_read, for a file that need not be a humanoid. */
bool body_open(body *character, const char *path, amble_error *error);
bool body_find_rig(body *character, amble_error *error);

#endif
