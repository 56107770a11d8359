#include "base/hash.h"
#include "rig/rig.h"

#include <string.h>

static uint64_t add(uint64_t hash, const void *items, int32_t count, size_t item_size) {
    return items ? amb_hash(hash, items, (size_t)count * item_size) : amb_hash_mix(hash + 1);
}

static uint64_t add_mesh(uint64_t hash, const amble_mesh *mesh) {
    hash = add(hash, mesh->positions, mesh->vertex_count, sizeof *mesh->positions);
    hash = add(hash, mesh->bones, mesh->vertex_count, 4 * sizeof *mesh->bones);
    hash = add(hash, mesh->weights, mesh->vertex_count, 4 * sizeof *mesh->weights);
    hash = add(hash, mesh->bone_joints, mesh->bone_count, sizeof *mesh->bone_joints);
    return add(hash, mesh->inverse_binds, mesh->bone_count, sizeof *mesh->inverse_binds);
}

static uint64_t add_clip(uint64_t hash, const amble_clip *clip) {
    for (const amble_track *track = clip->tracks; track < clip->tracks + clip->track_count; track++) {
        size_t floats = track->channel == AMBLE_CHANNEL_ROTATION ? 4 : 3;
        hash = add(hash + (uint64_t)track->joint, track->values, track->key_count, floats * sizeof(float));
    }
    return hash;
}

uint64_t amb_rig_identify(const amble_rig_desc *desc, bool with_clips) {
    const amble_model *model = &desc->model;
    const amble_skeleton *skeleton = &model->skeleton;
    int32_t count = skeleton->joint_count;
    uint64_t hash = add(0, skeleton->parents, count, sizeof *skeleton->parents);
    hash = add(hash, skeleton->rest, count, sizeof *skeleton->rest);
    for (int32_t joint = 0; skeleton->names && joint < count; joint++) {
        const char *name = skeleton->names[joint] ? skeleton->names[joint] : "";
        hash = amb_hash(hash, name, strlen(name) + 1);
    }
    for (int32_t i = 0; i < model->mesh_count; i++) {
        hash = add_mesh(hash, &model->meshes[i]);
    }
    for (int32_t i = 0; with_clips && i < model->clip_count; i++) {
        hash = model->clips[i].track_count ? add_clip(hash, &model->clips[i]) : hash;
    }
    hash = amb_hash(hash, desc->roles, sizeof desc->roles);
    hash = amb_hash(hash, &desc->metres_per_unit, sizeof desc->metres_per_unit);
    hash = amb_hash(hash, (int32_t[]){desc->up, desc->forward}, 2 * sizeof(int32_t));
    hash = add(hash, desc->reference, count, sizeof *desc->reference);
    hash = add(hash, desc->stance, count, sizeof *desc->stance);
    hash = add(hash, desc->adjustments, count, sizeof *desc->adjustments);
    if (desc->plan) {
        hash = amb_hash(hash, (float[]){desc->plan->grip, desc->plan->gravity}, 2 * sizeof(float));
        hash = add(hash, desc->plan->parts, desc->plan->count, sizeof *desc->plan->parts);
    }
    return hash;
}
