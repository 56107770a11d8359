/* Joins a foot's hold to its route: the hold says when and where it would land, the route says where it can,
 * and the hold takes it there. */
#include "drive/footing.h"

/* Radians of pitch at which a foot lands, a riser above and a riser below the one that it left: flat going
 * up, and toes first going down. `riser` is in leg lengths. */
static const float climbing_pitch = 0.0f;
static const float descending_pitch = 0.4f;
static const float riser = 0.16f;
/* Going down, the foot runs ahead of the clip by this share of its way, until this share of its swing. */
static const float descending_lead = 0.12f;
static const float unneeded_lift = 0.7f;
static const float lead_until = 0.62f;
/* Going up it hangs back likewise, so that it rises before its toes meet the riser. */
static const float climbing_lag = 0.14f;
static const float lag_until = 0.36f;

/* In leg lengths: a standing foot whose ground is further than this from where it was planned has lost it. */
static const float lost_ground = 0.055f;
static const float landing_reach = 0.98f; /* leg lengths from hip to ankle, that a landing may ask */
/* A standing leg reaches this much further by its heel, and is judged this many seconds ahead. */
static const float heel_reach = 0.03f;
static const float reach_foresight = 0.1f;
static const float clearing_speed = 0.7f; /* metres a second */
static const float longest_foresight = 1; /* seconds */

/* In the air the feet are drawn up by this many leg lengths and radians, until it falls this fast. */
static const float tucked_height = 0.16f;
static const float tucked_pitch = 0.45f;
static const float reaching_fall = 2.5f;
static const float tucking_seconds = 0.25f;

/* One foot's part of the footing. */
typedef struct tread {
    const amb_stepped *step;
    amb_foot_step *foot;
    amb_route *route;
    amb_plane *ground;
    amb_surveyor surveyor;
    const amb_sole *sole;
    amble_vec3 print;
} tread;

/* Moves the foot as it was at the last step, with nothing felt of it. */
static void carry(tread *at, amble_vec3 by, float turn) {
    amb_foot *foot = &at->foot->before;
    amb_spring *offsets = at->foot->hold->offsets;
    amble_vec3 ankle = foot->ankle;
    at->print = vec3_add(at->print, vec3_flat(by));
    foot->yaw += turn;
    amb_foot_put(at->sole, foot, at->print);
    at->foot->was = amb_footprint_of(at->sole, foot);
    offsets[AMB_X].value += foot->ankle.x - ankle.x;
    offsets[AMB_Z].value += foot->ankle.z - ankle.z;
    offsets[AMB_YAW].value += turn;
    at->route->from = vec3_add(at->route->from, by);
    at->route->to = vec3_add(at->route->to, by);
}

static void settle(tread *at) {
    amb_foothold_wish wish = {
        .print = vec3_flat(at->print), .yaw = at->foot->before.yaw, .chosen = vec3_flat(at->print)};
    amble_vec3 print;
    *at->ground = amb_ground_foothold(&at->surveyor, at->sole, &wish, &print);
    carry(at, vec3_flat(vec3_sub(print, at->print)), 0);
    amb_route_stand(at->route, print, *at->ground);
}

/* A foot's heel and the tips of its toes, as if on level ground. */
static void find_ends(const tread *at, amble_vec3 ends[2]) {
    const amb_foot *foot = &at->foot->before;
    amble_quat rotation = amb_foot_rotation(foot);
    amble_vec3 toes =
        vec3_yaw((amble_vec3){0, at->sole->heel.y - at->sole->ball.y, at->sole->toes}, at->foot->was.yaw);
    ends[0] = vec3_add(foot->ankle, quat_rotate(rotation, at->sole->heel));
    ends[1] = vec3_add(vec3_add(foot->ankle, quat_rotate(rotation, at->sole->ball)), toes);
}

/* How far the ground is above a point of the foot, past what its own ground explains. */
static float buried(const tread *at, amble_vec3 point) {
    float height = at->ground->height + amb_plane_rise(*at->ground, vec3_sub(point, at->print));
    amb_spot_height spot = amb_ground_at(&at->surveyor, (amble_vec3){point.x, height, point.z});
    return spot.found ? spot.plane.height - height - amb_max(point.y, 0) : -INFINITY;
}

