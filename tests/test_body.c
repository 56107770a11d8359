/* Blows, staggers and falls, on every back end. */
#include "support/ring.h"

#define BACKWARD ((amble_vec3){0, 0, -1})

static ring open_on_floor(void **state) {
    site_floor(*state);
    return open_ring(state, boxer());
}

static amble_point joint(const ring *bout, amble_role role) {
    return bout->seen.places.roles[role];
}

/* The furthest that a blow takes a joint from where it is on a twin that is not struck. */
static float furthest_moved(void **state, amble_blow blow, amble_role role, float speed) {
    ring calm = open_ring(state, boxer()), struck = open_ring(state, boxer());
    settle(&calm.play, toward(0, speed));
    settle(&struck.play, toward(0, speed));
    strike(&struck, blow);
    float furthest = 0;
    for (int32_t step = 0; step < 120; step++) {
        step_ring(&calm);
        step_ring(&struck);
        furthest = amb_max(furthest, vec3_length(point_sub(joint(&calm, role), joint(&struck, role))));
    }
    assert_int_equal(struck.seen.kinds[AMBLE_EVENT_HIT], 1);
    assert_int_equal(struck.seen.kinds[AMBLE_EVENT_RECOVERED], 1);
    assert_int_equal(struck.seen.kinds[AMBLE_EVENT_FELL], 0);
    if (blow.part < AMBLE_PART_LEFT_THIGH) {
        assert_true(pose_hash(&calm.play, 1) == pose_hash(&struck.play, 1));
    }
    close_ring(&calm);
    close_ring(&struck);
    return furthest;
}

static void a_small_blow_rocks_the_chest_snaps_the_head_and_changes_nothing_after(void **state) {
    site_floor(*state);
    for (int32_t walks = 0; walks < 2; walks++) {
        float speed = 1.3f * (float)walks;
        float chest = furthest_moved(state, blow_of(AMBLE_STRENGTH_SMALL, AMBLE_PART_RIBS, BACKWARD),
                                     AMBLE_ROLE_CHEST, speed);
        float head = furthest_moved(state, blow_of(AMBLE_STRENGTH_SMALL, AMBLE_PART_HEAD, BACKWARD),
                                    AMBLE_ROLE_HEAD, speed);
        assert_near(chest, 0.07, 0.03);
        assert_true(head > 2 * chest);
    }
}

static void a_big_blow_on_a_hand_or_a_foot_only_swings_the_limb(void **state) {
    site_floor(*state);
    assert_true(furthest_moved(state, blow_of(AMBLE_STRENGTH_BIG, AMBLE_PART_LEFT_HAND, BACKWARD),
                               AMBLE_ROLE_LEFT_HAND, 0) > 0.25f);
    assert_true(furthest_moved(state, blow_of(AMBLE_STRENGTH_BIG, AMBLE_PART_LEFT_FOOT, BACKWARD),
                               AMBLE_ROLE_LEFT_FOOT, 0) > 0.1f);
}

static void a_shot_curls_it_in(void **state) {
    ring bout = open_on_floor(state);
    amble_point head = joint(&bout, AMBLE_ROLE_HEAD);
    strike(&bout, blow_of(AMBLE_STRENGTH_SHOT, AMBLE_PART_BELLY, BACKWARD));
    pass_ring(&bout, 0.25f);
    assert_true(head.y - joint(&bout, AMBLE_ROLE_HEAD).y > 0.08);
    assert_true(joint(&bout, AMBLE_ROLE_HEAD).z - bout.seen.places.pelvis.z > 0.15);
    assert_int_equal(body_of(&bout).phase, AMBLE_PHASE_REACT);
    assert_near(body_of(&bout).seconds, 0.25, 1e-4);
    wait_for(&bout, AMBLE_EVENT_RECOVERED, 1.5f);
    assert_false(bout.seen.states >> AMBLE_STATE_STAGGER & 1U);
    close_ring(&bout);
}

