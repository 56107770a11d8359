/* Scenarios and traces, through `amble run`. */
#include "trace_support.h"

#include <amble/import.h>

#include <string.h>

static void a_trace_has_a_line_for_each_step_and_character(void **state) {
    (void)state;
    static const char *const names[] = {"hero", "\"odd\"\n\001\\"};
    const json_t *trace =
        play("{'seconds': 0.5, 'hz': 30, 'blocks': [], 'characters': [{'name': 'hero', 'driver': 'takes'},"
             "{'name': '\\'odd\\'\\n\\u0001\\\\', 'at': [100000.25, 0, -3], 'facing': 1.5}]}");
    const json_t *header = json_array_get(trace, 0);
    assert_near(number_at(header, "hz"), 30, 0);
    assert_int_equal(json_array_size(trace), 1 + 2 * 15);
    for (size_t i = 0; i < 30; i++) {
        const json_t *row = json_array_get(trace, i + 1), *joints = json_object_get(row, "joints");
        const json_t *rest = json_object_get(json_object_get(header, "rest"), names[i % 2]);
        size_t step = i / 2 + 1;
        assert_near(number_at(row, "t"), (double)step / 30, 1e-6);
        assert_string_equal(text_at(row, "character"), names[i % 2]);
        assert_string_equal(text_at(row, "state"), "idle");
        assert_at(row, i % 2 ? 100000.25 : 0, i % 2 ? -3 : 0, 0.02);
        assert_near(number_at(row, "facing"), i % 2 ? 1.5 : 0, 0.05);
        assert_int_equal(json_object_size(joints), json_object_size(rest));
        assert_near(item_at(joints, "hips", 0), item_at(row, "position", 0), 0.1);
        assert_near(item_at(joints, "leftFoot", 1), item_at(rest, "leftFoot", 1), 0.02);
        assert_true(json_is_array(json_object_get(row, "events")));
        assert_true(json_is_boolean(json_object_get(row, "mirrored")));
    }
}

