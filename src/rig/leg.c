#include "rig/leg.h"

/* A knee's speed grows without bound as its leg straightens: there, a millimetre at the foot is a
 * centimetre at the knee. So a nearly straight knee is drawn toward its performed bend, and the foot misses
 * by a few millimetres. Bends here are the sine of half the knee's angle. */
static const float knee_stiffness = 0.22f; /* more is a calmer knee and a larger miss */
static const float withheld_bend = 0.08f;  /* the most that it stays too straight, which sinks the foot */
static const float free_bend = 0.25f;      /* beyond this the stiffness has mostly gone */
static const float least_bend = 0.015f;
/* It keeps this share of its performed bend however far the foot is, so that it never locks and then
 * snaps free. */
static const float kept_bend = 0.45f;
static const float straightening = 0.008f; /* how gradually it comes to its least bend */
static const float giving = 0.08f;         /* how much more gradually, for a leg that gives */
static const float most_bend = 0.985f;
/* Radians that a heel may rise to keep its ball in place. */
static const float most_heel_lift = 0.5f;
static const float bearable_miss = 0.002f; /* metres, before it does */
/* The share of a foot's turn away from its performed yaw that the knee follows. */
static const float knee_follows_foot = 0.6f;

amb_foot amb_leg_foot(const amb_build *build, const amb_pose *pose, int32_t side) {
    amble_vec3 at = pose->pelvis;
    amble_quat rotation = pose->rotations[AMBLE_ROLE_HIPS];
    for (int32_t role = amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side);
         role <= amb_sided(AMBLE_ROLE_LEFT_FOOT, side); role++) {
        at = vec3_add(at, quat_rotate(rotation, build->offsets[role]));
        rotation = quat_mul(rotation, pose->rotations[role]);
    }
    return amb_foot_measure(at, rotation);
}

static float bend_for(float thigh, float shin, float reach, float performed, float give) {
    /* The bend squared is `slack` when the foot is met; this solves for it with a spring to `performed`. */
    float slack = ((thigh + shin) * (thigh + shin) - reach * reach) / (4 * thigh * shin);
    float bent = amb_max(slack, 0) / (free_bend * free_bend);
    float stiffness = knee_stiffness / (1 + bent * bent);
    float least = least_bend + kept_bend * performed;
    float floor = least * (least + stiffness);
    float softness = amb_soft_max(performed * (performed + stiffness) - floor, straightening + giving * give,
                                  straightening);
    float drawn_to = amb_soft_max(performed, sqrtf(amb_max(slack, 0)) - withheld_bend, withheld_bend);
    float pull = amb_soft_max(slack + stiffness * drawn_to, floor, softness);
    return amb_min(sqrtf(stiffness * stiffness / 4 + pull) - stiffness / 2, most_bend);
}

/* Rolls the foot further over its ball, until the ankle is `reach` from the hip. */
static void lift_heel(const amb_sole *sole, amble_vec3 hip, float reach, amb_foot *foot) {
    amble_vec3 leg = vec3_sub(hip, foot->ankle);
    float distance = vec3_length(leg);
    float shortfall = amb_soft_max(distance - reach - bearable_miss, 0, bearable_miss);
    if (shortfall <= 0) {
        return;
    }
    amb_angle yaw = amb_sincos(foot->yaw);
    leg = vec3_scale(vec3_unyaw(leg, yaw), 1 / distance);
    /* A foot out in front, or on its heel, is landing: tipping it would stub the toes. */
    float share = amb_smoothstep(-0.25f, 0.05f, leg.z) * amb_smoothstep(-0.2f, 0, foot->pitch);
    amble_vec3 ball = quat_rotate(quat_about(VEC3_X, foot->pitch), sole->ball);
    float lever = ball.z * leg.y - ball.y * leg.z;
    float lift = share * shortfall / amb_max(lever, 0.4f * sole->ball.z + 1e-4f);
    lift /= sqrtf(1 + lift * lift / (most_heel_lift * most_heel_lift));
    amble_vec3 print = amb_foot_print(sole, foot);
    foot->pitch += lift;
    amb_foot_put(sole, foot, print);
}

