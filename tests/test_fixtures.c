/* What version 1 wrote still opens, whole. A later release may move these characters a little otherwise, so
 * nothing here holds them to their bits. */
#include "support/museum.h"

#include <math.h>
#include <string.h>

static void pass(amble_world *world, float seconds) {
    for (int frame = 0; frame < (int)(seconds * 60); frame++) {
        assert_int_equal(amble_step(world, 1.0f / 60), AMBLE_OK);
    }
}

static amble_motion motion_of(const amble_world *world, amble_id id) {
    amble_motion motion;
    assert_int_equal(amble_get_motion(world, id, &motion, sizeof motion), AMBLE_OK);
    return motion;
}

static amble_id spawn_bare(amble_world *world, const museum *kept) {
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    desc.rig = kept->person;
    return amble_spawn(world, &desc, NULL);
}

static void the_starter_set_has_all_that_it_had(void **state) {
    const museum *kept = *state;
    amble_set_info info;
    amble_set_get_info(kept->starter, &info, sizeof info);
    assert_int_equal(info.format_version, 1);
    assert_int_equal(info.clip_count, 71);
    int32_t kinds[AMBLE_KIND_COUNT] = {0}, markers = 0;
    float seconds = 0;
    for (int32_t i = 0; i < info.clip_count; i++) {
        amble_clip_info clip;
        assert_int_equal(amble_set_get_clip(kept->starter, i, &clip, sizeof clip), AMBLE_OK);
        kinds[clip.kind]++;
        markers += clip.marker_count;
        seconds += clip.seconds;
    }
    assert_int_equal(kinds[AMBLE_KIND_GET_UP], 6);
    assert_int_equal(kinds[AMBLE_KIND_SEATED], 5);
    assert_int_equal(markers, 71);
    assert_near(seconds, 138.73, 0.1);
}

static void everyone_in_the_world_goes_on_with_what_they_were_doing(void **state) {
    const museum *kept = *state;
    amble_world *world = museum_world(kept, NULL);
    amble_id ids[MUSEUM_CAST];
    for (size_t who = 0; who < MUSEUM_CAST; who++) {
        ids[who] = spawn_bare(world, kept);
    }
    size_t size = 0;
    const char *bytes = museum_file("world.snapshot", &size);
    amble_error error = {0};
    amble_restore(world, bytes, size, &error);
    assert_string_equal(error.message, "");
    assert_near(amble_get_clock(world), 3, 1e-3);
    assert_ptr_equal(amble_get_rig(world, ids[MUSEUM_BEAST]), kept->beast);

    amble_point walker = motion_of(world, ids[MUSEUM_WALKER]).position;
    amble_point beast = motion_of(world, ids[MUSEUM_BEAST]).position;
    pass(world, 5);
    assert_near(motion_of(world, ids[MUSEUM_WALKER]).position.z - walker.z, 5 * 1.4, 0.3);
    assert_near(motion_of(world, ids[MUSEUM_BEAST]).position.z - beast.z, 5 * 1.2, 0.3);
    amble_point goer = motion_of(world, ids[MUSEUM_GOER]).position;
    assert_near(hypot(goer.x + 4, goer.z + 24), 0, 0.05);
    assert_int_equal(motion_of(world, ids[MUSEUM_RIDER]).state, AMBLE_STATE_SEATED);
    assert_int_equal(motion_of(world, ids[MUSEUM_FALLER]).state, AMBLE_STATE_DOWN);

    assert_int_equal(amble_recover(world, ids[MUSEUM_FALLER], AMBLE_RECOVERY_GET_UP), AMBLE_OK);
    pass(world, 8);
    assert_int_equal(motion_of(world, ids[MUSEUM_FALLER]).state, AMBLE_STATE_IDLE);
    amble_world_destroy(world);
}

static void the_walker_is_in_mid_stride_and_still_looks_aside(void **state) {
    const museum *kept = *state;
    amble_world *world = museum_world(kept, NULL);
    amble_id id = spawn_bare(world, kept);
    size_t size = 0;
    const char *bytes = museum_file("walker.snapshot", &size);
    assert_int_equal(amble_restore_character(world, id, bytes, size, NULL), AMBLE_OK);
    amble_motion motion = motion_of(world, id);
    assert_near(motion.position.x, -8, 0.1);
    assert_near(motion.speed, 1.4, 0.3);

    amble_rig_info info;
    amble_rig_get_info(kept->person, &info, sizeof info);
    amble_matrix joints[128];
    assert_int_equal(amble_pose_matrices(world, id, NULL, joints, COUNT_OF(joints)), AMBLE_OK);
    assert_true(joints[info.roles[AMBLE_ROLE_HEAD]].m[8] > 0.7f);
    amble_world_destroy(world);
}

static void the_machine_keeps_its_shape(void **state) {
    const museum *kept = *state;
    float gap = 0;
    amble_machine_get_gap(kept->block, NULL, (amble_vec3){0, 0.1f, 0}, 0.05f, &gap);
    assert_near(gap, 0.15, 0.01);
}

int main(void) {
    museum kept = open_museum();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(the_starter_set_has_all_that_it_had, &kept),
        cmocka_unit_test_prestate(everyone_in_the_world_goes_on_with_what_they_were_doing, &kept),
        cmocka_unit_test_prestate(the_walker_is_in_mid_stride_and_still_looks_aside, &kept),
        cmocka_unit_test_prestate(the_machine_keeps_its_shape, &kept),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    close_museum(&kept);
    return failures;
}
