/* Writing a model as binary glTF. Each joint is the node of its own index; the nodes that glTF needs
 * besides come after them. */
#include "glb_writer.h"

#include "base/maths.h"
#include "mesh.h"

#include <string.h>

/* Significant digits that give a float back exactly. */
enum { FLOAT_DIGITS = 9 };

static amble_status check_model(const amble_model *model, amble_error *error) {
    if (model->mesh_count < 0 || model->clip_count < 0 || (model->mesh_count > 0 && !model->meshes) ||
        (model->clip_count > 0 && !model->clips)) {
        return amb_fail(error, AMBLE_ERROR_ARGUMENT, "The model lacks the meshes or clips that it counts.");
    }
    amble_status status = amble_skeleton_check(&model->skeleton, error);
    for (int32_t i = 0; status == AMBLE_OK && i < model->clip_count; i++) {
        status = amble_clip_check(&model->clips[i], &model->skeleton, error);
    }
    for (int32_t i = 0; status == AMBLE_OK && i < model->mesh_count; i++) {
        const char *fault = amb_mesh_fault(&model->meshes[i], model->skeleton.joint_count);
        status = fault ? amb_fail(error, AMBLE_ERROR_RANGE, "Mesh %d %s.", i, fault) : AMBLE_OK;
    }
    return status;
}

static void add_joints(amb_glb *glb, json_t *scene) {
    const amble_skeleton *skeleton = &glb->model->skeleton;
    int32_t root_count = 0;
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++) {
        json_t *node = amb_glb_add_named(glb, "nodes", skeleton->names ? skeleton->names[joint] : NULL);
        amble_vec3 at = skeleton->rest[joint].translation;
        amble_quat turn = quat_normalize(skeleton->rest[joint].rotation);
        amble_vec3 scale = skeleton->rest[joint].scale;
        amb_glb_set_floats(glb, node, "translation", (const float[]){at.x, at.y, at.z}, 3);
        amb_glb_set_floats(glb, node, "rotation", (const float[]){turn.x, turn.y, turn.z, turn.w}, 4);
        amb_glb_set_floats(glb, node, "scale", (const float[]){scale.x, scale.y, scale.z}, 3);
        root_count += skeleton->parents[joint] < 0;
    }
    /* The joints of a skin must have an ancestor in common. */
    json_t *top = NULL;
    if (root_count > 1 && glb->model->mesh_count > 0) {
        top = amb_glb_add_named(glb, "nodes", "scene");
        amb_glb_append(glb, scene, "nodes", amb_glb_last_index(glb, "nodes"));
    }
    const json_t *nodes = json_object_get(glb->root, "nodes");
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++) {
        int32_t parent = skeleton->parents[joint];
        json_t *above = parent >= 0 ? json_array_get(nodes, (size_t)parent) : top;
        amb_glb_append(glb, above ? above : scene, above ? "children" : "nodes", json_integer(joint));
    }
}

/* The JSON, padded with spaces. */
static amb_bytes build(amb_glb *glb) {
    glb->root = json_pack("{s{ssss+}si}", "asset", "version", "2.0", "generator", "Amble ", amble_version(),
                          "scene", 0);
    json_t *scene = amb_glb_add_named(glb, "scenes", NULL);
    add_joints(glb, scene);
    amb_glb_add_meshes(glb, scene);
    amb_glb_add_clips(glb);
    if (glb->binary_size > 0) {
        amb_glb_append(glb, glb->root, "buffers",
                       json_pack("{sI}", "byteLength", (json_int_t)glb->binary_size));
    }
    size_t flags = JSON_COMPACT | JSON_REAL_PRECISION(FLOAT_DIGITS);
    size_t length = json_dumpb(glb->root, NULL, 0, flags);
    size_t size = amb_glb_padded(length);
    char *text = amb_glb_borrow(glb, size, 1);
    if (text) {
        memset(text, ' ', size);
        glb->out_of_memory = length == 0 || json_dumpb(glb->root, text, size, flags) != length;
    }
    json_decref(glb->root);
    return (amb_bytes){(const uint8_t *)text, size};
}

/* Like the arrays in the binary chunk, the words are in the machine's own order: Amble runs only on
 * little-endian ones. */
static void write_chunk(FILE *stream, uint32_t type, amb_bytes bytes) {
    const uint32_t header[] = {(uint32_t)bytes.size, type};
    (void)fwrite(header, sizeof header, 1, stream);
    (void)fwrite(bytes.data, 1, bytes.size, stream);
}

static amble_status write_container(const char *path, amb_bytes json, amb_bytes binary, amble_error *error) {
    uint64_t size = (uint64_t)AMB_GLB_HEADER_SIZE + AMB_GLB_CHUNK_HEADER_SIZE + json.size +
                    (binary.size > 0 ? AMB_GLB_CHUNK_HEADER_SIZE + binary.size : 0);
    if (size > UINT32_MAX) {
        return amb_fail(error, AMBLE_ERROR_LIMIT, "%s: would be over 4 GB, the most that a GLB holds.", path);
    }
    amb_output output;
    amble_status status = amb_output_open(&output, path, error);
    if (status != AMBLE_OK) {
        return status;
    }
    const uint32_t header[] = {AMB_GLB_MAGIC, 2, (uint32_t)size};
    (void)fwrite(header, sizeof header, 1, output.stream);
    write_chunk(output.stream, AMB_GLB_JSON, json);
    if (binary.size > 0) {
        write_chunk(output.stream, AMB_GLB_BINARY, binary);
    }
    return amb_output_commit(&output, error);
}

amble_status amble_write_glb(const char *path, const amble_model *model, amble_error *error) {
    if (!path || !model) {
        return amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
    }
    amble_error fault;
    amble_status status = check_model(model, &fault);
    if (status != AMBLE_OK) {
        return amb_fail(error, status, "%s: was not written. %s", path, fault.message);
    }
    amb_glb glb = {.model = model, .arena = amb_arena_make(NULL)};
    amb_bytes json = build(&glb);
    status = glb.out_of_memory
                 ? amb_fail(error, AMBLE_ERROR_MEMORY, "%s: there is not enough memory to write it.", path)
                 : write_container(path, json, (amb_bytes){glb.binary, glb.binary_size}, error);
    amb_arena_free(glb.arena);
    return status;
}
