#include "physics/plan.h"

#include "base/error.h"

static const float longest = 1000; /* metres, of anything in a plan */
static const float thinnest = 0.001f;

void amble_body_plan_defaults(amble_body_plan *plan, size_t size) {
    amble_body_plan defaults = {.grip = 0.7f, .gravity = 9.81f};
    for (int32_t i = 0; i < AMBLE_MOST_PARTS; i++) {
        defaults.parts[i] = (amble_part){.parent = i - 1,
                                         .role = -1,
                                         .rig_joint = -1,
                                         .turn = QUAT_IDENTITY,
                                         .radius = 0.05f,
                                         .mass = 1,
                                         .joint = {.axes = QUAT_IDENTITY, .middle = QUAT_IDENTITY}};
    }
    amb_sized_write(plan, size, &defaults, sizeof defaults);
}

static float length_of(amble_quat q) {
    return sqrtf(quat_dot(q, q));
}

static amble_status check_part(const amble_part *part, int32_t index, amble_error *error) {
    const amble_part_joint *joint = &part->joint;
    bool box = part->shape == AMBLE_SHAPE_BOX;
    float least = amb_min(part->half.x, amb_min(part->half.y, part->half.z));
    const struct {
        const char *name;
        float value, least, most;
    } ranges[] = {{"parent", (float)part->parent, index ? 0.0f : -1.0f, (float)index - 1},
                  {"shape", (float)part->shape, 0, AMBLE_SHAPE_BOX},
                  {"centre", vec3_length(part->centre), 0, longest},
                  {"turn", length_of(part->turn), 0.5f, 2},
                  {"half", vec3_length(part->half), 0, longest},
                  {"least half", least, box ? thinnest : 0, longest},
                  {"radius", part->radius, box ? 0 : thinnest, box ? least : longest},
                  {"mass", part->mass, 0.001f, 1e5f},
                  {"joint's pivot", vec3_length(joint->pivot), 0, longest},
                  {"joint's axes", length_of(joint->axes), 0.5f, 2},
                  {"joint's middle", length_of(joint->middle), 0.5f, 2},
                  {"twist", joint->twist, 0, 3},
                  {"swing_y", joint->swing_y, 0, 3},
                  {"swing_z", joint->swing_z, 0, 3},
                  {"soft", joint->soft, 0, 1},
                  {"stiffness", joint->stiffness, 0, 1e7f},
                  {"viscosity", joint->viscosity, 0, 1e7f},
                  {"friction", joint->friction, 0, 1e7f}};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        float value = ranges[i].value;
        if (!(value >= ranges[i].least && value <= ranges[i].most)) {
            return amb_fail(error, isfinite(value) ? AMBLE_ERROR_RANGE : AMBLE_ERROR_NOT_FINITE,
                            "In part %d of the plan, the %s must measure %g to %g, and this is %g.",
                            (int)index, ranges[i].name, (double)ranges[i].least, (double)ranges[i].most,
                            (double)value);
        }
    }
    return AMBLE_OK;
}

amble_status amb_body_plan_take(amble_body_plan *taken, const amble_body_plan *given, amble_error *error) {
    amble_body_plan plan;
    amble_body_plan_defaults(&plan, sizeof plan);
    if (!amb_sized_read(&plan, sizeof plan, given)) {
        return amb_fail(error, AMBLE_ERROR_ARGUMENT, "A plan is needed, filled by amble_body_plan_defaults.");
    }
    if (plan.count < 1 || plan.count > AMBLE_MOST_PARTS) {
        return amb_fail(error, AMBLE_ERROR_RANGE, "A plan has 1 to %d parts, and this has %d.",
                        AMBLE_MOST_PARTS, (int)plan.count);
    }
    if (!(plan.grip >= 0 && plan.grip <= 2 && plan.gravity >= 0 && plan.gravity <= 100)) {
        return amb_fail(error, AMBLE_ERROR_RANGE, "A plan's grip must be 0 to 2, and its gravity 0 to 100.");
    }
    for (int32_t i = 0; i < plan.count; i++) {
        amble_status status = check_part(&plan.parts[i], i, error);
        if (status != AMBLE_OK) {
            return status;
        }
    }
    *taken = (amble_body_plan){
        .size = sizeof plan, .count = plan.count, .grip = plan.grip, .gravity = plan.gravity};
    for (int32_t i = 0; i < plan.count; i++) {
        amble_part *part = &taken->parts[i];
        *part = plan.parts[i];
        part->turn = quat_normalize(part->turn);
        part->joint.axes = quat_normalize(part->joint.axes);
        part->joint.middle = quat_normalize(part->joint.middle);
        part->reserved[0] = part->reserved[1] = 0;
    }
    return AMBLE_OK;
}

amble_status amble_body_plan_check(const amble_body_plan *plan, amble_error *error) {
    amble_body_plan taken;
    return amb_body_plan_take(&taken, plan, error);
}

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

float amble_part_joint_excess(const amble_part_joint *joint, amble_quat rotation) {
    rotation = quat_normalize(rotation);
    float excess =
        joint ? vec3_length(quat_to_vector(quat_relative(amb_joint_confine(joint, rotation, 0), rotation)))
              : 0;
    return excess < 1e-4f ? 0 : excess;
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
