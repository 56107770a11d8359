/* The program's usage, and its bake and inspect commands. */
#include "json_support.h"
#include "program_support.h"

#include <stdlib.h>
#include <string.h>

static void every_command_has_help(void **state) {
    (void)state;
    static const char *const commands[][2] = {{"bake", "--download"},
                                              {"inspect", "--at"},
                                              {"run", "--camera"},
                                              {"view", "--set"},
                                              {"bench", "--json"}};
    program_result overview = run_amble("--help");
    assert_done(overview);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_contains(overview.out, commands[i][0]);
        program_result result = run_amble(commands[i][0], "--help");
        assert_done(result);
        assert_contains(result.out, format_text("Usage: amble %s", commands[i][0]));
        assert_contains(result.out, commands[i][1]);
        assert_string_equal(result.err, "");
    }
    assert_contains(run_amble("--version").out, amble_version());
}

static void bad_usage_exits_with_2(void **state) {
    (void)state;
    /* What is said, and then the words. */
    static const char *const cases[][7] = {
        {"Usage"},
        {"no command \"walk\"", "walk"},
        {"needs -o", "bake", "a.bvh"},
        {"-o needs", "bake", "a.bvh", "-o"},
        {"named like a file to read", "bake", "-o", "a.bvh", "b.bvh"},
        {"must be the only file", "bake", "a.bvh", "b.json", "-o", "c.amble"},
        {"needs a recipe", "bake", "a.bvh", "--download", "-o", "c.amble"},
        {"needs FILE", "inspect"},
        {"one word too many", "inspect", "a", "b"},
        {"takes no value", "inspect", "a", "--json=yes"},
        {"not \"soon\"", "inspect", "a", "--at", "soon"},
        {"not \"nan\"", "inspect", "a", "--at=nan"},
        {"no option --trce", "run", "a.json", "--trce", "b"},
        {"--set needs", "run", "a.json", "--set", "--trace", "b"},
        {"given twice", "run", "a.json", "--set=a", "--set=b"},
        {"builtin or jolt", "run", "a.json", "--physics", "magic"},
        {"--frames", "run", "a.json", "--frames", "many"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *const *words = cases[i];
        program_result result = run_amble(words[1], words[2], words[3], words[4], words[5], words[6]);
        assert_contains(result.err, words[0]);
        assert_int_equal(result.status, 2);
        assert_string_equal(result.out, "");
    }
}

static void a_bake_reports_its_findings_once_and_what_the_set_lacks(void **state) {
    (void)state;
    const char *set = scratch_path("my sets/two takes.amble");
    program_result result = run_amble("bake", write_take("my takes/first walk.bvh", (take_form){0}),
                                      write_take("my takes/second.bvh", (take_form){.start = 80}), "-o", set);
    assert_done(result);
    assert_int_equal(count_of_text(result.out, "unit 0.01 m, up +y, forward +z"), 1);
    assert_contains(result.out, "leftFoot=LeftFoot");
    assert_contains(result.out, "MB a performed minute");
    assert_contains(result.out, "lacks");
    assert_contains(result.err, "Reading");
    assert_null(strchr(result.err, '\033'));

    const json_t *json = parse_json(run_amble("inspect", set, "--json").out);
    assert_near(number_at(json, "performed_seconds"), 2 * take_seconds, 1);
    assert_contains(text_at(json_array_get(json_object_get(json, "clips"), 0), "name"), "first walk");
    assert_near(number_at(json_object_get(json_object_get(json, "coverage"), "walk"), "fastest"), take_speed,
                0.2);
    assert_contains(run_amble("inspect", set).out, "first walk");
}

static void a_bad_source_leaves_the_earlier_set_whole(void **state) {
    (void)state;
    const char *good = write_take("good.bvh", (take_form){0});
    const char *earlier = write_scratch_text("earlier.amble", "the earlier set");
    const char *const sources[] = {write_scratch("cut.bvh", read_whole_file(good, NULL), 700),
                                   write_scratch_text("empty.bvh", ""),
                                   write_scratch_text("letter.glb", "Dear reader,\n"),
                                   scratch_path("absent.fbx"),
                                   scratch_folder(),
                                   small_set()};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        assert_refused(run_amble("bake", good, sources[i], "-o", earlier), sources[i], ".");
        assert_string_equal(read_whole_file(earlier, NULL), "the earlier set");
    }
    const char *nowhere = format_text("%s/no folder/set.amble", scratch_folder());
    assert_refused(run_amble("bake", good, "-o", nowhere), nowhere, ".");
}

