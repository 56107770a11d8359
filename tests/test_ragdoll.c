/* How a ragdoll behaves, on every back end. */
#include "support/dummy.h"

#include <string.h>

#define assert_under(value, most) assert_near(value, 0, most)

static const float gravity = 9.81f;
static const amble_vec3 floor_low = {-40, -1, -40}, floor_high = {40, 0, 40};

static bool has_only_rays(const site *at) {
    return !at->physics.sweep_sphere;
}

static dummy throw_person(site *at, uint64_t seed, amble_vec3 centre, amble_vec3 velocity) {
    random_source random = {seed};
    amble_body_plan plan = person_plan();
    amble_part_state parts[AMBLE_MOST_PARTS];
    pose_parts(&plan, centre, &random, parts);
    throw_parts(&plan, velocity, vec3_scale(random_direction(&random), 2), parts);
    return open_dummy(at, &plan, parts, NULL);
}

/* On its back in a T-pose, just over a height, with its head toward -z. */
static dummy lay_person(site *at, float height, amble_quat ground) {
    amble_body_plan plan = person_plan();
    amble_part_state parts[AMBLE_MOST_PARTS];
    pose_parts(&plan, (amble_vec3){0, height + 0.17f, 0}, NULL, parts);
    for (int32_t i = 0; i < plan.count; i++) {
        parts[i].rotation = quat_mul(ground, quat_about(VEC3_X, -AMB_PI / 2));
    }
    return open_dummy(at, &plan, parts, NULL);
}

/* Radians by which the crane's arm is below level. */
static float droop_of(const dummy *crane) {
    return amb_quat_twist(quat_relative(crane->parts[0].rotation, crane->parts[1].rotation), VEC3_X);
}

/* The newton-metres of its arm's weight, when that is level. */
static const float crane_load = 2 * 0.25f * 9.81f;

static void assert_whole(const dummy *doll) {
    assert_under(doll->excess, 10 * AMB_DEGREE);
    assert_true(doll->low.y > -0.01f);
}

static void it_falls_freely_and_keeps_its_momentum(void **state) {
    const amble_vec3 start = {0, 50, 0};
    dummy doll = throw_person(*state, 1, start, (amble_vec3){3, 2, -1});
    dummy_sums before = sum_dummy(&doll);
    pass_dummy(&doll, 1);
    dummy_sums after = sum_dummy(&doll);
    amble_vec3 place = vec3_add_scaled(vec3_add(before.centre, before.velocity), VEC3_Y, -gravity / 2);
    bool own = !doll.at->kind->step;
    assert_under(vec3_distance(after.centre, place), own ? 0.002f : 0.1f);
    assert_under(vec3_distance(after.velocity, vec3_add_scaled(before.velocity, VEC3_Y, -gravity)),
                 own ? 0.002f : 0.1f);
    assert_under(vec3_distance(after.momentum, before.momentum),
                 vec3_length(before.momentum) * (own ? 0.002f : 0.15f));
    close_dummy(&doll);
}

static void a_limp_body_lands_without_a_bounce_and_sleeps(void **state) {
    site_floor(*state);
    for (uint64_t seed = 1; seed <= 3; seed++) {
        dummy doll = throw_person(*state, seed, (amble_vec3){0, 1.3f, 0}, (amble_vec3){0, 0, 4});
        float rising = 0;
        while (!doll.asleep && doll.seconds < 3) {
            step_dummy(&doll);
            rising = amb_max(rising, doll.seconds > 0.3f ? sum_dummy(&doll).velocity.y : 0);
        }
        assert_true(doll.asleep);
        assert_whole(&doll);
        assert_under(rising, 0.7f);
        assert_under(sum_dummy(&doll).centre.y, 0.25f);
        assert_under(depth_in_box(&doll, floor_low, floor_high), 0.01f);
        assert_under(depth_in_itself(&doll), 0.025f);
        dummy lying = doll;
        pass_dummy(&doll, 0.5f);
        assert_memory_equal(doll.parts, lying.parts, sizeof doll.parts);
        close_dummy(&doll);
    }
}

