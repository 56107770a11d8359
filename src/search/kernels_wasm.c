/* The kernels in WebAssembly's SIMD. */
#include "search/kernels.h"

#ifdef AMB_HAS_WASM

#include <wasm_simd128.h>

static v128_t add_squares(v128_t sums, v128_t from, v128_t to) {
    v128_t gaps = wasm_i16x8_sub(from, to);
    return wasm_i32x4_add(sums, wasm_i32x4_dot_i16x8(gaps, gaps));
}

static uint32_t store_four(int32_t *distances, v128_t sums, int32_t reach) {
    wasm_v128_store(distances, sums);
    return wasm_i32x4_bitmask(wasm_i32x4_lt(sums, wasm_i32x4_splat(reach)));
}

static uint32_t near_boxes(const amb_node *node, const amb_cell *cell, int32_t reach, uint32_t parts,
                           int32_t distances[AMB_LANES]) {
    uint32_t near = 0;
    for (uint32_t lane = 0; lane < AMB_LANES; lane += 4) {
        v128_t sums = wasm_i32x4_splat(0);
        for (int32_t pair = 0; pair < AMB_AXIS_PAIRS; pair++) {
            v128_t at = wasm_v128_load32_splat(&cell->at[2 * pair]);
            v128_t raised = wasm_i16x8_max(at, wasm_v128_load(node->low.at[pair][lane]));
            sums = add_squares(sums, at, wasm_i16x8_min(raised, wasm_v128_load(node->high.at[pair][lane])));
        }
        v128_t shared = wasm_v128_and(wasm_v128_load(&node->parts[lane]), wasm_i32x4_splat((int32_t)parts));
        uint32_t wanted = wasm_i32x4_bitmask(wasm_i32x4_ne(shared, wasm_i32x4_splat(0)));
        near |= (store_four(distances + lane, sums, reach) & wanted) << lane;
    }
    return near;
}

static uint32_t near_rows(const amb_leaf *leaf, const amb_cell *cell, int32_t reach,
                          int32_t distances[AMB_LEAF_ROWS]) {
    uint32_t near = 0;
    for (uint32_t slot = 0; slot < AMB_LEAF_ROWS; slot += 4) {
        v128_t sums = wasm_i32x4_splat(0);
        for (int32_t pair = 0; pair < AMB_AXIS_PAIRS; pair++) {
            v128_t rows = wasm_v128_load(leaf->cells[slot / AMB_LANES].at[pair][slot % AMB_LANES]);
            sums = add_squares(sums, wasm_v128_load32_splat(&cell->at[2 * pair]), rows);
        }
        near |= store_four(distances + slot, sums, reach) << slot;
    }
    return near;
}

const amb_kernels amb_wasm_kernels = {near_boxes, near_rows};

#endif
