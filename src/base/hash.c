#include "base/hash.h"

#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Amble's files, snapshots and hashes assume a little-endian processor."
#endif

uint64_t amb_hash(uint64_t hash, const void *bytes, size_t size) {
    const uint8_t *at = bytes;
    uint64_t word = 0;
    hash = amb_hash_mix(hash + size + 1);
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
