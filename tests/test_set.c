/* Loading sets: sound, damaged and forged. */
#include "base/hash.h"
#include "set/format.h"
#include "support/oven.h"

#include <stdlib.h>
#include <string.h>

/* A small file with a stand, a walk, fingers and a loop. */
typedef struct sample {
    uint8_t *bytes, *copy;
    size_t size;
} sample;

static int make_sample(void **state) {
    static const walker_script scripts[] = {{"idle", .stretches = {{0.5f, 0, 0, 0}}, .fidgets = true},
                                            {"walk", .stretches = {{2.5f, 1.3f, 0, 0}}}};
    static sample file;
    file.bytes = walker_bake(usual_rig(), scripts, COUNT_OF(scripts), &file.size);
    file.copy = file.bytes ? malloc(file.size) : NULL;
    *state = &file;
    return file.copy ? 0 : -1;
}

static int free_sample(void **state) {
    sample *file = *state;
    free(file->bytes);
    free(file->copy);
    return 0;
}

static uint8_t *fresh_copy(const sample *file) {
    return memcpy(file->copy, file->bytes, file->size);
}

/* Makes the header agree with whatever follows it. */
static void reseal(uint8_t *bytes, size_t size) {
    uint32_t stated = (uint32_t)size;
    uint64_t checksum = amb_hash(0, bytes + AMB_SET_HEADER_SIZE, size - AMB_SET_HEADER_SIZE);
    memcpy(bytes + AMB_SET_HEADER_SIZE - sizeof checksum - sizeof stated, &stated, sizeof stated);
    memcpy(bytes + AMB_SET_HEADER_SIZE - sizeof checksum, &checksum, sizeof checksum);
}

static amble_error refusal(const void *bytes, size_t size) {
    amble_error error = {0};
    assert_null(amble_set_load(bytes, size, NULL, &error));
    assert_true(error.status == AMBLE_ERROR_FORMAT || error.status == AMBLE_ERROR_UNSUPPORTED);
    assert_contains(error.message, "bake");
    return error;
}

static void a_set_keeps_no_bytes_and_lasts_until_its_last_reference(void **state) {
    const sample *file = *state;
    allocation_counter counter = {0};
    amble_allocator allocator = counting_allocator(&counter);
    amble_set *set = amble_set_load(fresh_copy(file), file->size, &allocator, NULL);
    assert_non_null(set);
    memset(file->copy, 0, file->size);
    assert_string_equal(clip_of(set, 1).name, "walk");
    assert_near(info_of(set).memory, counter.live_bytes, (double)counter.live_bytes / 20);
    amble_clip_info clip;
    assert_int_equal(amble_set_get_clip(set, -1, &clip, sizeof clip), AMBLE_ERROR_RANGE);
    assert_int_equal(amble_set_get_clip(set, info_of(set).clip_count, &clip, sizeof clip), AMBLE_ERROR_RANGE);

    scene play = open_scene(set);
    amble_set_release(set);
    settle(&play, toward(0, 1));
    assert_ok(amble_give_sets(play.world, play.id, NULL, NULL));
    pass(&play, 0.1f);
    amble_release_unused(play.world);
    assert_true(counter.live_blocks > 0); /* a blend still shows it */
    watch(&play, 1.5f);
    amble_release_unused(play.world);
    assert_int_equal(counter.live_blocks, 0);
    watch(&play, 0.1f);
    amble_world_destroy(play.world);
}

static void every_truncation_is_refused(void **state) {
    const sample *file = *state;
    for (size_t size = 0; size < file->size; size++) {
        amble_error error = refusal(memcpy(file->copy + file->size - size, file->bytes, size), size);
        assert_contains(error.message, size < AMB_SET_MAGIC_SIZE ? "not a .amble set" : "cut short");
    }
    refusal(NULL, 100);
    assert_true(amble_is_set(file->bytes, file->size));
    assert_false(amble_is_set("glTF and more", 13));
}

static void a_flipped_bit_is_refused(void **state) {
    const sample *file = *state;
    random_source random = {1};
    for (int32_t trial = 0; trial < 1500; trial++) {
        int32_t bit =
            trial < 8 * AMB_SET_HEADER_SIZE ? trial : random_below(&random, 8 * (int32_t)file->size);
        fresh_copy(file)[bit / 8] ^= (uint8_t)(1U << (uint32_t)(bit % 8));
        refusal(file->copy, file->size);
    }
}

static void a_newer_version_says_so(void **state) {
    const sample *file = *state;
    fresh_copy(file)[AMB_SET_MAGIC_SIZE] = AMB_SET_VERSION + 1;
    amble_error error = refusal(file->copy, file->size);
    assert_int_equal(error.status, AMBLE_ERROR_UNSUPPORTED);
    assert_contains(error.message, format_text("version %d", AMB_SET_VERSION + 1));
}

