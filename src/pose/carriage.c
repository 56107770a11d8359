#include "pose/carriage.h"

#include "pose/warp.h"
#include "rig/leg.h"

/* Leg lengths between the feet's grounds, at which the knees give fully. */
static const float giving_rise = 0.08f;
/* Leg lengths from under the pelvis at which a foot is far out, and from the clip's at which it is outrun;
 * and the radians at which it is pushing off. */
static const float stretched_reach = 0.55f;
static const float outrun_reach = 0.3f;
static const float pushing_pitch = 0.7f;

/* In leg lengths: the lift that a swinging foot always keeps, and the rise at which it spares this share of
 * the rest. */
static const float kept_lift = 0.1f;
static const float sparing_rise = 0.25f;
static const float most_spared = 0.7f;
/* It spares the rest too rather than let its ankle nearer the pelvis than the first of these, or the second
 * at that rise; and whatever its ground is higher than any that it could stand on, as in a run down stairs.
 */
static const float tightest_fold = 0.32f, tightest_raised_fold = 0.45f;
static const float highest_stance = 0.4f;

static float angle_between(float from, float to, float share) {
    return to + amb_wrap(from - to) * (1 - share);
}

static amb_beat beat_between(const amb_beat *from, const amb_beat *to, float share) {
    return (amb_beat){{amb_lerp(from->swings[AMB_LEFT], to->swings[AMB_LEFT], share),
                       amb_lerp(from->swings[AMB_RIGHT], to->swings[AMB_RIGHT], share)},
                      amb_lerp(from->weight, to->weight, share),
                      amb_lerp(from->striding, to->striding, share),
                      amb_lerp(from->running, to->running, share),
                      amb_lerp(from->acting, to->acting, share),
                      amb_lerp(from->climbing, to->climbing, share)};
}

amb_carriage amb_carriage_between(const amb_carriage *from, const amb_carriage *to, float share) {
    amb_carriage between = {.pelvis = vec3_lerp(from->pelvis, to->pelvis, share),
                            .yaw = angle_between(from->yaw, to->yaw, share),
                            .glide = amb_lerp(from->glide, to->glide, share),
                            .twist = amb_lerp(from->twist, to->twist, share),
                            .lean = amb_lerp(from->lean, to->lean, share),
                            .bend = amb_lerp(from->bend, to->bend, share),
                            .stoop = amb_lerp(from->stoop, to->stoop, share),
                            .beat = beat_between(&from->beat, &to->beat, share)};
    for (size_t side = 0; side < AMB_SIDES; side++) {
        const amb_foot *a = &from->feet[side];
        const amb_foot *b = &to->feet[side];
        between.feet[side] =
            (amb_foot){vec3_lerp(a->ankle, b->ankle, share), angle_between(a->yaw, b->yaw, share),
                       amb_lerp(a->roll, b->roll, share), amb_lerp(a->pitch, b->pitch, share)};
        between.loose[side] = amb_lerp(from->loose[side], to->loose[side], share);
        const amb_plane *under = &from->grounds[side];
        const amb_plane *next = &to->grounds[side];
        between.grounds[side] = (amb_plane){amb_lerp(under->height, next->height, share),
                                            amb_lerp(under->slope_x, next->slope_x, share),
                                            amb_lerp(under->slope_z, next->slope_z, share)};
    }
    return between;
}

void amb_carriage_shift(amb_carriage *carriage, amble_vec3 by) {
    carriage->pelvis = vec3_add(carriage->pelvis, by);
    carriage->glide += by.y;
    for (size_t side = 0; side < AMB_SIDES; side++) {
        carriage->feet[side].ankle = vec3_add(carriage->feet[side].ankle, vec3_flat(by));
        carriage->grounds[side].height += by.y;
    }
}

/* The head stays nearer upright than the trunk does. */
static void lean(amb_pose *pose, amble_vec3 axis, float radians) {
    pose->rotations[AMBLE_ROLE_HIPS] = quat_mul(quat_about(axis, radians), pose->rotations[AMBLE_ROLE_HIPS]);
    pose->rotations[AMBLE_ROLE_NECK] =
        quat_mul(quat_about(axis, -radians / 2), pose->rotations[AMBLE_ROLE_NECK]);
}

/* A runner's heel kicks up high, and a croucher's has little room. Over ground that is `raised` above the
 * body's, or with a style's higher step, that would fold the leg flat and flip the knee. `styled` is 0 to 1.
 */
static float spare_lift(const amb_build *build, const amb_foot *foot, amble_vec3 pelvis, float raised,
                        float styled) {
    float leg = build->leg;
    float share = amb_smoothstep(0, sparing_rise * leg, raised);
    float lift = amb_max(amb_foot_print(&build->sole, foot).y, 0);
    float spare = share * most_spared * amb_soft_max(lift - kept_lift * leg, 0, kept_lift * leg / 2);
    float fold = amb_lerp(tightest_fold, tightest_raised_fold, share) * leg;
    amble_vec3 aside = vec3_flat(vec3_sub(foot->ankle, pelvis));
    float highest = pelvis.y - fold + vec3_dot(aside, aside) / (3 * fold);
    float needed = amb_soft_max(foot->ankle.y - spare - highest, 0, fold / 3);
    float room = 3 * lift - spare + amb_max(raised - highest_stance * leg, 0);
    float more = amb_max(-amb_soft_max(-needed, -room, (needed + room) / 4 + 1e-4f), 0);
    return spare + more * amb_max(amb_smoothstep(0, sparing_rise * leg / 4, raised), styled);
}

