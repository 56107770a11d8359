/* Skeletons and clips as plain arrays. */
#include "support/imports.h"

#include "base/matrix.h"

static const int32_t lone_parent = -1;
static const amble_transform lone_rest = {{7, 8, 9}, {0, 0, 0, 1}, {1, 1, 1}};
static const amble_skeleton lone_joint = {1, NULL, &lone_parent, &lone_rest};

static amble_transform sample(amble_track track, float seconds) {
    const amble_clip clip = {"clip", 1, 1, &track};
    assert_int_equal(amble_clip_check(&clip, &lone_joint, NULL), AMBLE_OK);
    amble_transform joint;
    amble_clip_sample(&clip, &lone_joint, seconds, &joint);
    return joint;
}

static amble_track moves(int32_t interpolation, int32_t count, const float *times, const float *values) {
    return (amble_track){0, AMBLE_CHANNEL_TRANSLATION, interpolation, count, times, values};
}

static void matrices_do_not_depend_on_the_order_of_joints(void **state) {
    (void)state;
    enum { COUNT = 40 };
    random_source random = {1};
    int32_t parents[2][COUNT];
    amble_transform joints[2][COUNT];
    for (int32_t i = 0; i < COUNT; i++) {
        int32_t parent = i - 1 - random_below(&random, amb_min_int(i + 1, 3));
        parents[0][i] = parent;
        parents[1][COUNT - 1 - i] = parent < 0 ? -1 : COUNT - 1 - parent;
        joints[0][i] =
            (amble_transform){random_direction(&random), random_rotation(&random), {1, 1.1f, 0.9f}};
        joints[1][COUNT - 1 - i] = joints[0][i];
    }
    amble_matrix matrices[2][COUNT];
    for (size_t order = 0; order < 2; order++) {
        amble_skeleton skeleton = {COUNT, NULL, parents[order], joints[order]};
        assert_int_equal(amble_skeleton_check(&skeleton, NULL), AMBLE_OK);
        amble_skeleton_matrices(&skeleton, joints[order], matrices[order]);
    }
    for (int32_t i = 0; i < COUNT; i++) {
        assert_memory_equal(&matrices[0][i], &matrices[1][COUNT - 1 - i], sizeof(amble_matrix));
    }
}

static void a_skinning_matrix_binds_and_then_poses(void **state) {
    (void)state;
    const amble_transform turned = {{0, 5, 0}, quat_about(VEC3_Z, AMB_PI / 2), {2, 2, 2}};
    const amble_matrix joints[] = {MATRIX_IDENTITY, amb_matrix_from_transform(&turned)};
    amble_matrix bind = MATRIX_IDENTITY;
    bind.m[12] = -1;
    const amble_mesh mesh = {.bone_count = 1, .bone_joints = &(int32_t){1}, .inverse_binds = &bind};
    amble_matrix bone;
    amble_skinning_matrices(&mesh, joints, &bone);
    assert_at(matrix_point(&bone, (amble_vec3){2, 0, 0}), 0, 7, 0);
}

static void a_broken_skeleton_is_refused_by_joint(void **state) {
    (void)state;
    int32_t parents[] = {1, 2, 1};
    amble_transform rest[] = {lone_rest, lone_rest, lone_rest};
    amble_skeleton skeleton = {3, NULL, parents, rest};
    amble_error error;
    assert_int_equal(amble_skeleton_check(&skeleton, &error), AMBLE_ERROR_RANGE);
    assert_contains(error.message, "Joint 1 is its own ancestor");
    parents[2] = 3;
    assert_int_equal(amble_skeleton_check(&skeleton, &error), AMBLE_ERROR_RANGE);
    assert_contains(error.message, "Joint 2 has parent 3");
    parents[2] = -1;
    rest[1].scale.y = NAN;
    assert_int_equal(amble_skeleton_check(&skeleton, &error), AMBLE_ERROR_NOT_FINITE);
    assert_int_equal(amble_skeleton_check(NULL, &error), AMBLE_ERROR_ARGUMENT);
}

static void a_chain_of_thousands_is_too_deep(void **state) {
    (void)state;
    enum { COUNT = 2000 };
    static int32_t parents[COUNT];
    static amble_transform rest[COUNT];
    for (int32_t i = 0; i < COUNT; i++) {
        parents[i] = i - 1;
    }
    assert_int_equal(amble_skeleton_check(&(amble_skeleton){COUNT, NULL, parents, rest}, NULL),
                     AMBLE_ERROR_LIMIT);
}

