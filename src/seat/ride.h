/* What a character keeps while it is on a seat, or is getting on or off. It has no pointer and no padding. */
#ifndef AMB_SEAT_RIDE_H
#define AMB_SEAT_RIDE_H

#include "base/frame.h"
#include "base/spring.h"
#include "rig/figure.h"

#include <amble/seat.h>

/* The first four are the limbs, in the order of the layers'. */
enum { AMB_SPOT_HANDS = 0, AMB_SPOT_FEET = 2, AMB_SPOT_KNEES = 4, AMB_SPOT_SADDLE = 6, AMB_SPOTS };

typedef struct amb_seat {
    amble_point position;
    amble_quat rotation;
    amb_frame spots[AMB_SPOTS];
    amble_shift parts[AMBLE_MOST_MACHINE_PARTS];
    amble_vec3 velocity;
    uint8_t pinned; /* a bit for each spot */
    uint8_t has_velocity, teleported;
    uint8_t unused[5];
} amb_seat;

static inline bool amb_seat_pins(const amb_seat *seat, int32_t spot) {
    return (uint32_t)seat->pinned >> (uint32_t)spot & 1U;
}

#define AMB_EASY_ELBOW 0.55f /* radians that an elbow is raised outward, with no amount */

typedef struct amb_amounts {
    float of[AMBLE_AMOUNT_COUNT];
} amb_amounts;

/* An amble_riding_desc, checked. A posture that was not given is the straight one. */
typedef struct amb_habit {
    amb_amounts poses[AMBLE_POSTURE_COUNT];
    float lean_full, first_share, speed_upright, speed_tuck, turn_slow, brake_from, brake_full;
    float mass, lead, clearance, seconds;
    uint8_t feel, astride, has_upright, has_brake;
} amb_habit;

/* What it feels of its machine's motion. */
typedef struct amb_feel {
    amble_vec3 velocity;
    float speeds[3]; /* ahead, as its path had them in the last steps */
    float speed, braking;
    float lean, leaning, bars; /* the second is radians a second */
    amb_spring tuck, turn, first_turn, brake;
    amb_spring pitch, roll; /* of the trunk */
    uint32_t steps;         /* that it has felt, up to a few */
} amb_feel;

/* What a move adds to a limb's goal, the trunk and the head: each but the last two is three numbers. */
enum {
    AMB_ADDS_POINT = 0,
    AMB_ADDS_TURN = 3,
    AMB_ADDS_TRUNK = 6,
    AMB_ADDS_HEAD = 9,
    AMB_ADDS_SWIVEL = 12,
    AMB_ADDS_WEIGHT,
    AMB_ADDS
};

enum { AMB_MOVE_NAME = 24 };

typedef struct amb_seat_move {
    float seconds, before;     /* into it: at the end of the last step, and at its start */
    amb_spring adds[AMB_ADDS]; /* as of the last step */
    amble_vec3 turn; /* these are two of those before their weight, so that each keeps its way round */
    float swivel;
    /* In the machine's axes. */
    amble_vec3 target, closing; /* where that was in the last step, and its velocity */
    amble_vec3 bend;            /* from where the clip strikes to where it is to */
    uint16_t clip;
    uint8_t slot, mirrored;
    uint8_t on, started, has_target, in_range;
    uint8_t limb, tracked; /* the second counts steps with a target, up to 2 */
    uint8_t unused[2];
} amb_seat_move;

/* How the machine moved a limb in the last step. One that is off its spot begins the next from most of that,
 * so that it slides round what is in its way, and does not come out on the other side. */
typedef struct amb_dodge {
    amble_vec3 push;
    float swivel;
    float settling; /* seconds for which it still does so */
} amb_dodge;

/* A blend, for when a spot is taken or freed or the habit changes. */
typedef struct amb_resettling {
    amb_pose from;       /* in the machine's axes */
    amble_vec3 spots[4]; /* of the limbs, in that pose */
    float left;          /* the share of it */
    uint32_t pins;       /* a bit for each spot that was taken or freed */
} amb_resettling;

/* What the solver says of its last pose. */
typedef struct amb_seat_report {
    float kept, miss, held_up;
} amb_seat_report;

typedef enum amb_seating { AMB_AFOOT, AMB_GETTING_ON, AMB_SEATED, AMB_GETTING_OFF } amb_seating;

/* All zero is on foot. */
typedef struct amb_ride {
    amb_seat seat;
    amble_point last_position, target;
    uint64_t machine_id, move_set_id;
    char move_name[AMB_MOVE_NAME], cut_name[AMB_MOVE_NAME]; /* the second's `failed` has yet to be said */
    /* From here on, only floats and small counts. */
    amb_habit habit;
    amb_feel feel;
    amb_seat_move move;
    amb_spring left_over[4][AMB_ADDS]; /* by limb, of moves that are over */
    float returning[4];                /* seconds until that is gone */
    amb_dodge dodges[4];
    amb_resettling change;
    amb_frame last_machine; /* in the character's space */
    amb_seat_report report;
    amble_vec3 point, velocity; /* of the move's limb's end: about the place, and in the world */
    float share;                /* 0 on foot to 1 seated */
    float going;       /* how that moves: 1 on and -1 off, and between as it thinks better of either */
    float side;        /* 1 if it gets on and off at the left, and -1 at the right */
    uint8_t seating;   /* amb_seating */
    uint8_t told;      /* the one whose `started` has been said, and whose `done` has not */
    uint8_t cut;       /* the amble_reason for which that is over */
    uint8_t rehabited; /* since the last step */
    uint8_t last_pinned, unused;
    uint8_t cut_move, cut_limb;
    uint16_t refused_clip; /* of an act */
    uint8_t refused_slot;  /* and 1 */
    uint8_t unused_again;
} amb_ride;

/* amounts.c */
/* False if any is out of its range. */
bool amb_amounts_take(amb_amounts *taken, const amble_seat_pose *pose, int32_t *wrong);

/* move.c: the share by which moves have the limbs of a side. */
float amb_move_weight(const amb_ride *ride, int32_t side);

/* feel.c */
void amb_feel_step(amb_ride *ride, float seconds);
/* Its knees are always set if the seat has spots for them. */
amb_amounts amb_feel_mix(const amb_feel *feel, const amb_seat *seat, const amb_habit *habit, float height);

#endif
