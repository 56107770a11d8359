/* The aim, the look, and the goals of hands and feet. */
#include "support/bodies.h"
#include "support/mime.h"

static const float facing = 0.7f; /* that open_mime gives */

/* Its barrel is its +z. On a rig with a slot it hangs there, in that joint's own odd axes. */
static amble_prop rifle_of(const scene *play) {
    amble_prop rifle = on_role(AMBLE_ROLE_RIGHT_HAND);
    rifle.offset = (amble_vec3){-0.08f, -0.03f, 0.05f};
    rifle.rotation = quat_about(VEC3_Y, -AMB_PI / 2);
    amble_prop slot = {.on = AMBLE_ON_JOINT, .index = amble_rig_find_joint(play->rig, "slot", NULL)};
    if (slot.index >= 0) {
        slot.rotation = quat_relative(prop_of(play, slot, 1).rotation, prop_of(play, rifle, 1).rotation);
    }
    return slot.index >= 0 ? slot : rifle;
}

static amble_aim_desc aim_along(float yaw, float pitch) {
    amble_aim_desc desc;
    amble_aim_defaults(&desc, sizeof desc);
    desc.target.direction = toward(facing + yaw, amb_sincos(pitch).cosine);
    desc.target.direction.y = amb_sincos(pitch).sine;
    return desc;
}

static float miss_of(const scene *play, amble_prop prop, amble_target target, float between) {
    amble_placement at = prop_of(play, prop, between);
    return radians_between(quat_rotate(at.rotation, VEC3_Z),
                           target.is_point ? point_sub(target.point, at.position) : target.direction);
}

static void check_aim(const scene *play) {
    static const amble_vec3 points[] = {{0, 1.5f, 30}, {3, 4, 4}, {-2, 0, 3}, {0.3f, 1, 2.4f}};
    amble_prop rifle = rifle_of(play);
    give_gesture(play, gesture_of("hold", true));
    float worst = 0;
    for (int32_t leg = 0; leg < 16; leg++) {
        amble_aim_desc desc = aim_along(0.11f * (float)(leg - 7), 0.7f * (float)(leg % 4) - 1.05f);
        desc.prop = &rifle;
        desc.most_yaw = 1.6f; /* the facing gives a little when a strafe changes direction */
        desc.target.is_point = leg % 3 != 0;
        desc.target.point = about(play, points[leg % 4]);
        if (leg % 5 == 4) {
            desc.shares[AMBLE_ROLE_RIGHT_UPPER_ARM] = 2;
        }
        if (leg % 4 == 1) {
            give_gesture(play, gesture_of("swing", false));
        }
        assert_ok(amble_aim(play->world, play->id, &desc, NULL));
        assert_ok(amble_move_facing(play->world, play->id,
                                    toward(facing + 0.8f * (float)leg, leg % 8 ? 1.1f : 3), facing));
        pass(play, leg ? TICK : 0.25f);
        for (int32_t step = 0; step < 45; step++) {
            pass(play, TICK);
            worst = amb_max(worst, miss_of(play, rifle, desc.target, step % 2 ? 1 : 0.4f));
        }
    }
    print_message("worst miss %.4f degrees\n", (double)(worst / AMB_DEGREE));
    assert_below(worst, AMB_DEGREE);
}

static void a_barrel_stays_within_a_degree_while_walking_strafing_and_gesturing(void **state) {
    (void)state;
    on_every_mime(check_aim);
}

