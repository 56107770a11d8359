#include "workers.h"

#include "base/error.h"
#include "base/maths.h"

#include <SDL.h>

enum { MOST_WORKERS = 64 };

typedef struct helper {
    workers *pool;
    SDL_Thread *thread;
    SDL_sem *started;
} helper;

struct workers {
    helper helpers[MOST_WORKERS];
    int32_t helper_count;
    SDL_sem *finished;
    void (*task)(void *context, int32_t first, int32_t end); /* null to end */
    void *context;
    int32_t count;
};

/* Each always takes the same share, which is then already in its cache. */
static void work(const workers *pool, int64_t share) {
    int64_t shares = pool->helper_count + 1;
    pool->task(pool->context, (int32_t)(pool->count * share / shares),
               (int32_t)(pool->count * (share + 1) / shares));
}

/* The next job is often moments away, and a thread is slow to wake. */
static void await(SDL_sem *signal) {
    for (int32_t tries = 0; tries < 100000; tries++) {
        if (SDL_SemTryWait(signal) == 0) {
            return;
        }
    }
    SDL_SemWait(signal);
}

static int help(void *user) {
    const helper *self = user;
    for (await(self->started); self->pool->task; await(self->started)) {
        work(self->pool, self - self->pool->helpers);
        SDL_SemPost(self->pool->finished);
    }
    return 0;
}

workers *workers_create(int32_t count, amble_error *error) {
    workers *pool = SDL_calloc(1, sizeof *pool);
    if (pool) {
        pool->finished = SDL_CreateSemaphore(0);
    }
    bool made = pool && pool->finished;
    while (made && pool->helper_count + 1 < amb_min_int(count, MOST_WORKERS)) {
        helper *next = &pool->helpers[pool->helper_count++];
        *next = (helper){.pool = pool, .started = SDL_CreateSemaphore(0)};
        next->thread = next->started ? SDL_CreateThread(help, "worker", next) : NULL;
        made = next->thread != NULL;
    }
    if (!made) {
        amb_fail(error, AMBLE_ERROR_MEMORY, "Threads could not be started: %s.", SDL_GetError());
        workers_destroy(pool);
    }
    return made ? pool : NULL;
}

void workers_destroy(workers *pool) {
    if (!pool) {
        return;
    }
    pool->task = NULL;
    for (const helper *each = pool->helpers; each < pool->helpers + pool->helper_count; each++) {
        SDL_SemPost(each->started);
        SDL_WaitThread(each->thread, NULL);
        SDL_DestroySemaphore(each->started);
    }
    SDL_DestroySemaphore(pool->finished);
    SDL_free(pool);
}

void workers_run(void *pool, int32_t count, void (*task)(void *context, int32_t first, int32_t end),
                 void *context) {
    workers *all = pool;
    if (!all) {
        task(context, 0, count);
        return;
    }
    all->task = task;
    all->context = context;
    all->count = count;
    for (int32_t i = 0; i < all->helper_count; i++) {
        SDL_SemPost(all->helpers[i].started);
    }
    work(all, all->helper_count);
    for (int32_t i = 0; i < all->helper_count; i++) {
        await(all->finished);
    }
}
