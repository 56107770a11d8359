/* What a go-to says, whatever becomes of it. */
#include "go_support.h"

#include <amble/act.h>
#include <amble/snapshot.h>

#include <stdlib.h>

static const amble_point ahead = {0, 0, 5};

static void a_walk_says_its_stop_and_then_that_it_has_arrived(void **state) {
    (void)state;
    scene play = open_scene(starter_set());
    assert_ok(amble_go_to(play.world, play.id, ahead, NULL, NULL));
    const int32_t kinds[] = {AMBLE_EVENT_STARTED, AMBLE_EVENT_DONE, AMBLE_EVENT_ARRIVED};
    size_t said = 0;
    for (int32_t step = 0; step < 600; step++) {
        float metres = metres_from(&play, ahead);
        assert_ok(amble_step(play.world, TICK));
        amble_events events = amble_get_events(play.world);
        for (const amble_event *event = events.items; event < events.items + events.count; event++) {
            if (is_named(event, "stop") ? event->kind != AMBLE_EVENT_STATE : closes_a_go_to(event)) {
                assert_true(said < COUNT_OF(kinds));
                assert_int_equal(event->kind, kinds[said]);
                assert_string_equal(event->name, said < 2 ? "stop" : "walk");
                assert_near(event->amount, metres, 1e-4);
                assert_true(said++ == 0 ? metres > 0.2f : motion_of(&play).speed < 0.1f);
            }
        }
    }
    assert_int_equal(said, 3);
    amble_world_destroy(play.world);
}

static void one_that_is_given_up_arrives_where_it_stops(void **state) {
    (void)state;
    scene play = open_scene(starter_set());
    assert_ok(amble_stop_going(play.world, play.id));
    assert_ok(amble_go_to(play.world, play.id, ahead, NULL, NULL));
    pass(&play, 2);
    assert_ok(amble_stop_going(play.world, play.id));
    outing trip = see_it_through(&play);
    assert_int_equal(trip.end.kind, AMBLE_EVENT_ARRIVED);
    assert_int_equal(trip.end.reason, AMBLE_REASON_CANCELLED);
    assert_near(trip.end.amount, metres_from(&play, ahead), 0.01);
    assert_near(trip.end.amount, 2, 0.8);
    amble_world_destroy(play.world);
}

static void assert_fails(const scene *play, amble_point spot, amble_reason reason) {
    outing trip = go(play, spot, going_at(1.3f));
    assert_int_equal(trip.end.kind, AMBLE_EVENT_FAILED);
    assert_int_equal(trip.end.reason, reason);
    assert_string_equal(trip.end.name, "walk");
    assert_near(trip.end.amount, metres_from(play, spot), 0.05);
    pass(play, 2);
    assert_stands(play);
}

static void a_spot_that_cannot_be_reached_fails_with_the_cause(void **state) {
    (void)state;
    yard ground = open_yard((amble_point){0});
    yard_box(&ground, (amble_vec3){-9, 0, 3}, (amble_vec3){9, 3, 4});
    amble_character_desc character = character_on(starter_set());
    character.tuning.walker.solid = true;
    scene play = open_scene_in(&ground, character);
    assert_fails(&play, ahead, AMBLE_REASON_WALL);
    assert_fails(&play, (amble_point){0, 3, 0}, AMBLE_REASON_WRONG_FLOOR);

    character.position = (amble_point){0, 0, -4};
    assert_true(amble_spawn(play.world, &character, NULL) != 0);
    assert_fails(&play, character.position, AMBLE_REASON_CROWD);
    amble_point beside = {0.75, 0, -4};
    outing trip = go(&play, beside, going_at(1.3f));
    assert_arrived(&play, &trip, beside);
    close_scene_in(&ground, &play);
}

static amble_point hold_still(const void *user, const amble_motion *motion) {
    (void)user;
    return motion->position;
}

static void a_place_that_the_game_holds_back_makes_no_progress(void **state) {
    (void)state;
    amble_character_desc character = character_on(starter_set());
    character.tuning.walker.heeds_walls = false;
    scene play = open_scene_with(NULL, &character);
    assert_ok(amble_go_to(play.world, play.id, ahead, NULL, NULL));
    sighting seen = {0};
    look(&play, 0, &seen);
    while (seen.seconds < 7) {
        step_controlled(&play, hold_still, NULL, &seen);
    }
    assert_int_equal(seen.kinds[AMBLE_EVENT_FAILED], 1);
    assert_int_equal(seen.last[AMBLE_EVENT_FAILED].reason, AMBLE_REASON_NO_PROGRESS);
    amble_world_destroy(play.world);
}

