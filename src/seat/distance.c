/* How far a point is from a machine: quickly by its grids, or truly by its triangles. */
#include "physics/triangle.h"
#include "seat/machine.h"

static const float furthest = 1e6f; /* metres */

void amb_machine_place(amb_placed_machine *placed, const amble_machine *machine,
                       const amble_shift shifts[AMBLE_MOST_MACHINE_PARTS]) {
    placed->machine = machine;
    for (int32_t i = 0; i < machine->part_count; i++) {
        const amb_machine_part *part = &machine->parts[i];
        amb_frame back =
            amb_frame_inverse((amb_frame){shifts[part->number].translation, shifts[part->number].rotation});
        const amble_vec3 columns[] = {quat_rotate(back.turn, VEC3_X), quat_rotate(back.turn, VEC3_Y),
                                      quat_rotate(back.turn, VEC3_Z),
                                      vec3_sub(back.point, part->grid.origin)};
        placed->back[i] = back;
        for (size_t column = 0; column < 4; column++) {
            placed->to_cells[i][column] = vec3_scale(columns[column], 1 / part->grid.cell);
        }
    }
}

static float part_distance(const amb_placed_machine *placed, int32_t index, amble_vec3 point, float enough) {
    const amb_machine_part *part = &placed->machine->parts[index];
    const int32_t *sides = part->grid.sides;
    const amble_vec3 *to = placed->to_cells[index];
    amble_vec3 at = vec3_add_scaled(vec3_add_scaled(vec3_add_scaled(to[3], to[0], point.x), to[1], point.y),
                                    to[2], point.z);
    amble_vec3 within = {amb_min(amb_max(at.x, 0), (float)sides[0] - 1),
                         amb_min(amb_max(at.y, 0), (float)sides[1] - 1),
                         amb_min(amb_max(at.z, 0), (float)sides[2] - 1)};
    amble_vec3 beyond = vec3_scale(vec3_sub(at, within), part->grid.cell);
    float square = vec3_dot(beyond, beyond);
    if (square > 0 && enough < AMB_FIELD_MARGIN) {
        return enough;
    }
    int32_t x = amb_min_int((int32_t)within.x, sides[0] - 2),
            y = amb_min_int((int32_t)within.y, sides[1] - 2),
            z = amb_min_int((int32_t)within.z, sides[2] - 2);
    const int16_t *near = &part->distances[x + sides[0] * (y + sides[1] * z)];
    const int16_t *far = near + (ptrdiff_t)sides[0] * sides[1];
    float along = within.x - (float)x, up = within.y - (float)y;
    float layers[2];
    for (size_t i = 0; i < 2; i++) {
        const int16_t *row = i ? far : near;
        layers[i] =
            amb_lerp(amb_lerp(row[0], row[1], along), amb_lerp(row[sides[0]], row[sides[0] + 1], along), up);
    }
    float distance = amb_lerp(layers[0], layers[1], within.z - (float)z) * (part->grid.cell * AMB_FIELD_STEP);
    return square > 0 ? sqrtf(distance * distance + square) : distance;
}

float amb_machine_distance(const amb_placed_machine *placed, amble_vec3 point, float enough) {
    for (int32_t i = 0; i < placed->machine->part_count; i++) {
        enough = amb_min(enough, part_distance(placed, i, point, enough));
    }
    return enough;
}

static float distance_to_lane(const amb_box_node *node, size_t lane, amble_vec3 point) {
    const float at[3] = {point.x, point.y, point.z};
    float square = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        float off =
            amb_max(amb_max(node->sides[0][axis][lane] - at[axis], at[axis] - node->sides[1][axis][lane]), 0);
        square += off * off;
    }
    return sqrtf(square);
}

static float nearest_triangle(const amb_machine_part *part, amble_vec3 point, float least) {
    int32_t stack[(AMB_BOX_LANES - 1) * AMB_DEEPEST_BOX + 1] = {0};
    for (int32_t waiting = 1; waiting > 0;) {
        const amb_box_node *node = &part->tree.nodes[stack[--waiting]];
        for (size_t lane = 0; lane < AMB_BOX_LANES; lane++) {
            if (distance_to_lane(node, lane, point) >= least) {
                continue;
            }
            if (node->count[lane] == 0) {
                stack[waiting++] = node->first[lane];
            }
            for (int32_t i = 0; i < node->count[lane]; i++) {
                const amble_vec3 *corners =
                    &part->corners[3 * (size_t)part->leaves[node->first[lane] + i].id];
                least = amb_min(least, vec3_distance(point, amb_triangle_nearest(corners, point)));
            }
        }
    }
    return least;
}

float amb_machine_true_distance(const amb_placed_machine *placed, amble_vec3 point) {
    float least = 4 * furthest;
    for (int32_t i = 0; i < placed->machine->part_count; i++) {
        const amb_machine_part *part = &placed->machine->parts[i];
        amble_vec3 own = amb_frame_point(placed->back[i], point);
        float quick = part_distance(placed, i, point, furthest);
        /* The grid's own answer nearly always bounds the search. */
        float bound = amb_min(1.5f * fabsf(quick) + part->grid.cell, quick < 0 ? furthest : least);
        float exact = nearest_triangle(part, own, bound);
        exact = quick >= 0 && exact == bound && bound < least ? nearest_triangle(part, own, least) : exact;
        least = amb_min(least, quick < 0 ? amb_min(-exact, quick) : exact);
    }
    return least;
}

amble_status amble_machine_get_gap(const amble_machine *machine, const amble_shift *shifts, amble_vec3 centre,
                                   float radius, float *gap) {
    if (!machine || !gap) {
        return AMBLE_ERROR_ARGUMENT;
    }
    amble_shift taken[AMBLE_MOST_MACHINE_PARTS];
    bool finite = vec3_is_finite(centre) && isfinite(radius), near = vec3_length(centre) <= furthest;
    for (size_t i = 0; i < AMBLE_MOST_MACHINE_PARTS; i++) {
        taken[i] = shifts ? shifts[i] : (amble_shift){VEC3_ZERO, QUAT_IDENTITY};
        finite = finite && vec3_is_finite(taken[i].translation) && quat_is_finite(taken[i].rotation);
        near = near && vec3_length(taken[i].translation) <= furthest;
        taken[i].rotation = quat_normalize(taken[i].rotation);
    }
    if (!finite || !near) {
        return finite ? AMBLE_ERROR_RANGE : AMBLE_ERROR_NOT_FINITE;
    }
    amb_placed_machine placed;
    amb_machine_place(&placed, machine, taken);
    *gap = amb_machine_true_distance(&placed, centre) - radius;
    return AMBLE_OK;
}