/* Slides a standing foot out of a riser that it has turned or slipped into. */
static void clear_risers(tread *at) {
    amble_vec3 ends[2];
    find_ends(at, ends);
    float least = lost_ground * at->foot->build->leg;
    int32_t way = (buried(at, ends[0]) > least) - (buried(at, ends[1]) > least);
    if (way != 0) {
        carry(
            at,
            vec3_yaw((amble_vec3){0, 0, (float)way * clearing_speed * at->foot->seconds}, at->foot->was.yaw),
            0);
    }
}

static float floor_under(const tread *at, float seconds_left) {
    amble_vec3 ends[2];
    find_ends(at, ends);
    amble_vec3 ahead =
        vec3_scale(vec3_flat(at->foot->hold->slip), amb_min(AMB_WARY_SECONDS, seconds_left / 3));
    float deepest = -INFINITY;
    for (size_t end = 0; end < 2; end++) {
        deepest = amb_max(deepest, buried(at, vec3_add(ends[end], ahead)));
        deepest = amb_max(deepest, buried(at, ends[end]));
    }
    return at->ground->height + deepest;
}

/* A foot that stands goes with its own ground, which need not be the place's; and finds out if it has lost
 * it. */
static void feel_ground(tread *at) {
    const amb_stepped *step = at->step;
    amble_vec3 middle = vec3_yaw((amble_vec3){0, 0, at->sole->ball.z / 2}, at->foot->was.yaw);
    amb_plane expected = {at->route->to.y, at->route->slope_x, at->route->slope_z};
    amble_vec3 point = vec3_add(vec3_flat(at->print), middle);
    point.y = expected.height + amb_plane_rise(expected, middle);
    amb_spot_height spot = amb_ground_at(&at->surveyor, point);
    amble_vec3 platform =
        vec3_add_scaled(step->platform_velocity, (amble_vec3){point.z, 0, -point.x}, step->platform_turning);
    amble_vec3 drift = spot.found ? vec3_sub(spot.velocity, platform) : VEC3_ZERO;
    if (vec3_dot(drift, drift) > 1e-4f) {
        carry(at, vec3_scale(drift, step->seconds), (spot.turning - step->platform_turning) * step->seconds);
        point.y += drift.y * step->seconds;
    }
    if (at->route->wary && at->foot->holding && !at->foot->hold->excused) {
        clear_risers(at);
    }
    if (!spot.found || fabsf(spot.plane.height - point.y) > lost_ground * at->foot->build->leg) {
        at->foot->misplaced = spot.found || fabsf(point.y) > 0;
        spot.plane.height = spot.found ? spot.plane.height - amb_plane_rise(spot.plane, middle) : 0;
        amb_route_mend(at->route, spot.plane);
    }
}

/* A foot that has just stepped is as well placed as a step can make it. */
static void excuse_if_best(const tread *at) {
    amb_foot_step *foot = at->foot;
    bool tried = foot->hold->tried && foot->hold->held;
    foot->hold->tried = foot->hold->tried && !tried;
    foot->misplaced = foot->misplaced && !tried;
    if (!amb_hold_stands_astray(foot)) {
        return;
    }
    amble_vec3 landing = vec3_add(amb_foot_print(at->sole, &foot->performed), amb_hold_goal(foot).shift);
    if ((tried && at->route->shifted) ||
        !amb_route_could_better(at->route, &at->surveyor, at->sole, landing, foot->performed.yaw)) {
        amb_hold_excuse(foot);
        at->route->wary = AMB_WARY_SWINGS;
    }
}

