/* Writing GLB, and writing any file whole or not at all. */
#include "support/imports.h"

#include "base/matrix.h"
#include "files.h"

#include <stdlib.h>
#include <string.h>

/* Runs the Khronos validator where it is installed; the round trips hold without it. */
static void assert_valid(const char *path) {
    if (file_exists(source_path("node_modules/gltf-validator/package.json"))) {
        program_result result =
            run_command((const char *const[]){"node", source_path("scripts/validate-glb.mjs"), path, NULL});
        assert_contains(result.out, ": 0 errors");
    } else {
        print_message("gltf-validator is not installed, so the file was only read back.\n");
    }
}

static amble_file *round_trip(const amble_model *model) {
    const char *path = scratch_path("out.glb");
    amble_error error;
    if (amble_write_glb(path, model, &error) != AMBLE_OK) {
        fail_msg("%s", error.message);
    }
    assert_valid(path);
    amble_file *file = read_file(path, NULL);
    assert_int_equal(file->model.clip_count, model->clip_count);
    assert_int_equal(file->model.mesh_count, model->mesh_count);
    return file;
}

static void assert_skins_alike(const amble_model *a, const amble_model *b, float seconds) {
    amble_matrix *first = pose_of(a, a->clip_count - 1, seconds);
    amble_matrix *second = pose_of(b, a->clip_count - 1, seconds);
    for (int32_t i = 0; i < a->mesh_count; i++) {
        const amble_mesh *mesh = &a->meshes[i];
        assert_int_equal(b->meshes[i].vertex_count, mesh->vertex_count);
        assert_memory_equal(b->meshes[i].indices, mesh->indices,
                            (size_t)mesh->index_count * sizeof(uint32_t));
        assert_int_equal(b->meshes[i].image_size, mesh->image_size);
        assert_memory_equal(b->meshes[i].image, mesh->image, mesh->image_size);
        for (int32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
            amble_vec3 place = skinned_vertex(mesh, first, vertex);
            assert_near(vec3_distance(place, skinned_vertex(&b->meshes[i], second, vertex)), 0,
                        1e-5f * (1 + vec3_length(place)));
        }
    }
    free(first);
    free(second);
}

static void every_character_comes_back_skinned_the_same(void **state) {
    (void)state;
    const char *const characters[] = {"awkward/CesiumMan.glb",
                                      "awkward/Fox.glb",
                                      "awkward/RiggedFigure.glb",
                                      "awkward/cryptovoxels.vrm",
                                      "kaykit/Knight.glb",
                                      "kenney/vehicle-motorcycle.glb",
                                      "mesh2motion/horse-animations.glb",
                                      "mesh2motion/human-female.glb",
                                      "mesh2motion/human-male.glb",
                                      "valid/Asian_M_1_Casual.glb",
                                      "quaternius/AnimationLibrary_Godot_Standard.gltf",
                                      "reference/quaternius-meshopt.glb"};
    enum { MOST_JOINTS = 100 };
    const float times[] = {0, 1};
    random_source random = {3};
    for (size_t i = 0; i < COUNT_OF(characters); i++) {
        amble_file *file = read_file(data_path(characters[i]), NULL);
        amble_model model = file->model;
        amble_quat keys[MOST_JOINTS][2];
        amble_track tracks[MOST_JOINTS];
        amble_clip clip = {"tumble", 1, amb_min_int(model.skeleton.joint_count, MOST_JOINTS), tracks};
        for (int32_t joint = 0; joint < clip.track_count; joint++) {
            keys[joint][0] = random_rotation(&random);
            keys[joint][1] = random_rotation(&random);
            tracks[joint] = (amble_track){joint, AMBLE_CHANNEL_ROTATION,    AMBLE_INTERPOLATION_LINEAR, 2,
                                          times, (const float *)keys[joint]};
        }
        model.clips = &clip;
        model.clip_count = 1;
        amble_file *again = round_trip(&model);
        assert_skins_alike(&model, &again->model, 0.3f);
        amble_file_destroy(file);
        amble_file_destroy(again);
    }
}

static void a_take_keeps_its_joints_and_its_frames(void **state) {
    (void)state;
    amble_file *file = read_text("walk.bvh", sample_bvh);
    amble_file *again = round_trip(&file->model);
    assert_int_equal(joint_named(&again->model, "Knee"), 1);
    assert_string_equal(again->model.clips[0].name, "walk");
    assert_at(place_of(&again->model, "Knee_end", 0, 1.0f / 30), 1, 90.5f, -70.5f);
    amble_file_destroy(file);
    amble_file_destroy(again);
}

