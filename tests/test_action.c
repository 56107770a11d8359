/* Actions at objects: where the body and its hands go. */
#include "support/gym.h"

#define BY_HAND "started contact release landed done"
#define IN_FLIGHT "started landed done"

static const float hand_tolerance = 0.02f;

static void assert_completes(const attempt *tried, const char *events) {
    assert_int_equal(tried->last[AMBLE_EVENT_FAILED].reason, AMBLE_REASON_NONE);
    assert_string_equal(tried->events.text, events);
    assert_int_equal(tried->last[AMBLE_EVENT_DONE].reason, AMBLE_REASON_NONE);
    assert_false(tried->motion.airborne);
}

static void assert_gets_past(const attempt *tried, const char *events) {
    assert_completes(tried, events);
    amble_vec3 end = about_box(tried->box, tried->motion.position);
    assert_true(end.z > tried->box->depth / 2);
    assert_below(end.y, 0.01);
}

static void assert_clears(const attempt *tried) {
    assert_gets_past(tried, IN_FLIGHT);
    assert_near(tried->clearance, 0.3, 0.3);
}

static void assert_hands_bear(const attempt *tried) {
    assert_true(tried->bearing_steps >= 5);
    assert_below(tried->hand_error, hand_tolerance);
    assert_below(tried->hand_slide, hand_tolerance);
}

static void assert_stands_on_top(const attempt *tried) {
    assert_completes(tried, BY_HAND);
    amble_vec3 end = about_box(tried->box, tried->motion.position);
    assert_near(end.y, tried->box->height, 0.01);
    assert_below(end.z, tried->box->depth / 2);
}

static void a_hurdle_clears_its_box_and_runs_on(void **state) {
    static const float heights[] = {0.2f, 0.4f, 0.6f, 0.8f};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        gym room = open_gym(gymnast(state));
        amble_object box = box_ahead(heights[i], 0.15f);
        attempt tried = run_at(&room, RUNNING, AMBLE_ACTION_HURDLE, &box);
        assert_clears(&tried);
        sighting after = watch(&room.play, 1);
        assert_near(mean_velocity(&after).z, RUNNING, 0.5);
        close_gym(&room);
    }
}

static void a_vaults_hand_stays_on_the_top_while_it_bears(void **state) {
    static const float heights[] = {0.7f, 0.8f, 0.9f, 1, 1.1f, 1.2f, 1.3f};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        gym room = open_gym(gymnast(state));
        amble_object box = box_ahead(heights[i], 0.3f);
        attempt tried = run_at(&room, i % 2 ? RUNNING : 0, AMBLE_ACTION_VAULT, &box);
        assert_gets_past(&tried, BY_HAND);
        assert_hands_bear(&tried);
        close_gym(&room);
    }
}

static void a_climb_bears_on_both_hands_and_ends_standing_on_the_ledge(void **state) {
    static const float heights[] = {0.7f, 0.95f, 1.15f, 1.3f, 1.5f, 1.7f, 1.95f, 2.2f};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        gym room = open_gym(gymnast(state));
        amble_object box = box_ahead(heights[i], 3);
        attempt tried = run_at(&room, i % 2 ? RUNNING : 0, AMBLE_ACTION_CLIMB, &box);
        assert_stands_on_top(&tried);
        assert_hands_bear(&tried);
        assert_ok(amble_move(room.play.world, room.play.id, VEC3_ZERO));
        sighting after = watch(&room.play, 2);
        for (size_t side = 0; side < 2; side++) {
            assert_true(after.motion.feet[side].down);
            assert_near(after.motion.feet[side].ball.y, heights[i], 0.02);
            assert_true(after.motion.feet[side].ball.z > (double)RUN_UP);
        }
        close_gym(&room);
    }
}

static void bodies_of_other_sizes_plant_their_hands_too(void **state) {
    static const float sizes[] = {0.7f, 1.3f};
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        float size = sizes[i / 2];
        amble_character_desc desc = gymnast(state);
        desc.rig = walker_rig(size, 0.01f);
        gym room = open_gym(desc);
        amble_object box = i % 2 ? box_ahead(1.5f * size, 3) : box_ahead(size, 0.3f * size);
        attempt tried = run_at(&room, RUNNING, i % 2 ? AMBLE_ACTION_CLIMB : AMBLE_ACTION_VAULT, &box);
        assert_completes(&tried, BY_HAND);
        assert_hands_bear(&tried);
        close_gym(&room);
        amble_rig_release(desc.rig);
    }
}