static void a_point_stays_in_the_world_however_the_place_is_moved(void **state) {
    (void)state;
    amble_character_desc character = character_on(mime_gaits());
    character.tuning.mover = AMBLE_MOVER_GAME;
    scene play = open_scene_with(NULL, &character);
    amble_prop chest = on_role(AMBLE_ROLE_UPPER_CHEST);
    amble_aim_desc desc = aim_along(0, 0);
    desc.prop = &chest;
    desc.target = (amble_target){.point = {5, 3, 25}, .is_point = true};
    assert_ok(amble_aim(play.world, play.id, &desc, NULL));
    pass(&play, 0.3f);
    for (int32_t step = 0; step < 40; step++) {
        amble_point place = {0.02 * step + (step >= 10 ? 8 : 0), 0, step >= 30 ? 7 : 0};
        assert_ok(step == 30 ? amble_teleport(play.world, play.id, place, 0, true)
                             : amble_place(play.world, play.id, place, 0.01f * (float)step));
        pass(&play, TICK);
        assert_below(miss_of(&play, chest, desc.target, 1), AMB_DEGREE);
    }
    amble_world_destroy(play.world);
}

static void with_no_line_the_body_is_turned_by_the_bearing_and_by_its_shares(void **state) {
    (void)state;
    scene play = open_mime(usual_rig(), AMBLE_DRIVER_CLIPS),
          plain = open_mime(usual_rig(), AMBLE_DRIVER_CLIPS);
    amble_aim_desc desc = aim_along(0.8f, 0);
    desc.shares[AMBLE_ROLE_SPINE] = 1;
    desc.shares[AMBLE_ROLE_CHEST] = 0;
    desc.shares[AMBLE_ROLE_UPPER_CHEST] = 3;
    desc.weight = 0.5f;
    assert_ok(amble_aim(play.world, play.id, &desc, NULL));
    static const float turns[] = {0, 0.1f, 0.1f, 0.4f, 0.4f, 0.4f};
    for (size_t each = 0; each < 2; each++) {
        give_gesture(each ? &play : &plain, gesture_of("swing", false));
        pass(each ? &play : &plain, 0.8f);
    }
    for (int32_t role = 0; role <= AMBLE_ROLE_HEAD; role++) {
        assert_below(angle_between(role_turn(&play, role),
                                   quat_mul(quat_about(VEC3_Y, turns[role]), role_turn(&plain, role))),
                     0.003f);
    }
    amble_world_destroy(play.world);
    amble_world_destroy(plain.world);
}

static void an_aim_keeps_to_its_limits_and_spares_the_trunk(void **state) {
    (void)state;
    scene play = open_mime(usual_rig(), AMBLE_DRIVER_CLIPS);
    amble_prop rifle = rifle_of(&play);
    give_gesture(&play, gesture_of("hold", true));
    amble_aim_desc desc = aim_along(0, 0);
    desc.prop = &rifle;
    assert_ok(amble_aim(play.world, play.id, &desc, NULL));
    pass(&play, 0.5f);
    amble_vec3 upright = quat_rotate(role_turn(&play, AMBLE_ROLE_UPPER_CHEST), VEC3_Y);
    desc.target = aim_along(0, -1.2f).target;
    assert_ok(amble_aim(play.world, play.id, &desc, NULL));
    assert_below(miss_of(&play, rifle, desc.target, 1), AMB_DEGREE);
    assert_near(radians_between(upright, quat_rotate(role_turn(&play, AMBLE_ROLE_UPPER_CHEST), VEC3_Y)),
                0.55f, 0.06f);

    desc.target = aim_along(-1.5f, 0.9f).target;
    desc.most_yaw = 0.6f;
    desc.most_up = 0.3f;
    assert_ok(amble_aim(play.world, play.id, &desc, NULL));
    assert_below(miss_of(&play, rifle, aim_along(-0.6f, 0.3f).target, 1), AMB_DEGREE);
    amble_world_destroy(play.world);
}

