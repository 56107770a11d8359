#include "body/tone.h"

#include "base/spring.h"
#include "set/features.h"

#define PART(name) AMBLE_PART_##name

enum { ARMS, LEGS, TRUNK, GROUPS };

/* Seconds between which each group loses its tone: in a body that has its senses, and in one that has not. */
static const float fades[2][GROUPS][2] = {{{0.8f, 1.1f}, {0.95f, 1.3f}, {1.1f, 1.5f}},
                                          {{0, 0.1f}, {0.3f, 0.85f}, {0.4f, 0.95f}}};

/* A person's newton-metres a radian at full tone, from the belly to the left hand and then the left leg. */
static const float stiffnesses[] = {0, 380, 340, 300, 45, 30, 75, 42, 5, 230, 170, 45};
static const float drag = 0.07f;     /* seconds: damping over stiffness */
static const float strongest = 0.7f; /* radians of stiffness that a muscle can give at most */
static const float curl_seconds = 0.33f;
static const float unbraced = 0.12f; /* the share of its tone with which the upper body meets the blow */

static const float toppling_spin = 1.0f; /* radians a second, for a person */
static const float way_lag = 0.15f;      /* seconds in which the reflexes follow a change of direction */
static const float waiting_at = 0.45f;   /* seconds of the fall, at which it waits for the ground */
static const float high_up = 1.15f;      /* standing heights of the hips */
/* Seconds of lying between which the joints thicken, and by how many times their viscosity, so that it rests.
 */
static const float thickening_from = 2.1f, thickening_to = 2.65f;
static const float thickening = 40;

void amb_tone_start(amb_tone *tone, const amble_part_state *parts, amble_vec3 way, bool limp) {
    /* The leg that is ahead in the fall gives more. */
    amble_vec3 apart = vec3_sub(parts[PART(LEFT_FOOT)].centre, parts[PART(RIGHT_FOOT)].centre);
    *tone =
        (amb_tone){.leading = vec3_dot(apart, way) > 0 ? 1.0f : -1.0f, .way = way, .on = true, .limp = limp};
    for (int32_t part = 1; part < AMBLE_BODY_PART_COUNT; part++) {
        tone->let_go[part] = amb_part_bend(parts, part);
    }
}

void amb_tone_curl(amb_tone *tone) {
    tone->curl_seconds = tone->on ? curl_seconds : 0;
}

static float tone_of(const amb_tone *tone, size_t group) {
    const float *fade = fades[tone->limp != 0][group];
    float left = tone->on ? amb_smoothstep(fade[1], fade[0], tone->seconds) : 0;
    return left * left;
}

float amb_tone_of_trunk(const amb_tone *tone) {
    return tone_of(tone, TRUNK);
}

void amb_topple(const amb_build *build, amble_part_state *parts, amble_vec3 way, float share) {
    amble_vec3 feet = vec3_lerp(parts[PART(LEFT_FOOT)].centre, parts[PART(RIGHT_FOOT)].centre, 0.5f);
    amble_vec3 spin = vec3_scale(vec3_cross(VEC3_Y, way), share * toppling_spin / amb_pace_of(build));
    for (size_t i = 0; i < AMBLE_BODY_PART_COUNT; i++) {
        amble_vec3 above = {0, amb_max(parts[i].centre.y - feet.y, 0), 0};
        parts[i].velocity = vec3_add(parts[i].velocity, vec3_cross(spin, above));
        parts[i].spin = vec3_add(parts[i].spin, spin);
    }
}

/* What the body knows of its fall. */
typedef struct sense {
    amble_vec3 ground; /* the way to where the trunk will land, in the chest's axes; of unit length */
    float forward;     /* 1 onto its front, and -1 onto its back */
    float leftward;
    float low; /* 1 once the chest is about to land */
    float curl;
} sense;

static amble_quat turn_of(float x, float y, float z) {
    return amb_quat_from_vector((amble_vec3){x, y, z});
}

/* The back rounds and the chin tucks away from the ground behind; the head is held up from the ground ahead.
 */
static void guard_trunk(const amb_tone *tone, const sense *felt, amble_quat *targets) {
    float backward = amb_max(-felt->forward, 0), forward = amb_max(felt->forward, 0);
    float round = 0.06f + 0.12f * backward * (1 - felt->low) - 0.08f * forward + 0.25f * felt->curl;
    for (int32_t part = PART(BELLY); part <= PART(CHEST); part++) {
        targets[part] = turn_of(round, 0.1f * felt->leftward, 0.1f * felt->leftward);
    }
    float nod = 0.4f * backward - 0.28f * forward + 0.2f * felt->curl;
    float aside = tone->leading * (0.5f * forward + 0.4f * backward) * felt->low;
    targets[PART(NECK)] = turn_of(nod, aside, 0.25f * felt->leftward);
    targets[PART(HEAD)] = turn_of(nod / 2, aside, 0.12f * felt->leftward);
}

