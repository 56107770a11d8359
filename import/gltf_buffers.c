/* Where a glTF's bytes come from: its own chunk, data URIs, files beside it and meshopt streams. */
#include "gltf.h"

#include <meshoptimizer.h>
#include <string.h>

#define NO_BYTES ((amb_bytes){NULL, 0})

/* The place of a letter in an alphabet, or -1. */
static int digit_value(const char *alphabet, char letter) {
    const char *found = letter ? strchr(alphabet, letter) : NULL;
    return found ? (int)(found - alphabet) : -1;
}

static int hex_value(char letter) {
    int value = digit_value("0123456789abcdefABCDEF", letter);
    return value < 16 ? value : value - 6;
}

/* The result ends with a zero byte. A '%' that begins no escape stands for itself. */
static amb_bytes decode_percents(amb_reader *reader, const char *text) {
    uint8_t *bytes = amb_reader_borrow(reader, strlen(text) + 1, 1);
    size_t size = 0;
    while (bytes && *text) {
        bool escape = text[0] == '%' && hex_value(text[1]) >= 0 && hex_value(text[2]) >= 0;
        bytes[size++] = (uint8_t)(escape ? hex_value(text[1]) * 16 + hex_value(text[2]) : text[0]);
        text += escape ? 3 : 1;
    }
    return (amb_bytes){bytes, size};
}

static amb_bytes decode_base64(amb_gltf *gltf, amb_item item, amb_bytes text) {
    uint8_t *bytes = amb_reader_borrow(gltf->reader, text.size, 1);
    size_t size = 0;
    uint32_t bits = 0;
    uint32_t bit_count = 0;
    for (size_t i = 0; bytes && i < text.size && text.data[i] != '='; i++) {
        int value = digit_value("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
                                (char)text.data[i]);
        if (value < 0) {
            amb_gltf_fail(gltf, item, "character %zu of the data URI is not base64.", i + 1);
            return NO_BYTES;
        }
        bits = (bits & 0xFFU) << 6U | (uint32_t)value;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[size++] = (uint8_t)(bits >> bit_count);
        }
    }
    return (amb_bytes){bytes, size};
}

amb_bytes amb_gltf_uri(amb_gltf *gltf, amb_item item) {
    const char *uri = amb_item_text(item, "uri", "");
    const char *comma = strchr(uri, ',');
    if (strncmp(uri, "data:", strlen("data:")) == 0 && comma) {
        amb_bytes payload = decode_percents(gltf->reader, comma + 1);
        const char *base64 = strstr(uri, ";base64,");
        return base64 && base64 < comma ? decode_base64(gltf, item, payload) : payload;
    }
    if (!*uri) {
        amb_gltf_fail(gltf, item, "has no data and no \"uri\".");
    } else if (strstr(uri, "://")) {
        amb_gltf_fail(gltf, item, "\"%s\" is an address, and only files are read.", uri);
    }
    const char *name = (const char *)decode_percents(gltf->reader, uri).data;
    amb_bytes bytes = NO_BYTES;
    return name && amb_reader_load_beside(gltf->reader, name, &bytes) ? bytes : NO_BYTES;
}

/* The stretch of a buffer that a view, or its meshopt extension, names. */
static amb_bytes read_range(amb_gltf *gltf, amb_item range) {
    amb_item buffer = amb_gltf_need(gltf, amb_item_member(range, "buffer"), "buffers");
    size_t offset = amb_gltf_size(gltf, range, "byteOffset", 0);
    size_t length = amb_gltf_size(gltf, range, "byteLength", 0);
    if (!amb_reader_ok(gltf->reader)) {
        return NO_BYTES;
    }
    amb_bytes *bytes = &gltf->buffers[buffer.index];
    if (!bytes->data) {
        bool own = buffer.index == 0 && gltf->binary.data && !amb_item_member(buffer, "uri").json;
        *bytes = own ? gltf->binary : amb_gltf_uri(gltf, buffer);
    }
    if (!bytes->data || offset + length > bytes->size) {
        const char *uri = amb_item_text(buffer, "uri", "data:");
        amb_gltf_fail(gltf, range, "needs %zu bytes of %s, which is cut short at %zu.", offset + length,
                      strncmp(uri, "data:", strlen("data:")) == 0 ? "its buffer" : uri, bytes->size);
        return NO_BYTES;
    }
    return (amb_bytes){bytes->data + offset, length};
}

