/* amble_warp, on a pose from a game's own walk. */
#include "support/scene.h"

#include <stdlib.h>

static const float walk_speed = 1.1f;

typedef struct posed {
    amble_transform joints[MOST_JOINTS];
} posed;

typedef struct walk {
    amble_rig_info rig;
    posed stride; /* with both feet down, and furthest apart */
    posed swing;  /* with the left foot at its highest */
} walk;

static amble_vec3 place_of(const walk *own, const posed *pose, amble_role role) {
    amble_matrix matrices[MOST_JOINTS];
    amble_skeleton_matrices(&own->rig.skeleton, pose->joints, matrices);
    const float *m = matrices[own->rig.roles[role]].m;
    return (amble_vec3){m[12], m[13], m[14]};
}

/* From the right joint of a pair to the left one, over the ground. */
static amble_vec3 across(const walk *own, const posed *pose, amble_role left, amble_role right) {
    return vec3_flat(vec3_sub(place_of(own, pose, left), place_of(own, pose, right)));
}

static amble_vec3 step_of(const walk *own, const posed *pose) {
    return across(own, pose, AMBLE_ROLE_LEFT_FOOT, AMBLE_ROLE_RIGHT_FOOT);
}

/* Radians by which the way from one joint to another climbs, seen from the side. */
static float pitch_between(const walk *own, const posed *pose, amble_role from, amble_role to) {
    amble_vec3 way = vec3_sub(place_of(own, pose, to), place_of(own, pose, from));
    return amb_atan2(way.y, way.z);
}

static float left_foot_pitch(const walk *own, const posed *pose) {
    return pitch_between(own, pose, AMBLE_ROLE_LEFT_FOOT, AMBLE_ROLE_LEFT_TOES);
}

/* How much higher a joint is than in the swing. */
static float raised(const walk *own, const posed *pose, amble_role role) {
    return place_of(own, pose, role).y - place_of(own, &own->swing, role).y;
}

static int make_walk(void **state) {
    static walk own;
    amble_rig_get_info(usual_rig(), &own.rig, sizeof own.rig);
    amble_clip *clip = walker_perform(usual_rig(), &(walker_script){.stretches = {{2, walk_speed, 0, 0}}});
    float longest = 0;
    for (int32_t frame = 0; clip && frame < 60; frame++) {
        posed pose = {0};
        amble_clip_sample(clip, &own.rig.skeleton, (float)frame / 30, pose.joints);
        if (step_of(&own, &pose).z > longest) {
            longest = step_of(&own, &pose).z;
            own.stride = pose;
        }
        if (frame == 0 || raised(&own, &pose, AMBLE_ROLE_LEFT_TOES) > 0) {
            own.swing = pose;
        }
    }
    free(clip);
    *state = &own;
    return longest > 0 ? 0 : -1;
}

static amble_warp_desc warp_to(amble_vec3 velocity) {
    amble_warp_desc desc;
    amble_warp_defaults(&desc, sizeof desc);
    desc.performed = toward(0, walk_speed);
    desc.velocity = velocity;
    return desc;
}

static posed warped(const walk *own, amble_warp_desc desc) {
    posed pose = own->stride;
    assert_ok(amble_warp(usual_rig(), &desc, pose.joints, MOST_JOINTS));
    return pose;
}

static void assert_unmoved(const walk *own, const posed *pose) {
    for (int32_t role = 0; role <= AMBLE_ROLE_RIGHT_TOES; role++) {
        assert_below(vec3_distance(place_of(own, pose, (amble_role)role),
                                   place_of(own, &own->stride, (amble_role)role)),
                     0.002);
    }
}

static void a_gait_at_its_own_velocity_and_a_stand_are_left_as_they_are(void **state) {
    const walk *own = *state;
    amble_warp_desc desc = warp_to(toward(0, walk_speed));
    posed pose = warped(own, desc);
    assert_unmoved(own, &pose);
    desc.performed = VEC3_ZERO;
    desc.velocity = toward(1, 3);
    pose = warped(own, desc);
    assert_unmoved(own, &pose);
}

static void the_stride_follows_the_speed_within_its_limits(void **state) {
    const walk *own = *state;
    static const float shares[][2] = {{0, 0.6f}, {0.3f, 0.6f}, {0.8f, 0.8f}, {1.15f, 1.15f}, {5, 1.3f}};
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        amble_warp_desc desc = warp_to(toward(0, shares[i][0] * walk_speed));
        desc.limits.shortest_stride = 0.6f;
        desc.limits.longest_stride = 1.3f;
        posed pose = warped(own, desc);
        assert_near(step_of(own, &pose).z / step_of(own, &own->stride).z, shares[i][1], 0.05);
        assert_near(place_of(own, &pose, AMBLE_ROLE_LEFT_FOOT).y,
                    place_of(own, &own->stride, AMBLE_ROLE_LEFT_FOOT).y, 0.02);
    }
}

static void the_legs_turn_within_their_limit_and_the_chest_keeps_its_facing(void **state) {
    const walk *own = *state;
    static const float turns[][2] = {{0.4f, 0.4f}, {-0.7f, -0.7f}, {1.5f, 0.8f}, {-1.5f, -0.8f}};
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        amble_warp_desc desc = warp_to(toward(turns[i][0], walk_speed));
        desc.limits.orientation = 0.8f;
        posed pose = warped(own, desc);
        assert_near(vec3_heading(step_of(own, &pose)) - vec3_heading(step_of(own, &own->stride)), turns[i][1],
                    0.03);
        assert_near(vec3_heading(across(own, &pose, AMBLE_ROLE_LEFT_UPPER_ARM, AMBLE_ROLE_RIGHT_UPPER_ARM)),
                    AMB_PI / 2, 0.02);
    }
}

