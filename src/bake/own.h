/* Own joints (rig/own.h) on their way through the bake. They are kept as they were sampled, and read by the
 * share of the clip, so that no stage that closes, resamples or copies a loop need know of them. */
#ifndef AMB_BAKE_OWN_H
#define AMB_BAKE_OWN_H

#include "bake/pack.h"
#include "rig/own.h"

/* Samples a source at a take's frames, if it is a creature's or may be a pack's clip that moves own joints.
 * False if memory is refused. */
bool amb_take_sample_own(amble_bake *bake, amb_take *take, const amb_sampler *from, const amb_lap *lap);

/* Has a generated loop, which begins in the middle of a left stance, play one stride of its source's. */
void amb_take_follow_own(amb_take *loop, const amb_take *source, bool reversed);

/* A joint's local transform at one of the take's frames as they are now. */
amble_transform amb_take_local(const amb_take *take, int32_t joint, int32_t frame);

/* An own joint's channels, ready to be written. */
typedef struct amb_baked_track {
    uint32_t key;
    uint32_t moves;  /* AMB_OWN_ */
    int32_t *values; /* AMB_OWN_CHANNELS for each frame, moving or not */
} amb_baked_track;

enum { AMB_OWN_CHANNELS = sizeof(amb_change) / sizeof(float) };

/* The tracks of those that leave their rest pose, in the order of their keys, in `arena`. False if memory is
 * refused. */
bool amb_take_tracks(amb_arena *arena, const amb_take *take, amb_baked_track **tracks, int32_t *count);

void amb_bake_release_rigs(amble_bake *bake);

#endif
