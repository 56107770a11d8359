/* A scenario's ground, and what its characters do there, through `amble run`. A test whose state names a back
 * end is run on each that the build has. */
#include "trace_support.h"

#include <amble/import.h>

static double height_at(const json_t *trace, size_t row) {
    return item_at(json_array_get(trace, row), "position", 1);
}

static double last_height(const json_t *trace) {
    return item_at(last_row(trace), "position", 1);
}

/* The height of the ground at a spot, as a character that the game moves finds it. */
static double ground_at(const char *physics, const char *ground, double x, double z) {
    return last_height(play_on(
        physics, format_text("{'seconds': 0.01, %s, 'characters': [{'moved_by': 'game', 'at': [%f, 1, %f]}]}",
                             ground, x, z)));
}

static void the_floor_has_no_end(void **state) {
    const json_t *trace = play_on(*state, "{'seconds': 2, 'characters': [{'at': [-9000000, 1, 9000000]}],"
                                          "'script': [{'t': 0, 'do': 'move', 'velocity': [0, 1]}]}");
    assert_true(json_is_true(json_object_get(json_array_get(trace, 10), "airborne")));
    assert_true(json_is_false(json_object_get(last_row(trace), "airborne")));
    assert_near(last_height(trace), 0, 1e-4);
    assert_true(item_at(last_row(trace), "position", 2) > 9000000.5);
}

static void with_no_floor_a_character_falls(void **state) {
    assert_near(last_height(play_on(*state, "{'seconds': 1, 'floor': false}")), -9.81 / 2, 0.2);
}

static void blocks_overlap_turn_and_have_steps(void **state) {
    const char *nested = "'blocks': [{'min': [-3, 0], 'max': [3, 9], 'top': [0.2, 0.2]}, {'min': [-3, 1], "
                         "'max': [3, 8], 'top': [0.4, 0.4]}]";
    assert_near(ground_at(*state, nested, 0, 0.5), 0.2, 1e-4);
    assert_near(ground_at(*state, nested, 0, 1.5), 0.4, 1e-4);
    const char *turned =
        "'blocks': [{'min': [-1, -2], 'max': [1, 2], 'top': [0, 1], 'steps': 4, 'yaw': 1.570796}]";
    assert_near(ground_at(*state, turned, -1.9, 0), 0.25, 1e-4);
    assert_near(ground_at(*state, turned, 0.1, 0), 0.75, 1e-4);
    assert_near(ground_at(*state, turned, 0, 1.5), 0, 1e-4);
}

static void rough_ground_keeps_under_its_height_and_goes_by_its_seed(void **state) {
    static const char form[] = "'rough': [{'min': [-4, -4], 'max': [4, 4], 'height': 0.3, 'seed': %d}]";
    double first = ground_at(*state, format_text(form, 1), 0.3, 0.2),
           second = ground_at(*state, format_text(form, 2), 0.3, 0.2);
    assert_true(first > 0 && first < 0.3 && second > 0 && second < 0.3 && first != second);
    assert_near(ground_at(*state, format_text(form, 1), 3.99, 0.2), 0, 0.005);
}

static void a_platform_carries_its_rider_out_and_back(void **state) {
    const json_t *trace =
        play_on(*state, "{'seconds': 4, 'characters': [{'at': [0, 1, 0]}], 'platforms': [{'at': [0, 1, 0],"
                        "'size': [2, 0.2, 2], 'path': [{'seconds': 2, 'at': [3, 2, 0], 'yaw': 1}]}]}");
    assert_near(item_at(json_array_get(trace, 60), "platform_velocity", 0), 1.5 * 3 / 2, 0.05);
    assert_at(json_array_get(trace, 120), 3, 0, 0.05);
    assert_near(height_at(trace, 120), 2, 0.01);
    assert_near(number_at(json_array_get(trace, 120), "facing"), 1, 0.05);
    assert_at(last_row(trace), 0, 0, 0.05);
}

static void a_platform_vanishes_and_another_appears(void **state) {
    const char *scenario = "{'seconds': 2, 'characters': [{'at': [0, 2, 0]}], 'platforms': ["
                           "{'name': 'high', 'at': [0, 2, 0], 'size': [2, 0.2, 2]}, {'name': 'never', 'at': "
                           "[0, 1.5, 0], 'size': [2, 0.2, 2], 'hidden': true},"
                           "{'name': 'low', 'at': [0, 0.5, 0], 'size': [2, 0.2, 2], 'hidden': true}],"
                           "'script': [{'t': 0.5, 'do': 'vanish', 'platform': 'high'}, {'t': 0.5, 'do': "
                           "'appear', 'platform': 'low'}]}";
    assert_int_equal(count_of_text(trace_text_on(*state, scenario), with_quotes("'kind':'landed'")), 1);
    const json_t *trace = play_on(*state, scenario);
    assert_near(height_at(trace, 30), 2, 0.005);
    assert_near(last_height(trace), 0.5, 0.005);
}

static void exported_ground_can_be_stood_on_as_a_level(void **state) {
    const char *scenario =
        write_json("yard.json", "{'seconds': 0, 'characters': [{'character': 'small.bvh'}],"
                                "'blocks': [{'min': [-1, 1], 'max': [1, 3], 'top': [0, 0.5]}]}");
    assert_done(run_amble("run", scenario, "--set", small_set(), "--glb", scratch_path("yard.glb")));
    const char *level = "'level': {'file': 'yard.glb', 'at': [10, 0.1, 0], 'yaw': 1.570796, 'scale': 2}";
    assert_near(ground_at(*state, level, 14, 1.5), 0.6, 1e-4);
    assert_near(ground_at(*state, level, 10, 4), 0, 1e-4);

    scenario = write_json("over.json", format_text("{'seconds': 0, %s}", level));
    assert_int_equal(
        run_amble("run", scenario, "--set", small_set(), "--glb", scratch_path("yard.glb")).status, 2);
}

