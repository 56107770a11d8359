/* Platforms, falls, jumps and teleports, on the generated set and on the everyday one. */
#include "support/scene.h"

typedef struct ride {
    yard ground;
    scene play;
    float clock;
    amble_vec3 velocity; /* of the platform's middle */
    float turning;
} ride;

/* On a platform at the origin's height, 1.5 m from its middle, with nothing else near. */
static ride open_ride(amble_set *set, amble_mover mover, amble_vec3 velocity, float turning) {
    ride on = {open_yard((amble_point){0}), .velocity = velocity, .turning = turning};
    assert_ok(amble_level_move(on.ground.level, on.ground.floor, (amble_point){0, -5, 0}, QUAT_IDENTITY, 0));
    on.ground.platform = yard_box(&on.ground, (amble_vec3){-12, -0.3f, -12}, (amble_vec3){12, 0, 12});
    amble_character_desc desc = character_on(set);
    desc.position.x = 1.5;
    desc.tuning.mover = (int32_t)mover;
    on.play = open_scene_in(&on.ground, desc);
    return on;
}

static amble_point off_platform(const ride *on, amble_vec3 own) {
    return point_add((amble_point){0}, vec3_add_scaled(vec3_yaw(own, amb_sincos(on->turning * on->clock)),
                                                       on->velocity, on->clock));
}

static amble_vec3 on_platform(const ride *on, amble_point point) {
    return vec3_unyaw(point_sub(point, off_platform(on, VEC3_ZERO)), amb_sincos(on->turning * on->clock));
}

static void move_platform(ride *on, float seconds) {
    on->clock += seconds;
    assert_ok(amble_level_move(on->ground.level, on->ground.platform, off_platform(on, VEC3_ZERO),
                               quat_about(VEC3_Y, on->turning * on->clock), seconds));
}

static void ride_for(ride *on, float seconds, sighting *seen) {
    for (int32_t steps = amb_round(seconds / TICK); steps > 0; steps--) {
        move_platform(on, TICK);
        assert_ok(amble_step(on->play.world, TICK));
        look(&on->play, TICK, seen);
    }
}

static void a_platform_carries_and_turns_one_who_stands_whoever_moves_the_place(void **state) {
    for (int32_t way = 0; way < 3; way++) {
        ride on = open_ride(set_of(state), way == 2 ? AMBLE_MOVER_GAME : AMBLE_MOVER_STEERED,
                            (amble_vec3){2, 0.5f, 1}, 0.8f);
        sighting seen = {0};
        look(&on.play, 0, &seen);
        amble_vec3 heel = on_platform(&on, seen.motion.feet[0].heel);
        while (on.clock < 3) {
            move_platform(&on, TICK);
            if (way > 0) {
                assert_ok(amble_place(on.play.world, on.play.id, off_platform(&on, (amble_vec3){1.5f, 0, 0}),
                                      on.turning * on.clock));
            }
            assert_ok(amble_step(on.play.world, TICK));
            look(&on.play, TICK, &seen);
        }
        assert_int_equal(seen.states, 1U << AMBLE_STATE_IDLE);
        assert_int_equal(seen.kinds[AMBLE_EVENT_STEP], 0);
        assert_below(vec3_distance(on_platform(&on, seen.motion.position), (amble_vec3){1.5f, 0, 0}), 0.04);
        assert_below(vec3_distance(on_platform(&on, seen.motion.feet[0].heel), heel), 0.02);
        assert_below(amb_wrap(seen.motion.facing - on.turning * on.clock), 0.1);
        assert_below(vec3_length(seen.motion.velocity), 0.05);
        assert_near(vec3_distance(seen.motion.platform_velocity, on.velocity), 1.5f * on.turning, 0.06);
        close_scene_in(&on.ground, &on.play);
    }
}

static void a_facing_that_was_asked_for_stays_in_the_worlds_axes(void **state) {
    ride on = open_ride(set_of(state), AMBLE_MOVER_STEERED, VEC3_ZERO, 0.3f);
    assert_ok(amble_move_facing(on.play.world, on.play.id, VEC3_ZERO, 0));
    sighting seen = {0};
    ride_for(&on, 8, &seen);
    assert_below(seen.motion.facing, 0.35);
    assert_true(seen.kinds[AMBLE_EVENT_STEP] >= 4);
    close_scene_in(&on.ground, &on.play);
}

