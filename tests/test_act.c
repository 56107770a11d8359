/* Acts, under each driver. */
#include "support/theatre.h"

#include <string.h>

#define ROLL_METRES 1.75f

static const float step_lengths[] = {1.0f / 240, 1.0f / 144, TICK, 0.021f, 1.0f / 30, 0.1f, 0.25f};

static sighting perform(const scene *play, const amble_act_desc *act) {
    sighting seen = {0};
    begin_act(play, act);
    await(play, AMBLE_EVENT_DONE, &seen);
    return seen;
}

static sighting perform_alone(void **state, const amble_act_desc *act) {
    scene play = open_actor(state);
    sighting seen = perform(&play, act);
    amble_world_destroy(play.world);
    return seen;
}

static void an_act_carries_the_body_and_hands_it_back(void **state) {
    scene play = open_actor(state);
    amble_act_desc act = act_of("Roll");
    sighting seen = perform(&play, &act);
    assert_near(seen.seconds, 2, 2.1 * TICK);
    assert_below(vec3_distance(seen.travel, toward(0, ROLL_METRES)), 0.02);
    assert_below(seen.slide, 0.03);
    assert_true(seen.states >> AMBLE_STATE_ACTION & 1U);
    assert_string_equal(seen.last[AMBLE_EVENT_STARTED].name, "Roll");
    assert_string_equal(seen.last[AMBLE_EVENT_DONE].name, "Roll");
    assert_int_equal(seen.last[AMBLE_EVENT_DONE].reason, AMBLE_REASON_NONE);
    assert_int_equal(seen.last[AMBLE_EVENT_DONE].own, *state != NULL);
    assert_false(seen.motion.acting);
    pass(&play, 0.5f);
    assert_stands(&play);
    amble_world_destroy(play.world);
}

static void a_dash_goes_its_distance_from_a_stand_or_a_run(void **state) {
    static const float speeds[] = {0, 1.3f, 3.3f}, headings[] = {0, 1.2f, AMB_PI};
    static const float dashes[][2] = {{1.5f, 0.12f}, {0.2f, 0.5f}, {4, 0.01f}, {3, 2}};
    for (size_t i = 0; i < 9 * COUNT_OF(dashes); i++) {
        scene play = open_actor(state);
        settle(&play, toward(0, speeds[i % 3]));
        assert_ok(amble_move(play.world, play.id, VEC3_ZERO));
        amble_act_desc act = act_of("Punch");
        act.direction = headings[i / 3 % 3];
        act.dash = dashes[i / 9][0];
        act.dash_seconds = dashes[i / 9][1];
        begin_act(&play, &act);
        amble_point from = motion_of(&play).position;
        amble_vec3 wanted = toward(act.direction, act.dash);
        pass(&play, act.dash_seconds + 2 * TICK);
        assert_below(vec3_distance(point_sub(motion_of(&play).position, from), wanted), 0.02);
        pass(&play, 3);
        assert_below(vec3_distance(point_sub(motion_of(&play).position, from), wanted), 0.02);
        amble_world_destroy(play.world);
    }
}

static void a_dash_adds_to_the_clips_travel_at_any_step_length(void **state) {
    for (size_t i = 0; i < COUNT_OF(step_lengths); i++) {
        scene play = open_actor(state);
        amble_act_desc act = act_of("Roll");
        act.dash = 1.5f;
        begin_act(&play, &act);
        events_over(&play, amb_round(2 / step_lengths[i]), step_lengths[i], 0);
        assert_near(motion_of(&play).position.z, ROLL_METRES + 1.5f, 0.02);
        amble_world_destroy(play.world);
    }
}

