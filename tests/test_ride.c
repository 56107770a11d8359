/* How a rider sits on its machine. */
#include "support/track.h"

#include <string.h>

#define ROLE(name) (1U << AMBLE_ROLE_##name)
#define BOTH(name) (ROLE(LEFT_##name) | ROLE(RIGHT_##name))

static const float full_lean = 40 * AMB_DEGREE;
static const uint32_t kept_out =
    ROLE(CHEST) | ROLE(UPPER_CHEST) | ROLE(NECK) | ROLE(HEAD) | BOTH(UPPER_ARM) | BOTH(LOWER_LEG);

static amble_vec3 at(int32_t role) {
    return run.ends[0][role];
}

static void assert_holds_on(void) {
    for (size_t limb = 0; limb < AMBLE_LIMB_COUNT; limb++) {
        assert_below(run.strays[limb], 1e-4f);
    }
}

static void ride_hard(int32_t who) {
    static const struct {
        float speed, lean, bars, seconds;
    } legs[] = {{0, 0, 0.4f, 0.5f}, {0, 0, -0.4f, 1},  {4, 0, 0, 0.5f},       {35, 0, 0, 4},
                {35, 1, -0.03f, 1}, {35, 1, 0.02f, 1}, {35, -1, 0.03f, 1.5f}, {35, -1, -0.02f, 1},
                {35, 0, 0, 1},      {15, 0, 0, 2},     {15, 1, 0.08f, 1},     {15, -1, -0.08f, 2},
                {15, 0, 0, 1},      {0, 0, 0, 1.5f},   {0, 0, 0, 1}};
    open_track(&run, biker_of(who), starter(), NULL);
    mount_track(&run, NULL);
    /* A grip is in the palm, and a rest under the foot. */
    assert_near(vec3_distance(at(AMBLE_ROLE_LEFT_HAND), run.seat.hands[0].point), 0.09f, 0.04f);
    assert_near(vec3_distance(at(AMBLE_ROLE_RIGHT_FOOT), run.seat.feet[1].point), 0.15f, 0.06f);
    float skin = INFINITY;
    for (size_t i = 0; i < COUNT_OF(legs); i++) {
        for (int32_t left = amb_round(legs[i].seconds / TICK); left > 0; left--) {
            run.speed += (legs[i].speed - run.speed) / (float)left;
            run.lean += (legs[i].lean * full_lean - run.lean) / (float)left;
            run.bars += (legs[i].bars - run.bars) / (float)left;
            step_track(&run);
            skin = run.steps % 10 ? skin : amb_min(skin, skin_gap(&run, kept_out));
        }
    }
    assert_holds_on();
    assert_true(run.least_gap > 0 && run.least_gap < 0.02f);
    assert_true(skin > 0);
    assert_below(run.jolt, 0.03f);
    close_run(NULL);
}

static void riders_of_three_sizes_hold_on_and_stay_out_of_the_machine(void **state) {
    (void)state;
    for (int32_t who = 0; who < SIZES; who++) {
        ride_hard(who);
    }
}

static void so_do_people_from_files(void **state) {
    (void)state;
    for (int32_t who = SIZES; who < BIKERS; who++) {
        ride_hard(who);
    }
}

static void the_machine_holds_up_a_back_that_would_go_through_it(void **state) {
    (void)state;
    amble_seat_pose flat = amble_seat_pose_plain();
    flat.amounts[AMBLE_AMOUNT_LEAN] = 1.04f;
    amble_riding_desc desc;
    amble_riding_defaults(&desc, sizeof desc);
    desc.poses[AMBLE_POSTURE_STRAIGHT] = &flat;
    sit_mannequin(&run, &desc);
    float gap = 0;
    assert_true(skin_gap(&run, kept_out) < -0.02f);
    assert_true(riding_of(&run).held_up == 0 && riding_of(&run).least_gap == AMBLE_UNSET);
    assert_int_equal(amble_get_seat_gap(run.play.world, run.play.id, run.position, 0, &gap),
                     AMBLE_ERROR_NOT_FOUND);

    desc.machine = bike_shape();
    desc.clearance = 0.03f;
    assert_ok(amble_get_on(run.play.world, run.play.id, &run.seat, &desc, NULL));
    pass_track(&run, 1);
    assert_true(riding_of(&run).held_up > 0.1f && skin_gap(&run, kept_out) > 0.01f);
    assert_near(riding_of(&run).least_gap, 0.03f, 0.006f);

    ride_to(&run, 20, 0.5f, 1);
    assert_ok(amble_get_seat_gap(run.play.world, run.play.id, in_world(&run, (amble_vec3){3, 0.368f, -0.3f}),
                                 0.5f, &gap));
    assert_near(gap, 3 - 0.5f - 0.3f, 0.08f);
}