static void a_facing_that_is_left_from_a_stick_or_an_arrival_turns_with_the_platform(void **state) {
    for (int32_t by_stick = 0; by_stick < 2; by_stick++) {
        ride on = open_ride(set_of(state), AMBLE_MOVER_STEERED, VEC3_ZERO, 0.2f);
        sighting seen = {0};
        assert_ok(by_stick ? amble_move_stick(on.play.world, on.play.id, toward(2, 0.7f), AMBLE_GAIT_WALK)
                           : amble_face(on.play.world, on.play.id, 2, false));
        ride_for(&on, 1, &seen);
        assert_ok(by_stick ? amble_move_stick(on.play.world, on.play.id, VEC3_ZERO, AMBLE_GAIT_WALK)
                           : AMBLE_OK);
        ride_for(&on, 6, &seen);
        float facing = seen.motion.facing, clock = on.clock;
        seen = (sighting){0};
        ride_for(&on, 5, &seen);
        assert_int_equal(seen.kinds[AMBLE_EVENT_STEP], 0);
        assert_below(amb_wrap(seen.motion.facing - facing - on.turning * (on.clock - clock)), 0.1);
        close_scene_in(&on.ground, &on.play);
    }
}

static void feet_that_walk_on_a_platform_are_held_in_its_frame(void **state) {
    ride on = open_ride(set_of(state), AMBLE_MOVER_STEERED, (amble_vec3){-3, -0.4f, 0}, -0.3f);
    assert_ok(amble_move(on.play.world, on.play.id, toward(0, 1.3f)));
    sighting seen = {0};
    ride_for(&on, 2, &seen);
    float slide = 0;
    while (on.clock < 5) {
        amble_foot before = seen.motion.feet[0];
        amble_vec3 heel = on_platform(&on, before.heel), ball = on_platform(&on, before.ball);
        ride_for(&on, TICK, &seen);
        const amble_foot *foot = &seen.motion.feet[0];
        float moved = amb_min(vec3_length(vec3_flat(vec3_sub(on_platform(&on, foot->heel), heel))),
                              vec3_length(vec3_flat(vec3_sub(on_platform(&on, foot->ball), ball))));
        slide += before.down && foot->down ? moved : 0;
    }
    assert_below(slide, 0.05);
    assert_near(vec3_length(seen.motion.velocity), 1.3, 0.2);
    close_scene_in(&on.ground, &on.play);
}

static void poses_between_steps_ride_the_platform_too(void **state) {
    ride on = open_ride(set_of(state), AMBLE_MOVER_STEERED, (amble_vec3){3, 1, 0}, 1.5f);
    for (int32_t frame = 0; frame < 60; frame++) {
        assert_ok(amble_move(on.play.world, on.play.id, toward(1, frame < 20 ? 0 : 1.3f)));
        body_places last = places_of(&on.play, 1);
        move_platform(&on, 0.05f);
        assert_ok(amble_step(on.play.world, 0.05f));
        body_places first = places_of(&on.play, 0);
        assert_below(furthest_apart(&last, &first), 0.012);
    }
    close_scene_in(&on.ground, &on.play);
}

static void when_its_platform_vanishes_it_falls_from_where_it_is(void **state) {
    ride on = open_ride(set_of(state), AMBLE_MOVER_STEERED, VEC3_X, 0);
    sighting seen = {0};
    ride_for(&on, 1, &seen);
    amble_point from = seen.motion.position;
    assert_ok(amble_level_remove(on.ground.level, on.ground.platform));
    seen = watch(&on.play, 0.5f);
    assert_true(seen.motion.airborne);
    assert_int_equal(seen.motion.state, AMBLE_STATE_AIR);
    assert_near(seen.motion.rising, -4.9, 0.2);
    assert_below(vec3_distance(point_sub(seen.motion.position, from), (amble_vec3){0.5f, -1.22f, 0}), 0.1);
    seen = watch(&on.play, 3);
    assert_int_equal(seen.kinds[AMBLE_EVENT_LANDED], 1);
    assert_near(seen.last[AMBLE_EVENT_LANDED].amount, 9.9, 0.25);
    assert_near(seen.motion.position.y, -5, 0.005);
    assert_stands(&on.play);
    close_scene_in(&on.ground, &on.play);
}

