/* A go-to, as a character's state holds it. All zero is none. */
#ifndef AMB_WORLD_JOURNEY_H
#define AMB_WORLD_JOURNEY_H

#include "drive/approach.h"
#include "drive/corners.h"

typedef enum amb_errand { AMB_ERRAND_WALK, AMB_ERRAND_FACE, AMB_ERRANDS } amb_errand;

/* The go-to that is under way. */
typedef struct amb_trip {
    amb_corners corners;
    amb_approaching approach;
    float pace;
    float facing;
    float sight;          /* metres along its wish beyond which no wall is in its way */
    float drift;          /* metres that the game has moved the spot since the approach began */
    float nearest;        /* the fewest metres that it has had to go */
    uint16_t stuck_ticks; /* since then */
    uint8_t stage;        /* amble_go_stage */
    uint8_t errand;       /* amb_errand */
    uint8_t has_facing, quick;
    uint8_t paced; /* it has said if there is no room for the pace */
    uint8_t given_up;
    uint8_t attempts; /* approaches that ended off the spot */
    uint8_t slow_ticks;
    uint16_t air_ticks;
} amb_trip;

/* The game's own settings, while a trip has put others in the tuning. */
typedef struct amb_loan {
    float responsiveness, least_spin, braking;
    uint8_t mover;
    uint8_t on;
    uint8_t unused[2];
} amb_loan;

/* Events for what the game ended between steps. */
typedef struct amb_owed {
    uint16_t replaced[AMB_ERRANDS], cancelled[AMB_ERRANDS];
    float metres;
    uint8_t stop; /* the amble_reason for which one that had started was cut short */
    uint8_t unused[3];
} amb_owed;

typedef struct amb_journey {
    amble_point spot;
    amb_trip trip;
    amb_loan loan;
    amb_owed owed;
} amb_journey;

_Static_assert(sizeof(amb_journey) ==
                   sizeof(amble_point) + sizeof(amb_trip) + sizeof(amb_loan) + sizeof(amb_owed),
               "a journey has no padding");

#endif
