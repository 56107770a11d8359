/* FBX, through Assimp. Nothing else in Amble uses that library, and a build may leave it out. */
#include "mesh.h"

#if AMBLE_HAVE_ASSIMP

#include "base/matrix.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <string.h>

/* Seconds. Keys that are never farther apart than this are the frames of a baked take, and get a curve
 * through them; sparser ones were set by hand, and a curve would overshoot their holds. */
#define LONGEST_FRAME 0.051f

typedef struct fbx {
    amb_reader *reader;
    const struct aiScene *scene;
    const struct aiNode **nodes; /* by joint, parents first */
    size_t node_count;
    amb_bytes *images; /* by material */
} fbx;

/* With `pivots`, Assimp spells out each node's pivots as a chain of helper nodes, and skips the clips. */
static const struct aiScene *import_scene(amb_bytes bytes, bool pivots) {
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, pivots);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, !pivots);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_CAMERAS, false);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_LIGHTS, false);
    const struct aiScene *scene = aiImportFileFromMemoryWithProperties(
        (const char *)bytes.data, (unsigned)bytes.size, pivots ? 0 : aiProcess_Triangulate, "fbx", settings);
    aiReleasePropertyStore(settings);
    return scene;
}

static amble_matrix to_matrix(const struct aiMatrix4x4 *m) {
    return (amble_matrix){
        {m->a1, m->b1, m->c1, 0, m->a2, m->b2, m->c2, 0, m->a3, m->b3, m->c3, 0, m->a4, m->b4, m->c4, 1}};
}

static bool list_nodes(fbx *file) {
    amb_reader *reader = file->reader;
    size_t capacity = 1;
    file->nodes = (const struct aiNode **)amb_reader_keep_copy(reader, (const void *)&file->scene->mRootNode,
                                                               1, sizeof(void *));
    file->node_count = 1;
    for (size_t i = 0; file->nodes && i < file->node_count; i++) {
        const struct aiNode *node = file->nodes[i];
        file->nodes = (const struct aiNode **)amb_reader_grow(
            reader, &reader->result->arena, (void *)file->nodes, &capacity,
            file->node_count + node->mNumChildren, sizeof(void *));
        for (size_t child = 0; file->nodes && child < node->mNumChildren; child++) {
            file->nodes[file->node_count++] = node->mChildren[child];
        }
    }
    return file->nodes != NULL;
}

static bool read_nodes(fbx *file) {
    amb_joints joints;
    if (!list_nodes(file) || !amb_reader_make_joints(file->reader, file->node_count, &joints)) {
        return false;
    }
    size_t next_child = 1;
    for (size_t i = 0; i < file->node_count; i++) {
        const struct aiNode *node = file->nodes[i];
        joints.names[i] = amb_reader_keep_name(file->reader, node->mName.data, node->mName.length);
        /* An FBX's root has no transform. Later Assimps put a change of axes there, which is not wanted. */
        amble_matrix matrix = i == 0 ? MATRIX_IDENTITY : to_matrix(&node->mTransformation);
        joints.rest[i] = matrix_to_transform(&matrix);
        for (size_t child = 0; child < node->mNumChildren; child++) {
            joints.parents[next_child++] = (int32_t)i;
        }
    }
    return amb_reader_check_joints(file->reader);
}

/* The first node of this name, or -1. */
static int32_t find_joint(const fbx *file, const char *name) {
    for (size_t i = 0; i < file->node_count; i++) {
        if (strcmp(file->nodes[i]->mName.data, name) == 0) {
            return (int32_t)i;
        }
    }
    return -1;
}

