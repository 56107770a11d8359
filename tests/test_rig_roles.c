/* Finding which joint is which, and making rigs from good and bad descriptors. */
#include "support/bodies.h"

#include <string.h>

static void check_roles(const test_body *body, const amble_rig_desc *desc) {
    amble_rig *rig = create_rig(desc);
    amble_rig_info info = rig_info(rig);
    amble_rig_release(rig);
    for (int32_t role = 0; role < AMBLE_ROLE_COUNT; role++) {
        if (info.roles[role] != body->roles[role]) {
            fail_msg("%s is \"%s\", not \"%s\"", amble_role_name(role),
                     info.roles[role] < 0 ? "" : body->names[info.roles[role]],
                     body->roles[role] < 0 ? "" : body->names[body->roles[role]]);
        }
    }
}

/* In several orders and with several bone axes. */
static void check_found(test_body body, bool named) {
    random_source random = {1};
    for (int32_t round = 0; round < 8; round++) {
        amble_rig_desc desc = body_desc(&body);
        desc.model.skeleton.names = named ? body.names : NULL;
        check_roles(&body, &desc);
        body_scramble(&body, &random);
    }
}

static void check_refused(const amble_rig_desc *desc, amble_status status, const char *words) {
    amble_error error = {0};
    assert_null(amble_rig_create(desc, &error));
    assert_contains(error.message, words);
    assert_int_equal(error.status, status);
}

static void role_names_go_both_ways_and_twins_mirror_them(void **state) {
    (void)state;
    for (int32_t role = 0; role < AMBLE_ROLE_COUNT; role++) {
        assert_int_equal(amble_role_from_name(amble_role_name(role)), role);
    }
    for (int32_t role = 1; role < AMB_FIGURE_ROLES; role++) {
        const char *name = amble_role_name(role);
        const char *twin = amble_role_name(amb_role_twins[role]);
        assert_int_equal(amb_role_twins[amb_role_twins[role]], role);
        assert_int_equal(amb_role_parents[amb_role_twins[role]], amb_role_twins[amb_role_parents[role]]);
        assert_true(amb_role_parents[role] < role);
        assert_true(name[0] == 'r' ||
                    strcmp(twin, name[0] == 'l' ? format_text("right%s", name + 4) : name) == 0);
    }
    assert_string_equal(amble_role_name(AMBLE_ROLE_RIGHT_RING_INTERMEDIATE), "rightRingIntermediate");
    assert_string_equal(amble_role_name(AMBLE_ROLE_COUNT), "");
    assert_int_equal(amble_role_from_name("tail"), -1);
    assert_int_equal(amble_role_from_name(NULL), -1);
}

