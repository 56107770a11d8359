/* How a character answers the stick. Each test runs on the generated set and on the everyday one. */
#include "support/oven.h"

#include <string.h>

static scene scene_moved_by(void **state, amble_mover mover, float leash) {
    amble_character_desc desc = character_on(set_of(state));
    desc.tuning.mover = (int32_t)mover;
    desc.tuning.leash = leash;
    return open_scene_with(NULL, &desc);
}

static float chest_facing(const sighting *seen) {
    return facing_across(seen->places.roles[AMBLE_ROLE_LEFT_UPPER_ARM],
                         seen->places.roles[AMBLE_ROLE_RIGHT_UPPER_ARM]);
}

static void a_character_left_alone_stands_where_it_is(void **state) {
    scene play = open_scene(set_of(state));
    sighting seen = watch(&play, 6);
    assert_below(vec3_length(seen.travel), 0.01);
    assert_below(seen.slide, 0.01);
    assert_int_equal(seen.states, 1U << AMBLE_STATE_IDLE);
    assert_int_equal(seen.kinds[AMBLE_EVENT_STEP] + seen.kinds[AMBLE_EVENT_STATE], 0);
    assert_true(seen.motion.feet[0].down && seen.motion.feet[1].down);
    assert_true(seen.motion.feet[0].heel.x > seen.motion.feet[1].heel.x);
    amble_world_destroy(play.world);
}

static void it_goes_at_the_speed_and_heading_asked_on_feet_that_stay_put(void **state) {
    static const float speeds[] = {0.5f, 1.0f, 1.4f, 2.5f, 3.6f};
    scene play = open_scene(set_of(state));
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        float heading = 1.9f * (float)(i * i);
        settle(&play, toward(heading, speeds[i]));
        sighting seen = watch(&play, 3);
        assert_below(vec3_distance(mean_velocity(&seen), toward(heading, speeds[i])), 0.04f * speeds[i]);
        assert_below(amb_wrap(seen.motion.facing - heading), 0.1);
        assert_below(amb_wrap(chest_facing(&seen) - heading), 0.6);
        assert_int_equal(seen.motion.gait, speeds[i] < 2 ? AMBLE_GAIT_WALK : AMBLE_GAIT_RUN);
        assert_int_equal(seen.states, 1U << AMBLE_STATE_MOVE);
        assert_below(seen.slide / vec3_length(seen.travel), 0.03);
        assert_in_range(seen.kinds[AMBLE_EVENT_STEP], 3, 11);
        assert_int_equal(seen.stumbles + seen.kinds[AMBLE_EVENT_LIMITED], 0);
    }
    amble_world_destroy(play.world);
}

static void from_any_speed_it_settles_on_any_other(void **state) {
    static const float speeds[] = {0, 0.4f, 0.8f, 1.1f, 1.7f, 2.2f, 3, 4.2f};
    scene play = open_scene(set_of(state));
    for (size_t pair = 0; pair < 2 * COUNT_OF(speeds) * COUNT_OF(speeds); pair++) {
        float speed = speeds[pair % 2 ? pair / 2 % COUNT_OF(speeds) : pair / 2 / COUNT_OF(speeds)];
        settle(&play, toward(0, speed));
        amble_point from = motion_of(&play).position;
        pass(&play, 1);
        assert_near(motion_of(&play).position.z - from.z, speed, 0.05f * speed + 0.02f);
    }
    amble_world_destroy(play.world);
}