typedef int (*meshopt_decoder)(void *out, size_t count, size_t stride, const unsigned char *in, size_t size);
typedef void (*meshopt_filter)(void *elements, size_t count, size_t stride);

/* The library asserts what the extension requires of counts and strides, so they are checked here. */
static meshopt_decoder choose_decoder(const char *mode, size_t count, size_t stride) {
    enum { WIDEST_VERTEX = 256 };
    if (strcmp(mode, "ATTRIBUTES") == 0) {
        return stride > 0 && stride <= WIDEST_VERTEX && stride % 4 == 0 ? meshopt_decodeVertexBuffer : NULL;
    }
    if (stride != 2 && stride != 4) {
        return NULL;
    }
    if (strcmp(mode, "TRIANGLES") == 0) {
        return count % 3 == 0 ? meshopt_decodeIndexBuffer : NULL;
    }
    return strcmp(mode, "INDICES") == 0 ? meshopt_decodeIndexSequence : NULL;
}

static meshopt_filter choose_filter(const char *name, size_t stride) {
    if (strcmp(name, "OCTAHEDRAL") == 0) {
        return stride == 4 || stride == 8 ? meshopt_decodeFilterOct : NULL;
    }
    if (strcmp(name, "QUATERNION") == 0) {
        return stride == 8 ? meshopt_decodeFilterQuat : NULL;
    }
    return strcmp(name, "EXPONENTIAL") == 0 && stride % 4 == 0 ? meshopt_decodeFilterExp : NULL;
}

static amb_bytes unpack(amb_gltf *gltf, amb_item packing, const char *extension) {
    size_t count = amb_gltf_size(gltf, packing, "count", 0);
    size_t stride = amb_gltf_size(gltf, packing, "byteStride", 0);
    const char *mode = amb_item_text(packing, "mode", "");
    const char *filter_name = amb_item_text(packing, "filter", "NONE");
    meshopt_decoder decode = choose_decoder(mode, count, stride);
    meshopt_filter filter = choose_filter(filter_name, stride);
    if (!decode || (!filter && strcmp(filter_name, "NONE") != 0)) {
        amb_gltf_fail(gltf, packing,
                      "%s cannot unpack mode \"%s\" with filter \"%s\" as %zu times %zu bytes.", extension,
                      mode, filter_name, count, stride);
        return NO_BYTES;
    }
    amb_bytes packed = read_range(gltf, packing);
    uint8_t *bytes = amb_reader_borrow(gltf->reader, count, stride);
    if (!bytes || decode(bytes, count, stride, packed.data, packed.size) != 0) {
        amb_gltf_fail(gltf, packing, "the %s data is corrupt, or newer than this build's meshoptimizer.",
                      extension);
        return NO_BYTES;
    }
    if (filter) {
        filter(bytes, count, stride);
    }
    return (amb_bytes){bytes, count * stride};
}

static amb_bytes read_view(amb_gltf *gltf, amb_item view) {
    static const char *const extensions[] = {"EXT_meshopt_compression", "KHR_meshopt_compression"};
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++) {
        amb_item packing = amb_item_extension(view, extensions[i]);
        if (packing.json) {
            return unpack(gltf, packing, extensions[i]);
        }
    }
    return read_range(gltf, view);
}

amb_bytes amb_gltf_view(amb_gltf *gltf, amb_item view) {
    if (!view.json || !amb_reader_ok(gltf->reader)) {
        return NO_BYTES;
    }
    if (!gltf->views[view.index].data) {
        gltf->views[view.index] = read_view(gltf, view);
    }
    return gltf->views[view.index];
}
