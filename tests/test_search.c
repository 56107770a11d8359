/* The index against a plain scan, on every path that this processor has. */
#include "support.h"

#include "search/index.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { PART_COUNT = 32, QUERIES = 150 };

typedef struct row_table {
    amb_arena arena;
    random_source random;
    amb_features *rows;
    uint8_t *parts;
    int32_t count;
    const amb_index *index;
} row_table;

/* Rows that wander as a take's do, in runs of one part, with some features far livelier than others. */
static row_table make_rows(int32_t count, uint64_t seed) {
    row_table table = {.arena = amb_arena_make(NULL), .random = {seed}, .count = count};
    table.rows = amb_allocate(&table.arena, (size_t)count, sizeof *table.rows);
    table.parts = amb_allocate(&table.arena, (size_t)count, sizeof *table.parts);
    assert_true(table.rows && table.parts);
    amb_features walker = {0};
    int32_t part = 0;
    for (int32_t row = 0; row < count; row++) {
        float shared = random_between(&table.random, -0.5f, 0.5f);
        for (int32_t i = 0; i < AMB_FEATURE_COUNT; i++) {
            float own = random_between(&table.random, -1, 1) / (float)(i + 1);
            walker.values[i] = walker.values[i] * 0.95f + own + (i % 3 ? 0 : shared);
        }
        part = random_below(&table.random, 20) ? part : random_below(&table.random, PART_COUNT);
        table.rows[row] = walker;
        table.parts[row] = (uint8_t)part;
    }
    return table;
}

static void transform_rows(row_table *table, float scale, float shift) {
    for (int32_t row = 0; row < table->count; row++) {
        for (int32_t i = 0; i < AMB_FEATURE_COUNT; i++) {
            table->rows[row].values[i] = table->rows[row].values[i] * scale + shift;
        }
    }
}

static void index_rows(row_table *table) {
    table->index = amb_index_create(&table->arena, table->rows, table->parts, table->count);
    assert_non_null(table->index);
}

static amb_match scan(const row_table *table, const amb_query *query) {
    amb_match best = {-1, query->bound};
    for (int32_t row = 0; row < table->count; row++) {
        float cost = amb_cost(&query->features, &table->rows[row]);
        if (query->parts >> table->parts[row] & 1U && cost < best.cost) {
            best = (amb_match){row, cost};
        }
    }
    return best;
}

/* The answer, which the scan and every path agree on to the bit. */
static amb_match agreed_match(const row_table *table, const amb_query *query) {
    amb_match expected = scan(table, query);
    for (amble_simd simd = AMBLE_SIMD_SCALAR; simd <= AMBLE_SIMD_WASM; simd++) {
        if (amble_simd_available((int32_t)simd)) {
            amb_match found = amb_index_search(table->index, query, simd);
            assert_int_equal(found.row, expected.row);
            assert_memory_equal(&found.cost, &expected.cost, sizeof found.cost);
        }
    }
    return expected;
}

static amb_query query_near_a_row(row_table *table, float spread) {
    amb_query query = {table->rows[random_below(&table->random, table->count)], UINT32_MAX, INFINITY};
    for (int32_t i = 0; i < AMB_FEATURE_COUNT; i++) {
        query.features.values[i] += spread * random_between(&table->random, -1, 1);
    }
    return query;
}

static void check_queries(row_table *table, float spread) {
    for (int32_t i = 0; i < QUERIES; i++) {
        amb_query query = query_near_a_row(table, spread);
        agreed_match(table, &query);
    }
}

static void the_cost_is_the_squared_distance(void **state) {
    (void)state;
    amb_features a = {{1, 2}};
    amb_features b = {{4, -2}};
    b.values[AMB_FEATURE_COUNT - 1] = 12;
    assert_near(amb_cost(&a, &b), 169, 0);
}

