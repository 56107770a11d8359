/* A rig that is no humanoid: finding it, baking it and playing it. */
#include "support/beast.h"

#include <amble/starter.h>

#include <stdlib.h>
#include <string.h>

typedef struct fixture {
    test_body body;
    amble_rig *rig;
    amble_set *set;
} fixture;

static amble_rig *rig_of(const test_body *body) {
    amble_rig_desc desc = body_desc(body);
    return create_rig(&desc);
}

static int make_fixture(void **state) {
    static fixture beast;
    beast.body = make_beast();
    beast.rig = rig_of(&beast.body);
    amble_bake *bake = amble_bake_create(NULL, NULL);
    assert_int_equal(add_beast_clips(bake, &beast.body, beast.rig, NULL), AMBLE_OK);
    beast.set = load_baked(bake);
    *state = &beast;
    return 0;
}

static int free_fixture(void **state) {
    fixture *beast = *state;
    amble_rig_release(beast->rig);
    amble_set_release(beast->set);
    return 0;
}

static amble_clip_info clip_named(const amble_set *set, const char *name) {
    amble_clip_info clip;
    assert_int_equal(amble_set_get_clip(set, amble_set_find_clip(set, name, NULL), &clip, sizeof clip),
                     AMBLE_OK);
    return clip;
}

static void go(const player *play, float x, float z) {
    assert_int_equal(amble_move(play->world, play->id, (amble_vec3){x, 0, z}), AMBLE_OK);
}

static void its_feet_hub_and_space_are_found_by_shape(void **state) {
    const fixture *beast = *state;
    amble_rig_info info = rig_info(beast->rig);
    assert_contains(info.not_humanoid, "roles not found");
    assert_int_equal(info.warning_count, 0);
    assert_int_equal(info.hub, body_joint(&beast->body, "hips"));
    assert_int_equal(info.foot_count, 4); /* the tail reaches the floor too */
    assert_int_equal(info.roles[AMBLE_ROLE_HIPS], AMBLE_JOINT_NONE);
    assert_near(info.leg_length, 0.9, 0.01);

    test_body other = beast->body;
    other.rest[0].scale = (amble_vec3){100, 100, 100};
    other.rest[0].rotation = quat_mul(quat_about(VEC3_X, AMB_PI / 2), quat_about(VEC3_Y, AMB_PI / 2));
    amble_rig *rig = rig_of(&other);
    info = rig_info(rig);
    assert_int_equal(info.up, AMBLE_AXIS_Z);
    assert_int_equal(info.forward, AMBLE_AXIS_X);
    assert_near(info.metres_per_unit, 0.01, 1e-6);

    /* And so it plays the same set to the same places. */
    player ours = open_player(beast->rig, beast->set, NULL), theirs = open_player(rig, beast->set, NULL);
    go(&ours, 1, 1);
    go(&theirs, 1, 1);
    pass_player(&ours, 0.7f);
    pass_player(&theirs, 0.7f);
    for (int32_t joint = 0; joint < other.count; joint++) {
        assert_near(vec3_distance(ours.points[joint], theirs.points[joint]), 0, 0.002);
    }
    amble_world_destroy(ours.world);
    amble_world_destroy(theirs.world);
    amble_rig_release(rig);
}

static void a_broken_humanoid_is_warned_of_or_refused(void **state) {
    (void)state;
    body_names names = plain_names;
    memset((void *)names.fingers, 0, sizeof names.fingers);
    names.arm[3] = NULL;
    test_body handless = make_person(&names);
    amble_rig *rig = rig_of(&handless);
    assert_true(rig_info(rig).warning_count > 0);
    assert_contains(rig_info(rig).warnings[0], "not found: leftHand, rightHand.");
    amble_rig_release(rig);

    amble_rig_desc desc = body_desc(&handless);
    amble_error error = {0};
    desc.roles[AMBLE_ROLE_HIPS] = handless.roles[AMBLE_ROLE_HIPS];
    assert_null(amble_rig_create(&desc, &error));
    assert_int_equal(error.status, AMBLE_ERROR_NOT_HUMANOID);
}

static void speeds_and_turns_come_from_its_feet_or_its_hub(void **state) {
    const amble_set *set = ((const fixture *)*state)->set;
    assert_int_equal(clip_named(set, "Idle").kind, AMBLE_KIND_IDLE);
    assert_near(clip_named(set, "Walk").speed, 1.2, 0.08);
    assert_int_equal(clip_named(set, "Walk").steps, 2);
    assert_near(clip_named(set, "Trot").speed, 3, 0.01);
    assert_int_equal(clip_named(set, "Turn_Left").kind, AMBLE_KIND_SPIN);
    assert_near(clip_named(set, "Turn_Left").turn, 1.5, 0.15);
    assert_near(clip_named(set, "Pounce").travel.z, 1.5, 0.05);
}

