/* The hips turn with the legs and the chest against them. The arms swing against the legs, and their elbows
 * and wrists come after. All of the body leans the way that it is pushed, and the head looks where it will
 * go. */
#include "starter/walk.h"

/* What a gait does, in radians; a swing is for each leg length by which one foot leads. */
typedef struct manner {
    float hip_turn, hip_roll, chest_turn, chest_roll;
    float hip_pitch, chest_pitch, head_pitch;
    float arm_swing, arm_mean, arm_out, arm_twist;
    float elbow_swing, elbow;
    float early; /* seconds by which the thighs, and so the arms, are ahead of the feet */
} manner;

enum { MANNER_FLOATS = sizeof(manner) / sizeof(float) };

static const manner walking = {0.13f, 0.06f, 0.075f, 0.014f, 0.005f, 0.02f, 0,
                               0.4f,  0.01f, 0.005f, 0,      0.27f,  0.05f, 0.01f};
static const manner jogging = {0.1f, 0.055f, 0.2f, 0.03f, 0.09f, 0.12f, 0.06f,
                               0.5f, -0.24f, 0.1f, -0.2f, 0.3f,  1.22f, 0.045f};
static const manner sprinting = {0.11f, 0.05f,  0.22f, 0.025f, 0.2f,  0.28f, 0.12f,
                                 0.82f, -0.08f, 0.1f,  -0.28f, 0.34f, 1.25f, 0.05f};

/* Radians of lean for each metre a second squared: less than would balance it, since the feet do the rest. */
static const float pushing_lean = 0.062f;
static const float braking_lean = 0.028f;
static const float sideways_lean = 0.045f;
/* Seconds by which the elbows and the wrists trail the shoulders. */
static const float elbow_lag = 0.05f;
static const float wrist_lag = 0.12f;
/* The head and the chest take these shares of the turn that the next so many seconds will bring. */
static const float head_foresight = 0.3f, head_share = 0.55f;
static const float chest_foresight = 0.16f, chest_share = 0.5f;

static manner manner_at(const amb_walk_sample *sample) {
    union {
        manner whole;
        float floats[MANNER_FLOATS];
    } mixed = {walking}, slow = {jogging}, fast = {sprinting};
    float speed = vec3_length(sample->velocity);
    for (size_t i = 0; i < MANNER_FLOATS; i++) {
        mixed.floats[i] = amb_lerp(
            mixed.floats[i] * amb_lerp(0.7f, 1, amb_smoothstep(0.3f, 1.3f, speed)),
            amb_lerp(slow.floats[i], fast.floats[i], amb_clamp((speed - 3) / 4, -0.2f, 1)), sample->running);
    }
    return mixed.whole;
}

static float value_at(const amb_walk *walk, const float *values, float seconds) {
    float share = 0;
    int32_t i = amb_walk_sample_at(walk, seconds, &share);
    return amb_lerp(values[i], values[i + 1], share);
}

static float turn_ahead(const amb_walk *walk, int32_t i, float seconds) {
    float turn = walk->samples[amb_min_int(i + amb_round(seconds / walk->tick), walk->count - 1)].facing -
                 walk->samples[i].facing;
    return turn / sqrtf(1 + turn * turn / 2);
}

static amb_arm_bearing arm_at(const amb_walk *walk, const manner *how, int32_t i, int32_t side,
                              amble_vec3 push) {
    float seconds = amb_walk_time(walk, i) + how->early;
    float running = walk->samples[i].running;
    float forward[3];
    const float lags[3] = {0, elbow_lag * (1 - running / 2), wrist_lag};
    for (size_t joint = 0; joint < 3; joint++) {
        forward[joint] = -amb_outward(side) * value_at(walk, walk->lead, seconds - lags[joint]);
    }
    /* A walker's elbow bends as the arm comes forward, and hangs as it goes back. */
    float bending = amb_lerp(amb_soft_max(forward[1], -0.15f, 0.5f), forward[1], running);
    float aside = fabsf(vec3_unyaw(walk->samples[i].velocity, amb_sincos(walk->samples[i].facing)).x);
    float turning = fabsf(turn_ahead(walk, i, chest_foresight));
    return (amb_arm_bearing){
        .swing = how->arm_mean + how->arm_swing * forward[0] + (push.z < 0 ? -0.03f * push.z : 0),
        .out = how->arm_out + 0.09f * amb_min(aside, 1) + 0.16f * turning + 0.012f * vec3_length(push) -
               0.07f * running * forward[0],
        .twist = how->arm_twist + (0.08f + 0.1f * running) * forward[1],
        .elbow = how->elbow + how->elbow_swing * bending + 0.2f * turning + 0.15f * amb_min(aside, 1),
        .palm = 0.25f * running,
        .wrist = 0.05f * running + 0.1f * (forward[2] - forward[1]),
        .shrug = 0.03f * running};
}

