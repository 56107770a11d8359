/* Getting up, and a game's own ragdoll. */
#include "support/ring.h"

#define BACKWARD ((amble_vec3){0, 0, -1})

static ring open_on_floor(void **state) {
    site_floor(*state);
    return open_ring(state, boxer());
}

/* Returns the seconds that it took. */
static float rise(ring *bout, amble_recovery recovery) {
    forget(bout);
    assert_ok(amble_recover(bout->play.world, bout->play.id, (int32_t)recovery));
    float seconds = wait_for(bout, AMBLE_EVENT_RECOVERED, 6.5f);
    assert_int_equal(bout->seen.kinds[AMBLE_EVENT_STARTED], 1);
    assert_int_equal(bout->seen.kinds[AMBLE_EVENT_DONE], 1);
    assert_string_equal(bout->seen.last[AMBLE_EVENT_DONE].name, "get-up");
    amble_event up = bout->seen.last[AMBLE_EVENT_RECOVERED];
    assert_below(vec3_length(point_sub(up.point, bout->seen.motion.position)), 0);
    assert_near(up.facing, bout->seen.motion.facing, 0);
    assert_true(bout->seen.places.pelvis.y - up.point.y > 0.65);
    return seconds;
}

/* The game's own ragdoll lies as the character stands, but turned. */
static void lay(const ring *bout, amble_quat turn) {
    amble_transform joints[MOST_JOINTS];
    amble_placement placement;
    assert_ok(amble_pose(bout->play.world, bout->play.id, NULL, joints, MOST_JOINTS));
    assert_ok(amble_get_placement(bout->play.world, bout->play.id, NULL, &placement));
    assert_int_equal(amble_give_pose(bout->play.world, bout->play.id, joints, MOST_JOINTS, &placement),
                     AMBLE_ERROR_ORDER);
    assert_ok(amble_go_limp(bout->play.world, bout->play.id));
    placement.rotation = turn;
    placement.position = (amble_point){2, 0.13 + 0.13 * fabs((double)quat_rotate(turn, VEC3_X).y), 3};
    assert_ok(amble_give_pose(bout->play.world, bout->play.id, joints, MOST_JOINTS, &placement));
}

static amble_quat lying_turn(float heading, float roll) {
    return quat_mul(quat_about(VEC3_Y, heading),
                    quat_mul(quat_about(VEC3_X, AMB_PI / 2), quat_about(VEC3_Y, roll)));
}

static void it_rises_by_the_get_up_that_fits_the_pose_that_a_game_gave(void **state) {
    site_floor(*state);
    static const char *const clips[] = {"get up front", "get up side", "get up back", "get up side"};
    bool mirrored[4];
    for (size_t side = 0; side < 4; side++) {
        ring bout = open_ring(state, boxer());
        lay(&bout, lying_turn((float)side, (float)side * AMB_PI / 2));
        pass_ring(&bout, 0.1f);
        amble_point hips = bout.seen.places.pelvis;
        assert_int_equal(body_of(&bout).phase, AMBLE_PHASE_LIMP);
        assert_below(vec3_length(vec3_flat(
                         point_sub(hips, point_add((amble_point){2, 0, 3}, toward((float)side, 0.925f))))),
                     0.05);
        rise(&bout, AMBLE_RECOVERY_GET_UP);
        assert_string_equal(bout.seen.motion.clip, clips[side]);
        mirrored[side] = bout.seen.motion.mirrored;
        assert_below(bout.jolt, 0.008);
        assert_true(bout.lowest > -0.015f);
        assert_below(vec3_length(vec3_flat(point_sub(bout.seen.places.pelvis, hips))), 1.1);
        close_ring(&bout);
    }
    assert_true(mirrored[1] != mirrored[3]);
}

