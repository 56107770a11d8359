/* The index's layout: a tree of boxes on the grid, eight to a node, over leaves of sixteen rows. */
#ifndef AMB_SEARCH_TREE_H
#define AMB_SEARCH_TREE_H

#include "search/grid.h"

enum {
    AMB_LANES = 8,
    AMB_LEAF_ROWS = 2 * AMB_LANES,
    AMB_AXIS_PAIRS = AMB_GRID_AXES / 2,
    AMB_TREE_DEPTH = 9 /* of nodes: enough for 2^31 rows */
};

/* Eight cells side by side. Axes go in pairs because one instruction squares and adds a pair. */
typedef struct amb_row_block {
    int16_t at[AMB_AXIS_PAIRS][AMB_LANES][2];
} amb_row_block;

typedef struct amb_node {
    amb_row_block low, high;     /* the corners of each child's box */
    uint32_t parts[AMB_LANES];   /* a bit for each part in the child; 0 where there is no child */
    int32_t children[AMB_LANES]; /* a node's number, or -1 less a leaf's */
} amb_node;

/* A leaf that is not full repeats its last row. */
typedef struct amb_leaf {
    amb_row_block cells[2];
    int32_t rows[AMB_LEAF_ROWS];
} amb_leaf;

_Static_assert(sizeof(amb_leaf) == sizeof(amb_node), "a search prefetches either by one size");

struct amb_index {
    amb_grid grid;
    const amb_features *rows;
    uint8_t *parts;
    amb_node *nodes; /* the first is the root */
    amb_leaf *leaves;
};

#endif
