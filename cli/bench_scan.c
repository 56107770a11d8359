#include "bench_scan.h"

#ifdef __SSE2__
#define WITH_AVX2 __attribute__((target("avx2")))
enum { LANES = 8 };
#else
#define WITH_AVX2
enum { LANES = 4 };
#endif

/* The compiler's own vectors, as wide as the widest registers that the search uses. */
typedef float floats __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t integers __attribute__((vector_size(LANES * sizeof(int32_t))));

typedef struct scan_block {
    floats features[AMB_FEATURE_COUNT];
    integers part_bits; /* 0 where there is no row */
} scan_block;

struct scan_table {
    scan_block *blocks;
    int32_t block_count;
    bool avx2;
};

const scan_table *scan_create(amb_arena *arena, const amb_features *rows, const uint8_t *parts,
                              int32_t count) {
    scan_table table = {.block_count = (count + LANES - 1) / LANES,
                        .avx2 = amb_simd_best() == AMBLE_SIMD_AVX2};
    table.blocks = amb_allocate(arena, (size_t)table.block_count, sizeof *table.blocks);
    if (!table.blocks) {
        return NULL;
    }
    for (int32_t row = 0; row < count; row++) {
        scan_block *block = &table.blocks[row / LANES];
        for (int32_t i = 0; i < AMB_FEATURE_COUNT; i++) {
            block->features[i][row % LANES] = rows[row].values[i];
        }
        block->part_bits[row % LANES] = (int32_t)(1U << parts[row]);
    }
    return amb_copy(arena, &table, 1, sizeof table);
}

/* Inlined into each caller, so that it is compiled once for each one's instructions. */
__attribute__((always_inline)) static inline amb_match scan_blocks(const scan_table *table,
                                                                   const amb_query *query) {
    floats best_costs = (floats){0} + query->bound;
    integers best_blocks = (integers){0} - 1;
    for (int32_t number = 0; number < table->block_count; number++) {
        const scan_block *block = &table->blocks[number];
        floats sums[4] = {0};
#pragma GCC unroll 32
        for (int32_t i = 0; i < AMB_FEATURE_COUNT; i++) {
            floats gaps = query->features.values[i] - block->features[i];
            sums[i % 4] = i < 4 ? gaps * gaps : sums[i % 4] + gaps * gaps;
        }
        floats costs = (sums[0] + sums[2]) + (sums[1] + sums[3]);
        integers cheaper = (costs < best_costs) & ((block->part_bits & (int32_t)query->parts) != 0);
        best_costs = (floats)(((integers)costs & cheaper) | ((integers)best_costs & ~cheaper));
        best_blocks = (number & cheaper) | (best_blocks & ~cheaper);
    }
    amb_match best = {-1, query->bound};
    for (int32_t lane = 0; lane < LANES; lane++) {
        amb_match match = {best_blocks[lane] * LANES + lane, best_costs[lane]};
        if (match.row >= 0 && (match.cost < best.cost || (match.cost == best.cost && match.row < best.row))) {
            best = match;
        }
    }
    return best;
}

WITH_AVX2 static amb_match scan_with_avx2(const scan_table *table, const amb_query *query) {
    return scan_blocks(table, query);
}

amb_match scan_search(const scan_table *table, const amb_query *query) {
    return table->avx2 ? scan_with_avx2(table, query) : scan_blocks(table, query);
}
