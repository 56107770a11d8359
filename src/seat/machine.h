/* A machine's shape: each part's triangles, and a grid of distances round them. docs/formats.md gives its
 * file. */
#ifndef AMB_SEAT_MACHINE_H
#define AMB_SEAT_MACHINE_H

#include "base/frame.h"
#include "physics/boxes.h"

#include <amble/machine.h>

#include <stdatomic.h>

#define AMB_FIELD_STEP (1.0f / 256) /* cells, in one unit of a stored distance */

enum { AMB_MOST_CELLS = 1 << 21 };

/* As it is stored. A part that is left out is all zero. */
typedef struct amb_field_grid {
    int32_t triangle_count;
    int32_t sides[3];
    amble_vec3 origin;
    float cell;
} amb_field_grid;

static inline size_t amb_grid_cells(const amb_field_grid *grid) {
    return (size_t)grid->sides[0] * (size_t)grid->sides[1] * (size_t)grid->sides[2];
}

typedef struct amb_machine_part {
    amb_field_grid grid;
    const amble_vec3 *corners;
    const int16_t *distances; /* x runs fastest, and then y */
    amb_boxes tree;
    amb_boxed *leaves;
    int32_t number;
} amb_machine_part;

struct amble_machine {
    amb_arena arena;
    atomic_int references;
    amble_machine_info info;
    int32_t part_count; /* that have triangles */
    amb_machine_part parts[AMBLE_MOST_MACHINE_PARTS];
};

/* A hash of its content; never 0. */
static inline uint64_t amb_machine_id(const amble_machine *machine) {
    return machine->info.id | 1U;
}

/* split.c: sorts the triangles of a descriptor's model into these parts, and points the descriptor at them.
 */
amble_status amb_machine_split(amb_arena *arena, amble_machine_desc *desc, amble_triangles *parts,
                               amble_error *error);

/* field.c */
amb_field_grid amb_grid_round(const amble_vec3 *corners, int32_t triangle_count, float cell);
/* False if memory is refused. */
bool amb_field_fill(const amble_allocator *allocator, const amb_field_grid *grid, const amble_vec3 *corners,
                    int16_t *distances);

/* distance.c. A machine with its parts where they are now. Make one for a step, and ask it many times. */
typedef struct amb_placed_machine {
    const amble_machine *machine;
    amb_frame back[AMBLE_MOST_MACHINE_PARTS]; /* from the machine's axes to each part's as it was made */
    amble_vec3 to_cells[AMBLE_MOST_MACHINE_PARTS]
                       [4]; /* the same, and on to its grid: three axes and an origin */
} amb_placed_machine;

void amb_machine_place(amb_placed_machine *placed, const amble_machine *machine,
                       const amble_shift shifts[AMBLE_MOST_MACHINE_PARTS]);

/* Metres from a point to the surface, and below 0 inside. It is continuous, and is quick rather than exact:
 * it gives `enough` for anything further than that. */
float amb_machine_distance(const amb_placed_machine *placed, amble_vec3 point, float enough);

/* The same, from the triangles themselves, and at any distance. */
float amb_machine_true_distance(const amb_placed_machine *placed, amble_vec3 point);

/* Metres that a grid reaches beyond its triangles. Outside it, a distance is known only to be so much more.
 */
#define AMB_FIELD_MARGIN 0.14f

#endif
