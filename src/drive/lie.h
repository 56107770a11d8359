/* The lie of the ground under a whole body: the plane that best fits it, be it a slope or stairs. */
#ifndef AMB_DRIVE_LIE_H
#define AMB_DRIVE_LIE_H

#include "rig/foot.h"

#include <amble/physics.h>

typedef struct amb_lying {
    const amble_physics *physics; /* may be null */
    amble_point place;
    float facing;
    float leg;
} amb_lying;

/* `point` is near the ground. It and the plane are about the place, in the axes of the facing. */
amb_plane amb_ground_lie(const amb_lying *body, amble_vec3 point);

#endif
