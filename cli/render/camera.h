/* Where a frame is seen from. */
#ifndef CLI_RENDER_CAMERA_H
#define CLI_RENDER_CAMERA_H

#include "scene.h"

typedef struct camera {
    amble_point target;
    float yaw;   /* the facing from the target to the eye */
    float pitch; /* how far the eye is above the target, as an angle */
    float distance;
    float span;    /* metres from the bottom of the frame to its top, at the target */
    float sun_yaw; /* the facing from the target to the sun */
    bool cuts;     /* the ground is drawn only as its section through the target */
} camera;

/* What a camera needs to know of a character to frame it. */
typedef struct framing {
    amble_point base; /* on the ground under its hips */
    float height;     /* standing */
} framing;

framing framing_of(const scene_character *character);

/* Takes a model's own space to metres from `origin`. */
amble_matrix placement_matrix(const amble_placement *place, amble_point origin);

/* The unit vector toward something at a yaw and a pitch. */
amble_vec3 direction_toward(float yaw, float pitch);

/* The unit vector from the eye through a point of the frame: from its middle, in its heights, rightward and
 * upward. */
amble_vec3 camera_ray(const camera *view, float right, float up);

/* Into the axes of an eye that is out along a yaw and a pitch, and looks back down -z. */
amble_matrix view_matrix(float yaw, float pitch, float distance);

#endif
