/* The conformance suite's queries, on every back end. test_walker*.c walk on the same ones. */
#include "support/site.h"

#define DOWN ((amble_vec3){0, -4, 0})
#define RADIUS 0.25f
#define LENGTH 1.0f

static amble_hit ray(const site *at, amble_vec3 from, amble_vec3 travel) {
    amble_hit hit = {0};
    assert_true(at->physics.cast_ray(at->physics.user, point_add(at->origin, from), travel, &hit));
    return hit;
}

static bool ray_meets(const site *at, amble_vec3 from, amble_vec3 travel) {
    return at->physics.cast_ray(at->physics.user, point_add(at->origin, from), travel, &(amble_hit){0});
}

/* A sphere for a length of 0. */
static bool sweep(const site *at, amble_vec3 from, float length, amble_vec3 travel, amble_hit *hit) {
    const amble_physics *physics = &at->physics;
    amble_point centre = point_add(at->origin, from);
    *hit = (amble_hit){0};
    return length > 0 ? physics->sweep_capsule(physics->user, centre, length, RADIUS, travel, hit)
                      : physics->sweep_sphere(physics->user, centre, RADIUS, travel, hit);
}

/* How many of a sphere and a capsule it sweeps. */
static int32_t shapes_of(const site *at) {
    return (at->physics.sweep_sphere != NULL) + (at->physics.sweep_capsule != NULL);
}

static void check_hit(const site *at, amble_hit hit, amble_vec3 travel, float metres, amble_vec3 normal) {
    assert_near(hit.share * vec3_length(travel), metres, at->kind->tolerance);
    assert_near(vec3_distance(hit.normal, normal), 0, 20 * at->kind->tolerance);
    assert_near(hit.depth, 0, 0);
}

static void check_sweep(const site *at, amble_vec3 from, float length, amble_vec3 travel, float metres,
                        amble_vec3 normal) {
    amble_hit hit;
    assert_true(sweep(at, from, length, travel, &hit));
    check_hit(at, hit, travel, metres, normal);
}

static void a_ray_meets_the_nearest_face_from_either_side(void **state) {
    site *at = *state;
    assert_false(ray_meets(at, VEC3_Y, DOWN));
    site_floor(at);
    site_box(at, (amble_vec3){-1, 1, -1}, (amble_vec3){1, 2, 1});
    check_hit(at, ray(at, (amble_vec3){0.3f, 3, 0.1f}, DOWN), DOWN, 1, VEC3_Y);
    check_hit(at, ray(at, (amble_vec3){0.3f, 1.5f, 0.1f}, DOWN), DOWN, 0.5f, VEC3_Y);
    check_hit(at, ray(at, (amble_vec3){0.3f, 1.5f, 0.1f}, VEC3_Y), VEC3_Y, 0.5f, (amble_vec3){0, -1, 0});
    check_hit(at, ray(at, (amble_vec3){2, 3, 0}, DOWN), DOWN, 3, VEC3_Y);
    assert_false(ray_meets(at, (amble_vec3){2, 4.01f, 0}, DOWN));
    assert_false(ray_meets(at, (amble_vec3){2, 1, 0}, VEC3_ZERO));
}

static void no_ray_falls_through_an_edge_or_a_corner(void **state) {
    site *at = *state;
    site_grid(at, 8, 0.3f, 0.2f, QUAT_IDENTITY);
    for (int32_t x = -7; x <= 7; x++) {
        for (int32_t z = -7; z <= 7; z++) {
            amble_hit hit = ray(at, (amble_vec3){0.15f * (float)x, 1, 0.15f * (float)z}, DOWN);
            assert_near(1 - 4 * hit.share, 0.1f, 0.101f);
        }
    }
}

static void a_ray_down_the_side_of_a_block_finds_ground(void **state) {
    site *at = *state;
    site_floor(at);
    site_stairs(at, 5, 0.2f, 0.28f);
    for (int32_t i = 0; i < 5; i++) {
        amble_hit hit = ray(at, (amble_vec3){0.5f, 2, 1 + 0.28f * (float)i}, DOWN);
        assert_near(2 - 4 * hit.share, 0.2f * (float)i + 0.1f, 0.101f);
        assert_near(hit.normal.y, 1, 1e-4);
    }
}

