/* A machine's file, which is also how it is held. One that is made from triangles is written, and then read.
 */
#include "seat/machine.h"

#include "base/error.h"
#include "base/hash.h"
#include "physics/input.h"

#include <string.h>

enum { VERSION = 1, MAGIC_SIZE = 8, MOST_TRIANGLES = 2000000, LEAF_SIZE = 4 };

static const char magic[MAGIC_SIZE] = {'A', 'M', 'B', 'L', 'E', 'M', 'C', 'H'};
static const float furthest = 1000; /* metres from its origin */
static const float least_cell = 0.002f;

typedef struct header {
    char magic[MAGIC_SIZE];
    uint32_t version, size;
    uint64_t checksum; /* of all that follows it */
    amb_field_grid grids[AMBLE_MOST_MACHINE_PARTS];
} header;

static size_t corner_bytes(const amb_field_grid *grid) {
    return 3 * (size_t)grid->triangle_count * sizeof(amble_vec3);
}

/* The distances are padded to four bytes. */
static size_t part_bytes(const amb_field_grid *grid) {
    return corner_bytes(grid) + (amb_grid_cells(grid) + 1) / 2 * 4;
}

static uint64_t checksum_of(const uint8_t *bytes, size_t size) {
    return amb_hash(0, bytes + offsetof(header, grids), size - offsetof(header, grids));
}

static bool is_near(amble_vec3 point, float reach) {
    return fabsf(point.x) <= reach && fabsf(point.y) <= reach && fabsf(point.z) <= reach;
}

static bool is_sound(const amb_field_grid *grid) {
    const int32_t *sides = grid->sides;
    if (grid->triangle_count == 0) {
        return sides[0] == 0 && sides[1] == 0 && sides[2] == 0;
    }
    double cells = (double)sides[0] * sides[1] * sides[2];
    return grid->triangle_count > 0 && grid->triangle_count <= MOST_TRIANGLES && sides[0] >= 2 &&
           sides[1] >= 2 && sides[2] >= 2 && cells <= AMB_MOST_CELLS && is_near(grid->origin, 2 * furthest) &&
           grid->cell >= least_cell && grid->cell <= furthest;
}

bool amble_is_machine(const void *bytes, size_t size) {
    return bytes && size >= MAGIC_SIZE && memcmp(bytes, magic, MAGIC_SIZE) == 0;
}

static amble_status read_header(const uint8_t *bytes, size_t size, header *head, amble_error *error) {
    if (!amble_is_machine(bytes, size)) {
        return amb_fail(error, AMBLE_ERROR_FORMAT,
                        "This is not a machine's shape; make one with `amble bake --machine`.");
    }
    memcpy(head, bytes, size < sizeof *head ? size : sizeof *head);
    if (size >= offsetof(header, size) && head->version != VERSION) {
        return amb_fail(error, AMBLE_ERROR_UNSUPPORTED,
                        "The shape is of format version %u and this Amble reads version %d; update Amble or "
                        "bake it again.",
                        (unsigned)head->version, VERSION);
    }
    if (size < sizeof *head || head->size != size) {
        return amb_fail(error, AMBLE_ERROR_FORMAT, "The shape is %s, at %zu bytes; copy or bake it again.",
                        size < sizeof *head || size < head->size ? "cut short" : "too long", size);
    }
    size_t whole = sizeof *head;
    bool sound = head->checksum == checksum_of(bytes, size);
    for (size_t i = 0; sound && i < AMBLE_MOST_MACHINE_PARTS; i++) {
        sound = is_sound(&head->grids[i]);
        whole += sound ? part_bytes(&head->grids[i]) : 0;
    }
    return sound && whole == size && whole > sizeof *head
               ? AMBLE_OK
               : amb_fail(error, AMBLE_ERROR_FORMAT, "The shape is corrupt; copy or bake it again.");
}

