/* Acts and actions that leave their feet, on ground that is not level. */
#include "support/ring.h"

typedef struct passage {
    float lowest, highest; /* of the pelvis over the ground under it */
    float buried;          /* the furthest that the head or a hand went into the ground */
    float leap;            /* the most that a knee moved about the pelvis in a step */
} passage;

static const float grade = 0.4f;

static float height_over_ramp(amble_point point) {
    return (float)point.y - grade * (float)(point.z - 1);
}

/* The stairs have the ramp's grade, and lie within a riser of it. */
static ring open_on_hill(void **state, bool stairs, float facing) {
    site_clear(*state);
    site_floor(*state);
    if (stairs) {
        site_stairs(*state, 100, 0.3f * grade, 0.3f);
    } else {
        site_ramp(*state, 1, 31, 30 * grade);
    }
    amble_character_desc desc = boxer();
    desc.position = (amble_point){0, 6.1, 16.1};
    desc.facing = facing;
    ring bout = open_ring(state, desc);
    pass_ring(&bout, 0.5f);
    return bout;
}

static passage follow(ring *bout, float seconds) {
    static const amble_role ends[] = {AMBLE_ROLE_HEAD, AMBLE_ROLE_LEFT_HAND, AMBLE_ROLE_RIGHT_HAND};
    passage seen = {.lowest = INFINITY};
    for (forget(bout); bout->seen.seconds < seconds;) {
        body_places before = bout->seen.places;
        step_ring(bout);
        const body_places *now = &bout->seen.places;
        seen.lowest = amb_min(seen.lowest, height_over_ramp(now->pelvis));
        seen.highest = amb_max(seen.highest, height_over_ramp(now->pelvis));
        for (size_t i = 0; i < COUNT_OF(ends); i++) {
            seen.buried = amb_max(seen.buried, -height_over_ramp(now->roles[ends[i]]));
        }
        for (int32_t knee = AMBLE_ROLE_LEFT_LOWER_LEG; knee <= AMBLE_ROLE_RIGHT_LOWER_LEG; knee += 4) {
            seen.leap = amb_max(seen.leap, vec3_distance(point_sub(now->roles[knee], now->pelvis),
                                                         point_sub(before.roles[knee], before.pelvis)));
        }
    }
    return seen;
}

static void a_tumble_keeps_to_a_slope_and_to_stairs_up_and_down(void **state) {
    for (int32_t trial = 0; trial < 4; trial++) {
        bool stairs = trial >= 2;
        ring bout = open_on_hill(state, stairs, trial % 2 ? AMB_PI : 0);
        assert_ok(amble_do(bout.play.world, bout.play.id, AMBLE_ACTION_TUMBLE, NULL));
        passage seen = follow(&bout, 4);
        assert_true(fabsf(bout.seen.travel.y) > 2.5f);
        assert_near(seen.lowest, 0.15, 0.15);
        assert_near(seen.highest, 1.15, 0.2);
        assert_below(seen.buried, stairs ? 0.12 : 0.06);
        assert_below(seen.leap, 0.22);
        close_ring(&bout);
    }
}

static void a_dash_keeps_to_a_slope(void **state) {
    for (int32_t trial = 0; trial < 2; trial++) {
        ring bout = open_on_hill(state, false, trial ? AMB_PI : 0);
        amble_act_desc act;
        amble_act_defaults(&act, sizeof act);
        act.clip = "throw";
        act.dash = 4;
        act.dash_seconds = 0.6f;
        assert_ok(amble_act(bout.play.world, bout.play.id, &act, NULL));
        passage seen = follow(&bout, 2.5f);
        assert_true(fabsf(bout.seen.travel.y) > 1.3f);
        assert_near(seen.lowest, 0.75, 0.25);
        assert_near(seen.highest, 1, 0.25);
        close_ring(&bout);
    }
}

static void a_vault_and_a_hurdle_on_a_slope_run_up_to_their_object_and_away_on_the_ground(void **state) {
    const float gentle = 0.15f, middle = 16;
    for (int32_t trial = 0; trial < 4; trial++) {
        float way = trial % 2 ? -1.0f : 1.0f;
        amble_object object;
        amble_object_defaults(&object, sizeof object);
        object.at = (amble_point){0, (double)(gentle * (middle - 1)), (double)middle};
        object.height = trial < 2 ? 0.9f : 0.5f;
        site_clear(*state);
        site_ramp(*state, 1, 31, 30 * gentle);
        amble_character_desc desc = boxer();
        desc.position = point_add(object.at, (amble_vec3){0, -8 * way * gentle, -8 * way});
        desc.facing = trial % 2 ? AMB_PI : 0;
        ring bout = open_ring(state, desc);
        assert_ok(amble_move(bout.play.world, bout.play.id, toward(desc.facing, 3.3f)));
        assert_ok(amble_do(bout.play.world, bout.play.id,
                           trial < 2 ? AMBLE_ACTION_VAULT : AMBLE_ACTION_HURDLE, &object));
        for (forget(&bout); bout.seen.kinds[AMBLE_EVENT_DONE] == 0; step_ring(&bout)) {
            assert_true(bout.seen.seconds < 6);
            for (const amble_foot *foot = bout.seen.motion.feet; foot < bout.seen.motion.feet + 2; foot++) {
                float heel = (float)foot->heel.y - gentle * (float)(foot->heel.z - 1);
                float ball = (float)foot->ball.y - gentle * (float)(foot->ball.z - 1);
                assert_below(foot->down ? amb_min(heel, ball) : 0, 0.1);
            }
        }
        assert_int_equal(bout.seen.kinds[AMBLE_EVENT_LANDED], 1);
        close_ring(&bout);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tumble_keeps_to_a_slope_and_to_stairs_up_and_down),
        cmocka_unit_test(a_dash_keeps_to_a_slope),
        cmocka_unit_test(a_vault_and_a_hurdle_on_a_slope_run_up_to_their_object_and_away_on_the_ground),
    };
    return run_on_back_end(&level_back_end, tests, COUNT_OF(tests));
}
