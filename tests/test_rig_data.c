/* Rigs of real characters and captures. */
#include "base/matrix.h"
#include "support/bodies.h"

#include <amble/import.h>

enum { MOST_JOINTS = 256 };

static amble_file *read_data(const char *name) {
    amble_error error = {0};
    amble_file *file = amble_file_read(data_path(name), NULL, &error);
    assert_string_equal(error.message, "");
    assert_non_null(file);
    assert_true(file->model.skeleton.joint_count <= MOST_JOINTS);
    return file;
}

/* With nothing that the file states of its roles or unit. */
static amble_rig_desc bare_desc(const amble_file *file) {
    amble_rig_desc desc;
    amble_rig_defaults(&desc, sizeof desc);
    desc.model = file->model;
    return desc;
}

static void real_humanoids_map_with_no_override(void **state) {
    (void)state;
    static const struct {
        const char *file, *hips, *head, *left_hand;
        int32_t role_count;
        float leg;
    } known[] = {
        {"reference/o3de-Run1.glb", "C_pelvis_JNT", "C_head_JNT", "L_wrist_JNT", 55, 0.875f},
        {"accad/Male1_C03_Run.bvh", "Hips", "Head", "LeftHand", 22, 0.923f},
        {"accad/Male1_A9_LieDown.bvh", "Hips", "Head", "LeftHand", 22, 0.923f},
        {"cmu/127_06.amc", "root", "head", "lhand", 22, 0.856f},
        {"cmu-converted/140_01.bvh", "Hips", "Head", "LeftHand", 22, 0.775f},
        {"cmu-converted/69_34.bvh", "hip", "head", "lHand", 19, 0.822f},
        {"quaternius/AnimationLibrary_Godot_Standard.gltf", "DEF-hips", "DEF-head", "DEF-hand.L", 52, 0.83f},
        {"kaykit/Knight.glb", "hips", "head", "hand.l", 18, 0.377f},
        {"mesh2motion/human-female.glb", "pelvis", "head", "hand_l", 52, 0.861f},
        {"valid/Asian_M_1_Casual.glb", "Hips", "Head", "LeftHand", 54, 0.858f},
        {"awkward/cryptovoxels.vrm", "Hips", "Head", "Left wrist", 51, 0.654f},
        {"awkward/CesiumMan.glb", "Skeleton_torso_joint_1", "Skeleton_neck_joint_2",
         "Skeleton_arm_joint_L__2_", 19, 0.542f},
        {"awkward/RiggedFigure.glb", "", "", "", 19, 0.542f},
    };
    for (size_t index = 0; index < COUNT_OF(known); index++) {
        amble_file *file = read_data(known[index].file);
        amble_rig_desc desc = bare_desc(file);
        amble_rig *rig = create_rig(&desc);
        amble_file_destroy(file);
        amble_rig_info info = rig_info(rig);
        int32_t count = 0;
        for (int32_t role = 0; role < AMBLE_ROLE_COUNT; role++) {
            count += info.roles[role] >= 0;
        }
        assert_string_equal(info.skeleton.names[info.roles[AMBLE_ROLE_HIPS]], known[index].hips);
        assert_string_equal(info.skeleton.names[info.roles[AMBLE_ROLE_HEAD]], known[index].head);
        assert_string_equal(info.skeleton.names[info.roles[AMBLE_ROLE_LEFT_HAND]], known[index].left_hand);
        assert_int_equal(count, known[index].role_count);
        assert_near(info.leg_length, known[index].leg, 0.002);
        assert_int_equal(info.up, AMBLE_AXIS_Y);
        assert_int_equal(info.warning_count, 0);
        amble_rig_release(rig);
    }
}

static void animals_and_vehicles_are_refused(void **state) {
    (void)state;
    const char *files[] = {"awkward/Fox.glb", "mesh2motion/horse-animations.glb",
                           "kenney/vehicle-motorcycle.glb"};
    for (size_t index = 0; index < COUNT_OF(files); index++) {
        amble_file *file = read_data(files[index]);
        amble_rig_desc desc = bare_desc(file);
        amble_error error = {0};
        desc.must_be_humanoid = true;
        assert_null(amble_rig_create(&desc, &error));
        assert_int_equal(error.status, AMBLE_ERROR_NOT_HUMANOID);
        assert_contains(error.message, "leftHand");
        amble_file_destroy(file);
    }
}

static amble_vec3 skin_vertex(const amble_mesh *mesh, const amble_matrix *bones, uint32_t vertex) {
    amble_vec3 point = VEC3_ZERO;
    for (uint32_t slot = 4 * vertex; slot < 4 * vertex + 4; slot++) {
        point = vec3_add_scaled(point, matrix_point(&bones[mesh->bones[slot]], mesh->positions[vertex]),
                                mesh->weights[slot]);
    }
    return point;
}

typedef struct skin_measures {
    float lowest, highest, widest, area;
} skin_measures;

static skin_measures measure_skin(const amble_model *model, const amble_transform *joints) {
    static amble_matrix matrices[MOST_JOINTS], bones[MOST_JOINTS];
    skin_measures skin = {INFINITY, -INFINITY, 0, 0};
    amble_skeleton_matrices(&model->skeleton, joints, matrices);
    for (const amble_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        amble_skinning_matrices(mesh, matrices, bones);
        for (const uint32_t *corner = mesh->indices; corner < mesh->indices + mesh->index_count;
             corner += 3) {
            amble_vec3 point = skin_vertex(mesh, bones, corner[0]);
            skin.area += vec3_length(vec3_cross(vec3_sub(skin_vertex(mesh, bones, corner[1]), point),
                                                vec3_sub(skin_vertex(mesh, bones, corner[2]), point))) /
                         2;
            skin.lowest = amb_min(skin.lowest, point.y);
            skin.highest = amb_max(skin.highest, point.y);
            skin.widest = amb_max(skin.widest, fabsf(point.x));
        }
    }
    return skin;
}

static void a_mesh_whose_hips_are_scaled_skins_rightly_from_local_poses(void **state) {
    (void)state;
    amble_file *take = read_data("accad/Male1_A1_Stand.bvh"), *man = read_data("valid/Asian_M_1_Casual.glb");
    amble_rig_desc take_desc = bare_desc(take), man_desc = bare_desc(man);
    amble_rig *performer = create_rig(&take_desc), *rig = create_rig(&man_desc);
    amble_transform joints[MOST_JOINTS];
    amb_pose pose;
    amble_clip_sample(take->model.clips, &take->model.skeleton, 2, joints);
    amb_rig_read_pose(performer, joints, &pose);
    pose.pelvis = amb_rig_build(rig)->offsets[AMBLE_ROLE_HIPS];
    amb_rig_write_pose(rig, &pose, 0, joints);

    skin_measures rest = measure_skin(&man->model, man->model.skeleton.rest),
                  posed = measure_skin(&man->model, joints);
    assert_near(joints[rig_info(rig).roles[AMBLE_ROLE_HIPS]].scale.x, 0.01, 1e-6);
    assert_near(posed.lowest, 0, 0.015);
    assert_near(posed.highest, rest.highest, 0.02);
    assert_near(posed.area / rest.area, 1, 0.04);
    assert_true(rest.widest > 0.8f && posed.widest < 0.3f); /* the arms have come down */
    amble_rig_release(performer);
    amble_rig_release(rig);
    amble_file_destroy(take);
    amble_file_destroy(man);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_humanoids_map_with_no_override),
        cmocka_unit_test(animals_and_vehicles_are_refused),
        cmocka_unit_test(a_mesh_whose_hips_are_scaled_skins_rightly_from_local_poses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
