/* Writing skinned meshes. glTF asks more of them than amble_mesh does (unit normals, no bone twice,
 * colours from 0 to 1), so each array is tidied on its way out. */
#include "glb_writer.h"

#include "base/matrix.h"
#include "mesh.h"

#include <string.h>

static void add_attribute(amb_glb *glb, json_t *attributes, const char *name, const void *values,
                          size_t count, size_t width) {
    amb_glb_set(glb, attributes, name,
                amb_glb_add_accessor(glb, values, count, width, AMB_GLTF_FLOAT, AMB_GLB_VERTICES));
}

static void add_attributes(amb_glb *glb, const amble_mesh *mesh, json_t *attributes) {
    size_t count = (size_t)mesh->vertex_count;
    uint16_t *bones = amb_glb_borrow(glb, count * 4, sizeof *bones);
    float *tidied = amb_glb_borrow(glb, count * 4, sizeof *tidied);
    if (!tidied) {
        return;
    }
    memcpy(tidied, mesh->positions, count * sizeof *mesh->positions);
    add_attribute(glb, attributes, "POSITION", tidied, count, 3);
    amb_glb_bound(glb, tidied, count, 3);
    for (size_t i = 0; i < count; i++) {
        amble_vec3 normal = vec3_direction(mesh->normals[i], VEC3_Y);
        memcpy(tidied + i * 3, &normal, sizeof normal);
    }
    add_attribute(glb, attributes, "NORMAL", tidied, count, 3);
    if (mesh->uvs) {
        add_attribute(glb, attributes, "TEXCOORD_0", mesh->uvs, count, 2);
    }
    if (mesh->colors) {
        for (size_t i = 0; i < count * 4; i++) {
            tidied[i] = amb_clamp(mesh->colors[i], 0, 1);
        }
        add_attribute(glb, attributes, "COLOR_0", tidied, count, 4);
    }
    for (size_t i = 0; i < count * 4; i += 4) {
        amb_influences influences = {0};
        for (size_t slot = i; slot < i + 4; slot++) {
            amb_influences_add(&influences, mesh->bones[slot], mesh->weights[slot]);
        }
        amb_influences_write(&influences, bones + i, tidied + i);
    }
    add_attribute(glb, attributes, "WEIGHTS_0", tidied, count, 4);
    amb_glb_set(glb, attributes, "JOINTS_0",
                amb_glb_add_accessor(glb, bones, count, 4, AMB_GLTF_UINT16, AMB_GLB_VERTICES));
    amb_free(&glb->arena, bones);
    amb_free(&glb->arena, tidied);
}

static void add_texture(amb_glb *glb, const amble_mesh *mesh, const char *type) {
    static const char webp[] = "EXT_texture_webp";
    amb_glb_append(glb, glb->root, "images",
                   json_pack("{soss}", "bufferView",
                             amb_glb_add_view(glb, mesh->image, mesh->image_size, AMB_GLB_OTHER), "mimeType",
                             type));
    json_t *texture = json_pack("{so}", "source", amb_glb_last_index(glb, "images"));
    if (strcmp(type, "image/webp") == 0) {
        texture = json_pack("{s{so}}", "extensions", webp, texture);
        amb_glb_set(glb, glb->root, "extensionsUsed", json_pack("[s]", webp));
        amb_glb_set(glb, glb->root, "extensionsRequired", json_pack("[s]", webp));
    }
    amb_glb_append(glb, glb->root, "textures", texture);
}

static const char *texture_type(const amble_mesh *mesh) {
    return mesh->uvs ? amb_image_type((amb_bytes){mesh->image, mesh->image_size}) : NULL;
}

