/* What a level holds. level.c keeps it, and level_queries.c searches it. */
#ifndef AMB_PHYSICS_SOLIDS_H
#define AMB_PHYSICS_SOLIDS_H

#include "physics/boxes.h"
#include "physics/input.h"
#include "physics/wide.h"

/* Metres from the origin, for a solid's position, a vertex or a query. It keeps every box's area finite. */
#define AMB_FARTHEST 1e9

typedef struct amb_solid {
    amb_boxes tree;
    amble_vec3 *corners; /* 3 a triangle, in the order of the leaves; null in a free slot */
    amb_solid_pose pose;
    amb_wide axes[3];
    amb_solid_motion motion;
    amb_box box;  /* in the world */
    int32_t lane; /* in the level's tree, or -1 */
    int32_t next; /* in the list of loose solids or of free slots, or -1 */
    uint32_t generation;
} amb_solid;

/* Queries change nothing, so the tree over the solids is kept fit by the calls that change them. */
struct amble_level {
    amb_arena arena;
    amb_solid *solids;
    amb_boxed *leaves; /* of the tree; each id is a slot */
    size_t slot_count, slot_capacity, leaf_capacity;
    amb_boxes tree;
    int32_t first_free;
    int32_t first_loose; /* of those added since the tree was built, which every query tries */
    size_t added, moved; /* since then */
};

static inline bool amb_within_reach(amb_wide point) {
    return fabs(point.x) <= AMB_FARTHEST && fabs(point.y) <= AMB_FARTHEST && fabs(point.z) <= AMB_FARTHEST;
}

/* A box of floats that surely holds everything within `reach` of a point, on each axis. */
static inline amb_box amb_box_around(amb_wide middle, amb_wide reach) {
    const double rounding = 2.5e-7;
    amb_wide size = {fabs(middle.x) + reach.x, fabs(middle.y) + reach.y, fabs(middle.z) + reach.z};
    reach = wide_add_scaled(reach, size, rounding);
    amble_vec3 low = wide_narrow(wide_sub(middle, reach));
    amble_vec3 high = wide_narrow(wide_add(middle, reach));
    return (amb_box){{low.x, low.y, low.z}, {high.x, high.y, high.z}};
}

bool amb_level_cast_ray(void *level, amble_point from, amble_vec3 travel, amble_hit *hit);
bool amb_level_sweep_sphere(void *level, amble_point centre, float radius, amble_vec3 travel, amble_hit *hit);
bool amb_level_sweep_capsule(void *level, amble_point centre, float length, float radius, amble_vec3 travel,
                             amble_hit *hit);

#endif
