/* A machine's shape, for a rider to rest on and keep out of: distances to its triangles, in parts that can
 * move. A machine's axes are a character's: metres, +z ahead, +y up and +x to its rider's left. */
#ifndef AMBLE_MACHINE_H
#define AMBLE_MACHINE_H

#include "level.h"
#include "model.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { AMBLE_MOST_MACHINE_PARTS = 8 };

/* Rotates about the machine's origin, and then translates: from where a part was made to where it is. */
typedef struct amble_shift {
    amble_vec3 translation;
    amble_quat rotation;
} amble_shift;

typedef struct amble_machine amble_machine;

typedef struct amble_machine_desc {
    uint32_t size;
    const amble_allocator *allocator;
    /* Each is where its position and rotation put it, in the machine's axes; any but one may be null. They
     * need not be closed, and may overlap: what a ball of four cells across cannot get into is inside. */
    const amble_triangles *parts[AMBLE_MOST_MACHINE_PARTS];
    /* Metres between the distances that are stored, 0.002 to 1; default 0.02. It is widened for a part that
     * would have over two million. */
    float cell;
    /* Or in place of `parts`, a model at rest, with its way to the machine's axes (default: none). All that
     * hangs from a joint that is named here is that part, and the rest is part 0. */
    const amble_model *model;
    amble_transform to_machine;
    const char *joints[AMBLE_MOST_MACHINE_PARTS];
} amble_machine_desc;

void amble_machine_defaults(amble_machine_desc *desc, size_t size);

/* Each copies what it needs, and gives a reference for the caller to release. Null on failure. The same
 * triangles give the same bytes on every build. */
amble_machine *amble_machine_create(const amble_machine_desc *desc, amble_error *error);
amble_machine *amble_machine_load(const void *bytes, size_t size, const amble_allocator *allocator,
                                  amble_error *error);

void amble_machine_retain(amble_machine *machine);
void amble_machine_release(amble_machine *machine); /* null is allowed */

/* Whether the bytes begin as a machine's file does. */
bool amble_is_machine(const void *bytes, size_t size);

typedef struct amble_machine_info {
    uint32_t size;
    uint32_t format_version;
    uint64_t id;          /* the file's checksum */
    const uint8_t *bytes; /* for amble_machine_load or a file; they last as long as the machine */
    size_t byte_count;
    int32_t triangle_counts[AMBLE_MOST_MACHINE_PARTS];
    amble_vec3 low, high; /* of all its triangles, as they were made */
} amble_machine_info;

void amble_machine_get_info(const amble_machine *machine, amble_machine_info *info, size_t size);

/* Metres from a ball to the nearest triangle, at any distance, and below 0 inside. `shifts` has one for each
 * of AMBLE_MOST_MACHINE_PARTS, or is null for none. */
amble_status amble_machine_get_gap(const amble_machine *machine, const amble_shift *shifts, amble_vec3 centre,
                                   float radius, float *gap);

#ifdef __cplusplus
}
#endif

#endif
