#include "rig/locate.h"

#include "base/error.h"
#include "base/matrix.h"
#include "base/names.h"
#include "rig/retarget.h"

#include <amble/prop.h>

#include <string.h>

int32_t amble_rig_find_joint(const amble_rig *rig, const char *name, amble_error *error) {
    if (!rig || !name) {
        amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
        return -1;
    }
    const amble_skeleton *skeleton = &rig->info.skeleton;
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++) {
        if (strcmp(skeleton->names[joint], name) == 0) {
            return joint;
        }
    }
    amb_near_names near = {.wanted = name};
    for (int32_t joint = 0; error && joint < skeleton->joint_count; joint++) {
        amb_near_names_try(&near, skeleton->names[joint]);
    }
    amb_near_names_fail(&near, "The rig", "joint", error);
    return -1;
}

int32_t amb_rig_role_joint(const amble_rig *rig, int32_t role) {
    return rig->info.roles[role];
}

/* The top of a short spine turns as the figure's top does. */
static int32_t driver_of(const amble_rig *rig, int32_t role) {
    bool top = role == AMBLE_ROLE_SPINE || role == AMBLE_ROLE_CHEST;
    for (int32_t above = role + 1; top && above <= AMBLE_ROLE_UPPER_CHEST; above++) {
        top = rig->info.roles[above] < 0;
    }
    return top ? AMBLE_ROLE_UPPER_CHEST : role;
}

int32_t amb_rig_carrier(const amble_rig *rig, int32_t joint) {
    for (; joint >= 0; joint = rig->info.skeleton.parents[joint]) {
        for (int32_t role = 0; role < AMB_BODY_ROLES; role++) {
            if (rig->info.roles[role] == joint) {
                return driver_of(rig, role);
            }
        }
    }
    return -1;
}

/* Of a joint that is fixed to the head: from the head's axes to its own. */
static amble_quat unbind_on_head(const amble_rig *rig, int32_t joint) {
    const amb_reading *head = &rig->plan.readings[AMBLE_ROLE_HEAD];
    const int32_t *parents = rig->info.skeleton.parents;
    return quat_relative(amb_spot_of(parents, rig->base, joint).turn,
                         quat_mul(amb_spot_of(parents, rig->base, head->joint).turn, head->unbind));
}

amble_quat amb_rig_unbind(const amble_rig *rig, int32_t role) {
    return role < AMB_FIGURE_ROLES ? rig->plan.readings[role].unbind
                                   : unbind_on_head(rig, rig->info.roles[role]);
}

/* A rotation in a role's axes, as one that follows its joint's local rotation; and back. */
static amble_quat to_local_axes(const amble_rig *rig, int32_t joint, amble_quat unbind) {
    return quat_mul(amb_scale_turn(rig->base[joint].scale), unbind);
}

amble_quat amb_rig_eye_turn(const amble_rig *rig, int32_t joint, amble_quat gaze) {
    amble_quat axes = to_local_axes(rig, joint, unbind_on_head(rig, joint));
    return quat_mul(quat_mul(axes, gaze), quat_inverse(axes));
}

amble_vec3 amb_rig_eyes(const amble_rig *rig) {
    return rig->plan.measures.eyes;
}

amble_vec3 amb_rig_tip(const amble_rig *rig, int32_t role) {
    const amb_measures *measures = &rig->plan.measures;
    return role == AMBLE_ROLE_HEAD ? (amble_vec3){0, measures->crown, 0}
                                   : measures->knuckles[role == AMBLE_ROLE_RIGHT_HAND];
}

static amble_quat adjustment_of(const amble_rig *rig, int32_t role) {
    int32_t joint = rig->info.roles[role];
    const int32_t *parents = rig->info.skeleton.parents;
    const amb_reading *reading = &rig->plan.readings[role];
    /* The hips may be read off another joint than their own. */
    amble_quat unbind =
        reading->joint == joint
            ? reading->unbind
            : quat_relative(amb_spot_of(parents, rig->base, joint).turn,
                            quat_mul(amb_spot_of(parents, rig->base, reading->joint).turn, reading->unbind));
    amble_quat axes = to_local_axes(rig, joint, unbind);
    return quat_mul(quat_relative(axes, rig->adjustments[joint]), axes);
}

void amb_rig_adjust(const amble_rig *rig, amb_pose *pose, bool undo) {
    if (!rig->adjustments) {
        return;
    }
    /* The hips turn about their own joint, which is not the pelvis. */
    amble_vec3 hips = rig->plan.loose[0].offset;
    amble_vec3 pivot = quat_rotate(pose->rotations[AMBLE_ROLE_HIPS], hips);
    for (int32_t role = 0; role < AMB_BODY_ROLES; role++) {
        if (rig->info.roles[role] >= 0) {
            amble_quat turn = adjustment_of(rig, role);
            amble_quat *rotation = &pose->rotations[driver_of(rig, role)];
            *rotation = quat_mul(*rotation, undo ? quat_inverse(turn) : turn);
        }
    }
    pose->pelvis =
        vec3_add(pose->pelvis, vec3_sub(pivot, quat_rotate(pose->rotations[AMBLE_ROLE_HIPS], hips)));
}

const amb_pose *amb_rig_adjusted(const amble_rig *rig, const amb_pose *pose, amb_pose *room) {
    if (!rig->adjustments) {
        return pose;
    }
    *room = *pose;
    amb_rig_adjust(rig, room, false);
    return room;
}

void amb_rig_turn_matrices(const amble_rig *rig, int32_t joint, amble_quat turn, amble_matrix *matrices) {
    const int32_t *parents = rig->info.skeleton.parents;
    amble_quat signs = amb_scale_turn(rig->base[joint].scale);
    amble_matrix own = amb_matrix_from_transform(
        &(amble_transform){VEC3_ZERO, quat_mul(quat_relative(signs, turn), signs), {1, 1, 1}});
    amble_matrix undo = amb_matrix_inverse(&matrices[joint]);
    amble_matrix turned = amb_matrix_mul(&matrices[joint], &own);
    amble_matrix change = amb_matrix_mul(&turned, &undo);
    for (int32_t other = 0; other < rig->info.skeleton.joint_count; other++) {
        int32_t above = other;
        while (above >= 0 && above != joint) {
            above = parents[above];
        }
        matrices[other] = above == joint ? amb_matrix_mul(&change, &matrices[other]) : matrices[other];
    }
}
