#include "pose/warp.h"

#include "base/error.h"
#include "rig/creature.h"
#include "rig/leg.h"
#include "rig/rig.h"
#include "set/features.h"

/* Metres a second for the standard leg. Below this a gait has no direction to speak of, and warps fade. */
static const float vague_speed = 0.3f;

/* The pelvis sinks as steps lengthen and rises as they shorten, by this share of what would keep the knees
 * exactly as performed. */
static const float vaulting = 0.75f;

/* In leg lengths: the clearance at which a foot gets half of the dial's lift, the most that the pelvis rises
 * with it, and how far it sinks for each unit of an incline's rise over run, so that the lower leg reaches.
 */
static const float swinging_height = 0.02f;
static const float most_raised = 0.04f;
static const float crouch_of_grade = 0.18f;

/* The share of a twist that each joint takes, from the hips up. */
static const float twist_shares[] = {0.4f, 0.19f, 0.2f, 0.21f};

static const float most_twist = 1.45f; /* radians; the neck and head take the rest */

amble_status amb_warp_check(const amble_warp_limits *limits, const amble_step_warp *step) {
    const float ranges[][3] = {{limits->shortest_stride, 0.1f, 1}, {limits->longest_stride, 1, 2},
                               {limits->orientation, 0, 1.5708f},  {step->stride, 0.25f, 2},
                               {step->lift, -0.2f, 0.5f},          {step->pitch, -0.8f, 0.8f},
                               {step->slope, -0.8f, 0.8f}};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        if (!(ranges[i][0] >= ranges[i][1] && ranges[i][0] <= ranges[i][2])) {
            return isfinite(ranges[i][0]) ? AMBLE_ERROR_RANGE : AMBLE_ERROR_NOT_FINITE;
        }
    }
    return AMBLE_OK;
}

void amb_warp_stride(const amb_build *build, amb_footwork *footwork, float stride) {
    amble_vec3 travel = vec3_scale(vec3_flat(footwork->travel), 1 / amb_pace_of(build));
    float squared = vec3_dot(travel, travel);
    amble_vec3 way = vec3_scale(travel, 1 / sqrtf(squared + vague_speed * vague_speed));
    float reaches[AMB_SIDES];
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        amble_vec3 hip =
            vec3_add(footwork->pelvis, build->offsets[amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side)]);
        amble_vec3 *ankle = &footwork->feet[side].ankle;
        reaches[side] = vec3_dot(vec3_sub(*ankle, hip), way);
        *ankle = vec3_add_scaled(*ankle, way, reaches[side] * (stride - 1));
    }
    float half_step = (reaches[AMB_LEFT] - reaches[AMB_RIGHT]) / 2;
    footwork->pelvis.y -= vaulting * (stride * stride - 1) * half_step * half_step / (2 * build->leg);
    footwork->travel.x *= stride;
    footwork->travel.z *= stride;
}

void amb_warp_step(const amb_build *build, const amble_step_warp *dials, amble_vec3 *pelvis, amb_foot *feet,
                   amb_plane *grounds) {
    if (dials->lift == 0 && dials->pitch == 0 && dials->slope == 0) {
        return;
    }
    amb_angle incline = amb_sincos(dials->slope);
    float grade = incline.sine / incline.cosine;
    float swing = swinging_height * build->leg;
    float raised = 0;
    for (size_t side = 0; side < AMB_SIDES; side++) {
        amble_vec3 print = amb_foot_print(&build->sole, &feet[side]);
        float clear = amb_max(print.y, 0);
        float lift = amb_max(dials->lift * clear * clear / (clear * clear + swing * swing), -0.85f * clear);
        print.y += lift;
        raised += lift / 2;
        feet[side].pitch -= dials->pitch;
        amb_foot_put(&build->sole, &feet[side], print);
        grounds[side].height += grade * print.z;
        grounds[side].slope_z += grade;
    }
    /* A foot that stands is held down, so the pelvis rises only as far as it can without it. */
    pelvis->y += amb_min(raised, most_raised * build->leg) + grade * pelvis->z -
                 crouch_of_grade * fabsf(grade) * build->leg;
}

