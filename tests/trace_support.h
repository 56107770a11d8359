/* Playing a scenario through `amble run`, and reading its trace. */
#ifndef AMBLE_TESTS_TRACE_SUPPORT_H
#define AMBLE_TESTS_TRACE_SUPPORT_H

#include "json_support.h"
#include "program_support.h"

#include <string.h>

static inline const char *trace_text_on(const char *physics, const char *scenario) {
    const char *path = scratch_path("a trace.jsonl");
    assert_done(run_amble("run", write_json("a scenario.json", scenario), "--set", small_set(), "--physics",
                          physics, "--trace", path));
    return read_whole_file(path, NULL);
}

static inline const char *trace_text(const char *scenario) {
    return trace_text_on("builtin", scenario);
}

/* The trace's lines as a list, which lasts until the next parse. Item 0 is the header. */
static inline const json_t *parse_trace(const char *text) {
    char *list = (char *)format_text("[%s", text);
    for (char *end = strchr(list, '\n'); end; end = strchr(end, '\n')) {
        *end = end[1] ? ',' : ']';
    }
    return parse_json(list);
}

static inline const json_t *play_on(const char *physics, const char *scenario) {
    return parse_trace(trace_text_on(physics, scenario));
}

static inline const json_t *play(const char *scenario) {
    return play_on("builtin", scenario);
}

static inline const json_t *last_row(const json_t *trace) {
    return json_array_get(trace, json_array_size(trace) - 1);
}

static inline void assert_at(const json_t *row, double x, double z, double tolerance) {
    assert_near(item_at(row, "position", 0), x, tolerance);
    assert_near(item_at(row, "position", 2), z, tolerance);
}

#endif
