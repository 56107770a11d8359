/* Actions at objects, through `amble run`. */
#include "trace_support.h"

static const json_t *play_on_the_starter_set(const char *scenario) {
    const char *path = scratch_path("a trace.jsonl");
    assert_done(run_amble("run", scenario, "--trace", path));
    return parse_trace(read_whole_file(path, NULL));
}

/* The names of all of a kind, each with its reason. `last` may be null. */
static const char *names_of(const json_t *trace, const char *kind, const json_t **last) {
    const char *names = "";
    for (size_t row = 1; row < json_array_size(trace); row++) {
        const json_t *events = json_object_get(json_array_get(trace, row), "events");
        for (size_t i = 0; i < json_array_size(events); i++) {
            const json_t *event = json_array_get(events, i);
            if (strcmp(text_at(event, "kind"), kind) != 0) {
                continue;
            }
            names = format_text("%s%s %s;", names, text_at(event, "name"),
                                json_object_get(event, "reason") ? text_at(event, "reason") : "ok");
            if (last) {
                *last = event;
            }
        }
    }
    return names;
}

static void the_obstacle_course_is_completed_and_its_throw_is_traced(void **state) {
    (void)state;
    const json_t *trace = play_on_the_starter_set(source_path("scenarios/obstacles.json"));
    const json_t *release = NULL;
    assert_string_equal(names_of(trace, "failed", NULL), "");
    assert_string_equal(names_of(trace, "done", NULL), "hurdle ok;vault ok;tumble ok;climb ok;throw ok;");
    assert_string_equal(names_of(trace, "release", &release), "vault ok;climb ok;throw ok;");
    assert_near(item_at(last_row(trace), "position", 1), 1.5, 0.01);
    double seconds = (44 - item_at(release, "point", 2)) / item_at(release, "velocity", 2);
    assert_near(item_at(release, "point", 0) + seconds * item_at(release, "velocity", 0), 3, 0.01);
}

static void the_game_goes_to_its_object_and_up_as_it_is_carried(void **state) {
    (void)state;
    const json_t *trace = play_on_the_starter_set(
        write_json("owned.json", "{'seconds': 9, 'characters': [{'moved_by': 'game'}], 'blocks': [{'min': "
                                 "[4, -2], 'max': [7, 2], 'top': [1.8, 1.8]}],"
                                 "'script': [{'t': 0.2, 'do': 'act', 'name': 'climb', 'object': {'at': [5.5, "
                                 "0, 0], 'yaw': 1.5708, 'height': 1.8, 'width': 4, 'depth': 3}},"
                                 "{'t': 8, 'do': 'act', 'name': 'jump'}]}"));
    assert_string_equal(names_of(trace, "done", NULL), "climb ok;");
    assert_string_equal(names_of(trace, "failed", NULL), "jump placed;");
    assert_at(last_row(trace), 4.5, 0, 0.4);
    assert_near(item_at(last_row(trace), "position", 1), 1.8, 0.01);
    assert_near(number_at(last_row(trace), "facing"), 1.5708, 0.1);
}

static void a_performed_hurdle_is_laid_along_the_line_of_its_object(void **state) {
    (void)state;
    const char *recipe = write_json(
        "hurdle.json",
        format_text("{'fill': false, 'sources': [{'skeleton': '%s', 'sources': [{'file': '%s'}, {'file': "
                    "'%s', 'name': 'hurdle', 'kind': 'act', 'trim': false,"
                    "'markers': {'takeoff': 0.5, 'land': 1.05, 'cancel': 1.42}}]}]}",
                    data_path("cmu/127.asf"), data_path("cmu/127_03.amc"), data_path("cmu/127_28.amc")));
    const char *set = scratch_path("hurdle.amble");
    const char *path = scratch_path("hurdle.jsonl");
    const char *scenario = write_json(
        "over.json",
        "{'seconds': 5, 'blocks': [{'min': [7.95, -1], 'max': [8.05, 1], 'top': [0.4, 0.4]}],"
        "'characters': [{'facing': 1.5708}], 'script': [{'t': 0, 'do': 'move', 'velocity': [3.3, 0]},"
        "{'t': 1, 'do': 'act', 'name': 'hurdle', 'object': {'at': [8, 0, 0], 'yaw': 1.5708, 'height': 0.4, "
        "'width': 1}}]}");
    assert_done(run_amble("bake", recipe, "-o", set));
    assert_done(run_amble("run", scenario, "--set", set, "--trace", path));
    const json_t *trace = parse_trace(read_whole_file(path, NULL));
    assert_string_equal(names_of(trace, "done", NULL), "hurdle ok;");
    assert_true(item_at(last_row(trace), "position", 0) > 10);
    assert_near(item_at(last_row(trace), "position", 2), 0, 0.3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_obstacle_course_is_completed_and_its_throw_is_traced),
        cmocka_unit_test(the_game_goes_to_its_object_and_up_as_it_is_carried),
        cmocka_unit_test(a_performed_hurdle_is_laid_along_the_line_of_its_object),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
