/* Sticks, stances, acts and named clips, through `amble run`. */
#include "pack_support.h"

/* A first character with these keys, alone for this long at 60 Hz. */
static const json_t *play_pack(double seconds, const char *character, const char *script) {
    return play_with(quaternius_set(), format_text("{'seconds': %g, 'characters': [{%s}], 'script': [%s]}",
                                                   seconds, character, script));
}

static const json_t *row_at(const json_t *trace, double seconds) {
    return json_array_get(trace, (size_t)(seconds * 60 + 0.5));
}

/* The first of its kind. `seconds` gets the end of its step. */
static const json_t *event_of(const json_t *trace, const char *kind, double *seconds) {
    for (size_t row = 1; row < json_array_size(trace); row++) {
        const json_t *events = json_object_get(json_array_get(trace, row), "events");
        for (size_t i = 0; i < json_array_size(events); i++) {
            if (strcmp(text_at(json_array_get(events, i), "kind"), kind) == 0) {
                *seconds = number_at(json_array_get(trace, row), "t");
                return json_array_get(events, i);
            }
        }
    }
    fail_msg("there is no \"%s\" event", kind);
    return NULL;
}

static void a_stick_is_read_anew_each_step(void **state) {
    (void)state;
    const json_t *trace =
        play_pack(7, "'speeds': {'walk': 1, 'run': 4}, 'dead_zone': 0.3",
                  "{'t': 0, 'do': 'stick', 'stick': [0, 0.25]},"
                  "{'t': 1, 'do': 'stick', 'stick': [0, 0.5], 'gait': 'run', 'facing': 0.2},"
                  "{'t': 3, 'do': 'tune', 'speeds': {'run': 6}},"
                  "{'t': 5, 'do': 'stick', 'stick': [0, 0]}");
    assert_at(row_at(trace, 1), 0, 0, 0.01);
    assert_near(item_at(row_at(trace, 2), "asked_velocity", 2), 2, 1e-4);
    assert_near(number_at(row_at(trace, 2), "asked_facing"), 0.2, 1e-4);
    assert_near(number_at(row_at(trace, 4.9), "speed"), 3, 0.3);
    assert_near(number_at(row_at(trace, 4.9), "phase"), 0.5, 0.5);
    assert_string_equal(text_at(last_row(trace), "driver"), "clips");
    assert_string_equal(text_at(json_object_get(last_row(trace), "stop"), "reason"), "no_clip");
}

static void the_game_goes_as_its_stick_asks(void **state) {
    (void)state;
    const json_t *trace = play_pack(1, "'moved_by': 'game', 'speeds': {'walk': 2}",
                                    "{'t': 0, 'do': 'stick', 'stick': [0.5, 0]}");
    assert_at(last_row(trace), 1, 0, 1e-4);
}

static const char *walk_tuned(const char *keys) {
    return trace_text(format_text("{'seconds': 2, 'characters': [{%s}], 'script': ["
                                  "{'t': 0, 'do': 'move', 'velocity': [0.7, 0.7]}]}",
                                  keys));
}

static void movers_answer_to_their_other_names(void **state) {
    (void)state;
    static const char *const names[][2] = {{"hybrid", "steered"}, {"data", "motion"}, {"code", "spring"}};
    const char *before = "";
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *trace = walk_tuned(format_text("'moved_by': '%s'", names[i][0]));
        assert_true(strcmp(trace, walk_tuned(format_text("'moved_by': '%s'", names[i][1]))) == 0);
        assert_true(strcmp(trace, before) != 0);
        before = trace;
    }
}

static const char *tour_tuned(const char *keys) {
    play_pack(7, keys,
              "{'t': 0, 'do': 'move', 'velocity': [0, 0], 'facing': 1},"
              "{'t': 1, 'do': 'move', 'velocity': [0, 0.5]},"
              "{'t': 2, 'do': 'move', 'velocity': [3, 0]}, {'t': 4, 'do': 'move', 'velocity': [0, 0]},"
              "{'t': 5.5, 'do': 'jump', 'height': 1}");
    return read_whole_file(scratch_path("pack.jsonl"), NULL);
}

static void each_key_of_the_selector_changes_the_motion(void **state) {
    (void)state;
    static const char *const keys[] = {"'selector': {'acceleration': 1}",
                                       "'selector': {'braking': 1}",
                                       "'selector': {'turning': 0.5}",
                                       "'selector': {'adjust': 0}",
                                       "'selector': {'least_spin': 3}",
                                       "'selector': {'still': 1}",
                                       "'blend': 1",
                                       "'land_speed': 100"};
    const char *usual = tour_tuned("");
    assert_true(
        strcmp(usual, tour_tuned("'driver': 'from_sets', 'speeds': {'walk': null}, 'leap_speed': 3")) == 0);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (strcmp(usual, tour_tuned(keys[i])) == 0) {
            fail_msg("%s changed nothing", keys[i]);
        }
    }
}

