/* Streams of bits, lowest first and with no alignment. */
#ifndef AMB_BASE_BITS_H
#define AMB_BASE_BITS_H

#include <amble/base.h>

#include <string.h>

/* Appends up to 32 at `bit`. It writes eight bytes from there. */
static inline void amb_bits_put(uint8_t *bytes, uint64_t bit, uint32_t value) {
    uint64_t window = (bit % 8 ? bytes[bit / 8] : 0) | (uint64_t)value << (bit % 8);
    memcpy(bytes + bit / 8, &window, sizeof window);
}

/* Up to 32 from `bit`, which is within the bytes. Those past their end are 0. */
static inline uint32_t amb_bits_take(const uint8_t *bytes, size_t size, uint64_t bit, uint32_t count) {
    size_t at = (size_t)(bit / 8);
    uint64_t window = 0;
    if (at + sizeof window <= size) {
        memcpy(&window, bytes + at, sizeof window);
    } else {
        memcpy(&window, bytes + at, size - at);
    }
    return (uint32_t)(window >> bit % 8 & ((1ULL << count) - 1));
}

/* Of bits that are not all 0. */
static inline int32_t amb_lowest_bit(uint32_t bits) {
#ifdef __GNUC__
    return __builtin_ctz(bits);
#else
    int32_t lowest = 0;
    for (; !(bits & 1U); bits >>= 1U) {
        lowest++;
    }
    return lowest;
#endif
}

#endif
