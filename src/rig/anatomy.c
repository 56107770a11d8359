#include "rig/anatomy.h"

#include "physics/plan.h"

#define ROLE(name) AMBLE_ROLE_##name
#define PART(name) AMBLE_PART_##name
#define LIMB_FROM(first) (first), (first) + 1, (first) + 2

const int8_t amb_part_roles[AMBLE_BODY_PART_COUNT] = {
    LIMB_FROM(ROLE(HIPS)),           LIMB_FROM(ROLE(UPPER_CHEST)),
    LIMB_FROM(ROLE(LEFT_UPPER_ARM)), LIMB_FROM(ROLE(RIGHT_UPPER_ARM)),
    LIMB_FROM(ROLE(LEFT_UPPER_LEG)), LIMB_FROM(ROLE(RIGHT_UPPER_LEG))};

#define HUNG_FROM(parent, first) PART(parent), PART(first), PART(first) + 1

const int8_t amb_part_parents[AMBLE_BODY_PART_COUNT] = {-1,
                                                        PART(HIPS),
                                                        PART(BELLY),
                                                        HUNG_FROM(RIBS, CHEST),
                                                        HUNG_FROM(CHEST, LEFT_UPPER_ARM),
                                                        HUNG_FROM(CHEST, RIGHT_UPPER_ARM),
                                                        HUNG_FROM(HIPS, LEFT_THIGH),
                                                        HUNG_FROM(HIPS, RIGHT_THIGH)};

const char *amble_body_part_name(int32_t part) {
    static const char *const names[AMBLE_BODY_PART_COUNT] = {
        "hips",         "belly",       "ribs",     "chest",         "neck",         "head",
        "leftUpperArm", "leftForearm", "leftHand", "rightUpperArm", "rightForearm", "rightHand",
        "leftThigh",    "leftShin",    "leftFoot", "rightThigh",    "rightShin",    "rightFoot"};
    return (uint32_t)part < AMBLE_BODY_PART_COUNT ? names[part] : "";
}

/* The person that the table is for. Mass goes as height to the power of 2.5, which suits children too. */
static const float usual_height = 1.75f, usual_mass = 72, usual_leg = 0.85f;
/* A skin is believed between these multiples of the usual width. Beyond them it is a cape or a fin. */
static const float slimmest = 0.6f, stoutest = 1.7f;
static const float bulge = 1.08f; /* of a limb where it lies on the ground, over its mean radius */

/* The trunk and the left limbs. Lengths are in heights, and angles in degrees. */
typedef struct organ {
    float mass;         /* percent */
    float width, depth; /* halves; a capsule has only the first */
    amble_vec3 along;   /* the joint's x: what it twists or hinges about */
    amble_vec3 across;  /* its y */
    amble_vec3 middle;  /* about y, then z, then x */
    amble_vec3 range;   /* its twist and its swings */
    float stiffness, viscosity, friction;
} organ;

static const organ organs[AMBLE_BODY_PART_COUNT] = {
    [PART(HIPS)] = {12, 0.095f, 0.062f, {0, 1, 0}, {1, 0, 0}, {0, 0, 0}, {0, 0, 0}, 0, 0, 0},
    [PART(BELLY)] = {11, 0.082f, 0.058f, {0, 1, 0}, {1, 0, 0}, {8, 0, 0}, {12, 24, 16}, 160, 3, 2},
    [PART(RIBS)] = {10, 0.085f, 0.062f, {0, 1, 0}, {1, 0, 0}, {5, 0, 0}, {15, 19, 14}, 160, 3, 2},
    [PART(CHEST)] = {10.5f, 0.09f, 0.062f, {0, 1, 0}, {1, 0, 0}, {3, 0, 0}, {15, 15, 12}, 160, 3, 2},
    [PART(NECK)] = {1.8f, 0.03f, 0, {0, 1, 0}, {1, 0, 0}, {3, 0, 0}, {35, 33, 24}, 25, 0.5f, 0.4f},
    [PART(HEAD)] = {5.3f, 0.052f, 0, {0, 1, 0}, {1, 0, 0}, {-3, 0, 0}, {40, 25, 18}, 20, 0.35f, 0.3f},
    [PART(LEFT_UPPER_ARM)] =
        {2.7f, 0.026f, 0, {1, 0, 0}, {0, 1, 0}, {-20, -40, -25}, {80, 95, 100}, 25, 0.4f, 0.5f},
    [PART(LEFT_FOREARM)] = {1.6f, 0.021f, 0, {0, 1, 0}, {1, 0, 0}, {0, -73, 0}, {72, 0, 0}, 15, 0.18f, 0.25f},
    [PART(LEFT_HAND)] = {0.65f, 0, 0, {1, 0, 0}, {0, 1, 0}, {0, 0, 0}, {80, 28, 72}, 3, 0.04f, 0.08f},
    [PART(LEFT_THIGH)] = {14, 0.042f, 0, {0, 1, 0}, {1, 0, 0}, {-40, 0, 9}, {40, 75, 38}, 120, 1.6f, 1.5f},
    [PART(LEFT_SHIN)] = {4.35f, 0.03f, 0, {1, 0, 0}, {0, 1, 0}, {70, 0, 0}, {70, 0, 0}, 60, 0.8f, 0.8f},
    [PART(LEFT_FOOT)] = {1.4f, 0.026f, 0, {0, 0, 1}, {1, 0, 0}, {12, 0, 0}, {24, 40, 22}, 20, 0.15f, 0.25f}};

