/* A crowd whose characters each follow a seeded random stick: what `bench` times and `view --crowd` shows. */
#ifndef CLI_THRONG_H
#define CLI_THRONG_H

#include "base/memory.h"

#include <amble/character.h>
#include <amble/pose.h>

#define THRONG_STEP (1.0f / 60)

typedef struct throng_desc {
    amble_world_desc world; /* its capacity is not read */
    amble_character_desc character;
    int32_t count;
    float range;   /* they begin within this many metres of the character's position, along x and z */
    bool stays;    /* and turn back when they are outside it */
    bool matrices; /* each is posed into matrices of its own; otherwise all share one array of transforms */
} throng_desc;

typedef struct throng {
    throng_desc desc;
    amb_arena arena;
    amble_world *world;
    amble_pose_request *poses;
    int32_t *steps_left; /* until each one's stick moves */
    uint64_t chance;
} throng;

throng_desc throng_of(amble_set *set, amble_rig *rig, int32_t count);

/* Close it even if this fails. */
bool throng_open(throng *people, const throng_desc *desc, amble_error *error);
void throng_close(throng *people);

/* None of these can fail, since every call that they make is sound. */
void throng_step(throng *people, float seconds);
void throng_pose(throng *people, float between);
void throng_turn_all(throng *people); /* every stick moves before the next step */

#endif
