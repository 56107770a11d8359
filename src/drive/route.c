#include "drive/route.h"

#include "physics/query.h"

/* Seconds between readings of the ground, and before the landing after which the foothold stays. */
static const float replan_seconds = 0.1f;
static const float committed_seconds = 0.06f;
/* How much a foothold already chosen counts against a nearer one, at the start and the end of a swing. */
static const float early_loyalty = 0.3f;
static const float late_loyalty = 2.5f;

/* Metres for a person. */
static const float edge_clearance = 0.025f;
static const float shoe_margin = 0.02f; /* past each end of the foot, when judging where it meets an edge */
/* What the swing gives by itself: the toes' own lift as they pass an edge, and the heel's, going down. */
static const float toe_credit = 0.02f;
static const float heel_credit = 0.08f;
static const float arch_of_crease = 0.05f; /* for each unit by which the slope changes on the way */
static const float least_shift = 0.004f;
static const float worth_a_step = 0.08f;
static const float longest_hop = 0.65f; /* between two rays that follow the ground */
enum { MOST_HOPS = 12 };
static const float wall_height = 0.45f; /* above the ground, at which a wall is felt for */

/* Metres a second squared. Lower is a calmer knee, and may brush an edge that is very near. */
static const float hardest_lift = 42;
static const float slowest_change = 0.85f; /* the share of a swing that a rise or a fall may take */
static const float ball_share =
    0.6f; /* of the way to the toes, that a foot which points down has its lowest part */
static const float trailing_fall = 0.45f;
static const float quickest_fall = 0.15f;
static const float spare = 0.05f; /* metres by which a foot hangs back from a riser, or runs ahead of one */

static const float soonest_arrival = 0.05f; /* seconds */
static const float haste = 0.6f; /* of the usual time, in which a foot rises from an edge that it has felt */
static const float settling_arrival = 0.14f;
static const float tilting_lag = 0.04f;
static const float tilting_span = 0.2f; /* metres: about a foot */

void amb_route_stand(amb_route *route, amble_vec3 print, amb_plane plane) {
    print.y = plane.height;
    *route = (amb_route){.from = print, .to = print, .slope_x = plane.slope_x, .slope_z = plane.slope_z};
}

static amb_plane foothold_of(const amb_route *route) {
    return (amb_plane){route->to.y, route->slope_x, route->slope_z};
}

/* Over smooth ground, the height at a share of the way: a curve that leaves and lands along the slopes. */
static float curve_at(const amb_route *route, float share) {
    amble_vec3 way = vec3_flat(vec3_sub(route->to, route->from));
    float leaving = route->leaving_slope * vec3_length(way);
    float landing = amb_plane_rise(foothold_of(route), way);
    float within = amb_clamp(share, 0, 1);
    float rest = 1 - within;
    float height = amb_lerp(route->from.y, route->to.y, amb_smoothstep(0, 1, within)) +
                   within * rest * (leaving * rest - landing * within);
    return height + (share - within) * (share < 0 ? leaving : landing) +
           route->crest * 16 * within * within * rest * rest;
}

/* The height that `lift` is measured from. */
static float way_height(const amb_route *route, amble_vec3 print) {
    amble_vec3 way = vec3_flat(vec3_sub(route->to, route->from));
    float squared = vec3_dot(way, way);
    if (!route->swinging || route->stepped || squared < 0.01f) {
        return route->to.y +
               (route->stepped ? 0 : amb_plane_rise(foothold_of(route), vec3_sub(print, route->to)));
    }
    amble_vec3 gone = vec3_sub(print, route->from);
    float share = vec3_dot(gone, way) / squared;
    return curve_at(route, share) + amb_plane_rise(foothold_of(route), vec3_add_scaled(gone, way, -share));
}

/* The least that a change of height may take: an eased move of h in t seconds peaks at 6 h / t^2. */
static float seconds_for(float height) {
    return amb_max(sqrtf(6 * fabsf(height) / hardest_lift), soonest_arrival);
}

/* The share of its time at which an eased move has gone a share of its way. */
static float time_of(float way) {
    return amb_acos(1 - 2 * amb_clamp(way, 0, 1)) / AMB_PI;
}

/* A foot's way from its print to its foothold. */
typedef struct passage {
    float length;
    float back, front; /* of the foot, along the way */
    float seconds;
    float size;
} passage;

