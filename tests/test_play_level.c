/* What must hold on a level with stairs and walls, on the generated set and on the everyday one. */
#include "support/scene.h"

static const double landing = (double)(YARD_RISE * YARD_STEPS);

static scene open_stairs(yard *ground, amble_point origin, amble_character_desc desc) {
    *ground = open_yard(origin);
    yard_stairs(ground);
    return open_scene_in(ground, desc);
}

static void short_legs_climb_ordinary_stairs_and_a_walker_that_is_off_does_not(void **state) {
    for (int32_t on = 0; on < 2; on++) {
        yard ground;
        amble_character_desc desc = character_on(set_of(state));
        desc.rig = walker_rig(0.4f, 1);
        desc.tuning.walker.on = on;
        scene play = open_stairs(&ground, (amble_point){0}, desc);
        assert_ok(amble_move(play.world, play.id, toward(0, 0.9f)));
        sighting seen = watch(&play, 9);
        assert_true(seen.motion.position.z > 5);
        assert_near(seen.motion.position.y, on * landing, 0.005);
        close_scene_in(&ground, &play);
        amble_rig_release(desc.rig);
    }
}

/* Up the stairs to the wall, along it, and down again. The wish changes on whole seconds, which every rate
 * meets. A rate of 0 is uneven steps, with pauses and hitches among them. */
static void tour(const scene *play, int32_t rate, amble_point stops[3]) {
    static const float wishes[][3] = {{0, 1.4f, 10}, {1.1f, 1.2f, 2}, {AMB_PI, 1.4f, 9}};
    random_source random = {4};
    for (size_t leg = 0; leg < COUNT_OF(wishes); leg++) {
        assert_ok(amble_move(play->world, play->id, toward(wishes[leg][0], wishes[leg][1])));
        int32_t whole = rate ? rate : 256;
        for (int32_t left = whole * (int32_t)wishes[leg][2], parts = 0; left > 0; left -= parts) {
            parts = rate ? 1 : amb_min_int(random_below(&random, 20) ? random_below(&random, 12) : 64, left);
            assert_ok(amble_step(play->world, parts == 64 ? 3 : (float)parts / (float)whole));
        }
        stops[leg] = motion_of(play).position;
    }
}

static void every_step_length_gives_the_same_path_over_stairs_and_along_walls(void **state) {
    static const int32_t rates[] = {60, 15, 30, 50, 144, 240, 0};
    amble_point stops[COUNT_OF(rates)][3];
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        yard ground;
        scene play = open_stairs(&ground, (amble_point){0}, character_on(set_of(state)));
        tour(&play, rates[i], stops[i]);
        for (size_t leg = 0; leg < 3; leg++) {
            assert_below(vec3_length(point_sub(stops[i][leg], stops[0][leg])), 0.08);
            assert_near(stops[i][leg].y, leg < 2 ? landing : 0, 0.005);
        }
        close_scene_in(&ground, &play);
    }
}

static void a_hundred_kilometres_out_a_level_gives_the_same_pose(void **state) {
    yard grounds[2];
    scene near = open_stairs(&grounds[0], (amble_point){0}, character_on(set_of(state)));
    scene far = open_stairs(&grounds[1], (amble_point){1e5, 3000, -1e5}, character_on(set_of(state)));
    assert_ok(amble_move(near.world, near.id, toward(0.1f, 1.4f)));
    assert_ok(amble_move(far.world, far.id, toward(0.1f, 1.4f)));
    for (int32_t look = 0; look < 40; look++) {
        body_places ours = watch(&near, 0.25f).places, theirs = watch(&far, 0.25f).places;
        for (size_t role = 0; role < AMBLE_ROLE_COUNT; role++) {
            assert_below(vec3_distance(point_sub(ours.roles[role], grounds[0].origin),
                                       point_sub(theirs.roles[role], grounds[1].origin)),
                         0.001);
        }
    }
    close_scene_in(&grounds[0], &near);
    close_scene_in(&grounds[1], &far);
}

static void poses_between_steps_are_smooth_on_stairs(void **state) {
    yard ground;
    scene play = open_stairs(&ground, (amble_point){0}, character_on(set_of(state)));
    assert_ok(amble_move(play.world, play.id, toward(0, 1.4f)));
    body_places last = watch(&play, TICK).places;
    for (int32_t frame = 0; frame < 180; frame++) {
        assert_ok(amble_step(play.world, 1.0f / 30));
        for (int32_t quarter = 0; quarter <= 4; quarter++) {
            body_places now = places_of(&play, (float)quarter / 4);
            assert_below(furthest_apart(&last, &now), quarter ? 0.07 : 0.005);
            assert_below(now.pelvis.y - last.pelvis.y, 0.015);
            last = now;
        }
    }
    assert_near(motion_of(&play).position.y, landing, 0.005);
    close_scene_in(&ground, &play);
}

/* From the line between hip and ankle to the knee. */
static amble_vec3 knee_of(const body_places *body, size_t side) {
    amble_point hip = body->roles[side ? AMBLE_ROLE_RIGHT_UPPER_LEG : AMBLE_ROLE_LEFT_UPPER_LEG];
    amble_point knee = body->roles[side ? AMBLE_ROLE_RIGHT_LOWER_LEG : AMBLE_ROLE_LEFT_LOWER_LEG];
    amble_point ankle = body->roles[side ? AMBLE_ROLE_RIGHT_FOOT : AMBLE_ROLE_LEFT_FOOT];
    return vec3_reject(point_sub(knee, hip), vec3_direction(point_sub(ankle, hip), VEC3_Y));
}

