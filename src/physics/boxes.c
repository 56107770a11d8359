#include "physics/boxes.h"

#include "base/bits.h"

/* Places at which a cut is tried. More make a slightly better tree, more slowly. */
enum { BINS = 16 };

/* From this depth on, items are halved by count, which ends any tree within AMB_DEEPEST_BOX. */
enum { DEEPEST_CHOICE = AMB_DEEPEST_BOX - 17 };

typedef struct part {
    amb_box box;
    int32_t first, count;
} part;

static float half_area(const amb_box *box) {
    float x = box->high[0] - box->low[0];
    float y = box->high[1] - box->low[1];
    float z = box->high[2] - box->low[2];
    return x * y + y * z + z * x;
}

static part part_of(const amb_boxed *items, int32_t first, int32_t count) {
    part made = {AMB_NO_BOX, first, count};
    for (int32_t i = first; i < first + count; i++) {
        amb_box_join(&made.box, &items[i].box);
    }
    return made;
}

/* Sorts boxes by their middles along one axis. */
typedef struct binning {
    size_t axis;
    float start, scale;
} binning;

static int32_t bin_of(binning by, const amb_box *box) {
    return amb_min_int((int32_t)((box->low[by.axis] + box->high[by.axis] - by.start) * by.scale), BINS - 1);
}

/* Along the axis on which the middles are most spread. The scale is 0 if they are all in one place. */
static binning choose_binning(const amb_boxed *items, int32_t count) {
    amb_box middles = AMB_NO_BOX;
    for (int32_t i = 0; i < count; i++) {
        amb_box middle;
        for (size_t axis = 0; axis < 3; axis++) {
            middle.low[axis] = middle.high[axis] = items[i].box.low[axis] + items[i].box.high[axis];
        }
        amb_box_join(&middles, &middle);
    }
    binning by = {0};
    float widest = 1e-9f;
    for (size_t axis = 0; axis < 3; axis++) {
        float width = middles.high[axis] - middles.low[axis];
        if (width > widest) {
            widest = width;
            by = (binning){axis, middles.low[axis], BINS / width};
        }
    }
    return by;
}

static void join_parts(part *sum, const part *other) {
    amb_box_join(&sum->box, &other->box);
    sum->count += other->count;
}

/* The first bin of the upper part, for the least area times count. The end bins are never empty. */
static int32_t cheapest_cut(const part bins[BINS], part *lower, part *upper) {
    part above[BINS];
    above[BINS - 1] = bins[BINS - 1];
    for (int32_t i = BINS - 2; i > 0; i--) {
        above[i] = above[i + 1];
        join_parts(&above[i], &bins[i]);
    }
    part below = bins[0];
    int32_t cut = 0;
    float least = 0;
    for (int32_t i = 1; i < BINS; i++) {
        float cost =
            half_area(&below.box) * (float)below.count + half_area(&above[i].box) * (float)above[i].count;
        if (cut == 0 || cost < least) {
            least = cost;
            cut = i;
            *lower = below;
            *upper = above[i];
        }
        join_parts(&below, &bins[i]);
    }
    return cut;
}

/* Leaves the lower part in `whole`, and returns the upper. */
static part split(amb_boxed *all, part *whole, bool choose) {
    int32_t first = whole->first;
    int32_t count = whole->count;
    amb_boxed *items = all + first;
    binning by = choose ? choose_binning(items, count) : (binning){0};
    if (by.scale == 0) {
        *whole = part_of(all, first, count / 2);
        return part_of(all, first + count / 2, count - count / 2);
    }
    part bins[BINS];
    for (size_t i = 0; i < BINS; i++) {
        bins[i] = (part){AMB_NO_BOX, 0, 0};
    }
    for (int32_t i = 0; i < count; i++) {
        join_parts(&bins[bin_of(by, &items[i].box)], &(part){items[i].box, 0, 1});
    }
    part upper;
    int32_t cut = cheapest_cut(bins, whole, &upper);
    for (int32_t low = 0, high = whole->count; low < whole->count; low++) {
        while (bin_of(by, &items[low].box) >= cut) {
            amb_boxed moved = items[low];
            items[low] = items[high];
            items[high++] = moved;
        }
    }
    whole->first = first;
    upper.first = first + whole->count;
    return upper;
}

static void set_lane(amb_box_node *node, int32_t lane, const amb_box *box) {
    for (size_t axis = 0; axis < 3; axis++) {
        node->sides[0][axis][lane] = box->low[axis];
        node->sides[1][axis][lane] = box->high[axis];
    }
}

/* Splits the fullest part until there is one for each lane, or all are leaves. Returns their number. */
static int32_t fill_lanes(amb_boxed *items, part parts[AMB_BOX_LANES], int32_t leaf_size, bool choose) {
    int32_t used = 1;
    for (; used < AMB_BOX_LANES; used++) {
        part *fullest = parts;
        for (int32_t i = 1; i < used; i++) {
            fullest = parts[i].count > fullest->count ? &parts[i] : fullest;
        }
        if (fullest->count <= leaf_size) {
            break;
        }
        parts[used] = split(items, fullest, choose);
    }
    return used;
}

