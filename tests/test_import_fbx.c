/* Reading FBX. */
#include "support/imports.h"

#include "base/maths.h"

#include <stdlib.h>

#define FRAME (1.0f / 30)

static const char *const one_take[] = {"Walk"};

static const char *vector_property(const char *name, const char *value) {
    return format_text("  P: \"%s\", \"Vector3D\", \"Vector\", \"\",%s\n", name, value);
}

static void a_baked_take_is_smooth_and_named_by_its_file(void **state) {
    (void)state;
    amble_file *file = read_text("Kick.fbx", sample_fbx("", "0,45,90", one_take, 1));
    assert_string_equal(file->format, "FBX");
    assert_string_equal(warnings_of(file), "");
    assert_string_equal(file->model.clips[0].name, "Kick");
    assert_int_equal(file->model.clips[0].tracks[1].interpolation, AMBLE_INTERPOLATION_SMOOTH);
    assert_near(file->model.clips[0].seconds, 2 * FRAME, 1e-6);
    assert_at(place_of(&file->model, "Foot", 0, 2 * FRAME), 0, 100, -100);
    amble_file_destroy(file);
}

static void several_takes_keep_their_names_unless_generic(void **state) {
    (void)state;
    const char *const takes[] = {"mixamo.com", "Jump", "Take 001"};
    amble_file *file = read_text("Moves.fbx", sample_fbx("", "0,90", takes, 3));
    assert_string_equal(file->model.clips[0].name, "Moves");
    assert_string_equal(file->model.clips[1].name, "Jump");
    assert_string_equal(file->model.clips[2].name, "Moves_3");
    amble_file_destroy(file);
}

static void a_pre_rotation_is_folded_into_its_joint(void **state) {
    (void)state;
    amble_file *file =
        read_text("pre.fbx", sample_fbx(vector_property("PreRotation", "0,0,90"), "0,30,60,90", one_take, 1));
    assert_int_equal(file->model.skeleton.joint_count, 5);
    assert_string_equal(warnings_of(file), "");
    assert_at(place_of(&file->model, "Foot", -1, 0), 100, 100, 0);
    assert_at(place_of(&file->model, "Foot", 0, 2 * FRAME), 50, 100, -86.6025f);
    amble_file_destroy(file);
}

static void a_moving_joint_with_a_pivot_gets_a_warning(void **state) {
    (void)state;
    const char *const kinds[] = {"RotationPivot", "RotationOffset", "PostRotation"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        amble_file *file =
            read_text("pivot.fbx", sample_fbx(vector_property(kinds[i], "0,0,20"), "0,90", one_take, 1));
        assert_int_equal(file->model.skeleton.joint_count, 5);
        assert_contains(warnings_of(file), "move about pivots");
        amble_file_destroy(file);
    }
}

static void a_joint_turns_about_its_pivot(void **state) {
    (void)state;
    const char *properties = format_text("%s%s", vector_property("RotationPivot", "0,0,20"),
                                         vector_property("PreRotation", "0,0,90"));
    amble_file *file = read_text("pivot.fbx", sample_fbx(properties, "0,45,90", one_take, 1));
    assert_int_equal(file->model.clips[0].track_count, 3);
    assert_at(place_of(&file->model, "Foot", 0, 0), 100, 100, 0);
    assert_at(place_of(&file->model, "Foot", 0, 2 * FRAME), -20, 100, -80);
    amble_file_destroy(file);
}

static void an_angle_that_wraps_does_not_spin_between_frames(void **state) {
    (void)state;
    amble_file *file =
        read_text("wrap.fbx", sample_fbx("", "170,172,174,176,178,-180,-178,-176,-174,-172", one_take, 1));
    for (int tenth = 0; tenth < 90; tenth++) {
        amble_vec3 foot = place_of(&file->model, "Foot", 0, (float)tenth * FRAME / 10);
        assert_near(foot.z, -100 * amb_sincos((170 + (float)tenth / 5) * AMB_DEGREE).sine, 0.01);
    }
    amble_file_destroy(file);
}

static void a_skin_follows_its_joints(void **state) {
    (void)state;
    amble_file *file = read_text("skin.fbx", sample_fbx("", "0,90", one_take, 1));
    assert_int_equal(file->model.mesh_count, 1);
    assert_at(file->model.meshes[0].normals[0], 0, 0, 1);
    amble_matrix *pose = pose_of(&file->model, 0, FRAME);
    assert_at(skinned_vertex(&file->model.meshes[0], pose, 1), 10, 100, -100);
    free(pose);
    amble_file_destroy(file);
}

static float unit_of(const char *text) {
    amble_file *file = read_text("unit.fbx", text);
    amble_rig_desc desc;
    amble_file_rig_defaults(file, &desc, sizeof desc);
    assert_at(place_of(&file->model, "Hip", -1, 0), 0, 100, 0);
    amble_file_destroy(file);
    return desc.metres_per_unit;
}

static void the_files_own_axes_are_kept_and_its_unit_is_passed_on_if_plausible(void **state) {
    (void)state;
    const char *text = sample_fbx("", "0", NULL, 0);
    assert_near(unit_of(text), 0.01, 1e-8);
    assert_near(unit_of(replaced(text, "\"Integer\", \"\",1", "\"Integer\", \"\",2")), 0.01, 1e-8);
    assert_near(unit_of(replaced(text, "\"Number\", \"\",1", "\"Number\", \"\",2.54")), 0.0254, 1e-8);
    assert_near(unit_of(replaced(text, "\"Number\", \"\",1", "\"Number\", \"\",100")), -1, 0);
}

static void an_old_version_is_refused_with_the_cure(void **state) {
    (void)state;
    const char *path = write_scratch_text("old.fbx", replaced(sample_fbx("", "0", NULL, 0), "7400", "6100"));
    assert_contains(refusal(path, AMBLE_ERROR_UNSUPPORTED), "FBX 2011 or later");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_baked_take_is_smooth_and_named_by_its_file),
        cmocka_unit_test(several_takes_keep_their_names_unless_generic),
        cmocka_unit_test(a_pre_rotation_is_folded_into_its_joint),
        cmocka_unit_test(a_moving_joint_with_a_pivot_gets_a_warning),
        cmocka_unit_test(a_joint_turns_about_its_pivot),
        cmocka_unit_test(an_angle_that_wraps_does_not_spin_between_frames),
        cmocka_unit_test(a_skin_follows_its_joints),
        cmocka_unit_test(the_files_own_axes_are_kept_and_its_unit_is_passed_on_if_plausible),
        cmocka_unit_test(an_old_version_is_refused_with_the_cure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
