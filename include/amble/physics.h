/* What Amble asks of the game's world. amble/level.h and amble/jolt.h each answer all of it, or a game
 * answers as much as its own physics can:
 *
 *   a ray            feet on stairs and slopes, and a place that keeps to the ground and falls
 *   a sphere sweep   walls and ceilings too, and Amble's own ragdolls meet all of the level
 *   a capsule sweep  the same, in fewer calls
 *   ragdolls         bodies that live in the game's world, and meet all that is in it
 *
 * The queries come during a spawn, a teleport, a hit, amble_get_path or a step; in a step, from several
 * threads at once if the world has a parallel-for. They must not change the world, and must not meet a body
 * that stands for the character itself, or any ragdoll's part. */
#ifndef AMBLE_PHYSICS_H
#define AMBLE_PHYSICS_H

#include "plan.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The first thing met. It comes zeroed, so a still world need only fill `share` and `normal`. */
typedef struct amble_hit {
    float share;       /* of the travel that is free, 0 to 1 */
    amble_vec3 normal; /* of unit length, from what was met toward the ray's start or the shape */
    float depth;       /* for a shape that starts inside something: how far along `normal` frees it */
    /* How what was met is moving there, in metres a second, and in radians a second about up. */
    amble_vec3 velocity;
    float turning;
    uint32_t reserved[7];
} amble_hit;

typedef enum amble_ragdoll_mode {
    AMBLE_RAGDOLL_LED,   /* its parts go on at the velocities given, and nothing moves them */
    AMBLE_RAGDOLL_LOOSE, /* they fall, and its joints hold them */
    AMBLE_RAGDOLL_ASLEEP /* the same, but they stay still until something disturbs them */
} amble_ragdoll_mode;

/* The layer that the physics keeps for ragdolls. */
#define AMBLE_USUAL_LAYER UINT32_MAX

/* Each query returns whether anything was met. Triangles are met from both sides.
 *
 * A shape that starts more than a millimetre inside something meets the deepest such thing, with a `share` of
 * 0 and a `depth`, whichever way it travels; so a travel of zero asks for overlaps. One that only touches
 * something is free to slide along it or leave it. */
typedef struct amble_physics {
    uint32_t size;
    void *user;
    bool (*cast_ray)(void *user, amble_point from, amble_vec3 travel, amble_hit *hit);
    bool (*sweep_sphere)(void *user, amble_point centre, float radius, amble_vec3 travel, amble_hit *hit);
    /* An upright capsule: a sphere at `centre`, drawn out to another one `length` above it. */
    bool (*sweep_capsule)(void *user, amble_point centre, float length, float radius, amble_vec3 travel,
                          amble_hit *hit);

    /* Ragdolls: give all five, or none to have Amble's own. They come one at a time, on the thread that calls
     * Amble. The game steps them, once between any two of Amble's steps or between the halves of each.
     * `owner` is the id of the character or the amble_ragdoll. The first returns null if there is no room,
     * and is followed at once by `put_ragdoll`. */
    void *(*add_ragdoll)(void *user, const amble_body_plan *plan, uint64_t owner, uint32_t layer);
    void (*remove_ragdoll)(void *user, void *ragdoll);
    /* `mode` is an amble_ragdoll_mode. */
    void (*put_ragdoll)(void *user, void *ragdoll, amble_point origin, const amble_part_state *parts,
                        int32_t mode);
    /* For a loose one, before each of its steps; the last was `seconds` long. One muscle for each part. */
    void (*drive_ragdoll)(void *user, void *ragdoll, const amble_muscle *muscles, float seconds);
    /* For one that is not led. If it is awake, this fills the parts and returns true. */
    bool (*read_ragdoll)(void *user, void *ragdoll, amble_point origin, amble_part_state *parts);
} amble_physics;

/* With no calls. Only `cast_ray` is needed. */
void amble_physics_defaults(amble_physics *physics, size_t size);

#ifdef __cplusplus
}
#endif

#endif
