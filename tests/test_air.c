/* Jumps, leaps, falls and landings, under each driver. */
#include "support/theatre.h"

#include <string.h>

/* Those of the air that play over some seconds. */
static const char *air_clips(const scene *play, float seconds) {
    static const char *const names[] = {"Jump", "Run_Jump", "Fall_Loop", "Land"};
    name_list all = clips_over(play, seconds), aloft = {0};
    for (const char *name = strtok(all.text, " "); name; name = strtok(NULL, " ")) {
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            if (strcmp(name, names[i]) == 0) {
                list_name(&aloft, name);
            }
        }
    }
    return format_text("%s", aloft.text);
}

static const char *jump(const scene *play, float height) {
    assert_ok(amble_jump(play->world, play->id, height));
    return air_clips(play, 4);
}

static void a_landing_plays_only_after_a_fast_fall(void **state) {
    scene play = open_actor(state);
    assert_string_equal(jump(&play, 0.4f), "Jump");
    assert_stands(&play);
    assert_string_equal(jump(&play, 1.2f), "Jump Land");
    assert_stands(&play);
    retune(&play, land_speed, 2);
    assert_string_equal(jump(&play, 0.4f), "Jump Land");
    amble_world_destroy(play.world);
}

static void leaving_the_ground_fast_is_a_leap(void **state) {
    scene play = open_actor(state);
    settle(&play, toward(0, 2.6f));
    assert_string_equal(jump(&play, 0.5f), "Jump");
    settle(&play, toward(0, 3.4f));
    assert_string_equal(jump(&play, 0.5f), "Run_Jump");
    retune(&play, leap_speed, 5);
    assert_string_equal(jump(&play, 0.5f), "Jump");
    amble_world_destroy(play.world);
}

static void a_flight_keeps_its_speed_and_runs_on_with_no_pop(void **state) {
    static const float speeds[] = {0, 1.3f, 3.4f};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        scene play = open_actor(state);
        settle(&play, toward(0, speeds[i]));
        float steady = watch(&play, 1).jump;
        assert_ok(amble_jump(play.world, play.id, 1));
        sighting seen = {0};
        assert_near(await(&play, AMBLE_EVENT_LANDED, &seen).amount, 4.43, 0.2);
        assert_true(seen.states >> AMBLE_STATE_AIR & 1U);
        assert_near(mean_velocity(&seen).z, speeds[i], 0.15);
        sighting after = watch(&play, 2);
        /* A foot that is still on the ground moves about the place as fast as that rises. */
        assert_below(amb_max(seen.jump, after.jump), steady + 0.095f);
        assert_near(mean_velocity(&after).z, speeds[i], 0.3);
        assert_int_equal(after.motion.state, i ? AMBLE_STATE_MOVE : AMBLE_STATE_IDLE);
        amble_world_destroy(play.world);
    }
}

static scene open_ledge(void **state, yard *ground, float height) {
    *ground = open_yard((amble_point){0});
    yard_box(ground, (amble_vec3){-2, 0, -2}, (amble_vec3){2, height, 2});
    amble_character_desc desc = actor_of(state);
    desc.position.y = (double)height;
    return open_scene_in(ground, desc);
}

static void a_kerb_plays_nothing_and_a_drop_plays_a_fall_and_a_landing(void **state) {
    static const struct {
        float height;
        const char *clips;
    } drops[] = {{0.15f, ""}, {0.3f, ""}, {0.7f, "Fall_Loop"}, {3, "Fall_Loop Land"}};
    for (size_t i = 0; i < COUNT_OF(drops); i++) {
        yard ground;
        scene play = open_ledge(state, &ground, drops[i].height);
        assert_ok(amble_move(play.world, play.id, toward(0, 1)));
        assert_string_equal(air_clips(&play, 7), drops[i].clips);
        assert_below(motion_of(&play).position.y, 0.01);
        assert_int_equal(motion_of(&play).state, AMBLE_STATE_MOVE);
        close_scene_in(&ground, &play);
    }
}

