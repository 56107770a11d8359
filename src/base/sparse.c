#include "base/sparse.h"

#include "base/bits.h"

enum { WORD = 4, GROUP = 32, GROUP_BYTES = GROUP * WORD, CHUNK_BYTES = GROUP * GROUP_BYTES };

void amb_pack_bytes(amb_packer *out, const void *bytes, size_t size) {
    if (out->bytes && out->size + size <= out->room) {
        memcpy(out->bytes + out->size, bytes, size);
    }
    out->size += size;
}

bool amb_unpack_bytes(amb_unpacker *in, void *bytes, size_t size) {
    if (in->left < size) {
        return false;
    }
    memcpy(bytes, in->next, size);
    in->next += size;
    in->left -= size;
    return true;
}

static inline uint32_t word_at(const uint8_t *bytes, size_t index) {
    uint32_t word = 0;
    memcpy(&word, bytes + index * WORD, WORD);
    return word;
}

static inline void put_word(uint8_t *bytes, size_t index, uint32_t word) {
    memcpy(bytes + index * WORD, &word, WORD);
}

#define FOUR_BITS(first) 1U << (first), 2U << (first), 4U << (first), 8U << (first)

/* Returns the words that it wrote. */
static inline size_t pack_group(const uint8_t *data, const uint8_t *usual, size_t words, uint8_t *packed) {
    /* From a table, a compiler can vectorize it. */
    static const uint32_t bits[GROUP] = {FOUR_BITS(0U),  FOUR_BITS(4U),  FOUR_BITS(8U),  FOUR_BITS(12U),
                                         FOUR_BITS(16U), FOUR_BITS(20U), FOUR_BITS(24U), FOUR_BITS(28U)};
    uint32_t mask = 0;
    for (size_t i = 0; i < words; i++) {
        mask |= bits[i] & (0U - (word_at(data, i) != word_at(usual, i)));
    }
    size_t count = mask != 0;
    put_word(packed, 0, mask);
    for (; mask; mask &= mask - 1) {
        size_t i = (size_t)amb_lowest_bit(mask);
        put_word(packed, count++, word_at(data, i) ^ word_at(usual, i));
    }
    return count;
}

void amb_pack_sparse(amb_packer *out, const void *data, const void *usual, size_t size) {
    static const uint8_t zeros[GROUP_BYTES] = {0};
    for (size_t chunk = 0; chunk < size; chunk += CHUNK_BYTES) {
        uint8_t packed[WORD + GROUP * (WORD + GROUP_BYTES)];
        uint32_t groups = 0;
        size_t count = 1;
        for (size_t group = 0, at = chunk; group < GROUP && at < size; group++, at += GROUP_BYTES) {
            const uint8_t *ours = (const uint8_t *)data + at,
                          *theirs = usual ? (const uint8_t *)usual + at : zeros;
            size_t added = size - at >= GROUP_BYTES
                               ? pack_group(ours, theirs, GROUP, packed + count * WORD)
                               : pack_group(ours, theirs, (size - at) / WORD, packed + count * WORD);
            groups |= (uint32_t)(added != 0) << group;
            count += added;
        }
        put_word(packed, 0, groups);
        amb_pack_bytes(out, packed, count * WORD);
    }
}

static bool unpack_group(amb_unpacker *in, uint8_t *data, size_t words) {
    uint32_t mask = 0;
    if (!amb_unpack_bytes(in, &mask, WORD) || (words < GROUP && mask >> words)) {
        return false;
    }
    const uint8_t *next = in->next;
    size_t count = 0, most = in->left / WORD;
    for (; mask && count < most; mask &= mask - 1) {
        size_t i = (size_t)amb_lowest_bit(mask);
        put_word(data, i, word_at(data, i) ^ word_at(next, count++));
    }
    in->next += count * WORD;
    in->left -= count * WORD;
    return !mask;
}

bool amb_unpack_sparse(amb_unpacker *in, void *data, const void *usual, size_t size) {
    if (usual) {
        memcpy(data, usual, size);
    } else {
        memset(data, 0, size);
    }
    bool whole = true;
    for (size_t chunk = 0; whole && chunk < size; chunk += CHUNK_BYTES) {
        uint32_t groups = 0;
        for (whole = amb_unpack_bytes(in, &groups, WORD); whole && groups; groups &= groups - 1) {
            size_t at = chunk + (size_t)amb_lowest_bit(groups) * GROUP_BYTES;
            whole = at < size && unpack_group(in, (uint8_t *)data + at, (size - at) / WORD);
        }
    }
    return whole;
}
