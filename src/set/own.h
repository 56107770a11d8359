/* Sampling the own joints (rig/own.h) that a pack's clips move. */
#ifndef AMB_SET_OWN_H
#define AMB_SET_OWN_H

#include "rig/own.h"
#include "set/mix.h"

/* A cursor, made ready to be asked for one joint after another. */
typedef struct amb_own_sampler {
    struct amb_own_part {
        const amb_clip *clip;
        size_t first;     /* control point */
        float weights[4]; /* of that and the next three, with the clip's weight and the unit in them */
        float weight;
    } parts[AMBLE_MOST_MIXED];
    int32_t count; /* of clips that move any: a mirror image leaves them all at rest */
} amb_own_sampler;

void amb_own_sampler_make(const amb_cast *cast, const amb_cursor *cursor, amb_own_sampler *sampler);

/* Whether any of its clips moves the joint. The rotation is not of unit length. */
bool amb_own_sample(const amb_own_sampler *sampler, uint32_t key, amb_change *change);

/* Refuses, with a sentence, a set that a rig cannot play. The set may be null. */
amble_status amb_set_suits(const amble_set *set, const amble_rig *rig, amble_error *error);

#endif
