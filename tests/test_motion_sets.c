/* Sets that lack things, arrive late, are swapped or are a character's own; and a rig's own ways. */
#include "support/oven.h"

static const walker_script only_walk = {.name = "plod", .stretches = {{4, 1.3f, 0, 0}}, .stoop = 0.5f};

static float stoop_of(const scene *play) {
    body_places body = places_of(play, 1);
    return vec3_dot(point_sub(body.roles[AMBLE_ROLE_HEAD], body.pelvis), toward(motion_of(play).facing, 1));
}

static void a_set_with_no_start_stop_or_idle_still_starts_turns_and_stops(void **state) {
    (void)state;
    amble_set *set = set_of_script(&only_walk);
    scene play = open_scene(set);
    assert_below(vec3_length(watch(&play, 1).travel), 0.01);
    settle(&play, toward(3, 1.3f));
    sighting seen = watch(&play, 1);
    assert_below(vec3_distance(mean_velocity(&seen), toward(3, 1.3f)), 0.05);
    assert_ok(amble_move(play.world, play.id, VEC3_ZERO));
    seen = watch(&play, 3);
    assert_below(vec3_length(seen.travel), 1.5);
    assert_below(seen.jump, 0.1);
    assert_int_equal(seen.motion.state, AMBLE_STATE_IDLE);
    assert_below(vec3_length(watch(&play, 1).travel), 0.001);

    assert_ok(amble_move_facing(play.world, play.id, VEC3_ZERO, 1.5f));
    seen = watch(&play, 4);
    assert_near(seen.motion.facing, 1.5, 0.1);
    assert_true(seen.kinds[AMBLE_EVENT_STEP] >= 2);
    amble_world_destroy(play.world);
    amble_set_release(set);
}

static void with_no_backing_or_side_steps_it_still_goes_the_way_asked(void **state) {
    (void)state;
    scene play = open_scene(generated_set(WALKER_WALKS));
    for (int32_t eighth = 1; eighth < 8; eighth++) {
        amble_vec3 velocity = toward(AMB_PI / 4 * (float)eighth, 1);
        assert_ok(amble_move_facing(play.world, play.id, velocity, 0));
        pass(&play, 5);
        sighting seen = watch(&play, 1);
        assert_below(vec3_distance(mean_velocity(&seen), velocity), 0.1);
        assert_true(fabsf(seen.motion.facing) < 0.1f || (eighth > 1 && eighth < 7));
    }
    amble_world_destroy(play.world);
}

static void a_sprint_part_plays_above_the_run_and_without_one_the_run_is_limited(void **state) {
    (void)state;
    for (int32_t takes = WALKER_RUNS; takes <= WALKER_SPRINTS; takes++) {
        scene play = open_scene(generated_set(takes));
        assert_ok(amble_move(play.world, play.id, toward(0, 6)));
        sighting seen = watch(&play, 4), last = watch(&play, 1);
        bool sprints = takes == WALKER_SPRINTS;
        assert_int_equal(last.motion.gait, sprints ? AMBLE_GAIT_SPRINT : AMBLE_GAIT_RUN);
        assert_string_equal(seen.last[AMBLE_EVENT_LIMITED].name, sprints ? "" : "run");
        assert_near(mean_velocity(&last).z, sprints ? 6 : seen.last[AMBLE_EVENT_LIMITED].amount, 0.2);
        amble_world_destroy(play.world);
    }
}

static void with_no_set_it_glides_and_a_late_one_takes_over_with_no_jump(void **state) {
    (void)state;
    for (int32_t moving = 0; moving < 2; moving++) {
        scene play = open_scene(NULL);
        settle(&play, toward(1, 1.3f * (float)moving));
        sighting seen = watch(&play, 1);
        assert_below(vec3_distance(mean_velocity(&seen), toward(1, 1.3f * (float)moving)), 0.01);
        assert_string_equal(seen.motion.clip, "");

        assert_ok(amble_give_sets(play.world, play.id, generated_set(WALKER_WALKS), NULL));
        seen = watch(&play, 2);
        assert_int_equal(seen.kinds[AMBLE_EVENT_READY], 1);
        assert_below(seen.jump, moving ? 0.1 : 0.01);
        assert_string_not_equal(seen.motion.clip, "");
        assert_near(vec3_length(seen.travel), 2.6 * moving, 0.5);
        amble_world_destroy(play.world);
    }
}

static void sets_swapped_in_quick_succession_make_no_jump_and_the_last_one_stays(void **state) {
    (void)state;
    amble_set *stooped = set_of_script(&only_walk), *upright = generated_set(WALKER_WALKS);
    for (int32_t apart = 0; apart < 40; apart += 3) {
        scene play = open_scene(upright);
        settle(&play, toward(0, 1.3f));
        float usual = watch(&play, 1).jump;
        amble_set *const order[] = {stooped, upright, stooped};
        int32_t readies = 0;
        for (size_t i = 0; i < COUNT_OF(order); i++) {
            assert_ok(amble_give_sets(play.world, play.id, order[i], NULL));
            sighting seen = watch(&play, i + 1 < COUNT_OF(order) ? (float)apart * TICK : 2);
            assert_below(seen.jump, 1.5f * usual);
            readies += seen.kinds[AMBLE_EVENT_READY];
        }
        assert_in_range(readies, 1, COUNT_OF(order));
        assert_true(stoop_of(&play) > 0.2f);
        amble_world_destroy(play.world);
    }
    amble_set_release(stooped);
}

