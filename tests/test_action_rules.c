/* Actions at objects: what is refused, cancelling, finding an obstacle, and what holds whatever is called. */
#include "base/hash.h"
#include "support/gym.h"

#include <stdlib.h>
#include <string.h>

static void assert_refused(const gym *room, amble_action action, const amble_object *box,
                           amble_reason reason) {
    attempt tried = ask_action(room, action, box);
    step_attempt(room, &tried);
    assert_string_equal(tried.events.text, "failed");
    assert_int_equal(tried.last[AMBLE_EVENT_FAILED].reason, reason);
}

static void a_box_that_does_not_fit_is_refused_with_its_reason(void **state) {
    static const struct {
        amble_action action;
        float height, depth, distance;
        amble_reason reason;
    } cases[] = {{AMBLE_ACTION_HURDLE, 1.5f, 0.1f, 7, AMBLE_REASON_TOO_HIGH},
                 {AMBLE_ACTION_VAULT, 1.8f, 0.3f, 7, AMBLE_REASON_TOO_HIGH},
                 {AMBLE_ACTION_CLIMB, 3, 2, 7, AMBLE_REASON_TOO_HIGH},
                 {AMBLE_ACTION_VAULT, 0.2f, 0.3f, 7, AMBLE_REASON_TOO_LOW},
                 {AMBLE_ACTION_CLIMB, 0.2f, 2, 7, AMBLE_REASON_TOO_LOW},
                 {AMBLE_ACTION_CLIMB, 1.4f, 0.2f, 7, AMBLE_REASON_NO_ROOM},
                 {AMBLE_ACTION_HURDLE, 0.4f, 5, 7, AMBLE_REASON_TOO_DEEP},
                 {AMBLE_ACTION_HURDLE, 0.4f, 0.1f, 0.4f, AMBLE_REASON_TOO_NEAR},
                 {AMBLE_ACTION_VAULT, 1, 0.3f, 0.4f, AMBLE_REASON_TOO_NEAR},
                 {AMBLE_ACTION_VAULT, 1, 0.3f, 40, AMBLE_REASON_TOO_FAR}};
    gym room = open_bare_gym(gymnast(state));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        amble_object box = box_ahead(cases[i].height, cases[i].depth);
        box.at.z += (double)(cases[i].distance - RUN_UP);
        assert_refused(&room, cases[i].action, &box, cases[i].reason);
    }
    assert_stands(&room.play);
    close_gym(&room);
}

static void with_no_clip_or_no_object_there_is_no_action(void **state) {
    amble_object box = box_ahead(1, 0.3f);
    gym room = open_bare_gym(gymnast(state));
    assert_refused(&room, AMBLE_ACTION_VAULT, NULL, AMBLE_REASON_NO_ACTION);
    assert_refused(&room, AMBLE_ACTION_CLIMB, NULL, AMBLE_REASON_NO_ACTION);
    close_gym(&room);
    room = open_bare_gym(character_on(generated_set(WALKER_STANDS)));
    assert_refused(&room, AMBLE_ACTION_VAULT, &box, AMBLE_REASON_NO_ACTION);
    close_gym(&room);
}

static void it_is_refused_in_the_air_and_while_busy(void **state) {
    gym room = open_gym(gymnast(state));
    amble_object box = box_ahead(0.4f, 0.1f);
    assert_ok(amble_jump(room.play.world, room.play.id, 0.5f));
    pass(&room.play, 0.2f);
    assert_refused(&room, AMBLE_ACTION_HURDLE, &box, AMBLE_REASON_AIRBORNE);
    pass(&room.play, 2);
    attempt first = ask_action(&room, AMBLE_ACTION_HURDLE, &box);
    step_attempt(&room, &first);
    assert_refused(&room, AMBLE_ACTION_THROW, NULL, AMBLE_REASON_BUSY);
    finish_attempt(&room, &first);
    assert_string_equal(first.events.text, "started landed done");
    amble_act_desc act = act_of("throw");
    begin_act(&room.play, &act);
    pass(&room.play, 0.1f);
    assert_refused(&room, AMBLE_ACTION_TUMBLE, NULL, AMBLE_REASON_BUSY);
    close_gym(&room);
}

