/* The pelvis's height over uneven ground. It rides a line through the footholds, so it climbs stairs as it
 * would a ramp, however the place jumps from tread to tread. */
#include "drive/footing.h"

/* Seconds. Longer is smoother, and needs more knee to take up what it is late by. */
static const float glide_arrival = 0.21f;
/* It rides under the line by this share of each rise, so that the lower leg can reach. */
static const float crouch = 0.22f;
static const float deepest_crouch = 0.055f; /* metres: a runner's long step is flown, not reached */
/* Metres a second, for the standard leg, between which it goes from standing on its lower foot to gliding. */
static const float standing_speed = 0.08f;
static const float gliding_speed = 0.3f;
/* Metres a second that it can come down toward a foot that is still to land, and more for each of its speed.
 */
static const float sinking_speed = 0.5f;
static const float sinking_of_speed = 0.6f;
static const float deepest_lunge = 0.1f; /* leg lengths, for a foothold that had to be reached for */
static const float leaving_seconds =
    0.12f; /* before a foot lifts, from which it no longer holds the pelvis down */
/* Metres a second: the hardest landing that the knees give to, and the share of a leap that they lag by. */
static const float hardest_landing = 3.2f;
static const float leap_lag = 0.35f;
static const float clips_give = 0.6f; /* the share of that giving, where a clip may land the body too */

static float height_between_footholds(const amb_footing *footing, amble_vec3 point, amble_vec3 way) {
    /* x is the distance along the way. */
    amble_vec3 behind = {-INFINITY, 0, 0};
    amble_vec3 ahead = {INFINITY, 0, 0};
    for (size_t i = 0; i < 2 * (size_t)AMB_SIDES; i++) {
        amble_vec3 foothold = i % 2 ? footing->routes[i / 2].to : footing->routes[i / 2].from;
        amble_vec3 along = {vec3_dot(vec3_sub(foothold, point), way), foothold.y, 0};
        behind = along.x <= 0 && along.x > behind.x ? along : behind;
        ahead = along.x > 0 && along.x < ahead.x ? along : ahead;
    }
    if (isinf(behind.x) || isinf(ahead.x)) {
        return isinf(behind.x) ? ahead.y : behind.y;
    }
    return amb_lerp(behind.y, ahead.y, behind.x / (behind.x - ahead.x)) -
           amb_min(crouch * fabsf(ahead.y - behind.y), deepest_crouch);
}

/* The spring trails a steady climb by two thirds of its arrival, so it aims that far ahead. */
static amble_vec3 aimed_at(const amb_stepped *step) {
    return vec3_add_scaled(step->context->gap, vec3_flat(step->drive->travel), glide_arrival * 2 / 3);
}

static float wanted_height(const amb_footing *footing, const amb_stepped *step) {
    const amb_route *routes = footing->routes;
    amble_vec3 velocity = vec3_flat(step->drive->travel);
    float gliding = amb_smoothstep(standing_speed, gliding_speed,
                                   vec3_length(velocity) / amb_pace_of(step->context->cast->build));
    float lower = amb_min(routes[AMB_LEFT].to.y, routes[AMB_RIGHT].to.y);
    if (gliding == 0) {
        return lower;
    }
    return amb_lerp(
        lower, height_between_footholds(footing, aimed_at(step), vec3_direction(velocity, VEC3_Z)), gliding);
}

/* Comes down in time for a foot that lands low, and waits to rise for one that stands low. */
static float under_ceilings(const amb_footing *footing, const amb_stepped *step, float height) {
    float sinking = sinking_speed + sinking_of_speed * vec3_length(vec3_flat(step->drive->travel));
    for (size_t side = 0; side < AMB_SIDES; side++) {
        const amb_route *route = &footing->routes[side];
        float ceiling =
            route->to.y + amb_max(route->ceiling, route->swinging && route->shifted
                                                      ? -deepest_lunge * step->context->cast->build->leg
                                                      : 0);
        float spare =
            route->swinging ? route->seconds_left - glide_arrival : leaving_seconds - route->seconds_left;
        height = amb_min(height, ceiling + sinking * amb_max(spare, 0));
    }
    return height;
}

void amb_glide(amb_footing *footing, const amb_stepped *step, const amb_plane *lie) {
    bool grounded = step->physics && !step->drive->airborne;
    float wanted = !grounded ? amb_plane_rise(step->floor, aimed_at(step))
                   : lie     ? lie->height + amb_plane_rise(*lie, aimed_at(step))
                             : under_ceilings(footing, step, wanted_height(footing, step));
    if (footing->unsettled) {
        footing->glide = (amb_spring){wanted, 0};
    } else if (footing->rising < 0 && step->rising == 0) {
        footing->glide.velocity +=
            (amb_drive_is_overruled(step->drive) ? clips_give : 1) *
            amb_max(footing->rising, -hardest_landing * amb_pace_of(step->context->cast->build));
    } else if (footing->rising == 0 && step->rising > 0) {
        footing->glide.velocity -= leap_lag * amb_min(step->rising, hardest_landing);
    }
    amb_spring_advance(&footing->glide, wanted, glide_arrival, step->seconds);
}
