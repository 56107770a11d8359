/* Casts a ray at a triangle in Jolt, through the back end as it is installed. */
#include <amble/amble.h>
#include <amble/jolt.h>
#include <stdio.h>

int main(void) {
    amble_jolt *jolt = amble_jolt_create(NULL);
    amble_triangles ground;
    amble_triangles_defaults(&ground, sizeof ground);
    ground.vertices = (amble_vec3[]){{-9, 0, -9}, {9, 0, -9}, {0, 0, 9}};
    ground.indices = (uint32_t[]){0, 1, 2};
    ground.vertex_count = ground.index_count = 3;
    amble_physics physics;
    amble_jolt_get_physics(jolt, &physics, sizeof physics);
    amble_hit hit = {0};
    bool met = amble_jolt_add(jolt, &ground, NULL) &&
               physics.cast_ray(physics.user, (amble_point){0, 1, 0}, (amble_vec3){0, -2, 0}, &hit);
    printf("The ray went %.2f of its way.\n", (double)hit.share);
    amble_jolt_destroy(jolt);
    return !met;
}
