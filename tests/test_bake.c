/* What the bake makes of takes, and of their faults. */
#include "rig/rig.h"
#include "set/sample.h"
#include "support/oven.h"

#include <stdlib.h>
#include <string.h>

static const walker_script steady = {.name = "steady", .stretches = {{5, 1.3f, 0, 0}}};

static int32_t frames_of(const amble_set *set, int32_t clip) {
    return set->clips[clip].frame_count;
}

/* The furthest apart that a joint is in the first clips of two sets, away from their ends. */
static float worst_difference(const amble_set *a, const amble_set *b) {
    assert_int_equal(frames_of(a, 0), frames_of(b, 0));
    float worst = 0;
    for (int32_t frame = 15; frame < frames_of(a, 0) - 15; frame++) {
        amb_joints ours = stored_joints(a, 0, frame), theirs = stored_joints(b, 0, frame);
        for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
            worst = amb_max(worst, vec3_distance(ours.positions[role], theirs.positions[role]));
        }
    }
    return worst;
}

static float highest_hand(const amble_set *set) {
    float highest = 0;
    for (int32_t clip = 0; clip < set->clip_count; clip++) {
        for (int32_t frame = 0; frame < frames_of(set, clip); frame++) {
            highest = amb_max(highest, stored_joints(set, clip, frame).positions[AMBLE_ROLE_LEFT_HAND].y);
        }
    }
    return highest;
}

static void clean_takes_are_kept_whole_and_draw_no_note(void **state) {
    (void)state;
    oven work;
    open_oven(&work);
    float seconds = 0;
    for (size_t i = 0; i < WALKER_SPRINTS; i++) {
        add_take(&work, &walker_repertoire[i], NULL);
        for (size_t stretch = 0; stretch < WALKER_STRETCHES; stretch++) {
            seconds += walker_repertoire[i].stretches[stretch].seconds;
        }
    }
    assert_near(info_of(finish_oven(&work)).performed_seconds, seconds, 0.1);
    assert_string_equal(work.notes, "");
    assert_true(work.baked.compression_error > 0 && work.baked.compression_error < 0.002f);
    assert_true(info_of(work.set).id == info_of(generated_set(WALKER_SPRINTS)).id); /* baked apart */
    close_oven(&work);
}

/* Above the hips nothing is cleaned in a take that is not mirrored, so what differs is compression. */
static void the_stored_body_is_within_two_millimetres_of_the_source(void **state) {
    (void)state;
    amble_source source = usual_source();
    source.mirror = false;
    const walker_script *script = &walker_repertoire[WALKER_WALKS - 1];
    oven work;
    amble_set *set = bake_take(&work, script, &source);
    amble_clip *clip = walker_perform(source.rig, script);
    amble_rig_info rig;
    amble_rig_get_info(source.rig, &rig, sizeof rig);
    for (int32_t frame = 0; frame < frames_of(set, 0); frame++) {
        amble_transform joints[MOST_JOINTS];
        amb_pose pose;
        amb_joints given, stored = stored_joints(set, 0, frame);
        amble_clip_sample(clip, &rig.skeleton, (float)frame / 30, joints);
        amb_rig_read_pose(source.rig, joints, &pose);
        amb_figure_joints(amb_rig_build(source.rig), &pose, &given);
        amble_quat turn = quat_mul(stored.rotations[0], quat_inverse(given.rotations[0]));
        for (size_t role = 0; role < AMBLE_ROLE_LEFT_UPPER_LEG; role++) {
            assert_below(vec3_distance(quat_rotate(turn, vec3_sub(given.positions[role], given.positions[0])),
                                       vec3_sub(stored.positions[role], stored.positions[0])),
                         0.002);
        }
    }
    free(clip);
    close_oven(&work);
}

static void performers_of_other_sizes_and_units_end_on_the_leads_skeleton(void **state) {
    (void)state;
    amble_source small = usual_source();
    amble_rig *rig = walker_rig(0.7f, 0.01f);
    small.rig = rig;
    oven work;
    open_oven(&work);
    add_take(&work, &(walker_script){.name = "small", .stretches = {{3, 0.91f, 0, 0}}}, &small);
    add_take(&work, &steady, NULL);
    amble_set *set = finish_oven(&work);
    assert_near(info_of(set).leg_length, amb_rig_build(usual_rig())->leg, 1e-4);
    assert_near(clip_of(set, 0).speed, 0.91 / 0.7, 0.04); /* its strides grow with its legs */
    assert_near(stored_joints(set, 0, 45).positions[AMBLE_ROLE_HEAD].y,
                stored_joints(set, 1, 45).positions[AMBLE_ROLE_HEAD].y, 0.04);
    amble_rig_release(rig);
    close_oven(&work);
}

