/* glTF 2.0, GLB and VRM: the container, the nodes, the animations and the humanoid map. */
#include "gltf.h"

#include "base/matrix.h"

#include <string.h>

static amble_transform read_transform(amb_gltf *gltf, amb_item node) {
    if (amb_item_member(node, "matrix").json) {
        amble_matrix matrix = MATRIX_IDENTITY;
        amb_gltf_floats(gltf, node, "matrix", matrix.m, 16);
        return amb_matrix_to_transform(&matrix);
    }
    float at[3] = {0, 0, 0};
    float turn[4] = {0, 0, 0, 1};
    float scale[3] = {1, 1, 1};
    amb_gltf_floats(gltf, node, "translation", at, 3);
    amb_gltf_floats(gltf, node, "rotation", turn, 4);
    amb_gltf_floats(gltf, node, "scale", scale, 3);
    return (amble_transform){{at[0], at[1], at[2]},
                             quat_normalize((amble_quat){turn[0], turn[1], turn[2], turn[3]}),
                             {scale[0], scale[1], scale[2]}};
}

static bool read_nodes(amb_gltf *gltf) {
    size_t count = amb_gltf_count(gltf, "nodes");
    amb_joints joints;
    if (!amb_reader_make_joints(gltf->reader, count, &joints)) {
        return false;
    }
    for (size_t i = 0; i < count && amb_reader_ok(gltf->reader); i++) {
        amb_item node = amb_gltf_item(gltf, "nodes", i);
        const char *name = amb_item_text(node, "name", "");
        joints.names[i] = amb_reader_keep_name(gltf->reader, name, strlen(name));
        joints.rest[i] = read_transform(gltf, node);
        amb_item children = amb_item_member(node, "children");
        for (size_t place = 0; place < json_array_size(children.json); place++) {
            amb_item child = amb_gltf_need(gltf, amb_item_element(children, place), "nodes");
            int32_t *parent = &joints.parents[child.index];
            if (*parent >= 0 && *parent != (int32_t)i) {
                amb_gltf_fail(gltf, child, "is a child of both nodes[%d] and nodes[%zu].", *parent, i);
            }
            *parent = (int32_t)i;
        }
    }
    return amb_reader_check_joints(gltf->reader);
}

/* The place of a name among three, or -1. */
static int32_t find_name(const char *const names[3], const char *name) {
    int32_t place = 2;
    while (place >= 0 && strcmp(names[place], name) != 0) {
        place--;
    }
    return place;
}

static void read_channel(amb_gltf *gltf, amb_item animation, amb_item channel) {
    amb_item target = amb_item_member(channel, "target");
    amb_item node = amb_gltf_follow(gltf, amb_item_member(target, "node"), "nodes");
    amble_track track = {.joint = (int32_t)node.index,
                         .channel = find_name(amb_gltf_paths, amb_item_text(target, "path", ""))};
    if (!node.json || track.channel < 0) {
        return; /* morph weights, or an extension's target */
    }
    amb_item sampler = amb_item_element(amb_item_member(animation, "samplers"),
                                        amb_gltf_size(gltf, channel, "sampler", SIZE_MAX));
    const char *interpolation = amb_item_text(sampler, "interpolation", "LINEAR");
    track.interpolation = find_name(amb_gltf_interpolations, interpolation);
    if (track.interpolation < 0) {
        amb_gltf_fail(gltf, animation, "\"%s\" is not an interpolation.", interpolation);
    }
    amb_item input = amb_gltf_need(gltf, amb_item_member(sampler, "input"), "accessors");
    amb_item output = amb_gltf_need(gltf, amb_item_member(sampler, "output"), "accessors");
    amb_numbers times = amb_gltf_numbers(gltf, input, 1);
    amb_numbers values = amb_gltf_numbers(gltf, output, track.channel == AMBLE_CHANNEL_ROTATION ? 4 : 3);
    if (!values.values ||
        values.count != times.count * (track.interpolation == AMBLE_INTERPOLATION_CUBIC ? 3 : 1)) {
        amb_gltf_fail(gltf, animation, "the %s of nodes[%zu] has %zu values for %zu times.",
                      amb_gltf_paths[track.channel], node.index, values.count, times.count);
        return;
    }
    track.key_count = (int32_t)times.count;
    track.times = times.values;
    track.values = values.values;
    amb_reader_add_track(gltf->reader, track);
}

