/* Scalars, vectors and quaternions that give the same bits on every build. Only the operations that
 * IEEE 754 rounds exactly are used: + - * /, sqrt, floor and fabs. */
#ifndef AMB_BASE_MATHS_H
#define AMB_BASE_MATHS_H

#include <amble/base.h>

#include <float.h>
#include <math.h>

#define AMB_PI 3.14159265358979f
#define AMB_TAU 6.28318530717959f
#define AMB_DEGREE 0.0174532925199433f

#define VEC3_ZERO ((amble_vec3){0, 0, 0})
#define VEC3_X ((amble_vec3){1, 0, 0})
#define VEC3_Y ((amble_vec3){0, 1, 0})
#define VEC3_Z ((amble_vec3){0, 0, 1})
#define QUAT_IDENTITY ((amble_quat){0, 0, 0, 1})
#define TRANSFORM_IDENTITY ((amble_transform){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}})

/* Stand-ins for libm, whose last bits differ between platforms. Each is good to about 2e-7. */
typedef struct amb_angle {
    float sine, cosine;
} amb_angle;

float amb_atan2(float y, float x);
float amb_acos(float cosine); /* clamps its argument */
float amb_exp(float power);   /* 0 below -80, so never a denormal */

static inline float amb_min(float a, float b) {
    return a < b ? a : b;
}
static inline float amb_max(float a, float b) {
    return a > b ? a : b;
}
static inline float amb_clamp(float value, float low, float high) {
    return amb_min(amb_max(value, low), high);
}
static inline int32_t amb_min_int(int32_t a, int32_t b) {
    return a < b ? a : b;
}
static inline int32_t amb_max_int(int32_t a, int32_t b) {
    return a > b ? a : b;
}
static inline int32_t amb_clamp_int(int32_t value, int32_t low, int32_t high) {
    return amb_min_int(amb_max_int(value, low), high);
}
static inline float amb_lerp(float from, float to, float share) {
    return from + (to - from) * share;
}

/* The nearest integer within a billion of zero. What is no number, as a forged state can give, is the least.
 */
static inline int32_t amb_round(float value) {
    return (int32_t)amb_clamp(value + (value < 0 ? -0.5f : 0.5f), -1e9f, 1e9f);
}

