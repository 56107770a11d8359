/* Segment ends, props, clips posed alone, and the layers' place in a character's state. */
#include "base/matrix.h"
#include "support/bodies.h"
#include "support/mime.h"
#include "world/world.h"

#include <amble/import.h>

#include <stdlib.h>
#include <string.h>

/* The role at each end, or -1 for a tip that has no joint. The hips stand for the pelvis. */
static const int32_t segment_roles[AMBLE_SEGMENT_COUNT][2] = {
    {AMBLE_ROLE_HEAD, -1},
    {AMBLE_ROLE_HIPS, AMBLE_ROLE_NECK},
    {AMBLE_ROLE_LEFT_UPPER_ARM, AMBLE_ROLE_LEFT_LOWER_ARM},
    {AMBLE_ROLE_LEFT_LOWER_ARM, AMBLE_ROLE_LEFT_HAND},
    {AMBLE_ROLE_LEFT_HAND, AMBLE_ROLE_LEFT_MIDDLE_PROXIMAL},
    {AMBLE_ROLE_RIGHT_UPPER_ARM, AMBLE_ROLE_RIGHT_LOWER_ARM},
    {AMBLE_ROLE_RIGHT_LOWER_ARM, AMBLE_ROLE_RIGHT_HAND},
    {AMBLE_ROLE_RIGHT_HAND, AMBLE_ROLE_RIGHT_MIDDLE_PROXIMAL},
    {AMBLE_ROLE_LEFT_UPPER_LEG, AMBLE_ROLE_LEFT_LOWER_LEG},
    {AMBLE_ROLE_LEFT_LOWER_LEG, AMBLE_ROLE_LEFT_FOOT},
    {AMBLE_ROLE_LEFT_FOOT, AMBLE_ROLE_LEFT_TOES},
    {AMBLE_ROLE_RIGHT_UPPER_LEG, AMBLE_ROLE_RIGHT_LOWER_LEG},
    {AMBLE_ROLE_RIGHT_LOWER_LEG, AMBLE_ROLE_RIGHT_FOOT},
    {AMBLE_ROLE_RIGHT_FOOT, AMBLE_ROLE_RIGHT_TOES}};

static amble_segment_options segment_options(float between) {
    amble_segment_options options;
    amble_segment_defaults(&options, sizeof options);
    options.between = between;
    return options;
}

static float segments_off(const scene *play, float between) {
    amble_ends ends[AMBLE_SEGMENT_COUNT];
    amble_segment_options options = segment_options(between);
    assert_ok(amble_get_segments(play->world, play->id, &options, ends, AMBLE_SEGMENT_COUNT));
    body_places drawn = places_of(play, between);
    drawn.roles[AMBLE_ROLE_HIPS] = drawn.pelvis;
    amble_rig_info info = rig_info(play->rig);
    float worst = 0;
    for (size_t i = 0; i < 2 * AMBLE_SEGMENT_COUNT; i++) {
        int32_t role = segment_roles[i / 2][i % 2];
        if (role >= 0 && info.roles[role] >= 0) {
            worst = amb_max(
                worst, vec3_length(point_sub(i % 2 ? ends[i / 2].to : ends[i / 2].from, drawn.roles[role])));
        }
    }
    return worst;
}

static void give_every_layer(const scene *play, const char *gesture) {
    amble_prop hand = {.on = AMBLE_ON_JOINT, .index = rig_info(play->rig).roles[AMBLE_ROLE_RIGHT_HAND]};
    amble_aim_desc aim;
    amble_look_desc look;
    amble_reach_desc reach;
    amble_aim_defaults(&aim, sizeof aim);
    amble_look_defaults(&look, sizeof look);
    amble_reach_defaults(&reach, sizeof reach);
    aim.prop = reach.prop = &hand;
    aim.ease = reach.ease = 0.3f;
    aim.target.is_point = reach.turns = true;
    aim.target.point = about(play, (amble_vec3){4, 3, 9});
    reach.position.y = 0.1;
    give_gesture(play, gesture_of(gesture, true));
    assert_ok(amble_aim(play->world, play->id, &aim, NULL));
    assert_ok(amble_look(play->world, play->id, &look, NULL));
    assert_ok(amble_reach(play->world, play->id, &reach, NULL));
}