void amb_warp_twist(amb_pose *pose, float radians) {
    amble_quat *rotations = pose->rotations;
    amble_quat hips = rotations[AMBLE_ROLE_HIPS];
    amble_vec3 up = VEC3_Y;
    float trunk = amb_clamp(radians, -most_twist, most_twist);
    size_t last = trunk == radians ? AMBLE_ROLE_UPPER_CHEST : AMBLE_ROLE_HEAD;
    for (size_t role = AMBLE_ROLE_HIPS; role <= last; role++) {
        float turn = role <= AMBLE_ROLE_UPPER_CHEST ? trunk * twist_shares[role] : (radians - trunk) / 2;
        rotations[role] = quat_mul(quat_about(up, turn), rotations[role]);
        up = quat_rotate(quat_inverse(rotations[role]), up);
    }
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        amble_quat *thigh = &rotations[amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side)];
        *thigh = quat_relative(rotations[AMBLE_ROLE_HIPS], quat_mul(hips, *thigh));
    }
}

void amb_warp_turn(amb_pose *pose, float radians) {
    pose->rotations[AMBLE_ROLE_HIPS] =
        quat_mul(quat_about(VEC3_Y, radians), pose->rotations[AMBLE_ROLE_HIPS]);
}

void amble_warp_defaults(amble_warp_desc *desc, size_t size) {
    amb_sized_write(desc, size, &(amble_warp_desc){.limits = AMB_WARP_LIMITS, .step.stride = 1},
                    sizeof *desc);
}

/* False if there was nothing to do. */
static bool warp_pose(const amb_build *build, const amble_warp_desc *desc, amb_pose *pose) {
    amble_vec3 performed = vec3_flat(desc->performed);
    float vague = vague_speed * amb_pace_of(build);
    float speed = vec3_length(vec3_flat(desc->velocity));
    float fade = amb_smoothstep(0, vague, vec3_length(performed));
    const amble_step_warp *dials = &desc->step;
    if (fade <= 0 && dials->lift == 0 && dials->pitch == 0 && dials->slope == 0) {
        return false;
    }
    float stride = amb_clamp(speed / amb_max(vec3_length(performed), 1e-6f), desc->limits.shortest_stride,
                             desc->limits.longest_stride);
    float off = amb_wrap(vec3_heading(desc->velocity) - vec3_heading(performed));
    /* Straight back has no nearer side to turn to, so the turn fades out before it gets there. */
    float turn = amb_clamp(off, -desc->limits.orientation, desc->limits.orientation) * fade *
                 amb_smoothstep(0, vague, speed) * amb_smoothstep(AMB_PI, 0.75f * AMB_PI, fabsf(off));

    amb_footwork footwork = {
        .travel = performed,
        .pelvis = pose->pelvis,
        .feet = {amb_leg_foot(build, pose, AMB_LEFT), amb_leg_foot(build, pose, AMB_RIGHT)}};
    amb_warp_stride(build, &footwork, amb_lerp(1, stride * dials->stride, fade));
    pose->pelvis = footwork.pelvis;
    amb_warp_turn(pose, turn);
    amb_warp_twist(pose, -turn);
    for (amb_foot *foot = footwork.feet; foot < footwork.feet + AMB_SIDES; foot++) {
        foot->ankle = vec3_add(pose->pelvis, vec3_yaw(vec3_sub(foot->ankle, pose->pelvis), amb_sincos(turn)));
        foot->yaw += turn;
    }
    amb_plane grounds[AMB_SIDES] = {{0}};
    amb_warp_step(build, dials, &pose->pelvis, footwork.feet, grounds);
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        amb_leg_stand(build, pose, side, footwork.feet[side], grounds[side], 0);
    }
    return true;
}

amble_status amble_warp(const amble_rig *rig, const amble_warp_desc *desc, amble_transform *joints,
                        int32_t count) {
    amble_warp_desc given = {.limits = AMB_WARP_LIMITS, .step.stride = 1};
    if (!rig || !joints || !amb_sized_read(&given, sizeof given, desc)) {
        return AMBLE_ERROR_ARGUMENT;
    }
    if (amb_rig_creature(rig)) {
        return AMBLE_ERROR_NOT_HUMANOID;
    }
    if (count < amb_rig_joint_count(rig)) {
        return AMBLE_ERROR_BUFFER;
    }
    amble_status status = amb_warp_check(&given.limits, &given.step);
    amb_pose pose;
    amb_rig_read_pose(rig, joints, &pose);
    if (!isfinite(vec3_length(given.performed) + vec3_length(given.velocity)) || !amb_pose_is_finite(&pose)) {
        return AMBLE_ERROR_NOT_FINITE;
    }
    amb_pose before = pose;
    if (status == AMBLE_OK && warp_pose(amb_rig_build(rig), &given, &pose)) {
        amb_rig_change_pose(rig, &before, &pose, joints);
    }
    return status;
}
