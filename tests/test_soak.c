/* Random calls in random order. AMBLE_SOAK_SEED plays other ones, and AMBLE_SOAK_LOG prints them. */
#include "support/beast.h"
#include "support/monkey.h"
#include "support/pack.h"
#include "support/yards.h"

#include <stdlib.h>

enum { SPELL_SECONDS = 60, MOST_CALM_SECONDS = 120 };

typedef struct soak {
    monkey ape;
    yard court;
    double seconds; /* played, with those that were rolled back */
    int32_t closed;
} soak;

static amble_set *load_and_free(uint8_t *bytes, const size_t *size) {
    amble_set *set = amble_set_load(bytes, *size, NULL, NULL);
    assert_non_null(set);
    free(bytes);
    return set;
}

static int make_cast(void **state) {
    static monkey ape;
    test_body beast = make_beast();
    amble_rig_desc desc = body_desc(&beast);
    ape.rigs[0] = amble_mannequin_rig_create(NULL, NULL);
    ape.rigs[1] = walker_rig(0.8f, 0.01f);
    ape.rigs[2] = create_rig(&desc);
    amble_bake *bake = amble_bake_create(NULL, NULL);
    assert_int_equal(add_beast_clips(bake, &beast, ape.rigs[2], NULL), AMBLE_OK);
    size_t size = 0;
    ape.sets[0] = amble_starter_set_create(NULL, NULL);
    ape.sets[1] = load_and_free(pack_bake(ape.rigs[0], 0, PACK_TRANSITIONS, &size), &size);
    ape.sets[2] = load_and_free(walker_bake(ape.rigs[0], walker_repertoire, WALKER_SPRINTS, &size), &size);
    ape.sets[3] = load_baked(bake);
    ape.bike = amble_sport_bike_machine_create(NULL, NULL);
    *state = &ape;
    return 0;
}

static int free_cast(void **state) {
    monkey *ape = *state;
    for (size_t i = 0; i < MONKEY_RIGS; i++) {
        amble_rig_release(ape->rigs[i]);
    }
    for (size_t i = 0; i < MONKEY_SETS; i++) {
        amble_set_release(ape->sets[i]);
    }
    amble_machine_release(ape->bike);
    return 0;
}

static void assert_finite_pose(const amble_world *world, amble_id id, float between) {
    amble_pose_options options;
    amble_pose_defaults(&options, sizeof options);
    options.between = between;
    amble_transform joints[MONKEY_JOINTS] = {0};
    amble_placement at;
    amble_motion motion;
    assert_int_equal(amble_pose(world, id, &options, joints, MONKEY_JOINTS), AMBLE_OK);
    assert_int_equal(amble_get_placement(world, id, &options, &at), AMBLE_OK);
    assert_int_equal(amble_get_motion(world, id, &motion, sizeof motion), AMBLE_OK);
    float sum = at.rotation.w + at.scale + vec3_length(motion.velocity) + vec3_length(motion.carried);
    for (const amble_transform *joint = joints; joint < joints + MONKEY_JOINTS; joint++) {
        sum += vec3_length(joint->translation) + vec3_length(joint->scale) +
               quat_dot(joint->rotation, joint->rotation);
    }
    if (!isfinite((double)sum + at.position.x + at.position.y + at.position.z)) {
        fail_msg("At %.3f s a pose in %s is not finite.", amble_get_clock(world),
                 amble_state_name(motion.state));
    }
}

static void note_events(soak *run) {
    monkey *ape = &run->ape;
    amble_events events = amble_get_events(ape->world);
    assert_int_equal(events.dropped, 0);
    for (const amble_event *event = events.items; event < events.items + events.count; event++) {
        assert_true(isfinite(event->point.x + event->point.y + event->point.z + (double)event->amount));
        for (size_t who = 0; who < MONKEY_CAST; who++) {
            if (event->character != ape->now.ids[who]) {
                continue;
            }
            if (getenv("AMBLE_SOAK_LOG")) {
                print_message("%.3f: %zu says %s \"%s\": %d\n", amble_get_clock(ape->world), who,
                              amble_event_kind_name(event->kind), event->name, (int)event->reason);
            }
            run->closed += ledger_note(&ape->now.books[who], event);
        }
    }
}