/* The toes' own bend, or more if their tip would be under the ground. */
static amble_quat bend_toes(const amb_sole *sole, const amb_foot *foot, amble_quat performed, float ground) {
    if (sole->toes <= 0) {
        return performed;
    }
    float room = amb_max(amb_foot_print(sole, foot).y - ground, 0) / sole->toes;
    /* Past the toes' length nothing can touch, but letting go at once would flick them. */
    float needed = foot->pitch - amb_toe_rise(foot->pitch) - room;
    float own = -amb_quat_twist(performed, VEC3_X) * amb_smoothstep(0, 0.5f, room);
    return quat_about(VEC3_X, -amb_max(own, amb_soft_max(needed, -0.05f, 0.05f)));
}

static void bend_leg(const amb_build *build, amb_pose *pose, int32_t side, amb_foot foot, float ground,
                     float give) {
    int32_t upper = amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side);
    amble_quat *rotations = &pose->rotations[upper];
    amble_quat hips = pose->rotations[AMBLE_ROLE_HIPS];
    amble_vec3 hip = vec3_add(pose->pelvis, quat_rotate(hips, build->offsets[upper]));
    float performed = sqrtf(amb_max(1 - quat_rotate(rotations[1], VEC3_Y).y, 0) / 2);
    float bend = bend_for(vec3_length(build->offsets[upper + 1]), vec3_length(build->offsets[upper + 2]),
                          vec3_distance(foot.ankle, hip), performed, give);
    amble_quat knee = {bend, 0, 0, sqrtf(1 - bend * bend)};
    amble_vec3 ankle = vec3_add(build->offsets[upper + 1], quat_rotate(knee, build->offsets[upper + 2]));
    lift_heel(&build->sole, hip, vec3_length(ankle), &foot);
    amble_vec3 toward = vec3_direction(vec3_sub(foot.ankle, hip), (amble_vec3){0, -1, 0});

    /* Turn about the vertical with the foot, then swing the least that reaches it. */
    amble_quat sole = amb_foot_rotation(&foot);
    amble_quat thigh = quat_mul(hips, rotations[0]);
    amble_vec3 was = vec3_flat(quat_rotate(quat_mul(quat_mul(thigh, rotations[1]), rotations[2]), VEC3_X));
    thigh =
        quat_mul(quat_about(VEC3_Y, knee_follows_foot * vec3_cross(was, quat_rotate(sole, VEC3_X)).y), thigh);
    thigh = quat_normalize(
        quat_mul(amb_quat_between(vec3_direction(quat_rotate(thigh, ankle), toward), toward), thigh));

    rotations[0] = quat_relative(hips, thigh);
    rotations[1] = knee;
    rotations[2] = quat_relative(quat_mul(thigh, knee), sole);
    rotations[3] = bend_toes(&build->sole, &foot, rotations[3], ground);
}

void amb_leg_reach(const amb_build *build, amb_pose *pose, int32_t side, amb_foot foot, float ground) {
    bend_leg(build, pose, side, foot, ground, 0);
}

void amb_leg_stand(const amb_build *build, amb_pose *pose, int32_t side, amb_foot foot, amb_plane ground,
                   float give) {
    /* The body is taken into the ground's own space, where the foot already is. */
    amble_vec3 pelvis = pose->pelvis;
    amble_quat hips = pose->rotations[AMBLE_ROLE_HIPS];
    pose->pelvis.y -= ground.height;
    if (ground.slope_x != 0 || ground.slope_z != 0) {
        amble_quat level = quat_inverse(amb_plane_tilt(ground));
        amble_vec3 pivot = vec3_flat(amb_foot_print(&build->sole, &foot));
        pose->pelvis = vec3_add(pivot, quat_rotate(level, vec3_sub(pose->pelvis, pivot)));
        pose->rotations[AMBLE_ROLE_HIPS] = quat_mul(level, hips);
    }
    bend_leg(build, pose, side, foot, 0, give);
    pose->pelvis = pelvis;
    pose->rotations[AMBLE_ROLE_HIPS] = hips;
}
