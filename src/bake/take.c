#include "bake/take.h"

#include <stdarg.h>
#include <stdio.h>

void amb_bake_note(const amble_bake *bake, const char *format, ...) {
    if (bake->desc.note) {
        char sentence[AMBLE_MESSAGE_SIZE];
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(sentence, sizeof sentence, format, arguments);
        va_end(arguments);
        bake->desc.note(bake->desc.user, sentence);
    }
}

amb_take *amb_bake_new_take(amble_bake *bake, int32_t count) {
    amb_take *takes = amb_grow(&bake->arena, bake->takes, &bake->take_capacity, (size_t)bake->take_count + 1,
                               sizeof *takes);
    if (!takes) {
        return NULL;
    }
    bake->takes = takes;
    amb_take take = {.count = count};
    take.poses = amb_allocate(&bake->arena, (size_t)count, sizeof *take.poses);
    take.down = amb_allocate(&bake->arena, (size_t)count, sizeof *take.down);
    take.travel = amb_allocate(&bake->arena, (size_t)count, sizeof *take.travel);
    if (!take.poses || !take.down || !take.travel) {
        return NULL;
    }
    bake->frame_count += count;
    takes[bake->take_count] = take;
    return &takes[bake->take_count++];
}

void amb_take_filter(amb_take *take, const amb_kernel *kernel, amb_pose *to) {
    for (int32_t frame = 0; frame < take->count; frame++) {
        amble_quat *rotations = take->poses[frame].rotations;
        for (size_t role = 0; role < AMB_FIGURE_ROLES; role++) {
            rotations[role] =
                quat_near(rotations[role], frame ? take->poses[frame - 1].rotations[role] : QUAT_IDENTITY);
        }
    }
    amb_ends ends = (take->flags & AMB_CLIP_LOOP) ? AMB_ENDS_LOOP : AMB_ENDS_SLOPE;
    amb_filter(kernel, ends, (const float *)take->poses, (float *)to, take->count, AMB_POSE_FLOATS);
}

void amb_pose_mix(amb_pose *pose, const amb_pose *other, float share) {
    pose->pelvis = vec3_lerp(pose->pelvis, other->pelvis, share);
    for (size_t role = 0; role < AMB_FIGURE_ROLES; role++) {
        pose->rotations[role] = quat_nlerp(pose->rotations[role], other->rotations[role], share);
    }
}

amble_vec3 amb_joints_facing(const amb_joints *joints) {
    /* They swing against each other, so together they hold steadier than either. */
    amble_vec3 across = vec3_lerp(quat_rotate(joints->rotations[AMBLE_ROLE_HIPS], VEC3_X),
                                  quat_rotate(joints->rotations[AMBLE_ROLE_UPPER_CHEST], VEC3_X), 0.35f);
    return vec3_cross(across, VEC3_Y);
}

void amb_pose_leave_root(amb_pose *pose, amb_root root) {
    pose->pelvis = vec3_add(vec3_yaw(pose->pelvis, amb_sincos(root.yaw)), (amble_vec3){root.x, 0, root.z});
    pose->rotations[AMBLE_ROLE_HIPS] =
        quat_mul(quat_about(VEC3_Y, root.yaw), pose->rotations[AMBLE_ROLE_HIPS]);
}

void amb_pose_enter_root(amb_pose *pose, amb_root root) {
    pose->pelvis = vec3_unyaw(vec3_sub(pose->pelvis, (amble_vec3){root.x, 0, root.z}), amb_sincos(root.yaw));
    pose->rotations[AMBLE_ROLE_HIPS] =
        quat_mul(quat_about(VEC3_Y, -root.yaw), pose->rotations[AMBLE_ROLE_HIPS]);
}

const char *amb_take_name_at(amble_bake *bake, const amb_take *take, const char *prefix, int32_t frame) {
    char name[256];
    int32_t tenths = amb_round(10 * (take->start + (float)frame / AMB_BAKE_RATE));
    (void)snprintf(name, sizeof name, "%s%.180s from %d.%d s", prefix, take->name, (int)(tenths / 10),
                   (int)(tenths % 10));
    return amb_copy_text(&bake->arena, name);
}
