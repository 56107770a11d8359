#include "physics/stride.h"

#include "base/maths.h"

/* Metres that the capsule stops short of a wall, so that the next sweep starts in the open. */
#define SKIN 0.004f

/* Metres. From nearer than half of this it backs off to this, since not every physics can slide in touch. */
#define HAIR 0.0005f

/* Metres. What is left of a blocked move is dropped if it is shorter, so that rounding makes no creep. */
#define NO_MOVE 5e-6f

/* A normal whose level part is shorter belongs to a floor or a ceiling, and gives no way to slide. */
#define LEAST_LEAN 0.05f

/* The same for an overlap, where a push along the level part would be long. */
#define LEAST_PUSH 0.3f

/* The share of its radius that a crushed walker keeps for the rest of the step, so that it can walk out. */
#define CRUSHED 0.25f

/* The least move along a normal, for something that is `gap` away. It never backs off to the whole skin,
 * which would shake a walker that leans on a wall. */
static float least_move(float gap) {
    return gap < HAIR / 2 ? HAIR - gap : -amb_max(gap - SKIN, 0);
}

/* Sweeps a skin further than the move. The hit's share is of the move itself, so it may be over 1. */
static amb_outcome sweep_move(const amb_stance *stance, amble_vec3 move, amble_hit *hit) {
    float length = vec3_length(move);
    float stretch = length > 1e-7f ? 1 + SKIN / length : 0;
    if (!amb_stance_sweep(stance, vec3_scale(move, stretch), hit)) {
        return AMB_CLEAR;
    }
    hit->share *= stretch;
    return hit->depth > 0 ? AMB_INSIDE : stretch > 0 ? AMB_BLOCKED : AMB_CLEAR;
}

static amb_bound dead_stop(amble_vec3 across) {
    return (amb_bound){vec3_direction(vec3_scale(across, -1), VEC3_Z), 0};
}

/* The level plane for something that the capsule met. */
static amb_bound wall_bound(amble_vec3 move, const amble_hit *hit) {
    amble_vec3 across = vec3_flat(move);
    float lean = vec3_length(vec3_flat(hit->normal));
    if (lean < LEAST_LEAN) {
        return dead_stop(across);
    }
    amble_vec3 normal = vec3_scale(vec3_flat(hit->normal), 1 / lean);
    float closing = -vec3_dot(across, normal);
    if (closing < HAIR && hit->normal.y * move.y < 0 && hit->share < 1) {
        /* It is the change of height that brings it there, so it must stand further out. */
        return (amb_bound){normal, HAIR - closing - hit->normal.y * move.y * (1 - hit->share) / lean};
    }
    return (amb_bound){normal, least_move(amb_max(closing, 0) * hit->share)};
}

/* The level plane at the foot of a steep slope. False if the move comes at it from the side. */
static bool find_foot(amble_vec3 across, const amb_ground *slope, amb_bound *foot) {
    amble_vec3 downhill = vec3_flat(slope->normal);
    float lean = vec3_length(downhill);
    if (slope->kind != AMB_GROUND_STEEP || lean < LEAST_LEAN) {
        return false;
    }
    amble_vec3 normal = vec3_scale(downhill, 1 / lean);
    float closing = -vec3_dot(across, normal);
    /* If the way to it leads down, the foot is not known, and is found by halving. */
    float gap = slope->height < 0 ? closing / 2 : closing - slope->height * slope->normal.y / lean;
    *foot = (amb_bound){normal, least_move(gap)};
    return gap > -SKIN;
}

/* The level plane for the side of something too low for the capsule, and too high or steep to step on. */
static amb_bound side_bound(const amb_stance *stance, amble_vec3 across, float height) {
    amble_point from = point_add(stance->place, (amble_vec3){0, height / 2, 0});
    amble_hit side;
    return amb_cast_ray(stance->physics, from, across, &side) ? wall_bound(across, &side) : dead_stop(across);
}

