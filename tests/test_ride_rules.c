/* Getting on and off, and what a rider may not do. */
#include "support/track.h"

#include <stdlib.h>
#include <string.h>

static amble_point walk_to_the_bike(int32_t side) {
    amble_riding_desc desc = bike_riding();
    amble_go_desc go;
    amble_go_defaults(&go, sizeof go);
    amble_point spot;
    assert_ok(
        amble_get_mounting_spot(run.play.world, run.play.id, &run.seat, &desc, side, &spot, &go.facing));
    assert_ok(amble_teleport(run.play.world, run.play.id, (amble_point){2 * spot.x, 0, -2.5}, 0, false));
    assert_ok(amble_go_through(run.play.world, run.play.id, &spot, 1, &go, NULL));
    ride_until(&run, AMBLE_EVENT_ARRIVED, 8);
    forget_track(&run);
    assert_ok(amble_get_on(run.play.world, run.play.id, &run.seat, &desc, NULL));
    return spot;
}

/* Until `done`. Gives the height of an ankle as it crosses the machine's middle. */
static float swing_over(int32_t ankle) {
    float height = 0;
    for (run.last[AMBLE_EVENT_DONE].character = 0; !run.last[AMBLE_EVENT_DONE].character;) {
        step_track(&run);
        height = run.ends[0][ankle].x * run.ends[1][ankle].x <= 0 ? run.ends[0][ankle].y : height;
        assert_true(run.steps < 2000);
    }
    return height;
}

static void it_gets_on_and_off_with_a_leg_swung_over(void **state) {
    (void)state;
    for (int32_t i = 0; i < 2 * SIZES; i++) {
        int32_t side = i % 2, ankle = side ? AMBLE_ROLE_LEFT_FOOT : AMBLE_ROLE_RIGHT_FOOT;
        open_track(&run, biker_of(i / 2), starter(), NULL);
        amble_point spot = walk_to_the_bike(side);
        assert_true(swing_over(ankle) > 0.9f);
        assert_true(motion_of(&run.play).state == AMBLE_STATE_SEATED && riding_of(&run).seated == 1);
        assert_below(vec3_length(point_sub(motion_of(&run.play).position, run.position)), 0);
        pass_track(&run, 0.5f);
        assert_ok(amble_get_off(run.play.world, run.play.id, side));
        assert_true(swing_over(ankle) > 0.9f);
        pass_track(&run, 0.5f);
        assert_string_equal(run.story, "started get-on,done get-on,started get-off,done get-off,");
        assert_below(run.jolt, 0.04f);
        assert_below(vec3_length(point_sub(motion_of(&run.play).position, spot)), 0.02f);
        assert_stands(&run.play);
        settle(&run.play, toward(0, 1.4f));
        sighting seen = watch(&run.play, 2);
        assert_near(mean_velocity(&seen).z, 1.4f, 0.2f);
        close_run(NULL);
    }
}

static void it_can_think_better_of_getting_on_or_off(void **state) {
    (void)state;
    open_track(&run, biker_of(1), starter(), NULL);
    walk_to_the_bike(AMBLE_SIDE_LEFT);
    pass_track(&run, 0.8f);
    assert_ok(amble_get_off(run.play.world, run.play.id, AMBLE_SIDE_RIGHT));
    pass_track(&run, 0.4f);
    assert_ok(amble_get_on(run.play.world, run.play.id, &run.seat, NULL, NULL));
    pass_track(&run, 2);
    assert_string_equal(run.story, "started get-on,done get-on replaced,started get-off,done get-off "
                                   "replaced,started get-on,done get-on,");
    assert_below(run.jolt, 0.04f);
}

static void what_was_under_way_ends_with_its_event(void **state) {
    (void)state;
    amble_act_desc act;
    amble_act_defaults(&act, sizeof act);
    act.clip = "throw";
    for (int32_t i = 0; i < 2; i++) {
        open_track(&run, biker_of(1), starter(), NULL);
        assert_ok(i ? amble_act(run.play.world, run.play.id, &act, NULL)
                    : amble_go_through(run.play.world, run.play.id, &(amble_point){1, 0, 9}, 1, NULL, NULL));
        pass_track(&run, 0.2f);
        forget_track(&run);
        assert_ok(amble_get_on(run.play.world, run.play.id, &run.seat, NULL, NULL));
        pass_track(&run, 3);
        assert_contains(run.story, i ? "done throw seated," : "walk seated,");
        assert_int_equal(motion_of(&run.play).state, AMBLE_STATE_SEATED);
        close_run(NULL);
    }
}

