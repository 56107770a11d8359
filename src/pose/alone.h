/* One clip on a rig, with no character. */
#ifndef AMB_POSE_ALONE_H
#define AMB_POSE_ALONE_H

#include "pose/posed.h"

#include <amble/segment.h>

/* Checks the game's moment, and poses it. `whole` is for more than the figure's body. */
amble_status amb_pose_alone(const amble_rig *rig, const amble_clip_moment *moment, bool whole,
                            amb_posed *posed);

#endif