static float hips_facing(const body_places *body) {
    return facing_across(body->roles[AMBLE_ROLE_LEFT_UPPER_LEG], body->roles[AMBLE_ROLE_RIGHT_UPPER_LEG]);
}

/* The longest stride that can be asked for takes each leg to its full reach and back. */
static void a_knee_neither_pops_nor_flips_at_full_reach(void **state) {
    amble_character_desc desc = character_on(set_of(state));
    desc.tuning.warp.shortest_stride = 1;
    desc.tuning.warp.longest_stride = 2;
    desc.tuning.mover = AMBLE_MOVER_SPRING;
    scene play = open_scene_with(NULL, &desc);
    settle(&play, toward(0, 1.7f));
    body_places last = places_of(&play, 1);
    float straightest = INFINITY;
    for (int32_t frame = 0; frame < 720; frame++) {
        assert_ok(amble_step(play.world, 1.0f / 240));
        body_places now = places_of(&play, 1);
        for (size_t side = 0; side < 2; side++) {
            amble_vec3 knee = knee_of(&now, side);
            assert_true(vec3_dot(knee, toward(hips_facing(&now), 1)) >= 0);
            assert_below(vec3_distance(knee, knee_of(&last, side)), 0.015);
            straightest = amb_min(straightest, vec3_length(knee));
        }
        last = now;
    }
    assert_below(straightest, 0.07);
    amble_world_destroy(play.world);
}

static void in_a_fast_turn_held_feet_let_go_and_follow_the_hips_round(void **state) {
    amble_character_desc desc = character_on(set_of(state));
    desc.tuning.mover = AMBLE_MOVER_GAME;
    scene play = open_scene_with(NULL, &desc);
    sighting seen = {0};
    for (int32_t frame = 0; frame < 240; frame++) {
        assert_ok(amble_place(play.world, play.id, desc.position, 0.15f * (float)amb_min_int(frame, 60)));
        assert_ok(amble_step(play.world, TICK));
        look(&play, TICK, &seen);
        for (size_t side = 0; side < 2; side++) {
            const amble_foot *foot = &seen.motion.feet[side];
            assert_below(
                amb_wrap(vec3_heading(point_sub(foot->ball, foot->heel)) - hips_facing(&seen.places)),
                frame < 200 ? 1.7 : 0.5);
        }
    }
    assert_true(seen.kinds[AMBLE_EVENT_STEP] >= 2);
    assert_below(amb_wrap(hips_facing(&seen.places) - seen.motion.facing), 0.3);
    amble_world_destroy(play.world);
}

/* The speed changes twice a second, so some blend is nearly always under way. */
static void a_footstep_fires_once_through_blends(void **state) {
    scene play = open_scene(set_of(state));
    random_source random = {3};
    int32_t last_step[2] = {-100, -100}, steps = 0;
    for (int32_t frame = 0; frame < 1800; frame++) {
        if (frame % 30 == 0) {
            assert_ok(amble_move(play.world, play.id, toward(0, random_between(&random, 0.8f, 3.5f))));
        }
        sighting seen = watch(&play, TICK);
        if (seen.kinds[AMBLE_EVENT_STEP] > 0) {
            size_t side = seen.last[AMBLE_EVENT_STEP].name[0] == 'r';
            assert_true(seen.motion.feet[side].down);
            assert_true(frame - last_step[side] > 18);
            last_step[side] = frame;
            steps++;
        }
    }
    assert_in_range(steps, 50, 105);
    amble_world_destroy(play.world);
}

static bool no_sense(void *user, amble_point from, amble_vec3 travel, amble_hit *hit) {
    static const float answers[] = {NAN, INFINITY, -1e30f, 0, 0.5f, 1};
    (void)from, (void)travel;
    float *fields[] = {&hit->share, &hit->normal.x,   &hit->normal.y,
                       &hit->depth, &hit->velocity.z, &hit->turning};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        *fields[i] = answers[random_below(user, COUNT_OF(answers))];
    }
    return random_below(user, 4) != 0;
}

static void physics_that_makes_no_sense_leaves_the_pose_finite(void **state) {
    amble_physics physics = {.size = sizeof physics, .user = &(random_source){14}, .cast_ray = no_sense};
    amble_world_desc world = small_world();
    world.physics = &physics;
    amble_character_desc desc = character_on(set_of(state));
    scene play = open_scene_with(&world, &desc);
    assert_ok(amble_move(play.world, play.id, toward(1, 1.2f)));
    assert_true(vec3_is_finite(watch(&play, 10).travel));
    amble_world_destroy(play.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_legs_climb_ordinary_stairs_and_a_walker_that_is_off_does_not),
        cmocka_unit_test(every_step_length_gives_the_same_path_over_stairs_and_along_walls),
        cmocka_unit_test(a_hundred_kilometres_out_a_level_gives_the_same_pose),
        cmocka_unit_test(poses_between_steps_are_smooth_on_stairs),
        cmocka_unit_test(a_knee_neither_pops_nor_flips_at_full_reach),
        cmocka_unit_test(in_a_fast_turn_held_feet_let_go_and_follow_the_hips_round),
        cmocka_unit_test(a_footstep_fires_once_through_blends),
        cmocka_unit_test(physics_that_makes_no_sense_leaves_the_pose_finite),
    };
    return run_on_both_sets(tests);
}
