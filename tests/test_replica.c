/* Replicas: how near they are drawn to their originals, and how smoothly, over good links and bad. */
#include "base/matrix.h"
#include "support/beast.h"
#include "support/mime.h"
#include "support/theatre.h"
#include "support/track.h"

#include <string.h>

enum { STEPS = 1500 };

/* What the original was at each step. */
typedef struct moment {
    uint8_t record[AMBLE_MOST_RECORD];
    size_t size;
    amble_vec3 joints[MOST_JOINTS];
    amble_seat seat;
    int32_t state;
} moment;

typedef struct film {
    amble_character_desc desc;
    int32_t joint_count, steps;
    float jolt;
    moment moments[STEPS];
} film;

static film seen;
static const amble_rig
    *creature; /* its joints follow the clips alone, so a wrong guess is mended less exactly */

/* A prop on each joint, so in the world. */
static void find_joints(const scene *play, float between, amble_vec3 *joints) {
    static amble_matrix matrices[MOST_JOINTS];
    amble_pose_request request = {.id = play->id, .matrices = matrices, .count = MOST_JOINTS};
    assert_ok(amble_pose_many(play->world, &(amble_pose_options){sizeof(amble_pose_options), between},
                              &request, 1));
    amble_rig_info info;
    amble_rig_get_info(play->rig, &info, sizeof info);
    seen.joint_count = info.skeleton.joint_count;
    int32_t hips = amb_max_int(info.roles[AMBLE_ROLE_HIPS], 0);
    for (int32_t joint = 0; joint < seen.joint_count; joint++) {
        /* What the hips hang from is at the place, which is no part of the body. */
        int32_t above = joint;
        while (above > hips || (above >= 0 && above != hips && info.skeleton.parents[above] >= 0)) {
            above = info.skeleton.parents[above];
        }
        amble_vec3 point =
            vec3_scale(matrix_column(&matrices[above == hips ? joint : hips], 3), request.placement.scale);
        joints[joint] =
            point_sub(point_add(request.placement.position, quat_rotate(request.placement.rotation, point)),
                      (amble_point){0});
    }
}

static float furthest(const amble_vec3 *a, const amble_vec3 *b) {
    float most = 0;
    for (int32_t joint = 0; joint < seen.joint_count; joint++) {
        most = amb_max(most, vec3_distance(a[joint], b[joint]));
    }
    return most;
}

/* Half the third difference, so that a cut of a centimetre reads as one. */
static float jolt_of(const amble_vec3 *a, const amble_vec3 *b, const amble_vec3 *c, const amble_vec3 *d) {
    float most = 0;
    for (int32_t joint = 0; joint < seen.joint_count; joint++) {
        most = amb_max(
            most,
            vec3_length(vec3_add_scaled(vec3_sub(d[joint], a[joint]), vec3_sub(b[joint], c[joint]), 3)) / 2);
    }
    return most;
}

static void begin_film(amble_character_desc desc) {
    seen.desc = desc;
    seen.steps = 0;
    seen.jolt = 0;
}

static void shoot(const scene *play, const amble_seat *seat) {
    assert_true(seen.steps < STEPS);
    moment *now = &seen.moments[seen.steps++];
    assert_ok(amble_write_record(play->world, play->id, now->record, sizeof now->record, &now->size));
    find_joints(play, 1, now->joints);
    now->state = motion_of(play).state;
    now->seat = seat ? *seat : (amble_seat){0};
    seen.jolt = seen.steps > 3
                    ? amb_max(seen.jolt, jolt_of(now[-3].joints, now[-2].joints, now[-1].joints, now->joints))
                    : 0;
}

static void film_for(const scene *play, float seconds) {
    for (int32_t step = amb_round(seconds / TICK); step > 0; step--) {
        assert_ok(amble_step(play->world, TICK));
        shoot(play, NULL);
    }
}

