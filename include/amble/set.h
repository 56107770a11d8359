/* A set: baked clips that any number of characters share. */
#ifndef AMBLE_SET_H
#define AMBLE_SET_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct amble_set amble_set;

/* Checks the bytes of a .amble file whole and makes a set with one reference; the bytes are not kept.
 * Null on failure. A set never changes, and can be loaded on any thread. */
amble_set *amble_set_load(const void *bytes, size_t size, const amble_allocator *allocator,
                          amble_error *error);
void amble_set_retain(amble_set *set);
void amble_set_release(amble_set *set); /* null is allowed */

/* Whether the bytes begin as a .amble file does. */
bool amble_is_set(const void *bytes, size_t size);

/* The pointers in these structs last as long as the set. Speeds and lengths are those of the set's
 * own performer. */
typedef struct amble_set_info {
    uint32_t size;
    uint32_t format_version;
    uint64_t id; /* the file's checksum */
    int32_t clip_count, part_count, credit_count;
    const char *const *parts;
    const char *const *credits;
    float performed_seconds; /* without mirrors, and without the loops cut from the takes */
    float leg_length;
    size_t memory; /* bytes held */
} amble_set_info;

void amble_set_get_info(const amble_set *set, amble_set_info *info, size_t size);

typedef struct amble_clip_info {
    uint32_t size;
    const char *name;
    const char *part;
    float seconds;
    float speed;     /* mean, metres a second */
    float direction; /* of a loop's travel, from its facing */
    bool loop;       /* its end joins its start */
    bool mirrored;   /* it also plays as its mirror image */
} amble_clip_info;

/* AMBLE_ERROR_RANGE if there is no such clip. */
amble_status amble_set_get_clip(const amble_set *set, int32_t clip, amble_clip_info *info, size_t size);

/* Each is played from the part of its name: "stand", "walk", "run" and "sprint". */
typedef enum amble_gait {
    AMBLE_GAIT_STAND,
    AMBLE_GAIT_WALK,
    AMBLE_GAIT_RUN,
    AMBLE_GAIT_SPRINT,
    AMBLE_GAIT_COUNT
} amble_gait;

/* What a gait's part holds, mirrors included. */
typedef struct amble_gait_coverage {
    float seconds;
    float slowest, fastest;      /* metres a second forward, as performed; 0 when there is none */
    float backward, left, right; /* the fastest performed in each direction */
    int32_t loops, starts, stops;
    int32_t turns; /* of over 60 degrees: under way or, for the stand, on the spot */
} amble_gait_coverage;

typedef struct amble_coverage {
    uint32_t size;
    amble_gait_coverage gaits[AMBLE_GAIT_COUNT];
    int32_t lack_count;
    const char *lacks[16]; /* a sentence for each thing missing, and what plays in its place */
} amble_coverage;

void amble_set_get_coverage(const amble_set *set, amble_coverage *coverage, size_t size);

#ifdef __cplusplus
}
#endif

#endif
