/* A pack's starts, stops, turns, spins and strafes. */
#include "support/theatre.h"

#include <string.h>

static scene open_walker(int32_t clips) {
    scene play = open_scene(generated_pack(clips));
    settle(&play, toward(0, PACK_WALK));
    return play;
}

static void a_start_leads_into_the_loop_and_is_steered_to_the_heading(void **state) {
    (void)state;
    scene play = open_scene(generated_pack(PACK_TRANSITIONS));
    assert_ok(amble_move(play.world, play.id, toward(0.5f, PACK_WALK)));
    sighting seen = watch(&play, 0.3f);
    assert_string_equal(seen.motion.clip, "Walk_Start");
    assert_int_equal(seen.motion.state, AMBLE_STATE_START);
    assert_true(seen.motion.exit > seen.motion.clip_seconds);
    seen = watch(&play, 3);
    assert_string_equal(seen.motion.clip, "Walk_Loop");
    assert_near(seen.motion.exit, -1, 0);
    assert_near(seen.motion.facing, 0.5, 0.01);
    assert_int_equal(seen.stumbles, 0);
    assert_below(seen.slide, 0.05);
    amble_world_destroy(play.world);
}

static void a_start_that_does_not_fit_is_left_out(void **state) {
    (void)state;
    static const float wishes[][2] = {{0, PACK_JOG}, {3, PACK_WALK}};
    for (size_t i = 0; i < COUNT_OF(wishes); i++) {
        scene play = open_scene(generated_pack(PACK_TRANSITIONS));
        assert_ok(amble_move(play.world, play.id, toward(wishes[i][0], wishes[i][1])));
        assert_null(strstr(clips_over(&play, 3).text, "Walk_Start"));
        assert_near(motion_of(&play).speed, wishes[i][1], 0.1);
        amble_world_destroy(play.world);
    }
}

static void a_stop_is_entered_by_the_foot_at_any_phase(void **state) {
    (void)state;
    int32_t feet[2] = {0}, mirrored = 0;
    for (int32_t delay = 0; delay < 60; delay += 3) {
        scene play = open_walker(PACK_TRANSITIONS);
        pass(&play, (float)delay * TICK);
        sighting seen = watch(&play, 1);
        float steady = seen.jump;
        assert_ok(amble_move(play.world, play.id, VEC3_ZERO));
        int32_t steps = seen.kinds[AMBLE_EVENT_STEP];
        amble_event landing = await(&play, AMBLE_EVENT_STEP, &seen);
        amble_stop stop = seen.motion.stop;
        assert_string_equal(seen.motion.clip, "Walk_Stop");
        assert_int_equal(stop.reason, AMBLE_STOP_CLIP);
        assert_below(stop.offset, 0.2);
        /* A foot that is all but down may be told as landing just after. */
        if (seen.seconds > 1.1f) {
            assert_string_equal(landing.name, stop.foot ? "right" : "left");
            assert_near(seen.seconds - 1, stop.wait, 0.1);
        }
        feet[stop.foot]++;
        mirrored += seen.motion.mirrored;
        while (seen.motion.state != AMBLE_STATE_IDLE) {
            await(&play, AMBLE_EVENT_STATE, &seen);
        }
        assert_near(seen.kinds[AMBLE_EVENT_STEP] - steps, stop.steps, 1);
        assert_int_equal(seen.stumbles, 0);
        assert_below(seen.jump, 1.3f * steady);
        assert_below(seen.slide, 0.05);
        assert_below(seen.travel.z - PACK_WALK, 1);
        assert_stands(&play);
        amble_world_destroy(play.world);
    }
    assert_true(feet[0] > 5 && feet[1] > 5);
    assert_in_range(mirrored, 5, 15);
}

static void the_report_says_why_no_stop_played(void **state) {
    (void)state;
    scene play = open_walker(PACK_GAITS);
    assert_int_equal(motion_of(&play).stop.reason, AMBLE_STOP_NONE);
    settle(&play, VEC3_ZERO);
    assert_int_equal(motion_of(&play).stop.reason, AMBLE_STOP_NO_CLIP);
    amble_world_destroy(play.world);

    play = open_walker(PACK_TRANSITIONS);
    settle(&play, toward(0, PACK_JOG));
    settle(&play, VEC3_ZERO);
    assert_int_equal(motion_of(&play).stop.reason, AMBLE_STOP_MISFIT);
    assert_ok(amble_set_stance(play.world, play.id, "crouch", NULL));
    settle(&play, toward(0, PACK_WALK));
    settle(&play, VEC3_ZERO);
    assert_int_equal(motion_of(&play).stop.reason, AMBLE_STOP_NO_CLIP);
    amble_world_destroy(play.world);
}

