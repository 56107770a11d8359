/* Recipes, through the library. */
#include "program_support.h"

#include <amble/recipe.h>
#include <amble/set.h>

#include <string.h>

typedef struct outcome {
    amble_error error;
    amble_set *set;
    const char *notes;
    int skeletons;
    amble_rig_info rig; /* of the last skeleton; its pointers are stale */
} outcome;

static void keep_note(void *user, const char *sentence) {
    outcome *result = user;
    result->notes = format_text("%s%s\n", result->notes, sentence);
}

static void keep_skeleton(void *user, const char *file, const amble_rig *rig) {
    (void)file;
    outcome *result = user;
    result->skeletons++;
    amble_rig_get_info(rig, &result->rig, sizeof result->rig);
}

/* The result lasts until the next call. */
static const outcome *bake(const char *text) {
    static outcome result;
    amble_set_release(result.set);
    result = (outcome){.notes = ""};
    amble_recipe_desc desc;
    amble_recipe_defaults(&desc, sizeof desc);
    desc.data_folder = scratch_path("data");
    desc.note = keep_note;
    desc.skeleton = keep_skeleton;
    desc.user = &result;
    amble_bake_desc bake_desc;
    amble_bake_defaults(&bake_desc, sizeof bake_desc);
    amble_recipe *recipe =
        amble_recipe_read(write_json("my recipes/recipe.json", text), &desc, &result.error);
    amble_bake *oven = amble_bake_create(&bake_desc, NULL);
    amble_baked baked;
    if (recipe && amble_recipe_add(recipe, oven, &result.error) == AMBLE_OK &&
        amble_bake_finish(oven, &baked, sizeof baked, &result.error) == AMBLE_OK) {
        result.set = amble_set_load(baked.bytes, baked.byte_count, NULL, &result.error);
    }
    amble_bake_destroy(oven);
    amble_recipe_destroy(recipe);
    return &result;
}

static amble_set_info baked_info(const outcome *result) {
    if (!result->set) {
        fail_msg("%s", result->error.message);
    }
    amble_set_info info;
    amble_set_get_info(result->set, &info, sizeof info);
    return info;
}

static amble_clip_info clip_in_part(const outcome *result, const char *part) {
    amble_clip_info clip = {.part = ""};
    for (int32_t i = 0; i < baked_info(result).clip_count && strcmp(clip.part, part) != 0; i++) {
        assert_int_equal(amble_set_get_clip(result->set, i, &clip, sizeof clip), AMBLE_OK);
    }
    assert_string_equal(clip.part, part);
    return clip;
}

static int write_takes(void **state) {
    (void)state;
    write_take("my recipes/walk.bvh", (take_form){0});
    write_take("my recipes/renamed.bvh", (take_form){.hips = "Pelvis"});
    write_take("my recipes/folded.bvh", (take_form){.folded = true});
    write_take("my recipes/folded too.bvh", (take_form){.folded = true, .start = 250});
    write_take("data/shared/far.bvh", (take_form){.start = 100});
    write_scratch_text("data/walk.bvh", "The file beside the recipe comes first.");
    return 0;
}

