/* Ragdolls that are no character's: a creature's or a prop's, from any plan. They are stepped with the world,
 * by its physics, and a snapshot holds them. None of these calls belongs between the halves of a step. */
#ifndef AMBLE_RAGDOLL_H
#define AMBLE_RAGDOLL_H

#include "plan.h"
#include "pose.h"
#include "rig.h"

#ifdef __cplusplus
extern "C" {
#endif

/* 0 is never one, a removed one's id stays stale, and none equals a character's id. */
typedef uint64_t amble_ragdoll;

typedef struct amble_ragdoll_desc {
    uint32_t size;
    uint32_t layer;              /* for the physics; default AMBLE_USUAL_LAYER */
    const amble_body_plan *plan; /* copied */
    amble_point origin;
    /* One for each part, about `origin`. Null (default) for the first part's pivot at the origin, unturned,
     * and each joint in the middle of its ranges. */
    const amble_part_state *parts;
} amble_ragdoll_desc;

void amble_ragdoll_defaults(amble_ragdoll_desc *desc, size_t size);

/* 0 on failure. The world must have physics. */
amble_ragdoll amble_add_ragdoll(amble_world *world, const amble_ragdoll_desc *desc, amble_error *error);
amble_status amble_remove_ragdoll(amble_world *world, amble_ragdoll ragdoll);

/* Gives the part an impulse at a point, in newton-seconds up to 1,000,000, and wakes the ragdoll. */
amble_status amble_push_ragdoll(amble_world *world, amble_ragdoll ragdoll, int32_t part, amble_point at,
                                amble_vec3 impulse);

/* One muscle for each part, until the next such call; the first is not read. Null slackens them all. */
amble_status amble_drive_ragdoll(amble_world *world, amble_ragdoll ragdoll, const amble_muscle *muscles,
                                 int32_t count);

typedef struct amble_parts {
    uint32_t size;
    int32_t count;
    amble_point origin; /* it stays near the parts */
    bool asleep;
    amble_part_state parts[AMBLE_MOST_PARTS];
} amble_parts;

amble_status amble_get_ragdoll(const amble_world *world, amble_ragdoll ragdoll, amble_parts *parts,
                               size_t size);

/* A plan for a creature's skeleton. Each part's `rig_joint` is the joint at its pivot, and its axes are the
 * character's while the rig is in its rest pose. A part after the first may have no joint. (A humanoid rig's
 * own plan has the axes of a T-pose, and is for its characters.) Neither of these calls allocates. */

/* As amble_pose and amble_get_placement give them. */
typedef struct amble_placed_pose {
    const amble_transform *joints;
    int32_t count;
    amble_placement placement;
} amble_placed_pose;

/* Fills the parts and their origin, for an amble_ragdoll_desc. They have the velocities that took them from
 * `earlier` in `seconds`, or none if that is null. */
amble_status amble_parts_from_pose(const amble_body_plan *plan, const amble_rig *rig,
                                   const amble_placed_pose *pose, const amble_placed_pose *earlier,
                                   float seconds, amble_parts *parts, size_t size, amble_error *error);

/* Changes a pose to lie as the parts do. It turns the parts' joints, and moves and turns the placement to
 * carry the first part's. All else is kept, so no bone stretches. */
amble_status amble_parts_to_pose(const amble_body_plan *plan, const amble_rig *rig, const amble_parts *parts,
                                 amble_transform *joints, int32_t count, amble_placement *placement,
                                 amble_error *error);

#ifdef __cplusplus
}
#endif

#endif
