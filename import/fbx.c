/* FBX, through Assimp. Nothing else in Amble uses that library, and a build may leave it out. */
#include "mesh.h"

#if AMBLE_HAVE_ASSIMP

#include "apart.h"
#include "base/matrix.h"
#include "keys.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <string.h>

/* Assimp names the helper nodes that spell out a node's pivots NODE_$AssimpFbx$_PART. */
#define HELPER "_$AssimpFbx$_"

typedef struct tree {
    const struct aiScene *scene;
    const struct aiNode **nodes; /* parents first */
    size_t count;
} tree;

typedef struct fbx {
    amb_reader *reader;
    amb_bytes bytes;
    tree plain;        /* a node for each joint, and the clips */
    tree spelled;      /* with the helper nodes and no clips; empty where there are no pivots */
    amb_bytes *images; /* by material */
} fbx;

static bool list_nodes(amb_reader *reader, tree *into) {
    size_t capacity = 0;
    const struct aiNode *above =
        &(struct aiNode){.mNumChildren = 1, .mChildren = (struct aiNode *[]){into->scene->mRootNode}};
    for (size_t next = 0; above; above = next < into->count ? into->nodes[next++] : NULL) {
        into->nodes =
            (const struct aiNode **)amb_reader_grow(reader, &reader->scratch, (void *)into->nodes, &capacity,
                                                    into->count + above->mNumChildren, sizeof(void *));
        if (!into->nodes) {
            return false;
        }
        for (size_t child = 0; child < above->mNumChildren; child++) {
            into->nodes[into->count++] = above->mChildren[child];
        }
    }
    return true;
}

static bool import_tree(const fbx *file, bool helpers, tree *into) {
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, helpers);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, !helpers);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_CAMERAS, false);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_LIGHTS, false);
    into->scene =
        aiImportFileFromMemoryWithProperties((const char *)file->bytes.data, (unsigned)file->bytes.size,
                                             helpers ? 0 : aiProcess_Triangulate, "fbx", settings);
    aiReleasePropertyStore(settings);
    if (into->scene && into->scene->mRootNode) {
        return list_nodes(file->reader, into);
    }
    if (strstr(aiGetErrorString(), "old format version")) {
        return amb_reader_fail(
            file->reader, AMBLE_ERROR_UNSUPPORTED,
            "is FBX 6 or older, which Assimp cannot read; export it as FBX 2011 or later, or as glTF.");
    }
    return amb_reader_fail(file->reader, AMBLE_ERROR_FORMAT, "is cut short or corrupt (Assimp: %s).",
                           aiGetErrorString());
}

static amble_matrix to_matrix(const struct aiMatrix4x4 *m) {
    return (amble_matrix){
        {m->a1, m->b1, m->c1, 0, m->a2, m->b2, m->c2, 0, m->a3, m->b3, m->c3, 0, m->a4, m->b4, m->c4, 1}};
}

static bool read_nodes(fbx *file) {
    amb_joints joints;
    if (!amb_reader_make_joints(file->reader, file->plain.count, &joints)) {
        return false;
    }
    size_t next_child = 1;
    for (size_t i = 0; i < file->plain.count; i++) {
        const struct aiNode *node = file->plain.nodes[i];
        joints.names[i] = amb_reader_keep_name(file->reader, node->mName.data, node->mName.length);
        /* An FBX's root has no transform. Later Assimps put a change of axes there, which is not wanted. */
        amble_matrix matrix = i == 0 ? MATRIX_IDENTITY : to_matrix(&node->mTransformation);
        joints.rest[i] = amb_matrix_to_transform(&matrix);
        for (size_t child = 0; child < node->mNumChildren; child++) {
            joints.parents[next_child++] = (int32_t)i;
        }
    }
    return amb_reader_check_joints(file->reader);
}

/* The first node with this name, or for a helper's name the node that it helps; otherwise -1. */
static int32_t find_node(const tree *within, const char *name) {
    const char *helper = strstr(name, HELPER);
    size_t length = helper ? (size_t)(helper - name) : strlen(name);
    for (size_t i = 0; i < within->count; i++) {
        const struct aiString *other = &within->nodes[i]->mName;
        if (other->length == length && memcmp(other->data, name, length) == 0) {
            return (int32_t)i;
        }
    }
    return -1;
}

static void read_unit(const fbx *file) {
    const struct aiMetadata *facts = file->plain.scene->mMetaData;
    for (size_t i = 0; facts && i < facts->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &facts->mValues[i];
        if (strcmp(facts->mKeys[i].data, "UnitScaleFactor") == 0 &&
            (entry->mType == AI_FLOAT || entry->mType == AI_DOUBLE)) {
            float centimetres = entry->mType == AI_FLOAT ? *(const float *)entry->mData
                                                         : (float)*(const double *)entry->mData;
            file->reader->result->metres_per_unit = centimetres / 100;
        }
    }
}

