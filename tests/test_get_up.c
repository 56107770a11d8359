/* Get-up clips: how the bake finds and cleans them, and how the generated and performed ones play as acts. */
#include "support/oven.h"
#include "support/theatre.h"

#include <string.h>

static amble_rig *mannequin;
static amble_set *starter;

static int make_starter(void **state) {
    (void)state;
    mannequin = amble_mannequin_rig_create(NULL, NULL);
    starter = amble_starter_set_create(NULL, NULL);
    return mannequin && starter ? 0 : 1;
}

static int release_starter(void **state) {
    (void)state;
    amble_set_release(starter);
    amble_rig_release(mannequin);
    return 0;
}

static int32_t count_of_get_ups(const amble_set *set, bool stand_in) {
    int32_t count = 0;
    for (int32_t i = 0; i < info_of(set).clip_count; i++) {
        count += clip_of(set, i).kind == AMBLE_KIND_GET_UP && clip_of(set, i).stands_in == stand_in;
    }
    return count;
}

static float cancel_of(const amble_set *set, const char *name) {
    return amble_set_find_marker(set, amble_set_find_clip(set, name, NULL), "cancel", NULL);
}

static void play_at_rate(const scene *play, const char *name, bool mirrored, float rate) {
    amble_act_desc act;
    amble_act_defaults(&act, sizeof act);
    act.clip = name;
    act.mirrored = mirrored;
    act.rate = rate;
    act.fade_in = 0.02f;
    assert_ok(amble_act(play->world, play->id, &act, NULL));
}

/* The mannequin, lying in the first pose of a get-up that has just begun. */
static scene lie_down(amble_set *set, const char *name, bool mirrored) {
    amble_character_desc desc = character_on(set);
    desc.rig = mannequin;
    scene play = open_scene_with(NULL, &desc);
    for (int32_t i = 0; i < 4; i++) {
        play_at_rate(&play, name, mirrored, 0.1f);
        pass(&play, 0.25f);
    }
    play_at_rate(&play, name, mirrored, 1);
    pass(&play, 0.1f);
    return play;
}

static float lowest_joint(const body_places *body) {
    float lowest = INFINITY;
    for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
        lowest = amb_min(lowest, (float)body->roles[role].y);
    }
    return lowest;
}

static void assert_gets_up(amble_set *set, const char *name, bool mirrored) {
    amble_clip_info clip = clip_named(set, name);
    assert_true(clip.kind == AMBLE_KIND_GET_UP && clip.mirrored && !clip.loop);
    assert_below(clip.turn, 1e-3);
    scene play = lie_down(set, name, mirrored);
    sighting seen = {0};
    look(&play, TICK, &seen);
    assert_below(seen.places.pelvis.y, 0.2);
    assert_below(seen.places.roles[AMBLE_ROLE_HEAD].y, 0.35);
    while (seen.motion.state == AMBLE_STATE_ACTION) {
        pass(&play, TICK);
        look(&play, TICK, &seen);
        /* Something is on the floor, and nothing is under it. */
        assert_near(lowest_joint(&seen.places), 0.045, 0.06);
        assert_true(seen.motion.state != AMBLE_STATE_ACTION ||
                    seen.motion.clip_seconds < cancel_of(set, name) || seen.places.pelvis.y > 0.82);
    }
    assert_below(seen.stray, 0.13);
    assert_below(seen.slide, 0.04);
    assert_below(seen.jump, 0.1);
    assert_below(facing_across(seen.places.roles[AMBLE_ROLE_LEFT_UPPER_LEG],
                               seen.places.roles[AMBLE_ROLE_RIGHT_UPPER_LEG]),
                 0.1);
    sighting after = watch(&play, 1);
    assert_int_equal(after.motion.state, AMBLE_STATE_IDLE);
    assert_below(after.jump, 0.02);
    assert_below(after.slide, 0.01);
    assert_below(vec3_length(after.travel), 0.05);
    amble_world_destroy(play.world);
}

static void assert_all_get_up(amble_set *set) {
    for (int32_t i = 0; i < 2 * info_of(set).clip_count; i++) {
        if (clip_of(set, i / 2).kind == AMBLE_KIND_GET_UP) {
            assert_gets_up(set, clip_of(set, i / 2).name, i % 2);
        }
    }
}

