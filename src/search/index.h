/* Exact nearest-neighbour search over rows of features. */
#ifndef AMB_SEARCH_INDEX_H
#define AMB_SEARCH_INDEX_H

#include "base/memory.h"

enum { AMB_FEATURE_COUNT = 32 };

typedef struct amb_features {
    float values[AMB_FEATURE_COUNT]; /* weighted, so that a cost is a plain squared distance */
} amb_features;

typedef struct amb_match {
    int32_t row; /* -1 for none */
    float cost;
} amb_match;

typedef struct amb_query {
    amb_features features;
    uint32_t parts; /* a row is a candidate if the bit of its part is set */
    float bound;    /* and if its cost is below this; may be INFINITY */
} amb_query;

typedef struct amb_index amb_index;

/* `parts` gives each row's, 0 to 31. The rows must be finite and outlive the index, which lives in the
 * arena. Null if memory is refused. */
const amb_index *amb_index_create(amb_arena *arena, const amb_features *rows, const uint8_t *parts,
                                  int32_t count);

/* The squared distance, summed in the one order that every path uses. */
float amb_cost(const amb_features *a, const amb_features *b);

/* The path that AMBLE_SIMD_BEST means here. Asking the processor is slow: keep the answer. */
amble_simd amb_simd_best(void);

/* The cheapest candidate, with ties to the lowest row. `simd` is an available path, and not
 * AMBLE_SIMD_BEST. Any finite query is answered exactly. */
amb_match amb_index_search(const amb_index *index, const amb_query *query, amble_simd simd);

#endif
