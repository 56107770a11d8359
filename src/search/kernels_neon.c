/* The kernels in NEON, for 64-bit Arm. */
#include "search/kernels.h"

#ifdef AMB_HAS_NEON

#include <arm_neon.h>

typedef struct eight_sums {
    int32x4_t first, second;
} eight_sums;

static eight_sums add_squares(eight_sums sums, int16x8_t from, int16x8_t to) {
    int16x8_t gaps = vsubq_s16(from, to);
    return (eight_sums){vmlal_s16(sums.first, vget_low_s16(gaps), vget_low_s16(gaps)),
                        vmlal_high_s16(sums.second, gaps, gaps)};
}

static uint32_t eight_bits(uint32x4_t first, uint32x4_t second) {
    static const uint16_t bits[AMB_LANES] = {1, 2, 4, 8, 16, 32, 64, 128};
    return vaddvq_u16(vandq_u16(vcombine_u16(vmovn_u32(first), vmovn_u32(second)), vld1q_u16(bits)));
}

static uint32_t store_eight(int32_t *distances, eight_sums sums, int32_t reach) {
    vst1q_s32(distances, sums.first);
    vst1q_s32(distances + 4, sums.second);
    return eight_bits(vcltq_s32(sums.first, vdupq_n_s32(reach)), vcltq_s32(sums.second, vdupq_n_s32(reach)));
}

static uint32_t near_boxes(const amb_node *node, const amb_cell *cell, int32_t reach, uint32_t parts,
                           int32_t distances[AMB_LANES]) {
    eight_sums sums = {vdupq_n_s32(0), vdupq_n_s32(0)};
    for (int32_t pair = 0; pair < AMB_AXIS_PAIRS; pair++) {
        int16x8x2_t low = vld2q_s16(node->low.at[pair][0]);
        int16x8x2_t high = vld2q_s16(node->high.at[pair][0]);
        for (int32_t i = 0; i < 2; i++) {
            int16x8_t at = vdupq_n_s16(cell->at[2 * pair + i]);
            sums = add_squares(sums, at, vminq_s16(vmaxq_s16(at, low.val[i]), high.val[i]));
        }
    }
    uint32x4_t wanted = vdupq_n_u32(parts);
    return store_eight(distances, sums, reach) & eight_bits(vtstq_u32(vld1q_u32(node->parts), wanted),
                                                            vtstq_u32(vld1q_u32(node->parts + 4), wanted));
}

static uint32_t near_rows(const amb_leaf *leaf, const amb_cell *cell, int32_t reach,
                          int32_t distances[AMB_LEAF_ROWS]) {
    uint32_t near = 0;
    for (uint32_t half = 0; half < 2; half++) {
        eight_sums sums = {vdupq_n_s32(0), vdupq_n_s32(0)};
        for (int32_t pair = 0; pair < AMB_AXIS_PAIRS; pair++) {
            int16x8x2_t rows = vld2q_s16(leaf->cells[half].at[pair][0]);
            sums = add_squares(sums, vdupq_n_s16(cell->at[2 * pair]), rows.val[0]);
            sums = add_squares(sums, vdupq_n_s16(cell->at[2 * pair + 1]), rows.val[1]);
        }
        near |= store_eight(distances + half * AMB_LANES, sums, reach) << (half * AMB_LANES);
    }
    return near;
}

const amb_kernels amb_neon_kernels = {near_boxes, near_rows};

#endif
