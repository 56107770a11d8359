#include "world/walls.h"

#include "base/maths.h"

/* A body is allowed the speed from which this many metres a second squared stop it.
 * Gentler begins to slow further off; harder leaves more to the walker, which stops it dead. */
static const float braking = 2;
static const float furthest_reach = 12; /* metres */

/* Metres from a wall at which a body aims to stop, and within which one that has stopped stays so. */
static const float stopping_gap = 0.17f;
static const float staying_gap = 0.45f;

/* The share of its speed that a body must keep along a wall, to walk along it rather than stop: it is the
 * sine of the angle from head on. One that has stopped needs more. */
static const float least_slide = 0.5f;
static const float least_slide_again = 0.6f;

static const float same_wall = 0.94f; /* the cosine between two normals */

/* Metres a second that the place leans on a felt wall, and the metres by which it must give to be gone. */
static const float leaning_speed = 0.2f;
static const float given_way = 0.04f;

float amb_walls_reach(float speed, float reaction) {
    return amb_min(staying_gap + speed * (reaction + speed / (2 * braking)), furthest_reach);
}

static int32_t find(const amb_walls *walls, int32_t count, amble_vec3 normal) {
    int32_t at = 0;
    while (at < count && vec3_dot(walls->items[at].normal, normal) < same_wall) {
        at++;
    }
    return at;
}

void amb_walls_see(amb_walls *walls, amb_wall wall) {
    if (walls->count < AMB_MOST_WALLS && find(walls, walls->count, wall.normal) == walls->count) {
        walls->items[walls->count++] = wall;
    }
}

void amb_walls_feel(amb_walls *walls, amble_vec3 normal) {
    int32_t at = amb_min_int(find(walls, walls->felt, normal), AMB_MOST_WALLS - 1);
    walls->items[at] = (amb_wall){normal, 0};
    walls->count = walls->felt = (uint8_t)amb_max_int(walls->felt, at + 1);
}

void amb_walls_shift(amb_walls *walls, amble_vec3 moved) {
    for (int32_t i = 0; i < walls->count; i++) {
        walls->items[i].distance += vec3_dot(moved, walls->items[i].normal);
    }
}

void amb_walls_prune(amb_walls *walls, amble_vec3 wish) {
    uint8_t kept = 0;
    for (int32_t i = 0; i < walls->felt; i++) {
        amb_wall wall = walls->items[i];
        if (vec3_dot(wish, wall.normal) < 0 && wall.distance > -given_way && wall.distance < staying_gap) {
            walls->items[kept++] = wall;
            wish = vec3_reject(wish, wall.normal);
        }
    }
    walls->count = kept < walls->felt ? kept : walls->count;
    walls->felt = kept;
}

amble_vec3 amb_wall_slide(amble_vec3 normal, amble_vec3 going, bool halted) {
    amble_vec3 along = vec3_reject(going, normal);
    return vec3_length(along) < (halted ? least_slide_again : least_slide) * vec3_length(going) ? VEC3_ZERO
                                                                                                : along;
}

/* Whether to slide along one wall would take the wish into the other, or nowhere. */
static bool is_dead_end(const amb_walls *walls, int32_t at, amble_vec3 wish) {
    amble_vec3 along = amb_wall_slide(walls->items[at].normal, wish, walls->halted);
    return vec3_dot(along, along) == 0 || (at > 0 && vec3_dot(along, walls->items[0].normal) < 0);
}

amble_vec3 amb_walls_allow(const amb_walls *walls, amble_vec3 wish, float reaction) {
    const float lost = braking * reaction;
    amble_vec3 velocity = wish;
    for (int32_t i = 0; i < walls->count; i++) {
        const amb_wall *wall = &walls->items[i];
        float room = amb_max(wall->distance - (walls->halted ? staying_gap : stopping_gap), 0);
        float allowed = amb_max(sqrtf(lost * lost + 2 * braking * room) - lost, 0);
        float approach = -vec3_dot(velocity, wall->normal);
        if (approach > allowed) {
            velocity = is_dead_end(walls, i, wish)
                           ? vec3_scale(velocity, allowed / approach)
                           : vec3_add_scaled(velocity, wall->normal, approach - allowed);
        }
    }
    return velocity;
}

amble_vec3 amb_walls_lean(const amb_walls *walls, amble_vec3 velocity) {
    for (int32_t i = 0; i < walls->felt; i++) {
        amble_vec3 normal = walls->items[i].normal;
        velocity = vec3_add_scaled(velocity, normal, -amb_max(vec3_dot(velocity, normal) + leaning_speed, 0));
    }
    return velocity;
}
