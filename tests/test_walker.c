/* The conformance suite's walker among still things, on every back end and at each rate. */
#include "support/hiker.h"

#define AHEAD(speed) ((amble_vec3){0, 0, speed})

/* Leaning on something for a while, it does not move by a hair. */
static void check_stays(hiker *one, amble_vec3 velocity) {
    hiker_go(one, velocity, 0.2f);
    hiker before = *one;
    for (int32_t step = 0; step < 20; step++) {
        hiker_step(one, velocity);
        assert_place(*one, before.place.x, before.place.y, before.place.z, 2e-5);
    }
    assert_int_equal(one->in_air, before.in_air);
}

static void add_wall(site *at) {
    site_box(at, (amble_vec3){-30, 0, 2}, (amble_vec3){30, 3, 2.02f});
}

static void open_ground_is_walked_exactly(void **state) {
    site *at = *state;
    site_grid(at, 6, 2, 0, QUAT_IDENTITY);
    for (size_t rate = 0; rate < HIKER_RATES; rate++) {
        hiker one = hiker_at(at, VEC3_ZERO, hiker_rates[rate]);
        hiker_go(&one, (amble_vec3){3.1f, 0, -4.7f}, 1);
        assert_int_equal(one.hindered + one.in_air, 0);
        assert_true(one.place.y == 0 && one.highest == 0);
    }
}

static void it_slides_along_a_wall_and_stops_in_a_corner(void **state) {
    site *at = *state;
    site_floor(at);
    add_wall(at);
    site_box(at, (amble_vec3){4, 0, -9}, (amble_vec3){5, 3, 9});
    amble_vec3 velocity = {2, 0, 3};
    for (size_t rate = 0; rate < HIKER_RATES; rate++) {
        hiker one = hiker_at(at, VEC3_ZERO, hiker_rates[rate]);
        hiker_go(&one, velocity, 1);
        assert_near(one.place.x, 2, 1e-3);
        assert_place(one, 2, 0, 1.75, 0.006);
        hiker_go(&one, velocity, 1);
        assert_place(one, 3.75, 0, 1.75, 0.006);
        check_stays(&one, velocity);
        check_stays(&one, AHEAD(0.1f));
    }
}

static void add_turned_wall(site *at, float facing) {
    amble_vec3 corners[8];
    box_corners((amble_vec3){0, 0, -9}, (amble_vec3){0.01f, 3, 9}, corners);
    amble_triangles wall = block_triangles(corners);
    wall.position.z = 3;
    wall.rotation = quat_about(VEC3_Y, facing);
    at->kind->add(at->world, &wall, false);
}

static void it_rests_in_sharp_and_blunt_corners(void **state) {
    site *at = *state;
    for (int32_t degrees = 15; degrees <= 75; degrees += 30) {
        site_clear(at);
        site_floor(at);
        add_turned_wall(at, (float)degrees * AMB_DEGREE);
        add_turned_wall(at, (float)-degrees * AMB_DEGREE);
        for (size_t rate = 0; rate < HIKER_RATES; rate++) {
            hiker one = hiker_at(at, (amble_vec3){0.1f, 0, 0}, hiker_rates[rate]);
            hiker_go(&one, AHEAD(4), 1.4f);
            assert_place(one, 0, 0, 3 - 0.255f / amb_sincos((float)degrees * AMB_DEGREE).sine, 0.04);
            check_stays(&one, AHEAD(4));
        }
    }
}

static void a_wall_of_many_triangles_does_not_snag(void **state) {
    site *at = *state;
    site_floor(at);
    at->origin = (amble_point){0, 1, 0.26};
    site_grid(at, 8, 0.5f, 0, quat_about(VEC3_X, AMB_PI / 2));
    at->origin = (amble_point){0};
    for (size_t rate = 0; rate < HIKER_RATES; rate++) {
        hiker one = hiker_at(at, (amble_vec3){-1.5f, 0, 0}, hiker_rates[rate]);
        hiker_go(&one, (amble_vec3){3, 0, 0.1f}, 1);
        assert_place(one, 1.5, 0, 0.008, 0.004);
    }
}