static void the_driver_changes_in_play(void **state) {
    (void)state;
    small_set();
    const json_t *trace = play_pack(
        3, "'own_set': 'small.amble'",
        "{'t': 0, 'do': 'move', 'velocity': [0, 1.1]}, {'t': 1.5, 'do': 'tune', 'driver': 'clips'}");
    assert_string_equal(text_at(row_at(trace, 1.4), "driver"), "takes");
    assert_contains(text_at(row_at(trace, 1.4), "clip"), "small");
    assert_string_equal(text_at(last_row(trace), "driver"), "clips");
    assert_contains(text_at(last_row(trace), "clip"), "Walk_Loop");
}

static void a_character_starts_in_a_stance_and_leaves_it(void **state) {
    (void)state;
    const json_t *trace = play_pack(2, "'stance': 'crouch'", "{'t': 0.5, 'do': 'stance', 'name': ''}");
    const json_t *first = json_array_get(trace, 1);
    assert_string_equal(text_at(first, "stance"), "crouch");
    assert_string_equal(text_at(last_row(trace), "stance"), "");
    assert_true(item_at(json_object_get(first, "joints"), "hips", 1) <
                item_at(json_object_get(last_row(trace), "joints"), "hips", 1) - 0.2);
}

static void an_act_is_traced_from_its_start_to_its_exit(void **state) {
    (void)state;
    const json_t *trace =
        play_pack(1.5, "",
                  "{'t': 0, 'do': 'act', 'name': 'Sword_Attack', 'entry': 0.2, 'rate': 2,"
                  "'mirrored': true, 'fade_in': 0.1, 'fade_out': 0.1, 'exit_marker': 'cancel'},"
                  "{'t': 0.1, 'do': 'move', 'velocity': [0, 1]}");
    double seconds = 0;
    assert_string_equal(text_at(event_of(trace, "started", &seconds), "name"), "Sword_Attack");
    const json_t *hit = event_of(trace, "marker", &seconds);
    assert_string_equal(text_at(hit, "name"), "hit");
    assert_string_equal(text_at(hit, "clip"), "Sword_Attack");
    assert_string_equal(text_at(event_of(trace, "done", &seconds), "reason"), "exited");
    assert_near(seconds, (1 - 0.2) / 2, 0.05);
    assert_true(flag_at(row_at(trace, 0.2), "committed") && flag_at(row_at(trace, 0.2), "mirrored"));
    assert_near(number_at(row_at(trace, 0.2), "exit"), 1, 0.01);
    assert_false(flag_at(last_row(trace), "acting"));
}

static void an_act_goes_as_far_whoever_moves_the_character(void **state) {
    (void)state;
    static const char *const movers[] = {"'moved_by': 'steered'", "'moved_by': 'game'"};
    for (size_t i = 0; i < COUNT_OF(movers); i++) {
        const json_t *trace = play_pack(2, movers[i],
                                        "{'t': 0.1, 'do': 'act', 'name': 'Punch_Jab', 'dash': 2,"
                                        "'dash_seconds': 0.3, 'direction': 1.5708, 'angle': 0.5}");
        assert_at(last_row(trace), 2, 0, 0.03);
        assert_near(number_at(last_row(trace), "facing"), 1.5708 - 0.5, 0.05);
        trace = play_pack(2, movers[i], "{'t': 0.1, 'do': 'act', 'name': 'Sword_Attack_RM', 'travel': 0.5}");
        assert_at(last_row(trace), 0, 0.75, 0.05);
    }
}

static void an_act_lunges_at_a_point_or_a_character(void **state) {
    (void)state;
    static const char *const targets[] = {"[2, 0, 0]", "'foe'"};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        const json_t *trace = play_with(
            quaternius_set(),
            format_text(
                "{'seconds': 2, 'characters': [{}, {'name': 'foe', 'at': [2, 0, 0]}], 'script': [{'t': 0, "
                "'do': 'act',"
                "'name': 'Sword_Attack', 'target': %s, 'lunge': 3, 'reach': 0.8, 'strike_marker': 'hit'}]}",
                targets[i]));
        assert_at(json_array_get(trace, json_array_size(trace) - 2), 1.2, 0, 0.1);
    }
}

static void a_held_act_lasts_until_it_is_stopped_or_the_character_rests(void **state) {
    (void)state;
    static const char *const ends[] = {"stop_act", "rest"};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const json_t *trace = play_pack(4, "",
                                        format_text("{'t': 0, 'do': 'act', 'name': 'Hit_Chest', 'hold': "
                                                    "true}, {'t': 1, 'do': 'stick', 'stick': [0, 1]},"
                                                    "{'t': 2, 'do': '%s'}",
                                                    ends[i]));
        double seconds = 0;
        assert_string_equal(text_at(event_of(trace, "done", &seconds), "reason"), "cancelled");
        assert_near(seconds, 2, 0.02);
        assert_string_equal(text_at(last_row(trace), "state"), i == 0 ? "move" : "idle");
    }
}

static double speed_of_mix(const char *clips) {
    const json_t *trace = play_pack(2, "", format_text("{'t': 0, 'do': 'play_clips', 'clips': {%s}}", clips));
    assert_string_equal(text_at(last_row(trace), "state"), "action");
    return number_at(last_row(trace), "speed");
}

