/* Joints with no role that a pack's clips move: on a humanoid, and in a damaged file. */
#include "base/hash.h"
#include "set/format.h"
#include "support/beast.h"

#include <stdlib.h>
#include <string.h>

static const float cape_lift = 1.0f; /* radians */
static const float slot_slide = 0.1f;

static test_body make_caped(const char *cape) {
    test_body body = make_person(&plain_names);
    int32_t hips = body.roles[AMBLE_ROLE_HIPS], hand = body.roles[AMBLE_ROLE_RIGHT_HAND];
    body_add(&body, cape, hips, vec3_add(body_point(&body, body.rest, hips), (amble_vec3){0, 0, -0.2f}));
    body_add(&body, "slot", hand, body_point(&body, body.rest, hand));
    return body;
}

static void key_rest(const test_body *body, const void *user, float share, amble_transform *pose) {
    (void)body;
    (void)user;
    (void)share;
    (void)pose;
}

/* It is off the rest pose from its first frame, so a hand-over must ease it in. */
static void key_flourish(const test_body *body, const void *user, float share, amble_transform *pose) {
    (void)user;
    (void)share;
    pose[body->count - 2].rotation = quat_about(VEC3_X, cape_lift);
    pose[body->count - 1].translation.y += slot_slide;
}

static amble_rig *rig_of(const test_body *body) {
    amble_rig_desc desc = body_desc(body);
    return create_rig(&desc);
}

static amble_set *bake_caped(void) {
    test_body body = make_caped("cape");
    amble_rig *rig = rig_of(&body);
    amble_bake *bake = amble_bake_create(NULL, NULL);
    assert_int_equal(add_keyed(bake, rig, key_clip(&body, "Idle", 1, key_rest, NULL), NULL), AMBLE_OK);
    assert_int_equal(add_keyed(bake, rig, key_clip(&body, "Attack", 2, key_flourish, NULL), NULL), AMBLE_OK);
    amble_rig_release(rig);
    return load_baked(bake);
}

static float lift_of(const player *play, int32_t cape) {
    return angle_between(play->locals[cape].rotation, play->info.skeleton.rest[cape].rotation);
}

static float slide_of(const player *play, int32_t slot) {
    return vec3_distance(play->locals[slot].translation, play->info.skeleton.rest[slot].translation);
}

static void they_ease_in_and_out_with_an_act(void **state) {
    test_body body = make_caped("cape");
    amble_rig *rig = rig_of(&body);
    player play = open_player(rig, *state, NULL);
    start_act(&play, "Attack");
    for (int32_t step = 0; step < 180; step++) {
        float before = lift_of(&play, body.count - 2);
        step_player(&play);
        assert_near(lift_of(&play, body.count - 2), before, 0.15 * cape_lift);
        if (step == 60) {
            assert_near(lift_of(&play, body.count - 2), cape_lift, 0.002);
            assert_near(slide_of(&play, body.count - 1), slot_slide, 0.001);
        }
    }
    assert_memory_equal(&play.locals[body.count - 2], &body.rest[body.count - 2], 2 * sizeof *body.rest);
    amble_world_destroy(play.world);
    amble_rig_release(rig);
}

static void they_are_found_by_name_and_follow_a_mix(void **state) {
    test_body body = make_caped("cloak");
    body.names[body.count - 1] = "spare";
    int32_t cloak = body.count - 2, hand = body.roles[AMBLE_ROLE_RIGHT_HAND];
    int32_t slot = body_add(&body, "rig:slot", hand, body_point(&body, body.rest, hand));
    amble_rig *rig = rig_of(&body);
    player play = open_player(rig, *state, NULL);
    const amble_clip_weight weights[] = {{"Idle", 3}, {"Attack", 1}};
    assert_int_equal(amble_play_clips(play.world, play.id, weights, 2, NULL), AMBLE_OK);
    pass_player(&play, 1);
    assert_near(slide_of(&play, slot), slot_slide / 4, 0.001);
    assert_near(slide_of(&play, slot - 1), 0, 0);
    assert_near(lift_of(&play, cloak), 0, 1e-3);
    amble_world_destroy(play.world);
    amble_rig_release(rig);
}

