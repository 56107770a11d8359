/* A game's own physics: it tries every triangle, by the textbook's closed forms. It shares no geometry with
 * the built-in level, so each checks the other. */
#include "support/back_end.h"

#include "physics/wide.h"
#include "support.h"

#include <stdlib.h>

enum { MOST_BODIES = 64 };

typedef struct body {
    amble_vec3 *corners;
    int32_t corner_count;
    amble_point position;
    amble_quat rotation;
    amble_vec3 velocity, spin;
} body;

typedef struct game {
    body bodies[MOST_BODIES];
    size_t count;
} game;

/* The sphere or the ray starts at the origin. */
typedef struct query {
    amb_wide travel;
    double radius;
    double share, distance;
    amb_wide away, point; /* toward the sphere's centre, and on the triangle */
    bool met;
} query;

typedef void triangle_test(query *asked, const amb_wide corners[3]);

static amb_wide unit(amb_wide v) {
    return wide_scale(v, 1 / sqrt(wide_dot(v, v)));
}

/* On the origin's side. */
static amb_wide facing_normal(const amb_wide corners[3]) {
    amb_wide normal = unit(wide_cross(wide_sub(corners[1], corners[0]), wide_sub(corners[2], corners[0])));
    return wide_scale(normal, wide_dot(normal, corners[0]) > 0 ? -1 : 1);
}

static bool is_over(const amb_wide corners[3], amb_wide normal, amb_wide point) {
    int32_t ahead = 0;
    int32_t behind = 0;
    for (size_t i = 0; i < 3; i++) {
        amb_wide across = unit(wide_cross(normal, wide_sub(corners[(i + 1) % 3], corners[i])));
        double side = wide_dot(across, wide_sub(point, corners[i]));
        ahead += side > 1e-6;
        behind += side < -1e-6;
    }
    return ahead == 0 || behind == 0;
}

static void meet(query *asked, double share, amb_wide point, amb_wide away) {
    if (share >= 0 && share <= asked->share) {
        *asked = (query){asked->travel, asked->radius, share, 0, away, point, true};
    }
}

static void sweep_face(query *asked, const amb_wide corners[3]) {
    amb_wide normal = facing_normal(corners);
    double closing = -wide_dot(normal, asked->travel);
    double share = closing > 1e-9 ? (-wide_dot(normal, corners[0]) - asked->radius) / closing : -1;
    amb_wide point = wide_add_scaled(wide_scale(asked->travel, share), normal, -asked->radius);
    if (share >= 0 && share <= asked->share && is_over(corners, normal, point)) {
        meet(asked, share, point, normal);
    }
}

/* Against an edge of this length, or with a direction of zero against its first corner. */
static void sweep_line(query *asked, amb_wide start, amb_wide along, double length) {
    amb_wide apart = wide_add_scaled(start, along, -wide_dot(start, along));
    amb_wide travel = wide_add_scaled(asked->travel, along, -wide_dot(asked->travel, along));
    double a = wide_dot(travel, travel);
    double b = wide_dot(travel, apart);
    double square = b * b - a * (wide_dot(apart, apart) - asked->radius * asked->radius);
    if (a > 0 && square >= 0) {
        double share = (b - sqrt(square)) / a;
        amb_wide centre = wide_scale(asked->travel, share);
        double at = wide_dot(wide_sub(centre, start), along);
        amb_wide point = wide_add_scaled(start, along, at);
        meet(asked, at >= 0 && at <= length ? share : -1, point, wide_sub(centre, point));
    }
}

static void sweep_triangle(query *asked, const amb_wide corners[3]) {
    sweep_face(asked, corners);
    for (size_t i = 0; i < 3; i++) {
        amb_wide edge = wide_sub(corners[(i + 1) % 3], corners[i]);
        sweep_line(asked, corners[i], unit(edge), sqrt(wide_dot(edge, edge)));
        sweep_line(asked, corners[i], (amb_wide){0}, 0);
    }
}

static void come_near(query *asked, amb_wide point) {
    double distance = sqrt(wide_dot(point, point));
    if (distance < asked->distance) {
        *asked = (query){.distance = distance, .away = wide_scale(point, -1), .point = point, .met = true};
    }
}

