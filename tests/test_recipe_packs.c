/* What a recipe can say of a pack's clips, and what `inspect` and the bake's report say back. */
#include "pack_support.h"

#include <stdlib.h>

static const double degree = 3.14159265358979 / 180;

static program_result bake(const char *recipe) {
    return run_amble("bake", write_json("recipe.json", recipe), "-o", scratch_path("baked.amble"));
}

/* Every source is of the one file. */
static const json_t *baked_from(const char *file, const char *sources) {
    char *whole = realpath(file, NULL);
    const char *recipe = format_text("{'file': '%s', 'sources': [%s]}", whole, sources);
    free(whole);
    assert_done(bake(recipe));
    return inspected(scratch_path("baked.amble"));
}

static void assert_marker(const json_t *clip, size_t index, const char *name, double seconds, double within) {
    const json_t *marker = json_array_get(json_object_get(clip, "markers"), index);
    assert_string_equal(text_at(marker, "name"), name);
    assert_near(number_at(marker, "seconds"), seconds, within);
}

static void a_few_clips_are_overridden_or_left_out_and_the_rest_kept(void **state) {
    (void)state;
    const json_t *set = baked_from(quaternius_file(),
                                   "{'mirror': false, 'leave_out': ['A_TPose'], 'clips': {'note': 'no clip',"
                                   "'Roll': {'name': 'Tumble', 'rate': 2}, 'Interact': {'mirror': true}}}");
    assert_null(find_clip(set, "A_TPose"));
    assert_null(find_clip(set, "Roll"));
    assert_near(number_at(clip_named(set, "Tumble"), "seconds"), 1.46 / 2, 0.04);
    assert_false(flag_at(clip_named(set, "Tumble"), "mirrored"));
    assert_true(flag_at(clip_named(set, "Interact"), "mirrored"));
    assert_string_equal(text_at(clip_named(set, "Walk_Loop"), "kind"), "gait");
}

static void each_hint_reaches_the_bake(void **state) {
    (void)state;
    const json_t *set = baked_from(
        quaternius_file(),
        "{'clip': 'Walk_Loop', 'speed': 1.25, 'angle_degrees': 20, 'gait': 'run', 'stance': 'odd'},"
        "{'clip': 'Walk_Formal_Loop', 'stance': '', 'angle': -0.25}, {'clip': 'Dance_Loop', 'loop': false},"
        "{'clip': 'Push_Loop', 'kind': 'idle'}, {'clip': 'Sword_Attack_RM', 'travel_scale': 2}");
    const json_t *walk = clip_named(set, "Walk_Loop");
    assert_near(number_at(walk, "speed"), 1.25, 0.01);
    assert_near(number_at(walk, "direction"), 20 * degree, 0.01);
    assert_string_equal(text_at(walk, "gait"), "run");
    assert_string_equal(text_at(walk, "stance"), "odd");
    assert_string_equal(text_at(clip_named(set, "Walk_Formal_Loop"), "stance"), "");
    assert_near(number_at(clip_named(set, "Walk_Formal_Loop"), "direction"), -0.25, 0.01);
    assert_false(flag_at(clip_named(set, "Dance_Loop"), "loop"));
    assert_string_equal(text_at(clip_named(set, "Push_Loop"), "kind"), "idle");
    assert_near(item_at(clip_named(set, "Sword_Attack_RM"), "travel", 2), 2 * 1.5, 0.05);
}

static void a_clip_can_be_the_mirror_of_another(void **state) {
    (void)state;
    const json_t *set =
        baked_from(data_path("kaykit/Med_MovementAdvanced.glb"),
                   "{'clip': 'Dodge_Left'}, {'clip': 'Rig_Medium|Dodge_Left', 'name': 'A|B', 'flip': true}");
    double leftward = item_at(clip_named(set, "Dodge_Left"), "travel", 0);
    assert_true(leftward > 0.3);
    assert_near(item_at(clip_named(set, "A|B"), "travel", 0), -leftward, 0.01);
}

