/* A glTF's triangles, skins and base colours. */
#include "gltf.h"

#include "base/matrix.h"
#include "mesh.h"

#include <string.h>

enum { MODE_TRIANGLES = 4, MODE_STRIP = 5, MODE_FAN = 6 };

/* One primitive, as one node draws it. */
typedef struct primitive {
    amb_gltf *gltf;
    amb_item item;
    size_t vertex_count;
    amb_mesh_draft draft;
} primitive;

static amb_numbers read_attribute(const primitive *part, const char *name, size_t width) {
    amb_item index = amb_item_member(amb_item_member(part->item, "attributes"), name);
    amb_numbers numbers =
        amb_gltf_numbers(part->gltf, amb_gltf_follow(part->gltf, index, "accessors"), width);
    if (numbers.values && part->vertex_count > 0 && numbers.count != part->vertex_count) {
        amb_gltf_fail(part->gltf, part->item, "%s has %zu elements for %zu vertices.", name, numbers.count,
                      part->vertex_count);
        return (amb_numbers){0};
    }
    return numbers;
}

static amb_numbers read_attribute_set(const primitive *part, const char *name, size_t set, size_t width) {
    char numbered[32];
    (void)snprintf(numbered, sizeof numbered, "%s_%zu", name, set);
    return read_attribute(part, numbered, width);
}

static void *keep_numbers(const primitive *part, amb_numbers numbers) {
    return numbers.values ? amb_reader_keep_copy(part->gltf->reader, numbers.values,
                                                 numbers.count * numbers.width, sizeof(float))
                          : NULL;
}

/* Where in a primitive's list of vertices a triangle has one of its corners. */
static size_t corner_place(size_t mode, size_t triangle, size_t corner) {
    if (mode == MODE_STRIP) {
        return triangle + (triangle % 2 == 1 && corner > 0 ? 3 - corner : corner);
    }
    if (mode == MODE_FAN) {
        return corner == 2 ? 0 : triangle + corner + 1;
    }
    return triangle * 3 + corner;
}

static void read_triangles(primitive *part, size_t mode) {
    amb_gltf *gltf = part->gltf;
    amb_item accessor = amb_gltf_follow(gltf, amb_item_member(part->item, "indices"), "accessors");
    amb_numbers listed = amb_gltf_numbers(gltf, accessor, 1);
    size_t count = listed.values ? listed.count : part->vertex_count;
    size_t triangles = mode == MODE_TRIANGLES || count < 3 ? count / 3 : count - 2;
    uint32_t *indices = amb_reader_keep(gltf->reader, triangles * 3, sizeof *indices);
    for (size_t i = 0; indices && i < triangles * 3; i++) {
        size_t place = corner_place(mode, i / 3, i % 3);
        float vertex = listed.values ? listed.values[place] : (float)place;
        if (vertex < 0 || vertex >= (float)part->vertex_count) {
            amb_gltf_fail(gltf, accessor, "index %zu is past the %zu vertices.", place, part->vertex_count);
            return;
        }
        indices[i] = (uint32_t)vertex;
    }
    part->draft.indices = indices;
    part->draft.mesh.index_count = (int32_t)triangles * 3;
}

static void read_influences(primitive *part) {
    amb_mesh_draft *draft = &part->draft;
    for (size_t set = 0; draft->mesh.bone_count > 0; set++) {
        const float *bones = read_attribute_set(part, "JOINTS", set, 4).values;
        const float *weights = read_attribute_set(part, "WEIGHTS", set, 4).values;
        if (bones && weights && set == 0) {
            draft->influences =
                amb_reader_borrow(part->gltf->reader, part->vertex_count, sizeof(amb_influences));
        }
        if (!bones || !weights || !draft->influences) {
            return;
        }
        for (size_t i = 0; i < part->vertex_count * 4; i++) {
            if (bones[i] >= 0 && bones[i] < (float)draft->mesh.bone_count) {
                amb_influences_add(&draft->influences[i / 4], (uint16_t)bones[i], weights[i]);
            } else if (weights[i] > 0) {
                amb_gltf_fail(part->gltf, part->item, "vertex %zu follows a joint that its skin lacks.",
                              i / 4);
                return;
            }
        }
    }
}

static void read_colors(primitive *part) {
    amb_numbers given = read_attribute(part, "COLOR_0", 0);
    if (given.width != 3 && given.width != 4) {
        return;
    }
    float *colors = amb_reader_keep(part->gltf->reader, given.count * 4, sizeof *colors);
    for (size_t i = 0; colors && i < given.count * 4; i++) {
        colors[i] = i % 4 < given.width ? given.values[i / 4 * given.width + i % 4] : 1;
    }
    part->draft.mesh.colors = colors;
}