static void a_sweep_stops_at_a_face_an_edge_or_a_corner(void **state) {
    site *at = *state;
    skip_without(at->physics.sweep_sphere != NULL);
    site_box(at, (amble_vec3){-1, -1, -1}, (amble_vec3){1, 1, 1});
    amble_vec3 back = {0, 0, -4};
    for (int32_t shape = 0; shape < shapes_of(at); shape++) {
        float length = LENGTH * (float)shape;
        check_sweep(at, (amble_vec3){0.2f, 3, 0.1f}, length, DOWN, 1.75f, VEC3_Y);
        check_sweep(at, (amble_vec3){1.15f, 3, 0}, length, DOWN, 1.8f, (amble_vec3){0.6f, 0.8f, 0});
        check_sweep(at, (amble_vec3){1.09f, 3, 1.12f}, length, DOWN, 1.8f, (amble_vec3){0.36f, 0.8f, 0.48f});
        check_sweep(at, (amble_vec3){1.15f, -0.5f, 3}, length, back, 1.8f, (amble_vec3){0.6f, 0, 0.8f});
        check_sweep(at, (amble_vec3){0, -1.15f - length, 3}, length, back, 1.8f,
                    (amble_vec3){0, -0.6f, 0.8f});
        assert_false(sweep(at, (amble_vec3){1.26f, 3, 0}, length, DOWN, &(amble_hit){0}));
    }
    if (at->physics.sweep_capsule) {
        site_box(at, (amble_vec3){5, 0.5f, -1}, (amble_vec3){7, 0.52f, 1});
        check_sweep(at, (amble_vec3){6, 0, 3}, LENGTH, back, 1.75f, VEC3_Z);
    }
}

static void a_shape_inside_things_meets_the_deepest_whichever_way_it_goes(void **state) {
    site *at = *state;
    skip_without(at->physics.sweep_sphere != NULL);
    site_floor(at);
    site_box(at, (amble_vec3){-3, 0, -3}, (amble_vec3){0, 3, 3});
    const amble_vec3 travels[] = {VEC3_ZERO, VEC3_X, DOWN};
    for (int32_t shape = 0; shape < shapes_of(at); shape++) {
        for (size_t i = 0; i < COUNT_OF(travels); i++) {
            amble_hit hit;
            assert_true(sweep(at, (amble_vec3){0.15f, 0.2f, 1}, LENGTH * (float)shape, travels[i], &hit));
            assert_near(hit.share, 0, 0);
            assert_near(hit.depth, 0.1f, at->kind->tolerance);
            assert_near(hit.normal.x, 1, 1e-3);
        }
        assert_false(
            sweep(at, (amble_vec3){0.3f, 0.3f, 1}, LENGTH * (float)shape, VEC3_ZERO, &(amble_hit){0}));
    }
}

static void a_touching_shape_slides_over_inner_edges_and_may_leave(void **state) {
    site *at = *state;
    skip_without(at->physics.sweep_sphere != NULL);
    site_grid(at, 10, 0.4f, 0, QUAT_IDENTITY);
    for (int32_t shape = 0; shape < shapes_of(at); shape++) {
        for (int32_t i = 0; i < 16; i++) {
            float length = LENGTH * (float)shape;
            amble_vec3 from = {0.03f * (float)i, RADIUS - (i % 2 ? 0.0005f : 0), 0};
            amble_vec3 along = vec3_yaw(VEC3_Z, amb_sincos((float)i * AMB_TAU / 16));
            amble_hit hit;
            assert_false(sweep(at, from, length, along, &hit));
            assert_false(sweep(at, from, length, VEC3_Y, &hit));
            check_sweep(at, from, length, DOWN, 0, VEC3_Y);
        }
    }
}

static void a_moved_mesh_gives_its_motion_at_the_point(void **state) {
    site *at = *state;
    uint64_t solid = site_platform(at, (amble_vec3){-3, -1, -3}, (amble_vec3){3, 0, 3});
    amble_point position = {0.01, 0.02, 0};
    amble_quat turned = quat_about(VEC3_Y, 0.005f);
    at->kind->move(at->world, solid, position, turned, 0.01f);
    amble_vec3 from = {0.01f, 1, 2};
    amble_hit hit = ray(at, from, DOWN);
    check_hit(at, hit, DOWN, 0.98f, VEC3_Y);
    for (int32_t shape = 0; shape <= shapes_of(at); shape++) {
        assert_true(shape == 0 || sweep(at, from, LENGTH * (float)(shape - 1), DOWN, &hit));
        assert_near(vec3_distance(hit.velocity, (amble_vec3){2, 2, 0}), 0, 0.01);
        assert_near(hit.turning, 0.5f, 1e-3);
    }
    at->kind->move(at->world, solid, position, turned, 0.01f);
    assert_near(vec3_length(ray(at, from, DOWN).velocity), 0, 1e-5);
    at->kind->move(at->world, solid, (amble_point){20, 0, 0}, QUAT_IDENTITY, 0);
    assert_false(ray_meets(at, from, DOWN));
    assert_near(vec3_length(ray(at, (amble_vec3){20, 1, 0}, DOWN).velocity), 0, 0);
    at->kind->remove(at->world, solid);
    assert_false(ray_meets(at, (amble_vec3){20, 1, 0}, DOWN));
}

