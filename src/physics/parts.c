/* The parts of a plan that has been checked: their masses, their shapes and their joints' ranges. */
#include "physics/plan.h"

float amb_body_plan_mass(const amble_body_plan *plan) {
    float mass = 0;
    for (int32_t i = 0; i < plan->count; i++) {
        mass += plan->parts[i].mass;
    }
    return mass;
}

amble_vec3 amb_part_inertia(const amble_part *part) {
    /* Squares of the distance of its mass from the centre, along each axis. A ball's are a fifth. */
    amble_vec3 core = amb_part_core(part);
    float ball = part->radius * part->radius / 5;
    float x = core.x * (core.x + part->radius) / 3 + ball;
    float y = core.y * (core.y + part->radius) / 3 + ball;
    float z = core.z * (core.z + part->radius) / 3 + ball;
    return vec3_scale((amble_vec3){y + z, x + z, x + y}, part->mass);
}

static float half_sine(float range, float margin) {
    return amb_sincos(amb_max(range - margin, range / 2) / 2).sine;
}

/* The point of an oval that is nearest to one outside it. */
static void confine_to_oval(float *y, float *z, float most_y, float most_z) {
    if (most_y < 1e-6f || most_z < 1e-6f) {
        *y = amb_clamp(*y, -most_y, most_y);
        *z = amb_clamp(*z, -most_z, most_z);
        return;
    }
    float a = most_y * most_y, b = most_z * most_z;
    float pull = 0;
    for (int32_t round = 0; round < 32; round++) {
        float u = *y * most_y / (pull + a), v = *z * most_z / (pull + b);
        float outside = u * u + v * v - 1;
        if (outside < 1e-5f) {
            break;
        }
        pull += outside / (2 * (u * u / (pull + a) + v * v / (pull + b)));
    }
    *y *= a / (pull + a);
    *z *= b / (pull + b);
}

amble_quat amb_joint_confine(const amble_part_joint *joint, amble_quat rotation, float margin) {
    amble_quat frame = quat_mul(joint->middle, joint->axes);
    amble_quat turn = quat_near(quat_relative(frame, quat_mul(rotation, joint->axes)), QUAT_IDENTITY);
    amble_quat twist = quat_normalize((amble_quat){turn.x, 0, 0, turn.w});
    amble_quat swing = quat_mul(turn, quat_inverse(twist));
    float most = half_sine(joint->twist, margin);
    twist.x = amb_clamp(twist.x, -most, most);
    twist.w = sqrtf(amb_max(1 - twist.x * twist.x, 0));
    confine_to_oval(&swing.y, &swing.z, half_sine(joint->swing_y, margin), half_sine(joint->swing_z, margin));
    swing = (amble_quat){0, swing.y, swing.z, sqrtf(amb_max(1 - swing.y * swing.y - swing.z * swing.z, 0))};
    return quat_normalize(quat_mul(quat_mul(frame, quat_mul(swing, twist)), quat_inverse(joint->axes)));
}

void amb_parts_join(const amble_body_plan *plan, amble_part_state *parts) {
    for (int32_t i = 1; i < plan->count; i++) {
        const amble_part *part = &plan->parts[i];
        const amble_part_state *parent = &parts[part->parent];
        amble_vec3 arm = vec3_sub(part->joint.pivot, plan->parts[part->parent].centre);
        parts[i].centre = vec3_add(vec3_add(parent->centre, quat_rotate(parent->rotation, arm)),
                                   quat_rotate(parts[i].rotation, part->centre));
    }
}

amble_vec3 amb_part_nearest(const amble_part *part, const amble_part_state *state, amble_vec3 point) {
    amble_quat turn = quat_mul(state->rotation, part->turn);
    amble_vec3 local = quat_rotate(quat_inverse(turn), vec3_sub(point, state->centre));
    amble_vec3 core = amb_part_core(part);
    amble_vec3 inside = {amb_clamp(local.x, -core.x, core.x), amb_clamp(local.y, -core.y, core.y),
                         amb_clamp(local.z, -core.z, core.z)};
    local = vec3_add(inside, vec3_limit(vec3_sub(local, inside), part->radius));
    return vec3_add(state->centre, quat_rotate(turn, local));
}
