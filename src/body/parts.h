/* Between the figure and a humanoid's parts. */
#ifndef AMB_BODY_PARTS_H
#define AMB_BODY_PARTS_H

#include "physics/plan.h"
#include "rig/anatomy.h"

/* Takes a pose from a space to the one that holds it. */
static inline void amb_pose_carry(amb_pose *pose, amb_frame by) {
    pose->pelvis = amb_frame_point(by, pose->pelvis);
    pose->rotations[AMBLE_ROLE_HIPS] = quat_mul(by.turn, pose->rotations[AMBLE_ROLE_HIPS]);
}

static inline amb_frame amb_frame_facing(amble_vec3 point, float facing) {
    return (amb_frame){point, quat_about(VEC3_Y, facing)};
}

void amb_pose_between(const amb_pose *from, const amb_pose *to, float share, amb_pose *pose);

/* The parts, at rest, just where the pose has its joints. */
void amb_parts_of_pose(const amble_body_plan *plan, const amb_build *build, const amb_pose *pose,
                       amble_part_state *parts);

/* Gives them the velocities that brought them from `before` in `seconds`. */
void amb_parts_set_going(amble_part_state *parts, const amble_part_state *before, float seconds);

/* Turns each joint into its ranges and closes it. A pose can do what the plan cannot. */
void amb_parts_confine(const amble_body_plan *plan, amble_part_state *parts);

/* A part's rotation in its parent's axes. */
static inline amble_quat amb_part_bend(const amble_part_state *parts, int32_t part) {
    return quat_relative(parts[amb_part_parents[part]].rotation, parts[part].rotation);
}

/* Takes only rotations, so no limb stretches. The fingers are left alone. */
void amb_pose_of_parts(const amble_body_plan *plan, const amble_part_state *parts, amb_pose *pose);

/* How far along a ray a part is met, or more than 1. A ray that starts inside it meets it at once. */
float amb_part_ray(const amble_part *part, const amble_part_state *state, amble_vec3 from, amble_vec3 travel,
                   amble_vec3 *normal);

#endif
