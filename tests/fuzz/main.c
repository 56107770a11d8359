/* libFuzzer's way in. Usage: fuzz [LIBFUZZER_OPTION...] --target=NAME (CORPUS_FOLDER | INPUT...)
 * The target's samples are put in the corpus first. */
#include "fuzz/targets.h"

#include "files.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

static const fuzz_target *target;
static const char *corpus;

static void save_sample(const void *bytes, size_t size) {
    static int count;
    assert_int_equal(amb_write_file(format_text("%s/sample-%d", corpus, count++), bytes, size, NULL),
                     AMBLE_OK);
}

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    const fuzz_target *const lists[] = {fuzz_file_targets, fuzz_stored_targets};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (const fuzz_target *each = lists[list]; each->name; each++) {
            for (int i = 1; i < *count - 1; i++) {
                target = strcmp((*arguments)[i], format_text("--target=%s", each->name)) ? target : each;
            }
        }
    }
    if (!target) {
        fputs("Give --target=NAME, and then a corpus or inputs. scripts/fuzz.sh lists the names.\n", stderr);
        exit(2);
    }
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    corpus = (*arguments)[*count - 1];
    if (!amb_is_file(corpus)) {
        target->sample(save_sample);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    target->run(bytes, size);
    return 0;
}

static bool is_of_number(uint8_t letter) {
    return isdigit(letter) || letter == '.' || letter == '-';
}

/* Puts an awkward value in place of the next number of a text. */
static size_t change_number(random_source *random, uint8_t *bytes, size_t size, size_t room) {
    static const char *const values[] = {
        "0",   "-1",         "1",          "2",    "3",    "7",     "255",   "65536", "1e-30", "1e-4", "0.5",
        "1e6", "2147483647", "4294967296", "1e18", "3e38", "-3e38", "1e300", "null",  "\"x\"", "[]",   "{}"};
    const char *value = values[random_below(random, COUNT_OF(values))];
    size_t first = (size_t)random_below(random, (int32_t)size), length = strlen(value);
    while (first < size && !isdigit(bytes[first])) {
        first++;
    }
    size_t end = first;
    while (end < size && is_of_number(bytes[end])) {
        end++;
    }
    while (first > 0 && is_of_number(bytes[first - 1])) {
        first--;
    }
    if (size - (end - first) + length > room) {
        return size;
    }
    memmove(bytes + first + length, bytes + end, size - end);
    for (size_t i = 0; i < length; i++) {
        bytes[first + i] = (uint8_t)value[i];
    }
    return size - (end - first) + length;
}

/* And in place of a word of a binary. Its other bytes stay where they are, which most changes need. */
static size_t change_word(random_source *random, uint8_t *bytes, size_t size) {
    const float values[] = {0, -1, 1, 1e-30f, 1e-4f, 100, -100, 9e4f, 1e9f, -1e9f, 3e38f, NAN};
    uint8_t *word = bytes + 4 * (size_t)random_below(random, (int32_t)(size / 4));
    if (random_below(random, 2)) {
        memcpy(word, &values[random_below(random, COUNT_OF(values))], 4);
    } else {
        word[random_below(random, 4)] = (uint8_t)(random_bits(random) >> (24 + random_bits(random) % 8));
    }
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    random_source random = {seed};
    if (size < 4 || random_below(&random, 2)) {
        return LLVMFuzzerMutate(bytes, size, room);
    }
    bool is_text = target->is_text && memcmp(bytes, "glTF", 4) != 0;
    return is_text ? change_number(&random, bytes, size, room) : change_word(&random, bytes, size);
}