static void film_sticks(const scene *play, float seconds) {
    random_source random = {3};
    for (int32_t turn = 0; (float)turn < seconds; turn++) {
        assert_ok(amble_move(play->world, play->id,
                             toward(random_between(&random, -3, 3), turn % 5 == 4 ? 0
                                                                    : turn % 3    ? 1.4f
                                                                                  : 3.5f)));
        film_for(play, 1);
    }
}

static scene open_replica(float delay) {
    amble_world_desc world = small_world();
    scene copy = {.world = amble_world_create(&world, NULL), .rig = seen.desc.rig};
    copy.id = amble_spawn_replica(copy.world, &seen.desc, delay, NULL);
    assert_true(copy.id != 0);
    return copy;
}

static void deliver(const scene *copy, int32_t step) {
    assert_ok(
        amble_read_record(copy->world, copy->id, seen.moments[step].record, seen.moments[step].size, NULL));
}

static void assert_a_late_joiner_sees_it(void) {
    for (int32_t step = 0; step < seen.steps; step += 7) {
        scene copy = open_replica(0.1f);
        amble_vec3 joints[MOST_JOINTS];
        deliver(&copy, step);
        find_joints(&copy, 1, joints);
        assert_below(furthest(joints, seen.moments[step].joints), 0.02f);
        assert_int_equal(motion_of(&copy).state, seen.moments[step].state);
        amble_world_destroy(copy.world);
    }
}

typedef struct link {
    float delay;
    float loss;
    int32_t most_late;  /* steps */
    int32_t silent_for; /* of each 200 */
} link;

typedef struct likeness {
    float mean_miss, jolt;
} likeness;

static float miss_of(const scene *copy, const amble_vec3 *joints) {
    double clock = 0;
    assert_ok(amble_get_replica_clock(copy->world, copy->id, &clock));
    float step = amb_clamp((float)clock / TICK - 1, 0, (float)seen.steps - 1.001f);
    const moment *before = &seen.moments[(int32_t)step];
    amble_vec3 truth[MOST_JOINTS];
    for (int32_t joint = 0; joint < seen.joint_count; joint++) {
        truth[joint] = vec3_lerp(before->joints[joint], before[1].joints[joint], step - floorf(step));
    }
    return furthest(joints, truth);
}

/* Twenty records a second. */
static likeness watch_over(link way) {
    static int32_t arrivals[STEPS];
    static amble_vec3 joints[4][MOST_JOINTS];
    random_source random = {11};
    for (int32_t step = 0; step < seen.steps; step++) {
        bool lost =
            step % 3 || random_between(&random, 0, 1) < way.loss || step % 200 >= 200 - way.silent_for;
        arrivals[step] = step == 0 ? 0 : lost ? -1 : step + random_below(&random, way.most_late + 1);
    }
    scene copy = open_replica(way.delay);
    likeness found = {0};
    for (int32_t step = 0; step < seen.steps; step++) {
        for (int32_t sent = amb_max_int(step - way.most_late, 0); sent <= step; sent++) {
            if (arrivals[sent] == step) {
                deliver(&copy, sent);
            }
        }
        assert_ok(amble_step(copy.world, TICK));
        find_joints(&copy, 0, joints[step % 4]);
        assert_below(step > 0 ? furthest(joints[step % 4], joints[(step + 3) % 4]) : 0,
                     seen.desc.rig == creature ? 0.06f : 1e-3f);
        find_joints(&copy, 1, joints[step % 4]);
        found.mean_miss += miss_of(&copy, joints[step % 4]) / (float)seen.steps;
        found.jolt = amb_max(found.jolt, step > 3 ? jolt_of(joints[(step + 1) % 4], joints[(step + 2) % 4],
                                                            joints[(step + 3) % 4], joints[step % 4])
                                                  : 0);
    }
    amble_world_destroy(copy.world);
    return found;
}

