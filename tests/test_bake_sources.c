/* What a source's settings do, and what the bake does with sources and allocators that fail it. */
#include "support/oven.h"

#include <stdlib.h>
#include <string.h>

static const walker_script steady = {.name = "steady", .stretches = {{4, 1.3f, 0, 0}}};

static void keep_and_skips_choose_the_stretches(void **state) {
    (void)state;
    static const walker_script script = {.name = "both", .stretches = {{3, 0.8f, 0, 0}, {5, 1.5f, 0, 0}}};
    static const amble_span skips[] = {{3, 4.5f}, {2.5f, 3.5f}, {20, 30}};
    amble_source source = usual_source();
    source.keep = (amble_span){1, 7};
    source.skips = skips;
    source.skip_count = COUNT_OF(skips);
    oven work;
    amble_set *set = bake_take(&work, &script, &source);
    assert_near(info_of(set).performed_seconds, 4, 0.01);
    assert_near(clip_of(set, 0).seconds, 1.5, 0.01);
    assert_near(clip_of(set, 0).speed, 0.8, 0.03);
    assert_near(clip_of(set, 1).speed, 1.5, 0.03);
    close_oven(&work);
}

static void rate_mends_a_frame_time_and_an_absurd_cadence_is_doubted(void **state) {
    (void)state;
    amble_source source = usual_source();
    source.rate = 1.25f;
    oven work;
    amble_set *set = bake_take(&work, &steady, &source);
    assert_near(clip_of(set, 0).seconds, 4 / 1.25, 0.04);
    assert_near(clip_of(set, 0).speed, 1.3 * 1.25, 0.03);
    assert_string_equal(work.notes, "");
    close_oven(&work);

    source.rate = 0.25f;
    bake_take(&work, &(walker_script){.name = "slow", .stretches = {{3, 3.3f, 0, 0}}}, &source);
    assert_contains(work.notes, "frame time may be wrong");
    close_oven(&work);
}

static void a_take_that_is_not_mirrored_covers_one_side(void **state) {
    (void)state;
    amble_source source = usual_source();
    source.mirror = false;
    oven work;
    amble_set *set = bake_take(&work, &walker_repertoire[WALKER_STRAFES - 1], &source);
    amble_gait_coverage walk = coverage_of(set).gaits[AMBLE_GAIT_WALK];
    assert_true(walk.left > 0.6f && walk.right == 0);
    for (int32_t clip = 0; clip < info_of(set).clip_count; clip++) {
        assert_false(clip_of(set, clip).mirrored);
    }
    close_oven(&work);
}

static void at_ease_takes_a_stoop_out(void **state) {
    (void)state;
    walker_script script = steady;
    script.stoop = 0.35f;
    for (int at_ease = 0; at_ease < 2; at_ease++) {
        amble_source source = usual_source();
        source.at_ease = at_ease;
        oven work;
        amb_joints joints = stored_joints(bake_take(&work, &script, &source), 0, 60);
        assert_near(joints.positions[AMBLE_ROLE_HEAD].z - joints.positions[AMBLE_ROLE_HIPS].z,
                    at_ease ? 0 : 0.19, 0.06);
        close_oven(&work);
    }
}

static void fingers_play_unless_they_are_dropped(void **state) {
    (void)state;
    for (int fingers = 0; fingers < 2; fingers++) {
        amble_source source = usual_source();
        source.fingers = fingers;
        oven work;
        scene play = open_scene(bake_take(
            &work, &(walker_script){"fidget", .stretches = {{5, 0, 0, 0}}, .fidgets = true}, &source));
        float least = INFINITY, most = 0;
        for (int i = 0; i < 10; i++) {
            pass(&play, 0.2f);
            body_places body = places_of(&play, 1);
            float reach = vec3_length(
                point_sub(body.roles[AMBLE_ROLE_LEFT_INDEX_DISTAL], body.roles[AMBLE_ROLE_LEFT_HAND]));
            least = amb_min(least, reach);
            most = amb_max(most, reach);
        }
        assert_true(fingers ? most - least > 0.01f : most - least < 0.0005f);
        amble_world_destroy(play.world);
        close_oven(&work);
    }
}

static void names_parts_and_credits_are_stored(void **state) {
    (void)state;
    static const char *const credits[] = {"Ann", "Bé", "Ann"};
    amble_source source = usual_source();
    source.name = "given";
    source.part = "dance";
    oven work;
    open_oven(&work);
    for (size_t i = 0; i < COUNT_OF(credits); i++) {
        source.credit = credits[i];
        add_take(&work, &steady, &source);
    }
    amble_set_info info = info_of(finish_oven(&work));
    assert_int_equal(info.credit_count, 2);
    assert_string_equal(info.credits[0], "Ann");
    assert_string_equal(info.credits[1], "Bé");
    assert_string_equal(info.parts[info.part_count - 1], "dance");
    assert_int_equal(info.clip_count, 3);
    assert_string_equal(clip_of(work.set, 2).name, "given");
    assert_string_equal(clip_of(work.set, 2).part, "dance");
    assert_true(coverage_of(work.set).gaits[AMBLE_GAIT_WALK].seconds == 0);

    scene play = open_scene(work.set);
    settle(&play, toward(0, 1.3f));
    assert_string_equal(motion_of(&play).clip, "");
    amble_world_destroy(play.world);
    close_oven(&work);
}

