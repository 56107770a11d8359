#include "starter/bearing.h"

#include "pose/layers.h"
#include "rig/leg.h"

/* A person at ease, in radians and in leg lengths. */
static const amb_arm_bearing easy_arm = {.swing = 0.02f,
                                         .out = 0.13f,
                                         .twist = 0.36f,
                                         .elbow = 0.27f,
                                         .palm = -0.36f,
                                         .wrist = -0.05f,
                                         .shrug = -0.16f};
static const float easy_pitches[] = {0.03f, 0.015f, 0.04f}; /* of the hips, the chest and the head */
static const float easy_knee = 0.13f;
static const float easy_track = 1.35f; /* the feet's, as a share of the hips' width */
static const float easy_toe_out = 0.13f;
static const float easy_heels = 0.04f; /* behind the pelvis */

static const float free_spread = 0.08f; /* radians, of a leg that is not on a print */

/* A shoulder goes forward with its arm, and up with one that is raised, by these shares. */
static const float shoulder_of_swing = 0.14f;
static const float shoulder_of_raising = 0.22f;

amble_vec3 amb_easy_pelvis(const amb_build *build) {
    float slant = easy_heels * easy_heels / 2;
    return (amble_vec3){
        0, build->offsets[AMBLE_ROLE_HIPS].y - build->leg * (easy_knee * easy_knee / 8 + slant), 0};
}

amb_foot_bearing amb_easy_foot(const amb_build *build, int32_t side) {
    float track = easy_track * build->offsets[AMBLE_ROLE_LEFT_UPPER_LEG].x;
    return (amb_foot_bearing){.print = {amb_outward(side) * track, 0, -easy_heels * build->leg},
                              .yaw = amb_outward(side) * easy_toe_out};
}

static amble_quat turn_of(amb_attitude attitude, float easy_pitch) {
    return quat_mul(
        quat_about(VEC3_Y, attitude.yaw),
        quat_mul(quat_about(VEC3_Z, attitude.roll), quat_about(VEC3_X, attitude.pitch + easy_pitch)));
}

static void pose_trunk(const amb_bearing *bearing, amble_quat *rotations) {
    amble_quat hips = turn_of(bearing->hips, easy_pitches[0]);
    amble_quat chest = turn_of(bearing->chest, easy_pitches[1]);
    amble_quat head = turn_of(bearing->head, easy_pitches[2]);
    rotations[AMBLE_ROLE_HIPS] = hips;
    rotations[AMBLE_ROLE_SPINE] = amb_quat_slerp(QUAT_IDENTITY, quat_relative(hips, chest), 1.0f / 3);
    rotations[AMBLE_ROLE_CHEST] = rotations[AMBLE_ROLE_UPPER_CHEST] = rotations[AMBLE_ROLE_SPINE];
    rotations[AMBLE_ROLE_NECK] = rotations[AMBLE_ROLE_HEAD] =
        quat_nlerp(QUAT_IDENTITY, quat_relative(chest, head), 0.5f);
}

/* Shoulder, upper arm, forearm and hand, as for the left. */
static void pose_arm(const amb_arm_bearing *given, amble_quat *arm) {
    float swing = easy_arm.swing + given->swing;
    float out = easy_arm.out + given->out;
    float raised = amb_soft_max(sqrtf(amb_max(swing, 0) * swing + out * out), AMB_PI / 4, 0.3f) - AMB_PI / 4;
    arm[0] = quat_mul(quat_about(VEC3_Y, -shoulder_of_swing * amb_clamp(swing, -1, AMB_PI / 2)),
                      quat_about(VEC3_Z, easy_arm.shrug + given->shrug + shoulder_of_raising * raised));
    amble_quat upper = quat_mul(quat_mul(quat_about(VEC3_X, -swing), quat_about(VEC3_Z, out - AMB_PI / 2)),
                                quat_about(VEC3_X, easy_arm.twist + given->twist));
    amble_quat roll = quat_about(VEC3_X, (easy_arm.palm + given->palm) / 2);
    arm[1] = quat_relative(arm[0], upper);
    arm[2] = quat_mul(quat_about(VEC3_Y, -amb_max(easy_arm.elbow + given->elbow, 0.03f)), roll);
    arm[3] = quat_mul(roll, quat_about(VEC3_Z, easy_arm.wrist + given->wrist));
}

