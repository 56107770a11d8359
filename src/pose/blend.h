/* Inertialization: a hand-over plays the new clip alone, and adds the old one's difference as it dies away.
 */
#ifndef AMB_POSE_BLEND_H
#define AMB_POSE_BLEND_H

#include "set/playback.h"

/* Each joint's difference at a hand-over, and how fast it was changing. */
typedef struct amb_blend_offsets {
    amb_cursor from, to; /* what they were worked out from; a rate of 0 marks an empty one */
    amble_vec3 gaps[AMB_BODY_ROLES], speeds[AMB_BODY_ROLES];
} amb_blend_offsets;

/* Only a cache: emptying it changes no bit of any pose. Empty it when the cast changes. */
typedef struct amb_blend_cache {
    amb_blend_offsets entries[AMB_MOST_BLENDS];
} amb_blend_cache;

void amb_blend_cache_empty(amb_blend_cache *cache);

/* Writes the body's rotations, and the fingers' if they are wanted and any clip that shows has them: it
 * returns whether. With no blends it needs no cache. */
bool amb_blend_rotations(const amb_playback *playback, const amb_cast *cast, amb_blend_cache *cache,
                         bool with_fingers, amb_pose *pose);

#endif
