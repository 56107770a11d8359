/* A window on the world's searches, for the benchmark. */
#ifndef AMB_WORLD_PROBE_H
#define AMB_WORLD_PROBE_H

#include "search/index.h"

#include <amble/world.h>

/* `watch` is called on the stepping thread before each search; null stops it. */
void amb_world_watch_searches(amble_world *world,
                              void (*watch)(void *user, const amb_query *query, int32_t playing_row),
                              void *user);

#endif
