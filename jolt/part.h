/* What the core makes of a plan, for C++, which cannot include the core's maths. */
#ifndef AMB_JOLT_PART_H
#define AMB_JOLT_PART_H

#include <amble/plan.h>

#ifdef __cplusplus
extern "C" {
#endif

/* In the axes of the part's shape. */
typedef struct amb_part_facts {
    amble_vec3 core; /* half of the box that its shape is within `radius` of */
    float mass;
    amble_vec3 inertia;
    uint32_t meets; /* a bit for each part that it collides with */
} amb_part_facts;

amb_part_facts amb_part_facts_of(const amble_body_plan *plan, int32_t index);

/* Copies the parts, with their joints closed and none well outside its ranges. */
void amb_parts_copy_mended(const amble_body_plan *plan, const amble_part_state *from, amble_part_state *to);

#ifdef __cplusplus
}
#endif

#endif
