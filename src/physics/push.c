/* An impulse on one part, carried through the joints to the rest. */
#include "physics/doll.h"

/* The most metres and radians a second that a blow gives the part that it lands on. More snaps a light part
 * faster than a step can follow. */
static const float fastest_struck = 6;
static const float fastest_struck_spin = 12;
enum { ROUNDS = 48 };

typedef struct heft {
    float lightness;     /* 1 over its mass */
    amble_vec3 nimble;   /* likewise for its inertia */
    amble_quat turn;     /* from the axes of that to the world's */
    amble_vec3 velocity; /* both are the change */
    amble_vec3 spin;
} heft;

static amble_vec3 spin_of(const heft *body, amble_vec3 twist) {
    amble_vec3 local = quat_rotate(quat_inverse(body->turn), twist);
    return quat_rotate(body->turn, (amble_vec3){local.x * body->nimble.x, local.y * body->nimble.y,
                                                local.z * body->nimble.z});
}

/* Makes the two agree along one line: `along` at their arms, or about it if it is a `turning`. */
static void agree(heft *pair[2], const amble_vec3 arms[2], amble_vec3 along, bool turning) {
    amble_vec3 linear = turning ? VEC3_ZERO : along;
    amble_vec3 spins[2];
    float speeds[2];
    float give = 0;
    for (size_t i = 0; i < 2; i++) {
        amble_vec3 lever = turning ? along : vec3_cross(arms[i], along);
        spins[i] = spin_of(pair[i], lever);
        speeds[i] = vec3_dot(pair[i]->velocity, linear) + vec3_dot(pair[i]->spin, lever);
        give += pair[i]->lightness * vec3_dot(linear, linear) + vec3_dot(spins[i], lever);
    }
    float impulse = give > 0 ? (speeds[1] - speeds[0]) / give : 0;
    for (size_t i = 0; i < 2; i++) {
        pair[i]->velocity = vec3_add_scaled(pair[i]->velocity, linear, impulse * pair[i]->lightness);
        pair[i]->spin = vec3_add_scaled(pair[i]->spin, spins[i], impulse);
        impulse = -impulse;
    }
}

static void close_joint(const amble_body_plan *plan, const amble_part_state *parts, heft *bodies,
                        int32_t index) {
    const amble_part *part = &plan->parts[index];
    heft *pair[2] = {&bodies[part->parent], &bodies[index]};
    const amble_vec3 arms[2] = {quat_rotate(parts[part->parent].rotation,
                                            vec3_sub(part->joint.pivot, plan->parts[part->parent].centre)),
                                quat_rotate(parts[index].rotation, vec3_scale(part->centre, -1))};
    const amble_vec3 axes[3] = {VEC3_X, VEC3_Y, VEC3_Z};
    const float ranges[3] = {part->joint.twist, part->joint.swing_y, part->joint.swing_z};
    amble_quat turn = quat_mul(parts[index].rotation, part->joint.axes);
    for (size_t axis = 0; axis < 3; axis++) {
        amble_vec3 along = quat_rotate(turn, axes[axis]);
        agree(pair, arms, along, false);
        if (ranges[axis] == 0) {
            agree(pair, arms, along, true);
        }
    }
}

static void strike(const amble_body_plan *plan, heft *bodies, int32_t part, amble_vec3 arm,
                   amble_vec3 impulse) {
    for (int32_t at = part; at >= 0; at = plan->parts[at].parent) {
        amble_vec3 taken = vec3_limit(impulse, fastest_struck * plan->parts[at].mass);
        bodies[at].velocity = vec3_scale(taken, bodies[at].lightness);
        if (at == part) {
            bodies[at].spin = vec3_limit(spin_of(&bodies[at], vec3_cross(arm, taken)), fastest_struck_spin);
        }
        impulse = vec3_sub(impulse, taken);
    }
    amble_vec3 shared = vec3_scale(impulse, 1 / amb_body_plan_mass(plan));
    for (int32_t i = 0; i < plan->count; i++) {
        bodies[i].velocity = vec3_add(bodies[i].velocity, shared);
    }
}

void amb_parts_push(const amble_body_plan *plan, amble_part_state *parts, int32_t part, amble_vec3 at,
                    amble_vec3 impulse) {
    heft bodies[AMBLE_MOST_PARTS] = {0};
    for (int32_t i = 0; i < plan->count; i++) {
        amble_vec3 inertia = amb_part_inertia(&plan->parts[i]);
        bodies[i] = (heft){.lightness = 1 / plan->parts[i].mass,
                           .nimble = {1 / inertia.x, 1 / inertia.y, 1 / inertia.z},
                           .turn = quat_mul(parts[i].rotation, plan->parts[i].turn)};
    }
    at = amb_part_nearest(&plan->parts[part], &parts[part], at);
    strike(plan, bodies, part, vec3_sub(at, parts[part].centre), impulse);
    for (int32_t round = 0; round < ROUNDS; round++) {
        for (int32_t i = 1; i < plan->count; i++) {
            close_joint(plan, parts, bodies, round % 2 ? i : plan->count - i);
        }
    }
    for (int32_t i = 0; i < plan->count; i++) {
        parts[i].velocity = vec3_add(parts[i].velocity, bodies[i].velocity);
        parts[i].spin = vec3_add(parts[i].spin, bodies[i].spin);
    }
}
