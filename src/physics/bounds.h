/* The planes that a move has met, and the nearest move that keeps outside them all. */
#ifndef AMB_PHYSICS_BOUNDS_H
#define AMB_PHYSICS_BOUNDS_H

#include <amble/base.h>

/* A wall and a corner take two. The rest follow a curved wall. */
enum { AMB_MOST_BOUNDS = 5 };

/* A move must go at least `least` along the unit normal. */
typedef struct amb_bound {
    amble_vec3 normal;
    float least;
} amb_bound;

typedef struct amb_bounds {
    int32_t count;
    amb_bound planes[AMB_MOST_BOUNDS];
} amb_bounds;

/* Adds a plane, and finds the move that is nearest to `wish`. False if there is no room for the plane, or no
 * such move along one plane or two. */
bool amb_bounds_add(amb_bounds *bounds, amb_bound plane, amble_vec3 wish, amble_vec3 *move);

#endif
