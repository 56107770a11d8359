/* Features rounded to an integer grid. Distances on it are cheap and the same on every path, and they
 * rule out all but a few rows before any exact cost is taken. The grid lies along the rows' principal
 * axes, where boxes fit them more tightly: a search then opens a quarter fewer. */
#ifndef AMB_SEARCH_GRID_H
#define AMB_SEARCH_GRID_H

#include "search/index.h"

enum { AMB_GRID_AXES = AMB_FEATURE_COUNT };

typedef struct amb_cell {
    int16_t at[AMB_GRID_AXES];
} amb_cell;

typedef struct amb_grid {
    double centre[AMB_FEATURE_COUNT];
    double scale;                                       /* steps for a unit of feature */
    float directions[AMB_FEATURE_COUNT][AMB_GRID_AXES]; /* of each feature, on the grid */
} amb_grid;

/* A query on the grid. Its distance from a row's cell fits in 15 bits, so no sum of squares overflows. */
typedef struct amb_probe {
    amb_cell cell;
    double gain, offset; /* turn a cost into squared steps */
} amb_probe;

void amb_grid_fit(amb_grid *grid, const amb_features *rows, int32_t count);

/* For a row that the grid was fitted to. */
amb_cell amb_grid_cell(const amb_grid *grid, const amb_features *row);

/* For any finite query. */
amb_probe amb_grid_probe(const amb_grid *grid, const amb_features *query);

/* Every row that costs no more than `cost` has its cell under this many squared steps from the probe's. */
int32_t amb_probe_reach(const amb_probe *probe, float cost);

#endif
