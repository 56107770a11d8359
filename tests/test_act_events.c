/* What playing clips say, clips that the game mixes, and acts through random play and snapshots. */
#include "support/theatre.h"

#include <string.h>

enum {
    ABOUT_CLIPS = 1U << AMBLE_EVENT_MARKER | 1U << AMBLE_EVENT_LOOP | 1U << AMBLE_EVENT_ENDED |
                  1U << AMBLE_EVENT_STARTED | 1U << AMBLE_EVENT_DONE
};

static const float step_lengths[] = {1.0f / 240, 1.0f / 144, 0.011f, TICK, 0.021f, 1.0f / 30, 0.1f, 0.25f};

static void a_one_shots_markers_come_once_and_in_order_at_any_step_length(void **state) {
    static const float rates[] = {0.7f, 1, 3, 100};
    for (size_t i = 0; i < COUNT_OF(step_lengths) * COUNT_OF(rates); i++) {
        float seconds = step_lengths[i / COUNT_OF(rates)];
        scene play = open_actor(state);
        amble_act_desc act = act_of("Punch");
        act.rate = rates[i % COUNT_OF(rates)];
        begin_act(&play, &act);
        assert_string_equal(events_over(&play, (int32_t)(1.5f / act.rate / seconds + 0.05f / seconds) + 1,
                                        seconds, ABOUT_CLIPS)
                                .text,
                            "started wind hit cancel end ended done");
        amble_world_destroy(play.world);
    }
}

static void a_loops_markers_come_once_a_lap_at_any_step_length(void **state) {
    static const float rates[] = {0.37f, 1, 2, 9};
    for (size_t i = 0; i < COUNT_OF(step_lengths) * COUNT_OF(rates); i++) {
        float seconds = step_lengths[i / COUNT_OF(rates)];
        scene play = open_actor(state);
        amble_act_desc act = act_of("Dance_Loop");
        act.rate = rates[i % COUNT_OF(rates)];
        act.hold = true;
        begin_act(&play, &act);
        int32_t steps = amb_round(12 / seconds);
        name_list heard = events_over(&play, steps, seconds, ABOUT_CLIPS);
        name_list laps = {0};
        list_name(&laps, "started");
        while (laps.count < heard.count) {
            list_name(&laps, (const char *const[]){"loop", "a", "b", "c", "d"}[laps.count % 5]);
        }
        assert_string_equal(heard.text, laps.text);
        assert_near(heard.count, 5 * act.rate * (float)steps * seconds + 1.5f, 2.5);
        amble_world_destroy(play.world);
    }
}

static void a_marker_comes_within_a_tick_of_its_time(void **state) {
    scene play = open_actor(state);
    amble_act_desc act = act_of("Punch");
    act.entry = 0.1f;
    begin_act(&play, &act);
    sighting seen = {0};
    amble_event hit = await(&play, AMBLE_EVENT_MARKER, &seen);
    assert_string_equal(hit.name, "hit");
    assert_near(hit.amount, 0.5, 1e-4);
    assert_near(seen.motion.clip_seconds, 0.5, 1.01 * TICK);
    assert_int_equal(hit.clip, seen.last[AMBLE_EVENT_STARTED].clip);
    amble_world_destroy(play.world);
}

static void a_clip_that_is_fading_out_says_nothing(void **state) {
    static const char *const clips[] = {"Punch", "Dance_Loop"};
    for (size_t loops = 0; loops < 2; loops++) {
        scene play = open_actor(state);
        amble_act_desc act = act_of(clips[loops]);
        act.hold = true;
        act.fade_out = 2;
        begin_act(&play, &act);
        pass(&play, 0.8f);
        assert_ok(amble_stop_act(play.world, play.id));
        assert_string_equal(events_over(&play, 90, TICK, ABOUT_CLIPS).text, "done");
        amble_world_destroy(play.world);
    }
}

static void an_act_that_never_began_says_nothing(void **state) {
    scene play = open_actor(state);
    amble_act_desc act = act_of("Roll");
    begin_act(&play, &act);
    assert_ok(amble_stop_act(play.world, play.id));
    assert_string_equal(events_over(&play, 30, TICK, ABOUT_CLIPS - (1U << AMBLE_EVENT_LOOP)).text, "");
    amble_world_destroy(play.world);
}

static void mix(const scene *play, float idle, float walk, float jog) {
    amble_clip_weight clips[] = {{"Idle_Loop", idle}, {"Walk_Loop", walk}, {"Jog_Fwd_Loop", jog}};
    assert_ok(amble_play_clips(play->world, play->id, clips, COUNT_OF(clips), NULL));
}

