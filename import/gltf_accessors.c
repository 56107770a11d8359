/* Accessors of every component type, strided or sparse, widened to floats. */
#include "gltf.h"

#include <math.h>
#include <string.h>

typedef struct layout {
    size_t component_type, width;
    bool normalized;
} layout;

uint32_t amb_little_endian(const uint8_t *bytes, size_t size) {
    uint32_t value = 0;
    while (size-- > 0) {
        value = value << 8U | bytes[size];
    }
    return value;
}

size_t amb_gltf_component_size(size_t type) {
    switch (type) {
    case AMB_GLTF_INT8:
    case AMB_GLTF_UINT8:
        return 1;
    case AMB_GLTF_INT16:
    case AMB_GLTF_UINT16:
        return 2;
    case AMB_GLTF_UINT32:
    case AMB_GLTF_FLOAT:
        return 4;
    default:
        return 0;
    }
}

static float read_component(const uint8_t *bytes, size_t size, layout format) {
    uint32_t bits = amb_little_endian(bytes, size);
    float value = (float)bits;
    if (format.component_type == AMB_GLTF_FLOAT) {
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    float span = (float)(1ULL << (size * 8));
    if (format.component_type == AMB_GLTF_INT8 || format.component_type == AMB_GLTF_INT16) {
        value -= value >= span / 2 ? span : 0;
        span /= 2;
    }
    return format.normalized ? fmaxf(value / (span - 1), -1) : value;
}

/* Reads the elements that `source` (an accessor, or half of a sparse one) finds in its buffer view. */
static float *read_elements(amb_gltf *gltf, amb_item source, layout format, size_t count) {
    size_t size = amb_gltf_component_size(format.component_type);
    if (size == 0) {
        amb_gltf_fail(gltf, source, "%zu is not a \"componentType\".", format.component_type);
    }
    amb_item view = amb_gltf_need(gltf, amb_item_member(source, "bufferView"), "bufferViews");
    amb_bytes bytes = amb_gltf_view(gltf, view);
    size_t offset = amb_gltf_size(gltf, source, "byteOffset", 0);
    size_t stride = amb_gltf_size(gltf, view, "byteStride", 0);
    stride = stride ? stride : size * format.width;
    if (offset + (uint64_t)stride * (count - 1) + size * format.width > bytes.size) {
        amb_gltf_fail(gltf, source, "%zu elements do not fit in the %zu bytes of bufferViews[%zu].", count,
                      bytes.size, view.index);
    }
    float *values = amb_reader_borrow(gltf->reader, count, format.width * sizeof *values);
    for (size_t i = 0; values && i < count; i++) {
        for (size_t part = 0; part < format.width; part++) {
            values[i * format.width + part] =
                read_component(bytes.data + offset + i * stride + part * size, size, format);
        }
    }
    return values;
}

static void apply_sparse(amb_gltf *gltf, amb_item sparse, layout format, float *values, size_t count) {
    size_t changes = amb_gltf_size(gltf, sparse, "count", 0);
    if (changes == 0) {
        return;
    }
    amb_item source = amb_item_member(sparse, "indices");
    layout index_format = {amb_gltf_size(gltf, source, "componentType", 0), 1, false};
    const float *indices = read_elements(gltf, source, index_format, changes);
    const float *changed = read_elements(gltf, amb_item_member(sparse, "values"), format, changes);
    for (size_t i = 0; changed && i < changes; i++) {
        if (!(indices[i] >= 0 && indices[i] < (float)count)) {
            amb_gltf_fail(gltf, sparse, "sparse index %zu is past its %zu elements.", i, count);
            return;
        }
        memcpy(values + (size_t)indices[i] * format.width, changed + i * format.width,
               format.width * sizeof *values);
    }
}

static size_t type_width(const char *type) {
    enum { WIDEST = 16 };
    size_t width = WIDEST;
    while (width > 0 && !(amb_gltf_type(width) && strcmp(amb_gltf_type(width), type) == 0)) {
        width--;
    }
    return width;
}

static amb_numbers read_accessor(amb_gltf *gltf, amb_item accessor) {
    /* Indices pass through floats, which are exact up to here. */
    enum { MOST_ELEMENTS = 1 << 24 };
    const char *type = amb_item_text(accessor, "type", "");
    layout format = {amb_gltf_size(gltf, accessor, "componentType", 0), type_width(type),
                     json_is_true(amb_item_member(accessor, "normalized").json)};
    size_t count = amb_gltf_size(gltf, accessor, "count", 0);
    if (format.width == 0 || count == 0 || count > MOST_ELEMENTS) {
        amb_gltf_fail(gltf, accessor, "%zu elements of type \"%s\" cannot be read.", count, type);
        return (amb_numbers){0};
    }
    float *values = amb_item_member(accessor, "bufferView").json
                        ? read_elements(gltf, accessor, format, count)
                        : amb_reader_borrow(gltf->reader, count, format.width * sizeof *values);
    if (!values) {
        return (amb_numbers){0};
    }
    apply_sparse(gltf, amb_item_member(accessor, "sparse"), format, values, count);
    for (size_t i = 0; i < count * format.width && amb_reader_ok(gltf->reader); i++) {
        if (!isfinite(values[i])) {
            amb_gltf_fail(gltf, accessor, "element %zu is not finite.", i / format.width);
        }
    }
    return amb_reader_ok(gltf->reader) ? (amb_numbers){values, count, format.width} : (amb_numbers){0};
}

amb_numbers amb_gltf_numbers(amb_gltf *gltf, amb_item accessor, size_t width) {
    if (!accessor.json || !amb_reader_ok(gltf->reader)) {
        return (amb_numbers){0};
    }
    amb_numbers *numbers = &gltf->accessors[accessor.index];
    if (!numbers->values) {
        *numbers = read_accessor(gltf, accessor);
    }
    if (width != 0 && numbers->width != width) {
        amb_gltf_fail(gltf, accessor, "is used as %s, but is of another type.", amb_gltf_type(width));
        return (amb_numbers){0};
    }
    return *numbers;
}
