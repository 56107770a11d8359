/* A style's trunk, hips and feet. No foot's print is moved while it is down. */
#include "pose/style.h"

enum { TRUNK_ROLES = AMBLE_ROLE_HEAD + 1 };

/* How far each part of the trunk, from the hips to the head, ends up turned for a radian of each factor. The
 * head stays nearer level than the chest, as a person's does to see. */
static const float of_lean[TRUNK_ROLES] = {0.15f, 0.4f, 1, 1, 0.9f, 0.35f};
static const float of_curve[TRUNK_ROLES] = {-0.1f, 0, 0.5f, 1, 1.5f, 0.5f};
static const float of_head_pitch[TRUNK_ROLES] = {0, 0, 0, 0.1f, 0.6f, 1};
static const float of_sway[TRUNK_ROLES] = {1, 0.5f, -0.1f, -0.5f, -0.25f, 0};
static const float of_rock[TRUNK_ROLES] = {0.25f, 0.7f, 0.95f, 1, 0.7f, 0.4f};
/* Hips that sway also drop on the side that swings. */
static const float list_of_sway[TRUNK_ROLES] = {-0.45f, -0.1f, 0.15f, 0.15f, 0.05f, 0};
static const float most_neck_bend = 0.75f; /* radians that a style turns the head from the chest */

/* Radians that the shoulders come forward, and drop, for a radian of curve. */
static const float rounding = 0.55f;
static const float drooping = 0.15f;

/* All lengths here are in leg lengths. The hips go back under a radian of lean, and sideways with a radian of
 * rock or sway, to keep the balance; and the knees give under a radian of stoop. */
static const float balancing = 0.16f;
static const float shifting = 0.1f;
static const float giving = 0.022f;
/* A round back over high steps is a prowl, and over short ones a totter: each sinks by so much more. */
static const float prowling = 1.1f;
static const float tottering = 0.35f;
static const float most_high = 0.5f, most_cut = 0.5f; /* of the knee lift over 1, and the stride under it */
/* The hips' turn levels off once the feet are this far apart, and has this share of its limit in a usual
 * step. */
static const float swaying_step = 0.55f;
static const float at_a_usual_step = 0.8f;

/* A swinging foot is raised by this much for each unit of knee lift over 1, and goes ahead and points by
 * these for each of that. One that still trails only goes ahead, since raising it would lift the heel and
 * not the knee; and a runner's, which is high already, takes only a share. */
static const float high_step = 0.42f;
static const float reaching = 0.38f;
static const float pointing = 1.3f;
static const float running_lift = 0.15f;
/* Out in front it rises by the first for each that it is ahead and goes ahead, easing in over the second. */
static const float arc_rise = 1.6f, arc_width = 0.3f;
static const float trailing = -0.5f, passed = 0.05f; /* ahead of the hips */
/* The shares of a low knee lift, and of a short stride, that the foot's pitch follows. */
static const float roll_of_lift = 0.65f;
static const float roll_of_stride = 0.5f;
static const float running_shuffle =
    0.6f; /* of a low knee lift: a runner's feet are fast, and must not skim */

/* The share of a bounce that is above the clip's own height, at a walk and at a run. A walker gets there on
 * the ball of the foot; the rest is sunk at the low point. */
static const float walking_rise = 0.55f;
static const float running_rise = 0.15f;
static const float most_tiptoe = 0.5f; /* radians */
/* A run on short or low steps is a trudge: its flight is lower by these for each unit that they lack. */
static const float flight_of_stride = 0.11f;
static const float flight_of_lift = 0.03f;
/* On stairs the steps are fitted to the treads, and only this share of a lift or a bounce is added. */
static const float climbing_share = 0.3f;

/* About -1 to 1, as the left foot is behind or ahead. */
static float left_lead(const amb_carriage *carriage, const amb_build *build) {
    amble_vec3 apart = vec3_sub(carriage->feet[AMB_LEFT].ankle, carriage->feet[AMB_RIGHT].ankle);
    float lead = vec3_unyaw(apart, amb_sincos(carriage->yaw)).z / (swaying_step * build->leg);

    return lead / sqrtf(1 + lead * lead) / at_a_usual_step;
}

/* The share of a curve by which all of the trunk must tip back, for the neck to stay where it is. */
static float curve_tipping(const amb_build *build) {
    float tipped = 0;
    float length = 1e-6f;
    for (size_t role = AMBLE_ROLE_HIPS; role < AMBLE_ROLE_NECK; role++) {
        tipped += of_curve[role] * fabsf(build->offsets[role + 1].y);
        length += fabsf(build->offsets[role + 1].y);
    }
    return tipped / length;
}

