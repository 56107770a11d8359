#include "search/index.h"

struct amb_index {
    const amb_features *rows;
    const uint8_t *parts;
    int32_t count;
};

const amb_index *amb_index_create(amb_arena *arena, const amb_features *rows, const uint8_t *parts,
                                  int32_t count) {
    amb_index index = {rows, amb_copy(arena, parts, (size_t)count, 1), count};
    return index.parts ? amb_copy(arena, &index, 1, sizeof index) : NULL;
}

float amb_cost(const amb_features *a, const amb_features *b) {
    float sums[4] = {0};
    for (int32_t i = 0; i < AMB_FEATURE_COUNT; i += 4) {
        for (int32_t lane = 0; lane < 4; lane++) {
            float gap = a->values[i + lane] - b->values[i + lane];
            sums[lane] += gap * gap;
        }
    }
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

bool amble_simd_available(amble_simd simd) {
    return simd == AMBLE_SIMD_BEST || simd == AMBLE_SIMD_SCALAR;
}

amble_simd amb_simd_best(void) {
    return AMBLE_SIMD_SCALAR;
}

amb_match amb_index_search(const amb_index *index, const amb_query *query, amble_simd simd) {
    (void)simd;
    amb_match best = {-1, query->bound};
    for (int32_t row = 0; row < index->count; row++) {
        if (query->parts >> index->parts[row] & 1U) {
            float cost = amb_cost(&query->features, &index->rows[row]);
            best = cost < best.cost ? (amb_match){row, cost} : best;
        }
    }
    return best;
}
