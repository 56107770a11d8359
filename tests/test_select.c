/* The clips driver on a pack's loops: speeds, strafes, stances, sticks, movers, tuning and readings. */
#include "support/theatre.h"

#include <string.h>

static scene open_pack(int32_t clips) {
    return open_scene(generated_pack(clips));
}

static float chest_facing(const body_places *places) {
    return facing_across(places->roles[AMBLE_ROLE_LEFT_UPPER_ARM], places->roles[AMBLE_ROLE_RIGHT_UPPER_ARM]);
}

static void assert_goes(const scene *play, amble_vec3 velocity) {
    sighting seen = watch(play, 4);
    assert_below(vec3_distance(mean_velocity(&seen), velocity), 0.01 + 0.02 * (double)vec3_length(velocity));
    assert_true(seen.kinds[AMBLE_EVENT_STEP] >= 5);
    assert_int_equal(seen.stumbles, 0);
    assert_below(seen.slide / seen.seconds, 0.02);
}

static void three_clips_go_at_every_speed_on_feet_that_stay(void **state) {
    (void)state;
    static const float speeds[] = {0.2f, 0.5f, 0.9f, 1.3f, 1.7f, 2, 2.4f, 2.9f, 3.3f, 4};
    scene play = open_pack(PACK_GAITS);
    assert_int_equal(motion_of(&play).driver, AMBLE_DRIVER_CLIPS);
    assert_stands(&play);
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        settle(&play, toward((float)i, speeds[i]));
        assert_goes(&play, toward((float)i, speeds[i]));
        assert_below(amb_wrap(motion_of(&play).facing - (float)i), 0.01);
    }
    assert_ok(amble_move(play.world, play.id, toward(0, 20)));
    assert_int_equal(watch(&play, 4).kinds[AMBLE_EVENT_LIMITED], 1);
    settle(&play, VEC3_ZERO);
    assert_stands(&play);
    amble_world_destroy(play.world);
}

static void a_sweep_of_speeds_keeps_the_phase_and_its_markers(void **state) {
    (void)state;
    static const int32_t sweeps[] = {120, 347, 1200}; /* steps from a walk to a run and back */
    for (size_t i = 0; i < COUNT_OF(sweeps); i++) {
        scene play = open_pack(PACK_GAITS);
        settle(&play, toward(0, 0.9f));
        sighting seen = {0};
        look(&play, 0, &seen);
        float strides = 0;
        for (int32_t step = 0; step < 3600; step++) {
            float speed = 2.3f - 1.4f * amb_sincos(AMB_TAU * (float)step / (float)sweeps[i]).cosine;
            float phase = seen.motion.phase;
            assert_ok(amble_move(play.world, play.id, toward(0, speed)));
            pass(&play, TICK);
            look(&play, TICK, &seen);
            float gained = amb_wrap(AMB_TAU * (seen.motion.phase - phase)) / AMB_TAU;
            assert_near(gained, 0.02, 0.01);
            strides += gained;
        }
        assert_int_equal(seen.stumbles, 0);
        assert_near(seen.kinds[AMBLE_EVENT_STEP], 2 * strides, 1.5);
        assert_near(seen.kinds[AMBLE_EVENT_MARKER], strides, 1);
        assert_below(seen.slide / seen.seconds, 0.02);
        amble_world_destroy(play.world);
    }
}

static void three_clips_strafe_and_back_with_stepping_feet(void **state) {
    (void)state;
    static const float speeds[] = {0.6f, 1.3f, 2.6f};
    for (size_t i = 0; i < 8 * COUNT_OF(speeds); i++) {
        scene play = open_pack(PACK_GAITS);
        amble_vec3 velocity = toward(0.5f + (float)(i % 8) * AMB_PI / 4, speeds[i / 8]);
        assert_ok(amble_move_facing(play.world, play.id, velocity, 0.5f));
        pass(&play, 3);
        assert_goes(&play, velocity);
        assert_int_equal(motion_of(&play).state, i % 8 ? AMBLE_STATE_STRAFE : AMBLE_STATE_MOVE);
        assert_near(motion_of(&play).facing, 0.5, 0.05);
        body_places places = places_of(&play, 1);
        assert_near(chest_facing(&places), 0.5, 0.4);
        amble_world_destroy(play.world);
    }
}