static void an_endless_fall_stays_finite(void **state) {
    yard ground = open_yard((amble_point){0});
    amble_character_desc desc = character_on(set_of(state));
    desc.position.x = 100;
    scene play = open_scene_in(&ground, desc);
    for (int32_t step = 0; step < 2400; step++) {
        assert_ok(amble_step(play.world, 0.25f));
    }
    sighting seen = watch(&play, 1);
    assert_near(seen.motion.rising, -60, 40);
    assert_near(point_sub(seen.places.pelvis, seen.motion.position).y, 0.9, 0.4);
    close_scene_in(&ground, &play);
}

static void a_jump_reaches_its_height_and_comes_down_with_or_without_physics(void **state) {
    for (int32_t physics = 0; physics < 2; physics++) {
        yard ground = open_yard((amble_point){0, 7.3, 0});
        amble_character_desc desc = character_on(set_of(state));
        desc.position.y = physics ? 0 : 7.3;
        scene play = physics ? open_scene_in(&ground, desc) : open_scene_with(NULL, &desc);
        settle(&play, toward(0, 1.4f));
        assert_ok(amble_jump(play.world, play.id, 1));
        sighting seen = watch(&play, 0.45f);
        assert_near(seen.travel.y, 1, 0.02);
        assert_near(seen.travel.z, 0.63, 0.1);
        assert_ok(amble_jump(play.world, play.id, 1));
        seen = watch(&play, 1);
        assert_int_equal(seen.last[AMBLE_EVENT_FAILED].reason, AMBLE_REASON_AIRBORNE);
        assert_string_equal(seen.last[AMBLE_EVENT_FAILED].name, "jump");
        assert_int_equal(seen.kinds[AMBLE_EVENT_LANDED], 1);
        assert_near(seen.last[AMBLE_EVENT_LANDED].amount, 4.43, 0.2);
        assert_near(seen.motion.position.y, 7.3, physics ? 0.005 : 0);
        assert_false(seen.motion.airborne);

        assert_ok(amble_jump(play.world, play.id, 1));
        assert_ok(amble_place(play.world, play.id, seen.motion.position, 0));
        assert_int_equal(watch(&play, TICK).last[AMBLE_EVENT_FAILED].reason, AMBLE_REASON_PLACED);
        close_scene_in(&ground, &play);
    }
}

static amble_point as_told(const void *place, const amble_motion *motion) {
    (void)motion;
    return *(const amble_point *)place;
}

static void a_jump_by_the_games_own_controller_is_seen(void **state) {
    yard ground = open_yard((amble_point){0});
    scene play = open_scene_in(&ground, character_on(set_of(state)));
    sighting seen = {0};
    for (int32_t frame = 0; frame < 90; frame++) {
        double seconds = frame / 60.0;
        step_controlled(&play, as_told, &(amble_point){.y = fmax(seconds * (5 - 5 * seconds), 0)}, &seen);
        assert_true(seen.motion.airborne == (frame < 60) || frame < 8);
    }
    assert_int_equal(seen.kinds[AMBLE_EVENT_LANDED], 1);
    assert_near(seen.last[AMBLE_EVENT_LANDED].amount, 4.8, 0.2);
    close_scene_in(&ground, &play);
}

static void a_spawn_settles_on_ground_that_is_within_reach(void **state) {
    static const double heights[][2] = {{0.2, 0}, {-0.2, 0}, {2, 2}};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        yard ground = open_yard((amble_point){0});
        amble_character_desc desc = character_on(set_of(state));
        desc.position.y = heights[i][0];
        scene play = open_scene_in(&ground, desc);
        assert_near(motion_of(&play).position.y, heights[i][1], 0.005);
        assert_int_equal(watch(&play, 1).kinds[AMBLE_EVENT_LANDED], heights[i][1] > 0);
        close_scene_in(&ground, &play);
    }
}

