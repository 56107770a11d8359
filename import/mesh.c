#include "mesh.h"

#include "base/matrix.h"

#include <string.h>

void amb_influences_add(amb_influences *influences, uint16_t bone, float weight) {
    if (!(weight > 0)) {
        return;
    }
    size_t weakest = 0;
    for (size_t i = 0; i < 4; i++) {
        if (influences->weights[i] > 0 && influences->bones[i] == bone) {
            influences->weights[i] += weight;
            return;
        }
        weakest = influences->weights[i] < influences->weights[weakest] ? i : weakest;
    }
    if (weight > influences->weights[weakest]) {
        influences->bones[weakest] = bone;
        influences->weights[weakest] = weight;
    }
}

void amb_influences_write(const amb_influences *influences, uint16_t *bones, float *weights) {
    const float *given = influences->weights;
    float sum = given[0] + given[1] + given[2] + given[3];
    for (size_t i = 0; i < 4; i++) {
        bones[i] = influences->bones[i];
        weights[i] = sum > 0 ? given[i] / sum : (float)(i == 0);
    }
}

/* Each vertex gets the sum of its triangles' normals, weighted by their areas. */
static void sum_normals(const amb_mesh_draft *draft) {
    const amble_vec3 *positions = draft->mesh.positions;
    for (int32_t i = 0; i < draft->mesh.index_count; i += 3) {
        const uint32_t *corners = draft->indices + i;
        amble_vec3 normal = vec3_cross(vec3_sub(positions[corners[1]], positions[corners[0]]),
                                       vec3_sub(positions[corners[2]], positions[corners[0]]));
        for (size_t corner = 0; corner < 3; corner++) {
            draft->normals[corners[corner]] = vec3_add(draft->normals[corners[corner]], normal);
        }
    }
}

static bool is_mirrored(const amble_skeleton *skeleton, int32_t joint) {
    bool mirrored = false;
    for (; joint >= 0; joint = skeleton->parents[joint]) {
        amble_vec3 scale = skeleton->rest[joint].scale;
        mirrored = mirrored != (scale.x * scale.y * scale.z < 0);
    }
    return mirrored;
}

static void bind_rigidly(amb_reader *reader, amb_mesh_draft *draft) {
    amble_mesh *mesh = &draft->mesh;
    mesh->bone_count = 1;
    mesh->bone_joints = amb_reader_keep_copy(reader, &draft->joint, 1, sizeof draft->joint);
    mesh->inverse_binds = amb_reader_keep_copy(reader, &MATRIX_IDENTITY, 1, sizeof(amble_matrix));
    /* A mirroring joint turns triangles inside out; this keeps them counter-clockwise as drawn. */
    if (is_mirrored(&reader->result->file.model.skeleton, draft->joint)) {
        for (int32_t i = 0; i < mesh->index_count; i += 3) {
            uint32_t first = draft->indices[i];
            draft->indices[i] = draft->indices[i + 1];
            draft->indices[i + 1] = first;
        }
    }
}

static bool complete(amb_reader *reader, amb_mesh_draft *draft) {
    amble_mesh *mesh = &draft->mesh;
    size_t count = (size_t)mesh->vertex_count;
    bool has_normals = draft->normals != NULL;
    draft->normals = has_normals ? draft->normals : amb_reader_keep(reader, count, sizeof *draft->normals);
    uint16_t *bones = amb_reader_keep(reader, count * 4, sizeof *bones);
    float *weights = amb_reader_keep(reader, count * 4, sizeof *weights);
    if (!weights) {
        return false;
    }
    if (!has_normals) {
        sum_normals(draft);
    }
    const amb_influences none = {0};
    for (size_t i = 0; i < count; i++) {
        draft->normals[i] = vec3_direction(draft->normals[i], VEC3_Y);
        amb_influences_write(draft->influences ? &draft->influences[i] : &none, bones + i * 4,
                             weights + i * 4);
    }
    if (!draft->influences) {
        bind_rigidly(reader, draft);
    }
    mesh->normals = draft->normals;
    mesh->indices = draft->indices;
    mesh->bones = bones;
    mesh->weights = weights;
    return amb_reader_ok(reader);
}

