/* Finding the ground by a ray. */
#ifndef CLI_GROUND_H
#define CLI_GROUND_H

#include <amble/physics.h>

typedef struct ground_spot {
    amble_point point;
    amble_vec3 normal;
    bool found; /* if not, the point is the one asked about and the normal is up */
} ground_spot;

/* The first surface under a point, looking down from `above` metres over it. `physics` may be null. */
ground_spot ground_under(const amble_physics *physics, amble_point point, float above);

#endif