static void a_move_takes_over_within_a_step_of_the_exit_window(void **state) {
    static const struct {
        float exit, rate, entry, opens;
        const char *marker;
    } cases[] = {{AMBLE_UNSET, 1, 0, 0.9f, NULL},
                 {0.31f, 1, 0, 0.31f, NULL},
                 {0.2f, 1, 0, 0.5f, "hit"},
                 {1, 2, 0.2f, 1, NULL}};
    for (size_t i = 0; i < COUNT_OF(cases) * COUNT_OF(step_lengths); i++) {
        size_t which = i % COUNT_OF(cases);
        float seconds = step_lengths[i / COUNT_OF(cases)];
        scene play = open_actor(state);
        amble_act_desc act = act_of("Punch");
        act.exit = cases[which].exit;
        act.exit_marker = cases[which].marker;
        act.rate = cases[which].rate;
        act.entry = cases[which].entry;
        begin_act(&play, &act);
        assert_ok(amble_move(play.world, play.id, toward(1, 1.3f)));
        assert_near(motion_of(&play).exit, cases[which].opens, 1e-4);
        float opens = (cases[which].opens - act.entry) / act.rate, clock = 0;
        while (clock < 2 && motion_of(&play).acting) {
            assert_true(motion_of(&play).committed || clock > opens - 1.01f * TICK);
            assert_below(motion_of(&play).speed, 0.01);
            assert_ok(amble_step(play.world, seconds));
            clock += seconds;
        }
        /* The step that it took over in began at `clock - seconds`. */
        assert_true(clock > opens && clock - seconds < opens + 1.01f * TICK);
        amble_world_destroy(play.world);
    }
}

static void with_no_move_it_plays_out_past_its_exit_window(void **state) {
    scene play = open_actor(state);
    amble_act_desc act = act_of("Punch");
    begin_act(&play, &act);
    assert_true(motion_of(&play).acting && motion_of(&play).committed);
    pass(&play, 1.2f);
    assert_true(motion_of(&play).acting && !motion_of(&play).committed);
    assert_ok(amble_move(play.world, play.id, toward(0, 1.3f)));
    sighting seen = watch(&play, TICK);
    assert_int_equal(seen.last[AMBLE_EVENT_DONE].reason, AMBLE_REASON_EXITED);
    assert_near(seen.last[AMBLE_EVENT_DONE].amount, 1.2, TICK);
    assert_int_equal(watch(&play, 3).kinds[AMBLE_EVENT_ENDED], 0);
    assert_near(motion_of(&play).speed, 1.3, 0.15);
    amble_world_destroy(play.world);
}

static void it_is_committed_for_as_long_as_its_dash_lasts(void **state) {
    scene play = open_actor(state);
    amble_act_desc act = act_of("Punch");
    act.exit = 0;
    act.dash = 2;
    act.dash_seconds = 0.5f;
    begin_act(&play, &act);
    assert_ok(amble_move(play.world, play.id, toward(0, 1.3f)));
    pass(&play, 0.4f);
    assert_true(motion_of(&play).committed);
    pass(&play, 0.15f);
    assert_false(motion_of(&play).acting);
    amble_world_destroy(play.world);
}

static void its_travel_takes_the_direction_asked(void **state) {
    amble_act_desc act = act_of("Dodge_Left");
    sighting seen = perform_alone(state, &act);
    assert_near(vec3_heading(seen.travel), AMB_PI / 2, 0.03);
    assert_below(seen.motion.facing, 0.02);
    act.mirrored = true;
    assert_near(vec3_heading(perform_alone(state, &act).travel), -AMB_PI / 2, 0.03);

    act.mirrored = false;
    act.direction = -2;
    seen = perform_alone(state, &act);
    assert_near(vec3_heading(seen.travel), -2, 0.03);
    assert_below(amb_wrap(seen.motion.facing + 2 + AMB_PI / 2), 0.03);
    act.angle = 0.5f;
    assert_near(perform_alone(state, &act).motion.facing, -2.5, 0.03);
}

static void it_turns_in_the_time_asked(void **state) {
    static const float times[] = {0, 0.12f, 0.8f};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        scene play = open_actor(state);
        amble_act_desc act = act_of("Punch");
        act.direction = 2;
        act.turn_seconds = times[i];
        begin_act(&play, &act);
        pass(&play, times[i] / 2);
        assert_near(motion_of(&play).facing, times[i] > 0, 0.25);
        pass(&play, times[i] / 2 + TICK);
        assert_near(motion_of(&play).facing, 2, 0.01);
        amble_world_destroy(play.world);
    }
}