static void it_rises_from_any_fall_with_no_jump_and_walks_off_without_sliding(void **state) {
    site_floor(*state);
    for (int32_t trial = 0; trial < 3; trial++) {
        ring bout = open_ring(state, boxer());
        floor_it(&bout, toward(2.2f * (float)trial, 1));
        assert_ok(amble_move(bout.play.world, bout.play.id, toward(1, 1.3f)));
        float seconds = rise(&bout, trial == 2 ? AMBLE_RECOVERY_QUICK : AMBLE_RECOVERY_GET_UP);
        assert_true(trial == 2 ? seconds < 2.2f : seconds > 2.2f);
        assert_true(bout.lowest > -0.015f);
        assert_below(bout.jolt, 0.012);
        forget(&bout);
        pass_ring(&bout, 2.5f);
        assert_below(bout.seen.slide, 0.05);
        assert_below(bout.jolt, 0.008);
        assert_near(vec3_dot(bout.seen.motion.velocity, toward(1, 1)), 1.3, 0.25);
        close_ring(&bout);
    }
}

static void it_rises_on_a_slope_and_on_stairs(void **state) {
    for (int32_t trial = 0; trial < 8; trial++) {
        bool stairs = trial >= 4;
        site_clear(*state);
        site_floor(*state);
        if (stairs) {
            site_stairs(*state, 30, 0.17f, 0.3f);
        } else {
            site_ramp(*state, 1, 11, 4);
        }
        amble_character_desc desc = boxer();
        desc.position = (amble_point){0, stairs ? 2.72 : 1.86, 5.65};
        ring bout = open_ring(state, desc);
        floor_it(&bout, toward((float)trial * AMB_PI / 2, 1));
        rise(&bout, AMBLE_RECOVERY_GET_UP);
        /* A fingertip that touches a riser is as far under the tread as that is high. */
        assert_true(bout.lowest > (stairs ? -0.17f : -0.03f));
        assert_below(bout.jolt, 0.015);
        pass_ring(&bout, 2);
        assert_int_equal(bout.seen.motion.state, AMBLE_STATE_IDLE);
        assert_true(bout.seen.motion.position.y > 0.5 && bout.seen.motion.feet[0].down &&
                    bout.seen.motion.feet[1].down);
        close_ring(&bout);
    }
}

/* The starter set's get-up from the back, alone. */
static amble_set *set_that_rises_from_its_back(void) {
    enum { FRAMES = 120, JOINTS = 64 };
    static amble_quat rotations[JOINTS][FRAMES];
    static amble_vec3 hips[FRAMES];
    static float times[FRAMES];
    amble_rig_info rig;
    amble_rig_get_info(mannequin_rig(), &rig, sizeof rig);
    amble_clip_moment moment;
    amble_clip_moment_defaults(&moment, sizeof moment);
    moment.set = starter();
    moment.clip = amble_set_find_clip(starter(), "get up back", NULL);
    moment.travels = true;
    amble_track tracks[JOINTS + 1];
    int32_t count = rig.skeleton.joint_count;
    assert_true(count <= JOINTS);
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        amble_transform joints[JOINTS];
        moment.seconds = times[frame] = (float)frame / 30;
        assert_ok(amble_pose_clip(mannequin_rig(), &moment, joints, JOINTS));
        hips[frame] = joints[rig.roles[AMBLE_ROLE_HIPS]].translation;
        for (int32_t i = 0; i < count; i++) {
            rotations[i][frame] = joints[i].rotation;
            tracks[i] = (amble_track){i,     AMBLE_CHANNEL_ROTATION, AMBLE_INTERPOLATION_LINEAR, FRAMES,
                                      times, &rotations[i]->x};
        }
    }
    tracks[count] = (amble_track){rig.roles[AMBLE_ROLE_HIPS],
                                  AMBLE_CHANNEL_TRANSLATION,
                                  AMBLE_INTERPOLATION_LINEAR,
                                  FRAMES,
                                  times,
                                  &hips->x};
    amble_clip clip = {"up", times[FRAMES - 1], count + 1, tracks};
    amble_source source;
    amble_source_defaults(&source, sizeof source);
    source.rig = mannequin_rig();
    source.clip = &clip;
    source.kind = AMBLE_KIND_GET_UP;
    amble_bake *bake = amble_bake_create(NULL, NULL);
    amble_baked baked;
    assert_ok(amble_bake_set_fill(bake, false));
    assert_ok(amble_bake_add(bake, &source, NULL));
    assert_ok(amble_bake_finish(bake, &baked, sizeof baked, NULL));
    amble_set *set = load_set(baked.bytes, baked.byte_count);
    amble_bake_destroy(bake);
    return set;
}