static void a_push_of_40_is_caught_by_steps_in_any_direction_and_under_any_mover(void **state) {
    site_floor(*state);
    for (int32_t trial = 0; trial < 6; trial++) {
        amble_character_desc desc = boxer();
        desc.tuning.mover = trial % AMBLE_MOVER_GAME;
        ring bout = open_ring(state, desc);
        amble_vec3 way = toward((float)trial * 1.1f, 1);
        strike(&bout, push_of(40, way));
        wait_for(&bout, AMBLE_EVENT_RECOVERED, 2);
        assert_true(bout.seen.states >> AMBLE_STATE_STAGGER & 1U);
        assert_in_range(bout.seen.kinds[AMBLE_EVENT_STEP], 2, 6);
        assert_near(vec3_dot(bout.seen.travel, way), 0.55, 0.2);
        assert_below(bout.seen.slide, 0.03);
        assert_int_equal(bout.seen.motion.state, AMBLE_STATE_IDLE);
        close_ring(&bout);
    }
}

static void a_staggered_walker_goes_on_its_way(void **state) {
    ring bout = open_on_floor(state);
    settle(&bout.play, toward(0, 1.3f));
    strike(&bout, push_of(60, VEC3_X));
    wait_for(&bout, AMBLE_EVENT_RECOVERED, 2.5f);
    pass_ring(&bout, 1.5f);
    assert_near(bout.seen.motion.velocity.z, 1.3, 0.25);
    assert_true(bout.seen.travel.x > 0.5f);
    close_ring(&bout);
}

