/* What is the built-in level's own: refusals, many solids, memory and files. test_physics.c has its queries.
 */
#include "support/imports.h"
#include "support/site.h"

#include <stdlib.h>

static amble_triangles unit_box(amble_vec3 corners[8]) {
    box_corners((amble_vec3){-0.5f, -1, -0.5f}, (amble_vec3){0.5f, 0, 0.5f}, corners);
    amble_triangles box = block_triangles(corners);
    box.name = "crate";
    return box;
}

/* The height of the ground under a spot, or -100. */
static float ground_at(amble_level *level, double x, double z) {
    amble_physics physics;
    amble_level_get_physics(level, &physics, sizeof physics);
    amble_hit hit = {0};
    bool met = physics.cast_ray(physics.user, (amble_point){x, 10, z}, (amble_vec3){0, -20, 0}, &hit);
    return met ? 10 - 20 * hit.share : -100;
}

static void check_refused(amble_level *level, const amble_triangles *mesh, amble_status status,
                          const char *words) {
    amble_error error;
    assert_int_equal(amble_level_add(level, mesh, &error), 0);
    assert_int_equal(error.status, status);
    assert_contains(error.message, words);
}

static void a_bad_mesh_is_refused_by_name(void **state) {
    amble_level *level = ((site *)*state)->world;
    amble_vec3 corners[8];
    amble_triangles box = unit_box(corners);
    corners[4].y = NAN;
    check_refused(level, &box, AMBLE_ERROR_NOT_FINITE, "\"crate\", triangle 2: vertex 4 is not finite");
    corners[4].y = 1e30f;
    check_refused(level, &box, AMBLE_ERROR_RANGE, "\"crate\", triangle 2: vertex 4");
    box = unit_box(corners);
    box.vertex_count = 7;
    check_refused(level, &box, AMBLE_ERROR_RANGE, "\"crate\", triangle 2: there is no vertex 7");
    box = unit_box(corners);
    box.index_count = 4;
    check_refused(level, &box, AMBLE_ERROR_RANGE, "whole triangles");
    box = unit_box(corners);
    box.rotation.w = 0;
    check_refused(level, &box, AMBLE_ERROR_RANGE, "rotation");
    box.indices = NULL;
    check_refused(level, &box, AMBLE_ERROR_ARGUMENT, "null");
    check_refused(level, &(amble_triangles){0}, AMBLE_ERROR_ARGUMENT, "_defaults");
    check_refused(NULL, &box, AMBLE_ERROR_ARGUMENT, "null");
    assert_near(ground_at(level, 0, 0), -100, 0);
}

static void triangles_with_no_area_are_left_out(void **state) {
    amble_level *level = ((site *)*state)->world;
    const amble_vec3 vertices[] = {{-1, 1, 0}, {0, 1, 0}, {1, 1, 0}, {0, 0, 5}, {5, 0, -5}, {-5, 0, -5}};
    const uint32_t indices[] = {0, 1, 2, 1, 1, 1, 0, 2, 0, 3, 4, 5};
    amble_triangles mesh = {sizeof mesh, NULL, 6, 9, vertices, indices, {0, 0, 0}, QUAT_IDENTITY};
    amble_solid nothing = amble_level_add(level, &mesh, NULL);
    assert_near(ground_at(level, 0, 0), -100, 0);
    mesh.index_count = 12;
    assert_true(amble_level_add(level, &mesh, NULL) != 0);
    assert_int_equal(amble_level_move(level, nothing, (amble_point){1, 0, 0}, QUAT_IDENTITY, 1), AMBLE_OK);
    amble_physics physics = ((site *)*state)->physics;
    amble_hit hit;
    assert_true(
        physics.sweep_sphere(physics.user, (amble_point){0, 2.5, 0}, 0.5f, (amble_vec3){0, -4, 0}, &hit));
    assert_near(hit.share, 0.5, 1e-6);
    assert_false(physics.sweep_sphere(physics.user, (amble_point){0, (double)NAN, 0}, 1, VEC3_Y, &hit));
    assert_int_equal(amble_level_remove(level, nothing), AMBLE_OK);
}