/* Writes a key's value, and returns its time in ticks. */
static double read_key(const struct aiNodeAnim *curves, int32_t channel, size_t key, float *values) {
    if (channel == AMBLE_CHANNEL_ROTATION) {
        struct aiQuaternion q = curves->mRotationKeys[key].mValue;
        memcpy(values + key * 4, &(amble_quat){q.x, q.y, q.z, q.w}, sizeof(amble_quat));
        return curves->mRotationKeys[key].mTime;
    }
    const struct aiVectorKey *keys =
        channel == AMBLE_CHANNEL_SCALE ? curves->mScalingKeys : curves->mPositionKeys;
    memcpy(values + key * 3, &keys[key].mValue, sizeof(amble_vec3));
    return keys[key].mTime;
}

/* Writes up to three tracks, in scratch memory, and returns how many. */
static int32_t read_tracks(amb_reader *reader, const struct aiAnimation *take,
                           const struct aiNodeAnim *curves, int32_t joint, amble_track *tracks) {
    const unsigned counts[] = {curves->mNumPositionKeys, curves->mNumRotationKeys, curves->mNumScalingKeys};
    double ticks_per_second = take->mTicksPerSecond > 0 ? take->mTicksPerSecond : 1;
    int32_t track_count = 0;
    for (int32_t channel = 0; channel <= AMBLE_CHANNEL_SCALE; channel++) {
        size_t count = counts[channel];
        float *times = amb_reader_borrow(reader, count, sizeof *times);
        float *values = amb_reader_borrow(reader, count, sizeof(amble_quat));
        for (size_t key = 0; values && key < count; key++) {
            times[key] = (float)(read_key(curves, channel, key, values) / ticks_per_second);
        }
        if (values && count > 0) {
            tracks[track_count++] = amb_track_from_keys(joint, channel, times, values, count);
        }
    }
    return track_count;
}

static bool is_helper(const struct aiNode *node) {
    return node && strstr(node->mName.data, HELPER);
}

/* Assimp keys a node that has pivots through its helpers, even when told to leave those out. */
static void fold_helpers(const fbx *file, const struct aiAnimation *take, const struct aiNode *node,
                         int32_t joint) {
    amble_transform rest[AMB_MOST_LINKS];
    amble_track tracks[AMB_MOST_LINKS * 3];
    amble_clip clip = {.tracks = tracks};
    int32_t count = 0;
    for (; count < AMB_MOST_LINKS && (count == 0 || is_helper(node)); count++, node = node->mParent) {
        amble_matrix matrix = to_matrix(&node->mTransformation);
        rest[count] = amb_matrix_to_transform(&matrix);
        size_t i = 0;
        while (i < take->mNumChannels && strcmp(take->mChannels[i]->mNodeName.data, node->mName.data) != 0) {
            i++;
        }
        if (i < take->mNumChannels) {
            clip.track_count +=
                read_tracks(file->reader, take, take->mChannels[i], count, tracks + clip.track_count);
        }
    }
    amb_reader_add_chain(file->reader, joint, rest, count, &clip);
}

/* Assimp is sound on pre-rotations. It takes a post-rotation the wrong way, and what it does with a
 * pivot differs from one release to the next. */
static void warn_of_pivots(amb_reader *reader, const struct aiNode *node) {
    for (const struct aiNode *above = node->mParent; is_helper(above); above = above->mParent) {
        const char *part = strstr(above->mName.data, HELPER);
        if (strstr(part, "Pivot") || strstr(part, "Offset") || strstr(part, "PostRotation")) {
            amb_reader_warn(reader,
                            "Some joints move about pivots or have post-rotations, which Assimp may misread; "
                            "if the motion looks wrong, bake the pivots or export as glTF.");
        }
    }
}

static void read_clip(const fbx *file, const struct aiAnimation *take) {
    amb_reader *reader = file->reader;
    bool *done = amb_reader_borrow(reader, file->plain.count, sizeof *done);
    amb_reader_add_clip(reader, file->plain.scene->mNumAnimations > 1 ? take->mName.data : NULL,
                        (size_t)take->mNumChannels * 3);
    for (size_t i = 0; i < take->mNumChannels && amb_reader_ok(reader); i++) {
        const char *name = take->mChannels[i]->mNodeName.data;
        int32_t joint = find_node(&file->plain, name);
        int32_t spelled = find_node(&file->spelled, name);
        if (joint < 0 || done[joint]) {
            continue;
        }
        done[joint] = true;
        if (spelled >= 0) {
            warn_of_pivots(reader, file->spelled.nodes[spelled]);
        }
        if (spelled >= 0 && strstr(name, HELPER)) {
            fold_helpers(file, take, file->spelled.nodes[spelled], joint);
            continue;
        }
        amble_track tracks[3];
        int32_t count = read_tracks(reader, take, take->mChannels[i], joint, tracks);
        for (int32_t track = 0; track < count; track++) {
            amb_reader_add_track(reader, tracks[track]);
        }
    }
}

