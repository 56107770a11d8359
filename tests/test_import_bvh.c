/* Reading BVH. */
#include "support/imports.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

#define FRAME (1.0f / 30)

static void assert_plays_as_the_sample(const char *path) {
    amble_file *file = read_file(path, NULL);
    assert_string_equal(file->format, "BVH");
    assert_string_equal(warnings_of(file), "");
    assert_near(file->model.clips[0].seconds, 0.1, 1e-7);
    assert_at(place_of(&file->model, "Knee_end", 0, 0), 0, 20, 0);
    assert_at(place_of(&file->model, "Knee_end", 0, FRAME), 1, 90.5f, -70.5f);
    assert_at(place_of(&file->model, "Knee_end", 0, 2 * FRAME), 32, 50, 0);
    amble_file_destroy(file);
}

static const char *write_changed(const char *old, const char *with) {
    return write_scratch_text("changed.bvh", replaced(sample_bvh, old, with));
}

static void each_joint_turns_in_its_own_order_and_position_replaces_the_offset(void **state) {
    (void)state;
    assert_plays_as_the_sample(write_scratch_text("a folder/a walk.txt", sample_bvh));
}

static void the_clip_is_smooth_and_named_by_its_file(void **state) {
    (void)state;
    amble_file *file = read_text("walk.01.bvh", sample_bvh);
    assert_string_equal(file->model.clips[0].name, "walk.01");
    assert_int_equal(file->model.clips[0].tracks[0].interpolation, AMBLE_INTERPOLATION_SMOOTH);
    assert_at(place_of(&file->model, "Knee_end", -1, 0), 5, -65.5f, 5);
    amble_file_destroy(file);
}

static void positions_may_come_last_and_stand_for_offsets_of_zero(void **state) {
    (void)state;
    amble_file *file = read_text(
        "last.bvh", "HIERARCHY ROOT a { OFFSET 0 0 0 CHANNELS 2 Zrotation Yposition\n"
                    "JOINT b { OFFSET 0 0 0 CHANNELS 4 Yrotation Zposition Yposition Xposition } }\n"
                    "MOTION Frames: 1 Frame Time: .04\n90 10 0 1 2 3\n");
    assert_at(place_of(&file->model, "b", 0, 0), -2, 13, 1);
    assert_at(place_of(&file->model, "b", -1, 0), 3, 2, 1);
    amble_file_destroy(file);
}

static void whole_names_are_kept(void **state) {
    (void)state;
    const char *const names[][2] = {{"mixamorig:Left Leg.001", "mixamorig:Left Leg.001"},
                                    {"End Site Bend \t", "End Site Bend"},
                                    {"\xE5\xB7\xA6\xE8\xB6\xB3", "\xE5\xB7\xA6\xE8\xB6\xB3"},
                                    {"Fu\xDF", "Fu\xC3\x9F"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        amble_file *file = read_file(write_changed("Knee", names[i][0]), NULL);
        assert_int_equal(joint_named(&file->model, names[i][1]), 1);
        amble_file_destroy(file);
    }
}

static void the_spelling_of_the_text_changes_nothing(void **state) {
    (void)state;
    const char *const changes[][2] = {{"HIERARCHY", "\xEF\xBB\xBF\nhierarchy"},
                                      {"\n", "\r\n"},
                                      {"\n", "\r"},
                                      {"\n", " \n\n"},
                                      {" ", "\t"},
                                      {"rotation", "ROTATION"},
                                      {"End Site", "end site"},
                                      {"Knee\n  {", "Knee{"},
                                      {"90.5", "+9.05E+001"},
                                      {"90.5", "90500000000000000000000e-21"},
                                      {".", ","},
                                      {"Frames: ", "Frames :"},
                                      {"90.5 ", "90.5\n"},
                                      {"0.0 0.0 0.0\n1.0", "720 -36000 1e-999\n1.0"}};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        assert_plays_as_the_sample(write_changed(changes[i][0], changes[i][1]));
    }
}

static void utf_16_reads_in_either_byte_order(void **state) {
    (void)state;
    for (size_t low = 0; low < 2; low++) {
        uint8_t wide[2000] = {0};
        wide[low] = 0xFF;
        wide[1 - low] = 0xFE;
        size_t length = strlen(sample_bvh);
        for (size_t i = 0; i < length; i++) {
            wide[2 + i * 2 + low] = (uint8_t)sample_bvh[i];
        }
        assert_plays_as_the_sample(write_scratch("wide.bvh", wide, 2 + length * 2));
    }
}