static void with_no_data_folder_files_are_looked_for_in_the_users_cache(void **state) {
    (void)state;
    const char *recipe = write_json("project/recipes/r.json", "{'fill': false, 'sources': ['cached.bvh']}");
    const char *const homes[][2] = {{"HOME", "home/.cache/amble/cached.bvh"},
                                    {"XDG_CACHE_HOME", "home/amble/cached.bvh"}};
    for (size_t i = 0; i < COUNT_OF(homes); i++) {
        const char *const command[] = {"env",
                                       "-C",
                                       scratch_path("project"),
                                       "-u",
                                       "AMBLE_DATA",
                                       "-u",
                                       "XDG_CACHE_HOME",
                                       format_text("%s=%s", homes[i][0], scratch_path("home")),
                                       amble_program_path(),
                                       "bake",
                                       recipe,
                                       "-o",
                                       "o.amble",
                                       NULL};
        assert_refused(run_command(command), "r.json", "cached.bvh");
        write_take(homes[i][1], (take_form){0});
        assert_done(run_command(command));
    }
}

static void a_damaged_set_is_refused(void **state) {
    (void)state;
    size_t size = 0;
    char *bytes = read_whole_file(small_set(), &size);
    const char *scenario = write_json("still.json", "{'seconds': 0.1}");
    const char *trace = write_scratch_text("earlier.jsonl", "the earlier trace");
    random_source random = {7};
    for (int trial = 0; trial < 6; trial++) {
        size_t at = trial < 2 ? 0 : (size_t)random_below(&random, (int32_t)size);
        bytes[at] = (char)~bytes[at];
        const char *path = write_scratch("damaged.amble", bytes, trial % 2 ? at : size);
        bytes[at] = (char)~bytes[at];
        assert_refused(run_amble("inspect", path), path, ".");
        assert_refused(run_amble("run", scenario, "--set", path, "--trace", trace), path, ".");
    }
    assert_string_equal(read_whole_file(trace, NULL), "the earlier trace");
}

static void inspect_gives_a_pose_as_it_was_read(void **state) {
    (void)state;
    const char *take = write_take("walk.bvh", (take_form){.start = 150});
    const json_t *json = parse_json(run_amble("inspect", take, "--json", "--at", "4").out);
    const json_t *joints = json_object_get(json, "joints"),
                 *clip = json_array_get(json_object_get(json, "clips"), 0);
    assert_string_equal(text_at(json_object_get(json, "roles"), "leftLowerLeg"), "LeftLeg");
    assert_near(item_at(joints, "hips", 0), 1.5, 1e-4);
    assert_near(item_at(joints, "hips", 1), 0.927, 1e-4);
    assert_near(item_at(joints, "hips", 2), 2 * take_speed, 1e-4);
    assert_near(item_at(joints, "leftFoot", 1), 0.08, 0.03);
    assert_near(number_at(clip, "seconds"), take_seconds, 1e-3);
    assert_near(number_at(clip, "speed"), take_speed * 5 / take_seconds, 0.01);

    joints = json_object_get(parse_json(run_amble("inspect", take, "--json").out), "joints");
    assert_near(item_at(joints, "leftHand", 0) - item_at(joints, "hips", 0), 0.71, 1e-4);

    assert_refused(run_amble("inspect", take, "--at", "60"), take, "ends at 7");
    assert_refused(run_amble("inspect", take, "--clip", "wlak"), take, "the nearest is \"walk\"");
    assert_refused(run_amble("inspect", small_set(), "--at", "0"), small_set(), "is a set");
}

