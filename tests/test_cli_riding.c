/* Machines and riders in the program. */
#include "trace_support.h"

/* The kinds and names of one character's events, in order. */
static const char *story_of(const json_t *trace, const char *who) {
    const char *story = "";
    for (size_t i = 1; i < json_array_size(trace); i++) {
        const json_t *row = json_array_get(trace, i), *events = json_object_get(row, "events");
        for (size_t k = 0; !strcmp(text_at(row, "character"), who) && k < json_array_size(events); k++) {
            const char *kind = text_at(json_array_get(events, k), "kind");
            if (strstr("done contact hit fell failed arrived", kind)) {
                story = format_text("%s%s %s,", story, kind, text_at(json_array_get(events, k), "name"));
            }
        }
    }
    return story;
}

static const json_t *trace_of(const char *scenario) {
    const char *path = scratch_path("riding.jsonl");
    assert_done(run_amble("run", source_path(scenario), "--trace", path));
    return parse_trace(read_whole_file(path, NULL));
}

static void the_riding_scenario_tells_its_story(void **state) {
    (void)state;
    const json_t *trace = trace_of("scenarios/riding.json");
    const char *story = story_of(trace, "hero");
    assert_contains(story, "done get-on,contact kick,done kick,hit rightUpperArm,hit hips,fell ");
    assert_contains(story, "done get-up,done stop,arrived walk,");
    assert_int_equal(count_of_text(story, "done get-on"), 2);
    assert_contains(story_of(trace, "rival"), "done get-off");
}

static void a_machine_from_a_file_is_kept_out_of(void **state) {
    (void)state;
    (void)data_path("kenney/vehicle-motorcycle.glb");
    const json_t *trace = trace_of("scenarios/toy_motorcycle.json");
    for (size_t row = 180; row < json_array_size(trace); row++) {
        const json_t *riding = json_object_get(json_array_get(trace, row), "riding");
        assert_true(number_at(riding, "least_gap") > 0 && number_at(riding, "miss") == 0);
    }
}

static void a_shape_is_baked_inspected_and_ridden(void **state) {
    (void)state;
    const char *model = data_path("kenney/vehicle-motorcycle.glb"), *path = scratch_path("toy.machine");
    assert_refused(run_amble("bake", "--machine", model, "--parts", "frok", "-o", path), "frok", "fork");
    assert_false(file_exists(path));
    program_result result =
        run_amble("bake", "--machine", model, "--scale", "0.85", "--parts", "fork", "-o", path);
    assert_done(result);
    assert_contains(result.out, "triangles, of fork");
    result = run_amble("inspect", path, "--json");
    assert_done(result);
    assert_true(item_at(parse_json(result.out), "triangles", 1) > 0);
    const json_t *trace =
        play("{'seconds': 1, 'machines': [{'model': null, 'shape': 'toy.machine', 'saddle': [0, 0.62, -0.2],"
             "'mounting_seconds': 0}], 'script': [{'t': 0, 'do': 'get_on'}]}");
    assert_near(number_at(json_object_get(last_row(trace), "riding"), "least_gap"), 0.03, 0.03);
}

static void a_wrong_machine_or_line_is_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'script': [{'t': 0, 'do': 'get_on'}]", "no machine"},
        {"'machines': [{}], 'script': [{'t': 0, 'do': 'get_on', 'machine': 'car'}]", "\"car\""},
        {"'machines': [{}, {'name': 'bike'}]", "two machines"},
        {"'machines': [{'poses': {'left': {'hips_sid': 0.1}}}]", "hips_side"},
        {"'machines': [{'poses': {'left': {'head_turn': 15}}}]", "head_turn"},
        {"'machines': [{'model': 'absent.glb'}]", "absent.glb"},
        {"'machines': [{'mounting_seconds': 0}], 'script': [{'t': 0, 'do': 'get_on'}, {'t': 0.5, 'do': "
         "'seat_move', 'name': 'bite'}]",
         "\"kick\""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *path = write_json("bad.json", format_text("{'seconds': 1, %s}", cases[i][0]));
        assert_refused(run_amble("run", path, "--set", small_set()), "bad.json", cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_riding_scenario_tells_its_story),
        cmocka_unit_test(a_machine_from_a_file_is_kept_out_of),
        cmocka_unit_test(a_shape_is_baked_inspected_and_ridden),
        cmocka_unit_test(a_wrong_machine_or_line_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