static void assert_replicates(const char *name) {
    static const link links[] = {
        {.delay = 0.1f}, {0.1f, 0.1f, 2, 0}, {0.1f, 0.3f, 9, 0}, {.delay = 0}, {0.1f, 0, 0, 70}};
    size_t largest = 0;
    for (int32_t step = 0; step < seen.steps; step++) {
        largest = seen.moments[step].size > largest ? seen.moments[step].size : largest;
    }
    assert_a_late_joiner_sees_it();
    print_message("%s: at most %zu bytes, jolt %.1f cm; replicas' mean miss and jolt:", name, largest,
                  100 * (double)seen.jolt);
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        likeness found = watch_over(links[i]);
        print_message(" %.1f %.1f;", 100 * (double)found.mean_miss, 100 * (double)found.jolt);
        assert_below(found.mean_miss, i < 2 ? 0.02f : i < 4 ? 0.1f : 1);
        assert_below(found.jolt, seen.jolt + 0.02f);
    }
    print_message("\n");
}

static void film_walker(amble_set *set, amble_rig *rig) {
    amble_character_desc desc = character_on(set);
    desc.rig = rig;
    scene play = open_scene_with(NULL, &desc);
    begin_film(desc);
    film_sticks(&play, 20);
    amble_world_destroy(play.world);
}

static void a_walker_is_replicated(void **state) {
    (void)state;
    film_walker(starter(), mannequin_rig());
    assert_replicates("starter");
}

static void so_is_one_on_the_everyday_set(void **state) {
    (void)state;
    film_walker(everyday_set(), biker_of(SIZES).rig);
    assert_replicates("everyday");
}

static void so_is_one_that_acts_gestures_and_aims(void **state) {
    (void)state;
    amble_character_desc desc = character_on(mime_gaits());
    desc.rig = awkward_rig();
    desc.own_set = mime_set();
    scene play = open_scene_with(NULL, &desc);
    begin_film(desc);
    wear(&play, preset("elderly"));
    give_gesture(&play, gesture_of("hold", true));
    film_sticks(&play, 3);
    amble_aim_desc aim;
    amble_aim_defaults(&aim, sizeof aim);
    aim.target.direction = (amble_vec3){1, 0.3f, 1};
    assert_ok(amble_aim(play.world, play.id, &aim, NULL));
    give_gesture(&play, gesture_of("swing", false));
    film_sticks(&play, 3);
    give_act(&play, "tumble");
    film_sticks(&play, 3);
    amble_world_destroy(play.world);
    assert_replicates("layers");
}

static void film_ride(float speed, float lean, float seconds) {
    for (int32_t left = amb_round(seconds / TICK); left > 0; left--) {
        ride_to(&run, run.speed + (speed - run.speed) / (float)left,
                run.lean + (lean - run.lean) / (float)left, TICK);
        shoot(&run.play, &run.seat);
    }
}

static void so_is_one_that_rides_is_thrown_and_gets_up(void **state) {
    (void)state;
    site road = site_open(&level_back_end);
    site_box(&road, (amble_vec3){-200, -1, -200}, (amble_vec3){200, 0, 200});
    open_track(&run, biker_of(1), starter(), &road);
    amble_character_desc rider = boxer();
    rider.rig = run.play.rig;
    begin_film(rider);
    amble_riding_desc riding = bike_riding();
    amble_seat_move_desc kick;
    amble_seat_move_defaults(&kick, sizeof kick);
    kick.move = "kick";
    film_ride(0, 0, 0.5f);
    assert_ok(amble_get_on(run.play.world, run.play.id, &run.seat, &riding, NULL));
    film_ride(0, 0, 2.5f);
    film_ride(20, 0.6f, 3);
    assert_ok(amble_seat_move(run.play.world, run.play.id, &kick, NULL));
    film_ride(5, 0, 3);
    int32_t seated = seen.steps;
    amble_blow blow = push_of(200, VEC3_X);
    assert_ok(amble_strike(run.play.world, run.play.id, &blow));
    assert_ok(amble_recover(run.play.world, run.play.id, AMBLE_RECOVERY_GET_UP));
    film_ride(0, 0, 8);
    assert_int_equal(motion_of(&run.play).state, AMBLE_STATE_IDLE);
    close_run(NULL);
    site_close(&road);
    assert_replicates("rider");

    /* The game's own machine is a metre off, and ahead of the replica's time. */
    scene copy = open_replica(0.1f);
    for (int32_t step = 200; step < seated; step++) {
        amble_seat seat = seen.moments[step].seat;
        seat.position.x += 1;
        if (step % 3 == 2) {
            deliver(&copy, step);
        }
        assert_ok(amble_place_seat(copy.world, copy.id, &seat));
        assert_ok(amble_step(copy.world, TICK));
        amble_point grip = point_add(seat.position, quat_rotate(seat.rotation, seat.hands[0].point));
        assert_near(vec3_length(point_sub(places_of(&copy, 1).roles[AMBLE_ROLE_LEFT_HAND], grip)), 0.09f,
                    0.03f);
    }
    amble_world_destroy(copy.world);
}