static void the_starter_set_rises_from_each_side_plainly_and_quickly(void **state) {
    (void)state;
    static const struct {
        const char *name;
        float left_up, front_up;
    } ways[] = {{"get up front", 0, -1}, {"get up back", 0, 1}, {"get up side", 1, 0}};
    for (size_t i = 0; i < 2 * COUNT_OF(ways); i++) {
        const char *name = format_text("%s%s", ways[i / 2].name, i % 2 ? " quick" : "");
        assert_near(cancel_of(starter, name), i % 2 ? 1.75 : 3, i % 2 ? 0.25 : 0.5);
        scene play = lie_down(starter, name, false);
        body_places body = places_of(&play, 1);
        amble_vec3 left =
            vec3_direction(point_sub(body.roles[AMBLE_ROLE_LEFT_UPPER_LEG], body.pelvis), VEC3_ZERO);
        amble_vec3 up = vec3_direction(point_sub(body.roles[AMBLE_ROLE_CHEST], body.pelvis), VEC3_ZERO);
        assert_near(left.y, ways[i / 2].left_up, 0.25);
        assert_near(vec3_cross(left, up).y, ways[i / 2].front_up, 0.25);
        amble_world_destroy(play.world);
    }
    assert_all_get_up(starter);
}

static void hands_and_knees_that_bear_stay_where_they_are(void **state) {
    (void)state;
    static const amble_role bearing[] = {AMBLE_ROLE_LEFT_HAND, AMBLE_ROLE_RIGHT_HAND,
                                         AMBLE_ROLE_LEFT_LOWER_LEG, AMBLE_ROLE_RIGHT_LOWER_LEG};
    scene play = lie_down(starter, "get up front", false);
    pass(&play, 0.45f);
    body_places before = places_of(&play, 1);
    pass(&play, 0.55f);
    body_places after = places_of(&play, 1);
    assert_true(after.pelvis.y > before.pelvis.y + 0.2);
    for (size_t i = 0; i < COUNT_OF(bearing); i++) {
        assert_below(after.roles[bearing[i]].y, 0.07);
        assert_below(vec3_length(point_sub(after.roles[bearing[i]], before.roles[bearing[i]])), 0.02);
    }
    amble_world_destroy(play.world);
}

/* A generated get-up as a poor capture would have it: somewhere else, and hovering while it lies. */
enum { MOST_FRAMES = 130, TRACKS = AMB_BODY_ROLES + 1 };

static void add_capture(oven *work, float seconds, bool reversed, amble_source source) {
    static float times[MOST_FRAMES];
    static amble_vec3 places[MOST_FRAMES];
    static amble_quat turns[AMB_BODY_ROLES][MOST_FRAMES];
    amble_rig_info rig;
    amble_rig_get_info(mannequin, &rig, sizeof rig);
    int32_t count = (int32_t)(seconds * 30);
    for (int32_t frame = 0; frame < count; frame++) {
        times[frame] = (float)frame / 30;
        amble_clip_moment moment = {.size = sizeof moment,
                                    .set = starter,
                                    .clip = amble_set_find_clip(starter, "get up front", NULL),
                                    .seconds = (float)(reversed ? count - 1 - frame : frame) / 30,
                                    .travels = true};
        amble_transform joints[MOST_JOINTS];
        assert_ok(amble_pose_clip(mannequin, &moment, joints, rig.skeleton.joint_count));
        for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
            turns[role][frame] = joints[rig.roles[role]].rotation;
        }
        turns[AMBLE_ROLE_HIPS][frame] = quat_mul(quat_about(VEC3_Y, 2), turns[AMBLE_ROLE_HIPS][frame]);
        amble_vec3 hips = vec3_add(joints[0].translation, joints[rig.roles[AMBLE_ROLE_HIPS]].translation);
        places[frame] = vec3_add(vec3_yaw(hips, amb_sincos(2)),
                                 (amble_vec3){3, 0.13f * amb_smoothstep(2.5f, 0.5f, moment.seconds), -2});
    }
    amble_track tracks[TRACKS] = {{rig.roles[AMBLE_ROLE_HIPS], AMBLE_CHANNEL_TRANSLATION,
                                   AMBLE_INTERPOLATION_LINEAR, count, times, &places->x}};
    for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
        tracks[role + 1] =
            (amble_track){rig.roles[role], AMBLE_CHANNEL_ROTATION, AMBLE_INTERPOLATION_LINEAR, count,
                          times,           &turns[role]->x};
    }
    amble_clip clip = {"take 7", times[count - 1], TRACKS, tracks};
    source.rig = mannequin;
    source.clip = &clip;
    assert_ok(amble_bake_add(work->bake, &source, NULL));
}

static amble_source plain_source(void) {
    amble_source source;
    amble_source_defaults(&source, sizeof source);
    return source;
}

static void open_with_walks(oven *work, bool fill) {
    open_oven_filling(work, fill);
    for (size_t i = 0; i < WALKER_WALKS; i++) {
        add_take(work, &walker_repertoire[i], NULL);
    }
}

