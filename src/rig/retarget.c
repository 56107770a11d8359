/* Carrying poses between the figure and a rig. */
#include "rig/retarget.h"

#include "base/matrix.h"
#include "rig/locate.h"

#include <string.h>

static amble_vec3 in_character(const amble_transform *to_character, amble_vec3 point) {
    return vec3_add_scaled(to_character->translation, quat_rotate(to_character->rotation, point),
                           to_character->scale.x);
}

void amb_rig_read_pose(const amble_rig *rig, const amble_transform *joints, amb_pose *pose) {
    if (rig->creature) {
        amb_stand_in_read(rig, joints, pose);
        return;
    }
    const amb_measures *measures = &rig->plan.measures;
    const int32_t *parents = rig->info.skeleton.parents;
    amble_quat turns[AMB_FIGURE_ROLES];
    amble_vec3 pelvis = VEC3_ZERO;
    amb_relaxed_fingers(pose->rotations + AMB_BODY_ROLES);
    for (int32_t role = 0; role < AMB_FIGURE_ROLES; role++) {
        const amb_reading *reading = &rig->plan.readings[role];
        amble_quat above = role == AMBLE_ROLE_HIPS ? quat_inverse(measures->to_character.rotation)
                                                   : turns[amb_role_parents[role]];
        if (reading->joint < 0) {
            pose->rotations[role] = role < AMB_BODY_ROLES ? QUAT_IDENTITY : pose->rotations[role];
            turns[role] = quat_mul(above, pose->rotations[role]);
            continue;
        }
        amb_spot spot = amb_spot_of(parents, joints, reading->joint);
        turns[role] = quat_mul(spot.turn, reading->unbind);
        if (reading->aim >= 0) {
            /* One bone of the figure stands for several, so it lies along their chord. */
            amble_vec3 bone =
                vec3_direction(quat_rotate(turns[role], measures->build.offsets[role + 1]), VEC3_ZERO);
            amble_vec3 chord = vec3_sub(amb_spot_of(parents, joints, reading->aim).point, spot.point);
            turns[role] = quat_mul(amb_quat_between(bone, vec3_direction(chord, bone)), turns[role]);
        }
        pose->rotations[role] = quat_near(quat_normalize(quat_relative(above, turns[role])), QUAT_IDENTITY);
        if (role == AMBLE_ROLE_LEFT_UPPER_LEG || role == AMBLE_ROLE_RIGHT_UPPER_LEG) {
            pelvis = vec3_add_scaled(pelvis, spot.point, 0.5f);
        }
    }
    pose->pelvis = in_character(&measures->to_character, pelvis);
}

amble_vec3 amb_rig_read_ankle(const amble_rig *rig, const amble_transform *joints, int32_t side) {
    int32_t joint = rig->plan.readings[amb_sided(AMBLE_ROLE_LEFT_FOOT, side)].joint;
    return in_character(&rig->plan.measures.to_character,
                        amb_spot_of(rig->info.skeleton.parents, joints, joint).point);
}

static inline amble_quat to_local(const amb_link *link, amble_quat q) {
    return quat_add(quat_add(quat_scale(link->columns[0], q.x), quat_scale(link->columns[1], q.y)),
                    quat_add(quat_scale(link->columns[2], q.z), quat_scale(link->columns[3], q.w)));
}

/* Roles that the rig lacks are folded into the next one that it has. */
static inline amble_quat follow(const amb_link *link, const amb_pose *pose) {
    amble_quat rotation = pose->rotations[link->role];
    for (int32_t role = (int32_t)amb_role_parents[link->role]; role != link->anchor;
         role = (int32_t)amb_role_parents[role]) {
        rotation = quat_mul(pose->rotations[role], rotation);
    }
    return to_local(link, rotation);
}

/* What a pose changes. Translations are those of the loose links, in their order. */
typedef struct solution {
    amble_quat rotations[AMB_MOST_SLOTS];
    amble_vec3 translations[AMB_BODY_ROLES];
    int32_t slot_count;
} solution;

