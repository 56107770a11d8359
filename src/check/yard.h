/* Levels of boxes. They are for the self-check and for the tests. */
#ifndef AMB_CHECK_YARD_H
#define AMB_CHECK_YARD_H

#include "base/maths.h"

#include <amble/level.h>

typedef struct yard {
    amble_level *level;
    amble_physics physics;
    amble_point origin;
    amble_solid floor, platform;
} yard;

/* Between two corners, about the origin. 0 on failure. */
static inline amble_solid yard_box(const yard *ground, amble_vec3 low, amble_vec3 high) {
    static const uint32_t indices[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                       2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    amble_vec3 corners[8];
    for (uint32_t i = 0; i < 8; i++) {
        corners[i] = (amble_vec3){i & 1U ? high.x : low.x, i & 2U ? high.y : low.y, i & 4U ? high.z : low.z};
    }
    amble_triangles mesh;
    amble_triangles_defaults(&mesh, sizeof mesh);
    mesh.vertices = corners;
    mesh.vertex_count = 8;
    mesh.indices = indices;
    mesh.index_count = sizeof indices / sizeof *indices;
    mesh.position = ground->origin;
    return amble_level_add(ground->level, &mesh, NULL);
}

/* A floor 120 m square at the origin's height. End it with amble_level_destroy. */
static inline yard open_yard_with(amble_point origin, const amble_allocator *allocator) {
    yard ground = {.level = amble_level_create(allocator, NULL), .origin = origin};
    if (ground.level) {
        amble_level_get_physics(ground.level, &ground.physics, sizeof ground.physics);
        ground.floor = yard_box(&ground, (amble_vec3){-60, -1, -60}, (amble_vec3){60, 0, 60});
    }
    return ground;
}

#define YARD_RISE 0.18f
#define YARD_TREAD 0.3f
#define YARD_FIRST_RISER 3.0f
#define YARD_STEPS 5

/* Stairs that climb along z from z = 3, at x from -4 to 4, to a landing that ends at a wall at z = 9. */
static inline void yard_stairs(const yard *ground) {
    for (int32_t step = 0; step < YARD_STEPS; step++) {
        yard_box(ground,
                 (amble_vec3){-4, YARD_RISE * (float)step, YARD_FIRST_RISER + YARD_TREAD * (float)step},
                 (amble_vec3){4, YARD_RISE * (float)(step + 1), 9});
    }
    yard_box(ground, (amble_vec3){-9, 0, 9}, (amble_vec3){9, 4, 10});
}

/* The stairs in a court with three walls, and a low platform that yard_sway moves. */
static inline yard furnish_court(yard ground) {
    yard_stairs(&ground);
    yard_box(&ground, (amble_vec3){8, 0, -8}, (amble_vec3){9, 4, 9});
    yard_box(&ground, (amble_vec3){-9, 0, -8}, (amble_vec3){-8, 4, 9});
    ground.platform = yard_box(&ground, (amble_vec3){-2, -0.3f, -2}, (amble_vec3){2, 0, 2});
    return ground;
}

/* Moves the platform through a step that ends at `clock`, wherever it was: so it can be rolled back. */
static inline void yard_sway(const yard *ground, float clock, float seconds) {
    for (int32_t end = 0; end < 2; end++) {
        float at = end ? clock : clock - seconds;
        amb_angle swing = amb_sincos(at / 2);
        amble_vec3 offset = {2 * swing.sine, 0.2f + 0.1f * swing.cosine, -1};
        amble_level_move(ground->level, ground->platform, point_add(ground->origin, offset),
                         quat_about(VEC3_Y, at / 3), end ? seconds : 0);
    }
}

#endif
