/* What each factor does to a character, on the starter set and on the everyday one. */
#include "support/styles.h"

#include <string.h>

static const float walk_speed = 1.3f, run_speed = 3.3f;

static amble_set *chosen_set(void **state) {
    return *state ? everyday_set() : starter();
}

typedef struct span {
    float least, most, mean;
} span;

static float width_of(span values) {
    return values.most - values.least;
}

/* All of the left side, of a body that goes along +z. */
enum {
    HIPS_UP,
    HIPS_YAW,
    HEAD_AHEAD,
    HEAD_ASIDE,
    HEAD_PITCH,
    BACK_ROUND,
    KNEE_UP,
    ANKLE_UP,
    HAND_AHEAD,
    ELBOW_OUT,
    ELBOW_BEND,
    MEASURES
};

typedef struct manner {
    span of[MEASURES];
    sighting seen;
    float toes_slide; /* metres a second, of the drawn toes of a foot that is down and not on its heel */
} manner;

static float pitch_of(amble_vec3 up) {
    return amb_atan2(up.z, up.y);
}

static void measure(const body_places *body, float *values) {
    amble_vec3 head = point_sub(body->roles[AMBLE_ROLE_HEAD], body->pelvis);
    amble_vec3 upper = between_roles(body, AMBLE_ROLE_LEFT_UPPER_ARM, AMBLE_ROLE_LEFT_LOWER_ARM);
    amble_vec3 lower = between_roles(body, AMBLE_ROLE_LEFT_LOWER_ARM, AMBLE_ROLE_LEFT_HAND);
    values[HIPS_UP] = (float)body->pelvis.y;
    values[HIPS_YAW] =
        facing_across(body->roles[AMBLE_ROLE_LEFT_UPPER_LEG], body->roles[AMBLE_ROLE_RIGHT_UPPER_LEG]);
    values[HEAD_AHEAD] = head.z;
    values[HEAD_ASIDE] = head.x;
    values[HEAD_PITCH] = pitch_of(between_roles(body, AMBLE_ROLE_NECK, AMBLE_ROLE_HEAD));
    values[BACK_ROUND] = pitch_of(between_roles(body, AMBLE_ROLE_UPPER_CHEST, AMBLE_ROLE_NECK)) -
                         pitch_of(between_roles(body, AMBLE_ROLE_SPINE, AMBLE_ROLE_CHEST));
    values[KNEE_UP] = (float)body->roles[AMBLE_ROLE_LEFT_LOWER_LEG].y;
    values[ANKLE_UP] = (float)body->roles[AMBLE_ROLE_LEFT_FOOT].y;
    values[HAND_AHEAD] = upper.z + lower.z;
    values[ELBOW_OUT] = upper.x;
    values[ELBOW_BEND] = amb_acos(vec3_dot(upper, lower) / vec3_length(upper) / vec3_length(lower));
}

static manner observe(const scene *play, float seconds) {
    manner found = {0};
    int32_t steps = amb_round(seconds / TICK);
    look(play, 0, &found.seen);
    for (int32_t step = 0; step < steps; step++) {
        sighting before = found.seen;
        pass(play, TICK);
        look(play, TICK, &found.seen);
        float values[MEASURES];
        measure(&found.seen.places, values);
        for (size_t i = 0; i < MEASURES; i++) {
            span so_far = step ? found.of[i] : (span){values[i], values[i], 0};
            found.of[i] = (span){amb_min(so_far.least, values[i]), amb_max(so_far.most, values[i]),
                                 so_far.mean + values[i] / (float)steps};
        }
        const amble_foot *foot = &before.motion.feet[0];
        if (foot->down && found.seen.motion.feet[0].down && foot->ball.y <= foot->heel.y + 0.002) {
            found.toes_slide += vec3_length(vec3_flat(point_sub(found.seen.places.roles[AMBLE_ROLE_LEFT_TOES],
                                                                before.places.roles[AMBLE_ROLE_LEFT_TOES]))) /
                                seconds;
        }
    }
    return found;
}

static manner go_as(amble_character_desc desc, amble_style_desc style, float speed) {
    scene play = open_scene_with(NULL, &desc);
    wear(&play, style);
    settle(&play, toward(0, speed));
    pass(&play, 2);
    manner found = observe(&play, 12);
    amble_world_destroy(play.world);
    return found;
}

static manner go(void **state, amble_style_desc style, float speed) {
    return go_as(character_on(chosen_set(state)), style, speed);
}

static float steps_of(const manner *found) {
    return (float)found->seen.kinds[AMBLE_EVENT_STEP];
}