static void bend_trunk(const float *factors, const amb_build *build, const amb_carriage *carriage,
                       amb_pose *pose) {
    const amb_beat *beat = &carriage->beat;
    float sway = factors[AMBLE_FACTOR_SWAY] * beat->striding;
    float rock = factors[AMBLE_FACTOR_ROCK] * beat->striding;
    float turn = -sway * left_lead(carriage, build);
    float tipping = curve_tipping(build);
    amble_quat hips = pose->rotations[AMBLE_ROLE_HIPS];
    amble_vec3 below = VEC3_ZERO;
    float chest = 0;
    for (size_t role = 0; role < TRUNK_ROLES; role++) {
        amble_vec3 turned = {factors[AMBLE_FACTOR_LEAN] * of_lean[role] +
                                 factors[AMBLE_FACTOR_SPINE_CURVE] * (of_curve[role] - tipping) +
                                 factors[AMBLE_FACTOR_HEAD_PITCH] * of_head_pitch[role],
                             turn * of_sway[role],
                             -beat->weight * (rock * of_rock[role] + sway * list_of_sway[role])};
        chest = role <= AMBLE_ROLE_UPPER_CHEST ? turned.x : chest;
        turned.x = amb_clamp(turned.x, chest - most_neck_bend, chest + most_neck_bend);
        pose->rotations[role] =
            quat_mul(pose->rotations[role], amb_quat_from_vector(vec3_sub(turned, below)));
        below = turned;
    }
    float curve = factors[AMBLE_FACTOR_SPINE_CURVE];
    amble_quat round = amb_quat_from_vector((amble_vec3){0, -rounding * curve, -drooping * curve});
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        amble_quat *thigh = &pose->rotations[amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side)];
        *thigh = quat_relative(pose->rotations[AMBLE_ROLE_HIPS], quat_mul(hips, *thigh));
        amble_quat *shoulder = &pose->rotations[amb_sided(AMBLE_ROLE_LEFT_SHOULDER, side)];
        *shoulder = quat_mul(side == AMB_LEFT ? round : quat_mirror(round), *shoulder);
    }
}

static void balance(const float *factors, const amb_build *build, amb_carriage *carriage) {
    const amb_beat *beat = &carriage->beat;
    float lean = factors[AMBLE_FACTOR_LEAN];
    float sway = factors[AMBLE_FACTOR_SWAY] * beat->striding;
    float rock = factors[AMBLE_FACTOR_ROCK] * beat->striding;
    float hunch = amb_max(factors[AMBLE_FACTOR_SPINE_CURVE], 0);
    float high = amb_clamp(amb_beat_ratio(beat, factors[AMBLE_FACTOR_KNEE_LIFT]) - 1, 0, most_high);
    float cut = amb_clamp(1 - amb_beat_ratio(beat, factors[AMBLE_FACTOR_STRIDE]), 0, most_cut);
    float sunk = giving * (amb_max(lean, 0) + hunch) +
                 hunch * amb_max(prowling * high * high, tottering * cut * cut) * (1 - beat->climbing);
    /* A hip that rises would take its foot with it, so the other one sinks instead. */
    float listed = (rock * of_rock[AMBLE_ROLE_HIPS] - sway * list_of_sway[AMBLE_ROLE_HIPS]) * beat->weight *
                   beat->weight * build->offsets[AMBLE_ROLE_LEFT_UPPER_LEG].x;
    amble_vec3 shift = {shifting * (rock + sway) * beat->weight * (1 - beat->running),
                        -sunk * (1 - beat->running), -balancing * lean};
    shift = vec3_scale(shift, build->leg * (1 - beat->acting));
    shift.y -= listed;
    carriage->pelvis = vec3_add(carriage->pelvis, vec3_yaw(shift, amb_sincos(carriage->yaw)));
}

/* Low steps and short ones both roll the foot less. One that has an edge to clear needs all of its height. */
static void shuffle(float knee_lift, float stride, const amb_build *build, amb_carriage *carriage,
                    size_t side) {
    amb_foot *foot = &carriage->feet[side];
    float level = 1 - carriage->beat.climbing;
    float low = amb_max(1 - knee_lift, 0) * level;
    float cut = amb_max(1 - stride, 0) * level;
    amble_vec3 print = amb_foot_print(&build->sole, foot);
    print.y *= 1 - low * amb_lerp(1, running_shuffle, carriage->beat.running);
    foot->pitch *= (1 - roll_of_lift * low) * (1 - roll_of_stride * cut);
    amb_foot_put(&build->sole, foot, print);
}