/* What a game does at one step of a round that goes through every state. */
static void play_round(const scene *play, int32_t step, const char *gesture, const char *act) {
    switch (step) {
    case 20:
    case 330:
        assert_ok(amble_move(play->world, play->id, toward(step == 20 ? 0.7f : -2.5f, 3)));
        break;
    case 80:
    case 255:
        give_every_layer(play, gesture);
        break;
    case 100:
        assert_ok(amble_jump(play->world, play->id, 0.8f));
        break;
    case 180:
        give_act(play, act);
        break;
    case 260:
        assert_ok(amble_move_facing(play->world, play->id, toward(2.2f, 1.2f), 0.7f));
        break;
    case 400:
        assert_ok(amble_move(play->world, play->id, VEC3_ZERO));
        break;
    case 500:
        assert_ok(amble_move_facing(play->world, play->id, VEC3_ZERO, 0));
        break;
    default:
        break;
    }
}

enum { ROUND = 560 };

static void check_segments_with(const scene *play, const char *gesture, const char *act) {
    uint32_t states = 0;
    float worst = 0;
    for (int32_t step = 0; step < ROUND; step++) {
        play_round(play, step, gesture, act);
        pass(play, TICK);
        states |= 1U << (uint32_t)motion_of(play).state;
        worst = amb_max(worst, segments_off(play, step % 2 ? 1 : 0.3f));
    }
    print_message("segment ends are off by %.3f mm\n", (double)worst * 1000);
    assert_below(worst, 0.02f);
    uint32_t needed = 1U << AMBLE_STATE_IDLE | 1U << AMBLE_STATE_MOVE | 1U << AMBLE_STATE_STOP |
                      1U << AMBLE_STATE_SPIN | 1U << AMBLE_STATE_STRAFE | 1U << AMBLE_STATE_AIR |
                      1U << AMBLE_STATE_ACTION;
    assert_int_equal(states & needed, needed);
}

static void check_segments(const scene *play) {
    check_segments_with(play, "hold", "tumble");
}

static void segment_ends_lie_on_the_drawn_body_in_every_state(void **state) {
    (void)state;
    on_every_mime(check_segments);
}

static void segment_ends_lie_on_characters_from_files(void **state) {
    (void)state;
    static const char *const files[] = {"kaykit/Knight.glb",
                                        "quaternius/AnimationLibrary_Godot_Standard.gltf",
                                        "mesh2motion/human-male.glb", "awkward/cryptovoxels.vrm"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        amble_file *file = amble_file_read(data_path(files[i]), NULL, NULL);
        assert_non_null(file);
        amble_rig_desc desc;
        amble_file_rig_defaults(file, &desc, sizeof desc);
        amble_rig *rig = create_rig(&desc);
        scene play = open_mime(rig, AMBLE_DRIVER_CLIPS);
        check_segments(&play);
        amble_world_destroy(play.world);
        amble_rig_release(rig);
        amble_file_destroy(file);
    }
}

static amble_clip_moment moment_of(const amble_set *set, const char *clip, float seconds) {
    amble_clip_moment moment;
    amble_clip_moment_defaults(&moment, sizeof moment);
    moment.set = set;
    moment.clip = amble_set_find_clip(set, clip, NULL);
    moment.seconds = seconds;
    return moment;
}

static void check_clip_segments(const scene *play) {
    amble_rig_info info = rig_info(play->rig);
    amble_clip_moment moment = moment_of(mime_set(), "tumble", 0.4f);
    amble_ends ends[AMBLE_SEGMENT_COUNT], placed[AMBLE_SEGMENT_COUNT];
    amble_transform joints[MOST_JOINTS];
    amble_matrix matrices[MOST_JOINTS];
    amble_segment_options options = segment_options(1);
    options.moment = &moment;
    assert_ok(amble_get_clip_segments(play->rig, &moment, ends, AMBLE_SEGMENT_COUNT));
    assert_ok(amble_get_segments(play->world, play->id, &options, placed, AMBLE_SEGMENT_COUNT));
    assert_ok(amble_pose_clip(play->rig, &moment, joints, MOST_JOINTS));
    amble_skeleton_matrices(&info.skeleton, joints, matrices);
    amble_matrix to_character = amb_matrix_from_transform(&info.to_character);
    for (size_t i = AMBLE_SEGMENT_LEFT_UPPER_ARM; i < AMBLE_SEGMENT_COUNT; i++) {
        amble_vec3 drawn =
            matrix_point(&to_character, matrix_column(&matrices[info.roles[segment_roles[i][0]]], 3));
        assert_below(vec3_distance(point_sub(ends[i].from, (amble_point){0}), drawn), 0.001f);
        assert_below(vec3_length(point_sub(placed[i].from, about(play, drawn))), 0.001f);
    }
    assert_true(ends[AMBLE_SEGMENT_HEAD].to.y < ends[AMBLE_SEGMENT_TORSO].from.y);

    /* The drawn act has the same upper body, about the character's place. */
    give_act(play, "tumble");
    pass(play, 0.6f);
    moment.seconds = motion_of(play).clip_seconds;
    options = segment_options(1);
    options.in_world = false;
    assert_ok(amble_get_segments(play->world, play->id, &options, placed, AMBLE_SEGMENT_COUNT));
    assert_ok(amble_get_clip_segments(play->rig, &moment, ends, AMBLE_SEGMENT_COUNT));
    for (size_t i = 0; i < AMBLE_SEGMENT_LEFT_THIGH; i++) {
        assert_below(vec3_length(point_sub(placed[i].to, ends[i].to)), 0.02f);
    }
}