static void the_warp_is_continuous_all_the_way_round(void **state) {
    const walk *own = *state;
    amble_vec3 last = step_of(own, &own->stride);
    for (int32_t degrees = 1; degrees <= 360; degrees++) {
        posed pose = warped(own, warp_to(toward((float)degrees * AMB_DEGREE, walk_speed)));
        assert_below(vec3_distance(step_of(own, &pose), last), 0.04);
        last = step_of(own, &pose);
    }
}

static void arms_head_and_fingers_are_left_alone(void **state) {
    const walk *own = *state;
    posed pose = warped(own, warp_to(toward(0.7f, 0.8f)));
    for (int32_t role = AMBLE_ROLE_NECK; role < AMBLE_ROLE_COUNT; role++) {
        int32_t joint = own->rig.roles[role];
        if (joint >= 0 && (role < AMBLE_ROLE_LEFT_UPPER_LEG || role > AMBLE_ROLE_RIGHT_TOES)) {
            const amble_transform *before = &own->stride.joints[joint], *after = &pose.joints[joint];
            assert_below(vec3_length(amb_quat_to_vector(quat_relative(before->rotation, after->rotation))),
                         1e-5);
            assert_below(vec3_distance(before->translation, after->translation), 1e-6);
        }
    }
}

static void the_dials_shorten_pitch_and_incline_a_step(void **state) {
    const walk *own = *state;
    amble_warp_desc desc = warp_to(toward(0, walk_speed));
    desc.step.stride = 0.7f;
    posed pose = warped(own, desc);
    assert_near(step_of(own, &pose).z / step_of(own, &own->stride).z, 0.7, 0.05);

    desc.step = (amble_step_warp){.stride = 1, .pitch = 0.3f};
    pose = warped(own, desc);
    assert_near(left_foot_pitch(own, &pose) - left_foot_pitch(own, &own->stride), 0.3, 0.04);

    desc.step = (amble_step_warp){.stride = 1, .slope = 0.3f};
    pose = warped(own, desc);
    assert_near(pitch_between(own, &pose, AMBLE_ROLE_RIGHT_FOOT, AMBLE_ROLE_LEFT_FOOT) -
                    pitch_between(own, &own->stride, AMBLE_ROLE_RIGHT_FOOT, AMBLE_ROLE_LEFT_FOOT),
                0.3, 0.04);
    assert_near(left_foot_pitch(own, &pose) - left_foot_pitch(own, &own->stride), 0.3, 0.04);
}

static void lift_raises_only_the_swinging_foot_and_the_pelvis_by_no_more_than_its_cap(void **state) {
    const walk *own = *state;
    amble_warp_desc desc = warp_to(toward(0, walk_speed));
    desc.step.lift = 0.2f;
    posed pose = own->swing;
    assert_ok(amble_warp(usual_rig(), &desc, pose.joints, MOST_JOINTS));
    assert_near(raised(own, &pose, AMBLE_ROLE_LEFT_TOES), 0.2, 0.03);
    assert_below(raised(own, &pose, AMBLE_ROLE_RIGHT_TOES), 0.005);
    assert_near(raised(own, &pose, AMBLE_ROLE_HIPS), 0.04f * own->rig.leg_length, 0.002);
}

static void the_default_dials_change_no_bit(void **state) {
    const walk *own = *state;
    amble_warp_desc desc;
    amble_warp_defaults(&desc, sizeof desc);
    posed pose = warped(own, desc);
    assert_memory_equal(&pose, &own->stride, sizeof pose);
}

static void bad_input_is_refused_and_leaves_the_pose(void **state) {
    const walk *own = *state;
    posed pose = own->stride;
    amble_warp_desc desc = warp_to(toward(1, 1));
    assert_int_equal(amble_warp(NULL, &desc, pose.joints, MOST_JOINTS), AMBLE_ERROR_ARGUMENT);
    assert_int_equal(amble_warp(usual_rig(), NULL, pose.joints, MOST_JOINTS), AMBLE_ERROR_ARGUMENT);
    assert_int_equal(amble_warp(usual_rig(), &desc, pose.joints, 5), AMBLE_ERROR_BUFFER);
    desc.limits.longest_stride = 3;
    assert_int_equal(amble_warp(usual_rig(), &desc, pose.joints, MOST_JOINTS), AMBLE_ERROR_RANGE);
    desc = warp_to((amble_vec3){NAN, 0, 0});
    assert_int_equal(amble_warp(usual_rig(), &desc, pose.joints, MOST_JOINTS), AMBLE_ERROR_NOT_FINITE);
    assert_memory_equal(&pose, &own->stride, sizeof pose);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gait_at_its_own_velocity_and_a_stand_are_left_as_they_are),
        cmocka_unit_test(the_stride_follows_the_speed_within_its_limits),
        cmocka_unit_test(the_legs_turn_within_their_limit_and_the_chest_keeps_its_facing),
        cmocka_unit_test(the_warp_is_continuous_all_the_way_round),
        cmocka_unit_test(arms_head_and_fingers_are_left_alone),
        cmocka_unit_test(the_dials_shorten_pitch_and_incline_a_step),
        cmocka_unit_test(lift_raises_only_the_swinging_foot_and_the_pelvis_by_no_more_than_its_cap),
        cmocka_unit_test(the_default_dials_change_no_bit),
        cmocka_unit_test(bad_input_is_refused_and_leaves_the_pose),
    };
    return cmocka_run_group_tests(tests, make_walk, NULL);
}