static void a_gesture_that_leaves_the_aim_is_not_undone_by_it(void **state) {
    (void)state;
    scene play = open_mime(usual_rig(), AMBLE_DRIVER_CLIPS);
    amble_prop rifle = rifle_of(&play);
    amble_aim_desc desc = aim_along(0.4f, 0.2f);
    desc.prop = &rifle;
    assert_ok(amble_aim(play.world, play.id, &desc, NULL));
    give_gesture(&play, gesture_of("hold", true));
    pass(&play, 0.5f);
    amble_gesture_desc reload = gesture_of("wave", false);
    reload.leaves_aim = true;
    reload.mask = AMBLE_ROLE_RIGHT_UPPER_ARM;
    amble_quat chest = role_turn(&play, AMBLE_ROLE_UPPER_CHEST);
    give_gesture(&play, reload);
    pass(&play, 0.4f);
    assert_true(miss_of(&play, rifle, desc.target, 1) > 0.7f);
    assert_below(angle_between(chest, role_turn(&play, AMBLE_ROLE_UPPER_CHEST)), 0.05f);
    pass(&play, 0.4f);
    assert_below(miss_of(&play, rifle, desc.target, 1), AMB_DEGREE);
    amble_world_destroy(play.world);
}

static amble_look_desc look_at(amble_point point) {
    amble_look_desc desc;
    amble_look_defaults(&desc, sizeof desc);
    desc.target.is_point = true;
    desc.target.point = point;
    return desc;
}

static void circle_targets(const scene *play, float seconds) {
    amble_prop rifle = on_role(AMBLE_ROLE_RIGHT_HAND);
    amble_aim_desc aim = aim_along(seconds, 0.3f);
    aim.prop = &rifle;
    aim.axis = (amble_vec3){-1, 0, 0};
    aim.fade = 0.5f;
    amble_look_desc look = look_at(about(play, vec3_add(toward(-seconds, 2), VEC3_Y)));
    assert_ok(amble_aim(play->world, play->id, &aim, NULL));
    assert_ok(amble_look(play->world, play->id, &look, NULL));
}

static void check_circling(const scene *play) {
    give_gesture(play, gesture_of("hold", true));
    pass(play, 0.5f);
    assert_below(worst_jolt(play, 7, circle_targets), 0.02f);
}

static void a_target_that_goes_round_behind_never_snaps_the_body(void **state) {
    (void)state;
    on_every_mime(check_circling);
}

static void an_aim_eases_to_a_new_target_in_the_time_given(void **state) {
    (void)state;
    scene play = open_mime(usual_rig(), AMBLE_DRIVER_CLIPS);
    amble_prop chest = on_role(AMBLE_ROLE_UPPER_CHEST);
    amble_aim_desc desc = aim_along(-1, 0);
    desc.prop = &chest;
    desc.ease = 0.5f;
    assert_ok(amble_aim(play.world, play.id, &desc, NULL));
    pass(&play, 0.3f);
    desc.target = aim_along(1, 0).target;
    static const float misses[] = {2, 1, 0};
    for (size_t i = 0; i < COUNT_OF(misses); i++) {
        assert_ok(amble_aim(play.world, play.id, &desc, NULL));
        assert_near(miss_of(&play, chest, desc.target, 1), misses[i], 0.01f);
        pass(&play, 0.25f);
    }
    /* One that moves in every step is trailed by a third of the ease. */
    for (int32_t step = 0; step < 90; step++) {
        desc.target = aim_along(1 - (float)step * TICK, 0).target;
        assert_ok(amble_aim(play.world, play.id, &desc, NULL));
        pass(&play, TICK);
    }
    assert_near(miss_of(&play, chest, desc.target, 1), 0.5f / 3, 0.04f);
    amble_world_destroy(play.world);
}

