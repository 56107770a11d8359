/* A humanoid's body plan, from its joints and from what its skin shows. */
#ifndef AMB_RIG_ANATOMY_H
#define AMB_RIG_ANATOMY_H

#include "rig/figure.h"

#include <amble/plan.h>

extern const int8_t amb_part_roles[AMBLE_BODY_PART_COUNT];
extern const int8_t amb_part_parents[AMBLE_BODY_PART_COUNT];

enum { AMB_LIMB_PARTS = 3 };

/* The part of an arm or a leg on a side, from the left one. */
static inline int32_t amb_sided_part(amble_body_part left, int32_t side) {
    return (int32_t)left + side * AMB_LIMB_PARTS;
}

/* The skin of each part, in the T-pose and from its pivot. The right limbs' is mirrored into the left's. */
typedef struct amb_flesh {
    amble_vec3 low, high;
    float distances; /* summed, from the line of its bone */
    float count;     /* of vertices; with none, the rest is 0 */
} amb_flesh;

typedef struct amb_anatomy {
    const amb_build *build;
    amb_joints straight; /* the T-pose, from the pelvis */
    float crown, height;
    amb_flesh flesh[AMBLE_BODY_PART_COUNT];
} amb_anatomy;

/* A vertex, from the joint of the role that carries it. */
void amb_anatomy_note(amb_anatomy *anatomy, int32_t role, amble_vec3 point);

void amb_anatomy_plan(const amb_anatomy *anatomy, const int32_t *role_joints, amble_body_plan *plan);

/* What a person's torques are multiplied by, for a body of this plan and build. */
float amb_torque_scale(const amble_body_plan *plan, const amb_build *build);

#endif
