/* A target for each parser. libFuzzer drives them in main.c, and test_fuzz replays what it has found. */
#ifndef AMBLE_TESTS_FUZZ_TARGETS_H
#define AMBLE_TESTS_FUZZ_TARGETS_H

#include "support.h"

#include <amble/rig.h>

typedef void (*fuzz_sink)(const void *bytes, size_t size);

typedef struct fuzz_target {
    const char *name;
    /* Gives sound inputs to start from. */
    void (*sample)(fuzz_sink sink);
    /* Reads the bytes, and uses what they give. It fails the running test if that is not sound, or if a
     * refusal is not a sentence. */
    amble_status (*run)(const uint8_t *bytes, size_t size);
    bool is_text;
} fuzz_target;

/* Each list ends with a null name. */
extern const fuzz_target fuzz_file_targets[], fuzz_stored_targets[];

/* Enough for any sound input of a fuzzer's size. A forged count is refused by this, not by the system. */
const amble_allocator *fuzz_allocator(void);

amble_status fuzz_refusal(const amble_error *error);

/* Loads a set, and plays it on the rig that fits. */
amble_status fuzz_play_set(const uint8_t *bytes, size_t size, amble_rig *creature, amble_error *error);

#endif