static void it_stays_put_on_a_slope_unless_it_has_no_grip(void **state) {
    amble_quat slope = quat_about(VEC3_X, 25 * AMB_DEGREE);
    site_grid(*state, 2, 10, 0, slope);
    dummy doll = lay_person(*state, 0.02f, slope);
    amble_vec3 start = doll.parts[0].centre;
    settle_dummy(&doll, 3);
    assert_under(vec3_distance(doll.parts[0].centre, start), 0.15f);
    close_dummy(&doll);

    doll.plan.grip = 0;
    dummy slick = open_dummy(*state, &doll.plan, doll.parts, NULL);
    pass_dummy(&slick, 0.5f);
    assert_near(vec3_length(sum_dummy(&slick).velocity), 0.5f * gravity * 0.4226f, 0.1f);
    close_dummy(&slick);
}

static void a_sliding_block_stops_where_its_grip_says(void **state) {
    site_floor(*state);
    amble_body_plan plan = crane_plan();
    plan.count = 1;
    amble_part_state block = {{0, 0.1f, 0}, QUAT_IDENTITY, {3, 0, 4}, VEC3_ZERO};
    dummy doll = open_dummy(*state, &plan, &block, NULL);
    settle_dummy(&doll, 2);
    float slid = 25 / (2 * plan.grip * gravity);
    assert_under(vec3_distance(doll.parts[0].centre, (amble_vec3){0.6f * slid, 0.1f, 0.8f * slid}), 0.08f);
    close_dummy(&doll);
}

static void a_hinge_swings_as_a_pendulum_and_only_about_its_axis(void **state) {
    site_floor(*state);
    amble_body_plan plan = crane_plan();
    plan.parts[1].joint.twist = 3;
    amble_part_state parts[2];
    pose_parts(&plan, plan.parts[0].centre, NULL, parts);
    parts[1].rotation = quat_about(VEC3_X, AMB_PI / 2 - 0.3f);
    dummy doll = open_dummy(*state, &plan, parts, NULL);
    float inertia = amb_part_inertia(&plan.parts[1]).x + 2 * 0.25f * 0.25f;
    float period = AMB_TAU * sqrtf(inertia / crane_load);
    pass_dummy(&doll, period / 2);
    assert_near(droop_of(&doll), AMB_PI / 2 + 0.3f, 0.02f);
    pass_dummy(&doll, period / 2);
    assert_near(droop_of(&doll), AMB_PI / 2 - 0.3f, 0.03f);
    amble_point tip = point_add(doll.at->origin, doll.parts[1].centre);
    assert_int_equal(amble_push_ragdoll(doll.world, doll.id, 1, tip, (amble_vec3){8, 0, 0}), AMBLE_OK);
    pass_dummy(&doll, 0.3f);
    assert_under(doll.excess, 2 * AMB_DEGREE);
    close_dummy(&doll);
}

static float settled_droop(site *at, amble_part_joint joint, const amble_muscle *muscle) {
    amble_body_plan plan = crane_plan();
    joint.pivot = plan.parts[1].joint.pivot;
    joint.axes = quat_normalize(joint.axes);
    joint.middle = QUAT_IDENTITY;
    plan.parts[1].joint = joint;
    dummy doll = open_dummy(at, &plan, NULL, NULL);
    if (muscle) {
        const amble_muscle both[2] = {*muscle, *muscle};
        assert_int_equal(amble_drive_ragdoll(doll.world, doll.id, both, 2), AMBLE_OK);
    }
    settle_dummy(&doll, 4);
    assert_under(doll.excess, 5 * AMB_DEGREE);
    close_dummy(&doll);
    return droop_of(&doll);
}