static void entry_and_rate_set_its_clock(void **state) {
    scene play = open_actor(state);
    amble_act_desc act = act_of("Punch");
    act.entry = 0.6f;
    act.rate = 0.5f;
    begin_act(&play, &act);
    assert_string_equal(events_over(&play, 60, TICK, 1U << AMBLE_EVENT_MARKER).text, "cancel");
    assert_near(motion_of(&play).clip_seconds, 1.1, 0.001);
    assert_near(motion_of(&play).rate, 0.5, 0.001);
    amble_world_destroy(play.world);

    act = act_of("Roll");
    act.rate = 2;
    sighting seen = perform_alone(state, &act);
    assert_near(seen.seconds, 1, 2.1 * TICK);
    assert_near(seen.travel.z, ROLL_METRES, 0.02);
}

static void it_takes_the_shares_of_travel_asked(void **state) {
    static const float shares[] = {0, 0.5f, 2};
    amble_act_desc act = act_of("Roll");
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        act.travel = shares[i];
        assert_near(perform_alone(state, &act).travel.z, shares[i] * ROLL_METRES, 0.02);
    }
    act.travel_changes = 0.7f;
    act.travel = 1;
    act.travel_after = 0;
    float before = perform_alone(state, &act).travel.z;
    act.travel = 0;
    act.travel_after = 1;
    assert_near(before, ROLL_METRES / 2, 0.2);
    assert_near(before + perform_alone(state, &act).travel.z, ROLL_METRES, 0.02);
}

static float hand_height(const scene *play) {
    return (float)places_of(play, 1).roles[AMBLE_ROLE_LEFT_HAND].y;
}

static void it_fades_in_and_out_in_the_times_asked(void **state) {
    float risen[2], fallen[2];
    for (size_t slow = 0; slow < 2; slow++) {
        scene play = open_actor(state);
        float hanging = hand_height(&play);
        amble_act_desc act = act_of("Punch");
        act.entry = 0.7f; /* with its hand up */
        act.rate = 0.01f;
        act.fade_in = slow ? 1.5f : 0.1f;
        act.fade_out = slow ? 0.1f : 1.5f;
        begin_act(&play, &act);
        pass(&play, 0.15f);
        risen[slow] = hand_height(&play) - hanging;
        pass(&play, 1.5f);
        assert_ok(amble_stop_act(play.world, play.id));
        pass(&play, 0.15f);
        fallen[slow] = hand_height(&play) - hanging;
        amble_world_destroy(play.world);
    }
    assert_true(risen[0] > 0.8f && risen[1] < 0.2f);
    assert_true(fallen[0] > 0.8f && fallen[1] < 0.05f);
}

static void one_that_holds_stays_until_it_is_stopped(void **state) {
    static const char *const clips[] = {"Roll", "Dance_Loop"};
    for (size_t loops = 0; loops < 2; loops++) {
        scene play = open_actor(state);
        amble_act_desc act = act_of(clips[loops]);
        act.hold = true;
        begin_act(&play, &act);
        assert_ok(amble_move(play.world, play.id, toward(0, 1.3f)));
        sighting seen = watch(&play, 4.5f);
        assert_true(seen.motion.committed);
        assert_below(seen.motion.speed, 0.001);
        assert_int_equal(seen.kinds[AMBLE_EVENT_LOOP], loops ? 4 : 0);
        assert_int_equal(seen.kinds[AMBLE_EVENT_ENDED], !loops);
        assert_ok(amble_stop_act(play.world, play.id));
        assert_false(motion_of(&play).acting);
        seen = watch(&play, 3);
        assert_int_equal(seen.last[AMBLE_EVENT_DONE].reason, AMBLE_REASON_CANCELLED);
        assert_int_equal(seen.motion.state, AMBLE_STATE_MOVE);
        amble_world_destroy(play.world);
    }
}

static amble_act_desc lunge_of(float metres) {
    amble_act_desc act = act_of("Punch");
    act.strike_marker = "cancel";
    act.lunge = metres;
    act.reach = 0.8f;
    return act;
}

static void assert_strikes(const scene *play, amble_point target, float distance) {
    amble_motion motion = motion_of(play);
    amble_vec3 to = point_sub(target, motion.position);
    assert_near(vec3_length(to), distance, 0.05);
    assert_below(amb_wrap(vec3_heading(to) - motion.facing), 0.06);
}