static void markers_are_seconds_shares_or_the_peak(void **state) {
    (void)state;
    const json_t *set = baked_from(
        quaternius_file(), "{'clip': 'Idle_Loop'}, {'clip': 'Sword_Attack', 'rate': 2, 'markers':"
                           "{'cancel': {'share': 0.8}, 'note': '', 'hit': 'peak', 'puff': [1, 0.1]}}");
    const json_t *attack = clip_named(set, "Sword_Attack");
    assert_int_equal(json_array_size(json_object_get(attack, "markers")), 4);
    assert_marker(attack, 0, "puff", 0.05, 0.005);
    assert_marker(attack, 1, "hit", 0.2, 0.04);
    assert_marker(attack, 2, "puff", 0.5, 0.005);
    assert_marker(attack, 3, "cancel", 0.8 * number_at(attack, "seconds"), 0.005);
}

static void an_exporters_prefix_stays_only_where_it_tells_clips_apart(void **state) {
    (void)state;
    const char *path = scratch_path("both.amble");
    assert_done(
        run_amble("bake", data_path("kaykit/Med_General.glb"), data_path("kaykit/Knight.glb"), "-o", path));
    const json_t *set = inspected(path);
    assert_non_null(find_clip(set, "Spawn_Air"));
    assert_non_null(find_clip(set, "Throw"));
    assert_non_null(find_clip(set, "Rig_Medium|Throw"));
}

static void a_slip_about_a_clip_is_named_with_its_line(void **state) {
    (void)state;
    static const char *const slips[][2] = {
        {"'kind': 'idel'", "one of 'take', 'idle'"},
        {"'gait': 'jog'", "one of 'stand', 'walk'"},
        {"'loop': 1", "true or false"},
        {"'angle': 90", "for degrees use 'angle_degrees'"},
        {"'angle': 1, 'angle_degrees': 57", "not both"},
        {"'speed': 0", "from 0.001 to 100"},
        {"'travel_scale': -1", "from 0 to 10"},
        {"'stance': null", "some text"},
        {"'markers': ['hit']", "an object"},
        {"'markers': {'hit': '50%'}", "the marker 'hit' must be seconds"},
        {"'markers': {'hit': {'share': 50}}", "from 0 to 1"},
        {"'markers': {'hit': []}", "1 to 1000 items"},
        {"'clips': {'walk': {'markers': {'hit': 60}}}", "the marker 'hit' is at 60"},
        {"'clips': {'wlak': {}}", "no clip 'wlak'; the nearest is 'walk'"},
        {"'leave_out': ['wlak']", "no clip 'wlak'; the nearest is 'walk'"},
        {"'clips': {'walk': {'knid': 'act'}}", "the nearest is 'kind'"},
        {"'clips': {'walk': false}", "an object"},
        {"'clips': ['walk']", "an object"},
        {"'clips': {'walk': {}}, 'leave_out': ['walk']", "named twice"},
        {"'clips': {}, 'clip': 'walk'", "cannot go with 'clip'"},
        {"'leave_out': [], 'sources': [{}]", "cannot go with 'sources'"},
    };
    write_take("walk.bvh", (take_form){0});
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        assert_refused(bake(format_text("{'sources': [{'file': 'walk.bvh',\n%s}]}", slips[i][0])),
                       "recipe.json, line 2:", with_quotes(slips[i][1]));
    }
    assert_refused(bake("{'sources': [{'file': 'walk.bvh', 'markers': {'a': 1,\n'note': '',\n'b': true}}]}"),
                   "recipe.json, line 3:", with_quotes("the marker 'b'"));
    assert_refused(bake("{'sources': [{'file': 'walk.bvh', 'leave_out': ['walk']}]}"), "recipe.json",
                   "leaves every clip out");
}

