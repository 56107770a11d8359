#include "base/matrix.h"

static amble_matrix from_columns(amble_vec3 x, amble_vec3 y, amble_vec3 z, amble_vec3 at) {
    return (amble_matrix){{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, at.x, at.y, at.z, 1}};
}

amble_matrix amb_matrix_from_transform(const amble_transform *transform) {
    amble_quat q = transform->rotation;
    amble_vec3 x = {1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.z * q.w),
                    2 * (q.x * q.z - q.y * q.w)};
    amble_vec3 y = {2 * (q.x * q.y - q.z * q.w), 1 - 2 * (q.x * q.x + q.z * q.z),
                    2 * (q.y * q.z + q.x * q.w)};
    amble_vec3 z = {2 * (q.x * q.z + q.y * q.w), 2 * (q.y * q.z - q.x * q.w),
                    1 - 2 * (q.x * q.x + q.y * q.y)};
    return from_columns(vec3_scale(x, transform->scale.x), vec3_scale(y, transform->scale.y),
                        vec3_scale(z, transform->scale.z), transform->translation);
}

amble_transform amb_matrix_to_transform(const amble_matrix *matrix) {
    float handedness = amb_matrix_determinant(matrix) < 0 ? -1.0f : 1.0f;
    amble_vec3 x = vec3_scale(matrix_column(matrix, 0), handedness);
    amble_vec3 y = matrix_column(matrix, 1);
    amble_vec3 z = matrix_column(matrix, 2);
    amble_quat rotation =
        amb_quat_from_axes(vec3_direction(x, VEC3_X), vec3_direction(y, VEC3_Y), vec3_direction(z, VEC3_Z));
    return (amble_transform){
        matrix_column(matrix, 3), rotation, {vec3_length(x) * handedness, vec3_length(y), vec3_length(z)}};
}

amble_matrix amb_matrix_mul(const amble_matrix *a, const amble_matrix *b) {
    return from_columns(matrix_vector(a, matrix_column(b, 0)), matrix_vector(a, matrix_column(b, 1)),
                        matrix_vector(a, matrix_column(b, 2)), matrix_point(a, matrix_column(b, 3)));
}

float amb_matrix_determinant(const amble_matrix *matrix) {
    return vec3_dot(matrix_column(matrix, 0), vec3_cross(matrix_column(matrix, 1), matrix_column(matrix, 2)));
}

amble_matrix amb_matrix_inverse(const amble_matrix *matrix) {
    float determinant = amb_matrix_determinant(matrix);
    if (!(fabsf(determinant) > 1e-30f)) {
        return MATRIX_IDENTITY;
    }
    amble_vec3 rows[3];
    for (size_t row = 0; row < 3; row++) {
        amble_vec3 across =
            vec3_cross(matrix_column(matrix, (row + 1) % 3), matrix_column(matrix, (row + 2) % 3));
        rows[row] = vec3_scale(across, 1 / determinant);
    }
    amble_vec3 at = matrix_column(matrix, 3);
    return from_columns((amble_vec3){rows[0].x, rows[1].x, rows[2].x},
                        (amble_vec3){rows[0].y, rows[1].y, rows[2].y},
                        (amble_vec3){rows[0].z, rows[1].z, rows[2].z},
                        (amble_vec3){-vec3_dot(rows[0], at), -vec3_dot(rows[1], at), -vec3_dot(rows[2], at)});
}
