/* A body whose place a spring moves, on the generated set and on the everyday one. */
#include "support/scene.h"

static const float walk_speed = 1.3f, run_speed = 3.2f;
static const amble_role ankles[] = {AMBLE_ROLE_LEFT_FOOT, AMBLE_ROLE_RIGHT_FOOT};

static void no_step_comes_late_after_a_spring_has_stopped(void **state) {
    for (int32_t i = 0; i < 24; i++) {
        yard ground = open_yard((amble_point){0});
        amble_character_desc desc = character_on(set_of(state));
        desc.tuning.mover = AMBLE_MOVER_SPRING;
        scene play = open_scene_in(&ground, desc);
        assert_ok(amble_move(play.world, play.id, toward(0, i % 2 ? run_speed : walk_speed)));
        pass(&play, 3 + 0.05f * (float)i);
        assert_ok(amble_move(play.world, play.id, VEC3_ZERO));
        pass(&play, 2);
        assert_stands(&play);
        assert_stands(&play);
        close_scene_in(&ground, &play);
    }
}

static void a_spring_that_runs_it_down_stairs_never_folds_a_leg_flat(void **state) {
    for (int32_t trial = 0; trial < 6; trial++) {
        yard ground = open_yard((amble_point){0});
        for (int32_t tread = 0; tread < 30; tread++) {
            yard_box(&ground, (amble_vec3){-9, 0, -4},
                     (amble_vec3){9, 0.17f * (float)(30 - tread), 0.3f * (float)tread});
        }
        amble_character_desc desc = character_on(set_of(state));
        desc.tuning.mover = AMBLE_MOVER_SPRING;
        desc.position = (amble_point){0, 5.1, -3};
        scene play = open_scene_in(&ground, desc);
        assert_ok(amble_move(play.world, play.id, toward(0.1f * (float)trial, 3)));
        for (int32_t frame = 0; frame < 240; frame++) {
            pass(&play, TICK);
            body_places at = places_of(&play, 1);
            for (size_t side = 0; side < 2; side++) {
                assert_true(vec3_length(point_sub(at.roles[ankles[side]], at.pelvis)) >
                            0.22f); /* flat is 0.15 */
            }
        }
        assert_true(motion_of(&play).position.y < 2);
        close_scene_in(&ground, &play);
    }
}

static void a_body_that_a_spring_left_behind_is_drawn_in_smoothly_once_it_steers(void **state) {
    float furthest = 0;
    for (int32_t i = 0; i < 12; i++) {
        amble_character_desc desc = character_on(set_of(state));
        desc.tuning.mover = AMBLE_MOVER_SPRING;
        scene play = open_scene_with(NULL, &desc);
        assert_ok(amble_move(play.world, play.id, toward(0, run_speed)));
        pass(&play, 2 + 0.06f * (float)i);
        settle(&play, VEC3_ZERO);
        furthest = amb_max(furthest, watch(&play, 0.1f).stray);
        desc.tuning.mover = AMBLE_MOVER_STEERED;
        assert_ok(i % 2 ? amble_face(play.world, play.id, 2, false)
                        : amble_tune(play.world, play.id, &desc.tuning));
        amble_point before = places_of(&play, 1).pelvis;
        pass(&play, TICK);
        assert_below(vec3_length(point_sub(places_of(&play, 1).pelvis, before)), 0.015);
        pass(&play, 3);
        assert_below(watch(&play, 0.1f).stray, 0.08);
        amble_world_destroy(play.world);
    }
    assert_true(furthest > 0.12f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_step_comes_late_after_a_spring_has_stopped),
        cmocka_unit_test(a_spring_that_runs_it_down_stairs_never_folds_a_leg_flat),
        cmocka_unit_test(a_body_that_a_spring_left_behind_is_drawn_in_smoothly_once_it_steers),
    };
    return run_on_both_sets(tests);
}
