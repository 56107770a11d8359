#include "search/grid.h"

#include <float.h>
#include <math.h>

/* In steps from the centre. Together they stay under 2^15. A larger share for the rows makes the grid
 * finer; a larger one for the probe keeps stranger queries fast. */
static const double ROW_RADIUS = 8000;
static const double PROBE_RADIUS = 24000;

/* Steps by which rounding can move two cells apart: one on each axis, so the root of their number. */
static const double ROUNDING_STEPS = 5.5;

/* How far amb_cost can fall below the true squared distance: a share for its roundings, and an amount for
 * squares that underflow. */
static const double COST_SHARE_LOST = 2e-6;
static const double COST_LOST = 2 * AMB_FEATURE_COUNT * (double)FLT_MIN;

static double squared_radius(const amb_grid *grid, const amb_features *point) {
    double sums[4] = {0};
    for (int32_t i = 0; i < AMB_FEATURE_COUNT; i += 4) {
        for (int32_t lane = 0; lane < 4; lane++) {
            double gap = (double)point->values[i + lane] - grid->centre[i + lane];
            sums[lane] += gap * gap;
        }
    }
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

void amb_grid_fit(amb_grid *grid, const amb_features *rows, int32_t count) {
    *grid = (amb_grid){0};
    for (int32_t row = 0; row < count; row++) {
        for (int32_t i = 0; i < AMB_FEATURE_COUNT; i++) {
            grid->centre[i] += (double)rows[row].values[i] * (1.0 / count);
        }
    }
    double farthest = COST_LOST;
    for (int32_t row = 0; row < count; row++) {
        double squared = squared_radius(grid, &rows[row]);
        farthest = squared > farthest ? squared : farthest;
    }
    grid->scale = ROW_RADIUS / sqrt(farthest);
}

static amb_cell cell_at_scale(const amb_grid *grid, const amb_features *point, double scale) {
    amb_cell cell;
    for (int32_t i = 0; i < AMB_GRID_AXES; i++) {
        /* Made positive first, so that cutting off the fraction rounds to the nearest. */
        double steps = ((double)point->values[i] - grid->centre[i]) * scale;
        cell.at[i] = (int16_t)((int32_t)(steps + 32768.5) - 32768);
    }
    return cell;
}

amb_cell amb_grid_cell(const amb_grid *grid, const amb_features *row) {
    return cell_at_scale(grid, row, grid->scale);
}

/* A query q beyond the probe's radius is drawn in to tq. For any row x,
 *     |tq - x|^2 = t |q - x|^2 - (1 - t) (t |q|^2 - |x|^2),
 * and |x| is at most the rows' radius. */
amb_probe amb_grid_probe(const amb_grid *grid, const amb_features *query) {
    double radius = sqrt(squared_radius(grid, query)) * grid->scale;
    double share = radius > PROBE_RADIUS ? PROBE_RADIUS / radius : 1;
    return (amb_probe){.cell = cell_at_scale(grid, query, grid->scale * share),
                       .gain = share * grid->scale * grid->scale,
                       .offset = (1 - share) * (share * radius * radius - ROW_RADIUS * ROW_RADIUS)};
}

int32_t amb_probe_reach(const amb_probe *probe, float cost) {
    double squared = ((double)cost * (1 + COST_SHARE_LOST) + COST_LOST) * probe->gain - probe->offset;
    if (!(squared >= 0)) {
        return 0;
    }
    double steps = sqrt(squared) + ROUNDING_STEPS;
    return steps < INT16_MAX ? (int32_t)(steps * steps) + 1 : INT32_MAX;
}
