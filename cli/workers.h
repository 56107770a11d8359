/* A pool of threads, as a world's parallel-for. */
#ifndef CLI_WORKERS_H
#define CLI_WORKERS_H

#include <amble/base.h>

typedef struct workers workers;

/* The caller is one of `count`, which is 1 to 64. Null on failure. */
workers *workers_create(int32_t count, amble_error *error);
void workers_destroy(workers *pool); /* null is allowed */

/* An amble_parallel_for. With a null pool the caller does it all. */
void workers_run(void *pool, int32_t count, void (*task)(void *context, int32_t first, int32_t end),
                 void *context);

#endif
