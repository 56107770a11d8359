/* What the bake finds in a pack's clips, and what a source can say in its place. */
#include "support/oven.h"
#include "support/theatre.h"

#include <stdlib.h>
#include <string.h>

static amble_source pack_source(const char *name) {
    amble_source source = usual_source();
    source.kind = AMBLE_FIND;
    source.name = name;
    return source;
}

/* Beside the plain idle and walk. Close the oven once the result is done with. */
static amble_clip_info bake_clip(oven *work, const walker_script *script, const amble_source *source) {
    amble_source plain = pack_source(NULL);
    open_oven(work);
    add_take(work, pack_script("Idle_Loop"), &plain);
    add_take(work, pack_script("Walk_Loop"), &plain);
    add_take(work, script, source);
    return clip_named(finish_oven(work), source->name);
}

/* Its names and markers are not to be read. */
static amble_clip_info measured(const walker_script *script, amble_source source) {
    oven work;
    amble_clip_info clip = bake_clip(&work, script, &source);
    close_oven(&work);
    return clip;
}

static void kinds_gaits_and_stances_come_from_names(void **state) {
    (void)state;
    static const struct {
        const char *script, *name, *kind, *stance;
        amble_gait gait;
    } cases[] = {{"Jog_Fwd_Loop", "Armature|RunningForward", "gait", "", AMBLE_GAIT_RUN},
                 {"Jog_Fwd_Loop", "Fast Run", "gait", "", AMBLE_GAIT_RUN},
                 {"Jog_Fwd_Loop", "SPRINT_01", "gait", "", AMBLE_GAIT_SPRINT},
                 {"Jog_Fwd_Loop", "rifle run", "gait", "rifle", AMBLE_GAIT_RUN},
                 {"Crouch_Walk", "Crouched Walking", "gait", "crouch", AMBLE_GAIT_WALK},
                 {"Walk_Loop", "Walk_Formal", "gait", "formal", AMBLE_GAIT_WALK},
                 {"Walk_Loop", "Walk_B", "act", "", AMBLE_GAIT_STAND},
                 {"Idle_Loop", "Pistol_Idle_Loop", "idle", "pistol", AMBLE_GAIT_STAND},
                 {"Walk_Start", "Idle_To_Walk", "start", "", AMBLE_GAIT_WALK},
                 {"Walk_Stop", "WalkToStand", "stop", "", AMBLE_GAIT_WALK},
                 {"Walk_Turn_180", "Walking Turn 180", "turn", "", AMBLE_GAIT_WALK},
                 {"Turn_Left_90", "Left Turn", "spin", "", AMBLE_GAIT_STAND},
                 {"Jump", "Jump_Start", "jump", "", AMBLE_GAIT_STAND},
                 {"Run_Jump", "Running Jump", "leap", "", AMBLE_GAIT_STAND},
                 {"Fall_Loop", "Falling Idle", "fall", "", AMBLE_GAIT_STAND},
                 {"Land", "Jump_End", "land", "", AMBLE_GAIT_STAND},
                 {"Roll", "Running Slide", "act", "", AMBLE_GAIT_STAND},
                 {"Punch", "Jump Attack", "act", "", AMBLE_GAIT_STAND}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        oven work;
        amble_source source = pack_source(cases[i].name);
        amble_clip_info clip = bake_clip(&work, pack_script(cases[i].script), &source);
        assert_string_equal(
            format_text("%s: %s %d %s", cases[i].name, amble_kind_name(clip.kind), clip.gait, clip.stance),
            format_text("%s: %s %d %s", cases[i].name, cases[i].kind, cases[i].gait, cases[i].stance));
        close_oven(&work);
    }
}

static void clips_whose_names_say_nothing_are_known_by_what_they_do(void **state) {
    (void)state;
    static const char *const names[] = {"Take 1", "Take 2", "Take 3", "Take 4", "Take 5", "Take 6"};
    static const int32_t kinds[] = {AMBLE_KIND_IDLE, AMBLE_KIND_GAIT, AMBLE_KIND_GAIT,
                                    AMBLE_KIND_ACT,  AMBLE_KIND_ACT,  AMBLE_KIND_ACT};
    oven work;
    open_oven(&work);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        amble_source source = pack_source(names[i]);
        add_take(&work, &pack_clips[i], &source);
    }
    const amble_set *set = finish_oven(&work);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_int_equal(clip_named(set, names[i]).kind, kinds[i]);
    }
    assert_int_equal(clip_named(set, "Take 2").gait, AMBLE_GAIT_WALK);
    assert_int_equal(clip_named(set, "Take 3").gait, AMBLE_GAIT_RUN);
    close_oven(&work);
}