static void a_clip_alone_has_the_same_ends_as_its_pose(void **state) {
    (void)state;
    on_every_mime(check_clip_segments);
}

static amble_point pelvis_in(const amble_rig *rig, amble_clip_moment moment, bool travels) {
    amble_ends ends[AMBLE_SEGMENT_COUNT];
    moment.travels = travels;
    assert_ok(amble_get_clip_segments(rig, &moment, ends, AMBLE_SEGMENT_COUNT));
    return ends[AMBLE_SEGMENT_TORSO].from;
}

static void travel_is_taken_off_unless_it_is_asked_for_and_fits_the_body(void **state) {
    (void)state;
    amble_rig *small = walker_rig(0.5f, 1);
    amble_clip_moment moment = moment_of(mime_set(), "tumble", 7);
    assert_near(pelvis_in(usual_rig(), moment, false).z, 0, 0.05);
    assert_near(pelvis_in(usual_rig(), moment, true).z, 2, 0.05);
    assert_near(pelvis_in(small, moment, true).z, 1, 0.05);
    assert_near(pelvis_in(small, moment, true).y, pelvis_in(usual_rig(), moment, true).y / 2, 0.02);

    amble_clip_info info = {0};
    moment.set = mime_gaits();
    for (moment.clip = -1; !(info.loop && info.speed > 1 && fabsf(info.direction) < 0.01f);) {
        assert_ok(amble_set_get_clip(moment.set, ++moment.clip, &info, sizeof info));
    }
    for (int32_t laps = -3; laps <= 7; laps += 5) {
        moment.seconds = ((float)laps + 0.3f) * info.seconds;
        assert_near(pelvis_in(usual_rig(), moment, false).z, 0, 0.15);
        assert_near(pelvis_in(usual_rig(), moment, true).z, moment.seconds * info.speed,
                    0.15f + 0.03f * fabsf(moment.seconds));
    }
    amble_rig_release(small);
}

static void check_props(const scene *play) {
    amble_rig_info info = rig_info(play->rig);
    give_every_layer(play, "hold");
    assert_ok(amble_move(play->world, play->id, toward(2, 2)));
    pass(play, 0.7f);
    amble_pose_options options = {sizeof options, 0.5f};
    amble_transform joints[MOST_JOINTS];
    amble_matrix matrices[MOST_JOINTS], chained[MOST_JOINTS];
    amble_placement body;
    assert_ok(amble_pose(play->world, play->id, &options, joints, MOST_JOINTS));
    assert_ok(amble_pose_matrices(play->world, play->id, &options, matrices, MOST_JOINTS));
    assert_ok(amble_get_placement(play->world, play->id, &options, &body));
    amble_skeleton_matrices(&info.skeleton, joints, chained);
    for (int32_t joint = 0; joint < info.skeleton.joint_count; joint++) {
        amble_prop prop = {AMBLE_ON_JOINT, joint, {0.1f, 0.2f, -0.3f}, quat_about(VEC3_X, 1)};
        amble_placement at = prop_of(play, prop, options.between);
        amble_vec3 local = vec3_scale(prop.offset, 1 / body.scale);
        for (size_t way = 0; way < 2; way++) {
            const amble_matrix *drawn = way ? &matrices[joint] : &chained[joint];
            amble_vec3 point = quat_rotate(body.rotation, vec3_scale(matrix_point(drawn, local), body.scale));
            amble_quat turn =
                quat_mul(quat_mul(body.rotation, amb_matrix_to_transform(drawn).rotation), prop.rotation);
            assert_below(vec3_distance(point_sub(at.position, body.position), point), 1e-4f);
            assert_below(angle_between(at.rotation, turn), 2e-3f);
        }
    }
}