static amble_status open_part(amb_arena *arena, amb_machine_part *part, amb_box *bounds, amble_error *error) {
    int32_t count = part->grid.triangle_count;
    part->leaves = amb_allocate(arena, (size_t)count, sizeof *part->leaves);
    for (int32_t i = 0; part->leaves && i < count; i++) {
        const amble_vec3 *corners = &part->corners[3 * (size_t)i];
        if (!is_near(corners[0], furthest) || !is_near(corners[1], furthest) ||
            !is_near(corners[2], furthest)) {
            return amb_fail(error, AMBLE_ERROR_FORMAT, "The shape is corrupt at triangle %d; bake it again.",
                            (int)i);
        }
        part->leaves[i] = (amb_boxed){amb_box_of_triangle(corners), i};
        amb_box_join(bounds, &part->leaves[i].box);
    }
    return part->leaves && amb_boxes_build(&part->tree, arena, part->leaves, count, LEAF_SIZE)
               ? AMBLE_OK
               : amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
}

/* It takes the arena, which holds the bytes. */
static amble_machine *open_machine(amb_arena arena, const uint8_t *bytes, const header *head,
                                   amble_error *error) {
    amble_machine *machine = bytes ? amb_allocate(&arena, 1, sizeof *machine) : NULL;
    amble_status status = machine ? AMBLE_OK : amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
    amble_machine_info info = {
        .format_version = VERSION, .id = head->checksum, .bytes = bytes, .byte_count = head->size};
    amb_box bounds = AMB_NO_BOX;
    size_t at = sizeof *head;
    for (int32_t i = 0; machine && status == AMBLE_OK && i < AMBLE_MOST_MACHINE_PARTS; i++) {
        const amb_field_grid *grid = &head->grids[i];
        info.triangle_counts[i] = grid->triangle_count;
        if (grid->triangle_count > 0) {
            amb_machine_part *part = &machine->parts[machine->part_count++];
            *part = (amb_machine_part){.grid = *grid,
                                       .corners = (const void *)(bytes + at),
                                       .distances = (const void *)(bytes + at + corner_bytes(grid)),
                                       .number = i};
            status = open_part(&arena, part, &bounds, error);
            at += part_bytes(grid);
        }
    }
    if (!machine || status != AMBLE_OK) {
        amb_arena_free(arena);
        return NULL;
    }
    info.low = (amble_vec3){bounds.low[0], bounds.low[1], bounds.low[2]};
    info.high = (amble_vec3){bounds.high[0], bounds.high[1], bounds.high[2]};
    machine->info = info;
    machine->arena = arena;
    atomic_init(&machine->references, 1);
    return machine;
}

amble_machine *amble_machine_load(const void *bytes, size_t size, const amble_allocator *allocator,
                                  amble_error *error) {
    header head = {0};
    if (read_header(bytes, size, &head, error) != AMBLE_OK) {
        return NULL;
    }
    amb_arena arena = amb_arena_make(allocator);
    const uint8_t *copy = amb_copy(&arena, bytes, size, 1);
    return open_machine(arena, copy, &head, error);
}

void amble_machine_defaults(amble_machine_desc *desc, size_t size) {
    amb_sized_write(desc, size, &(amble_machine_desc){.cell = 0.02f, .to_machine = TRANSFORM_IDENTITY},
                    sizeof *desc);
}

/* Puts a part's triangles in the machine's axes, and lays a grid round them. */
static amble_status gather(amb_arena *scratch, const amble_triangles *theirs, float cell,
                           amb_field_grid *grid, amble_vec3 **corners, amble_error *error) {
    amble_triangles mesh;
    amble_status status = amb_triangles_read(&mesh, theirs, error);
    if (status != AMBLE_OK) {
        return status;
    }
    if (mesh.index_count / 3 > MOST_TRIANGLES) {
        return amb_fail(error, AMBLE_ERROR_LIMIT, "\"%.200s\" has over %d triangles; give a plainer model.",
                        mesh.name, MOST_TRIANGLES);
    }
    amble_vec3 *next = *corners = amb_allocate(scratch, (size_t)mesh.index_count, sizeof *next);
    if (!next) {
        return amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
    }
    amb_frame frame = {point_sub(mesh.position, (amble_point){0}), mesh.rotation};
    for (int32_t i = 0; i < mesh.index_count / 3; i++) {
        size_t count = amb_triangles_corners(&mesh, i, next) ? 3 : 0;
        for (; count > 0; count--, next++) {
            *next = amb_frame_point(frame, *next);
            if (!is_near(*next, furthest)) {
                return amb_fail(error, AMBLE_ERROR_RANGE,
                                "\"%.200s\" reaches over %g m from the machine's origin; check its units.",
                                mesh.name, (double)furthest);
            }
        }
    }
    *grid = next > *corners ? amb_grid_round(*corners, (int32_t)(next - *corners) / 3, cell) : *grid;
    return AMBLE_OK;
}

