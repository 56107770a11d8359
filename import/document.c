#include "document.h"

#include "files.h"

#include <stdarg.h>
#include <string.h>

/* Bytes. Jansson needs some twenty times a text's size, and no recipe or scenario comes near this. */
enum { LARGEST_DOCUMENT = 16 << 20 };

static const char blanks[] = " \t\r\n";

/* Finding a value's line. The text is known to be sound JSON. */

static const char *skip_string(const char *at) {
    for (at++; *at != '"'; at++) {
        at += *at == '\\';
    }
    return at + 1;
}

/* From anywhere before a container's bracket to the start of one of its members. */
static const char *find_member(const char *at, uint32_t index) {
    size_t depth = 0;
    do {
        if (*at == '"') {
            at = skip_string(at);
            continue;
        }
        depth += *at == '{' || *at == '[';
        depth -= *at == '}' || *at == ']';
        index -= *at == ',' && depth == 1;
        at++;
    } while (*at && (depth == 0 || index > 0));
    return at + strspn(at, blanks);
}

static int line_at(const char *text, const char *at) {
    int line = 1;
    for (; text < at; text++) {
        line += *text == '\n';
    }
    return line;
}

static int line_of(amb_value value) {
    const char *at = value.document->text + strspn(value.document->text, blanks);
    for (uint32_t level = 0; level < value.depth; level++) {
        at = find_member(at, value.route[level]);
    }
    return line_at(value.document->text, at);
}

amble_status amb_blame(amb_value value, amble_error *error) {
    if (!value.document) {
        return (amble_status)error->status;
    }
    return amb_fail(error, (amble_status)error->status, "%s, line %d: %s", value.document->path,
                    line_of(value), error->message);
}

bool amb_refuse(amb_value value, const char *format, ...) {
    amble_error *fault = &value.document->fault;
    if (fault->status == AMBLE_OK) {
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(fault->message, sizeof fault->message, format, arguments);
        va_end(arguments);
        fault->status = AMBLE_ERROR_FORMAT;
        amb_blame(value, fault);
    }
    return false;
}

void *amb_document_keep(amb_document *document, void *memory) {
    if (!memory && document->fault.status == AMBLE_OK) {
        amb_fail_plainly(&document->fault, AMBLE_ERROR_MEMORY);
    }
    return memory;
}

amble_status amb_document_status(const amb_document *document, amble_error *error) {
    if (error && document->fault.status != AMBLE_OK) {
        *error = document->fault;
    }
    return (amble_status)document->fault.status;
}

/* Opening. */

/* Jansson's sentence says what it expected. For the usual slips of a hand, say what was done instead. */
static void explain_syntax(amb_document *document, const json_error_t *problem) {
    const char *text = document->text;
    const char *at = text + (problem->position > 0 ? problem->position - 1 : 0);
    const char *before = at;
    while (before > text && strchr(blanks, before[-1])) {
        before--;
    }
    const char *cause = problem->text;
    int line = problem->line > 0 ? problem->line : 1;
    if ((*at == '}' || *at == ']') && before > text && before[-1] == ',') {
        cause = "JSON allows no comma after the last item; remove it";
        line = line_at(text, before);
    } else if (json_error_code(problem) == json_error_premature_end_of_input) {
        cause = "the file ends before its JSON does";
    } else if (*at == '/' || *at == '#') {
        cause = "JSON has no comments; put the words in a \"note\" key";
    } else if (*at == '\'') {
        cause = "JSON's texts take double quotes";
    } else if (json_error_code(problem) == json_error_null_character) {
        cause = "a text cannot hold \\u0000";
    } else if (json_error_code(problem) == json_error_invalid_utf8) {
        cause = "the file is not JSON in UTF-8";
    }
    amb_fail(&document->fault, AMBLE_ERROR_FORMAT, "%s, line %d: %s.", document->path, line, cause);
}

