#include "ground.h"

#include "base/maths.h"

/* Metres below the point. The short ray goes first, because a hit is exact only to a share of its ray. */
static const float depths[] = {1, 1000};

ground_spot ground_under(const amble_physics *physics, amble_point point, float above) {
    amble_point from = point_add(point, vec3_scale(VEC3_Y, above));
    for (size_t i = 0; physics && i < sizeof depths / sizeof *depths; i++) {
        amble_vec3 travel = vec3_scale(VEC3_Y, -above - depths[i]);
        amble_hit hit = {0};
        if (physics->cast_ray(physics->user, from, travel, &hit)) {
            return (ground_spot){point_add(from, vec3_scale(travel, hit.share)), hit.normal, true};
        }
    }
    return (ground_spot){point, VEC3_Y, false};
}
