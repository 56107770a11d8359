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

static bool make_room(amble_bake *bake, amb_take *take, int32_t count) {
    take->poses = amb_allocate(&bake->arena, (size_t)count, sizeof *take->poses);
    take->down = amb_allocate(&bake->arena, (size_t)count, sizeof *take->down);
    take->travel = amb_allocate(&bake->arena, (size_t)count, sizeof *take->travel);
    bake->frame_count += amb_max_int(count - take->count, 0);
    take->count = count;
    return take->poses && take->down && take->travel;
}

amb_take *amb_bake_new_take(amble_bake *bake, int32_t count) {
    amb_take *takes = amb_grow(&bake->arena, bake->takes, &bake->take_capacity, (size_t)bake->take_count + 1,
                               sizeof *takes);
    if (!takes) {
        return NULL;
    }
    bake->takes = takes;
    amb_take take = {.rate = AMB_BAKE_RATE, .stance = ""};
    if (!make_room(bake, &take, count)) {
        return NULL;
    }
    takes[bake->take_count] = take;
    return &takes[bake->take_count++];
}

amb_pose *amb_take_resize(amble_bake *bake, amb_take *take, int32_t count) {
    amb_pose *old = take->poses;
    return make_room(bake, take, count) ? old : NULL;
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

void amb_pose_mirror(amb_pose *pose) {
    amb_pose was = *pose;
    pose->pelvis = vec3_mirror(was.pelvis);
    for (size_t role = 0; role < AMB_FIGURE_ROLES; role++) {
        pose->rotations[role] = quat_mirror(was.rotations[amb_role_twins[role]]);
    }
}

float amb_pose_gap(const amb_build *build, const amb_pose *a, const amb_pose *b) {
    amb_joints ours;
    amb_joints theirs;
    amb_figure_joints(build, a, &ours);
    amb_figure_joints(build, b, &theirs);
    amble_vec3 apart = vec3_flat(vec3_sub(b->pelvis, a->pelvis));
    float gap = 0;
    for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
        gap = amb_max(gap, vec3_distance(vec3_add(ours.positions[role], apart), theirs.positions[role]));
    }
    return gap / build->leg;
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
