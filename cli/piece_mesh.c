#include "piece_mesh.h"

#include "base/hash.h"
#include "base/matrix.h"

enum { BOX_FACES = 6 };

/* A model, and the arrays behind it while they can still be written. Each face has four vertices. */
typedef struct builder {
    amble_model model;
    amble_mesh mesh;
    amble_vec3 *positions, *normals;
    float *uvs, *weights;
    uint32_t *indices;
} builder;

/* The corners go counter-clockwise. Two may coincide, as at the foot of a ramp. */
static void add_face(builder *made, const amble_vec3 corners[4], bool outlined) {
    static const uint32_t order[] = {0, 1, 2, 0, 2, 3};
    amble_vec3 across = vec3_cross(vec3_sub(corners[2], corners[0]), vec3_sub(corners[3], corners[1]));
    for (size_t i = 0; i < sizeof order / sizeof *order; i++) {
        made->indices[made->mesh.index_count++] = (uint32_t)made->mesh.vertex_count + order[i];
    }
    for (int corner = 0; corner < 4; corner++) {
        size_t vertex = (size_t)made->mesh.vertex_count++;
        made->positions[vertex] = corners[corner];
        made->normals[vertex] = vec3_direction(across, VEC3_Y);
        made->uvs[2 * vertex] = outlined ? (float)(corner >= 2) : 0.5f;
        made->uvs[2 * vertex + 1] = outlined ? (float)(corner == 1 || corner == 2) : 0.5f;
        made->weights[4 * vertex] = 1;
    }
}

/* `ends` are its least z and its greatest, and `tops` its heights there. */
static void add_box(builder *made, const piece *part, const float ends[2], const float tops[2]) {
    amble_vec3 upper[4], lower[4];
    for (int corner = 0; corner < 4; corner++) {
        int end = corner == 1 || corner == 2;
        upper[corner] = (amble_vec3){(corner < 2 ? -part->width : part->width) / 2, tops[end], ends[end]};
        lower[corner] = (amble_vec3){upper[corner].x, part->bottom, ends[end]};
    }
    add_face(made, upper, true);
    add_face(made, (amble_vec3[]){lower[3], lower[2], lower[1], lower[0]}, true);
    for (int corner = 0; corner < 4; corner++) {
        int next = (corner + 1) % 4;
        add_face(made, (amble_vec3[]){lower[corner], lower[next], upper[next], upper[corner]}, true);
    }
}

/* Each tread is level with the higher end of the slope that it replaces. */
static void add_stairs(builder *made, const piece *part) {
    for (int32_t step = 0; step < part->steps; step++) {
        float from = (float)step / (float)part->steps, to = (float)(step + 1) / (float)part->steps;
        float tread =
            amb_max(amb_lerp(part->top[0], part->top[1], from), amb_lerp(part->top[0], part->top[1], to));
        add_box(made, part, (float[]){(from - 0.5f) * part->depth, (to - 0.5f) * part->depth},
                (float[]){tread, tread});
    }
}

/* From 0 to 1. */
static float bump(uint32_t seed, float x, float z) {
    const uint32_t key[] = {seed, (uint32_t)x, (uint32_t)z};
    return (float)(uint16_t)amb_hash(0, key, sizeof key) / UINT16_MAX;
}

/* Bumps of seeded heights, eased into each other and down to the rim. */
static amble_vec3 rough_point(const piece *part, float across, float along) {
    float x = across * part->width / part->spacing, z = along * part->depth / part->spacing;
    float left = floorf(x), back = floorf(z);
    float share = amb_smoothstep(0, 1, x - left);
    float height =
        amb_lerp(amb_lerp(bump(part->seed, left, back), bump(part->seed, left + 1, back), share),
                 amb_lerp(bump(part->seed, left, back + 1), bump(part->seed, left + 1, back + 1), share),
                 amb_smoothstep(0, 1, z - back));
    float rim = amb_min(amb_min(across, 1 - across) * part->width, amb_min(along, 1 - along) * part->depth);
    return (amble_vec3){(across - 0.5f) * part->width,
                        part->top[0] * height * amb_smoothstep(0, part->spacing, rim),
                        (along - 0.5f) * part->depth};
}

static void add_rough(builder *made, const piece *part, int32_t columns, int32_t rows) {
    for (int32_t row = 0; row < rows; row++) {
        float back = (float)row / (float)rows, front = (float)(row + 1) / (float)rows;
        for (int32_t column = 0; column < columns; column++) {
            float left = (float)column / (float)columns, right = (float)(column + 1) / (float)columns;
            add_face(made,
                     (amble_vec3[]){rough_point(part, left, back), rough_point(part, left, front),
                                    rough_point(part, right, front), rough_point(part, right, back)},
                     false);
        }
    }
}

static builder *make_builder(amb_arena *arena, const piece *part, size_t face_count) {
    static const int32_t no_parent = -1, only_joint = 0;
    static const amble_transform rest = {.rotation.w = 1, .scale = {1, 1, 1}};
    static const amble_matrix bind = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    builder *made = amb_allocate(arena, 1, sizeof *made);
    if (!made) {
        return NULL;
    }
    size_t vertex_count = 4 * face_count;
    made->positions = amb_allocate(arena, vertex_count, sizeof *made->positions);
    made->normals = amb_allocate(arena, vertex_count, sizeof *made->normals);
    made->uvs = amb_allocate(arena, vertex_count, 2 * sizeof *made->uvs);
    made->weights = amb_allocate(arena, vertex_count, 4 * sizeof *made->weights);
    made->indices = amb_allocate(arena, face_count, 6 * sizeof *made->indices);
    made->mesh = (amble_mesh){.name = part->name,
                              .bone_count = 1,
                              .positions = made->positions,
                              .normals = made->normals,
                              .uvs = made->uvs,
                              .bones = amb_allocate(arena, vertex_count, 4 * sizeof(uint16_t)),
                              .weights = made->weights,
                              .indices = made->indices,
                              .bone_joints = &only_joint,
                              .inverse_binds = &bind,
                              .color = {part->color[0], part->color[1], part->color[2], 1}};
    made->model =
        (amble_model){.skeleton = {1, NULL, &no_parent, &rest}, .mesh_count = 1, .meshes = &made->mesh};
    bool whole =
        made->positions && made->normals && made->uvs && made->weights && made->indices && made->mesh.bones;
    return whole ? made : NULL;
}

const amble_model *piece_model(amb_arena *arena, const piece *part) {
    bool rough = part->kind == PIECE_ROUGH;
    int32_t columns = rough ? piece_cells(part, part->width) : BOX_FACES;
    int32_t rows = rough ? piece_cells(part, part->depth) : amb_max_int(part->steps, 1);
    builder *made = make_builder(arena, part, (size_t)columns * (size_t)rows);
    if (!made) {
        return NULL;
    }
    if (rough) {
        add_rough(made, part, columns, rows);
    } else if (part->steps) {
        add_stairs(made, part);
    } else {
        add_box(made, part, (float[]){-part->depth / 2, part->depth / 2}, part->top);
    }
    return &made->model;
}
