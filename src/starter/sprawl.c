#include "starter/sprawl.h"

#include "bake/limb.h"
#include "rig/leg.h"

enum { SETTLING_PASSES = 6 };

/* Shares of an arm's length: the furthest that it bears at, and how softly it comes to that. */
static const float bearing_reach = 0.975f, reach_softness = 0.03f;
/* Metres a radian. A shoulder that pitching moves less than this toward its hand is not worth pitching for.
 */
static const float least_lever = 0.12f;
static const float shoulder_share =
    0.3f; /* radians that a shoulder goes forward with a wrist straight ahead */
static const float dropped_shoulder = -0.1f;
static const float limp_ankle = 0.75f; /* radians that a limp foot points */
static const float toe_flesh = 0.02f;
/* A hand on the thigh has its wrist at this share of the way to the knee, and these metres from the bone. */
static const float along_thigh = 0.72f, over_thigh = 0.095f;
static const float gripping_turn = 0.55f,
                   gripping_pitch = 0.25f; /* radians: inward, and down over the knee */

static amble_quat turn_of(amb_tilt tilt, float more_pitch) {
    return quat_mul(quat_about(VEC3_X, tilt.pitch + more_pitch),
                    quat_mul(quat_about(VEC3_Z, tilt.tip), quat_about(VEC3_Y, tilt.spin)));
}

static amble_vec3 as_left(amble_vec3 v, int32_t side) {
    return side == AMB_LEFT ? v : vec3_mirror(v);
}

static amble_quat for_side(amble_quat left, int32_t side) {
    return side == AMB_LEFT ? left : quat_mirror(left);
}

/* Each shoulder goes a little of the way toward its wrist. */
static void pose_shoulders(const amb_build *build, const amb_sprawl *sprawl, const amb_pose *hanging,
                           amb_pose *pose) {
    amb_joints joints;
    amb_figure_joints(build, pose, &joints);
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        int32_t shoulder = amb_sided(AMBLE_ROLE_LEFT_SHOULDER, side);
        amble_vec3 way = as_left(quat_rotate(quat_inverse(joints.rotations[AMBLE_ROLE_UPPER_CHEST]),
                                             vec3_sub(sprawl->arms[side].wrist, joints.positions[shoulder])),
                                 side);
        float arm = build->offsets[AMBLE_ROLE_LEFT_LOWER_ARM].x + build->offsets[AMBLE_ROLE_LEFT_HAND].x;
        way = vec3_scale(vec3_limit(way, arm), shoulder_share / arm);
        amble_quat reaching =
            quat_mul(quat_about(VEC3_Y, -way.z), quat_about(VEC3_Z, dropped_shoulder + way.y / 3));
        pose->rotations[shoulder] =
            quat_nlerp(for_side(reaching, side), hanging->rotations[shoulder],
                       amb_max(sprawl->arms[side].hangs, sprawl->arms[side].on_thigh));
    }
}

static void pose_trunk(const amb_trunk_key *trunk, float more_pitch, amble_quat *rotations) {
    amble_quat hips = turn_of(trunk->hips, more_pitch);
    amble_quat chest = turn_of(trunk->chest, more_pitch);
    rotations[AMBLE_ROLE_HIPS] = hips;
    rotations[AMBLE_ROLE_SPINE] = rotations[AMBLE_ROLE_CHEST] = rotations[AMBLE_ROLE_UPPER_CHEST] =
        amb_quat_slerp(QUAT_IDENTITY, quat_relative(hips, chest), 1.0f / 3);
    rotations[AMBLE_ROLE_NECK] = rotations[AMBLE_ROLE_HEAD] =
        quat_nlerp(QUAT_IDENTITY, quat_relative(chest, turn_of(trunk->head, more_pitch / 2)), 0.5f);
}

