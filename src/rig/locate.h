/* What ties a rig's own joints to the figure's, for those who must know where the drawn ones are. */
#ifndef AMB_RIG_LOCATE_H
#define AMB_RIG_LOCATE_H

#include "base/frame.h"
#include "rig/rig.h"

int32_t amb_rig_role_joint(const amble_rig *rig, int32_t role);

/* The body role that a joint turns with, or -1. */
int32_t amb_rig_carrier(const amble_rig *rig, int32_t joint);

/* A joint's turn times this is its role's. The rig must have the role. */
amble_quat amb_rig_unbind(const amble_rig *rig, int32_t role);

/* A turn in the head's axes, as one that follows an eye's local rotation. */
amble_quat amb_rig_eye_turn(const amble_rig *rig, int32_t joint, amble_quat gaze);

/* In the role's axes: between the eyes; and the head's crown or a hand's middle knuckle. */
amble_vec3 amb_rig_eyes(const amble_rig *rig);
amble_vec3 amb_rig_tip(const amble_rig *rig, int32_t role);

/* Lays the adjustments of the body's roles on the figure, so that its joints are where the drawn ones will
 * be; or takes them off again. */
void amb_rig_adjust(const amble_rig *rig, amb_pose *pose, bool undo);

/* The pose itself, if the rig has none; or else `room`, with them laid on. */
const amb_pose *amb_rig_adjusted(const amble_rig *rig, const amb_pose *pose, amb_pose *room);

/* Turns one of the joints that amb_rig_write_matrices wrote by a rotation in its own axes, with all that
 * hangs from it. */
void amb_rig_turn_matrices(const amble_rig *rig, int32_t joint, amble_quat turn, amble_matrix *matrices);

/* One joint as amb_rig_write_pose would have it, in the character's space. `change` may alter the local
 * transform of it and of each above it. */
amb_frame amb_rig_joint_frame(const amble_rig *rig, const amb_pose *pose, uint32_t flags, int32_t joint,
                              void (*change)(const void *user, int32_t joint, amble_transform *local),
                              const void *user);

#endif