static void a_wall_a_drop_or_a_ceiling_leaves_no_room(void **state) {
    amble_object fence = box_ahead(1, 0.3f);
    amble_object ledge = box_ahead(1.4f, 3);
    gym room = open_gym(gymnast(state));
    build_box(&room, &fence);
    yard_box(&room.ground, (amble_vec3){-3, 0, RUN_UP + 1}, (amble_vec3){3, 3, RUN_UP + 1.2f});
    assert_refused(&room, AMBLE_ACTION_VAULT, &fence, AMBLE_REASON_NO_ROOM);
    assert_ok(amble_teleport(room.play.world, room.play.id, (amble_point){0, 0, 53}, 0, false));
    fence.at.z = 59.8; /* the floor ends at 60 */
    assert_refused(&room, AMBLE_ACTION_VAULT, &fence, AMBLE_REASON_NO_ROOM);
    close_gym(&room);
    room = open_gym(gymnast(state));
    build_box(&room, &ledge);
    yard_box(&room.ground, (amble_vec3){-3, 2.3f, RUN_UP}, (amble_vec3){3, 2.5f, RUN_UP + 3});
    assert_refused(&room, AMBLE_ACTION_CLIMB, &ledge, AMBLE_REASON_NO_ROOM);
    close_gym(&room);
}

static void a_wall_in_the_approach_ends_it(void **state) {
    gym room = open_gym(gymnast(state));
    amble_object box = box_ahead(1, 0.3f);
    yard_box(&room.ground, (amble_vec3){-9, 0, 2}, (amble_vec3){9, 3, 2.3f});
    attempt tried = run_at(&room, 0, AMBLE_ACTION_VAULT, &box);
    assert_string_equal(tried.events.text, "started done");
    assert_int_equal(tried.last[AMBLE_EVENT_DONE].reason, AMBLE_REASON_WALL);
    assert_true(tried.motion.position.z < 2);
    close_gym(&room);
}

static void bad_arguments_are_errors_and_change_nothing(void **state) {
    gym room = open_gym(gymnast(state));
    amble_world *world = room.play.world;
    amble_id id = room.play.id;
    uint64_t before = amble_world_hash(world);
    amble_object box = box_ahead(-1, 1);
    amble_obstacle found;
    assert_int_equal(amble_do(world, id, AMBLE_ACTION_VAULT, &box), AMBLE_ERROR_RANGE);
    box = box_ahead(1, NAN);
    assert_int_equal(amble_do(world, id, AMBLE_ACTION_VAULT, &box), AMBLE_ERROR_NOT_FINITE);
    box = (amble_object){0};
    assert_int_equal(amble_do(world, id, AMBLE_ACTION_VAULT, &box), AMBLE_ERROR_ARGUMENT);
    assert_int_equal(amble_do(world, id, AMBLE_ACTION_COUNT, NULL), AMBLE_ERROR_RANGE);
    assert_int_equal(amble_do(world, id, -1, NULL), AMBLE_ERROR_RANGE);
    assert_int_equal(amble_find_obstacle(world, id, 31, &found, sizeof found), AMBLE_ERROR_RANGE);
    assert_int_equal(amble_find_obstacle(world, id, NAN, &found, sizeof found), AMBLE_ERROR_NOT_FINITE);
    assert_int_equal(amble_find_obstacle(world, id, 5, NULL, sizeof found), AMBLE_ERROR_ARGUMENT);
    assert_true(amble_world_hash(world) == before);
    close_gym(&room);
}