/* Mixamo, Unreal, Rigify, Biped, Daz, ASF, an old BVH, O3DE and MikuMikuDance. */
static const body_names schemes[] = {
    {{"Left", "Right"},
     {"end:Hips", "end:Spine", "end:Spine1", "end:Spine2"},
     "end:Neck",
     "end:Head",
     {"end:@Shoulder", "end:@Arm", "end:@ForeArm", "end:@Hand"},
     {"end:@UpLeg", "end:@Leg", "end:@Foot", "end:@ToeBase"},
     {"@HandThumb#", "@HandIndex#", "@HandMiddle#", "@HandRing#", "@HandPinky#"}},
    {{"l", "r"},
     {"pelvis", "spine_01", "spine_02", "spine_03", "spine_04", "spine_05"},
     "neck_01",
     "head",
     {"clavicle_@", "upperarm_@", "lowerarm_@", "hand_@"},
     {"thigh_@", "calf_@", "foot_@", "ball_@"},
     {"thumb_0#_@", "index_0#_@", "middle_0#_@", "ring_0#_@", "pinky_0#_@"}},
    {{"L", "R"},
     {"spine", "spine.001", "spine.002", "spine.003"},
     "spine.004",
     "spine.006",
     {"shoulder.@", "upper_arm.@", "forearm.@", "hand.@"},
     {"thigh.@", "shin.@", "foot.@", "toe.@"},
     {"thumb.0#.@", "f_index.0#.@", "f_middle.0#.@", "f_ring.0#.@", "f_pinky.0#.@"}},
    {{"L", "R"},
     {"Bip01 Pelvis", "Bip01 Spine", "Bip01 Spine1"},
     "Bip01 Neck",
     "Bip01 Head",
     {"Bip01 @ Clavicle", "Bip01 @ UpperArm", "Bip01 @ Forearm", "Bip01 @ Hand"},
     {"Bip01 @ Thigh", "Bip01 @ Calf", "Bip01 @ Foot", "Bip01 @ Toe0"},
     {"Bip01 @ Finger0#", "Bip01 @ Finger1#", "Bip01 @ Finger2#", "Bip01 @ Finger3#", "Bip01 @ Finger4#"}},
    {{"l", "r"},
     {"hip", "abdomen", "chest"},
     "neck",
     "head",
     {"@Collar", "@ShldrBend", "@ForearmBend", "@Hand"},
     {"@ThighBend", "@Shin", "@Foot", "@Toe"},
     {"@Thumb#", "@Index#", "@Mid#", "@Ring#", "@Pinky#"}},
    {{"l", "r"},
     {"root", "lowerback", "upperback", "thorax"},
     "lowerneck",
     "head",
     {"@clavicle", "@humerus", "@radius", "@hand"},
     {"@femur", "@tibia", "@foot", "@toes"},
     {0}},
    {{"Left", "Right"},
     {"Hips", "LowerBack", "Spine", "Spine1"},
     "Neck",
     "Head",
     {"@Collar", "@Shoulder", "@Elbow", "@Wrist"},
     {"@Hip", "@Knee", "@Ankle", "@Foot"},
     {0}},
    {{"L", "R"},
     {"C_pelvis_JNT", "C_spine_01_JNT"},
     "C_neck_JNT",
     "C_head_JNT",
     {"@_clavicle_JNT", "@_arm_JNT", "@_elbow_JNT", "@_wrist_JNT"},
     {"@_leg_JNT", "@_knee_JNT", "@_foot_JNT", "@_toe_JNT"},
     {0}},
    {{"左", "右"},
     {"下半身", "上半身", "上半身2"},
     "首",
     "頭",
     {"@肩", "@腕", "@ひじ", "@手首"},
     {"@足", "@ひざ", "@足首", "@つま先"},
     {0}},
};

static void the_usual_naming_schemes_map(void **state) {
    (void)state;
    check_found(make_person(&plain_names), true);
    for (size_t scheme = 0; scheme < COUNT_OF(schemes); scheme++) {
        check_found(make_person(&schemes[scheme]), true);
    }
}

static void a_rig_with_no_names_maps_by_structure_whichever_way_it_faces(void **state) {
    (void)state;
    test_body body = make_person(&plain_names);
    check_found(body, false);
    body.rest[0].rotation = quat_about(VEC3_Y, AMB_PI);
    check_found(body, false);
    test_body tipped = body;
    body_add(&tipped, "crown", body.roles[AMBLE_ROLE_HEAD], (amble_vec3){0, 1.64f, 0});
    body_add(&tipped, "tip", body.roles[AMBLE_ROLE_LEFT_TOES], (amble_vec3){-0.09f, 0.02f, -0.2f});
    check_found(tipped, false);
    body_add(&body, "crown", body.roles[AMBLE_ROLE_HEAD], (amble_vec3){0, 1.78f, 0});
    body_insert(&body, "twist", body.roles[AMBLE_ROLE_LEFT_HAND], 0.5f);
    body_insert(&body, "twist", body.roles[AMBLE_ROLE_RIGHT_HAND], 0.5f);
    check_found(body, false);
}