static void each_kind_of_joint_holds_a_weight_at_the_end_of_its_range(void **state) {
    site_floor(*state);
    const amble_quat y_across = amb_quat_from_axes(VEC3_Z, VEC3_X, VEC3_Y);
    const amble_quat z_across = amb_quat_from_axes(VEC3_Y, VEC3_Z, VEC3_X);
    const struct {
        amble_part_joint joint;
        float droop;
    } cases[] = {{{.twist = 0}, 0},
                 {{.twist = 0.5f}, 0.5f},
                 {{.twist = 0.4f, .swing_y = 0.2f, .swing_z = 0.2f}, 0.4f},
                 {{.axes = y_across, .twist = 0.3f, .swing_y = 0.7f, .swing_z = 0.3f}, 0.7f},
                 {{.axes = y_across, .swing_y = 0.6f}, 0.6f},
                 {{.axes = z_across, .twist = 0.3f, .swing_y = 0.3f, .swing_z = 0.9f}, 0.9f}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_near(settled_droop(*state, cases[i].joint, NULL), cases[i].droop, 0.02f);
    }
}

static void a_soft_end_and_friction_each_bear_their_load(void **state) {
    site_floor(*state);
    amble_part_joint soft = {.twist = 0.8f, .soft = 0.4f, .stiffness = 25, .viscosity = 1.5f};
    float droop = settled_droop(*state, soft, NULL);
    assert_near(droop, 0.4f + crane_load * amb_sincos(droop).cosine / 25, 0.03f);

    assert_under(settled_droop(*state, (amble_part_joint){.twist = 2, .friction = 1.5f * crane_load}, NULL),
                 0.03f);
    /* It stops where its weight has lost half its lever. */
    amble_part_joint stiff = {.twist = 2, .friction = crane_load / 2, .viscosity = 1.2f};
    assert_near(settled_droop(*state, stiff, NULL), AMB_PI / 3, 0.1f);
}

static void a_muscle_is_as_stiff_and_as_strong_as_it_says(void **state) {
    site_floor(*state);
    const amble_part_joint joints[] = {{.twist = 2, .viscosity = 1},
                                       {.twist = 2, .swing_y = 1, .swing_z = 1, .viscosity = 1}};
    for (size_t i = 0; i < COUNT_OF(joints); i++) {
        amble_muscle muscle = {quat_about(VEC3_X, -0.2f), 25, 3, 100};
        assert_near(settled_droop(*state, joints[i], &muscle), -0.2f + crane_load / 25, 0.02f);
        muscle = (amble_muscle){muscle.target, 1e6f, 1e3f, 20};
        assert_near(settled_droop(*state, joints[i], &muscle), -0.2f, 0.01f);
        muscle.strength = crane_load / 2;
        assert_near(settled_droop(*state, joints[i], &muscle), AMB_PI / 3, 0.1f);
    }
}

static void muscles_bring_a_whole_body_to_a_pose_and_do_not_move_its_centre(void **state) {
    amble_body_plan plan = person_plan();
    plan.gravity = 0;
    const float stiffnesses[] = {80, 1e5f};
    for (size_t k = 0; k < COUNT_OF(stiffnesses); k++) {
        amble_part_state parts[AMBLE_MOST_PARTS];
        pose_parts(&plan, VEC3_ZERO, NULL, parts);
        amble_muscle muscles[AMBLE_BODY_PART_COUNT];
        for (int32_t i = 0; i < plan.count; i++) {
            amble_quat target = amb_quat_slerp(QUAT_IDENTITY, plan.parts[i].joint.middle, 0.6f);
            muscles[i] = (amble_muscle){target, stiffnesses[k], stiffnesses[k] / 10, 100};
        }
        dummy doll = open_dummy(*state, &plan, parts, NULL);
        amble_vec3 centre = sum_dummy(&doll).centre;
        assert_int_equal(amble_drive_ragdoll(doll.world, doll.id, muscles, plan.count), AMBLE_OK);
        settle_dummy(&doll, 2);
        for (int32_t i = 1; i < plan.count; i++) {
            amble_quat local =
                quat_relative(doll.parts[plan.parts[i].parent].rotation, doll.parts[i].rotation);
            assert_under(vec3_length(amb_quat_to_vector(quat_relative(local, muscles[i].target))), 0.06f);
        }
        assert_under(vec3_distance(sum_dummy(&doll).centre, centre), 0.01f);
        close_dummy(&doll);
    }
}

