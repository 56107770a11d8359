/* Finding a prop's anchor on a pose. */
#ifndef AMB_POSE_MOUNT_H
#define AMB_POSE_MOUNT_H

#include "pose/posed.h"

#include <amble/prop.h>

typedef struct amb_anchor {
    uint16_t on; /* amble_anchor */
    uint16_t index;
} amb_anchor;

/* Checks a prop, and splits it into its anchor and its frame in that. */
amble_status amb_prop_take(const amble_rig *rig, const amble_prop *prop, amb_anchor *anchor,
                           amb_frame *frame);
amble_status amb_anchor_check(const amble_rig *rig, amb_anchor anchor);

/* Whether the figure's body joints alone say where it is. */
bool amb_anchor_is_on_figure(amb_anchor anchor);

/* The body role that carries it, or -1. */
int32_t amb_anchor_carrier(const amble_rig *rig, amb_anchor anchor);

/* In the character's space. */
amb_frame amb_anchor_frame(const amb_posed *posed, amb_anchor anchor);

/* An anchor as a frame on its carrier, so that a stage can follow it on the figure alone. */
typedef struct amb_mount {
    int32_t role;
    amb_frame frame;
} amb_mount;

amb_mount amb_mount_of(const amb_posed *posed, amb_anchor anchor);

/* These two read the pose as it is, with no adjustments. A role of -1 is the character. */
amb_frame amb_role_frame(const amb_build *build, const amb_pose *pose, int32_t role);
amb_frame amb_mount_frame(const amb_build *build, const amb_pose *pose, const amb_mount *mount);

/* Whether a role is `root` or hangs from it. */
bool amb_role_is_under(int32_t role, int32_t root);

#endif
