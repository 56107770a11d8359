/* Clips as Mixamo hands them out, a file each, baked with no recipe. */
#include "pack_support.h"
#include "support/imports.h"
#include "support/mixamo.h"

#include <math.h>

/* Metres a second, near those of the planted feet in the pack that the files are made from. */
static const float walk_speed = 1.09f, run_speed = 6.1f;

static const char *bake_files(bool travels, bool posed) {
    amble_file *pack = read_file(quaternius_file(), NULL);
    amble_rig_desc desc;
    amble_file_rig_defaults(pack, &desc, sizeof desc);
    amble_rig *rig = amble_rig_create(&desc, NULL);
    assert_non_null(rig);
    const char *idle = write_mixamo("Idle.fbx", &pack->model, rig, "Idle_Loop", (mixamo_form){0, posed});
    const char *walk = write_mixamo("Walking.fbx", &pack->model, rig, "Walk_Loop",
                                    (mixamo_form){travels ? walk_speed : 0, posed});
    const char *run = write_mixamo("Running.fbx", &pack->model, rig, "Jog_Fwd_Loop",
                                   (mixamo_form){travels ? run_speed : 0, posed});
    amble_rig_release(rig);
    amble_file_destroy(pack);
    amble_file_destroy(read_file(idle, NULL)); /* skips in a build that reads no FBX */
    const char *path = scratch_path("mixamo.amble");
    assert_done(run_amble("bake", idle, walk, run, "-o", path));
    return path;
}

static void assert_gait(const json_t *clip, const char *gait, float speed) {
    assert_string_equal(text_at(clip, "kind"), "gait");
    assert_string_equal(text_at(clip, "gait"), gait);
    assert_string_equal(text_at(clip, "stance"), "");
    assert_near(number_at(clip, "speed"), speed, 0.1f * speed);
    assert_near(number_at(clip, "direction"), 0, 0.05);
}

static double toes_speed(const json_t *trace, size_t row, const char *toes) {
    const json_t *now = json_object_get(json_array_get(trace, row), "joints");
    const json_t *before = json_object_get(json_array_get(trace, row - 1), "joints");
    return 60 * hypot(item_at(now, toes, 0) - item_at(before, toes, 0),
                      item_at(now, toes, 2) - item_at(before, toes, 2));
}

static void assert_it_walks(const char *path) {
    const json_t *set = inspected(path);
    assert_string_equal(text_at(clip_named(set, "Idle"), "kind"), "idle");
    assert_gait(clip_named(set, "Walking"), "walk", walk_speed);
    assert_gait(clip_named(set, "Running"), "run", run_speed);

    const json_t *trace =
        play_with(path, "{'seconds': 7, 'script': [{'t': 0, 'do': 'move', 'velocity': [0, 1.1]},"
                        "{'t': 4, 'do': 'move', 'velocity': [0, 4]}]}");
    assert_near(item_at(json_array_get(trace, 240), "position", 2) -
                    item_at(json_array_get(trace, 120), "position", 2),
                2.2, 0.1);
    assert_near(number_at(last_row(trace), "speed"), 4, 0.4);
    size_t planted = 0;
    for (size_t row = 121; row <= 240; row++) {
        const json_t *joints = json_object_get(json_array_get(trace, row), "joints");
        planted += fmin(toes_speed(trace, row, "leftToes"), toes_speed(trace, row, "rightToes")) < 0.15;
        assert_true(item_at(joints, "leftHand", 1) < item_at(joints, "spine", 1)); /* out of the T-pose */
        assert_near(fmin(item_at(joints, "leftToes", 1), item_at(joints, "rightToes", 1)), 0.03, 0.04);
    }
    assert_in_range(planted, 90, 120);
}

static void clips_in_place_give_a_character_that_walks(void **state) {
    (void)state;
    assert_it_walks(bake_files(false, false));
}

static void so_do_clips_whose_hips_travel(void **state) {
    (void)state;
    assert_it_walks(bake_files(true, false));
}

static void so_do_files_whose_joints_rest_in_their_first_frame(void **state) {
    (void)state;
    assert_it_walks(bake_files(false, true));
    assert_it_walks(bake_files(true, true));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_in_place_give_a_character_that_walks),
        cmocka_unit_test(so_do_clips_whose_hips_travel),
        cmocka_unit_test(so_do_files_whose_joints_rest_in_their_first_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
