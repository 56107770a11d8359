#include "physics/input.h"

#include "base/error.h"
#include "physics/arc.h"
#include "physics/solids.h"
#include "physics/triangle.h"

/* Seconds. A move that takes no longer gives no speed, so that none is infinite. */
#define INSTANT 1e-9f

static amble_status check_pose(amble_point position, amble_quat rotation) {
    if (!point_is_finite(position) || !quat_is_finite(rotation)) {
        return AMBLE_ERROR_NOT_FINITE;
    }
    float square = quat_dot(rotation, rotation);
    return amb_within_reach(position) && square > 1e-12f && isfinite(square) ? AMBLE_OK : AMBLE_ERROR_RANGE;
}

static amble_status check_corner(const amble_triangles *mesh, int32_t corner, amble_error *error) {
    uint32_t index = mesh->indices[corner];
    if (index >= (uint32_t)mesh->vertex_count) {
        return amb_fail(error, AMBLE_ERROR_RANGE,
                        "Mesh \"%.200s\", triangle %d: there is no vertex %u among its %d.", mesh->name,
                        corner / 3, index, mesh->vertex_count);
    }
    if (!amb_within_reach(wide_from(mesh->vertices[index]))) {
        bool finite = vec3_is_finite(mesh->vertices[index]);
        return amb_fail(error, finite ? AMBLE_ERROR_RANGE : AMBLE_ERROR_NOT_FINITE,
                        "Mesh \"%.200s\", triangle %d: vertex %u is %s.", mesh->name, corner / 3, index,
                        finite ? "over a million kilometres out" : "not finite");
    }
    return AMBLE_OK;
}

static amble_status check_mesh(const amble_triangles *mesh, amble_error *error) {
    if (mesh->vertex_count < 0 || mesh->index_count < 0 || mesh->index_count % 3 != 0) {
        return amb_fail(error, AMBLE_ERROR_RANGE,
                        "Mesh \"%.200s\": %d vertices and %d indices do not make whole triangles.",
                        mesh->name, mesh->vertex_count, mesh->index_count);
    }
    if (mesh->index_count > 0 && (!mesh->vertices || !mesh->indices)) {
        return amb_fail(error, AMBLE_ERROR_ARGUMENT, "Mesh \"%.200s\": its vertices or indices are null.",
                        mesh->name);
    }
    amble_status status = check_pose(mesh->position, mesh->rotation);
    if (status != AMBLE_OK) {
        return amb_fail(error, status, "Mesh \"%.200s\": its position or rotation is %s.", mesh->name,
                        status == AMBLE_ERROR_RANGE ? "out of range" : "not finite");
    }
    for (int32_t corner = 0; corner < mesh->index_count && status == AMBLE_OK; corner++) {
        status = check_corner(mesh, corner, error);
    }
    return status;
}

amble_status amb_triangles_read(amble_triangles *ours, const amble_triangles *theirs, amble_error *error) {
    amble_triangles_defaults(ours, sizeof *ours);
    if (!amb_sized_read(ours, sizeof *ours, theirs)) {
        return amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
    }
    ours->name = ours->name ? ours->name : "";
    return check_mesh(ours, error);
}

bool amb_triangles_corners(const amble_triangles *mesh, int32_t triangle, amble_vec3 corners[3]) {
    for (int32_t i = 0; i < 3; i++) {
        corners[i] = mesh->vertices[mesh->indices[triangle * 3 + i]];
    }
    return amb_triangle_has_area(corners);
}

amble_status amb_solid_move(amb_solid_pose from, amb_solid_pose to, float seconds, amb_solid_motion *motion) {
    amble_status status = isfinite(seconds) ? check_pose(to.position, to.rotation) : AMBLE_ERROR_NOT_FINITE;
    if (status != AMBLE_OK || seconds < 0) {
        return status != AMBLE_OK ? status : AMBLE_ERROR_RANGE;
    }
    *motion = (amb_solid_motion){0};
    if (seconds > INSTANT) {
        amble_quat before = quat_normalize(from.rotation);
        amble_quat after = quat_near(quat_normalize(to.rotation), before);
        amble_quat change = quat_add(after, quat_scale(before, -1));
        /* The product of a rotation and its inverse is not quite the identity. */
        amble_vec3 turn = quat_dot(change, change) > 0
                              ? amb_quat_to_vector(quat_mul(after, quat_inverse(before)))
                              : VEC3_ZERO;
        motion->spin = vec3_scale(turn, 1 / seconds);
        motion->velocity =
            vec3_scale(amb_arc_end(point_sub(to.position, from.position), turn.y), 1 / seconds);
    }
    return AMBLE_OK;
}
