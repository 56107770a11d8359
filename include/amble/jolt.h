/* A level kept in Jolt Physics, for a game in C or one that has no Jolt world of its own. Each call means
 * what its namesake in amble/level.h does. A game that has its own JPH::PhysicsSystem uses amble/jolt.hpp.
 *
 * In libamble_jolt, whose CMake target amble::jolt defines AMBLE_HAVE_JOLT. */
#ifndef AMBLE_JOLT_H
#define AMBLE_JOLT_H

#include "level.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct amble_jolt amble_jolt;

/* Memory comes from Jolt's allocator. If the program has not registered Jolt, this does, until the last
 * level is destroyed. A program that registers Jolt itself does so first, and unregisters it last. */
amble_jolt *amble_jolt_create(amble_error *error);
void amble_jolt_destroy(amble_jolt *jolt); /* null is allowed */

/* For amble_world_desc. The level must outlive the world, and must not change during a step. */
void amble_jolt_get_physics(amble_jolt *jolt, amble_physics *physics, size_t size);

amble_solid amble_jolt_add(amble_jolt *jolt, const amble_triangles *triangles, amble_error *error);
amble_status amble_jolt_remove(amble_jolt *jolt, amble_solid solid);
amble_status amble_jolt_move(amble_jolt *jolt, amble_solid solid, amble_point position, amble_quat rotation,
                             float seconds);

/* Moves the level's ragdolls. Call it before each amble_step, with the same seconds, after moving the
 * platforms. It runs on the caller's thread, and does next to nothing while no ragdoll is awake.
 * AMBLE_ERROR_LIMIT says that the step was made, but with too many ragdolls awake for all their contacts. */
amble_status amble_jolt_step(amble_jolt *jolt, float seconds);

#ifdef __cplusplus
}
#endif

#endif
