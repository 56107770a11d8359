/* The examples, some of them on the everyday set. */
#include "pack_support.h"

#include <stdlib.h>
#include <string.h>

static const char *output_of(const char *example) {
    const char *program = format_text(AMBLE_BINARY_DIR "/examples/%s", example);
    assert_int_equal(run_command((const char *const[]){program, NULL}).status, 1);
    program_result result = run_command((const char *const[]){program, everyday_set_path(), NULL});
    assert_int_equal(result.status, 0);
    return result.out;
}

static void the_walker_climbs_jumps_and_stands_at_the_wall(void **state) {
    (void)state;
    const char *out = output_of("level");
    assert_contains(out, "y = 0.20 m\nstate   air");
    assert_contains(out, "landed");
    assert_contains(out, "limited wall");
    assert_contains(out, "state   idle  at z = 7.");
}

static void the_games_controller_holds_it_at_a_door_until_that_opens(void **state) {
    (void)state;
    const char *out = output_of("controller");
    assert_contains(out, "6 s: idle at z = 3.00 m");
    assert_contains(out, "8 s: move at z = ");
}

static void the_games_own_queries_take_it_up_a_ramp_to_a_wall(void **state) {
    (void)state;
    const char *last = strstr(output_of("queries"), "8 s: ");
    assert_non_null(last);
    assert_contains(last, "idle at z = 5.");
    assert_contains(last, "y = 1.");
}

static void the_gunner_fires_on_its_marker(void **state) {
    (void)state;
    const char *program = AMBLE_BINARY_DIR "/examples/layers";
    assert_int_equal(run_command((const char *const[]){program, NULL}).status, 1);
    program_result result = run_command((const char *const[]){program, quaternius_set(), NULL});
    assert_int_equal(result.status, 0);
    assert_int_equal(count_of_text(result.out, "fire from"), 3);
}

static void the_act_example_rolls_and_strikes_its_dummy(void **state) {
    (void)state;
    const char *program = AMBLE_BINARY_DIR "/examples/act";
    program_result result = run_command((const char *const[]){program, quaternius_set(), NULL});
    assert_done(result);
    assert_contains(result.out, "done    Roll_RM");
    assert_contains(result.out, "marker  hit          at z = 12.");
    assert_contains(run_command((const char *const[]){program, everyday_set_path(), NULL}).err,
                    "no clip \"Roll_RM\"");
}

static void one_button_gets_over_each_obstacle(void **state) {
    (void)state;
    program_result result = run_command((const char *const[]){AMBLE_BINARY_DIR "/examples/obstacles", NULL});
    assert_done(result);
    assert_contains(result.out, "done    hurdle at y = 0.00 m");
    assert_contains(result.out, "done    vault  at y = 0.00 m");
    assert_contains(result.out, "done    climb  at y = 1.50 m");
}

static void the_one_that_is_shot_falls_and_gets_up(void **state) {
    (void)state;
    program_result result = run_command((const char *const[]){AMBLE_BINARY_DIR "/examples/fall", NULL});
    assert_done(result);
    assert_contains(result.out, "fell      back");
    assert_int_equal(count_of_text(result.out, "recovered"), 2);
}

static void the_rider_gets_on_and_kicks(void **state) {
    (void)state;
    program_result result = run_command((const char *const[]){AMBLE_BINARY_DIR "/examples/ride", NULL});
    assert_done(result);
    assert_contains(result.out, "done    get-on\nat 36 m/s it is 1.");
    assert_contains(result.out, "contact kick\ndone    kick");
}

static void peers_agree_after_rollbacks_and_a_server_judges_shots(void **state) {
    (void)state;
    program_result result = run_command((const char *const[]){AMBLE_BINARY_DIR "/examples/rollback", NULL});
    assert_string_equal(result.out, "After 8 rollbacks the peers agree.\n");
    result = run_command((const char *const[]){AMBLE_BINARY_DIR "/examples/server", NULL});
    assert_int_equal(count_of_text(result.out, "hit the head"), 3);
}

static const char *output_alone(const char *example, const char *argument) {
    program_result result = run_command(
        (const char *const[]){format_text(AMBLE_BINARY_DIR "/examples/%s", example), argument, NULL});
    assert_int_equal(result.status, 0);
    return result.out;
}

static void the_examples_that_need_no_files_go_walk_in_style_and_crowd(void **state) {
    (void)state;
    assert_contains(output_alone("go", NULL), "arrived at x = 3.0, z = 4.0 m, facing -1.5");
    assert_int_equal(count_of_text(output_alone("style", NULL), " m in 10 s"), 10);
    assert_string_equal(output_alone("crowd", NULL), "150 of 200 were posed.\n");
}

static void a_characters_own_clips_are_baked_in_memory(void **state) {
    (void)state;
    assert_contains(output_alone("bake", data_path("quaternius/AnimationLibrary_Godot_Standard.gltf")),
                    "Jog_Fwd_Loop at ");
}

static void the_game_loop_draws_a_character_that_walks(void **state) {
    (void)state;
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
    setenv("SDL_RENDER_DRIVER", "software", 1);
    setenv("GAME_FRAMES", "20", 1);
    assert_contains(output_alone("game", NULL), "triangles at x = 1.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_walker_climbs_jumps_and_stands_at_the_wall),
        cmocka_unit_test(the_games_controller_holds_it_at_a_door_until_that_opens),
        cmocka_unit_test(the_games_own_queries_take_it_up_a_ramp_to_a_wall),
        cmocka_unit_test(the_gunner_fires_on_its_marker),
        cmocka_unit_test(the_act_example_rolls_and_strikes_its_dummy),
        cmocka_unit_test(one_button_gets_over_each_obstacle),
        cmocka_unit_test(the_one_that_is_shot_falls_and_gets_up),
        cmocka_unit_test(the_rider_gets_on_and_kicks),
        cmocka_unit_test(peers_agree_after_rollbacks_and_a_server_judges_shots),
        cmocka_unit_test(the_examples_that_need_no_files_go_walk_in_style_and_crowd),
        cmocka_unit_test(a_characters_own_clips_are_baked_in_memory),
        cmocka_unit_test(the_game_loop_draws_a_character_that_walks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
