/* A scenario's machines, and its lines about riding. */
#ifndef CLI_SCENARIO_RIDING_H
#define CLI_SCENARIO_RIDING_H

#include "scenario_values.h"

#include <amble/body.h>
#include <amble/seat.h>

typedef struct scripted_machine {
    amb_value where;
    const char *name;
    amble_point position;
    float facing;
    bool is_bike; /* the generated one, whose spots are its own */
    bool keeps_out;
    named_file model, shape;
    float scale;
    const char *bars; /* the model's joint that steers, or null */
    amble_seat seat;
    amble_riding_desc riding; /* all but its machine */
    amble_seat_pose poses[AMBLE_POSTURE_COUNT];
} scripted_machine;

typedef struct scripted_ride {
    int32_t machine; /* or -1 for the one that its character is on */
    int32_t side;    /* amble_side, or -1 for the nearer */
    bool walks;      /* to the machine, before it gets on */
    float pace;
    float speed, acceleration, lean; /* each AMBLE_UNSET to leave it */
    amble_seat_move_desc move;
    int32_t whom, part; /* its target, or -1 */
    bool lands;         /* a blow on that, if it gets there */
    amble_blow blow;
} scripted_ride;

scripted_ride plain_ride(void);

#endif
