/* Carrying poses between the figure and rigs of every shape. */
#include "base/matrix.h"
#include "support/bodies.h"

/* Written joints land on the figure's, read back as they were written, and agree with the matrices. */
static void check_pose(const test_body *body, const amble_rig *rig, const amb_pose *pose) {
    amble_transform joints[BODY_JOINTS];
    amble_matrix matrices[BODY_JOINTS], expected[BODY_JOINTS];
    amble_rig_info info = rig_info(rig);
    amb_rig_write_pose(rig, pose, AMB_WRITE_FINGERS, joints);
    amb_rig_write_matrices(rig, pose, AMB_WRITE_FINGERS, matrices);
    amble_skeleton_matrices(&info.skeleton, joints, expected);
    assert_memory_equal(matrices, expected, (size_t)body->count * sizeof *matrices);

    amb_pose read;
    amb_joints written, found;
    amb_rig_read_pose(rig, joints, &read);
    amb_figure_joints(amb_rig_build(rig), pose, &written);
    amb_figure_joints(amb_rig_build(rig), &read, &found);
    amble_matrix to_character = amb_matrix_from_transform(&info.to_character);
    for (int32_t role = 0; role < AMB_BODY_ROLES; role++) {
        if (info.roles[role] < 0) {
            continue;
        }
        amble_vec3 point = matrix_point(&to_character, matrix_column(&matrices[info.roles[role]], 3));
        assert_true(role == AMBLE_ROLE_HIPS || vec3_distance(point, written.positions[role]) < 2e-5f);
        /* The top of a short spine turns as the figure's top does. */
        bool top = role != AMBLE_ROLE_HIPS && role < AMBLE_ROLE_UPPER_CHEST && info.roles[role + 1] < 0;
        assert_near(
            angle_between(found.rotations[role], written.rotations[top ? AMBLE_ROLE_UPPER_CHEST : role]), 0,
            1e-4);
    }
    assert_near(vec3_distance(read.pelvis, pose->pelvis), 0, 2e-5);
    for (int32_t role = AMB_BODY_ROLES; role < AMB_FIGURE_ROLES; role++) {
        assert_true(info.roles[role] < 0 ||
                    angle_between(read.rotations[role], pose->rotations[role]) < 1e-4f);
    }
}

static void check_carries_any_pose(const test_body *body) {
    random_source random = {5};
    amble_rig_desc desc = body_desc(body);
    amble_rig *rig = create_rig(&desc);
    for (int32_t round = 0; round < 40; round++) {
        amb_pose pose = random_pose(&random, 2.5f);
        check_pose(body, rig, &pose);
    }
    amble_rig_release(rig);
}

static void check_with_any_axes(test_body body) {
    check_carries_any_pose(&body);
    body_scramble(&body, &(random_source){6});
    check_carries_any_pose(&body);
}

static void any_number_of_spine_and_neck_joints_carries_a_pose(void **state) {
    (void)state;
    body_names names = plain_names;
    names.trunk[4] = "Spine4";
    names.trunk[5] = "Spine5";
    for (int32_t spine = 5; spine >= 0; spine--) {
        test_body body = make_person(&names);
        body_insert(&body, "Neck2", body.roles[AMBLE_ROLE_HEAD], 0.5f);
        check_with_any_axes(body);
        body_names sparse = names;
        sparse.neck = sparse.arm[0] = sparse.leg[3] = NULL;
        check_with_any_axes(make_person(&sparse));
        names.trunk[spine] = NULL;
    }
}

