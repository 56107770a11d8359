#include "rig/own.h"

#include "base/hash.h"
#include "base/matrix.h"
#include "rig/locate.h"
#include "rig/retarget.h"

#include <string.h>

/* "mixamorig:Cape" and "Armature|Cape" are both "Cape". */
static uint64_t hash_name(uint64_t hash, const char *name) {
    const char *start = name;
    for (; *name; name++) {
        start = *name == ':' || *name == '|' ? name + 1 : start;
    }
    return amb_hash(hash, start, (size_t)(name - start) + 1);
}

uint32_t amb_joint_key(const amble_skeleton *skeleton, int32_t joint) {
    int32_t parent = skeleton->parents[joint];
    if (!*skeleton->names[joint]) {
        return (uint32_t)amb_hash(0, &joint, sizeof joint);
    }
    return (uint32_t)hash_name(hash_name(0, skeleton->names[joint]),
                               parent < 0 ? "" : skeleton->names[parent]);
}

/* Joints that are named alike are told apart by their order. */
static uint32_t unused_key(const amble_rig *rig, uint32_t key) {
    for (int32_t i = 0; i < rig->own_count; i++) {
        if (rig->own[i].key == key) {
            key++;
            i = -1;
        }
    }
    return key;
}

static bool holds_slot(const amble_rig *rig, const amb_tree *tree, int32_t joint) {
    for (int32_t slot = 0; slot < rig->plan.slot_count; slot++) {
        if (amb_tree_holds(tree, joint, rig->plan.slot_joints[slot])) {
            return true;
        }
    }
    return false;
}

bool amb_find_own_joints(amble_rig *rig, const amb_survey *survey, const amble_matrix *matrices) {
    const amb_tree *tree = &survey->tree;
    float leg = rig->plan.measures.build.leg / survey->metres_per_unit;
    rig->own = amb_allocate(&rig->arena, (size_t)tree->count, sizeof *rig->own);
    for (int32_t index = 0; rig->own && index < tree->count; index++) {
        int32_t joint = tree->order[index], parent = tree->parents[joint];
        if (holds_slot(rig, tree, joint)) {
            continue;
        }
        float scale = parent < 0 ? 1 : vec3_length(matrix_column(&matrices[parent], 0));
        amb_own_joint own = {.key = unused_key(rig, amb_joint_key(&rig->info.skeleton, joint)),
                             .joint = joint,
                             .carrier = amb_rig_carrier(rig, joint),
                             .leg = scale > 1e-12f && scale < 1e12f ? leg / scale : leg};
        if (survey->is_creature) {
            own.bend = amb_creature_bend(survey, joint);
        }
        rig->own[rig->own_count++] = own;
    }
    return rig->own != NULL;
}

const amb_own_joint *amb_rig_own_joints(const amble_rig *rig, int32_t *count) {
    *count = rig->own_count;
    return rig->own;
}

amb_change amb_own_read(const amble_rig *rig, const amb_own_joint *own, const amble_transform *joints) {
    const amble_transform *rest = &rig->base[own->joint];
    const amble_transform *posed = &joints[own->joint];
    return (amb_change){quat_near(quat_relative(rest->rotation, posed->rotation), QUAT_IDENTITY),
                        vec3_scale(vec3_sub(posed->translation, rest->translation), 1 / own->leg),
                        vec3_sub(posed->scale, rest->scale)};
}

amble_transform amb_own_write(const amble_rig *rig, const amb_own_joint *own, const amb_change *change,
                              float bend) {
    const amble_transform *rest = &rig->base[own->joint];
    amble_transform local = {vec3_add_scaled(rest->translation, change->translation, own->leg),
                             quat_mul(rest->rotation, change->rotation),
                             vec3_add(rest->scale, change->scale)};
    if (bend != 0 && vec3_dot(own->bend, own->bend) > 0) {
        local.rotation = quat_mul(amb_quat_from_vector(vec3_scale(own->bend, bend)), local.rotation);
    }
    if (rig->adjustments) {
        local.rotation = quat_mul(local.rotation, rig->adjustments[own->joint]);
    }
    return local;
}
