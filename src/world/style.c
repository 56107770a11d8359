/* The calls of amble/style.h. */
#include "base/error.h"
#include "world/world.h"

#include <string.h>

static const float usual_blend = 0.5f; /* seconds */
static const float longest_blend = 10;

amble_status amble_get_factor_info(int32_t factor, amble_factor_info *info, size_t size) {
    if (!info || factor < 0 || factor >= AMBLE_FACTOR_COUNT) {
        return info ? AMBLE_ERROR_RANGE : AMBLE_ERROR_ARGUMENT;
    }
    amble_factor_info filled = {.name = amb_factors[factor].name,
                                .neutral = amb_factor_neutral((size_t)factor),
                                .least = amb_factors[factor].least,
                                .most = amb_factors[factor].most,
                                .multiplies = amb_factor_multiplies((size_t)factor),
                                .is_angle = factor > AMBLE_FACTOR_BOUNCE};
    amb_sized_write(info, size, &filled, sizeof filled);
    return AMBLE_OK;
}

void amble_style_defaults(amble_style_desc *desc, size_t size) {
    amble_style_desc defaults = {
        .build = {0.5f, 0.5f, 0.5f, 0.5f}, .emotion_strength = 1, .blend = usual_blend};
    for (size_t factor = 0; factor < AMBLE_FACTOR_COUNT; factor++) {
        defaults.factors[factor] = amb_factor_neutral(factor);
    }
    amb_sized_write(desc, size, &defaults, sizeof defaults);
}

static amble_status check(const amble_style_desc *desc, amble_error *error) {
    for (size_t factor = 0; factor < AMBLE_FACTOR_COUNT; factor++) {
        float value = desc->factors[factor];
        if (!isfinite(value) || (amb_factor_multiplies(factor) && value < 0)) {
            return amb_fail(error, isfinite(value) ? AMBLE_ERROR_RANGE : AMBLE_ERROR_NOT_FINITE,
                            "A style's %s must be a finite number%s.", amb_factors[factor].name,
                            amb_factor_multiplies(factor) ? ", and 0 or more" : "");
        }
    }
    const struct {
        const char *name;
        float value, most;
    } ranges[] = {{"maturity", desc->build.maturity, 1},
                  {"femininity", desc->build.femininity, 1},
                  {"mass", desc->build.mass, 1},
                  {"muscle", desc->build.muscle, 1},
                  {"emotion", (float)desc->emotion, AMBLE_EMOTION_ANGRY},
                  {"emotion_strength", desc->emotion_strength, 1},
                  {"blend", desc->blend, longest_blend}};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        if (!(ranges[i].value >= 0 && ranges[i].value <= ranges[i].most)) {
            return amb_fail(error, isfinite(ranges[i].value) ? AMBLE_ERROR_RANGE : AMBLE_ERROR_NOT_FINITE,
                            "A style's %s must be 0 to %d.", ranges[i].name, (int)ranges[i].most);
        }
    }
    return AMBLE_OK;
}

/* Leaves the composed factors in place of the descriptor's own. */
static amble_status compose(const amble_world *world, const amble_style_desc *desc,
                            amble_style_desc *composed, amble_error *error) {
    amble_style_desc given;
    amble_style_defaults(&given, sizeof given);
    bool read = world && amb_sized_read(&given, sizeof given, desc);
    *composed = given;
    amble_status status = read ? check(&given, error) : amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
    return read && status == AMBLE_OK ? amb_presets_compose(&world->presets, &given, composed->factors, error)
                                      : status;
}

amble_status amble_set_style(amble_world *world, amble_id id, const amble_style_desc *desc,
                             amble_error *error) {
    amble_status status;
    amb_character *character = amb_find_between_steps(world, id, &status);
    if (!character) {
        return amb_fail_plainly(error, status);
    }
    amble_style_desc composed;
    status = compose(world, desc, &composed, error);
    if (status != AMBLE_OK) {
        return status;
    }
    for (size_t factor = AMBLE_FACTOR_TEMPO + 1; character->cast.creature && factor < AMBLE_FACTOR_COUNT;
         factor++) {
        composed.factors[factor] = amb_factor_neutral(factor);
    }
    amb_style_change(&character->state.mover.drive.style, composed.factors, composed.blend);
    return AMBLE_OK;
}

static void read_style(const amb_style *own, float speed_scale, amble_style *style, size_t size) {
    amble_style filled = {.speed_scale = speed_scale};
    memcpy(filled.factors, own->wanted, sizeof own->wanted);
    amb_style_before(own, 0, filled.blended);
    amb_sized_write(style, size, &filled, sizeof filled);
}

amble_status amble_get_style(const amble_world *world, amble_id id, amble_style *style, size_t size) {
    amble_status status = AMBLE_ERROR_ARGUMENT;
    const amb_character *character = style ? amb_find(world, id, &status) : NULL;
    if (character) {
        const amb_drive *drive = &character->state.mover.drive;
        read_style(&drive->style, amb_drive_haste(drive, &character->state.tuning), style, size);
    }
    return status;
}

amble_status amble_compose_style(const amble_world *world, const amble_style_desc *desc, amble_style *style,
                                 size_t size, amble_error *error) {
    amble_style_desc composed;
    amble_status status = compose(style ? world : NULL, desc, &composed, error);
    if (status == AMBLE_OK) {
        amb_style own = amb_style_neutral();
        amb_style_change(&own, composed.factors, 0);
        read_style(&own, amb_style_gain(&own), style, size);
    }
    return status;
}

amble_status amble_add_style_preset(amble_world *world, const char *name, const amble_style_desc *desc,
                                    amble_error *error) {
    if (!world || !name) {
        return amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
    }
    amble_style_desc composed;
    amble_status status = compose(world, desc, &composed, error);
    return status == AMBLE_OK ? amb_presets_add(&world->presets, &world->arena, name, composed.factors, error)
                              : status;
}

const char *amble_style_preset_name(const amble_world *world, int32_t index) {
    return index < 0 ? NULL : amb_presets_name(world ? &world->presets : &(amb_presets){0}, (size_t)index);
}