static void scaled_ancestors_and_plain_nodes_carry_a_pose(void **state) {
    (void)state;
    test_body body = make_person(&plain_names);
    body_insert(&body, "Node", body.roles[AMBLE_ROLE_LEFT_UPPER_LEG], 0.4f);
    body_insert(&body, "Node", body.roles[AMBLE_ROLE_RIGHT_LOWER_ARM], 1);
    body_insert(&body, "Armature", body.roles[AMBLE_ROLE_HIPS], 0.2f);
    body.rest[0] = (amble_transform){{3, 1, -2}, quat_about(VEC3_X, AMB_PI / 2), {100, 100, 100}};
    body.rest[body.roles[AMBLE_ROLE_HIPS]].scale = (amble_vec3){0.01f, 0.01f, 0.01f};
    body.rest[body.roles[AMBLE_ROLE_HIPS]].translation.y = 0.001f;
    body.rest[body.count - 1].translation.y = 0.001f;
    check_with_any_axes(body);
}

static void negative_scales_carry_a_pose(void **state) {
    (void)state;
    for (uint32_t signs = 1; signs < 8; signs++) {
        test_body body = make_person(&plain_names);
        body_insert(&body, "LeftLowerArmTwist", body.roles[AMBLE_ROLE_LEFT_HAND], 0.5f);
        body_scramble(&body, &(random_source){signs});
        amble_vec3 scale = {signs & 1U ? -1 : 1, signs & 2U ? -1 : 1, signs & 4U ? -1 : 1};
        const char *flipped[] = {"top", "RightUpperLeg", "Chest", "LeftLowerArmTwist"};
        for (size_t index = 0; index < COUNT_OF(flipped); index++) {
            /* Its children are hung again where they were, so that only its own axes change. */
            int32_t joint = body_joint(&body, flipped[index]);
            test_body before = body;
            for (int32_t child = 0; child < body.count; child++) {
                if (before.parents[child] == joint) {
                    body_reparent(&body, child, -1);
                }
            }
            body.rest[joint].scale = scale;
            for (int32_t child = 0; child < body.count; child++) {
                if (before.parents[child] == joint) {
                    body_reparent(&body, child, joint);
                }
            }
        }

        check_carries_any_pose(&body);
    }
    test_body mirrored = make_person(&plain_names);
    mirrored.rest[0].scale.x = -1;
    check_carries_any_pose(&mirrored);
}

static void limbs_that_hang_from_other_joints_carry_a_pose(void **state) {
    (void)state;
    test_body body = make_person(&plain_names);
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        body_reparent(&body, body.roles[amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side)],
                      body.roles[AMBLE_ROLE_SPINE]);
        body_reparent(&body, body.roles[amb_sided(AMBLE_ROLE_LEFT_SHOULDER, side)],
                      body.roles[AMBLE_ROLE_NECK]);
        body_reparent(&body, body.roles[amb_sided(AMBLE_ROLE_LEFT_FOOT, side)], 0);
    }
    check_with_any_axes(body);
    body = make_person(&plain_names);
    body_reparent(&body, body.roles[AMBLE_ROLE_SPINE], 0);
    check_with_any_axes(body);
    body = make_person(&plain_names);
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        body_reparent(&body, body.roles[amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side)], -1);
        body_reparent(&body, body.roles[amb_sided(AMBLE_ROLE_LEFT_UPPER_ARM, side)], -1);
    }
    check_with_any_axes(body);
}