static void speed_lean_and_braking_mix_the_poses(void **state) {
    (void)state;
    amble_riding_desc desc = bike_riding();
    desc.feel = false;
    sit_mannequin(&run, &desc);
    float upright = at(AMBLE_ROLE_HEAD).y;
    ride_to(&run, 30, 0, 3);
    pass_track(&run, 0.5f);
    float tucked = at(AMBLE_ROLE_HEAD).y;
    assert_near(riding_of(&run).speed, 30, 0.01f);
    assert_near(riding_of(&run).tuck, 1, 1e-3f);
    assert_true(tucked < upright - 0.15f);

    ride_to(&run, 30, 0.6f * full_lean, 1);
    assert_near(riding_of(&run).first_turn, 1, 1e-3f);
    assert_near(riding_of(&run).turn, 0.6f, 0.1f);
    assert_true(at(AMBLE_ROLE_HIPS).x > 0.1f);
    ride_to(&run, 30, -full_lean, 1);
    assert_near(riding_of(&run).lean, -full_lean, 1e-3f);
    assert_true(at(AMBLE_ROLE_HIPS).x < -0.1f && at(AMBLE_ROLE_RIGHT_LOWER_LEG).x < -0.3f);

    ride_to(&run, 40, 0, 1);
    ride_to(&run, 30, 0, 1);
    assert_near(riding_of(&run).braking, 10, 0.2f);
    assert_true(riding_of(&run).brake == 1 && at(AMBLE_ROLE_HEAD).y > tucked + 0.1f);
}

/* The step at which the hips are half way into a turn, and how far they pass the middle on the way out. */
static int32_t feel_a_turn(float mass, bool feel, float *overshoot) {
    amble_riding_desc desc = bike_riding();
    desc.mass = mass;
    desc.feel = feel;
    sit_mannequin(&run, &desc);
    ride_to(&run, 30, 0, 3);
    pass_track(&run, 1);
    int32_t steps = 0;
    for (; riding_of(&run).first_turn < 0.5f; steps++) {
        ride_to(&run, 30, amb_min(run.lean + 0.4f * TICK, full_lean), TICK);
    }
    ride_to(&run, 30, full_lean, 1);
    ride_to(&run, 30, 0, 0.5f);
    *overshoot = 0;
    for (int32_t i = 0; i < 180; i++) {
        step_track(&run);
        *overshoot = amb_max(*overshoot, -at(AMBLE_ROLE_HIPS).x);
    }
    assert_near(at(AMBLE_ROLE_HIPS).x, 0, 1e-3f);
    close_run(NULL);
    return steps;
}

static void with_the_feel_the_hips_lead_and_overshoot_and_a_heavy_rider_is_slower(void **state) {
    (void)state;
    float plain_over, light_over, heavy_over;
    int32_t plain = feel_a_turn(60, false, &plain_over);
    int32_t light = feel_a_turn(50, true, &light_over), heavy = feel_a_turn(130, true, &heavy_over);
    assert_true(light < plain && light < heavy);
    assert_below(plain_over, 1e-4f);
    assert_true(light_over > 0.002f && light_over < 0.04f);
}

static void a_seat_that_is_corrected_or_teleported_is_not_braking(void **state) {
    (void)state;
    static const double jumps[] = {-0.05, -0.4, 0.3, -3, 5000};
    sit_mannequin(&run, NULL);
    ride_to(&run, 30, 0, 3);
    pass_track(&run, 2);
    forget_track(&run);
    for (size_t i = 0; i < COUNT_OF(jumps); i++) {
        run.position.z += jumps[i];
        for (int32_t step = 0; step < 20; step++) {
            step_track(&run);
            assert_below(riding_of(&run).braking, 0.1f);
            assert_near(riding_of(&run).speed, 30, 0.1f);
        }
    }
    assert_below(run.jolt, 1e-3f);
}

