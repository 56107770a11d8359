/* The starter set: what it holds, how it plays, and how its clips fill other sets. */
#include "support/beast.h"
#include "support/oven.h"
#include "support/pack.h"

#include <stdlib.h>
#include <string.h>

static int make_starter(void **state) {
    *state = amble_starter_set_create(NULL, NULL);
    return *state ? 0 : 1;
}

static int release_starter(void **state) {
    amble_set_release(*state);
    return 0;
}

static int32_t count_of_kind(const amble_set *set, amble_kind kind) {
    int32_t count = 0;
    for (int32_t i = 0; i < info_of(set).clip_count; i++) {
        count += clip_of(set, i).kind == (int32_t)kind;
    }
    return count;
}

static int32_t count_of_stand_ins(const amble_set *set) {
    int32_t count = 0;
    for (int32_t i = 0; i < info_of(set).clip_count; i++) {
        count += clip_of(set, i).stands_in;
    }
    return count;
}

static bool has_clip(const amble_set *set, const char *name) {
    return amble_set_find_clip(set, name, NULL) >= 0;
}

static void it_covers_each_gait_and_way_and_lacks_nothing(void **state) {
    amble_coverage coverage = coverage_of(*state);
    const amble_gait_coverage *walk = &coverage.gaits[AMBLE_GAIT_WALK];
    const amble_gait_coverage *run = &coverage.gaits[AMBLE_GAIT_RUN];
    assert_near(walk->slowest, 0.4, 0.05);
    assert_near(coverage.gaits[AMBLE_GAIT_SPRINT].fastest, 7, 0.05);
    assert_true(walk->starts > 0 && walk->stops > 0 && walk->turns > 0);
    assert_true(run->starts > 0 && run->stops > 0 && run->turns > 0);
    assert_true(walk->backward > 1 && run->backward > 2 && walk->left > 0.6f && walk->right > 0.6f);
    for (amble_kind kind = AMBLE_KIND_IDLE; kind <= AMBLE_KIND_LAND; kind++) {
        assert_true(count_of_kind(*state, kind) > 0);
    }
    assert_int_equal(coverage.lack_count, 0);
}

static void every_clip_says_that_it_is_generated(void **state) {
    for (int32_t i = 0; i < info_of(*state).clip_count; i++) {
        assert_true(clip_of(*state, i).generated);
    }
    assert_int_equal(count_of_stand_ins(*state), 0);
    assert_near(info_of(*state).performed_seconds, 0, 0);
}

static void goes_without_sliding(amble_set *set, amble_driver driver, float size) {
    static const float speeds[] = {0.4f, 0.8f, 1.4f, 2.5f, 4, 7};
    amble_character_desc desc = character_on(set);
    desc.rig = walker_rig(size, size < 1 ? 0.01f : 1);
    desc.tuning.driver = (int32_t)driver;
    scene play = open_scene_with(NULL, &desc);
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        float speed = speeds[i] * sqrtf(size);
        settle(&play, toward((float)i, speed));
        sighting seen = watch(&play, 4);
        assert_int_equal(seen.motion.driver, driver);
        assert_below(vec3_distance(mean_velocity(&seen), toward((float)i, speed)) / speed, 0.12);
        assert_below(seen.slide / vec3_length(seen.travel), 0.03);
        assert_int_equal(seen.stumbles, 0);
    }
    settle(&play, VEC3_ZERO);
    pass(&play, 2);
    assert_stands(&play);
    amble_world_destroy(play.world);
    amble_rig_release(desc.rig);
}

static void bodies_of_any_size_go_at_each_speed_under_both_drivers_without_sliding(void **state) {
    static const float sizes[] = {0.5f, 1, 1.7f};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        goes_without_sliding(*state, AMBLE_DRIVER_TAKES, sizes[i]);
        goes_without_sliding(*state, AMBLE_DRIVER_CLIPS, sizes[i]);
    }
}

