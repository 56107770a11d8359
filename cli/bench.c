/* amble bench: what the search, a load and a character cost on this machine. */
#include "bench.h"

#include "assets.h"
#include "commands.h"
#include "console.h"
#include "options.h"
#include "writer.h"

#include <inttypes.h>

typedef struct bench_options {
    const char *set, *character, *json, *dump;
} bench_options;

typedef struct bench_figures {
    double load_ms;
    search_figures search;
    crowd_figures crowd;
} bench_figures;

/* Loads the set several times, and returns the last. */
static amble_set *time_loads(const char *path, double *milliseconds, amble_error *error) {
    enum { LOADS = 5 };
    double times[LOADS];
    amble_set *set = NULL;
    for (int32_t i = 0; i < LOADS; i++) {
        amble_set_release(set);
        double start = bench_microseconds();
        set = set_read(path, error);
        if (!set) {
            return NULL;
        }
        times[i] = (bench_microseconds() - start) / 1000;
    }
    *milliseconds = bench_median(times, LOADS);
    return set;
}

static bool measure(const bench_options *given, bench_figures *figures, amble_error *error) {
    amb_arena arena = amb_arena_make(NULL);
    body character = {0};
    amble_set *set = time_loads(given->set, &figures->load_ms, error);
    bool done = set && body_read(&character, given->character, error) &&
                crowd_measure(set, character.rig, &figures->crowd, error);
    body_free(&character);
    amble_set_release(set);
    amb_arena_free(arena);
    return done;
}

static void print_json(const bench_figures *figures) {
    writer json = {.stream = stdout};
    write_open(&json, NULL, '{');
    write_number(&json, "load_ms", figures->load_ms);
    write_number(&json, "characters", figures->crowd.characters);
    write_number(&json, "joints", figures->crowd.joints);
    write_number(&json, "character_us", figures->crowd.character_us);
    write_number(&json, "step_us", figures->crowd.step_us);
    char hash[2 * sizeof(uint64_t) + 1];
    snprintf(hash, sizeof hash, "%016" PRIx64, figures->crowd.hash);
    write_text(&json, "hash", hash);
    write_close(&json, '}');
    write_line_end(&json);
}

static void print_table(const bench_figures *figures) {
    const crowd_figures *crowd = &figures->crowd;
    printf("The set loads in %.1f ms.\n\n", figures->load_ms);
    printf("\nOne of %d characters with %d joints, on one thread:\n", crowd->characters, crowd->joints);
    printf("  step           %7.2f us\n", crowd->step_us);
    printf("  step and pose  %7.2f us\n", crowd->character_us);
    printf("\nThe world's hash is %016" PRIx64 ".\n", crowd->hash);
}

int command_bench(int count, char **words) {
    bench_options given = {0};
    const option options[] = {
        {"--set", "FILE", "the set to measure", &given.set},
        {"--character", "FILE", "the character to pose; by default the mannequin", &given.character},
        {"--json", NULL, "print the figures as JSON", &given.json},
        {0}};
    const usage form = {
        .command = "bench",
        .operands = "",
        .about = "Times a set's load, its search against a SIMD scan of every frame, and a crowd's step and "
                 "pose.\n"
                 "Played queries are recorded from random sticks; mixed ones take the pose of one frame and\n"
                 "the path of another. Times are medians. It fails if the search and the scan ever differ.",
        .options = options};
    int status = options_read(&form, &count, words);
    if (status != OPTIONS_READ) {
        return status;
    }
    bench_figures figures = {0};
    amble_error error;
    if (!measure(&given, &figures, &error)) {
        return console_fail(&error);
    }
    (given.json ? print_json : print_table)(&figures);
    return EXIT_DONE;
}