static void of_two_like_takes_the_less_reluctant_plays(void **state) {
    (void)state;
    static const char *const names[] = {"first", "second"};
    for (size_t eager = 0; eager < 2; eager++) {
        oven work;
        open_oven(&work);
        for (size_t i = 0; i < 2; i++) {
            amble_source source = usual_source();
            source.name = names[i];
            source.reluctance = i == eager ? 0 : 3;
            add_take(&work, &steady, &source);
        }
        scene play = open_scene(finish_oven(&work));
        settle(&play, toward(0, 1.3f));
        assert_contains(motion_of(&play).clip, names[eager]);
        amble_world_destroy(play.world);
        close_oven(&work);
    }
}

static void clips_of_one_key_or_a_few_frames_bake_and_play(void **state) {
    (void)state;
    for (int32_t frames = 1; frames < 14; frames++) {
        walker_script script = {"brief",
                                .stretches = {{(float)(frames - 1) / 30, (float)(frames % 3), 0, 0}}};
        amble_set *set = set_of_script(&script);
        scene play = open_scene(set);
        assert_ok(amble_move(play.world, play.id, toward(1, 1)));
        /* A game is not stuck, unless its one walk has no frame between its ends to enter at. */
        assert_true(vec3_length(watch(&play, 1.5f).travel) > 0.3f || frames == 2);
        amble_world_destroy(play.world);
        amble_set_release(set);
    }
}

static void assert_refused(oven *work, const amble_source *source, amble_status status, const char *words) {
    amble_error error = {0};
    assert_int_equal(amble_bake_add(work->bake, source, &error), status);
    assert_int_equal(error.status, status);
    assert_contains(error.message, words);
}

static void refuse_bad_settings(oven *work, const amble_source *sound) {
    amble_source bad[9];
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        bad[i] = *sound;
    }
    bad[0].rate = 0;
    bad[1].rate = NAN;
    bad[2].reluctance = 11;
    bad[3].keep = (amble_span){2, 1};
    bad[4].keep = (amble_span){50, 60};
    bad[5].skip_count = 1;
    bad[6].skip_count = bad[7].skip_count = 1;
    bad[6].skips = &(amble_span){0, INFINITY};
    bad[7].skips = &(amble_span){NAN, 1};
    bad[8].skip_count = -1;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_refused(work, &bad[i], AMBLE_ERROR_RANGE, "\"steady\"");
    }
    bad[0] = bad[1] = bad[2] = bad[3] = *sound;
    bad[0].rig = NULL;
    bad[1].clip = NULL;
    bad[2].size = 0;
    bad[3].credit = format_text("%5000d", 1);
    for (size_t i = 0; i < 3; i++) {
        assert_refused(work, &bad[i], AMBLE_ERROR_ARGUMENT, "null");
    }
    assert_refused(work, &bad[3], AMBLE_ERROR_LIMIT, "bytes long");
}

static void refuse_bad_clips(oven *work, amble_source source) {
    amble_rig_info rig;
    amble_rig_get_info(source.rig, &rig, sizeof rig);
    float values[] = {0, 1, 0, 0, 1, 1e9f};
    amble_track track = {rig.roles[AMBLE_ROLE_HIPS], AMBLE_CHANNEL_TRANSLATION,
                         AMBLE_INTERPOLATION_LINEAR, 2,
                         (const float[]){0, 1},      values};
    amble_clip clip = {"wild", 1, 1, &track};
    source.clip = &clip;
    assert_refused(work, &source, AMBLE_ERROR_RANGE, "\"wild\" has an absurd pose");
    values[5] = 0;
    clip.seconds = 1e30f;
    assert_refused(work, &source, AMBLE_ERROR_LIMIT, "\"wild\"");
    clip.seconds = 1;
    values[5] = NAN;
    assert_int_not_equal(amble_bake_add(work->bake, &source, NULL), AMBLE_OK);
    values[5] = 0;
    track.joint = rig.skeleton.joint_count;
    assert_int_not_equal(amble_bake_add(work->bake, &source, NULL), AMBLE_OK);
}

