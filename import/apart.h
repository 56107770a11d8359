/* Running code that a corrupt file can crash, hang or bloat, where it can do no harm. */
#ifndef AMB_IMPORT_APART_H
#define AMB_IMPORT_APART_H

#include <amble/base.h>

typedef struct amb_apart {
    /* Runs in a child process, so all that it changes is lost but for the answer. */
    void (*work)(void *context, void *answer);
    void *context, *answer;
    size_t answer_size;
    uint64_t most_bytes; /* of new memory; held only where the system tells how much is in use */
    unsigned most_seconds;
} amb_apart;

/* False if the work died or ran out of time. Where no process can be started, the work is not done
 * and the answer stays as it was. */
bool amb_run_apart(amb_apart job);

#endif
