#include "camera.h"

#include "base/matrix.h"

/* A body with no rig is framed by its joints, which lie inside it: this much is allowed for the rest. */
static const float flesh_allowance = 1.3f;
static const float long_body = 2.9f; /* leg lengths of picture that a creature is given */

amble_matrix placement_matrix(const amble_placement *place, amble_point origin) {
    return amb_matrix_from_transform(&(amble_transform){
        point_sub(place->position, origin), place->rotation, {place->scale, place->scale, place->scale}});
}

/* The joints' mean is followed, and not their bounds, since a root often stays behind at the origin. */
static framing framing_of_joints(const scene_character *character, const amble_matrix *placed,
                                 amble_point origin) {
    int32_t count = character->model->skeleton.joint_count;
    amble_vec3 mean = VEC3_ZERO;
    for (int32_t joint = 0; joint < count; joint++) {
        amble_vec3 at = matrix_point(placed, matrix_column(&character->joints[joint], 3));
        mean = vec3_add_scaled(mean, vec3_flat(at), 1 / (float)count);
    }
    float size = 0;
    for (int32_t joint = 0; joint < count; joint++) {
        amble_vec3 at = matrix_point(placed, matrix_column(&character->joints[joint], 3));
        size = amb_max(size, amb_max(at.y, 2 * vec3_distance(vec3_flat(at), mean)));
    }
    return (framing){point_add(origin, mean), size > 1e-3f ? size * flesh_allowance : 1};
}

framing framing_of(const scene_character *character) {
    amble_point origin = {character->placement.position.x, character->ground,
                          character->placement.position.z};
    amble_matrix placed = placement_matrix(&character->placement, origin);
    if (!character->rig) {
        return framing_of_joints(character, &placed, origin);
    }
    amble_rig_info info;
    amble_rig_get_info(character->rig, &info, sizeof info);
    if (info.not_humanoid) {
        /* It may be longer than it is tall. */
        return (framing){origin, amb_max(info.height, long_body * info.leg_length)};
    }
    amble_vec3 hips =
        matrix_point(&placed, matrix_column(&character->joints[info.roles[AMBLE_ROLE_HIPS]], 3));
    return (framing){point_add(origin, vec3_flat(hips)), info.height};
}

static amble_quat turn_toward(float yaw, float pitch) {
    return quat_mul(quat_about(VEC3_Y, yaw), quat_about(VEC3_X, -pitch));
}

amble_vec3 direction_toward(float yaw, float pitch) {
    return quat_rotate(turn_toward(yaw, pitch), VEC3_Z);
}

amble_matrix view_matrix(float yaw, float pitch, float distance) {
    return amb_matrix_from_transform(
        &(amble_transform){{0, 0, -distance}, quat_inverse(turn_toward(yaw, pitch)), {1, 1, 1}});
}

amble_vec3 camera_ray(const camera *view, float right, float up) {
    amble_vec3 seen = {right * view->span, up * view->span, -view->distance};
    return vec3_direction(quat_rotate(turn_toward(view->yaw, view->pitch), seen), VEC3_Z);
}
