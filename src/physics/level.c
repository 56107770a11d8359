#include "base/error.h"
#include "physics/solids.h"

/* Triangles to a leaf. Fewer make a query a little quicker, and the tree much larger. */
enum { LEAF_SIZE = 4 };

/* The tree over the solids is built again after this many moves for each, since platforms drift apart. */
enum { MOVES_PER_BUILD = 256 };

enum { MOST_SOLIDS = 1 << 24 };

void amble_triangles_defaults(amble_triangles *triangles, size_t size) {
    amb_sized_write(triangles, size, &(amble_triangles){.rotation = QUAT_IDENTITY}, sizeof *triangles);
}

amble_level *amble_level_create(const amble_allocator *allocator, amble_error *error) {
    amb_arena arena = amb_arena_make(allocator);
    amble_level *level = amb_allocate(&arena, 1, sizeof *level);
    if (!level) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return NULL;
    }
    *level = (amble_level){.arena = arena, .first_free = -1, .first_loose = -1};
    return level;
}

void amble_level_destroy(amble_level *level) {
    if (level) {
        amb_arena_free(level->arena);
    }
}

/* It cannot fail, since `make_room` has set aside all that it needs. */
static void build_over_solids(amble_level *level) {
    int32_t count = 0;
    for (size_t slot = 0; slot < level->slot_count; slot++) {
        amb_solid *solid = &level->solids[slot];
        solid->lane = -1;
        if (solid->corners && solid->box.low[0] <= solid->box.high[0]) {
            level->leaves[count++] = (amb_boxed){solid->box, (int32_t)slot};
        }
    }
    amb_boxes_build(&level->tree, &level->arena, level->leaves, count, 1);
    for (int32_t lane = 0; lane < (int32_t)level->tree.count * AMB_BOX_LANES; lane++) {
        const amb_box_node *node = &level->tree.nodes[lane / AMB_BOX_LANES];
        if (node->count[lane % AMB_BOX_LANES]) {
            level->solids[level->leaves[node->first[lane % AMB_BOX_LANES]].id].lane = lane;
        }
    }
    level->first_loose = -1;
    level->added = level->moved = 0;
}

void amble_level_get_physics(amble_level *level, amble_physics *physics, size_t size) {
    amble_physics filled = {0};
    if (level) {
        filled = (amble_physics){.user = level,
                                 .cast_ray = amb_level_cast_ray,
                                 .sweep_sphere = amb_level_sweep_sphere,
                                 .sweep_capsule = amb_level_sweep_capsule};
    }
    amb_sized_write(physics, size, &filled, sizeof filled);
}

