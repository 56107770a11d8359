/* The figure that stands in for a creature. It is measured, and never drawn. */
#include "rig/retarget.h"

/* In leg lengths. Its legs are long enough to reach a foot in any kick, and its arms and neck short enough
 * that a nod does not count for as much as a step. */
static const float leg_bone = 1.1f;
static const float arm_bone = 0.35f;
static const float neck_bone = 0.3f;
static const float half_width = 0.1f;

amb_build amb_stand_in_build(const amb_creature *creature, float leg) {
    amb_build build = {.leg = leg, .girth = amb_max(creature->front, -creature->back)};
    build.offsets[AMBLE_ROLE_HIPS].y = leg;
    build.offsets[AMBLE_ROLE_SPINE].z = creature->front;
    build.offsets[AMBLE_ROLE_HEAD].y = neck_bone * leg;
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        float outward = side == AMB_LEFT ? leg : -leg;
        amble_vec3 *arm = &build.offsets[amb_limb_role(AMB_ARM, side)];
        amble_vec3 *hip = &build.offsets[amb_limb_role(AMB_LEG, side)];
        arm[0].x = hip[0].x = half_width * outward;
        arm[1].x = arm[2].x = arm_bone * outward;
        hip[1].y = hip[2].y = -leg_bone * leg;
    }
    return build;
}

amble_vec3 amb_rig_point(const amble_rig *rig, const amble_transform *joints, int32_t joint) {
    const amble_transform *to = &rig->plan.measures.to_character;
    amble_vec3 point = amb_spot_of(rig->info.skeleton.parents, joints, joint).point;
    return vec3_add_scaled(to->translation, quat_rotate(to->rotation, point), to->scale.x);
}

void amb_rig_write_hub(const amble_rig *rig, const amb_pose *pose, amble_transform *joints) {
    const int32_t *parents = rig->info.skeleton.parents;
    for (int32_t joint = rig->creature->hub; joint >= 0; joint = parents[joint]) {
        joints[joint] = rig->base[joint];
    }
    amb_rig_write_slots(rig, pose, 0, joints);
}

static amble_vec3 under_hips(const amb_pose *pose, amble_vec3 point) {
    return quat_rotate(quat_inverse(pose->rotations[AMBLE_ROLE_HIPS]), vec3_sub(point, pose->pelvis));
}

/* `foot` is from the hip, in the hips' axes. The sole stays square to the hips. */
static void bend_leg(amble_vec3 foot, float leg, amble_quat *rotations) {
    const amble_vec3 down = {0, -1, 0};
    float half = amb_acos(vec3_length(foot) / (2 * leg_bone * leg));
    rotations[0] = quat_mul(amb_quat_between(down, vec3_direction(foot, down)), quat_about(VEC3_X, -half));
    rotations[1] = quat_about(VEC3_X, 2 * half);
    rotations[2] = quat_inverse(quat_mul(rotations[0], rotations[1]));
}

static void read_side(const amble_rig *rig, const amble_transform *joints, int32_t side, amb_pose *pose) {
    const amb_creature *creature = rig->creature;
    const amb_build *build = &rig->plan.measures.build;
    int32_t hip = amb_limb_role(AMB_LEG, side), arm = amb_limb_role(AMB_ARM, side);
    amble_vec3 foot = {build->offsets[hip].x, -build->leg, 0};
    if (creature->hind[side] >= 0) {
        const amb_limb *limb = &creature->limbs[creature->hind[side]];
        /* At rest it is on the floor, however far its joint is above its sole. */
        foot =
            under_hips(pose, vec3_add_scaled(amb_rig_point(rig, joints, limb->foot), VEC3_Y, -limb->rest.y));
    }
    bend_leg(vec3_sub(foot, build->offsets[hip]), build->leg, &pose->rotations[hip]);
    if (creature->fore[side] >= 0) {
        amble_vec3 paw =
            under_hips(pose, amb_rig_point(rig, joints, creature->limbs[creature->fore[side]].foot));
        amble_vec3 out = vec3_direction(build->offsets[arm], VEC3_X);
        pose->rotations[arm] =
            amb_quat_between(out, vec3_direction(vec3_sub(paw, build->offsets[AMBLE_ROLE_SPINE]), out));
    }
}

void amb_stand_in_read(const amble_rig *rig, const amble_transform *joints, amb_pose *pose) {
    const amb_plan *plan = &rig->plan;
    const amb_creature *creature = rig->creature;
    for (size_t role = 0; role < AMB_FIGURE_ROLES; role++) {
        pose->rotations[role] = QUAT_IDENTITY;
    }
    amble_quat turn = quat_mul(amb_spot_of(rig->info.skeleton.parents, joints, creature->hub).turn,
                               plan->readings[AMBLE_ROLE_HIPS].unbind);
    turn = quat_near(quat_normalize(quat_mul(plan->measures.to_character.rotation, turn)), QUAT_IDENTITY);
    pose->rotations[AMBLE_ROLE_HIPS] = turn;
    pose->pelvis =
        vec3_sub(amb_rig_point(rig, joints, creature->hub), quat_rotate(turn, plan->loose->offset));
    read_side(rig, joints, AMB_LEFT, pose);
    read_side(rig, joints, AMB_RIGHT, pose);
    amble_vec3 head = under_hips(pose, amb_rig_point(rig, joints, creature->head));
    pose->rotations[AMBLE_ROLE_NECK] = amb_quat_between(VEC3_Y, vec3_direction(head, VEC3_Y));
    pose->rotations[AMBLE_ROLE_HEAD] = quat_inverse(pose->rotations[AMBLE_ROLE_NECK]);
}
