/* Units, axes, the reference pose and the build. */
#include "base/matrix.h"
#include "support/bodies.h"

static void turn(test_body *body, amble_role left, amble_vec3 axis, float degrees) {
    amble_quat rotation = quat_about(axis, degrees * AMB_DEGREE);
    amble_quat *own = &body->rest[body->roles[left]].rotation;
    amble_quat *twin = &body->rest[body->roles[amb_role_twins[left]]].rotation;
    *own = quat_mul(*own, rotation);
    *twin = quat_mul(*twin, quat_mirror(rotation));
}

/* The rig's T-pose, in the character's space, has every joint where the upright person has it. */
static void check_straightens_to(const test_body *person, const test_body *body, const amble_rig *rig,
                                 float tolerance) {
    amble_transform joints[BODY_JOINTS];
    amb_pose pose = straight_pose(rig);
    pose.pelvis.y = 0.94f;
    amb_rig_write_pose(rig, &pose, AMB_WRITE_FINGERS, joints);
    amble_matrix to_character = amb_matrix_from_transform(amb_rig_to_character(rig));
    for (int32_t role = 0; role < AMB_FIGURE_ROLES; role++) {
        if (person->roles[role] >= 0) {
            amble_vec3 point = matrix_point(&to_character, body_point(body, joints, body->roles[role]));
            float miss = vec3_distance(point, body_point(person, person->rest, person->roles[role]));
            if (!(miss < tolerance)) {
                fail_msg("%s is %g m out", amble_role_name(role), (double)miss);
            }
        }
    }
}

static void check_rest_straightens(test_body body) {
    test_body person = make_person(&plain_names);
    body_scramble(&body, &(random_source){3});
    amble_rig_desc desc = body_desc(&body);
    amble_rig *rig = create_rig(&desc);
    assert_int_equal(rig_info(rig).reference, AMBLE_REFERENCE_REST);
    check_straightens_to(&person, &body, rig, 1e-3f);
    amble_rig_release(rig);
}

static void a_well_made_rig_needs_no_change_of_space(void **state) {
    (void)state;
    test_body body = make_person(&plain_names);
    amble_rig_desc desc = body_desc(&body);
    amble_rig *rig = create_rig(&desc);
    amble_rig_info info = rig_info(rig);
    const amb_build *build = amb_rig_build(rig);
    assert_true(vec3_length(info.to_character.translation) == 0 && info.to_character.rotation.w == 1 &&
                info.to_character.scale.x == 1);
    assert_int_equal(info.warning_count, 0);
    assert_near(info.leg_length, 0.86, 1e-5);
    assert_near(info.height, 1.76, 0.02);
    assert_near(build->offsets[AMBLE_ROLE_HIPS].y, 0.94, 1e-5);
    assert_near(vec3_distance(build->sole.heel, (amble_vec3){0, -0.08f, -0.07f * 0.86f}), 0, 1e-5);
    assert_near(vec3_distance(build->sole.ball, (amble_vec3){0, -0.06f, 0.13f}), 0, 1e-5);
    assert_null(amb_rig_stance(rig));
    amble_rig_release(rig);
}

