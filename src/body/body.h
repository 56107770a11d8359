/* What a character keeps while anything is happening to its body. */
#ifndef AMB_BODY_BODY_H
#define AMB_BODY_BODY_H

#include "body/flinch.h"
#include "body/rise.h"
#include "body/tone.h"
#include "physics/doll.h"
#include "seat/ride.h"

#include <amble/body.h>

/* A blow whose event has yet to be said. */
typedef struct amb_bruise {
    amble_point at;
    float impulse;
    int32_t part;
} amb_bruise;

enum { AMB_MOST_BRUISES = 12 }; /* more in one step are said as one with the last */

/* It has no pointer and no padding, so its bytes go in a snapshot. All zero stands. */
typedef struct amb_body_state {
    amb_ride ride;
    amble_point stood;
    amb_bruise bruises[AMB_MOST_BRUISES];
    int32_t bruise_count;
    int32_t phase; /* amble_phase */
    float seconds, since_hit;
    float load;
    float stood_facing;
    uint8_t recovery; /* that is asked: its amble_recovery and 1 */
    uint8_t owes_end; /* the amble_reason for which a get-up was cut short */
    uint8_t owes_recovered;
    uint8_t flung; /* so fast that it cannot be at rest in three seconds */
    amb_flinch flinch;
    amb_tone tone;
    amb_rise rise;
    /* While it is floored or on a seat: what is drawn at the last step and at the one before, each in the
     * character's space as it was then, and with the rig's adjustments laid on. */
    amb_pose now, before;
    /* What the parts could not take of the pose that they were let go in. It is laid on them, and dies away.
     */
    amb_pose spare;
    float spare_seconds;
} amb_body_state;

typedef struct amb_body {
    amb_doll doll;
    amb_body_state state;
    const amble_machine *machine; /* that its ride names */
    int32_t slot;                 /* of its character */
} amb_body;

static inline bool amb_phase_is_floored(int32_t phase) {
    return phase >= AMBLE_PHASE_FALL;
}

#endif