static void a_line_acts_before_the_first_step_that_starts_at_or_after_its_time(void **state) {
    (void)state;
    static const struct {
        const char *time;
        size_t still_steps;
    } cases[] = {{"0", 0}, {"0.1", 6}, {"0.1000005", 6}, {"0.100002", 7}, {"0.09", 6}, {"0.016667", 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const json_t *trace = play(format_text("{'seconds': 0.2, 'characters': [{'moved_by': 'game'}],"
                                               "'script': [{'t': %s, 'do': 'move', 'velocity': [0, 3]}]}",
                                               cases[i].time));
        assert_at(last_row(trace), 0, 3.0 * (double)(12 - cases[i].still_steps) / 60, 1e-6);
    }
}

static void lines_act_by_time_and_then_as_written(void **state) {
    (void)state;
    const json_t *trace =
        play("{'seconds': 2, 'characters': [{'name': 'a'}, {'name': 'b', 'moved_by': 'game'}], 'script': ["
             "{'t': 1, 'who': 'b', 'do': 'move', 'velocity': [9, 9]},"
             "{'t': 1, 'who': 'b', 'do': 'move', 'velocity': [-2, 0]},"
             "{'t': 0, 'who': 'b', 'do': 'move', 'velocity': [0, 1], 'facing': 1}]}");
    assert_near(number_at(json_array_get(trace, 2), "facing"), 1, 1e-5);
    assert_at(last_row(trace), -2, 1, 1e-6);
    assert_near(number_at(last_row(trace), "facing"), -1.570796, 1e-5);
    assert_at(json_array_get(trace, json_array_size(trace) - 2), 0, 0, 0.02);
}

static void a_walk_is_traced_with_its_steps_and_is_the_same_each_time(void **state) {
    (void)state;
    const char *scenario = "{'seconds': 5, 'script': [{'t': 0, 'do': 'move', 'velocity': [0, 1.2]}]}";
    const char *trace = trace_text(scenario);
    assert_string_equal(trace, trace_text(scenario));
    assert_in_range(count_of_text(trace, with_quotes("{'kind':'step','name':'left'")), 3, 7);
    const json_t *row = last_row(play(scenario));
    assert_at(row, 0, 5.5, 0.8);
    assert_contains(text_at(row, "clip"), "small");
}

static void a_path_is_followed_to_its_end(void **state) {
    (void)state;
    static const char *const form =
        "{'seconds': 6, 'characters': [{'moved_by': '%s', 'at': [1, 0, 0]}], 'script': [{'t': 1, 'do': "
        "'move_along',"
        "'path': [{'seconds': 2, 'at': [1, 0, 2]}, {'seconds': 3, 'at': [2, 0, 2], 'facing': 0.5}]}]}";
    const json_t *trace = play(format_text(form, "game"));
    assert_at(json_array_get(trace, 120), 1, 1, 1e-6);
    assert_at(last_row(trace), 2, 2, 1e-6);
    assert_near(number_at(last_row(trace), "facing"), 0.5, 1e-5);
    assert_at(last_row(play(format_text(form, "spring"))), 2, 2, 0.5);
}

static void a_character_can_be_placed_and_handed_to_the_game(void **state) {
    (void)state;
    const json_t *trace = play("{'seconds': 2, 'script': [{'t': 0.5, 'do': 'place', 'at': [20, 0, 30]},"
                               "{'t': 1, 'do': 'tune', 'moved_by': 'game', 'warp': {'longest_stride': 1.5}},"
                               "{'t': 1, 'do': 'move', 'velocity': [2, 0]}]}");
    assert_at(json_array_get(trace, 31), 20, 30, 0.01);
    assert_at(last_row(trace), 22, 30, 0.02);
}

static void the_game_walks_its_character_up_a_block(void **state) {
    (void)state;
    const json_t *trace =
        play("{'seconds': 2, 'blocks': [{'min': [-1, 1], 'max': [1, 3], 'top': [0, 0.4]}],"
             "'characters': [{'moved_by': 'game'}], 'script': [{'t': 0, 'do': 'move', 'velocity': [0, 1]}]}");
    assert_near(item_at(last_row(trace), "position", 1), 0.2, 1e-5);
}

static void a_set_can_come_after_the_start(void **state) {
    (void)state;
    const char *scenario = "{'seconds': 1, 'characters': [{'set': null}],"
                           "'script': [{'t': 0.5, 'do': 'give_set', 'own_set': 'small.amble'},"
                           "{'t': 0, 'do': 'move', 'velocity': [0, 1]}]}";
    assert_int_equal(count_of_text(trace_text(scenario), with_quotes("'kind':'ready'")), 1);
    const json_t *trace = play(scenario);
    assert_string_equal(text_at(json_array_get(trace, 30), "clip"), "");
    assert_contains(text_at(last_row(trace), "clip"), "small");
}

static void a_character_can_name_its_own_body_and_set(void **state) {
    (void)state;
    small_set();
    const char *scenario = write_json(
        "own.json", "{'seconds': 0.1, 'characters': [{'character': 'small.bvh', 'set': 'small.amble'}]}");
    program_result result = run_amble("run", scenario, "--trace", scratch_path("own.jsonl"));
    assert_done(result);
    char *header = read_whole_file(scratch_path("own.jsonl"), NULL);
    header[strcspn(header, "\n")] = 0;
    const json_t *rest = json_object_get(json_object_get(parse_json(header), "rest"), "hero");
    assert_near(item_at(rest, "leftUpperLeg", 1) - item_at(rest, "leftFoot", 1), 0.88, 1e-4);
    assert_near(item_at(rest, "leftFoot", 1), 0.08, 0.04);
    assert_contains(run_amble("run", scenario).out, "hero is at");
}

static void a_slip_in_a_scenario_is_named_with_its_line(void **state) {
    (void)state;
    static const char *const slips[][2] = {
        {"'hz': 60,}", "no comma after the last"},
        {"'scirpt': []}", "the nearest is 'script'"},
        {"'hz': 0}", "a number from 1 to 1000"},
        {"'characters': []}", "1 to 1000 items"},
        {"'characters': [{'name': 'a'}, {'name': 'a'}]}", "two characters are named 'a'"},
        {"'characters': [{'at': [0, 0]}]}", "a list of 3 numbers"},
        {"'characters': [{'seed': 1.5}]}", "whole number"},
        {"'characters': [{'moved_by': 'wind'}]}", "one of 'steered'"},
        {"'characters': [{'driver': 'clip'}]}", "'takes', 'clips'"},
        {"'characters': [{'character': 'gone.glb'}]}", "gone.glb is not beside the scenario"},
        {"'blocks': [{'min': [0, 0], 'max': [1, 0], 'top': [0, 0]}]}", "must be over its 'min'"},
        {"'blocks': [{'min': [0, 0], 'max': [1, 1], 'top': [0, 1], 'steps': 2.5}]}", "whole number"},
        {"'rough': [{'min': [0, 0], 'max': [1e6, 1e6], 'height': 1}]}", "raise 'spacing'"},
        {"'platforms': [{'at': [0, 0, 0], 'size': [1, 0, 1]}]}", "from 0.01"},
        {"'platforms': [{'name': 'a', 'at': [0, 0, 0], 'size': [1, 1, 1]}, {'name': 'a', 'at': [0, 0, 0], "
         "'size': [1, 1, 1]}]}",
         "two platforms are named 'a'"},
        {"'level': {'file': 'gone.glb'}}", "gone.glb is not beside the scenario"},
        {"'level': {'file': 'small.bvh'}}", "small.bvh"},
        {"'characters': [{'walker': {'radius': 1, 'height': 1}}]}", "hero"},
        {"'script': [{'t': 0, 'do': 'tune', 'walker': {'radius': 5, 'height': 2}}]}", "twice its 'radius'"},
        {"'script': [{'t': 0, 'do': 'vanish', 'platform': 'raft'}]}", "no platform is named 'raft'"},
        {"'script': [{'t': 0, 'do': 'move', 'velocty': [0, 1]}]}", "the nearest is 'velocity'"},
        {"'script': [{'t': 0, 'do': 'move', 'velocity': [0, 1e30]}]}", "from -100 to 100"},
        {"'script': [{'do': 'face', 'facing': 0}]}", "'t' is missing"},
        {"'script': [{'t': 0}]}", "'do' is missing"},
        {"'script': [3]}", "an object"},
        {"'script': [{'t': 0, 'do': 'dance'}]}", "one of 'move'"},
        {"'script': [{'t': 0, 'do': 'go_to', 'pace': 1}]}", "'spot'"},
        {"'script': [{'t': 0, 'who': 'b', 'do': 'face', 'facing': 0}]}", "no character is named 'b'"},
        {"'script': [{'t': 0, 'do': 'tune', 'leash': 3}]}", "from 0 to 2"},
        {"'script': [{'t': 9, 'do': 'give_set', 'set': 'bad.json'}]}", "bad.json: "},
        {"'script': [{'t': 0, 'do': 'move_along', 'path': [{'seconds': 0, 'at': [0, 0, 0]}]}]}", "must rise"},
    };
    const char *trace = write_scratch_text("earlier.jsonl", "the earlier trace");
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        const char *scenario = write_json("bad.json", format_text("{'seconds': 1,\n%s", slips[i][0]));
        assert_refused(run_amble("run", scenario, "--set", small_set(), "--trace", trace),
                       "bad.json, line 2:", with_quotes(slips[i][1]));
    }
    assert_string_equal(read_whole_file(trace, NULL), "the earlier trace");
}

