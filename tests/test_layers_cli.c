/* Layers, props and segment ends, through `amble run`. */
#include "base/maths.h"
#include "pack_support.h"

static amble_vec3 vector_of(const json_t *list) {
    assert_int_equal(json_array_size(list), 3);
    return (amble_vec3){(float)json_number_value(json_array_get(list, 0)),
                        (float)json_number_value(json_array_get(list, 1)),
                        (float)json_number_value(json_array_get(list, 2))};
}

static const json_t *within(const json_t *row, const char *table, const char *key) {
    return json_object_get(json_object_get(row, table), key);
}

static const json_t *play_file(const char *scenario, const char *set) {
    const char *path = scratch_path("layers.jsonl");
    assert_done(run_amble("run", source_path(scenario), "--set", set, "--trace", path));
    return parse_trace(read_whole_file(path, NULL));
}

static size_t count_upper(const json_t *trace, const char *name) {
    size_t count = 0;
    for (size_t row = 1; row < json_array_size(trace); row++) {
        const json_t *events = json_object_get(json_array_get(trace, row), "events");
        for (size_t i = 0; i < json_array_size(events); i++) {
            const json_t *event = json_array_get(events, i);
            count += json_object_get(event, "subject") && strcmp(text_at(event, "subject"), "gesture") == 0 &&
                     strcmp(text_at(event, "name"), name) == 0;
        }
    }
    return count;
}

static void the_pistol_stays_on_its_point_between_shots(void **state) {
    (void)state;
    const json_t *trace = play_file("scenarios/pistol.json", quaternius_set());
    for (size_t row = 35; row < 120; row++) {
        const json_t *pistol = within(json_array_get(trace, row), "props", "pistol");
        amble_vec3 barrel =
            quat_rotate(amb_quat_from_vector(vector_of(json_object_get(pistol, "turn"))), VEC3_Z);
        amble_vec3 way = vec3_sub((amble_vec3){3, 2.2f, 4}, vector_of(json_object_get(pistol, "at")));
        assert_near(vec3_distance(barrel, vec3_direction(way, VEC3_X)), 0, AMB_DEGREE);
    }
    assert_int_equal(count_upper(trace, "fire"), 2);
    assert_string_equal(json_string_value(within(json_array_get(trace, 360), "layers", "gesture")),
                        "Pistol_Reload");
    assert_near(json_number_value(within(json_array_get(trace, 480), "layers", "aim")), 0, 0);
    assert_near(json_number_value(within(last_row(trace), "layers", "aim")), 1, 0);
}

static void the_knight_strikes_three_times_as_it_strafes(void **state) {
    (void)state;
    const char *set = scratch_path("kaykit.amble");
    assert_non_null(data_path("kaykit/Knight.glb"));
    assert_done(run_amble("bake", source_path("sets/kaykit.json"), "-o", set));
    const json_t *trace = play_file("scenarios/knight.json", set);
    assert_int_equal(count_upper(trace, "hit"), 3);
    const json_t *row = json_array_get(trace, 80);
    assert_string_equal(text_at(row, "state"), "strafe");
    assert_near(vec3_distance(vector_of(json_object_get(within(row, "props", "hilt"), "at")),
                              vector_of(within(row, "joints", "rightHand"))),
                0.1, 0.08);
}

static void a_goal_segments_and_a_clip_alone_show_in_the_trace(void **state) {
    (void)state;
    const json_t *trace =
        play_with(quaternius_set(),
                  "{'seconds': 3, 'characters': [{'segments': true}], 'script': ["
                  "{'t': 0, 'do': 'reach', 'role': 'leftHand', 'at': [0.3, 1.5, 0.3]},"
                  "{'t': 1, 'do': 'stop_reach', 'role': 'leftHand', 'fade': 0.1},"
                  "{'t': 2, 'do': 'pose_clip', 'name': 'Death01', 'at': 9}, {'t': 2.5, 'do': 'pose_clip'}]}");
    amble_vec3 goal = {0.3f, 1.5f, 0.3f};
    assert_near(
        vec3_distance(
            vector_of(json_array_get(within(json_array_get(trace, 50), "segments", "leftForearm"), 1)), goal),
        0, 1e-3);
    assert_null(json_object_get(json_array_get(trace, 80), "layers"));
    const json_t *lying = json_array_get(trace, 140);
    amble_vec3 head = vector_of(within(lying, "joints", "head"));
    assert_true(head.y < 0.4f && vector_of(within(last_row(trace), "joints", "head")).y > 1.3f);
    assert_near(vec3_distance(vector_of(json_array_get(within(lying, "segments", "head"), 0)), head), 0,
                1e-3);
}

static void wrong_names_stop_the_play_before_it_starts(void **state) {
    (void)state;
    static const char *const faults[][3] = {
        {"", "'do': 'gesture', 'name': 'no such clip'", "has no clip"},
        {"", "'do': 'pose_clip', 'name': 'no such clip'", "has no clip"},
        {"", "'do': 'reach', 'role': 'leftHnad', 'at': [0, 1, 0]", "\"leftHand\""},
        {"", "'do': 'stop_reach', 'role': 'head'", "a hand or a foot"},
        {"", "'do': 'look'", "\"direction\""},
        {"", "'do': 'aim', 'at': [0, 1, 9], 'prop': 'gun'", "no prop named"},
        {"'props': {'gun': {'joint': 'rightHnd'}}", "'do': 'stop_aim'", "\"rightHand\""},
        {"'props': {'gum': {'role': 'jaw'}}", "'do': 'stop_aim'", "no jaw"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const char *scenario = write_json(
            "wrong.json", format_text("{'seconds': 1, 'characters': [{%s}], 'script': [{'t': 5, %s}]}",
                                      faults[i][0], faults[i][1]));
        assert_refused(run_amble("run", scenario, "--set", small_set()), "wrong.json", faults[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pistol_stays_on_its_point_between_shots),
        cmocka_unit_test(the_knight_strikes_three_times_as_it_strafes),
        cmocka_unit_test(a_goal_segments_and_a_clip_alone_show_in_the_trace),
        cmocka_unit_test(wrong_names_stop_the_play_before_it_starts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
