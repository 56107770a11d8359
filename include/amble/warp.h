/* Warping: fitting a gait to a speed and a direction other than its own. Characters do it by
 * themselves; amble_warp does it to a pose from the game's own animation. */
#ifndef AMBLE_WARP_H
#define AMBLE_WARP_H

#include "rig.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct amble_warp_limits {
    float shortest_stride; /* a share of the performed stride, 0.1 to 1; default 0.5 */
    float longest_stride;  /* 1 to 2; default 1.2 */
    float orientation;     /* radians that the legs may go off their performed way, 0 to (default) pi/2 */
} amble_warp_limits;

/* Dials on each step. With the defaults they change no bit. */
typedef struct amble_step_warp {
    float stride; /* scales each step, 0.25 to 2; default 1. A character keeps its speed, by its cadence */
    /* Metres more under a swinging foot, -0.2 to 0.5. The pelvis rises by half of each foot's lift, up to
     * 0.04 leg lengths in all. */
    float lift;
    float pitch; /* radians that each foot's toes are raised, -0.8 to 0.8 */
    /* Radians, -0.8 to 0.8 and positive uphill: puts the feet on an incline that the physics does not have.
     * Raise the character by its tangent times the travel, and each foot keeps its place on it. */
    float slope;
} amble_step_warp;

typedef struct amble_warp_desc {
    uint32_t size;
    /* Both in metres a second, in the character's axes: +z ahead and +x to its left. Smooth a velocity
     * that jumps: the warp keeps no state. */
    amble_vec3 performed; /* the velocity at which the pose's feet would not slide */
    amble_vec3 velocity;  /* the velocity that the body really has */
    amble_warp_limits limits;
    amble_step_warp step;
} amble_warp_desc;

void amble_warp_defaults(amble_warp_desc *desc, size_t size);

/* Warps local transforms in place: the stride to the speed, and the legs to the direction while the
 * chest keeps its facing. It fades out as `performed` comes to a stand. */
amble_status amble_warp(const amble_rig *rig, const amble_warp_desc *desc, amble_transform *joints,
                        int32_t count);

#ifdef __cplusplus
}
#endif

#endif
