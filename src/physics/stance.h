/* The walker's body, and what it finds underfoot.
 *
 * The capsule floats a step's height above the place, so it meets walls and ceilings but not stairs. Rays
 * stand for the legs. */
#ifndef AMB_PHYSICS_STANCE_H
#define AMB_PHYSICS_STANCE_H

#include "base/maths.h"
#include "physics/query.h"
#include "physics/walker.h"

typedef struct amb_stance {
    const amble_physics *physics;
    amble_point place;
    float radius, length; /* of the capsule */
    float centre;         /* of its lower sphere, above the place */
    float step;           /* the most that the ground may jump by */
    amb_angle steepest;
    float stride; /* the longest move that is made in one go */
} amb_stance;

typedef enum amb_ground_kind {
    AMB_GROUND_NONE,
    AMB_GROUND_FIRM,
    AMB_GROUND_STEEP,
    AMB_GROUND_HIGH /* more than a step up */
} amb_ground_kind;

typedef struct amb_ground {
    amb_ground_kind kind;
    float height; /* above the place */
    amble_vec3 normal;
    amble_vec3 velocity;
    float turning;
} amb_ground;

amb_stance amb_stance_make(const amble_physics *physics, const amb_walker_shape *shape, amble_point place);

/* The ground at a level `offset` from the place, no more than `reach` below it. */
amb_ground amb_stance_probe(const amb_stance *stance, amble_vec3 offset, float reach);

/* The same, but with nothing under its middle a foot may still find an edge or the side of a gap. */
amb_ground amb_stance_support(const amb_stance *stance, amble_vec3 offset, float reach);

/* The support that is walked onto: no more than a step down, beyond what its own slope loses. */
amb_ground amb_stance_follow(const amb_stance *stance, amble_vec3 offset);

bool amb_stance_sweep(const amb_stance *stance, amble_vec3 travel, amble_hit *hit);

#endif