static void lift_knee(float knee_lift, const amb_build *build, amb_carriage *carriage, size_t side) {
    const amb_beat *beat = &carriage->beat;
    amb_foot *foot = &carriage->feet[side];
    float lift =
        high_step * (knee_lift - 1) * beat->swings[side] * amb_lerp(1, climbing_share, beat->climbing);
    amb_angle yaw = amb_sincos(carriage->yaw);
    float ahead = vec3_unyaw(vec3_sub(foot->ankle, carriage->pelvis), yaw).z / build->leg + reaching * lift;
    float room = amb_lerp(amb_smoothstep(trailing, passed, ahead), running_lift, beat->running);
    /* A foot that is out in front goes up as it goes ahead, or it would pull the knee straight. */
    float arc = reaching * lift * amb_soft_max(ahead, 0, arc_width) * arc_rise;
    amble_vec3 shift = {0, (lift * room + arc * (1 - room)) * build->leg, reaching * lift * build->leg};
    foot->ankle = vec3_add(foot->ankle, vec3_yaw(shift, yaw));
    foot->pitch += pointing * lift * room;
}

/* A walker is highest over the standing foot, and a runner lowest there. */
static void bounce(float height, const amb_build *build, amb_carriage *carriage) {
    const amb_beat *beat = &carriage->beat;
    float over = beat->weight * beat->weight;
    float up = amb_lerp(over, 1 - over, beat->running);
    carriage->pelvis.y += height * (up - 1 + amb_lerp(walking_rise, running_rise, beat->running));
    float tiptoe = height * walking_rise * over * over * (1 - beat->running);
    float pitch = amb_min(tiptoe / amb_max(build->sole.ball.z, 1e-3f), most_tiptoe);
    /* What a short foot cannot give, the hips do not take. */
    carriage->pelvis.y -= tiptoe - pitch * build->sole.ball.z;
    for (size_t side = 0; side < AMB_SIDES; side++) {
        amb_foot *foot = &carriage->feet[side];
        if ((beat->weight > 0) != (side == AMB_LEFT)) {
            foot->ankle.y += tiptoe * beat->swings[side];
            continue;
        }
        amble_vec3 print = amb_foot_print(&build->sole, foot);
        foot->pitch += pitch;
        amb_foot_put(&build->sole, foot, print);
    }
}

static void flatten_flight(const float *factors, const amb_build *build, amb_carriage *carriage) {
    const amb_beat *beat = &carriage->beat;
    float lower = flight_of_stride * amb_max(1 - factors[AMBLE_FACTOR_STRIDE], 0) +
                  flight_of_lift * amb_max(1 - factors[AMBLE_FACTOR_KNEE_LIFT], 0);
    carriage->pelvis.y -=
        lower * build->leg * (1 - beat->weight * beat->weight) * beat->running * beat->striding;
}

void amb_style_pose(const float *factors, const amb_playback *playback, const amb_cast *cast,
                    amb_carriage *carriage, amb_pose *pose) {
    const amb_build *build = cast->build;
    const amb_beat *beat = &carriage->beat;
    amb_joints played;
    pose->pelvis = VEC3_ZERO; /* the carriage has the real one */
    amb_figure_joints(build, pose, &played);
    bend_trunk(factors, build, carriage, pose);
    amb_style_arms(factors, playback, cast, beat, &played, pose);
    balance(factors, build, carriage);
    flatten_flight(factors, build, carriage);
    float knee_lift = amb_beat_ratio(beat, factors[AMBLE_FACTOR_KNEE_LIFT]);
    float stride = amb_beat_ratio(beat, factors[AMBLE_FACTOR_STRIDE]);
    for (size_t side = 0; side < AMB_SIDES; side++) {
        if (knee_lift < 1 || stride < 1) {
            shuffle(knee_lift, stride, build, carriage, side);
        }
        if (knee_lift > 1) {
            lift_knee(knee_lift, build, carriage, side);
        }
    }
    float height = factors[AMBLE_FACTOR_BOUNCE] * build->leg * beat->striding;
    if (height > 0) {
        bounce(height * amb_lerp(1, climbing_share, beat->climbing), build, carriage);
    }
}