static void a_velocity_that_the_game_gives_counts_and_the_path_does_not(void **state) {
    (void)state;
    sit_mannequin(&run, NULL);
    amble_seat seat = run.seat;
    seat.has_velocity = true;
    for (int32_t step = 0; step < 120; step++) {
        seat.velocity.z = 40 - 8 * TICK * (float)step;
        assert_ok(amble_place_seat(run.play.world, run.play.id, &seat));
        pass(&run.play, TICK);
    }
    assert_near(riding_of(&run).speed, seat.velocity.z, 0.01f);
    assert_near(riding_of(&run).braking, 8, 0.2f);
}

static void a_pose_out_of_reach_is_taken_back_and_says_by_how_much(void **state) {
    (void)state;
    amble_seat_pose pose = amble_seat_pose_plain();
    amble_riding_desc desc = bike_riding();
    sit_mannequin(&run, &desc);
    assert_true(riding_of(&run).kept == 1);
    pose.amounts[AMBLE_AMOUNT_HIPS_BACK] = 0.6f;
    memset((void *)desc.poses, 0, sizeof desc.poses);
    desc.poses[AMBLE_POSTURE_STRAIGHT] = &pose;
    assert_ok(amble_get_on(run.play.world, run.play.id, &run.seat, &desc, NULL));
    pass_track(&run, 1);
    amble_riding riding = riding_of(&run);
    assert_near(riding.kept, 0.3f, 0.25f);
    assert_below(riding.miss, 0);
    assert_below(run.jolt, 0.02f);
    assert_near(at(AMBLE_ROLE_HIPS).z, run.seat.saddle.point.z - riding.kept * 0.6f * 1.75f, 0.05f);
    assert_near(vec3_distance(at(AMBLE_ROLE_LEFT_HAND), run.seat.hands[0].point), 0.09f, 0.04f);

    run.seat.hands[0].point.z += 2;
    assert_ok(amble_place_seat(run.play.world, run.play.id, &run.seat));
    pass(&run.play, TICK);
    assert_near(riding_of(&run).miss, 1.3f, 0.6f);
}

static void each_amount_moves_the_body_and_its_mirror_image_the_other_side(void **state) {
    (void)state;
    amble_riding_desc desc;
    amble_riding_defaults(&desc, sizeof desc);
    for (int32_t amount = 0; amount <= AMBLE_AMOUNT_KNEE_LEFT_X; amount++) {
        amble_seat_pose poses[3] = {amble_seat_pose_plain(), amble_seat_pose_plain()};
        poses[1].amounts[amount] =
            amount >= AMBLE_AMOUNT_HIPS_BACK && amount <= AMBLE_AMOUNT_HIPS_DOWN ? 0.02f : 0.4f;
        poses[2] = amble_seat_pose_mirror(&poses[1]);
        amble_vec3 ends[3][AMB_BODY_ROLES];
        uint64_t hashes[3];
        for (size_t i = 0; i < 3; i++) {
            desc.poses[AMBLE_POSTURE_STRAIGHT] = &poses[i];
            sit_mannequin(&run, &desc);
            memcpy(ends[i], run.ends[0], sizeof ends[i]);
            hashes[i] = pose_hash(&run.play, 1);
            assert_below(riding_of(&run).miss, 0);
            close_run(NULL);
        }
        assert_true(hashes[0] != hashes[1] && amble_amount_name(amount)[0]);
        for (int32_t role = 0; role < AMB_BODY_ROLES; role++) {
            assert_below(vec3_distance(ends[1][role], vec3_mirror(ends[2][amb_role_twins[role]])), 1e-3f);
        }
    }
}

static void a_pose_is_read_off_a_clip(void **state) {
    (void)state;
    amble_clip_moment moment;
    amble_clip_moment_defaults(&moment, sizeof moment);
    moment.set = starter();
    moment.clip = amble_set_find_clip(starter(), "punch seated", NULL);
    moment.seconds = amble_set_find_marker(starter(), moment.clip, "contact", NULL);
    amble_seat_pose pose, image;
    assert_ok(amble_seat_pose_read(mannequin_rig(), &moment, &pose));
    moment.mirrored = true;
    assert_ok(amble_seat_pose_read(mannequin_rig(), &moment, &image));
    image = amble_seat_pose_mirror(&image);
    assert_true(fabsf(pose.amounts[AMBLE_AMOUNT_CHEST_TURN]) > 0.1f && pose.amounts[AMBLE_AMOUNT_LEAN] == 0);
    for (size_t amount = 0; amount < AMBLE_AMOUNT_KNEE_LEFT_X; amount++) {
        assert_near(pose.amounts[amount], image.amounts[amount], 0.01f);
    }
    amble_riding_desc desc = bike_riding();
    desc.poses[AMBLE_POSTURE_UPRIGHT] = &pose;
    sit_mannequin(&run, &desc);
}