static void a_mesh_that_gltf_would_not_allow_is_tidied(void **state) {
    (void)state;
    const char *const names[] = {"quote\" \xFF\n", NULL};
    const int32_t parents[] = {-1, -1};
    const amble_transform rest[] = {{{1, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}},
                                    {{0, 2, 0}, {0, 1, 0, 0}, {-1, 2, 1}}};
    const amble_vec3 positions[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const float colors[12] = {2, -1, 0, 1};
    const uint16_t bones[] = {0, 0, 1, 2, 2, 1, 1, 1, 1, 0, 0, 0};
    const float weights[] = {0.25f, 0.25f, 0.25f, 0.25f, 1, 0, 0, 0, 0.5f, 0.5f, 0, 0};
    const uint32_t indices[] = {0, 1, 2};
    const int32_t bone_joints[] = {0, 1, 1};
    const amble_matrix binds[] = {MATRIX_IDENTITY, MATRIX_IDENTITY, amb_matrix_from_transform(&rest[0])};
    const amble_mesh mesh = {.vertex_count = 3,
                             .index_count = 3,
                             .bone_count = 3,
                             .positions = positions,
                             .normals = positions,
                             .colors = colors,
                             .bones = bones,
                             .weights = weights,
                             .indices = indices,
                             .bone_joints = bone_joints,
                             .inverse_binds = binds,
                             .color = {3, 1, 1, 1}};
    const amble_model model = {{2, names, parents, rest}, 1, 0, &mesh, NULL};
    amble_file *again = round_trip(&model);
    assert_skins_alike(&model, &again->model, 0);
    assert_string_equal(again->model.skeleton.names[0], "quote\" \xC3\xBF\n");
    amble_file_destroy(again);
}

static void a_clip_that_gltf_would_not_allow_is_tidied(void **state) {
    (void)state;
    const float times[] = {0, 1, 1, 2};
    const float early[] = {-1, 0};
    const float values[] = {0, 0, 0, 1, 0, 0, 5, 0, 0, 6, 0, 0};
    const amble_track tracks[] = {
        {0, AMBLE_CHANNEL_TRANSLATION, AMBLE_INTERPOLATION_STEP, 2, times, values},
        {0, AMBLE_CHANNEL_TRANSLATION, AMBLE_INTERPOLATION_LINEAR, 4, times, values},
        {0, AMBLE_CHANNEL_TRANSLATION, AMBLE_INTERPOLATION_CUBIC, 1, times, values},
        {0, AMBLE_CHANNEL_ROTATION, AMBLE_INTERPOLATION_LINEAR, 2, early, values}};
    const amble_clip clips[] = {
        {"jump", 2, 2, tracks}, {"one", 0, 1, tracks + 2}, {"early", 0, 1, tracks + 3}, {NULL, 3, 0, NULL}};
    const amble_model model = {
        {1, (const char *const[]){"a"}, &(int32_t){-1}, &TRANSFORM_IDENTITY}, 0, 4, NULL, clips};
    amble_file *again = round_trip(&model);
    assert_at(place_of(&again->model, "a", 0, 0.5f), 0.5f, 0, 0);
    assert_at(place_of(&again->model, "a", 0, 1.5f), 5.5f, 0, 0);
    assert_at(place_of(&again->model, "a", 1, 0), 1, 0, 0);
    assert_near(again->model.clips[2].seconds, 1, 0);
    assert_near(again->model.clips[3].seconds, 3, 0);
    amble_file_destroy(again);
}

static void a_broken_model_leaves_the_earlier_file_whole(void **state) {
    (void)state;
    amble_file *file = read_file(write_sample_gltf("leg"), NULL);
    const char *path = write_scratch_text("earlier.glb", "earlier");
    amble_model model = file->model;
    amble_mesh mesh = model.meshes[0];
    mesh.vertex_count = 2;
    model.meshes = &mesh;
    amble_error error;
    assert_int_equal(amble_write_glb(path, &model, &error), AMBLE_ERROR_RANGE);
    assert_contains(error.message, "Mesh 0 has a triangle with a vertex that is not there");
    assert_string_equal(read_whole_file(path, NULL), "earlier");
    assert_int_equal(amble_write_glb(format_text("%s/none/out.glb", scratch_folder()), &file->model, &error),
                     AMBLE_ERROR_FILE);
    assert_contains(error.message, "none/out.glb: cannot be written");
    amble_file_destroy(file);
}

static void an_output_replaces_its_file_only_when_committed(void **state) {
    (void)state;
    const char *path = write_scratch_text("trace.txt", "earlier");
    amb_output abandoned;
    amb_output committed;
    assert_int_equal(amb_output_open(&abandoned, path, NULL), AMBLE_OK);
    assert_int_equal(amb_output_open(&committed, path, NULL), AMBLE_OK);
    fputs("abandoned", abandoned.stream);
    fputs("committed", committed.stream);
    amb_output_abandon(&abandoned);
    assert_string_equal(read_whole_file(path, NULL), "earlier");
    assert_int_equal(amb_output_commit(&committed, NULL), AMBLE_OK);
    assert_string_equal(read_whole_file(path, NULL), "committed");
    assert_false(file_exists(abandoned.temporary) || file_exists(committed.temporary));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_character_comes_back_skinned_the_same),
        cmocka_unit_test(a_take_keeps_its_joints_and_its_frames),
        cmocka_unit_test(a_mesh_that_gltf_would_not_allow_is_tidied),
        cmocka_unit_test(a_clip_that_gltf_would_not_allow_is_tidied),
        cmocka_unit_test(a_broken_model_leaves_the_earlier_file_whole),
        cmocka_unit_test(an_output_replaces_its_file_only_when_committed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