/* A path inside an FBX is its author's, so only the last part of it is of use. */
static const char *last_part(const char *path) {
    const char *backslash = strrchr(path, '\\');
    return amb_path_name(backslash ? backslash + 1 : path);
}

static amb_bytes find_image(const fbx *file, const char *path) {
    for (unsigned i = 0; i < file->plain.scene->mNumTextures; i++) {
        const struct aiTexture *texture = file->plain.scene->mTextures[i];
        char numbered[16];
        (void)snprintf(numbered, sizeof numbered, "*%u", i);
        if (texture->mHeight == 0 && (strcmp(path, numbered) == 0 ||
                                      strcmp(last_part(path), last_part(texture->mFilename.data)) == 0)) {
            return (amb_bytes){(const uint8_t *)texture->pcData, texture->mWidth};
        }
    }
    amb_bytes bytes = {NULL, 0};
    amb_reader_load_beside(file->reader, last_part(path), &bytes);
    return bytes;
}

static void read_material(const fbx *file, unsigned index, amble_mesh *mesh) {
    if (index >= file->plain.scene->mNumMaterials || !amb_reader_ok(file->reader)) {
        return;
    }
    const struct aiMaterial *material = file->plain.scene->mMaterials[index];
    struct aiString path;
    if (mesh->uvs && !file->images[index].data &&
        aiGetMaterialString(material, AI_MATKEY_TEXTURE(aiTextureType_DIFFUSE, 0), &path) ==
            aiReturn_SUCCESS) {
        file->images[index] = amb_reader_keep_image(file->reader, find_image(file, path.data));
        amb_reader_forgive(file->reader, "The mesh is read without its texture.");
    }
    struct aiColor4D color;
    if (mesh->uvs && file->images[index].size > 0) { /* in FBX a texture replaces the colour */
        mesh->image = file->images[index].data;
        mesh->image_size = file->images[index].size;
    } else if (aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color) == aiReturn_SUCCESS) {
        memcpy(mesh->color, &color, sizeof(float[3]));
    }
}

static void read_skin(const fbx *file, const struct aiMesh *source, amb_mesh_draft *draft) {
    size_t count = source->mNumBones < AMB_MOST_JOINTS ? source->mNumBones : AMB_MOST_JOINTS;
    int32_t *joints = amb_reader_keep(file->reader, count, sizeof *joints);
    amble_matrix *binds = amb_reader_keep(file->reader, count, sizeof *binds);
    draft->influences = amb_reader_borrow(file->reader, source->mNumVertices, sizeof *draft->influences);
    for (size_t i = 0; draft->influences && i < count; i++) {
        const struct aiBone *bone = source->mBones[i];
        joints[i] = find_node(&file->plain, bone->mName.data);
        binds[i] = to_matrix(&bone->mOffsetMatrix);
        for (size_t k = 0; k < bone->mNumWeights; k++) {
            if (bone->mWeights[k].mVertexId < source->mNumVertices) {
                amb_influences_add(&draft->influences[bone->mWeights[k].mVertexId], (uint16_t)i,
                                   bone->mWeights[k].mWeight);
            }
        }
    }
    draft->mesh.bone_count = (int32_t)count;
    draft->mesh.bone_joints = joints;
    draft->mesh.inverse_binds = binds;
}

static void read_surface(amb_reader *reader, const struct aiMesh *source, amb_mesh_draft *draft) {
    size_t count = source->mNumVertices;
    draft->mesh.vertex_count = (int32_t)count;
    draft->mesh.positions = amb_reader_keep_copy(reader, source->mVertices, count, sizeof(amble_vec3));
    if (source->mNormals) {
        draft->normals = amb_reader_keep_copy(reader, source->mNormals, count, sizeof(amble_vec3));
    }
    if (source->mColors[0]) {
        draft->mesh.colors = amb_reader_keep_copy(reader, source->mColors[0], count, sizeof(float[4]));
    }
    float *uvs = source->mTextureCoords[0] ? amb_reader_keep(reader, count, sizeof(float[2])) : NULL;
    for (size_t i = 0; uvs && i < count; i++) {
        uvs[i * 2] = source->mTextureCoords[0][i].x;
        uvs[i * 2 + 1] = 1 - source->mTextureCoords[0][i].y;
    }
    draft->mesh.uvs = uvs;
    draft->indices = amb_reader_keep(reader, source->mNumFaces, sizeof(uint32_t[3]));
    for (size_t i = 0; draft->indices && i < source->mNumFaces; i++) {
        const unsigned *corners = source->mFaces[i].mIndices;
        if (source->mFaces[i].mNumIndices == 3 && corners[0] < count && corners[1] < count &&
            corners[2] < count) {
            memcpy(draft->indices + draft->mesh.index_count, corners, sizeof(uint32_t[3]));
            draft->mesh.index_count += 3;
        }
    }
}