static void so_is_a_creature(void **state) {
    (void)state;
    test_body beast = make_beast();
    amble_rig_desc desc = body_desc(&beast);
    amble_rig *rig = create_rig(&desc);
    amble_bake *bake = amble_bake_create(NULL, NULL);
    assert_ok(add_beast_clips(bake, &beast, rig, NULL));
    amble_set *set = load_baked(bake);
    creature = rig;
    film_walker(set, rig);
    assert_replicates("creature");
    amble_set_release(set);
    amble_rig_release(rig);
    creature = NULL;
}

static void with_no_records_it_halts_and_says_its_steps_until_then(void **state) {
    (void)state;
    film_walker(starter(), mannequin_rig());
    scene copy = open_replica(0.1f);
    sighting steps = {0};
    for (int32_t step = 0; step < 170; step++) {
        if (step % 3 == 0) {
            deliver(&copy, step);
        }
        assert_ok(amble_step(copy.world, TICK));
        look(&copy, TICK, &steps);
    }
    assert_in_range(steps.kinds[AMBLE_EVENT_STEP], 4, 9);
    assert_below(vec3_length(point_sub(steps.last[AMBLE_EVENT_STEP].point, steps.motion.position)), 1.2f);
    assert_below(vec3_length(watch(&copy, 3).travel), 1.2f);
    assert_below(motion_of(&copy).speed, 0.01f);
    amble_world_destroy(copy.world);
}

static void a_teleport_is_no_journey_and_a_clock_that_goes_back_is_followed(void **state) {
    (void)state;
    amble_character_desc desc = boxer();
    scene play = open_scene_with(NULL, &desc);
    begin_film(desc);
    film_for(&play, 3);
    assert_ok(amble_teleport(play.world, play.id, (amble_point){2, 0, 0}, 0, false));
    film_for(&play, 1);
    amble_world_destroy(play.world);
    scene copy = open_replica(0.1f);
    for (int32_t step = 0; step < seen.steps + 90; step++) {
        if (step % 3 == 0) {
            deliver(&copy, step % seen.steps);
        }
        assert_ok(amble_step(copy.world, TICK));
        double x = motion_of(&copy).position.x;
        assert_near(x, step == seen.steps - 1 || x > 1 ? 2 : 0, 0.01);
    }
    assert_near(motion_of(&copy).position.x, 0, 0.01);
    amble_world_destroy(copy.world);
}

