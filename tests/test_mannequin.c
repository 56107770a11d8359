#include "support.h"

#include <amble/starter.h>

#include "base/matrix.h"
#include "rig/figure.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_JOINTS = 64 };

static int make_mannequin(void **state) {
    *state = amble_mannequin_create(NULL, NULL);
    return *state ? 0 : -1;
}

static int destroy_mannequin(void **state) {
    amble_mannequin_destroy(*state);
    return 0;
}

static int32_t joint_of(const amble_model *model, int32_t role) {
    for (int32_t joint = 0; joint < model->skeleton.joint_count; joint++) {
        if (strcmp(model->skeleton.names[joint], amble_role_name(role)) == 0) {
            return joint;
        }
    }
    fail();
    return 0;
}

static amble_vec3 rest_place(const amble_model *model, int32_t role) {
    amble_matrix matrices[MOST_JOINTS];
    amble_skeleton_matrices(&model->skeleton, model->skeleton.rest, matrices);
    return matrix_column(&matrices[joint_of(model, role)], 3);
}

/* The caller frees them. */
static amble_vec3 *skinned_positions(const amble_model *model, const amble_mesh *mesh,
                                     const amble_transform *joints) {
    amble_matrix matrices[MOST_JOINTS];
    amble_matrix bones[MOST_JOINTS];
    amble_skeleton_matrices(&model->skeleton, joints, matrices);
    amble_skinning_matrices(mesh, matrices, bones);
    amble_vec3 *positions = calloc((size_t)mesh->vertex_count, sizeof *positions);
    assert_non_null(positions);
    for (int32_t i = 0; i < mesh->vertex_count * 4; i++) {
        positions[i / 4] = vec3_add_scaled(
            positions[i / 4], matrix_point(&bones[mesh->bones[i]], mesh->positions[i / 4]), mesh->weights[i]);
    }
    return positions;
}

/* In cubic metres; negative for a surface that is inside out. */
static float posed_volume(const amble_model *model, const amble_mesh *mesh, const amble_transform *joints) {
    amble_vec3 *at = skinned_positions(model, mesh, joints);
    double volume = 0;
    for (const uint32_t *corner = mesh->indices; corner < mesh->indices + mesh->index_count; corner += 3) {
        volume += (double)vec3_dot(at[corner[0]], vec3_cross(at[corner[1]], at[corner[2]])) / 6;
    }
    free(at);
    return (float)volume;
}

static void it_stands_in_a_t_pose_with_a_joint_named_for_each_role(void **state) {
    const amble_model *model = *state;
    assert_int_equal(amble_skeleton_check(&model->skeleton, NULL), AMBLE_OK);
    assert_in_range(model->skeleton.joint_count, AMB_FIGURE_ROLES + 1, MOST_JOINTS);
    for (int32_t role = 0; role < AMB_FIGURE_ROLES; role++) {
        int32_t joint = joint_of(model, role);
        int32_t parent = (int32_t)amb_role_parents[role];
        assert_string_equal(model->skeleton.names[model->skeleton.parents[joint]],
                            parent < 0 ? "root" : amble_role_name(parent));
        assert_near(model->skeleton.rest[joint].rotation.w, 1, 0);
        assert_near(
            vec3_distance(vec3_mirror(rest_place(model, role)), rest_place(model, amb_role_twins[role])), 0,
            0);
    }
    amble_vec3 arm =
        vec3_sub(rest_place(model, AMBLE_ROLE_LEFT_HAND), rest_place(model, AMBLE_ROLE_LEFT_UPPER_ARM));
    amble_vec3 leg =
        vec3_sub(rest_place(model, AMBLE_ROLE_LEFT_UPPER_LEG), rest_place(model, AMBLE_ROLE_LEFT_FOOT));
    assert_near(arm.x, vec3_length(arm), 1e-6);
    assert_near(leg.y, vec3_length(leg), 1e-6);
    assert_near(leg.y, 0.85, 0.01);
}

static void it_is_as_tall_as_promised_on_soles_that_are_flat_from_heel_to_toes(void **state) {
    const amble_model *model = *state;
    float top = 0;
    float heel = 0;
    float tip = 0;
    for (const amble_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        for (int32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
            amble_vec3 at = mesh->positions[vertex];
            assert_true(at.y >= 0);
            top = amb_max(top, at.y);
            heel = at.y == 0 ? amb_min(heel, at.z) : heel;
            tip = at.y == 0 ? amb_max(tip, at.z) : tip;
        }
    }
    assert_near(top, 1.75, 0.005);
    assert_true(heel < rest_place(model, AMBLE_ROLE_LEFT_FOOT).z - 0.04f);
    assert_true(tip > rest_place(model, AMBLE_ROLE_LEFT_TOES).z + 0.04f);
}

