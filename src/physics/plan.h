/* What follows from a plan. */
#ifndef AMB_PHYSICS_PLAN_H
#define AMB_PHYSICS_PLAN_H

#include "base/frame.h"

#include <amble/plan.h>

/* Checks what a game gave, and copies it with unit rotations and with all that is unused zeroed. */
amble_status amb_body_plan_take(amble_body_plan *taken, const amble_body_plan *given, amble_error *error);

float amb_body_plan_mass(const amble_body_plan *plan);

/* Whether two parts collide. */
static inline bool amb_parts_meet(const amble_body_plan *plan, int32_t a, int32_t b) {
    const amble_part *parts = plan->parts;
    return a != b && parts[a].parent != b && parts[b].parent != a && !(parts[a].passes >> (uint32_t)b & 1U) &&
           !(parts[b].passes >> (uint32_t)a & 1U);
}

/* Every shape is the points within `radius` of a box. This is half of that box, in the shape's axes. */
static inline amble_vec3 amb_part_core(const amble_part *part) {
    float radius = part->radius;
    return part->shape == AMBLE_SHAPE_CAPSULE
               ? (amble_vec3){0, part->half.y, 0}
               : (amble_vec3){part->half.x - radius, part->half.y - radius, part->half.z - radius};
}

/* About its centre, in its shape's axes. */
amble_vec3 amb_part_inertia(const amble_part *part);

static inline amble_vec3 amb_part_pivot(const amble_part *part, const amble_part_state *state) {
    return vec3_sub(state->centre, quat_rotate(state->rotation, part->centre));
}

/* The nearest rotation that is within a joint's ranges, each less `margin` radians. */
amble_quat amb_joint_confine(const amble_part_joint *joint, amble_quat rotation, float margin);

/* Gives each part after the first the centre at which its joint is closed, from their rotations. */
void amb_parts_join(const amble_body_plan *plan, amble_part_state *parts);

/* The point of a part's surface that is nearest to another, or that point itself if it is inside. */
amble_vec3 amb_part_nearest(const amble_part *part, const amble_part_state *state, amble_vec3 point);

#endif