static void stairs_are_taken_up_and_down_at_full_speed(void **state) {
    site *at = *state;
    site_floor(at);
    site_stairs(at, 8, 0.2f, 0.28f);
    for (size_t rate = 0; rate < HIKER_RATES; rate++) {
        for (int32_t speed = 4; speed <= 10; speed += 6) {
            hiker one = hiker_at(at, VEC3_ZERO, hiker_rates[rate]);
            amble_vec3 velocity = {0.3f * (float)speed, 0, (float)speed};
            hiker_go(&one, velocity, 4 / (float)speed);
            assert_place(one, 1.2, 1.6, 4, 1e-3);
            hiker_go(&one, vec3_scale(velocity, -1), 4 / (float)speed);
            assert_place(one, 0, 0, 0, 1e-3);
            assert_int_equal(one.hindered + one.in_air, 0);
        }
    }
}

static void stairs_are_climbed_while_leaning_on_a_wall(void **state) {
    site *at = *state;
    site_floor(at);
    site_stairs(at, 6, 0.2f, 0.28f);
    site_box(at, (amble_vec3){0.5f, 0, -1}, (amble_vec3){1, 5, 9});
    for (size_t rate = 0; rate < HIKER_RATES; rate++) {
        hiker one = hiker_at(at, VEC3_ZERO, hiker_rates[rate]);
        hiker_go(&one, (amble_vec3){1, 0, 3}, 1);
        assert_place(one, 0.25, 1.2, 3, 0.006);
    }
}

static void a_step_is_climbed_up_to_its_height_and_slid_along_above_it(void **state) {
    site *at = *state;
    static const float heights[] = {0.35f, 0.354f, 0.37f, 0.5f, 0.8f};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        site_clear(at);
        site_floor(at);
        site_box(at, (amble_vec3){-9, 0, 1}, (amble_vec3){9, heights[i], 9});
        for (size_t rate = 0; rate < HIKER_RATES; rate++) {
            hiker one = hiker_at(at, VEC3_ZERO, hiker_rates[rate]);
            hiker_go(&one, (amble_vec3){1, 0, 2}, 1);
            assert_near(one.place.x, 1, 0.01);
            assert_near(one.highest, i == 0 ? heights[0] : 0, 1e-3);
            assert_near(one.place.z, i == 0 ? 2 : 0.87, i == 0 ? 1e-4 : 0.13);
        }
    }
}

static void a_slope_is_run_up_and_down_on_the_ground(void **state) {
    site *at = *state;
    site_floor(at);
    site_ramp(at, 1, 6, 4.8f);
    for (size_t rate = 0; rate < HIKER_RATES; rate++) {
        hiker one = hiker_at(at, VEC3_ZERO, hiker_rates[rate]);
        hiker_go(&one, AHEAD(10), 0.4f);
        assert_place(one, 0, 2.88, 4, 1e-3);
        check_stays(&one, VEC3_ZERO);
        hiker_go(&one, AHEAD(-10), 0.4f);
        assert_place(one, 0, 0, 0, 1e-3);
        assert_int_equal(one.hindered + one.in_air, 0);
    }
}

static void walkers_of_every_size_take_a_slope_and_stop_at_a_wall(void **state) {
    site *at = *state;
    static const amb_walker_shape shapes[] = {{0.25f, 1.8f, 0, 0.8f, 10},
                                              {0.03f, 0.2f, 0.05f, 0.8f, 10},
                                              {1, 7, 1.4f, 0.8f, 10},
                                              {0.4f, 0.8f, 0.3f, 1.5f, 10}};
    site_floor(at);
    site_ramp(at, 1, 5, 2);
    site_box(at, (amble_vec3){-4, 0, 4}, (amble_vec3){4, 20, 5});
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        hiker one = hiker_at(at, VEC3_ZERO, 30);
        one.shape = shapes[i];
        hiker_go(&one, AHEAD(3), 1.5f);
        assert_place(one, 0, (one.place.z - 1) / 2, 4 - shapes[i].radius, 0.006);
        hiker_go(&one, AHEAD(-3), 1.5f);
        assert_near(one.place.y, 0, 1e-3);
        assert_int_equal(one.in_air, 0);
    }
}

