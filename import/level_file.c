/* A file's meshes, as the triangles of a level. */
#include "reader.h"

#include "base/matrix.h"

float amble_file_metres_per_unit(const amble_file *file) {
    float stated = file ? ((const amb_imported *)file)->stated_unit : 0;
    return stated > 0 && isfinite(stated) ? stated : 1;
}

static void place_vertices(const amble_mesh *mesh, const amble_matrix *bones, float scale,
                           amble_vec3 *placed) {
    for (size_t i = 0; i < (size_t)mesh->vertex_count; i++) {
        amble_vec3 sum = VEC3_ZERO;
        for (size_t k = i * 4; k < i * 4 + 4; k++) {
            if (mesh->weights[k] != 0) {
                sum = vec3_add_scaled(sum, matrix_point(&bones[mesh->bones[k]], mesh->positions[i]),
                                      mesh->weights[k]);
            }
        }
        placed[i] = vec3_scale(sum, scale);
    }
}

/* Fills the arrays, which have room. False if memory is refused. */
static bool merge_meshes(const amble_file *file, amble_vec3 *vertices, uint32_t *indices) {
    const amble_model *model = &file->model;
    amb_arena scratch = amb_arena_make(NULL);
    amble_matrix *joints = amb_allocate(&scratch, (size_t)model->skeleton.joint_count, sizeof *joints);
    bool ok = joints != NULL;
    if (ok) {
        amble_skeleton_matrices(&model->skeleton, model->skeleton.rest, joints);
    }
    uint32_t first = 0;
    for (int32_t i = 0; ok && i < model->mesh_count; i++) {
        const amble_mesh *mesh = &model->meshes[i];
        amble_matrix *bones = amb_allocate(&scratch, (size_t)mesh->bone_count, sizeof *bones);
        ok = bones != NULL;
        if (ok) {
            amble_skinning_matrices(mesh, joints, bones);
            place_vertices(mesh, bones, amble_file_metres_per_unit(file), vertices + first);
            amb_free(&scratch, bones);
        }
        for (int32_t k = 0; k < mesh->index_count; k++) {
            *indices++ = first + mesh->indices[k];
        }
        first += (uint32_t)mesh->vertex_count;
    }
    amb_arena_free(scratch);
    return ok;
}

amble_status amble_file_get_triangles(amble_file *file, amble_triangles *triangles, size_t size,
                                      amble_error *error) {
    if (!file || !triangles) {
        return amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
    }
    int64_t vertex_count = 0;
    int64_t index_count = 0;
    for (int32_t i = 0; i < file->model.mesh_count; i++) {
        vertex_count += file->model.meshes[i].vertex_count;
        index_count += file->model.meshes[i].index_count;
    }
    if (index_count == 0) {
        return amb_fail(error, AMBLE_ERROR_NOT_FOUND, "It has no triangles to make a level of.");
    }
    if (vertex_count > INT32_MAX || index_count > INT32_MAX) {
        return amb_fail(error, AMBLE_ERROR_LIMIT, "It has too many triangles for one mesh of a level.");
    }
    amb_arena *arena = &((amb_imported *)file)->arena;
    amble_vec3 *vertices = amb_allocate(arena, (size_t)vertex_count, sizeof *vertices);
    uint32_t *indices = amb_allocate(arena, (size_t)index_count, sizeof *indices);
    if (!vertices || !indices || !merge_meshes(file, vertices, indices)) {
        return amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
    }
    amble_triangles merged = {.vertex_count = (int32_t)vertex_count,
                              .index_count = (int32_t)index_count,
                              .vertices = vertices,
                              .indices = indices,
                              .rotation = QUAT_IDENTITY};
    amb_sized_write(triangles, size, &merged, sizeof merged);
    return AMBLE_OK;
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
