/* The built-in physics: triangle meshes, still or moving. It gives the same bits on every build. */
#ifndef AMBLE_LEVEL_H
#define AMBLE_LEVEL_H

#include "physics.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct amble_level amble_level;

amble_level *amble_level_create(const amble_allocator *allocator, amble_error *error);
void amble_level_destroy(amble_level *level); /* null is allowed */

/* For amble_world_desc. The level must outlive the world, and must not change during a step. */
void amble_level_get_physics(amble_level *level, amble_physics *physics, size_t size);

typedef struct amble_triangles {
    uint32_t size;
    const char *name; /* for errors; may be null */
    int32_t vertex_count, index_count;
    const amble_vec3 *vertices; /* metres, about `position` */
    const uint32_t *indices;    /* 3 a triangle, wound either way */
    amble_point position;
    amble_quat rotation;
} amble_triangles;

void amble_triangles_defaults(amble_triangles *triangles, size_t size);

/* One mesh of a level. 0 is never one, and a removed one's id stays stale. */
typedef uint64_t amble_solid;

/* Copies the triangles. Those with no area are left out; a vertex that is not finite, or an index out of
 * range, is refused with a sentence that names the mesh and the triangle. 0 on failure. */
amble_solid amble_level_add(amble_level *level, const amble_triangles *triangles, amble_error *error);
amble_status amble_level_remove(amble_level *level, amble_solid solid);

/* Moves a platform to where it is at the end of the next step, `seconds` long. What stands on it is carried.
 * It is taken to keep that speed until the next call, so call once more when it stops. With 0 seconds it is
 * put there at rest. */
amble_status amble_level_move(amble_level *level, amble_solid solid, amble_point position,
                              amble_quat rotation, float seconds);

#ifdef __cplusplus
}
#endif

#endif
