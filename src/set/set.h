/* A loaded set. */
#ifndef AMB_SET_SET_H
#define AMB_SET_SET_H

#include "base/names.h"
#include "rig/foot.h"
#include "search/index.h"
#include "set/format.h"

#include <amble/set.h>

#include <stdatomic.h>

/* All that a step needs of a frame, so that it never needs a pose. It blends as plain numbers. */
typedef struct amb_footwork {
    amble_vec3 travel; /* the root's velocity in its own axes, with its turning speed as y */
    amble_vec3 pelvis;
    amb_foot feet[AMB_SIDES];
    float loose[AMB_SIDES]; /* 0 to 1: see AMB_FOOT_LOOSE */
} amb_footwork;

enum { AMB_FOOTWORK_FLOATS = sizeof(amb_footwork) / sizeof(float) };

typedef union amb_footwork_floats {
    amb_footwork footwork;
    float floats[AMB_FOOTWORK_FLOATS];
} amb_footwork_floats;

typedef struct amb_contact {
    uint8_t down;
    uint8_t frames; /* until that changes; 255 for longer */
} amb_contact;

/* Each array of control points has one before a clip's frames and two after, so sampling never
 * tests for an end. */
enum { AMB_PADDING_BEFORE = 1, AMB_PADDING = 3 };

/* An own joint's control points. */
typedef struct amb_own_track {
    uint32_t key;
    uint8_t moves; /* AMB_OWN_ */
    uint8_t width; /* channels */
    int16_t *points;
} amb_own_track;

enum { AMB_ARM_ROLES = AMB_SIDES * AMB_LIMB_ROLES };

/* From the left shoulder to the right hand. */
typedef struct amb_arms {
    amble_quat rotations[AMB_ARM_ROLES];
} amb_arms;

typedef struct amb_clip {
    const char *name;
    int32_t frame_count; /* a loop's last frame is followed by its first */
    float frames_per_second;
    float reluctance;
    uint8_t part;
    uint8_t flags;
    uint8_t kind, gait, stance;
    uint8_t marker_count;
    uint8_t strides; /* the laps of its phase: a loop that takes no steps has about one a second */
    int32_t steps;
    int32_t first_row; /* a row for each frame, then one for each mirrored frame if it is mirrored */
    float speed, direction;
    float rise; /* metres by which its root eases up onto a ledge, from its marker "takeoff" to its marker
                   "land" */
    amb_seated seated;
    float mid_stances[AMB_SIDES]; /* the frames at which its phase, and its mirror image's, is 0 */
    amble_marker *markers;
    amble_vec3 *roots; /* at each frame and one more, from the first; y is the facing, never wrapped */
    amb_footwork_floats *footwork;
    int16_t *body;    /* 4 for each body role */
    int16_t *fingers; /* 4 for each finger role, or null */
    amb_contact (*contacts)[AMB_SIDES];
    amb_own_track *tracks; /* in the order of their keys */
    int32_t track_count;
    amb_arms *mean_arms; /* see mean_arms.c */
} amb_clip;

/* The parts of the gaits come first, in amble_gait's order, whether or not they hold anything. */
enum { AMB_PART_NEVER = AMB_MOST_PARTS };

struct amble_set {
    amb_arena arena;
    atomic_int references;
    uint32_t version;
    uint64_t id;
    amb_build build;
    uint32_t breed; /* a creature's, or 0 for a humanoid's set */
    bool has_tracks;
    int32_t clip_count, part_count, credit_count, stance_count, loop_count, row_count;
    const char *parts[AMB_MOST_PARTS];
    const char **credits;
    const char **stances;
    uint32_t *stance_kinds; /* for each, a bit for each kind that it has */
    amb_clip *clips;
    uint16_t *loops; /* those that a driver may choose */
    /* A bit for each gait's part that has takes, and for each that has a pack's idle or gait. */
    uint32_t take_parts, pack_parts;
    amb_features *rows;
    uint8_t *row_parts;
    const amb_index *index;
    amble_coverage coverage;
};

extern const char *const amb_gait_names[AMBLE_GAIT_COUNT];

static inline bool amb_clip_loops(const amb_clip *clip) {
    return (clip->flags & AMB_CLIP_LOOP) != 0;
}

/* 1, or 2 if it also plays as its mirror image. */
static inline int32_t amb_clip_images(const amb_clip *clip) {
    return (clip->flags & AMB_CLIP_MIRRORED) ? 2 : 1;
}

/* In frames. */
static inline int32_t amb_clip_span(const amb_clip *clip) {
    return clip->frame_count - (amb_clip_loops(clip) ? 0 : 1);
}

static inline float amb_clip_seconds(const amb_clip *clip) {
    return (float)amb_clip_span(clip) / clip->frames_per_second;
}

/* A spin that loops is steps on the spot: the slowest of a gait's loops, which is steered round. */
static inline bool amb_clip_treads(const amb_clip *clip) {
    return clip->kind == AMBLE_KIND_SPIN && amb_clip_loops(clip);
}

static inline bool amb_clip_goes_sideways(const amb_clip *clip) {
    return clip->gait != AMBLE_GAIT_STAND && fabsf(fabsf(clip->direction) - AMB_PI / 2) < 1.1f * AMB_PI / 4;
}

/* Radians within which two gait loops go the same way, and so are rungs of one ladder. */
#define AMB_SAME_WAY 0.35f

/* How loose a get-up's leg is, so many frames before it is marked loose no more. It is taken hold of slowly,
 * since on a body of other proportions its foot then moves to where it was performed. */
enum { AMB_TAKING_HOLD_FRAMES = 10 };

static inline float amb_get_up_loose(int32_t frames_left) {
    return amb_smoothstep(0, AMB_TAKING_HOLD_FRAMES, (float)frames_left);
}

/* The most that a phase counts. */
enum { AMB_MOST_STRIDES = 16 };

/* A frame before or after the clip's own: round again for a loop, and otherwise the nearest end. */
static inline int32_t amb_clip_frame(const amb_clip *clip, int32_t frame) {
    int32_t count = clip->frame_count;
    return amb_clip_loops(clip) ? (frame % count + count) % count : amb_clamp_int(frame, 0, count - 1);
}

/* The first frame at or after `from` in which a foot has just come down, or -1. */
int32_t amb_clip_next_landing(const amb_clip *clip, int32_t side, int32_t from);

/* The clip that `near` wants, or -1 with the nearest names added to it. */
int32_t amb_set_find_clip(const amble_set *set, amb_near_names *near);

/* The frame of its first marker of a name, or -1. */
float amb_clip_cue(const amb_clip *clip, const char *name);

/* The stages of loading, in order. Each fills more of the set. */
amble_status amb_set_read(amble_set *set, const uint8_t *bytes, size_t size, amble_error *error);
bool amb_set_trace_feet(amble_set *set);
bool amb_set_measure(amble_set *set);
bool amb_set_measure_arms(amble_set *set);
bool amb_set_make_rows(amble_set *set);
void amb_set_survey(amble_set *set);

#endif
