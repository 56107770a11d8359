/* A character at a moment between its last two steps, and the one way to its pose there. */
#ifndef AMB_WORLD_INSTANT_H
#define AMB_WORLD_INSTANT_H

#include "world/world.h"

#include <amble/pose.h>

typedef struct amb_instant {
    const amb_character *character;
    float earlier; /* the share of the last step to go back */
    float facing;
    amble_vec3 place; /* from the present one */
} amb_instant;

amble_status amb_find_instant(const amble_world *world, amble_id id, const amble_pose_options *options,
                              amb_instant *found);

/* Runs every stage. Without `whole`, only the figure's body is sure to be posed. */
void amb_pose_instant(const amble_world *world, const amb_instant *at, bool whole, amb_posed *posed);

/* The same, but for a floored body: what its drive plays. `sway` moves and turns its pelvis, and may be null.
 */
void amb_pose_played(const amble_world *world, const amb_instant *at, bool whole, const amb_frame *sway,
                     amb_posed *posed);

amb_instant amb_instant_at(const amb_character *character, float earlier);

amb_layering amb_layering_at(const amble_world *world, const amb_instant *at);

static inline amb_instant amb_instant_now(const amb_character *character) {
    return (amb_instant){.character = character, .facing = character->state.mover.facing};
}

#endif