static void only_those_under_its_mask_follow_a_gesture(void **state) {
    test_body body = make_caped("cape");
    amble_rig *rig = rig_of(&body);
    player play = open_player(rig, *state, NULL);
    amble_gesture_desc gesture;
    amble_gesture_defaults(&gesture, sizeof gesture);
    gesture.clip = "Attack";
    gesture.weight = 0.5f;
    assert_int_equal(amble_gesture(play.world, play.id, &gesture, NULL), AMBLE_OK);
    pass_player(&play, 1);
    assert_near(slide_of(&play, body.count - 1), slot_slide / 2, 0.001);
    assert_near(lift_of(&play, body.count - 2), 0, 1e-3);
    amble_world_destroy(play.world);
    amble_rig_release(rig);
}

static amble_set *load_resealed(uint8_t *bytes, size_t size, amble_error *error) {
    uint32_t stated = (uint32_t)size;
    uint64_t checksum = amb_hash(0, bytes + AMB_SET_HEADER_SIZE, size - AMB_SET_HEADER_SIZE);
    memcpy(bytes + AMB_SET_HEADER_SIZE - sizeof checksum - sizeof stated, &stated, sizeof stated);
    memcpy(bytes + AMB_SET_HEADER_SIZE - sizeof checksum, &checksum, sizeof checksum);
    return amble_set_load(bytes, size, NULL, error);
}

static bool plays_if_suited(amble_rig *rig, amble_set *set) {
    player play = open_player(rig, NULL, NULL);
    bool suits = amble_give_sets(play.world, play.id, set, NULL) == AMBLE_OK;
    amble_move(play.world, play.id, (amble_vec3){1, 0, 1});
    for (int32_t step = 0; step < 8; step++) {
        assert_int_equal(amble_step(play.world, 0.1f), AMBLE_OK);
        assert_int_equal(amble_pose(play.world, play.id, NULL, play.locals, BODY_JOINTS), AMBLE_OK);
        for (int32_t joint = 0; joint < play.info.skeleton.joint_count; joint++) {
            assert_true(quat_is_finite(play.locals[joint].rotation) &&
                        vec3_is_finite(play.locals[joint].translation));
        }
    }
    amble_world_destroy(play.world);
    return suits;
}

static void damaged_tracks_are_refused_or_play_without_harm(void **state) {
    (void)state;
    test_body body = make_beast();
    amble_rig *rig = rig_of(&body);
    amble_bake *bake = amble_bake_create(NULL, NULL);
    amble_baked baked;
    assert_int_equal(add_beast_clips(bake, &body, rig, NULL), AMBLE_OK);
    assert_int_equal(amble_bake_finish(bake, &baked, sizeof baked, NULL), AMBLE_OK);
    uint8_t *bytes = malloc(baked.byte_count);
    assert_non_null(bytes);
    random_source random = {5};
    int32_t played = 0, bad_tracks = 0, size = (int32_t)baked.byte_count;
    for (int32_t trial = 0; trial < 300; trial++) {
        /* The first trials cut off or damage the creature's mark, which is last. */
        int32_t kept = trial < 12 ? size - 1 - trial : size;
        int32_t bit = trial < 52
                          ? 8 * size - 1 - (trial - 12)
                          : 8 * AMB_SET_HEADER_SIZE + random_below(&random, 8 * (size - AMB_SET_HEADER_SIZE));
        memcpy(bytes, baked.bytes, baked.byte_count);
        if (kept == size) {
            bytes[bit / 8] ^= (uint8_t)(1U << (uint32_t)(bit % 8));
        }
        amble_error error = {0};
        amble_set *set = load_resealed(bytes, (size_t)kept, &error);
        assert_true(set || error.status == AMBLE_ERROR_FORMAT);
        bool plays = set && plays_if_suited(rig, set);
        assert_true(kept == size || !plays);
        played += plays;
        bad_tracks += strstr(error.message, "track") != NULL;
        amble_set_release(set);
    }
    assert_true(played > 100 && bad_tracks > 1);
    free(bytes);
    amble_bake_destroy(bake);
    amble_rig_release(rig);
}

static int make_set(void **state) {
    *state = bake_caped();
    return 0;
}

static int free_set(void **state) {
    amble_set_release(*state);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_ease_in_and_out_with_an_act),
        cmocka_unit_test(they_are_found_by_name_and_follow_a_mix),
        cmocka_unit_test(only_those_under_its_mask_follow_a_gesture),
        cmocka_unit_test(damaged_tracks_are_refused_or_play_without_harm),
    };
    return cmocka_run_group_tests(tests, make_set, free_set);
}