static void read_animations(amb_gltf *gltf) {
    for (size_t i = 0; i < amb_gltf_count(gltf, "animations"); i++) {
        amb_item animation = amb_gltf_item(gltf, "animations", i);
        amb_item channels = amb_item_member(animation, "channels");
        size_t count = json_array_size(channels.json);
        amb_reader_add_clip(gltf->reader, amb_item_text(animation, "name", NULL), count);
        for (size_t channel = 0; channel < count && amb_reader_ok(gltf->reader); channel++) {
            read_channel(gltf, animation, amb_item_element(channels, channel));
        }
    }
}

static void state_role(amb_gltf *gltf, const char *name, amb_item bone) {
    amb_imported *result = gltf->reader->result;
    amb_item index = amb_item_member(bone, "node");
    /* Old exporters list every role, with -1 for those that the avatar lacks. */
    if (index.json && json_number_value(index.json) >= 0 && result->role_count < AMBLE_ROLE_COUNT) {
        result->roles[result->role_count++] =
            (amb_stated_role){amb_reader_keep_name(gltf->reader, name, strlen(name)),
                              (int32_t)amb_gltf_need(gltf, index, "nodes").index};
    }
}

/* VRM 0 names a thumb's bones as it does a finger's. */
static const char *vrm_1_name(const char *name) {
    static const char *const renamed[][2] = {{"leftThumbProximal", "leftThumbMetacarpal"},
                                             {"leftThumbIntermediate", "leftThumbProximal"},
                                             {"rightThumbProximal", "rightThumbMetacarpal"},
                                             {"rightThumbIntermediate", "rightThumbProximal"}};
    for (size_t i = 0; i < sizeof renamed / sizeof *renamed; i++) {
        if (strcmp(name, renamed[i][0]) == 0) {
            return renamed[i][1];
        }
    }
    return name;
}

static void read_humanoid(amb_gltf *gltf) {
    static const char *const extensions[] = {"VRMC_vrm", "VRMC_vrm_animation", "VRM"};
    amb_item vrm = {0};
    for (size_t i = 0; !vrm.json && i < sizeof extensions / sizeof *extensions; i++) {
        vrm = amb_item_extension((amb_item){.json = gltf->root}, extensions[i]);
    }
    gltf->reader->result->file.format = vrm.json ? "VRM" : "glTF";
    json_t *bones = json_object_get(amb_item_member(vrm, "humanoid").json, "humanBones");
    for (size_t i = 0; i < json_array_size(bones); i++) {
        amb_item bone = {json_array_get(bones, i), "humanBones", i};
        state_role(gltf, vrm_1_name(amb_item_text(bone, "bone", "")), bone);
    }
    size_t place = 0;
    for (void *at = json_object_iter(bones); at; at = json_object_iter_next(bones, at)) {
        state_role(gltf, json_object_iter_key(at),
                   (amb_item){json_object_iter_value(at), "humanBones", place++});
    }
}

/* Those that are read, that have a message of their own, or that touch only how a surface is shaded. */
static bool is_known_extension(const char *name) {
    static const char *const starts[] = {
        "KHR_mesh_quantization", "EXT_meshopt_",   "KHR_meshopt_", "KHR_draco_", "KHR_texture_",
        "EXT_texture_",          "KHR_materials_", "KHR_lights_",  "VRM"};
    bool known = false;
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        known = known || strncmp(name, starts[i], strlen(starts[i])) == 0;
    }
    return known;
}

static bool check_asset(amb_gltf *gltf) {
    const char *version =
        amb_item_text((amb_item){.json = json_object_get(gltf->root, "asset")}, "version", NULL);
    if (!version) {
        return amb_reader_fail(gltf->reader, AMBLE_ERROR_FORMAT,
                               "is JSON, but not glTF: it has no \"asset\" with a \"version\".");
    }
    if (version[0] != '2') {
        return amb_reader_fail(gltf->reader, AMBLE_ERROR_UNSUPPORTED, "is glTF %s; export it as glTF 2.0.",
                               version);
    }
    for (size_t i = 0; i < amb_gltf_count(gltf, "extensionsRequired"); i++) {
        const char *name = json_string_value(amb_gltf_item(gltf, "extensionsRequired", i).json);
        if (name && !is_known_extension(name)) {
            amb_reader_warn(gltf->reader, "The file requires %s, which Amble ignores.", name);
        }
    }
    return true;
}