static void a_prop_on_any_joint_is_where_the_pose_draws_it(void **state) {
    (void)state;
    on_every_mime(check_props);
}

static void check_between(const scene *play) {
    static const float steps[] = {TICK, 1.0f / 30, 1.0f / 144};
    amble_gesture_desc swing = gesture_of("swing", false);
    for (int32_t step = 0; step < 240; step++) {
        if (step % 80 == 10) {
            give_every_layer(play, step == 90 ? "wave" : "hold");
        } else if (step % 80 == 45) {
            give_gesture(play, swing);
            assert_ok(amble_stop_aim(play->world, play->id, AMBLE_UNSET));
        }
        uint64_t hash = amble_world_hash(play->world);
        body_places last = places_of(play, 1);
        assert_true(amble_world_hash(play->world) == hash);
        assert_ok(amble_step(play->world, steps[step / 80]));
        body_places again = places_of(play, 0);
        assert_below(furthest_apart(&last, &again), 0.005f);
    }
}

static void the_start_of_a_step_is_the_end_of_the_last(void **state) {
    (void)state;
    on_every_mime(check_between);
}

static void layers_that_have_faded_or_been_rested_leave_no_bit_behind(void **state) {
    (void)state;
    for (int32_t rests = 0; rests < 2; rests++) {
        scene plays[] = {open_mime(awkward_rig(), AMBLE_DRIVER_CLIPS),
                         open_mime(awkward_rig(), AMBLE_DRIVER_CLIPS)};
        give_every_layer(plays, "hold");
        for (const scene *play = plays; play < plays + 2; play++) {
            assert_ok(amble_move(play->world, play->id, toward(1, 2)));
            pass(play, 1);
        }
        assert_true(pose_hash(&plays[0], 1) != pose_hash(&plays[1], 1));
        for (const scene *play = plays; play < plays + 2; play++) {
            assert_ok(rests ? amble_rest(play->world, play->id)
                            : amble_stop_gesture(play->world, play->id, AMBLE_UNSET));
            if (!rests) {
                assert_ok(amble_stop_aim(play->world, play->id, AMBLE_UNSET));
                assert_ok(amble_stop_look(play->world, play->id, AMBLE_UNSET));
                assert_ok(amble_stop_reach(play->world, play->id, AMBLE_ROLE_LEFT_HAND, AMBLE_UNSET));
                pass(play, 0.75f);
            }
        }
        assert_true(pose_hash(&plays[0], 0.5f) == pose_hash(&plays[1], 0.5f));
        assert_true(amble_world_hash(plays[0].world) == amble_world_hash(plays[1].world));
        amble_world_destroy(plays[0].world);
        amble_world_destroy(plays[1].world);
    }
}

static void check_replay(const scene *play) {
    size_t size = AMBLE_MOST_CHARACTER_SNAPSHOT;
    void *bytes = malloc(size);
    for (int32_t first = 0; first < 320; first += 16) {
        uint64_t hashes[2] = {0};
        assert_ok(amble_snapshot(play->world, bytes, size, NULL));
        for (size_t run = 0; run < 2; run++) {
            assert_ok(run ? amble_restore(play->world, bytes, size, NULL) : AMBLE_OK);
            for (int32_t step = first; step < first + 16; step++) {
                play_round(play, step, step < 200 ? "hold" : "wave", "tumble");
                pass(play, TICK);
                hashes[run] = hashes[run] * 31 + pose_hash(play, 0.5f) + amble_world_hash(play->world) +
                              (uint64_t)amble_get_events(play->world).count;
            }
        }
        assert_true(hashes[0] == hashes[1]);
    }
    free(bytes);
}

static void a_snapshot_holds_the_layers(void **state) {
    (void)state;
    on_every_mime(check_replay);
}

