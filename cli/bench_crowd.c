/* What a character of a crowd costs, and the searches that it makes. */
#include "bench.h"

#include "base/error.h"
#include "world/probe.h"

#include <amble/snapshot.h>

enum {
    /* Each round is long enough for every character to search in it. The first ones are spent starting
     * from rest, and are not counted. */
    ROUND_STEPS = 30,
    WARM_ROUNDS = 2,
    TIMED_ROUNDS = 7,
    /* Few, so that the record reaches well past their first steps. */
    RECORDED_CHARACTERS = 8,
    MOST_RECORDED_STEPS = 36000
};

void crowd_time(throng *people, int32_t steps, double *step_us, double *character_us) {
    *step_us = *character_us = 0;
    for (int32_t step = 0; step < steps; step++) {
        double start = bench_microseconds();
        throng_step(people, THRONG_STEP);
        *step_us += bench_microseconds() - start;
        throng_pose(people, 1);
        *character_us += bench_microseconds() - start;
    }
    *step_us /= (double)steps * people->desc.count;
    *character_us /= (double)steps * people->desc.count;
}

bool crowd_measure(const throng_desc *desc, int32_t detail, crowd_figures *figures, amble_error *error) {
    throng people;
    bool opened = throng_open(&people, desc, error);
    if (opened) {
        double step_us[WARM_ROUNDS + TIMED_ROUNDS], character_us[WARM_ROUNDS + TIMED_ROUNDS];
        for (int32_t who = 0; who < desc->count; who++) {
            (void)amble_set_detail(people.world, people.poses[who].id, detail);
        }
        for (size_t round = 0; round < WARM_ROUNDS + TIMED_ROUNDS; round++) {
            crowd_time(&people, ROUND_STEPS, &step_us[round], &character_us[round]);
        }
        *figures = (crowd_figures){.characters = desc->count,
                                   .joints = people.poses->count,
                                   .step_us = bench_median(step_us + WARM_ROUNDS, TIMED_ROUNDS),
                                   .character_us = bench_median(character_us + WARM_ROUNDS, TIMED_ROUNDS),
                                   .hash = amble_world_hash(people.world)};
    }
    throng_close(&people);
    return opened;
}

static void keep_query(void *user, const amb_query *query, int32_t playing_row) {
    query_record *record = user;
    if (record->count < BENCH_QUERIES) {
        record->items[record->count++] = (played_query){*query, playing_row};
    }
}

bool crowd_record(amble_set *set, amble_rig *rig, amb_arena *arena, query_record *record,
                  amble_error *error) {
    *record = (query_record){.items = amb_allocate(arena, BENCH_QUERIES, sizeof(played_query))};
    if (!record->items) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return false;
    }
    throng_desc desc = throng_of(set, rig, RECORDED_CHARACTERS);
    /* Only motion matching searches, and the starter set would not choose it. */
    desc.character.tuning.driver = AMBLE_DRIVER_TAKES;
    throng people;
    bool opened = throng_open(&people, &desc, error);
    if (opened) {
        amb_world_watch_searches(people.world, keep_query, record);
    }
    for (int32_t step = 0; opened && step < MOST_RECORDED_STEPS && record->count < BENCH_QUERIES; step++) {
        throng_step(&people, THRONG_STEP);
    }
    throng_close(&people);
    return opened;
}