static void it_goes_at_any_speed_on_planted_feet_and_stops(void **state) {
    const fixture *beast = *state;
    static const struct {
        float speed;
        const char *clip;
    } paces[] = {
        {0.3f, "Walk, on short steps"}, {0.7f, "Walk"}, {1.4f, "Walk"}, {2.4f, "Trot"}, {3.8f, "Trot"}};
    player play = open_player(beast->rig, beast->set, NULL);
    for (size_t i = 0; i < COUNT_OF(paces); i++) {
        go(&play, 0, paces[i].speed);
        pass_player(&play, 2.5f);
        play.steps = 0;
        assert_near(slip_over(&play, 3), 0, 0.07); /* the walk is keyed to slide by 0.5 m/s */
        assert_near(play.motion.speed, paces[i].speed, 0.03);
        assert_string_equal(play.motion.clip, paces[i].clip);
        assert_near(play.steps, 6 * play.motion.rate / clip_named(beast->set, paces[i].clip).seconds, 1.1);
    }
    go(&play, 0, 0);
    pass_player(&play, 3);
    assert_int_equal(play.motion.state, AMBLE_STATE_IDLE);
    assert_near(slip_over(&play, 1), 0, 0);
    amble_world_destroy(play.world);
}

static void it_turns_in_a_curve_with_its_neck_leading(void **state) {
    const fixture *beast = *state;
    int32_t head = body_joint(&beast->body, "head"), neck = body_joint(&beast->body, "neck");
    player play = open_player(beast->rig, beast->set, NULL);
    go(&play, 0, 1.2f);
    pass_player(&play, 2);
    go(&play, 0.1f, -1.2f);
    float most_lead = 0;
    for (int32_t step = 0; step < 240; step++) {
        float facing = play.motion.facing;
        step_player(&play);
        assert_near(60 * amb_wrap(play.motion.facing - facing), 0, 1.7);
        assert_true(play.motion.speed > 0.4f);
        assert_near(amb_wrap(vec3_heading(play.motion.velocity) - play.motion.facing), 0, 0.1);
        most_lead = amb_max(most_lead, amb_wrap(vec3_heading(vec3_sub(play.points[head], play.points[neck])) -
                                                play.motion.facing));
    }
    assert_near(play.motion.facing, amb_atan2(0.1f, -1.2f), 0.03);
    assert_true(most_lead > 0.2f);
    amble_world_destroy(play.world);
}

static void it_turns_on_the_spot_by_its_clip_or_by_steps_and_backs(void **state) {
    const fixture *beast = *state;
    static const struct {
        float facing, speed;
        const char *clip;
    } wishes[] = {
        {1.5f, 0, "Turn_Left"}, {-2.5f, 0, "Walk, stepping round to the right"}, {0, -0.5f, "Walk, backing"}};
    for (size_t i = 0; i < COUNT_OF(wishes); i++) {
        player play = open_player(beast->rig, beast->set, NULL);
        amble_move_facing(play.world, play.id, (amble_vec3){0, 0, wishes[i].speed}, wishes[i].facing);
        pass_player(&play, 0.6f);
        assert_near(slip_over(&play, 0.6f), 0, 0.12);
        assert_string_equal(play.motion.clip, wishes[i].clip);
        pass_player(&play, 3);
        assert_near(play.motion.facing, wishes[i].facing, 0.15);
        assert_near(play.motion.velocity.z, wishes[i].speed, 0.02);
        amble_world_destroy(play.world);
    }
}

