/* The world's calls: what they refuse, and what they leave alone. */
#include "support/scene.h"

#include <stdlib.h>
#include <string.h>

/* The call must fail so, and change nothing. */
#define assert_refused(play, call, status)                                                                   \
    do {                                                                                                     \
        uint64_t hash_before = amble_world_hash((play).world);                                               \
        assert_int_equal((call), (status));                                                                  \
        assert_true(amble_world_hash((play).world) == hash_before);                                          \
    } while (0)

static scene walking_scene(void) {
    scene play = open_scene(generated_set(WALKER_WALKS));
    assert_ok(amble_move(play.world, play.id, toward(1, 1.2f)));
    pass(&play, 1);
    return play;
}

static void assert_all_calls_refused(amble_world *world, amble_id id, amble_status status) {
    amble_tuning tuning = character_on(NULL).tuning;
    amble_path_point point = {.seconds = 1};
    amble_motion motion;
    amble_placement placement;
    amble_transform joints[MOST_JOINTS];
    amble_matrix matrices[MOST_JOINTS];
    uint64_t hash = amble_world_hash(world);
    const amble_status results[] = {
        amble_despawn(world, id),
        amble_give_sets(world, id, NULL, NULL),
        amble_get_tuning(world, id, &tuning),
        amble_tune(world, id, &tuning),
        amble_move(world, id, VEC3_X),
        amble_move_facing(world, id, VEC3_X, 0),
        amble_place(world, id, point.position, 0),
        amble_teleport(world, id, point.position, 0, false),
        amble_jump(world, id, 1),
        amble_get_path(world, id, &point, 1),
        amble_move_along(world, id, &point, 1),
        amble_get_motion(world, id, &motion, sizeof motion),
        amble_pose(world, id, NULL, joints, MOST_JOINTS),
        amble_pose_matrices(world, id, NULL, matrices, MOST_JOINTS),
        amble_get_placement(world, id, NULL, &placement),
    };
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        assert_int_equal(results[i], status);
    }
    assert_true(amble_world_hash(world) == hash);
}

static void a_stale_id_is_refused_even_when_its_slot_is_taken_again(void **state) {
    (void)state;
    scene play = walking_scene();
    amble_character_desc desc = character_on(NULL);
    assert_ok(amble_despawn(play.world, play.id));
    assert_all_calls_refused(play.world, play.id, AMBLE_ERROR_STALE_ID);
    amble_id next = amble_spawn(play.world, &desc, NULL);
    const amble_id stale[] = {play.id, 0, next + 1, UINT64_MAX};
    for (size_t i = 0; i < COUNT_OF(stale); i++) {
        assert_all_calls_refused(play.world, stale[i], AMBLE_ERROR_STALE_ID);
    }
    assert_all_calls_refused(NULL, next, AMBLE_ERROR_ARGUMENT);
    assert_ok(amble_move(play.world, next, VEC3_X));
    amble_world_destroy(play.world);
}

/* Each call is given `bad` for one of its numbers. */
static void assert_number_refused(scene play, float bad, amble_status status) {
    amble_path_point far = {1, 0, {0, 0, (double)bad}}, late = {.seconds = bad};
    amble_pose_options options = {sizeof options, bad};
    amble_placement placement;
    assert_refused(play, amble_move(play.world, play.id, (amble_vec3){bad, 0, 0}), status);
    assert_refused(play, amble_move_facing(play.world, play.id, (amble_vec3){0, 0, bad}, 0), status);
    assert_refused(play, amble_place(play.world, play.id, far.position, 0), status);
    assert_refused(play, amble_teleport(play.world, play.id, far.position, 0, true), status);
    assert_refused(play, amble_jump(play.world, play.id, bad), status);
    assert_refused(play, amble_move_along(play.world, play.id, &far, 1), status);
    assert_refused(play, amble_move_along(play.world, play.id, &late, 1), status);
    assert_refused(play, amble_get_path(play.world, play.id, &late, 1), status);
    assert_refused(play, amble_get_placement(play.world, play.id, &options, &placement), status);
    assert_refused(play, amble_step(play.world, bad), status);
    for (size_t field = 0; field < 11; field++) {
        amble_character_desc desc = character_on(NULL);
        amble_tuning *tuning = &desc.tuning;
        float *fields[] = {&tuning->leash,
                           &tuning->responsiveness,
                           &tuning->warp.shortest_stride,
                           &tuning->warp.longest_stride,
                           &tuning->warp.orientation,
                           &tuning->walker.radius,
                           &tuning->walker.height,
                           &tuning->walker.step_height,
                           &tuning->walker.steepest,
                           &tuning->walker.gravity};
        if (field < COUNT_OF(fields)) {
            *fields[field] = bad;
            assert_refused(play, amble_tune(play.world, play.id, tuning), status);
        } else {
            desc.position = far.position;
        }
        amble_error error = {0};
        assert_refused(play, amble_spawn(play.world, &desc, &error), 0);
        assert_int_equal(error.status, status);
    }
}