static void a_steep_slope_is_refused_and_slid_off(void **state) {
    site *at = *state;
    site_floor(at);
    site_ramp(at, 1, 4, 3.9f);
    for (size_t rate = 0; rate < HIKER_RATES; rate++) {
        hiker one = hiker_at(at, VEC3_ZERO, hiker_rates[rate]);
        hiker_go(&one, (amble_vec3){1, 0, 3}, 1);
        assert_place(one, 1, 0, 1, 0.01);
        assert_true(one.highest == 0 && one.in_air == 0);
        check_stays(&one, AHEAD(3));

        one = hiker_at(at, (amble_vec3){0, 2.7f, 3}, hiker_rates[rate]);
        hiker_go(&one, AHEAD(1), 1.6f);
        assert_place(one, 0, 0, 1, 0.02);
        assert_int_equal(one.landings, 1);
    }
}

static void a_bevelled_kerb_and_rough_ground_are_walked_over(void **state) {
    site *at = *state;
    site_floor(at);
    site_ramp(at, 2, 2.12f, 0.25f);
    site_box(at, (amble_vec3){-4, 0, 2.12f}, (amble_vec3){4, 0.25f, 9});
    site_grid(at, 8, 0.3f, 0.15f, QUAT_IDENTITY);
    for (size_t rate = 0; rate < HIKER_RATES; rate++) {
        hiker one = hiker_at(at, (amble_vec3){0.1f, 0, -1.5f}, hiker_rates[rate]);
        hiker_go(&one, AHEAD(5), 1);
        assert_near(one.place.y, 0.25, 1e-3);
        hiker_go(&one, AHEAD(-5), 1);
        assert_int_equal(one.hindered + one.in_air, 0);
    }
}

static void between_steep_slopes_it_comes_to_rest_and_can_walk_and_jump(void **state) {
    site *at = *state;
    site_ramp(at, 0, 2, 3);
    site_ramp(at, 0, -2, 3);
    for (size_t rate = 0; rate < HIKER_RATES; rate++) {
        hiker one = hiker_at(at, (amble_vec3){0, 2, 1}, hiker_rates[rate]);
        hiker_go(&one, VEC3_ZERO, 1.2f);
        assert_false(one.walker.airborne);
        check_stays(&one, VEC3_ZERO);
        hiker_go(&one, VEC3_X, 0.4f);
        assert_place(one, 0.4, 0, 0, 0.02);
        assert_int_equal(one.landings, 1);
        hiker_jump(&one, 0.8f);
        hiker_go(&one, VEC3_ZERO, 0.4f);
        assert_near(one.place.y, 0.8, 0.02);
    }
}

static void a_narrow_gap_is_crossed_and_a_ledge_is_fallen_from(void **state) {
    site *at = *state;
    site_floor(at);
    site_box(at, (amble_vec3){-4, 0, -1}, (amble_vec3){4, 2, 0.5f});
    site_box(at, (amble_vec3){-4, 0, 0.75f}, (amble_vec3){4, 2, 2.05f});
    for (size_t rate = 0; rate < HIKER_RATES; rate++) {
        hiker one = hiker_at(at, (amble_vec3){0, 2, 0}, hiker_rates[rate]);
        hiker_go(&one, AHEAD(2), 1);
        assert_int_equal(one.in_air, 0);
        hiker_go(&one, AHEAD(2), 0.6f);
        assert_place(one, 0, 0.75, 3.2, 0.03);
        hiker_go(&one, AHEAD(2), 0.4f);
        assert_place(one, 0, 0, 4, 1e-3);
        assert_int_equal(one.landings, 1);
        assert_near(one.landed, sqrtf(40), 0.2);
    }
}

static void a_slow_walk_off_a_ledge_ends_clear_of_it(void **state) {
    site *at = *state;
    site_floor(at);
    site_box(at, (amble_vec3){-4, 0, -1}, (amble_vec3){4, 1.5f, 0});
    for (size_t rate = 0; rate < HIKER_RATES; rate++) {
        hiker one = hiker_at(at, (amble_vec3){0, 1.5f, 0.14f}, hiker_rates[rate]);
        hiker_go(&one, AHEAD(0.1f), 0.2f);
        hiker_go(&one, VEC3_ZERO, 1);
        assert_place(one, 0, 0, 0.26, 0.03);
        assert_int_equal(one.landings, 1);
    }
}

