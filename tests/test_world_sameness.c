/* What must not change a single bit of a character's motion. */
#include "base/hash.h"
#include "support/scene.h"
#include "support/threads.h"

enum { CROWD = 9, STEPS = 400 };

/* A hash of the states and events of a crowd under random calls, and of its last poses. */
static uint64_t play_crowd(const amble_world_desc *desc, amble_set *set, bool reads) {
    amble_set *sets[2] = {set, generated_set(WALKER_WALKS)};
    amble_character_desc character = character_on(set);
    character.tuning.walker.solid = true;
    scene play = open_scene_with(desc, &character);
    amble_id ids[CROWD] = {play.id};
    for (size_t i = 1; i < CROWD; i++) {
        ids[i] = amble_spawn(play.world, &character, NULL);
    }
    random_source random = {6};
    uint64_t hash = 0;
    for (int32_t step = 0; step < STEPS; step++) {
        if (step % 2 == 0) {
            make_random_call(play.world, ids, CROWD, sets, &random);
        }
        assert_ok(amble_step(play.world, random_between(&random, 0, 0.04f)));
        amble_events events = amble_get_events(play.world);
        hash = amb_hash(hash ^ amble_world_hash(play.world), events.items,
                        (size_t)events.count * sizeof *events.items);
        for (size_t i = 0; i < CROWD; i++) {
            play.id = ids[i];
            if (reads) {
                pose_hash(&play, (float)(step % 3) / 2);
                assert_ok(amble_get_path(play.world, play.id, &(amble_path_point){.seconds = 1}, 1));
            }
            hash ^= step % 50 == 49 ? pose_hash(&play, 0.7f) : 0;
        }
    }
    amble_world_destroy(play.world);
    return hash;
}

static void posing_or_not_changes_nothing(void **state) {
    (void)state;
    amble_set *set = generated_set(WALKER_SPRINTS);
    yard court = open_court((amble_point){0});
    amble_world_desc desc = small_world();
    desc.physics = &court.physics;
    assert_true(play_crowd(&desc, set, true) == play_crowd(&desc, set, false));
    amble_level_destroy(court.level);
}

static void threads_change_nothing(void **state) {
    (void)state;
    amble_set *set = generated_set(WALKER_SPRINTS);
    amble_world_desc desc = small_world();
    yard court = open_court((amble_point){0});
    desc.physics = &court.physics;
    uint64_t on_one = play_crowd(&desc, set, false);
    int32_t calls = 0;
    desc.parallel_for = run_on_two_threads;
    desc.parallel_user = &calls;
    assert_true(play_crowd(&desc, set, false) == on_one);
    assert_true(calls >= STEPS - 2);
    amble_level_destroy(court.level);
}

static void assert_every_simd_path_agrees(amble_set *set) {
    amble_world_desc desc = small_world();
    uint64_t best = play_crowd(&desc, set, false);
    for (desc.simd = AMBLE_SIMD_SCALAR; desc.simd <= AMBLE_SIMD_WASM; desc.simd++) {
        if (amble_simd_available(desc.simd)) {
            assert_true(play_crowd(&desc, set, false) == best);
        } else {
            amble_error error = {0};
            assert_null(amble_world_create(&desc, &error));
            assert_int_equal(error.status, AMBLE_ERROR_UNSUPPORTED);
        }
    }
}

static void every_simd_path_gives_the_same_motion(void **state) {
    (void)state;
    assert_every_simd_path_agrees(generated_set(WALKER_SPRINTS));
}

static void every_simd_path_gives_the_same_motion_on_the_everyday_set(void **state) {
    (void)state;
    assert_every_simd_path_agrees(everyday_set());
}

static void assert_move_alike(const scene *a, const scene *b) {
    random_source random = {7};
    amble_vec3 apart = point_sub(motion_of(a).position, motion_of(b).position);
    for (int32_t wish = 0; wish < 12; wish++) {
        amble_vec3 velocity = toward(random_between(&random, -3, 3), (float)(wish % 4));
        assert_ok(amble_move(a->world, a->id, velocity));
        assert_ok(amble_move(b->world, b->id, velocity));
        pass(a, 0.8f);
        pass(b, 0.8f);
        assert_true(pose_hash(a, 0.5f) == pose_hash(b, 0.5f));
    }
    amble_point ours = motion_of(a).position, theirs = motion_of(b).position;
    assert_below(vec3_length(point_sub(ours, point_add(theirs, apart))), 1e-6);
    amble_world_destroy(a->world);
    amble_world_destroy(b->world);
}

static void neighbours_change_nothing(void **state) {
    (void)state;
    amble_character_desc desc = character_on(generated_set(WALKER_SPRINTS));
    scene crowded = open_scene(generated_set(WALKER_WALKS));
    assert_ok(amble_move(crowded.world, crowded.id, toward(1, 1)));
    pass(&crowded, 0.73f);
    desc.seed = 12;
    crowded.id = amble_spawn(crowded.world, &desc, NULL);
    scene alone = open_scene_with(NULL, &desc);
    assert_move_alike(&crowded, &alone);
}

static void a_hundred_kilometres_out_the_pose_is_the_same(void **state) {
    (void)state;
    amble_character_desc desc = character_on(generated_set(WALKER_SPRINTS));
    scene near = open_scene_with(NULL, &desc);
    desc.position = (amble_point){1e5, 3000, -1e5};
    scene far = open_scene_with(NULL, &desc);
    assert_move_alike(&far, &near);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(posing_or_not_changes_nothing),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(every_simd_path_gives_the_same_motion),
        cmocka_unit_test(every_simd_path_gives_the_same_motion_on_the_everyday_set),
        cmocka_unit_test(neighbours_change_nothing),
        cmocka_unit_test(a_hundred_kilometres_out_the_pose_is_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
