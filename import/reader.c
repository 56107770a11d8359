#include "reader.h"

#include "base/maths.h"
#include "text.h"

#include <stdarg.h>
#include <string.h>

/* A few bytes can claim any count, so memory is held to a multiple of what was really loaded. The
 * best packing (meshopt, then bytes widened to floats) stays under it. */
enum { BYTES_PER_BYTE_LOADED = 512 };

/* More than this many say nothing new, and each is compared with those before it. */
enum { MOST_WARNINGS = 50 };

bool amb_reader_fail(amb_reader *reader, amble_status status, const char *format, ...) {
    if (amb_reader_ok(reader)) {
        char cause[AMBLE_MESSAGE_SIZE];
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(cause, sizeof cause, format, arguments);
        va_end(arguments);
        amb_fail(&reader->failure, status, "%s: %s", reader->path, cause);
        amb_make_printable(reader->failure.message);
    }
    return false;
}

void amb_reader_warn(amb_reader *reader, const char *format, ...) {
    char warning[AMBLE_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(warning, sizeof warning, format, arguments);
    va_end(arguments);
    amb_make_printable(warning);

    amble_file *file = &reader->result->file;
    for (int32_t i = 0; i < file->warning_count; i++) {
        if (i + 1 == MOST_WARNINGS || strcmp(file->warnings[i], warning) == 0) {
            return;
        }
    }
    const char *kept = amb_reader_keep_name(reader, warning, strlen(warning));
    const char **warnings =
        amb_reader_grow(reader, &reader->result->arena, (void *)reader->warnings, &reader->warning_capacity,
                        (size_t)file->warning_count + 1, sizeof *warnings);
    if (warnings) {
        warnings[file->warning_count++] = kept;
        file->warnings = reader->warnings = warnings;
    }
}

void amb_reader_forgive(amb_reader *reader, const char *consequence) {
    if (amb_reader_ok(reader) || reader->failure.status == AMBLE_ERROR_MEMORY) {
        return;
    }
    amble_error failure = reader->failure;
    reader->failure.status = AMBLE_OK;
    size_t length = strlen(reader->path);
    bool named = strncmp(failure.message, reader->path, length) == 0 &&
                 strncmp(failure.message + length, ": ", 2) == 0;
    amb_reader_warn(reader, "%s %s", failure.message + (named ? length + 2 : 0), consequence);
}

static bool spend(amb_reader *reader, size_t count, size_t item_size) {
    if (item_size > 0 && count > reader->allowance / item_size) {
        return amb_reader_fail(reader, AMBLE_ERROR_LIMIT,
                               "claims far more data than a file of its size can hold.");
    }
    reader->allowance -= (uint64_t)count * item_size;
    return amb_reader_ok(reader);
}

void *amb_reader_require(amb_reader *reader, void *memory) {
    if (!memory) {
        amb_reader_fail(reader, AMBLE_ERROR_MEMORY, "there is not enough memory to read it.");
    }
    return memory;
}

void *amb_reader_grow(amb_reader *reader, amb_arena *arena, void *items, size_t *capacity, size_t count,
                      size_t item_size) {
    if (!spend(reader, count > *capacity ? count : 0, item_size)) {
        return NULL;
    }
    return amb_reader_require(reader, amb_grow(arena, items, capacity, count, item_size));
}

void *amb_reader_keep(amb_reader *reader, size_t count, size_t item_size) {
    return amb_reader_grow(reader, &reader->result->arena, NULL, &(size_t){0}, count, item_size);
}

void *amb_reader_borrow(amb_reader *reader, size_t count, size_t item_size) {
    return amb_reader_grow(reader, &reader->scratch, NULL, &(size_t){0}, count, item_size);
}

void *amb_reader_keep_copy(amb_reader *reader, const void *items, size_t count, size_t item_size) {
    void *copy = amb_reader_keep(reader, count, item_size);
    return copy && count > 0 ? memcpy(copy, items, count * item_size) : copy;
}

char *amb_reader_keep_name(amb_reader *reader, const char *name, size_t length) {
    if (!spend(reader, length, 1)) {
        return NULL;
    }
    amb_bytes bytes = {(const uint8_t *)name, length};
    return amb_reader_require(reader, amb_decode_text(&reader->result->arena, bytes));
}

bool amb_reader_load(amb_reader *reader, const char *path, amb_bytes *bytes) {
    if (!amb_reader_ok(reader) ||
        amb_read_file(&reader->scratch, path, bytes, &reader->failure) != AMBLE_OK) {
        amb_make_printable(reader->failure.message);
        return false;
    }
    reader->allowance += (uint64_t)bytes->size * BYTES_PER_BYTE_LOADED;
    return true;
}

bool amb_reader_load_beside(amb_reader *reader, const char *name, amb_bytes *bytes) {
    if (!reader->desc.outside_folder && !amb_path_stays_inside(name)) {
        return amb_reader_fail(reader, AMBLE_ERROR_FILE,
                               "\"%s\" is outside the file's folder; move it in, or set outside_folder in a "
                               "recipe or an amble_import_desc.",
                               name);
    }
    const char *folder = amb_reader_require(reader, amb_path_folder(&reader->scratch, reader->path));
    const char *path =
        folder ? amb_reader_require(reader, amb_path_join(&reader->scratch, folder, name)) : NULL;
    if (path && !amb_is_file(path)) {
        return amb_reader_fail(reader, AMBLE_ERROR_FILE, "\"%s\" is needed, but is not there.", path);
    }
    if (path && !reader->desc.outside_folder && !amb_file_is_under(path, folder)) {
        return amb_reader_fail(reader, AMBLE_ERROR_FILE,
                               "\"%s\" is a link to outside the file's folder; copy it in, or set "
                               "outside_folder in a recipe or an amble_import_desc.",
                               name);
    }
    return path && amb_reader_load(reader, path, bytes);
}

bool amb_reader_make_joints(amb_reader *reader, size_t count, amb_joints *joints) {
    if (count == 0) {
        return amb_reader_fail(reader, AMBLE_ERROR_FORMAT, "has no joints or nodes.");
    }
    if (count > AMB_MOST_JOINTS) {
        return amb_reader_fail(reader, AMBLE_ERROR_LIMIT, "has %zu nodes, and Amble reads up to %d.", count,
                               AMB_MOST_JOINTS);
    }
    joints->names = (const char **)amb_reader_keep(reader, count, sizeof *joints->names);
    joints->parents = amb_reader_keep(reader, count, sizeof *joints->parents);
    joints->rest = amb_reader_keep(reader, count, sizeof *joints->rest);
    if (!joints->rest) {
        return false;
    }
    for (size_t joint = 0; joint < count; joint++) {
        joints->names[joint] = "";
        joints->parents[joint] = -1;
        joints->rest[joint] = TRANSFORM_IDENTITY;
    }
    reader->result->file.model.skeleton =
        (amble_skeleton){(int32_t)count, joints->names, joints->parents, joints->rest};
    return true;
}

bool amb_reader_check_joints(amb_reader *reader) {
    amble_error error;
    if (amb_reader_ok(reader) &&
        amble_skeleton_check(&reader->result->file.model.skeleton, &error) != AMBLE_OK) {
        amb_reader_fail(reader, AMBLE_ERROR_FORMAT, "%s", error.message);
    }
    return amb_reader_ok(reader);
}