static void answers_are_as_exact_100_km_out(void **state) {
    site *at = *state;
    at->origin = (amble_point){100000.123, -70000.456, 100000.789};
    site_box(at, (amble_vec3){-1, -1, -1}, (amble_vec3){1, 1, 1});
    float tolerance = at->kind->exact_far_out ? at->kind->tolerance : 0.02f;
    assert_near(4 * ray(at, (amble_vec3){0.9f, 3, 0}, DOWN).share, 2, tolerance);
    for (int32_t shape = 0; shape < shapes_of(at); shape++) {
        amble_hit hit;
        assert_true(sweep(at, (amble_vec3){1.15f, 3, 0}, LENGTH * (float)shape, DOWN, &hit));
        assert_near(4 * hit.share, 1.8f, tolerance);
    }
}

static void add_heap(site *at) {
    random_source random = {3};
    for (int32_t i = 0; i < 12; i++) {
        at->origin = point_add((amble_point){0}, vec3_scale(random_direction(&random), 1.5f));
        site_grid(at, 3, 0.5f, 0.4f, random_rotation(&random));
    }
    at->origin = (amble_point){0};
}

/* The gap along the normal is compared, since a graze makes a long way of a small error. */
static void check_alike(const site *at, amble_hit hit, amble_hit expected, amble_vec3 travel) {
    assert_near((hit.share - expected.share) * vec3_dot(travel, expected.normal), 0, 2 * at->kind->tolerance);
}

static void random_queries_agree_with_trying_every_triangle(void **state) {
    site *at = *state;
    site plain = site_open(at->kind == &sphere_back_end ? &level_back_end : &sphere_back_end);
    add_heap(at);
    add_heap(&plain);
    random_source random = {11};
    int32_t hits = 0;
    for (int32_t i = 0; i < 600; i++) {
        amble_vec3 from = vec3_scale(random_direction(&random), 5);
        amble_vec3 travel = vec3_sub(random_direction(&random), from);
        bool met = ray_meets(&plain, from, travel);
        assert_int_equal(ray_meets(at, from, travel), met);
        if (met) {
            check_alike(at, ray(at, from, travel), ray(&plain, from, travel), travel);
        }
        amble_hit hit;
        amble_hit expected;
        if (at->physics.sweep_sphere && sweep(&plain, from, 0, travel, &expected)) {
            assert_true(sweep(at, from, 0, travel, &hit));
            check_alike(at, hit, expected, travel);
        }
        hits += met;
    }
    assert_true(hits > 200);
    site_close(&plain);
}

static void a_capsule_stops_where_the_first_of_its_spheres_would(void **state) {
    site *at = *state;
    skip_without(at->physics.sweep_capsule != NULL);
    add_heap(at);
    random_source random = {5};
    for (int32_t i = 0; i < 150; i++) {
        amble_vec3 from = vec3_scale(random_direction(&random), 6);
        amble_vec3 travel = vec3_sub(random_direction(&random), from);
        amble_hit first = {.share = 1};
        amble_hit hit;
        for (int32_t k = 0; k <= 50; k++) {
            if (sweep(at, vec3_add_scaled(from, VEC3_Y, LENGTH * (float)k / 50), 0, travel, &hit)) {
                first = hit.share < first.share ? hit : first;
            }
        }
        if (first.share < 1) {
            assert_true(sweep(at, from, LENGTH, travel, &hit));
            assert_near((hit.share - first.share) * vec3_dot(travel, first.normal), 0,
                        1e-3f + at->kind->tolerance);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_meets_the_nearest_face_from_either_side),
        cmocka_unit_test(no_ray_falls_through_an_edge_or_a_corner),
        cmocka_unit_test(a_ray_down_the_side_of_a_block_finds_ground),
        cmocka_unit_test(a_sweep_stops_at_a_face_an_edge_or_a_corner),
        cmocka_unit_test(a_shape_inside_things_meets_the_deepest_whichever_way_it_goes),
        cmocka_unit_test(a_touching_shape_slides_over_inner_edges_and_may_leave),
        cmocka_unit_test(a_moved_mesh_gives_its_motion_at_the_point),
        cmocka_unit_test(answers_are_as_exact_100_km_out),
        cmocka_unit_test(random_queries_agree_with_trying_every_triangle),
        cmocka_unit_test(a_capsule_stops_where_the_first_of_its_spheres_would),
    };
    return run_on_back_ends(tests, COUNT_OF(tests)) != 0;
}
