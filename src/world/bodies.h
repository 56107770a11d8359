/* Characters' bodies: where they are kept, and their part of a step. */
#ifndef AMB_WORLD_BODIES_H
#define AMB_WORLD_BODIES_H

#include "body/lying.h"
#include "world/instant.h"

static inline int32_t amb_phase_of(const amb_character *character) {
    return character->body ? character->body->state.phase : AMBLE_PHASE_STAND;
}

static inline void amb_enter_phase(amb_body_state *state, amble_phase phase) {
    state->seconds = state->phase == (int32_t)phase ? state->seconds : 0;
    state->phase = (int32_t)phase;
}

/* bodies.c */
/* Null, with the status set, unless the character is a humanoid between steps. */
amb_character *amb_find_humanoid(const amble_world *world, amble_id id, amble_status *status);
/* Gives it one if it has none. False if memory is refused. */
bool amb_body_take(amble_world *world, amb_character *character);
void amb_body_drop(amble_world *world, amb_character *character);
/* Adds or removes the parts that a standing body leads, for the tuning that it now has. */
amble_status amb_body_retune(amble_world *world, amb_character *character);
/* Stands it up at a stroke. Whatever was under way is closed by its events. */
void amb_body_reset(amble_world *world, amb_character *character);
/* The character has been taken elsewhere, and its body goes with it. */
void amb_body_teleport(const amble_world *world, amb_character *character, amble_point left, float turn);

/* The first and the last are for all the world's bodies, before and after the second half of a step. The
 * middle one ends that half for a character that has a body. */
void amb_bodies_read(const amble_world *world);
void amb_body_step(const amble_world *world, amb_character *character);
void amb_bodies_write(const amble_world *world);

/* The pose as it is drawn, with the rig's adjustments laid on, and its fingers only if it is `whole`. */
void amb_drawn_pose(const amble_world *world, const amb_instant *at, bool whole, amb_pose *pose);
/* The parts that that makes now, in motion, in the world's axes and about the place. */
void amb_drawn_parts(const amble_world *world, const amb_character *character, amble_part_state *parts);

/* falls.c */
void amb_keep_drawn_pose(const amble_world *world, amb_character *character);
/* That, and takes the character from its drive or its seat. */
void amb_floor(const amble_world *world, amb_character *character, amble_phase phase);
/* That, and lets its parts go. `way` is of unit length, or zero. It fails only if the physics has no room. */
amble_status amb_let_go(amble_world *world, amb_character *character, amble_vec3 way, float topple,
                        bool limp);
/* Draws a pose that is in the world's axes about `origin`, and puts the place under it. */
void amb_lie_in(const amble_world *world, amb_character *character, amb_pose *pose, amble_point origin);
void amb_fall_step(const amble_world *world, amb_character *character);

/* recovery.c */
/* Starts its drive again a way off, with nothing drawn any differently. It stands, or else plays a get-up. */
void amb_stand_at(const amble_world *world, amb_character *character, amble_vec3 way, float facing,
                  const amb_get_up *get_up);
void amb_recovery_begin(const amble_world *world, amb_character *character);
void amb_recovery_step(const amble_world *world, amb_character *character);

bool amb_body_is_sound(const amb_body *body, const amb_state *state);

#endif
