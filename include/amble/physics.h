/* What Amble asks of the game's world. amble/level.h and amble/jolt.h each answer all of it, or a game
 * answers as much as its own physics can:
 *
 *   a ray            feet on stairs and slopes, and a place that keeps to the ground and falls
 *   a sphere sweep   walls and ceilings too
 *   a capsule sweep  the same, in fewer calls
 *
 * The calls come during a spawn, a teleport, amble_get_path or a step; in a step, from several threads at
 * once if the world has a parallel-for. They must not change the world, and must not meet a body that stands
 * for the character itself. */
#ifndef AMBLE_PHYSICS_H
#define AMBLE_PHYSICS_H

#include "base.h"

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

/* Each returns whether anything was met. Triangles are met from both sides.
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
} amble_physics;

/* With no calls. Only `cast_ray` is needed. */
void amble_physics_defaults(amble_physics *physics, size_t size);

#ifdef __cplusplus
}
#endif

#endif