/* 0 at `from`, 1 at `to` and level at both; `to` may be the lesser. */
static inline float amb_smoothstep(float from, float to, float value) {
    float share = amb_clamp((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

/* The greater of two, with the corner rounded where they are within `width` of each other. */
static inline float amb_soft_max(float a, float b, float width) {
    float overlap = amb_max(width - fabsf(a - b), 0);
    return amb_max(a, b) + overlap * overlap / (4 * width);
}

/* The same angle, from -pi to pi. */
static inline float amb_wrap(float radians) {
    return fabsf(radians) <= AMB_PI
               ? radians
               : amb_clamp(radians - AMB_TAU * floorf(radians / AMB_TAU + 0.5f), -AMB_PI, AMB_PI);
}

/* Within an eighth of a turn. */
static inline amb_angle amb_sincos_near(float x) {
    float square = x * x;
    return (amb_angle){
        x + x * square *
                (-1.0f / 6 + square * (1.0f / 120 + square * (-1.0f / 5040 + square * (1.0f / 362880)))),
        1 + square * (-0.5f + square * (1.0f / 24 + square * (-1.0f / 720 + square * (1.0f / 40320))))};
}

/* Within 10,000 radians. It has no branch, since which quarter an angle is in cannot be foreseen; and so a
 * loop of four can be vectorized. */
static inline amb_angle amb_sincos_by_quarters(float radians) {
    const float rounder = 12582912; /* adding it leaves a whole number in the low bits */
    union {
        float value;
        uint32_t bits;
    } turns = {radians * (2 / AMB_PI) + rounder}, sine, cosine, first, second;
    float quarters = turns.value - rounder;
    /* A quarter turn in two pieces, the first with few enough bits that its product is exact. */
    amb_angle near = amb_sincos_near((radians - quarters * 1.5703125f) - quarters * 4.83826795e-4f);
    sine.value = near.sine;
    cosine.value = near.cosine;
    uint32_t swapped = (sine.bits ^ cosine.bits) & (0U - (turns.bits & 1U));
    first.bits = sine.bits ^ swapped ^ (turns.bits & 2U) << 30U;
    second.bits = cosine.bits ^ swapped ^ ((turns.bits + 1) & 2U) << 30U;
    return (amb_angle){first.value, second.value};
}

amb_angle amb_sincos_far(float radians);

static inline amb_angle amb_sincos(float radians) {
    return fabsf(radians) < 0.78f ? amb_sincos_near(radians) : amb_sincos_far(radians);
}

static inline amble_vec3 vec3_add(amble_vec3 a, amble_vec3 b) {
    return (amble_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline amble_vec3 vec3_sub(amble_vec3 a, amble_vec3 b) {
    return (amble_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline amble_vec3 vec3_scale(amble_vec3 v, float by) {
    return (amble_vec3){v.x * by, v.y * by, v.z * by};
}
static inline amble_vec3 vec3_add_scaled(amble_vec3 a, amble_vec3 b, float by) {
    return vec3_add(a, vec3_scale(b, by));
}
static inline amble_vec3 vec3_lerp(amble_vec3 from, amble_vec3 to, float share) {
    return vec3_add_scaled(from, vec3_sub(to, from), share);
}
static inline float vec3_dot(amble_vec3 a, amble_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline amble_vec3 vec3_cross(amble_vec3 a, amble_vec3 b) {
    return (amble_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline float vec3_length(amble_vec3 v) {
    return sqrtf(vec3_dot(v, v));
}
static inline float vec3_distance(amble_vec3 a, amble_vec3 b) {
    return vec3_length(vec3_sub(a, b));
}
static inline bool vec3_is_finite(amble_vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

/* The vector laid on the ground. */
static inline amble_vec3 vec3_flat(amble_vec3 v) {
    return (amble_vec3){v.x, 0, v.z};
}

/* Its image in the plane between a body's left and right. */
static inline amble_vec3 vec3_mirror(amble_vec3 v) {
    return (amble_vec3){-v.x, v.y, v.z};
}

/* The unit vector, or `fallback` for one too short to have a direction. */
static inline amble_vec3 vec3_direction(amble_vec3 v, amble_vec3 fallback) {
    float length = vec3_length(v);
    return length > 1e-9f ? vec3_scale(v, 1 / length) : fallback;
}

static inline amble_vec3 vec3_limit(amble_vec3 v, float longest) {
    float length = vec3_length(v);
    return length > longest ? vec3_scale(v, longest / length) : v;
}

/* What is left of a vector without its part along a unit axis. */
static inline amble_vec3 vec3_reject(amble_vec3 v, amble_vec3 axis) {
    return vec3_add_scaled(v, axis, -vec3_dot(v, axis));
}

/* Turned about y, as a facing turns, and back. */
static inline amble_vec3 vec3_yaw(amble_vec3 v, amb_angle by) {
    return (amble_vec3){v.x * by.cosine + v.z * by.sine, v.y, v.z * by.cosine - v.x * by.sine};
}
static inline amble_vec3 vec3_unyaw(amble_vec3 v, amb_angle by) {
    return vec3_yaw(v, (amb_angle){-by.sine, by.cosine});
}

/* The facing that looks along a vector. */
static inline float vec3_heading(amble_vec3 v) {
    return amb_atan2(v.x, v.z);
}

/* Not isfinite(), which warns of a conversion to float under MinGW. */
static inline bool double_is_finite(double x) {
    return fabs(x) <= DBL_MAX;
}
static inline bool point_is_finite(amble_point p) {
    return double_is_finite(p.x) && double_is_finite(p.y) && double_is_finite(p.z);
}
static inline amble_point point_add(amble_point p, amble_vec3 v) {
    return (amble_point){p.x + (double)v.x, p.y + (double)v.y, p.z + (double)v.z};
}
static inline amble_vec3 point_sub(amble_point a, amble_point b) {
    return (amble_vec3){(float)(a.x - b.x), (float)(a.y - b.y), (float)(a.z - b.z)};
}

/* b, then a. */
static inline amble_quat quat_mul(amble_quat a, amble_quat b) {
    return (amble_quat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static inline amble_quat quat_inverse(amble_quat q) {
    return (amble_quat){-q.x, -q.y, -q.z, q.w};
}
static inline amble_quat quat_mirror(amble_quat q) {
    return (amble_quat){q.x, -q.y, -q.z, q.w};
}
static inline amble_quat quat_scale(amble_quat q, float by) {
    return (amble_quat){q.x * by, q.y * by, q.z * by, q.w * by};
}
static inline amble_quat quat_add(amble_quat a, amble_quat b) {
    return (amble_quat){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}
static inline float quat_dot(amble_quat a, amble_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}
static inline bool quat_is_finite(amble_quat q) {
    return isfinite(q.x) && isfinite(q.y) && isfinite(q.z) && isfinite(q.w);
}

/* A child's rotation in its parent's axes, from both in the same axes. */
static inline amble_quat quat_relative(amble_quat parent, amble_quat child) {
    return quat_mul(quat_inverse(parent), child);
}

static inline amble_quat quat_normalize(amble_quat q) {
    float length = sqrtf(quat_dot(q, q));
    return length > 1e-12f ? quat_scale(q, 1 / length) : QUAT_IDENTITY;
}

/* The same rotation, with the sign that is nearer to `other`. */
static inline amble_quat quat_near(amble_quat q, amble_quat other) {
    return quat_dot(q, other) < 0 ? quat_scale(q, -1) : q;
}

static inline amble_quat quat_nlerp(amble_quat from, amble_quat to, float share) {
    return quat_normalize(quat_add(quat_scale(from, 1 - share), quat_scale(quat_near(to, from), share)));
}

static inline amble_vec3 quat_rotate(amble_quat q, amble_vec3 v) {
    amble_vec3 axis = {q.x, q.y, q.z};
    amble_vec3 twice = vec3_scale(vec3_cross(axis, v), 2);
    return vec3_add(vec3_add_scaled(v, twice, q.w), vec3_cross(axis, twice));
}

/* About a unit axis. */
static inline amble_quat quat_about(amble_vec3 axis, float radians) {
    amb_angle half = amb_sincos(radians / 2);
    return (amble_quat){axis.x * half.sine, axis.y * half.sine, axis.z * half.sine, half.cosine};
}

/* The shortest turn from one unit vector to another. */
amble_quat amb_quat_between(amble_vec3 from, amble_vec3 to);

/* The rotation that takes x, y and z to these right-handed unit axes. */
amble_quat amb_quat_from_axes(amble_vec3 x, amble_vec3 y, amble_vec3 z);

/* To and from an axis times an angle, by the shortest arc. */
amble_vec3 amb_quat_to_vector(amble_quat q);
amble_quat amb_quat_from_vector(amble_vec3 v);

amble_quat amb_quat_slerp(amble_quat from, amble_quat to, float share);

/* The angle of the part of a rotation that is about a unit axis. */
float amb_quat_twist(amble_quat q, amble_vec3 axis);

#endif
