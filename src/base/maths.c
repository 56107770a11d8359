#include "base/maths.h"

#include <string.h>

amb_angle amb_sincos_far(float radians) {
    return amb_sincos_by_quarters(fabsf(radians) > 1e4f ? amb_wrap(radians) : radians);
}

float amb_atan2(float y, float x) {
    float small = amb_min(fabsf(x), fabsf(y));
    float large = amb_max(fabsf(x), fabsf(y));
    if (large == 0) {
        return 0;
    }
    /* Past an eighth of a half turn, measure from the diagonal, so that the series stays short. */
    bool steep = small > 0.41421356f * large;
    float ratio = steep ? (small - large) / (small + large) : small / large;
    float square = ratio * ratio;
    float tail = 1.0f / 9 + square * (-1.0f / 11 + square * (1.0f / 13 + square * (-1.0f / 15)));
    float angle =
        ratio + ratio * square * (-1.0f / 3 + square * (1.0f / 5 + square * (-1.0f / 7 + square * tail)));
    angle += steep ? AMB_PI / 4 : 0;
    angle = fabsf(y) > fabsf(x) ? AMB_PI / 2 - angle : angle;
    angle = x < 0 ? AMB_PI - angle : angle;
    return y < 0 ? -angle : angle;
}

float amb_acos(float cosine) {
    cosine = amb_clamp(cosine, -1, 1);
    return amb_atan2(sqrtf((1 - cosine) * (1 + cosine)), cosine);
}

float amb_exp(float power) {
    if (!(power > -80)) {
        return 0;
    }
    power = amb_min(power, 80);
    int32_t doublings = amb_round(power * 1.44269504f);
    float x = (power - (float)doublings * 0.693359375f) + (float)doublings * 2.12194440e-4f;
    float series =
        1 + x * (1 + x * (0.5f + x * (1.0f / 6 + x * (1.0f / 24 + x * (1.0f / 120 + x * (1.0f / 720))))));
    uint32_t bits = (uint32_t)(doublings + 127) << 23U;
    float scale = 0;
    memcpy(&scale, &bits, sizeof scale);
    return series * scale;
}

amble_quat amb_quat_between(amble_vec3 from, amble_vec3 to) {
    float cosine = vec3_dot(from, to);
    if (cosine < -0.999999f) {
        amble_vec3 axis = vec3_direction(vec3_cross(from, fabsf(from.x) < 0.7f ? VEC3_X : VEC3_Y), VEC3_Z);
        return (amble_quat){axis.x, axis.y, axis.z, 0};
    }
    amble_vec3 axis = vec3_cross(from, to);
    return quat_normalize((amble_quat){axis.x, axis.y, axis.z, 1 + cosine});
}

amble_quat amb_quat_from_axes(amble_vec3 x, amble_vec3 y, amble_vec3 z) {
    /* Each row is the answer times four of one component; the largest is the best conditioned. */
    amble_quat q;
    if (x.x + y.y + z.z > 0) {
        q = (amble_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
    } else if (x.x >= y.y && x.x >= z.z) {
        q = (amble_quat){1 + x.x - y.y - z.z, y.x + x.y, z.x + x.z, y.z - z.y};
    } else if (y.y >= z.z) {
        q = (amble_quat){y.x + x.y, 1 + y.y - x.x - z.z, z.y + y.z, z.x - x.z};
    } else {
        q = (amble_quat){z.x + x.z, z.y + y.z, 1 + z.z - x.x - y.y, x.y - y.x};
    }
    return quat_normalize(q);
}

amble_vec3 amb_quat_to_vector(amble_quat q) {
    q = quat_near(q, QUAT_IDENTITY);
    amble_vec3 axis = {q.x, q.y, q.z};
    float sine = vec3_length(axis);
    return vec3_scale(axis, sine > 1e-6f ? 2 * amb_atan2(sine, q.w) / sine : 2);
}

amble_quat amb_quat_from_vector(amble_vec3 v) {
    float angle = vec3_length(v);
    if (angle < 1e-6f) {
        return (amble_quat){v.x / 2, v.y / 2, v.z / 2, 1};
    }
    return quat_about(vec3_scale(v, 1 / angle), angle);
}

amble_quat amb_quat_slerp(amble_quat from, amble_quat to, float share) {
    return quat_mul(from,
                    amb_quat_from_vector(vec3_scale(amb_quat_to_vector(quat_relative(from, to)), share)));
}

float amb_quat_twist(amble_quat q, amble_vec3 axis) {
    q = quat_near(q, QUAT_IDENTITY);
    return 2 * amb_atan2(vec3_dot((amble_vec3){q.x, q.y, q.z}, axis), q.w);
}
