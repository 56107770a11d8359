/* A take on its way through the bake, and the stages that it passes. */
#ifndef AMB_BAKE_TAKE_H
#define AMB_BAKE_TAKE_H

#include "base/error.h"
#include "base/filter.h"
#include "rig/creature.h"
#include "rig/leg.h"
#include "set/features.h"

#include <amble/bake.h>

#define AMB_BAKE_RATE 30.0f /* frames a second */

enum { AMB_PART_UNSORTED = -1, AMB_POSE_FLOATS = sizeof(amb_pose) / sizeof(float) };

typedef struct amb_root {
    float x, z;
    float yaw; /* never wrapped, so that it can be filtered */
} amb_root;

/* What a source said of a pack's clip, and then what was found. */
typedef struct amb_hints {
    int32_t kind, gait, loop; /* or AMBLE_FIND */
    float angle, speed;       /* or AMBLE_UNSET */
    float travel_scale;
    const char *stance; /* or null */
    amb_seated seated;  /* its limb may be AMBLE_FIND */
} amb_hints;

/* A source's local transforms, for its own joints: see bake/own.h. */
typedef struct amb_own_frames {
    const amble_rig *rig;    /* null if it has none that move */
    amble_transform *locals; /* every joint of each frame; a loop's last frame closes it */
    int32_t count;
    float first, share;             /* of their lap, at which a loop begins, and that it plays */
    uint8_t (*down)[AMB_MOST_FEET]; /* a creature's contacts, in a gait that steps */
} amb_own_frames;

typedef struct amb_take {
    const char *name;
    int32_t part;
    int32_t performer;
    float reluctance;
    uint8_t flags; /* AMB_CLIP_ */
    uint8_t kind, gait;
    bool trim, at_ease;
    bool renamed;     /* by its source, so the name is meant as it stands */
    bool has_fingers; /* even if they are still: a pack's fist or grip is meant */
    bool closes;      /* its last frame repeats its first, but for travel */
    bool authored;    /* a pack's clip: its floor, facing and posture are meant, and are left alone */
    bool crosses;     /* it is an action that runs up to its take-off: see amb_take_lay_straight */
    amb_hints hints;
    const char *stance;
    const amble_marker *markers; /* their seconds count as `start` does */
    int32_t marker_count;
    float rise;  /* as in amb_clip */
    float rate;  /* frames a second: AMB_BAKE_RATE, unless it is authored */
    float start; /* the source's seconds at frame 0, for notes */
    amb_build build;
    int32_t count;
    amb_pose *poses;            /* in the world until amb_take_extract_root, then in the root's space */
    uint8_t (*down)[AMB_SIDES]; /* an AMB_FOOT_ value, from amb_take_ground */
    amble_vec3 *travel;         /* from amb_take_extract_root; as in amb_footwork */
    amb_own_frames own;
} amb_take;

typedef struct amb_performer {
    const char *name; /* null for one known by its bones */
    amb_build build;
} amb_performer;

struct amble_bake {
    amb_arena arena;
    amble_bake_desc desc;
    amb_take *takes;
    amb_performer *performers;
    const char **credits;
    size_t take_capacity, performer_capacity, credit_capacity;
    int32_t take_count, performer_count, credit_count, part_count, frame_count;
    const char *parts[AMB_MOST_PARTS];
    const char *stances[AMB_MOST_STANCES]; /* from amb_bake_cast_pack */
    int32_t stance_count;
    int32_t lead;     /* the performer who lends the set its skeleton */
    amb_build build;  /* that skeleton, from amb_bake_match_performers */
    amble_rig **rigs; /* that takes point to, each with a reference */
    size_t rig_capacity;
    int32_t rig_count;
    bool finished;
};

void amb_bake_note(const amble_bake *bake, const char *format, ...) AMB_PRINTF(2, 3);

/* Appends a take with room for `count` frames and nothing else filled in. Earlier pointers to takes go
 * stale. Null if memory is refused. */
