/* Snapshots: replay, new worlds, damage and forgery. */
#include "base/hash.h"
#include "support/theatre.h"
#include "world/world.h"

#include <string.h>

enum { CROWD = 4 };

/* All that a game would roll back. */
typedef struct game {
    scene play;
    amble_id ids[CROWD];
    amble_set *sets[2];
    random_source random;
    const yard *court; /* may be null */
    float clock;
    bool acts; /* its calls also name the generated pack's clips */
} game;

typedef struct saved {
    size_t size;
    uint8_t bytes[(CROWD + 1) * (sizeof(amb_state) + sizeof(amb_body))];
} saved;

static game open_game_in(const yard *court, amble_set *set, uint64_t seed) {
    amble_character_desc desc = character_on(set);
    desc.tuning.walker.solid = court != NULL;
    game all = {court ? open_scene_in(court, desc) : open_scene(set),
                .sets = {set, generated_set(WALKER_WALKS)}, .random = {seed}, .court = court};
    for (size_t i = 0; i < CROWD; i++) {
        all.ids[i] = i ? amble_spawn(all.play.world, &desc, NULL) : all.play.id;
    }
    return all;
}

static game open_game(amble_set *set, uint64_t seed) {
    return open_game_in(NULL, set, seed);
}

static uint64_t hash_poses(game *all) {
    uint64_t hash = 0;
    for (size_t i = 0; i < CROWD; i++) {
        all->play.id = all->ids[i];
        hash = amb_hash_mix(hash ^ pose_hash(&all->play, (float)i / (CROWD - 1)));
    }
    return hash;
}

/* Returns a hash of every state, event and pose on the way. */
static uint64_t play_on(game *all, int32_t steps) {
    static const float lengths[] = {0, 3e-5f, 0.004f, TICK, TICK, TICK, 0.033f, 0.033f, 0.1f, 0.3f};
    amble_world *world = all->play.world;
    uint64_t hash = hash_poses(all);
    for (; steps > 0; steps--) {
        float seconds = lengths[random_below(&all->random, COUNT_OF(lengths))];
        all->clock += seconds;
        if (all->court) {
            yard_sway(all->court, all->clock, seconds);
        }
        assert_ok(amble_step(world, seconds));
        amble_events events = amble_get_events(world);
        hash = amb_hash(hash ^ amble_world_hash(world) ^ hash_poses(all), events.items,
                        (size_t)events.count * sizeof *events.items);
        if (random_below(&all->random, 2)) {
            make_random_call(world, all->ids, CROWD, all->sets, &all->random);
        }
        if (random_below(&all->random, 8) == 0) {
            ride_at_random(world, all->ids[random_below(&all->random, CROWD)], &all->random);
        }
        if (all->acts && random_below(&all->random, 2)) {
            make_random_pack_call(world, all->ids, CROWD, &all->random);
        }
    }
    return hash;
}

static saved save(const game *all) {
    saved snapshot = {.size = amble_snapshot_size(all->play.world)};
    assert_int_equal(amble_snapshot(all->play.world, snapshot.bytes, snapshot.size - 1, NULL),
                     AMBLE_ERROR_BUFFER);
    assert_ok(amble_snapshot(all->play.world, snapshot.bytes, sizeof snapshot.bytes, NULL));
    return snapshot;
}

static void restore(amble_world *world, const saved *snapshot) {
    amble_error error = {0};
    amble_restore(world, snapshot->bytes, snapshot->size, &error);
    assert_string_equal(error.message, "");
}

/* This is also the soak: every pose on the way is checked, and every state must be fit to restore. */
static void assert_replays(game all) {
    for (int32_t round = 0; round < 150; round++) {
        int32_t steps = 1 + random_below(&all.random, 20);
        game earlier = all;
        saved snapshot = save(&all);
        uint64_t first = play_on(&all, steps);
        all = earlier;
        restore(all.play.world, &snapshot);
        assert_true(play_on(&all, steps) == first);
    }
    amble_world_destroy(all.play.world);
}

static void a_replay_from_any_frame_gives_the_same_bits(void **state) {
    (void)state;
    assert_replays(open_game(generated_set(WALKER_SPRINTS), 8));
}

static void a_replay_on_the_everyday_set_gives_the_same_bits(void **state) {
    (void)state;
    assert_replays(open_game(everyday_set(), 9));
}

