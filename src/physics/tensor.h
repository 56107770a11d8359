/* Three by three matrices, for inertia. */
#ifndef AMB_PHYSICS_TENSOR_H
#define AMB_PHYSICS_TENSOR_H

#include "physics/lanes.h"

/* By rows. */
typedef struct amb_tensor {
    amb_lanes x, y, z;
} amb_tensor;

static inline amb_tensor tensor_uniform(float value) {
    return (amb_tensor){lanes_scale(lanes_of(VEC3_X), value), lanes_scale(lanes_of(VEC3_Y), value),
                        lanes_scale(lanes_of(VEC3_Z), value)};
}

/* Its rows are where the rotation takes x, y and z. */
static inline amb_tensor tensor_axes(amb_lanes rotation) {
    amb_lanes x = lanes_rotate(rotation, lanes_of(VEC3_X)), y = lanes_rotate(rotation, lanes_of(VEC3_Y));
    return (amb_tensor){x, y, lanes_cross(x, y)};
}

static inline amb_tensor tensor_transposed(amb_tensor t) {
    amb_lanes low = {{t.x.at[0], t.y.at[0], t.x.at[1], t.y.at[1]}};
    amb_lanes high = {{t.x.at[2], t.y.at[2], t.x.at[3], t.y.at[3]}};
    return (amb_tensor){{{low.at[0], low.at[1], t.z.at[0], t.z.at[3]}},
                        {{low.at[2], low.at[3], t.z.at[1], t.z.at[3]}},
                        {{high.at[0], high.at[1], t.z.at[2], t.z.at[3]}}};
}

/* The sum of its rows, each times one of `by`. That applies its transpose, or itself if it is symmetric. */
static inline amb_lanes tensor_mix(const amb_tensor *t, amb_lanes by) {
    amb_lanes sum =
        lanes_add_product(lanes_mul(t->x, LANES_PICK(by, 0, 0, 0, 0)), t->y, LANES_PICK(by, 1, 1, 1, 1));
    return lanes_add_product(sum, t->z, LANES_PICK(by, 2, 2, 2, 2));
}

/* The sum of each row. */
static inline amb_lanes tensor_totals(amb_tensor t) {
    amb_tensor columns = tensor_transposed(t);
    return lanes_add(lanes_add(columns.x, columns.y), columns.z);
}

static inline amb_lanes tensor_apply(const amb_tensor *t, amb_lanes v) {
    return tensor_totals((amb_tensor){lanes_mul(t->x, v), lanes_mul(t->y, v), lanes_mul(t->z, v)});
}

static inline amb_tensor tensor_add(amb_tensor a, amb_tensor b) {
    return (amb_tensor){lanes_add(a.x, b.x), lanes_add(a.y, b.y), lanes_add(a.z, b.z)};
}

/* Adds `by` times the product of a vector with itself. */
static inline amb_tensor tensor_add_square(amb_tensor t, amb_lanes v, float by) {
    amb_lanes scaled = lanes_scale(v, by);
    return (amb_tensor){lanes_add_product(t.x, scaled, LANES_PICK(v, 0, 0, 0, 0)),
                        lanes_add_product(t.y, scaled, LANES_PICK(v, 1, 1, 1, 1)),
                        lanes_add_product(t.z, scaled, LANES_PICK(v, 2, 2, 2, 2))};
}

/* Adds the inertia of a point mass. */
static inline amb_tensor tensor_add_point(amb_tensor t, amb_lanes at, float mass) {
    return tensor_add_square(tensor_add(t, tensor_uniform(mass * lanes_dot(at, at))), at, -mass);
}

/* The least that is believed of an inertia about any axis: below it, floats have only their rounding. */
static inline float tensor_least(const amb_tensor *t) {
    return 1e-6f * (fabsf(t->x.at[0]) + fabsf(t->y.at[1]) + fabsf(t->z.at[2])) + 1e-12f;
}

/* For a symmetric, positive one: the G for which the transpose of G, times G, is its inverse. */
static inline amb_tensor tensor_inverse_root(const amb_tensor *t) {
    float least = tensor_least(t);
    float first = 1 / amb_max(t->x.at[0], least);
    float yx = t->y.at[0] * first, zx = t->z.at[0] * first;
    float second = 1 / amb_max(t->y.at[1] - yx * t->y.at[0], least);
    float across = t->z.at[1] - zx * t->y.at[0], zy = across * second;
    float third = 1 / amb_max(t->z.at[2] - zx * t->z.at[0] - zy * across, least);
    float a = sqrtf(first), b = sqrtf(second), c = sqrtf(third);
    return (amb_tensor){{{a, 0, 0, 0}}, {{-yx * b, b, 0, 0}}, {{(zy * yx - zx) * c, -zy * c, c, 0}}};
}

#endif
