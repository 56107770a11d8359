#include "workers.h"

#include "base/error.h"
#include "base/maths.h"

#include <SDL.h>

/* Each takes this many at a time, so that one that is held up does not hold up the rest. */
enum { MOST_WORKERS = 64, HELPING = 32 };

struct workers {
    SDL_Thread *threads[MOST_WORKERS];
    int32_t helpers;
    SDL_sem *started, *finished;
    void (*task)(void *context, int32_t first, int32_t end); /* null to end */
    void *context;
    int32_t count;
    SDL_atomic_t next;
};

static void work(workers *pool) {
    for (int32_t first; (first = SDL_AtomicAdd(&pool->next, HELPING)) < pool->count;) {
        pool->task(pool->context, first, amb_min_int(first + HELPING, pool->count));
    }
}

static int help(void *user) {
    workers *pool = user;
    while (SDL_SemWait(pool->started) == 0 && pool->task) {
        work(pool);
        SDL_SemPost(pool->finished);
    }
    return 0;
}

workers *workers_create(int32_t count, amble_error *error) {
    workers *pool = SDL_calloc(1, sizeof *pool);
    if (pool) {
        pool->started = SDL_CreateSemaphore(0);
        pool->finished = SDL_CreateSemaphore(0);
    }
    bool made = pool && pool->started && pool->finished;
    while (made && pool->helpers + 1 < amb_min_int(count, MOST_WORKERS)) {
        pool->threads[pool->helpers] = SDL_CreateThread(help, "worker", pool);
        made = pool->threads[pool->helpers] != NULL;
        pool->helpers += made;
    }
    if (!made) {
        amb_fail(error, AMBLE_ERROR_MEMORY, "Threads could not be started: %s.", SDL_GetError());
        workers_destroy(pool);
    }
    return made ? pool : NULL;
}

static void start(workers *pool) {
    for (int32_t i = 0; i < pool->helpers; i++) {
        SDL_SemPost(pool->started);
    }
}

void workers_destroy(workers *pool) {
    if (!pool) {
        return;
    }
    pool->task = NULL;
    start(pool);
    for (int32_t i = 0; i < pool->helpers; i++) {
        SDL_WaitThread(pool->threads[i], NULL);
    }
    SDL_DestroySemaphore(pool->started);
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
    SDL_AtomicSet(&all->next, 0);
    start(all);
    work(all);
    for (int32_t i = 0; i < all->helpers; i++) {
        SDL_SemWait(all->finished);
    }
}