/* The longest share of the swing that a change of height may take, if it must have made `needed` of it by
 * the time that the foot has gone `distance`. */
static float share_for(const passage *swing, float distance, float needed, float whole) {
    return needed > 0 ? time_of(distance / swing->length) / time_of(needed / whole) : 1;
}

/* Times the rise and the fall so that the foot is above each edge for as long as it is over it. */
static void clear_edges(amb_route *route, const amb_profile *profile, const passage *swing) {
    float top = amb_max(route->from.y, route->to.y);
    for (const amb_edge *edge = profile->edges; edge < profile->edges + profile->edge_count; edge++) {
        top = amb_max(top, amb_max(edge->before, edge->after));
    }
    top += edge_clearance * swing->size;
    float up = top - route->from.y;
    float down = top - route->to.y;
    /* A long step passes an edge too fast to count on that. */
    float ball = ball_share * swing->front * amb_smoothstep(0.85f, 0.55f, swing->length / swing->size);
    float rising = slowest_change;
    float falling = slowest_change;
    for (const amb_edge *edge = profile->edges; edge < profile->edges + profile->edge_count; edge++) {
        float beyond = swing->length - edge->at;
        if (edge->after > edge->before) {
            rising = amb_min(rising, share_for(swing, edge->at - swing->front + spare * swing->size,
                                               edge->after - route->from.y - toe_credit * swing->size, up));
        } else {
            falling =
                amb_min(falling, share_for(swing, beyond + swing->back + spare * swing->size,
                                           edge->before - route->to.y - heel_credit * swing->size, down));
            falling = amb_min(falling, share_for(swing, beyond + ball, edge->before - route->to.y, down));
        }
    }
    /* Where it must do both, they share the swing. A fall that has too little of it ends after the clip's
     * landing. */
    float rise_share = sqrtf(up) / (sqrtf(up) + sqrtf(down));
    route->crest = down;
    route->rise_by = amb_min(amb_max(rising, seconds_for(up) / swing->seconds), rise_share);
    route->fall_from = 1 - amb_clamp(falling, quickest_fall, 1 - route->rise_by);
    route->fall_by = 1;
    float passed = time_of((profile->edges[0].at - swing->back) / swing->length);
    if (profile->edge_count == 1 && passed + trailing_fall < 1) {
        /* A trailing foot is soon past its edge, and has no need to stay high for the rest of its way. */
        route->fall_from = amb_max(route->fall_from, down > up ? passed - trailing_fall / 4 : 0);
        route->fall_by = down > up ? route->fall_from + trailing_fall : 1;
    }
}

static void clear_bumps(amb_route *route, const amb_profile *profile, float length) {
    float arch = 0;
    route->crest = 0;
    for (int32_t i = 0; i < profile->count; i++) {
        float share = (profile->first + (float)i * profile->spacing) / length;
        if (share > 0.15f && share < 0.85f) {
            float weight = 4 * share * (1 - share);
            arch = amb_max(arch,
                           (profile->heights[i] - curve_at(route, share)) / amb_max(weight * weight, 0.6f));
        }
    }
    route->crest =
        arch +
        arch_of_crease *
            fabsf(route->leaving_slope -
                  amb_plane_rise(foothold_of(route), vec3_flat(vec3_sub(route->to, route->from))) / length);
}

/* Keeps a landing on this side of a wall, which a ray from above cannot see. */
static amble_vec3 short_of_walls(const amb_surveyor *surveyor, amble_vec3 landing, float front) {
    amble_vec3 way = vec3_flat(landing);
    float length = vec3_length(way);
    amble_vec3 direction = vec3_direction(way, VEC3_Z);
    amble_vec3 start = {0, amb_max(landing.y, 0) + wall_height * surveyor->size, 0};
    amble_hit hit;
    if (!amb_cast_ray(surveyor->physics, point_add(surveyor->origin, start),
                      vec3_scale(direction, length + front), &hit)) {
        return landing;
    }
    return vec3_add_scaled(landing, direction, -amb_min((length + front) * (1 - hit.share), length));
}