/* A runner's leg is fully stretched as it pushes off, and one that the body has outrun would get there all at
 * once. From 0 to 1, for a foot that is far out, and either up on its ball or not where the clip has it. */
static float stretch_of(const amb_build *build, const amb_pose *pose, int32_t side, const amb_foot *foot) {
    float out = amb_smoothstep(0.7f * stretched_reach, stretched_reach,
                               vec3_length(vec3_flat(vec3_sub(foot->ankle, pose->pelvis))) / build->leg);
    if (out == 0) {
        return 0;
    }
    float astray = vec3_distance(foot->ankle, amb_leg_foot(build, pose, side).ankle) / build->leg;
    return out * amb_smoothstep(0.5f, 1, amb_max(foot->pitch / pushing_pitch, astray / outrun_reach));
}

amble_vec3 amb_carriage_on_ground(const amb_carriage *carriage, const amb_sole *sole, size_t side,
                                  amble_vec3 point) {
    amb_plane ground = carriage->grounds[side];
    amble_vec3 pivot = vec3_flat(amb_foot_print(sole, &carriage->feet[side]));
    return vec3_add(quat_rotate(amb_plane_tilt(ground), vec3_sub(point, pivot)),
                    (amble_vec3){pivot.x, ground.height, pivot.z});
}

void amb_carriage_pose(const amb_carriage *carriage, const amb_build *build, const amble_step_warp *dials,
                       float facing, amb_pose *pose) {
    amb_angle faced = amb_sincos(facing);

    if (carriage->lean != 0) {
        lean(pose, VEC3_Z, -carriage->lean);
    }
    if (carriage->stoop != 0) {
        lean(pose, VEC3_X, carriage->stoop);
    }
    if (carriage->yaw != facing) {
        amb_warp_turn(pose, carriage->yaw - facing);
    }
    if (carriage->twist != 0) {
        amb_warp_twist(pose, carriage->twist);
    }
    pose->pelvis = vec3_unyaw(carriage->pelvis, faced);
    amb_foot feet[AMB_SIDES];
    amb_plane grounds[AMB_SIDES];
    for (size_t side = 0; side < AMB_SIDES; side++) {
        const amb_plane *ground = &carriage->grounds[side];
        amble_vec3 slope = vec3_unyaw((amble_vec3){ground->slope_x, 0, ground->slope_z}, faced);
        grounds[side] = (amb_plane){ground->height, slope.x, slope.z};
        feet[side] = carriage->feet[side];
        feet[side].ankle = vec3_unyaw(feet[side].ankle, faced);
        feet[side].yaw -= facing;
        float raised = ground->height - carriage->glide, styled = carriage->beat.swings[side];
        if (raised > 0 || styled > 0) {
            amble_vec3 pelvis = vec3_add_scaled(pose->pelvis, VEC3_Y, -ground->height);
            feet[side].ankle.y -= spare_lift(build, &feet[side], pelvis, raised, amb_min(3 * styled, 1));
        }
    }
    amb_warp_step(build, dials, &pose->pelvis, feet, grounds);
    float give = amb_smoothstep(0, giving_rise * build->leg,
                                fabsf(grounds[AMB_LEFT].height - grounds[AMB_RIGHT].height));
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        if (carriage->loose[side] >= 1) {
            continue;
        }
        amble_quat *leg = &pose->rotations[amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side)];
        const amble_quat played[AMB_LIMB_ROLES] = {leg[0], leg[1], leg[2], leg[3]};
        amb_leg_stand(build, pose, side, feet[side], grounds[side],
                      amb_max(give, stretch_of(build, pose, side, &feet[side])));
        for (size_t i = 0; carriage->loose[side] > 0 && i < AMB_LIMB_ROLES; i++) {
            leg[i] = quat_nlerp(leg[i], played[i], carriage->loose[side]);
        }
    }
}

amble_quat amb_carriage_tilt(const amb_carriage *carriage, float facing) {
    return quat_mul(quat_about(VEC3_Y, carriage->yaw - facing),
                    quat_mul(quat_about(VEC3_X, carriage->stoop), quat_about(VEC3_Z, -carriage->lean)));
}

void amb_carriage_pose_creature(const amb_carriage *carriage, float facing, amb_pose *pose) {
    pose->rotations[AMBLE_ROLE_HIPS] =
        quat_mul(amb_carriage_tilt(carriage, facing), pose->rotations[AMBLE_ROLE_HIPS]);
    pose->pelvis = vec3_unyaw(carriage->pelvis, amb_sincos(facing));
}