static void an_export_has_the_platforms_motion(void **state) {
    (void)state;
    const char *scenario = write_json(
        "raft.json", "{'seconds': 2, 'platforms': [{'name': 'raft', 'at': [5, 1, 0], 'size': [1, 1, 1],"
                     "'eases': false, 'returns': false, 'path': [{'seconds': 1, 'at': [5, 1, 4]}]}], "
                     "'script': [{'t': 1.5, 'do': 'vanish', 'platform': 'raft'}]}");
    assert_done(run_amble("run", scenario, "--set", small_set(), "--glb", scratch_path("raft.glb")));
    amble_file *file = amble_file_read(scratch_path("raft.glb"), NULL, NULL);
    assert_non_null(file);
    const amble_skeleton *skeleton = &file->model.skeleton;
    static amble_transform early[256], late[256];
    assert_true(skeleton->joint_count <= 256);
    amble_clip_sample(file->model.clips, skeleton, 0.25f, early);
    amble_clip_sample(file->model.clips, skeleton, 2, late);
    int32_t raft = 0;
    while (raft < skeleton->joint_count - 1 && strcmp(skeleton->names[raft], "raft") != 0) {
        raft++;
    }
    assert_near(early[raft].translation.z, 1, 1e-5);
    assert_near(early[raft].scale.x, 1, 0);
    assert_near(late[raft].translation.z, 4, 1e-5);
    assert_near(late[raft].scale.x, 0, 0);
    amble_file_destroy(file);
}

static void a_jump_rises_by_its_height_and_fails_in_the_air(void **state) {
    (void)state;
    const char *scenario =
        "{'seconds': 2.5, 'characters': [{'walker': {'gravity': 2}}],"
        "'script': [{'t': 0, 'do': 'jump', 'height': 1}, {'t': 0.5, 'do': 'jump', 'height': 1}]}";
    assert_int_equal(count_of_text(trace_text(scenario), with_quotes("'kind':'failed','name':'jump'")), 1);
    const json_t *trace = play(scenario);
    assert_near(height_at(trace, 60), 1, 0.02);
    assert_near(last_height(trace), 0, 1e-4);
}

static void a_teleport_keeps_the_motion_only_if_asked(void **state) {
    (void)state;
    static const char form[] = "{'seconds': 2, 'characters': [{'moved_by': '%s'}], 'script': [{'t': 0, 'do': "
                               "'move', 'velocity': [0, 1]},"
                               "{'t': 1, 'do': 'teleport', 'at': [50, 0, 0], 'keep_motion': %s}]}";
    assert_at(last_row(play(format_text(form, "game", "true"))), 50, 1, 1e-6);
    assert_at(last_row(play(format_text(form, "game", "false"))), 50, 0, 1e-6);
    assert_at(last_row(play(format_text(form, "spring", "true"))), 50, 1, 0.1);
    assert_at(last_row(play(format_text(form, "spring", "false"))), 50, 0, 0.02);
}

static void the_walkers_settings_decide_what_stops_it(void **state) {
    (void)state;
    static const char form[] =
        "{'seconds': 4, 'blocks': [{'min': [-3, 1.5], 'max': [3, 9], 'top': [0.2, 0.2]}],"
        "'characters': [{'moved_by': 'spring', 'walker': {%s}}], 'script': [{'t': 0, 'do': 'move', "
        "'velocity': [0, 1]}]}";
    assert_near(last_height(play(format_text(form, ""))), 0.2, 0.005);
    assert_true(item_at(last_row(play(format_text(form, "'step_height': 0.1"))), "position", 2) < 1.5);
    const json_t *row = last_row(play(format_text(form, "'on': false")));
    assert_true(item_at(row, "position", 2) > 2 && item_at(row, "position", 1) == 0);
}

static void the_course_plays(void **state) {
    program_result result = run_amble("run", source_path("scenarios/course.json"), "--set", small_set(),
                                      "--physics", (const char *)*state);
    assert_done(result);
    assert_contains(result.out, "After 88 s");
}

static int run_on(char *physics) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(the_floor_has_no_end, physics),
        cmocka_unit_test_prestate(with_no_floor_a_character_falls, physics),
        cmocka_unit_test_prestate(blocks_overlap_turn_and_have_steps, physics),
        cmocka_unit_test_prestate(rough_ground_keeps_under_its_height_and_goes_by_its_seed, physics),
        cmocka_unit_test_prestate(a_platform_carries_its_rider_out_and_back, physics),
        cmocka_unit_test_prestate(a_platform_vanishes_and_another_appears, physics),
        cmocka_unit_test_prestate(exported_ground_can_be_stood_on_as_a_level, physics),
        cmocka_unit_test_prestate(the_course_plays, physics),
    };
    return cmocka_run_group_tests_name(physics, tests, NULL, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_export_has_the_platforms_motion),
        cmocka_unit_test(a_jump_rises_by_its_height_and_fails_in_the_air),
        cmocka_unit_test(a_teleport_keeps_the_motion_only_if_asked),
        cmocka_unit_test(the_walkers_settings_decide_what_stops_it),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL) + run_on((char[]){"builtin"});
#if AMBLE_HAVE_JOLT
    failed += run_on((char[]){"jolt"});
#endif
    return failed;
}