/* The clip's foot as it will land, about the place as it is now. */
static amb_foot foresee(const amb_footing *footing, const tread *at, amb_cursor cursor, int32_t side,
                        float seconds, amble_vec3 *hip) {
    const amb_drive *drive = at->step->drive;
    const amb_cast *cast = at->step->context->cast;
    float turn = drive->travel.y * seconds;
    amb_footwork then = amb_footing_performed(cast, amb_cursor_after(cast, cursor, seconds), footing->stride,
                                              footing->now.yaw + turn);
    amble_vec3 velocity = vec3_yaw(vec3_flat(drive->travel), amb_sincos(turn / 2));
    /* It is taken to gain or lose speed as the clip does. */
    amble_vec3 gained =
        vec3_sub(vec3_yaw(vec3_flat(then.travel), amb_sincos(footing->now.yaw)), vec3_flat(drive->performed));
    velocity =
        amb_follows_place(at->step->context->tuning) ? velocity : vec3_add_scaled(velocity, gained, 0.5f);
    amb_foot foot = then.feet[side];
    amble_vec3 body = vec3_add_scaled(at->step->context->gap, velocity, seconds);
    foot.ankle = vec3_add(foot.ankle, body);
    *hip = vec3_add_scaled(vec3_add(then.pelvis, body), at->foot->outward,
                           cast->build->offsets[AMBLE_ROLE_LEFT_UPPER_LEG].x);
    return foot;
}

/* How much higher a hip could be, and still reach an ankle. */
static float headroom(amble_vec3 ankle, amble_vec3 hip, float reach) {
    amble_vec3 across = vec3_flat(vec3_sub(ankle, hip));
    return ankle.y + sqrtf(amb_max(reach * reach - vec3_dot(across, across), reach * reach / 2)) - hip.y;
}

/* Turns the hold's goal toward the route's foothold, and notes how low the hip must be to reach it. */
static void aim(const tread *at, const amb_foot *performed, amble_vec3 hip, amb_foot_goal *goal) {
    amb_route *route = at->route;
    float risers = amb_clamp(amb_route_climb(route) / (riser * at->foot->build->leg), -1, 1);
    amb_foot landing = *performed;
    landing.pitch = amb_lerp(
        landing.pitch, amb_max(landing.pitch, risers > 0 ? climbing_pitch : descending_pitch), fabsf(risers));
    amb_foot_put(at->sole, &landing,
                 (amble_vec3){route->to.x, amb_foot_print(at->sole, performed).y, route->to.z});
    float reach = amb_max(vec3_distance(hip, performed->ankle), landing_reach * at->foot->build->leg);
    route->ceiling = headroom(landing.ankle, hip, reach);
    if (!route->shifted && !route->stepped) {
        return;
    }
    goal->shift = vec3_sub(landing.ankle, performed->ankle);
    goal->pitch = landing.pitch - performed->pitch;
    goal->exact = route->phase > lead_until;
    float until = risers < 0 ? lead_until : lag_until;
    if (risers != 0 && route->phase < until) {
        amble_vec3 way = vec3_limit(vec3_flat(vec3_sub(route->to, route->from)), at->foot->build->leg);
        goal->shift =
            vec3_add_scaled(goal->shift, way, -risers * (risers < 0 ? descending_lead : climbing_lag));
        /* Going down, the ground falls away under the foot, so it needs less of the clip's own lift. */
        goal->shift.y +=
            amb_min(risers, 0) * unneeded_lift * amb_foot_print(at->sole, &at->foot->performed).y;
        goal->seconds *= (until - route->phase) / (1 - route->phase);
    }
}

