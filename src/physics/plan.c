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

float amble_part_joint_excess(const amble_part_joint *joint, amble_quat rotation) {
    rotation = quat_normalize(rotation);
    float excess =
        joint
            ? vec3_length(amb_quat_to_vector(quat_relative(amb_joint_confine(joint, rotation, 0), rotation)))
            : 0;
    return excess < 1e-4f ? 0 : excess;
}
