/* Skeletons, clips and meshes as plain arrays: what a loader hands to Amble.
 *
 * All of it is in the units and axes of the file that it came from. Amble copies what it keeps. */
#ifndef AMBLE_MODEL_H
#define AMBLE_MODEL_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Any tree of nodes, or several. Parents need not come before their children. */
typedef struct amble_skeleton {
    int32_t joint_count;
    const char *const *names;    /* UTF-8; the array or any name may be null */
    const int32_t *parents;      /* -1 for a root */
    const amble_transform *rest; /* each relative to its parent */
} amble_skeleton;

typedef enum amble_channel {
    AMBLE_CHANNEL_TRANSLATION, /* 3 floats a key */
    AMBLE_CHANNEL_ROTATION,    /* 4 floats a key: x, y, z, w */
    AMBLE_CHANNEL_SCALE        /* 3 floats a key */
} amble_channel;

typedef enum amble_interpolation {
    AMBLE_INTERPOLATION_LINEAR, /* rotations by the shortest arc */
    AMBLE_INTERPOLATION_STEP,
    AMBLE_INTERPOLATION_CUBIC, /* glTF's CUBICSPLINE: in-tangent, value and out-tangent a key */
    AMBLE_INTERPOLATION_SMOOTH /* a curve through the keys: for the frames of a capture */
} amble_interpolation;

/* Replaces one channel of one joint. It holds its first key before that key, and its last after. */
typedef struct amble_track {
    int32_t joint;
    int32_t channel;       /* amble_channel */
    int32_t interpolation; /* amble_interpolation */
    int32_t key_count;     /* 1 or more */
    const float *times;    /* seconds, never decreasing */
    const float *values;
} amble_track;

/* A channel with no track keeps the skeleton's rest value. */
typedef struct amble_clip {
    const char *name;
    float seconds;
    int32_t track_count;
    const amble_track *tracks;
} amble_clip;

/* Skinned triangles. A rigid mesh is one with a single bone. */
typedef struct amble_mesh {
    const char *name;
    int32_t vertex_count, index_count, bone_count;
    const amble_vec3 *positions;
    const amble_vec3 *normals;
    const float *uvs;                  /* 2 a vertex, v down as in glTF; may be null */
    const float *colors;               /* 4 a vertex, linear; may be null */
    const uint16_t *bones;             /* 4 a vertex, indices into this mesh's bones */
    const float *weights;              /* 4 a vertex, summing to 1 */
    const uint32_t *indices;           /* 3 a triangle, counter-clockwise */
    const int32_t *bone_joints;        /* the skeleton's joint for each bone */
    const amble_matrix *inverse_binds; /* for each bone, from the mesh's space to its joint's */
    float color[4];                    /* linear; multiplies `colors` and the image */
    const uint8_t *image;              /* the base colour as an encoded PNG, JPEG or WebP; may be null */
    size_t image_size;
} amble_mesh;

/* A character, a clip file, or both. */
typedef struct amble_model {
    amble_skeleton skeleton;
    int32_t mesh_count, clip_count;
    const amble_mesh *meshes;
    const amble_clip *clips;
} amble_model;

/* Check the arrays: counts and indices in range, numbers finite, no joint its own ancestor, times in
 * order. The calls below trust arrays that have passed. */
amble_status amble_skeleton_check(const amble_skeleton *skeleton, amble_error *error);
amble_status amble_clip_check(const amble_clip *clip, const amble_skeleton *skeleton, amble_error *error);

/* Writes the local transform of each of the skeleton's joints at a time in the clip. */
void amble_clip_sample(const amble_clip *clip, const amble_skeleton *skeleton, float seconds,
                       amble_transform *joints);

/* Turns local transforms into matrices in the skeleton's own space, one for each joint. */
void amble_skeleton_matrices(const amble_skeleton *skeleton, const amble_transform *joints,
                             amble_matrix *matrices);

/* The matrices that skin a mesh, one for each of its bones, from those of the skeleton's joints. */
void amble_skinning_matrices(const amble_mesh *mesh, const amble_matrix *joint_matrices,
                             amble_matrix *bone_matrices);

#ifdef __cplusplus
}
#endif

#endif