static amb_plane find_foothold(const amb_surveyor *surveyor, const amb_sole *sole, amb_foothold_wish wish,
                               amble_vec3 *print) {
    wish.print =
        short_of_walls(surveyor, wish.print, sole->ball.z + sole->toes + shoe_margin * surveyor->size);
    return amb_ground_foothold(surveyor, sole, &wish, print);
}

bool amb_route_could_better(const amb_route *route, const amb_surveyor *surveyor, const amb_sole *sole,
                            amble_vec3 landing, float yaw) {
    amble_vec3 best;
    landing.y = route->to.y;
    find_foothold(surveyor, sole, (amb_foothold_wish){landing, yaw, route->to, early_loyalty}, &best);
    return vec3_length(vec3_flat(vec3_sub(best, route->to))) > worth_a_step * surveyor->size;
}

/* On a hill the far end of a long step is out of one ray's reach. So the ground is followed to near it, from
 * the last foothold or from the place. */
static float height_near(const amb_route *route, const amb_surveyor *surveyor, amble_vec3 landing) {
    landing.y = 0;
    amble_vec3 at =
        vec3_distance(vec3_flat(route->to), landing) < vec3_length(landing) ? route->to : VEC3_ZERO;
    amble_vec3 way = vec3_flat(vec3_sub(landing, at));
    int32_t hops = (int32_t)amb_clamp(vec3_length(way) / (longest_hop * surveyor->size), 0, MOST_HOPS);
    for (int32_t hop = 0; hop < hops; hop++) {
        at = vec3_add_scaled(at, way, 1 / (float)(hops + 1));
        at.y = amb_ground_at(surveyor, at).plane.height;
    }
    return at.y;
}

static void plan(amb_route *route, const amb_surveyor *surveyor, const amb_sole *sole, const amb_swing *swing,
                 bool first) {
    float margin = shoe_margin * surveyor->size;

    amb_profile profile;
    amb_foothold_wish wish = {swing->landing, swing->yaw, first ? swing->landing : route->to,
                              first ? 0 : amb_lerp(early_loyalty, late_loyalty, route->phase)};
    wish.print.y = height_near(route, surveyor, swing->landing);

    wish.chosen = route->shifted && !first ? wish.chosen : swing->landing;
    amb_plane foothold = find_foothold(surveyor, sole, wish, &route->to);
    route->slope_x = foothold.slope_x;
    route->slope_z = foothold.slope_z;
    route->shifted =
        vec3_length(vec3_flat(vec3_sub(route->to, swing->landing))) > least_shift * surveyor->size;

    amble_vec3 way = vec3_flat(vec3_sub(route->to, route->from));
    float length = amb_max(vec3_length(way), margin);
    amble_vec3 ahead = vec3_yaw(VEC3_Z, amb_sincos(swing->yaw));
    amble_vec3 direction = vec3_direction(way, ahead);
    float along = vec3_dot(ahead, direction);
    /* The toes fold as the foot leaves, so only some of them count. */
    float toes = sole->ball.z + sole->toes / 2;
    passage swung = {length, amb_min(sole->heel.z * along, toes * along) - margin,
                     amb_max(sole->heel.z * along, toes * along) + margin,
                     amb_max(swing->seconds_left, 0.05f) / amb_max(1 - route->phase, 0.05f), surveyor->size};
    float middle = (swung.back + swung.front) / 2;
    amb_ground_profile(surveyor, route->from, direction, middle, length + middle, &profile);
    route->stepped = profile.edge_count > 0;
    if (route->stepped) {
        clear_edges(route, &profile, &swung);
    } else {
        clear_bumps(route, &profile, length);
    }
}

/* Turns the sole toward the foothold's slope, but along the way to that of the ground that it is passing. */
static void tilt(const amb_route *route, amble_vec3 print, float share, amb_plane *ground) {
    amble_vec3 slope = {route->slope_x, 0, route->slope_z};
    if (route->swinging && !route->stepped) {
        amble_vec3 way = vec3_direction(vec3_flat(vec3_sub(route->to, route->from)), VEC3_ZERO);
        float passing =
            (way_height(route, vec3_add_scaled(print, way, tilting_span)) - way_height(route, print)) /
            tilting_span;
        slope = vec3_add_scaled(vec3_reject(slope, way), way, amb_clamp(passing, -1, 1));
    }
    ground->slope_x = amb_approach(ground->slope_x, slope.x, share);
    ground->slope_z = amb_approach(ground->slope_z, slope.z, share);
}

