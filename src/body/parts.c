#include "body/parts.h"

void amb_pose_between(const amb_pose *from, const amb_pose *to, float share, amb_pose *pose) {
    pose->pelvis = vec3_lerp(from->pelvis, to->pelvis, share);
    for (size_t role = 0; role < AMB_FIGURE_ROLES; role++) {
        pose->rotations[role] = quat_nlerp(from->rotations[role], to->rotations[role], share);
    }
}

void amb_parts_of_pose(const amble_body_plan *plan, const amb_build *build, const amb_pose *pose,
                       amble_part_state *parts) {
    amb_joints joints;
    amb_figure_joints(build, pose, &joints);
    for (size_t i = 0; i < AMBLE_BODY_PART_COUNT; i++) {
        amble_quat rotation = quat_normalize(joints.rotations[amb_part_roles[i]]);
        parts[i] = (amble_part_state){.centre = vec3_add(joints.positions[amb_part_roles[i]],
                                                         quat_rotate(rotation, plan->parts[i].centre)),
                                      .rotation = rotation};
    }
}

void amb_parts_set_going(amble_part_state *parts, const amble_part_state *before, float seconds) {
    for (size_t i = 0; i < AMBLE_BODY_PART_COUNT; i++) {
        amble_quat turned =
            quat_near(quat_mul(parts[i].rotation, quat_inverse(before[i].rotation)), QUAT_IDENTITY);
        parts[i].velocity = vec3_scale(vec3_sub(parts[i].centre, before[i].centre), 1 / seconds);
        parts[i].spin = vec3_scale((amble_vec3){turned.x, turned.y, turned.z}, 2 / seconds);
    }
}

void amb_parts_confine(const amble_body_plan *plan, amble_part_state *parts) {
    for (int32_t i = 1; i < AMBLE_BODY_PART_COUNT; i++) {
        parts[i].rotation = quat_mul(parts[amb_part_parents[i]].rotation,
                                     amb_joint_confine(&plan->parts[i].joint, amb_part_bend(parts, i), 0));
    }
    amb_parts_join(plan, parts);
}

void amb_pose_of_parts(const amble_body_plan *plan, const amble_part_state *parts, amb_pose *pose) {
    amble_quat *rotations = pose->rotations;
    pose->pelvis = amb_part_pivot(plan->parts, parts);
    rotations[AMBLE_ROLE_HIPS] = parts[AMBLE_PART_HIPS].rotation;
    for (int32_t i = 1; i < AMBLE_BODY_PART_COUNT; i++) {
        rotations[amb_part_roles[i]] = amb_part_bend(parts, i);
    }
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        amble_quat *arm = &rotations[amb_sided(AMBLE_ROLE_LEFT_SHOULDER, side)];
        /* The plan's wrist does all the twisting. The figure's forearm takes half, as skin needs. */
        amble_quat hand = quat_near(arm[3], QUAT_IDENTITY);
        amble_quat roll = quat_nlerp(QUAT_IDENTITY, quat_normalize((amble_quat){hand.x, 0, 0, hand.w}), 0.5f);
        arm[2] = quat_mul(arm[2], roll);
        arm[3] = quat_relative(roll, hand);
        arm[0] = rotations[amb_sided(AMBLE_ROLE_LEFT_TOES, side)] = QUAT_IDENTITY;
    }
}

float amb_part_ray(const amble_part *part, const amble_part_state *state, amble_vec3 from, amble_vec3 travel,
                   amble_vec3 *normal) {
    const float touching = 1e-4f; /* metres */
    *normal = vec3_direction(vec3_scale(travel, -1), VEC3_Y);
    /* The shape is convex, so it lies wholly beyond the plane through its nearest point. */
    float share = 0;
    for (int32_t round = 0; round < 32 && share <= 1; round++) {
        amble_vec3 point = vec3_add_scaled(from, travel, share);
        amble_vec3 away = vec3_sub(point, amb_part_nearest(part, state, point));
        float gap = vec3_length(away);
        if (gap < touching) {
            return share;
        }
        *normal = vec3_scale(away, 1 / gap);
        float closing = -vec3_dot(travel, *normal);
        share = closing > 0 ? share + (gap - touching / 2) / closing : INFINITY;
    }
    return INFINITY;
}