static void speed_follows_the_feet_on_the_clips_of_the_speed_asked(void **state) {
    static const float cases[][3] = {
        {1.3f, 1.8f, 1}, {1.3f, 1, 0.6f}, {1.3f, 0.6f, 1.3f}, {3.3f, 0.7f, 0.6f}};
    amble_character_desc desc = character_on(chosen_set(state));
    for (desc.tuning.driver = AMBLE_DRIVER_TAKES; desc.tuning.driver <= AMBLE_DRIVER_CLIPS;
         desc.tuning.driver++) {
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            amble_style_desc style = one_factor(AMBLE_FACTOR_TEMPO, cases[i][1]);
            style.factors[AMBLE_FACTOR_STRIDE] = cases[i][2];
            manner plain = go_as(desc, preset(NULL), cases[i][0]), styled = go_as(desc, style, cases[i][0]);
            assert_near(mean_velocity(&styled.seen).z / (cases[i][0] * cases[i][1] * cases[i][2]), 1, 0.03);
            assert_near(steps_of(&styled) / steps_of(&plain), cases[i][1], 0.09);
            assert_int_equal(styled.seen.motion.gait, plain.seen.motion.gait);
            assert_near(styled.seen.motion.rate / plain.seen.motion.rate, cases[i][1], 0.05);
            assert_int_equal(styled.seen.kinds[AMBLE_EVENT_LIMITED], 0);
            assert_below(styled.seen.slide / styled.seen.seconds, 0.06);
        }
    }
}

static void a_spring_keeps_its_speed_and_trades_stride_for_tempo(void **state) {
    amble_character_desc desc = character_on(chosen_set(state));
    desc.tuning.mover = AMBLE_MOVER_SPRING;
    manner plain = go_as(desc, preset(NULL), walk_speed);
    manner quick = go_as(desc, one_factor(AMBLE_FACTOR_TEMPO, 1.69f), walk_speed);
    assert_near(mean_velocity(&quick.seen).z, walk_speed, 0.01);
    assert_near(steps_of(&quick) / steps_of(&plain), 1.3, 0.08);
    assert_below(quick.toes_slide, plain.toes_slide + 0.02f);
}

static void the_games_places_and_paths_keep_their_speed(void **state) {
    for (int32_t by_path = 0; by_path < 2; by_path++) {
        amble_character_desc desc = character_on(chosen_set(state));
        desc.tuning.mover = by_path ? AMBLE_MOVER_STEERED : AMBLE_MOVER_GAME;
        scene play = open_scene_with(NULL, &desc);
        wear(&play, preset("elderly"));
        sighting seen = {0};
        for (int32_t step = 0; step < 600; step++) {
            amble_point ahead =
                point_add(motion_of(&play).position, toward(0, walk_speed * (by_path ? 1 : TICK)));
            assert_ok(by_path ? amble_move_along(play.world, play.id, &(amble_path_point){1, 0, ahead}, 1)
                              : amble_place(play.world, play.id, ahead, 0));
            pass(&play, TICK);
            seen = step == 240 ? (sighting){0} : seen;
            look(&play, TICK, &seen);
        }
        assert_near(mean_velocity(&seen).z, walk_speed, 0.05);
        assert_int_equal(seen.motion.gait, AMBLE_GAIT_WALK);
        assert_near(style_of(&play).speed_scale, 1, 0);
        assert_below(seen.slide / seen.seconds, 0.04);
        amble_world_destroy(play.world);
    }
}

static void arms_swing_about_their_own_carriage(void **state) {
    const float speeds[] = {walk_speed, run_speed};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        manner plain = go(state, preset(NULL), speeds[i]);
        manner still = go(state, one_factor(AMBLE_FACTOR_ARM_SWING, 0), speeds[i]);
        manner wide = go(state, one_factor(AMBLE_FACTOR_ARM_SWING, 2), speeds[i]);
        assert_below(width_of(still.of[HAND_AHEAD]) / width_of(plain.of[HAND_AHEAD]), 0.4);
        assert_near(still.of[ELBOW_BEND].mean, plain.of[ELBOW_BEND].mean, 0.1);
        assert_near(still.of[HAND_AHEAD].mean, plain.of[HAND_AHEAD].mean, 0.05);
        assert_near(width_of(wide.of[HAND_AHEAD]) / width_of(plain.of[HAND_AHEAD]), 1.6, 0.45);
    }
}