static void it_turns_and_lunges_to_a_point_but_no_further_than_allowed(void **state) {
    static const float cases[][3] = {{3, 5, 0.8f}, {3, 1, 2}, {3, 0, 3}, {0.5f, 5, 0.5f}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scene play = open_actor(state);
        amble_act_desc act = lunge_of(cases[i][1]);
        amble_point target = point_add((amble_point){0}, toward(2.5f, cases[i][0]));
        begin_act(&play, &act);
        assert_ok(amble_act_target(play.world, play.id, target));
        pass(&play, 0.9f);
        assert_strikes(&play, target, cases[i][2]);
        /* Once it has struck it follows no more. */
        pass(&play, TICK);
        assert_ok(amble_act_target(play.world, play.id, (amble_point){9, 0, 9}));
        pass(&play, 0.4f);
        assert_strikes(&play, target, cases[i][2]);
        amble_world_destroy(play.world);
    }
}

static void it_follows_a_character_that_moves_and_outlasts_one_that_goes(void **state) {
    scene play = open_actor(state), other = play;
    amble_character_desc desc = actor_of(state);
    desc.position = (amble_point){-3, 0, 2};
    other.id = amble_spawn(play.world, &desc, NULL);
    settle(&other, toward(AMB_PI / 2, 1));
    amble_act_desc act = lunge_of(5);
    act.target = other.id;
    begin_act(&play, &act);
    pass(&play, 0.9f);
    assert_strikes(&play, motion_of(&other).position, 0.8f);

    pass(&play, 2);
    begin_act(&play, &act);
    pass(&play, 0.2f);
    amble_point last = motion_of(&other).position;
    assert_ok(amble_despawn(play.world, other.id));
    pass(&play, 0.7f);
    assert_strikes(&play, last, 0.8f);
    assert_int_equal(amble_act(play.world, play.id, &act, NULL), AMBLE_ERROR_STALE_ID);
    amble_world_destroy(play.world);
}

static void a_lunge_from_a_run_does_not_overshoot(void **state) {
    scene play = open_actor(state);
    settle(&play, toward(0, 3.3f));
    amble_act_desc act = lunge_of(3);
    act.strike_marker = "hit";
    amble_point target = point_add(motion_of(&play).position, toward(0.8f, 1.1f));
    begin_act(&play, &act);
    assert_ok(amble_act_target(play.world, play.id, target));
    pass(&play, 0.5f);
    assert_strikes(&play, target, 0.8f);
    amble_world_destroy(play.world);
}

static void another_act_cuts_in_with_no_pop(void **state) {
    scene play = open_actor(state);
    settle(&play, toward(0, 3.3f));
    float running = watch(&play, 1).jump;
    amble_act_desc act = act_of("Roll");
    begin_act(&play, &act);
    assert_below(watch(&play, 0.6f).jump, 1.2f * running);
    act.clip = "Dodge_Left";
    begin_act(&play, &act);
    sighting seen = watch(&play, 1);
    assert_below(seen.jump, 1.2f * running);
    assert_string_equal(seen.last[AMBLE_EVENT_DONE].name, "Roll");
    assert_int_equal(seen.last[AMBLE_EVENT_DONE].reason, AMBLE_REASON_REPLACED);
    assert_string_equal(seen.motion.clip, "Dodge_Left");
    seen = watch(&play, 4);
    assert_below(seen.jump, 1.3f * running);
    assert_near(seen.motion.speed, 3.3, 0.2);
    amble_world_destroy(play.world);
}

static void rest_drops_everything_at_once(void **state) {
    scene play = open_actor(state);
    float hanging = hand_height(&play);
    settle(&play, toward(1, 3));
    amble_act_desc act = act_of("Punch");
    begin_act(&play, &act);
    pass(&play, 0.7f);
    amble_motion before = motion_of(&play);
    assert_ok(amble_rest(play.world, play.id));
    assert_near(hand_height(&play), hanging, 0.02);
    assert_false(motion_of(&play).acting);
    assert_near(motion_of(&play).facing, before.facing, 1e-5);
    assert_string_equal(events_over(&play, 1, TICK, UINT32_MAX).text, "done idle");
    assert_stands(&play);
    amble_world_destroy(play.world);
}