static void a_kept_facing_stays_while_the_legs_swing_to_the_other_side(void **state) {
    (void)state;
    scene play = open_pack(PACK_GAITS);
    assert_ok(amble_move_facing(play.world, play.id, toward(1.3f, 1.4f), 0));
    pass(&play, 3);
    assert_ok(amble_move_facing(play.world, play.id, toward(-1.3f, 3), 0));
    for (int32_t step = 0; step < 120; step++) {
        pass(&play, TICK);
        assert_near(motion_of(&play).facing, 0, 0.3);
    }
    amble_world_destroy(play.world);
}

static void three_clips_turn_on_the_spot_by_steps(void **state) {
    (void)state;
    static const float facings[] = {0.8f, -AMB_PI / 2, 3};
    for (size_t i = 0; i < COUNT_OF(facings); i++) {
        scene play = open_pack(PACK_GAITS);
        assert_ok(amble_move_facing(play.world, play.id, VEC3_ZERO, facings[i]));
        sighting seen = watch(&play, 3);
        assert_true(seen.states >> AMBLE_STATE_SPIN & 1U);
        assert_true(seen.kinds[AMBLE_EVENT_STEP] >= 2);
        assert_near(seen.motion.facing, facings[i], 0.01);
        assert_below(vec3_length(seen.travel), 0.02);
        assert_below(seen.slide, 0.1);
        for (size_t side = 0; side < 2; side++) {
            const amble_foot *foot = &seen.motion.feet[side];
            assert_below(amb_wrap(vec3_heading(point_sub(foot->ball, foot->heel)) - facings[i]), 0.35);
        }
        assert_stands(&play);
        amble_world_destroy(play.world);
    }
}

static void less_than_the_least_spin_is_left_to_the_chest(void **state) {
    (void)state;
    scene play = open_pack(PACK_GAITS);
    assert_ok(amble_move_facing(play.world, play.id, VEC3_ZERO, 0.4f));
    assert_stands(&play);
    assert_near(motion_of(&play).facing, 0.4, 0.01);
    assert_near(motion_of(&play).turn_left, 0.4, 0.01);
    retune(&play, selector.least_spin, 0.2f);
    assert_true(watch(&play, 2).kinds[AMBLE_EVENT_STEP] > 0);
    assert_below(motion_of(&play).turn_left, 0.1);
    amble_world_destroy(play.world);
}

static void a_stance_plays_its_own_clips_and_borrows_what_it_lacks(void **state) {
    (void)state;
    scene play = open_pack(PACK_STANCES);
    assert_ok(amble_set_stance(play.world, play.id, "crouch", NULL));
    assert_string_equal(motion_of(&play).stance, "crouch");
    sighting seen = watch(&play, 1);
    assert_string_equal(seen.motion.clip, "Crouch_Idle");
    assert_below(seen.jump, 0.04);
    settle(&play, toward(0, 0.9f));
    assert_string_equal(motion_of(&play).clip, "Crouch_Walk");
    assert_ok(amble_jump(play.world, play.id, 0.5f));
    assert_string_equal(clips_over(&play, 3).text, "Crouch_Walk Jump Crouch_Walk");

    assert_ok(amble_set_stance(play.world, play.id, "rifle", NULL));
    assert_ok(amble_move(play.world, play.id, toward(0, PACK_WALK)));
    seen = watch(&play, 2);
    assert_string_equal(seen.motion.clip, "Walk_Loop");
    assert_int_equal(seen.stumbles, 0);
    settle(&play, VEC3_ZERO);
    assert_string_equal(motion_of(&play).clip, "Rifle_Idle");
    assert_ok(amble_set_stance(play.world, play.id, "", NULL));
    assert_string_equal(clips_over(&play, 1).text, "Idle_Loop");
    amble_world_destroy(play.world);
}

