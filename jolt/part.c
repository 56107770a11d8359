#include "part.h"

#include "physics/plan.h"

#include <string.h>

/* Single precision cannot join a feather to an anvil, or turn a needle about its length. These are the least
 * shares of the heaviest part's mass, and of a part's greatest inertia. */
static const float least_mass = 1e-3f, least_inertia = 0.01f;

/* Radians outside a range that are let be. Less moves more limbs from where Jolt has them. */
static const float leeway = 0.1f;

amb_part_facts amb_part_facts_of(const amble_body_plan *plan, int32_t index) {
    amble_part part = plan->parts[index];
    uint32_t meets = 0;
    for (int32_t other = 0; other < plan->count; other++) {
        part.mass = amb_max(part.mass, least_mass * plan->parts[other].mass);
        meets |= (uint32_t)amb_parts_meet(plan, index, other) << (uint32_t)other;
    }
    amble_vec3 inertia = amb_part_inertia(&part);
    float least = least_inertia * amb_max(inertia.x, amb_max(inertia.y, inertia.z));
    inertia = (amble_vec3){amb_max(inertia.x, least), amb_max(inertia.y, least), amb_max(inertia.z, least)};
    return (amb_part_facts){amb_part_core(&part), part.mass, inertia, meets};
}

void amb_parts_copy_mended(const amble_body_plan *plan, const amble_part_state *from, amble_part_state *to) {
    memcpy(to, from, (size_t)plan->count * sizeof *to);
    for (int32_t i = 1; i < plan->count; i++) {
        amble_quat parent = to[plan->parts[i].parent].rotation;
        amble_quat turn = quat_relative(parent, to[i].rotation);
        amble_quat within = quat_near(amb_joint_confine(&plan->parts[i].joint, turn, 0), turn);
        amble_quat excess = quat_add(turn, quat_scale(within, -1));
        float radians = 2 * sqrtf(quat_dot(excess, excess));
        if (radians > leeway) {
            to[i].rotation = quat_mul(parent, quat_nlerp(within, turn, leeway / radians));
        }
    }
    amb_parts_join(plan, to);
}