static void the_idle_breathes_on_still_feet(void **state) {
    enum { LOOKS = 240 };
    scene play = open_scene(*state);
    pass(&play, 1);
    body_places first = places_of(&play, 1);
    double heights[LOOKS];
    double mean = 0;
    for (size_t i = 0; i < LOOKS; i++) {
        pass(&play, 0.1f);
        body_places now = places_of(&play, 1);
        heights[i] = (now.roles[AMBLE_ROLE_LEFT_UPPER_ARM].y + now.roles[AMBLE_ROLE_RIGHT_UPPER_ARM].y) / 2 -
                     now.pelvis.y;
        mean += heights[i] / LOOKS;
        assert_below(now.roles[AMBLE_ROLE_LEFT_FOOT].x - first.roles[AMBLE_ROLE_LEFT_FOOT].x, 0.003);
        assert_below(now.roles[AMBLE_ROLE_LEFT_FOOT].z - first.roles[AMBLE_ROLE_LEFT_FOOT].z, 0.003);
    }
    /* The shoulders rise through a band 2 mm wide, 10 to 20 times a minute. */
    int32_t breaths = 0;
    bool out = false;
    for (size_t i = 0; i < LOOKS; i++) {
        breaths += out && heights[i] > mean + 0.001;
        out = heights[i] < mean + (out ? 0.001 : -0.001);
    }
    assert_in_range(breaths, 4, 8);
    amble_world_destroy(play.world);
}

static void it_is_the_same_each_time_and_through_a_bake_of_ones_own(void **state) {
    amble_set *again = amble_starter_set_create(NULL, NULL);
    assert_true(info_of(again).id == info_of(*state).id);
    amble_set_release(again);
    for (int fill = 0; fill < 2; fill++) {
        oven work;
        open_oven_filling(&work, fill);
        assert_ok(amble_bake_add_starter_set(work.bake, NULL));
        assert_int_equal(info_of(finish_oven(&work)).clip_count, info_of(*state).clip_count);
        assert_true(fill || info_of(work.set).id == info_of(*state).id);
        assert_string_equal(work.notes, "");
        assert_int_equal(amble_bake_add_starter_set(work.bake, NULL), AMBLE_ERROR_ORDER);
        close_oven(&work);
    }
    assert_int_equal(amble_bake_add_starter_set(NULL, NULL), AMBLE_ERROR_ARGUMENT);
}

/* Each of the first calls, which are all different, and then a sample up to the very last. */
/* Filling. */

static amble_set *bake_walks(oven *work, bool fill) {
    open_oven_filling(work, fill);
    for (size_t i = 0; i < WALKER_WALKS; i++) {
        add_take(work, &walker_repertoire[i], NULL);
    }
    return finish_oven(work);
}

static void add_pack(oven *work, int32_t first, int32_t end, bool stands_in) {
    amble_source source = usual_source();
    source.kind = AMBLE_FIND;
    source.stands_in = stands_in;
    for (int32_t i = first; i < end; i++) {
        add_take(work, &pack_clips[i], &source);
    }
}

static const char *clip_in_a_jump(amble_set *set, amble_set *own_set) {
    amble_character_desc desc = character_on(set);
    desc.own_set = own_set;
    scene play = open_scene_with(NULL, &desc);
    pass(&play, 0.5f);
    assert_ok(amble_jump(play.world, play.id, 0.8f));
    pass(&play, 0.2f);
    const char *clip = format_text("%s", motion_of(&play).clip);
    amble_world_destroy(play.world);
    return clip;
}

static void a_set_of_takes_gains_a_jump_and_says_so_unless_told_not_to(void **state) {
    (void)state;
    oven filled, bare;
    bake_walks(&filled, true);
    bake_walks(&bare, false);
    assert_contains(filled.notes, "generated ones stand in: \"jump\"");
    amble_clip_info jump = clip_of(filled.set, amble_set_find_clip(filled.set, "jump", NULL));
    assert_true(jump.generated && jump.stands_in);
    assert_string_equal(clip_in_a_jump(filled.set, NULL), "jump");

    assert_string_equal(bare.notes, "");
    assert_int_equal(count_of_kind(bare.set, AMBLE_KIND_JUMP) + count_of_stand_ins(bare.set), 0);
    assert_int_equal(info_of(filled.set).clip_count - count_of_stand_ins(filled.set),
                     info_of(bare.set).clip_count);
    assert_near(info_of(filled.set).performed_seconds, info_of(bare.set).performed_seconds, 0);
    assert_near(info_of(filled.set).leg_length, info_of(bare.set).leg_length, 0);
    close_oven(&filled);
    close_oven(&bare);
}