/* As for the left. An arm reaches for the ground if it can, and otherwise comes up before the face. */
static void guard_arm(const amb_tone *tone, const amble_body_plan *plan, const sense *felt, int32_t side,
                      amble_quat *arm) {
    static const amble_vec3 before_face = {0.2f, 0.12f, 0.97f}, hugging = {0.1f, -0.8f, 0.6f};
    static const amble_vec3 behind = {0.62f, -0.66f, -0.42f}, thrown_out = {0.95f, -0.2f, 0.1f};
    amble_vec3 ground = side == AMB_LEFT ? felt->ground : vec3_mirror(felt->ground);
    float near = side == AMB_LEFT ? felt->leftward : -felt->leftward;
    float guards = amb_smoothstep(-0.3f, -0.7f, near) * amb_smoothstep(0.75f, 0.35f, felt->forward);
    amble_vec3 reach = {amb_max(ground.x, 0) + 0.3f + 0.5f * felt->low, ground.y,
                        amb_max(ground.z, 0) + 0.15f};
    float backward = amb_smoothstep(-0.2f, -0.75f, felt->forward);
    reach = vec3_lerp(vec3_direction(reach, VEC3_Z), behind, backward);
    /* Going over backward, the arm opposite the leg that gives is thrown up and out, and lands bent. */
    float flung = (side == AMB_LEFT) == (tone->leading > 0) ? 0 : backward;
    reach = vec3_lerp(reach, thrown_out, flung);

    reach = vec3_lerp(vec3_lerp(reach, before_face, guards), hugging, felt->curl);
    amble_quat middle = plan->parts[PART(LEFT_UPPER_ARM)].joint.middle;
    arm[0] = quat_mul(amb_quat_between(quat_rotate(middle, VEC3_X), vec3_direction(reach, VEC3_Z)), middle);
    float elbow = 0.5f + 0.9f * felt->low * amb_max(felt->forward, 0.2f) + 0.5f * flung;
    arm[1] = quat_about(VEC3_Y, -amb_lerp(elbow, 2.0f, amb_max(guards, felt->curl)));
    arm[2] = quat_mul(quat_about(VEC3_X, 0.9f * amb_max(felt->forward, 0)),
                      quat_about(VEC3_Z, 0.7f * (1 - guards) * (1 - felt->low)));
    for (size_t i = 0; side == AMB_RIGHT && i < AMB_LIMB_PARTS; i++) {
        arm[i] = quat_mirror(arm[i]);
    }
}

/* The knees fold, which lowers the fall, and then the legs run out so that the body lies. */
static void fold_leg(const amb_tone *tone, const sense *felt, int32_t side, amble_quat *leg) {
    float outward = side == AMB_LEFT ? 1.0f : -1.0f;
    float more = 1 + 0.22f * outward * tone->leading;
    float folded = amb_smoothstep(0.85f, 0.5f, tone->seconds);
    float forward = amb_max(felt->forward, 0);
    float hip = amb_lerp(0.25f * (1 - forward), 0.85f - 0.5f * forward, folded) * more;
    float knee = amb_lerp(0.42f, 1.25f - 0.25f * forward, folded) * more;
    /* The leg that gave more stays bent, and its knee falls outward. */
    float sprawl = (1 - folded) * (outward * tone->leading > 0 ? 1 : 0.25f) * fabsf(felt->forward);
    hip = tone->limp ? hip / 3 : hip + 0.3f * sprawl; /* a senseless one is not to end kneeling */
    knee += 0.45f * sprawl;
    leg[0] = quat_mul(turn_of(-hip, 0, outward * (0.12f + 0.25f * sprawl)),
                      quat_about(VEC3_Y, outward * (0.1f + 0.6f * sprawl)));
    leg[1] = quat_about(VEC3_X, knee);
    leg[2] = quat_about(VEC3_X, 0.35f - 0.5f * folded * forward);
}

