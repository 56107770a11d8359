/* amble bench: what the search, a load, a character and a level cost on this machine. */
#include "bench.h"

#include "assets.h"
#include "commands.h"
#include "console.h"
#include "options.h"

typedef struct bench_options {
    const char *set, *character, *json, *dump, *quick;
} bench_options;

/* Loads the set several times, or with no path makes the starter set, and returns the last. */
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
    query_record played;
    amble_set *set = time_loads(NULL, &figures->starter_ms, error);
    figures->load_ms = figures->starter_ms;
    if (set && given->set) {
        amble_set_release(set);
        set = time_loads(given->set, &figures->load_ms, error);
    }
    bool done = set && body_read(&character, given->character, error);
    throng_desc usual = throng_of(set, character.rig, given->quick ? BENCH_CROWD / 100 : BENCH_CROWD);
    done = done && crowd_record(set, character.rig, &arena, &played, error) &&
           (!given->dump || search_dump(set, &played, given->dump, error)) &&
           search_measure(set, &played, given->quick ? 1 : 10, &figures->search, error) &&
           crowd_measure(&usual, AMBLE_DETAIL_FULL, &figures->crowd, error) &&
           scale_measure(&usual, &figures->scale, error) &&
           network_measure(&usual, &figures->network, error) &&
           level_measure(&usual, false, &figures->small, error) &&
           (given->quick || level_measure(&usual, true, &figures->large, error)) &&
           bodies_measure(set, character.rig, &figures->bodies, error) &&
           riders_measure(set, character.rig, &figures->riders, error);
    body_free(&character);
    amble_set_release(set);
    amb_arena_free(arena);
    return done;
}

int command_bench(int count, char **words) {
    bench_options given = {0};
    const option options[] = {
        {"--set", "FILE", "the set to measure (default: the starter set)", &given.set},
        {"--character", "FILE", "the character to pose; by default the mannequin", &given.character},
        {"--json", NULL, "print the figures as JSON", &given.json},
        {"--quick", NULL, "use a hundredth of the crowd and nothing large: a check, whose times mean little",
         &given.quick},
        {"--dump-search", "FILE", "also write the features and the played queries", &given.dump},
        {0}};
    const usage form = {
        .command = "bench",
        .operands = "",
        .about = "Times a set's load, its search against a SIMD scan of every frame, and a crowd's step and "
                 "pose,\non a plain floor and on hills of two thousand and of a million triangles; bodies\n"
                 "that stand, flinch and fall; riders; snapshots and replicas.\n"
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
    (given.json ? bench_print_json : bench_print_table)(&figures);
    int32_t mismatches = figures.search.played.mismatches + figures.search.mixed.mismatches;
    if (mismatches > 0) {
        amb_fail(&error, AMBLE_ERROR_RANGE,
                 "The search differed from the scan on %d queries: a fault in Amble.", mismatches);
        return console_fail(&error);
    }
    return EXIT_DONE;
}
