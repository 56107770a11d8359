/* One step's solve of a rider's pose. All is in the machine's axes. */
#ifndef AMB_SEAT_RIDER_H
#define AMB_SEAT_RIDER_H

#include "body/parts.h"
#include "seat/machine.h"
#include "seat/ride.h"
#include "set/playback.h"

/* The share of its length that a limb is ever asked for. */
#define AMB_FULL_REACH 0.9975f

typedef struct amb_limb_goal {
    amble_vec3 point; /* of the wrist or the ankle */
    amble_quat turn;
    amble_vec3 pole; /* the way that the elbow or the knee points */
    float loose;     /* 0 on its spot, and 1 well off it, where the machine may push it */
} amb_limb_goal;

/* What others ask of the trunk. It is taken back with the pose, if that is out of reach. */
typedef struct amb_jostle {
    amble_vec3 shift;                             /* of the pelvis */
    amble_vec3 turns[AMBLE_ROLE_UPPER_CHEST + 1]; /* axes times angles, each in its parent's axes */
} amb_jostle;

typedef struct amb_rider {
    const amb_build *build;
    const amble_body_plan *plan;
    float height;
    const amb_seat *seat;
    const amb_habit *habit;
    const amb_placed_machine *machine; /* null for none */
    amb_amounts amounts;
    amb_jostle jostle;
    amb_dodge dodges[AMBLE_LIMB_COUNT]; /* the solve reads and writes these */
    /* What comes of it. */
    amb_pose pose;
    amb_joints joints; /* of the trunk, and of where each limb begins */
    amb_limb_goal goals[AMBLE_LIMB_COUNT];
    amb_seat_report report;
} amb_rider;

static inline float amb_limb_length(const amb_build *build, int32_t limb) {
    const amble_vec3 *offsets = &build->offsets[amb_limb_root(limb)];
    return vec3_length(offsets[1]) + vec3_length(offsets[2]);
}

static inline float amb_limb_outward(int32_t limb) {
    return limb % AMB_SIDES == AMB_LEFT ? 1.0f : -1.0f;
}

/* A ball's gap beyond the clearance. It is right only up to a few centimetres. */
static inline float amb_rider_room(const amb_rider *rider, amble_vec3 centre, float radius) {
    const float near = 0.04f;
    float needed = radius + rider->habit->clearance;
    return rider->machine ? amb_machine_distance(rider->machine, centre, needed + near) - needed : near;
}

/* trunk.c: the pelvis, the back, the head and the shoulders, and the goals of the hands that hold. */
void amb_rider_sit(amb_rider *rider);
void amb_rider_find_joints(amb_rider *rider);
/* The balls that stand for the trunk and the head, in a pose. */
typedef struct amb_ball {
    amble_vec3 centre;
    float radius;
} amb_ball;
enum { AMB_TRUNK_BALLS = 14, AMB_LIMB_BALLS = 6 };
void amb_trunk_balls(const amble_body_plan *plan, const amb_joints *joints, amb_ball *balls);

/* grips.c: where the hands and the feet go. The first two need only the pelvis and the shoulders. */
amb_limb_goal amb_grip_goal(const amb_rider *rider, int32_t side, amble_vec3 shoulder);
amb_limb_goal amb_rest_goal(const amb_rider *rider, int32_t side, amble_vec3 hip, const amble_vec3 *knee);
void amb_rider_find_goals(amb_rider *rider);
/* One hand's, from closed round a grip at 0 to open at 1. */
void amb_hand_fingers(int32_t side, float open, amble_quat *fingers);

/* limbs.c */
/* Where the middle of a limb that is on its spot comes. */
amble_vec3 amb_limb_middle(const amb_rider *rider, int32_t limb, const amb_limb_goal *goal);
/* Below 0 if no swivel gets that out of the machine. */
float amb_limb_room(const amb_rider *rider, int32_t limb);
void amb_dodge_fade(amb_dodge *dodge, float seconds);
/* Its places and its rotations. */
/* A limb that ran straight all at once would snap. */
void amb_limb_ease_reach(const amb_rider *rider, int32_t limb, float weight, amb_limb_goal *goal);
void amb_limb_solve(amb_rider *rider, int32_t limb);
/* How its end is turned if the wrist or the ankle is not. */
amble_quat amb_limb_plain_end(amb_rider *rider, int32_t limb);
amb_limb_goal amb_limb_goal_of(const amb_joints *joints, int32_t limb);
void amb_limb_balls(const amble_body_plan *plan, int32_t limb, const amble_vec3 points[3], amb_ball *balls);

/* mount.c: takes a rider that has its goals part of the way back to a pose that stands beside the machine. */
void amb_rider_mount(amb_rider *rider, const amb_pose *standing, float share, float side);
/* Likewise, back to a pose that it had in the seat. Limbs that were on their spots, and still are, stay
 * there. */
void amb_rider_change(amb_rider *rider, const amb_resettling *change);
amble_vec3 amb_mounting_spot(const amb_seat *seat, const amb_build *build, bool astride, float side);

/* move.c */
typedef struct amb_moving {
    const amb_cast *cast;
    amb_cursor cursor;
    amble_vec3 target;
    float strike, close, release; /* seconds, or below 0 for none */
    bool strikes;                 /* in this step */
    float seconds;
} amb_moving;
/* Before the trunk is solved, and after the goals are found. `now` is null if no move plays. */
void amb_move_turn_trunk(amb_ride *ride, const amb_moving *now, amb_rider *rider);
void amb_move_lead_limbs(amb_ride *ride, const amb_moving *now, amb_rider *rider);
/* Leaves what the move had added to die away. */
void amb_move_let_go(amb_ride *ride);
void amb_move_fade(amb_ride *ride, float pace, float seconds);

#endif