static void set_pose(amb_solid *solid, amble_point position, amble_quat rotation) {
    static const amb_wide unturned[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    solid->pose = (amb_solid_pose){position, rotation};
    amb_wide about = {(double)rotation.x, (double)rotation.y, (double)rotation.z};
    double w = (double)rotation.w;
    amb_box own = amb_boxes_bounds(&solid->tree, 0);
    amb_wide middle = position;
    amb_wide reach = {0};
    for (size_t i = 0; i < 3; i++) {
        amb_wide twice = wide_scale(wide_cross(about, unturned[i]), 2 / (wide_dot(about, about) + w * w));
        amb_wide axis = wide_add(wide_add_scaled(unturned[i], twice, w), wide_cross(about, twice));
        solid->axes[i] = axis;
        middle = wide_add_scaled(middle, axis, ((double)own.high[i] + (double)own.low[i]) / 2);
        reach = wide_add_scaled(reach, (amb_wide){fabs(axis.x), fabs(axis.y), fabs(axis.z)},
                                ((double)own.high[i] - (double)own.low[i]) / 2);
    }
    solid->box = own.low[0] <= own.high[0] ? amb_box_around(middle, reach) : AMB_NO_BOX;
}

static void free_triangles(amb_arena *arena, amb_solid *solid) {
    amb_free(arena, solid->tree.nodes);
    amb_free(arena, solid->corners);
    solid->corners = NULL;
}

static bool copy_triangles(amb_arena *arena, amb_solid *solid, const amble_triangles *mesh) {
    amb_boxed *items = amb_allocate(arena, (size_t)mesh->index_count / 3, sizeof *items);
    if (!items) {
        return false;
    }
    int32_t count = 0;
    for (int32_t i = 0; i < mesh->index_count / 3; i++) {
        amble_vec3 corners[3];
        if (amb_triangles_corners(mesh, i, corners)) {
            items[count++] = (amb_boxed){amb_box_of_triangle(corners), i};
        }
    }
    if (amb_boxes_build(&solid->tree, arena, items, count, LEAF_SIZE)) {
        solid->corners = amb_allocate(arena, (size_t)count * 3, sizeof *solid->corners);
    }
    for (int32_t i = 0; solid->corners && i < count; i++) {
        amb_triangles_corners(mesh, items[i].id, solid->corners + i * 3);
    }
    amb_free(arena, items);
    return solid->corners != NULL;
}

/* For one more solid. */
static bool make_room(amble_level *level) {
    amb_arena *arena = &level->arena;
    size_t count = level->slot_count + (level->first_free < 0);
    amb_solid *solids = amb_grow(arena, level->solids, &level->slot_capacity, count, sizeof *solids);
    level->solids = solids ? solids : level->solids;
    amb_boxed *leaves = amb_grow(arena, level->leaves, &level->leaf_capacity, count, sizeof *leaves);
    level->leaves = leaves ? leaves : level->leaves;
    amb_box_node *nodes = amb_grow(arena, level->tree.nodes, &level->tree.capacity, count, sizeof *nodes);
    level->tree.nodes = nodes ? nodes : level->tree.nodes;
    return solids && leaves && nodes;
}

static amble_solid keep_solid(amble_level *level, amb_solid solid) {
    int32_t slot = level->first_free;
    if (slot >= 0) {
        level->first_free = level->solids[slot].next;
    } else {
        slot = (int32_t)level->slot_count++;
    }
    solid.generation = level->solids[slot].generation + 1;
    solid.lane = -1;
    solid.next = level->first_loose;
    level->solids[slot] = solid;
    level->first_loose = slot;
    /* The square root shares the cost between building, and trying the loose solids one by one. */
    level->added++;
    if (level->added * level->added >= level->slot_count) {
        build_over_solids(level);
    }
    return (uint64_t)solid.generation << 32U | (uint32_t)(slot + 1);
}

amble_solid amble_level_add(amble_level *level, const amble_triangles *triangles, amble_error *error) {
    if (!level) {
        amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
        return 0;
    }
    amble_triangles mesh;
    if (amb_triangles_read(&mesh, triangles, error) != AMBLE_OK) {
        return 0;
    }
    if (level->first_free < 0 && level->slot_count == MOST_SOLIDS) {
        amb_fail(error, AMBLE_ERROR_LIMIT, "Mesh \"%.200s\": a level holds %d meshes at most.", mesh.name,
                 MOST_SOLIDS);
        return 0;
    }
    amb_solid solid = {0};
    if (!make_room(level) || !copy_triangles(&level->arena, &solid, &mesh)) {
        free_triangles(&level->arena, &solid);
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return 0;
    }
    set_pose(&solid, mesh.position, mesh.rotation);
    return keep_solid(level, solid);
}

static amb_solid *find_solid(const amble_level *level, amble_solid id) {
    uint32_t slot = (uint32_t)id - 1;
    amb_solid *solid = slot < level->slot_count ? &level->solids[slot] : NULL;
    return solid && solid->corners && solid->generation == id >> 32U ? solid : NULL;
}

amble_status amble_level_remove(amble_level *level, amble_solid solid) {
    amb_solid *found = level ? find_solid(level, solid) : NULL;
    if (!found) {
        return level ? AMBLE_ERROR_NOT_FOUND : AMBLE_ERROR_ARGUMENT;
    }
    int32_t slot = (int32_t)(found - level->solids);
    amb_boxes_refit(&level->tree, found->lane, AMB_NO_BOX);
    for (int32_t *link = &level->first_loose; *link >= 0; link = &level->solids[*link].next) {
        if (*link == slot) {
            *link = found->next;
            break;
        }
    }
    free_triangles(&level->arena, found);
    found->next = level->first_free;
    level->first_free = slot;
    return AMBLE_OK;
}

amble_status amble_level_move(amble_level *level, amble_solid solid, amble_point position,
                              amble_quat rotation, float seconds) {
    amb_solid *found = level ? find_solid(level, solid) : NULL;
    if (!found) {
        return level ? AMBLE_ERROR_NOT_FOUND : AMBLE_ERROR_ARGUMENT;
    }
    amble_status status =
        amb_solid_move(found->pose, (amb_solid_pose){position, rotation}, seconds, &found->motion);
    if (status != AMBLE_OK) {
        return status;
    }
    set_pose(found, position, rotation);
    amb_boxes_refit(&level->tree, found->lane, found->box);
    if (++level->moved > MOVES_PER_BUILD * level->slot_count) {
        build_over_solids(level);
    }
    return AMBLE_OK;
}
