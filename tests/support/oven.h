/* A bake of generated takes, with all that it said, and ways to look into the set that it makes. */
#ifndef AMBLE_TESTS_OVEN_H
#define AMBLE_TESTS_OVEN_H

#include "rig/figure.h"
#include "support/scene.h"

typedef struct oven {
    amble_bake *bake;
    char notes[4096];
    amble_baked baked;
    amble_set *set;
} oven;

/* Opening fills it in, and it must not be moved after that. Closing frees the bake and the set. */
void open_oven(oven *work); /* its set holds only what is added: nothing stands in */
void open_oven_filling(oven *work, bool fill);
void close_oven(oven *work);

amble_source usual_source(void); /* on the usual rig */

/* Performs the script on the source's rig, and adds it. A null source is the usual one. */
void add_take(oven *work, const walker_script *script, const amble_source *source);

/* Finishes the bake and loads its set. */
amble_set *finish_oven(oven *work);

/* Opens it, adds one take and finishes. */
amble_set *bake_take(oven *work, const walker_script *script, const amble_source *source);

amble_set_info info_of(const amble_set *set);
amble_coverage coverage_of(const amble_set *set);
amble_clip_info clip_of(const amble_set *set, int32_t clip);

/* A stored frame in its root's space, on the set's own skeleton. */
amb_joints stored_joints(const amble_set *set, int32_t clip, int32_t frame);

#endif