static void a_step_event_is_where_the_posed_foot_lands(void **state) {
    scene play = open_scene(set_of(state));
    settle(&play, toward(1, 1.3f));
    int32_t steps = 0;
    for (int32_t frame = 0; frame < 120; frame++) {
        sighting seen = watch(&play, TICK);
        const amble_event *event = &seen.last[AMBLE_EVENT_STEP];
        if (seen.kinds[AMBLE_EVENT_STEP]) {
            bool right = strcmp(event->name, "right") == 0;
            amble_point ankle = seen.places.roles[right ? AMBLE_ROLE_RIGHT_FOOT : AMBLE_ROLE_LEFT_FOOT];
            assert_true(seen.motion.feet[right].down);
            assert_below(vec3_length(vec3_flat(point_sub(ankle, event->point))), 0.08);
            assert_near(event->point.y, 0, 0.001);
            assert_near(event->amount, 1.3, 0.15);
            steps++;
        }
    }
    assert_in_range(steps, 3, 5);
    amble_world_destroy(play.world);
}

static void it_strafes_and_backs_keeping_its_facing(void **state) {
    scene play = open_scene(set_of(state));
    for (int32_t eighth = 1; eighth < 8; eighth++) {
        amble_vec3 velocity = toward(0.5f + AMB_PI / 4 * (float)eighth, 0.5f);
        assert_ok(amble_move_facing(play.world, play.id, velocity, 0.5f));
        pass(&play, 4);
        sighting seen = watch(&play, 2);
        assert_below(vec3_distance(mean_velocity(&seen), velocity), 0.04);
        assert_near(seen.motion.facing, 0.5, 0.1);
        assert_near(chest_facing(&seen), 0.5, 0.6);
        assert_int_equal(seen.states, 1U << AMBLE_STATE_STRAFE);
    }
    amble_world_destroy(play.world);
}

static void it_turns_on_the_spot_by_stepping(void **state) {
    static const float facings[] = {1.5f, -1.4f, -2.2f};
    scene play = open_scene(set_of(state));
    for (size_t i = 0; i < COUNT_OF(facings); i++) {
        assert_ok(amble_move_facing(play.world, play.id, VEC3_ZERO, facings[i]));
        sighting seen = watch(&play, 4);
        assert_near(seen.motion.facing, facings[i], 0.1);
        assert_below(vec3_length(seen.travel), 0.5);
        assert_true(seen.kinds[AMBLE_EVENT_STEP] >= 1 && (seen.states & 1U << AMBLE_STATE_SPIN));
        assert_int_equal(seen.motion.state, AMBLE_STATE_IDLE);
    }
    amble_world_destroy(play.world);
}

static void it_starts_and_stops_and_says_so(void **state) {
    static const float speeds[] = {1.3f, 3.3f};
    scene play = open_scene(set_of(state));
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        assert_ok(amble_move(play.world, play.id, toward(0, speeds[i])));
        sighting seen = watch(&play, 3);
        assert_true(seen.states & 1U << AMBLE_STATE_START);
        assert_string_equal(seen.last[AMBLE_EVENT_STATE].name, "move");
        assert_true(seen.travel.z > 2 * speeds[i]);

        assert_ok(amble_move(play.world, play.id, VEC3_ZERO));
        seen = watch(&play, 3);
        assert_true(seen.states & 1U << AMBLE_STATE_STOP);
        assert_string_equal(seen.last[AMBLE_EVENT_STATE].name, "idle");
        assert_below(vec3_length(seen.travel), speeds[i]); /* a second's worth */
        assert_below(vec3_length(watch(&play, 1).travel), 0.02);
    }
    amble_world_destroy(play.world);
}

static void a_restless_stick_makes_no_joint_jump(void **state) {
    random_source random = {3};
    scene play = open_scene(set_of(state));
    for (int32_t wish = 0; wish < 30; wish++) {
        float speed = 0.7f * (float)random_below(&random, 3);
        assert_ok(amble_move(play.world, play.id, toward(random_between(&random, -3, 3), speed)));
        assert_below(watch(&play, random_between(&random, 0.1f, 1)).jump, 0.15);
    }
    amble_world_destroy(play.world);
}

