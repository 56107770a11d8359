#include "drive/lie.h"

#include "physics/query.h"

static const float survey_spacing = 0.42f; /* leg lengths between the rays */
static const float steepest_slope = 0.9f;

static bool find_height(const amb_lying *body, amble_vec3 point, float reach, float *height) {
    amble_hit hit;
    amble_vec3 from = vec3_yaw(vec3_add_scaled(point, VEC3_Y, reach), amb_sincos(body->facing));
    bool found =
        amb_cast_ray(body->physics, point_add(body->place, from), (amble_vec3){0, -2 * reach, 0}, &hit);
    *height = point.y + reach * (1 - 2 * hit.share);
    return found;
}

/* Where one side has no ground, or is inside a wall, the other side speaks alone. */
static float slope_along(const amb_lying *body, amble_vec3 point, amble_vec3 step, float *mean) {
    float spacing = vec3_length(step);
    float moments = 0, squares = 0, sum = 0, count = 1;
    for (int32_t i = -2; i <= 2; i++) {
        float height = 0, out = (float)i * spacing / 2;
        if (i != 0 && find_height(body, vec3_add_scaled(point, step, (float)i / 2),
                                  steepest_slope * fabsf(out) + spacing / 2, &height)) {
            moments += out * (height - point.y);
            squares += out * out;
            sum += height - point.y;
            count += 1;
        }
    }
    *mean += count == 5 ? sum / count / 2 : 0;
    return squares > 0 ? amb_clamp(moments / squares, -steepest_slope, steepest_slope) : 0;
}

amb_plane amb_ground_lie(const amb_lying *body, amble_vec3 point) {
    float under = 0;
    if (!body->physics || !find_height(body, point, body->leg / 2, &under)) {
        return (amb_plane){0};
    }
    point.y = under;
    amb_plane plane = {.height = under};
    plane.slope_x = slope_along(body, point, vec3_scale(VEC3_X, survey_spacing * body->leg), &plane.height);
    plane.slope_z = slope_along(body, point, vec3_scale(VEC3_Z, survey_spacing * body->leg), &plane.height);
    return plane;
}
