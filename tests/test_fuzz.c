/* The fuzzers' targets, on their samples and on every input that once did harm. */
#include "fuzz/targets.h"

#include <glob.h>

static const fuzz_target *target;
static int taken;

static void try_sample(const void *bytes, size_t size) {
    taken += target->run(bytes, size) == AMBLE_OK;
}

static void each_target(void (*visit)(void)) {
    const fuzz_target *const lists[] = {fuzz_file_targets, fuzz_stored_targets};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (target = lists[list]; target->name; target++) {
            visit();
        }
    }
}

static void try_samples(void) {
    taken = 0;
    target->sample(try_sample);
    if (taken == 0) {
        fail_msg("The target \"%s\" refuses all of its samples.", target->name);
    }
}

static void every_target_starts_from_input_that_it_takes(void **state) {
    (void)state;
    each_target(try_samples);
}

static void try_findings(void) {
    glob_t found;
    int status = glob(source_path(format_text("tests/fuzz/findings/%s-*", target->name)), 0, NULL, &found);
    for (size_t i = 0; status == 0 && i < found.gl_pathc; i++, taken++) {
        size_t size = 0;
        const char *bytes = read_whole_file(found.gl_pathv[i], &size);
        print_message("%s\n", found.gl_pathv[i]);
        target->run((const uint8_t *)bytes, size);
    }
    globfree(&found);
}

/* A target fails the test itself, or a sanitizer does. */
static void no_finding_does_harm(void **state) {
    (void)state;
    taken = 0;
    each_target(try_findings);
    assert_true(taken > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_target_starts_from_input_that_it_takes),
        cmocka_unit_test(no_finding_does_harm),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
