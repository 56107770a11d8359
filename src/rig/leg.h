/* Legs: reading where a pose has its feet, and bending the legs to put them elsewhere. */
#ifndef AMB_RIG_LEG_H
#define AMB_RIG_LEG_H

#include "rig/foot.h"

/* Reads the pelvis and the rotations of the hips, upper leg, lower leg and foot. */
amb_foot amb_leg_foot(const amb_build *build, const amb_pose *pose, int32_t side);

/* Turns a leg so that its foot is at `foot`, in the pelvis's space, over ground at `ground`.
 * The knee keeps its direction, and eases toward straight so that it never pops. A foot that is out of
 * reach behind lifts its heel and keeps its print. The toes bend to stay out of the ground. */
void amb_leg_reach(const amb_build *build, amb_pose *pose, int32_t side, amb_foot foot, float ground);

/* The same for a foot that is given as if its ground were level at 0, and is laid on `ground` at its print.
 * With `give`, 0 to 1, the knee eases toward straight from further off: for a step that was not performed. */
void amb_leg_stand(const amb_build *build, amb_pose *pose, int32_t side, amb_foot foot, amb_plane ground,
                   float give);

#endif
