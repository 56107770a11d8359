/* One moment, as plain data: all that the renderer draws. */
#ifndef CLI_RENDER_SCENE_H
#define CLI_RENDER_SCENE_H

#include <amble/character.h>
#include <amble/segment.h>

/* A part of the ground, or a machine. */
typedef struct scene_solid {
    const char *name;
    const amble_model *model; /* as a character's */
    const amble_matrix *joints;
    const amble_transform *locals; /* that those were made from; null for its rest pose */
    amble_placement placement;
    bool outlined; /* its uvs mark the edges of its faces, and it is drawn with a grid */
    bool moves, absent;
} scene_solid;

/* It is drawn as a box. */
typedef struct scene_prop {
    const char *name;
    amble_placement placement;
    amble_vec3 low, high;
} scene_prop;

typedef struct scene_kit {
    const scene_prop *props;
    int32_t prop_count;
    const amble_ends *segments; /* AMBLE_SEGMENT_COUNT of them, or null */
} scene_kit;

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
    float facing;  /* what the following cameras turn with */
    double ground; /* the height of what it stands on, eased over steps */
    const char *name;
    char label[SCENE_LABEL_SIZE]; /* UTF-8; a newline starts a second line */

    scene_kit kit;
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
    const scene_solid *solids;
    int32_t solid_count;
    bool floorless;               /* otherwise there is a floor at y = 0 */
    const amble_physics *physics; /* for laying marks on the ground; with null they stay where they are */
    const char *caption;          /* the scenario's, or null */
} scene;

#endif