static void twist_is_shared_along_a_limb_and_moves_no_joint(void **state) {
    (void)state;
    test_body body = make_person(&plain_names);
    int32_t far = body_insert(&body, "LeftLowerArmTwist2", body.roles[AMBLE_ROLE_LEFT_HAND], 0.8f);
    int32_t near = body_insert(&body, "LeftLowerArmTwist1", far, 0.5f);
    int32_t beside = body_add(&body, "RightUpperArmTwist", body.roles[AMBLE_ROLE_RIGHT_UPPER_ARM],
                              (amble_vec3){-0.32f, 1.44f, -0.02f});
    amble_rig_desc desc = body_desc(&body);
    amble_rig *rig = create_rig(&desc);
    amb_pose pose = straight_pose(rig);
    pose.rotations[AMBLE_ROLE_LEFT_HAND] = pose.rotations[AMBLE_ROLE_RIGHT_UPPER_ARM] = quat_about(VEC3_X, 1);
    amble_matrix matrices[BODY_JOINTS];
    amb_rig_write_matrices(rig, &pose, 0, matrices);
    amble_rig_release(rig);
    assert_near(amb_quat_twist(amb_matrix_to_transform(&matrices[near]).rotation, VEC3_X), 0.4, 0.01);
    assert_near(amb_quat_twist(amb_matrix_to_transform(&matrices[far]).rotation, VEC3_X), 0.8, 0.01);
    assert_near(amb_quat_twist(amb_matrix_to_transform(&matrices[beside]).rotation, VEC3_X), 0.5, 0.01);

    body.rest[near].translation.z += 0.01f;
    body_insert(&body, "RightUpperLegTwist", body.roles[AMBLE_ROLE_RIGHT_LOWER_LEG], 0.5f);
    body_insert(&body, "RightLowerLegTwist", body.roles[AMBLE_ROLE_RIGHT_FOOT], 0.5f);
    check_with_any_axes(body);
}

static void joints_with_no_role_keep_their_rest_pose(void **state) {
    (void)state;
    test_body body = make_person(&plain_names);
    body_add(&body, "Tail", body.roles[AMBLE_ROLE_HIPS], (amble_vec3){0, 0.9f, -0.2f});
    body_insert(&body, "Spine1b", body.roles[AMBLE_ROLE_CHEST], 0.5f);
    amble_rig_desc desc = body_desc(&body);
    amble_rig *rig = create_rig(&desc);
    amb_pose pose = random_pose(&(random_source){7}, 1);
    amble_transform joints[BODY_JOINTS];
    amb_rig_write_pose(rig, &pose, 0, joints);
    amble_rig_release(rig);
    assert_memory_equal(&joints[0], &body.rest[0], sizeof *joints);
    assert_memory_equal(&joints[body.count - 2], &body.rest[body.count - 2], 2 * sizeof *joints);
}

static void travel_above_the_hips_is_read_and_other_translations_are_not(void **state) {
    (void)state;
    test_body body = make_person(&plain_names);
    amble_rig_desc desc = body_desc(&body);
    amble_rig *rig = create_rig(&desc);
    body.rest[0] = (amble_transform){{5, 0, 7}, quat_about(VEC3_Y, 1), {1, 1, 1}};
    body.rest[body.roles[AMBLE_ROLE_LEFT_LOWER_LEG]].translation.z += 0.1f;
    body.rest[body.roles[AMBLE_ROLE_HEAD]].translation.x += 0.1f;
    amb_pose pose;
    amb_rig_read_pose(rig, body.rest, &pose);
    amble_rig_release(rig);
    assert_near(vec3_distance(pose.pelvis, (amble_vec3){5, 0.94f, 7}), 0, 1e-5);
    for (int32_t role = 0; role < AMB_BODY_ROLES; role++) {
        assert_near(angle_between(pose.rotations[role], role == 0 ? body.rest[0].rotation : QUAT_IDENTITY), 0,
                    1e-5);
    }
}

static void an_extra_neck_joints_bend_is_read_into_the_neck(void **state) {
    (void)state;
    test_body body = make_person(&plain_names);
    int32_t extra = body_insert(&body, "Neck2", body.roles[AMBLE_ROLE_HEAD], 0.3f);
    amble_rig_desc desc = body_desc(&body);
    amble_rig *rig = create_rig(&desc);
    body.rest[extra].rotation = quat_about(VEC3_X, 0.5f);
    amb_pose pose;
    amb_joints joints;
    amb_rig_read_pose(rig, body.rest, &pose);
    amb_figure_joints(amb_rig_build(rig), &pose, &joints);
    amble_rig_release(rig);
    assert_near(angle_between(joints.rotations[AMBLE_ROLE_HEAD], body.rest[extra].rotation), 0, 1e-5);
    assert_near(vec3_distance(joints.positions[AMBLE_ROLE_HEAD],
                              body_point(&body, body.rest, body.roles[AMBLE_ROLE_HEAD])),
                0, 0.003);
}