static void it_lasts_through_an_act_a_jump_new_sets_and_a_teleport(void **state) {
    (void)state;
    for (int32_t kind = 0; kind < 5; kind++) {
        scene play = open_scene(starter_set());
        assert_ok(amble_go_to(play.world, play.id, ahead, NULL, NULL));
        pass(&play, 3.2f);
        amble_act_desc act;
        amble_act_defaults(&act, sizeof act);
        act.clip = motion_of(&play).clip;
        act.direction = 2;
        assert_ok(kind == 0   ? amble_act(play.world, play.id, &act, NULL)
                  : kind == 1 ? amble_jump(play.world, play.id, 0.6f)
                  : kind == 2 ? amble_give_sets(play.world, play.id, generated_set(WALKER_SPRINTS), NULL)
                  : kind == 3 ? amble_give_sets(play.world, play.id, NULL, NULL)
                              : amble_teleport(play.world, play.id, (amble_point){9, 0, 0}, 1, true));
        outing trip = see_it_through(&play);
        assert_arrived(&play, &trip, ahead);
        amble_world_destroy(play.world);
    }
}

static void bad_asks_are_refused_and_change_nothing(void **state) {
    (void)state;
    scene play = open_scene(starter_set());
    amble_error error;
    assert_int_equal(amble_go_on(play.world, play.id, &ahead, 1, &error), AMBLE_ERROR_NOT_FOUND);
    assert_ok(amble_go_to(play.world, play.id, ahead, NULL, NULL));
    uint64_t hash = amble_world_hash(play.world);
    amble_go_desc slow = going_at(0), endless = going_at(INFINITY), empty = {0};
    assert_int_equal(amble_go_to(play.world, play.id, ahead, &slow, &error), AMBLE_ERROR_RANGE);
    assert_contains(error.message, "pace");
    assert_int_equal(amble_go_to(play.world, play.id, ahead, &endless, NULL), AMBLE_ERROR_NOT_FINITE);
    assert_int_equal(amble_go_to(play.world, play.id, ahead, &empty, NULL), AMBLE_ERROR_ARGUMENT);
    const amble_point points[] = {{0, 0, 1}, {1e6, 0, 0}, {0, (double)NAN, 0}};
    assert_int_equal(amble_go_through(play.world, play.id, points, 2, NULL, &error), AMBLE_ERROR_RANGE);
    assert_contains(error.message, "Point 1");
    assert_int_equal(amble_go_on(play.world, play.id, points + 2, 1, NULL), AMBLE_ERROR_NOT_FINITE);
    assert_int_equal(amble_go_through(play.world, play.id, points, 0, NULL, NULL), AMBLE_ERROR_RANGE);
    assert_int_equal(amble_go_through(play.world, play.id, NULL, 1, NULL, NULL), AMBLE_ERROR_ARGUMENT);
    assert_int_equal(amble_face(play.world, play.id, NAN, false), AMBLE_ERROR_NOT_FINITE);
    assert_int_not_equal(amble_stop_going(play.world, play.id + 1), AMBLE_OK);
    assert_int_equal(amble_world_hash(play.world), hash);
    amble_world_destroy(play.world);
}

static void a_snapshot_in_the_last_steps_replays_to_the_same_bits(void **state) {
    (void)state;
    scene play = open_scene(generated_set(WALKER_SPRINTS));
    assert_ok(amble_go_to(play.world, play.id, (amble_point){1, 0, 2}, NULL, NULL));
    pass(&play, 0.1f);
    size_t size = amble_snapshot_size(play.world);
    void *bytes = malloc(size);
    assert_ok(amble_snapshot(play.world, bytes, size, NULL));
    pass(&play, 5);
    uint64_t hash = amble_world_hash(play.world);
    assert_ok(amble_restore(play.world, bytes, size, NULL));
    pass(&play, 5);
    assert_int_equal(amble_world_hash(play.world), hash);
    assert_below(metres_from(&play, (amble_point){1, 0, 2}), 0.03);
    free(bytes);
    amble_world_destroy(play.world);
}

typedef struct ledger {
    int32_t open, arrivals, failures;
    bool stopping, stopped;
} ledger;

