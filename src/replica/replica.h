/* A replica's records, and the clock that it plays them by. */
#ifndef AMB_REPLICA_REPLICA_H
#define AMB_REPLICA_REPLICA_H

#include "replica/curve.h"

typedef struct amb_held_record {
    double clock;
    uint32_t size;
    uint8_t bytes[AMBLE_MOST_RECORD];
} amb_held_record;

enum { AMB_MOST_HELD_RECORDS = 24 };

typedef struct amb_given_seat {
    amble_point place;
    amble_quat turn;
} amb_given_seat;

/* All zero has had no record. */
typedef struct amb_replica {
    amb_curve curve;
    amb_held_record held[AMB_MOST_HELD_RECORDS]; /* oldest first */
    int32_t count;
    amb_record unpacked[3]; /* the last goal and its neighbours, known by their clocks */
    double clock;
    float advance; /* of that, in the last step */
    float behind;  /* seconds by which it should be later */
    int32_t stale; /* records in a row that were long past */
    /* The game's own seat: as given, at the end of the last step, and at its start. */
    amb_given_seat given, seat, seat_before;
    bool has_seat, had_seat;
    bool drawn; /* it has had a record */
    bool fresh; /* and no step since */
    bool leapt; /* in the last step */
} amb_replica;

amble_status amb_replica_read(amb_replica *replica, const amb_cast *cast, float delay, const uint8_t *bytes,
                              size_t size, amb_blend_cache *cache, amble_error *error);
void amb_replica_seat(amb_replica *replica, amble_point place, amble_quat turn);
void amb_replica_advance(amb_replica *replica, const amb_cast *cast, float seconds, amb_blend_cache *cache);

/* For a change of sets: drops its records, and holds the pose that it has with no clip. */
void amb_replica_forget(amb_replica *replica, const amb_cast *cast, amb_blend_cache *cache);

/* Moves a body that is on a seat to the game's, as it was some share of the last step ago. */
void amb_replica_reseat(const amb_replica *replica, float earlier, amb_likeness *body);

#endif