static const float soft_end = 0.2f, hinge_soft_end = 0.12f; /* radians */

static bool is_right(int32_t part) {
    return part >= PART(LEFT_UPPER_ARM) && (part - PART(LEFT_UPPER_ARM)) / AMB_LIMB_PARTS % 2 == 1;
}

static int32_t left_of(int32_t part) {
    return is_right(part) ? part - AMB_LIMB_PARTS : part;
}

static amble_vec3 pivot_of(const amb_anatomy *anatomy, int32_t part) {
    return anatomy->straight.positions[amb_part_roles[part]];
}

/* The trunk's skin goes by its height, since a rig may bind all of it to one joint. */
static int32_t part_of(const amb_anatomy *anatomy, int32_t role, amble_vec3 place) {
    int32_t part = PART(HIPS);
    if (role <= ROLE(UPPER_CHEST)) {
        while (part < PART(CHEST) && pivot_of(anatomy, part + 1).y <= place.y) {
            part++;
        }
        return part;
    }
    while (part < AMBLE_BODY_PART_COUNT && amb_part_roles[part] != role) {
        part++;
    }
    return part;
}

void amb_anatomy_note(amb_anatomy *anatomy, int32_t role, amble_vec3 point) {
    amble_vec3 place = vec3_add(anatomy->straight.positions[role], point);
    int32_t part = part_of(anatomy, role, place);
    if (part == AMBLE_BODY_PART_COUNT) {
        return;
    }
    point = vec3_sub(place, pivot_of(anatomy, part));
    point = is_right(part) ? vec3_mirror(point) : point;
    amb_flesh *flesh = &anatomy->flesh[left_of(part)];
    amble_vec3 low = flesh->count > 0 ? flesh->low : point, high = flesh->count > 0 ? flesh->high : point;
    flesh->low = (amble_vec3){amb_min(low.x, point.x), amb_min(low.y, point.y), amb_min(low.z, point.z)};
    flesh->high = (amble_vec3){amb_max(high.x, point.x), amb_max(high.y, point.y), amb_max(high.z, point.z)};
    bool arm = part >= PART(LEFT_UPPER_ARM) && part < PART(LEFT_THIGH);
    flesh->distances += vec3_length(vec3_reject(point, arm ? VEC3_X : VEC3_Y));
    flesh->count += 1;
}

static float believed(const amb_flesh *flesh, float measured, float usual) {
    return flesh->count >= 8 ? amb_clamp(measured, slimmest * usual, stoutest * usual) : usual;
}

/* From one point to another, over all. */
static void shape_capsule(amble_part *part, amble_vec3 from, amble_vec3 to, float radius) {
    part->shape = AMBLE_SHAPE_CAPSULE;
    part->centre = vec3_lerp(from, to, 0.5f);
    part->turn = amb_quat_between(VEC3_Y, vec3_direction(vec3_sub(to, from), VEC3_Y));
    part->radius = radius;
    part->half = (amble_vec3){0, amb_max(vec3_distance(from, to) / 2 - radius, 0), 0};
}

