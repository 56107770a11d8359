/* How a body is carried at one moment: what step plans, and the pose stages put the joints to. */
#ifndef AMB_POSE_CARRIAGE_H
#define AMB_POSE_CARRIAGE_H

#include "rig/foot.h"

#include <amble/warp.h>

/* Where a body is in its stride, for a style to move it by. All zero with no style. */
typedef struct amb_beat {
    float swings[AMB_SIDES]; /* 0 for a foot that is down, and 1 in the middle of its swing */
    float weight;            /* 1 over the left foot, and -1 over the right */
    float striding, running, acting, climbing; /* each 0 to 1 */
} amb_beat;

/* In the world's axes, about the character's place. */
typedef struct amb_carriage {
    amble_vec3 pelvis;
    amb_foot feet[AMB_SIDES];     /* each as if its ground were level, at 0 */
    amb_plane grounds[AMB_SIDES]; /* that each is carried over, at its print */
    float glide;                  /* the height of the ground that the pelvis is carried over */
    float yaw;                    /* of the legs: the playing clip's own facing */
    float twist;                  /* from that to the chest */
    float lean;                   /* radians to the left, into a steered turn */
    float stoop;                  /* radians forward, into a climb or a gain of speed */
    float bend;                   /* radians to the left, of a creature's neck */
    float loose[AMB_SIDES];       /* as in amb_footwork */
    amb_beat beat;
} amb_carriage;

amb_carriage amb_carriage_between(const amb_carriage *from, const amb_carriage *to, float share);
void amb_carriage_shift(amb_carriage *carriage, amble_vec3 by);

/* Fits sampled rotations to the carriage and the build, in the space of a character with this facing. */
void amb_carriage_pose(const amb_carriage *carriage, const amb_build *build, const amble_step_warp *dials,
                       float facing, amb_pose *pose);

/* A creature is carried whole. This is its yaw, pitch and lean in the space of a character with this facing.
 */
amble_quat amb_carriage_tilt(const amb_carriage *carriage, float facing);
void amb_carriage_pose_creature(const amb_carriage *carriage, float facing, amb_pose *pose);

/* A point given as a foot is, laid on that foot's ground. */
amble_vec3 amb_carriage_on_ground(const amb_carriage *carriage, const amb_sole *sole, size_t side,
                                  amble_vec3 point);

#endif
