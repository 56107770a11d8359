#include "world/presets.h"

#include "base/error.h"
#include "base/names.h"

#include <string.h>

enum { NEUTRAL, CHEERFUL, DEJECTED, FURIOUS, ELDERLY, TODDLER, HEAVY, SNEAK, PROUD, MARCH, BUILT_IN };
enum { CHILD = BUILT_IN, MASCULINE, FEMININE, LIGHT, MASSIVE, SOFT, ATHLETIC, ROWS };
enum { LONGEST_NAME = 63 };

/* In amble_factor's order, with angles in degrees. */
/* clang-format off */
static const amb_preset rows[ROWS] = {
    /*                          tempo  stride arms   knee   bounce  sway rock lean curve head fore out elbow */
    [NEUTRAL]   = {"neutral",  {1,     1,     1,     1,     0,      0,   0,   0,   0,    0,   0,   0,  0}},
    [CHEERFUL]  = {"cheerful", {1.12f, 1,     1.7f,  1.25f, 0.075f, 0,   0,   -2,  -7,   -8,  0,   0,  6}},
    [DEJECTED]  = {"dejected", {0.82f, 0.82f, 0.45f, 0.75f, 0,      0,   0,   7,   14,   20,  0,   0,  4}},
    [FURIOUS]   = {"furious",  {1.22f, 0.92f, 1,     1.25f, 0.015f, 0,   4,   11,  6,    7,   4,   13, 55}},
    [ELDERLY]   = {"elderly",  {0.72f, 0.6f,  0.45f, 0.45f, 0,      0,   0,   8,   18,   15,  0,   0,  18}},
    [TODDLER]   = {"toddler",  {1.34f, 0.92f, 1.2f,  1.3f,  0.025f, 0,   6,   -3,  -8,   0,   10,  23, 0}},
    [HEAVY]     = {"heavy",    {0.82f, 0.86f, 1,     0.9f,  0,      0,   8,   -3,  -3,   0,   0,   12, 4}},
    [SNEAK]     = {"sneak",    {0.7f,  0.7f,  0.5f,  1.5f,  0,      0,   0,   12,  12,   8,   32,  6,  26}},
    [PROUD]     = {"proud",    {0.92f, 1.08f, 1.25f, 1,     0,      0,   0,   -7,  -12,  -9,  0,   0,  8}},
    [MARCH]     = {"march",    {1,     1,     1.5f,  1.7f,  0.015f, 0,   0,   -3,  -6,   0,   0,   0,  -10}},
    [CHILD]     = {NULL,       {1.22f, 0.92f, 1.2f,  1.3f,  0.025f, 0,   0,   -3,  -8,   0,   0,   0,  0}},
    [MASCULINE] = {NULL,       {1,     1.05f, 1.15f, 1,     0,      0,   2,   0,   2,    0,   0,   0,  0}},
    [FEMININE]  = {NULL,       {1,     0.95f, 0.8f,  1,     0,      9,   0,   0,   -3,   0,   0,   0,  6}},
    [LIGHT]     = {NULL,       {1.06f, 1,     1,     1,     0.01f,  0,   0,   0,   0,    0,   0,   0,  0}},
    [MASSIVE]   = {NULL,       {0.82f, 0.86f, 1,     0.9f,  0,      0,   6,   -3,  -3,   0,   0,   0,  4}},
    [SOFT]      = {NULL,       {1,     1,     0.85f, 1,     0,      0,   0,   4,   6,    4,   0,   0,  0}},
    [ATHLETIC]  = {NULL,       {1.05f, 1,     1.15f, 1,     0,      0,   0,   3,   -4,   0,   0,   0,  8}}};
/* clang-format on */

/* Between these a build's maturity changes nothing. */
static const float grown = 0.4f;
static const float ageing = 0.75f;

static void lay(float *factors, size_t factor, float value) {
    factors[factor] = amb_factor_multiplies(factor) ? factors[factor] * value : factors[factor] + value;
}