static void an_act_plays_every_joint_as_keyed_with_its_travel(void **state) {
    const fixture *beast = *state;
    const test_body *body = &beast->body;
    player play = open_player(beast->rig, beast->set, NULL);
    start_act(&play, "Pounce");
    pass_player(&play, 0.75f);
    amble_transform keyed[BODY_JOINTS], alone[BODY_JOINTS];
    memcpy(keyed, body->rest, sizeof keyed);
    key_pounce(body, NULL, play.motion.clip_seconds / 1.5f, keyed);
    amble_clip_moment moment;
    amble_clip_moment_defaults(&moment, sizeof moment);
    moment.set = beast->set;
    moment.clip = amble_set_find_clip(beast->set, "Pounce", NULL);
    moment.seconds = play.motion.clip_seconds;
    moment.travels = true;
    assert_int_equal(amble_pose_clip(beast->rig, &moment, alone, BODY_JOINTS), AMBLE_OK);
    for (int32_t joint = 1; joint < body->count; joint++) {
        assert_near(vec3_distance(play.points[joint], body_point(body, keyed, joint)), 0, 0.02);
        assert_near(vec3_distance(body_point(body, alone, joint), body_point(body, keyed, joint)), 0, 0.02);
    }
    amble_prop saddle = {.on = AMBLE_ON_JOINT, .index = body_joint(body, "tail_end")};
    amble_placement placed;
    assert_int_equal(amble_get_props(play.world, play.id, NULL, &saddle, &placed, 1), AMBLE_OK);
    assert_near(vec3_distance(point_sub(placed.position, (amble_point){0}), play.points[saddle.index]), 0,
                1e-3);
    pass_player(&play, 1.5f);
    assert_near(play.motion.position.z, 1.5, 0.05);
    amble_world_destroy(play.world);
}

static void it_pitches_to_a_slope(void **state) {
    const fixture *beast = *state;
    const float grade = 0.3f;
    const amble_vec3 corners[] = {{-20, -20 * grade, -20}, {20, -20 * grade, -20}, {0, 20 * grade, 20}};
    static const uint32_t indices[] = {0, 1, 2};
    amble_triangles hill;
    amble_triangles_defaults(&hill, sizeof hill);
    hill.vertices = corners;
    hill.indices = indices;
    hill.vertex_count = hill.index_count = 3;
    amble_level *level = amble_level_create(NULL, NULL);
    assert_true(amble_level_add(level, &hill, NULL) != 0);
    amble_physics physics;
    amble_level_get_physics(level, &physics, sizeof physics);
    player play = open_player(beast->rig, beast->set, &physics);
    for (int32_t step = 0; step < 360; step++) {
        go(&play, 0, step < 60 ? 0 : 1.2f);
        step_player(&play);
        for (size_t pair = 0; step > 5 && pair < 4; pair += 2) {
            amble_vec3 left = play.points[play.info.feet[pair]],
                       right = play.points[play.info.feet[pair + 1]];
            assert_near(amb_min(left.y - grade * left.z, right.y - grade * right.z), 0, 0.05);
        }
    }
    assert_true(play.motion.position.y > 1.2);
    amble_world_destroy(play.world);
    amble_level_destroy(level);
}

static void it_follows_a_place_that_a_spring_or_the_game_moves(void **state) {
    const fixture *beast = *state;
    for (int32_t mover = AMBLE_MOVER_SPRING; mover <= AMBLE_MOVER_GAME; mover++) {
        player play = open_player(beast->rig, beast->set, NULL);
        amble_tuning tuning;
        amble_get_tuning(play.world, play.id, &tuning);
        tuning.mover = mover;
        assert_int_equal(amble_tune(play.world, play.id, &tuning), AMBLE_OK);
        go(&play, 3, 0);
        for (int32_t step = 1; step <= 180; step++) {
            if (mover == AMBLE_MOVER_GAME) {
                assert_int_equal(
                    amble_place(play.world, play.id, (amble_point){step / 20.0, 0, 0}, AMB_PI / 2), AMBLE_OK);
            }
            step_player(&play);
        }
        assert_string_equal(play.motion.clip, "Trot");
        assert_near(play.motion.rate, 1, 0.05);
        assert_near(play.points[play.info.hub].x, play.motion.position.x - 0.5, 0.3);
        assert_near(play.points[play.info.hub].z, 0, 0.1);
        amble_world_destroy(play.world);
    }
}

static void with_no_set_it_stands_at_rest(void **state) {
    const fixture *beast = *state;
    player play = open_player(beast->rig, NULL, NULL);
    pass_player(&play, 0.5f);
    for (int32_t joint = 0; joint < beast->body.count; joint++) {
        assert_near(vec3_distance(play.points[joint], body_point(&beast->body, beast->body.rest, joint)), 0,
                    0.003);
    }
    assert_int_equal(amble_give_sets(play.world, play.id, beast->set, NULL), AMBLE_OK);
    go(&play, 0, 1.2f);
    pass_player(&play, 2);
    assert_string_equal(play.motion.clip, "Walk");
    amble_world_destroy(play.world);
}

static void key_slither(const test_body *body, const void *speed, float share, amble_transform *pose) {
    pose[0].translation.z = *(const float *)speed * share;
    for (int32_t joint = 2; joint < body->count; joint++) {
        pose[joint].rotation = quat_about(VEC3_Y, 0.3f * amb_sincos(AMB_TAU * share + (float)joint).sine);
    }
}

