/* The kernels in plain C, and the choice among the paths. */
#include "search/kernels.h"

#include "base/maths.h"

static uint32_t near_boxes(const amb_node *node, const amb_cell *cell, int32_t reach, uint32_t parts,
                           int32_t distances[AMB_LANES]) {
    int32_t sums[AMB_LANES][2] = {0};
    for (int32_t pair = 0; pair < AMB_AXIS_PAIRS; pair++) {
        for (int32_t lane = 0; lane < AMB_LANES; lane++) {
            for (int32_t i = 0; i < 2; i++) {
                int32_t at = cell->at[2 * pair + i];
                int16_t gap = (int16_t)(at - amb_clamp_int(at, node->low.at[pair][lane][i],
                                                           node->high.at[pair][lane][i]));
                sums[lane][i] += gap * gap;
            }
        }
    }
    uint32_t near = 0;
    for (uint32_t lane = 0; lane < AMB_LANES; lane++) {
        distances[lane] = sums[lane][0] + sums[lane][1];
        near |= (uint32_t)(distances[lane] < reach && node->parts[lane] & parts) << lane;
    }
    return near;
}

static uint32_t near_rows(const amb_leaf *leaf, const amb_cell *cell, int32_t reach,
                          int32_t distances[AMB_LEAF_ROWS]) {
    uint32_t near = 0;
    for (uint32_t half = 0; half < 2; half++) {
        int32_t sums[AMB_LANES][2] = {0};
        for (int32_t pair = 0; pair < AMB_AXIS_PAIRS; pair++) {
            for (int32_t lane = 0; lane < AMB_LANES; lane++) {
                for (int32_t i = 0; i < 2; i++) {
                    int16_t gap = (int16_t)(cell->at[2 * pair + i] - leaf->cells[half].at[pair][lane][i]);
                    sums[lane][i] += gap * gap;
                }
            }
        }
        for (uint32_t lane = 0; lane < AMB_LANES; lane++) {
            uint32_t slot = half * AMB_LANES + lane;
            distances[slot] = sums[lane][0] + sums[lane][1];
            near |= (uint32_t)(distances[slot] < reach) << slot;
        }
    }
    return near;
}

static const amb_kernels scalar_kernels = {near_boxes, near_rows};

const amb_kernels *amb_kernels_for(amble_simd simd) {
    switch (simd) {
#if defined(AMB_HAS_X86)
    case AMBLE_SIMD_SSE2:
        return &amb_sse2_kernels;
    case AMBLE_SIMD_AVX2:
        return &amb_avx2_kernels;
#elif defined(AMB_HAS_NEON)
    case AMBLE_SIMD_NEON:
        return &amb_neon_kernels;
#elif defined(AMB_HAS_WASM)
    case AMBLE_SIMD_WASM:
        return &amb_wasm_kernels;
#endif
    default:
        return &scalar_kernels;
    }
}

amble_simd amb_simd_best(void) {
#if defined(AMB_HAS_X86)
    return amb_processor_has_avx2() ? AMBLE_SIMD_AVX2 : AMBLE_SIMD_SSE2;
#elif defined(AMB_HAS_NEON)
    return AMBLE_SIMD_NEON;
#elif defined(AMB_HAS_WASM)
    return AMBLE_SIMD_WASM;
#else
    return AMBLE_SIMD_SCALAR;
#endif
}

bool amble_simd_available(int32_t simd) {
    if (simd == AMBLE_SIMD_AVX2) {
        return amb_simd_best() == AMBLE_SIMD_AVX2;
    }
    return simd == AMBLE_SIMD_BEST || simd == AMBLE_SIMD_SCALAR ||
           amb_kernels_for((amble_simd)simd) != &scalar_kernels;
}