static void what_cannot_be_played_is_said(void **state) {
    (void)state;
    const char *scenario = write_json("plain.json", "{'seconds': 1}");
    assert_refused(run_amble("run", scenario, "--set", scratch_path("absent.amble")), "absent.amble", "");
#if !AMBLE_HAVE_JOLT
    assert_refused(run_amble("run", scenario, "--set", small_set(), "--physics", "jolt"), "jolt", "no Jolt");
#endif
    assert_refused(run_amble("run", small_set(), "--set", small_set()), small_set(), "line");
    scenario = write_json("long.json", "{'seconds': 3600, 'hz': 1000}");
    assert_refused(run_amble("run", scenario, "--set", small_set(), "--glb", scratch_path("long.glb")),
                   "long.glb", "too many");
}

static void an_output_may_not_replace_an_input(void **state) {
    (void)state;
    const char *scenario = write_json("kept.json", "{'seconds': 1}");
    const char *again = format_text("%s/./kept.json", scratch_folder());
    assert_int_equal(run_amble("run", scenario, "--set", small_set(), "--trace", again).status, 2);
    assert_contains(read_whole_file(scenario, NULL), "seconds");
}

static void an_export_moves_as_the_trace_does(void **state) {
    (void)state;
    const char *scenario = "{'seconds': 2, 'characters': [{'at': [3, 0, -2], 'facing': 1}],"
                           "'script': [{'t': 0, 'do': 'move', 'velocity': [1.2, 0]}]}";
    const char *path = scratch_path("motion.glb");
    assert_done(run_amble("run", write_json("export.json", scenario), "--set", small_set(), "--glb", path));
    const json_t *joints = json_object_get(json_array_get(play(scenario), 90), "joints");

    amble_file *file = amble_file_read(path, NULL, NULL);
    assert_non_null(file);
    const amble_skeleton *skeleton = &file->model.skeleton;
    static amble_transform pose[256];
    static amble_matrix matrices[256];
    assert_true(file->model.mesh_count > 0 && skeleton->joint_count <= 256);
    assert_near(file->model.clips[0].seconds, 2, 1e-5);
    amble_clip_sample(&file->model.clips[0], skeleton, 1.5f, pose);
    amble_skeleton_matrices(skeleton, pose, matrices);
    size_t compared = 0;
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++) {
        /* The mannequin's joints are named for their roles. */
        for (size_t axis = 0; axis < 3 && json_object_get(joints, skeleton->names[joint]);
             axis++, compared++) {
            assert_near(matrices[joint].m[12 + axis], item_at(joints, skeleton->names[joint], axis), 1e-4);
        }
    }
    assert_int_equal(compared, 3 * json_object_size(joints));
    amble_file_destroy(file);
}

