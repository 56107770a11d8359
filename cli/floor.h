/* A floor at y = 0 without end, under another physics. It is one triangle in a level of its own, and each
 * query is asked over that triangle's middle: so it is as exact 10,000 km out as at the origin. A back end
 * with ragdolls of its own asks no queries for them, so tiles are laid in its level wherever one goes. */
#ifndef CLI_FLOOR_H
#define CLI_FLOOR_H

#include "backend.h"

enum { FLOOR_TILES = 256 };

typedef struct floor_tile {
    amble_point middle;
    amble_solid solid;
    uint64_t needed; /* when it last was, by the floor's count */
} floor_tile;

typedef struct endless_floor {
    const backend *engine;
    void *level, *above_level;
    amble_physics own, above;
    floor_tile tiles[FLOOR_TILES];
    uint64_t needs;
} endless_floor;

/* Adds the floor to what `physics`, which is that of `level`, meets. The struct must stay where it is, and be
 * closed even after a failure. */
bool floor_open(endless_floor *ground, const backend *engine, void *level, amble_physics *physics,
                amble_error *error);
void floor_close(endless_floor *ground); /* a zeroed one is allowed */

#endif
