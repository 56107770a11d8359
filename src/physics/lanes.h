/* Four floats in one register: a quaternion, or a vector and a 0. Each lane is rounded as a lone float is, so
 * the bits are the same with the compiler's vectors and without. */
#ifndef AMB_PHYSICS_LANES_H
#define AMB_PHYSICS_LANES_H

#include "base/maths.h"

#if defined(__GNUC__)
typedef struct amb_lanes {
    float at __attribute__((vector_size(16)));
} amb_lanes;
#define AMB_EACH_LANE(a, sign, b) ((amb_lanes){(a).at sign(b).at})
#else
typedef struct amb_lanes {
    float at[4];
} amb_lanes;
#define AMB_EACH_LANE(a, sign, b)                                                                            \
    ((amb_lanes){{(a).at[0] sign(b).at[0], (a).at[1] sign(b).at[1], (a).at[2] sign(b).at[2],                 \
                  (a).at[3] sign(b).at[3]}})
#endif

#define LANES_ZERO ((amb_lanes){{0, 0, 0, 0}})
#define LANES_PICK(v, a, b, c, d) ((amb_lanes){{(v).at[a], (v).at[b], (v).at[c], (v).at[d]}})

static inline amb_lanes lanes_of(amble_vec3 v) {
    return (amb_lanes){{v.x, v.y, v.z, 0}};
}
static inline amb_lanes lanes_of_quat(amble_quat q) {
    return (amb_lanes){{q.x, q.y, q.z, q.w}};
}
static inline amble_vec3 lanes_vector(amb_lanes v) {
    return (amble_vec3){v.at[0], v.at[1], v.at[2]};
}
static inline amble_quat lanes_quat(amb_lanes q) {
    return (amble_quat){q.at[0], q.at[1], q.at[2], q.at[3]};
}

static inline amb_lanes lanes_add(amb_lanes a, amb_lanes b) {
    return AMB_EACH_LANE(a, +, b);
}
static inline amb_lanes lanes_sub(amb_lanes a, amb_lanes b) {
    return AMB_EACH_LANE(a, -, b);
}
static inline amb_lanes lanes_mul(amb_lanes a, amb_lanes b) {
    return AMB_EACH_LANE(a, *, b);
}
static inline amb_lanes lanes_scale(amb_lanes v, float by) {
    return lanes_mul(v, (amb_lanes){{by, by, by, by}});
}
static inline amb_lanes lanes_add_scaled(amb_lanes a, amb_lanes b, float by) {
    return lanes_add(a, lanes_scale(b, by));
}
static inline amb_lanes lanes_add_product(amb_lanes sum, amb_lanes a, amb_lanes b) {
    return lanes_add(sum, lanes_mul(a, b));
}
static inline float lanes_total(amb_lanes v) {
    amb_lanes halves = lanes_add(v, LANES_PICK(v, 2, 3, 2, 3));
    return halves.at[0] + halves.at[1];
}
static inline float lanes_dot(amb_lanes a, amb_lanes b) {
    return lanes_total(lanes_mul(a, b));
}
static inline float lanes_length(amb_lanes v) {
    return sqrtf(lanes_dot(v, v));
}
static inline float lanes_distance(amb_lanes a, amb_lanes b) {
    return lanes_length(lanes_sub(a, b));
}

/* Of the first three of each. */
static inline amb_lanes lanes_cross(amb_lanes a, amb_lanes b) {
    amb_lanes shifted =
        lanes_sub(lanes_mul(a, LANES_PICK(b, 1, 2, 0, 3)), lanes_mul(LANES_PICK(a, 1, 2, 0, 3), b));
    return LANES_PICK(shifted, 1, 2, 0, 3);
}

static inline amb_lanes lanes_lerp(amb_lanes from, amb_lanes to, float share) {
    return lanes_add_scaled(from, lanes_sub(to, from), share);
}
static inline amb_lanes lanes_direction(amb_lanes v, amb_lanes fallback) {
    float length = lanes_length(v);
    return length > 1e-9f ? lanes_scale(v, 1 / length) : fallback;
}

/* For one that is not near zero. */
static inline amb_lanes lanes_unit(amb_lanes v) {
    return lanes_scale(v, 1 / lanes_length(v));
}

/* These three are quat_mul, quat_inverse and quat_rotate. */
static inline amb_lanes lanes_turn(amb_lanes a, amb_lanes b) {
    amb_lanes most = lanes_sub(lanes_mul(LANES_PICK(a, 3, 3, 3, 3), b),
                               lanes_mul(LANES_PICK(a, 2, 0, 1, 2), LANES_PICK(b, 1, 2, 0, 2)));
    amb_lanes rest = lanes_add(lanes_mul(LANES_PICK(a, 0, 1, 2, 0), LANES_PICK(b, 3, 3, 3, 0)),
                               lanes_mul(LANES_PICK(a, 1, 2, 0, 1), LANES_PICK(b, 2, 0, 1, 1)));
    return lanes_add_product(most, rest, (amb_lanes){{1, 1, 1, -1}});
}
static inline amb_lanes lanes_inverse(amb_lanes q) {
    return lanes_mul(q, (amb_lanes){{-1, -1, -1, 1}});
}
static inline amb_lanes lanes_rotate(amb_lanes q, amb_lanes v) {
    amb_lanes once = lanes_cross(q, v), twice = lanes_add(once, once);
    return lanes_add(lanes_add_product(v, twice, LANES_PICK(q, 3, 3, 3, 3)), lanes_cross(q, twice));
}

#endif
