/* One clip posed alone, and the ends of a body's segments, for hit boxes. */
#ifndef AMBLE_SEGMENT_H
#define AMBLE_SEGMENT_H

#include "pose.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A moment of a clip. `set` and `clip` are needed. */
typedef struct amble_clip_moment {
    uint32_t size;
    const amble_set *set;
    int32_t clip;  /* from amble_set_find_clip */
    float seconds; /* up to 100,000 either way: a loop goes round, and any other holds its nearest end */
    bool mirrored;
    /* The body goes and turns from where the clip began. Default false: that is taken off, as it is for a
     * character, whose place and facing take it. */
    bool travels;
} amble_clip_moment;

void amble_clip_moment_defaults(amble_clip_moment *moment, size_t size);

/* Writes the clip alone on a rig, as amble_pose would: on the rig's own soles, but with no foot held, no
 * blend and no layer. It needs no world, and can be called on any thread. */
amble_status amble_pose_clip(const amble_rig *rig, const amble_clip_moment *moment, amble_transform *joints,
                             int32_t count);

typedef enum amble_segment {
    AMBLE_SEGMENT_HEAD,  /* from its joint to the crown */
    AMBLE_SEGMENT_TORSO, /* from between the upper legs to the neck */
    AMBLE_SEGMENT_LEFT_UPPER_ARM,
    AMBLE_SEGMENT_LEFT_FOREARM,
    AMBLE_SEGMENT_LEFT_HAND, /* from the wrist to the middle finger's knuckle */
    AMBLE_SEGMENT_RIGHT_UPPER_ARM,
    AMBLE_SEGMENT_RIGHT_FOREARM,
    AMBLE_SEGMENT_RIGHT_HAND,
    AMBLE_SEGMENT_LEFT_THIGH,
    AMBLE_SEGMENT_LEFT_SHIN,
    AMBLE_SEGMENT_LEFT_FOOT, /* from the ankle to the ball */
    AMBLE_SEGMENT_RIGHT_THIGH,
    AMBLE_SEGMENT_RIGHT_SHIN,
    AMBLE_SEGMENT_RIGHT_FOOT,
    AMBLE_SEGMENT_COUNT
} amble_segment;

/* Its name, such as "leftForearm"; "" for a value that is no segment. */
const char *amble_segment_name(int32_t segment);

/* In metres. `from` is the end nearer the hips. */
typedef struct amble_ends {
    amble_point from, to;
} amble_ends;

/* Writes AMBLE_SEGMENT_COUNT segments of that same pose, in the body's frame: x to its left, y up, z ahead.
 * `count` is the length of `ends`. Neither this call nor the next writes a rig or poses its fingers. Both
 * give AMBLE_ERROR_NOT_HUMANOID for a creature. */
amble_status amble_get_clip_segments(const amble_rig *rig, const amble_clip_moment *moment, amble_ends *ends,
                                     int32_t count);

typedef struct amble_segment_options {
    uint32_t size;
    float between; /* as in amble_pose_options */
    bool in_world; /* default true; false for the body's frame, about its place and facing */
    /* Null (default) for the body as it is drawn, with its blends, feet and layers. Or else that moment of a
     * clip, on this character's limbs and at its place. */
    const amble_clip_moment *moment;
} amble_segment_options;

void amble_segment_defaults(amble_segment_options *options, size_t size);

/* `options` may be null. It counts as posing the character: see pose.h on threads. */
amble_status amble_get_segments(const amble_world *world, amble_id id, const amble_segment_options *options,
                                amble_ends *ends, int32_t count);

#ifdef __cplusplus
}
#endif

#endif
