/* Plain data with its zero words left out, or those that are as in a usual copy of it.
 *
 * Each 1,024 words begin with a mask of their groups of 32 that hold anything. Each such group is a mask of
 * its words, and then those words, exclusive-ored with the usual ones. */
#ifndef AMB_BASE_SPARSE_H
#define AMB_BASE_SPARSE_H

#include <amble/base.h>

/* With too little room it writes no more, and goes on counting. */
typedef struct amb_packer {
    uint8_t *bytes; /* may be null */
    size_t room, size;
} amb_packer;

typedef struct amb_unpacker {
    const uint8_t *next;
    size_t left;
} amb_unpacker;

void amb_pack_bytes(amb_packer *out, const void *bytes, size_t size);
bool amb_unpack_bytes(amb_unpacker *in, void *bytes, size_t size);

/* `size` is a multiple of 4, and `usual` may be null for zeros. The second is false if the data is cut short,
 * or names a word past the end. */
void amb_pack_sparse(amb_packer *out, const void *data, const void *usual, size_t size);
bool amb_unpack_sparse(amb_unpacker *in, void *data, const void *usual, size_t size);

#endif