/* Nothing is promised of how forged layers look: only that no call goes outside its memory. */
static void forged_layers_are_refused_or_do_no_harm(void **state) {
    (void)state;
    static const float floats[] = {0, 1e-44f, -1, 3, 2e6f, -9e6f, 1e30f, NAN};
    scene play = open_mime(awkward_rig(), AMBLE_DRIVER_CLIPS);
    give_every_layer(&play, "hold");
    give_gesture(&play, gesture_of("swing", false));
    pass(&play, 0.1f);
    random_source random = {5};
    size_t size = AMBLE_MOST_CHARACTER_SNAPSHOT;
    void *sound = malloc(size), *forged = malloc(size);
    assert_ok(amble_snapshot(play.world, sound, size, NULL));
    const int32_t trials = 6000;
    int32_t accepted = 0;
    for (int32_t trial = 0; trial < trials; trial++) {
        uint8_t *bytes = (uint8_t *)play.world->characters->layers;
        for (int32_t changes = 0; changes < 3; changes++) {
            size_t at = (size_t)random_below(&random, sizeof(amb_layers));
            if (random_below(&random, 2)) {
                bytes[at] = (uint8_t)random_below(&random, trial % 2 ? 8 : 256);
            } else {
                memcpy(bytes + at / 4 * 4, &floats[random_below(&random, COUNT_OF(floats))], sizeof(float));
            }
        }
        assert_ok(amble_snapshot(play.world, forged, size, NULL));
        if (amble_restore(play.world, forged, size, NULL) == AMBLE_OK) {
            accepted++;
            pose_hash(&play, 0);
            pass(&play, 2 * TICK);
            give_every_layer(&play, "wave");
            layers_of(&play);
            pose_hash(&play, 1);
        }
        assert_ok(amble_restore(play.world, sound, size, NULL));
    }
    assert_in_range(accepted, trials / 10, trials - trials / 10);
    free(sound);
    free(forged);
    amble_world_destroy(play.world);
}

static void wrong_moments_props_and_buffers_are_refused(void **state) {
    (void)state;
    scene play = open_mime(usual_rig(), AMBLE_DRIVER_CLIPS);
    amble_ends ends[AMBLE_SEGMENT_COUNT];
    amble_transform joints[MOST_JOINTS];
    amble_placement placement;
    amble_clip_moment moment = moment_of(mime_set(), "no such clip", 0);
    assert_int_equal(amble_pose_clip(play.rig, &moment, joints, MOST_JOINTS), AMBLE_ERROR_RANGE);
    moment = moment_of(mime_set(), "hold", INFINITY);
    assert_int_equal(amble_get_clip_segments(play.rig, &moment, ends, AMBLE_SEGMENT_COUNT),
                     AMBLE_ERROR_NOT_FINITE);
    moment.seconds = 0;
    assert_int_equal(amble_pose_clip(play.rig, &moment, joints, 3), AMBLE_ERROR_BUFFER);
    assert_int_equal(amble_pose_clip(NULL, &moment, joints, MOST_JOINTS), AMBLE_ERROR_ARGUMENT);
    assert_int_equal(amble_get_segments(play.world, play.id, NULL, ends, 13), AMBLE_ERROR_BUFFER);
    assert_int_equal(amble_get_segments(play.world, 0, NULL, ends, AMBLE_SEGMENT_COUNT),
                     AMBLE_ERROR_STALE_ID);
    amble_prop prop = {.on = AMBLE_ON_JOINT, .index = -1};
    assert_int_equal(amble_get_props(play.world, play.id, NULL, &prop, &placement, 1), AMBLE_ERROR_RANGE);
    prop = on_role(AMBLE_ROLE_JAW);
    assert_int_equal(amble_get_props(play.world, play.id, NULL, &prop, &placement, 1), AMBLE_ERROR_NOT_FOUND);
    assert_string_equal(amble_segment_name(AMBLE_SEGMENT_RIGHT_FOREARM), "rightForearm");
    assert_string_equal(amble_segment_name(AMBLE_SEGMENT_COUNT), "");
    amble_world_destroy(play.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(segment_ends_lie_on_the_drawn_body_in_every_state),
        cmocka_unit_test(segment_ends_lie_on_characters_from_files),
        cmocka_unit_test(a_clip_alone_has_the_same_ends_as_its_pose),
        cmocka_unit_test(travel_is_taken_off_unless_it_is_asked_for_and_fits_the_body),
        cmocka_unit_test(a_prop_on_any_joint_is_where_the_pose_draws_it),
        cmocka_unit_test(the_start_of_a_step_is_the_end_of_the_last),
        cmocka_unit_test(layers_that_have_faded_or_been_rested_leave_no_bit_behind),
        cmocka_unit_test(a_snapshot_holds_the_layers),
        cmocka_unit_test(forged_layers_are_refused_or_do_no_harm),
        cmocka_unit_test(wrong_moments_props_and_buffers_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
