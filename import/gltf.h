/* The parts of the glTF 2.0 reader. A getter that meets bad JSON fails the reader and returns something
 * harmless, so that a run of them needs one check. */
#ifndef AMB_IMPORT_GLTF_H
#define AMB_IMPORT_GLTF_H

#include "reader.h"

#include <jansson.h>

/* The specification's numbers, which the writer shares. */
enum {
    AMB_GLB_MAGIC = 0x46546C67,
    AMB_GLB_JSON = 0x4E4F534A,
    AMB_GLB_BINARY = 0x004E4942,
    AMB_GLB_HEADER_SIZE = 12,
    AMB_GLB_CHUNK_HEADER_SIZE = 8,
    AMB_GLTF_INT8 = 5120,
    AMB_GLTF_UINT8 = 5121,
    AMB_GLTF_INT16 = 5122,
    AMB_GLTF_UINT16 = 5123,
    AMB_GLTF_UINT32 = 5125,
    AMB_GLTF_FLOAT = 5126
};

/* By amble_channel, and by amble_interpolation up to CUBIC. */
extern const char *const amb_gltf_paths[3];
extern const char *const amb_gltf_interpolations[3];

/* "VEC3" for 3; null for a width that Amble has no use for. */
const char *amb_gltf_type(size_t width);

/* In bytes, or 0 for a type that glTF does not have. */
size_t amb_gltf_component_size(size_t type);

/* A JSON value, null where it is absent, and the entry of a top-level list that it lies in. */
typedef struct amb_item {
    const json_t *json;
    const char *list;
    size_t index;
} amb_item;

/* An accessor's elements, widened to floats. */
typedef struct amb_numbers {
    const float *values; /* null where absent, or on failure */
    size_t count, width;
} amb_numbers;

typedef struct amb_gltf {
    amb_reader *reader;
    const json_t *root;
    amb_bytes binary; /* a GLB's own chunk */
    /* Each is loaded when first needed, so that what is not used cannot stop the read. */
    amb_bytes *buffers, *views, *images;
    amb_numbers *accessors;
} amb_gltf;

/* Fails with "list[index]: sentence", and returns false. */
bool amb_gltf_fail(amb_gltf *gltf, amb_item item, const char *format, ...) AMB_PRINTF(3, 4);

size_t amb_gltf_count(const amb_gltf *gltf, const char *list);
amb_item amb_gltf_item(const amb_gltf *gltf, const char *list, size_t index);

amb_item amb_item_member(amb_item item, const char *key);
amb_item amb_item_element(amb_item item, size_t index);
amb_item amb_item_extension(amb_item item, const char *name);
const char *amb_item_text(amb_item item, const char *key, const char *fallback);

/* A member that is a whole number from 0 to INT32_MAX. */
size_t amb_gltf_size(amb_gltf *gltf, amb_item item, const char *key, size_t fallback);

/* A member that is an array of exactly that many numbers. If it is absent, they stay as they are. */
void amb_gltf_floats(amb_gltf *gltf, amb_item item, const char *key, float *numbers, size_t count);

/* The entry of a list that an index refers to. `follow` lets the index be absent; `need` does not. */
amb_item amb_gltf_follow(amb_gltf *gltf, amb_item index, const char *list);
amb_item amb_gltf_need(amb_gltf *gltf, amb_item index, const char *list);

/* The bytes of a buffer's or an image's URI, and those of a buffer view, unpacked. Null on failure. */
amb_bytes amb_gltf_uri(amb_gltf *gltf, amb_item item);
amb_bytes amb_gltf_view(amb_gltf *gltf, amb_item view);

/* An accessor of the given width, or of any for 0. */
amb_numbers amb_gltf_numbers(amb_gltf *gltf, amb_item accessor, size_t width);

/* An unsigned little-endian integer of up to four bytes. */
uint32_t amb_little_endian(const uint8_t *bytes, size_t size);

void amb_gltf_read_meshes(amb_gltf *gltf);

#endif
