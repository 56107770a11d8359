/* A file's meshes, as the triangles of a level. */
#include "reader.h"

#include "rig/triangles.h"

float amble_file_metres_per_unit(const amble_file *file) {
    float stated = file ? ((const amb_imported *)file)->stated_unit : 0;
    return stated > 0 && isfinite(stated) ? stated : 1;
}

amble_status amble_file_get_triangles(amble_file *file, amble_triangles *triangles, size_t size,
                                      amble_error *error) {
    if (!file || !triangles) {
        return amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
    }
    float unit = amble_file_metres_per_unit(file);
    amble_triangles merged;
    amble_status status =
        amb_model_triangles(&((amb_imported *)file)->arena, &file->model,
                            &(amble_transform){VEC3_ZERO, QUAT_IDENTITY, {unit, unit, unit}}, &merged, error);
    if (status == AMBLE_OK) {
        amb_sized_write(triangles, size, &merged, sizeof merged);
    }
    return status;
}

amble_solid amble_level_add_file(amble_level *level, const char *path, amble_error *error) {
    amble_file *file = amble_file_read(level ? path : NULL, NULL, error);
    amble_solid solid = 0;
    amble_triangles triangles;
    if (file && amble_file_get_triangles(file, &triangles, sizeof triangles, error) == AMBLE_OK) {
        triangles.name = path;
        solid = amble_level_add(level, &triangles, error);
    } else if (file && error) {
        amb_fail(error, (amble_status)error->status, "%s: %s", path, error->message);
    }
    amble_file_destroy(file);
    return solid;
}
