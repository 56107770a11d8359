/* Clips that play as one, by weights, with their feet in phase. */
#ifndef AMB_SET_MIX_H
#define AMB_SET_MIX_H

#include "set/playback.h"

typedef struct amb_ingredient {
    amb_cursor cursor; /* with no partners */
    float weight, change;
} amb_ingredient;

typedef struct amb_mix {
    amb_ingredient ingredients[AMBLE_MOST_MIXED];
    int32_t count;
} amb_mix;

/* The weights sum to 1, and the cursor's own clip comes first. */
void amb_mix_split(const amb_cast *cast, const amb_cursor *cursor, amb_mix *mix);

/* The mix, with all of its clips at the phase and cadence of the first. */
amb_cursor amb_mix_join(const amb_cast *cast, const amb_mix *mix);

/* The number of the ingredient that has a cursor's clip, or -1. */
int32_t amb_mix_find(const amb_mix *mix, amb_cursor cursor);

/* Sets a cursor's weights moving toward those wanted, for the next `seconds`. They arrive in about `arrival`.
 * Clips come and go with no weight, and the phase and the cadence are kept. */
void amb_mix_toward(const amb_cast *cast, amb_cursor *cursor, const amb_mix *wanted, float arrival,
                    float seconds);

/* In strides from the middle of a left stance, up to the clip's own count of them. */
float amb_cursor_phase(const amb_cast *cast, amb_cursor cursor);
amb_cursor amb_cursor_at_phase(const amb_cast *cast, amb_cursor cursor, float phase);

/* Moves a cursor's partners on by some seconds, in which its own clip has gone from one to the other. */
void amb_partners_follow(const amb_cast *cast, const amb_cursor *from, amb_cursor *to, float seconds);

/* A stride of a cursor's loops on this rig, unhurried. */
typedef struct amb_stride {
    float seconds;
    amble_vec3 travel; /* in the root's axes */
    float rate;        /* at which the cursor's own clip plays it */
} amb_stride;

amb_stride amb_cursor_stride(const amb_cast *cast, amb_cursor cursor);

static inline bool amb_same_clip(amb_cursor a, amb_cursor b) {
    return a.slot == b.slot && a.clip == b.clip && ((a.flags ^ b.flags) & AMB_CURSOR_MIRRORED) == 0;
}

#endif
