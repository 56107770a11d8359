/* Telling a file's format by its content, and handing it to that format's reader. */
#include "reader.h"

#include "base/matrix.h"
#include "text.h"

#include <string.h>

/* Bytes that even the smallest file may allocate. */
enum { FIRST_ALLOWANCE = 64 << 20 };

/* Metres across between which a stated unit is believed. Exporters often state the wrong one, and
 * are then out by a factor of 39 or more. */
#define SMALLEST_BODY 0.3f
#define LARGEST_BODY 5.0f

void amble_import_defaults(amble_import_desc *desc, size_t size) {
    const amble_import_desc defaults = {.frames_per_second = -1, .meshes = true};
    amb_sized_write(desc, size, &defaults, sizeof defaults);
}

static bool starts_with(amb_bytes bytes, const char *magic) {
    return bytes.size >= strlen(magic) && memcmp(bytes.data, magic, strlen(magic)) == 0;
}

/* An AMC with no header starts with the number of a frame, alone on its line, and then the root. */
static bool starts_as_frame(amb_word first, amb_scanner after) {
    double number = 0;
    return amb_word_number(first, &number) && amb_scan_line_ended(after) &&
           amb_word_is(amb_scan(&after), "root");
}

static bool has_word(const char *text, const char *wanted) {
    amb_scanner scanner = {text, 1, ""};
    amb_word word = amb_scan(&scanner);
    while (word.length > 0 && !amb_word_is(word, wanted)) {
        word = amb_scan(&scanner);
    }
    return word.length > 0;
}

static bool read_text(amb_reader *reader, const char *text) {
    amb_scanner scanner = {text, 1, "{"};
    amb_word first = amb_scan(&scanner);
    if (first.length == 0) {
        return amb_reader_fail(reader, AMBLE_ERROR_FORMAT, "is empty.");
    }
    if (amb_word_is(first, "{")) {
        return amb_read_gltf(reader, text);
    }
    if (amb_word_is(first, "HIERARCHY")) {
        return amb_read_bvh(reader, text);
    }
    if (*first.start == ':' || starts_as_frame(first, scanner)) {
        bool skeleton = amb_word_is(first, ":version") || has_word(text, ":bonedata");
        return skeleton ? amb_read_asf(reader, text) : amb_read_amc(reader, text);
    }
    if (strstr(text, "FBXHeaderExtension:")) {
        return amb_read_fbx(reader, (amb_bytes){(const uint8_t *)text, strlen(text)});
    }
    if (amb_word_is(first, "version") && strstr(text, "git-lfs")) {
        return amb_reader_fail(reader, AMBLE_ERROR_FORMAT,
                               "is a Git LFS pointer, not the file itself; run \"git lfs pull\".");
    }
    return amb_reader_fail(reader, AMBLE_ERROR_FORMAT,
                           "is not BVH, ASF/AMC, glTF, VRM or FBX: it begins with \"%.*s\".",
                           amb_word_shown(first), first.start);
}

static bool read_any(amb_reader *reader) {
    amb_bytes bytes;
    if (!amb_reader_load(reader, reader->path, &bytes)) {
        return false;
    }
    if (starts_with(bytes, "glTF")) {
        return amb_read_glb(reader, bytes);
    }
    if (starts_with(bytes, "Kaydara FBX Binary")) {
        return amb_read_fbx(reader, bytes);
    }
    const char *text = amb_reader_require(reader, amb_decode_text(&reader->scratch, bytes));
    return text && read_text(reader, text);
}

static void check_clips(amb_reader *reader) {
    const amble_model *model = &reader->result->file.model;
    for (int32_t i = 0; i < model->clip_count; i++) {
        amble_error error;
        if (amble_clip_check(&model->clips[i], &model->skeleton, &error) != AMBLE_OK) {
            amb_reader_fail(reader, AMBLE_ERROR_FORMAT, "%s", error.message);
        }
    }
}

/* The longest side of the box around the joints that have at least this many ancestors. */
static float size_below(const amble_skeleton *skeleton, const amble_matrix *matrices, int32_t depth) {
    float low[3] = {INFINITY, INFINITY, INFINITY};
    float high[3] = {-INFINITY, -INFINITY, -INFINITY};
    float size = 0;
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++) {
        int32_t ancestor = joint;
        for (int32_t step = 0; step < depth && ancestor >= 0; step++) {
            ancestor = skeleton->parents[ancestor];
        }
        for (size_t axis = 0; ancestor >= 0 && axis < 3; axis++) {
            low[axis] = amb_min(low[axis], matrices[joint].m[12 + axis]);
            high[axis] = amb_max(high[axis], matrices[joint].m[12 + axis]);
            size = amb_max(size, high[axis] - low[axis]);
        }
    }
    return size;
}

static void check_unit(amb_reader *reader) {
    /* Hands, feet and a head are at least this deep; a scene's far-off cameras and lights are not. */
    enum { LIMB_DEPTH = 3 };
    amb_imported *result = reader->result;
    result->stated_unit = result->metres_per_unit;
    const amble_skeleton *skeleton = &result->file.model.skeleton;
    amble_matrix *matrices = amb_reader_borrow(reader, (size_t)skeleton->joint_count, sizeof *matrices);
    if (matrices) {
        amble_skeleton_matrices(skeleton, skeleton->rest, matrices);
        float size = size_below(skeleton, matrices, LIMB_DEPTH);
        float metres = (size > 0 ? size : size_below(skeleton, matrices, 0)) * result->metres_per_unit;
        result->metres_per_unit =
            metres >= SMALLEST_BODY && metres <= LARGEST_BODY ? result->metres_per_unit : 0;
    }
}

static amble_status take_desc(amble_import_desc *ours, const amble_import_desc *theirs, amble_error *error) {
    amble_import_defaults(ours, sizeof *ours);
    if (theirs && !amb_sized_read(ours, sizeof *ours, theirs)) {
        return amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
    }
    float rate = ours->frames_per_second;
    if (!isfinite(rate) || (rate <= 0 && rate != -1)) {
        return amb_fail(error, isfinite(rate) ? AMBLE_ERROR_RANGE : AMBLE_ERROR_NOT_FINITE,
                        "frames_per_second must be above 0, or -1 for the file's own.");
    }
    return AMBLE_OK;
}

amble_file *amble_file_read(const char *path, const amble_import_desc *desc, amble_error *error) {
    amb_imported result = {.arena = amb_arena_make(NULL)};
    amb_reader reader = {
        .path = path, .result = &result, .scratch = amb_arena_make(NULL), .allowance = FIRST_ALLOWANCE};
    if (!path) {
        amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
        return NULL;
    }
    if (take_desc(&reader.desc, desc, error) != AMBLE_OK) {
        return NULL;
    }
    if (read_any(&reader)) {
        check_clips(&reader);
        check_unit(&reader);
    }
    amb_imported *kept = amb_reader_keep(&reader, 1, sizeof *kept);
    amb_arena_free(reader.scratch);
    if (!kept) {
        amb_arena_free(result.arena);
        amb_fail(error, (amble_status)reader.failure.status, "%s", reader.failure.message);
        return NULL;
    }
    *kept = result;
    return &kept->file;
}

void amble_file_destroy(amble_file *file) {
    if (file) {
        amb_arena_free(((amb_imported *)file)->arena);
    }
}
