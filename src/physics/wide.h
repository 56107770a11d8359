/* Vectors of doubles, for geometry in which a triangle a kilometre wide meets a gap of a micron. */
#ifndef AMB_PHYSICS_WIDE_H
#define AMB_PHYSICS_WIDE_H

#include "base/maths.h"

typedef amble_point amb_wide;

static inline amb_wide wide_from(amble_vec3 v) {
    return (amb_wide){(double)v.x, (double)v.y, (double)v.z};
}
static inline amble_vec3 wide_narrow(amb_wide v) {
    return (amble_vec3){(float)v.x, (float)v.y, (float)v.z};
}
static inline amb_wide wide_add(amb_wide a, amb_wide b) {
    return (amb_wide){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline amb_wide wide_sub(amb_wide a, amb_wide b) {
    return (amb_wide){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline amb_wide wide_scale(amb_wide v, double by) {
    return (amb_wide){v.x * by, v.y * by, v.z * by};
}
static inline amb_wide wide_add_scaled(amb_wide a, amb_wide b, double by) {
    return wide_add(a, wide_scale(b, by));
}
static inline double wide_dot(amb_wide a, amb_wide b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline amb_wide wide_cross(amb_wide a, amb_wide b) {
    return (amb_wide){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Into and out of three unit axes. */
static inline amb_wide wide_into(const amb_wide axes[3], amb_wide v) {
    return (amb_wide){wide_dot(axes[0], v), wide_dot(axes[1], v), wide_dot(axes[2], v)};
}
static inline amb_wide wide_out_of(const amb_wide axes[3], amb_wide v) {
    return wide_add_scaled(wide_add_scaled(wide_scale(axes[0], v.x), axes[1], v.y), axes[2], v.z);
}

#endif
