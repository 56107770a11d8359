#include "rig/leg.h"

/* Radians. A knee's speed grows without bound as its leg straightens, so it stops this far short. */
static const float straightest_knee = 0.07f;
/* The share of the leg's length over which a reach beyond the performed one is eased. More is a calmer
 * knee, and more heel lift to make up for it. */
static const float eased_reach = 0.03f;
/* Radians that a heel may rise to keep its ball in place. */
static const float most_heel_lift = 0.5f;
/* The share of a foot's turn away from its performed yaw that the knee follows. */
static const float knee_follows_foot = 0.6f;
static const float most_toe_bend = 1.1f; /* radians */

typedef struct leg {
    float thigh, shin;
    amble_vec3 hip;
    amble_quat upper; /* in the pelvis's space */
    float eased_from; /* metres of reach up to which the foot is met exactly */
    float longest;
} leg;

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

static float reach_at(const leg *limb, float knee_cosine) {
    return sqrtf(amb_max(
        limb->thigh * limb->thigh + limb->shin * limb->shin + 2 * limb->thigh * limb->shin * knee_cosine, 0));
}

static leg read_leg(const amb_build *build, const amb_pose *pose, int32_t upper) {
    amble_quat hips = pose->rotations[AMBLE_ROLE_HIPS];
    leg limb = {.thigh = vec3_length(build->offsets[upper + 1]),
                .shin = vec3_length(build->offsets[upper + 2]),
                .hip = vec3_add(pose->pelvis, quat_rotate(hips, build->offsets[upper])),
                .upper = quat_mul(hips, pose->rotations[upper])};
    float zone = eased_reach * (limb.thigh + limb.shin);
    float performed = reach_at(&limb, quat_rotate(pose->rotations[upper + 1], VEC3_Y).y);
    limb.longest = reach_at(&limb, 1 - 0.5f * straightest_knee * straightest_knee);
    limb.eased_from =
        amb_min(amb_soft_max(performed, limb.longest - zone, 0.5f * zone), limb.longest - 0.1f * zone);
    return limb;
}

static float ease_reach(const leg *limb, float wanted) {
    float room = limb->longest - limb->eased_from;
    float past = (wanted - limb->eased_from) / room;
    return past <= 0 ? wanted : limb->eased_from + room * past / sqrtf(1 + past * past);
}

/* Rolls the foot further over its ball, until the ankle is `reach` from the hip. */
static void lift_heel(const amb_sole *sole, const leg *limb, float reach, amb_foot *foot) {
    amb_angle yaw = amb_sincos(foot->yaw);
    amble_vec3 hip = vec3_unyaw(vec3_sub(limb->hip, foot->ankle), yaw);
    float distance = vec3_length(hip);
    /* A foot out in front, or on its heel, is landing: tipping it would stub the toes. */
    float share = amb_smoothstep(-0.25f, 0.05f, hip.z / distance) * amb_smoothstep(-0.2f, 0, foot->pitch);
    if (share <= 0) {
        return;
    }
    amble_vec3 ball = quat_rotate(quat_about(VEC3_X, foot->pitch), sole->ball);
    float lever = (ball.z * hip.y - ball.y * hip.z) / distance;
    float lift = share * (distance - reach) / amb_max(lever, 0.4f * sole->ball.z + 1e-4f);
    lift /= sqrtf(1 + lift * lift / (most_heel_lift * most_heel_lift));
    foot->ankle =
        vec3_add(foot->ankle, vec3_yaw(vec3_sub(ball, quat_rotate(quat_about(VEC3_X, lift), ball)), yaw));
    foot->pitch += lift;
}

/* The toes' own bend, or more if their tip would be under the ground. */
static amble_quat bend_toes(const amb_sole *sole, const amb_foot *foot, amble_quat performed, float ground) {
    if (sole->toes <= 0) {
        return performed;
    }
    float room = amb_max(amb_foot_print(sole, foot).y - ground, 0) / sole->toes;
    /* Past the toes' length nothing can touch, but letting go at once would flick them. */
    float needed = amb_min(foot->pitch, most_toe_bend) - room;
    float own = -quat_twist(performed, VEC3_X) * amb_smoothstep(0, 0.5f, room);
    return quat_about(VEC3_X, -amb_max(own, amb_soft_max(needed, -0.05f, 0.05f)));
}

void amb_leg_reach(const amb_build *build, amb_pose *pose, int32_t side, amb_foot foot, float ground) {
    int32_t upper = amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side);
    amble_quat *rotations = &pose->rotations[upper];
    leg limb = read_leg(build, pose, upper);
    float wanted = vec3_distance(foot.ankle, limb.hip);
    float reach = ease_reach(&limb, wanted);
    if (reach < wanted) {
        lift_heel(&build->sole, &limb, reach, &foot);
    }
    amble_vec3 toward = vec3_direction(vec3_sub(foot.ankle, limb.hip), (amble_vec3){0, -1, 0});
    float cosine = amb_clamp((reach * reach - limb.thigh * limb.thigh - limb.shin * limb.shin) /
                                 (2 * limb.thigh * limb.shin),
                             -0.95f, 1);
    amble_quat knee = {sqrtf((1 - cosine) / 2), 0, 0, sqrtf((1 + cosine) / 2)};

    /* Turn about the vertical with the foot, then swing the least that reaches it. */
    amble_quat sole = amb_foot_rotation(&foot);
    amble_vec3 was =
        vec3_flat(quat_rotate(quat_mul(quat_mul(limb.upper, rotations[1]), rotations[2]), VEC3_X));
    float turned = knee_follows_foot * vec3_cross(was, quat_rotate(sole, VEC3_X)).y;
    amble_quat thigh = quat_mul(quat_about(VEC3_Y, turned), limb.upper);
    amble_vec3 ankle = vec3_add(build->offsets[upper + 1], quat_rotate(knee, build->offsets[upper + 2]));
    thigh = quat_normalize(
        quat_mul(quat_between(vec3_direction(quat_rotate(thigh, ankle), toward), toward), thigh));

    rotations[0] = quat_relative(pose->rotations[AMBLE_ROLE_HIPS], thigh);
    rotations[1] = knee;
    rotations[2] = quat_relative(quat_mul(thigh, knee), sole);
    rotations[3] = bend_toes(&build->sole, &foot, rotations[3], ground);
}
