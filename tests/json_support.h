/* Reading the program's JSON. It is all in a header because the support library is also built without
 * Jansson. */
#ifndef AMBLE_TESTS_JSON_SUPPORT_H
#define AMBLE_TESTS_JSON_SUPPORT_H

#include "support.h"

#include <jansson.h>

/* Parses one value. The result lasts until the next call. */
static inline json_t *parse_json(const char *text) {
    static json_t *last;
    json_decref(last);
    json_error_t problem;
    last = json_loads(text, JSON_REJECT_DUPLICATES, &problem);
    if (!last) {
        fail_msg("%s in %.300s", problem.text, text);
    }
    return last;
}

static inline double number_at(const json_t *object, const char *key) {
    assert_true(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

static inline double item_at(const json_t *object, const char *key, size_t index) {
    const json_t *item = json_array_get(json_object_get(object, key), index);
    assert_true(json_is_number(item));
    return json_number_value(item);
}

static inline const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    assert_non_null(text);
    return text;
}

#endif