static void units_and_axes_are_found_from_the_body(void **state) {
    (void)state;
    const float units[] = {1, 0.01f, 0.001f, 0.0254f, 0.0254f / 0.45f};
    const struct {
        amble_vec3 turn;
        amble_axis up, forward;
    } spaces[] = {{{0, 0, 0}, AMBLE_AXIS_Y, AMBLE_AXIS_Z},
                  {{0, AMB_PI, 0}, AMBLE_AXIS_Y, AMBLE_AXIS_MINUS_Z},
                  {{0, AMB_PI / 2, 0}, AMBLE_AXIS_Y, AMBLE_AXIS_X},
                  {{AMB_PI / 2, 0, 0}, AMBLE_AXIS_Z, AMBLE_AXIS_MINUS_Y},
                  {{0, 0.5f, 0}, AMBLE_AXIS_Y, AMBLE_AXIS_Z}};
    const test_body person = make_person(&plain_names);
    for (size_t index = 0; index < COUNT_OF(units) * COUNT_OF(spaces); index++) {
        size_t space = index / COUNT_OF(units);
        float unit = units[index % COUNT_OF(units)];
        test_body body = person;
        body.rest[0] = (amble_transform){
            VEC3_ZERO, amb_quat_from_vector(spaces[space].turn), {1 / unit, 1 / unit, 1 / unit}};
        amble_rig_desc desc = body_desc(&body);
        amble_rig *rig = create_rig(&desc);
        amble_rig_info info = rig_info(rig);
        assert_true(info.metres_per_unit == unit);
        assert_int_equal(info.up, spaces[space].up);
        assert_int_equal(info.forward, spaces[space].forward);
        check_straightens_to(&person, &body, rig, 1e-4f);
        amble_rig_release(rig);
    }
}

static void an_odd_unit_gives_a_persons_size_unless_one_is_given(void **state) {
    (void)state;
    test_body body = make_person(&plain_names);
    body.rest[0].scale = (amble_vec3){7, 7, 7};
    amble_rig_desc desc = body_desc(&body);
    amble_rig *found = create_rig(&desc);
    desc.metres_per_unit = 0.5f;
    amble_rig *given = create_rig(&desc);
    assert_near(rig_info(found).leg_length, 0.86, 0.03);
    assert_contains(rig_info(found).warnings[0], "metres_per_unit");
    assert_near(rig_info(given).leg_length, 3.5 * 0.86, 1e-4);
    assert_true(amb_rig_id(found) != amb_rig_id(given));
    amble_rig_release(found);
    amble_rig_release(given);
}

static void a_rest_pose_with_its_hips_at_the_origin_is_lifted_to_the_floor(void **state) {
    (void)state;
    test_body body = make_person(&plain_names);
    body.rest[body.roles[AMBLE_ROLE_HIPS]].translation = VEC3_ZERO;
    amble_rig_desc desc = body_desc(&body);
    amble_rig *rig = create_rig(&desc);
    assert_near(amb_rig_to_character(rig)->translation.y, 0.99, 0.01);
    amble_rig_release(rig);
}

static void an_a_pose_with_bent_joints_is_straightened(void **state) {
    (void)state;
    test_body body = make_person(&plain_names);
    turn(&body, AMBLE_ROLE_LEFT_UPPER_ARM, VEC3_Z, -50);
    check_rest_straightens(body);
    turn(&body, AMBLE_ROLE_LEFT_UPPER_ARM, VEC3_X, 30);
    turn(&body, AMBLE_ROLE_LEFT_LOWER_ARM, VEC3_Y, -35);
    turn(&body, AMBLE_ROLE_LEFT_HAND, VEC3_X, -60);
    turn(&body, AMBLE_ROLE_LEFT_HAND, VEC3_Z, 15);
    turn(&body, AMBLE_ROLE_LEFT_INDEX_INTERMEDIATE, VEC3_Z, -40);
    turn(&body, AMBLE_ROLE_LEFT_UPPER_LEG, VEC3_Y, 20);
    turn(&body, AMBLE_ROLE_LEFT_UPPER_LEG, VEC3_X, -15);
    turn(&body, AMBLE_ROLE_LEFT_LOWER_LEG, VEC3_X, 30);
    turn(&body, AMBLE_ROLE_LEFT_FOOT, VEC3_X, -15);
    check_rest_straightens(body);
}

static void soles_stay_flat_whether_legs_stand_wide_or_were_swung_out(void **state) {
    (void)state;
    test_body wide = make_person(&plain_names), swung = wide;
    turn(&wide, AMBLE_ROLE_LEFT_UPPER_LEG, VEC3_Z, 16);
    turn(&wide, AMBLE_ROLE_LEFT_FOOT, VEC3_Z, -16);
    wide.rest[0].translation.y = -0.033f;
    check_rest_straightens(wide);
    turn(&swung, AMBLE_ROLE_LEFT_UPPER_LEG, VEC3_Z, 20);
    swung.rest[0].translation.y = -1;
    check_rest_straightens(swung);
}