/* Blocks an attempt by its ground, unless the capsule was blocked sooner. */
static void refuse_ground(const amb_stance *stance, amble_vec3 across, amb_attempt *tried) {
    amb_bound foot;
    bool slope = find_foot(across, &tried->ground, &foot);
    bool sooner = slope && foot.least * vec3_dot(across, tried->bound.normal) <
                               tried->bound.least * vec3_dot(across, foot.normal);
    if (tried->outcome == AMB_CLEAR || (tried->outcome == AMB_BLOCKED && sooner)) {
        tried->outcome = AMB_BLOCKED;
        tried->bound = slope ? foot : side_bound(stance, across, tried->ground.height);
        tried->hit = (amble_hit){.velocity = tried->ground.velocity, .turning = tried->ground.turning};
    }
}

amb_attempt amb_stride_try(const amb_stance *stance, amble_vec3 across, bool on_foot) {
    float run = vec3_length(across);
    amb_attempt tried = {.move = across};
    amb_ground *ground = &tried.ground;
    *ground = on_foot ? amb_stance_follow(stance, across) : amb_stance_probe(stance, across, 0);
    tried.move.y = ground->kind == AMB_GROUND_FIRM ? ground->height : 0;
    tried.outcome = sweep_move(stance, tried.move, &tried.hit);
    if (tried.outcome == AMB_BLOCKED) {
        tried.bound = wall_bound(tried.move, &tried.hit);
        bool short_of_it =
            tried.hit.share >= 1 && vec3_dot(across, tried.bound.normal) >= tried.bound.least - 1e-6f;
        tried.outcome = short_of_it ? AMB_CLEAR : AMB_BLOCKED;
    }
    bool uphill = ground->height > 0 || vec3_dot(ground->normal, across) < -LEAST_LEAN * run;
    bool refused = ground->kind == AMB_GROUND_HIGH || (ground->kind == AMB_GROUND_STEEP && uphill);
    if (refused && run > 0) {
        refuse_ground(stance, across, &tried);
    }
    return tried;
}

/* Moves the capsule out of what it is in: aside from a wall, and up from a floor. Under a ceiling it ducks
 * for the rest of the step. False if it is crushed between things. */
static bool escape(amb_stance *stance, amble_hit hit) {
    amble_point start = stance->place;
    amble_point middle =
        point_add(start, (amble_vec3){0, stance->centre, 0}); /* never taken through a wall */
    amble_vec3 shift = VEC3_ZERO;
    amb_bounds bounds = {0};
    for (int32_t i = 0; i < AMB_MOST_BOUNDS; i++) {
        float lean = vec3_length(vec3_flat(hit.normal));
        float depth = hit.depth + HAIR;
        if (lean < LEAST_PUSH && hit.normal.y < 0) {
            stance->length = amb_max(stance->length + depth / hit.normal.y, 0);
        } else {
            amb_bound plane = {VEC3_Y, depth};
            if (lean >= LEAST_PUSH) {
                plane = (amb_bound){vec3_scale(vec3_flat(hit.normal), 1 / lean),
                                    amb_min(depth / lean, stance->radius + HAIR)};
            }
            plane.least += vec3_dot(shift, plane.normal);
            if (!amb_bounds_add(&bounds, plane, VEC3_ZERO, &shift) ||
                vec3_length(shift) > stance->length + 3 * stance->radius ||
                amb_cast_ray(stance->physics, middle, vec3_flat(shift), &hit)) {
                break;
            }
            stance->place = point_add(start, shift);
        }
        if (sweep_move(stance, VEC3_ZERO, &hit) == AMB_CLEAR) {
            return true;
        }
    }
    stance->place = start;
    return false;
}