static void a_push_gives_its_momentum_and_wakes_a_sleeper(void **state) {
    amble_body_plan plan = person_plan();
    plan.gravity = 0;
    dummy doll = open_dummy(*state, &plan, NULL, NULL);
    settle_dummy(&doll, 3);
    const amble_vec3 impulse = {30, 0, -40};
    amble_point hand = point_add(doll.at->origin, doll.parts[AMBLE_PART_LEFT_HAND].centre);
    assert_int_equal(amble_push_ragdoll(doll.world, doll.id, AMBLE_PART_LEFT_HAND, hand, impulse), AMBLE_OK);
    pass_dummy(&doll, 0.25f);
    assert_false(doll.asleep);
    assert_under(vec3_distance(vec3_scale(sum_dummy(&doll).velocity, amb_body_plan_mass(&plan)), impulse), 1);
    assert_under(doll.excess, 10 * AMB_DEGREE);
    close_dummy(&doll);
}

static void a_part_lands_on_another_unless_it_passes_it(void **state) {
    site_floor(*state);
    amble_body_plan plan = crane_plan();
    plan.count = 3;
    plan.parts[2] = plan.parts[1];
    plan.parts[2].parent = 0;
    plan.parts[2].joint.twist = 1.5f;
    plan.parts[2].joint.viscosity = 0.5f;
    /* A fixed bar lies across the arm's way. */
    plan.parts[1].joint.pivot = (amble_vec3){0, 0.6f, 0.05f};
    plan.parts[1].turn = amb_quat_between(VEC3_Y, VEC3_X);
    const float resting = amb_atan2(0.2f, 0.3f) - amb_atan2(0.1f, sqrtf(0.12f));
    for (uint32_t passes = 0; passes < 2; passes++) {
        plan.parts[1].passes = passes << 2U;
        dummy doll = open_dummy(*state, &plan, NULL, NULL);
        settle_dummy(&doll, 3);
        assert_near(amb_quat_twist(doll.parts[2].rotation, VEC3_X), passes ? 1.5f : resting, 0.04f);
        close_dummy(&doll);
    }
}

static void a_tangled_pose_is_eased_out_and_gains_no_speed(void **state) {
    amble_body_plan plan = person_plan();
    plan.gravity = 0;
    for (int32_t i = 0; i < plan.count; i++) {
        plan.parts[i].joint.soft = 0; /* a soft end is a spring, and would push */
    }
    for (uint64_t seed = 1; seed <= 2; seed++) {
        random_source random = {seed};
        amble_part_state parts[AMBLE_MOST_PARTS] = {0};
        for (int32_t i = 0; i < plan.count; i++) {
            parts[i].rotation = random_rotation(&random);
        }
        throw_parts(&plan, VEC3_X, VEC3_ZERO, parts);
        dummy doll = open_dummy(*state, &plan, parts, NULL);
        float energy = sum_dummy(&doll).energy;
        for (int32_t i = 0; i < 60; i++) {
            step_dummy(&doll);
            assert_near(sum_dummy(&doll).energy, energy, 1);
        }
        doll.excess = 0;
        step_dummy(&doll);
        assert_under(doll.excess, 3 * AMB_DEGREE);
        assert_under(depth_in_itself(&doll), 0.025f);
        assert_under(vec3_distance(sum_dummy(&doll).velocity, VEC3_X), 0.01f);
        close_dummy(&doll);
    }
}

static void no_edge_of_a_stair_is_left_inside_a_limb(void **state) {
    site_floor(*state);
    site_stairs(*state, 5, 0.18f, 0.28f);
    for (uint64_t seed = 1; seed <= 2; seed++) {
        dummy doll = throw_person(*state, seed, (amble_vec3){0, 1.8f, 1.9f}, (amble_vec3){0, 0, -0.5f});
        settle_dummy(&doll, 5);
        assert_whole(&doll);
        for (int32_t i = 0; i < 5; i++) {
            float depth = depth_in_box(&doll, (amble_vec3){-4, -1, 1 + 0.28f * (float)i},
                                       (amble_vec3){4, 0.18f * (float)(i + 1), 4});
            assert_under(depth, has_only_rays(*state) ? 0.06f : 0.012f);
        }
        close_dummy(&doll);
    }
}