static void an_elbow_bends_about_the_hinge_that_the_rest_pose_shows(void **state) {
    (void)state;
    test_body body = make_person(&plain_names);
    turn(&body, AMBLE_ROLE_LEFT_UPPER_ARM, VEC3_X, 40);
    turn(&body, AMBLE_ROLE_LEFT_LOWER_ARM, VEC3_Y, -30);
    amble_rig_desc desc = body_desc(&body);
    amble_rig *rig = create_rig(&desc);
    turn(&body, AMBLE_ROLE_LEFT_LOWER_ARM, VEC3_Y, -60);
    amb_pose pose;
    amb_rig_read_pose(rig, body.rest, &pose);
    assert_near(angle_between(pose.rotations[AMBLE_ROLE_LEFT_LOWER_ARM], quat_about(VEC3_Y, -AMB_PI / 2)), 0,
                1e-3);
    assert_near(angle_between(pose.rotations[AMBLE_ROLE_RIGHT_LOWER_ARM], quat_about(VEC3_Y, AMB_PI / 2)), 0,
                1e-3);
    amble_rig_release(rig);
}

/* A clip with a translation and a rotation track on every joint. */
enum { KEYS = 4 };

typedef struct keyed_clip {
    amble_clip clip;
    amble_track tracks[2 * BODY_JOINTS];
    amble_vec3 translations[BODY_JOINTS][KEYS];
    amble_quat rotations[BODY_JOINTS][KEYS];
} keyed_clip;

/* It stands with its arms down for two seconds, then squats and raises its forearms. */
static void key_stand_and_squat(keyed_clip *keyed, const test_body *person) {
    static const float times[KEYS] = {0, 2, 2.3f, 4};
    test_body stand = *person;
    turn(&stand, AMBLE_ROLE_LEFT_UPPER_ARM, VEC3_Z, -80);
    test_body squat = stand;
    turn(&squat, AMBLE_ROLE_LEFT_LOWER_ARM, VEC3_Y, -90);
    turn(&squat, AMBLE_ROLE_LEFT_UPPER_LEG, VEC3_X, -70);
    turn(&squat, AMBLE_ROLE_LEFT_LOWER_LEG, VEC3_X, 90);
    turn(&squat, AMBLE_ROLE_LEFT_FOOT, VEC3_X, -20);
    turn(&squat, AMBLE_ROLE_SPINE, VEC3_X, 20);
    squat.rest[squat.roles[AMBLE_ROLE_HIPS]].translation.y -= 0.31f;
    squat.rest[squat.roles[AMBLE_ROLE_HIPS]].translation.z -= 0.26f;
    body_scramble(&stand, &(random_source){4});
    body_scramble(&squat, &(random_source){4});
    for (int32_t joint = 0; joint < person->count; joint++) {
        for (int32_t key = 0; key < KEYS; key++) {
            keyed->translations[joint][key] = (key < 2 ? &stand : &squat)->rest[joint].translation;
            keyed->rotations[joint][key] = (key < 2 ? &stand : &squat)->rest[joint].rotation;
        }
        keyed->tracks[2 * joint] =
            (amble_track){joint, AMBLE_CHANNEL_TRANSLATION,       AMBLE_INTERPOLATION_LINEAR, KEYS,
                          times, &keyed->translations[joint][0].x};
        keyed->tracks[2 * joint + 1] =
            (amble_track){joint, AMBLE_CHANNEL_ROTATION,       AMBLE_INTERPOLATION_LINEAR, KEYS,
                          times, &keyed->rotations[joint][0].x};
    }
    keyed->clip = (amble_clip){"squat", 4, 2 * person->count, keyed->tracks};
}

