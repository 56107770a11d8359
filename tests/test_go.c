/* How a go-to moves: on the starter set, which plays by clips, and on the everyday one, by takes. */
#include "go_support.h"

static amble_set *chosen_set(void **state) {
    return *state ? set_of(state) : starter_set();
}

static amble_point spot_at(float heading, float metres) {
    return point_add((amble_point){0}, toward(heading, metres));
}

static void it_lands_on_any_spot_without_passing_it_or_sliding(void **state) {
    random_source random = {1};
    for (int32_t trial = 0; trial < 24; trial++) {
        scene play = open_scene(chosen_set(state));
        bool runs = trial % 2;
        float metres = runs ? random_between(&random, 5, 12) : random_between(&random, 0.05f, 5);
        amble_point spot = spot_at(random_between(&random, -AMB_PI, AMB_PI), metres);
        amble_go_desc desc = going_at(runs ? 3.3f : 1.3f);
        desc.facing = trial % 3 ? AMBLE_UNSET : random_between(&random, -AMB_PI, AMB_PI);
        outing trip = go(&play, spot, desc);
        assert_arrived(&play, &trip, spot);
        assert_below(trip.overshoot, 0.08);
        assert_below(trip.seen.slide, 0.05f + 0.03f * metres);
        assert_below(trip.seen.seconds, metres / desc.pace + 3.4f);
        if (desc.facing != AMBLE_UNSET) {
            assert_below(amb_wrap(motion_of(&play).facing - desc.facing), 0.02);
        }
        assert_stands(&play);
        amble_world_destroy(play.world);
    }
}

