/* libamble_import with each allocation refused in turn, and Amble's stated limits under a cap on memory. The
 * linker sends Amble's calls of malloc here. LeakSanitizer sees what a failure leaves behind. */
#include "support/imports.h"
#include "support/walker.h"

#include <amble/amble.h>
#include <amble/recipe.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct {
    size_t calls, refused; /* the call to refuse, counted from 1; 0 for none */
    size_t bytes, cap;     /* all that has been asked for, freed or not; 0 for no cap */
} heap;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
void *__real_malloc(size_t size);
void *__wrap_malloc(size_t size);

void *__wrap_malloc(size_t size) {
    heap.bytes += size;
    return ++heap.calls == heap.refused || (heap.cap && heap.bytes > heap.cap) ? NULL : __real_malloc(size);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static int open_heap(void **state) {
    (void)state;
    memset(&heap, 0, sizeof heap);
    return 0;
}

/* A job may get by without what it was refused, as a reader does without a texture. */
static void refuse_each(bool (*job)(const char *path, amble_error *error), const char *path) {
    heap.calls = 0;
    assert_true(job(path, NULL));
    size_t calls = heap.calls, failures = 0;
    for (size_t refused = 1; refused <= calls; refused++) {
        amble_error error = {0};
        heap.calls = 0;
        heap.refused = refused;
        bool done = job(path, &error);
        heap.refused = 0;
        if (!done && error.status != AMBLE_ERROR_MEMORY) {
            fail_msg("With allocation %zu of %zu refused: %s", refused, calls, error.message);
        }
        failures += !done;
    }
    assert_true(failures > calls / 2);
}

static const char *copy_path;

static bool read_and_write(const char *path, amble_error *error) {
    amble_file *file = amble_file_read(path, NULL, error);
    amble_triangles triangles;
    bool done = file && amble_write_glb(copy_path, &file->model, error) == AMBLE_OK &&
                (file->model.mesh_count == 0 ||
                 amble_file_get_triangles(file, &triangles, sizeof triangles, error) == AMBLE_OK);
    amble_file_destroy(file);
    return done;
}

static void each_format_is_read_and_written_or_says_that_memory_ran_out(void **state) {
    (void)state;
    copy_path = scratch_path("copy.glb");
    write_scratch_text("07.asf", sample_asf);
    refuse_each(read_and_write, write_scratch_text("07_01.amc", sample_amc));
    refuse_each(read_and_write, write_scratch_text("take.bvh", sample_bvh));
    refuse_each(read_and_write, write_sample_gltf("leg"));
    size_t size = 0;
    const char *glb = read_whole_file(copy_path, &size);
    refuse_each(read_and_write, write_scratch("leg.glb", glb, size));
}

static void so_is_an_fbx(void **state) {
    (void)state;
    copy_path = scratch_path("copy.glb");
    const char *path =
        write_scratch_text("leg.fbx", sample_fbx("", "0,10,20", (const char *const[]){"Kick"}, 1));
    amble_file_destroy(read_file(path, NULL));
    refuse_each(read_and_write, path);
}

static bool read_rig(const char *path, amble_error *error) {
    amble_rig *rig = amble_rig_read(path, error);
    amble_rig_release(rig);
    return rig != NULL;
}

static bool add_recipe(const char *path, amble_error *error) {
    amble_recipe *recipe = amble_recipe_read(path, NULL, error);
    amble_bake *bake = recipe ? amble_bake_create(NULL, error) : NULL;
    bool done = bake && amble_recipe_download(recipe, error) == AMBLE_OK &&
                amble_recipe_add(recipe, bake, error) == AMBLE_OK;
    amble_bake_destroy(bake);
    amble_recipe_destroy(recipe);
    return done;
}

static bool read_set(const char *path, amble_error *error) {
    amble_set *set = amble_set_read(path, error);
    amble_set_release(set);
    return set != NULL;
}

static void so_are_a_rig_a_recipe_and_a_set(void **state) {
    (void)state;
    refuse_each(read_rig, write_walker_glb("walk.glb"));
    refuse_each(add_recipe,
                write_scratch_text("recipe.json", "{\"sources\": [{\"file\": \"walk.glb\", \"skip\": "
                                                  "[[0.1, 0.2]], \"reference\": {\"at\": 0}}]}"));
    refuse_each(read_set, source_path("tests/fixtures/version-1/beast.amble"));
}

static void expect_limit(bool (*job)(const char *path, amble_error *error), const char *path,
                         size_t megabytes, const char *words) {
    amble_error error = {0};
    heap.bytes = 0;
    heap.cap = megabytes << 20;
    assert_false(job(path, &error));
    heap.cap = 0;
    assert_contains(error.message, words);
    assert_contains(error.message, path);
}

static const char *write_sparse(const char *name, off_t size) {
    const char *path = write_scratch_text(name, "{");
    assert_int_equal(truncate(path, size), 0);
    return path;
}

/* A root with this many joints under it, one below another or side by side. */
static const char *write_joints(int count, bool chained) {
    const char *path = scratch_path("many.bvh");
    FILE *stream = fopen(path, "w");
    assert_non_null(stream);
    fputs("HIERARCHY\nROOT a\n{\nCHANNELS 1 Xposition\n", stream);
    for (int i = 0; i < 2 * count; i++) {
        fputs((chained ? i < count : i % 2 == 0) ? "JOINT b\n{\n" : "}\n", stream);
    }
    fputs("}\nMOTION\nFrames: 1\nFrame Time: 0.1\n0\n", stream);
    assert_int_equal(fclose(stream), 0);
    return path;
}

static void a_file_over_a_limit_is_refused_in_little_memory(void **state) {
    (void)state;
    expect_limit(read_rig, write_sparse("huge.glb", (off_t)3 << 30), 1, "over 2 GB");
    expect_limit(read_set, write_sparse("huge.amble", (off_t)3 << 30), 1, "over 2 GB");
    expect_limit(add_recipe, write_sparse("huge.json", 17 << 20), 1, "over 16 MB");
    expect_limit(read_rig, write_joints(65535, false), 48, "65535");
    expect_limit(read_rig, write_joints(1100, true), 2, "1024 deep");
    const char *boastful = replaced(sample_bvh, "Frames: ", "Frames: 200000000");
    expect_limit(read_rig, write_scratch_text("long.bvh", boastful), 1, "cut short");
    expect_limit(read_rig, write_changed_gltf("'count':3", "'count':2000000000"), 1, "accessors[");
}

static void a_bake_or_a_world_over_its_limit_is_too(void **state) {
    (void)state;
    amble_rig *rig = walker_rig(1, 1);
    amble_clip *clip = walker_perform(rig, &(walker_script){.name = "Walk", .stretches = {{1, 1.3f, 0, 0}}});
    amble_bake *bake = amble_bake_create(NULL, NULL);
    amble_source source;
    amble_source_defaults(&source, sizeof source);
    source.rig = rig;
    source.clip = clip;
    clip->seconds = 17 * 3600;
    amble_world_desc desc;
    amble_world_defaults(&desc, sizeof desc);
    desc.capacity = 1000001;

    amble_error error = {0};
    heap.bytes = 0;
    heap.cap = 1 << 20;
    assert_int_equal(amble_bake_add(bake, &source, &error), AMBLE_ERROR_LIMIT);
    assert_contains(error.message, "16 hours");
    assert_null(amble_world_create(&desc, &error));
    assert_int_equal(error.status, AMBLE_ERROR_RANGE);
    amble_bake_destroy(bake);
    free(clip);
    amble_rig_release(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(each_format_is_read_and_written_or_says_that_memory_ran_out, open_heap),
        cmocka_unit_test_teardown(so_is_an_fbx, open_heap),
        cmocka_unit_test_teardown(so_are_a_rig_a_recipe_and_a_set, open_heap),
        cmocka_unit_test_teardown(a_file_over_a_limit_is_refused_in_little_memory, open_heap),
        cmocka_unit_test_teardown(a_bake_or_a_world_over_its_limit_is_too, open_heap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