static void its_rest_pose_skins_each_vertex_to_where_it_is(void **state) {
    const amble_model *model = *state;
    for (const amble_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        for (int32_t i = 0; i < mesh->vertex_count * 4; i++) {
            assert_true(mesh->weights[i] >= 0 && mesh->bones[i] < mesh->bone_count);
            assert_true(mesh->weights[i] > 0 || mesh->bones[i] == 0);
        }
        amble_vec3 *positions = skinned_positions(model, mesh, model->skeleton.rest);
        for (int32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
            assert_near(vec3_distance(positions[vertex], mesh->positions[vertex]), 0, 1e-6);
        }
        free(positions);
    }
}

static int compare_edges(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a;
    uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static void check_closed(const amble_mesh *mesh) {
    size_t count = (size_t)mesh->index_count;
    uint64_t *edges = calloc(count, sizeof *edges);
    assert_non_null(edges);
    for (size_t i = 0; i < count; i++) {
        assert_in_range(mesh->indices[i], 0, mesh->vertex_count - 1);
        edges[i] = (uint64_t)mesh->indices[i] << 32U | mesh->indices[i % 3 == 2 ? i - 2 : i + 1];
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    for (size_t i = 0; i < count; i++) {
        uint64_t reversed = edges[i] << 32U | edges[i] >> 32U;
        assert_true(i == 0 || edges[i] != edges[i - 1]);
        assert_non_null(bsearch(&reversed, edges, count, sizeof *edges, compare_edges));
    }
    free(edges);
}

static void its_surfaces_are_closed_and_face_outward(void **state) {
    const amble_model *model = *state;
    int32_t triangles = 0;
    for (const amble_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        check_closed(mesh);
        assert_true(posed_volume(model, mesh, model->skeleton.rest) > 0);
        int32_t highest = 0;
        for (int32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
            assert_near(vec3_length(mesh->normals[vertex]), 1, 1e-5);
            highest = mesh->positions[vertex].y > mesh->positions[highest].y ? vertex : highest;
        }
        assert_true(mesh->normals[highest].y > 0);
        triangles += mesh->index_count / 3;
    }
    assert_in_range(triangles, 1, 20000);
}

static void every_joint_carries_some_of_its_skin(void **state) {
    const amble_model *model = *state;
    for (int32_t role = 0; role < AMB_FIGURE_ROLES; role++) {
        int32_t joint = joint_of(model, role);
        float most = 0;
        for (const amble_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
            for (int32_t i = 0; i < mesh->vertex_count * 4; i++) {
                most = mesh->bone_joints[mesh->bones[i]] == joint ? amb_max(most, mesh->weights[i]) : most;
            }
        }
        assert_true(most > 0.5f);
    }
}

static void no_bend_or_twist_of_the_limbs_wrings_it_thin(void **state) {
    const amble_model *model = *state;
    random_source random = {7};
    amble_transform joints[MOST_JOINTS];
    memcpy(joints, model->skeleton.rest, (size_t)model->skeleton.joint_count * sizeof *joints);
    for (int round = 0; round < 10; round++) {
        for (int32_t role = AMBLE_ROLE_LEFT_SHOULDER; role < AMB_BODY_ROLES; role++) {
            if (role != AMBLE_ROLE_LEFT_TOES && role != AMBLE_ROLE_RIGHT_TOES) {
                joints[joint_of(model, role)].rotation = random_rotation(&random);
            }
        }
        for (const amble_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
            assert_near(posed_volume(model, mesh, joints) / posed_volume(model, mesh, model->skeleton.rest),
                        1, 0.005);
        }
    }
}

static void it_fails_cleanly_whichever_allocation_is_refused(void **state) {
    (void)state;
    amble_model *model = NULL;
    for (size_t refused = 1; !model; refused++) {
        allocation_counter counter = {.refuse_from = refused};
        amble_allocator allocator = counting_allocator(&counter);
        amble_error error = {0};
        model = amble_mannequin_create(&allocator, &error);
        assert_int_equal(error.status, model ? AMBLE_OK : AMBLE_ERROR_MEMORY);
        assert_int_equal(model != NULL, counter.calls < refused);
        amble_mannequin_destroy(model);
        assert_int_equal(counter.live_blocks, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stands_in_a_t_pose_with_a_joint_named_for_each_role),
        cmocka_unit_test(it_is_as_tall_as_promised_on_soles_that_are_flat_from_heel_to_toes),
        cmocka_unit_test(its_rest_pose_skins_each_vertex_to_where_it_is),
        cmocka_unit_test(its_surfaces_are_closed_and_face_outward),
        cmocka_unit_test(every_joint_carries_some_of_its_skin),
        cmocka_unit_test(no_bend_or_twist_of_the_limbs_wrings_it_thin),
        cmocka_unit_test(it_fails_cleanly_whichever_allocation_is_refused),
    };
    return cmocka_run_group_tests(tests, make_mannequin, destroy_mannequin);
}
