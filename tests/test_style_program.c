/* The `gait` line and the presets' scenario, through `amble run`. */
#include "trace_support.h"

#include <math.h>

static const json_t *walk_as(const char *keys) {
    return play(format_text(
        "{'seconds': 6, 'script': [{'t': 0, 'do': 'gait', 'preset': 'march'}, {'t': 0, 'do': 'gait', %s},"
        "{'t': 0, 'do': 'move', 'velocity': [0, 1.2]}]}",
        keys));
}

static double last_speed(const json_t *trace) {
    return (item_at(last_row(trace), "position", 2) - item_at(json_array_get(trace, 180), "position", 2)) / 3;
}

static void a_line_composes_its_keys(void **state) {
    (void)state;
    const json_t *trace = walk_as("'preset': 'heavy', 'factors': {'tempo': 1.5}, 'build': {'maturity': 1},"
                                  "'emotion': 'happy', 'emotion_strength': 0.5, 'blend': 0");
    assert_near(last_speed(trace), 1.2 * 0.82 * 0.86 * 1.5 * 0.72 * 0.6 * 1.06, 0.03);
}

static double lean_degrees(const json_t *trace) {
    const json_t *joints = json_object_get(last_row(trace), "joints");
    return atan2(item_at(joints, "head", 2) - item_at(joints, "hips", 2),
                 item_at(joints, "head", 1) - item_at(joints, "hips", 1)) *
           180 / acos(-1);
}

static void a_line_replaces_the_last_and_its_angles_are_degrees(void **state) {
    (void)state;
    double upright = lean_degrees(walk_as("'preset': ''"));
    assert_near(lean_degrees(walk_as("'factors': {'lean': 10}")) - upright, 7.5, 2.5);
}

static void a_wrong_line_is_refused_before_the_play(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'preset': 'snek'", "sneak"},           {"'factors': {'temp': 1}", "tempo"},
        {"'factors': {'stride': -1}", "stride"}, {"'factors': 3", "factors"},
        {"'build': {'mass': 2}", "mass"},        {"'emotion': 'bored'", "angry"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text =
            format_text("{'seconds': 1,\n'script': [{'t': 50, 'do': 'gait', %s}]}", cases[i][0]);
        assert_refused(run_amble("run", write_json("wrong.json", text)), "wrong.json", cases[i][1]);
    }
}

static uint32_t big_endian(const char *bytes) {
    uint32_t value = 0;
    for (size_t i = 0; i < 4; i++) {
        value = value << 8U | (uint8_t)bytes[i];
    }
    return value;
}

static void the_ten_presets_have_a_column_each(void **state) {
    (void)state;
    const char *path = scratch_path("presets.png");
    assert_done(run_amble("run", source_path("scenarios/presets.json"), "--picture", path, "--each",
                          "--frames", "3", "--camera", "side,front", "--cell", "38x48"));
    const char *png = read_whole_file(path, NULL);
    assert_int_equal(big_endian(png + 16), 10 * 40 - 2);
    assert_int_equal(big_endian(png + 20), 6 * 50 - 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_line_composes_its_keys),
                                       cmocka_unit_test(a_line_replaces_the_last_and_its_angles_are_degrees),
                                       cmocka_unit_test(a_wrong_line_is_refused_before_the_play),
                                       cmocka_unit_test(the_ten_presets_have_a_column_each)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
