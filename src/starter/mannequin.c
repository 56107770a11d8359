/* Builds the mannequin from its design: a mesh for each paint, all on the same bones. */
#include <amble/starter.h>

#include "base/error.h"
#include "base/matrix.h"
#include "base/memory.h"
#include "starter/sculpt.h"

/* Joint 0 is the root, and each role's joint follows in the roles' order. A bone is a role. */
enum { JOINTS = 1 + AMB_FIGURE_ROLES, INFLUENCES = 1 + AMB_HANDOVERS };
_Static_assert(INFLUENCES == 4, "an amble_mesh has four bones a vertex");

typedef struct mannequin {
    amble_model model; /* first, so that a pointer to it is a pointer to all of this */
    amb_arena arena;
    const char *names[JOINTS];
    int32_t parents[JOINTS];
    amble_transform rest[JOINTS];
    int32_t bone_joints[AMB_FIGURE_ROLES];
    amble_matrix inverse_binds[AMB_FIGURE_ROLES];
    amble_mesh meshes[AMB_PAINTS];
} mannequin;

static const amble_mesh blank_meshes[AMB_PAINTS] = {
    [AMB_PAINT_SHELL] = {.name = "shell", .color = {0.80f, 0.76f, 0.69f, 1}},
    [AMB_PAINT_CORE] = {.name = "core", .color = {0.030f, 0.040f, 0.055f, 1}},
    [AMB_PAINT_TRIM] = {.name = "trim", .color = {0.85f, 0.20f, 0.035f, 1}},
};

/* A mesh's arrays while they are being filled. */
typedef struct surface {
    int32_t vertex_count, index_count;
    amble_vec3 *positions, *normals;
    uint16_t (*bones)[INFLUENCES];
    float (*weights)[INFLUENCES];
    uint32_t *indices;
} surface;

static amble_vec3 joint_place(int32_t role) {
    int32_t twin = (int32_t)amb_role_twins[role];
    return twin < role ? vec3_mirror(amb_sculpt_joints[twin]) : amb_sculpt_joints[role];
}

static void build_skeleton(mannequin *made) {
    made->names[0] = "root";
    made->parents[0] = -1;
    made->rest[0] = TRANSFORM_IDENTITY;
    for (int32_t role = 0; role < AMB_FIGURE_ROLES; role++) {
        int32_t joint = role + 1;
        int32_t parent = (int32_t)amb_role_parents[role];
        made->names[joint] = amble_role_name(role);
        made->parents[joint] = parent + 1;
        made->rest[joint] = TRANSFORM_IDENTITY;
        made->rest[joint].translation =
            vec3_sub(joint_place(role), parent < 0 ? VEC3_ZERO : joint_place(parent));

        amble_transform unbind = TRANSFORM_IDENTITY;
        unbind.translation = vec3_sub(VEC3_ZERO, joint_place(role));
        made->bone_joints[role] = joint;
        made->inverse_binds[role] = amb_matrix_from_transform(&unbind);
    }
    made->model.skeleton = (amble_skeleton){JOINTS, made->names, made->parents, made->rest};
}

static int32_t copy_count(const amb_piece *piece) {
    return piece->paired || amb_role_twins[piece->role] != (int32_t)piece->role ? 2 : 1;
}

/* Each handover takes its share from all the joints before it. */
static void weigh_vertex(const amb_piece *piece, float along, uint16_t *bones, float *weights) {
    bones[0] = (uint16_t)piece->role;
    weights[0] = 1;
    for (int32_t slot = 1; slot < INFLUENCES && piece->handovers[slot - 1].spread > 0; slot++) {
        const amb_handover *next = &piece->handovers[slot - 1];
        weights[slot] = amb_smoothstep(next->along - next->spread, next->along + next->spread, along);
        bones[slot] = (uint16_t)next->role;
        for (int32_t earlier = 0; earlier < slot; earlier++) {
            weights[earlier] *= 1 - weights[slot];
        }
    }
}

static void add_piece(surface *skin, const amb_piece *piece) {
    amble_vec3 axis = vec3_direction(piece->axis, VEC3_Y);
    amble_vec3 front = vec3_direction(piece->front, VEC3_Z);
    amble_quat turn = amb_quat_from_axes(vec3_cross(axis, front), axis, front);
    int32_t first = skin->vertex_count;
    amb_loft_positions(&piece->loft, skin->positions + first);
    amb_loft_indices(&piece->loft, (uint32_t)first, skin->indices + skin->index_count);
    skin->vertex_count += amb_loft_vertex_count(&piece->loft);
    skin->index_count += amb_loft_index_count(&piece->loft);
    for (int32_t vertex = first; vertex < skin->vertex_count; vertex++) {
        amble_vec3 *position = &skin->positions[vertex];
        weigh_vertex(piece, position->y, skin->bones[vertex], skin->weights[vertex]);
        *position = vec3_add(amb_sculpt_joints[piece->role], quat_rotate(turn, *position));
        position->y = amb_max(position->y, 0);
    }
}

