/* A four-legged plan on a creature's own skeleton. */
#include "base/matrix.h"
#include "support/beast.h"
#include "support/dummy.h"

#include <string.h>

typedef struct creature {
    test_body body;
    amble_rig *rig;
    amble_body_plan plan;
    amble_transform joints[BODY_JOINTS];
    amble_placement placement;
} creature;

static void find_points(const creature *beast, amble_vec3 points[BODY_JOINTS]) {
    amble_matrix matrices[BODY_JOINTS];
    amble_rig_info info = rig_info(beast->rig);
    amble_skeleton_matrices(&info.skeleton, beast->joints, matrices);
    for (int32_t i = 0; i < beast->body.count; i++) {
        amble_vec3 point = vec3_scale(matrix_column(&matrices[i], 3), beast->placement.scale);
        points[i] = vec3_add(point_sub(beast->placement.position, (amble_point){0}),
                             quat_rotate(beast->placement.rotation, point));
    }
}

/* A capsule from one joint to another, hung from the part of the nearest joint above. */
static void add_part(creature *beast, const char *from, const char *to, float radius, bool hinge) {
    amble_vec3 points[BODY_JOINTS];
    find_points(beast, points);
    amble_body_plan *plan = &beast->plan;
    amble_part *part = &plan->parts[plan->count];
    part->rig_joint = body_joint(&beast->body, from);
    amble_vec3 pivot = points[part->rig_joint], span = vec3_sub(points[body_joint(&beast->body, to)], pivot);
    for (int32_t i = 0; i < plan->count; i++) {
        if (plan->parts[i].rig_joint == beast->body.parents[part->rig_joint]) {
            part->parent = i;
            part->joint.pivot = vec3_sub(pivot, points[plan->parts[i].rig_joint]);
        }
    }
    part->centre = vec3_scale(span, 0.5f);
    part->turn = amb_quat_between(VEC3_Y, vec3_direction(span, VEC3_Y));
    part->radius = radius;
    part->half.y = vec3_length(span) / 2;
    part->mass = 2000 * radius * radius * vec3_length(span);
    part->passes = 3; /* the trunk's two */
    part->joint.twist = hinge ? 1.1f : 0.8f;
    part->joint.swing_y = part->joint.swing_z = hinge ? 0 : 0.6f;
    part->joint.viscosity = part->joint.friction = 0.2f * part->mass;
    plan->count++;
}

/* `odd` gives it centimetres, z up, a mirrored root, and joints in any order with any axes. */
static creature open_creature(bool odd) {
    creature beast = {.body = make_beast()};
    if (odd) {
        body_scramble(&beast.body, &(random_source){3});
        amble_transform *root = &beast.body.rest[body_joint(&beast.body, "root")];
        amble_transform space = {VEC3_ZERO, quat_about(VEC3_X, AMB_PI / 2), {-100, 100, 100}};
        amble_matrix outer = amb_matrix_from_transform(&space), inner = amb_matrix_from_transform(root);
        inner = amb_matrix_mul(&outer, &inner);
        *root = amb_matrix_to_transform(&inner);
    }
    amble_rig_desc desc = body_desc(&beast.body);
    desc.metres_per_unit = odd ? 0.01f : 1;
    desc.up = odd ? AMBLE_AXIS_Z : AMBLE_AXIS_Y;
    desc.forward = odd ? AMBLE_AXIS_MINUS_Y : AMBLE_AXIS_Z;
    beast.rig = create_rig(&desc);
    amble_transform inner = rig_info(beast.rig).to_character;
    beast.placement =
        (amble_placement){point_add((amble_point){0}, inner.translation), inner.rotation, inner.scale.x};
    memcpy(beast.joints, beast.body.rest, sizeof beast.joints);
    amble_body_plan_defaults(&beast.plan, sizeof beast.plan);
    add_part(&beast, "hips", "chest", 0.15f, false);
    add_part(&beast, "chest", "neck", 0.15f, false);
    add_part(&beast, "neck", "head", 0.08f, false);
    for (int32_t leg = 0; leg < 4; leg++) {
        for (int32_t bone = 1; bone <= 2; bone++) {
            const char *end = leg < 2 ? "hind" : "fore", *side = leg % 2 ? "r" : "l";
            add_part(&beast, format_text("%s_%d_%s", end, bone, side),
                     format_text("%s_%d_%s", end, bone + 1, side), 0.05f, bone == 2);
        }
    }
    return beast;
}

static amble_placed_pose placed(const creature *beast) {
    return (amble_placed_pose){beast->joints, beast->body.count, beast->placement};
}

static void lay(creature *beast, const amble_parts *parts) {
    assert_int_equal(amble_parts_to_pose(&beast->plan, beast->rig, parts, beast->joints, BODY_JOINTS,
                                         &beast->placement, NULL),
                     AMBLE_OK);
}

static void assert_joints_at_pivots(const creature *beast, const amble_parts *parts) {
    amble_vec3 points[BODY_JOINTS];
    find_points(beast, points);
    for (int32_t i = 0; i < parts->count; i++) {
        const amble_part *part = &beast->plan.parts[i];
        amble_vec3 pivot =
            vec3_add(point_sub(parts->origin, (amble_point){0}), amb_part_pivot(part, &parts->parts[i]));
        assert_near(vec3_distance(points[part->rig_joint], pivot), 0, 1e-4f);
    }
}

