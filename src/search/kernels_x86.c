/* The kernels in SSE2 and AVX2. Only the functions marked for it use AVX2, so one build runs anywhere. */
#include "search/kernels.h"

#ifdef AMB_HAS_X86

#include <cpuid.h>
#include <immintrin.h>
#include <string.h>

#define WITH_AVX2 __attribute__((target("avx2")))

static int32_t pair_of(const amb_cell *cell, int32_t pair) {
    int32_t both = 0;
    memcpy(&both, &cell->at[2 * pair], sizeof both);
    return both;
}

static __m128i load_four(const void *lanes) {
    return _mm_loadu_si128(lanes);
}

static __m128i add_four_squares(__m128i sums, __m128i from, __m128i to) {
    __m128i gaps = _mm_sub_epi16(from, to);
    return _mm_add_epi32(sums, _mm_madd_epi16(gaps, gaps));
}

static uint32_t four_bits(__m128i truths) {
    return (uint32_t)_mm_movemask_ps(_mm_castsi128_ps(truths));
}

static uint32_t store_four(int32_t *distances, __m128i sums, int32_t reach) {
    _mm_storeu_si128((void *)distances, sums);
    return four_bits(_mm_cmpgt_epi32(_mm_set1_epi32(reach), sums));
}

static uint32_t sse2_near_boxes(const amb_node *node, const amb_cell *cell, int32_t reach, uint32_t parts,
                                int32_t distances[AMB_LANES]) {
    uint32_t near = 0;
    for (uint32_t lane = 0; lane < AMB_LANES; lane += 4) {
        __m128i sums = _mm_setzero_si128();
        for (int32_t pair = 0; pair < AMB_AXIS_PAIRS; pair++) {
            __m128i at = _mm_set1_epi32(pair_of(cell, pair));
            __m128i raised = _mm_max_epi16(at, load_four(node->low.at[pair][lane]));
            sums = add_four_squares(sums, at, _mm_min_epi16(raised, load_four(node->high.at[pair][lane])));
        }
        __m128i shared = _mm_and_si128(load_four(&node->parts[lane]), _mm_set1_epi32((int32_t)parts));
        uint32_t unwanted = four_bits(_mm_cmpeq_epi32(shared, _mm_setzero_si128()));
        near |= (store_four(distances + lane, sums, reach) & ~unwanted) << lane;
    }
    return near;
}

static uint32_t sse2_near_rows(const amb_leaf *leaf, const amb_cell *cell, int32_t reach,
                               int32_t distances[AMB_LEAF_ROWS]) {
    __m128i sums[AMB_LEAF_ROWS / 4] = {0};
    for (int32_t pair = 0; pair < AMB_AXIS_PAIRS; pair++) {
        __m128i at = _mm_set1_epi32(pair_of(cell, pair));
        for (uint32_t slot = 0; slot < AMB_LEAF_ROWS; slot += 4) {
            __m128i rows = load_four(leaf->cells[slot / AMB_LANES].at[pair][slot % AMB_LANES]);
            sums[slot / 4] = add_four_squares(sums[slot / 4], at, rows);
        }
    }
    uint32_t near = 0;
    for (uint32_t slot = 0; slot < AMB_LEAF_ROWS; slot += 4) {
        near |= store_four(distances + slot, sums[slot / 4], reach) << slot;
    }
    return near;
}

const amb_kernels amb_sse2_kernels = {sse2_near_boxes, sse2_near_rows};

WITH_AVX2 static __m256i load_eight(const void *lanes) {
    return _mm256_loadu_si256(lanes);
}

WITH_AVX2 static __m256i add_eight_squares(__m256i sums, __m256i from, __m256i to) {
    __m256i gaps = _mm256_sub_epi16(from, to);
    return _mm256_add_epi32(sums, _mm256_madd_epi16(gaps, gaps));
}

WITH_AVX2 static uint32_t eight_bits(__m256i truths) {
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(truths));
}

WITH_AVX2 static uint32_t store_eight(int32_t *distances, __m256i sums, int32_t reach) {
    _mm256_storeu_si256((void *)distances, sums);
    return eight_bits(_mm256_cmpgt_epi32(_mm256_set1_epi32(reach), sums));
}

WITH_AVX2 static uint32_t avx2_near_boxes(const amb_node *node, const amb_cell *cell, int32_t reach,
                                          uint32_t parts, int32_t distances[AMB_LANES]) {
    __m256i sums = _mm256_setzero_si256();
    for (int32_t pair = 0; pair < AMB_AXIS_PAIRS; pair++) {
        __m256i at = _mm256_set1_epi32(pair_of(cell, pair));
        __m256i raised = _mm256_max_epi16(at, load_eight(node->low.at[pair]));
        sums = add_eight_squares(sums, at, _mm256_min_epi16(raised, load_eight(node->high.at[pair])));
    }
    __m256i shared = _mm256_and_si256(load_eight(node->parts), _mm256_set1_epi32((int32_t)parts));
    uint32_t unwanted = eight_bits(_mm256_cmpeq_epi32(shared, _mm256_setzero_si256()));
    return store_eight(distances, sums, reach) & ~unwanted;
}

WITH_AVX2 static uint32_t avx2_near_rows(const amb_leaf *leaf, const amb_cell *cell, int32_t reach,
                                         int32_t distances[AMB_LEAF_ROWS]) {
    __m256i first = _mm256_setzero_si256();
    __m256i second = _mm256_setzero_si256();
    for (int32_t pair = 0; pair < AMB_AXIS_PAIRS; pair++) {
        __m256i at = _mm256_set1_epi32(pair_of(cell, pair));
        first = add_eight_squares(first, at, load_eight(leaf->cells[0].at[pair]));
        second = add_eight_squares(second, at, load_eight(leaf->cells[1].at[pair]));
    }
    return store_eight(distances, first, reach) | store_eight(distances + AMB_LANES, second, reach)
                                                      << AMB_LANES;
}

const amb_kernels amb_avx2_kernels = {avx2_near_boxes, avx2_near_rows};

/* The processor must have the instructions, and the system must save their registers. */
__attribute__((target("xsave"))) bool amb_processor_has_avx2(void) {
    enum { SSE_AND_AVX_STATE = 6 };
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !(ecx & bit_OSXSAVE) ||
        (_xgetbv(0) & SSE_AND_AVX_STATE) != SSE_AND_AVX_STATE) {
        return false;
    }
    return __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) && ebx & bit_AVX2;
}

#endif
