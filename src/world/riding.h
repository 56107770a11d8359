/* Riders' part of a step. */
#ifndef AMB_WORLD_RIDING_H
#define AMB_WORLD_RIDING_H

#include "seat/rider.h"
#include "world/bodies.h"

static inline int32_t amb_seating_of(const amb_character *character) {
    return character->state.has_body ? character->body->state.ride.seating : AMB_AFOOT;
}

/* The machine's axes, in the world's about a point. */
static inline amb_frame amb_seat_frame(const amb_seat *seat, amble_point about) {
    return (amb_frame){point_sub(seat->position, about), seat->rotation};
}

/* riding.c. The first is in place of the walker, for one that is seated; the second is for any that has a
 * body. */
void amb_ride_carry(const amble_world *world, amb_character *character);
void amb_ride_step(const amble_world *world, amb_character *character);
/* Takes it off at a stroke. Its events come with the next step. */
void amb_ride_end(amb_character *character, amble_reason reason);
bool amb_ride_is_sound(const amb_ride *ride);

/* seat_moves.c */
/* Lets a step pass. False if no move plays in it. */
bool amb_seat_move_advance(const amble_world *world, amb_character *character, amb_moving *now);
/* Says what came of it, once the limb's end is where it is drawn. */
void amb_seat_move_finish(amb_character *character, const amb_moving *now, const amb_rider *rider);
void amb_seat_move_cut(amb_ride *ride, amble_reason reason);
void amb_seat_move_say_cut(amb_character *character);

#endif
