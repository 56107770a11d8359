/* Lofts: closed, smooth surfaces drawn through a few cross-sections along a straight axis. */
#ifndef AMB_STARTER_LOFT_H
#define AMB_STARTER_LOFT_H

#include "base/maths.h"

/* A section is an oval round the axis, in metres. Numbers left out are 0. */
enum {
    AMB_SECTION_ALONG,
    AMB_SECTION_WIDTH, /* from its middle to either side */
    AMB_SECTION_FRONT, /* from its middle to its front */
    AMB_SECTION_BACK,
    AMB_SECTION_SHIFT_SIDE, /* its middle, from the axis */
    AMB_SECTION_SHIFT_FRONT,
    AMB_SECTION_SQUARE,     /* 0 is an ellipse and 1 nearly a box */
    AMB_SECTION_SLOPE_SIDE, /* how far it runs along the axis for each metre sideways */
    AMB_SECTION_SLOPE_FRONT,
    AMB_SECTION_NUMBERS
};

typedef float amb_section[AMB_SECTION_NUMBERS];

/* The sections run up the axis, and the first and last have no width or depth: they are the poles. */
typedef struct amb_loft {
    const amb_section *sections;
    int32_t section_count;
    int32_t sides; /* vertices round a ring */
    int32_t rings; /* from one section to the next */
} amb_loft;

int32_t amb_loft_vertex_count(const amb_loft *loft);
int32_t amb_loft_index_count(const amb_loft *loft);

/* Writes the surface with its side along x, its axis along y and its front along z. */
void amb_loft_positions(const amb_loft *loft, amble_vec3 *positions);

/* Writes triangles that face outward, for vertices numbered from `first`. */
void amb_loft_indices(const amb_loft *loft, uint32_t first, uint32_t *indices);

/* For any triangles. The normals must begin as zero. */
void amb_smooth_normals(const amble_vec3 *positions, int32_t vertex_count, const uint32_t *indices,
                        int32_t index_count, amble_vec3 *normals);

#endif
