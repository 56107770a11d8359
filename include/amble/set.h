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
    int32_t clip_count, part_count, credit_count, stance_count;
    const char *const *parts;
    const char *const *credits;
    const char *const *stances; /* the first is "", the plain one */
    float performed_seconds;    /* of takes, without mirrors or the loops that the bake made */
    float leg_length;
    size_t memory; /* bytes held */
    bool creature; /* it plays only on the skeleton that it was baked from, which is no humanoid */
} amble_set_info;

void amble_set_get_info(const amble_set *set, amble_set_info *info, size_t size);

/* Each is played from the part of its name: "stand", "walk", "run" and "sprint". */
typedef enum amble_gait {
    AMBLE_GAIT_STAND,
    AMBLE_GAIT_WALK,
    AMBLE_GAIT_RUN,
    AMBLE_GAIT_SPRINT,
    AMBLE_GAIT_COUNT
} amble_gait;

/* That name; "" for a value that is no gait. */
const char *amble_gait_name(int32_t gait);

/* What a clip is for. A clip of any kind can also be played by its name. */
typedef enum amble_kind {
    AMBLE_KIND_TAKE,  /* capture, for motion matching; or a loop that was cut from it */
    AMBLE_KIND_IDLE,  /* a loop that stands */
    AMBLE_KIND_GAIT,  /* a loop that goes at a speed, in any direction: a strafe is one */
    AMBLE_KIND_START, /* from a stand to a gait */
    AMBLE_KIND_STOP,
    AMBLE_KIND_TURN, /* under way */
    AMBLE_KIND_SPIN, /* on the spot */
    AMBLE_KIND_JUMP, /* leaving the ground */
    AMBLE_KIND_LEAP, /* the same, at a run */
    AMBLE_KIND_FALL,
    AMBLE_KIND_LAND,
    AMBLE_KIND_ACT,    /* it plays only by its name */
    AMBLE_KIND_GET_UP, /* from lying to standing; locomotion does not play it */
    AMBLE_KIND_SEATED, /* a move from the seat, on one limb */
    AMBLE_KIND_COUNT
} amble_kind;

/* The kind's name in lower case, such as "idle"; "" for a value that is no kind. */
const char *amble_kind_name(int32_t kind);

typedef enum amble_limb {
    AMBLE_LIMB_LEFT_ARM,
    AMBLE_LIMB_RIGHT_ARM,
    AMBLE_LIMB_LEFT_LEG,
    AMBLE_LIMB_RIGHT_LEG,
    AMBLE_LIMB_COUNT
} amble_limb;

/* A moment of a clip. Playing through it gives a `marker` event. */
typedef struct amble_marker {
    const char *name;
    float seconds;
} amble_marker;

typedef struct amble_clip_info {
    uint32_t size;
    int32_t kind; /* amble_kind */
    const char *name;
    const char *part;
    const char *stance;          /* "" for the plain one */
    const amble_marker *markers; /* in the order of their times */
    int32_t marker_count;
    int32_t gait; /* amble_gait: its own, or the one that it starts, stops or turns */
    float seconds;
    float speed;       /* mean, metres a second */
    float direction;   /* of its travel, from its first facing */
    amble_vec3 travel; /* from its start to its end, in the axes of its first facing; 0 if it is in place */
    float turn;        /* radians from its first facing to its last, positive to the left */
    int32_t steps;     /* how often a foot lands in it */
    bool loop;         /* its end joins its start */
    bool mirrored;     /* it also plays as its mirror image */
    bool generated;    /* it was made by code, or by the bake from other clips */
    bool stands_in;    /* for a clip that the set lacked: one that a character's other set has plays first */
} amble_clip_info;

/* AMBLE_ERROR_RANGE if there is no such clip. */
amble_status amble_set_get_clip(const amble_set *set, int32_t clip, amble_clip_info *info, size_t size);

/* The number of the first clip of this name, or -1 with a sentence that lists the nearest names. */
int32_t amble_set_find_clip(const amble_set *set, const char *name, amble_error *error);

/* The time of a clip's first marker of this name, or -1 with such a sentence. */
float amble_set_find_marker(const amble_set *set, int32_t clip, const char *name, amble_error *error);

/* Where the feet land: writes the times of up to `count` of a foot's landings, and returns how many it has.
 * `side` is an amble_side. */
int32_t amble_set_get_landings(const amble_set *set, int32_t clip, int32_t side, float *seconds,
                               int32_t count);

/* What a gait's part holds, with mirrors and without the clips that the bake made from others. */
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
