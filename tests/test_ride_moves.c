/* Moves from the seat. */
#include "support/oven.h"
#include "support/track.h"

#include <string.h>

static const char *const moves[] = {"kick", "punch", "grab", "throw", "reaction"};

static amble_status ask(const char *move, int32_t side, const amble_point *target, amble_error *error) {
    amble_seat_move_desc desc;
    amble_seat_move_defaults(&desc, sizeof desc);
    desc.move = move;
    desc.side = side;
    desc.has_target = target != NULL;
    desc.target = target ? *target : desc.target;
    return amble_seat_move(run.play.world, run.play.id, &desc, error);
}

static void set_out(int32_t who, amble_set *set, float speed, float lean) {
    open_track(&run, biker_of(who), set, NULL);
    mount_track(&run, NULL);
    ride_to(&run, speed, lean, 2);
    pass_track(&run, 2);
    forget_track(&run);
}

/* The most that any joint turns on its parent in the next step. */
static float turn_in_a_step(void) {
    amble_transform before[MOST_JOINTS] = {0}, after[MOST_JOINTS] = {0};
    assert_ok(amble_pose(run.play.world, run.play.id, NULL, before, MOST_JOINTS));
    step_track(&run);
    assert_ok(amble_pose(run.play.world, run.play.id, NULL, after, MOST_JOINTS));
    float most = 0;
    for (size_t joint = 0; joint < MOST_JOINTS; joint++) {
        most = amb_max(most, vec3_length(amb_quat_to_vector(
                                 quat_relative(before[joint].rotation, after[joint].rotation))));
    }
    return most;
}

static void assert_plays(const char *move, int32_t side) {
    forget_track(&run);
    assert_ok(ask(move, side, NULL, NULL));
    assert_below(turn_in_a_step(), 2 * AMB_DEGREE);
    assert_string_equal(run.story, format_text("started %s,", move));
    bool generated = !strcmp(riding_of(&run).move, format_text("%s seated", move));
    int32_t limb = ride_until(&run, AMBLE_EVENT_DONE, 4).limb;
    assert_int_equal(limb % 2, side);
    assert_int_equal(limb >= AMBLE_LIMB_LEFT_LEG, move == moves[0]);
    assert_true(run.strays[limb] > 0.1f);
    pass_track(&run, 1.5f);
    run.strays[limb] = 0;
    step_track(&run);
    for (size_t other = 0; other < AMBLE_LIMB_COUNT; other++) {
        assert_below(run.strays[other], 1e-4f);
    }
    assert_true(run.least_gap > 0);
    /* A performed kick snaps back that sharply by itself. */
    assert_below(run.jolt, generated ? 0.05f : 0.08f);
}

static void play_all(amble_set *set) {
    static const float rides[][2] = {{0, 0}, {35, 0}, {20, 0.7f}};
    for (int32_t who = 0; who < SIZES; who++) {
        for (size_t ride = 0; ride < COUNT_OF(rides); ride++) {
            set_out(who, set, rides[ride][0], rides[ride][1]);
            for (size_t i = 0; i < 2 * COUNT_OF(moves); i++) {
                assert_plays(moves[i / 2], (int32_t)(i % 2));
            }
            close_run(NULL);
        }
    }
}

static void each_generated_move_eases_in_keeps_out_and_leaves_three_limbs_held(void **state) {
    (void)state;
    play_all(starter());
}

static void so_does_each_performed_one(void **state) {
    (void)state;
    play_all(everyday_set());
    set_out(1, everyday_set(), 0, 0);
    assert_ok(ask("kick", AMBLE_SIDE_LEFT, NULL, NULL));
    assert_contains(riding_of(&run).move, "135_04");
}

/* The target rides along, `off` from where the move strikes by itself. */
static amble_event strike_beside(const char *move, int32_t side, amble_vec3 off, amble_vec3 *target) {
    assert_ok(ask(move, side, NULL, NULL));
    amble_event alone = ride_until(&run, AMBLE_EVENT_CONTACT, 2);
    *target = vec3_add(run.ends[0][amb_limb_root(alone.limb) + 2], off);
    pass_track(&run, 3);
    assert_ok(ask(move, side, &run.position, NULL));
    for (run.last[AMBLE_EVENT_CONTACT].character = 0; !run.last[AMBLE_EVENT_CONTACT].character;) {
        amble_point next = point_add(in_world(&run, *target), toward(run.facing, run.speed * TICK));
        assert_ok(amble_seat_move_target(run.play.world, run.play.id, next));
        step_track(&run);
    }
    return run.last[AMBLE_EVENT_CONTACT];
}

