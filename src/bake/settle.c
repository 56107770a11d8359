/* Ends a captured get-up at ease. A performer often comes up into a stoop or a wide stance and goes on to
 * something else, and a blend from there to an idle would snap upright and slide. So frames are added in
 * which the motion dies away, the body straightens, and one foot steps in beside the other. */
#include "bake/pack.h"

/* Seconds, for the standard leg. Longer is calmer, and keeps the game waiting. */
static const float settling_seconds = 0.95f;
static const float carrying_seconds = 0.12f;              /* in which what was moving slows to a third */
static const float step_begins = 0.2f, step_ends = 0.68f; /* shares of the settling */
/* For each leg length that it has still to rise, the step is later by the first share, and all takes longer
 * by the second. */
static const float later_step = 0.45f, longer_rise = 0.6f;

/* Leg lengths and radians. A foot that is this near to where it should stand does not step. */
static const float near_place = 0.07f, near_yaw = 0.3f;
static const float step_height = 0.05f, step_pitch = 0.35f;
/* A body that is nearer than this to the stand, and moves less than this in a second, is at ease already. */
static const float near_stand = 0.15f, still_speed = 0.15f;

/* The stand. */
static const float track = 1.35f; /* the feet's, as a share of the hips' width */
static const float toe_out = 0.13f, heels_back = 0.04f, slack_knees = 0.008f;
static const float shoulder_drop = 0.14f, arm_out = 0.14f, arm_twist = 0.2f, elbow_bend = 0.28f,
                   knee_bend = 0.2f;

typedef struct settling {
    amb_pose stand;
    amb_foot from[AMB_SIDES], to[AMB_SIDES];
    float depth;      /* leg lengths that the pelvis has to rise, up to a squat's */
    int32_t stepping; /* a side, or -1 */
    bool waits;       /* that foot is down, so the weight must leave it first */
} settling;

static amb_foot easy_foot(const amb_build *build, int32_t side, amb_root root) {
    float outward = side == AMB_LEFT ? 1.0f : -1.0f;
    amble_vec3 print = {outward * track * build->offsets[AMBLE_ROLE_LEFT_UPPER_LEG].x, 0,
                        -heels_back * build->leg};
    amb_foot foot = {.yaw = root.yaw + outward * toe_out};
    amb_foot_put(&build->sole, &foot,
                 vec3_add(vec3_yaw(print, amb_sincos(root.yaw)), (amble_vec3){root.x, 0, root.z}));
    return foot;
}

/* `pose` keeps its fingers. */
static void stand_at(const amb_build *build, amb_root root, amb_pose *pose) {
    amble_quat left[AMB_BODY_ROLES];
    for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
        left[role] = QUAT_IDENTITY;
    }
    left[AMBLE_ROLE_LEFT_SHOULDER] = quat_about(VEC3_Z, -shoulder_drop);
    left[AMBLE_ROLE_LEFT_UPPER_ARM] =
        quat_mul(quat_about(VEC3_Z, shoulder_drop + arm_out - AMB_PI / 2), quat_about(VEC3_X, arm_twist));
    left[AMBLE_ROLE_LEFT_LOWER_ARM] = quat_about(VEC3_Y, -elbow_bend);
    left[AMBLE_ROLE_LEFT_UPPER_LEG] = quat_about(VEC3_X, -knee_bend / 2);
    left[AMBLE_ROLE_LEFT_LOWER_LEG] = quat_about(VEC3_X, knee_bend);
    for (int32_t role = 0; role < AMB_BODY_ROLES; role++) {
        int32_t twin = (int32_t)amb_role_twins[role];
        pose->rotations[role] = twin < role ? quat_mirror(left[twin]) : left[role];
    }
    pose->pelvis = (amble_vec3){0, build->offsets[AMBLE_ROLE_HIPS].y - slack_knees * build->leg, 0};
    amb_pose_leave_root(pose, root);
}

