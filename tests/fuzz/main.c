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
static size_t runs;

/* The last inputs of some sort. The corpus fills with ways to be refused, so changes start from these too. */
enum { POOL_SIZE = 512 };
typedef struct pool {
    struct {
        uint8_t *bytes;
        size_t size;
    } inputs[POOL_SIZE];
    size_t count;
} pool;
static pool samples, sound;

static void pool_add(pool *to, const void *bytes, size_t size) {
    size_t at = to->count++ % POOL_SIZE;
    free(to->inputs[at].bytes);
    to->inputs[at].bytes = malloc(size + 1);
    assert_non_null(to->inputs[at].bytes);
    memcpy(to->inputs[at].bytes, bytes, size);
    to->inputs[at].size = size;
}

/* Returns the size of what is now in `bytes`. */
static size_t pool_draw(const pool *from, random_source *random, uint8_t *bytes, size_t size, size_t room) {
    size_t count = from->count < POOL_SIZE ? from->count : POOL_SIZE;
    size_t at = count ? (size_t)random_below(random, (int32_t)count) : 0;
    if (!count || from->inputs[at].size > room) {
        return size;
    }
    memcpy(bytes, from->inputs[at].bytes, from->inputs[at].size);
    return from->inputs[at].size;
}

/* A run in which nearly all is refused at the door has tried little. */
static void say_how_many_were_taken(void) {
    fprintf(stderr, "TAKEN %zu of %zu\n", sound.count, runs);
}

static void save_sample(const void *bytes, size_t size) {
    assert_int_equal(amb_write_file(format_text("%s/sample-%zu", corpus, samples.count), bytes, size, NULL),
                     AMBLE_OK);
    pool_add(&samples, bytes, size);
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
    atexit(say_how_many_were_taken);
    corpus = (*arguments)[*count - 1];
    if (!amb_is_file(corpus)) {
        target->sample(save_sample);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    runs++;
    if (target->run(bytes, size) == AMBLE_OK) {
        pool_add(&sound, bytes, size);
    }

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
    } else if (random_below(random, 2)) {
        word[random_below(random, 4)] ^= (uint8_t)(1U << (uint32_t)random_below(random, 8));
    } else {
        word[random_below(random, 4)] = (uint8_t)(random_bits(random) >> (24 + random_bits(random) % 8));
    }
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    random_source random = {seed};
    if (random_below(&random, 2)) {
        size = pool_draw(random_below(&random, 4) ? &sound : &samples, &random, bytes, size, room);
    }
    if (size < 4 || random_below(&random, 2)) {
        return LLVMFuzzerMutate(bytes, size, room);
    }
    bool is_text = target->is_text && memcmp(bytes, "glTF", 4) != 0;
    return is_text ? change_number(&random, bytes, size, room) : change_word(&random, bytes, size);
}