static void a_target_within_reach_is_struck_to_a_millimetre(void **state) {
    (void)state;
    amble_set *const sets[] = {starter(), everyday_set()};
    random_source random = {8};
    for (int32_t i = 0; i < 2 * SIZES; i++) {
        set_out(i / 2, sets[i % 2], 20, 0);
        for (int32_t k = 0; k < 6; k++) {
            int32_t side = k % 2;
            amble_vec3 target, off = vec3_add((amble_vec3){side ? 0.13f : -0.13f, 0, 0},
                                              vec3_scale(random_direction(&random), 0.06f));
            amble_event contact = strike_beside(moves[k / 2], side, off, &target);
            assert_int_equal(contact.reason, AMBLE_REASON_NONE);
            assert_below(vec3_distance(run.ends[0][amb_limb_root(contact.limb) + 2], target), 1e-3f);
            assert_below(vec3_length(point_sub(contact.point, in_world(&run, target))), 1e-3f);
            assert_below(contact.amount, 1e-3f);
            pass_track(&run, 3);
        }
        assert_below(run.jolt, i % 2 ? 0.13f : 0.05f);
        close_run(NULL);
    }
}

static void a_post_is_struck_in_passing(void **state) {
    (void)state;
    set_out(1, starter(), 20, 0);
    assert_ok(ask("kick", AMBLE_SIDE_RIGHT, NULL, NULL));
    amble_point from = run.position, post = ride_until(&run, AMBLE_EVENT_CONTACT, 2).point;
    pass_track(&run, 3);
    post = point_add(run.position, vec3_add(point_sub(post, from), (amble_vec3){0.15f, 0.1f, 0}));
    assert_ok(ask("kick", AMBLE_SIDE_RIGHT, &post, NULL));
    assert_below(ride_until(&run, AMBLE_EVENT_CONTACT, 2).amount, 1e-3f);
    pass_track(&run, 2);
    assert_below(run.jolt, 0.08f);
}

static void no_limb_is_made_longer_and_a_far_target_is_out_of_range(void **state) {
    (void)state;
    set_out(1, starter(), 0, 0);
    const amble_vec3 *leg = &run.ends[0][AMBLE_ROLE_RIGHT_UPPER_LEG];
    float thigh = vec3_distance(leg[0], leg[1]), shin = vec3_distance(leg[1], leg[2]);
    amble_vec3 target;
    amble_event contact = strike_beside("kick", AMBLE_SIDE_RIGHT, (amble_vec3){-0.35f, 0, 0}, &target);
    assert_true(contact.reason == AMBLE_REASON_NONE && contact.amount > 0.1f && contact.amount < 0.35f);
    assert_near(contact.amount, vec3_distance(leg[2], target), 1e-3f);
    assert_near(vec3_distance(leg[0], leg[1]) + vec3_distance(leg[1], leg[2]), thigh + shin, 1e-4f);
    pass_track(&run, 3);
    contact = strike_beside("kick", AMBLE_SIDE_RIGHT, (amble_vec3){-2, 0, 0}, &target);
    assert_int_equal(contact.reason, AMBLE_REASON_OUT_OF_RANGE);
    assert_near(contact.amount, 2, 0.01f);
}

static void a_target_inside_the_machine_draws_no_limb_through_it(void **state) {
    (void)state;
    set_out(1, starter(), 0, 0);
    for (int32_t i = 0; i < 3; i++) {
        amble_vec3 target;
        strike_beside(moves[i], AMBLE_SIDE_RIGHT, (amble_vec3){0.35f, -0.25f, 0}, &target);
        pass_track(&run, 3);
    }
    assert_true(run.least_gap > 0);
}

static void a_throw_lets_go_with_the_machines_velocity_and_its_own(void **state) {
    (void)state;
    amble_vec3 velocities[2];
    for (size_t i = 0; i < 2; i++) {
        set_out(1, starter(), 10 * (float)i, 0);
        assert_ok(ask("throw", AMBLE_SIDE_RIGHT, NULL, NULL));
        amble_event release = ride_until(&run, AMBLE_EVENT_RELEASE, 2);
        assert_below(
            vec3_length(point_sub(release.point, in_world(&run, run.ends[0][AMBLE_ROLE_RIGHT_HAND]))), 1e-3f);
        velocities[i] = release.velocity;
        close_run(NULL);
    }
    assert_true(vec3_length(velocities[0]) > 2);
    assert_below(vec3_distance(vec3_sub(velocities[1], velocities[0]), toward(0, 10)), 1.5f);
}

static void a_move_that_is_cut_short_says_why_and_leaves_no_cut(void **state) {
    (void)state;
    set_out(1, starter(), 15, 0);
    assert_ok(ask("punch", AMBLE_SIDE_RIGHT, NULL, NULL));
    pass_track(&run, 0.3f);
    assert_string_equal(riding_of(&run).move, "punch seated");
    assert_ok(ask("throw", AMBLE_SIDE_RIGHT, NULL, NULL));
    pass_track(&run, 0.3f);
    assert_ok(ask("kick", AMBLE_SIDE_LEFT, NULL, NULL));
    pass_track(&run, 0.2f);
    assert_ok(amble_stop_seat_move(run.play.world, run.play.id));
    pass_track(&run, 0.2f);
    assert_string_equal(riding_of(&run).move, "");
    assert_below(run.jolt, 0.06f);
    assert_ok(ask("grab", AMBLE_SIDE_LEFT, NULL, NULL));
    pass_track(&run, 0.2f);
    assert_ok(amble_get_off(run.play.world, run.play.id, AMBLE_SIDE_LEFT));
    step_track(&run);
    assert_string_equal(
        run.story, "started punch,failed punch replaced,started throw,failed throw replaced,started kick,"
                   "failed kick cancelled,started grab,failed grab unseated,started get-off,done get-off,");
}