static void a_drop_of_just_over_a_step_is_one_fall(void **state) {
    site *at = *state;
    site_floor(at);
    site_box(at, (amble_vec3){-4, 0, -1}, (amble_vec3){4, 0.37f, 0.5f});
    for (size_t rate = 0; rate < HIKER_RATES; rate++) {
        hiker one = hiker_at(at, (amble_vec3){0, 0.37f, 0}, hiker_rates[rate]);
        hiker_go(&one, AHEAD(1.5f), 1);
        assert_place(one, 0, 0, 1.5, 1e-3);
        assert_int_equal(one.landings, 1);
    }
}

static void it_does_not_creep_down_a_crease(void **state) {
    site *at = *state;
    for (int32_t side = -1; side <= 1; side += 2) {
        amble_quat lean = quat_mul(quat_about(VEC3_X, 0.2f), quat_about(VEC3_Z, 1.2f * (float)side));
        site_grid(at, 1, 8, 0, lean);
    }
    for (size_t rate = 0; rate < HIKER_RATES; rate++) {
        hiker one = hiker_at(at, (amble_vec3){0.1f, 1, 0}, hiker_rates[rate]);
        hiker_go(&one, VEC3_ZERO, 1);
        check_stays(&one, VEC3_ZERO);
    }
}

static void a_jump_reaches_its_height_or_the_ceiling(void **state) {
    site *at = *state;
    site_floor(at);
    site_box(at, (amble_vec3){5, 2.1f, -4}, (amble_vec3){9, 2.12f, 4});
    for (size_t rate = 0; rate < HIKER_RATES; rate++) {
        hiker one = hiker_at(at, VEC3_ZERO, hiker_rates[rate]);
        hiker_jump(&one, 0.8f);
        hiker_go(&one, AHEAD(2), 1);
        assert_near(one.highest, 0.8, 1e-3);
        assert_near(one.landed, 4, 0.2);
        assert_int_equal(one.hindered, 0);

        one = hiker_at(at, (amble_vec3){7, 0, 0}, hiker_rates[rate]);
        hiker_jump(&one, 0.8f);
        hiker_go(&one, AHEAD(2), 0.4f);
        assert_near(one.highest, 0.28, 0.021);
        assert_place(one, 7, 0, 0.8, 1e-3);
    }
}

static void nothing_thin_is_tunnelled_through(void **state) {
    site *at = *state;
    site_grid(at, 1, 60, 0, QUAT_IDENTITY);
    add_wall(at);
    hiker one = hiker_at(at, (amble_vec3){0, 400, 0}, 15);
    hiker_go(&one, VEC3_ZERO, 11);
    assert_place(one, 0, 0, 0, 1e-3);
    assert_near(one.landed, 55, 0.01);
    for (int32_t start = 0; start < 10; start++) {
        one = hiker_at(at, AHEAD(-0.07f * (float)start), start % 2 ? 15 : 1);
        hiker_go(&one, (amble_vec3){(float)start, 0, 10}, 1);
        assert_near(one.place.z, 1.75, 0.006);
    }
}

static void a_low_beam_stops_it_and_a_post_is_gone_round(void **state) {
    site *at = *state;
    skip_without(at->physics.sweep_sphere != NULL);
    site_floor(at);
    site_box(at, (amble_vec3){0.05f, 0, 1}, (amble_vec3){0.08f, 2, 1.03f});
    site_box(at, (amble_vec3){-4, 1.1f, 3}, (amble_vec3){4, 1.12f, 3.02f});
    for (size_t rate = 0; rate < HIKER_RATES; rate++) {
        hiker one = hiker_at(at, VEC3_ZERO, hiker_rates[rate]);
        hiker_go(&one, AHEAD(3), 1.4f);
        assert_place(one, -0.21, 0, 2.75, 0.035);
    }
}

static void it_walks_the_same_100_km_out(void **state) {
    site *at = *state;
    skip_without(at->kind->exact_far_out);
    amble_vec3 ends[2];
    for (int32_t far = 0; far < 2; far++) {
        site_clear(at);
        at->origin = (amble_point){1e5 * far, 1e3 * far, -1e5 * far};
        site_floor(at);
        site_stairs(at, 3, 0.2f, 0.3f);
        add_wall(at);
        hiker one = hiker_at(at, VEC3_ZERO, 60);
        hiker_go(&one, (amble_vec3){1, 0, 3}, 1);
        ends[far] = point_sub(one.place, at->origin);
    }
    assert_near(vec3_distance(ends[0], ends[1]), 0, 1e-5);
}