static void a_replay_among_stairs_walls_platforms_and_neighbours_gives_the_same_bits(void **state) {
    (void)state;
    yard court = open_court((amble_point){0});
    for (uint64_t seed = 20; seed < 23; seed++) {
        assert_replays(open_game_in(&court, generated_set(WALKER_SPRINTS), seed));
    }
    amble_level_destroy(court.level);
}

static void a_replay_through_mixes_and_acts_gives_the_same_bits(void **state) {
    (void)state;
    yard court = open_court((amble_point){0});
    for (uint64_t seed = 30; seed < 34; seed++) {
        game all = open_game_in(seed % 2 ? &court : NULL, generated_pack(PACK_TRANSITIONS), seed);
        all.acts = true;
        assert_replays(all);
    }
    amble_level_destroy(court.level);
}

static void a_new_world_takes_a_snapshot_once_it_has_the_rig_and_sets(void **state) {
    (void)state;
    game all = open_game(generated_set(WALKER_SPRINTS), 10);
    play_on(&all, 100);
    saved snapshot = save(&all);
    game other = all;
    amble_world *world = other.play.world = amble_world_create(NULL, NULL);
    amble_error error = {0};
    assert_int_equal(amble_restore(world, snapshot.bytes, snapshot.size, &error), AMBLE_ERROR_NOT_FOUND);
    assert_contains(error.message, "amble_keep_rig");

    amble_rig *same_rig = walker_rig(1, 1); /* known by its content, not its address */
    assert_ok(amble_keep_rig(world, same_rig));
    amble_rig_release(same_rig);
    assert_int_equal(amble_restore(world, snapshot.bytes, snapshot.size, NULL), AMBLE_ERROR_NOT_FOUND);
    assert_ok(amble_keep_set(world, all.sets[1]));
    assert_ok(amble_keep_set(world, all.sets[0]));
    restore(world, &snapshot);
    assert_true(play_on(&other, 100) == play_on(&all, 100));
    amble_world_destroy(world);

    amble_world_desc desc = small_world();
    desc.capacity = CROWD - 1;
    world = amble_world_create(&desc, NULL);
    assert_int_equal(amble_restore(world, snapshot.bytes, snapshot.size, NULL), AMBLE_ERROR_LIMIT);
    amble_world_destroy(world);
    amble_world_destroy(all.play.world);
}

/* Its own calls are the same in each, and nothing else is near it. */
static uint64_t play_alone(scene play, uint64_t seed) {
    random_source random = {seed};
    uint64_t hash = 0;
    for (int32_t step = 0; step < 30; step++) {
        if (step % 10 == 0) {
            assert_ok(amble_move(play.world, play.id, vec3_scale(random_direction(&random), 3)));
        }
        pass(&play, TICK);
        hash = amb_hash_mix(hash ^ pose_hash(&play, 0.5f));
    }
    return hash;
}

static void one_character_replays_as_another_in_another_world(void **state) {
    (void)state;
    static uint8_t bytes[AMBLE_MOST_CHARACTER_SNAPSHOT];
    yard court = open_court((amble_point){0});
    game all = open_game_in(&court, generated_set(WALKER_SPRINTS), 15),
         other = open_game_in(&court, all.sets[1], 16);
    assert_ok(amble_keep_set(other.play.world, all.sets[0]));
    for (size_t i = 1; i < CROWD; i++) {
        assert_ok(amble_despawn(all.play.world, all.ids[i]));
        assert_ok(amble_despawn(other.play.world, other.ids[i - 1]));
    }
    other.play.id = other.ids[CROWD - 1];
    for (uint64_t round = 0; round < 200; round++) {
        size_t size = 0;
        make_random_call(all.play.world, &all.play.id, 1, all.sets, &all.random);
        if (round % 4 == 0) {
            ride_at_random(all.play.world, all.play.id, &all.random);
        }
        assert_ok(amble_snapshot_character(all.play.world, all.play.id, bytes, sizeof bytes, &size));
        assert_int_equal(amble_restore_character(other.play.world, other.play.id, bytes, size - 1, NULL),
                         AMBLE_ERROR_FORMAT);
        assert_ok(amble_restore_character(other.play.world, other.play.id, bytes, size, NULL));
        assert_true(play_alone(all.play, round) == play_alone(other.play, round));
    }
    amble_error error;
    assert_int_equal(amble_restore(other.play.world, bytes, sizeof bytes, &error), AMBLE_ERROR_FORMAT);
    assert_contains(error.message, "amble_restore_character");
    amble_world_destroy(other.play.world);
    close_scene_in(&court, &all.play);
}