static void a_near_spot_is_reached_by_steps_aside_or_back(void **state) {
    const amble_point spots[] = {{1, 0, 0}, {-0.4, 0, 0}, {0, 0, -0.8}, {0.08, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(spots); i++) {
        scene play = open_scene(chosen_set(state));
        amble_go_desc desc = going_at(AMBLE_UNSET);
        desc.facing = i % 2 ? AMBLE_UNSET : 0;
        outing trip = go(&play, spots[i], desc);
        assert_below(trip.turned, 0.7);
        assert_below(trip.seen.seconds, 2.6);
        assert_true(trip.seen.kinds[AMBLE_EVENT_STEP] > 0);
        assert_arrived(&play, &trip, spots[i]);
        amble_world_destroy(play.world);
    }
}

static void the_pace_picks_the_gait_where_there_is_room(void **state) {
    scene play = open_scene(chosen_set(state));
    outing trip = go(&play, spot_at(0, 30), going_at(5.5f));
    assert_near(trip.fastest, 5.5, 0.6);
    assert_int_equal(trip.seen.kinds[AMBLE_EVENT_LIMITED], 0);
    const struct {
        float at;
        const char *gait;
    } nearer[] = {{34, "run"}, {35.5f, "walk"}};
    for (size_t i = 0; i < COUNT_OF(nearer); i++) {
        trip = go(&play, spot_at(0, nearer[i].at), going_at(5.5f));
        const amble_event *limited = &trip.seen.last[AMBLE_EVENT_LIMITED];
        assert_int_equal(trip.seen.kinds[AMBLE_EVENT_LIMITED], 1);
        assert_int_equal(limited->reason, AMBLE_REASON_NO_ROOM);
        assert_string_equal(limited->name, nearer[i].gait);
        assert_near(trip.fastest / limited->amount, 0.95, 0.25);
        assert_arrived(&play, &trip, spot_at(0, nearer[i].at));
    }
    amble_world_destroy(play.world);
}

static float seconds_to_face(amble_set *set, float facing, bool quick) {
    scene play = open_scene(set);
    assert_ok(amble_face(play.world, play.id, facing, quick));
    outing trip = see_it_through(&play);
    assert_string_equal(trip.end.name, "face");
    assert_int_equal(trip.end.kind, AMBLE_EVENT_ARRIVED);
    assert_int_equal(trip.seen.kinds[AMBLE_EVENT_STARTED], 0);
    assert_below(amb_wrap(motion_of(&play).facing - facing), 0.05);
    assert_below(metres_from(&play, (amble_point){0}), 0.06);
    amble_world_destroy(play.world);
    return trip.seen.seconds;
}

static void quick_turns_and_arrivals_are_quicker(void **state) {
    float seconds[2][2] = {{0}};
    for (int32_t quick = 0; quick < 2; quick++) {
        for (int32_t i = 0; i < 4; i++) {
            seconds[0][quick] += seconds_to_face(chosen_set(state), 1.6f + (float)i, quick);
            scene play = open_scene(chosen_set(state));
            amble_go_desc desc = going_at(3.3f);
            desc.quick = quick;
            desc.facing = 1;
            seconds[1][quick] += go(&play, spot_at((float)i, 6), desc).seen.seconds;
            amble_world_destroy(play.world);
        }
    }
    assert_below(seconds[0][1], 0.9f * seconds[0][0]);
    assert_below(seconds[1][1], seconds[1][0] - 0.2f);
}

static void a_new_spot_under_way_needs_no_stop(void **state) {
    scene play = open_scene(chosen_set(state));
    amble_go_desc desc = going_at(1.3f);
    assert_ok(amble_go_to(play.world, play.id, spot_at(0, 9), &desc, NULL));
    pass(&play, 3);
    outing trip = go(&play, spot_at(0.4f, 9), desc);
    assert_int_equal(trip.seen.last[AMBLE_EVENT_FAILED].reason, AMBLE_REASON_REPLACED);
    assert_true(trip.slowest > 0.9f);
    assert_arrived(&play, &trip, spot_at(0.4f, 9));
    amble_world_destroy(play.world);
}

static void a_spot_too_near_to_stop_at_is_come_back_to(void **state) {
    scene play = open_scene(chosen_set(state));
    settle(&play, toward(0, 4));
    amble_point spot = point_add(motion_of(&play).position, toward(0, 0.3f));
    outing trip = go(&play, spot, going_at(4));
    assert_true(trip.overshoot > 0.3f);
    assert_int_equal(trip.seen.kinds[AMBLE_EVENT_STARTED], 1);
    assert_arrived(&play, &trip, spot);
    amble_world_destroy(play.world);
}

/* Round a pillar, up the stairs, and round another on the landing to a spot by the wall. */
static void it_goes_up_stairs_and_round_corners_without_stopping(void **state) {
    const float top = YARD_RISE * YARD_STEPS;
    for (int32_t runs = 0; runs < 2; runs++) {
        yard ground = open_yard((amble_point){5000, 20, -300});
        yard_stairs(&ground);
        yard_box(&ground, (amble_vec3){-3, 0, 0.5f}, (amble_vec3){2, 2, 1.5f});
        yard_box(&ground, (amble_vec3){-1.5f, 0, 5}, (amble_vec3){2, 3, 6.5f});
        const amble_vec3 way[] = {{2.5f, 0, 0}, {2.5f, top, 7}, {-2, top, 7}, {-2.5f, top, 8.6f}};
        amble_point corners[COUNT_OF(way)];
        for (size_t i = 0; i < COUNT_OF(way); i++) {
            corners[i] = point_add(ground.origin, way[i]);
        }
        scene play = open_scene_in(&ground, character_on(chosen_set(state)));
        amble_go_desc desc = going_at(runs ? 3.3f : 1.3f);
        assert_ok(amble_go_through(play.world, play.id, corners, COUNT_OF(corners), &desc, NULL));
        outing trip = see_it_through(&play);
        assert_true(trip.slowest > 0.35f);
        assert_int_equal(trip.seen.kinds[AMBLE_EVENT_STARTED], 1);
        assert_arrived(&play, &trip, corners[3]);
        assert_near(motion_of(&play).position.y, corners[3].y, 0.03);

        const amble_point back[] = {point_add(ground.origin, (amble_vec3){-2.5f, 2 * YARD_RISE, 3.45f})};
        trip = go(&play, back[0], desc);
        assert_arrived(&play, &trip, back[0]);
        close_scene_in(&ground, &play);
    }
}

static void a_long_list_is_fed_as_it_is_passed(void **state) {
    enum { COUNT = 40 };
    amble_point ring[COUNT];
    for (int32_t i = 0; i < COUNT; i++) {
        ring[i] = point_add((amble_point){3, 0, 0}, toward(0.14f * (float)(i + 1) - AMB_PI / 2, 3));
    }
    scene play = open_scene(chosen_set(state));
    assert_int_equal(amble_go_through(play.world, play.id, ring, COUNT, NULL, NULL), AMBLE_ERROR_RANGE);
    assert_ok(amble_go_through(play.world, play.id, ring, AMBLE_MOST_CORNERS, NULL, NULL));
    sighting seen = {0};
    look(&play, 0, &seen);
    for (int32_t dropped = 0; going_of(&play).stage != AMBLE_GO_NONE;) {
        int32_t passed = going_of(&play).passed;
        if (passed > 0 && dropped + AMBLE_MOST_CORNERS < COUNT) {
            dropped += passed;
            assert_ok(amble_go_on(play.world, play.id, ring + dropped,
                                  amb_min_int(COUNT - dropped, AMBLE_MOST_CORNERS), NULL));
        }
        assert_ok(amble_step(play.world, TICK));
        look(&play, TICK, &seen);
        assert_near(metres_from(&play, (amble_point){3, 0, 0}), 3, 0.25);
    }
    assert_int_equal(seen.kinds[AMBLE_EVENT_STARTED], 1);
    assert_int_equal(seen.kinds[AMBLE_EVENT_ARRIVED], 1);
    assert_int_equal(seen.kinds[AMBLE_EVENT_FAILED], 0);
    assert_below(metres_from(&play, ring[COUNT - 1]), 0.03);
    amble_world_destroy(play.world);
}

static void a_spot_that_moves_is_followed_until_it_stands(void **state) {
    scene play = open_scene(chosen_set(state));
    amble_point spot = {0, 0, 2};
    assert_ok(amble_go_to(play.world, play.id, spot, NULL, NULL));
    for (int32_t step = 0; step < 480; step++) {
        spot = point_add(spot, toward(0.004f * (float)step, 0.8f * TICK));
        assert_ok(amble_go_on(play.world, play.id, &spot, 1, NULL));
        assert_ok(amble_step(play.world, TICK));
    }
    assert_below(metres_from(&play, spot), 1.2);
    outing trip = see_it_through(&play);
    assert_arrived(&play, &trip, spot);
    amble_world_destroy(play.world);
}

static void the_path_ahead_bends_at_corners_and_ends_at_the_spot(void **state) {
    scene play = open_scene(chosen_set(state));
    const amble_point corners[] = {{0, 0, 3}, {4, 0, 3}};
    assert_ok(amble_go_through(play.world, play.id, corners, 2, NULL, NULL));
    pass(&play, 1.2f);
    amble_path_point path[] = {{.seconds = 3}, {.seconds = 10}};
    assert_ok(amble_get_path(play.world, play.id, path, 2));
    assert_near(path[0].position.z, 3, 1e-3);
    assert_near(path[0].position.x, 2, 1);
    assert_below(vec3_length(point_sub(path[1].position, corners[1])), 1e-3);
    amble_world_destroy(play.world);
}

static void any_step_length_takes_the_same_way(void **state) {
    const float steps[] = {TICK, 1.0f / 20, 1.0f / 144};
    const amble_point corners[] = {{2, 0, 3}, {-2, 0, 5}};
    amble_point places[COUNT_OF(steps)][8];
    for (size_t rate = 0; rate < COUNT_OF(steps); rate++) {
        scene play = open_scene(chosen_set(state));
        amble_go_desc desc = going_at(2.6f);
        desc.facing = 1;
        assert_ok(amble_go_through(play.world, play.id, corners, 2, &desc, NULL));
        for (size_t second = 0; second < COUNT_OF(places[0]); second++) {
            for (int32_t step = amb_round(1 / steps[rate]); step > 0; step--) {
                assert_ok(amble_step(play.world, steps[rate]));
            }
            places[rate][second] = motion_of(&play).position;
            assert_below(vec3_length(point_sub(places[rate][second], places[0][second])), 1e-3);
        }
        assert_below(metres_from(&play, corners[1]), 0.03);
        amble_world_destroy(play.world);
    }
}

static void a_game_that_moves_its_own_walker_is_given_each_place(void **state) {
    const amble_point spot = {-3, 0, 2};
    for (int32_t mover = AMBLE_MOVER_MOTION; mover <= AMBLE_MOVER_GAME; mover++) {
        amble_character_desc character = character_on(chosen_set(state));
        character.tuning.mover = mover;
        scene play = open_scene_with(NULL, &character);
        amble_go_desc desc = going_at(1.3f);
        desc.facing = 2;
        desc.quick = true;
        assert_ok(amble_go_to(play.world, play.id, spot, &desc, NULL));
        amble_going own = {0};
        for (int32_t step = 0; step < 480; step++) {
            bool goes = going_of(&play).stage != AMBLE_GO_NONE;
            if (!goes && mover == AMBLE_MOVER_GAME) {
                assert_ok(amble_place(play.world, play.id, own.position, own.facing));
            }
            assert_ok(amble_step_begin(play.world, TICK));
            if (goes) {
                own = going_of(&play);
                assert_ok(amble_place(play.world, play.id, own.position, own.facing));
            }
            assert_ok(amble_step_end(play.world));
            assert_below(goes ? amb_wrap(motion_of(&play).facing - own.facing) : 0, 1e-5);
            amble_tuning tuning;
            assert_ok(amble_get_tuning(play.world, play.id, &tuning));
            assert_int_equal(tuning.mover, mover);
            assert_near(tuning.responsiveness, character.tuning.responsiveness, 0);
        }
        assert_below(vec3_length(point_sub(own.position, spot)), 0.03);
        assert_below(metres_from(&play, spot), 0.03);
        assert_near(own.facing, 2, 0.05);
        amble_world_destroy(play.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_lands_on_any_spot_without_passing_it_or_sliding),
        cmocka_unit_test(a_near_spot_is_reached_by_steps_aside_or_back),
        cmocka_unit_test(the_pace_picks_the_gait_where_there_is_room),
        cmocka_unit_test(quick_turns_and_arrivals_are_quicker),
        cmocka_unit_test(a_new_spot_under_way_needs_no_stop),
        cmocka_unit_test(a_spot_too_near_to_stop_at_is_come_back_to),
        cmocka_unit_test(it_goes_up_stairs_and_round_corners_without_stopping),
        cmocka_unit_test(a_long_list_is_fed_as_it_is_passed),
        cmocka_unit_test(a_spot_that_moves_is_followed_until_it_stands),
        cmocka_unit_test(the_path_ahead_bends_at_corners_and_ends_at_the_spot),
        cmocka_unit_test(any_step_length_takes_the_same_way),
        cmocka_unit_test(a_game_that_moves_its_own_walker_is_given_each_place),
    };
    return cmocka_run_group_tests_name("starter", tests, NULL, NULL) +
           cmocka_run_group_tests_name("everyday", tests, choose_everyday, NULL);
}