static void a_limb_lies_across_a_rail_by_its_middle(void **state) {
    skip_without(!has_only_rays(*state));
    site_box(*state, (amble_vec3){-2, 0, -0.07f}, (amble_vec3){2, 1, -0.06f});
    site_box(*state, (amble_vec3){-2, 0, 0.06f}, (amble_vec3){2, 1, 0.07f});
    amble_body_plan plan = crane_plan();
    plan.count = 1;
    plan.parts[0] = plan.parts[1];
    plan.parts[0].parent = -1;
    const float speeds[] = {0, 20};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        amble_part_state rod = {{0, 1.5f, 0}, QUAT_IDENTITY, {0, -speeds[i], 0}, VEC3_ZERO};
        dummy doll = open_dummy(*state, &plan, &rod, NULL);
        settle_dummy(&doll, 3);
        assert_near(doll.parts[0].centre.y, 1.05f, 0.005f);
        close_dummy(&doll);
    }
}

/* Two triangles, square to z or to x. */
static void add_sheet(site *at, amble_vec3 middle, amble_vec3 across) {
    amble_point origin = at->origin;
    at->origin = point_add(origin, middle);
    site_grid(at, 1, 30, 0, amb_quat_between(VEC3_Y, across));
    at->origin = origin;
}

static void it_is_thrown_into_a_corner_and_stays_in_it(void **state) {
    site_floor(*state);
    add_sheet(*state, (amble_vec3){1.2f, 0, 0}, VEC3_X);
    add_sheet(*state, (amble_vec3){0, 0, 1.2f}, VEC3_Z);
    dummy doll = throw_person(*state, 4, (amble_vec3){0, 1.2f, 0}, (amble_vec3){5, -2, 5});
    settle_dummy(&doll, 4);
    assert_whole(&doll);
    assert_true(doll.high.x < 1.2f && doll.high.z < 1.2f);
    assert_under(depth_in_box(&doll, (amble_vec3){1.2f, -9, -9}, (amble_vec3){9, 9, 9}), 0.01f);
    assert_under(depth_in_box(&doll, (amble_vec3){-9, -9, 1.2f}, (amble_vec3){9, 9, 9}), 0.01f);
    close_dummy(&doll);
}

static void a_thin_barrier_stops_it_at_35_metres_a_second_from_either_side(void **state) {
    add_sheet(*state, VEC3_ZERO, VEC3_Z);
    for (uint64_t seed = 1; seed <= 4; seed++) {
        float side = seed % 2 ? 1.0f : -1.0f;
        dummy doll = throw_person(*state, seed, (amble_vec3){0, 0, 2 * side}, (amble_vec3){0, 0, -35 * side});
        pass_dummy(&doll, 0.4f);
        assert_true((side > 0 ? doll.low.z : -doll.high.z) > -0.03f);
        for (int32_t i = 0; i < doll.plan.count; i++) {
            assert_true(doll.parts[i].centre.z * side > 0);
        }
        assert_under(fabsf(sum_dummy(&doll).velocity.z), 4);
        assert_under(doll.excess, 10 * AMB_DEGREE);
        close_dummy(&doll);
    }
}

static void limbs_that_start_through_the_level_come_gently_back(void **state) {
    site_floor(*state);
    add_sheet(*state, (amble_vec3){0.45f, 0, 0}, VEC3_X);
    amble_body_plan plan = person_plan();
    amble_part_state parts[AMBLE_MOST_PARTS];
    pose_parts(&plan, (amble_vec3){0, 0.8f, 0}, NULL, parts);
    dummy doll = open_dummy(*state, &plan, parts, NULL);
    assert_true(doll.parts[AMBLE_PART_LEFT_HAND].centre.x > 0.55f);
    assert_true(doll.parts[AMBLE_PART_LEFT_FOOT].centre.y < -0.05f);
    for (int32_t i = 0; i < 45; i++) {
        step_dummy(&doll);
        amble_vec3 velocity = sum_dummy(&doll).velocity;
        assert_true(velocity.y < 0.5f && fabsf(velocity.x) < 1.5f);
    }
    assert_under(depth_in_box(&doll, floor_low, floor_high), 0.015f);
    assert_under(depth_in_box(&doll, (amble_vec3){0.45f, -9, -9}, (amble_vec3){9, 9, 9}), 0.015f);
    close_dummy(&doll);
}