static void a_slip_is_named_with_its_line(void **state) {
    (void)state;
    static const char *const slips[][3] = {
        {"{'sources': [\n'walk.bvh',\n]}", "line 2", "no comma after the last"},
        {"{'sources': ['walk.bvh'],\r\n\r\n}", "line 1", "no comma after the last"},
        {"{\n// takes\n'sources': []}", "line 2", "no comments"},
        {"{'sources': [\n'walk.bvh'", "line 2", "ends before"},
        {"", "line 1", "ends before"},
        {"['walk.bvh']", "line 1", "must hold an object"},
        {"{'mirror': true,\n'mirror': false}", "line 2", "duplicate"},
        {"{\n'sorces': ['walk.bvh']}", "line 2", "no key 'sorces' here; the nearest is 'sources'"},
        {"{'note': 'a \\' , [ {',\n'sources': [{'file': 'a', 'skip': [[1, 2], [3, 4]]},\n{'file': "
         "'b',\n'Miror': 1}]}",
         "line 4", "the nearest is 'mirror'"},
        {"{'sources': [{'file': 'a', 'roles': {\n'leftfoot': 'x'}}]}", "line 2", "nearest is 'leftFoot'"},
        {"{}", "line 1", "'sources' is missing"},
        {"{'sources': []}", "line 1", "1 to 10000 items"},
        {"{'sources': [\n{'part': 'walk'}]}", "line 2", "needs a 'file'"},
        {"{'sources': [{'file': 'a',\n'rate': '2'}]}", "line 2", "a number from 0.1 to 10, not '2'"},
        {"{'sources': [{'file': 'a', 'trim': 'no'}]}", "line 1", "true or false"},
        {"{'sources': [{'file': 'a', 'skip': [[0, 1],\n[3, 2]]}]}", "line 2", "must end after it begins"},
        {"{'sources': [{'file': 'a', 'skip': [1, 2]}]}", "line 1", "a list of 2 numbers"},
        {"{'sources': [{'file': 'a', 'unit': 'yards'}]}", "line 1", "one of 'm', 'cm'"},
        {"{'sources': [{'file': 'a', 'unit': 'm', 'metres_per_unit': 1}]}", "line 1", "not both"},
        {"{'sources': [{'file': 'a', 'sha256': 'abc'}]}", "line 1", "64 hexadecimal digits"},
        {"{'sources': [{'file': 'a', 'url': 'a.bvh'}]}", "line 1", "http:// or https://"},
        {"{'sources': [{'file': 'a', 'reference': {}}]}", "line 1", "'at' is missing"},
        {"{'sources': [{'sources': [{'sources': [{'sources': [{'sources': [{'sources': [{'sources': "
         "['a']}]}]}]}]}]}]}",
         "line 1", "at most 5 deep"},
        {"{'sources': ['walk.bvh',\n'gone.bvh']}", "line 2", "gone.bvh is not beside the recipe or under"},
        {"{'sources': [\n{'file': 'walk.bvh', 'clip': 'wlak'}]}", "line 2", "the nearest is 'walk'"},
        {"{'sources': [{'file': 'walk.bvh', 'roles': {'head': 'Haed'}}]}", "line 1", "the nearest is 'Head'"},
        {"{'sources': [{'file': 'walk.bvh', 'reference': {'at': 60}}]}", "line 1", "ends at 7"},
        {"{'reference': {'file': 'renamed.bvh', 'at': 0}, 'sources': ['walk.bvh']}", "line 1",
         "other joints"},
    };
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        const outcome *result = bake(slips[i][0]);
        assert_null(result->set);
        assert_contains(result->error.message, with_quotes(slips[i][2]));
        assert_contains(result->error.message, format_text("recipe.json, %s:", slips[i][1]));
    }
}

static void a_recipe_cut_anywhere_is_refused(void **state) {
    (void)state;
    const char *text =
        "{'note': 'a \\' b', 'sources': [{'file': 'walk.bvh', 'skip': [[1, 2.5e0]], 'trim': false}]}";
    for (int length = 0; text[length]; length++) {
        assert_int_equal(bake(format_text("%.*s", length, text))->error.status, AMBLE_ERROR_FORMAT);
    }
}

static void the_way_a_recipe_is_typed_does_not_change_the_set(void **state) {
    (void)state;
    static const char *const spellings[] = {
        "\xEF\xBB\xBF{\r\n\t'sources': ['walk.bvh']\r\n}\r\n",
        "{'sources': [{'file': './walk.bvh', 'clip': 'walk', 'rate': 1.0, 'note': 'by hand'}]}",
        "{'mirror': false, 'sources': [{'file': 'walk.bvh', 'sources': [{'mirror': true}]}]}"};
    uint64_t plain = baked_info(bake("{'sources': ['walk.bvh']}")).id;
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        assert_int_equal(baked_info(bake(spellings[i])).id, plain);
    }
}

static void a_source_has_its_groups_keys_until_it_gives_its_own(void **state) {
    (void)state;
    const outcome *result =
        bake("{'credit': 'Everyone', 'sources': ['walk.bvh', {'folder': 'shared', 'mirror': false,"
             "'part': 'first', 'sources': ['far.bvh',"
             "{'file': 'far.bvh', 'part': 'second', 'name': 'Own', 'mirror': true}]}]}");
    assert_false(clip_in_part(result, "first").mirrored);
    assert_true(clip_in_part(result, "second").mirrored);
    assert_contains(clip_in_part(result, "second").name, "Own");
    assert_int_equal(baked_info(result).credit_count, 1);
    assert_string_equal(baked_info(result).credits[0], "Everyone");
}

static void spans_and_rates_set_what_is_kept(void **state) {
    (void)state;
    static const struct {
        const char *keys;
        double seconds;
    } cases[] = {{"'keep': [1, 6]", 5},
                 {"'skip': [[2, 3], [5, 7]]", 4},
                 {"'rate': 0.8", 8.75},
                 {"'frames_per_second': 35", 6}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const outcome *result =
            bake(format_text("{'trim': false, %s, 'sources': ['walk.bvh']}", cases[i].keys));
        assert_near(baked_info(result).performed_seconds, cases[i].seconds, 0.2);
    }
}

