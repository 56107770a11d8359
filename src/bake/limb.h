/* Limbs that are posed by where their joints are, over a floor at 0. */
#ifndef AMB_BAKE_LIMB_H
#define AMB_BAKE_LIMB_H

#include "rig/figure.h"

/* Leg lengths from a joint to the floor that it lies on. */
#define AMB_KNEE_FLESH 0.058f
#define AMB_ELBOW_FLESH 0.047f
#define AMB_WRIST_FLESH 0.035f

/* Each turns the limb's two bones, from a trunk that is as in `joints`, so that it reaches `end` and bends
 * toward `middle`, as far as the floor allows. Each returns the lower bone's rotation in the world, and
 * leaves that bone with no twist. */
amble_quat amb_limb_put_leg(const amb_build *build, const amb_joints *joints, int32_t side, amble_vec3 middle,
                            amble_vec3 end, amb_pose *pose);
amble_quat amb_limb_put_arm(const amb_build *build, const amb_joints *joints, int32_t side, amble_vec3 middle,
                            amble_vec3 end, amb_pose *pose);

/* A hand's rotation in the world with its palm on the floor and its fingers toward a heading. */
amble_quat amb_limb_flat_hand(int32_t side, float heading);

/* After amb_limb_put_arm: turns the hand to a rotation in the world. The forearm takes half of the twist.
 * With a share under 1 it is that far from being `own`, its rotation from a forearm that has no twist. */
void amb_limb_turn_hand(int32_t side, amble_quat forearm, amble_quat own, amble_quat wanted, float share,
                        amb_pose *pose);

#endif