amb_value amb_document_parse(amb_document *document, const char *name, const char *text, size_t size) {
    *document = (amb_document){.path = name, .text = text};
    json_error_t problem;
    document->root = json_loadb(text, size, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &problem);
    if (!document->root) {
        explain_syntax(document, &problem);
    } else if (memchr(text, 0, size)) { /* Jansson lets one by after a number */
        amb_fail(&document->fault, AMBLE_ERROR_FORMAT, "%s, line %d: the text has a zero byte in it.", name,
                 line_at(text, text + strlen(text)));
        amb_document_close(document);
    }
    return (amb_value){.document = document, .json = document->root};
}

amb_value amb_document_open(amb_document *document, amb_arena *arena, const char *path) {
    *document = (amb_document){.text = ""};
    amb_value root = {.document = document};
    amb_bytes bytes;
    document->path = amb_document_keep(document, amb_copy_text(arena, path));
    if (amb_file_size(path) > LARGEST_DOCUMENT) {
        amb_fail(&document->fault, AMBLE_ERROR_LIMIT, "%s: it is over %d MB, too large to be read as JSON.",
                 path, LARGEST_DOCUMENT >> 20);
        return root;
    }
    if (!document->path || amb_read_file(arena, path, &bytes, &document->fault) != AMBLE_OK) {
        return root;
    }
    size_t mark = strncmp((const char *)bytes.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    return amb_document_parse(document, document->path, (const char *)bytes.data + mark, bytes.size - mark);
}

void amb_document_close(amb_document *document) {
    json_decref(document->root);
    document->root = NULL;
}

/* Objects and lists. */

static amb_value child_of(amb_value parent, json_t *json, size_t index) {
    parent.json = json;
    if (json && parent.depth < AMB_DEEPEST_VALUE) {
        parent.route[parent.depth++] = (uint32_t)index;
    }
    return parent;
}

static amb_value member_of(amb_value object, const char *key) {
    json_t *json = json_object_get(object.json, key);
    size_t index = 0;
    for (void *at = json_object_iter(object.json); json && strcmp(json_object_iter_key(at), key) != 0;
         at = json_object_iter_next(object.json, at)) {
        index++;
    }
    amb_value member = child_of(object, json, index);
    member.key = key;
    return member;
}

/* Refuses a value that is there and is not what `wanted` describes. */
static bool expect(amb_value value, bool holds, const char *wanted) {
    if (holds || !value.json) {
        return holds;
    }
    if (!value.key) {
        return amb_refuse(value, "the file must hold %s.", wanted);
    }
    char found[48];
    size_t length =
        json_dumpb(value.json, found, sizeof found, JSON_ENCODE_ANY | (size_t)JSON_REAL_PRECISION(9));
    if (length == 0 || length > sizeof found) {
        return amb_refuse(value, "in \"%s\" there must be %s.", value.key, wanted);
    }
    return amb_refuse(value, "in \"%s\" there must be %s, not %.*s.", value.key, wanted, (int)length, found);
}

amb_fields amb_fields_open(amb_value object) {
    if (!expect(object, json_is_object(object.json), "an object in { }")) {
        object.json = NULL;
    }
    return (amb_fields){.object = object, .keys = {"note"}, .key_count = 1};
}

amb_value amb_field(amb_fields *fields, const char *key) {
    if (fields->key_count < AMB_MOST_KEYS) {
        fields->keys[fields->key_count++] = key;
    }
    return member_of(fields->object, key);
}

amb_value amb_needed_field(amb_fields *fields, const char *key) {
    amb_value value = amb_field(fields, key);
    if (!value.json && !fields->missing) {
        fields->missing = key;
    }
    return value;
}

static const char *nearest_key(const amb_fields *fields, const char *key) {
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < fields->key_count; i++) {
        size_t distance = amb_spelling_distance(key, fields->keys[i]);
        if (distance < least) {
            least = distance;
            nearest = fields->keys[i];
        }
    }
    return nearest;
}

