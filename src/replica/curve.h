/* A replica's way to its next record. That record's clips play, and what the body differs from them by
 * follows a cubic: from where it is and how it is moving, to where the record has it. So no record, however
 * late or however wrong the last guess, makes a break in any joint's path or in its velocity. */
#ifndef AMB_REPLICA_CURVE_H
#define AMB_REPLICA_CURVE_H

#include "replica/record.h"

/* A vector for each turn of a likeness, and then these. */
enum { AMB_SHIFT_PLACE = AMB_TURNS, AMB_SHIFT_PELVIS, AMB_SHIFT_BEND, AMB_CHANNELS };

typedef struct amb_curve {
    amb_record goal;                 /* its roles' turns are less the clips' */
    double start;                    /* by the clock */
    float seconds;                   /* from then until it is on the goal's own path */
    amble_vec3 speeds[AMB_CHANNELS]; /* of that path, as it passes the goal */
    amble_vec3 gaps[AMB_CHANNELS], gap_speeds[AMB_CHANNELS]; /* from it, at the start */
    /* From the clips that were guessed, for the rig's own joints: newest first, with their ages at the start.
     */
    amb_blend mends[AMB_MOST_MENDS];
} amb_curve;

#define AMB_CURVE_MOMENT (1.0f / 240) /* seconds */

/* `before` and `after` are the goal's neighbours, or null. It is on the goal's path at once. */
void amb_curve_aim(amb_curve *curve, const amb_cast *cast, const amb_record *before, const amb_record *goal,
                   const amb_record *after, amb_blend_cache *cache);

/* Has it come to that path from a body as it is at `clock` and a moment later, in a frame of a kind. */
void amb_curve_join(amb_curve *curve, const amb_cast *cast, const amb_likeness from[2], int32_t kind,
                    bool guessed, double clock, amb_blend_cache *cache);

/* The clip that plays. */
amb_cursor amb_curve_cursor(const amb_curve *curve, const amb_cast *cast, double clock);

/* Writes only its place, and the turns of its frame and its facing. */
void amb_curve_frame(const amb_curve *curve, double clock, amb_likeness *body);

/* Writes all of it. `posed` is null, or is left with its own joints ready. */
void amb_curve_at(const amb_curve *curve, const amb_cast *cast, double clock, amb_blend_cache *cache,
                  amb_likeness *body, amb_posed *posed);

/* The same body, in another frame. */
void amb_likeness_move(amb_likeness *body, amble_point place, amble_quat turn);

#endif