/* Adds the mirror image of the loft that was added last. */
static void add_mirror(surface *skin, const amb_loft *loft) {
    int32_t vertex_count = amb_loft_vertex_count(loft);
    int32_t index_count = amb_loft_index_count(loft);
    for (int32_t i = 0; i < vertex_count; i++) {
        int32_t vertex = skin->vertex_count++;
        int32_t source = vertex - vertex_count;
        skin->positions[vertex] = vec3_mirror(skin->positions[source]);
        for (int32_t slot = 0; slot < INFLUENCES; slot++) {
            skin->bones[vertex][slot] = (uint16_t)amb_role_twins[skin->bones[source][slot]];
            skin->weights[vertex][slot] = skin->weights[source][slot];
        }
    }
    /* Backward, so that the triangles still face out. */
    uint32_t *indices = skin->indices + skin->index_count;
    for (int32_t i = 0; i < index_count; i++) {
        indices[i] = indices[-1 - i] + (uint32_t)vertex_count;
    }
    skin->index_count += index_count;
}

/* glTF asks for bone 0 wherever a weight is 0. */
static void clear_unused_bones(surface *skin) {
    for (int32_t vertex = 0; vertex < skin->vertex_count; vertex++) {
        for (int32_t slot = 0; slot < INFLUENCES; slot++) {
            if (skin->weights[vertex][slot] == 0) {
                skin->bones[vertex][slot] = 0;
            }
        }
    }
}

static bool allocate_surface(amb_arena *arena, amb_paint paint, surface *skin) {
    size_t vertices = 0;
    size_t indices = 0;
    for (int32_t i = 0; i < amb_sculpt_piece_count; i++) {
        const amb_piece *piece = &amb_sculpt_pieces[i];
        if (piece->paint == paint) {
            vertices += (size_t)copy_count(piece) * (size_t)amb_loft_vertex_count(&piece->loft);
            indices += (size_t)copy_count(piece) * (size_t)amb_loft_index_count(&piece->loft);
        }
    }
    *skin = (surface){0};
    skin->positions = amb_allocate(arena, vertices, sizeof *skin->positions);
    skin->normals = amb_allocate(arena, vertices, sizeof *skin->normals);
    skin->bones = amb_allocate(arena, vertices, sizeof *skin->bones);
    skin->weights = amb_allocate(arena, vertices, sizeof *skin->weights);
    skin->indices = amb_allocate(arena, indices, sizeof *skin->indices);
    return skin->positions && skin->normals && skin->bones && skin->weights && skin->indices;
}

static bool build_mesh(mannequin *made, amb_paint paint) {
    surface skin;
    if (!allocate_surface(&made->arena, paint, &skin)) {
        return false;
    }
    for (int32_t i = 0; i < amb_sculpt_piece_count; i++) {
        const amb_piece *piece = &amb_sculpt_pieces[i];
        if (piece->paint != paint) {
            continue;
        }
        add_piece(&skin, piece);
        if (copy_count(piece) == 2) {
            add_mirror(&skin, &piece->loft);
        }
    }
    amb_smooth_normals(skin.positions, skin.vertex_count, skin.indices, skin.index_count, skin.normals);
    clear_unused_bones(&skin);

    amble_mesh *mesh = &made->meshes[paint];
    *mesh = blank_meshes[paint];
    mesh->vertex_count = skin.vertex_count;
    mesh->index_count = skin.index_count;
    mesh->bone_count = AMB_FIGURE_ROLES;
    mesh->positions = skin.positions;
    mesh->normals = skin.normals;
    mesh->bones = (const uint16_t *)skin.bones;
    mesh->weights = (const float *)skin.weights;
    mesh->indices = skin.indices;
    mesh->bone_joints = made->bone_joints;
    mesh->inverse_binds = made->inverse_binds;
    return true;
}

amble_model *amble_mannequin_create(const amble_allocator *allocator, amble_error *error) {
    amb_arena arena = amb_arena_make(allocator);
    mannequin *made = amb_allocate(&arena, 1, sizeof *made);
    if (!made) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return NULL;
    }
    made->arena = arena;
    build_skeleton(made);
    for (int32_t paint = 0; paint < AMB_PAINTS; paint++) {
        if (!build_mesh(made, (amb_paint)paint)) {
            amb_arena_free(made->arena);
            amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
            return NULL;
        }
    }
    made->model.mesh_count = AMB_PAINTS;
    made->model.meshes = made->meshes;
    return &made->model;
}

void amble_mannequin_destroy(amble_model *model) {
    if (model) {
        amb_arena_free(((mannequin *)model)->arena);
    }
}