amb_walker_stride amb_stride_across(amb_stance *stance, amble_vec3 wish, bool on_foot) {
    amb_attempt tried = amb_stride_try(stance, wish, on_foot);
    bool hindered = tried.outcome != AMB_CLEAR;
    if (tried.outcome == AMB_INSIDE) {
        if (!escape(stance, tried.hit)) {
            stance->radius *= CRUSHED;
            if (sweep_move(stance, VEC3_ZERO, &tried.hit) == AMB_INSIDE) {
                escape(stance, tried.hit);
            }
        }
        tried = amb_stride_try(stance, wish, on_foot);
    }
    amb_bounds bounds = {0};
    amble_vec3 move;
    while (tried.outcome == AMB_BLOCKED && amb_bounds_add(&bounds, tried.bound, wish, &move) &&
           vec3_length(move) <= vec3_length(wish) + stance->radius) {
        tried = amb_stride_try(stance, vec3_length(move) < NO_MOVE ? VEC3_ZERO : move, on_foot);
    }
    if (tried.outcome != AMB_CLEAR) {
        tried.move = VEC3_ZERO;
        tried.ground = amb_stance_support(stance, VEC3_ZERO, on_foot ? stance->step : 0);
    }
    stance->place = point_add(stance->place, tried.move);
    return (amb_walker_stride){.ground = tried.ground, .hindered = hindered};
}

/* Tries a move that is mostly a fall or a rise. Its planes lean, so that it slides off what it comes down on.
 */
static amb_attempt try_upright(const amb_stance *stance, amble_vec3 move, bool falling) {
    amb_attempt tried = {.move = move};
    amb_ground *ground = &tried.ground;
    if (falling) {
        *ground = amb_stance_support(stance, vec3_flat(move), -move.y);
        tried.move.y = ground->kind == AMB_GROUND_FIRM ? ground->height : move.y;
    }
    tried.outcome = sweep_move(stance, tried.move, &tried.hit);
    if (tried.outcome == AMB_BLOCKED) {
        float closing = -vec3_dot(tried.move, tried.hit.normal);
        tried.bound = (amb_bound){tried.hit.normal, least_move(amb_max(closing, 0) * tried.hit.share)};
        bool short_of_it = tried.hit.share >= 1 && -closing >= tried.bound.least - 1e-6f;
        tried.outcome = short_of_it ? AMB_CLEAR : AMB_BLOCKED;
    }
    if (tried.outcome == AMB_CLEAR && ground->kind == AMB_GROUND_STEEP) {
        float gap = -vec3_dot(ground->normal, (amble_vec3){move.x, ground->height, move.z});
        tried.outcome = AMB_BLOCKED;
        tried.bound = (amb_bound){ground->normal, HAIR - gap};
        tried.hit = (amble_hit){.velocity = ground->velocity, .turning = ground->turning};
    }
    return tried;
}

amb_walker_stride amb_stride_upright(amb_stance *stance, float rise) {
    amble_vec3 wish = {0, rise, 0};
    amb_attempt tried = try_upright(stance, wish, rise < 0);
    amb_walker_stride stride = {.hindered = tried.outcome != AMB_CLEAR};
    amb_bounds bounds = {0};
    amble_hit last = tried.hit;
    amble_vec3 move;
    while (tried.outcome == AMB_BLOCKED && amb_bounds_add(&bounds, tried.bound, wish, &move)) {
        last = tried.hit;
        tried = try_upright(stance, move, rise < 0);
    }
    if (tried.outcome != AMB_CLEAR) {
        tried = (amb_attempt){0};
    }
    stance->place = point_add(stance->place, tried.move);
    stride.ground = tried.ground;
    if (stride.hindered && tried.ground.kind != AMB_GROUND_FIRM) {
        /* A slide makes the square of its slope's sine. One plane holds it only if level; a crease holds it
         * as ground of that slope would. */
        float sine = bounds.count > 1 || rise > 0 ? stance->steepest.sine : LEAST_LEAN;
        stride.stopped = fabsf(tried.move.y) < 0.9f * sine * sine * fabsf(rise);
        stride.ground = (amb_ground){.velocity = last.velocity, .turning = last.turning};
    }
    return stride;
}