/* Returns whether a cancel after so many steps of a vault was heeded; `when` is the vault as it was then. */
static bool cancel_after(void **state, int32_t steps, attempt *when) {
    gym room = open_gym(gymnast(state));
    amble_object box = box_ahead(1, 0.3f);
    box.at.z = 4;
    build_box(&room, &box);
    attempt tried = ask_action(&room, AMBLE_ACTION_VAULT, &box);
    for (; steps > 0; steps--) {
        step_attempt(&room, &tried);
    }
    *when = tried;
    assert_ok(amble_stop_act(room.play.world, room.play.id));
    finish_attempt(&room, &tried);
    bool heeded = tried.last[AMBLE_EVENT_DONE].reason == AMBLE_REASON_CANCELLED;
    assert_int_equal(tried.last[AMBLE_EVENT_FAILED].reason,
                     heeded || when->over ? AMBLE_REASON_NONE : AMBLE_REASON_BUSY);
    amble_vec3 end = about_box(&box, watch(&room.play, 1).motion.position);
    assert_below(end.y, 0.01);
    assert_true((end.z > 0) == (strstr(tried.events.text, "landed") != NULL));
    close_gym(&room);
    return heeded;
}

static void cancelling_works_except_from_gathering_to_landing(void **state) {
    name_list answers = {0};
    bool last = false;
    attempt when;
    for (int32_t steps = 1;; steps += 5) {
        bool heeded = cancel_after(state, steps, &when);
        if (when.over) {
            break;
        }
        assert_false(heeded && when.motion.airborne);
        if (heeded != last) {
            list_name(&answers, heeded ? (strstr(when.events.text, "landed") ? "landed" : "approaching")
                                       : (when.motion.airborne ? "flying" : "gathering"));
        }
        last = heeded;
    }
    assert_string_equal(answers.text, "approaching gathering landed");
}

static void a_hop_that_is_cancelled_before_its_step_is_not_made(void **state) {
    gym room = open_gym(gymnast(state));
    ask_action(&room, AMBLE_ACTION_JUMP, NULL);
    assert_ok(amble_stop_act(room.play.world, room.play.id));
    assert_stands(&room.play);
    close_gym(&room);
}

static amble_obstacle obstacle_ahead(const gym *room) {
    amble_obstacle found;
    assert_ok(amble_find_obstacle(room->play.world, room->play.id, 10, &found, sizeof found));
    return found;
}

static void the_query_measures_a_box_and_picks_an_action_that_works(void **state) {
    static const struct {
        float height, depth;
        amble_action action;
    } boxes[] = {
        {0.45f, 0.2f, AMBLE_ACTION_HURDLE}, {1.1f, 0.3f, AMBLE_ACTION_VAULT}, {1.6f, 2, AMBLE_ACTION_CLIMB}};
    static const struct { float facing, yaw; } angles[] = {{0, 0}, {0.12f, 0}, {0, -0.6f}};
    for (size_t i = 0; i < COUNT_OF(boxes) * COUNT_OF(angles); i++) {
        amble_character_desc desc = gymnast(state);
        desc.facing = angles[i / COUNT_OF(boxes)].facing;
        gym room = open_gym(desc);
        amble_object box = box_ahead(boxes[i % COUNT_OF(boxes)].height, boxes[i % COUNT_OF(boxes)].depth);
        box.yaw = angles[i / COUNT_OF(boxes)].yaw;
        build_box(&room, &box);
        amble_obstacle found = obstacle_ahead(&room);
        assert_int_equal(found.action, boxes[i % COUNT_OF(boxes)].action);
        assert_near(about_box(&box, point_add((amble_point){0}, toward(desc.facing, found.distance))).z,
                    -box.depth / 2, 0.01);
        assert_near(found.object.yaw, box.yaw, 0.01);
        assert_near(found.object.height, box.height, 0.005);
        assert_near(found.object.depth, box.depth, 0.03);
        assert_near(found.object.width, box.width, 0.06);
        assert_below(vec3_length(point_sub(found.object.at, box.at)), 0.04);
        attempt tried = try_action(&room, (amble_action)found.action, &found.object);
        assert_contains(tried.events.text, "landed done");
        assert_true(about_box(&box, tried.motion.position).z > -box.depth / 2);
        close_gym(&room);
    }
}