static void looking_ahead_sees_what_would_stop_it(void **state) {
    site *at = *state;
    site_floor(at);
    site_stairs(at, 6, 0.2f, 0.28f);
    site_box(at, (amble_vec3){1, 0, 4}, (amble_vec3){4, 4, 4.2f});
    site_ramp(at, -3, -5, 3);
    site_box(at, (amble_vec3){6, 0, -9}, (amble_vec3){7, 0.5f, 9});
    amb_walker_shape shape = hiker_at(at, VEC3_ZERO, 60).shape;
    amble_hit hit;
    assert_false(amb_walker_look_ahead(&at->physics, &shape, (amble_point){0}, AHEAD(8), &hit));
    assert_false(amb_walker_look_ahead(&at->physics, &shape, (amble_point){2, 0, 0}, AHEAD(3.7f), &hit));
    const amble_vec3 travels[] = {AHEAD(5), AHEAD(-5), {5, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(travels); i++) {
        hiker one = hiker_at(at, (amble_vec3){2, 0, 0}, 60);
        assert_true(amb_walker_look_ahead(&at->physics, &shape, one.place, travels[i], &hit));
        hiker_go(&one, travels[i], 1);
        assert_place(one, 2 + travels[i].x * hit.share, one.place.y, travels[i].z * hit.share, 0.01);
        assert_near(vec3_dot(hit.normal, travels[i]), -5, 0.01);
        assert_true(amb_walker_look_ahead(&at->physics, &shape, one.place, travels[i], &hit));
        assert_near(hit.share, 0, 1e-3);
    }
}

static void feeling_finds_the_ground_within_a_step(void **state) {
    site *at = *state;
    site_floor(at);
    hiker one = hiker_at(at, VEC3_ZERO, 60);
    assert_near(amb_walker_feel(one.physics, &one.shape, &one.walker, (amble_point){0, 1, 0}), 0, 0);
    assert_true(one.walker.airborne);
    assert_near(amb_walker_feel(one.physics, &one.shape, &one.walker, (amble_point){0, 0.3, 0}), -0.3, 1e-3);
    assert_false(one.walker.airborne);
    assert_near(amb_walker_feel(one.physics, &one.shape, &one.walker, (amble_point){0, -0.3, 0}), 0.3, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(open_ground_is_walked_exactly),
        cmocka_unit_test(it_slides_along_a_wall_and_stops_in_a_corner),
        cmocka_unit_test(it_rests_in_sharp_and_blunt_corners),
        cmocka_unit_test(a_wall_of_many_triangles_does_not_snag),
        cmocka_unit_test(stairs_are_taken_up_and_down_at_full_speed),
        cmocka_unit_test(stairs_are_climbed_while_leaning_on_a_wall),
        cmocka_unit_test(a_step_is_climbed_up_to_its_height_and_slid_along_above_it),
        cmocka_unit_test(a_slope_is_run_up_and_down_on_the_ground),
        cmocka_unit_test(walkers_of_every_size_take_a_slope_and_stop_at_a_wall),
        cmocka_unit_test(a_steep_slope_is_refused_and_slid_off),
        cmocka_unit_test(a_bevelled_kerb_and_rough_ground_are_walked_over),
        cmocka_unit_test(between_steep_slopes_it_comes_to_rest_and_can_walk_and_jump),
        cmocka_unit_test(a_narrow_gap_is_crossed_and_a_ledge_is_fallen_from),
        cmocka_unit_test(a_slow_walk_off_a_ledge_ends_clear_of_it),
        cmocka_unit_test(a_drop_of_just_over_a_step_is_one_fall),
        cmocka_unit_test(it_does_not_creep_down_a_crease),
        cmocka_unit_test(a_jump_reaches_its_height_or_the_ceiling),
        cmocka_unit_test(nothing_thin_is_tunnelled_through),
        cmocka_unit_test(a_low_beam_stops_it_and_a_post_is_gone_round),
        cmocka_unit_test(it_walks_the_same_100_km_out),
        cmocka_unit_test(looking_ahead_sees_what_would_stop_it),
        cmocka_unit_test(feeling_finds_the_ground_within_a_step),
    };
    return run_on_back_ends(tests, COUNT_OF(tests)) != 0;
}
