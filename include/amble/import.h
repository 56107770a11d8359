/* libamble_import: characters and clips from files, and motion back to glTF. */
#ifndef AMBLE_IMPORT_H
#define AMBLE_IMPORT_H

#include "machine.h"
#include "rig.h"
#include "set.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct amble_import_desc {
    uint32_t size;
    const char *skeleton; /* the ASF file of an AMC; null (default) to look beside it */
    float
        frames_per_second; /* for BVH and AMC, above 0; -1 (default) for the file's own, or AMC's usual 120 */
    bool meshes;           /* default true */
    bool outside_folder;   /* let a glTF read files outside its own folder; default false */
} amble_import_desc;

void amble_import_defaults(amble_import_desc *desc, size_t size);

typedef struct amble_file {
    const char *format; /* "BVH", "ASF/AMC", "glTF", "VRM" or "FBX" */
    /* Every node of the file is a joint, with the file's own index where it has one. */
    amble_model model;
    int32_t warning_count;
    const char *const *warnings;
} amble_file;

/* Reads BVH, ASF/AMC, glTF, GLB, VRM or FBX, known by content. `desc` may be null. Null on failure,
 * with a sentence that names the file, the place in it and the cause. */
amble_file *amble_file_read(const char *path, const amble_import_desc *desc, amble_error *error);
void amble_file_destroy(amble_file *file); /* null is allowed */

/* amble_rig_defaults, with the file's model and what the file states of itself: a VRM's roles, and
 * the unit of a format that has one. */
void amble_file_rig_defaults(const amble_file *file, amble_rig_desc *desc, size_t size);

/* Reads a file and makes its rig from those defaults, for a game that draws the character with a loader of
 * its own. A glTF's joints are its nodes, in the file's order. Null on failure. */
amble_rig *amble_rig_read(const char *path, amble_error *error);

/* All of a file's meshes as one, for amble_level_add or amble_jolt_add: in metres, each where its node or its
 * skin puts it at rest. The arrays last as long as the file. Set `name` yourself. */
amble_status amble_file_get_triangles(amble_file *file, amble_triangles *triangles, size_t size,
                                      amble_error *error);

/* What the file's own lengths are multiplied by there, for drawing its model: 1 for glTF. */
float amble_file_metres_per_unit(const amble_file *file);

/* Reads a glTF, GLB or FBX and adds those triangles. 0 on failure, with a sentence that names the file. */
amble_solid amble_level_add_file(amble_level *level, const char *path, amble_error *error);

/* amble_set_load and amble_machine_load, from a file. */
amble_set *amble_set_read(const char *path, amble_error *error);
amble_machine *amble_machine_read(const char *path, amble_error *error);

/* Writes a model, with its meshes and clips, as binary glTF. An earlier file at the path is replaced
 * only when the new one is whole. */
amble_status amble_write_glb(const char *path, const amble_model *model, amble_error *error);

#ifdef __cplusplus
}
#endif

#endif