static void pose_leg(const amb_build *build, const amb_bearing *bearing, int32_t side, amb_pose *pose) {
    amb_foot_bearing easy = amb_easy_foot(build, side);
    const amb_foot_bearing *given = &bearing->feet[side];
    amb_foot foot = {.yaw = easy.yaw + given->yaw, .roll = given->roll, .pitch = given->pitch};
    amb_foot_put(&build->sole, &foot, vec3_add(easy.print, given->print));
    int32_t upper = amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side);
    amble_quat *leg = &pose->rotations[upper];
    amble_quat hips = pose->rotations[AMBLE_ROLE_HIPS];
    float reach =
        vec3_distance(vec3_add(pose->pelvis, quat_rotate(hips, build->offsets[upper])), foot.ankle) /
        build->leg;
    float knee = 2 * amb_acos(-amb_soft_max(-reach, -0.9985f, 0.001f));
    /* The knee points a little less far out than the foot, and with the hips as they turn. */
    amble_quat facing = quat_about(VEC3_Y, amb_lerp(foot.yaw - easy.yaw / 2, bearing->hips.yaw, 0.3f));
    leg[0] = quat_relative(
        hips, quat_mul(quat_mul(facing, quat_about(VEC3_Z, given->roll)),
                       quat_about(VEC3_X, 0.5f * amb_sincos(bearing->hips.pitch).sine - knee / 2)));
    leg[1] = quat_about(VEC3_X, knee);
    leg[2] = quat_relative(quat_mul(quat_mul(hips, leg[0]), leg[1]), amb_foot_rotation(&foot));
    leg[3] = QUAT_IDENTITY;
    amb_leg_reach(build, pose, side, foot, 0);
    const amble_quat free[AMB_LIMB_ROLES] = {
        quat_mul(quat_about(VEC3_Z, amb_outward(side) * free_spread), quat_about(VEC3_X, -given->thigh)),
        quat_about(VEC3_X, given->knee), quat_about(VEC3_X, given->ankle), QUAT_IDENTITY};
    for (size_t i = 0; given->free > 0 && i < AMB_LIMB_ROLES; i++) {
        leg[i] = quat_nlerp(leg[i], free[i], given->free);
    }
}

/* The lowest of its flesh, smoothly, so that a body can roll. */
static float lowest_of(const amb_build *build, const amb_pose *pose) {
    amb_joints joints;
    amb_figure_joints(build, pose, &joints);
    amble_vec3 crown = vec3_add(joints.positions[AMBLE_ROLE_HEAD],
                                quat_rotate(joints.rotations[AMBLE_ROLE_HEAD], (amble_vec3){0, 0.09f, 0}));
    float lowest = crown.y - 0.1f;
    for (size_t role = 0; role <= AMBLE_ROLE_UPPER_CHEST; role++) {
        lowest = -amb_soft_max(-lowest, 0.125f - joints.positions[role].y, 0.05f);
    }
    return lowest;
}

void amb_bearing_pose(const amb_build *build, const amb_bearing *bearing, amb_pose *pose) {
    pose->pelvis = vec3_add(amb_easy_pelvis(build), bearing->pelvis);
    pose_trunk(bearing, pose->rotations);
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        amble_quat *arm = &pose->rotations[amb_sided(AMBLE_ROLE_LEFT_SHOULDER, side)];
        pose_arm(&bearing->arms[side], arm);
        for (size_t i = 0; side == AMB_RIGHT && i < AMB_LIMB_ROLES; i++) {
            arm[i] = quat_mirror(arm[i]);
        }
        pose_leg(build, bearing, side, pose);
        if (bearing->hands[side].planted > 0) {
            amb_plant_hand(build, side, bearing->hands[side].wrist, bearing->hands[side].planted, pose);
        }
    }
    pose->pelvis.y -= bearing->resting > 0 ? bearing->resting * lowest_of(build, pose) : 0;
    pose->pelvis = vec3_add(vec3_yaw(pose->pelvis, amb_sincos(bearing->root.y)), vec3_flat(bearing->root));
    pose->rotations[AMBLE_ROLE_HIPS] =
        quat_mul(quat_about(VEC3_Y, bearing->root.y), pose->rotations[AMBLE_ROLE_HIPS]);
}