static void step(soak *run, float seconds, int32_t calls_between) {
    monkey *ape = &run->ape;
    double before = amble_get_clock(ape->world);
    if (run->court.level) {
        yard_sway(&run->court, (float)before + 0.02f, 0.02f);
    }
    if (amble_step_begin(ape->world, seconds) != AMBLE_OK) {
        return;
    }
    while (calls_between-- > 0) {
        monkey_act(ape);
    }
    assert_int_equal(amble_step_end(ape->world), AMBLE_OK);
    run->seconds += amble_get_clock(ape->world) - before;
    note_events(run);
    for (size_t who = 0; who < MONKEY_CAST; who++) {
        assert_finite_pose(ape->world, ape->now.ids[who], random_between(&ape->random, 0, 1));
    }
}

/* Some spells are calm enough for things to end by themselves, and some cut into everything. */
static void play_spell(soak *run) {
    monkey *ape = &run->ape;
    const float rates[] = {2, 6, 20, 200};
    float calls_a_second = rates[random_below(&ape->random, COUNT_OF(rates))];
    for (double end = run->seconds + SPELL_SECONDS; run->seconds < end;) {
        while (random_between(&ape->random, 0, calls_a_second + 20) < calls_a_second) {
            monkey_act(ape);
        }
        step(run, any_number(ape, 0, 0.1f), random_between(&ape->random, 0, 400) < calls_a_second);
    }
}

static bool is_closed(const ledger *book) {
    return book->go_tos == 0 && book->open_count == 0;
}

/* Asks each to give up what would last for ever. All else must then close by itself. */
static void calm_down(soak *run) {
    monkey *ape = &run->ape;
    for (int32_t steps = 0, open = 1; open; steps++) {
        open = 0;
        for (size_t who = 0; who < MONKEY_CAST; who++) {
            amble_id id = ape->now.ids[who];
            amble_stop_act(ape->world, id);
            amble_get_off(ape->world, id, AMBLE_SIDE_LEFT);
            amble_recover(ape->world, id, AMBLE_RECOVERY_GET_UP);
            amble_stop_going(ape->world, id);
        }
        step(run, 0.1f, 0);
        for (size_t who = 0; who < MONKEY_CAST; who++) {
            const ledger *book = &ape->now.books[who];
            open += !is_closed(book);
            if (!is_closed(book) && steps == 10 * MOST_CALM_SECONDS) {
                fail_msg("Character %zu still has %d go-tos open, and %d others: \"%s\".", who,
                         (int)book->go_tos, (int)book->open_count,
                         book->open_count ? book->open[0].name : "");
            }
        }
    }
}

static void play(const monkey *cast, bool in_court, double seconds) {
    static soak run;
    run = (soak){.ape = *cast, .court = in_court ? open_court((amble_point){0}) : (yard){0}};
    const char *seed = getenv("AMBLE_SOAK_SEED");
    monkey *ape = &run.ape;
    ape->random.state = seed ? strtoull(seed, NULL, 10) : 1;
    amble_world_desc desc;
    amble_world_defaults(&desc, sizeof desc);
    desc.capacity = MONKEY_CAST + 1;
    desc.physics = in_court ? &run.court.physics : NULL;
    ape->world = amble_world_create(&desc, NULL);
    for (ape->who = 0; ape->who < MONKEY_CAST;) {
        ape->who += monkey_spawn(ape) == AMBLE_OK;
    }
    while (run.seconds < seconds) {
        play_spell(&run);
        calm_down(&run);
    }
    assert_true(run.closed > seconds / 2);
    amble_world_destroy(ape->world);
    amble_level_destroy(run.court.level);
}

static void an_hour_in_a_level_leaves_nothing_open(void **state) {
    play(*state, true, 3600);
}

static void ten_minutes_with_no_physics_leave_nothing_open(void **state) {
    play(*state, false, 600);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_hour_in_a_level_leaves_nothing_open),
        cmocka_unit_test(ten_minutes_with_no_physics_leave_nothing_open),
    };
    return cmocka_run_group_tests(tests, make_cast, free_cast);
}