/* Moves the pelvis until each knee that bears is a thigh's length from its hip. */
static void settle_on_knees(const amb_build *build, const amb_sprawl *sprawl, amb_pose *pose) {
    amble_vec3 shift = VEC3_ZERO;
    float shares = 0;
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        const amb_leg_key *leg = &sprawl->legs[side];
        const amble_vec3 *bones = &build->offsets[amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side)];
        amble_vec3 hip =
            vec3_add(sprawl->trunk.pelvis, quat_rotate(pose->rotations[AMBLE_ROLE_HIPS], bones[0]));
        amble_vec3 thigh = vec3_sub(leg->knee, hip);
        shift = vec3_add_scaled(shift, vec3_direction(thigh, VEC3_ZERO),
                                leg->kneels * (vec3_length(thigh) - vec3_length(bones[1])));
        shares += leg->kneels;
    }
    pose->pelvis = vec3_add_scaled(sprawl->trunk.pelvis, shift, 1 / amb_max(shares, 1));
}

/* The pitch that brings a shoulder `excess` metres nearer to a point. */
static float pitch_toward(amble_vec3 pelvis, amble_vec3 shoulder, amble_vec3 point, float excess) {
    float lever = vec3_dot(vec3_cross(VEC3_X, vec3_sub(shoulder, pelvis)),
                           vec3_direction(vec3_sub(point, shoulder), VEC3_ZERO));
    return excess * lever / (lever * lever + least_lever * least_lever);
}

/* The further pitch at which the arms that bear would reach, from `more_pitch` as the pose has it. */
static float pitch_for_arms(const amb_build *build, const amb_sprawl *sprawl, const amb_pose *pose,
                            float more_pitch) {
    amb_joints joints;
    amb_figure_joints(build, pose, &joints);
    float upper = build->offsets[AMBLE_ROLE_LEFT_LOWER_ARM].x;
    float length = upper + build->offsets[AMBLE_ROLE_LEFT_HAND].x;
    float needed = 0;
    float propping = 0;
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        const amb_arm_key *arm = &sprawl->arms[side];
        amble_vec3 shoulder = joints.positions[amb_sided(AMBLE_ROLE_LEFT_UPPER_ARM, side)];
        float excess = vec3_distance(shoulder, arm->wrist) - bearing_reach * length;
        float reaching = more_pitch + pitch_toward(pose->pelvis, shoulder, arm->wrist, excess);
        needed = amb_max(needed, arm->bears * amb_soft_max(reaching, 0, reach_softness));
        propping += arm->propped * (more_pitch + pitch_toward(pose->pelvis, shoulder, arm->elbow,
                                                              vec3_distance(shoulder, arm->elbow) - upper));
    }
    return propping + needed;
}

/* Returns the foot's rotation in the world. */
static amble_quat reach_ankle(const amb_build *build, const amb_joints *joints, const amb_leg_key *leg,
                              int32_t side, amb_foot foot, amb_pose *pose) {
    int32_t ankle = amb_sided(AMBLE_ROLE_LEFT_FOOT, side);
    amble_vec3 kneeling = vec3_add_scaled(leg->knee, vec3_direction(vec3_sub(foot.ankle, leg->knee), VEC3_Y),
                                          vec3_length(build->offsets[ankle]));
    amble_quat shin =
        amb_limb_put_leg(build, joints, side, leg->knee, vec3_lerp(foot.ankle, kneeling, leg->kneels), pose);
    pose->rotations[ankle] = quat_nlerp(quat_about(VEC3_X, limp_ankle),
                                        quat_relative(shin, amb_foot_rotation(&foot)), leg->stands);
    return quat_mul(shin, pose->rotations[ankle]);
}

