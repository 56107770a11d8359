#include "rig/tree.h"

bool amb_tree_make(amb_tree *tree, const amble_skeleton *skeleton, amb_arena *arena) {
    int32_t count = skeleton->joint_count;
    size_t length = (size_t)count;
    int32_t *lists = amb_allocate(arena, length, 5 * sizeof *lists);
    if (!lists) {
        return false;
    }
    *tree = (amb_tree){count,
                       skeleton->parents,
                       lists,
                       lists + length,
                       lists + 2 * length,
                       lists + 3 * length,
                       lists + 4 * length};
    for (int32_t joint = 0; joint < count; joint++) {
        tree->first_child[joint] = -1;
    }
    int32_t first_root = -1;
    for (int32_t joint = count - 1; joint >= 0; joint--) {
        int32_t *first = tree->parents[joint] < 0 ? &first_root : &tree->first_child[tree->parents[joint]];
        tree->next_sibling[joint] = *first;
        *first = joint;
    }
    int32_t placed = 0;
    for (int32_t joint = first_root; joint >= 0;) {
        tree->begin[joint] = placed;
        tree->order[placed++] = joint;
        int32_t next = tree->first_child[joint];
        for (; next < 0 && joint >= 0; joint = tree->parents[joint]) {
            tree->end[joint] = placed;
            next = tree->next_sibling[joint];
        }
        joint = next;
    }
    return true;
}

int32_t amb_tree_fork(const amb_tree *tree, int32_t a, int32_t b) {
    while (a >= 0 && !amb_tree_holds(tree, a, b)) {
        a = tree->parents[a];
    }
    return a;
}

amble_quat amb_scale_turn(amble_vec3 scale) {
    bool x = scale.x < 0, y = scale.y < 0, z = scale.z < 0;
    if (x == y) {
        return y == z ? QUAT_IDENTITY : (amble_quat){0, 0, 1, 0};
    }
    return y == z ? (amble_quat){1, 0, 0, 0} : (amble_quat){0, 1, 0, 0};
}

amb_spot amb_spot_under(const amble_transform *local, amb_spot spot) {
    amble_vec3 scaled = {spot.point.x * local->scale.x, spot.point.y * local->scale.y,
                         spot.point.z * local->scale.z};
    if (local->scale.x < 0 || local->scale.y < 0 || local->scale.z < 0) {
        spot.turn = quat_mul(amb_scale_turn(local->scale), spot.turn);
    }
    return (amb_spot){vec3_add(local->translation, quat_rotate(local->rotation, scaled)),
                      quat_mul(local->rotation, spot.turn)};
}

amb_spot amb_spot_of(const int32_t *parents, const amble_transform *joints, int32_t joint) {
    amb_spot spot = {VEC3_ZERO, QUAT_IDENTITY};
    for (; joint >= 0; joint = parents[joint]) {
        spot = amb_spot_under(&joints[joint], spot);
    }
    spot.turn = quat_normalize(spot.turn);
    return spot;
}