amb_take *amb_bake_new_take(amble_bake *bake, int32_t count);

/* A name for what begins at a frame of the take, which says where in its source that is. Null if memory
 * is refused. */
const char *amb_take_name_at(amble_bake *bake, const amb_take *take, const char *prefix, int32_t frame);

/* Filters all of a take's poses into `to`, whose rotations are then not of unit length. */
void amb_take_filter(amb_take *take, const amb_kernel *kernel, amb_pose *to);

/* Moves each pose its share of the way to its filtered self; all of the way, if `shares` is null.
 * False if memory is refused. */
bool amb_take_smooth_over(amble_bake *bake, amb_take *take, const amb_kernel *kernel, const float *shares);

void amb_pose_mix(amb_pose *pose, const amb_pose *other, float share);

/* The way that the hips and shoulders face, on the ground; shorter the less upright they are. */
amble_vec3 amb_joints_facing(const amb_joints *joints);

/* Moves a pose from a root's space to the world, and back. */
void amb_pose_leave_root(amb_pose *pose, amb_root root);
void amb_pose_enter_root(amb_pose *pose, amb_root root);

/* Puts each pose in the space of its root, and fills in the travel. */
void amb_take_enter_roots(amb_take *take, const amb_root *roots);

/* The furthest that a joint is between two poses, in leg lengths, but for their pelvises' places on the
 * ground. */
float amb_pose_gap(const amb_build *build, const amb_pose *a, const amb_pose *b);

void amb_pose_mirror(amb_pose *pose);

/* Gives a take room for another count of frames, with nothing in them, and returns its old poses, which the
 * caller may go on reading. Null if memory is refused. */
amb_pose *amb_take_resize(amble_bake *bake, amb_take *take, int32_t count);

/* Shares the difference between a loop's first pose and the one after its last over all of its frames. */
void amb_loop_close(amb_take *loop, const amb_pose *after);

/* amb_take_ground, for a loop that is in its root's space and has its travel. */
bool amb_loop_ground(amble_bake *bake, amb_take *loop);

/* The stages, in order. Each that returns a bool fails only when memory is refused. */
void amb_bake_drop_prefixes(amble_bake *bake);
amble_status amb_bake_add_stand_ins(amble_bake *bake, amble_error *error); /* the starter set gives them */
void amb_bake_find_packs(amble_bake *bake);
bool amb_take_trim(amble_bake *bake, int32_t index); /* may append takes */
bool amb_take_mend(amble_bake *bake, amb_take *take);
bool amb_bake_match_performers(amble_bake *bake);
bool amb_take_ground(amble_bake *bake, amb_take *take); /* an authored take brings its own contacts */
bool amb_take_extract_root(amble_bake *bake, amb_take *take);
/* A take that crosses has a root that goes straight along its flight, in place of that. */
bool amb_take_lay_straight(amble_bake *bake, amb_take *take);
amble_status amb_take_sort(amble_bake *bake, amb_take *take, amble_error *error);
amble_status amb_take_prepare(amble_bake *bake, amb_take *take,
                              amble_error *error); /* an authored one, in place of those three */
amble_status amb_bake_cast_pack(amble_bake *bake, amble_error *error);
bool amb_bake_cut_loops(amble_bake *bake);
bool amb_bake_fill_ladders(amble_bake *bake);
amble_status amb_bake_write(amble_bake *bake, amble_baked *baked, amble_error *error);

/* Puts a mean walking posture at ease: the trunk's and left shoulder's rotations in the root's space, and
 * the rest of the left arm's from their parents. The palm stays as it was turned. */
void amb_ease_posture(amble_quat *posture);

/* For a take with a root. */
void amb_take_ease_run(amb_take *take);

/* Where clips that locomotion does not play are kept. */
#define AMB_OTHER_PART "other"

/* The number of the part with this name, which is added if it is new. */
amble_status amb_bake_find_part(amble_bake *bake, const char *name, int32_t *part, amble_error *error);

#endif
