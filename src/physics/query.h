/* The physics' queries, checked: whatever a game's callbacks return, a hit from here has a share from 0 to 1,
 * a unit normal, and finite numbers of a sane size. One that cannot be mended counts as a miss. */
#ifndef AMB_PHYSICS_QUERY_H
#define AMB_PHYSICS_QUERY_H

#include <amble/physics.h>

/* Metres. A shape that is no deeper in something only touches it. */
#define AMB_TOUCHING 0.001f
/* A touching shape that closes by less than this share of its travel is sliding along. */
#define AMB_GRAZING 1e-4f

/* A sphere at `centre`, drawn out to another one `length` above it. */
typedef struct amb_capsule {
    amble_point centre;
    float length, radius;
} amb_capsule;

/* The normal faces the ray's start. A miss leaves the hit zeroed. */
bool amb_cast_ray(const amble_physics *physics, amble_point from, amble_vec3 travel, amble_hit *hit);

/* By the best call that the physics has: a capsule, a column of spheres, or rays from its axis. */
bool amb_sweep(const amble_physics *physics, amb_capsule capsule, amble_vec3 travel, amble_hit *hit);

#endif
