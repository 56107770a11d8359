/* A character's style as it blends in, and what its tempo and stride do to the drivers.
 *
 * A driver chooses and fits clips for the plain speed, which is the real one over the style's gain. The tempo
 * and the stride then multiply what it fitted, so a quick walk does not become a jog. */
#ifndef AMB_DRIVE_STYLE_H
#define AMB_DRIVE_STYLE_H

#include "base/spring.h"

#include <amble/style.h>

typedef struct amb_factor {
    const char *name;
    float least, most;
} amb_factor;

extern const amb_factor amb_factors[AMBLE_FACTOR_COUNT];

static inline bool amb_factor_multiplies(size_t factor) {
    return factor <= AMBLE_FACTOR_KNEE_LIFT;
}

static inline float amb_factor_neutral(size_t factor) {
    return amb_factor_multiplies(factor) ? 1 : 0;
}

static inline float amb_factor_clamp(size_t factor, float value) {
    return amb_clamp(value, amb_factors[factor].least, amb_factors[factor].most);
}

typedef struct amb_style {
    float wanted[AMBLE_FACTOR_COUNT];
    amb_spring factors[AMBLE_FACTOR_COUNT];
    float seconds_left; /* of the blend */
    amb_spring holding; /* 1 where something else sets the speed */
    amb_spring resting; /* 1 at a stand */
    /* Those of the factors, or where the speed holds a pair in their ratio whose product is 1. */
    float tempo, stride;
    uint32_t on; /* it is not neutral, or has yet to come back there */
} amb_style;

amb_style amb_style_neutral(void);

/* Takes AMBLE_FACTOR_COUNT factors that are within their ranges. */
void amb_style_change(amb_style *style, const float *factors, float seconds);
void amb_style_advance(amb_style *style, bool speed_holds, bool rests, float seconds);

/* The factors as they were a moment ago. */
void amb_style_before(const amb_style *style, float seconds, float *factors);

/* For a snapshot's bytes. */
bool amb_style_is_sound(const amb_style *style);

/* The real speed over the plain one. */
static inline float amb_style_gain(const amb_style *style) {
    return style->tempo * style->stride;
}

static inline amble_vec3 amb_style_plain(const amb_style *style, amble_vec3 velocity) {
    return vec3_scale(velocity, 1 / amb_style_gain(style));
}

/* As much of the tempo or the stride as shows: none at a stand. */
static inline float amb_style_shown(const amb_style *style, float factor) {
    return amb_lerp(factor, 1, amb_clamp(style->resting.value, 0, 1));
}

#endif