static void shape_trunk(const amb_anatomy *anatomy, int32_t index, amble_part *part) {
    const amb_flesh *flesh = &anatomy->flesh[index];
    float depth = believed(flesh, (flesh->high.z - flesh->low.z) / 2, organs[index].depth * anatomy->height);
    float width = believed(flesh, (flesh->high.x - flesh->low.x) / 2, organs[index].width * anatomy->height);
    /* The arms hang beside it. */
    float shoulder = pivot_of(anatomy, PART(LEFT_UPPER_ARM)).x;
    float arm = organs[PART(LEFT_UPPER_ARM)].width * anatomy->height;
    float hip = pivot_of(anatomy, PART(LEFT_THIGH)).x + organs[PART(LEFT_THIGH)].width * anatomy->height;
    width = index == PART(HIPS) ? amb_max(width, 0.9f * hip)
                                : amb_min(width, amb_max(shoulder - 0.8f * arm, 0.8f * width));
    /* Each laps over the next, so that a bent back has no gaps. The hips go down round the thighs' tops. */
    amble_vec3 span = vec3_sub(pivot_of(anatomy, index + 1), pivot_of(anatomy, index));
    float lap = 0.25f * depth;
    float top =
        index == PART(CHEST)
            ? amb_min(span.y, pivot_of(anatomy, PART(LEFT_UPPER_ARM)).y - pivot_of(anatomy, index).y + arm)
            : span.y + lap;
    float bottom = index == PART(HIPS) ? -0.7f * depth : -lap;
    float middle = flesh->count >= 8 ? (flesh->high.z + flesh->low.z) / 2 : span.z / 2;
    part->shape = AMBLE_SHAPE_BOX;
    part->centre = (amble_vec3){0, (top + bottom) / 2, amb_clamp(middle, -depth / 2, depth / 2)};
    part->half = (amble_vec3){width, amb_max((top - bottom) / 2, 0.5f * depth), depth};
    part->radius = amb_min(0.8f * amb_min(depth, width), part->half.y);
}

static void shape_head(const amb_anatomy *anatomy, amble_part *part) {
    const amb_flesh *flesh = &anatomy->flesh[PART(HEAD)];
    amble_vec3 size = vec3_sub(flesh->high, flesh->low);
    float radius = believed(flesh, (size.x + size.z) / 4, 0.5f * anatomy->crown);
    float ahead = flesh->count >= 8 ? (flesh->high.z + flesh->low.z) / 2 : 0.2f * radius;
    ahead = amb_clamp(ahead, -radius / 2, radius / 2);
    shape_capsule(part, (amble_vec3){0, -0.15f * anatomy->crown, ahead},
                  (amble_vec3){0, anatomy->crown, ahead}, radius);
}

static void shape_foot(const amb_anatomy *anatomy, amble_part *part) {
    const amb_flesh *flesh = &anatomy->flesh[PART(LEFT_FOOT)];
    const amb_sole *sole = &anatomy->build->sole;
    float front = sole->ball.z + sole->toes;
    float width =
        believed(flesh, (flesh->high.x - flesh->low.x) / 2, organs[PART(LEFT_FOOT)].width * anatomy->height);
    float high = amb_max(-sole->heel.y / 2, width / 2);
    part->shape = AMBLE_SHAPE_BOX;
    part->centre = (amble_vec3){0, sole->heel.y + high, (front + sole->heel.z) / 2};
    part->half = (amble_vec3){width, high, amb_max((front - sole->heel.z) / 2, width)};
    part->radius = 0.4f * amb_min(width, high);
}

/* It is flat, so that it lies on its palm or its back; and thick enough for slack fingers and a thumb. */
static void shape_hand(const amb_anatomy *anatomy, int32_t index, amble_part *part) {
    float forearm = vec3_length(anatomy->build->offsets[amb_part_roles[index]]);
    float length = amb_min(0.108f * anatomy->height, 0.85f * forearm);
    length = amb_max(length, 0.04f * anatomy->height);
    part->shape = AMBLE_SHAPE_BOX;
    part->centre = vec3_scale((amble_vec3){is_right(index) ? -0.46f : 0.46f, -0.07f, 0.05f}, length);
    part->half = vec3_scale((amble_vec3){0.54f, 0.17f, 0.3f}, length);
    part->radius = 0.12f * length;
}

/* A limb's bone, or the neck. Its round ends are about the joints, so that those are in its flesh. */
static void shape_bone(const amb_anatomy *anatomy, int32_t index, amble_part *part) {
    const amb_flesh *flesh = &anatomy->flesh[left_of(index)];
    float usual = organs[left_of(index)].width * anatomy->height;
    float radius = believed(flesh, bulge * flesh->distances / amb_max(flesh->count, 1), usual);
    amble_vec3 span = vec3_sub(pivot_of(anatomy, index + 1), pivot_of(anatomy, index));
    amble_vec3 cap = vec3_scale(vec3_direction(span, VEC3_Y), radius);
    if (left_of(index) == PART(LEFT_THIGH)) {
        radius = amb_min(radius, amb_max(fabsf(pivot_of(anatomy, index).x), radius / 2));
    }
    /* A thigh and a shin are thinner at the joint below than over all. */
    bool tapers = index >= PART(LEFT_THIGH);
    shape_capsule(part, vec3_scale(cap, -1), vec3_add_scaled(span, cap, tapers ? 0.5f : 1), radius);
}

