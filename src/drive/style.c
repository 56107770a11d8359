#include "drive/style.h"

/* Seconds. A stand must give way before the first step is under way; the others can take their time. */
static const float waking_arrival = 0.1f;
static const float resting_arrival = 0.5f;
static const float holding_arrival = 0.4f;

const amb_factor amb_factors[AMBLE_FACTOR_COUNT] = {
    [AMBLE_FACTOR_TEMPO] = {"tempo", 0.4f, 2.5f},
    [AMBLE_FACTOR_STRIDE] = {"stride", 0.3f, 1.6f},
    [AMBLE_FACTOR_ARM_SWING] = {"arm_swing", 0, 2},
    [AMBLE_FACTOR_KNEE_LIFT] = {"knee_lift", 0.3f, 2},
    [AMBLE_FACTOR_BOUNCE] = {"bounce", 0, 0.1f},
    [AMBLE_FACTOR_SWAY] = {"sway", 0, 20 * AMB_DEGREE},
    [AMBLE_FACTOR_ROCK] = {"rock", 0, 15 * AMB_DEGREE},
    [AMBLE_FACTOR_LEAN] = {"lean", -30 * AMB_DEGREE, 30 * AMB_DEGREE},
    [AMBLE_FACTOR_SPINE_CURVE] = {"spine_curve", -25 * AMB_DEGREE, 30 * AMB_DEGREE},
    [AMBLE_FACTOR_HEAD_PITCH] = {"head_pitch", -40 * AMB_DEGREE, 40 * AMB_DEGREE},
    [AMBLE_FACTOR_ARM_FORWARD] = {"arm_forward", -30 * AMB_DEGREE, 60 * AMB_DEGREE},
    [AMBLE_FACTOR_ARM_OUT] = {"arm_out", -10 * AMB_DEGREE, 45 * AMB_DEGREE},
    [AMBLE_FACTOR_ELBOW] = {"elbow", -10 * AMB_DEGREE, 80 * AMB_DEGREE}};

amb_style amb_style_neutral(void) {
    amb_style style = {.tempo = 1, .stride = 1};
    for (size_t factor = 0; factor < AMBLE_FACTOR_COUNT; factor++) {
        style.wanted[factor] = style.factors[factor].value = amb_factor_neutral(factor);
    }
    return style;
}

/* Works out all that follows from the springs. */
static void conclude(amb_style *style) {
    bool neutral = true;
    for (size_t factor = 0; factor < AMBLE_FACTOR_COUNT; factor++) {
        neutral = neutral && style->wanted[factor] == amb_factor_neutral(factor) &&
                  style->factors[factor].value == style->wanted[factor];
    }
    if (neutral) {
        *style = amb_style_neutral();
        return;
    }
    float tempo = style->factors[AMBLE_FACTOR_TEMPO].value;
    float stride = style->factors[AMBLE_FACTOR_STRIDE].value;
    float gain = amb_lerp(1, sqrtf(tempo * stride), amb_clamp(style->holding.value, 0, 1));
    style->tempo = tempo / gain;
    style->stride = stride / gain;
    style->on = true;
}

void amb_style_change(amb_style *style, const float *factors, float seconds) {
    bool same = true;
    for (size_t factor = 0; factor < AMBLE_FACTOR_COUNT; factor++) {
        same = same && style->wanted[factor] == factors[factor];
        style->wanted[factor] = factors[factor];
        style->factors[factor] = seconds > 0 ? style->factors[factor] : (amb_spring){factors[factor], 0};
    }
    /* A game may give the same style every frame, and it must still arrive. */
    style->seconds_left = same ? amb_min(style->seconds_left, seconds) : seconds;
    conclude(style);
}

void amb_style_advance(amb_style *style, bool speed_holds, bool rests, float seconds) {
    if (!style->on) {
        return;
    }
    for (size_t factor = 0; factor < AMBLE_FACTOR_COUNT; factor++) {
        amb_spring *spring = &style->factors[factor];
        amb_spring_advance(spring, style->wanted[factor], style->seconds_left, seconds);
        spring->value = amb_factor_clamp(factor, spring->value);
    }
    style->seconds_left = amb_max(style->seconds_left - seconds, 0);
    amb_spring_advance(&style->holding, speed_holds, holding_arrival, seconds);
    amb_spring_advance(&style->resting, rests, rests ? resting_arrival : waking_arrival, seconds);
    conclude(style);
}

void amb_style_before(const amb_style *style, float seconds, float *factors) {
    for (size_t factor = 0; factor < AMBLE_FACTOR_COUNT; factor++) {
        factors[factor] = amb_factor_clamp(factor, amb_spring_before(style->factors[factor], seconds));
    }
}

bool amb_style_is_sound(const amb_style *style) {
    const float least = 0.1f; /* under any tempo or stride that the ranges allow */
    bool sound = style->tempo > least && style->stride > least && style->seconds_left >= 0;
    for (size_t factor = 0; factor < AMBLE_FACTOR_COUNT; factor++) {
        sound = sound && amb_factor_clamp(factor, style->wanted[factor]) == style->wanted[factor] &&
                amb_factor_clamp(factor, style->factors[factor].value) == style->factors[factor].value;
    }
    return sound;
}