static void a_loops_velocity_comes_from_its_hips_or_else_its_planted_feet(void **state) {
    (void)state;
    static const walker_stretch ways[] = {{2, 1.2f, 0, 0},           {2, 0.7f, AMB_PI / 2, 0},
                                          {2, 0.7f, -AMB_PI / 2, 0}, {2, 0.9f, AMB_PI, 0},
                                          {2, 1, 0.6f, 0},           {2, 2.8f, 0, 0}};
    for (size_t i = 0; i < 2 * COUNT_OF(ways); i++) {
        walker_script script = *pack_script("Walk_Loop");
        walker_stretch way = script.stretches[0] = ways[i / 2];
        script.in_place = i % 2;
        amble_clip_info clip = measured(&script, pack_source("Sneak"));
        assert_int_equal(clip.kind, AMBLE_KIND_GAIT);
        assert_true(clip.loop);
        assert_int_equal(clip.steps, 2);
        assert_near(clip.seconds, 1, 0.001);
        assert_near(clip.speed / way.speed, 1, script.in_place ? 0.05 : 0.005);
        assert_below(amb_wrap(clip.direction - way.direction), 0.02);
    }
}

static void a_loop_that_lacks_its_last_frame_is_given_it(void **state) {
    (void)state;
    for (int32_t in_place = 0; in_place < 2; in_place++) {
        walker_script script = *pack_script("Jog_Fwd_Loop");
        script.in_place = in_place;
        amble_clip_info whole = measured(&script, pack_source("Jog"));
        script.stretches[0].seconds -= 1.0f / 30;
        amble_clip_info cut = measured(&script, pack_source("Jog"));
        assert_true(cut.loop);
        assert_near(cut.seconds, whole.seconds, 0.001);
        assert_near(cut.speed, whole.speed, 0.03);
    }
}

static void one_shots_are_measured_whether_or_not_they_travel(void **state) {
    (void)state;
    const amble_set *set = generated_pack(PACK_TRANSITIONS);
    assert_below(vec3_distance(clip_named(set, "Roll").travel, (amble_vec3){0, 0, 1.75f}), 0.02);
    assert_near(clip_named(set, "Dodge_Left").direction, AMB_PI / 2, 0.02);
    assert_below(vec3_length(clip_named(set, "Punch").travel), 0);
    assert_false(clip_named(set, "Punch").loop);
    assert_near(clip_named(set, "Turn_Left_90").turn, AMB_PI / 2, 0.02);
    assert_near(clip_named(set, "Walk_Turn_180").turn, AMB_PI, 0.08);

    walker_script start = *pack_script("Walk_Start");
    start.in_place = true;
    assert_near(measured(&start, pack_source("Walk_Start")).travel.z / clip_named(set, "Walk_Start").travel.z,
                1, 0.2);

    float left = 0, right = 0;
    int32_t walk = amble_set_find_clip(set, "Walk_Loop", NULL);
    assert_int_equal(amble_set_get_landings(set, walk, 0, &left, 1), 1);
    assert_int_equal(amble_set_get_landings(set, walk, 1, &right, 1), 1);
    assert_near(left, 0.4, 0.06);
    assert_near(right, 0.9, 0.06);
}

