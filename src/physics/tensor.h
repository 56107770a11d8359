/* Three by three matrices, for inertia. */
#ifndef AMB_PHYSICS_TENSOR_H
#define AMB_PHYSICS_TENSOR_H

#include "base/maths.h"

/* By rows. */
typedef struct amb_tensor {
    amble_vec3 x, y, z;
} amb_tensor;

static inline amb_tensor tensor_uniform(float value) {
    return (amb_tensor){{value, 0, 0}, {0, value, 0}, {0, 0, value}};
}

/* Its rows are where the rotation takes x, y and z. */
static inline amb_tensor tensor_axes(amble_quat q) {
    float x = 2 * q.x, y = 2 * q.y, z = 2 * q.z;
    return (amb_tensor){{1 - y * q.y - z * q.z, x * q.y + z * q.w, x * q.z - y * q.w},
                        {x * q.y - z * q.w, 1 - x * q.x - z * q.z, y * q.z + x * q.w},
                        {x * q.z + y * q.w, y * q.z - x * q.w, 1 - x * q.x - y * q.y}};
}

static inline amble_vec3 tensor_apply(const amb_tensor *t, amble_vec3 v) {
    return (amble_vec3){vec3_dot(t->x, v), vec3_dot(t->y, v), vec3_dot(t->z, v)};
}

/* The sum of its rows, each times one of `by`: its transpose, applied. */
static inline amble_vec3 tensor_mix(const amb_tensor *t, amble_vec3 by) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(t->x, by.x), t->y, by.y), t->z, by.z);
}

static inline amb_tensor tensor_add(amb_tensor a, amb_tensor b) {
    return (amb_tensor){vec3_add(a.x, b.x), vec3_add(a.y, b.y), vec3_add(a.z, b.z)};
}

/* Adds `by` times the product of a vector with itself. */
static inline amb_tensor tensor_add_square(amb_tensor t, amble_vec3 v, float by) {
    return (amb_tensor){vec3_add_scaled(t.x, v, v.x * by), vec3_add_scaled(t.y, v, v.y * by),
                        vec3_add_scaled(t.z, v, v.z * by)};
}

/* Adds the inertia of a point mass. */
static inline amb_tensor tensor_add_point(amb_tensor t, amble_vec3 at, float mass) {
    return tensor_add_square(tensor_add(t, tensor_uniform(mass * vec3_dot(at, at))), at, -mass);
}

/* For a symmetric, positive one: the G for which the transpose of G, times G, is its inverse. A direction
 * that rounding has emptied is given a little, so the answer is always finite. */
static inline amb_tensor tensor_inverse_root(const amb_tensor *t) {
    float least = 1e-6f * (fabsf(t->x.x) + fabsf(t->y.y) + fabsf(t->z.z)) + 1e-12f;
    float a = 1 / sqrtf(amb_max(t->x.x, least));
    float yx = t->y.x * a, zx = t->z.x * a;
    float b = 1 / sqrtf(amb_max(t->y.y - yx * yx, least));
    float zy = (t->z.y - zx * yx) * b;
    float c = 1 / sqrtf(amb_max(t->z.z - zx * zx - zy * zy, least));
    float below = -yx * a * b;
    return (amb_tensor){{a, 0, 0}, {below, b, 0}, {-(zx * a + zy * below) * c, -zy * b * c, c}};
}

#endif