static void a_stance_lasts_through_a_rest_and_sets_that_lack_it(void **state) {
    (void)state;
    scene play = open_pack(PACK_STANCES);
    assert_ok(amble_set_stance(play.world, play.id, "crouch", NULL));
    assert_ok(amble_rest(play.world, play.id));
    assert_string_equal(motion_of(&play).clip, "Crouch_Idle");
    assert_ok(amble_give_sets(play.world, play.id, generated_pack(PACK_GAITS), NULL));
    assert_string_equal(clips_over(&play, 1).text, "Idle_Loop");
    assert_ok(amble_give_sets(play.world, play.id, generated_pack(PACK_TRANSITIONS), NULL));
    assert_string_equal(clips_over(&play, 1).text, "Crouch_Idle");
    amble_world_destroy(play.world);
}

static float speed_asked_by(const scene *play, float pull, amble_gait gait) {
    amble_vec3 stick = toward(1, pull);
    stick.y = 5;
    assert_ok(amble_move_stick(play->world, play->id, stick, (int32_t)gait));
    return vec3_length(motion_of(play).asked_velocity);
}

static void a_stick_asks_for_its_pull_of_a_gaits_speed(void **state) {
    (void)state;
    scene play = open_pack(PACK_GAITS);
    float walk = clip_named(generated_pack(PACK_GAITS), "Walk_Loop").speed;
    float jog = clip_named(generated_pack(PACK_GAITS), "Jog_Fwd_Loop").speed;
    assert_near(speed_asked_by(&play, 1, AMBLE_GAIT_WALK), walk, 1e-3);
    assert_near(speed_asked_by(&play, 7, AMBLE_GAIT_RUN), jog, 1e-3);
    assert_near(speed_asked_by(&play, 1, AMBLE_GAIT_SPRINT), jog, 1e-3);
    assert_near(speed_asked_by(&play, 0.16f, AMBLE_GAIT_RUN), 0.16f * jog, 1e-3);
    assert_below(speed_asked_by(&play, 0.14f, AMBLE_GAIT_RUN), 0);
    retune(&play, dead_zone, 0.6f);
    assert_below(speed_asked_by(&play, 0.5f, AMBLE_GAIT_RUN), 0);
    retune(&play, speeds[1], 4);
    assert_near(speed_asked_by(&play, 0.75f, AMBLE_GAIT_RUN), 3, 1e-3);
    pass(&play, 3);
    assert_goes(&play, toward(1, 3));
    assert_int_equal(amble_move_stick(play.world, play.id, VEC3_Z, AMBLE_GAIT_STAND), AMBLE_ERROR_RANGE);
    assert_int_equal(amble_move_stick(play.world, play.id, toward(0, NAN), AMBLE_GAIT_RUN),
                     AMBLE_ERROR_NOT_FINITE);
    amble_world_destroy(play.world);
}

static void a_facing_outlives_the_stick_that_asked_for_it(void **state) {
    (void)state;
    amble_set *sets[] = {generated_pack(PACK_GAITS), generated_pack(PACK_TRANSITIONS),
                         generated_set(WALKER_RUNS)};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        scene play = open_scene(sets[i]);
        assert_ok(amble_move_stick(play.world, play.id, toward(2.5f, 1), AMBLE_GAIT_WALK));
        for (int32_t step = 0; step < 300; step++) {
            pass(&play, TICK);
            assert_ok(amble_move_stick(play.world, play.id, toward(-1, 0.1f), AMBLE_GAIT_WALK));
        }
        assert_near(motion_of(&play).facing, 2.5, 0.05);
        assert_near(motion_of(&play).asked_facing, 2.5, 1e-4);
        assert_stands(&play);
        assert_ok(amble_move_stick_facing(play.world, play.id, toward(0, 0.6f), AMBLE_GAIT_WALK, 2.5f));
        assert_int_equal(watch(&play, 4).motion.state, AMBLE_STATE_STRAFE);
        amble_world_destroy(play.world);
    }
}