static scene open_mixer(void **state) {
    amble_character_desc desc = actor_of(state);
    desc.own_set = generated_pack(PACK_STANCES);
    desc.tuning.driver = *state ? AMBLE_DRIVER_TAKES : AMBLE_DRIVER_CLIPS;
    return open_scene_with(NULL, &desc);
}

static void named_clips_play_by_their_weights_with_their_feet_in_phase(void **state) {
    static const float weights[][3] = {{1, 0, 0}, {1, 1, 0}, {0, 5, 0}, {0, 2, 1}, {0, 1, 2}, {0, 0, 1}};
    scene play = open_mixer(state);
    float speeds[COUNT_OF(weights)];
    int32_t started = 0;
    for (size_t i = 0; i < COUNT_OF(weights); i++) {
        mix(&play, weights[i][0], weights[i][1], weights[i][2]);
        sighting changing = watch(&play, 1), seen = watch(&play, 3);
        started += changing.kinds[AMBLE_EVENT_STARTED];
        speeds[i] = mean_velocity(&seen).z;
        assert_true(i == 0 || speeds[i] > speeds[i - 1] + 0.3f);
        assert_int_equal(changing.stumbles + seen.stumbles, 0);
        assert_below(changing.slide + seen.slide, 0.08);
        assert_true(seen.motion.acting && !seen.motion.committed);
    }
    assert_int_equal(started, 1);
    assert_near(speeds[2], clip_named(generated_pack(PACK_STANCES), "Walk_Loop").speed, 0.01);
    assert_near(speeds[5], clip_named(generated_pack(PACK_STANCES), "Jog_Fwd_Loop").speed, 0.01);

    assert_ok(amble_move(play.world, play.id, toward(-2, 1)));
    pass(&play, 2);
    assert_near(motion_of(&play).facing, -2, 0.02);
    assert_ok(amble_stop_act(play.world, play.id));
    assert_int_equal(watch(&play, 4).kinds[AMBLE_EVENT_DONE], 1);
    assert_near(motion_of(&play).speed, 1, 0.15);
    amble_world_destroy(play.world);
}

static void only_the_clip_that_leads_a_mix_is_heard(void **state) {
    scene play = open_mixer(state);
    mix(&play, 0, 1, 0.2f);
    pass(&play, 1);
    sighting seen = watch(&play, 10);
    assert_string_equal(seen.last[AMBLE_EVENT_LOOP].name, "Walk_Loop");
    assert_near(seen.kinds[AMBLE_EVENT_LOOP], seen.kinds[AMBLE_EVENT_STEP] / 2.0, 1);
    assert_near(seen.kinds[AMBLE_EVENT_MARKER], seen.kinds[AMBLE_EVENT_LOOP], 1);
    amble_world_destroy(play.world);
}

static void named_one_shots_end_together_and_stay(void **state) {
    scene play = open_mixer(state);
    amble_clip_weight clips[] = {{"Roll", 1}, {"Dodge_Left", 1}};
    assert_ok(amble_play_clips(play.world, play.id, clips, 2, NULL));
    sighting seen = watch(&play, 4);
    assert_below(vec3_distance(seen.travel, (amble_vec3){0.455f, 0, 0.875f}), 0.03);
    assert_int_equal(seen.kinds[AMBLE_EVENT_ENDED], 1);
    assert_true(seen.motion.acting);

    /* Other one-shots are played from their start, not held at their end. */
    assert_ok(amble_play_clips(play.world, play.id, &(amble_clip_weight){"Punch", 1}, 1, NULL));
    assert_string_equal(events_over(&play, 120, TICK, ABOUT_CLIPS).text,
                        "done started wind hit cancel end ended");
    amble_world_destroy(play.world);
}

static void a_mix_that_cannot_be_is_refused(void **state) {
    static const amble_clip_weight bad[][2] = {{{"Walk_Loop", 1}, {"Walk_Loop", 1}},
                                               {{"Walk_Loop", 1}, {"Roll", 1}},
                                               {{"Walk_Loop", 0}, {"Idle_Loop", 0}},
                                               {{"Walk_Loop", 2}, {"Idle_Loop", -1}}};
    scene play = open_mixer(state);
    uint64_t hash = amble_world_hash(play.world);
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_int_equal(amble_play_clips(play.world, play.id, bad[i], 2, NULL), AMBLE_ERROR_RANGE);
    }
    assert_int_equal(amble_play_clips(play.world, play.id, bad[0], 0, NULL), AMBLE_ERROR_RANGE);
    assert_true(amble_world_hash(play.world) == hash);
    amble_world_destroy(play.world);
}