static void pose_leg(const amb_build *build, const amb_joints *joints, const amb_leg_key *leg, int32_t side,
                     amb_pose *pose) {
    const amb_sole *sole = &build->sole;
    amb_foot foot = {.yaw = leg->yaw, .pitch = leg->pitch};
    amb_foot_put(sole, &foot, leg->foot);
    foot.ankle = vec3_lerp(leg->foot, foot.ankle, leg->stands);
    /* Toes that are not stood on are lifted over the floor. */
    amble_vec3 tip = vec3_add_scaled(sole->ball, VEC3_Z, sole->toes * (1 - leg->stands * leg->stands));
    for (int32_t pass = 0; pass < SETTLING_PASSES / 2; pass++) {
        float height = foot.ankle.y + quat_rotate(reach_ankle(build, joints, leg, side, foot, pose), tip).y;
        foot.ankle.y += amb_max(toe_flesh - height, 0);
    }
    reach_ankle(build, joints, leg, side, foot, pose);
    amb_pose standing = *pose;
    int32_t toes = amb_sided(AMBLE_ROLE_LEFT_TOES, side);
    amb_leg_reach(build, &standing, side, amb_leg_foot(build, pose, side), 0);
    pose->rotations[toes] =
        quat_nlerp(QUAT_IDENTITY, standing.rotations[toes], amb_smoothstep(0.5f, 1, leg->stands));
}

/* `joints` has the arm as it hangs. */
static void pose_arm(const amb_build *build, const amb_joints *joints, const amb_arm_key *key, int32_t side,
                     amb_pose *pose) {
    int32_t upper = amb_sided(AMBLE_ROLE_LEFT_UPPER_ARM, side);
    int32_t hip = amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side);
    const amble_vec3 *at = joints->positions;
    amble_vec3 thigh = vec3_add_scaled(vec3_lerp(at[hip], at[hip + 1], along_thigh),
                                       quat_rotate(joints->rotations[hip], VEC3_Z), over_thigh);
    amble_vec3 wrist = vec3_lerp(vec3_lerp(key->wrist, thigh, key->on_thigh), at[upper + 2], key->hangs);
    amb_pose put = *pose;
    amble_quat forearm =
        amb_limb_put_arm(build, joints, side, vec3_lerp(key->elbow, at[upper + 1], key->hangs), wrist, &put);
    amble_quat gripping =
        quat_mul(quat_mul(joints->rotations[hip], quat_about(VEC3_X, AMB_PI / 2 + gripping_pitch)),
                 amb_limb_flat_hand(side, -amb_outward(side) * gripping_turn));
    amb_limb_turn_hand(side, forearm, QUAT_IDENTITY,
                       quat_nlerp(amb_limb_flat_hand(side, key->heading), gripping, key->on_thigh), key->flat,
                       &put);
    for (int32_t role = upper; role < upper + 3; role++) {
        pose->rotations[role] =
            quat_nlerp(put.rotations[role], pose->rotations[role], amb_smoothstep(0.3f, 1, key->hangs));
    }
}

void amb_sprawl_pose(const amb_build *build, const amb_sprawl *sprawl, amb_pose *pose) {
    amb_bearing bearing = {0};
    for (size_t side = 0; side < AMB_SIDES; side++) {
        const amb_arm_key *arm = &sprawl->arms[side];
        bearing.arms[side] = (amb_arm_bearing){.swing = arm->swing, .out = arm->bend / 5, .elbow = arm->bend};
    }
    amb_pose hanging = {0};
    amb_bearing_pose(build, &bearing, &hanging);
    *pose = hanging;
    float more_pitch = 0;
    for (int32_t pass = 0; pass < SETTLING_PASSES; pass++) {
        more_pitch = pass > 0 ? pitch_for_arms(build, sprawl, pose, more_pitch) : 0;
        pose_trunk(&sprawl->trunk, more_pitch, pose->rotations);
        settle_on_knees(build, sprawl, pose);
        pose_shoulders(build, sprawl, &hanging, pose);
    }
    amb_joints joints;
    amb_figure_joints(build, pose, &joints);
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        pose_leg(build, &joints, &sprawl->legs[side], side, pose);
    }
    amb_figure_joints(build, pose, &joints);
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        pose_arm(build, &joints, &sprawl->arms[side], side, pose);
    }
}
