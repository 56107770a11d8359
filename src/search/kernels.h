/* The two measurements that a search spends its time on, once for each instruction set. They are in
 * integers, so all give the same numbers. */
#ifndef AMB_SEARCH_KERNELS_H
#define AMB_SEARCH_KERNELS_H

#include "search/tree.h"

#if defined(__GNUC__) && defined(__SSE2__)
#define AMB_HAS_X86 1
#elif defined(__aarch64__) && defined(__ARM_NEON)
#define AMB_HAS_NEON 1
#elif defined(__wasm_simd128__)
#define AMB_HAS_WASM 1
#endif

/* Each writes the squared steps from `cell` to every lane, and returns a bit for each that is under
 * `reach`. A box must also hold one of `parts`. */
typedef struct amb_kernels {
    uint32_t (*near_boxes)(const amb_node *node, const amb_cell *cell, int32_t reach, uint32_t parts,
                           int32_t distances[AMB_LANES]);
    uint32_t (*near_rows)(const amb_leaf *leaf, const amb_cell *cell, int32_t reach,
                          int32_t distances[AMB_LEAF_ROWS]);
} amb_kernels;

/* The scalar ones, for a path that this build lacks. */
const amb_kernels *amb_kernels_for(amble_simd simd);

/* Defined only in the builds that have them. */
extern const amb_kernels amb_sse2_kernels, amb_avx2_kernels, amb_neon_kernels, amb_wasm_kernels;
bool amb_processor_has_avx2(void);

#endif
