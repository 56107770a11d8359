/* A skeleton's shape, and where its joints are in a pose. */
#ifndef AMB_RIG_TREE_H
#define AMB_RIG_TREE_H

#include "base/maths.h"
#include "base/memory.h"

#include <amble/model.h>

/* Joints in depth-first order, so that each one's descendants follow it without a gap. */
typedef struct amb_tree {
    int32_t count;
    const int32_t *parents;
    int32_t *first_child, *next_sibling; /* -1 for none */
    int32_t *order;
    int32_t *begin, *end; /* a joint and its descendants, as a range of `order` */
} amb_tree;

/* False if memory was refused. The tree points at the skeleton's parents. */
bool amb_tree_make(amb_tree *tree, const amble_skeleton *skeleton, amb_arena *arena);

/* Whether `joint` is `top` or one of its descendants. False if either is -1. */
static inline bool amb_tree_holds(const amb_tree *tree, int32_t top, int32_t joint) {
    return top >= 0 && joint >= 0 && tree->begin[joint] >= tree->begin[top] &&
           tree->begin[joint] < tree->end[top];
}

/* The lowest joint that holds both, or -1. */
int32_t amb_tree_fork(const amb_tree *tree, int32_t a, int32_t b);

/* A joint in the skeleton's own space. */
typedef struct amb_spot {
    amble_vec3 point;
    amble_quat turn; /* with the half turns of negative scales in it, so that turns always compose */
} amb_spot;

/* The signs of a scale are a half turn or none, and perhaps a reflection through the origin. That
 * commutes with every rotation, so the half turn is all that rotations need to know. */
amble_quat amb_scale_turn(amble_vec3 scale);

/* From a joint's space to its parent's. */
amb_spot amb_spot_under(const amble_transform *local, amb_spot spot);

amb_spot amb_spot_of(const int32_t *parents, const amble_transform *joints, int32_t joint);

#endif
