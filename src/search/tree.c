/* Builds the index: rows are halved again and again at the median of the axis on which they vary most. */
#include "search/tree.h"

#include "base/hash.h"
#include "base/maths.h"

/* Rows looked at to choose an axis. More choose a little better, and slow the load. */
enum { AXIS_SAMPLES = 32 };

/* Rows that lie together in `order`, and will be one subtree. */
typedef struct span {
    int32_t first, count;
} span;

typedef struct box {
    amb_cell low, high;
    uint32_t parts;
} box;

/* A node that is being filled. */
typedef struct branch {
    int32_t node, next_lane;
    span children[AMB_LANES];
    box around; /* the children so far */
} branch;

typedef struct tree_builder {
    amb_index *index;
    amb_cell *cells;
    uint64_t *order; /* a row in the low half, and in the high half whatever it is being sorted by */
    int32_t node_count, leaf_count;
} tree_builder;

static int32_t row_at(const tree_builder *builder, int32_t place) {
    return (int32_t)(builder->order[place] & UINT32_MAX);
}

static int32_t divide_up(int32_t count, int32_t by) {
    return count / by + (count % by > 0);
}

static int32_t widest_axis(const tree_builder *builder, span rows) {
    float sums[AMB_GRID_AXES] = {0};
    float squares[AMB_GRID_AXES] = {0};
    int32_t samples = amb_min_int(rows.count, AXIS_SAMPLES);
    const amb_cell *origin = &builder->cells[row_at(builder, rows.first)];
    for (int64_t sample = 0; sample < samples; sample++) {
        int32_t place = rows.first + (int32_t)(sample * rows.count / samples);
        const amb_cell *cell = &builder->cells[row_at(builder, place)];
        for (int32_t axis = 0; axis < AMB_GRID_AXES; axis++) {
            float steps = (float)(cell->at[axis] - origin->at[axis]);
            sums[axis] += steps;
            squares[axis] += steps * steps;
        }
    }
    int32_t widest = 0;
    for (int32_t axis = 0; axis < AMB_GRID_AXES; axis++) {
        squares[axis] -= sums[axis] * sums[axis] / (float)samples;
        widest = squares[axis] > squares[widest] ? axis : widest;
    }
    return widest;
}

/* Brings the `wanted` least of some distinct keys to the front: quickselect, with no branch on a key. */
static void select_least(uint64_t *keys, int32_t count, int32_t wanted) {
    while (wanted > 0 && wanted < count) {
        uint64_t *chosen = &keys[amb_hash_mix(keys[0]) % (uint64_t)count];
        uint64_t pivot = *chosen;
        *chosen = keys[count - 1];
        int32_t lesser = 0;
        for (int32_t i = 0; i < count - 1; i++) {
            uint64_t key = keys[i];
            keys[i] = keys[lesser];
            keys[lesser] = key;
            lesser += key < pivot;
        }
        keys[count - 1] = keys[lesser];
        keys[lesser] = pivot;
        if (wanted <= lesser) {
            count = lesser;
        } else {
            keys += lesser + 1;
            count -= lesser + 1;
            wanted -= lesser + 1;
        }
    }
}

static void split(tree_builder *builder, span rows, int32_t first_count) {
    int32_t axis = widest_axis(builder, rows);
    for (int32_t place = rows.first; place < rows.first + rows.count; place++) {
        int32_t row = row_at(builder, place);
        builder->order[place] = (uint64_t)(builder->cells[row].at[axis] - INT16_MIN) << 32U | (uint32_t)row;
    }
    select_least(builder->order + rows.first, rows.count, first_count);
}

/* Shares a node's rows among its children. All but the last get full subtrees, so few lanes are idle. */
static void share_out(tree_builder *builder, span rows, span children[AMB_LANES]) {
    int32_t full = AMB_LEAF_ROWS;
    while (divide_up(rows.count, full) > AMB_LANES) {
        full *= AMB_LANES;
    }
    children[0] = rows;
    for (int32_t width = AMB_LANES / 2; width > 0; width /= 2) {
        for (int32_t lane = 0; lane < AMB_LANES; lane += 2 * width) {
            span whole = children[lane];
            int32_t first_count = whole.count;
            if (whole.count > full) {
                first_count = divide_up(whole.count, full) / 2 * full;
                split(builder, whole, first_count);
            }
            children[lane].count = first_count;
            children[lane + width] = (span){whole.first + first_count, whole.count - first_count};
        }
    }
}