static void a_platform_wakes_it_carries_it_and_drops_it(void **state) {
    site *at = *state;
    const float rates[] = {60, 15};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        uint64_t lift = site_platform(at, (amble_vec3){-3, -0.2f, -3}, (amble_vec3){3, 0, 3});
        dummy doll = lay_person(at, 0, QUAT_IDENTITY);
        doll.rate = rates[i];
        settle_dummy(&doll, 3);
        amble_vec3 start = doll.parts[0].centre, moved = VEC3_ZERO;
        for (int32_t step = 1; step <= (int32_t)doll.rate; step++) {
            float speed = amb_min(2 * (float)step / doll.rate, 1);
            moved = vec3_add_scaled(moved, (amble_vec3){1, 2, 0.5f}, speed / doll.rate);
            at->kind->move(at->world, lift, point_add(at->origin, moved), QUAT_IDENTITY, 1 / doll.rate);
            step_dummy(&doll);
        }
        assert_under(vec3_distance(doll.parts[0].centre, vec3_add(start, moved)), 0.05f);
        at->kind->move(at->world, lift, point_add(at->origin, moved), QUAT_IDENTITY, 1 / doll.rate);
        settle_dummy(&doll, 4);
        assert_near(doll.parts[0].centre.y, start.y + moved.y, 0.03f);
        at->kind->remove(at->world, lift);
        pass_dummy(&doll, 0.4f);
        assert_near(sum_dummy(&doll).velocity.y, -0.4f * gravity, 0.7f);
        close_dummy(&doll);
    }
}

static void it_turns_with_a_turning_platform(void **state) {
    site *at = *state;
    uint64_t table = site_platform(at, (amble_vec3){-3, -0.2f, -3}, (amble_vec3){3, 0, 3});
    dummy doll = lay_person(at, 0, QUAT_IDENTITY);
    settle_dummy(&doll, 3);
    amble_vec3 head = doll.parts[AMBLE_PART_HEAD].centre;
    for (int32_t step = 1; step <= 60; step++) {
        at->kind->move(at->world, table, at->origin, quat_about(VEC3_Y, 0.5f * (float)step / 60),
                       1 / doll.rate);
        step_dummy(&doll);
    }
    assert_under(vec3_distance(doll.parts[AMBLE_PART_HEAD].centre, vec3_yaw(head, amb_sincos(0.5f))), 0.04f);
    close_dummy(&doll);
}

static void steps_of_any_length_give_a_like_fall(void **state) {
    site_floor(*state);
    amble_body_plan plan = person_plan();
    amble_part_state parts[AMBLE_MOST_PARTS];
    pose_parts(&plan, (amble_vec3){0, 1.2f, 0}, &(random_source){2}, parts);
    throw_parts(&plan, (amble_vec3){0, 0, 4}, (amble_vec3){3, 0, 0}, parts);
    const float rates[] = {60, 4, 15, 144, 240};
    amble_vec3 first = VEC3_ZERO;
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        dummy doll = open_dummy(*state, &plan, parts, NULL);
        doll.rate = rates[i];
        settle_dummy(&doll, 3);
        assert_whole(&doll);
        first = i == 0 ? sum_dummy(&doll).centre : first;
        assert_under(vec3_distance(sum_dummy(&doll).centre, first), 0.2f);
        close_dummy(&doll);
    }
}