static void where_no_get_up_fits_it_first_rolls_to_one(void **state) {
    site_floor(*state);
    amble_character_desc desc = boxer();
    desc.set = set_that_rises_from_its_back();
    ring bout = open_ring(state, desc);
    amble_set_release(desc.set);
    floor_it(&bout, VEC3_Z);
    assert_string_equal(bout.seen.last[AMBLE_EVENT_FELL].name, "front");
    forget(&bout);
    assert_ok(amble_recover(bout.play.world, bout.play.id, AMBLE_RECOVERY_GET_UP));
    float upward = -1;
    for (; upward < -0.2f && bout.seen.seconds < 2; step_ring(&bout)) {
        upward = quat_rotate(parts_of(&bout.play).parts[AMBLE_PART_HIPS].rotation, VEC3_Z).y;
        assert_true(bout.seen.places.roles[AMBLE_ROLE_HEAD].y < 0.5);
    }
    assert_near(bout.seen.seconds, 0.7, 0.4);
    wait_for(&bout, AMBLE_EVENT_RECOVERED, 5);
    assert_below(amb_min(bout.lowest, 0), 0.03);
    assert_below(bout.jolt, 0.012);
    close_ring(&bout);
}

static void the_plain_blend_takes_eight_tenths_where_it_lies_or_where_it_stood(void **state) {
    site_floor(*state);
    for (int32_t recovery = AMBLE_RECOVERY_BLEND; recovery <= AMBLE_RECOVERY_BLEND_BACK; recovery++) {
        ring bout = open_ring(state, boxer());
        floor_it(&bout, BACKWARD);
        amble_point lay_at = bout.seen.motion.position;
        assert_near(rise(&bout, (amble_recovery)recovery), 0.8, 2.5f * TICK);
        amble_point expected = recovery == AMBLE_RECOVERY_BLEND ? lay_at : (amble_point){0};
        assert_below(vec3_length(point_sub(bout.seen.motion.position, expected)), 0.01);
        assert_near(bout.seen.motion.facing, 0, recovery == AMBLE_RECOVERY_BLEND ? 0.5 : 1e-3);
        assert_true(bout.lowest > -0.03f);
        close_ring(&bout);
    }
}

static void floored_again_while_rising_it_falls(void **state) {
    ring bout = open_on_floor(state);
    floor_it(&bout, VEC3_Z);
    assert_ok(amble_recover(bout.play.world, bout.play.id, AMBLE_RECOVERY_GET_UP));
    pass_ring(&bout, 1);
    strike(&bout, blow_of(AMBLE_STRENGTH_SMALL, AMBLE_PART_HEAD, VEC3_X));
    pass_ring(&bout, 1.3f);
    assert_int_equal(body_of(&bout).phase, AMBLE_PHASE_RISE);
    forget(&bout);
    floor_it(&bout, VEC3_X);
    assert_int_equal(bout.seen.kinds[AMBLE_EVENT_DONE], 1);
    assert_int_equal(bout.seen.last[AMBLE_EVENT_DONE].reason, AMBLE_REASON_FLOORED);
    assert_int_equal(bout.seen.kinds[AMBLE_EVENT_RECOVERED], 0);
    assert_below(bout.seen.jump, 0.2);
    rise(&bout, AMBLE_RECOVERY_GET_UP);
    close_ring(&bout);
}