static void overlap_triangle(query *asked, const amb_wide corners[3]) {
    amb_wide normal = facing_normal(corners);
    amb_wide foot = wide_scale(normal, wide_dot(normal, corners[0]));
    if (is_over(corners, normal, foot)) {
        come_near(asked, foot);
    }
    for (size_t i = 0; i < 3; i++) {
        amb_wide edge = wide_sub(corners[(i + 1) % 3], corners[i]);
        double along = -wide_dot(corners[i], edge) / wide_dot(edge, edge);
        come_near(asked, wide_add_scaled(corners[i], edge, fmin(fmax(along, 0), 1)));
    }
}

static bool ask(const game *world, amble_point from, query *asked, triangle_test *test, amble_hit *hit) {
    bool met = false;
    for (const body *one = world->bodies; one < world->bodies + world->count; one++) {
        amb_wide middle = wide_sub(one->position, from);
        asked->met = false;
        for (int32_t i = 0; i < one->corner_count; i += 3) {
            amb_wide corners[3];
            for (int32_t k = 0; k < 3; k++) {
                corners[k] = point_add(middle, quat_rotate(one->rotation, one->corners[i + k]));
            }
            test(asked, corners);
        }
        if (asked->met) {
            amble_vec3 swing = vec3_cross(one->spin, point_sub(asked->point, middle));
            *hit = (amble_hit){.share = (float)asked->share,
                               .normal = vec3_direction(wide_narrow(asked->away), VEC3_Y),
                               .velocity = vec3_add(one->velocity, swing),
                               .turning = one->spin.y};
            met = true;
        }
    }
    return met;
}

static bool cast_ray(void *world, amble_point from, amble_vec3 travel, amble_hit *hit) {
    return ask(world, from, &(query){.travel = wide_from(travel), .share = 1}, sweep_face, hit);
}

static bool sweep_sphere(void *world, amble_point centre, float radius, amble_vec3 travel, amble_hit *hit) {
    query near = {.distance = (double)radius + 1e-6};
    if (ask(world, centre, &near, overlap_triangle, hit) && near.distance < (double)radius - 0.001) {
        hit->depth = radius - (float)near.distance;
        return true;
    }
    query swept = {.travel = wide_from(travel), .radius = near.distance - 1e-6, .share = 1};
    return ask(world, centre, &swept, sweep_triangle, hit);
}

static void *create(void) {
    game *world = calloc(1, sizeof *world);
    assert_non_null(world);
    return world;
}

static void take_away(void *world, uint64_t solid) {
    body *one = &((game *)world)->bodies[solid - 1];
    free(one->corners);
    *one = (body){0};
}

static void destroy(void *world) {
    for (size_t i = 0; i < MOST_BODIES; i++) {
        take_away(world, i + 1);
    }
    free(world);
}

static uint64_t add(void *user, const amble_triangles *triangles, bool moving) {
    (void)moving;
    game *world = user;
    assert_true(world->count < MOST_BODIES);
    body *one = &world->bodies[world->count];
    *one = (body){.corners = calloc((size_t)triangles->index_count, sizeof *one->corners),
                  .corner_count = triangles->index_count,
                  .position = triangles->position,
                  .rotation = triangles->rotation};
    assert_non_null(one->corners);
    for (int32_t i = 0; i < one->corner_count; i++) {
        one->corners[i] = triangles->vertices[triangles->indices[i]];
    }
    return ++world->count;
}

static void move(void *world, uint64_t solid, amble_point position, amble_quat rotation, float seconds) {
    body *one = &((game *)world)->bodies[solid - 1];
    float rate = seconds > 0 ? 1 / seconds : 0;
    one->velocity = vec3_scale(point_sub(position, one->position), rate);
    one->spin = vec3_scale(amb_quat_to_vector(quat_mul(rotation, quat_inverse(one->rotation))), rate);
    one->position = position;
    one->rotation = rotation;
}

static amble_physics get_rays(void *world) {
    return (amble_physics){.size = sizeof(amble_physics), .user = world, .cast_ray = cast_ray};
}

static amble_physics get_spheres(void *world) {
    amble_physics physics = get_rays(world);
    physics.sweep_sphere = sweep_sphere;
    return physics;
}

const back_end sphere_back_end = {"spheres", 1e-5f, true,      create,      destroy,
                                  add,       move,  take_away, get_spheres, NULL};
const back_end ray_back_end = {"rays", 1e-5f, true, create, destroy, add, move, take_away, get_rays, NULL};