static sense sense_of(amb_tone *tone, const amb_build *build, const amble_part_state *parts, float height,
                      float seconds) {
    const amble_part_state *chest = &parts[PART(CHEST)];
    float leg = build->leg, pace = amb_pace_of(build);
    amble_vec3 feet = vec3_lerp(parts[PART(LEFT_FOOT)].centre, parts[PART(RIGHT_FOOT)].centre, 0.5f);
    amble_vec3 going =
        vec3_flat(vec3_add_scaled(vec3_sub(chest->centre, feet), chest->velocity, 0.3f * pace));
    tone->way = vec3_direction(
        vec3_approach(tone->way, vec3_limit(vec3_scale(going, 2 / leg), 1), amb_closing(way_lag, seconds)),
        tone->way);
    float upright = amb_max(quat_rotate(chest->rotation, VEC3_Y).y, 0);
    amble_vec3 ground =
        vec3_direction(vec3_add_scaled((amble_vec3){0, -0.6f, 0}, tone->way, 0.2f + 0.8f * upright), VEC3_Z);
    ground = quat_rotate(quat_inverse(chest->rotation), ground);
    amble_vec3 round = vec3_direction(vec3_flat(ground), VEC3_ZERO);
    float above = height + chest->centre.y - parts[PART(HIPS)].centre.y;
    return (sense){ground, round.z, round.x, amb_smoothstep(0.65f * leg, 0.3f * leg, above),
                   amb_smoothstep(0, 0.6f * curl_seconds, tone->curl_seconds)};
}

static void choose_targets(const amb_tone *tone, const amble_body_plan *plan, const sense *felt,
                           amble_quat *targets) {
    sense senseless = {.curl = felt->curl};
    guard_trunk(tone, tone->limp ? &senseless : felt, targets);
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        guard_arm(tone, plan, felt, side, &targets[amb_sided_part(PART(LEFT_UPPER_ARM), side)]);
        fold_leg(tone, felt, side, &targets[amb_sided_part(PART(LEFT_THIGH), side)]);
    }
}

/* The share of the way to its target that a muscle pulls. A reflex takes a moment, and a senseless arm has
 * none. */
static float reflex_of(const amb_tone *tone, size_t group) {
    if (group == LEGS) {
        return amb_smoothstep(0, 0.32f, tone->seconds);
    }
    float taken = group == ARMS && tone->limp ? 0 : amb_smoothstep(0.04f, 0.3f, tone->seconds);
    return amb_max(taken, tone->curl_seconds > 0 ? 0.7f : 0);
}

void amb_tone_step(amb_tone *tone, const amble_body_plan *plan, const amb_build *build,
                   const amble_part_state *parts, float height, float lain, float seconds,
                   amble_muscle *muscles) {
    float pace = amb_pace_of(build), torque = amb_torque_scale(plan, build);
    amble_quat targets[AMBLE_BODY_PART_COUNT];
    if (tone->on) {
        bool waits = !tone->limp && height > high_up * build->offsets[AMBLE_ROLE_HIPS].y;
        tone->seconds += waits && tone->seconds > waiting_at ? 0 : seconds / pace;
        tone->curl_seconds = amb_max(tone->curl_seconds - seconds / pace, 0);
        sense felt = sense_of(tone, build, parts, height, seconds);
        choose_targets(tone, plan, &felt, targets);
    }
    float thick = thickening * amb_smoothstep(thickening_from, thickening_to, lain);
    for (int32_t part = 1; part < AMBLE_BODY_PART_COUNT; part++) {
        const amble_part_joint *joint = &plan->parts[part].joint;
        size_t group = part <= PART(HEAD) ? TRUNK : part < PART(LEFT_THIGH) ? ARMS : LEGS;
        int32_t row = part <= PART(HEAD) ? part : PART(LEFT_UPPER_ARM) + 3 * (group == LEGS) + part % 3;
        float braced = group == LEGS || tone->curl_seconds > 0
                           ? 1
                           : amb_lerp(unbraced, 1, amb_smoothstep(0.08f, 0.3f, tone->seconds));
        float stiffness = stiffnesses[row] * torque * braced * tone_of(tone, group);
        muscles[part] =
            (amble_muscle){QUAT_IDENTITY, stiffness, drag * pace * stiffness + thick * joint->viscosity,
                           strongest * stiffness + thick * joint->viscosity};
        if (stiffness > 0) {
            muscles[part].target = quat_nlerp(tone->let_go[part], targets[part], reflex_of(tone, group));
        }
    }
    if (tone->on && tone_of(tone, TRUNK) == 0) {
        *tone = (amb_tone){0};
    }
}