static amble_part_joint joint_of(int32_t index, float torque, float time) {
    const organ *of = &organs[left_of(index)];
    amble_vec3 angles = vec3_scale(of->middle, AMB_DEGREE);
    amble_quat middle = quat_mul(quat_mul(quat_about(VEC3_Y, angles.y), quat_about(VEC3_Z, angles.z)),
                                 quat_about(VEC3_X, angles.x));
    return (amble_part_joint){
        .axes = amb_quat_from_axes(of->along, of->across, vec3_cross(of->along, of->across)),
        .middle = is_right(index) ? quat_mirror(middle) : middle,
        .twist = of->range.x * AMB_DEGREE,
        .swing_y = of->range.y * AMB_DEGREE,
        .swing_z = of->range.z * AMB_DEGREE,
        .soft = of->range.y > 0 ? soft_end : hinge_soft_end,
        .stiffness = of->stiffness * torque,
        .viscosity = of->viscosity * torque * time,
        .friction = of->friction * torque};
}

static bool overlap(const amb_anatomy *anatomy, const amble_body_plan *plan, int32_t a, int32_t b) {
    const int32_t pair[2] = {a, b};
    amble_vec3 points[2] = {pivot_of(anatomy, a), pivot_of(anatomy, b)};
    for (size_t round = 0; round < 16; round++) {
        const amble_part *part = &plan->parts[pair[round % 2]];
        amble_part_state state = {.centre = vec3_add(pivot_of(anatomy, pair[round % 2]), part->centre),
                                  .rotation = QUAT_IDENTITY};
        points[round % 2] = amb_part_nearest(part, &state, points[1 - round % 2]);
    }
    return vec3_distance(points[0], points[1]) < 1e-5f;
}

/* The ranges keep the trunk's parts apart, a thigh and an upper arm sink into it as flesh does, and parts
 * that overlap in the T-pose could never be parted. */
static void find_passes(const amb_anatomy *anatomy, amble_body_plan *plan) {
    for (int32_t a = 0; a < plan->count; a++) {
        for (int32_t b = 0; b < a; b++) {
            bool folds = (left_of(a) == PART(LEFT_THIGH) && b <= PART(RIBS)) ||
                         (left_of(a) == PART(LEFT_UPPER_ARM) && b >= PART(RIBS) && b <= PART(NECK)) ||
                         (a >= PART(LEFT_UPPER_ARM) && a % AMB_LIMB_PARTS == 2 && b == a - 2);
            plan->parts[a].passes |= (uint32_t)(a <= PART(HEAD) || folds || overlap(anatomy, plan, a, b))
                                     << (uint32_t)b;
        }
    }
}

float amb_torque_scale(const amble_body_plan *plan, const amb_build *build) {
    return amb_body_plan_mass(plan) / usual_mass * build->leg / usual_leg;
}

void amb_anatomy_plan(const amb_anatomy *anatomy, const int32_t *role_joints, amble_body_plan *plan) {
    amble_body_plan_defaults(plan, sizeof *plan);
    plan->count = AMBLE_BODY_PART_COUNT;
    float size = anatomy->height / usual_height;
    for (int32_t i = 0; i < plan->count; i++) {
        plan->parts[i].mass =
            amb_clamp(organs[left_of(i)].mass / 100 * usual_mass * size * size * sqrtf(size), 0.001f, 1e5f);
    }
    float torque = amb_torque_scale(plan, anatomy->build);
    for (int32_t i = 0; i < plan->count; i++) {
        amble_part *part = &plan->parts[i];
        part->parent = (int32_t)amb_part_parents[i];
        part->role = (int32_t)amb_part_roles[i];
        part->rig_joint = role_joints[part->role];
        part->joint = joint_of(i, torque, sqrtf(size));
        part->joint.pivot = i ? vec3_sub(pivot_of(anatomy, i), pivot_of(anatomy, part->parent)) : VEC3_ZERO;
        if (i <= PART(CHEST)) {
            shape_trunk(anatomy, i, part);
        } else if (i == PART(HEAD)) {
            shape_head(anatomy, part);
        } else if (left_of(i) == PART(LEFT_HAND)) {
            shape_hand(anatomy, i, part);
        } else if (left_of(i) == PART(LEFT_FOOT)) {
            shape_foot(anatomy, part);
        } else {
            shape_bone(anatomy, i, part);
        }
    }
    find_passes(anatomy, plan);
}
