/* Fills a grid with distances to triangles that need not be closed. Each cell near a triangle finds its
 * nearest point, and sweeps pass those on. Inside is then whatever a ball cannot get to from outside. */
#include "physics/triangle.h"
#include "seat/machine.h"

static const float ball_radius = 2; /* cells. A larger ball closes wider cracks, and fills more hollows */
enum { SEEPING_ROUNDS = 4 };        /* cells that the outside goes on, from where the ball's middle stops */

typedef struct cell {
    amble_vec3 nearest;
    float distance;   /* squared, until the sweeps are done */
    int32_t triangle; /* or -1 */
} cell;

typedef struct field {
    const amb_field_grid *grid;
    const amble_vec3 *corners;
    cell *cells;
    int32_t count;
    int32_t strides[3];
    uint8_t *outside;
    int32_t *queue;
} field;

amb_field_grid amb_grid_round(const amble_vec3 *corners, int32_t triangle_count, float cell_size) {
    amb_box box = AMB_NO_BOX;
    for (size_t i = 0; i < (size_t)triangle_count; i++) {
        amb_box own = amb_box_of_triangle(&corners[3 * i]);
        amb_box_join(&box, &own);
    }
    amb_field_grid grid = {.triangle_count = triangle_count, .cell = cell_size};
    for (;;) {
        float margin = amb_max(AMB_FIELD_MARGIN, (ball_radius + 2) * grid.cell);
        for (size_t axis = 0; axis < 3; axis++) {
            grid.sides[axis] = (int32_t)((box.high[axis] - box.low[axis] + 2 * margin) / grid.cell) + 2;
        }
        grid.origin = (amble_vec3){box.low[0] - margin, box.low[1] - margin, box.low[2] - margin};
        if ((double)grid.sides[0] * grid.sides[1] * grid.sides[2] <= AMB_MOST_CELLS) {
            return grid;
        }
        grid.cell *= 1.1f;
    }
}

static amble_vec3 point_at(const amb_field_grid *grid, int32_t x, int32_t y, int32_t z) {
    return vec3_add_scaled(grid->origin, (amble_vec3){(float)x, (float)y, (float)z}, grid->cell);
}

static void try_point(cell *own, amble_vec3 point, amble_vec3 nearest, int32_t triangle) {
    amble_vec3 way = vec3_sub(nearest, point);
    if (vec3_dot(way, way) < own->distance) {
        *own = (cell){nearest, vec3_dot(way, way), triangle};
    }
}

static void sow(const field *work, int32_t triangle) {
    const amb_field_grid *grid = work->grid;
    const amble_vec3 *corners = &work->corners[3 * (size_t)triangle];
    amb_box box = amb_box_of_triangle(corners);
    const float origin[3] = {grid->origin.x, grid->origin.y, grid->origin.z};
    int32_t low[3], high[3];
    for (size_t axis = 0; axis < 3; axis++) {
        low[axis] = (int32_t)((box.low[axis] - origin[axis]) / grid->cell);
        high[axis] = (int32_t)((box.high[axis] - origin[axis]) / grid->cell) + 1;
    }
    amble_vec3 normal = vec3_direction(
        vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])), VEC3_ZERO);
    for (int32_t z = low[2]; z <= high[2]; z++) {
        for (int32_t y = low[1]; y <= high[1]; y++) {
            for (int32_t x = low[0]; x <= high[0]; x++) {
                amble_vec3 point = point_at(grid, x, y, z);
                cell *own = &work->cells[x + y * work->strides[1] + z * work->strides[2]];
                float off = vec3_dot(normal, vec3_sub(point, corners[0]));
                if (fabsf(off) < 1.5f * grid->cell && off * off < own->distance) {
                    try_point(own, point, amb_triangle_nearest(corners, point), triangle);
                }
            }
        }
    }
}

/* Takes the best of the cells that a sweep has passed, and then the nearest point of that one's triangle. */
static void sweep_cell(const field *work, const int32_t at[3], const int32_t way[3]) {
    amble_vec3 point = point_at(work->grid, at[0], at[1], at[2]);
    cell *own = &work->cells[at[0] + at[1] * work->strides[1] + at[2] * work->strides[2]];
    int32_t had = own->triangle;
    for (size_t axis = 0; axis < 3; axis++) {
        int32_t from = at[axis] - way[axis];
        const cell *other = from >= 0 && from < work->grid->sides[axis]
                                ? own - (ptrdiff_t)way[axis] * work->strides[axis]
                                : own;
        if (other->triangle >= 0 && other->triangle != had) {
            try_point(own, point, other->nearest, other->triangle);
        }
    }
    if (own->triangle != had) {
        try_point(own, point, amb_triangle_nearest(&work->corners[3 * (size_t)own->triangle], point),
                  own->triangle);
    }
}

