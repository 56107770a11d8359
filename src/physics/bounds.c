#include "physics/bounds.h"

#include "base/maths.h"

/* Metres by which rounding may leave a move inside a plane. */
#define ROUNDING 1e-6f

/* The square of the sine under which two planes count as parallel, and have no crease. */
#define PARALLEL 1e-4f

static float shortfall(amb_bound plane, amble_vec3 move) {
    return plane.least - vec3_dot(plane.normal, move);
}

static bool keeps_outside(const amb_bounds *bounds, amble_vec3 move) {
    for (int32_t i = 0; i < bounds->count; i++) {
        if (shortfall(bounds->planes[i], move) > ROUNDING) {
            return false;
        }
    }
    return true;
}

/* The last move broke the new plane, so the best one now lies on it: freely, or in a crease with another. */
bool amb_bounds_add(amb_bounds *bounds, amb_bound plane, amble_vec3 wish, amble_vec3 *move) {
    if (bounds->count == AMB_MOST_BOUNDS) {
        return false;
    }
    amble_vec3 on_plane = vec3_add_scaled(wish, plane.normal, amb_max(shortfall(plane, wish), 0));
    bool found = keeps_outside(bounds, on_plane);
    *move = on_plane;
    on_plane = vec3_add_scaled(wish, plane.normal, shortfall(plane, wish));
    for (int32_t i = 0; i < bounds->count && !found; i++) {
        amble_vec3 across = vec3_reject(bounds->planes[i].normal, plane.normal);
        float square = vec3_dot(across, across);
        float missing = shortfall(bounds->planes[i], on_plane);
        if (square > PARALLEL && missing > 0) {
            *move = vec3_add_scaled(on_plane, across, missing / square);
            found = keeps_outside(bounds, *move);
        }
    }
    bounds->planes[bounds->count++] = plane;
    return found;
}
