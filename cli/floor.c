#include "floor.h"

#include <math.h>

/* Metres from the triangle's middle to its nearest edge, about. A query that goes further than this before it
 * comes down misses the floor; a larger triangle makes sweeps less exact. */
static const float reach = 40;

/* Metres. Tiles are the same triangle, and lap so that the nearest holds a ragdoll far from its edges. They
 * are sunk just enough for a query to meet the endless floor first. */
static const float tile_spacing = 24, tile_depth = 2e-4f;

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

static amble_solid add_triangle(const backend *engine, void *level, amble_point middle, amble_error *error) {
    const amble_vec3 corners[] = {{-2 * reach, 0, -reach}, {0, 0, 2 * reach}, {2 * reach, 0, -reach}};
    const uint32_t indices[] = {0, 1, 2};
    amble_triangles triangle;
    amble_triangles_defaults(&triangle, sizeof triangle);
    triangle.vertex_count = triangle.index_count = 3;
    triangle.vertices = corners;
    triangle.indices = indices;
    triangle.position = middle;
    return engine->add(level, &triangle, error);
}

/* When there are too many, the one that has gone unused for longest is taken up. */
static void lay_tile(endless_floor *ground, amble_point near) {
    double spacing = (double)tile_spacing;
    amble_point middle = {spacing * round(near.x / spacing), (double)-tile_depth,
                          spacing * round(near.z / spacing)};
    floor_tile *oldest = ground->tiles;
    for (floor_tile *tile = ground->tiles; tile < ground->tiles + FLOOR_TILES && oldest->needed; tile++) {
        if (tile->solid && tile->middle.x == middle.x && tile->middle.z == middle.z) {
            tile->needed = ++ground->needs;
            return;
        }
        oldest = tile->needed < oldest->needed ? tile : oldest;
    }
    if (oldest->solid) {
        ground->engine->remove(ground->above_level, oldest->solid);
    }
    amble_solid solid = add_triangle(ground->engine, ground->above_level, middle, NULL);
    *oldest = (floor_tile){middle, solid, ++ground->needs};
}

static void *add_ragdoll(void *user, const amble_body_plan *plan, uint64_t owner, uint32_t layer) {
    const amble_physics *above = &((endless_floor *)user)->above;
    return above->add_ragdoll(above->user, plan, owner, layer);
}

static void remove_ragdoll(void *user, void *ragdoll) {
    const amble_physics *above = &((endless_floor *)user)->above;
    above->remove_ragdoll(above->user, ragdoll);
}

static void put_ragdoll(void *user, void *ragdoll, amble_point origin, const amble_part_state *parts,
                        int32_t mode) {
    endless_floor *ground = user;
    if (mode != AMBLE_RAGDOLL_LED) {
        lay_tile(ground, origin);
    }
    ground->above.put_ragdoll(ground->above.user, ragdoll, origin, parts, mode);
}

static void drive_ragdoll(void *user, void *ragdoll, const amble_muscle *muscles, float seconds) {
    const amble_physics *above = &((endless_floor *)user)->above;
    above->drive_ragdoll(above->user, ragdoll, muscles, seconds);
}

static bool read_ragdoll(void *user, void *ragdoll, amble_point origin, amble_part_state *parts) {
    endless_floor *ground = user;
    lay_tile(ground, origin);
    return ground->above.read_ragdoll(ground->above.user, ragdoll, origin, parts);
}

bool floor_open(endless_floor *ground, const backend *engine, void *level, amble_physics *physics,
                amble_error *error) {
    *ground = (endless_floor){.engine = engine, .above_level = level, .above = *physics};
    ground->level = engine->create(&ground->own, error);
    amble_physics_defaults(physics, sizeof *physics);
    physics->user = ground;
    physics->cast_ray = cast_ray;
    physics->sweep_sphere = sweep_sphere;
    physics->sweep_capsule = sweep_capsule;
    if (ground->above.add_ragdoll) {
        physics->add_ragdoll = add_ragdoll;
        physics->remove_ragdoll = remove_ragdoll;
        physics->put_ragdoll = put_ragdoll;
        physics->drive_ragdoll = drive_ragdoll;
        physics->read_ragdoll = read_ragdoll;
    }
    return ground->level && add_triangle(engine, ground->level, (amble_point){0}, error);
}

void floor_close(endless_floor *ground) {
    if (ground->level) {
        ground->engine->destroy(ground->level);
    }
}