static void audit_step(const scene *play, float seconds, ledger *books) {
    assert_ok(amble_step(play->world, seconds));
    amble_events events = amble_get_events(play->world);
    assert_int_equal(events.dropped, 0);
    for (const amble_event *event = events.items; event < events.items + events.count; event++) {
        if (is_named(event, "stop") && event->clip < 0 && event->kind != AMBLE_EVENT_STATE) {
            assert_true(books->open > 0);
            assert_int_equal(event->kind, books->stopping ? AMBLE_EVENT_DONE : AMBLE_EVENT_STARTED);
            books->stopped = books->stopping;
            books->stopping = !books->stopping;
        } else if (closes_a_go_to(event)) {
            bool arrived = event->kind == AMBLE_EVENT_ARRIVED;
            assert_true(books->open-- > 0 && !books->stopping);
            assert_true(arrived ? books->stopped || is_named(event, "face")
                                : event->reason != AMBLE_REASON_NONE);
            assert_below(arrived && !event->reason && is_named(event, "walk") ? event->amount : 0, 0.03);
            books->arrivals += arrived;
            books->failures += !arrived;
            books->stopped = false;
        }
    }
    assert_int_equal(books->open, going_of(play).stage != AMBLE_GO_NONE);
}

enum { UPSETS = 9 };

static amble_status upset(const scene *play, random_source *random, int32_t choice) {
    amble_motion motion = motion_of(play);
    amble_point near = point_add(motion.position, vec3_flat(random_direction(random)));
    amble_act_desc act;
    amble_act_defaults(&act, sizeof act);
    act.clip = motion.clip;
    amble_tuning tuning;
    assert_ok(amble_get_tuning(play->world, play->id, &tuning));
    tuning.mover = random_below(random, 4);
    switch (choice) {
    case 0:
        return amble_move(play->world, play->id, random_direction(random));
    case 1:
        return amble_stop_going(play->world, play->id);
    case 2:
        return amble_rest(play->world, play->id);
    case 3:
        return amble_teleport(play->world, play->id, (amble_point){0}, 1, true);
    case 4:
        return amble_act(play->world, play->id, &act, NULL);
    case 5:
        return amble_jump(play->world, play->id, 0.4f);
    case 6:
        return amble_tune(play->world, play->id, &tuning);
    case 7:
        return amble_go_on(play->world, play->id, &near, 1, NULL);
    default:
        return amble_give_sets(play->world, play->id,
                               tuning.mover % 2 ? starter_set() : generated_set(WALKER_SPRINTS), NULL);
    }
}

static void interfere(const scene *play, random_source *random, ledger *books) {
    int32_t choice = random_below(random, 16);
    if (choice < UPSETS) {
        amble_status status = upset(play, random, choice);
        assert_true(status == AMBLE_OK || status == AMBLE_ERROR_NOT_FOUND);
    } else {
        send_at_random(play->world, play->id, motion_of(play).position, random);
        books->open++;
    }
}

static void each_go_to_closes_once_whatever_the_game_does(void **state) {
    (void)state;
    ledger books = {0};
    for (uint64_t seed = 1; seed <= 6; seed++) {
        random_source random = {seed};
        yard ground = open_court((amble_point){0});
        scene play = open_scene_in(&ground, character_on(starter_set()));
        for (int32_t round = 0; round < 40; round++) {
            for (int32_t calls = 1 + random_below(&random, 3); calls > 0; calls--) {
                interfere(&play, &random, &books);
            }
            for (int32_t steps = 1 + random_below(&random, 130); steps > 0; steps--) {
                audit_step(&play, random_between(&random, 0.005f, 0.07f), &books);
            }
        }
        for (int32_t steps = 0; books.open > 0; steps++) {
            assert_true(steps < 1000);
            audit_step(&play, 0.1f, &books);
        }
        close_scene_in(&ground, &play);
    }
    assert_true(books.arrivals > 20 && books.failures > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_says_its_stop_and_then_that_it_has_arrived),
        cmocka_unit_test(one_that_is_given_up_arrives_where_it_stops),
        cmocka_unit_test(a_spot_that_cannot_be_reached_fails_with_the_cause),
        cmocka_unit_test(a_place_that_the_game_holds_back_makes_no_progress),
        cmocka_unit_test(it_lasts_through_an_act_a_jump_new_sets_and_a_teleport),
        cmocka_unit_test(bad_asks_are_refused_and_change_nothing),
        cmocka_unit_test(a_snapshot_in_the_last_steps_replays_to_the_same_bits),
        cmocka_unit_test(each_go_to_closes_once_whatever_the_game_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
