#include "props.h"

#include "base/matrix.h"
#include "camera.h"

#include <string.h>

const color side_colors[2] = {{0.02f, 0.42f, 1, 1}, {0.85f, 0.06f, 0.62f, 1}};

static const color floor_color = {0.150f, 0.175f, 0.205f, 1};
static const color bone_color = {0.80f, 0.76f, 0.69f, 1};
static const color prop_color = {0.05f, 0.75f, 0.25f, 1};

static const float thickest_bone = 0.02f; /* of the character's height */

void props_floor(shapes *batch, amble_point origin, float reach) {
    shapes_disc(batch, (amble_vec3){0, (float)-origin.y, 0}, VEC3_Y, reach, floor_color);
}

/* Two pyramids base to base, as animation tools draw a bone. It rolls with `across`. */
static void add_bone(shapes *batch, amble_vec3 from, amble_vec3 to, amble_vec3 across, float thickest,
                     color paint) {
    amble_vec3 along = vec3_direction(vec3_sub(to, from), VEC3_Y);
    amble_vec3 waist = vec3_lerp(from, to, 0.2f);
    amble_vec3 spoke = vec3_scale(vec3_direction(vec3_reject(across, along), VEC3_X),
                                  amb_min(vec3_distance(from, to) / 5, thickest));
    for (int side = 0; side < 4; side++) {
        amble_vec3 next = vec3_cross(along, spoke);
        shapes_triangle(batch, from, vec3_add(waist, next), vec3_add(waist, spoke), paint);
        shapes_triangle(batch, to, vec3_add(waist, spoke), vec3_add(waist, next), paint);
        spoke = next;
    }
}

static int32_t role_of(const amble_rig_info *info, int32_t joint) {
    for (int32_t role = 0; role < AMBLE_ROLE_LEFT_EYE; role++) {
        if (info->roles[role] == joint) {
            return role;
        }
    }
    return -1;
}

static bool is_only_child(const amble_skeleton *skeleton, int32_t joint) {
    for (int32_t other = 0; other < skeleton->joint_count; other++) {
        if (other != joint && skeleton->parents[other] == skeleton->parents[joint]) {
            return false;
        }
    }
    return true;
}

/* The joint that a humanoid's bone to this one is drawn from, or -1 for none. A joint with no role is
 * drawn only where it is the tip of a head, a finger or a foot. */
static int32_t bone_start(const amble_rig_info *info, int32_t joint) {
    int32_t start = info->skeleton.parents[joint];
    if (role_of(info, joint) < 0) {
        return start >= 0 && role_of(info, start) >= 0 && is_only_child(&info->skeleton, joint) ? start : -1;
    }
    while (start >= 0 && role_of(info, start) < 0) {
        start = info->skeleton.parents[start];
    }
    return start;
}

static color role_color(int32_t role) {
    const char *name = amble_role_name(role);
    bool right = strncmp(name, "right", strlen("right")) == 0;
    return right || strncmp(name, "left", strlen("left")) == 0 ? side_colors[right] : bone_color;
}

/* Of a joint's axes, the one that lies most across a bone. */
static amble_vec3 axis_across(const amble_matrix *joint, amble_vec3 bone) {
    amble_vec3 x = matrix_column(joint, 0);
    amble_vec3 z = matrix_column(joint, 2);
    return fabsf(vec3_dot(x, bone)) > 2 * fabsf(vec3_dot(z, bone)) ? z : x;
}

void props_bones(shapes *batch, amble_point origin, const scene_character *character) {
    amble_matrix placed = placement_matrix(&character->placement, origin);
    float thickest = thickest_bone * framing_of(character).height;
    amble_rig_info info = {0};
    if (character->rig) {
        amble_rig_get_info(character->rig, &info, sizeof info);
    }
    bool humanoid = character->rig && !info.not_humanoid;
    const amble_skeleton *skeleton = &character->model->skeleton;
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++) {
        int32_t start = humanoid ? bone_start(&info, joint) : skeleton->parents[joint];
        if (start < 0) {
            continue;
        }
        amble_matrix frame = amb_matrix_mul(&placed, &character->joints[start]);
        amble_vec3 from = matrix_column(&frame, 3);
        amble_vec3 to = matrix_point(&placed, matrix_column(&character->joints[joint], 3));
        add_bone(batch, from, to, axis_across(&frame, vec3_sub(to, from)), thickest,
                 humanoid ? role_color(role_of(&info, start)) : bone_color);
    }
}

static void add_box(shapes *batch, amble_point origin, const scene_prop *prop) {
    static const uint8_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    amble_matrix placed = placement_matrix(&prop->placement, origin);
    amble_vec3 corners[8];
    for (unsigned i = 0; i < 8; i++) {
        corners[i] = matrix_point(&placed, (amble_vec3){(i & 1U) ? prop->high.x : prop->low.x,
                                                        (i & 2U) ? prop->high.y : prop->low.y,
                                                        (i & 4U) ? prop->high.z : prop->low.z});
    }
    for (size_t i = 0; i < 6; i++) {
        const uint8_t *face = faces[i];
        shapes_quad(batch, corners[face[0]], corners[face[1]], corners[face[2]], corners[face[3]],
                    prop_color);
    }
}

void props_carried(shapes *batch, amble_point origin, const scene_kit *kit) {
    for (int32_t i = 0; i < kit->prop_count; i++) {
        add_box(batch, origin, &kit->props[i]);
    }
}