static void what_is_no_humanoid_is_described_but_not_played(void **state) {
    (void)state;
    const char *lamp = write_scratch_text(
        "lamp.bvh", "HIERARCHY\nROOT Base\n{\nOFFSET 0 0 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n"
                    "End Site\n{\nOFFSET 0 30 0\n}\n}\nMOTION\nFrames: 2\nFrame Time: 0.5\n0 0 0\n0 9 0\n");
    program_result result = run_amble("inspect", lamp, "--json");
    assert_done(result);
    const json_t *json = parse_json(result.out);
    assert_int_equal(json_object_size(json_object_get(json, "roles")), 0);
    assert_int_equal(json_array_size(json_object_get(json, "clips")), 1);
    assert_contains(result.out, "leftFoot");
    assert_contains(run_amble("inspect", lamp).out, "leftFoot");

    const char *scenario = write_json("still.json", "{'seconds': 0.1}");
    assert_refused(run_amble("run", scenario, "--set", small_set(), "--character", lamp), lamp, "leftFoot");
    assert_refused(run_amble("bake", lamp, "-o", scratch_path("lamp.amble")), lamp, "leftFoot");
}

static void odd_names_stay_text(void **state) {
    (void)state;
    const char *take =
        write_take("\"tab\there\" \033[2J \xC3\xA9 \xFF.bvh", (take_form){.hips = "a\"b\\c:Hips"});
    const json_t *json = parse_json(run_amble("inspect", take, "--json").out);
    assert_string_equal(text_at(json_object_get(json, "roles"), "hips"), "a\"b\\c:Hips");
    assert_contains(text_at(json_array_get(json_object_get(json, "clips"), 0), "name"),
                    "\"tab\there\" \033[2J \xC3\xA9 ");

    program_result result = run_amble("inspect", take);
    assert_contains(result.out, "\\x1b[2J \xC3\xA9 \\xff.bvh");
    assert_null(strchr(result.out, '\033'));
    assert_null(strchr(run_amble("inspect", format_text("%s.gone", take)).err, '\033'));
}

static void inspect_draws_a_take_that_has_no_mesh(void **state) {
    (void)state;
    const char *take = write_take("drawn.bvh", (take_form){0}), *picture = scratch_path("take.png");
    const char *drawn[2];
    size_t sizes[2];
    /* The OpenGL driver leaks as it is unloaded, which leaves no name to suppress it by. */
    setenv("LSAN_OPTIONS", "detect_leaks=0", 1);
    for (size_t i = 0; i < 2; i++) {
        assert_done(
            run_amble("inspect", take, "--picture", picture, "--at", i ? "3.2" : "1", "--cell", "96x128"));
        drawn[i] = read_whole_file(picture, &sizes[i]);
        assert_memory_equal(drawn[i], "\x89PNG", 4);
    }
    unsetenv("LSAN_OPTIONS");
    assert_true(sizes[0] != sizes[1] || memcmp(drawn[0], drawn[1], sizes[0]) != 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_has_help),
        cmocka_unit_test(bad_usage_exits_with_2),
        cmocka_unit_test(a_bake_reports_its_findings_once_and_what_the_set_lacks),
        cmocka_unit_test(a_bad_source_leaves_the_earlier_set_whole),
        cmocka_unit_test(with_no_data_folder_files_are_looked_for_in_the_users_cache),
        cmocka_unit_test(a_damaged_set_is_refused),
        cmocka_unit_test(inspect_gives_a_pose_as_it_was_read),
        cmocka_unit_test(what_is_no_humanoid_is_described_but_not_played),
        cmocka_unit_test(odd_names_stay_text),
        cmocka_unit_test(inspect_draws_a_take_that_has_no_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