static void a_packs_own_clips_win_in_its_set_and_across_two(void **state) {
    (void)state;
    oven takes, pack;
    bake_walks(&takes, true);
    open_oven_filling(&pack, true);
    add_pack(&pack, 0, PACK_AIR, false);
    finish_oven(&pack);
    for (amble_kind kind = AMBLE_KIND_JUMP; kind <= AMBLE_KIND_LAND; kind++) {
        assert_int_equal(count_of_kind(pack.set, kind), 1);
    }
    assert_false(has_clip(pack.set, "jump") || has_clip(pack.set, "fall") || has_clip(pack.set, "land"));
    assert_string_equal(clip_in_a_jump(pack.set, NULL), "Jump");
    assert_string_equal(clip_in_a_jump(takes.set, pack.set), "Jump");
    assert_string_equal(clip_in_a_jump(pack.set, takes.set), "Jump");
    close_oven(&takes);
    close_oven(&pack);
}

static void clips_baked_beside_it_take_the_place_of_those_that_do_their_job(void **state) {
    (void)state;
    oven work;
    open_oven(&work);
    assert_ok(amble_bake_add_starter_set(work.bake, NULL));
    add_pack(&work, 0, 2, false); /* an idle and a walk */
    amble_set *set = finish_oven(&work);
    assert_contains(work.notes, "take the place of these generated ones: \"idle\", \"walk\"");
    assert_true(has_clip(set, "run") && has_clip(set, "walk back") && has_clip(set, "jump"));
    scene play = open_scene(set);
    pass(&play, 1);
    assert_string_equal(motion_of(&play).clip, "Idle_Loop");
    settle(&play, toward(0, PACK_WALK));
    assert_contains(motion_of(&play).clip, "Walk_Loop");
    amble_world_destroy(play.world);
    close_oven(&work);
}

static void a_set_with_no_gait_is_not_filled_and_keeps_its_clips_though_they_all_stand_in(void **state) {
    (void)state;
    for (int stands_in = 0; stands_in < 2; stands_in++) {
        oven work;
        open_oven_filling(&work, true);
        add_pack(&work, PACK_GAITS, PACK_ACTS, stands_in);
        assert_int_equal(info_of(finish_oven(&work)).clip_count, PACK_ACTS - PACK_GAITS);
        assert_true(has_clip(work.set, "Roll") && has_clip(work.set, "Punch"));
        assert_null(strstr(work.notes, "stand in"));
        close_oven(&work);
    }
}

static void a_creature_is_not_filled_and_cannot_be_baked_beside_it(void **state) {
    (void)state;
    test_body body = make_beast();
    amble_rig_desc desc = body_desc(&body);
    amble_rig *rig = create_rig(&desc);
    oven work;
    open_oven_filling(&work, true);
    assert_ok(add_beast_clips(work.bake, &body, rig, NULL));
    amble_error error = {0};
    assert_int_not_equal(amble_bake_add_starter_set(work.bake, &error), AMBLE_OK);
    assert_contains(error.message, "skeleton");
    assert_int_equal(count_of_stand_ins(finish_oven(&work)) + count_of_kind(work.set, AMBLE_KIND_JUMP), 0);
    assert_null(strstr(work.notes, "stand in"));
    close_oven(&work);
    amble_rig_release(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_covers_each_gait_and_way_and_lacks_nothing),
        cmocka_unit_test(every_clip_says_that_it_is_generated),
        cmocka_unit_test(bodies_of_any_size_go_at_each_speed_under_both_drivers_without_sliding),
        cmocka_unit_test(the_idle_breathes_on_still_feet),
        cmocka_unit_test(it_is_the_same_each_time_and_through_a_bake_of_ones_own),
        cmocka_unit_test(a_set_of_takes_gains_a_jump_and_says_so_unless_told_not_to),
        cmocka_unit_test(a_packs_own_clips_win_in_its_set_and_across_two),
        cmocka_unit_test(clips_baked_beside_it_take_the_place_of_those_that_do_their_job),
        cmocka_unit_test(a_set_with_no_gait_is_not_filled_and_keeps_its_clips_though_they_all_stand_in),
        cmocka_unit_test(a_creature_is_not_filled_and_cannot_be_baked_beside_it),
    };
    return cmocka_run_group_tests(tests, make_starter, release_starter);
}