static void each_factor_does_what_it_is_named_for_on_feet_that_hold(void **state) {
    static const struct {
        amble_factor factor;
        float value;
        int32_t measure;
        bool widens; /* otherwise it moves the mean */
        float by, within;
    } effects[] = {{AMBLE_FACTOR_KNEE_LIFT, 1.7f, KNEE_UP, true, 0.2f, 0.08f},
                   {AMBLE_FACTOR_KNEE_LIFT, 0.3f, ANKLE_UP, true, -0.08f, 0.045f},
                   {AMBLE_FACTOR_BOUNCE, 0.1f, HIPS_UP, true, 0.08f, 0.015f},
                   {AMBLE_FACTOR_SWAY, 0.3f, HIPS_YAW, true, 0.6f, 0.12f},
                   {AMBLE_FACTOR_ROCK, 0.2f, HEAD_ASIDE, true, 0.17f, 0.06f},
                   {AMBLE_FACTOR_LEAN, 0.4f, HEAD_AHEAD, false, 0.18f, 0.04f},
                   {AMBLE_FACTOR_SPINE_CURVE, 0.4f, BACK_ROUND, false, 0.4f, 0.03f},
                   {AMBLE_FACTOR_SPINE_CURVE, 0.4f, HEAD_AHEAD, false, 0, 0.05f},
                   {AMBLE_FACTOR_HEAD_PITCH, 0.5f, HEAD_PITCH, false, 0.3f, 0.05f},
                   {AMBLE_FACTOR_ARM_FORWARD, 0.5f, HAND_AHEAD, false, 0.22f, 0.05f},
                   {AMBLE_FACTOR_ARM_OUT, 0.5f, ELBOW_OUT, false, 0.12f, 0.03f},
                   {AMBLE_FACTOR_ELBOW, 0.9f, ELBOW_BEND, false, 0.9f, 0.12f}};
    manner plain = go(state, preset(NULL), walk_speed);
    for (size_t i = 0; i < COUNT_OF(effects); i++) {
        manner styled = go(state, one_factor(effects[i].factor, effects[i].value), walk_speed);
        span from = plain.of[effects[i].measure], to = styled.of[effects[i].measure];
        assert_near(effects[i].widens ? width_of(to) - width_of(from) : to.mean - from.mean, effects[i].by,
                    effects[i].within);
        assert_near(mean_velocity(&styled.seen).z, walk_speed, 0.03);
        assert_below(styled.toes_slide, plain.toes_slide + 0.02f);
    }
}

static amble_style_desc wild_stride(void) {
    amble_style_desc style = preset(NULL);
    const float factors[] = {1, 1, 2, 2, 0.1f, 0.3f};
    memcpy(style.factors, factors, sizeof factors);
    return style;
}

static float apart(const scene *a, const scene *b) {
    body_places first = places_of(a, 1), second = places_of(b, 1);
    return furthest_apart(&first, &second);
}

static void pass_both(const scene *a, const scene *b, float seconds) {
    pass(a, seconds);
    pass(b, seconds);
}

static void the_stride_fades_in_the_air_and_at_a_stand_and_the_posture_stays(void **state) {
    scene plain = open_scene(chosen_set(state)), styled = open_scene(chosen_set(state));
    wear(&styled, wild_stride());
    settle(&plain, toward(0, walk_speed));
    settle(&styled, toward(0, walk_speed));
    assert_true(apart(&plain, &styled) > 0.04f);
    assert_ok(amble_jump(plain.world, plain.id, 2));
    assert_ok(amble_jump(styled.world, styled.id, 2));
    pass_both(&plain, &styled, 0.9f);
    assert_below(apart(&plain, &styled), 0.005);
    settle(&plain, VEC3_ZERO);
    settle(&styled, VEC3_ZERO);
    assert_below(apart(&plain, &styled), 0.005);

    wear(&styled, preset("elderly"));
    pass_both(&plain, &styled, 3);
    assert_near(motion_of(&styled).rate, motion_of(&plain).rate, 0.01);
    assert_near(observe(&styled, 1).of[BACK_ROUND].mean - observe(&plain, 1).of[BACK_ROUND].mean, 0.35, 0.1);
    assert_stands(&styled);
    amble_world_destroy(plain.world);
    amble_world_destroy(styled.world);
}

static void an_act_keeps_its_time_its_steps_and_its_arms(void **state) {
    scene plain = open_scene(chosen_set(state)), styled = open_scene(chosen_set(state));
    amble_style_desc style = wild_stride();
    style.factors[AMBLE_FACTOR_TEMPO] = 0.5f;
    style.factors[AMBLE_FACTOR_ELBOW] = 1;
    wear(&styled, style);
    settle(&plain, toward(0, walk_speed));
    amble_act_desc act;
    amble_act_defaults(&act, sizeof act);
    act.clip = motion_of(&plain).clip;
    act.hold = true;
    assert_ok(amble_teleport(plain.world, plain.id, (amble_point){0}, 0, false));
    assert_ok(amble_act(plain.world, plain.id, &act, NULL));
    assert_ok(amble_act(styled.world, styled.id, &act, NULL));
    pass_both(&plain, &styled, 3);
    assert_near(motion_of(&styled).clip_seconds, motion_of(&plain).clip_seconds, 1e-4);
    assert_below(apart(&plain, &styled), 0.02);
    amble_world_destroy(plain.world);
    amble_world_destroy(styled.world);
}