/* Few machines have such a locale installed, so the test compiles one. */
static void a_decimal_comma_locale_changes_nothing(void **state) {
    (void)state;
    const char *source = write_scratch_text(
        "comma.txt", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n");
    const char *letters =
        write_scratch_text("letters.txt", "<code_set_name> ASCII\nCHARMAP\n<U002C> \\x2c\nEND CHARMAP\n");
    run_command((const char *const[]){"env", "localedef", "-c", "-f", letters, "-i", source,
                                      scratch_path("comma"), NULL});
    assert_int_equal(setenv("LOCPATH", scratch_folder(), 1), 0);
    bool set = setlocale(LC_NUMERIC, "comma") != NULL;
    assert_int_equal(unsetenv("LOCPATH"), 0);
    if (!set) {
        print_message("localedef could not make a locale with a decimal comma.\n");
        skip();
    }
    assert_string_equal(format_text("%.1f", 0.5), "0,5");
    assert_plays_as_the_sample(write_scratch_text("walk.bvh", sample_bvh));
    amble_file *file = read_file(write_sample_gltf("leg"), NULL);
    assert_int_equal(amble_write_glb(scratch_path("leg.glb"), &file->model, NULL), AMBLE_OK);
    amble_file *again = read_file(scratch_path("leg.glb"), NULL);
    assert_non_null(setlocale(LC_NUMERIC, "C"));
    assert_near(again->model.meshes[0].color[2], 0.25, 0);
    amble_file_destroy(file);
    amble_file_destroy(again);
}

static void a_count_off_by_one_or_a_cut_last_row_warns_and_uses_the_whole_rows(void **state) {
    (void)state;
    const struct {
        const char *old, *with, *warning;
        float seconds;
    } cases[] = {
        {"Frames: 4", "Frames: 5", "states 5 frames and has 4", 3 * FRAME},
        {"Frames: 4", "Frames: 3", "states 3 frames and has 4", 3 * FRAME},
        {"3.0 90.5 0.0 0.0 0.0 0.0 90.0 0.0 0.0\n", "3.0 90.5 -", "line 22, is cut short", 2 * FRAME}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        amble_file *file = read_file(write_changed(cases[i].old, cases[i].with), NULL);
        assert_contains(warnings_of(file), cases[i].warning);
        assert_near(file->model.clips[0].seconds, cases[i].seconds, 1e-6);
        amble_file_destroy(file);
    }
}

static void an_absurd_frame_time_warns_and_can_be_overridden(void **state) {
    (void)state;
    const char *path = write_changed("0.033333", "1");
    amble_file *file = read_file(path, NULL);
    assert_contains(warnings_of(file), "frames_per_second");
    amble_file_destroy(file);

    amble_import_desc desc;
    amble_import_defaults(&desc, sizeof desc);
    desc.frames_per_second = 60;
    file = read_file(write_changed("0.033333", "0"), &desc);
    assert_near(file->model.clips[0].seconds, 0.05, 1e-7);
    assert_string_equal(warnings_of(file), "");
    amble_file_destroy(file);
}

static void a_fault_is_named_with_its_line(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {"-40.5", "-4O.5", "line 8: expected a number, but found \"-4O.5\""},
        {"3 Xrotation", "3 Wrotation", "line 9: expected a channel"},
        {"}\nMOTION", "MOTION", "line 15: expected OFFSET"},
        {"0.033333", "0", "line 18: the frame time"},
        {"1.0 90.5", "1.0", "line 20: the row does not have one number for each of the 9"},
        {"1.0 90.5", "1.0 nan", "line 20: expected a number"},
        {"1.0 90.5", "1.0 1e39", "line 20: expected a number"},
        {"Frames: 4", "Frames: 2000000000", "cut short, with 4 of its 2000000000 frames"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(refusal(write_changed(cases[i][0], cases[i][1]), AMBLE_ERROR_FORMAT), cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_joint_turns_in_its_own_order_and_position_replaces_the_offset),
        cmocka_unit_test(the_clip_is_smooth_and_named_by_its_file),
        cmocka_unit_test(positions_may_come_last_and_stand_for_offsets_of_zero),
        cmocka_unit_test(whole_names_are_kept),
        cmocka_unit_test(the_spelling_of_the_text_changes_nothing),
        cmocka_unit_test(utf_16_reads_in_either_byte_order),
        cmocka_unit_test(a_decimal_comma_locale_changes_nothing),
        cmocka_unit_test(a_count_off_by_one_or_a_cut_last_row_warns_and_uses_the_whole_rows),
        cmocka_unit_test(an_absurd_frame_time_warns_and_can_be_overridden),
        cmocka_unit_test(a_fault_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
