/* What the rest of the library sees of a rig. */
#ifndef AMB_RIG_RIG_H
#define AMB_RIG_RIG_H

#include "rig/figure.h"

/* A hash of all that was given to make a rig, and of nothing that was found. Snapshots name a rig by it, so
 * it must not change when a later release measures better. */
uint64_t amb_rig_identify(const amble_rig_desc *desc, bool with_clips);
uint64_t amb_rig_id(const amble_rig *rig);
int32_t amb_rig_joint_count(const amble_rig *rig);
const int32_t *amb_rig_parents(const amble_rig *rig);
const amb_build *amb_rig_build(const amble_rig *rig);
const amble_body_plan *amb_rig_body(const amble_rig *rig); /* null for a creature */
float amb_rig_height(const amble_rig *rig);
const amble_transform *amb_rig_to_character(const amble_rig *rig);
bool amb_rig_has_role(const amble_rig *rig, int32_t role);

/* The rig's own way of standing, or null. */
const amb_pose *amb_rig_stance(const amble_rig *rig);

/* Reads the figure's pose, in the character's space, off the rig's local transforms. A role that the
 * rig lacks gets the identity, and fingers that it lacks are relaxed. */
void amb_rig_read_pose(const amble_rig *rig, const amble_transform *joints, amb_pose *pose);

/* Where the rig's own ankle is, in the character's space. It is not where the figure's is if the clip slides
 * the leg's joints. */
amble_vec3 amb_rig_read_ankle(const amble_rig *rig, const amble_transform *joints, int32_t side);

typedef enum amb_write_flags {
    AMB_WRITE_FINGERS = 1, /* use the pose's fingers; without it they are not read, and are relaxed */
    AMB_WRITE_ADJUST = 2   /* lay on the rig's adjustments */
} amb_write_flags;

/* Writes every one of the rig's local transforms. The rig's limb joints land where amb_figure_joints
 * puts them for its build, and joints with no role keep their rest pose, but for their share of a
 * limb's twist. */
void amb_rig_write_pose(const amble_rig *rig, const amb_pose *pose, uint32_t flags, amble_transform *joints);

/* The same pose as matrices in the rig's own space. Like the others, it allocates nothing. */
void amb_rig_write_matrices(const amble_rig *rig, const amb_pose *pose, uint32_t flags,
                            amble_matrix *matrices);

/* Lays the change from one pose to another on local transforms, and leaves the rest of them as it is. */
void amb_rig_change_pose(const amble_rig *rig, const amb_pose *before, const amb_pose *after,
                         amble_transform *joints);

#endif