/* `world` places the clip; `zero_offsets` leaves the rest pose with no lengths as well as no stand. */
static void check_built_from_clips(amble_quat world, amble_axis up, bool zero_offsets) {
    static keyed_clip keyed;
    test_body person = make_person(&plain_names), body = person;
    body.rest[0].rotation = world;
    key_stand_and_squat(&keyed, &body);
    body_scramble(&body, &(random_source){4});
    for (int32_t joint = 0; joint < body.count; joint++) {
        body.rest[joint].rotation = QUAT_IDENTITY;
        body.rest[joint].translation = zero_offsets ? VEC3_ZERO : body.rest[joint].translation;
    }
    amble_rig_desc desc = body_desc(&body);
    desc.model.clips = &keyed.clip;
    desc.model.clip_count = 1;
    amble_rig *rig = create_rig(&desc);
    assert_int_equal(rig_info(rig).reference, AMBLE_REFERENCE_CLIPS);
    assert_int_equal(rig_info(rig).up, up);
    check_straightens_to(&person, &body, rig, 0.01f);
    amble_transform joints[BODY_JOINTS];
    amb_pose pose;
    amble_clip_sample(&keyed.clip, &desc.model.skeleton, 3, joints);
    amb_rig_read_pose(rig, joints, &pose);
    assert_near(pose.pelvis.y, 0.63, 1e-3);
    assert_near(angle_between(pose.rotations[AMBLE_ROLE_LEFT_LOWER_LEG], quat_about(VEC3_X, AMB_PI / 2)), 0,
                0.01);
    assert_near(angle_between(pose.rotations[AMBLE_ROLE_RIGHT_LOWER_ARM], quat_about(VEC3_Y, AMB_PI / 2)), 0,
                0.01);
    amble_rig_release(rig);
}

static void a_zero_pose_that_is_no_stand_gets_a_reference_from_its_clips(void **state) {
    (void)state;
    check_built_from_clips(quat_about(VEC3_Y, 2), AMBLE_AXIS_Y, false);
    check_built_from_clips(quat_about(VEC3_X, AMB_PI / 2), AMBLE_AXIS_Z, false);
}

static void bones_may_get_their_lengths_from_position_channels(void **state) {
    (void)state;
    check_built_from_clips(QUAT_IDENTITY, AMBLE_AXIS_Y, true);
}

static void a_given_reference_replaces_a_rest_pose_that_does_not_stand(void **state) {
    (void)state;
    test_body person = make_person(&plain_names), seated = person;
    turn(&seated, AMBLE_ROLE_LEFT_UPPER_LEG, VEC3_X, -90);
    turn(&seated, AMBLE_ROLE_LEFT_LOWER_LEG, VEC3_X, 90);
    amble_rig_desc desc = body_desc(&seated);
    amble_rig *rig = create_rig(&desc);
    assert_contains(rig_info(rig).warnings[0], "does not stand");
    amble_rig_release(rig);
    desc.reference = person.rest;
    rig = create_rig(&desc);
    assert_int_equal(rig_info(rig).reference, AMBLE_REFERENCE_GIVEN);
    assert_int_equal(rig_info(rig).warning_count, 0);
    check_straightens_to(&person, &seated, rig, 1e-4f);
    amble_rig_release(rig);
}