static void one_with_no_legs_goes_by_its_hub(void **state) {
    (void)state;
    static const float speeds[] = {0, 0.8f};
    test_body snake = {0};
    body_add(&snake, "root", -1, VEC3_ZERO);
    for (int32_t joint = 1; joint < 7; joint++) {
        body_add(&snake, joint == 6 ? "head" : "body", joint - 1,
                 (amble_vec3){0, 0.05f, 0.25f * (float)(joint - 3)});
    }
    amble_rig *rig = rig_of(&snake);
    amble_bake *bake = amble_bake_create(NULL, NULL);
    assert_int_equal(add_keyed(bake, rig, key_clip(&snake, "Idle", 1, key_slither, &speeds[0]), NULL),
                     AMBLE_OK);
    assert_int_equal(add_keyed(bake, rig, key_clip(&snake, "Walk", 1, key_slither, &speeds[1]), NULL),
                     AMBLE_OK);
    amble_set *set = load_baked(bake);
    player play = open_player(rig, set, NULL);
    go(&play, 0.8f, 0);
    pass_player(&play, 4);
    assert_string_equal(play.motion.clip, "Walk");
    assert_near(play.motion.velocity.x, 0.8, 0.02);
    assert_near(play.points[6].y, 0.05, 0.01);
    assert_int_equal(play.steps, 0);
    amble_world_destroy(play.world);
    amble_set_release(set);
    amble_rig_release(rig);
}

static amble_error refused_spawn(amble_rig *rig, amble_set *set) {
    player play = open_player(rig, NULL, NULL);
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    desc.rig = rig;
    desc.own_set = set;
    amble_error error = {0};
    assert_int_equal(amble_spawn(play.world, &desc, &error), 0);
    assert_int_equal(amble_give_sets(play.world, play.id, set, NULL), error.status);
    amble_world_destroy(play.world);
    return error;
}

static void a_set_plays_only_on_its_own_kind(void **state) {
    const fixture *beast = *state;
    test_body renamed = beast->body;
    renamed.names[body_joint(&renamed, "hind_2_l")] = "hock";
    amble_rig *other = rig_of(&renamed), *person = amble_mannequin_rig_create(NULL, NULL);
    amble_set *persons = amble_starter_set_create(NULL, NULL);
    assert_contains(refused_spawn(other, beast->set).message, "another's");
    assert_contains(refused_spawn(person, beast->set).message, "is a humanoid");
    assert_contains(refused_spawn(beast->rig, persons).message, "roles not found");

    amble_error error = {0};
    amble_bake *bake = amble_bake_create(NULL, NULL);
    assert_int_equal(add_keyed(bake, beast->rig, key_clip(&renamed, "Pounce", 1, key_pounce, NULL), NULL),
                     AMBLE_OK);
    assert_int_equal(add_beast_clips(bake, &renamed, other, &error), AMBLE_ERROR_ARGUMENT);
    assert_contains(error.message, "another skeleton");
    amble_bake_destroy(bake);
    amble_set_release(persons);
    amble_rig_release(person);
    amble_rig_release(other);
}

static void key_wandering(const test_body *body, const void *user, float share, amble_transform *pose) {
    key_pounce(body, user, share / 2, pose);
}

static void what_needs_a_humanoid_says_so(void **state) {
    const fixture *beast = *state;
    player play = open_player(beast->rig, beast->set, NULL);
    amble_error error = {0};
    amble_aim_desc aim;
    amble_aim_defaults(&aim, sizeof aim);
    assert_int_equal(amble_aim(play.world, play.id, &aim, &error), AMBLE_ERROR_NOT_HUMANOID);
    assert_contains(error.message, "roles not found");
    amble_ends ends[AMBLE_SEGMENT_COUNT];
    assert_int_equal(amble_get_segments(play.world, play.id, NULL, ends, AMBLE_SEGMENT_COUNT),
                     AMBLE_ERROR_NOT_HUMANOID);
    amble_warp_desc warp;
    amble_warp_defaults(&warp, sizeof warp);
    assert_int_equal(amble_warp(beast->rig, &warp, play.locals, BODY_JOINTS), AMBLE_ERROR_NOT_HUMANOID);
    amble_world_destroy(play.world);

    amble_baked baked;
    amble_bake *bake = amble_bake_create(NULL, NULL);
    assert_int_equal(
        add_keyed(bake, beast->rig, key_clip(&beast->body, "capture", 3, key_wandering, NULL), NULL),
        AMBLE_OK);
    assert_int_equal(amble_bake_finish(bake, &baked, sizeof baked, &error), AMBLE_ERROR_NOT_HUMANOID);
    assert_contains(error.message, "roles not found");
    amble_bake_destroy(bake);
}