/* It stands on the foot that is down and that it is heading for, and faces between that foot and its hips. */
static settling plan(const amb_take *take) {
    const amb_build *build = &take->build;
    const amb_pose *last = &take->poses[take->count - 1];
    amble_vec3 heading_for = vec3_lerp(last[-1].pelvis, last->pelvis, 1 + 2 * carrying_seconds * take->rate);
    settling made = {.stand = *last};
    float costs[AMB_SIDES];
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        made.from[side] = amb_leg_foot(build, last, side);
        costs[side] = vec3_length(vec3_flat(vec3_sub(made.from[side].ankle, heading_for))) +
                      (take->down[take->count - 1][side] ? 0 : build->leg);
    }
    int32_t bearing = costs[AMB_RIGHT] < costs[AMB_LEFT];
    amb_joints joints;
    amb_figure_joints(build, last, &joints);
    amb_root root = {.yaw = vec3_heading(amb_joints_facing(&joints))};
    float twist = amb_wrap(made.from[bearing].yaw - easy_foot(build, bearing, root).yaw);
    root.yaw += twist - amb_clamp(twist / 2, -near_yaw / 2, near_yaw / 2);
    amble_vec3 shift =
        vec3_sub(amb_foot_print(&build->sole, &made.from[bearing]), easy_foot(build, bearing, root).ankle);
    root = (amb_root){shift.x, shift.z, root.yaw};
    stand_at(build, root, &made.stand);
    made.depth =
        amb_clamp((made.stand.pelvis.y - last->pelvis.y) / build->leg, 0, (1 - step_ends) / later_step);
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        made.to[side] = (amb_foot){.yaw = made.from[side].yaw};
        amb_foot_put(&build->sole, &made.to[side], vec3_flat(amb_foot_print(&build->sole, &made.from[side])));
    }
    amb_foot beside = easy_foot(build, !bearing, root);
    bool steps = vec3_distance(beside.ankle, made.from[!bearing].ankle) > near_place * build->leg ||
                 fabsf(amb_wrap(beside.yaw - made.from[!bearing].yaw)) > near_yaw;
    made.waits = take->down[take->count - 1][!bearing];
    made.stepping = steps ? !bearing : -1;
    made.to[!bearing] = steps ? beside : made.to[!bearing];
    return made;
}

/* Returns whether the foot is down. */
static bool place_foot(const amb_build *build, const settling *planned, int32_t side, float share,
                       amb_pose *pose) {
    const amb_foot *from = &planned->from[side];
    const amb_foot *to = &planned->to[side];
    bool steps = side == planned->stepping;
    float later = later_step * planned->depth;
    float way = amb_smoothstep(steps && planned->waits ? step_begins + later : 0, step_ends + later, share);
    float lift = steps ? 4 * way * (1 - way) : 0;
    amb_foot foot = {.yaw = from->yaw + way * amb_wrap(to->yaw - from->yaw),
                     .roll = from->roll * (1 - way),
                     .pitch = from->pitch * (1 - way) + step_pitch * lift * (1 - way)};
    amble_vec3 print = vec3_lerp(amb_foot_print(&build->sole, from), amb_foot_print(&build->sole, to), way);
    print.y += step_height * build->leg * lift;
    amb_foot_put(&build->sole, &foot, print);
    amb_leg_reach(build, pose, side, foot, 0);
    return lift == 0 && print.y < step_height * build->leg / 4;
}

/* Where the last pose would be after so many more frames of its motion. */
static amb_pose carry_on(const amb_pose *last, float frames) {
    amb_pose pose = {.pelvis = vec3_lerp(last[-1].pelvis, last->pelvis, 1 + frames)};
    for (size_t role = 0; role < AMB_FIGURE_ROLES; role++) {
        amble_quat step =
            quat_near(quat_relative(last[-1].rotations[role], last->rotations[role]), QUAT_IDENTITY);
        pose.rotations[role] = quat_mul(last->rotations[role],
                                        amb_quat_from_vector(vec3_scale(amb_quat_to_vector(step), frames)));
    }
    return pose;
}

bool amb_take_settle(amble_bake *bake, amb_take *take) {
    const amb_build *build = &take->build;
    int32_t count = take->count;
    const amb_pose *last = &take->poses[count - 1];
    settling planned = plan(take);
    if (planned.stepping < 0 && amb_pose_gap(build, last, &planned.stand) < near_stand &&
        vec3_distance(last[-1].pelvis, last->pelvis) * take->rate < still_speed * build->leg) {
        return true;
    }
    int32_t more = amb_max_int(
        amb_round(settling_seconds * (1 + longer_rise * planned.depth) * amb_pace_of(build) * take->rate), 1);
    uint8_t(*down)[AMB_SIDES] = take->down;
    const amb_pose *played = amb_take_resize(bake, take, count + more);
    for (int32_t frame = 0; played && frame < take->count; frame++) {
        float after = (float)(frame - count + 1);
        amb_pose *pose = &take->poses[frame];
        if (frame < count) {
            *pose = played[frame];
        } else {
            float carrying = carrying_seconds * take->rate;
            *pose = carry_on(last, carrying * (1 - amb_exp(-after / carrying)));
            amb_pose_mix(pose, &planned.stand, amb_smoothstep(0, (float)more, after));
        }
        for (int32_t side = 0; side < AMB_SIDES; side++) {
            take->down[frame][side] = frame < count
                                          ? down[frame][side]
                                          : place_foot(build, &planned, side, after / (float)more, pose);
        }
    }
    return played != NULL;
}
