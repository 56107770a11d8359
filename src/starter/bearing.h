/* How a body bears itself, in the terms that an animator would use. The starter set is made of these. */
#ifndef AMB_STARTER_BEARING_H
#define AMB_STARTER_BEARING_H

#include "rig/foot.h"

/* Radians about the facing: to the left, forward, and with the left side up. */
typedef struct amb_attitude {
    float yaw, pitch, roll;
} amb_attitude;

/* Radians, the same way round on either side. */
typedef struct amb_arm_bearing {
    float swing; /* forward */
    float out;
    float twist; /* inward, about the upper arm */
    float elbow;
    float palm;  /* turned to face backward */
    float wrist; /* bent back */
    float shrug;
} amb_arm_bearing;

typedef struct amb_foot_bearing {
    amble_vec3 print; /* from where it stands at ease */
    float yaw, pitch, roll;
    /* The share by which the leg is posed by these radians instead: forward, bent, and with its toes pointed.
     */
    float free, thigh, knee, ankle;
} amb_foot_bearing;

/* A hand that is put flat on something, by a share, in place of its arm's bearing. */
typedef struct amb_hand_bearing {
    amble_vec3 wrist;
    float planted;
} amb_hand_bearing;

/* All zero is standing at ease, at the origin. It is only floats, so it blends and filters as they do. */
typedef struct amb_bearing {
    amble_vec3 root;   /* y is its facing; the rest is in its axes */
    amble_vec3 pelvis; /* from where it is at ease */
    amb_attitude hips, chest, head;
    amb_arm_bearing arms[AMB_SIDES];
    amb_hand_bearing hands[AMB_SIDES];
    float resting; /* the share by which it is raised or lowered until its lowest part lies on the floor */
    amb_foot_bearing feet[AMB_SIDES];
} amb_bearing;

enum { AMB_BEARING_FLOATS = sizeof(amb_bearing) / sizeof(float) };

static inline float amb_outward(int32_t side) {
    return side == AMB_LEFT ? 1.0f : -1.0f;
}

/* At ease, about the root. */
amble_vec3 amb_easy_pelvis(const amb_build *build);
amb_foot_bearing amb_easy_foot(const amb_build *build, int32_t side);

/* In the world. The fingers are left alone. */
void amb_bearing_pose(const amb_build *build, const amb_bearing *bearing, amb_pose *pose);

#endif
