/* A crowd whose characters each follow a seeded random stick. */
#include "bench.h"

#include "base/error.h"
#include "base/maths.h"
#include "world/probe.h"

#include <amble/pose.h>
#include <amble/snapshot.h>

enum {
    HZ = 60,
    TIMED_CHARACTERS = 1000,
    HILL_CHARACTERS = 100,
    /* Each round is long enough for every character to search in it. The first ones are spent starting
     * from rest, and are not counted. */
    ROUND_STEPS = 30,
    WARM_ROUNDS = 2,
    TIMED_ROUNDS = 9,
    /* Few, so that the record reaches well past their first steps. */
    RECORDED_CHARACTERS = 8,
    MOST_RECORDED_STEPS = 600 * HZ
};

typedef struct player {
    amble_id id;
    int32_t steps_left; /* until the stick moves */
} player;

typedef struct crowd {
    amb_arena arena;
    amble_world *world;
    player *players;
    int32_t count;
    amble_transform *joints;
    int32_t joint_count;
    uint64_t chance;
} crowd;

static void crowd_free(crowd *people) {
    amble_world_destroy(people->world);
    amb_arena_free(people->arena);
}

/* Free the crowd even if this fails. */
static bool crowd_spawn(crowd *people, amble_set *set, amble_rig *rig, const amble_physics *physics,
                        amble_driver driver, int32_t count, amble_error *error) {
    amble_rig_info info;
    amble_rig_get_info(rig, &info, sizeof info);
    *people =
        (crowd){.arena = amb_arena_make(NULL), .count = count, .joint_count = info.skeleton.joint_count};
    people->players = amb_allocate(&people->arena, (size_t)count, sizeof(player));
    people->joints = amb_allocate(&people->arena, (size_t)info.skeleton.joint_count, sizeof(amble_transform));
    if (!people->players || !people->joints) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return false;
    }
    amble_world_desc world;
    amble_world_defaults(&world, sizeof world);
    world.capacity = count;
    world.physics = physics;
    people->world = amble_world_create(&world, error);

    amble_character_desc character;
    amble_character_defaults(&character, sizeof character);
    character.rig = rig;
    character.set = set;
    character.tuning.driver = (int32_t)driver;
    bool spawned = people->world != NULL;
    for (int32_t i = 0; spawned && i < count; i++) {
        character.position = physics ? bench_ground_spot(&people->chance) : character.position;
        people->players[i].id = amble_spawn(people->world, &character, error);
        spawned = people->players[i].id != 0;
    }
    return spawned;
}

static float chance_between(crowd *people, float low, float high) {
    return amb_lerp(low, high, bench_chance(&people->chance));
}

/* Stops, strafes, walks or runs in any direction, for up to three seconds. */
static amble_status move_stick(crowd *people, player *who) {
    static const struct {
        float slowest, fastest; /* metres a second */
        bool keeps_facing;
    } moves[] = {{0, 0, false},       {0.8f, 1.4f, true},  {0.8f, 1.7f, false}, {0.8f, 1.7f, false},
                 {0.8f, 1.7f, false}, {2.4f, 4.0f, false}, {2.4f, 4.0f, false}};
    size_t count = sizeof moves / sizeof *moves;
    size_t move = (size_t)chance_between(people, 0, (float)count) % count;
    float speed = chance_between(people, moves[move].slowest, moves[move].fastest);
    amble_vec3 velocity = vec3_yaw((amble_vec3){0, 0, speed}, amb_sincos(chance_between(people, 0, AMB_TAU)));
    who->steps_left = amb_round(chance_between(people, 0.5f, 3) * HZ);
    return moves[move].keeps_facing
               ? amble_move_facing(people->world, who->id, velocity, chance_between(people, -AMB_PI, AMB_PI))
               : amble_move(people->world, who->id, velocity);
}

static amble_status crowd_step(crowd *people) {
    amble_status status = AMBLE_OK;
    for (int32_t i = 0; status == AMBLE_OK && i < people->count; i++) {
        if (people->players[i].steps_left-- == 0) {
            status = move_stick(people, &people->players[i]);
        }
    }
    return status == AMBLE_OK ? amble_step(people->world, 1.0f / HZ) : status;
}

static amble_status crowd_pose(crowd *people) {
    amble_status status = AMBLE_OK;
    for (int32_t i = 0; status == AMBLE_OK && i < people->count; i++) {
        status = amble_pose(people->world, people->players[i].id, NULL, people->joints, people->joint_count);
    }
    return status;
}

static amble_status time_rounds(crowd *people, crowd_figures *figures) {
    double step_us[WARM_ROUNDS + TIMED_ROUNDS] = {0};
    double character_us[WARM_ROUNDS + TIMED_ROUNDS] = {0};
    amble_status status = AMBLE_OK;
    for (int32_t step = 0; status == AMBLE_OK && step < (WARM_ROUNDS + TIMED_ROUNDS) * ROUND_STEPS; step++) {
        double start = bench_microseconds();
        status = crowd_step(people);
        step_us[step / ROUND_STEPS] += bench_microseconds() - start;
        status = status == AMBLE_OK ? crowd_pose(people) : status;
        character_us[step / ROUND_STEPS] += bench_microseconds() - start;
    }
    double samples = (double)ROUND_STEPS * people->count;
    *figures =
        (crowd_figures){.characters = people->count,
                        .joints = people->joint_count,
                        .step_us = bench_median(step_us + WARM_ROUNDS, TIMED_ROUNDS) / samples,
                        .character_us = bench_median(character_us + WARM_ROUNDS, TIMED_ROUNDS) / samples,
                        .hash = amble_world_hash(people->world)};
    return status;
}

static bool succeeded(amble_status status, amble_error *error) {
    return status == AMBLE_OK || amb_fail_plainly(error, status) == AMBLE_OK;
}

bool crowd_measure(amble_set *set, amble_rig *rig, const amble_physics *physics, crowd_figures *figures,
                   amble_error *error) {
    crowd people;
    bool done = crowd_spawn(&people, set, rig, physics, AMBLE_DRIVER_FROM_SETS,
                            physics ? HILL_CHARACTERS : TIMED_CHARACTERS, error) &&
                succeeded(time_rounds(&people, figures), error);
    crowd_free(&people);
    return done;
}

static void keep_query(void *user, const amb_query *query, int32_t playing_row) {
    query_record *record = user;
    if (record->count < BENCH_QUERIES) {
        record->items[record->count++] = (played_query){*query, playing_row};
    }
}

static amble_status record_queries(crowd *people, query_record *record) {
    amble_status status = record->items ? AMBLE_OK : AMBLE_ERROR_MEMORY;
    amb_world_watch_searches(people->world, keep_query, record);
    for (int32_t step = 0; status == AMBLE_OK && step < MOST_RECORDED_STEPS && record->count < BENCH_QUERIES;
         step++) {
        status = crowd_step(people);
    }
    return status;
}

bool crowd_record(amble_set *set, amble_rig *rig, amb_arena *arena, query_record *record,
                  amble_error *error) {
    *record = (query_record){.items = amb_allocate(arena, BENCH_QUERIES, sizeof(played_query))};
    crowd people;
    /* Only motion matching searches, and the starter set would not choose it. */
    bool done = crowd_spawn(&people, set, rig, NULL, AMBLE_DRIVER_TAKES, RECORDED_CHARACTERS, error) &&
                succeeded(record_queries(&people, record), error);
    crowd_free(&people);
    return done;
}