/* How fast the way itself rises under the foot. */
static float climb_speed(const amb_route *route, const amb_swing *swing) {
    const float moment = 1.0f / 60;
    return (way_height(route, vec3_add_scaled(swing->print, swing->velocity, moment)) -
            way_height(route, swing->print)) /
           moment;
}

void amb_route_swing(amb_route *route, const amb_surveyor *surveyor, const amb_sole *sole,
                     const amb_swing *swing, amb_plane *ground) {
    float left = amb_max(swing->seconds_left, 0) + swing->seconds;
    bool first = !route->swinging;
    route->replan -= swing->seconds;
    /* A hand-over can put the landing somewhere else altogether. */
    bool stale = (route->shifted || route->stepped) &&
                 vec3_length(vec3_flat(vec3_sub(route->to, swing->landing))) > longest_hop * surveyor->size;
    if (first || stale || (route->replan <= 0 && left > committed_seconds)) {
        float height = way_height(route, swing->print);
        float climbing = climb_speed(route, swing);
        if (first) {
            route->leaving_slope = amb_plane_rise(
                *ground, vec3_direction(vec3_flat(vec3_sub(swing->landing, route->from)), VEC3_ZERO));
            route->phase = 0;
            route->swinging = true;
            route->wary = (uint8_t)amb_max_int(route->wary - 1, 0);
        }
        plan(route, surveyor, sole, swing, first);
        route->lift.value += height - way_height(route, swing->print);
        route->lift.velocity += first ? 0 : climbing - climb_speed(route, swing);
        route->replan = replan_seconds / (route->wary ? 2.0f : 1.0f);
    }
    route->seconds_left = left - swing->seconds;
    float whole = left / amb_max(1 - route->phase, 0.05f);
    float goal = 0;
    float arrival = route->stepped
                        ? amb_max((route->fall_by - route->phase) * whole, seconds_for(route->lift.value) / 2)
                        : amb_min(left, 2 * settling_arrival);
    if (route->stepped && route->phase < route->fall_from) {
        goal = route->crest;
        arrival = (route->rise_by - route->phase) * whole;
    }
    amb_spring lift = route->lift;
    amb_spring_advance(&route->lift, goal, amb_max(arrival, soonest_arrival), swing->seconds);
    /* A foot that turns or curves on its way meets edges that the plan's straight line did not. */
    float floor = swing->floor - way_height(route, swing->print);
    if (floor > route->lift.value + route->lift.velocity * AMB_WARY_SECONDS) {
        amb_spring_advance(&lift, floor, amb_max(seconds_for(floor - lift.value) * haste, AMB_WARY_SECONDS),
                           swing->seconds);
        route->lift = lift.value > route->lift.value ? lift : route->lift;
    }
    route->phase = amb_min(route->phase + swing->seconds / whole, 1);

    tilt(route, swing->print, amb_closing(tilting_lag, swing->seconds), ground);
}

void amb_route_rest(amb_route *route, amble_vec3 print, float seconds, amb_plane *ground) {
    amb_plane plane = foothold_of(route);
    plane.height += amb_plane_rise(plane, vec3_sub(print, route->to));
    amb_spring lift = {way_height(route, print) + route->lift.value - plane.height, route->lift.velocity};

    amb_route was = *route;
    amb_route_stand(route, print, plane);
    route->shifted = was.shifted;
    route->wary = was.wary;
    amb_spring_advance(&lift, 0, amb_max(seconds_for(lift.value) * 0.75f, soonest_arrival), seconds);
    route->lift = lift;

    tilt(route, print, amb_closing(tilting_lag, seconds), ground);
}

float amb_route_height(const amb_route *route, amble_vec3 print) {
    return way_height(route, print) + route->lift.value;
}

void amb_route_mend(amb_route *route, amb_plane plane) {
    amb_spring lift = {route->lift.value + route->to.y - plane.height, route->lift.velocity};
    amb_route_stand(route, route->to, plane);
    route->wary = AMB_WARY_SWINGS;
    route->lift = lift;
}

float amb_route_climb(const amb_route *route) {
    if (!route->stepped) {
        return 0;
    }
    return route->crest > 2 * edge_clearance ? edge_clearance - route->crest : route->to.y - route->from.y;
}