static void the_query_says_when_there_is_nothing_or_nothing_fits(void **state) {
    gym room = open_gym(gymnast(state));
    amble_obstacle found;
    amble_object wall = box_ahead(4, 1);
    build_box(&room, &wall);
    assert_int_equal(amble_find_obstacle(room.play.world, room.play.id, 6, &found, sizeof found),
                     AMBLE_ERROR_NOT_FOUND);
    found = obstacle_ahead(&room);
    assert_int_equal(found.action, -1);
    assert_int_equal(found.reason, AMBLE_REASON_TOO_HIGH);
    assert_ok(amble_move(room.play.world, room.play.id, toward(AMB_PI, 1)));
    assert_int_equal(amble_find_obstacle(room.play.world, room.play.id, 10, &found, sizeof found),
                     AMBLE_ERROR_NOT_FOUND);
    close_gym(&room);
    room = open_bare_gym(gymnast(state));
    assert_int_equal(amble_find_obstacle(room.play.world, room.play.id, 10, &found, sizeof found),
                     AMBLE_ERROR_NOT_FOUND);
    close_gym(&room);
}

static uint64_t hash_of_steps(const scene *play, int32_t steps) {
    uint64_t hash = 0;
    for (; steps > 0; steps--) {
        pass(play, TICK);
        amble_events events = amble_get_events(play->world);
        hash = amb_hash(hash ^ amble_world_hash(play->world) ^ pose_hash(play, 0.5f), events.items,
                        (size_t)events.count * sizeof *events.items);
    }
    return hash;
}

static void a_snapshot_at_any_moment_replays_to_the_same_bits(void **state) {
    static const amble_action actions[] = {AMBLE_ACTION_VAULT, AMBLE_ACTION_CLIMB, AMBLE_ACTION_THROW};
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        gym room = open_gym(gymnast(state));
        amble_world *world = room.play.world;
        amble_object box = box_ahead(1, actions[i] == AMBLE_ACTION_CLIMB ? 2 : 0.3f);
        build_box(&room, &box);
        ask_action(&room, actions[i], &box);
        size_t size = AMBLE_MOST_CHARACTER_SNAPSHOT;
        void *bytes = malloc(size);
        assert_true(motion_of(&room.play).acting);
        while (motion_of(&room.play).acting) {
            assert_ok(amble_snapshot(world, bytes, size, NULL));
            uint64_t posed = pose_hash(&room.play, 0.5f);
            uint64_t first = hash_of_steps(&room.play, 7);
            pass(&room.play, 0.5f);
            assert_ok(amble_restore(world, bytes, size, NULL));
            assert_true(pose_hash(&room.play, 0.5f) == posed);
            assert_true(hash_of_steps(&room.play, 7) == first);
        }
        free(bytes);
        close_gym(&room);
    }
}

static void ask_at_random(const scene *play, random_source *random) {
    amble_motion motion = motion_of(play);
    int32_t action = random_below(random, AMBLE_ACTION_COUNT);
    amble_object box = box_ahead(random_between(random, 0, 1.4f), action == AMBLE_ACTION_CLIMB ? 1 : 0.2f);
    box.at = point_add(motion.position, toward(motion.facing, random_between(random, 0, 4)));
    box.yaw = motion.facing + random_between(random, -1, 1);
    amble_obstacle found;
    if (amble_find_obstacle(play->world, play->id, 5, &found, sizeof found) == AMBLE_OK &&
        found.action >= 0) {
        action = found.action;
        box = found.object;
    }
    assert_ok(amble_do(play->world, play->id, action, random_below(random, 5) ? &box : NULL));
}

