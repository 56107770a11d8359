/* One moment, as plain data: all that the renderer draws. */
#ifndef CLI_RENDER_SCENE_H
#define CLI_RENDER_SCENE_H

#include <amble/character.h>
#include <amble/pose.h>

/* Stands on the floor. Its top runs from top[0] at its least z to top[1] at its greatest. */
typedef struct scene_block {
    double min[2], max[2]; /* x and z */
    double top[2];
} scene_block;

enum { SCENE_LABEL_SIZE = 128 };

/* Zero it, then fill in what is known. Only `model`, `joints` and `placement` are needed. */
typedef struct scene_character {
    /* Known by its address, so it must outlast the renderer. With no meshes it is drawn as bones. */
    const amble_model *model;
    const amble_matrix *joints; /* one for each of the skeleton's, in the skeleton's own space */
    amble_placement placement;
    /* Null for a skeleton that is no humanoid. With it, cameras follow the hips and bones that have no
     * role are left out. */
    const amble_rig *rig;
    float facing;                 /* what the following cameras turn with */
    double ground;                /* the height of what it stands on */
    char label[SCENE_LABEL_SIZE]; /* UTF-8; a newline starts a second line */

    amble_foot feet[2]; /* those that are down are marked */
    const amble_path_point *path;
    int32_t path_count;
    const amble_point *trail; /* where it has been, oldest first */
    int32_t trail_count;
} scene_character;

/* Cameras follow the first character. */
typedef struct scene {
    const scene_character *characters;
    int32_t character_count; /* 1 or more */
    const scene_block *blocks;
    int32_t block_count;
} scene;

#endif