static void the_longest_chain_of_unlike_masses_falls_and_sleeps(void **state) {
    site_floor(*state);
    amble_body_plan plan;
    amble_body_plan_defaults(&plan, sizeof plan);
    plan.count = AMBLE_MOST_PARTS;
    for (int32_t i = 0; i < plan.count; i++) {
        amble_part *link = &plan.parts[i];
        link->mass = i % 4 ? 0.5f : 4;
        link->centre.y = link->half.y = 0.06f;
        link->joint = (amble_part_joint){{0, 0.12f, 0},
                                         amb_quat_between(VEC3_X, VEC3_Y),
                                         QUAT_IDENTITY,
                                         0.3f,
                                         0.5f,
                                         0.5f,
                                         .viscosity = 0.1f,
                                         .friction = 0.2f};
    }
    amble_part_state parts[AMBLE_MOST_PARTS] = {{.centre = {0, 0.3f, 0}}};
    for (int32_t i = 0; i < plan.count; i++) {
        parts[i].rotation = quat_mul(quat_about(VEC3_Y, 0.1f * (float)i), quat_about(VEC3_X, 1.4f));
    }
    dummy doll = open_dummy(*state, &plan, parts, NULL);
    settle_dummy(&doll, 3);
    assert_whole(&doll);
    assert_near(sum_dummy(&doll).centre.y, 0.05f, 0.01f);
    close_dummy(&doll);
}

static void a_fall_is_the_same_every_time_and_allocates_nothing(void **state) {
    site *at = *state;
    amble_body_plan plan = person_plan();
    dummy dolls[2];
    for (size_t i = 0; i < 2; i++) {
        site_clear(at);
        site_floor(at);
        amble_part_state parts[AMBLE_MOST_PARTS];
        pose_parts(&plan, (amble_vec3){0, 1.1f, 0}, &(random_source){5}, parts);
        allocation_counter counter = {0};
        amble_allocator allocator = counting_allocator(&counter);
        dolls[i] = open_dummy(at, &plan, parts, &allocator);
        size_t calls = counter.calls;
        pass_dummy(&dolls[i], 0.7f);
        assert_int_equal(counter.calls, calls);
        close_dummy(&dolls[i]);
        assert_int_equal(counter.live_blocks, 0);
    }
    assert_memory_equal(dolls[0].parts, dolls[1].parts, sizeof dolls[0].parts);
}

static void it_rests_as_well_100_km_out(void **state) {
    site *at = *state;
    skip_without(at->kind->exact_far_out);
    at->origin = (amble_point){1e5, 2e3, -1e5};
    site_floor(at);
    dummy doll = lay_person(at, 0.2f, QUAT_IDENTITY);
    settle_dummy(&doll, 2);
    assert_under(depth_in_box(&doll, floor_low, floor_high), 0.003f);
    close_dummy(&doll);
}

static void assert_refused(amble_world *world, const amble_body_plan *plan, const amble_part_state *parts,
                           const char *words) {
    amble_ragdoll_desc desc;
    amble_ragdoll_defaults(&desc, sizeof desc);
    desc.plan = plan;
    desc.parts = parts;
    amble_error error;
    assert_int_equal(amble_add_ragdoll(world, &desc, &error), 0);
    assert_contains(error.message, words);
}