static void call_at_random(scene *play, random_source *random) {
    amble_set *const sets[2] = {starter(), generated_pack(PACK_STANCES)};
    int32_t choice = random_below(random, 12);
    if (choice < 7) {
        ask_at_random(play, random);
    } else if (choice < 9) {
        make_random_call(play->world, &play->id, 1, sets, random);
    } else if (choice < 11) {
        make_random_pack_call(play->world, &play->id, 1, random);
    } else {
        amble_point spot = point_add(motion_of(play).position, vec3_flat(random_direction(random)));
        assert_ok(amble_go_to(play->world, play->id, spot, NULL, NULL));
    }
}

/* Keeps the name of the act or the action that is open, and returns how many actions ended by themselves. */
static int32_t audit_events(const scene *play, amble_event *open) {
    int32_t completed = 0;
    amble_events events = amble_get_events(play->world);
    for (const amble_event *event = events.items; event < events.items + events.count; event++) {
        assert_true(vec3_is_finite(event->velocity) && isfinite(event->amount) && isfinite(event->point.y));
        if (strcmp(event->name, "stop") == 0) {
            continue; /* a go-to's */
        }
        if (event->kind == AMBLE_EVENT_STARTED) {
            assert_string_equal(open->name, "");
            *open = *event;
        } else if (event->kind == AMBLE_EVENT_DONE) {
            assert_string_not_equal(open->name, "");
            assert_true(open->clip >= 0 || strcmp(open->name, event->name) == 0);
            completed += open->clip < 0 && event->reason == AMBLE_REASON_NONE;
            *open = (amble_event){0};
        } else if (event->kind == AMBLE_EVENT_CONTACT || event->kind == AMBLE_EVENT_RELEASE) {
            assert_string_equal(open->name, event->name);
        }
    }
    return completed;
}

static void whatever_is_called_each_started_has_one_done_and_poses_are_finite(void **state) {
    int32_t completed = 0;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        random_source random = {2 * seed + (*state != NULL)};
        gym room = seed % 2 ? open_gym(gymnast(state)) : open_bare_gym(gymnast(state));
        amble_object box = box_ahead(1, 1);
        if (room.ground.level) {
            build_box(&room, &box);
        }
        amble_event open = {0};
        for (int32_t step = 0; step < 400; step++) {
            amble_id id = room.play.id;
            for (int32_t calls = random_below(&random, 50); calls < 3; calls++) {
                call_at_random(&room.play, &random);
            }
            open = room.play.id == id ? open : (amble_event){0};
            assert_ok(amble_step(room.play.world, random_between(&random, 0.002f, 0.08f)));
            completed += audit_events(&room.play, &open);
            pose_hash(&room.play, random_between(&random, 0, 1));
        }
        assert_ok(amble_rest(room.play.world, room.play.id));
        pass(&room.play, TICK);
        audit_events(&room.play, &open);
        assert_string_equal(open.name, "");
        close_gym(&room);
    }
    assert_true(completed > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_that_does_not_fit_is_refused_with_its_reason),
        cmocka_unit_test(with_no_clip_or_no_object_there_is_no_action),
        cmocka_unit_test(it_is_refused_in_the_air_and_while_busy),
        cmocka_unit_test(a_wall_a_drop_or_a_ceiling_leaves_no_room),
        cmocka_unit_test(a_wall_in_the_approach_ends_it),
        cmocka_unit_test(bad_arguments_are_errors_and_change_nothing),
        cmocka_unit_test(cancelling_works_except_from_gathering_to_landing),
        cmocka_unit_test(a_hop_that_is_cancelled_before_its_step_is_not_made),
        cmocka_unit_test(the_query_measures_a_box_and_picks_an_action_that_works),
        cmocka_unit_test(the_query_says_when_there_is_nothing_or_nothing_fits),
        cmocka_unit_test(a_snapshot_at_any_moment_replays_to_the_same_bits),
        cmocka_unit_test(whatever_is_called_each_started_has_one_done_and_poses_are_finite),
    };
    return run_under_both_drivers(tests);
}