static void a_broken_track_is_refused_with_its_cause(void **state) {
    (void)state;
    const float times[] = {0, 1, 0.5f};
    const float values[] = {0, 0, 0, 0, 0, 0, 0, 0, INFINITY};
    const struct {
        amble_track track;
        const char *cause;
    } cases[] = {
        {{1, 0, 0, 2, times, values}, "joint"},
        {{0, 3, 0, 2, times, values}, "channel"},
        {{0, 0, 4, 2, times, values}, "interpolation"},
        {{0, 0, 0, 0, times, values}, "no keys"},
        {{0, 0, 0, 3, times, values}, "backward"},
        {{0, 0, AMBLE_INTERPOLATION_CUBIC, 1, times, values}, "not finite"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        amble_error error;
        assert_int_not_equal(
            amble_clip_check(&(amble_clip){"walk", 1, 1, &cases[i].track}, &lone_joint, &error), AMBLE_OK);
        assert_contains(error.message, "Track 0 of clip \"walk\"");
        assert_contains(error.message, cases[i].cause);
    }
}

static void a_track_holds_its_ends_and_leaves_other_channels_at_rest(void **state) {
    (void)state;
    const float times[] = {1, 2};
    const float values[] = {1, 1, 1, 3, 5, 7};
    amble_track track = {0, AMBLE_CHANNEL_SCALE, AMBLE_INTERPOLATION_LINEAR, 2, times, values};
    assert_at(sample(track, -4).scale, 1, 1, 1);
    assert_at(sample(track, NAN).scale, 1, 1, 1);
    assert_at(sample(track, 1.5f).scale, 2, 3, 4);
    assert_at(sample(track, 99).scale, 3, 5, 7);
    assert_at(sample(track, 1.5f).translation, 7, 8, 9);
    track.interpolation = AMBLE_INTERPOLATION_STEP;
    assert_at(sample(track, 1.99f).scale, 1, 1, 1);
    assert_at(sample(track, 2).scale, 3, 5, 7);
}

static void rotations_take_the_shortest_arc_whatever_their_signs(void **state) {
    (void)state;
    const float times[] = {0, 1, 2, 3};
    amble_quat keys[4];
    for (size_t i = 0; i < 4; i++) {
        keys[i] = quat_scale(quat_about(VEC3_Y, 0.3f * times[i]), i % 2 ? -1.0f : 1.0f);
    }
    const int32_t curves[] = {AMBLE_INTERPOLATION_LINEAR, AMBLE_INTERPOLATION_SMOOTH};
    for (size_t curve = 0; curve < COUNT_OF(curves); curve++) {
        for (int tenth = 0; tenth <= 30; tenth++) {
            amble_track track = {0, AMBLE_CHANNEL_ROTATION, curves[curve], 4, times, (const float *)keys};
            amble_quat rotation = sample(track, (float)tenth / 10).rotation;
            assert_near(amb_quat_to_vector(rotation).y, 0.03 * tenth, 1e-3);
        }
    }
}

static void a_cubic_track_follows_its_tangents_per_second(void **state) {
    (void)state;
    /* x = t * t * t, from t = 1 to 3. */
    const float times[] = {1, 3};
    const float values[] = {99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0};
    assert_at(sample(moves(AMBLE_INTERPOLATION_CUBIC, 2, times, values), 2).translation, 8, 0, 0);
    assert_at(sample(moves(AMBLE_INTERPOLATION_CUBIC, 2, times, values), 5).translation, 27, 0, 0);
}

static void a_smooth_track_draws_a_parabola_through_its_keys(void **state) {
    (void)state;
    const float times[] = {0, 1, 2, 3};
    const float values[] = {0, 0, 0, 1, 1, 0, 2, 4, 0, 3, 9, 0};
    amble_track track = moves(AMBLE_INTERPOLATION_SMOOTH, 4, times, values);
    assert_at(sample(track, 1.25f).translation, 1.25f, 1.5625f, 0);
    assert_at(sample(track, 2).translation, 2, 4, 0);
}

static void a_smooth_track_keeps_its_speed_over_uneven_keys_and_up_to_a_jump(void **state) {
    (void)state;
    const float times[] = {0, 0.1f, 1, 1, 2};
    const float values[] = {0, 0, 0, 0.1f, 0, 0, 1, 0, 0, 1, 50, 0, 2, 50, 0};
    for (int step = 0; step < 40; step++) {
        float seconds = (float)step / 20;
        assert_at(sample(moves(AMBLE_INTERPOLATION_SMOOTH, 5, times, values), seconds).translation, seconds,
                  step < 20 ? 0 : 50, 0);
    }
}

static void tracks_with_different_times_do_not_disturb_each_other(void **state) {
    (void)state;
    const float times[] = {0, 1, 2, 0, 0.25f, 4};
    const float values[] = {0, 0, 0, 1, 0, 0, 2, 0, 0};
    const amble_track tracks[] = {moves(AMBLE_INTERPOLATION_LINEAR, 3, times, values),
                                  {0, AMBLE_CHANNEL_SCALE, AMBLE_INTERPOLATION_LINEAR, 3, times + 3, values}};
    amble_transform joint;
    amble_clip_sample(&(amble_clip){NULL, 4, 2, tracks}, &lone_joint, 0.625f, &joint);
    assert_at(joint.translation, 0.625f, 0, 0);
    assert_at(joint.scale, 1.1f, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matrices_do_not_depend_on_the_order_of_joints),
        cmocka_unit_test(a_skinning_matrix_binds_and_then_poses),
        cmocka_unit_test(a_broken_skeleton_is_refused_by_joint),
        cmocka_unit_test(a_chain_of_thousands_is_too_deep),
        cmocka_unit_test(a_broken_track_is_refused_with_its_cause),
        cmocka_unit_test(a_track_holds_its_ends_and_leaves_other_channels_at_rest),
        cmocka_unit_test(rotations_take_the_shortest_arc_whatever_their_signs),
        cmocka_unit_test(a_cubic_track_follows_its_tangents_per_second),
        cmocka_unit_test(a_smooth_track_draws_a_parabola_through_its_keys),
        cmocka_unit_test(a_smooth_track_keeps_its_speed_over_uneven_keys_and_up_to_a_jump),
        cmocka_unit_test(tracks_with_different_times_do_not_disturb_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
