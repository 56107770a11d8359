#include "rig/triangles.h"

#include "base/error.h"

static bool is_sound_mesh(const amble_mesh *mesh, int32_t joint_count) {
    bool sound = mesh->vertex_count >= 0 && mesh->bone_count >= 0 &&
                 (mesh->vertex_count == 0 || (mesh->positions && mesh->bones && mesh->weights)) &&
                 (mesh->bone_count == 0 || (mesh->bone_joints && mesh->inverse_binds));
    for (int32_t bone = 0; sound && bone < mesh->bone_count; bone++) {
        sound = mesh->bone_joints[bone] >= 0 && mesh->bone_joints[bone] < joint_count;
    }
    for (size_t slot = 0; sound && slot < 4 * (size_t)mesh->vertex_count; slot++) {
        sound = mesh->bones[slot] < mesh->bone_count;
    }
    return sound;
}

amble_status amb_model_check(const amble_model *model, amble_error *error) {
    if (model->mesh_count < 0 || model->clip_count < 0 || (model->mesh_count && !model->meshes) ||
        (model->clip_count && !model->clips)) {
        return amb_fail(error, AMBLE_ERROR_ARGUMENT,
                        "The model counts meshes or clips that it does not have.");
    }
    amble_status status = amble_skeleton_check(&model->skeleton, error);
    for (int32_t clip = 0; status == AMBLE_OK && clip < model->clip_count; clip++) {
        status = amble_clip_check(&model->clips[clip], &model->skeleton, error);
    }
    for (int32_t mesh = 0; status == AMBLE_OK && mesh < model->mesh_count; mesh++) {
        if (!is_sound_mesh(&model->meshes[mesh], model->skeleton.joint_count)) {
            status = amb_fail(error, AMBLE_ERROR_RANGE,
                              "Mesh %d lacks an array, or names a bone or joint that is not there.", mesh);
        }
    }
    return status;
}

static void place_vertices(const amble_mesh *mesh, const amble_matrix *bones, const amble_matrix *placing,
                           amble_vec3 *placed) {
    for (size_t i = 0; i < (size_t)mesh->vertex_count; i++) {
        amble_vec3 sum = VEC3_ZERO;
        for (size_t k = i * 4; k < i * 4 + 4; k++) {
            if (mesh->weights[k] != 0) {
                sum = vec3_add_scaled(sum, matrix_point(&bones[mesh->bones[k]], mesh->positions[i]),
                                      mesh->weights[k]);
            }
        }
        placed[i] = matrix_point(placing, sum);
    }
}

/* Fills the arrays, which have room. False if memory is refused. */
static bool merge_meshes(amb_arena scratch, const amble_model *model, const amble_matrix *placing,
                         amble_vec3 *vertices, uint32_t *indices) {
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
            place_vertices(mesh, bones, placing, vertices + first);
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

amble_status amb_model_triangles(amb_arena *arena, const amble_model *model, const amble_transform *placing,
                                 amble_triangles *triangles, amble_error *error) {
    int64_t vertex_count = 0;
    int64_t index_count = 0;
    for (int32_t i = 0; i < model->mesh_count; i++) {
        const amble_mesh *mesh = &model->meshes[i];
        bool sound =
            mesh->index_count >= 0 && mesh->index_count % 3 == 0 && (mesh->indices || !mesh->index_count);
        for (int32_t k = 0; sound && k < mesh->index_count; k++) {
            sound = mesh->indices[k] < (uint32_t)mesh->vertex_count;
        }
        if (!sound) {
            return amb_fail(error, AMBLE_ERROR_ARGUMENT, "Mesh %d has a triangle that lacks a vertex.",
                            (int)i);
        }
        vertex_count += mesh->vertex_count;
        index_count += mesh->index_count;
    }
    if (index_count == 0) {
        return amb_fail(error, AMBLE_ERROR_NOT_FOUND, "It has no triangles.");
    }
    if (vertex_count > INT32_MAX || index_count > INT32_MAX) {
        return amb_fail(error, AMBLE_ERROR_LIMIT, "It has too many triangles for one mesh.");
    }
    amble_vec3 *vertices = amb_allocate(arena, (size_t)vertex_count, sizeof *vertices);
    uint32_t *indices = amb_allocate(arena, (size_t)index_count, sizeof *indices);
    amble_matrix matrix = amb_matrix_from_transform(placing);
    if (!vertices || !indices ||
        !merge_meshes(amb_arena_make(&arena->allocator), model, &matrix, vertices, indices)) {
        return amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
    }
    *triangles = (amble_triangles){.size = sizeof *triangles,
                                   .vertex_count = (int32_t)vertex_count,
                                   .index_count = (int32_t)index_count,
                                   .vertices = vertices,
                                   .indices = indices,
                                   .rotation = QUAT_IDENTITY};
    return AMBLE_OK;
}
