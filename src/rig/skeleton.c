/* Checking a skeleton, and turning its local transforms into matrices. */
#include <amble/model.h>

#include "base/error.h"
#include "base/matrix.h"

/* Joints from a root to a leaf. It bounds every walk up the tree; a person has about 20. */
enum { DEEPEST = 1024 };

/* The joint that many parents up, or -1 past a root. */
static int32_t ancestor(const int32_t *parents, int32_t joint, int32_t steps) {
    for (; joint >= 0 && steps > 0; steps--) {
        joint = parents[joint];
    }
    return joint;
}

static amble_status check_ancestry(const amble_skeleton *skeleton, amble_error *error) {
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++) {
        if (ancestor(skeleton->parents, joint, DEEPEST) < 0) {
            continue;
        }
        int32_t in_ring = ancestor(skeleton->parents, joint, skeleton->joint_count);
        return in_ring >= 0
                   ? amb_fail(error, AMBLE_ERROR_RANGE, "Joint %d is its own ancestor.", in_ring)
                   : amb_fail(error, AMBLE_ERROR_LIMIT, "Joint %d is more than %d deep.", joint, DEEPEST);
    }
    return AMBLE_OK;
}

amble_status amble_skeleton_check(const amble_skeleton *skeleton, amble_error *error) {
    if (!skeleton || skeleton->joint_count < 1 || !skeleton->parents || !skeleton->rest) {
        return amb_fail(error, AMBLE_ERROR_ARGUMENT,
                        "A skeleton needs at least one joint, with a parent and a rest transform for each.");
    }
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++) {
        int32_t parent = skeleton->parents[joint];
        if (parent < -1 || parent >= skeleton->joint_count) {
            return amb_fail(error, AMBLE_ERROR_RANGE, "Joint %d has parent %d, but there are %d joints.",
                            joint, parent, skeleton->joint_count);
        }
        const amble_transform *rest = &skeleton->rest[joint];
        if (!vec3_is_finite(rest->translation) || !quat_is_finite(rest->rotation) ||
            !vec3_is_finite(rest->scale)) {
            return amb_fail(error, AMBLE_ERROR_NOT_FINITE, "The rest transform of joint %d is not finite.",
                            joint);
        }
    }
    return check_ancestry(skeleton, error);
}

/* A finished matrix has 1 in its last element, so a 0 there marks one that is still to do. */
static bool is_pending(const amble_matrix *matrices, int32_t joint) {
    return joint >= 0 && matrices[joint].m[15] == 0;
}

void amble_skeleton_matrices(const amble_skeleton *skeleton, const amble_transform *joints,
                             amble_matrix *matrices) {
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++) {
        matrices[joint].m[15] = 0;
    }
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++) {
        while (is_pending(matrices, joint)) {
            int32_t highest = joint;
            while (is_pending(matrices, skeleton->parents[highest])) {
                highest = skeleton->parents[highest];
            }
            int32_t parent = skeleton->parents[highest];
            amble_matrix local = amb_matrix_from_transform(&joints[highest]);
            matrices[highest] = parent < 0 ? local : amb_matrix_mul(&matrices[parent], &local);
        }
    }
}

void amble_skinning_matrices(const amble_mesh *mesh, const amble_matrix *joint_matrices,
                             amble_matrix *bone_matrices) {
    for (int32_t bone = 0; bone < mesh->bone_count; bone++) {
        bone_matrices[bone] =
            amb_matrix_mul(&joint_matrices[mesh->bone_joints[bone]], &mesh->inverse_binds[bone]);
    }
}
