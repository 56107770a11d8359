/* Poses. Posing changes nothing that a step reads, so it can be skipped or repeated. Different
 * characters can be posed on different threads at once. */
#ifndef AMBLE_POSE_H
#define AMBLE_POSE_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct amble_pose_options {
    uint32_t size;
    /* 0 is the step before the last and 1 (default) the last: for a screen faster than the tick. */
    float between;
} amble_pose_options;

void amble_pose_defaults(amble_pose_options *options, size_t size);

/* Writes each joint's transform relative to its parent, in the rig's own order, axes, units and
 * scales. `options` may be null. `count` is the length of `joints`, at least the rig's joint count. */
amble_status amble_pose(const amble_world *world, amble_id id, const amble_pose_options *options,
                        amble_transform *joints, int32_t count);

/* The same pose as matrices in the rig's own space. amble_skinning_matrices takes them. */
amble_status amble_pose_matrices(const amble_world *world, amble_id id, const amble_pose_options *options,
                                 amble_matrix *matrices, int32_t count);

/* Where to draw the rig's own space in the world, at the same moment as the pose: scale, rotate, then
 * move to `position`. It is the character's place and facing, with the rig's `to_character`. */
typedef struct amble_placement {
    amble_point position;
    amble_quat rotation;
    float scale;
} amble_placement;

amble_status amble_get_placement(const amble_world *world, amble_id id, const amble_pose_options *options,
                                 amble_placement *placement);

typedef struct amble_pose_request {
    amble_id id;
    amble_transform *joints; /* as for amble_pose */
    amble_matrix *matrices;  /* or, if that is null, as for amble_pose_matrices */
    int32_t count;
    /* These are written. */
    int32_t status; /* amble_status */
    amble_placement placement;
    bool posed; /* false on failure, and at AMBLE_DETAIL_STEP_ONLY, which gets only its placement */
} amble_pose_request;

/* Poses and places many characters, on the world's threads. Name each only once. One that fails does not stop
 * the others, and the first such status is returned. */
amble_status amble_pose_many(const amble_world *world, const amble_pose_options *options,
                             amble_pose_request *requests, int32_t count);

#ifdef __cplusplus
}
#endif

#endif
