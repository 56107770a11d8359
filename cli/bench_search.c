/* Times the search against a scan of every row, and checks that the two agree. */
#include "bench.h"

#include "base/error.h"
#include "bench_scan.h"
#include "files.h"
#include "set/features.h"
#include "set/set.h"

#include <math.h>
#include <string.h>

/* The search and the scan take turns, so that a slow spell of the machine falls on both. */
enum { RUNS = 5 };

typedef struct race {
    const amb_index *index;
    const scan_table *table;
    amble_simd simd;
    amb_query queries[BENCH_QUERIES];
    amb_match searched[BENCH_QUERIES], scanned[BENCH_QUERIES];
} race;

static query_figures run_race(race *both, int32_t count) {
    query_figures figures = {.queries = count};
    if (count == 0) {
        return figures;
    }
    double indexed_us[RUNS];
    double brute_us[RUNS];
    for (int32_t run = 0; run < RUNS; run++) {
        double start = bench_microseconds();
        for (int32_t i = 0; i < count; i++) {
            both->searched[i] = amb_index_search(both->index, &both->queries[i], both->simd);
        }
        double middle = bench_microseconds();
        for (int32_t i = 0; i < count; i++) {
            both->scanned[i] = scan_search(both->table, &both->queries[i]);
        }
        brute_us[run] = (bench_microseconds() - middle) / count;
        indexed_us[run] = (middle - start) / count;
    }
    figures.indexed_us = bench_median(indexed_us, RUNS);
    figures.brute_us = bench_median(brute_us, RUNS);
    for (int32_t i = 0; i < count; i++) {
        figures.mismatches +=
            both->searched[i].row != both->scanned[i].row || both->searched[i].cost != both->scanned[i].cost;
    }
    return figures;
}

static const amb_features *random_row(const amble_set *set, uint64_t *chance) {
    return &set->rows[(int32_t)((double)bench_chance(chance) * set->row_count)];
}

/* The hard case: a pose and a path that were never performed together, in any part and with no bound. */
static int32_t mix_queries(const amble_set *set, amb_query *queries) {
    int32_t count = set->row_count > 0 ? BENCH_QUERIES : 0;
    uint64_t chance = 0;
    for (int32_t i = 0; i < count; i++) {
        queries[i] = (amb_query){*random_row(set, &chance), UINT32_MAX, INFINITY};
        memcpy(queries[i].features.values, random_row(set, &chance)->values,
               AMB_POSE_FEATURES * sizeof(float));
        queries[i].features.values[AMB_RELUCTANCE_FEATURE] = 0;
    }
    return count;
}

static double time_searches(const amb_index *index, const query_record *played, amble_simd simd) {
    double start = bench_microseconds();
    for (int32_t i = 0; i < played->count; i++) {
        (void)amb_index_search(index, &played->items[i].query, simd);
    }
    return bench_microseconds() - start;
}

/* The played queries' time on an index, over that on the set's own. */
static double race_index(const amble_set *set, const amb_index *index, const query_record *played,
                         amble_simd simd) {
    double ratios[RUNS] = {0};
    for (size_t run = 0; played->count > 0 && run < RUNS; run++) {
        double usual = time_searches(set->index, played, simd);
        ratios[run] = time_searches(index, played, simd) / usual;
    }
    return bench_median(ratios, RUNS);
}

/* One second in each ten. */
static const amb_index *index_a_tenth(const amble_set *set, amb_arena *arena) {
    enum { STRETCH = 30 };
    amb_features *rows = amb_allocate(arena, (size_t)set->row_count, sizeof *rows);
    uint8_t *parts = amb_allocate(arena, (size_t)set->row_count, 1);
    int32_t count = 0;
    for (int32_t row = 0; rows && parts && row < set->row_count; row++) {
        rows[count] = set->rows[row];
        parts[count] = set->row_parts[row];
        count += row / STRETCH % 10 == 0;
    }
    return rows && parts ? amb_index_create(arena, rows, parts, count) : NULL;
}

/* Each copy after the first has every feature scaled by up to a fifth, and moved, as another performer's
 * might be. */
static const amb_index *index_copies(const amble_set *set, int32_t copies, amb_arena *arena) {
    size_t each = (size_t)set->row_count, count = each * (size_t)copies;
    amb_features *rows = amb_allocate(arena, count, sizeof *rows);
    uint8_t *parts = amb_allocate(arena, count, 1);
    for (size_t row = 0; rows && parts && row < count; row++) {
        uint64_t chance = row / each * 2 * AMB_FEATURE_COUNT;
        parts[row] = set->row_parts[row % each];
        rows[row] = set->rows[row % each];
        for (size_t i = 0; row >= each && i < AMB_RELUCTANCE_FEATURE; i++) {
            rows[row].values[i] *= 0.8f + 0.4f * bench_chance(&chance);
            rows[row].values[i] += 0.2f * (bench_chance(&chance) - 0.5f);
        }
    }
    return rows && parts ? amb_index_create(arena, rows, parts, (int32_t)count) : NULL;
}

static bool race_sizes(const amble_set *set, const query_record *played, int32_t copies, amb_arena *arena,
                       search_figures *figures) {
    const amb_index *tenth = index_a_tenth(set, arena), *larger = index_copies(set, copies, arena);
    if (tenth && larger && played->count > 0) {
        figures->over_a_tenth = 1 / race_index(set, tenth, played, figures->simd);
        figures->tenfold = race_index(set, larger, played, figures->simd);
    }
    return tenth && larger;
}

bool search_measure(const amble_set *set, const query_record *played, int32_t copies, search_figures *figures,
                    amble_error *error) {
    amb_arena arena = amb_arena_make(NULL);
    race *both = amb_allocate(&arena, 1, sizeof *both);
    const scan_table *table = scan_create(&arena, set->rows, set->row_parts, set->row_count);
    bool granted = both && table;
    if (granted) {
        both->index = set->index;
        both->table = table;
        both->simd = amb_simd_best();
        for (int32_t i = 0; i < played->count; i++) {
            both->queries[i] = played->items[i].query;
        }
        *figures = (search_figures){.frames = set->row_count, .simd = both->simd};
        figures->played = run_race(both, played->count);
        figures->mixed = run_race(both, mix_queries(set, both->queries));
        granted = race_sizes(set, played, copies, &arena, figures);
    }
    if (!granted) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
    }
    amb_arena_free(arena);
    return granted;
}

static void write_word(FILE *stream, uint32_t word) {
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        putc((uint8_t)(word >> shift), stream);
    }
}

static void write_features(FILE *stream, const amb_features *features) {
    uint32_t words[AMB_FEATURE_COUNT];
    memcpy(words, features->values, sizeof words);
    for (int32_t i = 0; i < AMB_FEATURE_COUNT; i++) {
        write_word(stream, words[i]);
    }
}

bool search_dump(const amble_set *set, const query_record *played, const char *path, amble_error *error) {
    amb_output output;
    if (amb_output_open(&output, path, error) != AMBLE_OK) {
        return false;
    }
    write_word(output.stream, (uint32_t)set->row_count);
    write_word(output.stream, AMB_FEATURE_COUNT);
    write_word(output.stream, (uint32_t)played->count);
    for (int32_t row = 0; row < set->row_count; row++) {
        write_features(output.stream, &set->rows[row]);
    }
    for (int32_t i = 0; i < played->count; i++) {
        write_word(output.stream, (uint32_t)played->items[i].playing_row);
        write_features(output.stream, &played->items[i].query.features);
    }
    return amb_output_commit(&output, error) == AMBLE_OK;
}