static void a_speed_beyond_the_set_is_limited_and_said_once(void **state) {
    scene play = open_scene(set_of(state));
    for (int32_t round = 0; round < 2; round++) {
        assert_ok(amble_move(play.world, play.id, toward(0, 20)));
        sighting first = watch(&play, 4);
        const amble_event *event = &first.last[AMBLE_EVENT_LIMITED];
        assert_int_equal(first.kinds[AMBLE_EVENT_LIMITED], 1);
        assert_int_equal(event->reason, AMBLE_REASON_TOO_FAST);
        assert_ok(amble_move(play.world, play.id, toward(0, 21)));
        sighting later = watch(&play, 1);
        assert_int_equal(later.kinds[AMBLE_EVENT_LIMITED], 0);
        assert_near(mean_velocity(&later).z, event->amount, 0.05f * event->amount);
        settle(&play, toward(0, 1.3f));
    }
    amble_world_destroy(play.world);
}

static void a_responsive_character_turns_about_sooner(void **state) {
    float overruns[2] = {0};
    for (int keen = 0; keen < 2; keen++) {
        amble_character_desc desc = character_on(set_of(state));
        desc.tuning.responsiveness = (float)keen;
        scene play = open_scene_with(NULL, &desc);
        for (int32_t turn = 0; turn < 8; turn++) {
            amble_vec3 wish = toward(2.1f * (float)turn, turn % 2 ? 1.3f : 3);
            assert_ok(amble_move(play.world, play.id, wish));
            amble_point from = motion_of(&play).position;
            pass(&play, 2.5f);
            overruns[keen] +=
                vec3_distance(point_sub(motion_of(&play).position, from), vec3_scale(wish, 2.5f));
        }
        amble_world_destroy(play.world);
    }
    assert_below(overruns[1], 0.9f * overruns[0]);
}

static void the_place_moves_by_the_carried_velocity(void **state) {
    scene play = open_scene(set_of(state));
    assert_ok(amble_move(play.world, play.id, toward(2, 3)));
    for (int32_t frame = 0; frame < 120; frame++) {
        assert_ok(amble_step_begin(play.world, 0.02f));
        amble_motion before = motion_of(&play);
        assert_ok(amble_step_end(play.world));
        amble_motion after = motion_of(&play);
        assert_below(
            vec3_distance(point_sub(after.position, before.position), vec3_scale(before.carried, 0.02f)),
            1e-6);
        assert_below(vec3_distance(after.velocity, before.carried), 1e-4);
    }
    assert_near(vec3_length(motion_of(&play).carried), 3, 0.3);
    amble_world_destroy(play.world);
}

static void the_body_is_drawn_back_when_the_games_walker_meets_a_wall(void **state) {
    const double wall = 4;
    scene play = open_scene(set_of(state));
    sighting seen = {0};
    assert_ok(amble_move(play.world, play.id, toward(0, 3)));
    for (int32_t frame = 0; frame < 420; frame++) {
        assert_ok(amble_move(play.world, play.id, toward(0, frame < 240 ? 3 : 0)));
        assert_ok(amble_step_begin(play.world, TICK));
        amble_motion motion = motion_of(&play);
        amble_point reached = point_add(motion.position, vec3_scale(motion.carried, TICK));
        reached.z = fmin(reached.z, wall);
        assert_ok(amble_place(play.world, play.id, reached, 3));
        assert_ok(amble_step_end(play.world));
        look(&play, TICK, &seen);
    }
    assert_near(seen.motion.position.z, wall, 0.1);
    assert_below(seen.stray, 0.5);
    assert_below(vec3_length(vec3_flat(point_sub(seen.places.pelvis, seen.motion.position))), 0.08);
    assert_below(seen.motion.facing, 1); /* the facing given is ignored */
    amble_world_destroy(play.world);
}