static void a_truncation_with_a_forged_header_is_refused(void **state) {
    const sample *file = *state;
    for (size_t size = AMB_SET_HEADER_SIZE; size < file->size; size += size < 600 ? 1 : 97) {
        uint8_t *cut = memcpy(file->copy + file->size - size, file->bytes, size);
        reseal(cut, size);
        assert_contains(refusal(cut, size).message, "near byte");
    }
}

static void forge(const sample *file, random_source *random) {
    static const float extremes[] = {0, -0.0f, 1e-38f, 0.01f, -1, 1, 100, -100, 240, INFINITY, NAN};
    uint8_t *bytes = fresh_copy(file);
    int32_t kind = random_below(random, 4);
    for (int32_t changes = 1 + random_below(random, kind == 0 ? 30 : 3); changes > 0; changes--) {
        if (kind == 0) { /* the skeleton */
            memcpy(bytes + AMB_SET_HEADER_SIZE + 4 * random_below(random, AMB_BUILD_FLOATS),
                   &extremes[random_below(random, COUNT_OF(extremes) - 3)], sizeof(float));
            continue;
        }
        /* Counts and flags are mostly near the start. */
        size_t first = AMB_SET_HEADER_SIZE + sizeof(amb_build);
        uint8_t *at =
            bytes + first + random_below(random, kind == 1 ? 200 : (int32_t)(file->size - first - 4));
        if (random_below(random, 8) == 0) {
            memcpy(at, &extremes[random_below(random, COUNT_OF(extremes))], sizeof(float));
        } else {
            *at ^= (uint8_t)(1U << (uint32_t)random_below(random, 8));
        }
    }
    reseal(bytes, file->size);
}

static void a_forged_file_is_refused_or_plays_without_harm(void **state) {
    const sample *file = *state;
    random_source random = {2};
    int32_t played = 0;
    const int32_t trials = 400;
    for (int32_t trial = 0; trial < trials; trial++) {
        forge(file, &random);
        allocation_counter counter = {.most_bytes = 1000 * file->size};
        amble_allocator allocator = counting_allocator(&counter);
        amble_error error = {0};
        amble_set *set = amble_set_load(file->copy, file->size, &allocator, &error);
        assert_true(set || error.status == AMBLE_ERROR_FORMAT);
        if (set) {
            scene play = open_scene(set);
            for (int32_t wish = 0; wish < 3; wish++) {
                assert_ok(amble_move(play.world, play.id, toward((float)wish, (float)((wish + 1) % 3))));
                pass(&play, 0.6f);
                pose_hash(&play, 0.5f);
            }
            amble_world_destroy(play.world);
            amble_set_release(set);
            played++;
        }
        assert_int_equal(counter.live_blocks, 0);
    }
    assert_in_range(played, trials / 5, trials - trials / 10);
}

static void each_allocation_of_a_load_can_be_refused_with_no_leak(void **state) {
    const sample *file = *state;
    allocation_counter counter = {0};
    amble_allocator allocator = counting_allocator(&counter);
    amble_set_release(amble_set_load(file->bytes, file->size, &allocator, NULL));
    assert_true(counter.calls > 10);
    for (size_t call = counter.calls; call > 0; call--) {
        counter = (allocation_counter){.refuse_from = call};
        amble_error error = {0};
        assert_null(amble_set_load(file->bytes, file->size, &allocator, &error));
        assert_int_equal(error.status, AMBLE_ERROR_MEMORY);
        assert_int_equal(counter.live_blocks, 0);
    }
}

static void the_example_walks_on_a_set_and_refuses_another_file(void **state) {
    const sample *file = *state;
    const char *program = AMBLE_BINARY_DIR "/examples/walk";
    program_result result = run_command(
        (const char *const[]){program, write_scratch("walk.amble", file->bytes, file->size), NULL});
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "step  left");
    assert_contains(result.out, "step  right");
    assert_contains(result.out, "at z = 4.");
    result = run_command((const char *const[]){program, NULL});
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "at z = 4.");
    result = run_command((const char *const[]){program, source_path("LICENSE"), NULL});
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "not a .amble set");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_set_keeps_no_bytes_and_lasts_until_its_last_reference),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(a_flipped_bit_is_refused),
        cmocka_unit_test(a_newer_version_says_so),
        cmocka_unit_test(a_truncation_with_a_forged_header_is_refused),
        cmocka_unit_test(a_forged_file_is_refused_or_plays_without_harm),
        cmocka_unit_test(each_allocation_of_a_load_can_be_refused_with_no_leak),
        cmocka_unit_test(the_example_walks_on_a_set_and_refuses_another_file),
    };
    return cmocka_run_group_tests(tests, make_sample, free_sample);
}