static void named_clips_play_by_their_weights(void **state) {
    (void)state;
    double walk = speed_of_mix("'Walk_Loop': 1"), jog = speed_of_mix("'Jog_Fwd_Loop': 1");
    double mixed = speed_of_mix("'Walk_Loop': 3, 'Jog_Fwd_Loop': 1");
    assert_true(mixed > walk + 0.3 && mixed < (walk + jog) / 2);
}

static void a_wrong_name_or_number_stops_the_play_before_it_starts(void **state) {
    (void)state;
    static const char *const slips[][2] = {
        {"'act', 'name': 'Rol'", "no clip 'Rol'; the nearest are 'Roll', 'Roll_RM'"},
        {"'act', 'name': 'Roll', 'exit_marker': 'cancle'", "the nearest is 'cancel'"},
        {"'act', 'name': 'Punch_Jab', 'strike_marker': 'hti'", "'hit'"},
        {"'act', 'name': 'Roll', 'entry': 5", "entry must be 0 to"},
        {"'act', 'name': 'Roll', 'exit': 1, 'exit_marker': 'cancel'", "not both"},
        {"'act', 'name': 'Roll', 'dahs': 1", "the nearest is 'dash'"},
        {"'act', 'name': 'Roll', 'target': 'foe'", "no character is named 'foe'"},
        {"'act', 'name': 'Roll', 'target': 'hero'", "its own 'target'"},
        {"'act', 'name': 'Roll', 'target': 3", "name, or a point"},
        {"'act', 'name': 'Roll', 'object': {'at': [0, 0, 1]}", "an 'object' is for jump, hurdle"},
        {"'act'", "'name' is missing"},
        {"'stance', 'name': 'crouched'", "no stance 'crouched'; the nearest are 'crouch'"},
        {"'play_clips', 'clips': {'Walk': 1}", "'Walk_Loop'"},
        {"'play_clips', 'clips': {}", "1 to 4 names"},
        {"'play_clips', 'clips': {'a': 1, 'b': 1, 'c': 1, 'd': 1, 'e': 1}", "1 to 4 names"},
        {"'play_clips', 'clips': {'Roll': 0}", "needs a weight"},
        {"'stick', 'stick': [0, 1], 'gait': 'stand'", "one of 'walk'"},
        {"'tune', 'selector': {'brakng': 1}", "the nearest is 'braking'"},
        {"'tune', 'speeds': {'run': 0}", "from 0.01 to 1000"},
    };
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        /* The line is due after the end, so only a check beforehand can find it. */
        const char *scenario = write_json(
            "bad.json", format_text("{'seconds': 0.1, 'script': [\n{'t': 9, 'do': %s}]}", slips[i][0]));
        assert_refused(run_amble("run", scenario, "--set", quaternius_set()),
                       "bad.json, line 2:", with_quotes(slips[i][1]));
    }
    const char *scenario = write_json("bad.json", "{'seconds': 1,\n'characters': [{'stance': 'sowrd'}]}");
    assert_refused(run_amble("run", scenario, "--set", quaternius_set()), "bad.json, line 2:", "\"sword\"");
}

static void names_are_checked_against_the_sets_of_their_moment(void **state) {
    (void)state;
    quaternius_set();
    static const char form[] =
        "{'seconds': 0.1, 'script': [{'t': 5, 'do': 'give_set', 'set': 'quaternius.amble'},"
        "\n{'t': %d, 'do': 'act', 'name': 'Roll'}]}";
    assert_done(run_amble("run", write_json("late.json", format_text(form, 6)), "--set", small_set()));
    assert_refused(run_amble("run", write_json("early.json", format_text(form, 4)), "--set", small_set()),
                   "early.json, line 2:", "no clip \"Roll\"");
}

static void a_rest_pose_is_one_of_the_bodys_own_clips(void **state) {
    (void)state;
    small_set();
    const char *plain = walk_tuned("'character': 'small.bvh'");
    assert_true(
        strcmp(plain, walk_tuned("'character': 'small.bvh', 'rest_pose': {'clip': 'small', 'at': 3}")) != 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stick_is_read_anew_each_step),
        cmocka_unit_test(the_game_goes_as_its_stick_asks),
        cmocka_unit_test(movers_answer_to_their_other_names),
        cmocka_unit_test(each_key_of_the_selector_changes_the_motion),
        cmocka_unit_test(the_driver_changes_in_play),
        cmocka_unit_test(a_character_starts_in_a_stance_and_leaves_it),
        cmocka_unit_test(an_act_is_traced_from_its_start_to_its_exit),
        cmocka_unit_test(an_act_goes_as_far_whoever_moves_the_character),
        cmocka_unit_test(an_act_lunges_at_a_point_or_a_character),
        cmocka_unit_test(a_held_act_lasts_until_it_is_stopped_or_the_character_rests),
        cmocka_unit_test(named_clips_play_by_their_weights),
        cmocka_unit_test(a_wrong_name_or_number_stops_the_play_before_it_starts),
        cmocka_unit_test(names_are_checked_against_the_sets_of_their_moment),
        cmocka_unit_test(a_rest_pose_is_one_of_the_bodys_own_clips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