static void unnamed_arms_longer_than_the_legs_are_still_arms(void **state) {
    (void)state;
    test_body body = make_person(&plain_names);
    body.rest[body.roles[AMBLE_ROLE_LEFT_UPPER_LEG]].scale = (amble_vec3){0.5f, 0.5f, 0.5f};
    body.rest[body.roles[AMBLE_ROLE_RIGHT_UPPER_LEG]].scale = (amble_vec3){0.5f, 0.5f, 0.5f};
    check_found(body, false);
}

static void toes_neck_shoulders_and_spine_are_optional(void **state) {
    (void)state;
    body_names names = plain_names;
    names.neck = names.arm[0] = names.leg[3] = NULL;
    for (int32_t spine = 4; spine > 0; spine--) {
        names.trunk[spine] = NULL;
        check_found(make_person(&names), true);
    }
}

static void twist_leaf_helper_and_prop_joints_get_no_role(void **state) {
    (void)state;
    body_names names = plain_names;
    names.leg[3] = NULL;
    test_body body = make_person(&names);
    int32_t hand = body.roles[AMBLE_ROLE_LEFT_HAND], head = body.roles[AMBLE_ROLE_HEAD];
    body_insert(&body, "LeftLowerArmTwist", hand, 0.7f);
    body_insert(&body, "RightWrist", body.roles[AMBLE_ROLE_RIGHT_HAND], 0.8f);
    body_insert(&body, "RightUpperLeg.001", body.roles[AMBLE_ROLE_RIGHT_LOWER_LEG], 0.5f);
    body_insert(&body, "Node", body.roles[AMBLE_ROLE_CHEST], 0.3f);
    body_insert(&body, "LeftRing_metacarpal", body.roles[AMBLE_ROLE_LEFT_RING_PROXIMAL], 0.6f);
    body_insert(&body, "LeftIndex0", body.roles[AMBLE_ROLE_LEFT_INDEX_PROXIMAL], 0.3f);
    body_add(&body, "LeftMiddle4", body.roles[AMBLE_ROLE_LEFT_MIDDLE_DISTAL],
             (amble_vec3){0.9f, 1.44f, -0.01f});
    body_add(&body, "LeftFoot_end", body.roles[AMBLE_ROLE_LEFT_FOOT], (amble_vec3){0.09f, 0, 0.2f});
    body_add(&body, "HeadTop_End", head, (amble_vec3){0, 1.78f, 0});
    body_add(&body, "Sword", hand, (amble_vec3){0.8f, 1.4f, 0.5f});
    body_add(&body, "Hero_Head", 0, VEC3_ZERO);
    body_add(&body, "ik_foot_l", body_add(&body, "ik_knee_l", 0, (amble_vec3){0.09f, 0.5f, 0.6f}),
             (amble_vec3){0.09f, 0.08f, 0});
    body_add(&body, "L_eye_lid", head, (amble_vec3){0.03f, 1.66f, 0.09f});
    body.roles[AMBLE_ROLE_LEFT_EYE] = body_add(&body, "L_eye", head, (amble_vec3){0.03f, 1.65f, 0.08f});
    body.roles[AMBLE_ROLE_JAW] = body_add(&body, "Jaw", head, (amble_vec3){0, 1.6f, 0.02f});
    check_found(body, true);
}

static void a_captures_finger_stubs_are_not_fingers(void **state) {
    (void)state;
    body_names names = plain_names;
    memset(names.fingers, 0, sizeof names.fingers);
    test_body body = make_person(&names);
    int32_t hand = body.roles[AMBLE_ROLE_LEFT_HAND];
    body_add(&body, "LeftHandIndex1", body_add(&body, "LeftFingerBase", hand, (amble_vec3){0.78f, 1.44f, 0}),
             (amble_vec3){0.82f, 1.44f, 0});
    body_add(&body, "LThumb", hand, (amble_vec3){0.78f, 1.44f, 0});
    check_found(body, true);
}