/* `textures` holds each earlier mesh's texture, so that meshes with one image share it. */
static void add_material(amb_glb *glb, int32_t index, json_int_t *textures) {
    const amble_mesh *meshes = glb->model->meshes;
    const amble_mesh *mesh = &meshes[index];
    /* Cloth or skin: glTF's default is bare metal, which draws black without an environment map. */
    json_t *surface = json_pack("{sfsf}", "metallicFactor", 0.0, "roughnessFactor", 0.75);
    for (size_t i = 0; i < 4; i++) {
        amb_glb_append(glb, surface, "baseColorFactor", json_real((double)amb_clamp(mesh->color[i], 0, 1)));
    }
    if (texture_type(mesh)) {
        int32_t first = 0;
        while (meshes[first].image != mesh->image || !texture_type(&meshes[first])) {
            first++;
        }
        if (first == index) {
            textures[index] = (json_int_t)json_array_size(json_object_get(glb->root, "textures"));
            add_texture(glb, mesh, texture_type(mesh));
        }
        amb_glb_set(glb, surface, "baseColorTexture", json_pack("{sI}", "index", textures[first]));
    }
    amb_glb_append(glb, glb->root, "materials",
                   json_pack("{sosb}", "pbrMetallicRoughness", surface, "doubleSided", true));
}

/* A skin may list a node only once, so a second bone on one joint gets a child of it to ride on. */
static json_t *bone_node(amb_glb *glb, int32_t joint, bool *used) {
    if (!used[joint]) {
        used[joint] = true;
        return json_integer(joint);
    }
    amb_glb_add_named(glb, "nodes", "bone");
    json_t *parent = json_array_get(json_object_get(glb->root, "nodes"), (size_t)joint);
    amb_glb_append(glb, parent, "children", amb_glb_last_index(glb, "nodes"));
    return amb_glb_last_index(glb, "nodes");
}

static void add_skin(amb_glb *glb, const amble_mesh *mesh) {
    size_t count = (size_t)mesh->bone_count;
    bool *used = amb_glb_borrow(glb, (size_t)glb->model->skeleton.joint_count, sizeof *used);
    amble_matrix *binds = amb_glb_borrow(glb, count, sizeof *binds);
    if (!binds) {
        return;
    }
    json_t *skin = amb_glb_add_named(glb, "skins", NULL);
    for (size_t i = 0; i < count; i++) {
        amb_glb_append(glb, skin, "joints", bone_node(glb, mesh->bone_joints[i], used));
        binds[i] = amb_matrix_mul(&MATRIX_IDENTITY, &mesh->inverse_binds[i]); /* sets the bottom row */
    }
    amb_glb_set(glb, skin, "inverseBindMatrices",
                amb_glb_add_accessor(glb, binds, count, 16, AMB_GLTF_FLOAT, AMB_GLB_OTHER));
    amb_free(&glb->arena, used);
    amb_free(&glb->arena, binds);
}

static bool same_skin(const amble_mesh *a, const amble_mesh *b) {
    return a->bone_count == b->bone_count && a->bone_joints == b->bone_joints &&
           a->inverse_binds == b->inverse_binds;
}

void amb_glb_add_meshes(amb_glb *glb, json_t *scene) {
    json_int_t *textures = amb_glb_borrow(glb, (size_t)glb->model->mesh_count, sizeof *textures);
    for (int32_t i = 0; textures && i < glb->model->mesh_count; i++) {
        const amble_mesh *mesh = &glb->model->meshes[i];
        json_t *attributes = json_object();
        add_attributes(glb, mesh, attributes);
        add_material(glb, i, textures);
        json_t *indices = amb_glb_add_accessor(glb, mesh->indices, (size_t)mesh->index_count, 1,
                                               AMB_GLTF_UINT32, AMB_GLB_INDICES);
        amb_glb_append(glb, amb_glb_add_named(glb, "meshes", mesh->name), "primitives",
                       json_pack("{sososi}", "attributes", attributes, "indices", indices, "material", i));
        if (i == 0 || !same_skin(mesh, mesh - 1)) {
            add_skin(glb, mesh);
        }
        json_t *node = amb_glb_add_named(glb, "nodes", mesh->name);
        amb_glb_set(glb, node, "mesh", json_integer(i));
        amb_glb_set(glb, node, "skin", amb_glb_last_index(glb, "skins"));
        amb_glb_append(glb, scene, "nodes", amb_glb_last_index(glb, "nodes"));
    }
}