static void a_bad_move_or_a_stale_id_changes_nothing(void **state) {
    amble_level *level = ((site *)*state)->world;
    amble_vec3 corners[8];
    amble_triangles box = unit_box(corners);
    amble_solid gone = amble_level_add(level, &box, NULL);
    assert_int_equal(amble_level_remove(level, gone), AMBLE_OK);
    amble_solid solid = amble_level_add(level, &box, NULL);
    amble_point up = {0, 1, 0};
    assert_int_equal(amble_level_remove(level, gone), AMBLE_ERROR_NOT_FOUND);
    assert_int_equal(amble_level_remove(level, 0), AMBLE_ERROR_NOT_FOUND);
    assert_int_equal(amble_level_move(level, gone, up, QUAT_IDENTITY, 1), AMBLE_ERROR_NOT_FOUND);
    assert_int_equal(amble_level_move(level, solid, up, QUAT_IDENTITY, -1), AMBLE_ERROR_RANGE);
    assert_int_equal(amble_level_move(level, solid, up, QUAT_IDENTITY, NAN), AMBLE_ERROR_NOT_FINITE);
    assert_int_equal(amble_level_move(NULL, solid, up, QUAT_IDENTITY, 1), AMBLE_ERROR_ARGUMENT);
    assert_near(ground_at(level, 0, 0), 0, 1e-5);
}

static void thousands_of_solids_come_move_and_go(void **state) {
    enum { SPOTS = 3000 };
    static amble_solid solids[SPOTS];
    static float heights[SPOTS];
    amble_level *level = ((site *)*state)->world;
    amble_vec3 corners[8];
    amble_triangles box = unit_box(corners);
    random_source random = {2};
    for (int32_t i = 0; i < 8 * SPOTS; i++) {
        int32_t spot = random_below(&random, SPOTS);
        int32_t row = spot / 50;
        box.position = (amble_point){2 * (spot % 50), (double)random_between(&random, -5, 5), 2 * row};
        assert_near(ground_at(level, box.position.x, box.position.z), solids[spot] ? heights[spot] : -100,
                    1e-5);
        heights[spot] = (float)box.position.y;
        if (!solids[spot]) {
            solids[spot] = amble_level_add(level, &box, NULL);
        } else if (random_below(&random, 3) > 0) {
            assert_int_equal(amble_level_move(level, solids[spot], box.position, QUAT_IDENTITY, 1), AMBLE_OK);
        } else {
            assert_int_equal(amble_level_remove(level, solids[spot]), AMBLE_OK);
            solids[spot] = 0;
        }
    }
}

static void seams_between_turned_and_distant_meshes_are_closed(void **state) {
    amble_level *level = ((site *)*state)->world;
    amble_vec3 corners[8];
    amble_triangles box = unit_box(corners);
    box.rotation = quat_about(VEC3_Y, 0.7f);
    amble_point start = {1e5, 0, -1e5};
    amble_vec3 along = quat_rotate(box.rotation, VEC3_X);
    for (int32_t i = 0; i < 20; i++) {
        box.position = point_add(start, vec3_scale(along, (float)i));
        assert_true(amble_level_add(level, &box, NULL) != 0);
    }
    for (int32_t i = 0; i < 2000; i++) {
        amble_vec3 seam = {(float)(i % 21) - 0.5f, 0, amb_clamp((float)i / 1500 - 0.6f, -0.5f, 0.5f)};
        amble_point spot = point_add(start, quat_rotate(box.rotation, seam));
        assert_near(ground_at(level, spot.x, spot.z), 0, 1e-5);
    }
}

static void heaped_and_strung_out_triangles_make_a_sound_tree(void **state) {
    enum { COUNT = 3000 };
    static amble_vec3 vertices[3 * COUNT];
    static uint32_t indices[3 * COUNT];
    float size = 1e8f;
    for (uint32_t i = 0; i < 3 * COUNT; i++) {
        const amble_vec3 corners[] = {{size, 0, 0}, {2 * size, 0, 0}, {size, 0, size}};
        vertices[i] = corners[i % 3];
        indices[i] = i;
        size *= i % 3 == 2 && size > 1e-12f ? 0.7f : 1;
    }
    amble_triangles mesh = {sizeof mesh, NULL,    3 * COUNT, 3 * COUNT,
                            vertices,    indices, {0, 0, 0}, QUAT_IDENTITY};
    amble_level *level = ((site *)*state)->world;
    assert_true(amble_level_add(level, &mesh, NULL) != 0);
    assert_near(ground_at(level, 0, 0), 0, 1e-5);
    assert_near(ground_at(level, 7, 1), 0, 1e-5);
}