static void the_motion_mover_goes_only_as_the_loops_do(void **state) {
    (void)state;
    scene play = open_pack(PACK_GAITS);
    retune(&play, mover, AMBLE_MOVER_MOTION);
    settle(&play, toward(1, 4));
    assert_near(motion_of(&play).rate, 1, 0.001);
    assert_near(motion_of(&play).stride, 1, 0.001);
    assert_goes(&play, toward(1, clip_named(generated_pack(PACK_GAITS), "Jog_Fwd_Loop").speed));
    settle(&play, VEC3_ZERO);
    assert_stands(&play);
    amble_world_destroy(play.world);
}

static void the_spring_moves_the_place_alike_whatever_the_pack(void **state) {
    (void)state;
    static const float wishes[][2] = {{0, 1.3f}, {3, 1.3f}, {0, 0}, {1, 3}, {0, 0}};
    scene plays[] = {open_pack(PACK_GAITS), open_pack(PACK_TRANSITIONS)};
    for (size_t wish = 0; wish < COUNT_OF(wishes); wish++) {
        for (size_t i = 0; i < COUNT_OF(plays); i++) {
            retune(&plays[i], mover, AMBLE_MOVER_SPRING);
            assert_ok(amble_move(plays[i].world, plays[i].id, toward(wishes[wish][0], wishes[wish][1])));
            sighting seen = watch(&plays[i], 4);
            assert_below(seen.stray, 0.5);
            assert_below(seen.slide, 0.05);
            assert_near(seen.motion.speed, wishes[wish][1], 0.001);
        }
        assert_below(vec3_length(point_sub(motion_of(&plays[0]).position, motion_of(&plays[1]).position)),
                     0.001);
    }
    for (size_t i = 0; i < COUNT_OF(plays); i++) {
        assert_stands(&plays[i]);
        amble_world_destroy(plays[i].world);
    }
}

static void a_body_that_the_game_places_steps_after_it(void **state) {
    (void)state;
    scene play = open_pack(PACK_TRANSITIONS);
    retune(&play, mover, AMBLE_MOVER_GAME);
    retune(&play, leash, 0);
    sighting seen = {0};
    look(&play, 0, &seen);
    for (int32_t step = 0; step < 600; step++) {
        float heading = (float)step / 200;
        amble_vec3 travel = toward(heading, (step < 300 ? 1.2f : 3) * TICK);
        assert_ok(amble_place(play.world, play.id, point_add(seen.motion.position, travel), heading));
        pass(&play, TICK);
        look(&play, TICK, &seen);
    }
    assert_below(seen.stray, 0.25);
    assert_in_range(seen.kinds[AMBLE_EVENT_STEP], 19, 28);
    assert_int_equal(seen.stumbles, 0);
    assert_below(seen.slide / seen.seconds, 0.03);
    assert_int_equal(seen.motion.gait, AMBLE_GAIT_RUN);
    amble_world_destroy(play.world);
}

/* Seconds until it is within a tenth of a velocity. */
static float seconds_to(const scene *play, amble_vec3 velocity) {
    assert_ok(amble_move(play->world, play->id, velocity));
    int32_t steps = 0;
    for (; steps < 1200 && vec3_distance(motion_of(play).velocity, velocity) > 0.3f; steps++) {
        pass(play, TICK);
    }
    pass(play, 3);
    return (float)steps * TICK;
}

