/* A model, cut into a machine's parts at the joints that are named. */
#include "base/error.h"
#include "base/names.h"
#include "rig/triangles.h"
#include "seat/machine.h"

static amble_status find_joint(const amble_skeleton *skeleton, const char *name, int32_t *joint,
                               amble_error *error) {
    amb_near_names near = {.wanted = name};
    for (*joint = 0; skeleton->names && *joint < skeleton->joint_count; ++*joint) {
        if (skeleton->names[*joint] && amb_near_names_try(&near, skeleton->names[*joint])) {
            return AMBLE_OK;
        }
    }
    return amb_near_names_fail(&near, "The model", "joint", error);
}

/* A triangle goes with the joint that has most of its first corner. */
static size_t part_of(const amble_model *model, const amble_mesh *mesh, size_t vertex,
                      const int32_t *joints) {
    size_t most = 4 * vertex;
    for (size_t i = most + 1; i < 4 * vertex + 4; i++) {
        most = mesh->weights[i] > mesh->weights[most] ? i : most;
    }
    for (int32_t joint = mesh->bone_joints[mesh->bones[most]]; joint >= 0;
         joint = model->skeleton.parents[joint]) {
        for (size_t part = 0; part < AMBLE_MOST_MACHINE_PARTS; part++) {
            if (joints[part] == joint) {
                return part;
            }
        }
    }
    return 0;
}

static int32_t pick(const amble_model *model, const int32_t *joints, size_t part, const uint32_t *all,
                    uint32_t *picked) {
    int32_t count = 0;
    for (const amble_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count;
         all += mesh++->index_count) {
        for (int32_t i = 0; i < mesh->index_count; i++) {
            if (part_of(model, mesh, mesh->indices[i - i % 3], joints) == part) {
                picked[count++] = all[i];
            }
        }
    }
    return count;
}

amble_status amb_machine_split(amb_arena *arena, amble_machine_desc *desc, amble_triangles *parts,
                               amble_error *error) {
    const amble_model *model = desc->model;
    int32_t joints[AMBLE_MOST_MACHINE_PARTS];
    amble_status status = amb_model_check(model, error);
    for (size_t i = 0; status == AMBLE_OK && i < AMBLE_MOST_MACHINE_PARTS; i++) {
        joints[i] = -1;
        status = desc->parts[i]
                     ? amb_fail(error, AMBLE_ERROR_ARGUMENT, "Give a machine parts or a model, not both.")
                 : desc->joints[i] ? find_joint(&model->skeleton, desc->joints[i], &joints[i], error)
                                   : AMBLE_OK;
    }
    amble_triangles whole;
    status =
        status == AMBLE_OK ? amb_model_triangles(arena, model, &desc->to_machine, &whole, error) : status;
    if (status != AMBLE_OK) {
        return status;
    }
    uint32_t *picked = amb_allocate(arena, (size_t)whole.index_count, sizeof *picked);
    for (size_t i = 0; picked && i < AMBLE_MOST_MACHINE_PARTS; i++) {
        parts[i] = whole;
        parts[i].name = desc->joints[i] ? desc->joints[i] : "the model";
        parts[i].indices = picked;
        parts[i].index_count = i == 0 || desc->joints[i] ? pick(model, joints, i, whole.indices, picked) : 0;
        desc->parts[i] = parts[i].index_count ? &parts[i] : NULL;
        picked += parts[i].index_count;
    }
    return picked ? AMBLE_OK : amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
}
