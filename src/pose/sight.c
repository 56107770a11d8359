/* What the aim and the look share: a target's bearing from the body. */
#include "pose/layers.h"

static const float giving_up =
    2; /* radians, beyond which an angle that is past its limit begins to go back */
static const float closest = 0.25f; /* of the height of the neck: a target that is nearer is put this far */
static const float straight_up = 1.55f;

float amb_within(float radians, float limit) {
    return amb_clamp(radians, -limit, limit) *
           amb_smoothstep(AMB_PI, amb_max(limit, giving_up), fabsf(radians));
}

amble_quat amb_bearing_turn(float yaw, float pitch) {
    return quat_mul(quat_about(VEC3_Y, yaw), quat_about(VEC3_X, -pitch));
}

/* It is not the drawn neck, so that a bearing is known without a pose. */
static amble_vec3 top_of(const amb_build *build) {
    amble_vec3 top = VEC3_ZERO;
    for (size_t role = AMBLE_ROLE_HIPS; role <= AMBLE_ROLE_NECK; role++) {
        top.y += build->offsets[role].y;
    }
    top.y = amb_max(top.y, build->leg);
    return top;
}

amble_vec3 amb_sight_bearing(const amb_layering *at, const amb_sight *sight, bool eased) {
    amble_vec3 top = top_of(at->cast->build);
    bool on_point = sight->flags & AMB_SIGHT_ON_POINT;
    amble_vec3 way = on_point ? vec3_sub(vec3_sub(sight->target, at->place), top) : sight->target;
    way = vec3_unyaw(way, amb_sincos(at->facing));
    /* The look's own limits are about the chest, which may be anywhere. */
    amble_vec3 limits = sight == &at->layers->aim.sight ? amb_small_unpack(sight->limits)
                                                        : (amble_vec3){giving_up, straight_up, straight_up};
    amble_vec3 bearing = {amb_within(vec3_heading(way), limits.x),
                          amb_clamp(amb_atan2(way.y, vec3_length(vec3_flat(way))), -limits.z, limits.y),
                          on_point ? closest * top.y / amb_max(vec3_length(way), closest * top.y) : 0};
    return eased ? vec3_add_scaled(bearing, vec3_scale(amb_small_unpack(sight->gap), AMB_GAP_UNIT),
                                   amb_ease_left(sight->ease, at->back))
                 : bearing;
}

amb_sighted amb_sighted_at(const amb_build *build, amble_vec3 bearing) {
    amble_vec3 top = top_of(build);
    return (amb_sighted){top, quat_rotate(amb_bearing_turn(bearing.x, bearing.y), VEC3_Z),
                         amb_clamp(bearing.z, 0, 1) / (closest * top.y)};
}
