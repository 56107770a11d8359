/* How a body is carried at one moment: what step plans, and the pose stages put the joints to. */
#ifndef AMB_POSE_CARRIAGE_H
#define AMB_POSE_CARRIAGE_H

#include "rig/foot.h"

/* In the world's axes, about the character's place. */
typedef struct amb_carriage {
    amble_vec3 pelvis;
    amb_foot feet[AMB_SIDES];
    float grounds[AMB_SIDES]; /* the height that each foot stands, or will stand, on */
    float yaw;                /* of the legs: the playing clip's own facing */
    float twist;              /* from that to the chest */
    float lean;               /* radians to the left, into a steered turn */
} amb_carriage;

amb_carriage amb_carriage_between(const amb_carriage *from, const amb_carriage *to, float share);
void amb_carriage_shift(amb_carriage *carriage, amble_vec3 by);

/* Fits sampled rotations to the carriage and the build, in the space of a character with this facing. */
void amb_carriage_pose(const amb_carriage *carriage, const amb_build *build, float facing, amb_pose *pose);

#endif
