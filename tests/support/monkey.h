/* Makes any call of a world's API, at random, with stale ids and absurd numbers among the sound ones. */
#ifndef AMBLE_TESTS_MONKEY_H
#define AMBLE_TESTS_MONKEY_H

#include "support.h"
#include "support/ledger.h"

#include <amble/amble.h>

enum { MONKEY_CAST = 3, MONKEY_RIGS = 3, MONKEY_SETS = 4, MONKEY_JOINTS = 128 };

/* What the game would save beside a snapshot. */
typedef struct monkey_memory {
    amble_id ids[MONKEY_CAST];
    ledger books[MONKEY_CAST];
    amble_seat seats[MONKEY_CAST];
    amble_ragdoll ragdoll;
} monkey_memory;

typedef struct monkey {
    amble_world *world;
    random_source random;
    amble_rig *rigs[MONKEY_RIGS]; /* the last is a creature's, as the last set is */
    amble_set *sets[MONKEY_SETS];
    amble_machine *bike;
    monkey_memory now, then;
    amble_id stale;
    uint8_t snapshot[(MONKEY_CAST + 2) * AMBLE_MOST_CHARACTER_SNAPSHOT];
    size_t snapshot_size;
    /* Of the call under way. */
    int32_t who;
    amble_id id;
    amble_motion motion;
} monkey;

typedef struct monkey_call {
    const char *name;
    int32_t weight;
    amble_status (*make)(monkey *ape);
} monkey_call;

/* Each list ends with a weight of 0. */
extern const monkey_call monkey_moves[], monkey_poses[], monkey_bodies[];

/* Makes one call. It fails the running test if the call is refused and changes the world. */
void monkey_act(monkey *ape);

/* Spawns the character `who`, in place of any that was. */
amble_status monkey_spawn(monkey *ape);

/* Nearly always in the range. */
float any_number(monkey *ape, float low, float high);
int32_t any_choice(monkey *ape, int32_t count);
bool any_flag(monkey *ape);
amble_vec3 any_vector(monkey *ape, float reach);
amble_quat any_rotation(monkey *ape);
amble_point any_point(monkey *ape, float reach); /* near the character, at its height */
const char *any_clip(monkey *ape);

/* Now and then, changes a default to such a number. */
void any_change(monkey *ape, float *value, float low, float high);

#endif
