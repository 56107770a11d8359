/* The self-check. */
#include "support.h"
#include "support/threads.h"

#include <amble/snapshot.h>

#include <fenv.h>

static void this_build_passes_on_two_threads_and_frees_all(void **state) {
    (void)state;
    allocation_counter counter = {0};
    amble_allocator allocator = counting_allocator(&counter);
    amble_world_desc desc;
    amble_world_defaults(&desc, sizeof desc);
    desc.allocator = &allocator;
    desc.parallel_for = run_on_two_threads;
    amble_error error = {0};
    amble_self_check(&desc, NULL, &error);
    assert_string_equal(error.message, "");
    assert_true(counter.calls > 0 && counter.live_blocks == 0);
}

static void other_rounding_fails_it(void **state) {
    (void)state;
    amble_error error;
    assert_int_equal(fesetround(FE_TOWARDZERO), 0);
    amble_status status = amble_self_check(NULL, NULL, &error);
    assert_int_equal(fesetround(FE_TONEAREST), 0);
    assert_int_equal(status, AMBLE_ERROR_UNSUPPORTED);
    assert_contains(error.message, "-ffp-contract=off");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(this_build_passes_on_two_threads_and_frees_all),
        cmocka_unit_test(other_rounding_fails_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
