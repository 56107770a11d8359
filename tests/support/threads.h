/* A parallel-for. It needs no cmocka, so that it builds wherever the core does. */
#ifndef AMBLE_TESTS_THREADS_H
#define AMBLE_TESTS_THREADS_H

#include <amble/world.h>

#include <stdlib.h>
#ifndef __wasm__
#include <pthread.h>
#endif

typedef struct thread_share {
    void (*task)(void *context, int32_t first, int32_t end);
    void *context;
    int32_t first, end;
} thread_share;

static inline void *run_share(void *user) {
    const thread_share *share = user;
    share->task(share->context, share->first, share->end);
    return NULL;
}

/* With no threads, the later half goes first. `user` is null, or counts the calls. */
static inline void run_on_two_threads(void *user, int32_t count, void (*task)(void *, int32_t, int32_t),
                                      void *context) {
    thread_share later = {task, context, count / 2, count};
    if (user) {
        ++*(int32_t *)user;
    }
#ifdef __wasm__
    run_share(&later);
    task(context, 0, count / 2);
#else
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_share, &later) != 0) {
        abort();
    }
    task(context, 0, count / 2);
    pthread_join(thread, NULL);
#endif
}

#endif