bool amb_reader_add_mesh(amb_reader *reader, amb_mesh_draft *draft) {
    if (!amb_reader_ok(reader) || draft->mesh.index_count == 0 || !complete(reader, draft)) {
        return amb_reader_ok(reader);
    }
    amble_model *model = &reader->result->file.model;
    const char *fault = amb_mesh_fault(&draft->mesh, model->skeleton.joint_count);
    if (fault) {
        return amb_reader_fail(reader, AMBLE_ERROR_FORMAT, "mesh \"%s\" %s.", draft->mesh.name, fault);
    }
    amble_mesh *meshes =
        amb_reader_grow(reader, &reader->result->arena, reader->meshes, &reader->mesh_capacity,
                        (size_t)model->mesh_count + 1, sizeof *meshes);
    if (!meshes) {
        return false;
    }
    meshes[model->mesh_count++] = draft->mesh;
    model->meshes = reader->meshes = meshes;
    return true;
}

/* For floats, or structs made only of them. A null array has nothing wrong in it. */
static bool all_finite(const void *items, int32_t count, size_t item_size) {
    for (size_t at = 0; items && at < (size_t)count * item_size; at += sizeof(float)) {
        float number = 0;
        memcpy(&number, (const char *)items + at, sizeof number);
        if (!isfinite(number)) {
            return false;
        }
    }
    return true;
}

static const char *index_fault(const amble_mesh *mesh, int32_t joint_count) {
    for (int32_t i = 0; i < mesh->index_count; i++) {
        if (mesh->indices[i] >= (uint32_t)mesh->vertex_count) {
            return "has a triangle with a vertex that is not there";
        }
    }
    for (size_t i = 0; i < (size_t)mesh->vertex_count * 4; i++) {
        if (mesh->bones[i] >= mesh->bone_count && mesh->weights[i] > 0) {
            return "has a vertex that follows a bone that is not there";
        }
    }
    for (int32_t i = 0; i < mesh->bone_count; i++) {
        if (mesh->bone_joints[i] < 0 || mesh->bone_joints[i] >= joint_count) {
            return "has a bone on a joint that is not there";
        }
    }
    return NULL;
}

const char *amb_mesh_fault(const amble_mesh *mesh, int32_t joint_count) {
    int32_t count = mesh->vertex_count;
    if (count < 1 || mesh->index_count < 3 || mesh->index_count % 3 != 0 || mesh->bone_count < 1 ||
        !mesh->positions || !mesh->normals || !mesh->bones || !mesh->weights || !mesh->indices ||
        !mesh->bone_joints || !mesh->inverse_binds) {
        return "lacks vertices, whole triangles or bones";
    }
    if (!all_finite(mesh->positions, count, sizeof(amble_vec3)) ||
        !all_finite(mesh->normals, count, sizeof(amble_vec3)) ||
        !all_finite(mesh->uvs, count, sizeof(float[2])) ||
        !all_finite(mesh->colors, count, sizeof(float[4])) ||
        !all_finite(mesh->weights, count, sizeof(float[4])) ||
        !all_finite(mesh->inverse_binds, mesh->bone_count, sizeof(amble_matrix)) ||
        !all_finite(mesh->color, 1, sizeof mesh->color)) {
        return "has a number that is not finite";
    }
    return index_fault(mesh, joint_count);
}

const char *amb_image_type(amb_bytes image) {
    enum { LONGEST_SIGNATURE = 12 };
    if (!image.data || image.size < LONGEST_SIGNATURE) {
        return NULL;
    }
    if (memcmp(image.data, "\x89PNG", 4) == 0) {
        return "image/png";
    }
    if (memcmp(image.data, "\xFF\xD8\xFF", 3) == 0) {
        return "image/jpeg";
    }
    return memcmp(image.data, "RIFF", 4) == 0 && memcmp(image.data + 8, "WEBP", 4) == 0 ? "image/webp" : NULL;
}

amb_bytes amb_reader_keep_image(amb_reader *reader, amb_bytes image) {
    if (!amb_image_type(image)) {
        amb_reader_fail(reader, AMBLE_ERROR_UNSUPPORTED, "A texture is not PNG, JPEG or WebP.");
    }
    const uint8_t *kept = amb_reader_keep_copy(reader, image.data, image.size, 1);
    return kept ? (amb_bytes){kept, image.size} : (amb_bytes){(const uint8_t *)"", 0};
}