static const char *this_program;

typedef struct saved_game {
    game all;
    saved snapshot;
} saved_game;

static int resume(const char *path) {
    static saved_game then;
    memcpy(&then, read_whole_file(path, NULL), sizeof then);
    yard court = open_court((amble_point){0});
    game all = open_game_in(&court, generated_set(WALKER_SPRINTS), 0);
    assert_ok(amble_keep_set(all.play.world, all.sets[1]));
    restore(all.play.world, &then.snapshot);
    memcpy(all.ids, then.all.ids, sizeof all.ids);
    all.random = then.all.random;
    all.clock = then.all.clock;
    yard_sway(&court, all.clock, TICK);
    print_message("%llx", (unsigned long long)play_on(&all, 100));
    close_scene_in(&court, &all.play);
    return 0;
}

static void another_process_replays_it(void **state) {
    (void)state;
    static saved_game now;
    yard court = open_court((amble_point){0});
    game all = open_game_in(&court, generated_set(WALKER_SPRINTS), 17);
    for (int32_t round = 0; round < 3; round++) {
        play_on(&all, 50);
        now = (saved_game){all, save(&all)};
        program_result result =
            run_command((const char *const[]){this_program, write_scratch("game", &now, sizeof now), NULL});
        assert_string_equal(result.out, format_text("%llx", (unsigned long long)play_on(&all, 100)));
    }
    close_scene_in(&court, &all.play);
}

static void restoring_spawns_and_despawns_to_match(void **state) {
    (void)state;
    game all = open_game(generated_set(WALKER_WALKS), 11);
    amble_world *world = all.play.world;
    amble_character_desc desc = character_on(NULL);
    saved snapshot = save(&all);
    amble_id later = amble_spawn(world, &desc, NULL);
    assert_ok(amble_despawn(world, all.ids[1]));
    restore(world, &snapshot);
    assert_ok(amble_move(world, all.ids[1], VEC3_Z));
    assert_int_equal(amble_move(world, later, VEC3_Z), AMBLE_ERROR_STALE_ID);
    assert_true(amble_spawn(world, &desc, NULL) == later);
    amble_world_destroy(world);
}

static void a_damaged_snapshot_is_refused_and_changes_nothing(void **state) {
    (void)state;
    game all = open_game(generated_set(WALKER_WALKS), 12);
    play_on(&all, 40);
    saved snapshot = save(&all);
    play_on(&all, 5);
    uint64_t hash = amble_world_hash(all.play.world);
    for (size_t at = 0; at < snapshot.size; at++) {
        assert_int_equal(amble_restore(all.play.world, snapshot.bytes, at, NULL), AMBLE_ERROR_FORMAT);
        uint8_t bit = (uint8_t)(1U << (uint32_t)random_below(&all.random, 8));
        snapshot.bytes[at] ^= bit;
        assert_int_not_equal(amble_restore(all.play.world, snapshot.bytes, snapshot.size, NULL), AMBLE_OK);
        snapshot.bytes[at] ^= bit;
    }
    assert_true(amble_world_hash(all.play.world) == hash);
    amble_world_destroy(all.play.world);
}

/* A snapshot with a true hash of a false state: the world's own is changed, saved, and put back. */
static saved forge(game *all) {
    static const float floats[] = {0, 1e-44f, 1e-30f, -1, 0.39f, 3, 9e6f, -9e6f, 1e30f, NAN};
    amb_state *state = &all->play.world->characters[random_below(&all->random, CROWD)].state;
    amb_state sound = *state;
    for (int32_t changes = 1 + random_below(&all->random, 3); changes > 0; changes--) {
        bool plays = random_below(&all->random, 3) < 1 + all->acts; /* where the indices are */
        uint8_t *bytes = plays ? (uint8_t *)&state->mover.drive.goal : (uint8_t *)state;
        size_t at = (size_t)random_below(
            &all->random, plays ? offsetof(amb_drive, travel) - offsetof(amb_drive, goal) : sizeof *state);
        if (random_below(&all->random, 2)) {
            bytes[at] = (uint8_t)random_below(&all->random, 8);
        } else {
            memcpy(bytes + at / 4 * 4, &floats[random_below(&all->random, COUNT_OF(floats))], sizeof(float));
        }
    }
    saved snapshot = save(all);
    *state = sound;
    return snapshot;
}