/* The coordinates that a texture uses, with its KHR_texture_transform laid on them. */
static void read_uvs(primitive *part, amb_item texture_use) {
    amb_gltf *gltf = part->gltf;
    amb_item transform = amb_item_extension(texture_use, "KHR_texture_transform");
    size_t set = amb_gltf_size(gltf, transform, "texCoord", amb_gltf_size(gltf, texture_use, "texCoord", 0));
    float *uvs = keep_numbers(part, read_attribute_set(part, "TEXCOORD", set, 2));
    float offset[2] = {0, 0};
    float scale[2] = {1, 1};
    amb_gltf_floats(gltf, transform, "offset", offset, 2);
    amb_gltf_floats(gltf, transform, "scale", scale, 2);
    double radians = json_number_value(amb_item_member(transform, "rotation").json);
    amb_angle turn = amb_sincos((float)fmod(radians, (double)AMB_TAU));
    for (size_t i = 0; uvs && transform.json && i < part->vertex_count; i++) {
        float u = uvs[i * 2] * scale[0];
        float v = uvs[i * 2 + 1] * scale[1];
        uvs[i * 2] = offset[0] + turn.cosine * u + turn.sine * v;
        uvs[i * 2 + 1] = offset[1] - turn.sine * u + turn.cosine * v;
    }
    part->draft.mesh.uvs = uvs;
}

static amb_bytes read_image(amb_gltf *gltf, amb_item texture_use) {
    amb_item texture = amb_gltf_need(gltf, amb_item_member(texture_use, "index"), "textures");
    amb_item source = amb_item_member(texture, "source");
    if (!source.json) {
        source = amb_item_member(amb_item_extension(texture, "EXT_texture_webp"), "source");
    }
    if (!source.json) {
        bool basis = amb_item_extension(texture, "KHR_texture_basisu").json != NULL;
        amb_gltf_fail(gltf, texture, "has no PNG, JPEG or WebP image%s.",
                      basis ? ", only KHR_texture_basisu" : "");
    }
    amb_item image = amb_gltf_follow(gltf, source, "images");
    if (!image.json) {
        return (amb_bytes){NULL, 0};
    }
    if (!gltf->images[image.index].data) {
        amb_item view = amb_gltf_follow(gltf, amb_item_member(image, "bufferView"), "bufferViews");
        gltf->images[image.index] = amb_reader_keep_image(
            gltf->reader, view.json ? amb_gltf_view(gltf, view) : amb_gltf_uri(gltf, image));
    }
    return gltf->images[image.index];
}

static void read_material(primitive *part) {
    amb_gltf *gltf = part->gltf;
    amble_mesh *mesh = &part->draft.mesh;
    amb_item material = amb_gltf_follow(gltf, amb_item_member(part->item, "material"), "materials");
    amb_item glossy = amb_item_extension(material, "KHR_materials_pbrSpecularGlossiness");
    amb_item surface = glossy.json ? glossy : amb_item_member(material, "pbrMetallicRoughness");
    amb_item texture_use = amb_item_member(surface, glossy.json ? "diffuseTexture" : "baseColorTexture");
    amb_gltf_floats(gltf, surface, glossy.json ? "diffuseFactor" : "baseColorFactor", mesh->color, 4);
    read_uvs(part, texture_use);
    if (texture_use.json && mesh->uvs && amb_reader_ok(gltf->reader)) {
        amb_bytes image = read_image(gltf, texture_use);
        amb_reader_forgive(gltf->reader, "The mesh is read without its texture.");
        mesh->image = image.size > 0 ? image.data : NULL;
        mesh->image_size = image.size;
    }
}

/* Draco may come with plain accessors to fall back on; without them there is nothing to read. */
static bool needs_draco(const primitive *part) {
    amb_item position = amb_item_member(amb_item_member(part->item, "attributes"), "POSITION");
    return amb_item_extension(part->item, "KHR_draco_mesh_compression").json &&
           !amb_item_member(amb_gltf_follow(part->gltf, position, "accessors"), "bufferView").json;
}

