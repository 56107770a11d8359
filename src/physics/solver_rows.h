/* The contacts and stops that press in a substep, solved by projected Gauss-Seidel in the body's coordinates.
 * Each one's impulse moves the whole body as its joints would, so only these need rounds. */
#ifndef AMB_PHYSICS_SOLVER_ROWS_H
#define AMB_PHYSICS_SOLVER_ROWS_H

#include "physics/solver_work.h"

enum { AMB_MOST_ROWS = 128, AMB_MOST_ROW_LANES = 4096 };

/* Metres: the lever by which a stop's radians are compared with a contact's metres. */
#define AMB_STOP_LEVER 0.2f

/* A contact, along its normal and two tangents; or a stop, which uses only the first of each three. */
typedef struct amb_row {
    amb_lanes impulse;
    amb_lanes wanted; /* the least speed, and those along the tangents; for a stop, the least and the most */
    amb_lanes change, drift; /* of the impulse: in this round, and the way that the rounds are going */
    uint16_t first, length;  /* of its joints, in `slots` */
    uint16_t lanes;          /* where its coordinates start: one or three for each joint */
    int16_t contact;         /* or -1 */
    uint8_t part, stop;
    float ease; /* the speed that would undo its overlap */
    float grip;
    float give;                  /* the speed by which it yields to each newton-second */
    float mass, lightness;       /* along the first */
    float leaning[2];            /* how an impulse along the first changes the speeds along the tangents */
    float sticking[3], slipping; /* the tangents' mass as a symmetric matrix, and its least */
} amb_row;

typedef struct amb_rows {
    const amb_work *work;
    amb_motion motion;
    int32_t count, slot_count, lane_count;
    amb_row rows[AMB_MOST_ROWS];
    uint8_t slots[AMB_MOST_ROW_LANES];
    amb_lanes lanes[AMB_MOST_ROW_LANES];
} amb_rows;

/* A normal and its two tangents. */
amb_tensor amb_ways_of(amb_lanes normal);

/* Each adds a row with a first impulse, and leaves the rest of what it wants to the caller. Null if there is
 * no room. */
amb_row *amb_rows_add_stop(amb_rows *all, int32_t part, int32_t stop, float impulse);
amb_row *amb_rows_add_contact(amb_rows *all, int32_t contact, const amb_tensor *ways, amb_lanes impulse,
                              float give);

void amb_rows_solve(amb_rows *all, int32_t most_rounds);

#endif
