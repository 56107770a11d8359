/* How a crowd's cost holds up: with its size, on two threads, at its worst frame, and with cold caches. Each
 * ratio is of times that are taken by turns, so that a slow spell of the machine falls on both. */
#include "bench.h"

#include "base/error.h"
#include "base/maths.h"
#include "workers.h"

#include <stdlib.h>

enum { ROUNDS = 9, WARM_STEPS = 45, CALM_STEPS = 40, TURNING_STEPS = 40, COLD_FRAMES = 41 };
enum { LARGER_THAN_CACHES = 96 << 20, CACHE_LINE = 64 };

static void warm(throng *people) {
    double unused[2];
    crowd_time(people, WARM_STEPS, &unused[0], &unused[1]);
}

static bool measure_sizes(const throng_desc *usual, scale_figures *figures, amble_error *error) {
    throng people[BENCH_SIZES] = {0};
    bool opened = true;
    for (int32_t i = 0, tenths = 1; opened && i < BENCH_SIZES; i++, tenths *= 10) {
        throng_desc desc = *usual;
        desc.count = figures->sizes[i].characters = amb_max_int(usual->count * tenths / 10, 1);
        opened = throng_open(&people[i], &desc, error);
        if (opened) {
            warm(&people[i]);
        }
    }
    double step_us[BENCH_SIZES][ROUNDS] = {{0}}, character_us[BENCH_SIZES][ROUNDS] = {{0}};
    for (size_t turn = 0; opened && turn < (size_t)ROUNDS * BENCH_SIZES; turn++) {
        static const int32_t steps[BENCH_SIZES] = {200, 24, 6};
        size_t size = turn % BENCH_SIZES, round = turn / BENCH_SIZES;
        crowd_time(&people[size], steps[size], &step_us[size][round], &character_us[size][round]);
    }
    for (size_t i = 0; i < BENCH_SIZES; i++) {
        figures->sizes[i].step_us = bench_median(step_us[i], ROUNDS);
        figures->sizes[i].character_us = bench_median(character_us[i], ROUNDS);
        throng_close(&people[i]);
    }
    return opened;
}

static double time_on_the_wall(throng *people) {
    double start = bench_wall_microseconds();
    for (int32_t step = 0; step < 20; step++) {
        throng_step(people, THRONG_STEP);
        throng_pose(people, 1);
    }
    return bench_wall_microseconds() - start;
}

static bool measure_threads(const throng_desc *usual, scale_figures *figures, amble_error *error) {
    workers *pair = workers_create(2, error);
    throng people[2] = {0};
    throng_desc desc = *usual;
    desc.world.parallel_for = workers_run;
    bool opened = pair != NULL;
    for (size_t i = 0; opened && i < 2; i++) {
        desc.world.parallel_user = i ? pair : NULL;
        opened = throng_open(&people[i], &desc, error);
        if (opened) {
            warm(&people[i]);
        }
    }
    double gains[ROUNDS] = {0};
    for (size_t round = 0; opened && round < ROUNDS; round++) {
        double alone = time_on_the_wall(&people[0]);
        gains[round] = alone / time_on_the_wall(&people[1]);
    }
    figures->two_threads = bench_median(gains, ROUNDS);
    throng_close(&people[0]);
    throng_close(&people[1]);
    workers_destroy(pair);
    return opened;
}

/* The slowest of the frames after every stick has moved at once, over the median of those before. Each of
 * those frames is the median of its rounds, so that the machine's own stalls do not count. */
static void measure_worst_frame(throng *people, scale_figures *figures) {
    static double ratios[TURNING_STEPS][ROUNDS];
    double calm[CALM_STEPS], unused;
    for (size_t round = 0; round < ROUNDS; round++) {
        warm(people);
        for (size_t step = 0; step < CALM_STEPS; step++) {
            crowd_time(people, 1, &unused, &calm[step]);
        }
        double usual = bench_median(calm, CALM_STEPS);
        throng_turn_all(people);
        for (size_t step = 0; step < TURNING_STEPS; step++) {
            crowd_time(people, 1, &unused, &ratios[step][round]);
            ratios[step][round] /= usual;
        }
    }
    for (size_t step = 0; step < TURNING_STEPS; step++) {
        figures->worst_frame = fmax(figures->worst_frame, bench_median(ratios[step], ROUNDS));
    }
}

static bool measure_cold(const throng_desc *usual, size_t flushed, scale_figures *figures,
                         amble_error *error) {
    throng_desc desc = *usual;
    desc.count = 1;
    throng alone;
    bool opened = throng_open(&alone, &desc, error);
    volatile uint8_t *other_work = opened ? amb_allocate(&alone.arena, flushed, 1) : NULL;
    double times[COLD_FRAMES] = {0}, unused;
    for (size_t frame = 0; other_work && frame < COLD_FRAMES; frame++) {
        warm(&alone);
        for (size_t at = 0; at < flushed; at += CACHE_LINE) {
            other_work[at]++;
        }
        (void)bench_microseconds();
        crowd_time(&alone, 1, &unused, &times[frame]);
    }
    figures->cold_us = bench_median(times, COLD_FRAMES);
    throng_close(&alone);
    return other_work || (opened && amb_fail_plainly(error, AMBLE_ERROR_MEMORY) == AMBLE_OK);
}

static void *count_allocation(void *bytes, size_t size) {
    *(size_t *)bytes += size;
    return malloc(size);
}

static void count_release(void *bytes, void *memory, size_t size) {
    *(size_t *)bytes -= size;
    free(memory);
}

bool scale_measure(const throng_desc *usual, scale_figures *figures, amble_error *error) {
    size_t bytes = 0;
    throng_desc desc = *usual;
    desc.world.allocator = &(amble_allocator){count_allocation, count_release, &bytes};
    throng people;
    bool done = throng_open(&people, &desc, error);
    if (done) {
        measure_worst_frame(&people, figures);
        figures->bytes = (double)bytes / desc.count;
    }
    throng_close(&people);
    size_t flushed = (size_t)LARGER_THAN_CACHES / BENCH_CROWD * (size_t)usual->count;
    return done && measure_sizes(usual, figures, error) && measure_threads(usual, figures, error) &&
           measure_cold(usual, flushed, figures, error);
}
