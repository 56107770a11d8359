/* What Amble generates by code, for a game that has no files yet. */
#ifndef AMBLE_STARTER_H
#define AMBLE_STARTER_H

#include "bake.h"
#include "seat.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A set for any humanoid, under either driver: an idle; a walk, a run and a sprint from 0.4 to 7 metres a
 * second, with starts, stops and turns; turns on the spot; side and back steps; a jump, a fall and a landing;
 * get-ups from the front, the back and a side; five moves from the seat. Nobody performed it. It is baked at
 * each call, so make it once and share it. Null on failure. */
amble_set *amble_starter_set_create(const amble_allocator *allocator, amble_error *error);

/* Adds all of its clips to a bake: to save it as a file, or to bake your own clips beside it. */
amble_status amble_bake_add_starter_set(amble_bake *bake, amble_error *error);

/* A skinned figure about 1.75 m tall in a T-pose, in metres, facing +z, with joints named for their
 * roles. Null on failure. */
amble_model *amble_mannequin_create(const amble_allocator *allocator, amble_error *error);
void amble_mannequin_destroy(amble_model *model); /* null is allowed */

/* The mannequin's rig, for the caller to release. Null on failure. */
amble_rig *amble_mannequin_rig_create(const amble_allocator *allocator, amble_error *error);

/* A sport bike 2 m long, in a machine's axes. Its three joints are its shape's parts, and each one's
 * transform is that part's shift: the frame, the bars, and the fork with the front wheel. Each is null on
 * failure. */
amble_model *amble_sport_bike_create(const amble_allocator *allocator, amble_error *error);
void amble_sport_bike_destroy(amble_model *model); /* null is allowed */
amble_machine *amble_sport_bike_machine_create(const amble_allocator *allocator, amble_error *error);

/* amble_seat_defaults, with its spots and parts for bars that are turned to the left by some radians, and a
 * fork that is pressed in by some metres. */
void amble_sport_bike_seat(float bars, float dive, amble_seat *seat, size_t size);

/* amble_riding_defaults, with five poses for it that were keyed by a model. Set `machine` yourself. */
void amble_sport_bike_riding(amble_riding_desc *desc, size_t size);

#ifdef __cplusplus
}
#endif

#endif
