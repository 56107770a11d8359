/* What the search is measured against: a SIMD scan of every row, with the same sums and the same ties. */
#ifndef CLI_BENCH_SCAN_H
#define CLI_BENCH_SCAN_H

#include "search/index.h"

typedef struct scan_table scan_table;

/* Copies the rows into the arena, laid out for the scan. Null if memory is refused. */
const scan_table *scan_create(amb_arena *arena, const amb_features *rows, const uint8_t *parts,
                              int32_t count);

amb_match scan_search(const scan_table *table, const amb_query *query);

#endif