static void the_paths_are_those_of_the_processor(void **state) {
    (void)state;
    assert_true(amble_simd_available(AMBLE_SIMD_BEST));
    assert_true(amble_simd_available(AMBLE_SIMD_SCALAR));
    assert_true(amble_simd_available((int32_t)amb_simd_best()));
    assert_false(amble_simd_available((AMBLE_SIMD_WASM + 1)));
#if defined(__x86_64__)
    assert_true(amble_simd_available(AMBLE_SIMD_SSE2));
    assert_false(amble_simd_available(AMBLE_SIMD_NEON));
    assert_int_equal(amb_simd_best(), __builtin_cpu_supports("avx2") ? AMBLE_SIMD_AVX2 : AMBLE_SIMD_SSE2);
#elif defined(__aarch64__)
    assert_int_equal(amb_simd_best(), AMBLE_SIMD_NEON);
    assert_false(amble_simd_available(AMBLE_SIMD_SSE2));
#endif
}

static void no_rows_give_no_match(void **state) {
    (void)state;
    row_table table = make_rows(0, 1);
    index_rows(&table);
    assert_int_equal(agreed_match(&table, &(amb_query){.parts = UINT32_MAX, .bound = INFINITY}).row, -1);
    amb_arena_free(table.arena);
}

static void every_row_finds_itself_at_sizes_around_a_full_tree(void **state) {
    (void)state;
    static const int32_t counts[] = {1, 2, 15, 16, 17, 33, 127, 128, 129, 145, 1023, 1024, 1025, 1170};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        row_table table = make_rows(counts[i], i);
        index_rows(&table);
        for (int32_t row = 0; row < table.count; row++) {
            amb_query query = {table.rows[row], 1U << table.parts[row], FLT_MIN};
            assert_int_equal(amb_index_search(table.index, &query, amb_simd_best()).row, row);
        }
        check_queries(&table, 1);
        amb_arena_free(table.arena);
    }
}

static void near_and_far_queries_find_what_a_scan_finds(void **state) {
    (void)state;
    static const float spreads[] = {0.01f, 0.3f, 3, 10, 30, 1e3f, 1e7f, 1e12f, 5e18f, FLT_MAX / 2};
    row_table table = make_rows(3000, 2);
    index_rows(&table);
    for (size_t i = 0; i < COUNT_OF(spreads); i++) {
        check_queries(&table, spreads[i]);
    }
    amb_arena_free(table.arena);
}

