/* A foot that rolls from heel to ball. */
#ifndef AMB_RIG_FOOT_H
#define AMB_RIG_FOOT_H

#include "rig/figure.h"

/* Its angles blend as plain numbers. Pitch is applied first, and is positive with the heel up. */
typedef struct amb_foot {
    amble_vec3 ankle;
    float yaw, roll, pitch;
} amb_foot;

enum { AMB_FOOT_FLOATS = sizeof(amb_foot) / sizeof(float) };

/* Toes bend about 55 degrees. A foot that pitches further goes up onto their tips, and its ball rises by this
 * many times their length. */
static inline float amb_toe_rise(float pitch) {
    return amb_min(amb_soft_max(pitch - 0.95f, 0, 0.25f), 1);
}

/* Ground: its height at a point, and its rise for each metre along x and z. */
typedef struct amb_plane {
    float height, slope_x, slope_z;
} amb_plane;

static inline float amb_plane_rise(amb_plane plane, amble_vec3 over) {
    return plane.slope_x * over.x + plane.slope_z * over.z;
}

/* The turn that lays a level sole on it. */
static inline amble_quat amb_plane_tilt(amb_plane plane) {
    return amb_quat_between(VEC3_Y, vec3_direction((amble_vec3){-plane.slope_x, 1, -plane.slope_z}, VEC3_Y));
}

amb_foot amb_foot_measure(amble_vec3 ankle, amble_quat rotation);
amble_quat amb_foot_rotation(const amb_foot *foot);

/* The foot's print: the point of the sole under the ankle, were the foot rolled back to flat. It stays
 * still while a foot rolls without slipping, its y is the sole's clearance, and it means the same on
 * a foot of any shape. */
typedef struct amb_footprint {
    amble_vec3 print;
    amble_vec3 to_ankle;
    amb_angle yaw;
} amb_footprint;

amb_footprint amb_footprint_of(const amb_sole *sole, const amb_foot *foot);

static inline amble_vec3 amb_foot_print(const amb_sole *sole, const amb_foot *foot) {
    return amb_footprint_of(sole, foot).print;
}

/* Moves the ankle so that the foot, at its present angles, has this print. */
static inline void amb_foot_put(const amb_sole *sole, amb_foot *foot, amble_vec3 print) {
    foot->ankle = vec3_add(print, amb_footprint_of(sole, foot).to_ankle);
}

/* How far the print moves if the foot turns between two yaws about the part of it that bears. */
amble_vec3 amb_foot_swivel(const amb_sole *sole, float pitch, amb_angle from, amb_angle to);

/* The same foot on a body of another build: its path scaled by the legs, on its own sole. */
amb_foot amb_foot_fit(const amb_foot *foot, int32_t side, const amb_build *from, const amb_build *to);

/* Where the pelvis goes with it. */
amble_vec3 amb_pelvis_fit(amble_vec3 pelvis, const amb_build *from, const amb_build *to);

#endif
