/* A ray or a capsule against one triangle, from either side. */
#ifndef AMB_PHYSICS_TRIANGLE_H
#define AMB_PHYSICS_TRIANGLE_H

#include "physics/wide.h"

/* Metres by which a ray may pass outside a triangle and still meet it. This closes the seams between
 * triangles and between meshes, whatever way their corners were rounded. */
#define AMB_SEAM 2e-5

/* The points within `radius` of the line from `from` to `from + axis`. A ray has neither radius nor axis. */
typedef struct amb_swept {
    amb_wide from, axis, travel;
    double radius;
} amb_swept;

typedef struct amb_impact {
    double share;
    double gap;      /* between the two at the start; below 0 for an overlap */
    amb_wide normal; /* toward the shape */
    amb_wide point;  /* on the triangle */
} amb_impact;

bool amb_triangle_has_area(const amble_vec3 corners[3]);

/* Its point that is nearest to another. */
amble_vec3 amb_triangle_nearest(const amble_vec3 corners[3], amble_vec3 point);

/* Each is true, and fills the contact, if the triangle is met within `share` of the travel. A capsule that
 * starts with no gap meets it at once, whichever way it goes. A capsule's `gap` is set even for a miss,
 * unless it is over AMB_SEAM. */
bool amb_triangle_ray(const amble_vec3 corners[3], const amb_swept *ray, double share, amb_impact *contact);
bool amb_triangle_sweep(const amble_vec3 corners[3], const amb_swept *capsule, double share,
                        amb_impact *contact);

#endif