static void turned_bars_turn_the_shoulders(void **state) {
    (void)state;
    sit_mannequin(&run, NULL);
    for (int32_t step = 0; step < 90; step++) {
        run.bars = 0.4f * amb_smoothstep(0, 30, (float)step);
        step_track(&run);
    }
    assert_near(riding_of(&run).bars, 0.4f, 0.05f);
    assert_true(at(AMBLE_ROLE_RIGHT_UPPER_ARM).z > at(AMBLE_ROLE_LEFT_UPPER_ARM).z + 0.03f);
}

static void a_bigger_body_sits_higher_on_the_same_saddle(void **state) {
    (void)state;
    float last = 0;
    for (int32_t who = 0; who < SIZES; who++) {
        open_track(&run, biker_of(who), starter(), NULL);
        mount_track(&run, NULL);
        assert_true(at(AMBLE_ROLE_LEFT_UPPER_LEG).y > last);
        last = at(AMBLE_ROLE_LEFT_UPPER_LEG).y;
        assert_near(skin_gap(&run, ROLE(HIPS)), 0, 0.025f);
        close_run(NULL);
    }
}

static void a_knee_turns_toward_its_rest_and_the_other_stays(void **state) {
    (void)state;
    amble_riding_desc desc;
    amble_riding_defaults(&desc, sizeof desc);
    sit_mannequin(&run, &desc);
    amble_vec3 left = at(AMBLE_ROLE_LEFT_LOWER_LEG), right = at(AMBLE_ROLE_RIGHT_LOWER_LEG);
    run.seat.knees[0].point = vec3_add(left, (amble_vec3){0.2f, 0, 0});
    pass_track(&run, 1);
    assert_near(at(AMBLE_ROLE_LEFT_LOWER_LEG).x - left.x, 0.15f, 0.05f);
    assert_below(vec3_distance(at(AMBLE_ROLE_RIGHT_LOWER_LEG), right), 0.005f);
    assert_holds_on();
}

static void a_spot_is_left_and_taken_again_by_a_blend(void **state) {
    (void)state;
    sit_mannequin(&run, NULL);
    run.seat.hands[0].on = run.seat.feet[0].on = false;
    pass_track(&run, 1);
    assert_true(run.strays[AMBLE_LIMB_LEFT_ARM] > 0.2f && run.strays[AMBLE_LIMB_LEFT_LEG] > 0.15f);
    assert_below(run.strays[AMBLE_LIMB_RIGHT_ARM] + run.strays[AMBLE_LIMB_RIGHT_LEG], 1e-4f);
    assert_below(vec3_distance(at(AMBLE_ROLE_LEFT_HAND),
                               vec3_lerp(at(AMBLE_ROLE_LEFT_UPPER_LEG), at(AMBLE_ROLE_LEFT_LOWER_LEG), 0.5f)),
                 0.2f);
    run.seat.hands[0].on = run.seat.feet[0].on = true;
    pass_track(&run, 1);
    assert_below(run.jolt, 0.04f);
    assert_true(run.least_gap > 0);
    forget_track(&run);
    step_track(&run);
    assert_holds_on();
}

static void on_a_chair_the_feet_are_on_the_floor(void **state) {
    (void)state;
    open_track(&run, biker_of(1), starter(), NULL);
    amble_seat chair;
    amble_seat_defaults(&chair, sizeof chair);
    chair.saddle.point.y = 0.45f;
    chair.saddle.on = true;
    amble_riding_desc desc;
    amble_riding_defaults(&desc, sizeof desc);
    desc.astride = false;
    assert_ok(amble_get_on(run.play.world, run.play.id, &chair, &desc, NULL));
    body_places body = watch(&run.play, 2.5f).places;
    assert_near(body.pelvis.y, 0.54, 0.04);
    assert_near(body.roles[AMBLE_ROLE_LEFT_TOES].y, 0.02, 0.03);
    assert_true(body.roles[AMBLE_ROLE_RIGHT_LOWER_LEG].z > 0.3 && body.roles[AMBLE_ROLE_HEAD].y > 1.05);
}

