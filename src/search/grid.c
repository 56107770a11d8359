#include "search/grid.h"

#include "search/axes.h"

#include <float.h>
#include <math.h>

/* In steps from the centre. Together they stay under 2^15. A larger share for the rows makes the grid
 * finer; a larger one for the probe keeps stranger queries fast. */
static const double ROW_RADIUS = 8000;
static const double PROBE_RADIUS = 24000;

/* Steps by which rounding can move two cells apart: one on each axis, so the root of their number, and
 * under half a step for turning them in floats. */
static const double ROUNDING_STEPS = 6;

/* About how many rows the axes are found from. More would only slow the load. */
enum { COVARIANCE_SAMPLES = 1000 };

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

static void fit_directions(amb_grid *grid, const amb_features *rows, int32_t count) {
    amb_square covariance = {0};
    for (int64_t row = 0; row < count; row += count / COVARIANCE_SAMPLES + 1) {
        double gaps[AMB_FEATURE_COUNT];
        for (int32_t i = 0; i < AMB_FEATURE_COUNT; i++) {
            gaps[i] = (double)rows[row].values[i] - grid->centre[i];
        }
        for (int32_t i = 0; i < AMB_FEATURE_COUNT; i++) {
            for (int32_t j = 0; j < AMB_FEATURE_COUNT; j++) {
                covariance.at[i][j] += gaps[i] * gaps[j];
            }
        }
    }
    amb_square axes;
    amb_principal_axes(&covariance, &axes);
    for (int32_t i = 0; i < AMB_FEATURE_COUNT; i++) {
        for (int32_t axis = 0; axis < AMB_GRID_AXES; axis++) {
            grid->directions[i][axis] = (float)axes.at[axis][i];
        }
    }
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
    fit_directions(grid, rows, count);
}

static amb_cell cell_at_scale(const amb_grid *grid, const amb_features *point, double scale) {
    float steps[AMB_GRID_AXES] = {0};
    for (int32_t i = 0; i < AMB_FEATURE_COUNT; i++) {
        float along = (float)(((double)point->values[i] - grid->centre[i]) * scale);
        for (int32_t axis = 0; axis < AMB_GRID_AXES; axis++) {
            steps[axis] += along * grid->directions[i][axis];
        }
    }
    amb_cell cell;
    for (int32_t axis = 0; axis < AMB_GRID_AXES; axis++) {
        /* Made positive first, so that cutting off the fraction rounds to the nearest. */
        cell.at[axis] = (int16_t)((int32_t)(steps[axis] + 32768.5f) - 32768);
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