static void a_bad_source_is_refused_with_a_sentence_and_leaves_no_trace(void **state) {
    (void)state;
    oven work;
    open_oven(&work);
    amble_clip *clip = walker_perform(usual_rig(), &steady);
    amble_source source = usual_source();
    source.clip = clip;
    source.part = "refused";
    source.performer = source.credit = "nobody";
    refuse_bad_settings(&work, &source);
    refuse_bad_clips(&work, source);
    assert_int_equal(amble_bake_finish(work.bake, &work.baked, sizeof work.baked, NULL),
                     AMBLE_ERROR_NOT_FOUND);

    add_take(&work, &steady, NULL);
    amble_set *plain = set_of_script(&steady);
    assert_true(info_of(finish_oven(&work)).id == info_of(plain).id);
    assert_refused(&work, &source, AMBLE_ERROR_ORDER, "finished");
    assert_int_equal(amble_bake_finish(work.bake, &work.baked, sizeof work.baked, NULL), AMBLE_ERROR_ORDER);
    amble_set_release(plain);
    free(clip);
    close_oven(&work);
}

static void the_part_after_the_last_is_refused(void **state) {
    (void)state;
    oven work;
    open_oven(&work);
    amble_source source = usual_source();
    source.clip = &(amble_clip){.name = "rest"};
    amble_status status = AMBLE_OK;
    int32_t parts = AMBLE_GAIT_COUNT - 1;
    for (; status == AMBLE_OK && parts < 1000; parts++) {
        source.part = format_text("part %d", parts);
        status = amble_bake_add(work.bake, &source, NULL);
    }
    assert_int_equal(status, AMBLE_ERROR_LIMIT);
    assert_int_equal(info_of(finish_oven(&work)).part_count, parts);
    close_oven(&work);
}

/* Whatever the bake accepts, it must write in a form that loads. */
static void a_performer_of_any_size_is_refused_or_gives_a_set_that_loads(void **state) {
    (void)state;
    static const float sizes[] = {0.002f, 0.02f, 30, 500};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        amble_rig *rig = walker_rig(sizes[i], 1);
        size_t size = 0;
        walker_script script = {"odd", .stretches = {{2, sqrtf(sizes[i]), 0, 0}}};
        uint8_t *bytes = rig ? walker_bake(rig, &script, 1, &size) : NULL;
        assert_true(bytes || sizes[i] < 0.01f || sizes[i] > 100);
        amble_set_release(bytes ? load_set(bytes, size) : NULL);
        free(bytes);
        amble_rig_release(rig);
    }
}

typedef struct progress {
    int32_t calls, stop_at;
    float done;
} progress;

static bool follow(void *user, const char *stage, float done) {
    progress *seen = user;
    assert_true(strlen(stage) > 0 && done >= seen->done && done <= 1);
    seen->done = done;
    return ++seen->calls != seen->stop_at;
}

static amble_status bake_clip(const amble_bake_desc *desc, const amble_clip *clip, uint64_t *id) {
    amble_error error = {0};
    amble_source source = usual_source();
    source.clip = clip;
    source.performer = source.credit = "Ann";
    amble_bake *bake = amble_bake_create(desc, &error);
    amble_baked baked;
    if (bake && amble_bake_add(bake, &source, &error) == AMBLE_OK &&
        amble_bake_finish(bake, &baked, sizeof baked, &error) == AMBLE_OK) {
        amble_set *set = load_set(baked.bytes, baked.byte_count);
        *id = info_of(set).id;
        amble_set_release(set);
    }
    amble_bake_destroy(bake);
    return (amble_status)error.status;
}

static void progress_rises_to_one_and_can_stop_the_bake_at_any_call(void **state) {
    (void)state;
    amble_clip *clip = walker_perform(usual_rig(), &steady);
    progress seen = {0};
    amble_bake_desc desc;
    amble_bake_defaults(&desc, sizeof desc);
    desc.progress = follow;
    desc.user = &seen;
    uint64_t id = 0;
    assert_ok(bake_clip(&desc, clip, &id));
    assert_true(seen.done == 1 && seen.calls > 3);
    for (int32_t call = seen.calls; call > 0; call--) {
        seen = (progress){.stop_at = call};
        assert_int_equal(bake_clip(&desc, clip, &id), AMBLE_ERROR_CANCELLED);
        assert_int_equal(seen.calls, call);
    }
    free(clip);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keep_and_skips_choose_the_stretches),
        cmocka_unit_test(rate_mends_a_frame_time_and_an_absurd_cadence_is_doubted),
        cmocka_unit_test(a_take_that_is_not_mirrored_covers_one_side),
        cmocka_unit_test(at_ease_takes_a_stoop_out),
        cmocka_unit_test(fingers_play_unless_they_are_dropped),
        cmocka_unit_test(names_parts_and_credits_are_stored),
        cmocka_unit_test(of_two_like_takes_the_less_reluctant_plays),
        cmocka_unit_test(clips_of_one_key_or_a_few_frames_bake_and_play),
        cmocka_unit_test(a_bad_source_is_refused_with_a_sentence_and_leaves_no_trace),
        cmocka_unit_test(the_part_after_the_last_is_refused),
        cmocka_unit_test(a_performer_of_any_size_is_refused_or_gives_a_set_that_loads),
        cmocka_unit_test(progress_rises_to_one_and_can_stop_the_bake_at_any_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