static void a_move_is_refused_with_its_cause(void **state) {
    (void)state;
    amble_error error;
    open_track(&run, biker_of(1), starter(), NULL);
    assert_int_equal(ask("kick", AMBLE_SIDE_LEFT, NULL, &error), AMBLE_ERROR_NOT_SEATED);
    mount_track(&run, NULL);
    assert_int_equal(ask("bite", AMBLE_SIDE_LEFT, NULL, &error), AMBLE_ERROR_NOT_FOUND);
    assert_contains(error.message, "\"bite\"");
    assert_contains(error.message, "\"kick\"");
    assert_int_equal(ask("kick", 2, NULL, NULL), AMBLE_ERROR_RANGE);
    assert_int_equal(ask("kick", 0, &(amble_point){NAN, 0, 0}, NULL), AMBLE_ERROR_NOT_FINITE);
    assert_int_equal(ask(NULL, 0, NULL, NULL), AMBLE_ERROR_ARGUMENT);
    assert_ok(amble_give_sets(run.play.world, run.play.id, NULL, NULL));
    step_track(&run);
    assert_int_equal(ask("kick", AMBLE_SIDE_LEFT, NULL, &error), AMBLE_ERROR_UNSUPPORTED);
    assert_contains(error.message, "seated");
    step_track(&run);
    assert_null(strstr(run.story, "started"));
}

static uint64_t hash_of_a_ride(amble_set *set, amble_set *own) {
    open_track(&run, biker_of(1), set, NULL);
    assert_ok(amble_give_sets(run.play.world, run.play.id, set, own));
    mount_track(&run, NULL);
    pass_track(&run, 1);
    uint64_t hash = 0;
    for (int32_t step = 0; step < 300; step++) {
        run.bars = 0.2f * amb_sincos(0.03f * (float)step).sine;
        ride_to(&run, 0.1f * (float)step, run.bars * 3, TICK);
        hash = 31 * hash + pose_hash(&run.play, 1);
    }
    close_run(NULL);
    return hash;
}

static void with_no_move_asked_it_rides_to_the_bit_as_one_that_has_none(void **state) {
    (void)state;
    oven work;
    amble_set *bare = bake_take(&work, walker_repertoire, NULL);
    assert_true(amble_set_find_clip(bare, "kick seated", NULL) < 0);
    assert_true(hash_of_a_ride(bare, NULL) == hash_of_a_ride(bare, starter()));
    close_oven(&work);
}

static void a_move_of_ones_own_is_baked_from_any_take(void **state) {
    (void)state;
    const walker_script script = {.name = "wave", .stretches = {{8, 0, 0, 0}}, .gesture_at = 3};
    const amble_source_marker marker = {"contact", AMBLE_MARKER_SECONDS, 4};
    amble_source source = usual_source();
    source.kind = AMBLE_KIND_SEATED;
    source.keep = (amble_span){2.5f, 6};
    source.markers = &marker;
    source.marker_count = 1;
    oven work;
    amble_set *own = bake_take(&work, &script, &source);
    set_out(1, starter(), 0, 0);
    assert_ok(amble_give_sets(run.play.world, run.play.id, starter(), own));
    step_track(&run);
    for (int32_t side = 0; side < 2; side++) {
        assert_ok(ask("wave", side, NULL, NULL));
        int32_t start = run.steps;
        assert_int_equal(ride_until(&run, AMBLE_EVENT_CONTACT, 2).limb, side);
        assert_near((float)(run.steps - start) * TICK, 1.5f, 0.1f);
        ride_until(&run, AMBLE_EVENT_DONE, 3);
        assert_true(run.strays[side] > 0.2f);
    }
    close_oven(&work);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(each_generated_move_eases_in_keeps_out_and_leaves_three_limbs_held,
                                  close_run),
        cmocka_unit_test_teardown(so_does_each_performed_one, close_run),
        cmocka_unit_test_teardown(a_target_within_reach_is_struck_to_a_millimetre, close_run),
        cmocka_unit_test_teardown(a_post_is_struck_in_passing, close_run),
        cmocka_unit_test_teardown(no_limb_is_made_longer_and_a_far_target_is_out_of_range, close_run),
        cmocka_unit_test_teardown(a_target_inside_the_machine_draws_no_limb_through_it, close_run),
        cmocka_unit_test_teardown(a_throw_lets_go_with_the_machines_velocity_and_its_own, close_run),
        cmocka_unit_test_teardown(a_move_that_is_cut_short_says_why_and_leaves_no_cut, close_run),
        cmocka_unit_test_teardown(a_move_is_refused_with_its_cause, close_run),
        cmocka_unit_test_teardown(with_no_move_asked_it_rides_to_the_bit_as_one_that_has_none, close_run),
        cmocka_unit_test_teardown(a_move_of_ones_own_is_baked_from_any_take, close_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