static void an_own_part_replaces_the_shared_part_of_its_name_and_no_other(void **state) {
    (void)state;
    amble_character_desc desc = character_on(generated_set(WALKER_RUNS));
    desc.own_set = set_of_script(&only_walk);
    scene play = open_scene_with(NULL, &desc);
    static const float speeds[] = {0, 1.3f, 3.3f, 0.8f, 0};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        settle(&play, toward(0, speeds[i]));
        assert_near(stoop_of(&play), speeds[i] > 0 && speeds[i] < 2 ? 0.26 : 0, 0.08);
        assert_near(motion_of(&play).velocity.z, speeds[i], 0.1);
    }
    amble_world_destroy(play.world);
    amble_set_release(desc.own_set);
}

static amble_rig_desc desc_like_usual_rig(amble_rig_info *info) {
    amble_rig_desc desc;
    amble_rig_get_info(usual_rig(), info, sizeof *info);
    amble_rig_defaults(&desc, sizeof desc);
    desc.model.skeleton = info->skeleton;
    return desc;
}

static float hand_reach(const scene *play) {
    body_places body = places_of(play, 1);
    return vec3_length(vec3_flat(point_sub(body.roles[AMBLE_ROLE_LEFT_HAND], body.pelvis)));
}

static void a_rigs_own_stance_shows_at_rest_and_not_under_way(void **state) {
    (void)state;
    amble_rig_info info;
    amble_rig_desc rig = desc_like_usual_rig(&info);
    rig.stance = info.skeleton.rest; /* arms out */
    amble_character_desc desc = character_on(generated_set(WALKER_WALKS));
    desc.rig = amble_rig_create(&rig, NULL);
    scene play = open_scene_with(NULL, &desc);
    for (int32_t leg = 0; leg < 3; leg++) {
        assert_true((hand_reach(&play) > 0.6f) == (leg != 1));
        assert_ok(amble_move(play.world, play.id, toward(0, leg == 0 ? 1.3f : 0)));
        assert_below(watch(&play, 4).jump, 0.12);
    }
    amble_world_destroy(play.world);
    amble_rig_release(desc.rig);
}

static void an_adjustment_is_laid_on_every_take(void **state) {
    (void)state;
    amble_rig_info info;
    amble_rig_desc rig = desc_like_usual_rig(&info);
    amble_quat adjustments[MOST_JOINTS];
    int32_t head = info.roles[AMBLE_ROLE_HEAD];
    for (int32_t joint = 0; joint < MOST_JOINTS; joint++) {
        adjustments[joint] = quat_about(VEC3_X, joint == head ? 0.3f : 0);
    }
    rig.adjustments = adjustments;
    amble_character_desc desc = character_on(generated_set(WALKER_RUNS));
    desc.rig = amble_rig_create(&rig, NULL);
    scene plays[] = {open_scene(desc.set), open_scene_with(NULL, &desc)};
    for (int32_t speed = 0; speed < 4; speed++) {
        amble_transform joints[2][MOST_JOINTS];
        for (size_t i = 0; i < 2; i++) {
            settle(&plays[i], toward(0, (float)speed));
            assert_ok(amble_pose(plays[i].world, plays[i].id, NULL, joints[i], MOST_JOINTS));
        }
        for (int32_t joint = 0; joint < info.skeleton.joint_count; joint++) {
            amble_quat change = quat_relative(joints[0][joint].rotation, joints[1][joint].rotation);
            assert_near(fabsf(quat_dot(change, adjustments[joint])), 1, 1e-5);
        }
    }
    amble_world_destroy(plays[0].world);
    amble_world_destroy(plays[1].world);
    amble_rig_release(desc.rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_set_with_no_start_stop_or_idle_still_starts_turns_and_stops),
        cmocka_unit_test(with_no_backing_or_side_steps_it_still_goes_the_way_asked),
        cmocka_unit_test(a_sprint_part_plays_above_the_run_and_without_one_the_run_is_limited),
        cmocka_unit_test(with_no_set_it_glides_and_a_late_one_takes_over_with_no_jump),
        cmocka_unit_test(sets_swapped_in_quick_succession_make_no_jump_and_the_last_one_stays),
        cmocka_unit_test(an_own_part_replaces_the_shared_part_of_its_name_and_no_other),
        cmocka_unit_test(a_rigs_own_stance_shows_at_rest_and_not_under_way),
        cmocka_unit_test(an_adjustment_is_laid_on_every_take),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
