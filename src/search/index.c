/* The search: depth first and nearest box first, with the reach shrinking as cheaper rows are found. */
#include "search/index.h"

#include "base/bits.h"
#include "search/kernels.h"

enum { CACHE_LINE = 64 };

typedef struct waiting_child {
    int32_t distance;
    int32_t child;
} waiting_child;

typedef struct search_state {
    const amb_index *index;
    const amb_query *query;
    const amb_kernels *kernels;
    amb_probe probe;
    amb_match best;
    int32_t reach; /* nothing this many squared steps away can beat or tie `best` */
} search_state;

float amb_cost(const amb_features *a, const amb_features *b) {
    float sums[4] = {0};
    for (int32_t i = 0; i < AMB_FEATURE_COUNT; i += 4) {
        for (int32_t lane = 0; lane < 4; lane++) {
            float gap = a->values[i + lane] - b->values[i + lane];
            sums[lane] += gap * gap;
        }
    }
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

/* Between searches a game fills the cache with other things, so waiting on memory is much of the cost. */
static void fetch_child(const amb_index *index, int32_t child) {
    const char *bytes =
        child < 0 ? (const char *)&index->leaves[-1 - child] : (const char *)&index->nodes[child];
    for (size_t at = 0; at < sizeof(amb_node); at += CACHE_LINE) {
        amb_fetch(bytes + at, 1);
    }
}

static void consider_row(search_state *search, int32_t row) {
    if (!(search->query->parts >> search->index->parts[row] & 1U)) {
        return;
    }
    float cost = amb_cost(&search->query->features, &search->index->rows[row]);
    if (cost < search->best.cost || (cost == search->best.cost && row < search->best.row)) {
        search->best = (amb_match){row, cost};
        search->reach = amb_probe_reach(&search->probe, cost);
    }
}

static void visit_leaf(search_state *search, const amb_leaf *leaf) {
    int32_t distances[AMB_LEAF_ROWS];
    uint32_t near = search->kernels->near_rows(leaf, &search->probe.cell, search->reach, distances);
    for (; near; near &= near - 1) {
        int32_t slot = amb_lowest_bit(near);
        if (distances[slot] < search->reach) {
            consider_row(search, leaf->rows[slot]);
        }
    }
}

/* Lists the children within reach, the nearest last, and returns how many there are. */
static int32_t visit_node(const search_state *search, const amb_node *node, waiting_child *children) {
    int32_t distances[AMB_LANES];
    uint32_t near = search->kernels->near_boxes(node, &search->probe.cell, search->reach,
                                                search->query->parts, distances);
    int32_t count = 0;
    for (; near; near &= near - 1) {
        int32_t lane = amb_lowest_bit(near);
        fetch_child(search->index, node->children[lane]);
        int32_t place = count++;
        for (; place > 0 && children[place - 1].distance < distances[lane]; place--) {
            children[place] = children[place - 1];
        }
        children[place] = (waiting_child){distances[lane], node->children[lane]};
    }
    return count;
}

amb_match amb_index_search(const amb_index *index, const amb_query *query, amble_simd simd) {
    search_state search = {.index = index,
                           .query = query,
                           .kernels = amb_kernels_for(simd),
                           .probe = amb_grid_probe(&index->grid, &query->features),
                           .best = {-1, query->bound}};
    search.reach = amb_probe_reach(&search.probe, query->bound);
    waiting_child stack[AMB_TREE_DEPTH * AMB_LANES];
    int32_t count = visit_node(&search, &index->nodes[0], stack);
    while (count > 0) {
        waiting_child next = stack[--count];
        if (next.distance >= search.reach) {
            continue;
        }
        if (next.child < 0) {
            visit_leaf(&search, &index->leaves[-1 - next.child]);
        } else {
            count += visit_node(&search, &index->nodes[next.child], stack + count);
        }
    }
    return search.best;
}
