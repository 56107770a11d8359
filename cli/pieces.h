/* What a scenario's characters stand on: blocks, rough ground, platforms and a level from a file. */
#ifndef CLI_PIECES_H
#define CLI_PIECES_H

#include "scenario_values.h"

#include <amble/pose.h>

typedef enum piece_kind { PIECE_BLOCK, PIECE_ROUGH, PIECE_PLATFORM, PIECE_LEVEL } piece_kind;

/* Lengths are in its own axes, about its position: the middle of its base, or of a platform's top. */
typedef struct piece {
    amb_value where;
    piece_kind kind;
    const char *name;
    amble_point position;
    float yaw, scale;
    float width, depth; /* along x and z */
    float bottom;
    float top[2]; /* at its least z and its greatest; the highest bump of rough ground */
    float color[3];

    int32_t steps; /* of a block: the treads that its top is cut into, or 0 for a slope */

    float spacing; /* of rough ground: metres between bumps */
    uint32_t seed;

    route path; /* of a platform: each waypoint's facing is its yaw */
    bool returns, eases, hidden;
    double spin; /* radians a second */

    named_file file; /* of a level */
} piece;

typedef struct piece_list {
    piece *items;
    int32_t count;
    bool has_floor;
} piece_list;

/* Reads the keys of a scenario that describe its ground. Faults go to the document. */
piece_list pieces_read(amb_arena *arena, amb_fields *scenario_fields);

/* The index of the platform of that name, or -1. */
int32_t pieces_find_platform(const piece_list *pieces, const char *name);

/* Where it is at a time in the scenario, unscaled. */
amble_placement piece_placement(const piece *part, double seconds);

/* The cells across a length of rough ground. */
int32_t piece_cells(const piece *part, float length);

#endif