static void it_carries_the_place_under_every_mover_but_the_games(void **state) {
    for (int32_t mover = AMBLE_MOVER_STEERED; mover <= AMBLE_MOVER_GAME; mover++) {
        scene play = open_actor(state);
        retune(&play, mover, mover);
        amble_act_desc act = act_of("Roll");
        act.direction = 1;
        sighting seen = perform(&play, &act);
        assert_below(vec3_distance(seen.travel, toward(1, mover == AMBLE_MOVER_GAME ? 0 : ROLL_METRES)),
                     0.02);
        assert_below(seen.stray, 0.5);
        amble_world_destroy(play.world);
    }
}

static amble_point go_as_carried(const void *user, const amble_motion *motion) {
    (void)user;
    return point_add(motion->position, vec3_scale(motion->carried, TICK));
}

static void a_game_that_owns_the_place_is_told_the_travel(void **state) {
    scene play = open_actor(state);
    retune(&play, mover, AMBLE_MOVER_GAME);
    amble_act_desc act = act_of("Roll");
    act.dash = 0.5f;
    begin_act(&play, &act);
    sighting seen = {0};
    look(&play, 0, &seen);
    for (int32_t step = 0; step < 120; step++) {
        step_controlled(&play, go_as_carried, NULL, &seen);
    }
    assert_near(seen.travel.z, ROLL_METRES + 0.5f, 0.02);
    assert_int_equal(seen.kinds[AMBLE_EVENT_DONE], 0);
    amble_world_destroy(play.world);
}

static void numbers_out_of_range_are_named_and_change_nothing(void **state) {
    scene play = open_actor(state);
    uint64_t hash = amble_world_hash(play.world);
    amble_error error = {0};
    amble_act_desc act = act_of("Roll");
    act.entry = 3;
    assert_int_equal(amble_act(play.world, play.id, &act, &error), AMBLE_ERROR_RANGE);
    assert_contains(error.message, "entry must be 0 to 2");
    act = act_of("Roll");
    act.dash = NAN;
    assert_int_equal(amble_act(play.world, play.id, &act, &error), AMBLE_ERROR_NOT_FINITE);
    assert_contains(error.message, "dash");
    act = act_of(NULL);
    assert_int_equal(amble_act(play.world, play.id, &act, NULL), AMBLE_ERROR_ARGUMENT);
    assert_int_equal(amble_act(play.world, play.id, NULL, NULL), AMBLE_ERROR_ARGUMENT);
    assert_true(amble_world_hash(play.world) == hash);
    amble_world_destroy(play.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_act_carries_the_body_and_hands_it_back),
        cmocka_unit_test(a_dash_goes_its_distance_from_a_stand_or_a_run),
        cmocka_unit_test(a_dash_adds_to_the_clips_travel_at_any_step_length),
        cmocka_unit_test(a_move_takes_over_within_a_step_of_the_exit_window),
        cmocka_unit_test(with_no_move_it_plays_out_past_its_exit_window),
        cmocka_unit_test(it_is_committed_for_as_long_as_its_dash_lasts),
        cmocka_unit_test(its_travel_takes_the_direction_asked),
        cmocka_unit_test(it_turns_in_the_time_asked),
        cmocka_unit_test(entry_and_rate_set_its_clock),
        cmocka_unit_test(it_takes_the_shares_of_travel_asked),
        cmocka_unit_test(it_fades_in_and_out_in_the_times_asked),
        cmocka_unit_test(one_that_holds_stays_until_it_is_stopped),
        cmocka_unit_test(it_turns_and_lunges_to_a_point_but_no_further_than_allowed),
        cmocka_unit_test(it_follows_a_character_that_moves_and_outlasts_one_that_goes),
        cmocka_unit_test(a_lunge_from_a_run_does_not_overshoot),
        cmocka_unit_test(another_act_cuts_in_with_no_pop),
        cmocka_unit_test(rest_drops_everything_at_once),
        cmocka_unit_test(it_carries_the_place_under_every_mover_but_the_games),
        cmocka_unit_test(a_game_that_owns_the_place_is_told_the_travel),
        cmocka_unit_test(numbers_out_of_range_are_named_and_change_nothing),
    };
    return run_under_both_drivers(tests);
}
