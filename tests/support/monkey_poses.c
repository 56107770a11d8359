/* The calls that change or read only a character's pose. */
#include "support/monkey.h"

#include "base/maths.h"

static amble_prop any_prop(monkey *ape) {
    amble_prop prop = {.on = any_choice(ape, AMBLE_ON_JOINT + 1)};
    prop.index = any_choice(ape, AMBLE_ROLE_RIGHT_TOES + 1);
    prop.offset = any_vector(ape, 0.3f);
    prop.rotation = any_rotation(ape);
    return prop;
}

static amble_target any_target(monkey *ape) {
    amble_target target = {.direction = any_vector(ape, 1)};
    target.point = any_point(ape, 3);
    target.is_point = any_flag(ape);
    return target;
}

static amble_status gesture(monkey *ape) {
    amble_gesture_desc desc;
    amble_gesture_defaults(&desc, sizeof desc);
    desc.clip = any_clip(ape);
    desc.mask = any_choice(ape, AMBLE_AIM_ROLES);
    any_change(ape, &desc.entry, 0, 1);
    any_change(ape, &desc.rate, 0.01f, 3);
    any_change(ape, &desc.weight, 0, 1);
    any_change(ape, &desc.fade_in, 0, 2);
    any_change(ape, &desc.fade_out, 0, 2);
    desc.hold = any_flag(ape);
    desc.mirrored = any_flag(ape);
    desc.over_acts = any_flag(ape);
    desc.leaves_aim = any_flag(ape);
    return amble_gesture(ape->world, ape->id, &desc, NULL);
}

static amble_status aim(monkey *ape) {
    amble_aim_desc desc;
    amble_aim_defaults(&desc, sizeof desc);
    amble_prop prop = any_prop(ape);
    desc.prop = any_flag(ape) ? NULL : &prop;
    desc.target = any_target(ape);
    desc.axis = any_vector(ape, 1);
    float *const dials[] = {&desc.most_yaw,
                            &desc.most_up,
                            &desc.most_down,
                            &desc.most_correction,
                            &desc.most_bend,
                            &desc.weight,
                            &desc.fade,
                            &desc.ease,
                            &desc.shares[random_below(&ape->random, AMBLE_AIM_ROLES)]};
    for (size_t i = 0; i < COUNT_OF(dials); i++) {
        any_change(ape, dials[i], 0, 1);
    }
    desc.over_acts = any_flag(ape);
    return amble_aim(ape->world, ape->id, &desc, NULL);
}

static amble_status look(monkey *ape) {
    amble_look_desc desc;
    amble_look_defaults(&desc, sizeof desc);
    desc.target = any_target(ape);
    float *const dials[] = {&desc.most_yaw, &desc.most_up, &desc.most_down,
                            &desc.weight,   &desc.fade,    &desc.ease};
    for (size_t i = 0; i < COUNT_OF(dials); i++) {
        any_change(ape, dials[i], 0, 1);
    }
    desc.over_acts = any_flag(ape);
    return amble_look(ape->world, ape->id, &desc, NULL);
}

static int32_t any_limb(monkey *ape) {
    const int32_t roles[] = {AMBLE_ROLE_LEFT_HAND, AMBLE_ROLE_RIGHT_HAND, AMBLE_ROLE_LEFT_FOOT,
                             AMBLE_ROLE_RIGHT_FOOT, any_choice(ape, AMBLE_ROLE_COUNT)};
    return roles[random_below(&ape->random, COUNT_OF(roles))];
}

static amble_status reach(monkey *ape) {
    amble_reach_desc desc;
    amble_reach_defaults(&desc, sizeof desc);
    amble_prop prop = any_prop(ape);
    desc.role = any_limb(ape);
    desc.prop = any_flag(ape) ? &prop : NULL;
    desc.position = desc.prop ? point_add((amble_point){0}, any_vector(ape, 0.5f)) : any_point(ape, 1);
    desc.rotation = any_rotation(ape);
    any_change(ape, &desc.weight, 0, 1);
    any_change(ape, &desc.fade, 0, 2);
    any_change(ape, &desc.ease, 0, 2);
    desc.turns = any_flag(ape);
    desc.over_acts = any_flag(ape);
    return amble_reach(ape->world, ape->id, &desc, NULL);
}

static amble_status stop_layer(monkey *ape) {
    float fade = any_number(ape, 0, 2);
    switch (random_below(&ape->random, 4)) {
    case 0:
        return amble_stop_gesture(ape->world, ape->id, fade);
    case 1:
        return amble_stop_aim(ape->world, ape->id, fade);
    case 2:
        return amble_stop_look(ape->world, ape->id, fade);
    default:
        return amble_stop_reach(ape->world, ape->id, any_limb(ape), fade);
    }
}

static amble_status set_style(monkey *ape) {
    amble_style_desc desc;
    amble_style_defaults(&desc, sizeof desc);
    desc.preset = amble_style_preset_name(ape->world, any_choice(ape, 12));
    for (size_t i = 0; i < AMBLE_FACTOR_COUNT; i++) {
        any_change(ape, &desc.factors[i], 0, 2);
    }
    any_change(ape, &desc.build.maturity, 0, 1);
    any_change(ape, &desc.build.mass, 0, 1);
    any_change(ape, &desc.blend, 0, 2);
    desc.emotion = any_choice(ape, AMBLE_EMOTION_ANGRY + 1);
    return random_below(&ape->random, 8) ? amble_set_style(ape->world, ape->id, &desc, NULL)
                                         : amble_add_style_preset(ape->world, "added", &desc, NULL);
}

static bool is_finite(amble_point point) {
    return isfinite(point.x + point.y + point.z);
}

static amble_status read_prop(monkey *ape) {
    amble_prop prop = any_prop(ape);
    amble_pose_options options;
    amble_pose_defaults(&options, sizeof options);
    options.between = any_number(ape, 0, 1);
    amble_placement placement = {0};
    amble_status status = amble_get_props(ape->world, ape->id, &options, &prop, &placement, 1);
    assert_true(is_finite(placement.position) && isfinite(placement.rotation.w));
    return status;
}

static amble_status read_segments(monkey *ape) {
    amble_segment_options options;
    amble_segment_defaults(&options, sizeof options);
    amble_clip_moment moment;
    amble_clip_moment_defaults(&moment, sizeof moment);
    moment.set = ape->sets[random_below(&ape->random, MONKEY_SETS)];
    moment.clip = any_choice(ape, 20);
    moment.seconds = any_number(ape, -3, 3);
    moment.travels = any_flag(ape);
    options.moment = any_flag(ape) ? &moment : NULL;
    amble_ends ends[AMBLE_SEGMENT_COUNT] = {0};
    amble_status status = amble_get_segments(ape->world, ape->id, &options, ends, COUNT_OF(ends));
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        assert_true(is_finite(ends[i].from) && is_finite(ends[i].to));
    }
    return status;
}

const monkey_call monkey_poses[] = {{"gesture", 6, gesture},
                                    {"aim", 5, aim},
                                    {"look", 3, look},
                                    {"reach", 5, reach},
                                    {"stop a layer", 12, stop_layer},
                                    {"set a style", 5, set_style},
                                    {"read a prop", 4, read_prop},
                                    {"read the segments", 4, read_segments},
                                    {0}};
