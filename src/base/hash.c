#include "base/hash.h"

#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Amble's files, snapshots and hashes assume a little-endian processor."
#endif

uint64_t amb_hash(uint64_t hash, const void *bytes, size_t size) {
    const uint8_t *at = bytes;
    uint64_t word = 0, lanes[4] = {1, 2, 3, 4};
    hash = amb_hash_mix(hash + size + 1);
    if (size >= 2 * sizeof lanes) {
        /* Four chains run side by side, since each mix must wait for the last. */
        for (; size >= sizeof lanes; size -= sizeof lanes) {
            for (size_t lane = 0; lane < 4; lane++, at += sizeof word) {
                memcpy(&word, at, sizeof word);
                lanes[lane] = amb_hash_mix(lanes[lane] ^ word);
            }
        }
        for (size_t lane = 0; lane < 4; lane++) {
            hash = amb_hash_mix(hash ^ lanes[lane]);
        }
    }
    for (; size >= sizeof word; size -= sizeof word, at += sizeof word) {
        memcpy(&word, at, sizeof word);
        hash = amb_hash_mix(hash ^ word);
    }
    word = 0;
    if (size) {
        memcpy(&word, at, size);
    }
    return amb_hash_mix(amb_hash_mix(hash ^ word));
}
