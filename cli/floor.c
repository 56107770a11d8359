#include "floor.h"

/* Metres from the triangle's middle to its nearest edge, about. A query that goes further than this before it
 * comes down misses the floor; a larger triangle makes sweeps less exact. */
static const float reach = 40;

static amble_point over_middle(amble_point point) {
    return (amble_point){0, point.y, 0};
}

/* Leaves in `hit` whichever was met first, or is deeper. */
static bool first_of(bool met, amble_hit *hit, bool met_floor, const amble_hit *floor_hit) {
    if (met_floor && (!met || floor_hit->share < hit->share ||
                      (floor_hit->share == hit->share && floor_hit->depth > hit->depth))) {
        *hit = *floor_hit;
    }
    return met || met_floor;
}

static bool cast_ray(void *user, amble_point from, amble_vec3 travel, amble_hit *hit) {
    const endless_floor *ground = user;
    amble_hit own = {0};
    return first_of(ground->above.cast_ray(ground->above.user, from, travel, hit), hit,
                    ground->own.cast_ray(ground->own.user, over_middle(from), travel, &own), &own);
}

static bool sweep_sphere(void *user, amble_point centre, float radius, amble_vec3 travel, amble_hit *hit) {
    const endless_floor *ground = user;
    amble_hit own = {0};
    return first_of(ground->above.sweep_sphere(ground->above.user, centre, radius, travel, hit), hit,
                    ground->own.sweep_sphere(ground->own.user, over_middle(centre), radius, travel, &own),
                    &own);
}

static bool sweep_capsule(void *user, amble_point centre, float length, float radius, amble_vec3 travel,
                          amble_hit *hit) {
    const endless_floor *ground = user;
    amble_hit own = {0};
    return first_of(
        ground->above.sweep_capsule(ground->above.user, centre, length, radius, travel, hit), hit,
        ground->own.sweep_capsule(ground->own.user, over_middle(centre), length, radius, travel, &own), &own);
}

bool floor_open(endless_floor *ground, const backend *engine, amble_physics *physics, amble_error *error) {
    *ground = (endless_floor){.engine = engine, .above = *physics};
    ground->level = engine->create(&ground->own, error);
    const amble_vec3 corners[] = {{-2 * reach, 0, -reach}, {0, 0, 2 * reach}, {2 * reach, 0, -reach}};
    const uint32_t indices[] = {0, 1, 2};
    amble_triangles triangle;
    amble_triangles_defaults(&triangle, sizeof triangle);
    triangle.vertex_count = triangle.index_count = 3;
    triangle.vertices = corners;
    triangle.indices = indices;
    amble_physics_defaults(physics, sizeof *physics);
    physics->user = ground;
    physics->cast_ray = cast_ray;
    physics->sweep_sphere = sweep_sphere;
    physics->sweep_capsule = sweep_capsule;
    return ground->level && engine->add(ground->level, &triangle, error);
}

void floor_close(endless_floor *ground) {
    if (ground->level) {
        ground->engine->destroy(ground->level);
    }
}