static bool read_document(amb_reader *reader, amb_bytes json, amb_bytes binary) {
    json_error_t problem;
    json_t *root = json_loadb((const char *)json.data, json.size, JSON_DECODE_INT_AS_REAL, &problem);
    if (!root) {
        return amb_reader_fail(reader, AMBLE_ERROR_FORMAT, "line %d, column %d of the JSON: %s.",
                               problem.line, problem.column, problem.text);
    }
    amb_gltf gltf = {.reader = reader, .root = root, .binary = binary};
    gltf.buffers = amb_reader_borrow(reader, amb_gltf_count(&gltf, "buffers"), sizeof *gltf.buffers);
    gltf.views = amb_reader_borrow(reader, amb_gltf_count(&gltf, "bufferViews"), sizeof *gltf.views);
    gltf.images = amb_reader_borrow(reader, amb_gltf_count(&gltf, "images"), sizeof *gltf.images);
    gltf.accessors = amb_reader_borrow(reader, amb_gltf_count(&gltf, "accessors"), sizeof *gltf.accessors);
    reader->result->metres_per_unit = 1;
    if (check_asset(&gltf) && read_nodes(&gltf)) {
        read_humanoid(&gltf);
        read_animations(&gltf);
        if (reader->desc.meshes) {
            amb_gltf_read_meshes(&gltf);
        }
    }
    json_decref(root);
    return amb_reader_ok(reader);
}

bool amb_read_gltf(amb_reader *reader, const char *text) {
    return read_document(reader, (amb_bytes){(const uint8_t *)text, strlen(text)}, (amb_bytes){NULL, 0});
}

bool amb_read_glb(amb_reader *reader, amb_bytes bytes) {
    uint32_t version = bytes.size < AMB_GLB_HEADER_SIZE ? 2 : amb_little_endian(bytes.data + 4, 4);
    if (version != 2) {
        return amb_reader_fail(reader, AMBLE_ERROR_UNSUPPORTED, "is GLB version %u; export it as glTF 2.0.",
                               version);
    }
    size_t size =
        bytes.size < AMB_GLB_HEADER_SIZE ? AMB_GLB_HEADER_SIZE : amb_little_endian(bytes.data + 8, 4);
    if (size > bytes.size) {
        return amb_reader_fail(reader, AMBLE_ERROR_FORMAT, "is cut short at byte %zu of %zu.", bytes.size,
                               size);
    }
    amb_bytes json = {NULL, 0};
    amb_bytes binary = {NULL, 0};
    for (size_t at = AMB_GLB_HEADER_SIZE; at + AMB_GLB_CHUNK_HEADER_SIZE <= size;) {
        amb_bytes chunk = {bytes.data + at + AMB_GLB_CHUNK_HEADER_SIZE,
                           amb_little_endian(bytes.data + at, 4)};
        uint32_t type = amb_little_endian(bytes.data + at + 4, 4);
        if (chunk.size > size - at - AMB_GLB_CHUNK_HEADER_SIZE) {
            return amb_reader_fail(reader, AMBLE_ERROR_FORMAT, "the chunk at byte %zu runs past the end.",
                                   at);
        }
        json = type == AMB_GLB_JSON && !json.data ? chunk : json;
        binary = type == AMB_GLB_BINARY && !binary.data ? chunk : binary;
        at += AMB_GLB_CHUNK_HEADER_SIZE + chunk.size;
    }
    if (!json.data) {
        return amb_reader_fail(reader, AMBLE_ERROR_FORMAT, "has no JSON chunk after its header.");
    }
    while (json.size > 0 && json.data[json.size - 1] == 0) {
        json.size--; /* some writers pad with zeros where spaces belong */
    }
    return read_document(reader, json, binary);
}