void amb_fields_close(amb_fields *fields) {
    json_t *object = fields->object.json;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        const char *nearest = nearest_key(fields, key);
        if (nearest && strcmp(key, nearest) != 0) {
            amb_refuse(member_of(fields->object, key),
                       "there is no key \"%.80s\" here; the nearest is \"%s\".", key, nearest);
            return;
        }
    }
    if (object && fields->missing) {
        amb_refuse(fields->object, "\"%s\" is missing.", fields->missing);
    }
}

static bool is_note(void *at) {
    return at && strcmp(json_object_iter_key(at), "note") == 0;
}

static amb_value entry_from(amb_value table, void *at, size_t index) {
    if (is_note(at)) {
        at = json_object_iter_next(table.json, at);
        index++;
    }
    amb_value entry = child_of(table, json_object_iter_value(at), index);
    entry.key = json_object_iter_key(at);
    return entry;
}

amb_value amb_first_entry(amb_value table) {
    expect(table, json_is_object(table.json), "an object in { }");
    return entry_from(table, json_object_iter(table.json), 0);
}

amb_value amb_next_entry(amb_value table, amb_value entry) {
    return entry_from(table, json_object_iter_next(table.json, json_object_iter_at(table.json, entry.key)),
                      (size_t)entry.route[entry.depth - 1] + 1);
}

size_t amb_as_list(amb_value value, size_t least, size_t most) {
    size_t length = json_array_size(value.json);
    if (!expect(value, json_is_array(value.json), "a list in [ ]")) {
        return 0;
    }
    if (length < least || length > most) {
        amb_refuse(value, "in \"%s\" there must be %zu to %zu items, not %zu.", value.key, least, most,
                   length);
        return 0;
    }
    return length;
}

amb_value amb_item(amb_value list, size_t index) {
    return child_of(list, json_array_get(list.json, index), index);
}

/* Plain values. */

bool amb_as_flag(amb_value value, bool *flag) {
    if (!expect(value, json_is_boolean(value.json), "true or false")) {
        return false;
    }
    *flag = json_is_true(value.json);
    return true;
}

bool amb_as_text(amb_value value, const char **text) {
    if (!expect(value, json_string_length(value.json) > 0, "some text in quotes")) {
        return false;
    }
    *text = json_string_value(value.json);
    return true;
}

bool amb_as_text_or_empty(amb_value value, const char **text) {
    if (!expect(value, json_is_string(value.json), "some text in quotes")) {
        return false;
    }
    *text = json_string_value(value.json);
    return true;
}

bool amb_as_double(amb_value value, double low, double high, double *number) {
    double found = json_number_value(value.json);
    if (json_is_number(value.json) && found >= low && found <= high) {
        *number = found;
        return true;
    }
    if (value.json) {
        char wanted[80];
        (void)snprintf(wanted, sizeof wanted, "a number from %.10g to %.10g", low, high);
        expect(value, false, wanted);
    }
    return false;
}

bool amb_as_float(amb_value value, double low, double high, float *number) {
    double found = 0;
    if (!amb_as_double(value, low, high, &found)) {
        return false;
    }
    *number = (float)found;
    return true;
}

bool amb_as_doubles(amb_value value, size_t count, double low, double high, double *numbers) {
    char wanted[48];
    (void)snprintf(wanted, sizeof wanted, "a list of %zu numbers", count);
    bool sound = expect(value, json_array_size(value.json) == count, wanted);
    for (size_t i = 0; sound && i < count; i++) {
        sound = amb_as_double(amb_item(value, i), low, high, &numbers[i]);
    }
    return sound;
}

bool amb_as_choice(amb_value value, const char *const *names, int32_t *choice) {
    char wanted[400] = "one of";
    for (int32_t i = 0; value.json && names[i]; i++) {
        if (json_is_string(value.json) && strcmp(json_string_value(value.json), names[i]) == 0) {
            *choice = i;
            return true;
        }
        size_t used = strlen(wanted);
        (void)snprintf(wanted + used, sizeof wanted - used, "%s \"%s\"", i ? "," : "", names[i]);
    }
    return expect(value, false, wanted);
}
