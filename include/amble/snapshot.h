/* Snapshots, for rollback and saved games. Restoring one and giving the same inputs gives the same
 * bits, on every build. None of these calls belongs between the halves of a step. */
#ifndef AMBLE_SNAPSHOT_H
#define AMBLE_SNAPSHOT_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The bytes that amble_snapshot needs for the world as it is now. They change with each step, and to count
 * them costs as much as to write them. */
size_t amble_snapshot_size(const amble_world *world);

/* `written` may be null. With AMBLE_ERROR_BUFFER it is the size that is needed. */
amble_status amble_snapshot(const amble_world *world, void *bytes, size_t size, size_t *written);

/* Puts the world back, spawning and despawning to match. The snapshot names rigs and sets by their
 * content, and the world must be keeping them. A damaged snapshot is refused and changes nothing. A replica
 * is not rolled back, and one that is spawned again has no records. */
amble_status amble_restore(amble_world *world, const void *bytes, size_t size, amble_error *error);

enum { AMBLE_MOST_CHARACTER_SNAPSHOT = 24576 }; /* bytes; one that walks needs under 1,024 */

/* The same for one character. It can be restored into any character of any world that keeps its rig and its
 * sets, which becomes it, but for its id. The world's clock is left alone, so events have other ids. */
amble_status amble_snapshot_character(const amble_world *world, amble_id id, void *bytes, size_t size,
                                      size_t *written);
amble_status amble_restore_character(amble_world *world, amble_id id, const void *bytes, size_t size,
                                     amble_error *error);

/* A world keeps each rig and set that a character has used, so that it can be rolled back. To restore
 * into a new world, hand it them first. */
amble_status amble_keep_rig(amble_world *world, amble_rig *rig);
amble_status amble_keep_set(amble_world *world, amble_set *set);

/* Lets go of those that no character uses now. */
void amble_release_unused(amble_world *world);

/* A hash of all that a snapshot holds, but for where replicas are: peers that agree on it are in step. */
uint64_t amble_world_hash(const amble_world *world);

/* Whether this build, on this processor, gives the same bits as every other of its version. It makes the
 * starter set and plays a dozen characters through every feature, which takes about half a second. `desc`
 * gives the allocator, the SIMD path and the threads; it and `hash` may be null. AMBLE_ERROR_UNSUPPORTED if
 * not. */
amble_status amble_self_check(const amble_world_desc *desc, uint64_t *hash, amble_error *error);

#ifdef __cplusplus
}
#endif

#endif