static void a_gestures_arm_is_not_restyled(void **state) {
    manner found[2];
    for (size_t i = 0; i < 2; i++) {
        scene play = open_scene(chosen_set(state));
        settle(&play, toward(0, run_speed));
        amble_gesture_desc gesture;
        amble_gesture_defaults(&gesture, sizeof gesture);
        gesture.clip = motion_of(&play).clip;
        gesture.mask = AMBLE_ROLE_LEFT_SHOULDER;
        gesture.hold = true;
        amble_style_desc style = preset(i ? "furious" : NULL);
        style.factors[AMBLE_FACTOR_ARM_SWING] = i ? 0 : 1;
        wear(&play, style);
        settle(&play, toward(0, walk_speed));
        assert_ok(amble_gesture(play.world, play.id, &gesture, NULL));
        pass(&play, 1);
        found[i] = observe(&play, 3);
        amble_world_destroy(play.world);
    }
    assert_near(found[1].of[ELBOW_BEND].mean, found[0].of[ELBOW_BEND].mean, 1e-3);
    assert_near(found[1].of[HAND_AHEAD].most, found[0].of[HAND_AHEAD].most, 0.01);
}

static void a_change_of_preset_makes_no_jump(void **state) {
    scene play = open_scene(chosen_set(state));
    settle(&play, toward(0, walk_speed));
    for (int32_t i = 1; amble_style_preset_name(NULL, i); i++) {
        sighting before = watch(&play, 2);
        wear(&play, preset(amble_style_preset_name(NULL, i)));
        body_places given = places_of(&play, 1);
        assert_below(furthest_apart(&before.places, &given), 1e-6);
        sighting during = watch(&play, 1);
        assert_below(during.jump, 1.25f * amb_max(before.jump, watch(&play, 2).jump));
        assert_int_equal(during.stumbles, 0);
    }
    amble_world_destroy(play.world);
}

static void the_predicted_path_goes_at_the_styles_speed(void **state) {
    scene play = open_scene(chosen_set(state));
    wear(&play, preset("elderly"));
    settle(&play, toward(0, walk_speed));
    amble_path_point point = {.seconds = 3};
    assert_ok(amble_get_path(play.world, play.id, &point, 1));
    pass(&play, 3);
    assert_below(vec3_length(point_sub(motion_of(&play).position, point.position)), 0.1);
    amble_world_destroy(play.world);
}

static void every_preset_climbs_stairs_and_stops_at_the_wall(void **state) {
    for (int32_t i = 0; amble_style_preset_name(NULL, i); i++) {
        yard ground = open_yard((amble_point){0});
        yard_stairs(&ground);
        scene play = open_scene_in(&ground, character_on(chosen_set(state)));
        wear(&play, preset(amble_style_preset_name(NULL, i)));
        assert_ok(amble_move(play.world, play.id, toward(0, walk_speed)));
        for (int32_t step = 0; step < 25 * 60; step++) {
            pass(&play, TICK);
            amble_point toes = places_of(&play, 1).roles[AMBLE_ROLE_LEFT_TOES];
            float treads =
                amb_clamp(floorf(((float)toes.z - YARD_FIRST_RISER) / YARD_TREAD) + 1, 0, YARD_STEPS);
            assert_below(amb_max(treads * YARD_RISE - (float)toes.y, 0), 0.01);
        }
        assert_near(motion_of(&play).position.z, 8.5, 0.25);
        assert_stands(&play);
        close_scene_in(&ground, &play);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speed_follows_the_feet_on_the_clips_of_the_speed_asked),
        cmocka_unit_test(a_spring_keeps_its_speed_and_trades_stride_for_tempo),
        cmocka_unit_test(the_games_places_and_paths_keep_their_speed),
        cmocka_unit_test(arms_swing_about_their_own_carriage),
        cmocka_unit_test(each_factor_does_what_it_is_named_for_on_feet_that_hold),
        cmocka_unit_test(the_stride_fades_in_the_air_and_at_a_stand_and_the_posture_stays),
        cmocka_unit_test(an_act_keeps_its_time_its_steps_and_its_arms),
        cmocka_unit_test(a_gestures_arm_is_not_restyled),
        cmocka_unit_test(a_change_of_preset_makes_no_jump),
        cmocka_unit_test(the_predicted_path_goes_at_the_styles_speed),
        cmocka_unit_test(every_preset_climbs_stairs_and_stops_at_the_wall)};
    return run_on_both_sets(tests);
}
