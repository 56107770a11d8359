/* What every back end makes of the meshes and moves that a game gives it, so that all refuse alike. */
#ifndef AMB_PHYSICS_INPUT_H
#define AMB_PHYSICS_INPUT_H

#include <amble/level.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Copies and checks a caller's struct. Our `name` is never null. */
amble_status amb_triangles_read(amble_triangles *ours, const amble_triangles *theirs, amble_error *error);

/* False for a triangle that is to be left out. */
bool amb_triangles_corners(const amble_triangles *mesh, int32_t triangle, amble_vec3 corners[3]);

typedef struct amb_solid_pose {
    amble_point position;
    amble_quat rotation;
} amb_solid_pose;

/* The velocity of the point at a solid's position, and its spin about that. */
typedef struct amb_solid_motion {
    amble_vec3 velocity, spin;
} amb_solid_motion;

/* Checks a move, and finds the steady motion that makes it, as that is at the end. */
amble_status amb_solid_move(amb_solid_pose from, amb_solid_pose to, float seconds, amb_solid_motion *motion);

#ifdef __cplusplus
}
#endif

#endif
