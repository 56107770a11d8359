/* What the conformance suite needs of a physics back end. */
#ifndef TESTS_SUPPORT_BACK_END_H
#define TESTS_SUPPORT_BACK_END_H

#include <amble/level.h>

/* The calls mean what amble/level.h's do, and fail the test if they fail. */
typedef struct back_end {
    const char *name;
    float tolerance;    /* metres by which a query's answer may be out */
    bool exact_far_out; /* whether that holds 100 km from the origin */
    void *(*create)(void);
    void (*destroy)(void *world);
    /* `moving` says that `move` may be called on it. Its triangles have area and are wound either way. */
    uint64_t (*add)(void *world, const amble_triangles *triangles, bool moving);
    /* Queries after this find it at the new pose, with the velocity that took it there. */
    void (*move)(void *world, uint64_t solid, amble_point position, amble_quat rotation, float seconds);
    void (*remove)(void *world, uint64_t solid);
    amble_physics (*get_physics)(void *world);
    /* Steps its own ragdolls, after the moves and before each amble_step. Null if it uses Amble's. */
    void (*step)(void *world, float seconds);
} back_end;

extern const back_end level_back_end;
extern const back_end sphere_back_end; /* a game's own physics, with rays and sphere sweeps */
extern const back_end ray_back_end;    /* the same, with rays alone */
#if AMBLE_HAVE_JOLT
extern const back_end jolt_back_end;
#endif

#endif