static void solve_loose(const amb_plan *plan, const amb_pose *pose, solution *solved) {
    amb_joints joints;
    if (plan->needs_joints) {
        amb_figure_joints(&plan->measures.build, pose, &joints);
    } else {
        joints.positions[AMBLE_ROLE_HIPS] = pose->pelvis;
        joints.rotations[AMBLE_ROLE_HIPS] = pose->rotations[AMBLE_ROLE_HIPS];
    }
    for (int32_t index = 0; index < plan->loose_count; index++) {
        const amb_loose_link *loose = &plan->loose[index];
        amble_quat rotation = joints.rotations[loose->link.role];
        amble_vec3 point = vec3_add(joints.positions[loose->link.role], quat_rotate(rotation, loose->offset));
        if (loose->link.anchor >= 0) {
            amble_quat back = quat_inverse(joints.rotations[loose->link.anchor]);
            rotation = quat_mul(back, rotation);
            point = quat_rotate(back, vec3_sub(point, joints.positions[loose->link.anchor]));
        }
        solved->rotations[loose->link.slot] = to_local(&loose->link, rotation);
        solved->translations[index] = matrix_point(&loose->to_parent, point);
    }
}

static amble_quat about(amble_vec3 axis, float half_sine, float half_cosine) {
    return (amble_quat){axis.x * half_sine, axis.y * half_sine, axis.z * half_sine, half_cosine};
}

static void solve_twist(const amb_twist *twist, const amb_pose *pose, solution *solved) {
    /* An upper bone twists about its own length, and a hand or foot about its parent's. */
    amble_quat rotation = pose->rotations[twist->role];
    amble_quat change =
        quat_near(twist->share < 0 ? quat_mul(twist->unrest, rotation) : quat_mul(rotation, twist->unrest),
                  QUAT_IDENTITY);
    /* A blend with no rotation stands in for a share of the angle. Unlike it, it fades out where a swing of
     * half a turn leaves the twist undefined. */
    float weight = amb_min(fabsf(twist->share), 0.999f);
    float sine = twist->share * vec3_dot((amble_vec3){change.x, change.y, change.z}, twist->along);
    float cosine = 1 - weight + weight * change.w;
    float scale = 1 / sqrtf(sine * sine + cosine * cosine);
    amble_quat *own = &solved->rotations[twist->slot];
    *own = quat_mul(*own, about(twist->axis, sine * scale, cosine * scale));
    if (twist->child_slot >= 0) {
        amble_quat *child = &solved->rotations[twist->child_slot];
        *child = quat_mul(about(twist->child_axis, -sine * scale, cosine * scale), *child);
    }
}

static void solve(const amble_rig *rig, const amb_pose *pose, uint32_t flags, solution *solved) {
    const amb_plan *plan = &rig->plan;
    bool fingers = flags & AMB_WRITE_FINGERS;
    solved->slot_count = fingers ? plan->slot_count : plan->body_slot_count;
    for (int32_t slot = 0; slot < plan->twist_slot_count; slot++) {
        solved->rotations[slot] = rig->base[plan->slot_joints[slot]].rotation;
    }
    solve_loose(plan, pose, solved);
    const amb_link *end = plan->links + (fingers ? plan->link_count : plan->body_link_count);
    for (const amb_link *link = plan->links; link < end; link++) {
        solved->rotations[link->slot] = follow(link, pose);
    }
    for (int32_t index = 0; index < plan->twist_count; index++) {
        solve_twist(&plan->twists[index], pose, solved);
    }
}

void amb_rig_write_slots(const amble_rig *rig, const amb_pose *pose, uint32_t flags,
                         amble_transform *joints) {
    const amb_plan *plan = &rig->plan;
    solution solved;
    solve(rig, pose, flags, &solved);
    for (int32_t slot = 0; slot < solved.slot_count; slot++) {
        joints[plan->slot_joints[slot]].rotation = solved.rotations[slot];
    }
    for (int32_t index = 0; index < plan->loose_count; index++) {
        joints[plan->slot_joints[plan->loose[index].link.slot]].translation = solved.translations[index];
    }
}