static void a_tumble_clears_its_box(void **state) {
    static const float heights[] = {0.2f, 0.4f, 0.6f};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        gym room = open_gym(gymnast(state));
        amble_object box = box_ahead(heights[i], 0.3f);
        attempt tried = run_at(&room, RUNNING, AMBLE_ACTION_TUMBLE, &box);
        assert_clears(&tried);
        close_gym(&room);
    }
}

static void a_tumble_with_no_object_goes_ahead(void **state) {
    gym room = open_gym(gymnast(state));
    attempt tried = run_at(&room, 0, AMBLE_ACTION_TUMBLE, NULL);
    assert_completes(&tried, IN_FLIGHT);
    assert_true(tried.motion.position.z > 2);
    close_gym(&room);
}

static void a_jump_hops_with_no_object_and_clears_one_or_a_gap(void **state) {
    gym room = open_gym(gymnast(state));
    attempt tried = run_at(&room, 0, AMBLE_ACTION_JUMP, NULL);
    assert_completes(&tried, IN_FLIGHT);
    assert_near(tried.highest, 0.4, 0.05);
    amble_object box = box_ahead(0.4f, 0.2f);
    tried = run_at(&room, RUNNING, AMBLE_ACTION_JUMP, &box);
    assert_clears(&tried);
    amble_object gap = box_ahead(0, 1.2f);
    gap.at.z += 9;
    tried = ask_action(&room, AMBLE_ACTION_JUMP, &gap);
    while (!tried.over) {
        step_attempt(&room, &tried);
        for (size_t side = 0; side < 2; side++) {
            const amble_foot *foot = &tried.motion.feet[side];
            assert_false(foot->down && fabsf(about_box(&gap, foot->ball).z) < gap.depth / 2);
        }
    }
    assert_gets_past(&tried, IN_FLIGHT);
    close_gym(&room);
}

static void a_throw_leaves_the_hand_on_an_arc_through_its_target(void **state) {
    static const amble_point targets[] = {{0, 0, 8}, {-6, 2, 3}, {4, -1, -15}};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        gym room = open_gym(gymnast(state));
        amble_object target = box_ahead(1, 1);
        target.at = targets[i];
        attempt tried = try_action(&room, AMBLE_ACTION_THROW, &target);
        assert_completes(&tried, "started release done");
        const amble_event *release = &tried.last[AMBLE_EVENT_RELEASE];
        /* The pose is the step's last, and the hand is at its fastest. */
        assert_below(vec3_length(point_sub(release->point, tried.at_release.roles[AMBLE_ROLE_RIGHT_HAND])),
                     0.15);
        assert_near(release->amount, vec3_length(release->velocity), 1e-4);
        amble_vec3 way = point_sub(point_add(target.at, (amble_vec3){0, 0.5f, 0}), release->point);
        float seconds = vec3_length(vec3_flat(way)) / vec3_length(vec3_flat(release->velocity));
        amble_vec3 flown = vec3_scale(release->velocity, seconds);
        flown.y -= tuning_of(&room.play).walker.gravity * seconds * seconds / 2;
        assert_below(vec3_distance(flown, way), 0.01);
        assert_below(amb_wrap(tried.motion.facing - vec3_heading(way)), 0.35);
        close_gym(&room);
    }
}

static void a_throw_with_no_target_goes_ahead_and_up(void **state) {
    amble_character_desc desc = gymnast(state);
    desc.facing = 2;
    gym room = open_gym(desc);
    attempt tried = try_action(&room, AMBLE_ACTION_THROW, NULL);
    amble_vec3 velocity = tried.last[AMBLE_EVENT_RELEASE].velocity;
    assert_near(vec3_heading(velocity), 2, 0.05);
    assert_true(velocity.y > 1);
    close_gym(&room);
}

static void a_turned_box_is_crossed_squarely_from_either_side(void **state) {
    gym room = open_gym(gymnast(state));
    amble_object box = box_ahead(1, 0.3f);
    box.yaw = 0.5f;
    attempt tried = run_at(&room, RUNNING, AMBLE_ACTION_VAULT, &box);
    assert_gets_past(&tried, BY_HAND);
    assert_hands_bear(&tried);
    assert_near(tried.motion.facing, box.yaw, 0.2);
    pass(&room.play, 1);
    assert_ok(amble_move(room.play.world, room.play.id, VEC3_ZERO));
    pass(&room.play, 2);
    tried = try_action(&room, AMBLE_ACTION_VAULT, &box);
    assert_completes(&tried, BY_HAND);
    assert_hands_bear(&tried);
    assert_true(about_box(&box, tried.motion.position).z < -box.depth / 2);
    close_gym(&room);
}

