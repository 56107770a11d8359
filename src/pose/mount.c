#include "pose/mount.h"

static const float furthest_offset = 1000; /* metres */

amble_status amb_anchor_check(const amble_rig *rig, amb_anchor anchor) {
    switch (anchor.on) {
    case AMBLE_ON_CHARACTER:
        return AMBLE_OK;
    case AMBLE_ON_ROLE:
        if (anchor.index >= AMBLE_ROLE_COUNT) {
            return AMBLE_ERROR_RANGE;
        }
        return (anchor.index < AMB_BODY_ROLES && !amb_rig_creature(rig)) ||
                       amb_rig_has_role(rig, anchor.index)
                   ? AMBLE_OK
                   : AMBLE_ERROR_NOT_FOUND;
    case AMBLE_ON_JOINT:
        return anchor.index < amb_rig_joint_count(rig) ? AMBLE_OK : AMBLE_ERROR_RANGE;
    default:
        return AMBLE_ERROR_RANGE;
    }
}

amble_status amb_prop_take(const amble_rig *rig, const amble_prop *prop, amb_anchor *anchor,
                           amb_frame *frame) {
    if (!vec3_is_finite(prop->offset) || !isfinite(quat_dot(prop->rotation, prop->rotation))) {
        return AMBLE_ERROR_NOT_FINITE;
    }
    int32_t index = prop->on == AMBLE_ON_CHARACTER ? 0 : prop->index;
    if ((uint32_t)prop->on > AMBLE_ON_JOINT || (uint32_t)index > UINT16_MAX ||
        vec3_length(prop->offset) > furthest_offset) {
        return AMBLE_ERROR_RANGE;
    }
    *anchor = (amb_anchor){(uint16_t)prop->on, (uint16_t)index};
    *frame = (amb_frame){prop->offset, quat_normalize(prop->rotation)};
    return amb_anchor_check(rig, *anchor);
}

bool amb_anchor_is_on_figure(amb_anchor anchor) {
    return anchor.on == AMBLE_ON_CHARACTER || (anchor.on == AMBLE_ON_ROLE && anchor.index < AMB_BODY_ROLES);
}

static int32_t joint_of(const amble_rig *rig, amb_anchor anchor) {
    return anchor.on == AMBLE_ON_JOINT ? anchor.index : amb_rig_role_joint(rig, anchor.index);
}

int32_t amb_anchor_carrier(const amble_rig *rig, amb_anchor anchor) {
    if (amb_anchor_is_on_figure(anchor)) {
        return anchor.on == AMBLE_ON_ROLE ? anchor.index : -1;
    }
    return amb_rig_carrier(rig, joint_of(rig, anchor));
}

bool amb_role_is_under(int32_t role, int32_t root) {
    while (role > root) {
        role = (int32_t)amb_role_parents[role];
    }
    return role == root;
}

amb_frame amb_role_frame(const amb_build *build, const amb_pose *pose, int32_t role) {
    amb_frame frame = AMB_FRAME_IDENTITY;
    for (; role >= 0; role = (int32_t)amb_role_parents[role]) {
        amble_vec3 offset = role == AMBLE_ROLE_HIPS ? pose->pelvis : build->offsets[role];
        frame = amb_frame_mul((amb_frame){offset, pose->rotations[role]}, frame);
    }
    return frame;
}

amb_frame amb_mount_frame(const amb_build *build, const amb_pose *pose, const amb_mount *mount) {
    return amb_frame_mul(amb_role_frame(build, pose, mount->role), mount->frame);
}

static amb_frame drawn_role(const amb_posed *posed, int32_t role) {
    amb_pose room;
    return amb_role_frame(amb_rig_build(posed->rig), amb_rig_adjusted(posed->rig, &posed->figure, &room),
                          role);
}

amb_frame amb_anchor_frame(const amb_posed *posed, amb_anchor anchor) {
    if (amb_anchor_is_on_figure(anchor)) {
        return drawn_role(posed, amb_anchor_carrier(posed->rig, anchor));
    }
    amb_frame frame = amb_posed_joint(posed, joint_of(posed->rig, anchor));
    if (anchor.on == AMBLE_ON_ROLE) {
        frame.turn = quat_mul(frame.turn, amb_rig_unbind(posed->rig, anchor.index));
    }
    return frame;
}

amb_mount amb_mount_of(const amb_posed *posed, amb_anchor anchor) {
    amb_mount mount = {amb_anchor_carrier(posed->rig, anchor), AMB_FRAME_IDENTITY};
    if (!amb_anchor_is_on_figure(anchor)) {
        mount.frame = amb_frame_relative(drawn_role(posed, mount.role), amb_anchor_frame(posed, anchor));
    }
    return mount;
}
