/* The lines of a scenario that are about a body. */
#include "trace_support.h"

/* The kinds and names of the body's events, in order. */
static const char *story_of(const json_t *trace) {
    const char *story = "";
    for (size_t row = 1; row < json_array_size(trace); row++) {
        const json_t *events = json_object_get(json_array_get(trace, row), "events");
        for (size_t i = 0; i < json_array_size(events); i++) {
            const char *kind = text_at(json_array_get(events, i), "kind");
            if (strstr("hit fell recovered failed arrived", kind)) {
                story = format_text("%s%s %s,", story, kind, text_at(json_array_get(events, i), "name"));
            }
        }
    }
    return story;
}

static void the_falls_scenario_tells_its_story(void **state) {
    (void)state;
    const char *path = scratch_path("falls.jsonl");
    assert_done(run_amble("run", source_path("scenarios/falls.json"), "--trace", path));
    const char *story = story_of(parse_trace(read_whole_file(path, NULL)));
    assert_contains(story, "hit head,recovered ,hit belly,recovered ,hit ribs,recovered ,hit head,fell "
                           "back,recovered ,hit leftShin,fell ");
    assert_contains(story, "recovered ,arrived walk,");
}

static void a_pose_that_the_game_laid_is_risen_from_where_it_lies(void **state) {
    (void)state;
    const json_t *trace =
        play("{'seconds': 5, 'characters': [{'moved_by': 'game', 'body': {'presence': 'off'}}], 'script': ["
             "{'t': 0, 'do': 'fall', 'limp': true}, {'t': 0.2, 'do': 'go_limp', 'at': [4, 0.13, 0], 'turn': "
             "[1.571, 0, 0]},"
             "{'t': 0.5, 'do': 'recover'}]}");
    assert_string_equal(story_of(trace), "failed hit,recovered ,");
    assert_string_equal(text_at(json_object_get(json_array_get(trace, 20), "body"), "phase"), "limp");
    assert_at(last_row(trace), 4, 1, 0.6);
}

static void a_wrong_part_or_strength_is_named(void **state) {
    (void)state;
    static const char *const lines[][2] = {{"'part': 'leftShinn'", "leftShin"},
                                           {"'strength': 'huge'", "big-shot"},
                                           {"'strength': -1", "strength"}};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const char *path = write_json(
            "bad.json", format_text("{'seconds': 1, 'script': [{'t': 0, 'do': 'hit', %s}]}", lines[i][0]));
        assert_refused(run_amble("run", path, "--set", small_set()), "bad.json", lines[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_falls_scenario_tells_its_story),
        cmocka_unit_test(a_pose_that_the_game_laid_is_risen_from_where_it_lies),
        cmocka_unit_test(a_wrong_part_or_strength_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
