/* The Quaternius and KayKit packs, as baked by their recipes. */
#include "support/oven.h"
#include "support/theatre.h"

#include <amble/recipe.h>

typedef struct role {
    const char *clip, *stance;
    amble_kind kind;
    amble_gait gait;
    float speed, direction;
} role;

static void assert_roles(const amble_set *set, const role *roles, size_t count) {
    for (const role *each = roles; each < roles + count; each++) {
        amble_clip_info clip = clip_named(set, each->clip);
        assert_string_equal(format_text("%s: %d %d %s", clip.name, clip.kind, clip.gait, clip.stance),
                            format_text("%s: %d %d %s", each->clip, each->kind, each->gait, each->stance));
        if (each->speed > 0) {
            assert_near(clip.speed / each->speed, 1, 0.15);
            assert_below(amb_wrap(clip.direction - each->direction), 0.1);
        }
    }
}

static void the_quaternius_clips_find_their_roles(void **state) {
    (void)state;
    static const role roles[] = {{"Idle_Loop", "", AMBLE_KIND_IDLE, AMBLE_GAIT_STAND, 0, 0},
                                 {"Walk_Loop", "", AMBLE_KIND_GAIT, AMBLE_GAIT_WALK, 1, 0},
                                 {"Jog_Fwd_Loop", "", AMBLE_KIND_GAIT, AMBLE_GAIT_RUN, 5.8f, 0},
                                 {"Sprint_Loop", "", AMBLE_KIND_GAIT, AMBLE_GAIT_SPRINT, 0, 0},
                                 {"Crouch_Fwd_Loop", "crouch", AMBLE_KIND_GAIT, AMBLE_GAIT_WALK, 0.75f, 0},
                                 {"Pistol_Idle_Loop", "pistol", AMBLE_KIND_IDLE, AMBLE_GAIT_STAND, 0, 0},
                                 {"Jump_Start", "", AMBLE_KIND_JUMP, AMBLE_GAIT_STAND, 0, 0},
                                 {"Jump_Loop", "", AMBLE_KIND_FALL, AMBLE_GAIT_STAND, 0, 0},
                                 {"Jump_Land", "", AMBLE_KIND_LAND, AMBLE_GAIT_STAND, 0, 0},
                                 {"Roll_RM", "", AMBLE_KIND_ACT, AMBLE_GAIT_STAND, 3.5f, 0}};
    assert_roles(quaternius_pack(), roles, COUNT_OF(roles));
    assert_below(vec3_length(clip_named(quaternius_pack(), "Roll").travel), 0);
}

static void the_knights_clips_find_their_roles(void **state) {
    (void)state;
    static const role roles[] = {{"Idle", "", AMBLE_KIND_IDLE, AMBLE_GAIT_STAND, 0, 0},
                                 {"Walking_A", "", AMBLE_KIND_GAIT, AMBLE_GAIT_WALK, 1, 0},
                                 {"Walking_B", "", AMBLE_KIND_ACT, AMBLE_GAIT_STAND, 0, 0},
                                 {"Walking_Backwards", "", AMBLE_KIND_GAIT, AMBLE_GAIT_WALK, 1, AMB_PI},
                                 {"Running_Strafe_Left", "", AMBLE_KIND_GAIT, AMBLE_GAIT_RUN, 4, 1.05f},
                                 {"Running_HoldingRifle", "rifle", AMBLE_KIND_GAIT, AMBLE_GAIT_RUN, 0, 0},
                                 {"Crouching", "crouch", AMBLE_KIND_GAIT, AMBLE_GAIT_WALK, 1, 0},
                                 {"Jump_Idle", "", AMBLE_KIND_FALL, AMBLE_GAIT_STAND, 0, 0}};
    assert_roles(kaykit_pack(), roles, COUNT_OF(roles));
}

