/* Reading the meshes, skins and colours of glTF. */
#include "support/imports.h"

#include "base/maths.h"

#include <stdlib.h>

static amble_file *read_changed(const char *old, const char *with) {
    return read_file(write_changed_gltf(old, with), NULL);
}

static amble_vec3 vertex_of(const amble_file *file, int32_t mesh, int32_t vertex) {
    assert_true(mesh < file->model.mesh_count);
    amble_matrix *pose = pose_of(&file->model, file->model.clip_count - 1, 1);
    amble_vec3 place = skinned_vertex(&file->model.meshes[mesh], pose, vertex);
    free(pose);
    return place;
}

static void a_skin_follows_its_joints_and_not_its_node(void **state) {
    (void)state;
    amble_file *file = read_file(write_sample_gltf("leg"), NULL);
    const amble_mesh *mesh = &file->model.meshes[0];
    assert_at(vertex_of(file, 0, 0), 0, 0, 0);
    assert_at(vertex_of(file, 0, 1), 1, 1, 0);
    assert_at(vertex_of(file, 0, 2), -1, 1, 0);
    assert_at(mesh->normals[1], 0, 0, 1);
    assert_near(mesh->color[1], 0.5, 0);
    assert_int_equal(mesh->image_size, 16);
    assert_memory_equal(mesh->image, "\x89PNG", 4);
    amble_file_destroy(file);
}

static void each_mesh_has_its_own_skin(void **state) {
    (void)state;
    amble_file *file = read_changed("9,9,9]}],\n'scenes':[{'nodes':[0,2]}],'skins':[",
                                    "9,9,9]},{'mesh':0,'skin':1}],'skins':[{'joints':[1,0]},");
    assert_at(vertex_of(file, 0, 0), 0, 1, 0);
    assert_at(vertex_of(file, 1, 0), 0, 0, 0);
    amble_file_destroy(file);
}

static void a_mesh_with_no_skin_rides_on_its_node_and_faces_out_when_mirrored(void **state) {
    (void)state;
    amble_file *file = read_changed("'skin':0", "'scale':[-1,1,1]");
    const uint32_t *corners = file->model.meshes[0].indices;
    assert_at(vertex_of(file, 0, 1), 8, 9, 9);
    amble_vec3 first = vertex_of(file, 0, (int32_t)corners[0]);
    amble_vec3 facing = vec3_cross(vec3_sub(vertex_of(file, 0, (int32_t)corners[1]), first),
                                   vec3_sub(vertex_of(file, 0, (int32_t)corners[2]), first));
    assert_at(facing, 0, 0, 2);
    amble_file_destroy(file);
}

static void meshes_outside_the_scene_or_not_asked_for_are_left_out(void **state) {
    (void)state;
    amble_file *file = read_changed("'nodes':[0,2]", "'nodes':[0]");
    assert_int_equal(file->model.mesh_count, 0);
    amble_file_destroy(file);

    amble_import_desc desc;
    amble_import_defaults(&desc, sizeof desc);
    desc.meshes = false;
    file = read_file(write_changed_gltf("'POSITION':0", "'POSITION':99"), &desc);
    assert_int_equal(file->model.mesh_count, 0);
    assert_int_equal(file->model.clip_count, 1);
    amble_file_destroy(file);
}

static void quantized_strips_and_fans_become_triangles_with_their_colours(void **state) {
    (void)state;
    const int8_t positions[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, -2};
    const uint16_t colors[] = {0, 0, 0, 65535, 0, 13107, 0, 0, 0, 0, 0, 0};
    gltf_builder gltf = {0};
    gltf_array(&gltf, positions, sizeof positions, "'componentType':5120,'type':'VEC3','count':4");
    gltf_array(&gltf, colors, sizeof colors,
               "'componentType':5123,'normalized':true,'type':'VEC3','count':4");
    amble_file *file = read_file(
        gltf_write(
            &gltf, "strips",
            "'nodes':[{'mesh':0}],'meshes':[{'primitives':["
            "{'mode':5,'attributes':{'POSITION':0,'COLOR_0':1}},{'mode':6,'attributes':{'POSITION':0}},"
            "{'mode':1,'attributes':{'POSITION':0}}]}]"),
        NULL);
    const uint32_t strip[] = {0, 1, 2, 1, 3, 2};
    const uint32_t fan[] = {1, 2, 0, 2, 3, 0};
    const float color[] = {1, 0, 0.2f, 1};
    assert_int_equal(file->model.mesh_count, 2);
    assert_memory_equal(file->model.meshes[0].indices, strip, sizeof strip);
    assert_memory_equal(file->model.meshes[1].indices, fan, sizeof fan);
    assert_memory_equal(file->model.meshes[0].colors + 4, color, sizeof color);
    assert_at(vertex_of(file, 0, 3), 1, 1, -2);
    assert_contains(warnings_of(file), "lines were left out");
    amble_file_destroy(file);
}

