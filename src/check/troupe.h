/* The scenario of the self-check: a dozen characters, of whom everything is asked. */
#ifndef AMB_CHECK_TROUPE_H
#define AMB_CHECK_TROUPE_H

#include "check/yard.h"

#include <amble/amble.h>

enum { AMB_TROUPE = 12, AMB_TROUPE_RIGS = 2 };

typedef struct amb_troupe_stage {
    amble_world_desc world; /* its capacity and its physics are not read */
    amble_rig *rigs[AMB_TROUPE_RIGS];
    amble_set *set, *other_set;
    amble_machine *bike;
    const yard *court; /* null in the open */
} amb_troupe_stage;

typedef struct amb_troupe_hashes {
    uint64_t states, events, poses;
} amb_troupe_hashes;

typedef struct amb_troupe {
    const amb_troupe_stage *stage;
    amble_world *world;
    float clock;
    amble_id ids[AMB_TROUPE], replica;
    amble_ragdoll ragdoll;
    amble_vec3 wishes[AMB_TROUPE];
    uint64_t chance;
    amb_troupe_hashes hashes;
    bool out_of_memory;
} amb_troupe;

/* troupe.c. False if memory was refused. */
bool amb_troupe_play(const amb_troupe_stage *stage, amb_troupe_hashes *hashes);

/* calls.c */
/* Call it once in a statement: compilers differ in the order in which they work out arguments. */
float amb_troupe_draw(amb_troupe *all, float low, float high);
/* What a call gave is hashed, whether or not it was refused. */
void amb_troupe_note(amb_troupe *all, amble_status status);
amble_motion amb_troupe_motion(amb_troupe *all, size_t who);
/* Makes the calls that come before a step. */
void amb_troupe_call(amb_troupe *all, size_t count);

#endif