static void a_slow_loop_on_hovering_feet_is_a_walk_with_no_recipe(void **state) {
    (void)state;
    const char *path = data_path("kaykit/Med_MovementAdvanced.glb");
    amble_recipe *recipe = amble_recipe_of_files(&path, 1, NULL, NULL);
    oven work;
    open_oven(&work);
    assert_ok(amble_recipe_add(recipe, work.bake, NULL));
    assert_int_equal(clip_named(finish_oven(&work), "Crouching").gait, AMBLE_GAIT_WALK);
    close_oven(&work);
    amble_recipe_destroy(recipe);
}

static void every_stance_goes_every_way_on_feet_that_stay(void **state) {
    (void)state;
    amble_set *sets[] = {quaternius_pack(), kaykit_pack()};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        amble_set_info info = info_of(sets[i]);
        scene play = open_scene(sets[i]);
        for (int32_t stance = 0; stance < info.stance_count; stance++) {
            assert_ok(amble_set_stance(play.world, play.id, info.stances[stance], NULL));
            for (int32_t way = 0; way < 4; way++) {
                amble_vec3 velocity = toward((float)way * AMB_PI / 2, 0.8f);
                assert_ok(amble_move_facing(play.world, play.id, velocity, 0));
                pass(&play, 3);
                sighting seen = watch(&play, 4);
                assert_below(vec3_distance(mean_velocity(&seen), velocity), 0.03);
                assert_below(seen.slide / seen.seconds, 0.03);
                assert_true(seen.kinds[AMBLE_EVENT_STEP] >= 3);
            }
            settle(&play, VEC3_ZERO);
            assert_int_equal(motion_of(&play).state, AMBLE_STATE_IDLE);
        }
        amble_world_destroy(play.world);
    }
}

static void every_clip_plays_as_an_act_to_its_end(void **state) {
    (void)state;
    amble_set *sets[] = {quaternius_pack(), kaykit_pack()};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        for (int32_t number = 0; number < info_of(sets[i]).clip_count; number++) {
            amble_clip_info clip = clip_of(sets[i], number);
            scene play = open_scene(sets[i]);
            amble_act_desc act = act_of(clip.name);
            begin_act(&play, &act);
            sighting seen = {0};
            assert_int_equal(await(&play, AMBLE_EVENT_DONE, &seen).clip, number);
            assert_int_equal(seen.kinds[AMBLE_EVENT_MARKER], clip.marker_count);
            assert_int_equal(seen.kinds[AMBLE_EVENT_ENDED], 1);
            pass(&play, 4);
            assert_int_equal(motion_of(&play).state, AMBLE_STATE_IDLE);
            amble_world_destroy(play.world);
        }
    }
}

static void a_character_runs_by_takes_and_rolls_by_a_pack(void **state) {
    (void)state;
    amble_character_desc desc = character_on(everyday_set());
    desc.own_set = quaternius_pack();
    desc.tuning.driver = AMBLE_DRIVER_TAKES;
    scene play = open_scene_with(NULL, &desc);
    settle(&play, toward(0, 3));
    amble_act_desc act = act_of("Roll_RM");
    act.direction = 1;
    begin_act(&play, &act);
    sighting seen = {0};
    assert_int_equal(await(&play, AMBLE_EVENT_DONE, &seen).reason, AMBLE_REASON_EXITED);
    assert_near(vec3_heading(seen.travel), 1, 0.1);
    assert_true(vec3_length(seen.travel) > 3);
    pass(&play, 4);
    assert_true(amble_set_find_clip(everyday_set(), motion_of(&play).clip, NULL) >= 0);
    assert_below(vec3_distance(motion_of(&play).velocity, toward(0, 3)), 0.3);
    amble_world_destroy(play.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_quaternius_clips_find_their_roles),
        cmocka_unit_test(the_knights_clips_find_their_roles),
        cmocka_unit_test(a_slow_loop_on_hovering_feet_is_a_walk_with_no_recipe),
        cmocka_unit_test(every_stance_goes_every_way_on_feet_that_stay),
        cmocka_unit_test(every_clip_plays_as_an_act_to_its_end),
        cmocka_unit_test(a_character_runs_by_takes_and_rolls_by_a_pack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