static void rows_of_any_size_are_searched_exactly(void **state) {
    (void)state;
    static const struct {
        float scale, shift;
    } cases[] = {{0, 0}, {0, 3}, {1e-42f, 0}, {1e-22f, 0}, {1e-19f, 0}, {1, 1e6f}, {1e18f, 0}, {2e37f, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        row_table table = make_rows(300, i);
        transform_rows(&table, cases[i].scale, cases[i].shift);
        index_rows(&table);
        check_queries(&table, 0);
        check_queries(&table, cases[i].scale);
        check_queries(&table, 1);
        amb_arena_free(table.arena);
    }
}

/* One row far from the rest stretches the grid, until the others lie only a few steps apart. */
static void rows_closer_than_the_grid_are_told_apart(void **state) {
    (void)state;
    static const float outliers[] = {1e3f, 1e4f, 1e5f, 1e9f};
    for (size_t i = 0; i < COUNT_OF(outliers); i++) {
        row_table table = make_rows(1000, i);
        table.rows[500].values[AMB_FEATURE_COUNT - 1] = outliers[i];
        index_rows(&table);
        check_queries(&table, 0.5f);
        amb_arena_free(table.arena);
    }
}

static void a_repeated_row_is_found_where_it_first_appears(void **state) {
    (void)state;
    enum { DISTINCT = 37 };
    row_table table = make_rows(2000, 3);
    for (int32_t row = DISTINCT; row < table.count; row++) {
        table.rows[row] = table.rows[row % DISTINCT];
    }
    index_rows(&table);
    for (int32_t i = 0; i < QUERIES; i++) {
        amb_query query = query_near_a_row(&table, i % 2 ? 0 : 0.5f);
        assert_in_range(agreed_match(&table, &query).row, 0, DISTINCT - 1);
    }
    amb_arena_free(table.arena);
}

static void different_rows_at_one_cost_tie_to_the_lowest(void **state) {
    (void)state;
    row_table table = make_rows(2000, 4);
    for (int32_t row = 0; row < table.count; row++) {
        for (int32_t i = 0; i < AMB_FEATURE_COUNT; i++) {
            table.rows[row].values[i] = random_below(&table.random, 2) ? 1 : -1;
        }
    }
    index_rows(&table);
    assert_int_equal(agreed_match(&table, &(amb_query){.parts = UINT32_MAX, .bound = INFINITY}).row, 0);
    for (int32_t i = 0; i < QUERIES; i++) {
        amb_query query = query_near_a_row(&table, 0);
        memset(query.features.values, 0, 20 * sizeof(float));
        agreed_match(&table, &query);
    }
    amb_arena_free(table.arena);
}

static void only_the_parts_asked_for_are_candidates(void **state) {
    (void)state;
    row_table table = make_rows(5000, 5);
    index_rows(&table);
    for (uint32_t i = 0; i < 2 * QUERIES; i++) {
        amb_query query = query_near_a_row(&table, 0.2f);
        query.parts = i % 2 ? random_bits(&table.random) : 1U << (i / 2 % PART_COUNT);
        int32_t row = agreed_match(&table, &query).row;
        assert_true(row >= 0 && query.parts >> table.parts[row] & 1U);
        query.parts = 0;
        assert_int_equal(agreed_match(&table, &query).row, -1);
    }
    amb_arena_free(table.arena);
}

static void a_match_must_cost_less_than_the_bound(void **state) {
    (void)state;
    row_table table = make_rows(2000, 6);
    index_rows(&table);
    for (int32_t i = 0; i < QUERIES; i++) {
        amb_query query = query_near_a_row(&table, (float)(i * i) / 200);
        amb_match best = agreed_match(&table, &query);
        query.bound = nextafterf(best.cost, INFINITY);
        assert_int_equal(agreed_match(&table, &query).row, best.row);
        query.bound = best.cost;
        assert_int_equal(agreed_match(&table, &query).row, -1);
        query.bound = -1;
        assert_int_equal(agreed_match(&table, &query).row, -1);
    }
    amb_arena_free(table.arena);
}

static void each_refused_allocation_gives_no_index_and_no_leak(void **state) {
    (void)state;
    row_table table = make_rows(200, 7);
    bool made = false;
    for (size_t call = 1; !made; call++) {
        allocation_counter counter = {.refuse_from = call};
        amble_allocator allocator = counting_allocator(&counter);
        amb_arena arena = amb_arena_make(&allocator);
        made = amb_index_create(&arena, table.rows, table.parts, table.count) != NULL;
        assert_int_equal(made, counter.calls < call);
        amb_arena_free(arena);
        assert_int_equal(counter.live_bytes, 0);
    }
    amb_arena_free(table.arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cost_is_the_squared_distance),
        cmocka_unit_test(the_paths_are_those_of_the_processor),
        cmocka_unit_test(no_rows_give_no_match),
        cmocka_unit_test(every_row_finds_itself_at_sizes_around_a_full_tree),
        cmocka_unit_test(near_and_far_queries_find_what_a_scan_finds),
        cmocka_unit_test(rows_of_any_size_are_searched_exactly),
        cmocka_unit_test(rows_closer_than_the_grid_are_told_apart),
        cmocka_unit_test(a_repeated_row_is_found_where_it_first_appears),
        cmocka_unit_test(different_rows_at_one_cost_tie_to_the_lowest),
        cmocka_unit_test(only_the_parts_asked_for_are_candidates),
        cmocka_unit_test(a_match_must_cost_less_than_the_bound),
        cmocka_unit_test(each_refused_allocation_gives_no_index_and_no_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