static void findings_can_be_overridden(void **state) {
    (void)state;
    const outcome *result = bake("{'sources': ['walk.bvh']}");
    assert_near(result->rig.metres_per_unit, 0.01, 1e-6);
    assert_true(result->rig.roles[AMBLE_ROLE_LEFT_TOES] >= 0);
    int32_t chest = result->rig.roles[AMBLE_ROLE_CHEST];

    result = bake("{'metres_per_unit': 0.009, 'up': '+y', 'forward': 'z', 'reference': {'at': 0.5},"
                  "'roles': {'leftToes': null, 'rightToes': null},"
                  "'sources': [{'file': 'walk.bvh', 'roles': {'upperChest': 'Spine1', 'chest': null}}]}");
    assert_near(baked_info(result).leg_length, 0.9 * 0.88, 0.005);
    assert_int_equal(result->rig.reference, AMBLE_REFERENCE_GIVEN);
    assert_int_equal(result->rig.roles[AMBLE_ROLE_LEFT_TOES], AMBLE_JOINT_NONE);
    assert_int_equal(result->rig.roles[AMBLE_ROLE_UPPER_CHEST], chest);
}

static void files_with_one_skeleton_share_a_rig(void **state) {
    (void)state;
    const outcome *result =
        bake("{'sources': ['folded.bvh', 'walk.bvh', 'folded too.bvh', 'shared/far.bvh']}");
    assert_near(baked_info(result).performed_seconds, 4 * take_seconds, 1);
    assert_int_equal(result->skeletons, 2);

    result =
        bake("{'reference': {'file': 'folded.bvh', 'at': 0}, 'sources': ['folded too.bvh', 'folded.bvh']}");
    assert_int_equal(result->skeletons, 1);
    assert_int_equal(result->rig.reference, AMBLE_REFERENCE_GIVEN);

    assert_int_equal(bake("{'sources': ['walk.bvh', {'file': 'walk.bvh', 'unit': 'cm'}]}")->skeletons, 2);
}

static void a_missing_optional_source_is_left_out_with_a_note(void **state) {
    (void)state;
    const outcome *result = bake("{'sources': [{'file': 'gone.bvh', 'optional': true}, 'walk.bvh']}");
    assert_non_null(result->set);
    assert_contains(result->notes, "gone.bvh is optional");
    assert_contains(bake("{'optional': true, 'sources': ['gone.bvh']}")->error.message, "none of its files");
}

static void a_part_that_is_nearly_a_gait_gets_a_note(void **state) {
    (void)state;
    assert_contains(bake("{'part': 'Walk ', 'sources': ['walk.bvh']}")->notes, "is not \"walk\"");
    assert_string_equal(bake("{'part': 'walk', 'sources': ['walk.bvh']}")->notes, "");
}

static void a_file_with_another_sum_is_refused(void **state) {
    (void)state;
    const outcome *result = bake(format_text("{'sources': [{'file': 'walk.bvh', 'sha256': '%064d'}]}", 0));
    assert_contains(result->error.message, "walk.bvh is not the file that the recipe means");

    const char *found = strstr(result->error.message, "SHA-256 is ");
    assert_non_null(found);
    assert_non_null(
        bake(format_text("{'sources': [{'file': 'walk.bvh', 'sha256': '%.64s'}]}", found + 11))->set);
}

static bool refuse_to_go_on(void *user, const char *file, float done) {
    (void)user, (void)file, (void)done;
    return false;
}

static void progress_can_stop_the_work(void **state) {
    (void)state;
    amble_recipe_desc desc;
    amble_recipe_defaults(&desc, sizeof desc);
    desc.progress = refuse_to_go_on;
    amble_bake_desc bake_desc;
    amble_bake_defaults(&bake_desc, sizeof bake_desc);
    const char *path = scratch_path("my recipes/walk.bvh");
    amble_recipe *recipe = amble_recipe_of_files(&path, 1, &desc, NULL);
    amble_bake *oven = amble_bake_create(&bake_desc, NULL);
    assert_int_equal(amble_recipe_add(recipe, oven, NULL), AMBLE_ERROR_CANCELLED);
    assert_int_equal(amble_recipe_add(NULL, oven, NULL), AMBLE_ERROR_ARGUMENT);
    amble_bake_destroy(oven);
    amble_recipe_destroy(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slip_is_named_with_its_line),
        cmocka_unit_test(a_recipe_cut_anywhere_is_refused),
        cmocka_unit_test(the_way_a_recipe_is_typed_does_not_change_the_set),
        cmocka_unit_test(a_source_has_its_groups_keys_until_it_gives_its_own),
        cmocka_unit_test(spans_and_rates_set_what_is_kept),
        cmocka_unit_test(findings_can_be_overridden),
        cmocka_unit_test(files_with_one_skeleton_share_a_rig),
        cmocka_unit_test(a_missing_optional_source_is_left_out_with_a_note),
        cmocka_unit_test(a_part_that_is_nearly_a_gait_gets_a_note),
        cmocka_unit_test(a_file_with_another_sum_is_refused),
        cmocka_unit_test(progress_can_stop_the_work),
    };
    return cmocka_run_group_tests(tests, write_takes, NULL);
}
