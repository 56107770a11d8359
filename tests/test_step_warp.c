/* The step warp's dials on a character, on the generated set and on the everyday one. */
#include "support/scene.h"

static const float walk_speed = 1.3f;

static void set_dials(const scene *play, amble_step_warp dials) {
    amble_tuning tuning;
    assert_ok(amble_get_tuning(play->world, play->id, &tuning));
    tuning.step = dials;
    assert_ok(amble_tune(play->world, play->id, &tuning));
}

/* Of the left foot and the pelvis, over some seconds of walking. */
typedef struct stepping {
    float lowest, highest, mean; /* the toes' heights, above the dial's incline */
    float pelvis;                /* the mean height */
    sighting seen;
} stepping;

static stepping walk_with(amble_set *set, amble_step_warp dials) {
    enum { FRAMES = 720 };
    amb_angle incline = amb_sincos(dials.slope);
    scene play = open_scene(set);
    set_dials(&play, dials);
    settle(&play, toward(0, walk_speed));
    stepping walk = {.lowest = INFINITY, .highest = -INFINITY};
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        pass(&play, TICK);
        look(&play, TICK, &walk.seen);
        amble_vec3 toes = point_sub(walk.seen.places.roles[AMBLE_ROLE_LEFT_TOES], walk.seen.motion.position);
        float height = toes.y * incline.cosine - toes.z * incline.sine;
        walk.lowest = amb_min(walk.lowest, height);
        walk.highest = amb_max(walk.highest, height);
        walk.mean += height / FRAMES;
        walk.pelvis += (float)walk.seen.places.pelvis.y / FRAMES;
    }
    amble_world_destroy(play.world);
    return walk;
}

static const amble_step_warp plain_dials = {.stride = 1};

static void stride_changes_the_cadence_and_keeps_the_speed(void **state) {
    static const float strides[] = {0.7f, 1.2f};
    float plain = (float)walk_with(set_of(state), plain_dials).seen.kinds[AMBLE_EVENT_STEP];
    for (size_t i = 0; i < COUNT_OF(strides); i++) {
        sighting seen = walk_with(set_of(state), (amble_step_warp){.stride = strides[i]}).seen;
        assert_near(plain / (float)seen.kinds[AMBLE_EVENT_STEP], strides[i], 0.08);
        assert_near(mean_velocity(&seen).z, walk_speed, 0.04);
        assert_below(seen.slide / seen.seconds, 0.04);
    }
}

static void lift_raises_the_swing_and_a_little_the_pelvis_but_not_a_standing_foot(void **state) {
    amble_rig_info rig;
    amble_rig_get_info(usual_rig(), &rig, sizeof rig);
    stepping plain = walk_with(set_of(state), plain_dials);
    stepping high = walk_with(set_of(state), (amble_step_warp){.stride = 1, .lift = 0.2f});
    assert_near(high.highest - plain.highest, 0.18, 0.04);
    assert_near(high.lowest, plain.lowest, 0.005);
    assert_near((high.pelvis - plain.pelvis) / rig.leg_length, 0.025, 0.015);

    stepping low = walk_with(set_of(state), (amble_step_warp){.stride = 1, .lift = -0.2f});
    assert_below((low.mean - plain.lowest) / (plain.mean - plain.lowest), 0.7);
    assert_near(low.lowest, plain.lowest, 0.005);
}

static float foot_pitch(const scene *play) {
    body_places body = places_of(play, 1);
    amble_vec3 foot = point_sub(body.roles[AMBLE_ROLE_LEFT_TOES], body.roles[AMBLE_ROLE_LEFT_FOOT]);
    return amb_atan2(foot.y, vec3_length(vec3_flat(foot)));
}

static void pitch_raises_the_toes_or_the_heel(void **state) {
    static const float pitches[] = {0.3f, -0.3f};
    scene play = open_scene(set_of(state));
    pass(&play, 1);
    float plain = foot_pitch(&play);
    for (size_t i = 0; i < COUNT_OF(pitches); i++) {
        set_dials(&play, (amble_step_warp){.stride = 1, .pitch = pitches[i]});
        assert_near(foot_pitch(&play) - plain, pitches[i], 0.04);
    }
    amble_world_destroy(play.world);
}

static void slope_puts_the_feet_on_an_incline(void **state) {
    static const float slopes[] = {0.3f, -0.3f};
    stepping plain = walk_with(set_of(state), plain_dials);
    for (size_t i = 0; i < COUNT_OF(slopes); i++) {
        stepping walk = walk_with(set_of(state), (amble_step_warp){.stride = 1, .slope = slopes[i]});
        assert_near(walk.lowest, plain.lowest, 0.01);
        assert_near(walk.mean, plain.mean, 0.015);
    }
}

static void dials_put_back_to_their_defaults_leave_no_bit_changed(void **state) {
    scene plain = open_scene(set_of(state)), dialled = open_scene(set_of(state));
    set_dials(&dialled, (amble_step_warp){.stride = 1, .lift = 0.1f, .pitch = 0.2f, .slope = 0.2f});
    settle(&plain, toward(0.5f, walk_speed));
    settle(&dialled, toward(0.5f, walk_speed));
    assert_true(pose_hash(&dialled, 1) != pose_hash(&plain, 1));
    set_dials(&dialled, plain_dials);
    assert_int_equal(pose_hash(&dialled, 1), pose_hash(&plain, 1));
    assert_int_equal(amble_world_hash(dialled.world), amble_world_hash(plain.world));
    amble_world_destroy(plain.world);
    amble_world_destroy(dialled.world);
}

static void a_dial_out_of_its_range_is_refused(void **state) {
    static const amble_step_warp bad[] = {{0.2f, 0, 0, 0}, {2.1f, 0, 0, 0}, {1, -0.3f, 0, 0},
                                          {1, 0.6f, 0, 0}, {1, 0, 0.9f, 0}, {1, 0, -0.9f, 0},
                                          {1, 0, 0, 0.9f}, {1, 0, 0, -0.9f}};
    scene play = open_scene(set_of(state));
    amble_tuning tuning = character_on(NULL).tuning;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        tuning.step = bad[i];
        assert_int_equal(amble_tune(play.world, play.id, &tuning), AMBLE_ERROR_RANGE);
    }
    tuning.step = (amble_step_warp){.stride = 1, .lift = NAN};
    assert_int_equal(amble_tune(play.world, play.id, &tuning), AMBLE_ERROR_NOT_FINITE);
    assert_ok(amble_get_tuning(play.world, play.id, &tuning));
    assert_memory_equal(&tuning.step, &plain_dials, sizeof plain_dials);
    amble_world_destroy(play.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stride_changes_the_cadence_and_keeps_the_speed),
        cmocka_unit_test(lift_raises_the_swing_and_a_little_the_pelvis_but_not_a_standing_foot),
        cmocka_unit_test(pitch_raises_the_toes_or_the_heel),
        cmocka_unit_test(slope_puts_the_feet_on_an_incline),
        cmocka_unit_test(dials_put_back_to_their_defaults_leave_no_bit_changed),
        cmocka_unit_test(a_dial_out_of_its_range_is_refused),
    };
    return run_on_both_sets(tests);
}