static void numbers_that_are_not_finite_or_in_range_change_nothing(void **state) {
    (void)state;
    scene play = walking_scene();
    assert_number_refused(play, NAN, AMBLE_ERROR_NOT_FINITE);
    assert_number_refused(play, INFINITY, AMBLE_ERROR_NOT_FINITE);
    assert_number_refused(play, -3e38f, AMBLE_ERROR_RANGE);
    assert_refused(play, amble_move_facing(play.world, play.id, VEC3_X, NAN), AMBLE_ERROR_NOT_FINITE);
    assert_refused(play, amble_place(play.world, play.id, (amble_point){0}, NAN), AMBLE_ERROR_NOT_FINITE);
    amble_path_point backward[] = {{.seconds = 0.5f}, {.seconds = 0.5f}};
    assert_refused(play, amble_move_along(play.world, play.id, backward, 2), AMBLE_ERROR_RANGE);
    assert_refused(play, amble_move_along(play.world, play.id, backward, 0), AMBLE_ERROR_ARGUMENT);
    amble_tuning tuning = character_on(NULL).tuning;
    tuning.mover = AMBLE_MOVER_GAME + 1;
    assert_refused(play, amble_tune(play.world, play.id, &tuning), AMBLE_ERROR_RANGE);
    amble_transform joints[3];
    assert_refused(play, amble_pose(play.world, play.id, NULL, joints, 3), AMBLE_ERROR_BUFFER);
    assert_refused(play, amble_pose(play.world, play.id, NULL, NULL, MOST_JOINTS), AMBLE_ERROR_ARGUMENT);
    amble_world_destroy(play.world);
}

static void calls_in_the_wrong_half_of_a_step_are_refused(void **state) {
    (void)state;
    scene play = walking_scene();
    amble_character_desc desc = character_on(NULL);
    amble_transform joints[MOST_JOINTS];
    char snapshot[4096];
    amble_error error = {0};
    assert_ok(amble_snapshot(play.world, snapshot, sizeof snapshot, NULL));
    assert_refused(play, amble_step_end(play.world), AMBLE_ERROR_ORDER);
    assert_ok(amble_step_begin(play.world, TICK));
    assert_refused(play, amble_step_begin(play.world, TICK), AMBLE_ERROR_ORDER);
    assert_refused(play, amble_step(play.world, TICK), AMBLE_ERROR_ORDER);
    assert_refused(play, amble_tune(play.world, play.id, &desc.tuning), AMBLE_ERROR_ORDER);
    assert_refused(play, amble_give_sets(play.world, play.id, NULL, NULL), AMBLE_ERROR_ORDER);
    assert_refused(play, amble_teleport(play.world, play.id, desc.position, 0, false), AMBLE_ERROR_ORDER);
    assert_refused(play, amble_pose(play.world, play.id, NULL, joints, MOST_JOINTS), AMBLE_ERROR_ORDER);
    assert_refused(play, amble_snapshot(play.world, snapshot, sizeof snapshot, NULL), AMBLE_ERROR_ORDER);
    assert_refused(play, amble_restore(play.world, snapshot, sizeof snapshot, NULL), AMBLE_ERROR_ORDER);
    assert_refused(play, amble_spawn(play.world, &desc, &error), 0);
    assert_int_equal(error.status, AMBLE_ERROR_ORDER);
    assert_ok(amble_despawn(play.world, play.id)); /* as when the game's physics kills it */
    assert_ok(amble_step_end(play.world));
    assert_int_equal(amble_get_events(play.world).count, 0);
    amble_world_destroy(play.world);
}

static void a_full_world_says_so_and_has_room_again_after_a_despawn(void **state) {
    (void)state;
    amble_world_desc desc = small_world();
    amble_character_desc character = character_on(NULL);
    amble_error error = {0};
    desc.capacity = 0;
    assert_null(amble_world_create(&desc, &error));
    assert_int_equal(error.status, AMBLE_ERROR_RANGE);
    desc.capacity = 2;
    scene play = open_scene_with(&desc, &character);
    assert_true(amble_spawn(play.world, &character, NULL) != 0);
    assert_refused(play, amble_spawn(play.world, &character, &error), 0);
    assert_int_equal(error.status, AMBLE_ERROR_LIMIT);
    assert_contains(error.message, "capacity");
    assert_ok(amble_despawn(play.world, play.id));
    assert_true(amble_spawn(play.world, &character, NULL) != 0);
    amble_world_destroy(play.world);
}

static void a_shorter_struct_gets_the_defaults_and_is_not_overrun(void **state) {
    (void)state;
    amble_character_desc old;
    memset(&old, 0xFF, sizeof old);
    amble_character_defaults(&old, offsetof(amble_character_desc, tuning));
    assert_int_equal(old.tuning.mover, -1);
    old.rig = usual_rig();
    scene play = open_scene_with(NULL, &old), usual = open_scene(NULL);
    assert_true(amble_world_hash(play.world) == amble_world_hash(usual.world));

    amble_motion motion = {.rate = 77};
    assert_ok(amble_get_motion(play.world, play.id, &motion, offsetof(amble_motion, rate)));
    assert_int_equal(motion.size, offsetof(amble_motion, rate));
    assert_true(motion.rate == 77);
    amble_error error = {0};
    assert_refused(play, amble_spawn(play.world, &(amble_character_desc){.rig = play.rig}, &error), 0);
    assert_contains(error.message, "_defaults");
    amble_world_destroy(play.world);
    amble_world_destroy(usual.world);
}