static void a_damaged_or_foreign_record_is_refused_and_changes_nothing(void **state) {
    (void)state;
    film_walker(starter(), mannequin_rig());
    scene copies[] = {open_replica(0), open_replica(0)};
    for (int32_t step = 0; step < 60; step++) {
        moment *next = &seen.moments[step + 1];
        for (size_t at = 0; at < next->size; at++) {
            assert_int_equal(amble_read_record(copies[1].world, copies[1].id, next->record, at, NULL),
                             AMBLE_ERROR_FORMAT);
            next->record[at] ^= (uint8_t)(1U << (uint32_t)step % 8);
            assert_int_equal(amble_read_record(copies[1].world, copies[1].id, next->record, next->size, NULL),
                             AMBLE_ERROR_FORMAT);
            next->record[at] ^= (uint8_t)(1U << (uint32_t)step % 8);
        }
        for (size_t i = 0; i < 2; i++) {
            deliver(&copies[i], step);
            pass(&copies[i], TICK);
        }
        assert_true(pose_hash(&copies[0], 1) == pose_hash(&copies[1], 1));
    }
    amble_vec3 before[MOST_JOINTS], after[MOST_JOINTS];
    amble_error error;
    find_joints(&copies[1], 1, before);
    assert_ok(amble_give_sets(copies[1].world, copies[1].id, generated_set(WALKER_WALKS), NULL));
    find_joints(&copies[1], 1, after);
    assert_below(furthest(before, after), 1e-3f);
    assert_int_equal(amble_read_record(copies[1].world, copies[1].id, seen.moments[70].record,
                                       seen.moments[70].size, &error),
                     AMBLE_ERROR_NOT_FOUND);
    assert_contains(error.message, "other sets");
    amble_world_destroy(copies[0].world);
    amble_world_destroy(copies[1].world);
}

static void a_replica_is_not_moved_and_is_not_rolled_back(void **state) {
    (void)state;
    film_walker(starter(), mannequin_rig());
    scene copy = open_replica(0.1f);
    amble_id own = amble_spawn(copy.world, &seen.desc, NULL);
    double clock = 0;
    assert_int_equal(amble_get_replica_clock(copy.world, copy.id, &clock), AMBLE_ERROR_NOT_FOUND);
    assert_int_equal(amble_move(copy.world, copy.id, VEC3_Z), AMBLE_ERROR_REPLICA);
    assert_int_equal(amble_fall(copy.world, copy.id, false), AMBLE_ERROR_REPLICA);
    assert_int_equal(amble_read_record(copy.world, own, seen.moments->record, seen.moments->size, NULL),
                     AMBLE_ERROR_REPLICA);
    assert_true(amble_spawn_replica(copy.world, &seen.desc, 2, NULL) == 0);
    static uint8_t bytes[2 * AMBLE_MOST_CHARACTER_SNAPSHOT];
    assert_ok(amble_snapshot(copy.world, bytes, sizeof bytes, NULL));
    deliver(&copy, 300);
    pass(&copy, 0.1f);
    uint64_t drawn = pose_hash(&copy, 1);
    assert_ok(amble_restore(copy.world, bytes, sizeof bytes, NULL));
    assert_true(pose_hash(&copy, 1) == drawn);

    amble_struck struck;
    amble_point chest = places_of(&copy, 1).roles[AMBLE_ROLE_CHEST];
    assert_ok(amble_cast_at_bodies(copy.world, point_add(chest, VEC3_X), (amble_vec3){-2, 0, 0}, own, &struck,
                                   sizeof struck));
    assert_true(struck.owner == copy.id);
    amble_world_destroy(copy.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_is_replicated),
        cmocka_unit_test(so_is_one_on_the_everyday_set),
        cmocka_unit_test(so_is_one_that_acts_gestures_and_aims),
        cmocka_unit_test(so_is_one_that_rides_is_thrown_and_gets_up),
        cmocka_unit_test(so_is_a_creature),
        cmocka_unit_test(with_no_records_it_halts_and_says_its_steps_until_then),
        cmocka_unit_test(a_teleport_is_no_journey_and_a_clock_that_goes_back_is_followed),
        cmocka_unit_test(a_damaged_or_foreign_record_is_refused_and_changes_nothing),
        cmocka_unit_test(a_replica_is_not_moved_and_is_not_rolled_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