static void locomotion_lets_go_of_a_rider(void **state) {
    (void)state;
    sit_mannequin(&run, NULL);
    pass_track(&run, 2);
    uint64_t sitting = pose_hash(&run.play, 1);
    amble_world *world = run.play.world;
    amble_act_desc act;
    amble_act_defaults(&act, sizeof act);
    act.clip = "throw";
    for (int32_t i = 0; i < 5; i++) {
        assert_ok(i == 0   ? amble_go_through(world, run.play.id, &(amble_point){1, 0, 9}, 1, NULL, NULL)
                  : i == 1 ? amble_face(world, run.play.id, 2, false)
                  : i == 2 ? amble_act(world, run.play.id, &act, NULL)
                  : i == 3 ? amble_jump(world, run.play.id, 1)
                           : amble_do(world, run.play.id, AMBLE_ACTION_THROW, NULL));
        assert_int_equal(ride_until(&run, AMBLE_EVENT_FAILED, 0.1f).reason, AMBLE_REASON_SEATED);
    }
    assert_ok(amble_move(world, run.play.id, toward(1, 3)));
    assert_ok(amble_place(world, run.play.id, (amble_point){3, 0, 0}, 1));
    pass_track(&run, 1);
    assert_true(pose_hash(&run.play, 1) == sitting);
    assert_below(vec3_length(point_sub(motion_of(&run.play).position, run.position)), 0);

    assert_ok(amble_teleport(world, run.play.id, (amble_point){9, 0, 0}, 0, false));
    amble_motion taken_off;
    assert_ok(amble_get_motion(world, run.play.id, &taken_off, sizeof taken_off));
    assert_int_equal(taken_off.state, AMBLE_STATE_IDLE);
    assert_int_equal(amble_place_seat(world, run.play.id, &run.seat), AMBLE_ERROR_NOT_SEATED);
    pass(&run.play, 1);
    assert_stands(&run.play);
}

static void a_wrong_seat_or_habit_is_refused_and_changes_nothing(void **state) {
    (void)state;
    sit_mannequin(&run, NULL);
    amble_world *world = run.play.world;
    uint64_t hash = amble_world_hash(world);
    amble_seat seat = run.seat;
    seat.hands[1].point.y = NAN;
    assert_int_equal(amble_place_seat(world, run.play.id, &seat), AMBLE_ERROR_NOT_FINITE);
    seat.hands[1].point.y = 1e6f;
    assert_int_equal(amble_get_on(world, run.play.id, &seat, NULL, NULL), AMBLE_ERROR_RANGE);
    assert_int_equal(amble_place_seat(world, run.play.id, NULL), AMBLE_ERROR_ARGUMENT);
    assert_int_equal(amble_get_off(world, run.play.id, 2), AMBLE_ERROR_RANGE);

    amble_error error;
    amble_riding_desc desc = bike_riding();
    desc.brake_full = 1;
    assert_int_equal(amble_get_on(world, run.play.id, &run.seat, &desc, &error), AMBLE_ERROR_RANGE);
    assert_contains(error.message, "brake_full");
    amble_seat_pose degrees = amble_seat_pose_plain();
    degrees.amounts[AMBLE_AMOUNT_HEAD_TURN] = 15;
    desc = bike_riding();
    desc.poses[AMBLE_POSTURE_LEFT] = &degrees;
    assert_int_equal(amble_get_on(world, run.play.id, &run.seat, &desc, &error), AMBLE_ERROR_RANGE);
    assert_contains(error.message, "left pose, head_turn is 15");
    assert_true(amble_world_hash(world) == hash);
}

static uint64_t ride_on(void) {
    uint64_t hash = 0;
    for (int32_t step = 0; step < 40; step++) {
        ride_to(&run, run.speed + 0.1f, run.lean + 0.003f, TICK);
        hash = 31 * hash + amble_world_hash(run.play.world) + pose_hash(&run.play, 0.5f);
    }
    return hash;
}

static void a_snapshot_of_a_rider_replays_in_another_world(void **state) {
    (void)state;
    open_track(&run, biker_of(1), starter(), NULL);
    walk_to_the_bike(AMBLE_SIDE_LEFT);
    amble_seat_move_desc kick;
    amble_seat_move_defaults(&kick, sizeof kick);
    kick.move = "kick";
    for (int32_t stage = 0; stage < 6; stage++) {
        if (stage == 4) {
            assert_ok(amble_seat_move(run.play.world, run.play.id, &kick, NULL));
        }
        static track then;
        then = run;
        size_t size = amble_snapshot_size(run.play.world);
        void *bytes = test_malloc(size);
        assert_ok(amble_snapshot(run.play.world, bytes, size, NULL));
        uint64_t first = ride_on();
        close_run(NULL);
        run = then;
        amble_world_desc desc = small_world();
        run.play.world = amble_world_create(&desc, NULL);
        assert_ok(amble_keep_rig(run.play.world, run.play.rig));
        assert_ok(amble_keep_set(run.play.world, starter()));
        amble_error error;
        assert_int_not_equal(amble_restore(run.play.world, bytes, size, &error), AMBLE_OK);
        assert_contains(error.message, "machine");
        assert_ok(amble_keep_machine(run.play.world, bike_shape()));
        assert_ok(amble_restore(run.play.world, bytes, size, NULL));
        test_free(bytes);
        assert_true(ride_on() == first);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(it_gets_on_and_off_with_a_leg_swung_over, close_run),
        cmocka_unit_test_teardown(it_can_think_better_of_getting_on_or_off, close_run),
        cmocka_unit_test_teardown(what_was_under_way_ends_with_its_event, close_run),
        cmocka_unit_test_teardown(locomotion_lets_go_of_a_rider, close_run),
        cmocka_unit_test_teardown(a_wrong_seat_or_habit_is_refused_and_changes_nothing, close_run),
        cmocka_unit_test_teardown(a_snapshot_of_a_rider_replays_in_another_world, close_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