static void the_four_strongest_of_eight_bones_are_kept(void **state) {
    (void)state;
    const float positions[9] = {0};
    const float bones[2][12] = {{0, 1, 2, 3}, {4, 5, 0, 0}};
    const float weights[2][12] = {{0.2f, 0.05f, 0.2f, 0.15f}, {0.2f, 0.2f, 0, 0}};
    gltf_builder gltf = {0};
    gltf_floats(&gltf, "VEC3", 3, positions, sizeof positions);
    for (size_t set = 0; set < 2; set++) {
        gltf_floats(&gltf, "VEC4", 3, bones[set], sizeof bones[set]);
        gltf_floats(&gltf, "VEC4", 3, weights[set], sizeof weights[set]);
    }
    amble_file *file = read_file(
        gltf_write(&gltf, "eight",
                   "'nodes':[{'mesh':0,'skin':0},{'translation':[9,0,0]},{},{'translation':[9,0,0]},{},"
                   "{'translation':[0,4,0]}],'skins':[{'joints':[0,1,2,3,4,5]}],'meshes':[{'primitives':[{'"
                   "attributes':"
                   "{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,'JOINTS_1':3,'WEIGHTS_1':4}}]}]"),
        NULL);
    assert_at(vertex_of(file, 0, 0), 0, 1, 0);
    assert_near(file->model.meshes[0].weights[4], 1, 0);
    amble_file_destroy(file);
}

static void a_texture_transform_is_laid_on_the_uvs(void **state) {
    (void)state;
    amble_file *file = read_changed("'index':0", "'index':0,'extensions':{'KHR_texture_transform':"
                                                 "{'offset':[0,1],'rotation':1.5707963,'scale':[0.5,0.25]}}");
    const float expected[] = {0, 1, 0, 0.5f, 0.25f, 1};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_near(file->model.meshes[0].uvs[i], expected[i], 1e-6);
    }
    amble_file_destroy(file);
}

static void a_webp_texture_is_passed_on(void **state) {
    (void)state;
    write_scratch_text("files/skin.webp", "RIFF....WEBPVP8 ");
    amble_file *file =
        read_changed("{'source':0}],'images':[",
                     "{'extensions':{'EXT_texture_webp':{'source':0}}}],'images':[{'uri':'skin.webp'},");
    assert_memory_equal(file->model.meshes[0].image, "RIFF....WEBP", 12);
    amble_file_destroy(file);
}

static void a_bad_texture_never_stops_the_mesh_or_the_motion(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {"'images':[", "'images':[{'uri':'gone.png'},", "gone.png"},
        {"'images':[", "'images':[{'uri':'../skin.png'},", "outside_folder"},
        {"iVBOR", "AAAAA", "not PNG, JPEG or WebP"},
        {"iVBOR", "i!BOR", "images[0]: character 2"},
        {"{'source':0}", "{'extensions':{'KHR_texture_basisu':{'source':0}}}", "KHR_texture_basisu"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        amble_file *file = read_changed(cases[i][0], cases[i][1]);
        assert_contains(warnings_of(file), cases[i][2]);
        assert_null(file->model.meshes[0].image);
        assert_at(vertex_of(file, 0, 2), -1, 1, 0);
        amble_file_destroy(file);
    }
}

static void draco_is_named_and_the_motion_still_reads(void **state) {
    (void)state;
    const char *json = read_whole_file(write_changed_gltf("'bufferView':0,", ""), NULL);
    amble_file *file = read_text(
        "files/draco.gltf",
        replaced(json, "\"indices\"", "\"extensions\":{\"KHR_draco_mesh_compression\":{}},\"indices\""));
    assert_contains(warnings_of(file), "Draco");
    assert_int_equal(file->model.mesh_count, 0);
    assert_int_equal(file->model.clip_count, 1);
    amble_file_destroy(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_skin_follows_its_joints_and_not_its_node),
        cmocka_unit_test(each_mesh_has_its_own_skin),
        cmocka_unit_test(a_mesh_with_no_skin_rides_on_its_node_and_faces_out_when_mirrored),
        cmocka_unit_test(meshes_outside_the_scene_or_not_asked_for_are_left_out),
        cmocka_unit_test(quantized_strips_and_fans_become_triangles_with_their_colours),
        cmocka_unit_test(the_four_strongest_of_eight_bones_are_kept),
        cmocka_unit_test(a_texture_transform_is_laid_on_the_uvs),
        cmocka_unit_test(a_webp_texture_is_passed_on),
        cmocka_unit_test(a_bad_texture_never_stops_the_mesh_or_the_motion),
        cmocka_unit_test(draco_is_named_and_the_motion_still_reads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