static void a_go_to_waits_for_it_and_acts_and_jumps_are_refused(void **state) {
    ring bout = open_on_floor(state);
    amble_world *world = bout.play.world;
    amble_act_desc act;
    amble_act_defaults(&act, sizeof act);
    act.clip = "throw";
    assert_ok(amble_act(world, bout.play.id, &act, NULL));
    pass_ring(&bout, 0.2f);
    strike(&bout, blow_of(AMBLE_STRENGTH_BIG, AMBLE_PART_HEAD, BACKWARD));
    assert_ok(amble_recover(world, bout.play.id, AMBLE_RECOVERY_QUICK));
    assert_ok(amble_go_to(world, bout.play.id, (amble_point){3, 0, 1}, NULL, NULL));
    assert_int_equal(amble_act(world, bout.play.id, &act, NULL), AMBLE_ERROR_BUSY);
    assert_ok(amble_jump(world, bout.play.id, 1));
    assert_ok(amble_do(world, bout.play.id, AMBLE_ACTION_THROW, NULL));
    step_ring(&bout);
    assert_int_equal(bout.seen.last[AMBLE_EVENT_DONE].reason, AMBLE_REASON_FLOORED);
    assert_int_equal(bout.seen.kinds[AMBLE_EVENT_FAILED], 2);
    assert_int_equal(bout.seen.last[AMBLE_EVENT_FAILED].reason, AMBLE_REASON_FLOORED);
    wait_for(&bout, AMBLE_EVENT_FELL, 3);
    wait_for(&bout, AMBLE_EVENT_RECOVERED, 3);
    wait_for(&bout, AMBLE_EVENT_ARRIVED, 7);
    assert_below(vec3_length(point_sub(bout.seen.motion.position, (amble_point){3, 0, 1})), 0.03);
    assert_int_equal(bout.seen.kinds[AMBLE_EVENT_FAILED], 2);
    close_ring(&bout);
}

static void a_game_that_owns_the_place_has_it_back_when_it_is_up(void **state) {
    site_floor(*state);
    amble_character_desc desc = boxer();
    desc.tuning.mover = AMBLE_MOVER_GAME;
    ring bout = open_ring(state, desc);
    strike(&bout, blow_of(AMBLE_STRENGTH_BIG, AMBLE_PART_CHEST, BACKWARD));
    assert_ok(amble_recover(bout.play.world, bout.play.id, AMBLE_RECOVERY_GET_UP));
    while (bout.seen.kinds[AMBLE_EVENT_RECOVERED] == 0 && bout.seen.seconds < 8) {
        assert_ok(amble_place(bout.play.world, bout.play.id, (amble_point){0}, 0));
        step_ring(&bout);
    }
    amble_event up = bout.seen.last[AMBLE_EVENT_RECOVERED];
    assert_true(up.point.z < -0.4);
    forget(&bout);
    for (int32_t step = 1; step <= 90; step++) {
        assert_ok(amble_place(bout.play.world, bout.play.id,
                              point_add(up.point, toward(up.facing, (float)step * TICK)), up.facing));
        step_ring(&bout);
    }
    assert_near(vec3_length(bout.seen.travel), 1.5, 1e-3);
    assert_int_equal(bout.seen.motion.state, AMBLE_STATE_MOVE);
    close_ring(&bout);
}

int main(void) {
    const struct CMUnitTest once[] = {
        cmocka_unit_test(it_rises_by_the_get_up_that_fits_the_pose_that_a_game_gave),
        cmocka_unit_test(it_rises_on_a_slope_and_on_stairs),
        cmocka_unit_test(where_no_get_up_fits_it_first_rolls_to_one),
        cmocka_unit_test(the_plain_blend_takes_eight_tenths_where_it_lies_or_where_it_stood),
        cmocka_unit_test(a_go_to_waits_for_it_and_acts_and_jumps_are_refused),
        cmocka_unit_test(a_game_that_owns_the_place_has_it_back_when_it_is_up),
    };
    const struct CMUnitTest each[] = {
        cmocka_unit_test(it_rises_from_any_fall_with_no_jump_and_walks_off_without_sliding),
        cmocka_unit_test(floored_again_while_rising_it_falls),
    };
    return run_on_back_end(&level_back_end, once, COUNT_OF(once)) + run_on_back_ends(each, COUNT_OF(each));
}
