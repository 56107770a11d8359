/* Meshes as the readers fill them in, and what is done alike for every format. */
#ifndef AMB_IMPORT_MESH_H
#define AMB_IMPORT_MESH_H

#include "reader.h"

/* The four bones that move a vertex most. Starts zeroed. */
typedef struct amb_influences {
    uint16_t bones[4];
    float weights[4];
} amb_influences;

/* Adds to a bone's weight, or displaces the weakest bone. A weight that is not above 0 is ignored. */
void amb_influences_add(amb_influences *influences, uint16_t bone, float weight);

/* Writes four bones, and four weights that sum to 1. A vertex with no weight follows bone 0. */
void amb_influences_write(const amb_influences *influences, uint16_t *bones, float *weights);

/* The arrays of `mesh` are the result's own. Those beside it still need work. */
typedef struct amb_mesh_draft {
    amble_mesh mesh;
    amble_vec3 *normals;        /* null to make them */
    uint32_t *indices;          /* each less than the vertex count */
    amb_influences *influences; /* null for a mesh that rides rigidly on `joint`, and has no bones yet */
    int32_t joint;
} amb_mesh_draft;

/* Completes a mesh and adds it to the result. One with no triangles is left out. */
bool amb_reader_add_mesh(amb_reader *reader, amb_mesh_draft *draft);

/* Why a mesh cannot be skinned, to follow its name in a sentence; null for a sound one. */
const char *amb_mesh_fault(const amble_mesh *mesh, int32_t joint_count);

/* "image/png", "image/jpeg" or "image/webp" by the first bytes; otherwise null. */
const char *amb_image_type(amb_bytes image);

/* A kept copy of an image of one of those types. Any other fails, and gives an empty image that is not
 * null, so that a cache does not try it again. */
amb_bytes amb_reader_keep_image(amb_reader *reader, amb_bytes image);

#endif