static void fingers_relax_toward_the_palm_unless_the_pose_has_them(void **state) {
    (void)state;
    test_body body = make_person(&plain_names);
    body_scramble(&body, &(random_source){8});
    amble_rig_desc desc = body_desc(&body);
    amble_rig *rig = create_rig(&desc);
    amb_pose pose = straight_pose(rig);
    amble_transform joints[BODY_JOINTS];
    amb_rig_write_pose(rig, &pose, 0, joints);
    amble_rig_release(rig);
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        const int32_t *roles = body.roles + side * AMB_HAND_ROLES;
        float height = 1.43f;
        for (int32_t role = AMBLE_ROLE_LEFT_INDEX_DISTAL; role <= AMBLE_ROLE_LEFT_LITTLE_DISTAL; role += 3) {
            float next = body_point(&body, joints, roles[role]).y;
            assert_true(next < height && next > 1.39f);
            height = next;
        }
        int32_t thumb = roles[AMBLE_ROLE_LEFT_THUMB_DISTAL];
        assert_true(body_point(&body, joints, thumb).z < body_point(&body, body.rest, thumb).z - 0.01f);
    }
}

static void a_stance_is_kept_and_adjustments_are_laid_on_when_asked(void **state) {
    (void)state;
    test_body body = make_person(&plain_names), stance = body;
    amble_quat adjustments[BODY_JOINTS];
    amble_quat nod = quat_about(VEC3_X, 0.3f);
    int32_t head = body.roles[AMBLE_ROLE_HEAD];
    for (int32_t joint = 0; joint < body.count; joint++) {
        adjustments[joint] = joint == head ? nod : QUAT_IDENTITY;
    }
    stance.rest[body.roles[AMBLE_ROLE_NECK]].rotation = nod;
    amble_rig_desc desc = body_desc(&body);
    desc.stance = stance.rest;
    desc.adjustments = adjustments;
    amble_rig *rig = create_rig(&desc);
    assert_near(angle_between(amb_rig_stance(rig)->rotations[AMBLE_ROLE_NECK], nod), 0, 1e-5);
    amb_pose pose = straight_pose(rig);
    for (uint32_t flags = 0; flags <= AMB_WRITE_ADJUST; flags += AMB_WRITE_ADJUST) {
        amble_transform joints[BODY_JOINTS];
        amble_matrix matrices[BODY_JOINTS];
        amb_rig_write_pose(rig, &pose, flags, joints);
        amb_rig_write_matrices(rig, &pose, flags, matrices);
        assert_near(angle_between(joints[head].rotation, flags ? nod : QUAT_IDENTITY), 0, 1e-5);
        assert_near(angle_between(amb_matrix_to_transform(&matrices[head]).rotation, joints[head].rotation),
                    0, 1e-5);
    }
    amble_rig_release(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_spine_and_neck_joints_carries_a_pose),
        cmocka_unit_test(scaled_ancestors_and_plain_nodes_carry_a_pose),
        cmocka_unit_test(negative_scales_carry_a_pose),
        cmocka_unit_test(limbs_that_hang_from_other_joints_carry_a_pose),
        cmocka_unit_test(twist_is_shared_along_a_limb_and_moves_no_joint),
        cmocka_unit_test(joints_with_no_role_keep_their_rest_pose),
        cmocka_unit_test(travel_above_the_hips_is_read_and_other_translations_are_not),
        cmocka_unit_test(an_extra_neck_joints_bend_is_read_into_the_neck),
        cmocka_unit_test(fingers_relax_toward_the_palm_unless_the_pose_has_them),
        cmocka_unit_test(a_stance_is_kept_and_adjustments_are_laid_on_when_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