static void refused_memory_leaves_it_whole_and_only_adding_allocates(void **state) {
    (void)state;
    amble_vec3 corners[8];
    amble_triangles box = unit_box(corners);
    for (size_t refuse_from = 2; refuse_from < 40; refuse_from++) {
        allocation_counter counter = {.refuse_from = refuse_from};
        amble_allocator allocator = counting_allocator(&counter);
        amble_level *level = amble_level_create(&allocator, NULL);
        amble_error error;
        amble_solid last = 0;
        box.position.y = 0;
        for (amble_solid added; (added = amble_level_add(level, &box, &error)) != 0;) {
            last = added;
            box.position.y += 1;
        }
        assert_int_equal(error.status, AMBLE_ERROR_MEMORY);
        size_t calls = counter.calls;
        assert_near(ground_at(level, 0, 0), last ? box.position.y - 1 : -100, 1e-5);
        for (int32_t i = 0; last && i < 3000; i++) {
            assert_int_equal(amble_level_move(level, last, (amble_point){i, 0, 0}, QUAT_IDENTITY, 1),
                             AMBLE_OK);
        }
        assert_near(ground_at(level, 2999, 0), last ? 0 : -100, 1e-5);
        assert_int_equal(counter.calls, calls);
        amble_level_destroy(level);
        assert_int_equal(counter.live_blocks, 0);
    }
}

static const char *write_floor_gltf(const char *name, float corner) {
    const float positions[] = {-1, 0, -1, -1, 0, 2, corner, 0, -1};
    gltf_builder gltf = {0};
    gltf_floats(&gltf, "VEC3", 3, positions, sizeof positions);
    return gltf_write(&gltf, name,
                      "'meshes': [{'name': 'slab', 'primitives': [{'attributes': {'POSITION': 0}}]}],"
                      "'nodes': [{'translation': [100, 1, 0], 'scale': [2, 2, 2], 'children': [1]},"
                      "{'translation': [0, 1, 0], 'mesh': 0}, {'translation': [0, -2, 0], 'mesh': 0}]");
}

static void a_file_gives_each_mesh_where_its_nodes_put_it(void **state) {
    amble_level *level = ((site *)*state)->world;
    amble_file *file = read_file(write_floor_gltf("floor", 2), NULL);
    const char *glb = scratch_path("floor.glb");
    assert_int_equal(amble_write_glb(glb, &file->model, NULL), AMBLE_OK);
    amble_file_destroy(file);
    const char *paths[] = {scratch_path("floor.gltf"), glb};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        amble_solid solid = amble_level_add_file(level, paths[i], NULL);
        assert_near(ground_at(level, 0, 0), -2, 1e-5);
        assert_near(ground_at(level, 98.1, -1.9), 3, 1e-5);
        assert_near(ground_at(level, 97.9, 0), -100, 0);
        assert_int_equal(amble_level_remove(level, solid), AMBLE_OK);
    }
}

static void an_fbx_is_scaled_to_metres(void **state) {
    (void)state;
    amble_file *file = read_text("leg.fbx", sample_fbx("", "0,0", NULL, 0));
    amble_triangles triangles;
    assert_int_equal(amble_file_get_triangles(file, &triangles, sizeof triangles, NULL), AMBLE_OK);
    assert_near(amble_file_metres_per_unit(file), 0.01, 1e-8);
    amble_matrix *rest = pose_of(&file->model, -1, 0);
    for (int32_t i = 0; i < triangles.vertex_count; i++) {
        amble_vec3 centimetres = skinned_vertex(&file->model.meshes[0], rest, i);
        assert_near(vec3_distance(triangles.vertices[i], vec3_scale(centimetres, 0.01f)), 0, 1e-6);
    }
    free(rest);
    amble_file_destroy(file);
}

static void a_file_that_is_no_level_is_refused_by_name(void **state) {
    amble_level *level = ((site *)*state)->world;
    const char *paths[] = {write_floor_gltf("broken", NAN), write_floor_gltf("vast", 1e20f),
                           scratch_path("absent.glb"), write_scratch_text("walk.bvh", sample_bvh)};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        amble_error error;
        assert_int_equal(amble_level_add_file(level, paths[i], &error), 0);
        assert_contains(error.message, paths[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_mesh_is_refused_by_name),
        cmocka_unit_test(triangles_with_no_area_are_left_out),
        cmocka_unit_test(a_bad_move_or_a_stale_id_changes_nothing),
        cmocka_unit_test(thousands_of_solids_come_move_and_go),
        cmocka_unit_test(seams_between_turned_and_distant_meshes_are_closed),
        cmocka_unit_test(heaped_and_strung_out_triangles_make_a_sound_tree),
        cmocka_unit_test(refused_memory_leaves_it_whole_and_only_adding_allocates),
        cmocka_unit_test(a_file_gives_each_mesh_where_its_nodes_put_it),
        cmocka_unit_test(an_fbx_is_scaled_to_metres),
        cmocka_unit_test(a_file_that_is_no_level_is_refused_by_name),
    };
    return run_on_back_end(&level_back_end, tests, COUNT_OF(tests)) != 0;
}
