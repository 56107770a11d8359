/* Replicas: characters that are simulated on another machine, and are drawn here from small records. None of
 * these calls belongs between the halves of a step. */
#ifndef AMBLE_REPLICA_H
#define AMBLE_REPLICA_H

#include "character.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { AMBLE_MOST_RECORD = 256 }; /* bytes */

/* Writes how a character is drawn now, whatever it is doing, with the world's clock. Each record stands
 * alone, so any may be lost. `size` is at least AMBLE_MOST_RECORD. It counts as posing the character: see
 * pose.h on threads. */
amble_status amble_write_record(const amble_world *world, amble_id id, void *bytes, size_t size,
                                size_t *written);

/* Spawns a replica, which needs the same rig and sets as its original. It is drawn `delay` seconds (0 to 1)
 * behind the newest record, so that it has one to make for: twice the time between records rides out the loss
 * of one. With 0 it must guess ahead of them.
 *
 * It can be posed, read, tuned, given sets, lunged at, and met by rays and solid characters, and it says
 * `step` and `state`. A call that would move it gives AMBLE_ERROR_REPLICA. While its original is seated, it
 * sits on any seat that amble_place_seat gives, so that it stays on the game's own copy of the machine. */
amble_id amble_spawn_replica(amble_world *world, const amble_character_desc *desc, float delay,
                             amble_error *error);

/* Gives a replica a record, in any order. The first is drawn at once. One that comes too late is passed over.
 * One that is damaged (AMBLE_ERROR_FORMAT), or is of another rig or other sets (AMBLE_ERROR_NOT_FOUND), is
 * refused and changes nothing. With no records it goes on for a quarter of a second, and slows to a halt. */
amble_status amble_read_record(amble_world *world, amble_id id, const void *bytes, size_t size,
                               amble_error *error);

/* The time that it is drawn at, by its original's clock, as amble_get_clock gave it there. Draw what it holds
 * or rides at the same time. AMBLE_ERROR_NOT_FOUND before its first record. */
amble_status amble_get_replica_clock(const amble_world *world, amble_id id, double *seconds);

#ifdef __cplusplus
}
#endif

#endif