static void a_jump_that_finds_no_ground_becomes_a_fall(void **state) {
    yard ground;
    scene play = open_ledge(state, &ground, 8);
    assert_ok(amble_move(play.world, play.id, toward(0, 1.3f)));
    for (int32_t step = 0; step < 600 && motion_of(&play).position.z < 1.8; step++) {
        pass(&play, TICK);
    }
    assert_ok(amble_move(play.world, play.id, VEC3_ZERO));
    assert_string_equal(jump(&play, 0.6f), "Jump Fall_Loop Land");
    close_scene_in(&ground, &play);
}

static void a_second_jump_cuts_into_a_landing(void **state) {
    scene play = open_actor(state);
    assert_ok(amble_jump(play.world, play.id, 1.2f));
    await(&play, AMBLE_EVENT_LANDED, NULL);
    pass(&play, 0.1f);
    assert_string_equal(jump(&play, 0.4f), "Land Jump");
    amble_world_destroy(play.world);
}

static void a_jump_in_the_step_after_a_landing_plays_from_its_start(void **state) {
    scene play = open_actor(state);
    for (int32_t hop = 0; hop < 3; hop++) {
        assert_ok(amble_jump(play.world, play.id, 0.4f));
        assert_ok(amble_step(play.world, 1.0f / 240));
        events_over(&play, 20, 1.0f / 240, 0);
        assert_string_equal(motion_of(&play).clip, "Jump");
        assert_below(motion_of(&play).clip_seconds, 0.35);
        for (int32_t step = 0; step < 600 && motion_of(&play).airborne; step++) {
            assert_ok(amble_step(play.world, 1.0f / 240));
        }
    }
    amble_world_destroy(play.world);
}

static void an_act_in_the_air_has_the_body_and_gives_it_back_falling(void **state) {
    scene play = open_actor(state);
    assert_ok(amble_jump(play.world, play.id, 5));
    pass(&play, 0.3f);
    amble_act_desc act = act_of("Punch");
    act.rate = 3;
    begin_act(&play, &act);
    pass(&play, 0.4f);
    assert_string_equal(motion_of(&play).clip, "Punch");
    assert_string_equal(air_clips(&play, 3), "Fall_Loop Land");
    amble_world_destroy(play.world);
}

static void a_jump_ends_an_act_only_in_its_exit_window(void **state) {
    for (int32_t late = 0; late < 2; late++) {
        scene play = open_actor(state);
        amble_act_desc act = act_of("Punch");
        begin_act(&play, &act);
        pass(&play, late ? 1 : 0.1f);
        assert_string_equal(jump(&play, 0.4f), late ? "Jump" : "");
        amble_world_destroy(play.world);
    }
}

static void with_no_clips_for_the_air_it_still_flies_and_goes_on(void **state) {
    scene play = open_scene(*state ? generated_set(WALKER_RUNS) : generated_pack(PACK_GAITS));
    settle(&play, toward(0, 3));
    assert_ok(amble_jump(play.world, play.id, 1));
    assert_string_equal(
        events_over(&play, 180, TICK, 1U << AMBLE_EVENT_STATE | 1U << AMBLE_EVENT_LANDED).text,
        "air landed move");
    assert_near(motion_of(&play).speed, 3, 0.15);
    amble_world_destroy(play.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_landing_plays_only_after_a_fast_fall),
        cmocka_unit_test(leaving_the_ground_fast_is_a_leap),
        cmocka_unit_test(a_flight_keeps_its_speed_and_runs_on_with_no_pop),
        cmocka_unit_test(a_kerb_plays_nothing_and_a_drop_plays_a_fall_and_a_landing),
        cmocka_unit_test(a_jump_that_finds_no_ground_becomes_a_fall),
        cmocka_unit_test(a_second_jump_cuts_into_a_landing),
        cmocka_unit_test(a_jump_in_the_step_after_a_landing_plays_from_its_start),
        cmocka_unit_test(an_act_in_the_air_has_the_body_and_gives_it_back_falling),
        cmocka_unit_test(a_jump_ends_an_act_only_in_its_exit_window),
        cmocka_unit_test(with_no_clips_for_the_air_it_still_flies_and_goes_on),
    };
    return run_under_both_drivers(tests);
}
