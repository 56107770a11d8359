/* Snapshots, for rollback and saved games. Restoring one and giving the same inputs gives the same
 * bits, on every build. None of these calls belongs between the halves of a step. */
#ifndef AMBLE_SNAPSHOT_H
#define AMBLE_SNAPSHOT_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The bytes that amble_snapshot needs for the world as it is now. */
size_t amble_snapshot_size(const amble_world *world);

amble_status amble_snapshot(const amble_world *world, void *bytes, size_t size);

/* Puts the world back, spawning and despawning to match. The snapshot names rigs and sets by their
 * content, and the world must be keeping them. A damaged snapshot is refused and changes nothing. */
amble_status amble_restore(amble_world *world, const void *bytes, size_t size, amble_error *error);

/* A world keeps each rig and set that a character has used, so that it can be rolled back. To restore
 * into a new world, hand it them first. */
amble_status amble_keep_rig(amble_world *world, amble_rig *rig);
amble_status amble_keep_set(amble_world *world, amble_set *set);

/* Lets go of those that no character uses now. */
void amble_release_unused(amble_world *world);

/* A hash of all that a snapshot holds: peers that agree on it are in step. */
uint64_t amble_world_hash(const amble_world *world);

#ifdef __cplusplus
}
#endif

#endif