static void bad_plans_and_stale_ids_are_refused(void **state) {
    const amble_body_plan good = crane_plan();
    dummy doll = open_dummy(*state, &good, NULL, NULL);
    amble_body_plan bad[4] = {good, good, good, good};
    bad[0].count = 33;
    bad[1].parts[1].parent = 1;
    bad[2].parts[1].mass = NAN;
    bad[3].parts[0].radius = 0.2f;
    const char *const words[] = {"1 to 32 parts", "part 1 of the plan, the parent", "the mass", "the radius"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_refused(doll.world, &bad[i], NULL, words[i]);
    }
    assert_refused(doll.world, NULL, NULL, "A plan is needed");
    assert_refused(doll.world, &good, (amble_part_state[2]){[1] = {.spin = {INFINITY, 0, 0}}}, "Part 1");

    const amble_point here = {0};
    amble_muscle muscles[2] = {[1] = {.stiffness = -1}};
    assert_int_equal(amble_push_ragdoll(doll.world, doll.id, 2, here, VEC3_X), AMBLE_ERROR_RANGE);
    assert_int_equal(amble_push_ragdoll(doll.world, doll.id, 0, here, (amble_vec3){NAN, 0, 0}),
                     AMBLE_ERROR_NOT_FINITE);
    assert_int_equal(amble_drive_ragdoll(doll.world, doll.id, muscles, 1), AMBLE_ERROR_BUFFER);
    assert_int_equal(amble_drive_ragdoll(doll.world, doll.id, muscles, 2), AMBLE_ERROR_RANGE);

    assert_int_equal(amble_remove_ragdoll(doll.world, doll.id), AMBLE_OK);
    amble_ragdoll_desc desc;
    amble_ragdoll_defaults(&desc, sizeof desc);
    desc.plan = &good;
    assert_int_not_equal(amble_add_ragdoll(doll.world, &desc, NULL), 0);
    amble_parts parts;
    assert_int_equal(amble_get_ragdoll(doll.world, doll.id, &parts, sizeof parts), AMBLE_ERROR_STALE_ID);
    assert_int_equal(amble_push_ragdoll(doll.world, doll.id, 0, here, VEC3_X), AMBLE_ERROR_STALE_ID);
    assert_int_equal(amble_drive_ragdoll(doll.world, doll.id, NULL, 0), AMBLE_ERROR_STALE_ID);
    assert_int_equal(amble_remove_ragdoll(doll.world, doll.id), AMBLE_ERROR_STALE_ID);
    close_dummy(&doll);

    amble_world *bare = amble_world_create(NULL, NULL);
    assert_refused(bare, &good, NULL, "made with physics");
    amble_world_destroy(bare);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_falls_freely_and_keeps_its_momentum),
        cmocka_unit_test(a_limp_body_lands_without_a_bounce_and_sleeps),
        cmocka_unit_test(it_stays_put_on_a_slope_unless_it_has_no_grip),
        cmocka_unit_test(a_sliding_block_stops_where_its_grip_says),
        cmocka_unit_test(a_hinge_swings_as_a_pendulum_and_only_about_its_axis),
        cmocka_unit_test(each_kind_of_joint_holds_a_weight_at_the_end_of_its_range),
        cmocka_unit_test(a_soft_end_and_friction_each_bear_their_load),
        cmocka_unit_test(a_muscle_is_as_stiff_and_as_strong_as_it_says),
        cmocka_unit_test(muscles_bring_a_whole_body_to_a_pose_and_do_not_move_its_centre),
        cmocka_unit_test(a_push_gives_its_momentum_and_wakes_a_sleeper),
        cmocka_unit_test(a_part_lands_on_another_unless_it_passes_it),
        cmocka_unit_test(a_tangled_pose_is_eased_out_and_gains_no_speed),
        cmocka_unit_test(no_edge_of_a_stair_is_left_inside_a_limb),
        cmocka_unit_test(a_limb_lies_across_a_rail_by_its_middle),
        cmocka_unit_test(it_is_thrown_into_a_corner_and_stays_in_it),
        cmocka_unit_test(a_thin_barrier_stops_it_at_35_metres_a_second_from_either_side),
        cmocka_unit_test(limbs_that_start_through_the_level_come_gently_back),
        cmocka_unit_test(a_platform_wakes_it_carries_it_and_drops_it),
        cmocka_unit_test(it_turns_with_a_turning_platform),
        cmocka_unit_test(steps_of_any_length_give_a_like_fall),
        cmocka_unit_test(the_longest_chain_of_unlike_masses_falls_and_sleeps),
        cmocka_unit_test(a_fall_is_the_same_every_time_and_allocates_nothing),
        cmocka_unit_test(it_rests_as_well_100_km_out),
        cmocka_unit_test(bad_plans_and_stale_ids_are_refused),
    };
    return run_on_back_ends(tests, COUNT_OF(tests)) != 0;
}
