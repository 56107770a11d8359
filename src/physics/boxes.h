/* A tree of bounding boxes, four to a node. One holds each mesh's triangles, and one a level's meshes. */
#ifndef AMB_PHYSICS_BOXES_H
#define AMB_PHYSICS_BOXES_H

#include "base/maths.h"
#include "base/memory.h"

enum { AMB_BOX_LANES = 4, AMB_DEEPEST_BOX = 40 };

typedef struct amb_box {
    float low[3], high[3];
} amb_box;

/* Holds nothing, and adds nothing to another. */
#define AMB_NO_BOX ((amb_box){{1e15f, 1e15f, 1e15f}, {-1e15f, -1e15f, -1e15f}})

typedef struct amb_boxed {
    amb_box box;
    int32_t id;
} amb_boxed;

/* A lane is named by its node's index times AMB_BOX_LANES, plus its own. */
typedef struct amb_box_node {
    float sides[2][3][AMB_BOX_LANES]; /* low, then high */
    int32_t first[AMB_BOX_LANES];     /* a leaf's first item, or else a node */
    uint8_t count[AMB_BOX_LANES];     /* a leaf's items, or else 0 */
    int32_t parent;                   /* a lane, or -1 */
    uint32_t unused[2];               /* fills two cache lines */
} amb_box_node;

typedef struct amb_boxes {
    amb_box_node *nodes;
    size_t count, capacity;
} amb_boxes;

static inline void amb_box_join(amb_box *box, const amb_box *other) {
    for (size_t axis = 0; axis < 3; axis++) {
        box->low[axis] = amb_min(box->low[axis], other->low[axis]);
        box->high[axis] = amb_max(box->high[axis], other->high[axis]);
    }
}

static inline bool amb_box_meets(const amb_box *a, const amb_box *b) {
    return a->low[0] <= b->high[0] && b->low[0] <= a->high[0] && a->low[2] <= b->high[2] &&
           b->low[2] <= a->high[2] && a->low[1] <= b->high[1] && b->low[1] <= a->high[1];
}

static inline amb_box amb_box_of_triangle(const amble_vec3 corners[3]) {
    amble_vec3 a = corners[0];
    amble_vec3 b = corners[1];
    amble_vec3 c = corners[2];
    return (amb_box){
        {amb_min(amb_min(a.x, b.x), c.x), amb_min(amb_min(a.y, b.y), c.y), amb_min(amb_min(a.z, b.z), c.z)},
        {amb_max(amb_max(a.x, b.x), c.x), amb_max(amb_max(a.y, b.y), c.y), amb_max(amb_max(a.z, b.z), c.z)}};
}

/* Puts the items in the order of the leaves. It allocates only if the tree has room for fewer nodes than
 * there are items, or for none, and is false if that is refused. */
bool amb_boxes_build(amb_boxes *tree, amb_arena *arena, amb_boxed *items, int32_t count, int32_t leaf_size);

amb_box amb_boxes_bounds(const amb_boxes *tree, int32_t node);

/* Gives a lane a new box, and fits those above it. */
void amb_boxes_refit(amb_boxes *tree, int32_t lane, amb_box box);

/* Finds the leaves that a moving box passes, the nearer ones first. */
typedef struct amb_box_search {
    const amb_box_node *nodes;
    float lead[3], trail[3]; /* the moving box's sides, as it travels */
    float inverse[3];        /* of the travel */
    size_t entered[3];       /* the side of a box by which it comes in */
    int32_t waiting;
    struct amb_box_visit {
        float share;
        int32_t first, count;
    } stack[(AMB_BOX_LANES - 1) * AMB_DEEPEST_BOX + 1];
} amb_box_search;

void amb_box_search_begin(amb_box_search *search, const amb_boxes *tree, const amb_box *start,
                          const float travel[3]);

/* The number of items in the next leaf that is reached within `share` of the travel, or 0 at the end. */
int32_t amb_box_search_next(amb_box_search *search, float share, int32_t *first);

#endif
