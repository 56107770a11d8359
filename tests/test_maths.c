/* The stand-ins for libm against libm in double precision, and the rotations against their identities. */
#include "support.h"

#include "base/matrix.h"

#include <float.h>

enum { TRIALS = 20000 };

static void check_same_vector(amble_vec3 value, amble_vec3 expected, float tolerance) {
    assert_near(vec3_distance(value, expected), 0, tolerance);
}

static void check_same_rotation(amble_quat value, amble_quat expected, float tolerance) {
    amble_quat gap = quat_add(quat_near(value, expected), quat_scale(expected, -1));
    assert_near(sqrtf(quat_dot(gap, gap)), 0, tolerance);
}

static amble_transform random_transform(random_source *random) {
    amble_transform transform;
    transform.translation = vec3_scale(random_direction(random), 3);
    transform.rotation = random_rotation(random);
    transform.scale.x = random_between(random, 0.5f, 2);
    transform.scale.y = random_between(random, 0.5f, 2);
    transform.scale.z = random_between(random, 0.5f, 2);
    transform.scale.x *= random_below(random, 2) ? 1.0f : -1.0f;
    return transform;
}

static void sine_and_cosine_match_libm(void **state) {
    (void)state;
    random_source random = {1};
    for (int32_t i = 0; i < TRIALS; i++) {
        float radians = random_between(&random, -1, 1) * (i % 2 ? AMB_TAU : 1000);
        amb_angle angle = amb_sincos(radians);
        assert_near(angle.sine, sin((double)radians), 2e-7);
        assert_near(angle.cosine, cos((double)radians), 2e-7);
    }
    assert_near(amb_sincos(0).sine, 0, 0);
    assert_near(amb_sincos(0).cosine, 1, 0);
}

static void a_huge_angle_still_lies_on_the_circle(void **state) {
    (void)state;
    static const float angles[] = {1.0001e4f, -3e6f, 1e12f, -1e30f, FLT_MAX};
    for (size_t i = 0; i < COUNT_OF(angles); i++) {
        amb_angle angle = amb_sincos(angles[i]);
        assert_near(angle.sine * angle.sine + angle.cosine * angle.cosine, 1, 1e-6);
    }
}

static void the_inverse_functions_match_libm(void **state) {
    (void)state;
    random_source random = {2};
    for (int32_t i = 0; i < TRIALS; i++) {
        amble_vec3 v = vec3_scale(random_direction(&random), i % 2 ? 1e-6f : 1e6f);
        assert_near(amb_atan2(v.y, v.x), atan2((double)v.y, (double)v.x), 4e-7);
        float cosine = random_between(&random, -1, 1);
        assert_near(amb_acos(cosine), acos((double)cosine), 4e-7);
    }
    assert_near(amb_atan2(0, 0), 0, 0);
    assert_near(amb_atan2(0, -1), AMB_PI, 0);
    assert_near(amb_acos(1.5f), 0, 0);
    assert_near(amb_acos(-1.5f), AMB_PI, 0);
}

static void the_exponential_matches_libm_and_is_never_denormal(void **state) {
    (void)state;
    random_source random = {3};
    for (int32_t i = 0; i < TRIALS; i++) {
        float power = random_between(&random, -79, 79);
        assert_near((double)amb_exp(power) / exp((double)power), 1, 3e-7);
        assert_int_not_equal(fpclassify(amb_exp(random_between(&random, -110, -70))), FP_SUBNORMAL);
    }
    assert_near(amb_exp(0), 1, 0);
    assert_near(amb_exp(-INFINITY), 0, 0);
    assert_true(isfinite(amb_exp(1e9f)));
}

static void wrapping_keeps_the_direction(void **state) {
    (void)state;
    random_source random = {4};
    for (int32_t i = 0; i < TRIALS; i++) {
        float radians = random_between(&random, -100, 100);
        float wrapped = amb_wrap(radians);
        assert_true(fabsf(wrapped) <= AMB_PI);
        assert_near(remainder((double)radians - (double)wrapped, 2 * acos(-1.0)), 0, 1e-5);
    }
}

static void a_facing_grows_from_z_toward_x(void **state) {
    (void)state;
    check_same_vector(vec3_yaw(VEC3_Z, amb_sincos(AMB_PI / 2)), VEC3_X, 1e-6f);
    check_same_vector(vec3_unyaw(VEC3_X, amb_sincos(AMB_PI / 2)), VEC3_Z, 1e-6f);
    check_same_vector(quat_rotate(quat_about(VEC3_Y, AMB_PI / 2), VEC3_Z), VEC3_X, 1e-6f);
    assert_near(vec3_heading(VEC3_X), AMB_PI / 2, 1e-6);
}

static void rotations_compose_invert_and_mirror(void **state) {
    (void)state;
    random_source random = {5};
    for (int32_t i = 0; i < TRIALS; i++) {
        amble_quat a = random_rotation(&random);
        amble_quat b = random_rotation(&random);
        amble_vec3 v = random_direction(&random);
        check_same_vector(quat_rotate(quat_mul(a, b), v), quat_rotate(a, quat_rotate(b, v)), 3e-6f);
        check_same_rotation(quat_relative(a, quat_mul(a, b)), b, 2e-6f);
        check_same_vector(quat_rotate(quat_mirror(a), vec3_mirror(v)), vec3_mirror(quat_rotate(a, v)), 1e-6f);
    }
}

