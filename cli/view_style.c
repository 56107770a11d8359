#include "view_style.h"

#include "base/maths.h"

#include <string.h>

/* What one press changes a factor by. */
static const float ratio_notch = 0.1f;
static const float angle_notch = 3 * AMB_DEGREE;
static const float length_notch = 0.01f;

static int32_t go_round(int32_t place, int32_t count) {
    return (place % count + count) % count;
}

static amble_factor_info info_of(int32_t factor) {
    amble_factor_info info = {.name = ""};
    (void)amble_get_factor_info(factor, &info, sizeof info);
    return info;
}

static amble_style_desc describe(const stylist *user, const amble_world *world) {
    amble_style_desc desc;
    amble_style_defaults(&desc, sizeof desc);
    desc.preset = amble_style_preset_name(world, user->preset);
    for (int32_t factor = 0; factor < AMBLE_FACTOR_COUNT; factor++) {
        amble_factor_info info = info_of(factor);
        float notch = info.multiplies ? ratio_notch : info.is_angle ? angle_notch : length_notch;
        float value = info.neutral + notch * (float)user->notches[factor];
        desc.factors[factor] = info.multiplies ? amb_max(value, 0) : value;
    }
    return desc;
}

static float chosen_value(const stylist *user, const amble_world *world) {
    amble_style_desc desc = describe(user, world);
    amble_style style = {0};
    (void)amble_compose_style(world, &desc, &style, sizeof style, NULL);
    return style.factors[user->factor];
}

/* A press past the end of a range is not counted, so that the first one back shows. */
static void nudge(stylist *user, const amble_world *world, int32_t notches) {
    float before = chosen_value(user, world);
    user->notches[user->factor] += notches;
    user->notches[user->factor] -= chosen_value(user, world) == before ? notches : 0;
}

void stylist_choose(stylist *user, play *game, controls *input) {
    amble_world *world = play_world(game);
    user->styles |= input->preset_shift || input->factor_shift || input->factor_nudge || input->plain_style;
    if (input->preset_shift || input->plain_style) {
        int32_t count = 1;
        while (amble_style_preset_name(world, count)) {
            count++;
        }
        user->preset = input->plain_style ? 0 : go_round(user->preset + input->preset_shift, count);
        memset(user->notches, 0, sizeof user->notches);
    }
    user->factor = go_round(user->factor + input->factor_shift, AMBLE_FACTOR_COUNT);
    if (input->factor_nudge) {
        nudge(user, world, input->factor_nudge);
    }
    input->preset_shift = input->factor_shift = input->factor_nudge = 0;
    input->plain_style = false;
    /* Every frame, so that it outlasts a restart and the script's own lines. */
    if (user->styles) {
        amble_style_desc desc = describe(user, world);
        (void)amble_set_style(world, play_character_at(game, 0).id, &desc, NULL);
    }
}

void stylist_caption(const stylist *user, const play *game, char text[STYLE_CAPTION_SIZE]) {
    *text = 0;
    if (user->styles) {
        amble_factor_info info = info_of(user->factor);
        float value = chosen_value(user, play_world(game));
        (void)snprintf(text, STYLE_CAPTION_SIZE, "\nstyle: %s  %s %.*f%s",
                       amble_style_preset_name(play_world(game), user->preset), info.name,
                       info.is_angle ? 0 : 2, (double)(info.is_angle ? value / AMB_DEGREE : value),
                       info.is_angle ? " degrees" : "");
    }
}
