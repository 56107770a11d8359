/* The readers on real files, and against the same motion from other converters. */
#include "support/imports.h"

#include "base/matrix.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

/* The farthest that a joint of one clip strays from its twin in the other, in the second's units. */
static float worst_gap(const amble_model *a, const amble_model *b, const char *const (*pairs)[2],
                       size_t pair_count, float scale, float delay) {
    float worst = 0;
    for (int32_t frame = 0; (float)frame / 30 + delay <= a->clips[0].seconds; frame++) {
        amble_matrix *first = pose_of(a, 0, (float)frame / 30 + delay);
        amble_matrix *second = pose_of(b, 0, (float)frame / 30);
        for (size_t i = 0; i < pair_count; i++) {
            amble_vec3 place = vec3_scale(matrix_column(&first[joint_named(a, pairs[i][0])], 3), scale);
            worst =
                amb_max(worst, vec3_distance(place, matrix_column(&second[joint_named(b, pairs[i][1])], 3)));
        }
        free(first);
        free(second);
    }
    return worst;
}

static void an_fbx_take_matches_its_bvh_and_its_glb(void **state) {
    (void)state;
    const char *const in_bvh[][2] = {{"C_pelvis_JNT", "Hips"},
                                     {"C_head_JNT", "Head"},
                                     {"R_wrist_JNT", "RightHand"},
                                     {"L_foot_JNT", "LeftFoot"}};
    const char *const in_glb[][2] = {
        {"C_pelvis_JNT", "C_pelvis_JNT"}, {"R_wrist_JNT", "R_wrist_JNT"}, {"L_foot_JNT", "L_foot_JNT"}};
    amble_file *fbx = read_file(data_path("o3de/Run1.fbx"), NULL);
    amble_file *bvh = read_file(data_path("reference/o3de-Run1.bvh"), NULL);
    amble_file *glb = read_file(data_path("reference/o3de-Run1.glb"), NULL);
    /* The BVH leaves out the T-pose that the take starts with. */
    assert_near(worst_gap(&fbx->model, &bvh->model, in_bvh, COUNT_OF(in_bvh), 1, 1.0f / 30), 0, 0.02);
    assert_near(worst_gap(&fbx->model, &glb->model, in_glb, COUNT_OF(in_glb), 0.01f, 0), 0, 0.0002);
    amble_file_destroy(fbx);
    amble_file_destroy(bvh);
    amble_file_destroy(glb);
}

static void an_amc_take_matches_its_bvh(void **state) {
    (void)state;
    const char *const pairs[][2] = {{"root", "Hips"},       {"lfemur", "LeftUpLeg"}, {"ltoes", "LeftToeBase"},
                                    {"rfoot", "RightFoot"}, {"rwrist", "RightHand"}, {"head", "Head"}};
    amble_file *amc = read_file(data_path("cmu/127_25.amc"), NULL);
    amble_file *bvh = read_file(data_path("reference/cmu-127_25.bvh"), NULL);
    amble_rig_desc desc;
    amble_file_rig_defaults(amc, &desc, sizeof desc);
    assert_near(worst_gap(&amc->model, &bvh->model, pairs, COUNT_OF(pairs), desc.metres_per_unit * 100, 0), 0,
                0.02);
    amble_file_destroy(amc);
    amble_file_destroy(bvh);
}

/* Packing reorders and merges vertices, so meshes are compared by their surfaces' centres. */
static amble_vec3 surface_centre(const amble_mesh *mesh, const amble_matrix *pose) {
    amble_vec3 sum = VEC3_ZERO;
    float total = 0;
    for (int32_t i = 0; i < mesh->index_count; i += 3) {
        amble_vec3 a = skinned_vertex(mesh, pose, (int32_t)mesh->indices[i]);
        amble_vec3 b = skinned_vertex(mesh, pose, (int32_t)mesh->indices[i + 1]);
        amble_vec3 c = skinned_vertex(mesh, pose, (int32_t)mesh->indices[i + 2]);
        float area = vec3_length(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)));
        sum = vec3_add_scaled(sum, vec3_add(a, vec3_add(b, c)), area / 3);
        total += area;
    }
    return vec3_scale(sum, 1 / total);
}

static void a_packed_character_matches_its_plain_one(void **state) {
    (void)state;
    amble_file *plain = read_file(data_path("quaternius/AnimationLibrary_Godot_Standard.gltf"), NULL);
    amble_file *packed = read_file(data_path("reference/quaternius-meshopt.glb"), NULL);
    assert_int_equal(packed->model.clip_count, plain->model.clip_count);
    for (int32_t clip = 0; clip < plain->model.clip_count; clip++) {
        assert_string_equal(packed->model.clips[clip].name, plain->model.clips[clip].name);
        /* Packing resampled the clips at 30 frames a second. */
        float seconds = floorf(plain->model.clips[clip].seconds * 12) / 30;
        assert_near(vec3_distance(place_of(&plain->model, "DEF-hand.L", clip, seconds),
                                  place_of(&packed->model, "DEF-hand.L", clip, seconds)),
                    0, 0.003);
        amble_matrix *first = pose_of(&plain->model, clip, seconds);
        amble_matrix *second = pose_of(&packed->model, clip, seconds);
        assert_near(vec3_distance(surface_centre(plain->model.meshes, first),
                                  surface_centre(packed->model.meshes, second)),
                    0, 0.003);
        free(first);
        free(second);
    }
    amble_file_destroy(plain);
    amble_file_destroy(packed);
}

static size_t read_all(const char *folder, const char *pattern, bool may_refuse) {
    glob_t found = {0};
    (void)glob(format_text("%s/%s", folder, pattern), 0, NULL, &found);
    size_t loaded = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        amble_error error;
        amble_file *file = amble_file_read(found.gl_pathv[i], NULL, &error);
        if (!file && !may_refuse && error.status != AMBLE_ERROR_UNSUPPORTED) {
            fail_msg("%s", error.message);
        }
        assert_contains(file ? found.gl_pathv[i] : error.message, found.gl_pathv[i]);
        loaded += file != NULL;
        amble_file_destroy(file);
    }
    globfree(&found);
    return loaded;
}

static void every_take_and_character_loads(void **state) {
    (void)state;
    (void)data_path("awkward"); /* skips where only the everyday takes were fetched */
    const char *const patterns[] = {"*/*.bvh", "*/*.asf", "*/*.amc", "*/*.gltf", "*/*.glb", "*/*.vrm"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        assert_true(read_all(data_path("."), patterns[i], false) > 0);
    }
    assert_contains(refusal(data_path("awkward/fbx-6.1-ascii.fbx"), AMBLE_ERROR_UNSUPPORTED), "FBX 6");
    assert_true(read_all(data_path("."), "*/*.fbx", false) > 0);
}

static void each_of_assimps_test_models_loads_or_gets_a_sentence(void **state) {
    (void)state;
    const char *folder = "/usr/share/assimp/models";
    if (!file_exists(format_text("%s/BVH/01_01.bvh", folder))) {
        print_message("The package assimp-testmodels is not installed.\n");
        skip();
    }
    assert_true(read_all(folder, "BVH/*.bvh", false) > 0);
    assert_true(read_all(folder, "glTF*/*/*", true) + read_all(folder, "FBX/*", true) > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_fbx_take_matches_its_bvh_and_its_glb),
        cmocka_unit_test(an_amc_take_matches_its_bvh),
        cmocka_unit_test(a_packed_character_matches_its_plain_one),
        cmocka_unit_test(every_take_and_character_loads),
        cmocka_unit_test(each_of_assimps_test_models_loads_or_gets_a_sentence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
