/* Stride and orientation warping. */
#ifndef AMB_POSE_WARP_H
#define AMB_POSE_WARP_H

#include "set/set.h"

#include <amble/warp.h>

#define AMB_WARP_LIMITS ((amble_warp_limits){0.5f, 1.2f, AMB_PI / 2})

amble_status amb_warp_check(const amble_warp_limits *limits, const amble_step_warp *step);

/* Scales each foot's reach along the travel, and the travel with it, so that a foot that is down
 * stays still. */
void amb_warp_stride(const amb_build *build, amb_footwork *footwork, float stride);

/* Applies the dials but for the stride, to feet and grounds in the space of a character that faces +z. */
void amb_warp_step(const amb_build *build, const amble_step_warp *dials, amble_vec3 *pelvis, amb_foot *feet,
                   amb_plane *grounds);

/* Turns the chest about the vertical, over legs that stay as they are. */
void amb_warp_twist(amb_pose *pose, float radians);

/* Turns the whole pose about the vertical through the origin, but for the pelvis's place. */
void amb_warp_turn(amb_pose *pose, float radians);

#endif
