/* A 64-bit hash, for checksums and for naming things by their content. It finds damage; it does not
 * resist forgery, so readers still check every number. */
#ifndef AMB_BASE_HASH_H
#define AMB_BASE_HASH_H

#include <amble/base.h>

/* One to one, so a change to a single word of the input always changes the hash. */
static inline uint64_t amb_hash_mix(uint64_t bits) {
    bits = (bits ^ (bits >> 32U)) * 0x9E3779B97F4A7C15ULL;
    return bits ^ (bits >> 29U);
}

/* Continues `hash`, which starts at 0. */
uint64_t amb_hash(uint64_t hash, const void *bytes, size_t size);

#endif
