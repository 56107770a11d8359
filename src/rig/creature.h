/* A creature: a rig that is no humanoid.
 *
 * The figure stands in for it. The figure's hips carry the creature's hub, its feet follow the two hindmost
 * feet, and its arms and head point at the foremost two and the head. So all that measures or chooses clips
 * works on a creature unchanged, while every joint but the hub plays as an own joint (rig/own.h). */
#ifndef AMB_RIG_CREATURE_H
#define AMB_RIG_CREATURE_H

#include "rig/figure.h"

enum { AMB_MOST_FEET = 8 };

typedef struct amb_limb {
    int32_t foot;    /* its lowest joint */
    int32_t top;     /* the highest joint that carries no other foot */
    amble_vec3 rest; /* of the foot, in the character's space */
} amb_limb;

/* Plain numbers, hashed whole. */
typedef struct amb_creature {
    int32_t hub; /* the lowest joint that carries the head and every foot */
    int32_t head;
    int32_t limb_count;
    amb_limb limbs[AMB_MOST_FEET];
    int32_t hind[AMB_SIDES], fore[AMB_SIDES]; /* limbs, or -1 */
    float front, back;                        /* metres along z to the furthest feet */
    uint32_t breed; /* a hash of the names along its limbs, and never 0: a set is for one breed */
} amb_creature;

/* Null for a humanoid. */
const amb_creature *amb_rig_creature(const amble_rig *rig);

/* AMBLE_OK for a humanoid. For a creature, a sentence that `what` needs one, and why this is not. */
amble_status amb_rig_need_humanoid(const amble_rig *rig, const char *what, amble_error *error);

/* Where a joint is in the character's space, given local transforms. */
amble_vec3 amb_rig_point(const amble_rig *rig, const amble_transform *joints, int32_t joint);

/* Puts the hub where the figure's hips say and what it hangs from at rest, and leaves the other joints. */
void amb_rig_write_hub(const amble_rig *rig, const amb_pose *pose, amble_transform *joints);

/* stand_in.c */
amb_build amb_stand_in_build(const amb_creature *creature, float leg);
void amb_stand_in_read(const amble_rig *rig, const amble_transform *joints, amb_pose *pose);

#endif