static void read_unit(const fbx *file) {
    const struct aiMetadata *facts = file->scene->mMetaData;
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

static void read_track(amb_reader *reader, const struct aiNodeAnim *curves, double ticks_per_second,
                       amble_track track) {
    const unsigned counts[] = {curves->mNumPositionKeys, curves->mNumRotationKeys, curves->mNumScalingKeys};
    size_t count = counts[track.channel];
    float *times = count > 0 ? amb_reader_borrow(reader, count, sizeof(float) + sizeof(amble_quat)) : NULL;
    if (!times) {
        return;
    }
    float *values = times + count;
    bool baked = true;
    for (size_t key = 0; key < count; key++) {
        times[key] = (float)(read_key(curves, track.channel, key, values) / ticks_per_second);
        baked = baked && (key == 0 || times[key] - times[key - 1] <= LONGEST_FRAME);
    }
    track.interpolation = baked ? AMBLE_INTERPOLATION_SMOOTH : AMBLE_INTERPOLATION_LINEAR;
    track.key_count = (int32_t)count;
    track.times = times;
    track.values = values;
    amb_reader_add_track(reader, track);
    amb_free(&reader->scratch, times);
}

static void read_clip(const fbx *file, const struct aiAnimation *take) {
    const char *name = file->scene->mNumAnimations > 1 ? take->mName.data : NULL;
    double ticks_per_second = take->mTicksPerSecond > 0 ? take->mTicksPerSecond : 1;
    amb_reader_add_clip(file->reader, name, (size_t)take->mNumChannels * 3);
    for (size_t i = 0; i < take->mNumChannels; i++) {
        int32_t joint = find_joint(file, take->mChannels[i]->mNodeName.data);
        for (int32_t channel = 0; joint >= 0 && channel <= AMBLE_CHANNEL_SCALE; channel++) {
            read_track(file->reader, take->mChannels[i], ticks_per_second,
                       (amble_track){.joint = joint, .channel = channel});
        }
    }
}

static bool is_animated(const struct aiScene *scene, const char *name, size_t length) {
    for (size_t take = 0; take < scene->mNumAnimations; take++) {
        for (size_t i = 0; i < scene->mAnimations[take]->mNumChannels; i++) {
            const struct aiString *moved = &scene->mAnimations[take]->mChannels[i]->mNodeName;
            if (moved->length == length && memcmp(moved->data, name, length) == 0) {
                return true;
            }
        }
    }
    return false;
}

/* Assimp folds a pre-rotation into a node's keys, but not its pivots, offsets or post-rotation. */
static void warn_of_pivots(const fbx *file, amb_bytes bytes) {
    static const char *const helpers[] = {"_$AssimpFbx$_RotationPivot", "_$AssimpFbx$_RotationOffset",
                                          "_$AssimpFbx$_ScalingOffset", "_$AssimpFbx$_PostRotation"};
    fbx spelled = {.reader = file->reader, .scene = import_scene(bytes, true)};
    bool found = false;
    bool listed = spelled.scene && spelled.scene->mRootNode && list_nodes(&spelled);
    for (size_t i = 0; listed && !found && i < spelled.node_count; i++) {
        const char *name = spelled.nodes[i]->mName.data;
        for (size_t kind = 0; !found && kind < sizeof helpers / sizeof *helpers; kind++) {
            const char *suffix = strstr(name, helpers[kind]);
            found = suffix && is_animated(file->scene, name, (size_t)(suffix - name));
            if (found) {
                amb_reader_warn(
                    file->reader,
                    "\"%.*s\" moves about a pivot or has a post-rotation, which Assimp may misread; if "
                    "the motion looks wrong, bake the pivots or export as glTF.",
                    (int)(suffix - name), name);
            }
        }
    }
    aiReleaseImport(spelled.scene);
}

/* A path inside an FBX is its author's, so only the last part of it is of use. */
static const char *last_part(const char *path) {
    const char *backslash = strrchr(path, '\\');
    return amb_path_name(backslash ? backslash + 1 : path);
}

static amb_bytes find_image(const fbx *file, const char *path) {
    for (unsigned i = 0; i < file->scene->mNumTextures; i++) {
        const struct aiTexture *texture = file->scene->mTextures[i];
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
    if (index >= file->scene->mNumMaterials || !amb_reader_ok(file->reader)) {
        return;
    }
    const struct aiMaterial *material = file->scene->mMaterials[index];
    struct aiString path;
    if (mesh->uvs && !file->images[index].data &&
        aiGetMaterialString(material, AI_MATKEY_TEXTURE(aiTextureType_DIFFUSE, 0), &path) ==
            aiReturn_SUCCESS) {
        file->images[index] = amb_reader_keep_image(file->reader, find_image(file, path.data));
        amb_reader_forgive(file->reader, "The mesh is read without its texture.");
    }
    struct aiColor4D color;
    if (mesh->uvs && file->images[index].data) { /* in FBX a texture replaces the colour */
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
        joints[i] = find_joint(file, bone->mName.data);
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
    file->images = amb_reader_borrow(reader, file->scene->mNumMaterials, sizeof *file->images);
    for (size_t joint = 0; joint < file->node_count; joint++) {
        for (size_t i = 0; i < file->nodes[joint]->mNumMeshes && amb_reader_ok(reader); i++) {
            const struct aiMesh *source = file->scene->mMeshes[file->nodes[joint]->mMeshes[i]];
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

bool amb_read_fbx(amb_reader *reader, amb_bytes bytes) {
    reader->result->file.format = "FBX";
    fbx file = {.reader = reader, .scene = import_scene(bytes, false)};
    if (!file.scene || !file.scene->mRootNode) {
        const char *cause = aiGetErrorString();
        if (strstr(cause, "old format version")) {
            amb_reader_fail(
                reader, AMBLE_ERROR_UNSUPPORTED,
                "is FBX 6 or older, which Assimp cannot read; export it as FBX 2011 or later, or as glTF.");
        }
        amb_reader_fail(reader, AMBLE_ERROR_FORMAT, "is cut short or corrupt (Assimp: %s).", cause);
    } else if (read_nodes(&file)) {
        read_unit(&file);
        for (size_t i = 0; i < file.scene->mNumAnimations; i++) {
            read_clip(&file, file.scene->mAnimations[i]);
        }
        if (file.scene->mNumAnimations > 0) {
            warn_of_pivots(&file, bytes);
        }
        if (reader->desc.meshes) {
            read_meshes(&file);
        }
    }
    aiReleaseImport(file.scene);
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