static void lands_below(void **state, amble_action action, float height) {
    const float terrace = 0.8f;
    amble_character_desc desc = gymnast(state);
    desc.position.y = (double)terrace;
    gym room = {.ground = open_yard((amble_point){0})};
    yard_box(&room.ground, (amble_vec3){-3, 0, -3}, (amble_vec3){3, terrace, RUN_UP + 0.3f});
    room.play = open_scene_in(&room.ground, desc);
    amble_object box = box_ahead(height, 0.3f);
    box.at.y = (double)terrace;
    attempt tried = run_at(&room, RUNNING, action, &box);
    assert_completes(&tried, action == AMBLE_ACTION_VAULT ? BY_HAND : IN_FLIGHT);
    assert_below(tried.hand_error, hand_tolerance);
    assert_near(tried.clearance, 0.2, 0.2);
    assert_below(tried.last[AMBLE_EVENT_LANDED].point.y, 0.03);
    assert_int_equal(watch(&room.play, 1).kinds[AMBLE_EVENT_LANDED], 0);
    close_gym(&room);
}

static void it_clears_the_top_before_it_falls_to_lower_ground(void **state) {
    lands_below(state, AMBLE_ACTION_VAULT, 0.9f);
    lands_below(state, AMBLE_ACTION_HURDLE, 0.4f);
}

static void it_needs_no_physics(void **state) {
    gym room = open_bare_gym(gymnast(state));
    amble_object box = box_ahead(1, 0.3f);
    attempt tried = run_at(&room, RUNNING, AMBLE_ACTION_VAULT, &box);
    assert_gets_past(&tried, BY_HAND);
    box = box_ahead(1.4f, 3);
    box.at.z += 9;
    tried = try_action(&room, AMBLE_ACTION_CLIMB, &box);
    assert_stands_on_top(&tried);
    assert_hands_bear(&tried);
    assert_near(watch(&room.play, 1).motion.position.y, 1.4, 0.01);
    close_gym(&room);
}

static void every_mover_gets_over_and_onto_things(void **state) {
    for (int32_t i = 0; i < 2 * (AMBLE_MOVER_GAME + 1); i++) {
        amble_character_desc desc = gymnast(state);
        desc.tuning.mover = i / 2;
        gym room = open_gym(desc);
        amble_object box = i % 2 ? box_ahead(1.4f, 3) : box_ahead(1, 0.3f);
        attempt tried = run_at(&room, 0, i % 2 ? AMBLE_ACTION_CLIMB : AMBLE_ACTION_VAULT, &box);
        if (i % 2) {
            assert_stands_on_top(&tried);
        } else {
            assert_gets_past(&tried, BY_HAND);
        }
        assert_hands_bear(&tried);
        close_gym(&room);
    }
}

static void a_go_to_waits_through_an_action_and_then_arrives(void **state) {
    const amble_point spot = {1, 0, 14};
    gym room = open_gym(gymnast(state));
    amble_object box = box_ahead(1, 0.3f);
    build_box(&room, &box);
    assert_ok(amble_go_to(room.play.world, room.play.id, spot, NULL, NULL));
    pass(&room.play, 1);
    attempt tried = try_action(&room, AMBLE_ACTION_VAULT, &box);
    assert_gets_past(&tried, BY_HAND);
    sighting seen = {0};
    assert_int_equal(await(&room.play, AMBLE_EVENT_ARRIVED, &seen).reason, AMBLE_REASON_NONE);
    assert_below(vec3_length(point_sub(seen.motion.position, spot)), 0.03);
    close_gym(&room);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hurdle_clears_its_box_and_runs_on),
        cmocka_unit_test(a_vaults_hand_stays_on_the_top_while_it_bears),
        cmocka_unit_test(a_climb_bears_on_both_hands_and_ends_standing_on_the_ledge),
        cmocka_unit_test(bodies_of_other_sizes_plant_their_hands_too),
        cmocka_unit_test(a_tumble_clears_its_box),
        cmocka_unit_test(a_tumble_with_no_object_goes_ahead),
        cmocka_unit_test(a_jump_hops_with_no_object_and_clears_one_or_a_gap),
        cmocka_unit_test(a_throw_leaves_the_hand_on_an_arc_through_its_target),
        cmocka_unit_test(a_throw_with_no_target_goes_ahead_and_up),
        cmocka_unit_test(a_turned_box_is_crossed_squarely_from_either_side),
        cmocka_unit_test(it_clears_the_top_before_it_falls_to_lower_ground),
        cmocka_unit_test(it_needs_no_physics),
        cmocka_unit_test(every_mover_gets_over_and_onto_things),
        cmocka_unit_test(a_go_to_waits_through_an_action_and_then_arrives),
    };
    return run_under_both_drivers(tests);
}