bool amb_boxes_build(amb_boxes *tree, amb_arena *arena, amb_boxed *items, int32_t count, int32_t leaf_size) {
    struct job {
        part whole;
        int32_t parent, depth;
    } jobs[(AMB_BOX_LANES - 1) * AMB_DEEPEST_BOX + 1];
    jobs[0] = (struct job){part_of(items, 0, count), -1, 0};
    tree->count = 0;
    for (int32_t waiting = 1; waiting > 0;) {
        struct job job = jobs[--waiting];
        amb_box_node *nodes = amb_grow(arena, tree->nodes, &tree->capacity, tree->count + 1, sizeof *nodes);
        if (!nodes) {
            return false;
        }
        tree->nodes = nodes;
        int32_t index = (int32_t)tree->count++;
        amb_box_node *node = &nodes[index];
        *node = (amb_box_node){.parent = job.parent};
        if (job.parent >= 0) {
            nodes[job.parent / AMB_BOX_LANES].first[job.parent % AMB_BOX_LANES] = index;
        }
        part parts[AMB_BOX_LANES] = {job.whole};
        int32_t used = fill_lanes(items, parts, leaf_size, job.depth < DEEPEST_CHOICE);
        for (int32_t lane = 0; lane < AMB_BOX_LANES; lane++) {
            set_lane(node, lane, lane < used ? &parts[lane].box : &AMB_NO_BOX);
            if (parts[lane].count > leaf_size) {
                jobs[waiting++] = (struct job){parts[lane], index * AMB_BOX_LANES + lane, job.depth + 1};
            } else {
                node->first[lane] = parts[lane].first;
                node->count[lane] = (uint8_t)parts[lane].count;
            }
        }
    }
    return true;
}

amb_box amb_boxes_bounds(const amb_boxes *tree, int32_t node) {
    amb_box box = AMB_NO_BOX;
    for (size_t axis = 0; axis < 3; axis++) {
        for (size_t lane = 0; lane < AMB_BOX_LANES; lane++) {
            box.low[axis] = amb_min(box.low[axis], tree->nodes[node].sides[0][axis][lane]);
            box.high[axis] = amb_max(box.high[axis], tree->nodes[node].sides[1][axis][lane]);
        }
    }
    return box;
}

void amb_boxes_refit(amb_boxes *tree, int32_t lane, amb_box box) {
    while (lane >= 0) {
        int32_t node = lane / AMB_BOX_LANES;
        set_lane(&tree->nodes[node], lane % AMB_BOX_LANES, &box);
        box = amb_boxes_bounds(tree, node);
        lane = tree->nodes[node].parent;
    }
}

void amb_box_search_begin(amb_box_search *search, const amb_boxes *tree, const amb_box *start,
                          const float travel[3]) {
    search->nodes = tree->nodes;
    for (size_t axis = 0; axis < 3; axis++) {
        bool backward = travel[axis] < -1e-12f;
        search->entered[axis] = backward;
        search->lead[axis] = backward ? start->low[axis] : start->high[axis];
        search->trail[axis] = backward ? start->high[axis] : start->low[axis];
        /* Finite, so that no product is a NaN. */
        search->inverse[axis] = 1 / (backward ? travel[axis] : amb_max(travel[axis], 1e-12f));
    }
    search->stack[0] = (struct amb_box_visit){0};
    search->waiting = tree->count > 0;
}

/* Returns a bit for each lane that is crossed, and writes the share of the travel at which it is entered.
 * Compilers do the four at once, if they are kept from unrolling them first. */
static uint32_t cross_lanes(const amb_box_search *search, const amb_box_node *node, float share,
                            float *restrict enter) {
    static const uint32_t bits[AMB_BOX_LANES] = {1, 2, 4, 8};
    uint32_t crossed = 0;
    const size_t *side = search->entered;
#pragma GCC unroll 1
    for (size_t lane = 0; lane < AMB_BOX_LANES; lane++) {
        float in_x = (node->sides[side[0]][0][lane] - search->lead[0]) * search->inverse[0];
        float in_y = (node->sides[side[1]][1][lane] - search->lead[1]) * search->inverse[1];
        float in_z = (node->sides[side[2]][2][lane] - search->lead[2]) * search->inverse[2];
        float out_x = (node->sides[1 - side[0]][0][lane] - search->trail[0]) * search->inverse[0];
        float out_y = (node->sides[1 - side[1]][1][lane] - search->trail[1]) * search->inverse[1];
        float out_z = (node->sides[1 - side[2]][2][lane] - search->trail[2]) * search->inverse[2];
        enter[lane] = amb_max(amb_max(in_x, in_y), amb_max(in_z, 0));
        crossed |= bits[lane] & (0U - (enter[lane] <= amb_min(amb_min(out_x, out_y), amb_min(out_z, share))));
    }
    return crossed;
}

int32_t amb_box_search_next(amb_box_search *search, float share, int32_t *first) {
    struct amb_box_visit *stack = search->stack;
    int32_t waiting = search->waiting;
    while (waiting > 0) {
        struct amb_box_visit visit = stack[--waiting];
        if (visit.share > share) {
            continue;
        }
        if (visit.count > 0) {
            search->waiting = waiting;
            *first = visit.first;
            return visit.count;
        }
        const amb_box_node *node = &search->nodes[visit.first];
        float enter[AMB_BOX_LANES];
        uint32_t crossed = cross_lanes(search, node, share, enter);
        int32_t bottom = waiting;
        for (; crossed; crossed &= crossed - 1) {
            int32_t lane = amb_lowest_bit(crossed), at = waiting++;
            for (; at > bottom && stack[at - 1].share < enter[lane]; at--) {
                stack[at] = stack[at - 1];
            }
            stack[at] = (struct amb_box_visit){enter[lane], node->first[lane], node->count[lane]};
        }
    }
    search->waiting = 0;
    return 0;
}
