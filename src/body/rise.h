/* Fits a get-up, as it plays, to the pose that the body lay in and to the ground that is there. */
#ifndef AMB_BODY_RISE_H
#define AMB_BODY_RISE_H

#include "base/spring.h"
#include "body/parts.h"
#include "drive/ground.h"

/* The points that are kept out of the ground: the trunk's parts and the head, and then each limb's middle,
 * end and tip. */
enum { AMB_TRUNK_PROBES = 5, AMB_PROBES = AMB_TRUNK_PROBES + 4 * 3, AMB_WALL_PROBES = 5 };

/* In the character's space. All zero is none. */
typedef struct amb_rise {
    amb_pose from;
    amble_quat hips; /* where they were last blended toward, so that a half turn keeps its way round */
    float seconds, blend_seconds;
    float roll;                          /* 0 to 1: how much of a roll the blend is */
    float rate;                          /* of the clip, once it is under way; 0 for a plain blend */
    float up;                            /* its frame from which the body stands */
    amb_spring height, slope_x, slope_z; /* of the ground under the pelvis */
    amb_spring lift;                     /* of the trunk, off what it would be in */
    amb_spring grounds[AMB_PROBES];
    amb_spring nearness[AMB_SIDES], pressed[AMB_SIDES]; /* 0 to 1, of each hand to the ground */
    amb_spring walls[AMB_WALL_PROBES][2]; /* x and z, out of them: the head's, and each limb's end's */
    uint32_t surveyed;
} amb_rise;

/* One step of it. */
typedef struct amb_rising {
    const amble_body_plan *plan;
    const amb_build *build;
    const amble_physics *physics; /* null for level ground at the height of the place */
    amble_point place;
    float facing;
    float seconds;
    float shown;                  /* 1, until it fades as the body comes to stand */
    const amb_pose *last;         /* that was drawn, in the present space */
    const amb_carriage *carriage; /* that the footing gives the clip */
} amb_rising;

/* The lie of the ground round a point that is near it. Slopes are in the facing's axes. */
amb_plane amb_rise_survey(const amb_rising *now, amble_vec3 point);

/* The character's space has moved: `by` takes points from the old one to the new. */
void amb_rise_carry(amb_rise *rise, amb_frame by);

/* What lays the clip's pelvis on that ground, before its legs are solved. */
amb_frame amb_rise_sway(amb_rise *rise, const amb_rising *now);

/* Blends into the pose that came of that, and keeps it out of the ground. */
void amb_rise_pose(amb_rise *rise, const amb_rising *now, amb_pose *pose);

/* The share of its rate at which the clip is to play. It waits for a roll, and for limbs that have far to
 * come. */
float amb_rise_haste(const amb_rise *rise);

/* clear.c */
void amb_rise_clear(amb_rise *rise, const amb_rising *now, float blended, amb_pose *pose);

#endif