static void a_source_says_what_a_clip_is_for(void **state) {
    (void)state;
    const walker_script *jog = pack_script("Jog_Fwd_Loop");
    amble_source source = pack_source("Jog");
    source.kind = AMBLE_KIND_ACT;
    assert_int_equal(measured(jog, source).kind, AMBLE_KIND_ACT);
    source = pack_source("Punch");
    source.kind = AMBLE_KIND_LAND;
    assert_int_equal(measured(pack_script("Land"), source).kind, AMBLE_KIND_LAND);

    source = pack_source("Jog");
    source.gait = AMBLE_GAIT_SPRINT;
    assert_int_equal(measured(jog, source).gait, AMBLE_GAIT_SPRINT);
    source.name = "Start";
    source.kind = AMBLE_KIND_START;
    assert_int_equal(measured(pack_script("Walk_Start"), source).gait, AMBLE_GAIT_SPRINT);

    source = pack_source("Dance_Loop");
    source.loop = 0;
    assert_false(measured(pack_script("Dance_Loop"), source).loop);
    source = pack_source("Punch");
    source.loop = 1;
    assert_true(measured(pack_script("Punch"), source).loop);

    oven work;
    source = pack_source("Rifle_Jog");
    source.stance = "angry";
    assert_string_equal(bake_clip(&work, jog, &source).stance, "angry");
    assert_string_equal(info_of(work.set).stances[1], "angry");
    close_oven(&work);
    source.stance = "";
    assert_string_equal(bake_clip(&work, jog, &source).stance, "");
    close_oven(&work);
}

static void a_source_says_how_a_clip_goes(void **state) {
    (void)state;
    const walker_script *jog = pack_script("Jog_Fwd_Loop");
    const amble_source found = pack_source("Jog");
    amble_clip_info plain = measured(jog, found);
    amble_source source = found;
    source.speed = 3.6f;
    source.angle = 0.2f;
    assert_near(measured(jog, source).speed, 3.6, 0.01);
    assert_near(measured(jog, source).direction, 0.2, 0.01);
    source = found;
    source.rate = 1.25f;
    assert_near(measured(jog, source).seconds, plain.seconds / 1.25f, 0.001);
    assert_near(measured(jog, source).speed / plain.speed, 1.25, 0.04);
    source = found;
    source.travel_scale = 0.8f;
    assert_near(measured(jog, source).speed / plain.speed, 0.8, 0.005);
    source.name = "Roll";
    assert_near(measured(pack_script("Roll"), source).travel.z, 0.8 * 1.75, 0.02);

    source = pack_source("Turn");
    source.angle = 2;
    assert_near(measured(pack_script("Turn_Left_90"), source).turn, 2, 0.02);
    source = pack_source("Dodge_Right");
    source.flip = true;
    source.mirror = false;
    assert_near(measured(pack_script("Dodge_Left"), source).direction, -AMB_PI / 2, 0.02);
    assert_false(measured(pack_script("Dodge_Left"), source).mirrored);
}

static void markers_are_placed_by_seconds_by_share_and_at_the_peak(void **state) {
    (void)state;
    static const amble_source_marker markers[] = {{"late", AMBLE_MARKER_SHARE, 0.9f},
                                                  {"hit", AMBLE_MARKER_PEAK, 0},
                                                  {"early", AMBLE_MARKER_SECONDS, 0.3f}};
    walker_script script = *pack_script("Punch");
    script.gesture_at = 1.4f; /* so that only the arm's rise, fastest at 1.1 s, is in it */
    amble_source source = pack_source("Punch");
    source.markers = markers;
    source.marker_count = COUNT_OF(markers);
    source.keep.from = 0.1f;
    source.rate = 2;
    oven work;
    amble_clip_info clip = bake_clip(&work, &script, &source);
    assert_int_equal(clip.marker_count, 3);
    static const amble_marker expected[] = {{"early", 0.1f}, {"hit", 0.5f}, {"late", 0.63f}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_string_equal(clip.markers[i].name, expected[i].name);
        assert_near(clip.markers[i].seconds, expected[i].seconds, i == 1 ? 0.035 : 0.002);
    }
    close_oven(&work);
}

static const char *refusal(const char *script, amble_source source) {
    amble_bake *bake = amble_bake_create(NULL, NULL);
    amble_error error = {0};
    amble_baked baked;
    if (walker_add(bake, pack_script(script), source, &error)) {
        amble_bake_finish(bake, &baked, sizeof baked, &error);
    }
    amble_bake_destroy(bake);
    return format_text("%s", error.message);
}

static void a_gait_loop_that_goes_nowhere_is_refused_until_it_has_a_speed(void **state) {
    (void)state;
    amble_source source = pack_source("Walk");
    assert_contains(refusal("Idle_Loop", source), "\"Walk\" is a gait loop that goes nowhere");
    source.speed = 1;
    assert_string_equal(refusal("Idle_Loop", source), "");
    source = pack_source("Walk");
    source.travel_scale = 0;
    assert_contains(refusal("Walk_Loop", source), "goes nowhere");
}

