/* A floor at y = 0 without end, under another physics. It is one triangle in a level of its own, and each
 * query is asked over that triangle's middle: so it is as exact 10,000 km out as at the origin. */
#ifndef CLI_FLOOR_H
#define CLI_FLOOR_H

#include "backend.h"

typedef struct endless_floor {
    const backend *engine;
    void *level;
    amble_physics own, above;
} endless_floor;

/* Adds the floor to what `physics` meets. The struct must stay where it is, and be closed even after a
 * failure. */
bool floor_open(endless_floor *ground, const backend *engine, amble_physics *physics, amble_error *error);
void floor_close(endless_floor *ground); /* a zeroed one is allowed */

#endif