static amble_machine *write_machine(const amble_allocator *allocator, header *head,
                                    amble_vec3 *const *corners, amble_error *error) {
    amb_arena arena = amb_arena_make(allocator);
    uint8_t *bytes = amb_allocate(&arena, head->size, 1);
    size_t at = sizeof *head;
    for (size_t i = 0; bytes && i < AMBLE_MOST_MACHINE_PARTS; i++) {
        const amb_field_grid *grid = &head->grids[i];
        if (grid->triangle_count > 0) {
            memcpy(bytes + at, corners[i], corner_bytes(grid));
            bytes = amb_field_fill(allocator, grid, corners[i], (void *)(bytes + at + corner_bytes(grid)))
                        ? bytes
                        : NULL;
            at += part_bytes(grid);
        }
    }
    if (bytes) {
        memcpy(bytes, head, sizeof *head);
        head->checksum = checksum_of(bytes, head->size);
        memcpy(bytes, head, sizeof *head);
    }
    return open_machine(arena, bytes, head, error);
}

amble_machine *amble_machine_create(const amble_machine_desc *desc, amble_error *error) {
    amble_machine_desc given;
    amble_machine_defaults(&given, sizeof given);
    amble_status status =
        amb_sized_read(&given, sizeof given, desc) ? AMBLE_OK : amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
    if (status == AMBLE_OK && !(given.cell >= least_cell && given.cell <= 1)) {
        status = amb_fail(error, AMBLE_ERROR_RANGE, "A machine's cell is %g; it must be %g to 1.",
                          (double)given.cell, (double)least_cell);
    }
    amb_arena scratch = amb_arena_make(given.allocator);
    amble_triangles meshes[AMBLE_MOST_MACHINE_PARTS];
    status = status == AMBLE_OK && given.model ? amb_machine_split(&scratch, &given, meshes, error) : status;
    header head = {.version = VERSION, .size = sizeof head};
    memcpy(head.magic, magic, sizeof magic);
    amble_vec3 *corners[AMBLE_MOST_MACHINE_PARTS] = {0};
    for (size_t i = 0; status == AMBLE_OK && i < AMBLE_MOST_MACHINE_PARTS; i++) {
        status = given.parts[i]
                     ? gather(&scratch, given.parts[i], given.cell, &head.grids[i], &corners[i], error)
                     : status;
        head.size += (uint32_t)part_bytes(&head.grids[i]);
    }
    if (status == AMBLE_OK && head.size == sizeof head) {
        status = amb_fail(error, AMBLE_ERROR_NOT_FOUND, "There is no triangle to make a machine's shape of.");
    }
    amble_machine *machine =
        status == AMBLE_OK ? write_machine(given.allocator, &head, corners, error) : NULL;
    amb_arena_free(scratch);
    return machine;
}

void amble_machine_retain(amble_machine *machine) {
    if (machine) {
        atomic_fetch_add(&machine->references, 1);
    }
}

void amble_machine_release(amble_machine *machine) {
    if (machine && atomic_fetch_sub(&machine->references, 1) == 1) {
        amb_arena_free(machine->arena);
    }
}

void amble_machine_get_info(const amble_machine *machine, amble_machine_info *info, size_t size) {
    amb_sized_write(info, size, machine ? &machine->info : &(amble_machine_info){0}, sizeof *info);
}