static void limbs_may_hang_from_other_joints_than_the_figures_do(void **state) {
    (void)state;
    test_body biped = make_person(&plain_names), split = biped, keyed = biped;
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        body_reparent(&biped, biped.roles[amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side)],
                      biped.roles[AMBLE_ROLE_SPINE]);
        body_reparent(&biped, biped.roles[amb_sided(AMBLE_ROLE_LEFT_SHOULDER, side)],
                      biped.roles[AMBLE_ROLE_NECK]);
        body_reparent(&keyed, keyed.roles[amb_sided(AMBLE_ROLE_LEFT_FOOT, side)], 0);
    }
    body_reparent(&split, split.roles[AMBLE_ROLE_SPINE], 0);
    check_found(biped, true);
    check_found(keyed, true);
    check_found(split, true);
    check_found(split, false);
}

static void limbs_that_follow_by_constraints_map_among_their_controls(void **state) {
    (void)state;
    static const body_names names = {{"L", "R"},
                                     {"DEF-spine", "DEF-spine.001", "DEF-spine.002", "DEF-spine.003"},
                                     "DEF-spine.004",
                                     "DEF-spine.006",
                                     {"DEF-shoulder.@", "DEF-upper_arm.@", "DEF-forearm.@", "DEF-hand.@"},
                                     {"DEF-thigh.@", "DEF-shin.@", "DEF-foot.@", "DEF-toe.@"},
                                     {"DEF-thumb.0#.@", "DEF-f_index.0#.@"}};
    const amble_role detached[] = {AMBLE_ROLE_LEFT_SHOULDER, AMBLE_ROLE_LEFT_UPPER_ARM,
                                   AMBLE_ROLE_LEFT_UPPER_LEG};
    test_body flat = make_person(&names);
    body_insert(&flat, "DEF-spine.005", flat.roles[AMBLE_ROLE_HEAD], 0.5f);
    body_add(&flat, "DEF-pelvis.L", 0, (amble_vec3){0, 1, 0});
    test_body whole = flat;
    int32_t hips = body_add(&whole, "hips", 0, (amble_vec3){0, 1, 0});
    int32_t chest = body_add(&whole, "ORG-spine.003", hips, (amble_vec3){0, 1.3f, 0});
    body_add(&whole, "head", chest, (amble_vec3){0, 1.6f, 0});
    body_insert(&whole, "ORG-palm.01.L", whole.roles[AMBLE_ROLE_LEFT_INDEX_PROXIMAL], 0.3f);
    for (int32_t index = 0; index < 6; index++) {
        int32_t joint = flat.roles[amb_sided(detached[index / 2], index % 2)];
        body_reparent(&flat, joint, 0);
        body_reparent(&whole, joint, index < 4 ? chest : hips);
    }
    check_found(flat, true);
    check_found(whole, true);
}

static void a_mirrored_model_takes_its_sides_from_its_body(void **state) {
    (void)state;
    test_body body = make_person(&plain_names);
    body.rest[0].scale.x = -1;
    amble_rig_desc desc = body_desc(&body);
    amble_rig *rig = create_rig(&desc);
    amble_rig_info info = rig_info(rig);
    for (int32_t role = 0; role < AMB_FIGURE_ROLES; role++) {
        assert_int_equal(info.roles[role], body.roles[amb_role_twins[role]]);
    }
    assert_int_equal(info.forward, AMBLE_AXIS_Z);
    assert_int_equal(info.warning_count, 1);
    assert_contains(info.warnings[0], "mirrored");
    amble_rig_release(rig);
}

static void given_roles_overrule_names(void **state) {
    (void)state;
    test_body body = make_person(&plain_names);
    int32_t hand = body.roles[AMBLE_ROLE_LEFT_HAND];
    body.names[hand] = "RightFootTarget";
    amble_rig_desc desc = body_desc(&body);
    desc.roles[AMBLE_ROLE_LEFT_HAND] = hand;
    desc.roles[AMBLE_ROLE_NECK] = body.roles[AMBLE_ROLE_NECK] = AMBLE_JOINT_NONE;
    check_roles(&body, &desc);
    memcpy(desc.roles, body.roles, sizeof desc.roles);
    check_roles(&body, &desc);
}

