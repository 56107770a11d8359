/* Inertialization: a hand-over plays the new clip alone, and adds the old one's difference as it dies away.
 */
#ifndef AMB_POSE_BLEND_H
#define AMB_POSE_BLEND_H

#include "set/playback.h"

#define AMB_BLEND_MOMENT (1.0f / 120) /* seconds over which a joint's speed is measured */

/* An offset is kept as an axis times the tangent of a quarter of its angle. That is nearly as linear as
 * the angle itself, and needs no trigonometry either way. */
static inline amble_vec3 amb_offset_between(amble_quat from, amble_quat to) {
    amble_quat turn = quat_near(quat_normalize(quat_mul(from, quat_inverse(to))), QUAT_IDENTITY);
    return vec3_scale((amble_vec3){turn.x, turn.y, turn.z}, 1 / (1 + turn.w));
}

/* The result is not of unit length. */
static inline amble_quat amb_offset_apply(amble_vec3 offset, amble_quat rotation) {
    return quat_mul((amble_quat){2 * offset.x, 2 * offset.y, 2 * offset.z, 1 - vec3_dot(offset, offset)},
                    rotation);
}

/* How much of the gap is left. It leaves and arrives with no speed, and arrives with no acceleration. */
static inline float amb_blend_gap_left(const amb_blend *blend) {
    float rest = amb_max(1 - blend->age / blend->seconds, 0);
    return rest * rest * rest * (4 - 3 * rest);
}

/* How far the speed has carried. It dies sooner than the gap, or a fast limb would be flung. */
static inline float amb_blend_speed_carried(const amb_blend *blend) {
    float rest = amb_max(1 - blend->age / blend->seconds, 0);
    float cubed = rest * rest * rest;
    return blend->age * cubed * cubed;
}

enum { AMB_BLEND_NUMBERS = 3 * AMB_BODY_ROLES };

/* Each joint's difference at a hand-over, and how fast it was changing. */
typedef struct amb_blend_offsets {
    uint32_t key[2]; /* a hash of the two cursors; 0 for an empty one */
    float speed_unit;
    int16_t gaps[AMB_BLEND_NUMBERS];
    int8_t speeds[AMB_BLEND_NUMBERS];
} amb_blend_offsets;

/* More than this are seldom at once, and are worked out at each pose. */
enum { AMB_CACHED_BLENDS = 2 };

/* Only a cache: emptying it changes no bit of any pose. Empty it when the cast changes. */
typedef struct amb_blend_cache {
    amb_blend_offsets entries[AMB_CACHED_BLENDS];
} amb_blend_cache;

void amb_blend_cache_empty(amb_blend_cache *cache);

/* Writes the body's rotations, and the fingers' if they are wanted and any clip that shows has them: it
 * returns whether. The cache may be null. */
bool amb_blend_rotations(const amb_playback *playback, const amb_cast *cast, amb_blend_cache *cache,
                         bool with_fingers, amb_pose *pose);

#endif