static void an_act_outlasts_the_sets_that_it_came_from(void **state) {
    scene play = open_actor(state);
    amble_act_desc act = act_of("Punch");
    begin_act(&play, &act);
    pass(&play, 0.2f);
    assert_ok(amble_give_sets(play.world, play.id, generated_pack(PACK_GAITS), NULL));
    assert_string_equal(events_over(&play, 100, TICK, ABOUT_CLIPS).text, "hit cancel end ended done");
    assert_string_equal(motion_of(&play).clip, "Idle_Loop");

    assert_ok(amble_give_sets(play.world, play.id, generated_pack(PACK_ACTS), NULL));
    begin_act(&play, &act);
    assert_string_equal(await(&play, AMBLE_EVENT_DONE, NULL).name, "Punch");
    amble_world_destroy(play.world);
}

enum { CROWD = 4 };

static void count_acts(const amble_world *world, const amble_id *ids, int32_t *open, int32_t *started) {
    amble_events events = amble_get_events(world);
    assert_int_equal(events.dropped, 0);
    for (size_t who = 0; who < CROWD; who++) {
        for (const amble_event *event = events.items; event < events.items + events.count; event++) {
            bool ours = event->character == ids[who] && strcmp(event->name, "stop") != 0; /* a go-to's */
            *started += ours && event->kind == AMBLE_EVENT_STARTED;
            open[who] += ours ? (event->kind == AMBLE_EVENT_STARTED) - (event->kind == AMBLE_EVENT_DONE) : 0;
            assert_in_range(open[who], 0, 1);
        }
    }
}

static void every_act_that_starts_is_done_exactly_once(void **state) {
    amble_set *const sets[] = {generated_pack(PACK_TRANSITIONS),
                               *state ? generated_set(WALKER_RUNS) : generated_pack(PACK_ACTS)};
    for (uint64_t seed = 1; seed <= 6; seed++) {
        random_source random = {seed};
        amble_character_desc desc = actor_of(state);
        scene play = open_actor(state);
        amble_id ids[CROWD] = {play.id};
        int32_t open[CROWD] = {0}, started = 0;
        for (size_t who = 1; who < CROWD; who++) {
            ids[who] = amble_spawn(play.world, &desc, NULL);
        }
        for (int32_t step = 0; step < 3000; step++) {
            while (random_below(&random, 3) == 0) {
                amble_id before[CROWD];
                memcpy(before, ids, sizeof ids);
                make_random_call(play.world, ids, CROWD, sets, &random);
                make_random_pack_call(play.world, ids, CROWD, &random);
                for (size_t who = 0; who < CROWD; who++) {
                    open[who] = ids[who] == before[who] ? open[who] : 0; /* the despawned say nothing */
                }
            }
            assert_ok(amble_step(play.world, step_lengths[random_below(&random, COUNT_OF(step_lengths))]));
            count_acts(play.world, ids, open, &started);
            play.id = ids[step % CROWD];
            pose_hash(&play, 0.5f);
        }
        for (size_t who = 0; who < CROWD; who++) {
            assert_ok(amble_stop_act(play.world, ids[who]));
        }
        assert_ok(amble_step(play.world, 2 * TICK));
        count_acts(play.world, ids, open, &started);
        assert_memory_equal(open, (int32_t[CROWD]){0}, sizeof open);
        assert_true(started > 100);
        amble_world_destroy(play.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_one_shots_markers_come_once_and_in_order_at_any_step_length),
        cmocka_unit_test(a_loops_markers_come_once_a_lap_at_any_step_length),
        cmocka_unit_test(a_marker_comes_within_a_tick_of_its_time),
        cmocka_unit_test(a_clip_that_is_fading_out_says_nothing),
        cmocka_unit_test(an_act_that_never_began_says_nothing),
        cmocka_unit_test(named_clips_play_by_their_weights_with_their_feet_in_phase),
        cmocka_unit_test(only_the_clip_that_leads_a_mix_is_heard),
        cmocka_unit_test(named_one_shots_end_together_and_stay),
        cmocka_unit_test(a_mix_that_cannot_be_is_refused),
        cmocka_unit_test(an_act_outlasts_the_sets_that_it_came_from),
        cmocka_unit_test(every_act_that_starts_is_done_exactly_once),
    };
    return run_under_both_drivers(tests);
}