static void a_refusal_lists_the_roles_not_found(void **state) {
    (void)state;
    body_names names = plain_names;
    memset(names.fingers, 0, sizeof names.fingers);
    test_body beast = make_person(&names);
    beast.rest[beast.roles[AMBLE_ROLE_SPINE]].rotation = quat_about(VEC3_X, AMB_PI / 2);
    beast.rest[beast.roles[AMBLE_ROLE_LEFT_UPPER_ARM]].rotation = quat_about(VEC3_Y, -AMB_PI / 2);
    beast.rest[beast.roles[AMBLE_ROLE_RIGHT_UPPER_ARM]].rotation = quat_about(VEC3_Y, AMB_PI / 2);
    beast.rest[beast.roles[AMBLE_ROLE_LEFT_UPPER_ARM]].scale =
        beast.rest[beast.roles[AMBLE_ROLE_RIGHT_UPPER_ARM]].scale = (amble_vec3){1.7f, 1.7f, 1.7f};
    amble_rig_desc desc = body_desc(&beast);
    desc.must_be_humanoid = true;
    check_refused(&desc, AMBLE_ERROR_NOT_HUMANOID, "four legs");

    names.arm[3] = NULL;
    test_body handless = make_person(&names);
    desc = body_desc(&handless);
    desc.must_be_humanoid = true;
    check_refused(&desc, AMBLE_ERROR_NOT_HUMANOID, "not found: leftHand, rightHand.");

    desc.model.skeleton.joint_count = 1;
    check_refused(&desc, AMBLE_ERROR_NOT_HUMANOID, "not found: hips, head, leftUpperArm");
}

static void a_bad_descriptor_is_refused_with_its_cause(void **state) {
    (void)state;
    test_body body = make_person(&plain_names), broken = body;
    const amble_rig_desc good = body_desc(&body);
    check_refused(NULL, AMBLE_ERROR_ARGUMENT, "_defaults");
    amble_rig_desc desc = good;
    desc.roles[AMBLE_ROLE_HEAD] = body.count;
    check_refused(&desc, AMBLE_ERROR_RANGE, "head");
    desc.roles[AMBLE_ROLE_HEAD] = desc.roles[AMBLE_ROLE_NECK] = 3;
    check_refused(&desc, AMBLE_ERROR_RANGE, "two roles");
    desc = good;
    desc.roles[AMBLE_ROLE_LEFT_INDEX_DISTAL] = body.roles[AMBLE_ROLE_RIGHT_TOES];
    check_refused(&desc, AMBLE_ERROR_RANGE, "leftIndexDistal");
    desc = good;
    desc.metres_per_unit = 0;
    check_refused(&desc, AMBLE_ERROR_RANGE, "metres_per_unit");
    desc.metres_per_unit = 1e38f;
    check_refused(&desc, AMBLE_ERROR_RANGE, "too large");
    desc = good;
    desc.up = AMBLE_AXIS_Z;
    desc.forward = AMBLE_AXIS_MINUS_Z;
    check_refused(&desc, AMBLE_ERROR_RANGE, "right angles");
    desc = good;
    broken.rest[4].rotation.w = NAN;
    desc.stance = broken.rest;
    check_refused(&desc, AMBLE_ERROR_NOT_FINITE, "stance of joint 4");
    desc = good;
    desc.model.mesh_count = 1;
    desc.model.meshes = &(amble_mesh){.vertex_count = 3};
    check_refused(&desc, AMBLE_ERROR_RANGE, "Mesh 0");
}

