/* The `go_to`, `face` and `stop_going` lines, through `amble run`. */
#include "trace_support.h"

/* The kind, name and any reason of each event that closed a go-to. */
static const char *closings(const json_t *trace) {
    const char *all = "";
    for (size_t row = 1; row < json_array_size(trace); row++) {
        const json_t *events = json_object_get(json_array_get(trace, row), "events");
        for (size_t i = 0; i < json_array_size(events); i++) {
            const json_t *event = json_array_get(events, i);
            const char *kind = text_at(event, "kind");
            const char *reason = json_string_value(json_object_get(event, "reason"));
            if (strcmp(kind, "arrived") == 0 || strcmp(kind, "failed") == 0) {
                all = format_text("%s%s %s %s;", all, kind, text_at(event, "name"), reason ? reason : "-");
            }
        }
    }
    return all;
}

static void each_line_closes_in_its_own_way_under_any_mover(void **state) {
    (void)state;
    const char *const movers[] = {"", "'moved_by': 'spring'", "'moved_by': 'game'"};
    for (size_t i = 0; i < COUNT_OF(movers); i++) {
        const json_t *trace = play(
            format_text("{'seconds': 19, 'characters': [{%s}], 'script': ["
                        "{'t': 0, 'do': 'go_to', 'spot': [0, 0, 9]},"
                        "{'t': 1, 'do': 'move', 'velocity': [1, 0]},"
                        "{'t': 2, 'do': 'go_to', 'spot': [9, 0, 0]},"
                        "{'t': 3, 'do': 'stop_going'},"
                        "{'t': 5, 'do': 'go_to', 'spot': [-3, 0, 1], 'pace': 3, 'facing': 0, 'quick': true},"
                        "{'t': 15, 'do': 'face', 'facing': 2, 'quick': true}]}",
                        movers[i]));
        assert_string_equal(closings(trace),
                            "failed walk replaced;arrived walk cancelled;arrived walk -;arrived face -;");
        assert_at(last_row(trace), -3, 1, 0.05);
        assert_near(number_at(last_row(trace), "facing"), 2, 0.05);
    }
}

static void a_list_of_any_length_is_followed(void **state) {
    (void)state;
    const char *corners = "[0, 0, 1]";
    for (int32_t i = 2; i < 30; i++) {
        corners = format_text("%s, [%g, 0, %d]", corners, 0.4 * (i % 2), i);
    }
    const json_t *trace =
        play(format_text("{'seconds': 32, 'script': [{'t': 0, 'do': 'go_to', 'corners': [%s], "
                         "'spot': [0, 0, 30]}]}",
                         corners));
    assert_string_equal(closings(trace), "arrived walk -;");
    assert_at(last_row(trace), 0, 30, 0.03);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_line_closes_in_its_own_way_under_any_mover),
        cmocka_unit_test(a_list_of_any_length_is_followed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