static void read_primitive(primitive part) {
    amb_reader *reader = part.gltf->reader;
    size_t mode = amb_gltf_size(part.gltf, part.item, "mode", MODE_TRIANGLES);
    if (mode < MODE_TRIANGLES || mode > MODE_FAN) {
        amb_reader_warn(reader, "Points and lines were left out.");
        return;
    }
    if (needs_draco(&part)) {
        amb_reader_warn(reader, "Meshes packed with Draco (KHR_draco_mesh_compression) were left out; export "
                                "without it to see them.");
        return;
    }
    amb_numbers positions = read_attribute(&part, "POSITION", 3);
    if (!positions.values) {
        return;
    }
    part.vertex_count = positions.count;
    part.draft.mesh.vertex_count = (int32_t)positions.count;
    part.draft.mesh.positions = keep_numbers(&part, positions);
    part.draft.normals = keep_numbers(&part, read_attribute(&part, "NORMAL", 3));
    read_triangles(&part, mode);
    read_influences(&part);
    read_colors(&part);
    read_material(&part);
    amb_reader_add_mesh(reader, &part.draft);
}

static void read_skin(amb_gltf *gltf, amb_item skin, amble_mesh *mesh) {
    amb_item joints = amb_item_member(skin, "joints");
    size_t count = json_array_size(joints.json);
    amb_item accessor = amb_gltf_follow(gltf, amb_item_member(skin, "inverseBindMatrices"), "accessors");
    amb_numbers given = amb_gltf_numbers(gltf, accessor, 16);
    if (count == 0 || count > AMB_MOST_JOINTS || (given.values && given.count < count)) {
        amb_gltf_fail(gltf, skin, "has %zu joints and %zu inverse bind matrices.", count, given.count);
    }
    int32_t *bone_joints = amb_reader_keep(gltf->reader, count, sizeof *bone_joints);
    amble_matrix *binds = amb_reader_keep(gltf->reader, count, sizeof *binds);
    for (size_t i = 0; binds && i < count; i++) {
        bone_joints[i] = (int32_t)amb_gltf_need(gltf, amb_item_element(joints, i), "nodes").index;
        binds[i] = MATRIX_IDENTITY;
        if (given.values) {
            memcpy(binds[i].m, given.values + i * 16, sizeof binds[i].m);
        }
    }
    mesh->bone_count = (int32_t)count;
    mesh->bone_joints = bone_joints;
    mesh->inverse_binds = binds;
}

static void read_node_mesh(amb_gltf *gltf, amb_item node) {
    amb_item mesh = amb_gltf_follow(gltf, amb_item_member(node, "mesh"), "meshes");
    if (!mesh.json) {
        return;
    }
    const char *name = amb_item_text(node, "name", amb_item_text(mesh, "name", ""));
    amb_mesh_draft draft = {.mesh.name = amb_reader_keep_name(gltf->reader, name, strlen(name)),
                            .mesh.color = {1, 1, 1, 1},
                            .joint = (int32_t)node.index};
    amb_item skin = amb_gltf_follow(gltf, amb_item_member(node, "skin"), "skins");
    if (skin.json) {
        read_skin(gltf, skin, &draft.mesh);
    }
    amb_item primitives = amb_item_member(mesh, "primitives");
    for (size_t i = 0; i < json_array_size(primitives.json) && amb_reader_ok(gltf->reader); i++) {
        read_primitive((primitive){.gltf = gltf, .item = amb_item_element(primitives, i), .draft = draft});
    }
}

/* Only the file's chosen scene is drawn; with no scene, every node is. */
void amb_gltf_read_meshes(amb_gltf *gltf) {
    const amble_skeleton *skeleton = &gltf->reader->result->file.model.skeleton;
    size_t chosen = amb_gltf_size(gltf, (amb_item){.json = gltf->root}, "scene", 0);
    amb_item roots = amb_item_member(amb_gltf_item(gltf, "scenes", chosen), "nodes");
    bool *in_scene = amb_reader_borrow(gltf->reader, (size_t)skeleton->joint_count, sizeof *in_scene);
    if (!in_scene) {
        return;
    }
    for (size_t i = 0; i < json_array_size(roots.json); i++) {
        in_scene[amb_gltf_need(gltf, amb_item_element(roots, i), "nodes").index] = true;
    }
    for (int32_t node = 0; node < skeleton->joint_count && amb_reader_ok(gltf->reader); node++) {
        int32_t above = node;
        while (above >= 0 && !in_scene[above]) {
            above = skeleton->parents[above];
        }
        if (above >= 0 || !roots.json) {
            read_node_mesh(gltf, amb_gltf_item(gltf, "nodes", (size_t)node));
        }
    }
}