static void each_allocation_can_be_refused_and_a_step_or_pose_makes_none(void **state) {
    (void)state;
    allocation_counter counter = {0};
    amble_allocator allocator = counting_allocator(&counter);
    amble_world_desc desc = small_world();
    desc.allocator = &allocator;
    yard court = open_court((amble_point){0});
    desc.physics = &court.physics;
    size_t size = 0;
    uint8_t *bytes = walker_bake(usual_rig(), walker_repertoire, WALKER_WALKS, &size);
    amble_character_desc character = character_on(amble_set_load(bytes, size, &allocator, NULL));
    free(bytes);
    character.tuning.walker.solid = true;
    size_t blocks_of_set = counter.live_blocks;
    scene play = {.rig = character.rig};
    for (size_t refused = 1; !play.id; refused++) {
        amble_world_destroy(play.world);
        assert_int_equal(counter.live_blocks, blocks_of_set);
        amble_error error = {0};
        counter.refuse_from = counter.calls + refused;
        play.world = amble_world_create(&desc, &error);
        play.id = play.world ? amble_spawn(play.world, &character, &error) : 0;
        assert_int_equal(error.status, play.id ? AMBLE_OK : AMBLE_ERROR_MEMORY);
    }
    size_t calls = counter.calls;
    for (int32_t turn = 0; turn < 4; turn++) {
        assert_ok(amble_move(play.world, play.id, toward(2 * (float)turn, 1.2f)));
        watch(&play, 1);
        pose_hash(&play, 0.3f);
    }
    assert_int_equal(counter.calls, calls);
    amble_set_release(character.set);
    close_scene_in(&court, &play);
    assert_int_equal(counter.live_blocks, 0);
}

static void a_long_step_is_cut_and_says_so_and_an_empty_one_does_nothing(void **state) {
    (void)state;
    scene play = walking_scene(), twin = walking_scene();
    sighting seen = {0};
    look(&play, 0, &seen);
    assert_ok(amble_step(play.world, 3600));
    look(&play, 0.25f, &seen);
    const amble_event *event = &seen.last[AMBLE_EVENT_LIMITED];
    assert_string_equal(event->name, "step");
    assert_int_equal(event->reason, AMBLE_REASON_LONG_STEP);
    assert_near(event->amount, 0.25, 0);
    assert_ok(amble_step(play.world, 0));
    assert_int_equal(amble_get_events(play.world).count, 0);
    assert_ok(amble_step(twin.world, 0.25f));
    assert_true(amble_world_hash(play.world) == amble_world_hash(twin.world));
    amble_world_destroy(play.world);
    amble_world_destroy(twin.world);
}

static void events_come_by_character_each_with_its_own_id(void **state) {
    (void)state;
    enum { CROWD = 10, MOST_EVENTS = 400 };
    scene play = open_scene(NULL);
    amble_character_desc desc = character_on(generated_set(WALKER_WALKS));
    for (int32_t i = 0; i < CROWD; i++) {
        assert_ok(amble_move(play.world, amble_spawn(play.world, &desc, NULL), toward(0, 9)));
    }
    uint64_t ids[MOST_EVENTS];
    int32_t count = 0;
    for (int32_t step = 0; step < 12; step++) {
        assert_ok(amble_step(play.world, 0.25f));
        amble_events events = amble_get_events(play.world);
        assert_true(events.dropped == 0 && count + events.count <= MOST_EVENTS);
        for (int32_t i = 0; i < events.count; i++) {
            assert_true(i == 0 || events.items[i].character >= events.items[i - 1].character);
            for (int32_t earlier = 0; earlier < count; earlier++) {
                assert_true(ids[earlier] != events.items[i].id);
            }
            ids[count++] = events.items[i].id;
        }
    }
    assert_true(count > 5 * CROWD);
    amble_world_destroy(play.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stale_id_is_refused_even_when_its_slot_is_taken_again),
        cmocka_unit_test(numbers_that_are_not_finite_or_in_range_change_nothing),
        cmocka_unit_test(calls_in_the_wrong_half_of_a_step_are_refused),
        cmocka_unit_test(a_full_world_says_so_and_has_room_again_after_a_despawn),
        cmocka_unit_test(a_shorter_struct_gets_the_defaults_and_is_not_overrun),
        cmocka_unit_test(each_allocation_can_be_refused_and_a_step_or_pose_makes_none),
        cmocka_unit_test(a_long_step_is_cut_and_says_so_and_an_empty_one_does_nothing),
        cmocka_unit_test(events_come_by_character_each_with_its_own_id),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