static void ninety_floors_it_and_so_do_lesser_blows_that_come_together(void **state) {
    site_floor(*state);
    static const struct {
        float impulse, apart;
        int32_t blows;
        bool floors;
    } cases[] = {{89, 0, 1, false}, {90, 0, 1, true}, {50, 0.1f, 2, true}, {50, 2, 2, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ring bout = open_ring(state, boxer());
        for (int32_t blow = 0; blow < cases[i].blows; blow++) {
            strike(&bout, push_of(cases[i].impulse, BACKWARD));
            pass_ring(&bout, cases[i].apart);
        }
        assert_int_equal(body_of(&bout).phase == AMBLE_PHASE_FALL, cases[i].floors);
        close_ring(&bout);
    }
}

static void a_floored_body_says_where_it_fell_and_sleeps_there(void **state) {
    ring bout = open_on_floor(state);
    floor_it(&bout, BACKWARD);
    amble_event fell = bout.seen.last[AMBLE_EVENT_FELL];
    assert_string_equal(bout.seen.last[AMBLE_EVENT_HIT].name, "chest");
    assert_near(bout.seen.last[AMBLE_EVENT_HIT].amount, 22, 0);
    assert_string_equal(fell.name, "back");
    assert_near(fell.amount, bout.seen.seconds, 2 * TICK);
    assert_below(vec3_length(point_sub(fell.point, bout.seen.places.pelvis)), 1e-3);
    assert_below(vec3_length(vec3_flat(point_sub(fell.point, bout.seen.motion.position))), 1e-3);
    assert_true(fell.point.z < -0.3 && joint(&bout, AMBLE_ROLE_HEAD).y < 0.25 && bout.lowest > -0.01f);
    body_places lying = bout.seen.places;
    pass_ring(&bout, 1);
    assert_true(body_of(&bout).asleep && body_of(&bout).phase == AMBLE_PHASE_DOWN &&
                body_of(&bout).tone == 0);
    assert_below(furthest_apart(&lying, &bout.seen.places), 1e-6);

    strike(&bout, push_of(120, (amble_vec3){1, 0.5f, 0}));
    pass_ring(&bout, 3);
    assert_true(joint(&bout, AMBLE_ROLE_CHEST).x - lying.roles[AMBLE_ROLE_CHEST].x > 0.1);
    assert_int_equal(bout.seen.kinds[AMBLE_EVENT_HIT], 2);
    assert_int_equal(bout.seen.kinds[AMBLE_EVENT_FELL], 1);
    assert_true(body_of(&bout).asleep);
    close_ring(&bout);
}

static void it_is_let_go_with_the_motion_that_it_had(void **state) {
    ring bout = open_on_floor(state);
    settle(&bout.play, toward(0, 3.5f));
    forget(&bout);
    body_places before = bout.seen.places;
    assert_ok(amble_fall(bout.play.world, bout.play.id, true));
    body_places let_go = places_of(&bout.play, 1);
    assert_below(furthest_apart(&before, &let_go), 1e-4);
    step_ring(&bout);
    assert_near(point_sub(bout.seen.places.pelvis, before.pelvis).z / TICK, 3.9, 1);
    assert_below(furthest_apart(&before, &bout.seen.places), 0.16);
    wait_for(&bout, AMBLE_EVENT_FELL, 3);
    assert_true(bout.seen.travel.z > 1.5f && bout.seen.kinds[AMBLE_EVENT_HIT] == 0);
    close_ring(&bout);
}

/* How far ahead of the chest the hands are, as it comes within half a metre of the ground. */
static float hands_out(void **state, bool limp, float *head) {
    ring bout = open_ring(state, boxer());
    amble_blow blow = blow_of(AMBLE_STRENGTH_BIG, AMBLE_PART_CHEST, VEC3_Z);
    blow.limp = limp;
    strike(&bout, blow);
    while (joint(&bout, AMBLE_ROLE_UPPER_CHEST).y > 0.6 && bout.seen.seconds < 2) {
        step_ring(&bout);
    }
    double ahead = fmin(joint(&bout, AMBLE_ROLE_LEFT_HAND).z, joint(&bout, AMBLE_ROLE_RIGHT_HAND).z) -
                   joint(&bout, AMBLE_ROLE_UPPER_CHEST).z;
    /* And how fast the head is falling when it first comes near the ground. */
    *head = 0;
    while (joint(&bout, AMBLE_ROLE_HEAD).y > 0.17 && bout.seen.seconds < 3) {
        double was = joint(&bout, AMBLE_ROLE_HEAD).y;
        step_ring(&bout);
        *head = (float)(was - joint(&bout, AMBLE_ROLE_HEAD).y) / TICK;
    }
    close_ring(&bout);
    return (float)ahead;
}

static void a_body_with_tone_puts_out_its_hands_and_spares_its_head_and_a_limp_one_does_not(void **state) {
    site_floor(*state);
    float spared = 0, struck = 0;
    assert_true(hands_out(state, false, &spared) > 0.2f);
    assert_true(hands_out(state, true, &struck) < 0.05f);
    assert_true(spared < struck / 2);
}

static void a_ray_names_the_part_and_a_blow_there_lands_on_it(void **state) {
    ring bout = open_on_floor(state);
    amble_world *world = bout.play.world;
    for (int32_t lying = 0; lying < 2; lying++) {
        amble_parts parts = parts_of(&bout.play);
        static const int32_t aimed[] = {AMBLE_PART_HEAD, AMBLE_PART_LEFT_SHIN, AMBLE_PART_RIGHT_THIGH};
        amble_vec3 travel = lying ? (amble_vec3){0, -30, 0} : (amble_vec3){0, 0, -30};
        for (size_t i = 0; i < COUNT_OF(aimed); i++) {
            amble_point from =
                point_add(parts.origin, vec3_add_scaled(parts.parts[aimed[i]].centre, travel, -0.5f));
            amble_struck struck;
            assert_ok(amble_cast_at_bodies(world, from, travel, 0, &struck, sizeof struck));
            assert_true(struck.owner == bout.play.id && struck.part == aimed[i]);
            assert_near(struck.share * 30, 14.92, 0.06);
            assert_true(vec3_dot(struck.normal, travel) < 0);
            assert_int_equal(amble_cast_at_bodies(world, from, travel, bout.play.id, &struck, sizeof struck),
                             AMBLE_ERROR_NOT_FOUND);
            amble_blow blow = push_of(0, travel);
            blow.part = -1;
            blow.at = struck.point;
            strike(&bout, blow);
            step_ring(&bout);
            assert_string_equal(bout.seen.last[AMBLE_EVENT_HIT].name, amble_body_part_name(aimed[i]));
            assert_below(vec3_length(point_sub(bout.seen.last[AMBLE_EVENT_HIT].point, struck.point)), 0.01);
        }
        if (!lying) {
            floor_it(&bout, BACKWARD);
        }
    }
    close_ring(&bout);
}

static void a_body_that_is_always_there_changes_no_pose_and_falls_as_any_other(void **state) {
    ring plain = open_on_floor(state);
    amble_character_desc desc = boxer();
    desc.tuning.body.presence = AMBLE_PRESENCE_ALWAYS;
    ring led = open_ring(state, desc);
    assert_ok(amble_move(plain.play.world, plain.play.id, toward(1, 1.4f)));
    assert_ok(amble_move(led.play.world, led.play.id, toward(1, 1.4f)));
    pass_ring(&plain, 1);
    pass_ring(&led, 1);
    assert_true(pose_hash(&plain.play, 1) == pose_hash(&led.play, 1));
    close_ring(&plain);
    for (int32_t round = 0; round < 2; round++) {
        floor_it(&led, VEC3_Z);
        assert_true(joint(&led, AMBLE_ROLE_HEAD).y < 0.45);
        assert_ok(amble_recover(led.play.world, led.play.id, AMBLE_RECOVERY_QUICK));
        wait_for(&led, AMBLE_EVENT_RECOVERED, 3);
    }
    close_ring(&led);
}

static void a_body_on_a_platform_is_carried_and_one_that_is_teleported_goes_along(void **state) {
    site *at = *state;
    uint64_t ferry = site_platform(at, (amble_vec3){-4, -1, -4}, (amble_vec3){4, 0, 4});
    ring bout = open_ring(state, boxer());
    floor_it(&bout, VEC3_Z);
    amble_point lay = bout.seen.places.pelvis;
    for (int32_t step = 1; step <= 120; step++) {
        double seconds = (double)((float)step * TICK);
        at->kind->move(at->world, ferry, (amble_point){seconds * seconds / 4, 0, 0}, QUAT_IDENTITY, TICK);
        step_ring(&bout);
    }
    assert_near(bout.seen.places.pelvis.x - lay.x, 1, 0.15);
    at->kind->move(at->world, ferry, (amble_point){1, 0, 0}, QUAT_IDENTITY, TICK);
    pass_ring(&bout, 1);
    assert_ok(amble_teleport(bout.play.world, bout.play.id, (amble_point){-1, 0, -1}, 2, true));
    pass_ring(&bout, 1);
    assert_below(vec3_length(point_sub(bout.seen.motion.position, (amble_point){-1, 0, -1})), 0.05);
    assert_int_equal(body_of(&bout).phase, AMBLE_PHASE_DOWN);
    assert_ok(amble_rest(bout.play.world, bout.play.id));
    wait_for(&bout, AMBLE_EVENT_RECOVERED, TICK);
    assert_true(joint(&bout, AMBLE_ROLE_HEAD).y > 1.4);
    close_ring(&bout);
}

int main(void) {
    const struct CMUnitTest once[] = {
        cmocka_unit_test(a_small_blow_rocks_the_chest_snaps_the_head_and_changes_nothing_after),
        cmocka_unit_test(a_big_blow_on_a_hand_or_a_foot_only_swings_the_limb),
        cmocka_unit_test(a_shot_curls_it_in),
        cmocka_unit_test(a_push_of_40_is_caught_by_steps_in_any_direction_and_under_any_mover),
        cmocka_unit_test(a_staggered_walker_goes_on_its_way),
        cmocka_unit_test(ninety_floors_it_and_so_do_lesser_blows_that_come_together),
    };
    const struct CMUnitTest each[] = {
        cmocka_unit_test(a_floored_body_says_where_it_fell_and_sleeps_there),
        cmocka_unit_test(it_is_let_go_with_the_motion_that_it_had),
        cmocka_unit_test(a_body_with_tone_puts_out_its_hands_and_spares_its_head_and_a_limp_one_does_not),
        cmocka_unit_test(a_ray_names_the_part_and_a_blow_there_lands_on_it),
        cmocka_unit_test(a_body_that_is_always_there_changes_no_pose_and_falls_as_any_other),
        cmocka_unit_test(a_body_on_a_platform_is_carried_and_one_that_is_teleported_goes_along),
    };
    return run_on_back_end(&level_back_end, once, COUNT_OF(once)) + run_on_back_ends(each, COUNT_OF(each));
}