static void tuning_changes_how_it_moves_in_play(void **state) {
    (void)state;
    scene play = open_pack(PACK_GAITS);
    float starting = seconds_to(&play, toward(0, 3));
    float turning = seconds_to(&play, toward(1.5f, 3));
    float stopping = seconds_to(&play, VEC3_ZERO);
    assert_below(amb_max(starting, amb_max(turning, stopping)), 1.2);
    retune(&play, selector.acceleration, 1);
    assert_near(seconds_to(&play, toward(1.5f, 3)), 2.8, 0.4);
    retune(&play, selector.acceleration, 7);
    retune(&play, selector.turning, 0.5f);
    assert_near(seconds_to(&play, toward(0, 3)), 2.9, 0.4);
    retune(&play, selector.braking, 1);
    assert_true(seconds_to(&play, VEC3_ZERO) > 2.6f);
    retune(&play, selector.still, 0.6f);
    settle(&play, toward(0, 0.5f));
    assert_stands(&play);
    amble_world_destroy(play.world);
}

static void each_change_of_state_is_said(void **state) {
    (void)state;
    static const struct {
        float heading, speed, facing;
        const char *states;
    } wishes[] = {{0, PACK_WALK, AMBLE_UNSET, "start move"},
                  {3, PACK_WALK, AMBLE_UNSET, "turn move"},
                  {0, 0, AMBLE_UNSET, "stop idle"},
                  {0, 0, 1.4f, "spin idle"},
                  {3, 0.7f, 1.4f, "start strafe"}};
    static const int32_t packs[] = {PACK_GAITS, PACK_TRANSITIONS};
    for (size_t pack = 0; pack < COUNT_OF(packs); pack++) {
        scene play = open_pack(packs[pack]);
        for (size_t i = 0; i < COUNT_OF(wishes); i++) {
            amble_vec3 velocity = toward(wishes[i].heading, wishes[i].speed);
            assert_ok(wishes[i].facing == AMBLE_UNSET
                          ? amble_move(play.world, play.id, velocity)
                          : amble_move_facing(play.world, play.id, velocity, wishes[i].facing));
            assert_string_equal(events_over(&play, 300, TICK, 1U << AMBLE_EVENT_STATE).text,
                                wishes[i].states);
        }
        amble_world_destroy(play.world);
    }
}

static void the_phase_counts_from_the_middle_of_the_left_stance(void **state) {
    (void)state;
    scene play = open_pack(PACK_GAITS);
    assert_near(motion_of(&play).phase, -1, 0);
    settle(&play, toward(0, PACK_WALK));
    for (int32_t step = 0; step < 120; step++) {
        pass(&play, TICK);
        amble_motion motion = motion_of(&play);
        assert_near(motion.phase, 0.5, 0.5);
        assert_near(motion.speed, vec3_length(motion.velocity), 1e-5);
        float from_middle = fabsf(motion.phase - 0.5f);
        assert_true(from_middle < 0.4f || (motion.feet[0].down && !motion.feet[1].down));
        assert_true(from_middle > 0.1f || (!motion.feet[0].down && motion.feet[1].down));
    }
    amble_world_destroy(play.world);
}

/* How far from where its path says, 0.7 s ahead, it comes to be. */
static float path_miss(const scene *play, amble_vec3 velocity) {
    amble_path_point ahead = {.seconds = 0.7f};
    assert_ok(amble_move(play->world, play->id, velocity));
    assert_ok(amble_get_path(play->world, play->id, &ahead, 1));
    pass(play, ahead.seconds);
    float miss = vec3_length(point_sub(motion_of(play).position, ahead.position));
    pass(play, 6);
    return miss;
}

