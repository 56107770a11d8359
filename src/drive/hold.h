/* The hold: one foot, as if on level ground.
 *
 * It is where the playing clip has it, plus an offset. A hand-over adds its difference to the offset, so
 * nothing jumps. While the foot is down the offset is whatever keeps its print still; while it swings the
 * offset is eased out in time for the landing. So all that steering, warping and blending get wrong is put
 * right in the air. */
#ifndef AMB_DRIVE_HOLD_H
#define AMB_DRIVE_HOLD_H

#include "drive/drive.h"

/* An offset's parts, in amb_foot's order. */
enum { AMB_X, AMB_Y, AMB_Z, AMB_YAW, AMB_ROLL, AMB_PITCH };

typedef struct amb_hold {
    amb_spring offsets[AMB_FOOT_FLOATS];
    amble_vec3 slip; /* the print's velocity over the ground */
    float swivel;    /* and its turning speed */
    float aloft;     /* seconds since it was last held */
    float stepping;  /* seconds left of a step that the clip does not take */
    uint8_t held;
    uint8_t let_go; /* early, and until the clip lifts it too */
    uint8_t
        excused;   /* the strain that it bears at rest, in hundredths of a leg, if the ground asks for more */
    uint8_t tried; /* it has taken a step of its own at rest, and has yet to feel where that put it */
} amb_hold;

/* One foot, in one step. */
typedef struct amb_foot_step {
    const amb_drive *drive;
    const amb_build *build;
    float seconds;
    amb_hold *hold;
    const amb_hold *other;
    amb_foot performed, before;
    amb_footprint was; /* of `before` */
    float yaw;         /* of the legs */
    amble_vec3 hip;
    float raised;                 /* the hip, more than that, by the other foot's ground */
    amble_vec3 leftward, outward; /* the second is away from the other leg */
    bool holding;                 /* the tuning's hold_feet */
    bool down;                    /* in the clip */
    float change;                 /* seconds until the clip lifts it or puts it down */
    bool placed;                  /* it stands where the ground has room, which is worth some strain */
    bool misplaced;               /* the ground has no room for it where it stands */
} amb_foot_step;

/* Where a swinging foot is to go, from where the clip has it. */
typedef struct amb_foot_goal {
    amble_vec3 shift;
    float pitch;
    float seconds; /* until it must be there */
    bool exact;    /* it is worth a sharper move to be there in time */
} amb_foot_goal;

/* Whether it is held at rest so far from where the clip has it that it would take a step. If the ground has
 * no nearer room for it, excuse it, or it would tread on the spot for ever. */
bool amb_hold_stands_astray(const amb_foot_step *foot);
void amb_hold_excuse(const amb_foot_step *foot);

/* Decides whether it is held in this step. */
void amb_hold_decide(const amb_foot_step *foot);

/* Where the hold would land it, on level ground. */
amb_foot_goal amb_hold_goal(const amb_foot_step *foot);

/* One of these two moves it, and then amb_hold_finish gives the result and returns whether it landed. */
void amb_hold_grip(const amb_foot_step *foot);
void amb_hold_swing(const amb_foot_step *foot, const amb_foot_goal *goal);
bool amb_hold_finish(const amb_foot_step *foot, amb_foot *placed, amble_vec3 *print);

/* In place of all those, for a foot that is left as it was performed. Returns whether it landed. */
bool amb_hold_nothing(const amb_foot_step *foot);

/* Knocks a foot off the ground at a velocity, if the other can bear the body. */
void amb_hold_knock(amb_hold *hold, const amb_hold *other, const amb_build *build, amble_vec3 velocity);

/* Metres by which the pelvis must come down to a foot that stands at rest. */
float amb_hold_sag(const amb_foot_step *foot, const amb_foot *placed);

#endif
