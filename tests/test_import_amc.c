/* Reading ASF and AMC. */
#include "support/imports.h"

#define FRAME (1.0f / 120)

static const char *write_pair(const char *folder, const char *asf, const char *amc) {
    write_scratch_text(format_text("%s/07.asf", folder), asf);
    return write_scratch_text(format_text("%s/07_01.amc", folder), amc);
}

static void assert_plays_as_the_sample(const char *path, const amble_import_desc *desc) {
    amble_file *file = read_file(path, desc);
    assert_string_equal(file->format, "ASF/AMC");
    assert_near(file->model.clips[0].seconds, 2 * FRAME, 1e-7);
    /* The tibia's axes are turned, so that its rx is about -z. */
    assert_at(place_of(&file->model, "tibia_end", 0, 0), -5, 7.5f, 0);
    assert_at(place_of(&file->model, "tibia_end", 0, FRAME), 3, 16, -15.5f);
    assert_at(place_of(&file->model, "tibia_end", 0, 2 * FRAME), 2, 0.5f, -2);
    amble_file_destroy(file);
}

static void an_asf_alone_is_a_skeleton_with_each_joint_at_its_bones_start(void **state) {
    (void)state;
    amble_file *file = read_text("leg.asf", sample_asf);
    assert_int_equal(file->model.clip_count, 0);
    assert_at(place_of(&file->model, "hip", -1, 0), 0, 0, 0);
    assert_at(place_of(&file->model, "femur", -1, 0), 2, 0, 0);
    assert_at(place_of(&file->model, "tibia", -1, 0), 2, -8.5f, 0);
    assert_at(place_of(&file->model, "tibia_end", -1, 0), 2, -15.5f, 0);
    amble_rig_desc desc;
    amble_file_rig_defaults(file, &desc, sizeof desc);
    assert_near(desc.metres_per_unit, 0.0508, 1e-6);
    amble_file_destroy(file);
}

static void bones_turn_about_their_own_axes_in_the_order_listed(void **state) {
    (void)state;
    assert_plays_as_the_sample(write_pair("plain", sample_asf, sample_amc), NULL);
}

static void the_spelling_of_the_text_changes_nothing(void **state) {
    (void)state;
    assert_plays_as_the_sample(
        write_pair("dos", replaced(sample_asf, "\n", "\r\n"), replaced(sample_amc, "\n", "\r\n")), NULL);
    assert_plays_as_the_sample(
        write_pair("comma", replaced(sample_asf, ".", ","), replaced(sample_amc, "femur", "FEMUR")), NULL);
    assert_plays_as_the_sample(
        write_pair("bare", sample_asf, replaced(sample_amc, ":FULLY-SPECIFIED\n:DEGREES\n", "")), NULL);
    assert_plays_as_the_sample(
        write_pair("radians", sample_asf,
                   replaced(replaced(sample_amc, "90", "1.5707963"), "DEGREES", "RADIANS")),
        NULL);
}

static void the_skeleton_is_found_by_name_then_by_header_then_as_the_only_one(void **state) {
    (void)state;
    const char *wrong = replaced(sample_asf, "length 7", "length 70");
    write_scratch_text("name/subject.asf", wrong);
    write_scratch_text("name/0.asf", wrong);
    assert_plays_as_the_sample(write_pair("name", sample_asf, sample_amc), NULL);

    write_scratch_text("header/Subject.ASF", sample_asf);
    write_scratch_text("header/other.asf", wrong);
    assert_plays_as_the_sample(write_scratch_text("header/walk.amc", sample_amc), NULL);

    write_scratch_text("only/other.asf", sample_asf);
    amble_file *file = read_text("only/walk.amc", sample_amc);
    assert_contains(warnings_of(file), "other.asf");
    amble_file_destroy(file);
}

static void a_missing_or_doubtful_skeleton_is_asked_for(void **state) {
    (void)state;
    const char *path = write_scratch_text("lost/walk.amc", sample_amc);
    assert_contains(refusal(path, AMBLE_ERROR_NOT_FOUND), "no .asf file beside it");
    write_scratch_text("lost/one.asf", sample_asf);
    amble_import_desc desc;
    amble_import_defaults(&desc, sizeof desc);
    desc.skeleton = write_scratch_text("lost/two.asf", sample_asf);
    assert_contains(refusal(path, AMBLE_ERROR_NOT_FOUND), "several .asf files");
    assert_plays_as_the_sample(path, &desc);
}

static void the_rate_can_be_given(void **state) {
    (void)state;
    amble_import_desc desc;
    amble_import_defaults(&desc, sizeof desc);
    desc.frames_per_second = 50;
    amble_file *file = read_file(write_pair("rate", sample_asf, sample_amc), &desc);
    assert_near(file->model.clips[0].seconds, 0.04, 1e-7);
    amble_file_destroy(file);
}

static void a_cut_last_frame_is_left_out_with_a_warning(void **state) {
    (void)state;
    const char *const ends[] = {"", "root 3 16 0 0 0 0\n", "root 3 16", "root 3 16 0 0 0 0\nfem"};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const char *path = write_pair("cut", sample_asf, format_text("%s4\n%s", sample_amc, ends[i]));
        assert_plays_as_the_sample(path, NULL);
        amble_file *file = read_file(path, NULL);
        assert_contains(warnings_of(file), "last frame was left out");
        amble_file_destroy(file);
    }
}

static void a_fault_in_the_motion_is_named_with_its_line(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {"tibia 90", "shin 90", "line 7: expected a bone of the ASF skeleton, but found \"shin\""},
        {"femur 90 90", "femur 90", "line 10: expected a number"},
        {"femur 90 90", "femur 90 90 90", "line 10: expected no more numbers"},
        {"femur 90 90\n", "", "frame 2 lacks bones"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *path = write_pair("fault", sample_asf, replaced(sample_amc, cases[i][0], cases[i][1]));
        assert_contains(refusal(path, AMBLE_ERROR_FORMAT), cases[i][2]);
    }
}

static void a_fault_in_the_skeleton_names_the_asf(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {"dof rx rz", "dof rx rw", "found \"rw\""},
        {"90 0 XYZ", "90 0 XYW", "an order of axes"},
        {"    femur tibia\n", "", "without placing \"tibia\""},
        {"hip femur", "hip femur tibia", "a bone that has no parent yet"},
        {"hip femur", "tibia femur", "its own ancestor"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        amble_error error;
        assert_null(amble_file_read(
            write_pair("bones", replaced(sample_asf, cases[i][0], cases[i][1]), sample_amc), NULL, &error));
        assert_contains(error.message, "07.asf: ");
        assert_contains(error.message, cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_asf_alone_is_a_skeleton_with_each_joint_at_its_bones_start),
        cmocka_unit_test(bones_turn_about_their_own_axes_in_the_order_listed),
        cmocka_unit_test(the_spelling_of_the_text_changes_nothing),
        cmocka_unit_test(the_skeleton_is_found_by_name_then_by_header_then_as_the_only_one),
        cmocka_unit_test(a_missing_or_doubtful_skeleton_is_asked_for),
        cmocka_unit_test(the_rate_can_be_given),
        cmocka_unit_test(a_cut_last_frame_is_left_out_with_a_warning),
        cmocka_unit_test(a_fault_in_the_motion_is_named_with_its_line),
        cmocka_unit_test(a_fault_in_the_skeleton_names_the_asf),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