void amb_rig_write_pose(const amble_rig *rig, const amb_pose *pose, uint32_t flags, amble_transform *joints) {
    int32_t count = rig->info.skeleton.joint_count;
    memcpy(joints, rig->base, (size_t)count * sizeof *joints);
    amb_rig_write_slots(rig, pose, flags, joints);
    for (int32_t joint = 0; rig->adjustments && (flags & AMB_WRITE_ADJUST) && joint < count; joint++) {
        joints[joint].rotation = quat_mul(joints[joint].rotation, rig->adjustments[joint]);
    }
}

static inline amble_transform local_of(const amble_rig *rig, const solution *solved, uint32_t flags,
                                       int32_t joint) {
    const amb_plan *plan = &rig->plan;
    int32_t slot = rig->slots[joint];
    amble_transform local = rig->base[joint];
    if (slot >= 0 && slot < solved->slot_count) {
        local.rotation = solved->rotations[slot];
        for (int32_t loose = 0; loose < plan->loose_count; loose++) {
            local.translation =
                plan->loose[loose].link.slot == slot ? solved->translations[loose] : local.translation;
        }
    }
    if (rig->adjustments && (flags & AMB_WRITE_ADJUST)) {
        local.rotation = quat_mul(local.rotation, rig->adjustments[joint]);
    }
    return local;
}

void amb_rig_write_matrices(const amble_rig *rig, const amb_pose *pose, uint32_t flags,
                            amble_matrix *matrices) {
    solution solved;
    solve(rig, pose, flags, &solved);
    for (int32_t index = 0; index < rig->info.skeleton.joint_count; index++) {
        int32_t joint = rig->order[index];
        amble_transform local = local_of(rig, &solved, flags, joint);
        int32_t parent = rig->info.skeleton.parents[joint];
        amble_matrix matrix = amb_matrix_from_transform(&local);
        matrices[joint] = parent < 0 ? matrix : amb_matrix_mul(&matrices[parent], &matrix);
    }
}

amb_frame amb_rig_joint_frame(const amble_rig *rig, const amb_pose *pose, uint32_t flags, int32_t joint,
                              void (*change)(const void *user, int32_t joint, amble_transform *local),
                              const void *user) {
    solution solved;
    solve(rig, pose, flags, &solved);
    amb_spot spot = {VEC3_ZERO, QUAT_IDENTITY};
    for (; joint >= 0; joint = rig->info.skeleton.parents[joint]) {
        amble_transform local = local_of(rig, &solved, flags, joint);
        change(user, joint, &local);
        spot = amb_spot_under(&local, spot);
    }
    const amble_transform *to_character = &rig->plan.measures.to_character;
    return (amb_frame){in_character(to_character, spot.point),
                       quat_normalize(quat_mul(to_character->rotation, spot.turn))};
}

void amb_relax_base(amble_rig *rig) {
    const amb_plan *plan = &rig->plan;
    amb_pose relaxed = {0};
    amb_relaxed_fingers(relaxed.rotations + AMB_BODY_ROLES);
    for (const amb_link *link = plan->links + plan->body_link_count; link < plan->links + plan->link_count;
         link++) {
        rig->base[plan->slot_joints[link->slot]].rotation = follow(link, &relaxed);
    }
}

void amb_rig_change_pose(const amble_rig *rig, const amb_pose *before, const amb_pose *after,
                         amble_transform *joints) {
    const amb_plan *plan = &rig->plan;
    solution from;
    solution to;
    solve(rig, before, 0, &from);
    solve(rig, after, 0, &to);
    for (int32_t slot = 0; slot < to.slot_count; slot++) {
        amble_quat *rotation = &joints[plan->slot_joints[slot]].rotation;
        *rotation = quat_normalize(
            quat_mul(quat_mul(to.rotations[slot], quat_inverse(from.rotations[slot])), *rotation));
    }
    for (int32_t index = 0; index < plan->loose_count; index++) {
        amble_vec3 *translation = &joints[plan->slot_joints[plan->loose[index].link.slot]].translation;
        *translation = vec3_add(*translation, vec3_sub(to.translations[index], from.translations[index]));
    }
}
