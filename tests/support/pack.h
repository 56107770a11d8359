/* A small pack of clips by the procedural performer, named as packs name them. Like walker.h it needs only
 * libamble, and gives the same bits on every build. */
#ifndef AMBLE_TESTS_PACK_H
#define AMBLE_TESTS_PACK_H

#include "walker.h"

#define PACK_WALK 1.3f /* metres a second */
#define PACK_JOG 3.3f

/* Each holds the one before it, so `pack_clips` and one of these counts make a pack. */
enum {
    PACK_GAITS = 3,        /* Idle_Loop, Walk_Loop, Jog_Fwd_Loop */
    PACK_ACTS = 7,         /* Roll, Dodge_Left, Punch, Dance_Loop */
    PACK_AIR = 11,         /* Jump, Run_Jump, Fall_Loop, Land */
    PACK_STANCES = 14,     /* Crouch_Idle, Crouch_Walk, Rifle_Idle */
    PACK_TRANSITIONS = 19, /* Walk_Start, Walk_Stop, Walk_Turn_180, Turn_Left_90, Walk_Strafe_Left */
};

extern const walker_script pack_clips[PACK_TRANSITIONS];

/* Bakes `pack_clips` from `first` up to `end`. Punch is 1.5 s long, with the markers "wind" at 0, "hit" at
 * 0.5, "cancel" at 0.9 and "end" at its end. Dance_Loop is 1 s long, with "a" at 0, "b" at 0.3, "c" at 0.31
 * and "d" at 0.95. Walk_Loop and Jog_Fwd_Loop have "dust" at a quarter. Free the bytes with free(). Null on
 * failure. */
uint8_t *pack_bake(const amble_rig *rig, int32_t first, int32_t end, size_t *size);

#endif