static void the_report_of_a_pack_says_what_is_generated_and_claims_no_performance(void **state) {
    (void)state;
    const json_t *set = baked_from(quaternius_file(), "{'clip': 'Idle_Loop'}, {'clip': 'Walk_Loop'}");
    const json_t *walk = json_object_get(json_object_get(set, "coverage"), "walk");
    assert_near(number_at(walk, "backward") + number_at(walk, "left"), 0, 0);
    assert_near(number_at(set, "performed_seconds"), 0, 0);
    assert_near(number_at(set, "pack_seconds"), 2.5 + 1.33, 0.02);
    assert_false(flag_at(clip_named(set, "Walk_Loop"), "generated"));
    assert_true(flag_at(json_array_get(json_object_get(set, "clips"), 2), "generated"));
    assert_true(flag_at(clip_named(set, "jump"), "stands_in"));

    static const char *const said[] = {
        "2 of a pack", "No backing: it is generated", "on generated steps", "slow ones are generated",
        "stand-ins  ", "more, which are not its own", "gait  walk"};
    const char *reports[] = {
        run_amble("bake", scratch_path("recipe.json"), "-o", scratch_path("again.amble")).out,
        run_amble("inspect", scratch_path("baked.amble")).out};
    for (size_t report = 0; report < COUNT_OF(reports); report++) {
        assert_null(strstr(reports[report], "performed"));
        for (size_t i = 0; i < COUNT_OF(said); i++) {
            assert_contains(reports[report], said[i]);
        }
    }
}

static void the_quaternius_set_has_its_jump_and_markers(void **state) {
    (void)state;
    const char *report = run_amble("inspect", quaternius_set()).out;
    assert_contains(report, "cancel at 1.00 s");
    assert_true(!strstr(report, "No jump") && !strstr(report, "No fall") && !strstr(report, "No landing"));
}

static void the_kaykit_set_joins_its_files_under_plain_names(void **state) {
    (void)state;
    data_path("kaykit/Knight.glb");
    const char *path = scratch_path("kaykit.amble");
    assert_done(run_amble("bake", source_path("sets/kaykit.json"), "-o", path));
    assert_null(strchr(run_amble("inspect", path, "--json").out, '|'));
    const json_t *set = inspected(path);
    static const char *const stances[][2] = {
        {"Running_HoldingRifle", "rifle"}, {"Rifle_Idle", "rifle"}, {"Running_HoldingBow", "bow"},
        {"Crouching", "crouch"},           {"Sneaking", "sneak"},   {"Walking_A", ""}};
    for (size_t i = 0; i < COUNT_OF(stances); i++) {
        assert_string_equal(text_at(clip_named(set, stances[i][0]), "stance"), stances[i][1]);
    }
    assert_marker(clip_named(set, "Dodge_Left"), 0, "cancel", 0.3, 0.01);
    /* It has a strafe to each side, so neither is mirrored, and each is also made slower. */
    assert_true(json_is_false(json_object_get(clip_named(set, "Running_Strafe_Left"), "mirrored")));
    assert_true(json_is_true(json_object_get(clip_named(set, "Running_A"), "mirrored")));
    assert_non_null(clip_named(set, "Running_Strafe_Right, at 2.1 m/s"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_few_clips_are_overridden_or_left_out_and_the_rest_kept),
        cmocka_unit_test(each_hint_reaches_the_bake),
        cmocka_unit_test(a_clip_can_be_the_mirror_of_another),
        cmocka_unit_test(markers_are_seconds_shares_or_the_peak),
        cmocka_unit_test(an_exporters_prefix_stays_only_where_it_tells_clips_apart),
        cmocka_unit_test(a_slip_about_a_clip_is_named_with_its_line),
        cmocka_unit_test(the_report_of_a_pack_says_what_is_generated_and_claims_no_performance),
        cmocka_unit_test(the_quaternius_set_has_its_jump_and_markers),
        cmocka_unit_test(the_kaykit_set_joins_its_files_under_plain_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