static void any_allocation_may_fail_and_the_last_release_frees_all(void **state) {
    (void)state;
    test_body body = make_person(&plain_names);
    amble_quat adjustments[BODY_JOINTS] = {0};
    amble_rig_desc desc = body_desc(&body);
    allocation_counter counter = {0};
    amble_allocator allocator = counting_allocator(&counter);
    desc.allocator = &allocator;
    desc.stance = body.rest;
    desc.adjustments = adjustments;
    amble_rig *rig = NULL;
    for (size_t call = 1; !rig; call++) {
        assert_int_equal(counter.live_blocks, 0);
        counter = (allocation_counter){.refuse_from = call};
        amble_error error = {0};
        rig = amble_rig_create(&desc, &error);
        assert_int_equal(error.status, rig ? AMBLE_OK : AMBLE_ERROR_MEMORY);
    }
    amble_rig_retain(rig);
    amble_rig_release(rig);
    assert_string_equal(rig_info(rig).skeleton.names[1], "Hips");
    amble_rig_release(rig);
    assert_int_equal(counter.live_blocks, 0);
}

static void mangle(test_body *body, amble_rig_desc *desc, random_source *random) {
    int32_t joint = 1 + random_below(random, body->count - 1), other = random_below(random, joint);
    switch (random_below(random, 6)) {
    case 0:
        body->parents[joint] = other - 1;
        break;
    case 1:
        body->names[joint] = body->names[other];
        break;
    case 2:
        body->rest[joint].translation = VEC3_ZERO;
        break;
    case 3:
        body->rest[joint].scale = vec3_scale(random_direction(random), (float)(other % 3));
        break;
    case 4:
        body->rest[joint].rotation = random_rotation(random);
        break;
    default:
        desc->roles[random_below(random, AMBLE_ROLE_COUNT)] = other % 2 ? joint : AMBLE_JOINT_NONE;
    }
}

static void a_mangled_skeleton_is_refused_or_gives_finite_poses(void **state) {
    (void)state;
    random_source random = {2};
    const test_body person = make_person(&plain_names);
    int32_t made = 0;
    for (int32_t round = 0; round < 2000; round++) {
        test_body body = person;
        amble_rig_desc desc = body_desc(&body);
        for (int32_t change = 0; change <= round % 8; change++) {
            mangle(&body, &desc, &random);
        }
        amble_rig *rig = amble_rig_create(&desc, NULL);
        if (!rig) {
            continue;
        }
        made++;
        amble_transform joints[BODY_JOINTS];
        amb_pose pose = random_pose(&random, 3);
        amb_rig_write_pose(rig, &pose, AMB_WRITE_FINGERS, joints);
        amb_rig_read_pose(rig, joints, &pose);
        amble_rig_release(rig);
        for (int32_t role = 0; role < AMB_FIGURE_ROLES; role++) {
            assert_true(quat_is_finite(pose.rotations[role]) && vec3_is_finite(pose.pelvis));
        }
    }
    assert_true(made > 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(role_names_go_both_ways_and_twins_mirror_them),
        cmocka_unit_test(the_usual_naming_schemes_map),
        cmocka_unit_test(a_rig_with_no_names_maps_by_structure_whichever_way_it_faces),
        cmocka_unit_test(unnamed_arms_longer_than_the_legs_are_still_arms),
        cmocka_unit_test(toes_neck_shoulders_and_spine_are_optional),
        cmocka_unit_test(twist_leaf_helper_and_prop_joints_get_no_role),
        cmocka_unit_test(a_captures_finger_stubs_are_not_fingers),
        cmocka_unit_test(limbs_may_hang_from_other_joints_than_the_figures_do),
        cmocka_unit_test(limbs_that_follow_by_constraints_map_among_their_controls),
        cmocka_unit_test(a_mirrored_model_takes_its_sides_from_its_body),
        cmocka_unit_test(given_roles_overrule_names),
        cmocka_unit_test(a_refusal_lists_the_roles_not_found),
        cmocka_unit_test(a_bad_descriptor_is_refused_with_its_cause),
        cmocka_unit_test(any_allocation_may_fail_and_the_last_release_frees_all),
        cmocka_unit_test(a_mangled_skeleton_is_refused_or_gives_finite_poses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