static void the_path_ahead_is_where_it_goes(void **state) {
    (void)state;
    scene play = open_pack(PACK_GAITS);
    assert_below(path_miss(&play, toward(0, PACK_WALK)), 0.2);
    assert_below(path_miss(&play, toward(0, PACK_WALK)), 0.02);
    assert_below(path_miss(&play, toward(1.5f, PACK_WALK)), 0.3);
    assert_below(path_miss(&play, VEC3_ZERO), 0.2);
    assert_below(path_miss(&play, toward(1.5f, 3)), 0.4);
    retune(&play, selector.braking, 1);
    assert_below(path_miss(&play, VEC3_ZERO), 0.3);
    retune(&play, selector.acceleration, 1);
    assert_below(path_miss(&play, toward(1.5f, 3)), 0.3);
    amble_world_destroy(play.world);
}

static void a_change_of_driver_is_a_blend(void **state) {
    (void)state;
    static const float speeds[] = {0, PACK_WALK, 3};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        amble_character_desc desc = character_on(generated_set(WALKER_RUNS));
        desc.own_set = generated_pack(PACK_GAITS);
        scene play = open_scene_with(NULL, &desc);
        settle(&play, toward(0, speeds[i]));
        float steady = watch(&play, 2).jump;
        for (int32_t change = 0; change < 6; change++) {
            int32_t driver = change % 2 ? AMBLE_DRIVER_CLIPS : AMBLE_DRIVER_TAKES;
            retune(&play, driver, driver);
            sighting seen = watch(&play, 2.1f);
            assert_int_equal(seen.motion.driver, driver);
            assert_int_equal(strstr(seen.motion.clip, "_Loop") != NULL, driver == AMBLE_DRIVER_CLIPS);
            assert_below(seen.jump, 1.3f * steady + 0.003f);
            assert_int_equal(seen.stumbles, 0);
            assert_near(mean_velocity(&seen).z, speeds[i], 0.1);
        }
        amble_world_destroy(play.world);
    }
}

static void any_step_length_gives_the_same_path(void **state) {
    (void)state;
    static const int32_t rates[] = {60, 240, 30, 4};
    amble_point first = {0};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        scene play = open_pack(PACK_TRANSITIONS);
        for (int32_t wish = 0; wish < 6; wish++) {
            assert_ok(
                amble_move(play.world, play.id, toward(3 * (float)wish, wish % 3 == 2 ? 0 : PACK_WALK)));
            events_over(&play, 3 * rates[i], 1 / (float)rates[i], 0);
        }
        first = i == 0 ? motion_of(&play).position : first;
        assert_below(vec3_length(point_sub(motion_of(&play).position, first)), 0.002);
        amble_world_destroy(play.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_clips_go_at_every_speed_on_feet_that_stay),
        cmocka_unit_test(a_sweep_of_speeds_keeps_the_phase_and_its_markers),
        cmocka_unit_test(three_clips_strafe_and_back_with_stepping_feet),
        cmocka_unit_test(a_kept_facing_stays_while_the_legs_swing_to_the_other_side),
        cmocka_unit_test(three_clips_turn_on_the_spot_by_steps),
        cmocka_unit_test(less_than_the_least_spin_is_left_to_the_chest),
        cmocka_unit_test(a_stance_plays_its_own_clips_and_borrows_what_it_lacks),
        cmocka_unit_test(a_stance_lasts_through_a_rest_and_sets_that_lack_it),
        cmocka_unit_test(a_stick_asks_for_its_pull_of_a_gaits_speed),
        cmocka_unit_test(a_facing_outlives_the_stick_that_asked_for_it),
        cmocka_unit_test(the_motion_mover_goes_only_as_the_loops_do),
        cmocka_unit_test(the_spring_moves_the_place_alike_whatever_the_pack),
        cmocka_unit_test(a_body_that_the_game_places_steps_after_it),
        cmocka_unit_test(tuning_changes_how_it_moves_in_play),
        cmocka_unit_test(each_change_of_state_is_said),
        cmocka_unit_test(the_phase_counts_from_the_middle_of_the_left_stance),
        cmocka_unit_test(the_path_ahead_is_where_it_goes),
        cmocka_unit_test(a_change_of_driver_is_a_blend),
        cmocka_unit_test(any_step_length_gives_the_same_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
