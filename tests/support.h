/* What every test program shares. Memory and paths that these functions return last until the program
 * ends, and are not freed by the caller. Each fails the running test if it cannot do its job. */
#ifndef AMBLE_TESTS_SUPPORT_H
#define AMBLE_TESTS_SUPPORT_H

#include <amble/base.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#include "base/error.h"

/* Lets the static analyser see that a failed assertion does not return. */
#ifdef __clang_analyzer__
#include <stdlib.h>
#undef assert_true
#undef assert_non_null
#undef fail
#define assert_true(condition) ((condition) ? (void)0 : abort())
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define fail() abort()
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Assertions. A NaN is near nothing. */

#define assert_near(value, expected, tolerance)                                                              \
    check_near((double)(value), (double)(expected), (double)(tolerance), #value, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains((text), (part), __FILE__, __LINE__)

void check_near(double value, double expected, double tolerance, const char *name, const char *file,
                int line);
void check_contains(const char *text, const char *part, const char *file, int line);

/* Files. */

const char *format_text(const char *format, ...) AMB_PRINTF(1, 2);

/* A file of the repository, such as "scenarios/tour.json". */
const char *source_path(const char *relative);

/* A file under $AMBLE_DATA (by default ../shared/data), and the baked everyday set. If it is not there
 * the test is skipped aloud, or fails if AMBLE_REQUIRE_DATA is set. */
const char *data_path(const char *relative);
const char *everyday_set_path(void);

/* A folder of this program's own, removed when it ends. Folders within a name are made as needed. */
const char *scratch_folder(void);
const char *scratch_path(const char *name);
const char *write_scratch(const char *name, const void *bytes, size_t size); /* returns the path */
const char *write_scratch_text(const char *name, const char *text);

bool file_exists(const char *path);

/* The bytes and a closing zero, which the optional `size` does not count. */
char *read_whole_file(const char *path, size_t *size);

/* Seeded random numbers, the same on every build: `random_source random = {seed};`. */

typedef struct random_source {
    uint64_t state;
} random_source;

uint32_t random_bits(random_source *random);
int32_t random_below(random_source *random, int32_t count);
float random_between(random_source *random, float low, float high);
amble_vec3 random_direction(random_source *random);
amble_quat random_rotation(random_source *random);

/* An allocator that counts, and can refuse. Start it zeroed. */

typedef struct allocation_counter {
    size_t calls;       /* to allocate, refused ones too */
    size_t refuse_from; /* the first call to refuse, counted from 1; 0 for none */
    size_t most_bytes;  /* refuses to hold more than this; 0 for no limit */
    size_t live_blocks, live_bytes, peak_bytes;
} allocation_counter;

amble_allocator counting_allocator(allocation_counter *counter);

/* Programs. */

typedef struct program_result {
    int status;            /* the exit status, or 128 plus the signal that ended it */
    const char *out, *err; /* all that it printed */
} program_result;

/* Runs a null-ended command, with no shell and no input. It inherits the environment. */
program_result run_command(const char *const *command);

/* Runs the built program: `run_amble("inspect", path, "--json")`. */
#define run_amble(...) run_command((const char *const[]){amble_program_path(), __VA_ARGS__, NULL})
const char *amble_program_path(void);

#endif
