/* Giving a scene's character a style. Each call fails the running test if it cannot do its job. */
#ifndef AMBLE_TESTS_STYLES_H
#define AMBLE_TESTS_STYLES_H

#include "support/scene.h"

static inline amble_style_desc preset(const char *name) {
    amble_style_desc desc;
    amble_style_defaults(&desc, sizeof desc);
    desc.preset = name;
    return desc;
}

static inline amble_style_desc one_factor(amble_factor factor, float value) {
    amble_style_desc desc = preset(NULL);
    desc.factors[factor] = value;
    return desc;
}

static inline void wear(const scene *play, amble_style_desc desc) {
    assert_ok(amble_set_style(play->world, play->id, &desc, NULL));
}

static inline amble_style style_of(const scene *play) {
    amble_style style;
    assert_ok(amble_get_style(play->world, play->id, &style, sizeof style));
    return style;
}

static inline amble_set *starter(void) {
    static amble_set *set;
    set = set ? set : amble_starter_set_create(NULL, NULL);
    assert_non_null(set);
    return set;
}

static inline amble_vec3 between_roles(const body_places *body, int32_t from, int32_t to) {
    return point_sub(body->roles[to], body->roles[from]);
}

#endif