static void check_look(const scene *play) {
    amble_prop head = on_role(AMBLE_ROLE_HEAD);
    head.offset = (amble_vec3){0, 0.08f, 0.08f};
    amble_look_desc desc = look_at(about(play, (amble_vec3){-2, 2.5f, 6}));
    assert_ok(amble_look(play->world, play->id, &desc, NULL));
    assert_ok(amble_move(play->world, play->id, toward(facing, 1.2f)));
    pass(play, 0.5f);
    for (int32_t step = 0; step < 90; step++) {
        pass(play, TICK);
        assert_below(miss_of(play, head, desc.target, 1), AMB_DEGREE);
    }
    settle(play, VEC3_ZERO);
    desc = look_at(about(play, vec3_add(toward(1.2f, 3), (amble_vec3){0, 1.6f, 0})));
    desc.most_yaw = 0.9f;
    assert_ok(amble_look(play->world, play->id, &desc, NULL));
    pass(play, 0.5f);
    amble_quat turned =
        quat_relative(role_turn(play, AMBLE_ROLE_UPPER_CHEST), role_turn(play, AMBLE_ROLE_HEAD));
    assert_near(vec3_heading(quat_rotate(turned, VEC3_Z)), 0.9f, 0.01f);
    if (play->rig == awkward_rig()) {
        assert_below(miss_of(play, on_role(AMBLE_ROLE_LEFT_EYE), desc.target, 1), AMB_DEGREE);
    }
}

static void the_head_follows_a_point_to_its_limit_and_the_eyes_go_further(void **state) {
    (void)state;
    on_every_mime(check_look);
}

static amble_reach_desc reach_for(int32_t role, amble_point position) {
    amble_reach_desc desc;
    amble_reach_defaults(&desc, sizeof desc);
    desc.role = role;
    desc.position = position;
    return desc;
}

static float distance_to(const scene *play, int32_t role, amble_point point) {
    return vec3_length(point_sub(places_of(play, 1).roles[role], point));
}

static void check_off_hand(const scene *play) {
    amble_prop rifle = rifle_of(play);
    amble_aim_desc aim = aim_along(0.5f, 0.7f);
    aim.prop = &rifle;
    amble_reach_desc grip = reach_for(AMBLE_ROLE_LEFT_HAND, (amble_point){0.06, -0.03, -0.04});
    grip.prop = &rifle;
    grip.turns = true;
    grip.rotation = quat_mul(quat_about(VEC3_Y, -2.1f), quat_about(VEC3_X, -1));
    give_gesture(play, gesture_of("hold", true));
    assert_ok(amble_aim(play->world, play->id, &aim, NULL));
    assert_ok(amble_reach(play->world, play->id, &grip, NULL));
    assert_ok(amble_move_facing(play->world, play->id, toward(facing + 1.5f, 1.2f), facing));
    pass(play, 0.3f);
    for (int32_t step = 0; step < 90; step++) {
        pass(play, TICK);
        amble_placement at = prop_of(play, rifle, 1);
        amble_point goal =
            point_add(at.position, quat_rotate(at.rotation, point_sub(grip.position, (amble_point){0})));
        assert_below(distance_to(play, AMBLE_ROLE_LEFT_HAND, goal), 0.001f);
        assert_below(angle_between(prop_of(play, on_role(AMBLE_ROLE_LEFT_HAND), 1).rotation,
                                   quat_mul(at.rotation, grip.rotation)),
                     AMB_DEGREE);
    }
}

static void the_off_hand_stays_on_a_rifle_that_is_aimed(void **state) {
    (void)state;
    on_every_mime(check_off_hand);
}

