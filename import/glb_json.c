/* Building a GLB's JSON and its binary chunk. */
#include "glb_writer.h"

#include "base/maths.h"
#include "text.h"

#include <string.h>

void *amb_glb_borrow(amb_glb *glb, size_t count, size_t item_size) {
    void *memory = glb->out_of_memory ? NULL : amb_allocate(&glb->arena, count, item_size);
    glb->out_of_memory = !memory;
    return memory;
}

void amb_glb_set(amb_glb *glb, json_t *object, const char *key, json_t *value) {
    glb->out_of_memory |= json_object_set_new(object, key, value) != 0;
}

void amb_glb_append(amb_glb *glb, json_t *object, const char *list, json_t *value) {
    if (!json_object_get(object, list)) {
        amb_glb_set(glb, object, list, json_array());
    }
    glb->out_of_memory |= json_array_append_new(json_object_get(object, list), value) != 0;
}

json_t *amb_glb_last(const amb_glb *glb, const char *list) {
    const json_t *entries = json_object_get(glb->root, list);
    return json_array_get(entries, json_array_size(entries) - 1);
}

json_t *amb_glb_last_index(const amb_glb *glb, const char *list) {
    return json_integer((json_int_t)json_array_size(json_object_get(glb->root, list)) - 1);
}

json_t *amb_glb_add_named(amb_glb *glb, const char *list, const char *name) {
    amb_glb_append(glb, glb->root, list, json_object());
    json_t *entry = amb_glb_last(glb, list);
    if (name && *name) {
        char *valid = amb_decode_text(&glb->arena, (amb_bytes){(const uint8_t *)name, strlen(name)});
        amb_glb_set(glb, entry, "name", json_string(valid));
        amb_free(&glb->arena, valid);
    }
    return entry;
}

void amb_glb_set_floats(amb_glb *glb, json_t *object, const char *key, const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        amb_glb_append(glb, object, key, json_real((double)numbers[i]));
    }
}

json_t *amb_glb_add_view(amb_glb *glb, const void *bytes, size_t size, int target) {
    size_t start = glb->binary_size;
    size_t end = start + amb_glb_padded(size);
    uint8_t *binary =
        glb->out_of_memory ? NULL : amb_grow(&glb->arena, glb->binary, &glb->binary_capacity, end, 1);
    if (!binary) {
        glb->out_of_memory = true;
        return NULL;
    }
    memcpy(binary + start, bytes, size);
    glb->binary = binary;
    glb->binary_size = end;
    amb_glb_append(
        glb, glb->root, "bufferViews",
        json_pack("{sisIsI}", "buffer", 0, "byteOffset", (json_int_t)start, "byteLength", (json_int_t)size));
    if (target != AMB_GLB_OTHER) {
        amb_glb_set(glb, amb_glb_last(glb, "bufferViews"), "target", json_integer(target));
    }
    return amb_glb_last_index(glb, "bufferViews");
}

json_t *amb_glb_add_accessor(amb_glb *glb, const void *items, size_t count, size_t width, int component_type,
                             int target) {
    size_t size = count * width * amb_gltf_component_size((size_t)component_type);
    amb_glb_append(glb, glb->root, "accessors",
                   json_pack("{sosisIss}", "bufferView", amb_glb_add_view(glb, items, size, target),
                             "componentType", component_type, "count", (json_int_t)count, "type",
                             amb_gltf_type(width)));
    return amb_glb_last_index(glb, "accessors");
}

void amb_glb_bound(amb_glb *glb, const float *values, size_t count, size_t width) {
    for (size_t part = 0; part < width; part++) {
        float low = values[part];
        float high = low;
        for (size_t i = 1; i < count; i++) {
            low = amb_min(low, values[i * width + part]);
            high = amb_max(high, values[i * width + part]);
        }
        amb_glb_set_floats(glb, amb_glb_last(glb, "accessors"), "min", &low, 1);
        amb_glb_set_floats(glb, amb_glb_last(glb, "accessors"), "max", &high, 1);
    }
}
