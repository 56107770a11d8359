#include "camera.h"

#include "base/matrix.h"

/* A body with no rig is framed by its joints, which lie inside it: this much is allowed for the rest. */
static const float flesh_allowance = 1.3f;

amble_matrix character_matrix(const scene_character *character, amble_point origin) {
    const amble_placement *place = &character->placement;
    return matrix_from_transform(&(amble_transform){
        point_sub(place->position, origin), place->rotation, {place->scale, place->scale, place->scale}});
}

static subject subject_of_joints(const scene_character *character, const amble_matrix *placed,
                                 amble_point origin) {
    amble_vec3 low = VEC3_ZERO;
    amble_vec3 high = VEC3_ZERO;
    for (int32_t joint = 0; joint < character->model->skeleton.joint_count; joint++) {
        amble_vec3 at = matrix_point(placed, matrix_column(&character->joints[joint], 3));
        low = (amble_vec3){amb_min(low.x, at.x), 0, amb_min(low.z, at.z)};
        high = (amble_vec3){amb_max(high.x, at.x), amb_max(high.y, at.y), amb_max(high.z, at.z)};
    }
    float size = amb_max(high.y, vec3_length(vec3_flat(vec3_sub(high, low))));
    return (subject){point_add(origin, vec3_flat(vec3_lerp(low, high, 0.5f))),
                     size > 1e-3f ? size * flesh_allowance : 1};
}

subject subject_of(const scene_character *character) {
    amble_point origin = {character->placement.position.x, character->ground,
                          character->placement.position.z};
    amble_matrix placed = character_matrix(character, origin);
    if (!character->rig) {
        return subject_of_joints(character, &placed, origin);
    }
    amble_rig_info info;
    amble_rig_get_info(character->rig, &info, sizeof info);
    amble_vec3 hips =
        matrix_point(&placed, matrix_column(&character->joints[info.roles[AMBLE_ROLE_HIPS]], 3));
    return (subject){point_add(origin, vec3_flat(hips)), info.height};
}

static amble_quat turn_toward(float yaw, float pitch) {
    return quat_mul(quat_about(VEC3_Y, yaw), quat_about(VEC3_X, -pitch));
}

amble_vec3 direction_toward(float yaw, float pitch) {
    return quat_rotate(turn_toward(yaw, pitch), VEC3_Z);
}

amble_matrix view_matrix(float yaw, float pitch, float distance) {
    return matrix_from_transform(
        &(amble_transform){{0, 0, -distance}, quat_inverse(turn_toward(yaw, pitch)), {1, 1, 1}});
}
