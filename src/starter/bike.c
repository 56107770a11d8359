/* Builds the sport bike from its design: a mesh for each finish, with a bone for each part. */
#include "starter/bike.h"

#include "base/error.h"
#include "base/matrix.h"
#include "base/memory.h"

#include <amble/starter.h>

enum { ROD_SECTIONS = 4 };

typedef struct bike {
    amble_model model; /* first, so that a pointer to it is a pointer to all of this */
    amb_arena arena;
    amble_transform rest[AMB_BIKE_PARTS];
    amble_matrix inverse_binds[AMB_BIKE_PARTS];
    amble_mesh meshes[AMB_BIKE_FINISHES];
} bike;

static const char *const part_names[AMB_BIKE_PARTS] = {"frame", "bars", "fork"};

/* A mesh's arrays while they are being filled. With none, its pieces are only counted. */
typedef struct surface {
    amble_vec3 *positions;
    uint32_t *indices;
    uint16_t *bones;
    float *weights;
    int32_t vertex_count, index_count;
} surface;

static void add_piece(surface *skin, const amb_bike_piece *piece, amble_vec3 from, amble_vec3 to) {
    float radius = piece->radius, length = vec3_distance(from, to);
    const amb_section rod[ROD_SECTIONS] = {{-0.6f * radius},
                                           {0, radius, radius, radius},
                                           {length, radius, radius, radius},
                                           {length + 0.6f * radius}};
    amb_loft loft = piece->loft.sections ? piece->loft : (amb_loft){rod, ROD_SECTIONS, 8, 1};
    int32_t first = skin->vertex_count;
    skin->vertex_count += amb_loft_vertex_count(&loft);
    if (skin->positions) {
        amb_loft_positions(&loft, skin->positions + first);
        amb_loft_indices(&loft, (uint32_t)first, skin->indices + skin->index_count);
    }
    skin->index_count += amb_loft_index_count(&loft);
    amble_vec3 axis = vec3_direction(vec3_sub(to, from), VEC3_Z),
               up = vec3_direction(vec3_reject(VEC3_Y, axis), VEC3_Z);
    amble_quat turn = amb_quat_from_axes(vec3_cross(axis, up), axis, up);
    for (size_t i = (size_t)first; skin->positions && i < (size_t)skin->vertex_count; i++) {
        skin->positions[i] = vec3_add(from, quat_rotate(turn, skin->positions[i]));
        skin->bones[4 * i] = (uint16_t)piece->part;
        skin->weights[4 * i] = 1;
    }
}

static void add_pieces(surface *skin, int32_t finish) {
    for (const amb_bike_piece *piece = amb_bike_pieces; piece < amb_bike_pieces + amb_bike_piece_count;
         piece++) {
        if (piece->finish == finish) {
            add_piece(skin, piece, piece->from, piece->to);
        }
        if (piece->finish == finish && !piece->loft.sections) {
            add_piece(skin, piece, vec3_mirror(piece->from), vec3_mirror(piece->to));
        }
    }
}

static bool build_mesh(bike *made, int32_t finish) {
    static const amble_mesh blanks[AMB_BIKE_FINISHES] = {
        {.name = "paint", .color = {0.02f, 0.16f, 0.62f, 1}},
        {.name = "black", .color = {0.018f, 0.018f, 0.022f, 1}},
        {.name = "metal", .color = {0.42f, 0.44f, 0.47f, 1}},
        {.name = "glass", .color = {0.07f, 0.1f, 0.13f, 1}}};
    static const int32_t bone_joints[AMB_BIKE_PARTS] = {0, 1, 2};
    surface counted = {0};
    add_pieces(&counted, finish);
    size_t count = (size_t)counted.vertex_count;
    surface skin = {0};
    skin.positions = amb_allocate(&made->arena, count, sizeof *skin.positions);
    skin.indices = amb_allocate(&made->arena, (size_t)counted.index_count, sizeof *skin.indices);
    skin.bones = amb_allocate(&made->arena, 4 * count, sizeof *skin.bones);
    skin.weights = amb_allocate(&made->arena, 4 * count, sizeof *skin.weights);
    amble_vec3 *normals = amb_allocate(&made->arena, count, sizeof *normals);
    if (!skin.positions || !skin.indices || !skin.bones || !skin.weights || !normals) {
        return false;
    }
    add_pieces(&skin, finish);
    amb_smooth_normals(skin.positions, skin.vertex_count, skin.indices, skin.index_count, normals);
    amble_mesh *mesh = &made->meshes[finish];
    *mesh = blanks[finish];
    mesh->vertex_count = skin.vertex_count;
    mesh->index_count = skin.index_count;
    mesh->bone_count = AMB_BIKE_PARTS;
    mesh->positions = skin.positions;
    mesh->normals = normals;
    mesh->bones = skin.bones;
    mesh->weights = skin.weights;
    mesh->indices = skin.indices;
    mesh->bone_joints = bone_joints;
    mesh->inverse_binds = made->inverse_binds;
    return true;
}

amble_model *amble_sport_bike_create(const amble_allocator *allocator, amble_error *error) {
    static const int32_t parents[AMB_BIKE_PARTS] = {-1, -1, -1};
    amb_arena arena = amb_arena_make(allocator);
    bike *made = amb_allocate(&arena, 1, sizeof *made);
    if (!made) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return NULL;
    }
    made->arena = arena;
    made->model = (amble_model){.skeleton = {AMB_BIKE_PARTS, part_names, parents, made->rest},
                                .mesh_count = AMB_BIKE_FINISHES,
                                .meshes = made->meshes};
    for (size_t part = 0; part < AMB_BIKE_PARTS; part++) {
        made->rest[part] = TRANSFORM_IDENTITY;
        made->inverse_binds[part] = amb_matrix_from_transform(&made->rest[part]);
    }
    for (int32_t finish = 0; finish < AMB_BIKE_FINISHES; finish++) {
        if (!build_mesh(made, finish)) {
            amb_arena_free(made->arena);
            amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
            return NULL;
        }
    }
    return &made->model;
}

void amble_sport_bike_destroy(amble_model *model) {
    if (model) {
        amb_arena_free(((bike *)model)->arena);
    }
}

amble_machine *amble_sport_bike_machine_create(const amble_allocator *allocator, amble_error *error) {
    amble_model *model = amble_sport_bike_create(allocator, error);
    amble_machine_desc desc;
    amble_machine_defaults(&desc, sizeof desc);
    desc.allocator = allocator;
    desc.model = model;
    for (size_t part = 0; part < AMB_BIKE_PARTS; part++) {
        desc.joints[part] = part_names[part];
    }
    amble_machine *machine = model ? amble_machine_create(&desc, error) : NULL;
    amble_sport_bike_destroy(model);
    return machine;
}