static void a_calibration_pose_and_a_gesture_are_left_out_unless_asked_for(void **state) {
    (void)state;
    walker_script script = {
        .name = "wave", .stretches = {{8, 1, 0, 0}}, .gesture_at = 4, .calibration = true};
    oven work;
    amble_set *set = bake_take(&work, &script, NULL);
    assert_contains(work.notes, "\"wave\": left out a calibration pose");
    assert_contains(work.notes, "gesture");
    assert_below(highest_hand(set), 1.1);
    assert_near(info_of(set).performed_seconds, 6.8, 0.7);
    assert_false(clip_of(set, 1).loop); /* the second piece */
    close_oven(&work);

    amble_source source = usual_source();
    source.trim = false;
    set = bake_take(&work, &script, &source);
    assert_null(strstr(work.notes, "left out"));
    assert_true(highest_hand(set) > 1.6f);
    assert_near(info_of(set).performed_seconds, 8, 0.01);
    close_oven(&work);
}

static void a_raised_sunken_or_drifting_floor_is_levelled(void **state) {
    (void)state;
    static const float floors[][2] = {{0.4f, 0}, {-0.07f, 0}, {0.1f, 0.03f}};
    amble_set *level = set_of_script(&steady);
    for (size_t i = 0; i < COUNT_OF(floors); i++) {
        walker_script script = steady;
        script.floor_height = floors[i][0];
        script.floor_drift = floors[i][1];
        amble_set *set = set_of_script(&script);
        assert_below(worst_difference(set, level), 0.025);
        amble_set_release(set);
    }
    amble_set_release(level);
}

static void feet_that_slip_in_the_source_are_still_and_on_the_floor_in_the_set(void **state) {
    (void)state;
    walker_script script = steady;
    script.slip = 0.15f;
    amble_set *set = set_of_script(&script);
    float slip = 0, down = 0;
    for (int32_t frame = 15; frame < frames_of(set, 0) - 15; frame++) {
        amb_moment now = {set->clips, (float)frame, false}, next = {set->clips, (float)frame + 1, false};
        if (amb_sample_footfall(now, AMB_LEFT).down && amb_sample_footfall(next, AMB_LEFT).down) {
            amb_footwork from = amb_sample_footwork(now), to = amb_sample_footwork(next);
            amble_vec3 before = amb_foot_print(&set->build.sole, &from.feet[AMB_LEFT]);
            amble_vec3 after = vec3_yaw(amb_foot_print(&set->build.sole, &to.feet[AMB_LEFT]),
                                        amb_sincos(from.travel.y / 30));
            slip += vec3_distance(vec3_add_scaled(after, vec3_flat(from.travel), 1.0f / 30), before);
            down += 1.0f / 30;
            assert_near(before.y, 0, 0.012);
        }
    }
    assert_near(down, 2.3, 0.5); /* of four seconds */
    assert_below(slip / down, script.slip / 4);
    amble_set_release(set);
}

static void a_glitch_is_smoothed_over_and_noted(void **state) {
    (void)state;
    walker_script script = steady;
    script.glitch_at = 2; /* it throws the head 0.15 m */
    oven work;
    amble_set *set = bake_take(&work, &script, NULL);
    assert_contains(work.notes, "smoothed over 1 glitch");
    for (int32_t frame = 50; frame < 70; frame++) {
        assert_near(stored_joints(set, 0, frame + 1).positions[AMBLE_ROLE_HEAD].x,
                    stored_joints(set, 0, frame).positions[AMBLE_ROLE_HEAD].x, 0.025);
    }
    close_oven(&work);
}

static bool has_loop(const amble_set *set, const char *part, float speed, float direction) {
    for (int32_t i = 0; i < set->clip_count; i++) {
        amble_clip_info clip = clip_of(set, i);
        if (clip.loop && strcmp(clip.part, part) == 0 && fabsf(clip.speed - speed) <= 0.04f * speed &&
            fabsf(amb_wrap(clip.direction - direction)) < 0.05f) {
            return true;
        }
    }
    return false;
}

static void loops_are_found_at_the_speeds_and_directions_performed(void **state) {
    (void)state;
    const amble_set *set = generated_set(WALKER_SPRINTS);
    assert_true(has_loop(set, "stand", 0, 0));
    assert_true(has_loop(set, "walk", 0.8f, 0));
    assert_true(has_loop(set, "walk", 1.33f, 0));
    assert_true(has_loop(set, "walk", 0.9f, AMB_PI));
    assert_true(has_loop(set, "walk", 0.7f, AMB_PI / 2));
    assert_true(has_loop(set, "run", 3.3f, 0) || has_loop(set, "run", 3, 0));
    assert_true(has_loop(set, "sprint", 6, 0));
}

