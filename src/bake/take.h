/* A take on its way through the bake, and the stages that it passes. */
#ifndef AMB_BAKE_TAKE_H
#define AMB_BAKE_TAKE_H

#include "base/error.h"
#include "base/filter.h"
#include "rig/leg.h"
#include "set/features.h"

#include <amble/bake.h>

#define AMB_BAKE_RATE 30.0f /* frames a second */

enum { AMB_PART_UNSORTED = -1, AMB_POSE_FLOATS = sizeof(amb_pose) / sizeof(float) };

typedef struct amb_root {
    float x, z;
    float yaw; /* never wrapped, so that it can be filtered */
} amb_root;

typedef struct amb_take {
    const char *name;
    int32_t part;
    int32_t performer;
    float reluctance;
    uint8_t flags; /* AMB_CLIP_ */
    bool trim, at_ease;
    float start; /* the source's seconds at frame 0, for notes */
    amb_build build;
    int32_t count;
    amb_pose *poses;            /* in the world until amb_take_extract_root, then in the root's space */
    uint8_t (*down)[AMB_SIDES]; /* from amb_take_ground */
    amble_vec3 *travel;         /* from amb_take_extract_root; as in amb_footwork */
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
    int32_t lead; /* the performer who lends the set its skeleton */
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

/* The stages, in order. Each that returns a bool fails only when memory is refused. */
bool amb_take_trim(amble_bake *bake, int32_t index); /* may append takes */
bool amb_take_mend(amble_bake *bake, amb_take *take);
bool amb_bake_match_performers(amble_bake *bake);
bool amb_take_ground(amble_bake *bake, amb_take *take);
bool amb_take_extract_root(amble_bake *bake, amb_take *take);
amble_status amb_take_sort(amble_bake *bake, amb_take *take, amble_error *error);
bool amb_bake_cut_loops(amble_bake *bake);
amble_status amb_bake_write(amble_bake *bake, amble_baked *baked, amble_error *error);

/* Puts a mean walking posture at ease: the trunk's and left shoulder's rotations in the root's space, and
 * the rest of the left arm's from their parents. The palm stays as it was turned. */
void amb_ease_posture(amble_quat *posture);

/* For a take with a root. */
void amb_take_ease_run(amb_take *take);

/* The number of the part with this name, which is added if it is new. */
amble_status amb_bake_find_part(amble_bake *bake, const char *name, int32_t *part, amble_error *error);

#endif