static void a_capture_is_found_and_laid_on_the_floor_and_the_generated_ones_still_stand_in(void **state) {
    (void)state;
    oven work;
    open_with_walks(&work, true);
    add_capture(&work, 3.6f, false, plain_source());
    amble_set *set = finish_oven(&work);
    assert_int_equal(count_of_get_ups(set, false), 1);
    assert_int_equal(count_of_get_ups(set, true), count_of_get_ups(starter, false));
    assert_near(clip_named(set, "take 7").seconds, 3.6, 0.1);
    assert_near(cancel_of(set, "take 7"), cancel_of(starter, "get up front"), 0.1);
    assert_gets_up(set, "take 7", false);
    close_oven(&work);
}

static void one_that_is_cut_short_is_brought_to_a_stand_and_keeps_its_own_marker(void **state) {
    (void)state;
    const amble_source_marker cancel = {"cancel", AMBLE_MARKER_SECONDS, 2.4f};
    for (int32_t marked = 0; marked < 2; marked++) {
        oven work;
        open_with_walks(&work, false);
        amble_source source = plain_source();
        source.kind = AMBLE_KIND_GET_UP;
        source.markers = &cancel;
        source.marker_count = marked;
        add_capture(&work, 2.75f, false, source);
        amble_set *set = finish_oven(&work);
        assert_int_equal(clip_named(set, "take 7").marker_count, 1);
        assert_true(clip_named(set, "take 7").seconds > 3.3f);
        if (marked) {
            assert_near(cancel_of(set, "take 7"), cancel.at, 1e-3);
        } else {
            assert_gets_up(set, "take 7", true);
        }
        close_oven(&work);
    }
}

static void lying_down_or_rising_to_a_knee_is_none_and_nor_is_one_given_another_kind(void **state) {
    (void)state;
    oven work;
    open_oven(&work);
    amble_source source = plain_source();
    add_capture(&work, 3.6f, true, source);
    add_capture(&work, 2.1f, false, source);
    source.kind = AMBLE_KIND_ACT;
    add_capture(&work, 3.6f, false, source);
    assert_int_equal(count_of_get_ups(finish_oven(&work), false), 0);
    close_oven(&work);
}

static void get_ups_change_nothing_of_how_a_set_walks(void **state) {
    (void)state;
    uint64_t hashes[2];
    for (int32_t with = 0; with < 2; with++) {
        oven work;
        open_with_walks(&work, false);
        for (int32_t i = 0; i < 12 * with;
             i++) { /* longer than the walks, so as to claim the lead if they could */
            add_capture(&work, 3.6f, false, plain_source());
        }
        scene play = open_scene(finish_oven(&work));
        settle(&play, toward(1, 1.2f));
        hashes[with] = pose_hash(&play, 1);
        amble_world_destroy(play.world);
        close_oven(&work);
    }
    assert_true(hashes[0] == hashes[1]);
}

static void the_knight_has_one_of_his_own_and_quaternius_has_none(void **state) {
    (void)state;
    assert_int_equal(count_of_get_ups(quaternius_pack(), false), 0);
    assert_int_equal(count_of_get_ups(kaykit_pack(), false), 1);
    assert_int_equal(clip_named(kaykit_pack(), "Lie_StandUp").kind, AMBLE_KIND_GET_UP);
    assert_true(cancel_of(kaykit_pack(), "Lie_StandUp") > 1);
}

static void the_everyday_ones_rise_in_time_and_hand_over_to_its_idle(void **state) {
    (void)state;
    amble_set *set = everyday_set();
    assert_true(count_of_get_ups(set, false) > 0);
    for (int32_t i = 0; i < info_of(set).clip_count; i++) {
        assert_true(clip_of(set, i).kind != AMBLE_KIND_GET_UP || cancel_of(set, clip_of(set, i).name) < 4.6f);
    }
    assert_all_get_up(set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_starter_set_rises_from_each_side_plainly_and_quickly),
        cmocka_unit_test(hands_and_knees_that_bear_stay_where_they_are),
        cmocka_unit_test(a_capture_is_found_and_laid_on_the_floor_and_the_generated_ones_still_stand_in),
        cmocka_unit_test(one_that_is_cut_short_is_brought_to_a_stand_and_keeps_its_own_marker),
        cmocka_unit_test(lying_down_or_rising_to_a_knee_is_none_and_nor_is_one_given_another_kind),
        cmocka_unit_test(get_ups_change_nothing_of_how_a_set_walks),
        cmocka_unit_test(the_knight_has_one_of_his_own_and_quaternius_has_none),
        cmocka_unit_test(the_everyday_ones_rise_in_time_and_hand_over_to_its_idle),
    };
    return cmocka_run_group_tests(tests, make_starter, release_starter);
}
