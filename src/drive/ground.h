/* Reading the ground with rays: its height along a line, its edges, and where a whole foot fits. */
#ifndef AMB_DRIVE_GROUND_H
#define AMB_DRIVE_GROUND_H

#include "pose/carriage.h"

#include <amble/physics.h>

/* All points here are about `origin`, in the world's axes. */
typedef struct amb_surveyor {
    const amble_physics *physics;
    amble_point origin;
    float size; /* 1 for a person: ground is read at the scale of whoever walks on it */
} amb_surveyor;

typedef struct amb_spot_height {
    amb_plane plane;
    bool found;
    amble_vec3 velocity; /* with its turning speed apart */
    float turning;
} amb_spot_height;

amb_surveyor amb_surveyor_for(const amble_physics *physics, amble_point origin, const amb_build *build);

/* The ground at a point, within a high step of the point's own height. With none, it is level at that height.
 */
amb_spot_height amb_ground_at(const amb_surveyor *surveyor, amble_vec3 near);

/* A break in the ground, `at` metres along a line. */
typedef struct amb_edge {
    float at;
    float before, after; /* heights; a chasm is AMB_CHASM under its brink */
} amb_edge;

#define AMB_CHASM 10.0f

enum { AMB_MOST_HEIGHTS = 28, AMB_MOST_EDGES = 8 };

typedef struct amb_profile {
    int32_t count, edge_count;
    float first, spacing; /* metres along the line */
    float heights[AMB_MOST_HEIGHTS];
    amb_edge edges[AMB_MOST_EDGES];
} amb_profile;

/* Follows the ground from `first` to `last` metres along a level unit direction from a point on or near it.
 */
void amb_ground_profile(const amb_surveyor *surveyor, amble_vec3 from, amble_vec3 direction, float first,
                        float last, amb_profile *profile);

typedef struct amb_foothold_wish {
    amble_vec3 print; /* where the foot would land, at about the ground's height there */
    float yaw;
    amble_vec3 chosen; /* the last choice for this step, and how much it counts against the wish */
    float loyalty;
} amb_foothold_wish;

/* Moves a print the least that puts the whole sole on one surface, and gives the plane that it lies in. */
amb_plane amb_ground_foothold(const amb_surveyor *surveyor, const amb_sole *sole,
                              const amb_foothold_wish *wish, amble_vec3 *print);

#endif
