/* What `amble bench` prints and writes. Its times are not judged. */
#include "json_support.h"
#include "program_support.h"

#include <math.h>
#include <string.h>

static uint32_t word_at(const char *bytes, size_t word) {
    const uint8_t *at = (const uint8_t *)bytes + 4 * word;
    return at[0] | (uint32_t)at[1] << 8U | (uint32_t)at[2] << 16U | (uint32_t)at[3] << 24U;
}

static void check_dump(const char *path, double frames, double queries) {
    size_t size = 0;
    const char *bytes = read_whole_file(path, &size);
    size_t features = word_at(bytes, 1);
    size_t first_query = 3 + word_at(bytes, 0) * features;
    assert_near(word_at(bytes, 0), frames, 0);
    assert_near(word_at(bytes, 2), queries, 0);
    assert_int_equal(size, 4 * (first_query + word_at(bytes, 2) * (1 + features)));
    for (size_t word = 3; word < size / 4; word++) {
        uint32_t bits = word_at(bytes, word);
        if (word >= first_query && (word - first_query) % (1 + features) == 0) {
            assert_true((int32_t)bits >= -1 && (int32_t)bits < frames);
        } else {
            float value = 0;
            memcpy(&value, &bits, sizeof value);
            assert_true(isfinite(value));
        }
    }
}

static void the_json_the_dump_and_the_table_tell_of_the_same_play(void **state) {
    (void)state;
    const char *dump = scratch_path("search.bin");
    program_result result =
        run_amble("bench", "--set", small_set(), "--quick", "--json", "--dump-search", dump);
    assert_done(result);
    const json_t *figures = parse_json(result.out);
    const json_t *search = json_object_get(figures, "search");
    static const char *const kinds[] = {"played", "mixed"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const json_t *queries = json_object_get(search, kinds[i]);
        assert_true(number_at(queries, "queries") > 0);
        assert_true(number_at(queries, "indexed_us") > 0 && number_at(queries, "brute_us") > 0);
        assert_near(number_at(queries, "mismatches"), 0, 0);
    }
    assert_true(number_at(figures, "character_us") > number_at(figures, "step_us"));
    assert_true(number_at(figures, "starter_ms") > 0);
    assert_true(number_at(figures, "two_threads") > 0 && number_at(figures, "worst_frame") > 0);
    assert_true(number_at(figures, "most_record_bytes") <= 256 && number_at(figures, "replica_us") > 0);
    assert_true(number_at(json_object_get(figures, "small_level"), "character_us") > 0);
    assert_true(number_at(json_object_get(figures, "ragdoll_us"), "builtin") > 0);
    assert_true(number_at(json_object_get(figures, "rider_us"), "kept_out") > 0);
    check_dump(dump, number_at(search, "frames"), number_at(json_object_get(search, "played"), "queries"));

    program_result table = run_amble("bench", "--set", small_set(), "--quick");
    assert_done(table);
    assert_int_equal(strlen(text_at(figures, "hash")), 16);
    assert_contains(table.out, text_at(figures, "hash"));
}

static void a_bad_set_or_dump_path_is_named(void **state) {
    (void)state;
    program_result result = run_amble("bench", "--set", write_scratch_text("notes.amble", "not a set"));
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "notes.amble");

    const char *dump = format_text("%s/absent/search.bin", scratch_folder());
    result = run_amble("bench", "--set", small_set(), "--dump-search", dump);
    assert_int_equal(result.status, 1);
    assert_contains(result.err, dump);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_json_the_dump_and_the_table_tell_of_the_same_play),
        cmocka_unit_test(a_bad_set_or_dump_path_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