/* The game moves the character at a velocity, facing its way, and says so before or within the step. */
static void carry(const scene *play, amble_vec3 velocity, float seconds, bool within, sighting *seen) {
    for (int32_t steps = amb_round(seconds / TICK); steps > 0; steps--) {
        amble_motion motion = motion_of(play);
        amble_point next = point_add(motion.position, vec3_scale(velocity, TICK));
        float facing = vec3_length(velocity) > 0 ? vec3_heading(velocity) : motion.facing;
        assert_ok(within ? amble_step_begin(play->world, TICK) : AMBLE_OK);
        assert_ok(amble_place(play->world, play->id, next, facing));
        assert_ok(within ? amble_step_end(play->world) : amble_step(play->world, TICK));
        look(play, TICK, seen);
        assert_memory_equal(&seen->motion.position, &next, sizeof next);
        assert_below(amb_wrap(seen->motion.facing - facing), 1e-6);
    }
}

static sighting dash_about(void **state, float leash, float speed, bool within) {
    scene play = scene_moved_by(state, AMBLE_MOVER_GAME, leash);
    sighting seen = {0};
    look(&play, 0, &seen);
    static const float legs[][3] = {
        {0, 1, 1.2f}, {AMB_PI, 1, 1.2f}, {0, 1, 0.2f}, {1.6f, 1, 1}, {0, 0, 1.5f}};
    for (size_t i = 0; i < COUNT_OF(legs); i++) {
        carry(&play, toward(legs[i][0], speed * legs[i][1]), legs[i][2], within, &seen);
    }
    amble_world_destroy(play.world);
    return seen;
}

static void on_the_shortest_leash_the_hips_keep_to_the_games_place(void **state) {
    static const float speeds[] = {1.4f, 4, 7};
    for (size_t i = 0; i < 2 * COUNT_OF(speeds); i++) {
        sighting seen = dash_about(state, 0, speeds[i / 2], i % 2);
        assert_below(seen.stray, 0.25);
        assert_true(seen.kinds[AMBLE_EVENT_STEP] >= 5);
    }
}

static void a_longer_leash_lets_the_body_stray_further_and_no_further(void **state) {
    float shorter = dash_about(state, 0, 3, false).stray;
    for (int32_t metres = 1; metres <= 2; metres++) {
        float stray = dash_about(state, (float)metres, 3, false).stray;
        assert_true(stray > shorter + 0.1f);
        assert_below(stray, (float)metres + 0.25f);
        shorter = stray;
    }
}

static void a_far_place_is_a_cut_that_the_body_does_not_feel(void **state) {
    scene play = open_scene(set_of(state)), twin = open_scene(set_of(state));
    settle(&play, toward(0, 1.3f));
    settle(&twin, toward(0, 1.3f));
    assert_ok(amble_place(play.world, play.id, (amble_point){300, 20, -70}, 0));
    for (int32_t frame = 0; frame < 30; frame++) {
        pass(&play, TICK);
        pass(&twin, TICK);
        amble_vec3 ours =
            point_sub(places_of(&play, 0.5f).roles[AMBLE_ROLE_LEFT_FOOT], motion_of(&play).position);
        amble_vec3 theirs =
            point_sub(places_of(&twin, 0.5f).roles[AMBLE_ROLE_LEFT_FOOT], motion_of(&twin).position);
        assert_below(vec3_distance(ours, theirs), 0.001);
    }
    assert_near(motion_of(&play).position.x, 300, 0.1);
    amble_world_destroy(play.world);
    amble_world_destroy(twin.world);
}

static void a_character_that_the_game_lets_go_of_comes_to_rest(void **state) {
    scene play = scene_moved_by(state, AMBLE_MOVER_GAME, 0.25f);
    carry(&play, toward(1, 1.4f), 2, false, &(sighting){0});
    amble_tuning tuning = character_on(NULL).tuning;
    assert_ok(amble_tune(play.world, play.id, &tuning));
    assert_below(watch(&play, 3).jump, 0.15);
    assert_int_equal(motion_of(&play).state, AMBLE_STATE_IDLE);
    amble_world_destroy(play.world);
}

