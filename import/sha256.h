/* SHA-256 (FIPS 180-4), by which a recipe knows its files. */
#ifndef AMB_IMPORT_SHA256_H
#define AMB_IMPORT_SHA256_H

#include <amble/base.h>

enum { AMB_SHA256_DIGITS = 64 };

typedef struct amb_digest {
    char hex[AMB_SHA256_DIGITS + 1]; /* lower case */
} amb_digest;

amb_digest amb_sha256(const uint8_t *bytes, size_t size);

#endif