static void a_new_wish_cuts_into_a_start_or_a_stop(void **state) {
    (void)state;
    scene play = open_walker(PACK_TRANSITIONS);
    assert_ok(amble_move(play.world, play.id, VEC3_ZERO));
    pass(&play, 0.3f);
    assert_ok(amble_move(play.world, play.id, toward(0, PACK_WALK)));
    sighting seen = watch(&play, 1.5f);
    assert_false(seen.states >> AMBLE_STATE_IDLE & 1U);
    assert_near(seen.motion.speed, PACK_WALK, 0.1);

    settle(&play, VEC3_ZERO);
    assert_ok(amble_move(play.world, play.id, toward(0, PACK_WALK)));
    pass(&play, 0.15f);
    assert_ok(amble_move(play.world, play.id, VEC3_ZERO));
    assert_below(watch(&play, 2).travel.z, 0.3);
    assert_stands(&play);
    amble_world_destroy(play.world);
}

static void a_turn_plays_to_either_side_and_a_lesser_one_is_steered(void **state) {
    (void)state;
    static const float headings[] = {2.7f, -2.7f, 1.3f};
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        scene play = open_walker(PACK_TRANSITIONS);
        assert_ok(amble_move(play.world, play.id, toward(headings[i], PACK_WALK)));
        sighting seen = watch(&play, 0.5f);
        assert_int_equal(strcmp(seen.motion.clip, "Walk_Turn_180") == 0, i < 2);
        assert_int_equal(seen.motion.mirrored, i == 1);
        seen = watch(&play, 3);
        assert_near(seen.motion.facing, headings[i], 0.01);
        assert_int_equal(seen.stumbles, 0);
        assert_below(seen.slide, 0.1);
        amble_world_destroy(play.world);
    }
}

static void a_spin_plays_to_either_side_and_ends_on_the_facing(void **state) {
    (void)state;
    static const float facings[] = {AMB_PI / 2, -AMB_PI / 2, 1, 2.2f};
    for (size_t i = 0; i < COUNT_OF(facings); i++) {
        scene play = open_scene(generated_pack(PACK_TRANSITIONS));
        assert_ok(amble_move_facing(play.world, play.id, VEC3_ZERO, facings[i]));
        assert_string_equal(clips_over(&play, 4).text, "Turn_Left_90 Idle_Loop");
        assert_near(motion_of(&play).facing, facings[i], 0.01);
        assert_below(motion_of(&play).turn_left, 0.15);
        assert_stands(&play);
        amble_world_destroy(play.world);
    }
}

static void a_strafe_plays_to_its_side_and_mirrored_to_the_other(void **state) {
    (void)state;
    scene play = open_scene(generated_pack(PACK_TRANSITIONS));
    for (int32_t right = 0; right < 2; right++) {
        amble_vec3 velocity = {right ? -0.8f : 0.8f, 0, 0};
        assert_ok(amble_move_facing(play.world, play.id, velocity, 0));
        pass(&play, 3);
        sighting seen = watch(&play, 3);
        assert_string_equal(seen.motion.clip, "Walk_Strafe_Left");
        assert_int_equal(seen.motion.mirrored, right);
        assert_below(vec3_distance(mean_velocity(&seen), velocity), 0.02);
    }
    amble_world_destroy(play.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_start_leads_into_the_loop_and_is_steered_to_the_heading),
        cmocka_unit_test(a_start_that_does_not_fit_is_left_out),
        cmocka_unit_test(a_stop_is_entered_by_the_foot_at_any_phase),
        cmocka_unit_test(the_report_says_why_no_stop_played),
        cmocka_unit_test(a_new_wish_cuts_into_a_start_or_a_stop),
        cmocka_unit_test(a_turn_plays_to_either_side_and_a_lesser_one_is_steered),
        cmocka_unit_test(a_spin_plays_to_either_side_and_ends_on_the_facing),
        cmocka_unit_test(a_strafe_plays_to_its_side_and_mirrored_to_the_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
