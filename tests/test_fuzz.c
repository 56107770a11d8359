/* The fuzzers' targets. */
#include "fuzz/targets.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_target_starts_from_input_that_it_takes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