static void mangle(test_body *body, random_source *random) {
    int32_t joint = 1 + random_below(random, body->count - 1), other = random_below(random, joint);
    switch (random_below(random, 5)) {
    case 0:
        body->parents[joint] = other - 1;
        break;
    case 1:
        body->names[joint] = other % 2 ? body->names[other] : NULL;
        break;
    case 2:
        body->rest[joint].translation = vec3_scale(random_direction(random), (float)(other % 2));
        break;
    case 3:
        body->rest[other].scale = vec3_scale(random_direction(random), (float)(joint % 3));
        break;
    default:
        body->rest[other].rotation = random_rotation(random);
    }
}

static void a_mangled_creature_is_refused_or_plays_finite_poses(void **state) {
    random_source random = {3};
    int32_t played = 0;
    for (int32_t round = 0; round < 36; round++) {
        test_body body = ((const fixture *)*state)->body;
        for (int32_t change = 0; change <= round % 6; change++) {
            mangle(&body, &random);
        }
        amble_rig_desc desc = body_desc(&body);
        amble_rig *rig = amble_rig_create(&desc, NULL);
        amble_bake *bake = amble_bake_create(NULL, NULL);
        amble_baked baked;
        if (rig && add_beast_clips(bake, &body, rig, NULL) == AMBLE_OK &&
            amble_bake_finish(bake, &baked, sizeof baked, NULL) == AMBLE_OK) {
            amble_set *set = amble_set_load(baked.bytes, baked.byte_count, NULL, NULL);
            assert_non_null(set);
            player play = open_player(rig, set, NULL);
            go(&play, 1, 1);
            pass_player(&play, 0.5f);
            amble_world_destroy(play.world);
            amble_set_release(set);
            played++;
        }
        amble_bake_destroy(bake);
        amble_rig_release(rig);
    }
    assert_true(played > 12);
}

static void it_takes_only_a_styles_tempo(void **state) {
    const fixture *beast = *state;
    player plays[2];
    for (size_t i = 0; i < 2; i++) {
        plays[i] = open_player(beast->rig, beast->set, NULL);
        amble_style_desc style;
        amble_style_defaults(&style, sizeof style);
        style.preset = i ? "elderly" : NULL;
        style.factors[AMBLE_FACTOR_TEMPO] = i ? 1 : 0.72f;
        assert_int_equal(amble_set_style(plays[i].world, plays[i].id, &style, NULL), AMBLE_OK);
        go(&plays[i], 0, 3);
        pass_player(&plays[i], 5);
    }
    assert_string_equal(plays[1].motion.clip, "Trot");
    assert_near(plays[1].motion.speed, 3 * 0.72, 0.1);
    assert_near(plays[1].motion.rate, 0.72, 0.05);
    assert_memory_equal(plays[0].points, plays[1].points,
                        (size_t)beast->body.count * sizeof *plays[0].points);
    amble_world_destroy(plays[0].world);
    amble_world_destroy(plays[1].world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_feet_hub_and_space_are_found_by_shape),
        cmocka_unit_test(it_takes_only_a_styles_tempo),
        cmocka_unit_test(a_broken_humanoid_is_warned_of_or_refused),
        cmocka_unit_test(speeds_and_turns_come_from_its_feet_or_its_hub),
        cmocka_unit_test(it_goes_at_any_speed_on_planted_feet_and_stops),
        cmocka_unit_test(it_turns_in_a_curve_with_its_neck_leading),
        cmocka_unit_test(it_turns_on_the_spot_by_its_clip_or_by_steps_and_backs),
        cmocka_unit_test(an_act_plays_every_joint_as_keyed_with_its_travel),
        cmocka_unit_test(it_pitches_to_a_slope),
        cmocka_unit_test(it_follows_a_place_that_a_spring_or_the_game_moves),
        cmocka_unit_test(with_no_set_it_stands_at_rest),
        cmocka_unit_test(one_with_no_legs_goes_by_its_hub),
        cmocka_unit_test(a_set_plays_only_on_its_own_kind),
        cmocka_unit_test(what_needs_a_humanoid_says_so),
        cmocka_unit_test(a_mangled_creature_is_refused_or_plays_finite_poses),
    };
    return cmocka_run_group_tests(tests, make_fixture, free_fixture);
}