static void a_loops_seam_is_no_rougher_than_the_rest_of_it(void **state) {
    (void)state;
    const amble_set *set = generated_set(WALKER_SPRINTS);
    for (int32_t clip = 0; clip < set->clip_count; clip++) {
        float steps[2] = {0}; /* within it, and over the seam */
        for (int32_t frame = 0; clip_of(set, clip).loop && frame < frames_of(set, clip); frame++) {
            amb_joints from = stored_joints(set, clip, frame), to = stored_joints(set, clip, frame + 1);
            float *step = &steps[frame + 1 == frames_of(set, clip)];
            for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
                *step = amb_max(*step, vec3_distance(from.positions[role], to.positions[role]));
            }
        }
        assert_below(steps[1], 1.2f * steps[0] + 0.001f);
    }
}

static void takes_are_sorted_into_parts_by_what_they_do(void **state) {
    (void)state;
    static const char *const parts[WALKER_SPRINTS] = {"stand", "stand", "walk", "walk", "walk",
                                                      "walk",  "walk",  "run",  "run",  "sprint"};
    for (int32_t i = 0; i < WALKER_SPRINTS; i++) {
        amble_clip_info clip = clip_of(generated_set(WALKER_SPRINTS), i);
        assert_string_equal(clip.name, walker_repertoire[i].name);
        assert_string_equal(clip.part, parts[i]);
    }
}

static bool lacks(const amble_coverage *coverage, const char *words) {
    bool found = false;
    for (int32_t i = 0; i < coverage->lack_count; i++) {
        found = found || strstr(coverage->lacks[i], words);
    }
    return found;
}

static void coverage_says_what_a_set_holds_and_lacks(void **state) {
    (void)state;
    amble_coverage full = coverage_of(generated_set(WALKER_SPRINTS));
    const amble_gait_coverage *walk = &full.gaits[AMBLE_GAIT_WALK];
    assert_true(walk->slowest > 0.3f && walk->slowest < 0.85f); /* a stop may yield a slower loop */
    assert_near(walk->fastest, 1.35, 0.05);
    assert_near(walk->backward, 0.9, 0.05);
    assert_near(walk->left, 0.7, 0.05);
    assert_near(walk->right, 0.7, 0.05);
    assert_int_equal(walk->starts, 8); /* four takes, and their mirror images */
    assert_int_equal(walk->stops, 8);
    assert_int_equal(walk->turns, 4);
    assert_int_equal(full.gaits[AMBLE_GAIT_STAND].turns, 4);
    assert_near(full.gaits[AMBLE_GAIT_SPRINT].fastest, 6, 0.2);
    assert_int_equal(full.lack_count, 2);
    assert_true(lacks(&full, "No jump or fall") && lacks(&full, "No landing"));

    amble_set *set = set_of_script(&steady);
    amble_coverage bare = coverage_of(set);
    static const char *const missing[] = {"No idle", "No starts",  "No stops",     "No turns",
                                          "No run",  "No backing", "No side steps"};
    for (size_t i = 0; i < COUNT_OF(missing); i++) {
        assert_true(lacks(&bare, missing[i]));
    }
    assert_false(lacks(&bare, "No walk") || lacks(&bare, "No steady walk"));
    amble_set_release(set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clean_takes_are_kept_whole_and_draw_no_note),
        cmocka_unit_test(the_stored_body_is_within_two_millimetres_of_the_source),
        cmocka_unit_test(performers_of_other_sizes_and_units_end_on_the_leads_skeleton),
        cmocka_unit_test(a_calibration_pose_and_a_gesture_are_left_out_unless_asked_for),
        cmocka_unit_test(a_raised_sunken_or_drifting_floor_is_levelled),
        cmocka_unit_test(feet_that_slip_in_the_source_are_still_and_on_the_floor_in_the_set),
        cmocka_unit_test(a_glitch_is_smoothed_over_and_noted),
        cmocka_unit_test(loops_are_found_at_the_speeds_and_directions_performed),
        cmocka_unit_test(a_loops_seam_is_no_rougher_than_the_rest_of_it),
        cmocka_unit_test(takes_are_sorted_into_parts_by_what_they_do),
        cmocka_unit_test(coverage_says_what_a_set_holds_and_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