/* How far apart the two bodies are, each about its own place and facing. */
static float unlike(const scene *a, const scene *b, float between) {
    amble_motion ours = motion_of(a), theirs = motion_of(b);
    body_places first = places_of(a, between), second = places_of(b, between);
    for (size_t role = 0; role < AMBLE_ROLE_COUNT; role++) {
        amble_vec3 own = point_sub(first.roles[role], ours.position);
        first.roles[role] =
            point_add(theirs.position, vec3_yaw(own, amb_sincos(theirs.facing - ours.facing)));
    }
    return furthest_apart(&first, &second);
}

static void a_teleport_that_keeps_the_motion_is_not_felt(void **state) {
    yard ground = open_yard((amble_point){0});
    yard_box(&ground, (amble_vec3){20, 0, -20}, (amble_vec3){50, 3, 20});
    scene play = open_scene_in(&ground, character_on(set_of(state)));
    scene twin = open_scene_in(&ground, character_on(set_of(state)));
    settle(&play, toward(0, 1.3f));
    settle(&twin, toward(0, 1.3f));
    assert_ok(
        amble_teleport(play.world, play.id, (amble_point){30, 3.1, 0}, motion_of(&twin).facing + 2, true));
    assert_ok(amble_move(play.world, play.id, toward(2, 1.3f)));
    assert_below(vec3_length(point_sub(places_of(&play, 0).pelvis, (amble_point){30, 3.9, 0})), 0.2);
    for (int32_t frame = 0; frame < 40; frame++) {
        pass(&play, TICK);
        pass(&twin, TICK);
        assert_below(unlike(&play, &twin, 1 - (float)(frame % 3) / 2), 0.005);
        assert_below(vec3_length(motion_of(&play).velocity), 1.6);
    }
    amble_world_destroy(twin.world);
    close_scene_in(&ground, &play);
}

static void a_respawn_in_mid_jump_stands_at_once_on_the_new_ground(void **state) {
    yard ground = open_yard((amble_point){0});
    yard_box(&ground, (amble_vec3){-9, 0, -9}, (amble_vec3){-1, 0.5f, 9});
    scene play = open_scene_in(&ground, character_on(set_of(state)));
    settle(&play, toward(0, 3));
    assert_ok(amble_jump(play.world, play.id, 1));
    pass(&play, 0.3f);
    assert_ok(amble_teleport(play.world, play.id, (amble_point){-2, 0.6, 1}, 1, false));
    sighting seen = watch(&play, 0.5f);
    assert_below(seen.jump, 0.01);
    assert_int_equal(seen.kinds[AMBLE_EVENT_LANDED], 0);
    assert_string_equal(seen.last[AMBLE_EVENT_STATE].name, "idle");
    assert_near(seen.motion.feet[0].ball.y, 0.5, 0.02);
    assert_near(seen.motion.facing, 1, 0.05);
    assert_stands(&play);
    close_scene_in(&ground, &play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_platform_carries_and_turns_one_who_stands_whoever_moves_the_place),
        cmocka_unit_test(a_facing_that_was_asked_for_stays_in_the_worlds_axes),
        cmocka_unit_test(a_facing_that_is_left_from_a_stick_or_an_arrival_turns_with_the_platform),
        cmocka_unit_test(feet_that_walk_on_a_platform_are_held_in_its_frame),
        cmocka_unit_test(poses_between_steps_ride_the_platform_too),
        cmocka_unit_test(when_its_platform_vanishes_it_falls_from_where_it_is),
        cmocka_unit_test(an_endless_fall_stays_finite),
        cmocka_unit_test(a_jump_reaches_its_height_and_comes_down_with_or_without_physics),
        cmocka_unit_test(a_jump_by_the_games_own_controller_is_seen),
        cmocka_unit_test(a_spawn_settles_on_ground_that_is_within_reach),
        cmocka_unit_test(a_teleport_that_keeps_the_motion_is_not_felt),
        cmocka_unit_test(a_respawn_in_mid_jump_stands_at_once_on_the_new_ground),
    };
    return run_on_both_sets(tests);
}