static void put_feet(const amb_walk *walk, const amb_walk_sample *sample, amb_bearing *bearing) {
    amb_angle facing = amb_sincos(sample->facing);
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        const amb_foot *foot = &sample->feet[side];
        amb_foot_bearing easy = amb_easy_foot(walk->build, side);
        amble_vec3 print =
            vec3_unyaw(vec3_sub(amb_foot_print(&walk->build->sole, foot), sample->root), facing);
        bearing->feet[side] = (amb_foot_bearing){.print = vec3_sub(print, easy.print),
                                                 .yaw = foot->yaw - sample->facing - easy.yaw,
                                                 .pitch = foot->pitch};
    }
}

static amb_bearing bearing_at(const amb_walk *walk, int32_t i) {
    const amb_walk_sample *sample = &walk->samples[i];
    amb_angle facing = amb_sincos(sample->facing);
    float seconds = amb_walk_time(walk, i);
    manner how = manner_at(sample);
    /* The trunk takes a moment to lean, and to come back. */
    amble_vec3 push = VEC3_ZERO;
    for (int32_t near = i - 9; near <= i + 5; near++) {
        push = vec3_add_scaled(push, vec3_unyaw(walk->samples[near].acceleration, facing), 1.0f / 15);
    }
    amble_vec3 going = vec3_unyaw(sample->velocity, facing);
    float ahead = going.z < -0.2f && walk->script->kind == AMBLE_KIND_GAIT ? 0.3f : 1;
    float lean = push.z * (push.z > 0 ? pushing_lean : braking_lean);
    float bank = -sideways_lean * push.x;
    float thighs = value_at(walk, walk->lead, seconds + how.early);
    float support = value_at(walk, walk->support, seconds + 0.04f);
    /* The trunk nods as each step takes the weight. */
    float nod =
        (walk->samples[i - 6].pelvis.y + walk->samples[i + 2].pelvis.y - 2 * walk->samples[i - 2].pelvis.y) *
        1.1f;
    amb_bearing bearing = {.root = {sample->root.x, sample->facing, sample->root.z},
                           .pelvis = vec3_sub(vec3_unyaw(vec3_sub(sample->pelvis, sample->root), facing),
                                              amb_easy_pelvis(walk->build))};
    bearing.hips = (amb_attitude){-how.hip_turn * thighs, ahead * how.hip_pitch + 0.7f * lean,
                                  how.hip_roll * support + 0.7f * bank};
    bearing.chest = (amb_attitude){how.chest_turn * value_at(walk, walk->lead, seconds + how.early - 0.03f) +
                                       chest_share * turn_ahead(walk, i, chest_foresight),
                                   ahead * how.chest_pitch + lean + nod, -how.chest_roll * support + bank};
    bearing.head =
        (amb_attitude){head_share * turn_ahead(walk, i, head_foresight) + 0.1f * how.chest_turn * thighs,
                       how.head_pitch + 0.4f * lean + 0.4f * nod, 0.4f * bank};
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        bearing.arms[side] = arm_at(walk, &how, i, side, push);
    }
    put_feet(walk, sample, &bearing);
    return bearing;
}

void amb_walk_carry_trunk(amb_walk *walk, amb_bearing *frames) {
    for (int32_t frame = 0; frame < walk->frame_count; frame++) {
        frames[frame] = bearing_at(walk, AMB_MARGIN + AMB_SAMPLES_A_FRAME * frame);
    }
}