static void sweep(const field *work, const int32_t way[3]) {
    const int32_t *sides = work->grid->sides;
    for (int32_t z = 0; z < sides[2]; z++) {
        for (int32_t y = 0; y < sides[1]; y++) {
            for (int32_t x = 0; x < sides[0]; x++) {
                const int32_t at[3] = {way[0] > 0 ? x : sides[0] - 1 - x, way[1] > 0 ? y : sides[1] - 1 - y,
                                       way[2] > 0 ? z : sides[2] - 1 - z};
                sweep_cell(work, at, way);
            }
        }
    }
}

/* The rim of the grid is all outside, so it does no harm that a row's last cell leads to the next row's
 * first. */
static int32_t beside(const field *work, int32_t index, size_t way) {
    int32_t next = index + (way % 2 ? 1 : -1) * work->strides[way / 2];
    return next >= 0 && next < work->count ? next : index;
}

/* No triangle is between two cells whose distances add up to more than their own. */
static void find_outside(const field *work) {
    float size = work->grid->cell;
    int32_t end = 1;
    work->outside[0] = true;
    for (int32_t round = 0, first = 0; round <= SEEPING_ROUNDS; round++) {
        int32_t last = end;
        for (int32_t i = first; i < (round ? last : end); i++) {
            int32_t from = work->queue[i];
            float least = round ? 1.001f * size - work->cells[from].distance : ball_radius * size;
            for (size_t way = 0; way < 6; way++) {
                int32_t next = beside(work, from, way);
                if (!work->outside[next] && work->cells[next].distance > least) {
                    work->outside[next] = true;
                    work->queue[end++] = next;
                }
            }
        }
        first = round ? last : 0;
    }
}

/* A triangle that is buried is no surface, so depth is counted from the cells at the skin. */
static void find_depths(const field *work) {
    int32_t end = 0;
    for (int32_t index = 0; index < work->count; index++) {
        bool skin = false;
        for (size_t way = 0; !work->outside[index] && way < 6; way++) {
            skin = skin || work->outside[beside(work, index, way)] == 1;
        }
        if (skin) {
            work->queue[end++] = index;
            work->outside[index] = 2;
            work->cells[index].distance = -amb_min(work->cells[index].distance, work->grid->cell);
        }
    }
    for (int32_t i = 0; i < end; i++) {
        const cell *from = &work->cells[work->queue[i]];
        for (size_t way = 0; way < 6; way++) {
            int32_t next = beside(work, work->queue[i], way);
            if (!work->outside[next]) {
                cell *own = &work->cells[next];
                own->distance = -amb_max(own->distance, 0.6f * work->grid->cell - from->distance);
                work->outside[next] = 2;
                work->queue[end++] = next;
            }
        }
    }
}

bool amb_field_fill(const amble_allocator *allocator, const amb_field_grid *grid, const amble_vec3 *corners,
                    int16_t *distances) {
    static const int32_t ways[][3] = {{1, 1, 1},  {-1, -1, -1}, {1, -1, 1},  {-1, 1, -1},
                                      {1, 1, -1}, {-1, -1, 1},  {1, -1, -1}, {-1, 1, 1}};
    amb_arena scratch = amb_arena_make(allocator);
    size_t count = amb_grid_cells(grid);
    field work = {.grid = grid,
                  .corners = corners,
                  .count = (int32_t)count,
                  .strides = {1, grid->sides[0], grid->sides[0] * grid->sides[1]}};
    work.cells = amb_allocate(&scratch, count, sizeof *work.cells);
    work.outside = amb_allocate(&scratch, count, sizeof *work.outside);
    work.queue = amb_allocate(&scratch, count, sizeof *work.queue);
    if (!work.cells || !work.outside || !work.queue) {
        amb_arena_free(scratch);
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        work.cells[i] = (cell){.distance = INFINITY, .triangle = -1};
    }
    for (int32_t triangle = 0; triangle < grid->triangle_count; triangle++) {
        sow(&work, triangle);
    }
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        sweep(&work, ways[i]);
    }
    for (size_t i = 0; i < count; i++) {
        work.cells[i].distance = sqrtf(work.cells[i].distance);
    }
    find_outside(&work);
    find_depths(&work);
    for (size_t i = 0; i < count; i++) {
        distances[i] = (int16_t)amb_round(
            amb_clamp(work.cells[i].distance / (grid->cell * AMB_FIELD_STEP), -INT16_MAX, INT16_MAX));
    }
    amb_arena_free(scratch);
    return true;
}