static void check_world_goals(const scene *play) {
    static const int32_t roles[] = {AMBLE_ROLE_LEFT_HAND, AMBLE_ROLE_RIGHT_HAND, AMBLE_ROLE_LEFT_FOOT,
                                    AMBLE_ROLE_RIGHT_FOOT};
    static const amble_vec3 offsets[] = {
        {0.3f, 1.6f, 0.3f}, {-0.1f, 1.2f, 0.35f}, {0.15f, 0.4f, 0.35f}, {-0.2f, 0.3f, -0.1f}};
    amble_point goals[COUNT_OF(roles)];
    pass(play, 0.2f);
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        goals[i] = about(play, offsets[i]);
        amble_reach_desc desc = reach_for(roles[i], goals[i]);
        assert_ok(amble_reach(play->world, play->id, &desc, NULL));
    }
    pass(play, 0.3f);
    assert_ok(amble_teleport(play->world, play->id, about(play, (amble_vec3){0.03f, 0, 0.05f}), facing + 0.2f,
                             true));
    pass(play, 0.1f);
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        assert_below(distance_to(play, roles[i], goals[i]), 0.001f);
        assert_near(layers_of(play).reach_weights[i], 1, 0);
    }
    /* Knees are ahead of the line from hip to ankle, and elbows below or outside theirs. */
    body_places places = places_of(play, 1);
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        const amble_point *limb = &places.roles[roles[i] - 2];
        amble_vec3 line = vec3_direction(point_sub(limb[2], limb[0]), VEC3_X);
        amble_vec3 bent = vec3_unyaw(vec3_reject(point_sub(limb[1], limb[0]), line), amb_sincos(facing));
        assert_true(i < 2 ? bent.y < 0 && (i ? -bent.x : bent.x) > 0 : bent.z > 0.05f);
    }
}

static void hands_and_feet_reach_points_in_the_world_with_their_joints_on_the_right_side(void **state) {
    (void)state;
    on_every_mime(check_world_goals);
}

/* Out of reach and back, from the hip to overhead, while it turns right round. */
static void wander(const scene *play, float seconds) {
    amb_angle lift = amb_sincos(0.4f * seconds - 1.4f);
    float far = 0.55f + 0.25f * amb_sincos(2 * seconds).sine;
    amble_reach_desc desc = reach_for(
        AMBLE_ROLE_LEFT_HAND, about(play, (amble_vec3){0.25f, 1.4f + far * lift.sine, far * lift.cosine}));
    desc.turns = true;
    desc.fade = 0.6f;
    desc.rotation =
        quat_mul(quat_about(VEC3_Y, facing - AMB_PI / 2),
                 quat_mul(quat_about(VEC3_Z, 0.4f * seconds - 1.2f), quat_about(VEC3_X, seconds)));
    assert_ok(amble_reach(play->world, play->id, &desc, NULL));
    amble_quat wrist =
        quat_relative(role_turn(play, AMBLE_ROLE_LEFT_LOWER_ARM), role_turn(play, AMBLE_ROLE_LEFT_HAND));
    assert_below(amb_quat_twist(wrist, VEC3_X), 1);
    assert_below(radians_between(quat_rotate(wrist, VEC3_X), VEC3_X), 1.45f);
}

static void check_wandering(const scene *play) {
    pass(play, 0.5f);
    assert_below(worst_jolt(play, 7.5f, wander), 0.012f);
}

static void an_arm_neither_pops_out_of_reach_nor_wrings_its_wrist(void **state) {
    (void)state;
    on_every_mime(check_wandering);
}

static void a_goal_eases_from_the_world_to_a_prop(void **state) {
    (void)state;
    scene play = open_mime(usual_rig(), AMBLE_DRIVER_CLIPS);
    amble_reach_desc desc = reach_for(AMBLE_ROLE_RIGHT_HAND, about(&play, (amble_vec3){-0.3f, 1.2f, 0.35f}));
    assert_ok(amble_reach(play.world, play.id, &desc, NULL));
    pass(&play, 0.5f);
    amble_point first = desc.position;
    amble_prop brow = on_role(AMBLE_ROLE_HEAD);
    brow.offset = (amble_vec3){-0.15f, 0.05f, 0.2f};
    desc.prop = &brow;
    desc.position = (amble_point){0};
    desc.ease = 0.5f;
    assert_ok(amble_reach(play.world, play.id, &desc, NULL));
    assert_below(distance_to(&play, desc.role, first), 0.001f);
    assert_below(worst_jolt(&play, 0.5f, NULL), 0.01f);
    assert_below(distance_to(&play, desc.role, prop_of(&play, brow, 1).position), 0.001f);
    amble_world_destroy(play.world);
}