static void a_pose_goes_to_parts_and_back(void **state) {
    (void)state;
    for (int32_t odd = 0; odd < 2; odd++) {
        creature beast = open_creature(odd), posed = beast;
        random_source random = {1};
        for (int32_t i = 0; i < beast.plan.count; i++) {
            posed.joints[beast.plan.parts[i].rig_joint].rotation = random_rotation(&random);
        }
        posed.placement = (amble_placement){{3, 4, -5}, random_rotation(&random), beast.placement.scale};
        amble_placed_pose pose = placed(&posed);
        amble_parts parts;
        assert_int_equal(
            amble_parts_from_pose(&beast.plan, beast.rig, &pose, NULL, 0, &parts, sizeof parts, NULL),
            AMBLE_OK);
        assert_joints_at_pivots(&posed, &parts);

        lay(&beast, &parts);
        amble_vec3 wanted[BODY_JOINTS], got[BODY_JOINTS];
        find_points(&posed, wanted);
        find_points(&beast, got);
        for (int32_t i = 0; i < beast.body.count; i++) {
            assert_near(beast.body.parents[i] < 0 ? 0 : vec3_distance(got[i], wanted[i]), 0, 1e-4f);
            assert_memory_equal(&beast.joints[i].translation, &beast.body.rest[i].translation,
                                sizeof(amble_vec3));
            assert_memory_equal(&beast.joints[i].scale, &beast.body.rest[i].scale, sizeof(amble_vec3));
        }
        amble_rig_release(beast.rig);
    }
}

static void a_running_beast_falls_with_the_motion_that_it_had(void **state) {
    site_floor(*state);
    creature beast = open_creature(true);
    beast.placement.position.y += 0.1;
    amble_placed_pose pose = placed(&beast), earlier = pose;
    earlier.placement.position.z -= 0.03;
    earlier.placement.rotation = quat_mul(quat_about(VEC3_Z, -0.02f), pose.placement.rotation);
    amble_parts parts;
    assert_int_equal(
        amble_parts_from_pose(&beast.plan, beast.rig, &pose, &earlier, 0.01f, &parts, sizeof parts, NULL),
        AMBLE_OK);
    for (int32_t i = 0; i < parts.count; i++) {
        amble_part_state *part = &parts.parts[i];
        assert_near(angle_between(part->rotation, QUAT_IDENTITY), 0, 1e-3f);
        assert_near(vec3_distance(part->spin, (amble_vec3){0, 0, 2}), 0, 0.01f);
        assert_near(
            vec3_distance(part->velocity, vec3_add_scaled(vec3_cross(part->spin, part->centre), VEC3_Z, 3)),
            0, 0.05f);
        part->centre = vec3_add(part->centre, point_sub(parts.origin, (amble_point){0}));
    }
    dummy doll = open_dummy(*state, &beast.plan, parts.parts, NULL);
    settle_dummy(&doll, 4);
    assert_true(doll.excess < 10 * AMB_DEGREE && doll.low.y > -0.01f);
    amble_vec3 centre = sum_dummy(&doll).centre;
    assert_true(centre.y < 0.3f && centre.z > 1 && centre.x < -0.5f);

    parts.origin = (amble_point){0};
    memcpy(parts.parts, doll.parts, sizeof parts.parts);
    lay(&beast, &parts);
    assert_joints_at_pivots(&beast, &parts);
    close_dummy(&doll);
    amble_rig_release(beast.rig);
}

static void what_does_not_fit_the_rig_is_refused_and_changes_nothing(void **state) {
    (void)state;
    creature beast = open_creature(false), bad[5] = {beast, beast, beast, beast, beast};
    amble_placed_pose pose = placed(&beast);
    amble_parts parts;
    amble_error error;
    assert_int_equal(
        amble_parts_from_pose(&beast.plan, beast.rig, &pose, &pose, 0, &parts, sizeof parts, &error),
        AMBLE_ERROR_RANGE);
    assert_contains(error.message, "seconds earlier");
    assert_int_equal(
        amble_parts_from_pose(&beast.plan, beast.rig, &pose, NULL, 0, &parts, sizeof parts, NULL), AMBLE_OK);
    assert_int_equal(
        amble_parts_to_pose(&beast.plan, beast.rig, &parts, beast.joints, 2, &beast.placement, NULL),
        AMBLE_ERROR_BUFFER);
    bad[0].plan.parts[2].rig_joint = 99;
    bad[1].plan.parts[0].rig_joint = -1;
    bad[2].plan.parts[4].rig_joint = beast.plan.parts[1].rig_joint;
    bad[3].joints[5].rotation.x = NAN;
    bad[4].placement.scale = 0;
    const char *const words[] = {"Part 2 of the plan names joint 99", "Part 0", "Parts 1 and 4", "Joint 5",
                                 "scale"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        creature *one = &bad[i], before = *one;
        pose = placed(one);
        assert_int_not_equal(
            amble_parts_from_pose(&one->plan, one->rig, &pose, NULL, 0, &parts, sizeof parts, &error),
            AMBLE_OK);
        assert_contains(error.message, words[i]);
        assert_int_not_equal(amble_parts_to_pose(&one->plan, one->rig, &parts, one->joints, BODY_JOINTS,
                                                 &one->placement, NULL),
                             AMBLE_OK);
        assert_memory_equal(one->joints, before.joints, sizeof before.joints);
    }
    amble_rig_release(beast.rig);
}

int main(void) {
    const struct CMUnitTest poses[] = {
        cmocka_unit_test(a_pose_goes_to_parts_and_back),
        cmocka_unit_test(what_does_not_fit_the_rig_is_refused_and_changes_nothing),
    };
    const struct CMUnitTest falls[] = {cmocka_unit_test(a_running_beast_falls_with_the_motion_that_it_had)};
    return cmocka_run_group_tests(poses, NULL, NULL) + run_on_back_ends(falls, COUNT_OF(falls)) != 0;
}
