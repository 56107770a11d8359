/* Rays and sweeps through a level: down the tree of solids, then down each solid's own, in its own axes. */
#include "physics/query.h"
#include "physics/solids.h"
#include "physics/triangle.h"

typedef struct search {
    amb_swept cast;
    bool ray;
    const amb_solid *solid; /* what was met, or null */
    amb_impact contact;     /* in that solid's axes */
    double least_gap;       /* at the start, to anything at all */
} search;

/* A cast, as a tree needs it. */
typedef struct path {
    amb_box start, whole;
    float travel[3];
} path;

static path path_of(const amb_swept *cast) {
    amb_wide half = wide_scale(cast->axis, 0.5);
    amb_wide travel = cast->travel;
    /* Room for a seam, and for the rounding of the shares at which boxes are crossed. */
    double margin = cast->radius + 2 * AMB_SEAM + 5e-7 * (fabs(travel.x) + fabs(travel.y) + fabs(travel.z));
    amb_wide reach = {fabs(half.x) + margin, fabs(half.y) + margin, fabs(half.z) + margin};
    path made = {.start = amb_box_around(wide_add(cast->from, half), reach),
                 .travel = {(float)travel.x, (float)travel.y, (float)travel.z}};
    for (size_t axis = 0; axis < 3; axis++) {
        made.whole.low[axis] = made.start.low[axis] + amb_min(made.travel[axis], 0);
        made.whole.high[axis] = made.start.high[axis] + amb_max(made.travel[axis], 0);
    }
    return made;
}

static void try_triangle(search *found, const amb_solid *solid, const amb_swept *cast,
                         const amble_vec3 *corners) {
    amb_impact contact;
    bool met = false;
    if (found->ray) {
        met = amb_triangle_ray(corners, cast, found->contact.share, &contact);
    } else {
        met = amb_triangle_sweep(corners, cast, found->contact.share, &contact);
        found->least_gap = contact.gap < found->least_gap ? contact.gap : found->least_gap;
    }
    if (met && (!found->solid || contact.share < found->contact.share || contact.gap < found->contact.gap)) {
        found->solid = solid;
        found->contact = contact;
    }
}

static void try_solid(search *found, const amb_solid *solid) {
    amb_swept cast = {wide_into(solid->axes, wide_sub(found->cast.from, solid->pose.position)),
                      wide_into(solid->axes, found->cast.axis), wide_into(solid->axes, found->cast.travel),
                      found->cast.radius};
    path way = path_of(&cast);
    amb_box_search leaves;
    amb_box_search_begin(&leaves, &solid->tree, &way.start, way.travel);
    int32_t first = 0;
    for (int32_t count; (count = amb_box_search_next(&leaves, (float)found->contact.share, &first)) > 0;) {
        for (int32_t i = first; i < first + count; i++) {
            amb_box box = amb_box_of_triangle(solid->corners + i * 3);
            if (amb_box_meets(&box, &way.whole)) {
                try_triangle(found, solid, &cast, solid->corners + i * 3);
            }
        }
    }
}

static search search_level(const amble_level *level, amb_swept cast, bool ray) {
    search found = {.cast = cast, .ray = ray, .contact.share = 1, .least_gap = 1};
    if (!amb_within_reach(cast.from) || !amb_within_reach(cast.travel) || !amb_within_reach(cast.axis) ||
        !(cast.radius >= 0 && cast.radius <= AMB_FARTHEST)) {
        return found;
    }
    path way = path_of(&cast);
    amb_box_search leaves;
    amb_box_search_begin(&leaves, &level->tree, &way.start, way.travel);
    for (int32_t leaf = 0; amb_box_search_next(&leaves, (float)found.contact.share, &leaf) > 0;) {
        try_solid(&found, &level->solids[level->leaves[leaf].id]);
    }
    for (int32_t slot = level->first_loose; slot >= 0; slot = level->solids[slot].next) {
        if (amb_box_meets(&level->solids[slot].box, &way.whole)) {
            try_solid(&found, &level->solids[slot]);
        }
    }
    return found;
}

static bool report(const search *found, amble_hit *hit) {
    const amb_solid *solid = found->solid;
    if (solid) {
        amble_vec3 arm = wide_narrow(wide_out_of(solid->axes, found->contact.point));
        *hit = (amble_hit){.share = (float)found->contact.share,
                           .normal = wide_narrow(wide_out_of(solid->axes, found->contact.normal)),
                           .depth = found->contact.gap < 0 ? (float)-found->contact.gap : 0,
                           .velocity = vec3_add(solid->motion.velocity, vec3_cross(solid->motion.spin, arm)),
                           .turning = solid->motion.spin.y};
    }
    return solid != NULL;
}

bool amb_level_cast_ray(void *level, amble_point from, amble_vec3 travel, amble_hit *hit) {
    search found = search_level(level, (amb_swept){.from = from, .travel = wide_from(travel)}, true);
    return report(&found, hit);
}

bool amb_level_sweep_capsule(void *level, amble_point centre, float length, float radius, amble_vec3 travel,
                             amble_hit *hit) {
    amb_swept cast = {centre, {0, (double)length, 0}, wide_from(travel), (double)radius};
    search found = search_level(level, cast, false);
    if (found.solid && found.least_gap < AMB_SEAM && found.least_gap >= -(double)AMB_TOUCHING) {
        /* It only touches. Made just thin enough not to, it passes the inner edges of what it slides along.
         */
        double thinning = AMB_SEAM - found.least_gap;
        cast.radius -= thinning;
        found = search_level(level, cast, false);
        found.contact.share = found.contact.gap < thinning + AMB_SEAM ? 0 : found.contact.share;
    }
    return report(&found, hit);
}

bool amb_level_sweep_sphere(void *level, amble_point centre, float radius, amble_vec3 travel,
                            amble_hit *hit) {
    return amb_level_sweep_capsule(level, centre, 0, radius, travel, hit);
}
