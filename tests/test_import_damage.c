/* Cut, corrupt and foreign files get a sentence; whatever does load is safe to use. */
#include "support/imports.h"

#include <stdlib.h>
#include <string.h>

/* Assimp leaks on some corrupt FBX files. It is the only C++ here, and a stack often ends at `new`. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the sanitizer's own hook
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:libassimp\nleak:inflateInit\nleak:libstdc++\n";
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

/* Each FBX is read in a child process, which the sanitizers make slow, and they do not see inside Assimp. */
#ifdef AMBLE_SANITIZED
enum { FBX_ROUNDS = 60 };
#else
enum { FBX_ROUNDS = 500 };
#endif

/* Whether the file loads. */
static bool survives(const char *path) {
    amble_error error = {0};
    amble_file *file = amble_file_read(path, NULL, &error);
    if (!file) {
        assert_int_not_equal(error.status, AMBLE_OK);
        assert_contains(error.message, scratch_folder());
        assert_null(strpbrk(error.message, "\n\r\x1B"));
        return false;
    }
    touch_model(&file->model);
    amble_file_destroy(file);
    return true;
}

/* Damages the scratch file `name` in many ways, reading `path` after each. A cut before `needed` of
 * the file's length must be refused. */
static void damage(const char *name, const char *path, double needed, int rounds) {
    size_t size = 0;
    char *bytes = read_whole_file(scratch_path(name), &size);
    assert_true(survives(path));
    for (size_t length = 0; length < size; length += 1 + size / (size_t)rounds) {
        write_scratch(name, bytes, length);
        if (survives(path) && (double)length < needed * (double)size) {
            fail_msg("%s was read with %zu of its %zu bytes", name, length, size);
        }
    }
    static const char likely[] = "0123456789-e{}\n \"\xFF";
    random_source random = {size};
    for (int round = 0; round < rounds; round++) {
        char *place = bytes + random_below(&random, (int32_t)size - 3);
        char kept[4];
        memcpy(kept, place, sizeof kept);
        for (int32_t i = round % 3 ? 0 : random_below(&random, 4); i >= 0; i--) {
            place[i] =
                (char)(round % 2 ? likely[random_below(&random, sizeof likely)] : random_below(&random, 128));
        }
        write_scratch(name, bytes, size);
        (void)survives(path);
        memcpy(place, kept, sizeof kept);
    }
    write_scratch(name, bytes, size);
}

static void a_damaged_bvh_is_survived(void **state) {
    (void)state;
    damage("walk.bvh", write_scratch_text("walk.bvh", sample_bvh), 0.8, 1000);
}

static void a_damaged_asf_or_amc_is_survived(void **state) {
    (void)state;
    write_scratch_text("07.asf", sample_asf);
    const char *path = write_scratch_text("07_01.amc", sample_amc);
    damage("07.asf", path, 0.98, 1000);
    damage("07_01.amc", path, 0.5, 500);
}

static void a_damaged_gltf_or_its_buffer_is_survived(void **state) {
    (void)state;
    const char *path = write_sample_gltf("leg");
    damage("leg.gltf", path, 0.999, 2000);
    damage("leg.bin", path, 0.99, 500);
}

static void a_damaged_glb_is_survived(void **state) {
    (void)state;
    amble_file *file = read_file(write_sample_gltf("leg"), NULL);
    assert_int_equal(amble_write_glb(scratch_path("leg.glb"), &file->model, NULL), AMBLE_OK);
    amble_file_destroy(file);
    damage("leg.glb", scratch_path("leg.glb"), 1, 2000);
}

static const char *copy_data(const char *relative, const char *name) {
    size_t size = 0;
    const char *bytes = read_whole_file(data_path(relative), &size);
    return write_scratch(name, bytes, size);
}

static void a_damaged_packed_glb_is_survived(void **state) {
    (void)state;
    damage("packed.glb", copy_data("reference/quaternius-meshopt.glb", "packed.glb"), 1, 30);
}

static void a_damaged_ascii_fbx_is_survived(void **state) {
    (void)state;
    const char *const takes[] = {"Walk"};
    const char *path = write_scratch_text("leg.fbx", sample_fbx("", "0,45,90", takes, 1));
    amble_file_destroy(read_file(path, NULL));
    damage("leg.fbx", path, 0.99, FBX_ROUNDS);
}

static void a_damaged_binary_fbx_is_survived(void **state) {
    (void)state;
    const char *path = copy_data("o3de/OutofRange1.fbx", "take.fbx");
    amble_file_destroy(read_file(path, NULL));
    damage("take.fbx", path, 0.99, 8);
}

static void a_foreign_file_is_told_apart(void **state) {
    (void)state;
    assert_contains(refusal(scratch_path("gone.bvh"), AMBLE_ERROR_FILE), "cannot be read");
    assert_contains(refusal(scratch_folder(), AMBLE_ERROR_FILE), "is a folder");
    const char *const cases[][2] = {
        {"", "is empty"},
        {"<!DOCTYPE html>", "is not BVH, ASF/AMC, glTF, VRM or FBX: it begins with \"<!DOCTYPE\""},
        {"version https://git-lfs.example/spec/v1\noid sha256:00\n", "git lfs pull"},
        {"x\x7F\xC2\x9Bz", "\"x?"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(refusal(write_scratch_text("foreign.glb", cases[i][0]), AMBLE_ERROR_FORMAT),
                        cases[i][1]);
    }
}

static void misuse_is_refused(void **state) {
    (void)state;
    const char *path = write_scratch_text("walk.bvh", sample_bvh);
    amble_error error;
    amble_import_desc desc = {0};
    assert_null(amble_file_read(NULL, NULL, NULL));
    assert_null(amble_file_read(path, &desc, &error));
    assert_int_equal(error.status, AMBLE_ERROR_ARGUMENT);
    amble_import_defaults(&desc, sizeof desc);
    desc.frames_per_second = 0;
    assert_null(amble_file_read(path, &desc, &error));
    assert_int_equal(error.status, AMBLE_ERROR_RANGE);
    amble_file_destroy(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_damaged_bvh_is_survived),
        cmocka_unit_test(a_damaged_asf_or_amc_is_survived),
        cmocka_unit_test(a_damaged_gltf_or_its_buffer_is_survived),
        cmocka_unit_test(a_damaged_glb_is_survived),
        cmocka_unit_test(a_damaged_packed_glb_is_survived),
        cmocka_unit_test(a_damaged_ascii_fbx_is_survived),
        cmocka_unit_test(a_damaged_binary_fbx_is_survived),
        cmocka_unit_test(a_foreign_file_is_told_apart),
        cmocka_unit_test(misuse_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
