/* Finding the get-up that fits how a body lies. */
#ifndef AMB_BODY_LYING_H
#define AMB_BODY_LYING_H

#include "body/parts.h"
#include "set/playback.h"

#include <amble/physics.h>

typedef struct amb_get_up {
    amb_cursor cursor; /* at the frame that fits */
    float up;          /* the frame from which it stands */
    amble_vec3 root;   /* where that goes over the ground, in the lying pose's space */
    float facing;
    float misfit, furthest; /* metres, of a typical joint and of the worst */
    float roll;             /* radians about its length that the body must first turn */
} amb_get_up;

/* The pose is in the world's axes about `origin`, as if its ground were level at 0. `physics` may be null.
 * False if the sets have no get-up. */
bool amb_choose_get_up(const amb_cast *cast, const amb_pose *lying, bool quick, const amble_physics *physics,
                       amble_point origin, amb_get_up *chosen);

/* "front", "back", "left" or "right": the side of a chest that is downward. */
const char *amb_lying_side(amble_quat chest);

#endif
