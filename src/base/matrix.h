/* Affine matrices. The bottom row is taken to be 0, 0, 0, 1. */
#ifndef AMB_BASE_MATRIX_H
#define AMB_BASE_MATRIX_H

#include "base/maths.h"

#define MATRIX_IDENTITY ((amble_matrix){{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}})

/* Columns 0 to 2 are the axes and column 3 is the translation. */
static inline amble_vec3 matrix_column(const amble_matrix *matrix, size_t column) {
    return (amble_vec3){matrix->m[column * 4], matrix->m[column * 4 + 1], matrix->m[column * 4 + 2]};
}

static inline amble_vec3 matrix_vector(const amble_matrix *matrix, amble_vec3 v) {
    amble_vec3 sum =
        vec3_add_scaled(vec3_scale(matrix_column(matrix, 0), v.x), matrix_column(matrix, 1), v.y);
    return vec3_add_scaled(sum, matrix_column(matrix, 2), v.z);
}

static inline amble_vec3 matrix_point(const amble_matrix *matrix, amble_vec3 point) {
    return vec3_add(matrix_vector(matrix, point), matrix_column(matrix, 3));
}

amble_matrix amb_matrix_from_transform(const amble_transform *transform);

/* Shear is lost. A mirroring matrix gets a negative scale in x. */
amble_transform amb_matrix_to_transform(const amble_matrix *matrix);

/* b, then a. */
amble_matrix amb_matrix_mul(const amble_matrix *a, const amble_matrix *b);

float amb_matrix_determinant(const amble_matrix *matrix);

/* The identity, for a matrix that has no inverse. */
amble_matrix amb_matrix_inverse(const amble_matrix *matrix);

#endif
