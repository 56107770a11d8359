/* A body on the floor, keyed by where it touches. Each limb has keys of its own, so that one can move while
 * the rest bear. All is in the world, in the mannequin's metres, and each key is only floats. */
#ifndef AMB_STARTER_SPRAWL_H
#define AMB_STARTER_SPRAWL_H

#include "starter/bearing.h"

/* Radians from upright, facing +z. It is spun to the left about its own length, tipped toward -x, and then
 * pitched toward +z. So with a pitch of a right angle, the spin rolls it from its front onto its right side.
 */
typedef struct amb_tilt {
    float pitch, tip, spin;
} amb_tilt;

typedef struct amb_trunk_key {
    float at;
    amble_vec3 pelvis; /* it gives way to a knee that bears, and the pitches to a hand or an elbow */
    amb_tilt hips, chest, head;
} amb_trunk_key;

typedef struct amb_arm_key {
    float at;
    amble_vec3 wrist;
    amble_vec3 elbow; /* a point that it bends toward */
    float heading;    /* of the fingers, when the palm is down */
    /* Shares. The palm is down; the wrist must be reached; so must the elbow; the wrist is on its own side's
     * thigh; and the arm hangs as in an amb_arm_bearing, at this swing and bend. */
    float flat, bears, propped, on_thigh, hangs;
    float swing, bend;
} amb_arm_key;

typedef struct amb_leg_key {
    float at;
    amble_vec3 foot; /* its print if it stands, and otherwise its ankle */
    amble_vec3 knee; /* a point that it bends toward */
    /* Shares. The knee is at that point; and the foot is at this pitch and yaw, rather than limp. */
    float kneels, stands;
    float pitch, yaw;
} amb_leg_key;

typedef struct amb_sprawl {
    amb_trunk_key trunk;
    amb_arm_key arms[AMB_SIDES];
    amb_leg_key legs[AMB_SIDES];
} amb_sprawl;

/* sprawl.c. The fingers are left alone. */
void amb_sprawl_pose(const amb_build *build, const amb_sprawl *sprawl, amb_pose *pose);

/* get_ups.c */
enum { AMB_GET_UPS = 6, AMB_SPRAWL_TRACKS = 1 + 2 * AMB_SIDES, AMB_MOST_TRACK_FLOATS = 320 };

typedef struct amb_keyed_get_up {
    const char *name;
    float seconds;
    size_t key_counts[AMB_SPRAWL_TRACKS];
    float keys[AMB_SPRAWL_TRACKS][AMB_MOST_TRACK_FLOATS];
} amb_keyed_get_up;

void amb_get_up_make(size_t index, amb_keyed_get_up *get_up);
amb_sprawl amb_get_up_at(const amb_keyed_get_up *get_up, float seconds);

#endif