static void a_rider_aims_with_one_arm_and_holds_on_with_the_rest(void **state) {
    (void)state;
    const amble_prop hand = {.on = AMBLE_ON_ROLE, .index = AMBLE_ROLE_RIGHT_HAND};
    sit_mannequin(&run, NULL);
    ride_to(&run, 12, 0, 2);
    amble_aim_desc aim;
    amble_aim_defaults(&aim, sizeof aim);
    aim.prop = &hand;
    aim.axis = vec3_scale(VEC3_X, -1);
    aim.target.direction = vec3_direction((amble_vec3){-0.7f, 0.1f, 1}, VEC3_Z);
    aim.fade = 0.3f;
    assert_ok(amble_aim(run.play.world, run.play.id, &aim, NULL));
    pass_track(&run, 1);
    amble_placement held;
    assert_ok(amble_get_props(run.play.world, run.play.id, NULL, &hand, &held, 1));
    assert_below(vec3_distance(quat_rotate(held.rotation, aim.axis), aim.target.direction), 0.02f);
    assert_true(run.strays[AMBLE_LIMB_RIGHT_ARM] > 0.1f);
    assert_ok(amble_stop_aim(run.play.world, run.play.id, AMBLE_UNSET));
    pass_track(&run, 1);
    run.strays[AMBLE_LIMB_RIGHT_ARM] = 0;
    step_track(&run);
    assert_holds_on();
    assert_true(run.least_gap > 0);
    assert_below(run.jolt, 0.04f);
}

static void a_gesture_takes_the_limbs_of_its_mask_and_no_other(void **state) {
    (void)state;
    sit_mannequin(&run, NULL);
    amble_gesture_desc gesture;
    amble_gesture_defaults(&gesture, sizeof gesture);
    gesture.clip = "throw";
    gesture.mask = AMBLE_ROLE_RIGHT_SHOULDER;
    assert_ok(amble_gesture(run.play.world, run.play.id, &gesture, NULL));
    assert_int_equal(ride_until(&run, AMBLE_EVENT_ENDED, 4).subject, AMBLE_SUBJECT_GESTURE);
    assert_true(run.strays[AMBLE_LIMB_RIGHT_ARM] > 0.3f && run.least_gap > 0);
    pass_track(&run, 1);
    run.strays[AMBLE_LIMB_RIGHT_ARM] = 0;
    step_track(&run);
    assert_holds_on();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(riders_of_three_sizes_hold_on_and_stay_out_of_the_machine, close_run),
        cmocka_unit_test_teardown(so_do_people_from_files, close_run),
        cmocka_unit_test_teardown(the_machine_holds_up_a_back_that_would_go_through_it, close_run),
        cmocka_unit_test_teardown(speed_lean_and_braking_mix_the_poses, close_run),
        cmocka_unit_test_teardown(with_the_feel_the_hips_lead_and_overshoot_and_a_heavy_rider_is_slower,
                                  close_run),
        cmocka_unit_test_teardown(a_seat_that_is_corrected_or_teleported_is_not_braking, close_run),
        cmocka_unit_test_teardown(a_velocity_that_the_game_gives_counts_and_the_path_does_not, close_run),
        cmocka_unit_test_teardown(a_pose_out_of_reach_is_taken_back_and_says_by_how_much, close_run),
        cmocka_unit_test_teardown(each_amount_moves_the_body_and_its_mirror_image_the_other_side, close_run),
        cmocka_unit_test_teardown(a_pose_is_read_off_a_clip, close_run),
        cmocka_unit_test_teardown(turned_bars_turn_the_shoulders, close_run),
        cmocka_unit_test_teardown(a_bigger_body_sits_higher_on_the_same_saddle, close_run),
        cmocka_unit_test_teardown(a_knee_turns_toward_its_rest_and_the_other_stays, close_run),
        cmocka_unit_test_teardown(a_spot_is_left_and_taken_again_by_a_blend, close_run),
        cmocka_unit_test_teardown(on_a_chair_the_feet_are_on_the_floor, close_run),
        cmocka_unit_test_teardown(a_rider_aims_with_one_arm_and_holds_on_with_the_rest, close_run),
        cmocka_unit_test_teardown(a_gesture_takes_the_limbs_of_its_mask_and_no_other, close_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
