/* Plays a rig's own joints, through the same mixes and hand-overs as the figure. */
#ifndef AMB_POSE_OWN_H
#define AMB_POSE_OWN_H

#include "set/own.h"

typedef struct amb_own_blend {
    amb_own_sampler from[2], to[2]; /* at the hand-over, and a moment after it */
    float gap, speed;               /* how much of each is left */
} amb_own_blend;

/* A clip that plays over the rest on part of the body. An own joint goes with the role that carries it. */
typedef struct amb_own_cover {
    amb_own_sampler clip;
    float shares[AMB_BODY_ROLES];
} amb_own_cover;

enum {
    AMB_MOST_COVERS = 3,
    AMB_MOST_MENDS = 3
}; /* the second are a replica's hand-overs, besides its clips' */

/* A playback, made ready to be asked for one joint after another. */
typedef struct amb_own_play {
    const amble_rig *rig;
    int32_t blend_count, cover_count;
    float bend;    /* radians of a creature's neck, to the left */
    float resting; /* 0 to 1: how far what plays, but for the covers, has gone to rest */
    amb_own_sampler now;
    amb_own_blend
        blends[AMB_MOST_BLENDS + AMB_MOST_MENDS]; /* newest first; only those that show an own joint */
    amb_own_cover covers[AMB_MOST_COVERS];        /* lowest first */
} amb_own_play;

/* One that leaves every joint as it is; then one that plays. */
void amb_own_play_empty(amb_own_play *play, const amble_rig *rig);
void amb_own_play_start(amb_own_play *play, const amb_playback *playback, const amb_cast *cast, float bend);

/* Adds a hand-over that is older than those it has. */
void amb_own_play_blend(amb_own_play *play, const amb_blend *blend, const amb_cast *cast);

/* Adds a cover, and returns its shares, all 0, to be filled; or null if it could change nothing. */
float *amb_own_play_cover(amb_own_play *play, const amb_cast *cast, const amb_cursor *cursor);

/* Lays the own joints on a pose that has been written, as local transforms or as matrices; the other is null.
 * If nothing that shows moves one, it changes no bit. */
void amb_own_play_write(const amb_own_play *play, amble_transform *joints, amble_matrix *matrices);

/* The same for one joint's local transform. */
void amb_own_play_joint(const amb_own_play *play, int32_t joint, amble_transform *local);

#endif
