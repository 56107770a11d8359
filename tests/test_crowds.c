/* Many characters: what each takes of memory, levels of detail, and posing all at once. */
#include "support/ring.h"
#include "support/theatre.h"
#include "support/threads.h"

#include <string.h>

static void steer(amble_world *world, const amble_id *ids, int32_t count, random_source *random) {
    amble_vec3 velocity = toward(random_between(random, -3, 3), 1.2f * (float)random_below(random, 4));
    assert_ok(amble_move(world, ids[random_below(random, count)], velocity));
}

static void a_walker_takes_four_kilobytes_saves_in_one_and_allocates_nothing(void **state) {
    enum { COUNT = 1000, WALKING = 40 };
    static amble_id ids[COUNT];
    allocation_counter counter = {0};
    amble_allocator allocator = counting_allocator(&counter);
    yard court = open_court((amble_point){0});
    amble_world_desc desc = small_world();
    desc.capacity = COUNT;
    desc.allocator = &allocator;
    desc.physics = &court.physics;
    amble_world *world = amble_world_create(&desc, NULL);
    amble_character_desc character = character_on(set_of(state));
    character.position.y = 0.3;
    for (size_t i = 0; i < COUNT; i++) {
        ids[i] = amble_spawn(world, &character, NULL);
    }
    assert_below(counter.live_bytes, 4096 * COUNT);
    for (size_t i = WALKING; i < COUNT; i++) {
        assert_ok(amble_despawn(world, ids[i]));
    }
    size_t calls = counter.calls;
    random_source random = {9};
    for (int32_t step = 0; step < 600; step++) {
        static uint8_t bytes[AMBLE_MOST_CHARACTER_SNAPSHOT];
        amble_id id = ids[step % WALKING];
        size_t size = 0;
        steer(world, ids, WALKING, &random);
        assert_ok(amble_step(world, TICK));
        pose_hash(&(scene){world, character.rig, id}, 0.5f);
        assert_ok(amble_write_record(world, id, bytes, sizeof bytes, &size));
        assert_ok(amble_snapshot_character(world, id, bytes, sizeof bytes, &size));
        assert_below(size, 1024);
        assert_ok(amble_restore_character(world, id, bytes, size, NULL));
    }
    assert_int_equal(counter.calls, calls);
    amble_world_destroy(world);
    amble_level_destroy(court.level);
}

/* The worst change of any joint's velocity, in metres a step, as its detail goes round or stays full. */
static float jolt_with(amble_character_desc character, const yard *ground, bool changes, float *travel) {
    scene play = open_scene_in(ground, character);
    random_source random = {4}, levels = {5};
    body_places past[3] = {0};
    float jolt = 0;
    for (int32_t step = 0; step < 2400; step++) {
        if (step % 300 == 0) {
            assert_ok(amble_move(play.world, play.id,
                                 toward(random_between(&random, -3, 3), step % 900 == 600 ? 0 : 1.3f)));
        }
        if (changes && step % 37 == 0) {
            int32_t detail = random_below(&levels, AMBLE_DETAIL_STEP_ONLY + 1);
            assert_ok(amble_set_detail(play.world, play.id, detail));
            assert_int_equal(motion_of(&play).detail, detail);
        }
        pass(&play, TICK);
        memmove(past + 1, past, 2 * sizeof *past);
        past[0] = places_of(&play, 1);
        *travel += motion_of(&play).speed * TICK;
        for (size_t role = 0; step > 2 && role < AMBLE_ROLE_COUNT; role++) {
            jolt = amb_max(jolt, vec3_distance(point_sub(past[0].roles[role], past[1].roles[role]),
                                               point_sub(past[1].roles[role], past[2].roles[role])));
        }
    }
    amble_world_destroy(play.world);
    return jolt;
}

static void assert_no_pop(amble_character_desc character) {
    yard ground = open_yard((amble_point){0});
    assert_ok(amble_level_move(ground.level, ground.floor, ground.origin, quat_about(VEC3_X, 0.2f), 0));
    float travels[2] = {0};
    float full = jolt_with(character, &ground, false, &travels[0]),
          changing = jolt_with(character, &ground, true, &travels[1]);
    print_message("The worst jolt is %.1f cm, and with changes of detail %.1f.\n", 100 * (double)full,
                  100 * (double)changing);
    assert_below(changing, full + 0.01f);
    assert_near(travels[1], travels[0], 0.1f * travels[0]);
    amble_level_destroy(ground.level);
}