static void a_spring_moves_the_place_smoothly_to_any_velocity(void **state) {
    scene play = scene_moved_by(state, AMBLE_MOVER_SPRING, 0.1f);
    amble_vec3 wish = toward(2, 3);
    assert_ok(amble_move(play.world, play.id, wish));
    sighting seen = {0};
    float gap = vec3_length(wish);
    for (int32_t frame = 0; frame < 180; frame++) {
        pass(&play, TICK);
        look(&play, TICK, &seen);
        float left = vec3_distance(seen.motion.velocity, wish);
        assert_true(left <= gap && left >= 0.8f * gap - 1e-4f);
        gap = left;
    }
    assert_below(gap, 0.01);
    assert_below(seen.stray, 0.1 + 0.25);
    assert_true(seen.kinds[AMBLE_EVENT_STEP] >= 5);
    amble_world_destroy(play.world);
}

static void carried_by_the_motion_alone_it_plays_as_performed(void **state) {
    scene play = scene_moved_by(state, AMBLE_MOVER_MOTION, 0.25f);
    settle(&play, toward(1.5f, 1.1f));
    sighting seen = watch(&play, 2);
    assert_near(seen.motion.rate, 1, 1e-4);
    assert_near(seen.motion.stride, 1, 1e-4);
    assert_near(vec3_length(mean_velocity(&seen)), 1.1, 0.35);
    assert_near(vec3_heading(seen.travel), 1.5, 0.4);
    amble_world_destroy(play.world);
}

static void the_predicted_path_is_where_it_goes(void **state) {
    scene play = open_scene(set_of(state));
    for (int32_t settled = 0; settled < 2; settled++) {
        assert_ok(amble_move(play.world, play.id, toward(1, 1.3f)));
        amble_path_point points[] = {{.seconds = 0}, {.seconds = 3}};
        assert_ok(amble_get_path(play.world, play.id, points, COUNT_OF(points)));
        assert_below(vec3_length(point_sub(points[0].position, motion_of(&play).position)), 1e-6);
        pass(&play, 3);
        assert_below(vec3_length(point_sub(points[1].position, motion_of(&play).position)),
                     settled ? 0.15 : 1.3);
        assert_near(points[1].facing, motion_of(&play).facing, 0.1);
    }
    amble_world_destroy(play.world);
}

static void it_follows_the_games_own_path_and_then_goes_straight_on(void **state) {
    const float radius = 3, speed = 1.3f;
    scene play = open_scene(set_of(state));
    float angle = 0;
    for (int32_t frame = 0; frame < 480; frame++) {
        amble_vec3 from_centre = point_sub(motion_of(&play).position, (amble_point){(double)radius, 0, 0});
        assert_near(vec3_length(from_centre), radius, 0.4);
        angle = amb_atan2(from_centre.z, -from_centre.x);
        amble_path_point points[4];
        for (size_t i = 0; i < COUNT_OF(points); i++) {
            float seconds = 0.25f * (float)(i + 1), ahead = angle + seconds * speed / radius;
            amble_vec3 place = vec3_yaw((amble_vec3){-radius, 0, 0}, amb_sincos(ahead));
            points[i] =
                (amble_path_point){seconds, ahead, point_add((amble_point){(double)radius, 0, 0}, place)};
        }
        assert_ok(amble_move_along(play.world, play.id, points, COUNT_OF(points)));
        pass(&play, TICK);
    }
    assert_below(amb_wrap(angle - 7.7f * speed / radius), 0.35);
    pass(&play, 2);
    sighting seen = watch(&play, 2);
    assert_below(vec3_distance(mean_velocity(&seen), toward(angle + 0.75f * speed / radius, speed)), 0.15);
    amble_world_destroy(play.world);
}

