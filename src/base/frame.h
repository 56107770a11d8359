/* A place and a rotation. */
#ifndef AMB_BASE_FRAME_H
#define AMB_BASE_FRAME_H

#include "base/maths.h"

typedef struct amb_frame {
    amble_vec3 point;
    amble_quat turn;
} amb_frame;

#define AMB_FRAME_IDENTITY ((amb_frame){{0, 0, 0}, {0, 0, 0, 1}})

static inline amble_vec3 amb_frame_point(amb_frame frame, amble_vec3 point) {
    return vec3_add(frame.point, quat_rotate(frame.turn, point));
}

/* b, then a. */
static inline amb_frame amb_frame_mul(amb_frame a, amb_frame b) {
    return (amb_frame){amb_frame_point(a, b.point), quat_mul(a.turn, b.turn)};
}

/* A child in its parent's axes, from both in the same axes. */
static inline amb_frame amb_frame_relative(amb_frame parent, amb_frame child) {
    amble_quat back = quat_inverse(parent.turn);
    return (amb_frame){quat_rotate(back, vec3_sub(child.point, parent.point)), quat_mul(back, child.turn)};
}

static inline amb_frame amb_frame_inverse(amb_frame frame) {
    return amb_frame_relative(frame, AMB_FRAME_IDENTITY);
}

#endif