static void wrong_aims_and_goals_are_refused_and_change_nothing(void **state) {
    (void)state;
    scene play = open_mime(usual_rig(), AMBLE_DRIVER_CLIPS);
    uint64_t hash = amble_world_hash(play.world);
    amble_error error;
    amble_prop prop = on_role(AMBLE_ROLE_LEFT_FOOT);
    amble_aim_desc aim = aim_along(0, 0);
    aim.prop = &prop;
    assert_int_equal(amble_aim(play.world, play.id, &aim, &error), AMBLE_ERROR_RANGE);
    assert_contains(error.message, "upper body");
    prop = on_role(AMBLE_ROLE_JAW);
    assert_int_equal(amble_aim(play.world, play.id, &aim, &error), AMBLE_ERROR_NOT_FOUND);
    assert_contains(error.message, "jaw");
    prop = on_role(AMBLE_ROLE_SPINE);
    aim.shares[AMBLE_ROLE_SPINE] = 0;
    assert_int_equal(amble_aim(play.world, play.id, &aim, &error), AMBLE_ERROR_RANGE);
    assert_contains(error.message, "needs a share");
    aim.target.direction = VEC3_ZERO;
    assert_int_equal(amble_aim(play.world, play.id, &aim, &error), AMBLE_ERROR_RANGE);
    assert_contains(error.message, "direction");
    amble_look_desc look = look_at((amble_point){NAN, 0, 0});
    assert_int_equal(amble_look(play.world, play.id, &look, NULL), AMBLE_ERROR_NOT_FINITE);
    look.target.point.x = 1e9;
    assert_int_equal(amble_look(play.world, play.id, &look, NULL), AMBLE_ERROR_RANGE);

    amble_reach_desc reach = reach_for(AMBLE_ROLE_HEAD, (amble_point){0});
    assert_int_equal(amble_reach(play.world, play.id, &reach, NULL), AMBLE_ERROR_RANGE);
    reach.role = AMBLE_ROLE_LEFT_HAND;
    reach.prop = &prop;
    prop = on_role(AMBLE_ROLE_LEFT_INDEX_DISTAL);
    assert_int_equal(amble_reach(play.world, play.id, &reach, &error), AMBLE_ERROR_RANGE);
    assert_contains(error.message, "its own limb");
    assert_int_equal(amble_stop_reach(play.world, play.id, AMBLE_ROLE_NECK, 0), AMBLE_ERROR_RANGE);
    assert_ok(amble_stop_aim(play.world, play.id, 0.5f));
    assert_int_equal(amble_rig_find_joint(awkward_rig(), "slit", &error), -1);
    assert_contains(error.message, "\"slot\"");
    assert_true(amble_world_hash(play.world) == hash);
    amble_world_destroy(play.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_barrel_stays_within_a_degree_while_walking_strafing_and_gesturing),
        cmocka_unit_test(a_point_stays_in_the_world_however_the_place_is_moved),
        cmocka_unit_test(with_no_line_the_body_is_turned_by_the_bearing_and_by_its_shares),
        cmocka_unit_test(an_aim_keeps_to_its_limits_and_spares_the_trunk),
        cmocka_unit_test(a_gesture_that_leaves_the_aim_is_not_undone_by_it),
        cmocka_unit_test(a_target_that_goes_round_behind_never_snaps_the_body),
        cmocka_unit_test(an_aim_eases_to_a_new_target_in_the_time_given),
        cmocka_unit_test(the_head_follows_a_point_to_its_limit_and_the_eyes_go_further),
        cmocka_unit_test(the_off_hand_stays_on_a_rifle_that_is_aimed),
        cmocka_unit_test(hands_and_feet_reach_points_in_the_world_with_their_joints_on_the_right_side),
        cmocka_unit_test(an_arm_neither_pops_out_of_reach_nor_wrings_its_wrist),
        cmocka_unit_test(a_goal_eases_from_the_world_to_a_prop),
        cmocka_unit_test(wrong_aims_and_goals_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