static void swing(const amb_footing *footing, tread *at, amb_cursor cursor, int32_t side) {
    amb_foot_step *foot = at->foot;
    amb_foot_goal goal = amb_hold_goal(foot);
    bool early = foot->down && foot->hold->stepping == 0;
    float left = early ? amb_cursor_next_landing(at->step->context->cast, cursor, side) : goal.seconds;
    amb_swing swung = {.print = at->print,
                       .velocity = vec3_flat(foot->hold->slip),
                       .seconds_left = amb_min(left, longest_foresight),
                       .seconds = foot->seconds};
    amb_foot performed = foot->performed;
    amble_vec3 hip = VEC3_ZERO;
    bool foreseen = amb_route_needs_landing(at->route, foot->seconds);
    if (foreseen) {
        performed = foresee(footing, at, cursor, side, swung.seconds_left, &hip);
        swung.landing = vec3_add(amb_foot_print(at->sole, &performed), goal.shift);
        swung.yaw = performed.yaw;
    }
    swung.floor = at->route->wary ? floor_under(at, swung.seconds_left) : -INFINITY;
    amb_route_swing(at->route, &at->surveyor, at->sole, &swung, at->ground);
    if (foreseen) {
        aim(at, &performed, hip, &goal);
        bool edges = at->route->stepped || at->route->shifted || foot->drive->outlook.riser > 0;
        at->route->wary = edges ? AMB_WARY_SWINGS : at->route->wary;
    }
    amb_hold_swing(foot, &goal);
}

static void note_standing_reach(const tread *at) {
    const amb_foot_step *foot = at->foot;
    amble_vec3 hip =
        vec3_add_scaled(foot->hip, vec3_flat(foot->drive->travel), amb_min(foot->change, reach_foresight));
    at->route->seconds_left = foot->change;
    at->route->ceiling = headroom(foot->before.ankle, hip, (1 + heel_reach) * foot->build->leg);
}

/* `under` is the ground that it is carried over, about the place. */
static void float_foot(tread *at, amb_plane under) {
    float tuck =
        amb_drive_is_overruled(at->step->drive) ? 0 : amb_smoothstep(-reaching_fall, 0, at->step->rising);
    amb_foot_goal goal = amb_hold_goal(at->foot);
    goal.shift.y = tuck * tucked_height * at->foot->build->leg;
    goal.pitch = tuck * tucked_pitch * amb_smoothstep(1, 0, at->foot->performed.pitch);
    goal.seconds = tucking_seconds;
    amb_route_rest(at->route, at->print, at->foot->seconds, at->ground);
    under.height += amb_plane_rise(under, at->print);
    amb_route_mend(at->route, under);
    amb_hold_swing(at->foot, &goal);
}

void amb_tread(amb_footing *footing, const amb_stepped *step, amb_cursor cursor, int32_t side,
               const amb_plane *lie, amb_foot_step *foot) {
    foot->was = amb_footprint_of(&foot->build->sole, &foot->before);
    tread at = {step,
                foot,
                &footing->routes[side],
                &footing->now.grounds[side],
                amb_surveyor_for(step->physics, step->place, foot->build),
                &foot->build->sole,
                foot->was.print};
    bool grounded = step->physics && !step->drive->airborne && !lie;
    if (grounded && footing->unsettled) {
        settle(&at);
    } else if (grounded && !at.route->swinging) {
        feel_ground(&at);
    }
    if (grounded) {
        excuse_if_best(&at);
    }
    foot->placed = at.route->shifted || foot->hold->excused;

    amb_hold_decide(foot);
    /* A foot that the clip has down is on its ground, even before it is low enough to hold. */
    bool stands = foot->hold->held || (foot->down && !foot->hold->let_go && foot->hold->stepping == 0);
    if (step->drive->airborne || lie) {
        float_foot(&at, lie ? *lie : (amb_plane){0});
        return;
    }
    if (grounded && !stands) {
        swing(footing, &at, cursor, side);
        return;
    }
    if (!amb_route_is_idle(at.route, at.ground, step->context->physics)) {
        if (!grounded) {
            amb_plane floor = step->floor;
            floor.height = amb_plane_rise(floor, at.route->to);
            amb_route_mend(at.route, floor);
        }
        amb_route_rest(at.route, at.print, foot->seconds, at.ground);
        note_standing_reach(&at);
    }
    if (foot->hold->held && foot->holding) {
        amb_hold_grip(foot);
        return;
    }
    amb_foot_goal goal = amb_hold_goal(foot);
    if (grounded) {
        goal.shift = (amble_vec3){foot->hold->offsets[AMB_X].value, 0, foot->hold->offsets[AMB_Z].value};
    }
    amb_hold_swing(foot, &goal);
}
