/* Checked access to a glTF's JSON. */
#include "gltf.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>

const char *const amb_gltf_paths[3] = {"translation", "rotation", "scale"};
const char *const amb_gltf_interpolations[3] = {"LINEAR", "STEP", "CUBICSPLINE"};

const char *amb_gltf_type(size_t width) {
    static const char *const types[] = {
        [1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    return width < sizeof types / sizeof *types ? types[width] : NULL;
}

bool amb_gltf_fail(amb_gltf *gltf, amb_item item, const char *format, ...) {
    char cause[AMBLE_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return item.list ? amb_reader_fail(gltf->reader, AMBLE_ERROR_FORMAT, "%s[%zu]: %s", item.list, item.index,
                                       cause)
                     : amb_reader_fail(gltf->reader, AMBLE_ERROR_FORMAT, "%s", cause);
}

size_t amb_gltf_count(const amb_gltf *gltf, const char *list) {
    return json_array_size(json_object_get(gltf->root, list));
}

amb_item amb_gltf_item(const amb_gltf *gltf, const char *list, size_t index) {
    return (amb_item){json_array_get(json_object_get(gltf->root, list), index), list, index};
}

amb_item amb_item_member(amb_item item, const char *key) {
    const json_t *member = json_object_get(item.json, key);
    item.json = json_is_null(member) ? NULL : member;
    return item;
}

amb_item amb_item_element(amb_item item, size_t index) {
    item.json = json_array_get(item.json, index);
    return item;
}

amb_item amb_item_extension(amb_item item, const char *name) {
    return amb_item_member(amb_item_member(item, "extensions"), name);
}

const char *amb_item_text(amb_item item, const char *key, const char *fallback) {
    const char *text = json_string_value(json_object_get(item.json, key));
    return text ? text : fallback;
}

static bool is_size(const json_t *json) {
    double number = json_number_value(json);
    return json_is_number(json) && number >= 0 && number <= INT32_MAX && number == floor(number);
}

size_t amb_gltf_size(amb_gltf *gltf, amb_item item, const char *key, size_t fallback) {
    const json_t *json = amb_item_member(item, key).json;
    if (json && !is_size(json)) {
        amb_gltf_fail(gltf, item, "\"%s\" is not a whole number from 0 to %d.", key, INT32_MAX);
    }
    return is_size(json) ? (size_t)json_number_value(json) : fallback;
}

void amb_gltf_floats(amb_gltf *gltf, amb_item item, const char *key, float *numbers, size_t count) {
    const json_t *array = amb_item_member(item, key).json;
    for (size_t i = 0; array && i < count; i++) {
        const json_t *number = json_array_get(array, i);
        if (json_array_size(array) != count || !json_is_number(number) ||
            fabs(json_number_value(number)) > (double)FLT_MAX) {
            amb_gltf_fail(gltf, item, "\"%s\" is not %zu finite numbers.", key, count);
            return;
        }
        numbers[i] = (float)json_number_value(number);
    }
}

amb_item amb_gltf_need(amb_gltf *gltf, amb_item index, const char *list) {
    amb_item target = {.list = list};
    if (!is_size(index.json)) {
        amb_gltf_fail(gltf, index, "an index into \"%s\" is missing, or is not a whole number.", list);
        return target;
    }
    target = amb_gltf_item(gltf, list, (size_t)json_number_value(index.json));
    if (!json_is_object(target.json)) {
        amb_gltf_fail(gltf, index, "refers to %s[%zu], which is not there.", list, target.index);
        return (amb_item){.list = list};
    }
    return target;
}

amb_item amb_gltf_follow(amb_gltf *gltf, amb_item index, const char *list) {
    return index.json ? amb_gltf_need(gltf, index, list) : (amb_item){.list = list};
}