static void a_rotation_survives_each_of_its_other_forms(void **state) {
    (void)state;
    random_source random = {6};
    for (int32_t i = 0; i < TRIALS; i++) {
        amble_quat q = random_rotation(&random);
        amble_vec3 vector = amb_quat_to_vector(quat_scale(q, i % 2 ? 1.0f : -1.0f));
        assert_true(vec3_length(vector) <= AMB_PI + 1e-5f);
        check_same_rotation(amb_quat_from_vector(vector), q, 2e-6f);
        check_same_rotation(
            amb_quat_from_axes(quat_rotate(q, VEC3_X), quat_rotate(q, VEC3_Y), quat_rotate(q, VEC3_Z)), q,
            2e-6f);
    }
}

static void the_turn_between_directions_arrives_even_when_they_are_opposite(void **state) {
    (void)state;
    random_source random = {7};
    for (int32_t i = 0; i < TRIALS; i++) {
        amble_vec3 from = random_direction(&random);
        amble_vec3 to = i % 4 ? random_direction(&random) : vec3_scale(from, -1);
        check_same_vector(quat_rotate(amb_quat_between(from, to), from), to, 1e-4f);
    }
}

static void slerp_turns_evenly_and_twist_measures_it(void **state) {
    (void)state;
    random_source random = {8};
    for (int32_t i = 0; i < TRIALS; i++) {
        amble_quat from = random_rotation(&random);
        amble_vec3 axis = random_direction(&random);
        float radians = random_between(&random, -3, 3);
        float share = random_between(&random, 0, 1);
        amble_quat to = quat_scale(quat_mul(from, quat_about(axis, radians)), i % 2 ? 1.0f : -1.0f);
        assert_near(amb_quat_twist(quat_relative(from, amb_quat_slerp(from, to, share)), axis),
                    radians * share, 3e-6);
    }
}

static void a_matrix_scales_then_rotates_then_translates(void **state) {
    (void)state;
    random_source random = {9};
    for (int32_t i = 0; i < TRIALS; i++) {
        amble_transform transform = random_transform(&random);
        amble_matrix matrix = amb_matrix_from_transform(&transform);
        amble_vec3 point = random_direction(&random);
        amble_vec3 scale = transform.scale;
        amble_vec3 scaled = {point.x * scale.x, point.y * scale.y, point.z * scale.z};
        check_same_vector(matrix_point(&matrix, point),
                          vec3_add(quat_rotate(transform.rotation, scaled), transform.translation), 1e-5f);
        assert_near(amb_matrix_determinant(&matrix), scale.x * scale.y * scale.z, 3e-5);

        amble_transform again = amb_matrix_to_transform(&matrix);
        check_same_vector(again.translation, transform.translation, 0);
        check_same_vector(again.scale, scale, 1e-5f);
        check_same_rotation(again.rotation, transform.rotation, 1e-5f);
    }
}

static void matrices_compose_and_invert(void **state) {
    (void)state;
    random_source random = {10};
    for (int32_t i = 0; i < TRIALS; i++) {
        amble_transform outer = random_transform(&random);
        amble_transform inner = random_transform(&random);
        amble_matrix a = amb_matrix_from_transform(&outer);
        amble_matrix b = amb_matrix_from_transform(&inner);
        amble_matrix both = amb_matrix_mul(&a, &b);
        amble_matrix inverse = amb_matrix_inverse(&both);
        amble_vec3 point = random_direction(&random);
        amble_vec3 moved = matrix_point(&a, matrix_point(&b, point));
        check_same_vector(matrix_point(&both, point), moved, 1e-5f);
        check_same_vector(matrix_point(&inverse, moved), point, 3e-5f);
    }
    amble_matrix inverse = amb_matrix_inverse(&(amble_matrix){{0}});
    check_same_vector(matrix_point(&inverse, VEC3_Y), VEC3_Y, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_match_libm),
        cmocka_unit_test(a_huge_angle_still_lies_on_the_circle),
        cmocka_unit_test(the_inverse_functions_match_libm),
        cmocka_unit_test(the_exponential_matches_libm_and_is_never_denormal),
        cmocka_unit_test(wrapping_keeps_the_direction),
        cmocka_unit_test(a_facing_grows_from_z_toward_x),
        cmocka_unit_test(rotations_compose_invert_and_mirror),
        cmocka_unit_test(a_rotation_survives_each_of_its_other_forms),
        cmocka_unit_test(the_turn_between_directions_arrives_even_when_they_are_opposite),
        cmocka_unit_test(slerp_turns_evenly_and_twist_measures_it),
        cmocka_unit_test(a_matrix_scales_then_rotates_then_translates),
        cmocka_unit_test(matrices_compose_and_invert),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