static void set_lane(amb_row_block *lanes, int32_t lane, const amb_cell *cell) {
    for (int32_t pair = 0; pair < AMB_AXIS_PAIRS; pair++) {
        lanes->at[pair][lane][0] = cell->at[2 * pair];
        lanes->at[pair][lane][1] = cell->at[2 * pair + 1];
    }
}

static box empty_box(void) {
    box empty = {0};
    for (int32_t axis = 0; axis < AMB_GRID_AXES; axis++) {
        empty.low.at[axis] = INT16_MAX;
        empty.high.at[axis] = INT16_MIN;
    }
    return empty;
}

static void widen(box *restrict around, const amb_cell *low, const amb_cell *high, uint32_t parts) {
    for (int32_t axis = 0; axis < AMB_GRID_AXES; axis++) {
        around->low.at[axis] = (int16_t)amb_min_int(around->low.at[axis], low->at[axis]);
        around->high.at[axis] = (int16_t)amb_max_int(around->high.at[axis], high->at[axis]);
    }
    around->parts |= parts;
}

/* Puts a finished child in the lane that its parent last took up. */
static void attach(tree_builder *builder, branch *parent, int32_t child, const box *around) {
    amb_node *node = &builder->index->nodes[parent->node];
    int32_t lane = parent->next_lane - 1;
    set_lane(&node->low, lane, &around->low);
    set_lane(&node->high, lane, &around->high);
    node->parts[lane] = around->parts;
    node->children[lane] = child;
    widen(&parent->around, &around->low, &around->high, around->parts);
}

static void add_leaf(tree_builder *builder, branch *parent, span rows) {
    amb_leaf *leaf = &builder->index->leaves[builder->leaf_count++];
    box around = empty_box();
    for (int32_t i = 0; i < AMB_LEAF_ROWS; i++) {
        int32_t row = row_at(builder, rows.first + amb_min_int(i, rows.count - 1));
        const amb_cell *cell = &builder->cells[row];
        leaf->rows[i] = row;
        set_lane(&leaf->cells[i / AMB_LANES], i % AMB_LANES, cell);
        widen(&around, cell, cell, 1U << builder->index->parts[row]);
    }
    attach(builder, parent, -builder->leaf_count, &around);
}

static void open_branch(tree_builder *builder, branch *opened, span rows) {
    *opened = (branch){.node = builder->node_count++, .around = empty_box()};
    share_out(builder, rows, opened->children);
}

/* Depth first, so that a subtree's cells are still in the cache when its leaves are made. */
static void grow(tree_builder *builder, span all) {
    branch path[AMB_TREE_DEPTH];
    branch *last = path;
    open_branch(builder, last, all);
    while (last > path || last->next_lane < AMB_LANES) {
        if (last->next_lane == AMB_LANES) {
            attach(builder, last - 1, last->node, &last->around);
            last--;
            continue;
        }
        span rows = last->children[last->next_lane++];
        if (rows.count > AMB_LEAF_ROWS) {
            open_branch(builder, ++last, rows);
        } else if (rows.count > 0) {
            add_leaf(builder, last, rows);
        }
    }
}

static void build(tree_builder *builder, int32_t count) {
    amb_index *index = builder->index;
    amb_grid_fit(&index->grid, index->rows, count);
    for (int32_t row = 0; row < count; row++) {
        builder->cells[row] = amb_grid_cell(&index->grid, &index->rows[row]);
        builder->order[row] = (uint64_t)row;
    }
    grow(builder, (span){0, count});
}

const amb_index *amb_index_create(amb_arena *arena, const amb_features *rows, const uint8_t *parts,
                                  int32_t count) {
    size_t leaf_count = (size_t)divide_up(count, AMB_LEAF_ROWS);
    /* At most one node on each level is not full. */
    size_t most_nodes = leaf_count / (AMB_LANES - 1) + AMB_TREE_DEPTH;
    amb_index index = {.rows = rows};
    index.parts = amb_copy(arena, parts, (size_t)count, sizeof *parts);
    index.nodes = amb_allocate(arena, most_nodes, sizeof(amb_node));
    index.leaves = amb_allocate(arena, leaf_count, sizeof(amb_leaf));

    amb_arena scratch = amb_arena_make(&arena->allocator);
    tree_builder builder = {.index = &index};
    builder.cells = amb_allocate(&scratch, (size_t)count, sizeof(amb_cell));
    builder.order = amb_allocate(&scratch, (size_t)count, sizeof(uint64_t));
    bool granted = index.parts && index.nodes && index.leaves && builder.cells && builder.order;
    if (granted) {
        build(&builder, count);
    }
    amb_arena_free(scratch);
    return granted ? amb_copy(arena, &index, 1, sizeof index) : NULL;
}