static void a_change_of_detail_is_no_pop(void **state) {
    amble_character_desc character = boxer();
    character.set = set_of(state);
    assert_no_pop(character);
    character.set = *state ? quaternius_pack() : starter();
    assert_no_pop(character);
}

static int32_t rays;

static bool count_ray(void *level, amble_point from, amble_vec3 travel, amble_hit *hit) {
    amble_physics physics;
    amble_level_get_physics(level, &physics, sizeof physics);
    rays++;
    return physics.cast_ray(level, from, travel, hit);
}

static void with_no_feet_it_asks_less_of_the_ground_and_still_says_its_steps(void **state) {
    yard ground = open_yard((amble_point){0});
    ground.physics.cast_ray = count_ray;
    scene play = open_scene_in(&ground, character_on(set_of(state)));
    settle(&play, toward(0, 1.3f));
    int32_t counts[2];
    sighting seen[2];
    for (size_t i = 0; i < 2; i++) {
        rays = 0;
        seen[i] = watch(&play, 5);
        counts[i] = rays;
        assert_ok(amble_set_detail(play.world, play.id, AMBLE_DETAIL_NO_FEET));
        pass(&play, 1);
    }
    assert_true(counts[1] < counts[0] * 2 / 3);
    assert_near(seen[1].kinds[AMBLE_EVENT_STEP], seen[0].kinds[AMBLE_EVENT_STEP], 1);
    assert_int_equal(amble_set_detail(play.world, play.id, 5), AMBLE_ERROR_RANGE);
    close_scene_in(&ground, &play);
}

static void posing_many_is_posing_each(void **state) {
    enum { COUNT = 6 };
    static amble_transform joints[COUNT + 1][MOST_JOINTS];
    amble_world_desc desc = small_world();
    desc.parallel_for = run_on_two_threads;
    amble_world *world = amble_world_create(&desc, NULL);
    amble_character_desc character = character_on(set_of(state));
    amble_pose_request requests[COUNT];
    memset(joints, 0, sizeof joints);
    for (size_t i = 0; i < COUNT; i++) {
        requests[i] =
            (amble_pose_request){amble_spawn(world, &character, NULL), joints[i], .count = MOST_JOINTS};
        assert_ok(amble_move(world, requests[i].id, toward((float)i, 1.4f)));
    }
    pass(&(scene){.world = world}, 1);
    assert_ok(amble_despawn(world, requests[1].id));
    assert_ok(amble_set_detail(world, requests[2].id, AMBLE_DETAIL_STEP_ONLY));
    const amble_pose_options options = {sizeof options, 0.3f};
    assert_int_equal(amble_pose_many(world, &options, requests, COUNT), AMBLE_ERROR_STALE_ID);
    assert_true(requests[1].status == AMBLE_ERROR_STALE_ID && !requests[1].posed);
    assert_true(requests[2].status == AMBLE_OK && !requests[2].posed && joints[2][0].rotation.w == 0);
    for (size_t i = 2; i < COUNT; i++) {
        amble_placement placement;
        assert_ok(amble_get_placement(world, requests[i].id, &options, &placement));
        assert_ok(amble_pose(world, requests[i].id, &options, joints[COUNT], MOST_JOINTS));
        assert_true(requests[i].placement.position.x == placement.position.x && requests[i].posed == (i > 2));
        assert_true(i == 2 || !memcmp((const char *)joints[i], (const char *)joints[COUNT], sizeof *joints));
    }
    amble_world_destroy(world);
}

static void events_past_the_worlds_room_are_counted(void **state) {
    amble_world_desc desc = small_world();
    desc.event_capacity = 2;
    amble_world *world = amble_world_create(&desc, NULL);
    amble_character_desc character = character_on(set_of(state));
    for (size_t i = 0; i < 5; i++) {
        assert_ok(amble_move(world, amble_spawn(world, &character, NULL), VEC3_Z));
    }
    assert_ok(amble_step(world, TICK));
    assert_true(amble_get_events(world).count == 2 && amble_get_events(world).dropped == 3);
    amble_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_takes_four_kilobytes_saves_in_one_and_allocates_nothing),
        cmocka_unit_test(a_change_of_detail_is_no_pop),
        cmocka_unit_test(with_no_feet_it_asks_less_of_the_ground_and_still_says_its_steps),
        cmocka_unit_test(posing_many_is_posing_each),
        cmocka_unit_test(events_past_the_worlds_room_are_counted),
    };
    return run_on_both_sets(tests); /* the generated one, and the everyday one */
}
