/* The starter set and its stand-ins, through the program. */
#include "pack_support.h"

static void with_no_set_it_plays_what_a_bake_of_the_starter_set_saves(void **state) {
    (void)state;
    const char *saved = scratch_path("starter.amble");
    program_result baked = run_amble("bake", "--starter", "-o", saved);
    assert_done(baked);
    const char *reports[] = {baked.out, run_amble("inspect", saved).out};
    for (size_t i = 0; i < COUNT_OF(reports); i++) {
        assert_contains(reports[i], "generated, by code");
        assert_true(!strstr(reports[i], "performed") && !strstr(reports[i], "of a pack"));
    }
    const char *traces[] = {scratch_path("made.jsonl"), scratch_path("saved.jsonl")};
    const char *scenario =
        write_json("walk.json", "{'seconds': 2, 'script': [{'t': 0, 'do': 'move', 'velocity': [0, 1.3]}]}");
    assert_done(run_amble("run", scenario, "--trace", traces[0]));
    assert_done(run_amble("run", scenario, "--trace", traces[1], "--set", saved));
    const char *steps[] = {strchr(read_whole_file(traces[0], NULL), '\n'),
                           strchr(read_whole_file(traces[1], NULL), '\n')};
    assert_contains(steps[0], "walk start");
    assert_string_equal(steps[0], steps[1]);
}

static void files_are_baked_beside_it(void **state) {
    (void)state;
    const char *path = scratch_path("both.amble");
    assert_done(run_amble("bake", "--starter", write_take("mine.bvh", (take_form){0}), "-o", path));
    const json_t *set = inspected(path);
    assert_false(flag_at(clip_named(set, "mine"), "generated"));
    assert_true(flag_at(clip_named(set, "sprint"), "generated"));
    assert_near(number_at(set, "performed_seconds"), take_seconds, 0.1);
    assert_int_equal(run_amble("bake", "-o", path).status, 2);
    assert_int_equal(run_amble("bake", "--starter", "--download", "-o", path).status, 2);
}

static void stand_ins_are_named_and_an_option_or_a_recipe_declines_them(void **state) {
    (void)state;
    const char *take = write_take("mine.bvh", (take_form){0});
    const char *path = scratch_path("mine.amble");
    program_result result = run_amble("bake", take, "-o", path);
    assert_contains(result.out, "generated ones stand in: \"jump\"");
    assert_contains(result.out, "more, which are not its own");
    assert_null(strstr(result.out, "0  jump"));
    assert_contains(run_amble("inspect", path).out, "0  jump");
    assert_true(flag_at(clip_named(inspected(path), "jump"), "stands_in"));
    assert_near(number_at(inspected(path), "pack_seconds"), 0, 0);

    result = run_amble("bake", take, "--no-fill", "-o", path);
    assert_contains(result.out, "No jump or fall");
    assert_null(find_clip(inspected(path), "jump"));

    assert_done(
        run_amble("bake", write_json("r.json", "{'fill': true, 'sources': ['mine.bvh']}"), "-o", path));
    assert_non_null(find_clip(inspected(path), "jump"));
    assert_done(
        run_amble("bake", write_json("r.json", "{'fill': false, 'sources': ['mine.bvh']}"), "-o", path));
    assert_null(find_clip(inspected(path), "jump"));
    const char *inner = write_json("r.json", "{'sources': [{'file': 'mine.bvh', 'fill': false}]}");
    assert_refused(run_amble("bake", inner, "-o", path), "r.json", "fill");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_set_it_plays_what_a_bake_of_the_starter_set_saves),
        cmocka_unit_test(files_are_baked_beside_it),
        cmocka_unit_test(stand_ins_are_named_and_an_option_or_a_recipe_declines_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