static void the_tour_plays(void **state) {
    (void)state;
    program_result result = run_amble("run", source_path("scenarios/tour.json"));
    assert_done(result);
    assert_contains(result.out, "After 64 s");
    /* Its last kick lands only if all that comes before it went as planned. */
    assert_contains(result.out, "in state seated");
    assert_contains(result.out, "in state down");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trace_has_a_line_for_each_step_and_character),
        cmocka_unit_test(a_line_acts_before_the_first_step_that_starts_at_or_after_its_time),
        cmocka_unit_test(lines_act_by_time_and_then_as_written),
        cmocka_unit_test(a_walk_is_traced_with_its_steps_and_is_the_same_each_time),
        cmocka_unit_test(a_path_is_followed_to_its_end),
        cmocka_unit_test(a_character_can_be_placed_and_handed_to_the_game),
        cmocka_unit_test(the_game_walks_its_character_up_a_block),
        cmocka_unit_test(a_set_can_come_after_the_start),
        cmocka_unit_test(a_character_can_name_its_own_body_and_set),
        cmocka_unit_test(a_slip_in_a_scenario_is_named_with_its_line),
        cmocka_unit_test(what_cannot_be_played_is_said),
        cmocka_unit_test(an_output_may_not_replace_an_input),
        cmocka_unit_test(an_export_moves_as_the_trace_does),
        cmocka_unit_test(the_tour_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