static void the_skin_gives_the_sole_height_and_girth_and_a_cape_does_not(void **state) {
    (void)state;
    test_body body = make_person(&plain_names);
    int32_t cape = body_add(&body, "Cloak", body.roles[AMBLE_ROLE_CHEST], (amble_vec3){0, 1.4f, -0.1f});
    /* A raised heel, a toe, a hip, a hand, a cape's hem and a crown. */
    const amble_vec3 points[] = {{0.09f, -0.07f, -0.04f}, {0.09f, -0.06f, 0.22f}, {0.2f, 0.9f, 0},
                                 {0.8f, 1.44f, 0},        {0.4f, 0.9f, -0.2f},    {0, 1.8f, 0}};
    const int32_t joints[] = {body.roles[AMBLE_ROLE_LEFT_FOOT],
                              body.roles[AMBLE_ROLE_LEFT_TOES],
                              body.roles[AMBLE_ROLE_LEFT_UPPER_LEG],
                              body.roles[AMBLE_ROLE_LEFT_HAND],
                              cape,
                              body.roles[AMBLE_ROLE_HEAD]};
    enum { COUNT = COUNT_OF(points) };
    uint16_t bones[4 * COUNT] = {0};
    float weights[4 * COUNT] = {0};
    amble_matrix binds[COUNT];
    for (uint16_t index = 0; index < (uint16_t)COUNT; index++) {
        bones[4 * index] = index;
        weights[4 * index] = 1;
        amble_vec3 back = vec3_scale(body_point(&body, body.rest, joints[index]), -1);
        binds[index] = amb_matrix_from_transform(&(amble_transform){back, QUAT_IDENTITY, {1, 1, 1}});
    }
    amble_mesh mesh = {.vertex_count = COUNT,
                       .bone_count = COUNT,
                       .positions = points,
                       .bones = bones,
                       .weights = weights,
                       .bone_joints = joints,
                       .inverse_binds = binds};
    amble_rig_desc desc = body_desc(&body);
    desc.model.meshes = &mesh;
    desc.model.mesh_count = 1;
    amble_rig *rig = create_rig(&desc);
    const amb_build *build = amb_rig_build(rig);
    assert_near(build->sole.heel.y, -0.15, 1e-5);
    assert_near(build->sole.toes, 0.09, 1e-5);
    assert_near(build->girth, 0.2, 1e-5);
    assert_near(rig_info(rig).height, 1.87, 1e-5);
    assert_near(rig_info(rig).to_character.translation.y, 0.07, 1e-5);
    amble_rig_release(rig);
}

static void a_foot_with_only_a_leaf_points_along_it_and_has_no_toes(void **state) {
    (void)state;
    body_names names = plain_names;
    names.leg[3] = "@Foot_end";
    test_body body = make_person(&names);
    turn(&body, AMBLE_ROLE_LEFT_FOOT, VEC3_Y, 25);
    amble_rig_desc desc = body_desc(&body);
    amble_rig *rig = create_rig(&desc);
    const amb_sole *sole = &amb_rig_build(rig)->sole;
    assert_false(amb_rig_has_role(rig, AMBLE_ROLE_LEFT_TOES));
    assert_near(vec3_distance(sole->ball, (amble_vec3){0, -0.08f, 0.13f}), 0, 1e-5);
    assert_true(sole->toes == 0);
    amble_rig_release(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_well_made_rig_needs_no_change_of_space),
        cmocka_unit_test(units_and_axes_are_found_from_the_body),
        cmocka_unit_test(an_odd_unit_gives_a_persons_size_unless_one_is_given),
        cmocka_unit_test(a_rest_pose_with_its_hips_at_the_origin_is_lifted_to_the_floor),
        cmocka_unit_test(an_a_pose_with_bent_joints_is_straightened),
        cmocka_unit_test(soles_stay_flat_whether_legs_stand_wide_or_were_swung_out),
        cmocka_unit_test(an_elbow_bends_about_the_hinge_that_the_rest_pose_shows),
        cmocka_unit_test(a_zero_pose_that_is_no_stand_gets_a_reference_from_its_clips),
        cmocka_unit_test(bones_may_get_their_lengths_from_position_channels),
        cmocka_unit_test(a_given_reference_replaces_a_rest_pose_that_does_not_stand),
        cmocka_unit_test(the_skin_gives_the_sole_height_and_girth_and_a_cape_does_not),
        cmocka_unit_test(a_foot_with_only_a_leaf_points_along_it_and_has_no_toes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
