/* A point on a platform that moves and turns steadily about up goes along an arc. These convert between the
 * arc's chord and its tangent, which is the point's velocity times the time. */
#ifndef AMB_PHYSICS_ARC_H
#define AMB_PHYSICS_ARC_H

#include "base/maths.h"

/* A chord's length over its arc's, to 2e-4 for half a turn. */
static inline float amb_arc_shortening(float turn) {
    float square = amb_min(turn * turn, AMB_PI * AMB_PI) / 4;
    return 1 - square / 6 * (1 - square / 20 * (1 - square / 42));
}

static inline amble_vec3 amb_arc_bend(amble_vec3 v, float turn, float stretch) {
    return turn == 0 ? v : vec3_yaw((amble_vec3){v.x * stretch, v.y, v.z * stretch}, amb_sincos(turn / 2));
}

/* From the tangent at the start. */
static inline amble_vec3 amb_arc_chord(amble_vec3 tangent, float turn) {
    return amb_arc_bend(tangent, turn, amb_arc_shortening(turn));
}

/* The tangent at the end. */
static inline amble_vec3 amb_arc_end(amble_vec3 chord, float turn) {
    return amb_arc_bend(chord, turn, 1 / amb_arc_shortening(turn));
}

#endif