/* The wish changes on whole seconds, which every rate meets. A rate of 0 is uneven steps. */
static amble_point end_of_tour(void **state, amble_mover mover, int32_t rate) {
    static const float wishes[][2] = {{0, 1.3f}, {0, 1.3f}, {2, 3}, {2, 3}, {-1, 1}, {0, 0}, {3, 2.5f}};
    scene play = scene_moved_by(state, mover, 0.25f);
    random_source random = {4};
    for (size_t second = 0; second < COUNT_OF(wishes); second++) {
        assert_ok(amble_move(play.world, play.id, toward(wishes[second][0], wishes[second][1])));
        int32_t whole = rate ? rate : 1024;
        for (int32_t done = 0, parts = 0; done < whole; done += parts) {
            parts = rate ? 1 : amb_min_int(1 + random_below(&random, 70), whole - done);
            assert_ok(amble_step(play.world, (float)parts / (float)whole));
        }
    }
    amble_point end = motion_of(&play).position;
    amble_world_destroy(play.world);
    return end;
}

static void every_step_length_gives_the_same_path(void **state) {
    static const int32_t rates[] = {4, 15, 30, 50, 144, 240, 1000, 0};
    for (int32_t mover = AMBLE_MOVER_STEERED; mover <= AMBLE_MOVER_SPRING; mover++) {
        amble_point usual = end_of_tour(state, (amble_mover)mover, 60);
        for (size_t i = 0; i < COUNT_OF(rates); i++) {
            assert_below(vec3_length(point_sub(end_of_tour(state, (amble_mover)mover, rates[i]), usual)),
                         0.02);
        }
    }
}

static void a_pose_between_steps_runs_smoothly_from_one_to_the_next(void **state) {
    random_source random = {5};
    scene play = open_scene(set_of(state));
    for (int32_t frame = 0; frame < 240; frame++) {
        if (frame % 30 == 0) {
            assert_ok(
                amble_move(play.world, play.id, toward(random_between(&random, -3, 3), (float)(frame % 4))));
        }
        body_places last = places_of(&play, 1);
        assert_ok(amble_step(play.world, 1.0f / 30));
        body_places first = places_of(&play, 0), middle = places_of(&play, 0.5f), end = places_of(&play, 1);
        assert_below(furthest_apart(&last, &first), 0.005);
        float half = amb_max(furthest_apart(&first, &middle), furthest_apart(&middle, &end));
        assert_below(half, 0.75f * furthest_apart(&first, &end) + 0.01f);
    }
    amble_world_destroy(play.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_character_left_alone_stands_where_it_is),
        cmocka_unit_test(it_goes_at_the_speed_and_heading_asked_on_feet_that_stay_put),
        cmocka_unit_test(from_any_speed_it_settles_on_any_other),
        cmocka_unit_test(a_step_event_is_where_the_posed_foot_lands),
        cmocka_unit_test(it_strafes_and_backs_keeping_its_facing),
        cmocka_unit_test(it_turns_on_the_spot_by_stepping),
        cmocka_unit_test(it_starts_and_stops_and_says_so),
        cmocka_unit_test(a_restless_stick_makes_no_joint_jump),
        cmocka_unit_test(a_speed_beyond_the_set_is_limited_and_said_once),
        cmocka_unit_test(a_responsive_character_turns_about_sooner),
        cmocka_unit_test(the_place_moves_by_the_carried_velocity),
        cmocka_unit_test(the_body_is_drawn_back_when_the_games_walker_meets_a_wall),
        cmocka_unit_test(on_the_shortest_leash_the_hips_keep_to_the_games_place),
        cmocka_unit_test(a_longer_leash_lets_the_body_stray_further_and_no_further),
        cmocka_unit_test(a_far_place_is_a_cut_that_the_body_does_not_feel),
        cmocka_unit_test(a_character_that_the_game_lets_go_of_comes_to_rest),
        cmocka_unit_test(a_spring_moves_the_place_smoothly_to_any_velocity),
        cmocka_unit_test(carried_by_the_motion_alone_it_plays_as_performed),
        cmocka_unit_test(the_predicted_path_is_where_it_goes),
        cmocka_unit_test(it_follows_the_games_own_path_and_then_goes_straight_on),
        cmocka_unit_test(every_step_length_gives_the_same_path),
        cmocka_unit_test(a_pose_between_steps_runs_smoothly_from_one_to_the_next),
    };
    return run_on_both_sets(tests);
}