static void lay_row(float *factors, size_t row, float share) {
    for (size_t factor = 0; share > 0 && factor < AMBLE_FACTOR_COUNT; factor++) {
        float value = rows[row].factors[factor] * (factor > AMBLE_FACTOR_BOUNCE ? AMB_DEGREE : 1);
        lay(factors, factor, share < 1 ? amb_lerp(amb_factor_neutral(factor), value, share) : value);
    }
}

static void lay_slider(float *factors, float slider, size_t low, size_t high) {
    lay_row(factors, slider < 0.5f ? low : high, fabsf(2 * slider - 1));
}

const char *amb_presets_name(const amb_presets *added, size_t index) {
    if (index < BUILT_IN) {
        return rows[index].name;
    }
    return index - BUILT_IN < added->count ? added->items[index - BUILT_IN].name : NULL;
}

/* The index past the last, if there is none of the name that `near` wants. */
static size_t find(const amb_presets *added, amb_near_names *near) {
    size_t index = 0;
    while (index < BUILT_IN + added->count && !amb_near_names_try(near, amb_presets_name(added, index))) {
        index++;
    }
    return index;
}

amble_status amb_presets_compose(const amb_presets *added, const amble_style_desc *desc, float *factors,
                                 amble_error *error) {
    amb_near_names near = {.wanted = desc->preset};
    size_t preset = desc->preset && *desc->preset ? find(added, &near) : NEUTRAL;
    if (preset == BUILT_IN + added->count) {
        return amb_near_names_fail(&near, "The world", "style preset", error);
    }
    memcpy(factors, desc->factors, AMBLE_FACTOR_COUNT * sizeof *factors);
    if (preset < BUILT_IN) {
        lay_row(factors, preset, 1);
    }
    for (size_t factor = 0; preset >= BUILT_IN && factor < AMBLE_FACTOR_COUNT; factor++) {
        lay(factors, factor, added->items[preset - BUILT_IN].factors[factor]);
    }
    const amble_style_build *build = &desc->build;
    lay_row(factors, CHILD, (grown - build->maturity) / grown);
    lay_row(factors, ELDERLY, (build->maturity - ageing) / (1 - ageing));
    lay_slider(factors, build->femininity, MASCULINE, FEMININE);
    lay_slider(factors, build->mass, LIGHT, MASSIVE);
    lay_slider(factors, build->muscle, SOFT, ATHLETIC);
    static const size_t emotions[] = {[AMBLE_EMOTION_NONE] = NEUTRAL,
                                      [AMBLE_EMOTION_HAPPY] = CHEERFUL,
                                      [AMBLE_EMOTION_SAD] = DEJECTED,
                                      [AMBLE_EMOTION_ANGRY] = FURIOUS};
    lay_row(factors, emotions[desc->emotion], desc->emotion_strength);
    for (size_t factor = 0; factor < AMBLE_FACTOR_COUNT; factor++) {
        factors[factor] = amb_factor_clamp(factor, factors[factor]);
    }
    return AMBLE_OK;
}

amble_status amb_presets_add(amb_presets *added, amb_arena *arena, const char *name, const float *factors,
                             amble_error *error) {
    if (!*name || strlen(name) > LONGEST_NAME) {
        return amb_fail(error, AMBLE_ERROR_RANGE, "A style preset's name must be 1 to %d bytes.",
                        LONGEST_NAME);
    }
    size_t index = find(added, &(amb_near_names){.wanted = name});
    if (index < BUILT_IN) {
        return amb_fail(error, AMBLE_ERROR_RANGE, "The style preset \"%s\" is built in; choose another name.",
                        name);
    }
    if (index == BUILT_IN + added->count) {
        amb_preset *items = amb_grow(arena, added->items, &added->capacity, added->count + 1, sizeof *items);
        added->items = items ? items : added->items;
        const char *copy = items ? amb_copy_text(arena, name) : NULL;
        if (!copy) {
            return amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        }
        added->items[added->count++].name = copy;
    }
    memcpy(added->items[index - BUILT_IN].factors, factors, AMBLE_FACTOR_COUNT * sizeof *factors);
    return AMBLE_OK;
}
