/* The bake's work on a creature. Its clips go the way of a pack's, by the figure that stands in for it
 * (rig/creature.h); these are the steps that need all of its feet. Each that returns a bool fails only when
 * memory is refused. */
#ifndef AMB_BAKE_CREATURE_H
#define AMB_BAKE_CREATURE_H

#include "bake/own.h"
#include "rig/creature.h"

/* Null for a humanoid's take. */
static inline const amb_creature *amb_take_creature(const amb_take *take) {
    return take->own.rig ? amb_rig_creature(take->own.rig) : NULL;
}

/* creature.c */
/* Whether a source can go in with those that a bake has. */
amble_status amb_creature_check(const amble_bake *bake, const amble_source *source, amble_error *error);

/* After amb_bake_find_packs: all of a creature's clips are a pack's, and takes are refused. */
amble_status amb_creature_claim(amble_bake *bake, amble_error *error);

/* Sends a start, stop, turn or spin that was made in place along the way that its planted feet show. One that
 * no stand leads into, or that does not turn as it says, becomes an act. */
bool amb_creature_leave_place(amble_bake *bake, amb_take *take);

/* paws.c */
typedef struct amb_paws {
    int32_t count;                       /* frames of a lap, or of a clip that has none */
    amble_vec3 (*points)[AMB_MOST_FEET]; /* of each foot, in the character's space */
    uint8_t (*down)[AMB_MOST_FEET];
    amble_transform *joints; /* room for one pose */
} amb_paws;

/* Every joint of a frame. */
void amb_take_locals(const amb_take *take, int32_t frame, amble_transform *joints);

bool amb_paws_trace(amble_bake *bake, const amb_take *take, amb_paws *paws);
void amb_paws_free(amble_bake *bake, amb_paws *paws);

/* For a lap: finds when each foot is down, and gives the take the contacts of the hindmost two. */
amb_treadmill amb_paws_read(amb_take *take, amb_paws *paws);

/* amb_take_read_feet. */
bool amb_creature_read_feet(amble_bake *bake, amb_take *take, amb_treadmill *read);

/* plant.c */
/* amb_loop_ground: bends the legs so that each foot, while it is down, goes as the ground does. */
bool amb_creature_plant(amble_bake *bake, amb_take *loop);

/* In place of amb_bake_fill_ladders: short steps forward, backward and round to each side, in the time of
 * each walk. */
bool amb_creature_add_steps(amble_bake *bake);

#endif