static void hints_that_cannot_hold_are_refused(void **state) {
    (void)state;
    amble_source source = pack_source("Walk");
    source.speed = -1;
    assert_contains(refusal("Walk_Loop", source), "speed above 0");
    source = pack_source("Walk");
    source.kind = AMBLE_KIND_COUNT;
    assert_contains(refusal("Walk_Loop", source), "no such value");
    source.kind = AMBLE_KIND_GAIT;
    source.loop = 0;
    assert_contains(refusal("Walk_Loop", source), "must loop");
    source = pack_source("Walk");
    source.markers = &(amble_source_marker){"dust", AMBLE_MARKER_SECONDS, 1.2f};
    source.marker_count = 1;
    assert_contains(refusal("Walk_Loop", source), "\"dust\" is at 1.2, outside");
}

static void what_the_bake_adds_is_marked_as_generated(void **state) {
    (void)state;
    const amble_set *set = generated_pack(PACK_GAITS);
    bool treads = false, backs = false, steps_aside = false;
    for (int32_t i = 0; i < info_of(set).clip_count; i++) {
        amble_clip_info clip = clip_of(set, i);
        assert_int_equal(clip.generated, i >= PACK_GAITS);
        treads |= clip.kind == AMBLE_KIND_SPIN && clip.steps == 2;
        backs |= fabsf(clip.direction) > 3;
        steps_aside |= fabsf(clip.direction - AMB_PI / 2) < 0.01f;
    }
    assert_true(treads && backs && steps_aside);
}

static void an_unknown_name_is_answered_with_the_nearest(void **state) {
    (void)state;
    amble_set *set = generated_pack(PACK_STANCES);
    amble_error error = {0};
    assert_int_equal(amble_set_find_clip(set, "dodge", &error), -1);
    assert_contains(error.message, "no clip \"dodge\"; the nearest are \"Dodge_Left\"");
    assert_true(amble_set_find_marker(set, amble_set_find_clip(set, "Punch", NULL), "cancle", &error) < 0);
    assert_contains(error.message, "no marker \"cancle\"; the nearest are \"cancel\"");
    assert_true(amble_set_find_marker(set, amble_set_find_clip(set, "Roll", NULL), "hit", &error) < 0);
    assert_contains(error.message, "nor any other");

    scene play = open_scene(set);
    assert_int_equal(amble_set_stance(play.world, play.id, "Riffle", &error), AMBLE_ERROR_NOT_FOUND);
    assert_contains(error.message, "no stance \"Riffle\"; the nearest are \"rifle\"");
    amble_act_desc act = act_of("Pnuch");
    assert_int_equal(amble_act(play.world, play.id, &act, &error), AMBLE_ERROR_NOT_FOUND);
    assert_contains(error.message, "the nearest are \"Punch\"");
    act.clip = "Punch";
    act.strike_marker = "hits";
    assert_int_equal(amble_act(play.world, play.id, &act, &error), AMBLE_ERROR_NOT_FOUND);
    assert_contains(error.message, "the nearest are \"hit\"");
    assert_false(motion_of(&play).acting);
    amble_world_destroy(play.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kinds_gaits_and_stances_come_from_names),
        cmocka_unit_test(clips_whose_names_say_nothing_are_known_by_what_they_do),
        cmocka_unit_test(a_loops_velocity_comes_from_its_hips_or_else_its_planted_feet),
        cmocka_unit_test(a_loop_that_lacks_its_last_frame_is_given_it),
        cmocka_unit_test(one_shots_are_measured_whether_or_not_they_travel),
        cmocka_unit_test(a_source_says_what_a_clip_is_for),
        cmocka_unit_test(a_source_says_how_a_clip_goes),
        cmocka_unit_test(markers_are_placed_by_seconds_by_share_and_at_the_peak),
        cmocka_unit_test(a_gait_loop_that_goes_nowhere_is_refused_until_it_has_a_speed),
        cmocka_unit_test(hints_that_cannot_hold_are_refused),
        cmocka_unit_test(what_the_bake_adds_is_marked_as_generated),
        cmocka_unit_test(an_unknown_name_is_answered_with_the_nearest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