static void read_meshes(fbx *file) {
    amb_reader *reader = file->reader;
    file->images = amb_reader_borrow(reader, file->plain.scene->mNumMaterials, sizeof *file->images);
    for (size_t joint = 0; joint < file->plain.count; joint++) {
        for (size_t i = 0; i < file->plain.nodes[joint]->mNumMeshes && amb_reader_ok(reader); i++) {
            const struct aiMesh *source = file->plain.scene->mMeshes[file->plain.nodes[joint]->mMeshes[i]];
            amb_mesh_draft draft = {.mesh.name = reader->result->file.model.skeleton.names[joint],
                                    .mesh.color = {1, 1, 1, 1},
                                    .joint = (int32_t)joint};
            read_surface(reader, source, &draft);
            if (source->mNumBones > 0) {
                read_skin(file, source, &draft);
            }
            read_material(file, source->mMaterialIndex, &draft.mesh);
            amb_reader_add_mesh(reader, &draft);
        }
    }
}

/* Where a word first comes in the bytes, at or after `from`; otherwise their size. */
static size_t find_word(amb_bytes bytes, size_t from, const char *word) {
    size_t length = strlen(word);
    for (size_t at = from; at + length <= bytes.size; at++) {
        if (bytes.data[at] == (uint8_t)word[0] && memcmp(bytes.data + at, word, length) == 0) {
            return at;
        }
    }
    return bytes.size;
}

/* Spares most files their second import. Both encodings spell out the names of properties, and before
 * the objects come only the defaults. */
static bool may_have_pivots(amb_bytes bytes) {
    static const char *const properties[] = {"RotationPivot", "ScalingPivot", "RotationOffset",
                                             "ScalingOffset", "PostRotation", "Geometric"};
    size_t objects = find_word(bytes, 0, "Objects");
    bool found = false;
    for (size_t i = 0; i < sizeof properties / sizeof *properties; i++) {
        found = found || find_word(bytes, objects, properties[i]) < bytes.size;
    }
    return found;
}

static void read_scene(fbx *file) {
    if (import_tree(file, false, &file->plain) && read_nodes(file)) {
        read_unit(file);
        size_t take_count = file->plain.scene->mNumAnimations;
        if (take_count > 0 && (!may_have_pivots(file->bytes) || import_tree(file, true, &file->spelled))) {
            for (size_t i = 0; i < take_count; i++) {
                read_clip(file, file->plain.scene->mAnimations[i]);
            }
        }
        if (file->reader->desc.meshes) {
            read_meshes(file);
        }
    }
    aiReleaseImport(file->plain.scene);
    aiReleaseImport(file->spelled.scene);
}

/* Answers with the failure, if there is one. */
static void rehearse(void *context, void *answer) {
    fbx *file = context;
    read_scene(file);
    *(amble_error *)answer = file->reader->failure;
}

/* Assimp can abort, crash, hang or take all memory on a corrupt file, so the read is rehearsed apart. */
bool amb_read_fbx(amb_reader *reader, amb_bytes bytes) {
    /* Each is many times what a sound file takes, and grows with the file. */
    enum { LEAST_BYTES = 1 << 28, LEAST_SECONDS = 60, BYTES_A_SECOND = 1 << 18 };
    reader->result->file.format = "FBX";
    fbx file = {.reader = reader, .bytes = bytes};
    if (!amb_run_apart(
            (amb_apart){.work = rehearse,
                        .context = &file,
                        .answer = &reader->failure,
                        .answer_size = sizeof reader->failure,
                        .most_bytes = LEAST_BYTES + reader->allowance,
                        .most_seconds = LEAST_SECONDS + (unsigned)(bytes.size / BYTES_A_SECOND)})) {
        return amb_reader_fail(reader, AMBLE_ERROR_FORMAT, "is corrupt: Assimp crashes or hangs on it.");
    }
    if (amb_reader_ok(reader)) {
        read_scene(&file);
    }
    return amb_reader_ok(reader);
}

#else

bool amb_read_fbx(amb_reader *reader, amb_bytes bytes) {
    (void)bytes;
    return amb_reader_fail(reader, AMBLE_ERROR_UNSUPPORTED,
                           "is FBX, and this Amble was built without Assimp; install it and build again, or "
                           "export the file as glTF or BVH.");
}

#endif