/* Nothing is promised of how a forged character moves: only that no call goes outside its memory. */
static void assert_forgeries_do_no_harm(amble_set *set, bool acts, int32_t trials) {
    yard court = open_court((amble_point){0});
    game all = open_game_in(&court, set, 13);
    all.acts = acts;
    amble_world *world = all.play.world;
    int32_t accepted = 0;
    for (int32_t trial = 0; trial < trials; trial++) {
        play_on(&all, 1);
        saved sound = save(&all), forged = forge(&all);
        uint64_t hash = amble_world_hash(world);
        if (amble_restore(world, forged.bytes, forged.size, NULL) != AMBLE_OK) {
            assert_true(amble_world_hash(world) == hash);
            continue;
        }
        accepted++;
        for (size_t i = 0; i < 3 * CROWD; i++) {
            amble_transform joints[MOST_JOINTS];
            amble_motion motion;
            amble_pose(world, all.ids[i % CROWD], &(amble_pose_options){sizeof(amble_pose_options), 0},
                       joints, MOST_JOINTS);
            amble_get_motion(world, all.ids[i % CROWD], &motion, sizeof motion);
            assert_ok(amble_step(world, i % CROWD == CROWD - 1 ? 0.06f : 0));
        }
        restore(world, &sound);
    }
    assert_in_range(accepted, trials / 10, trials - trials / 10);
    close_scene_in(&court, &all.play);
}

static void a_forged_snapshot_is_refused_or_does_no_harm(void **state) {
    (void)state;
    assert_forgeries_do_no_harm(generated_set(WALKER_RUNS), false, 2000);
    assert_forgeries_do_no_harm(generated_pack(PACK_TRANSITIONS), true, 4000);
}

/* Sets that wait can be replaced, and what was playing from them would be left pointing into others. */
static void a_snapshot_that_plays_from_a_set_that_waits_is_refused(void **state) {
    (void)state;
    for (int32_t forgery = 0; forgery < 3; forgery++) {
        game all = open_game(generated_pack(PACK_ACTS), 14);
        amb_state *forged = &all.play.world->characters[0].state;
        amb_drive *drive = &forged->mover.drive;
        assert_ok(amble_give_sets(all.play.world, all.play.id, generated_pack(PACK_AIR), NULL));
        amble_act_desc act = act_of("Roll");
        begin_act(&all.play, &act);
        saved snapshot = save(&all);
        restore(all.play.world, &snapshot);
        drive->playback.cursor.slot = forgery == 0 ? AMB_SLOT_WAITING : drive->playback.cursor.slot;
        drive->act.acting = forgery == 1 ? AMB_ACTING_NOW : drive->act.acting;
        forged->sets_waiting = forgery != 2;
        snapshot = save(&all);
        assert_int_equal(amble_restore(all.play.world, snapshot.bytes, snapshot.size, NULL),
                         AMBLE_ERROR_FORMAT);
        amble_world_destroy(all.play.world);
    }
}

int main(int count, char **words) {
    if (count > 1) {
        return resume(words[1]);
    }
    this_program = words[0];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_from_any_frame_gives_the_same_bits),
        cmocka_unit_test(a_replay_on_the_everyday_set_gives_the_same_bits),
        cmocka_unit_test(a_replay_among_stairs_walls_platforms_and_neighbours_gives_the_same_bits),
        cmocka_unit_test(a_replay_through_mixes_and_acts_gives_the_same_bits),
        cmocka_unit_test(a_new_world_takes_a_snapshot_once_it_has_the_rig_and_sets),
        cmocka_unit_test(one_character_replays_as_another_in_another_world),
        cmocka_unit_test(another_process_replays_it),
        cmocka_unit_test(restoring_spawns_and_despawns_to_match),
        cmocka_unit_test(a_damaged_snapshot_is_refused_and_changes_nothing),
        cmocka_unit_test(a_forged_snapshot_is_refused_or_does_no_harm),
        cmocka_unit_test(a_snapshot_that_plays_from_a_set_that_waits_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
