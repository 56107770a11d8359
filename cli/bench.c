/* amble bench: what the search, a load, a character and a level cost on this machine. */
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
    double load_ms, starter_ms;
    search_figures search;
    crowd_figures crowd;
    level_figures small, large;
    body_figures bodies;
    rider_figures riders;
} bench_figures;

static const char *const simd_names[] = {[AMBLE_SIMD_SCALAR] = "scalar",
                                         [AMBLE_SIMD_SSE2] = "SSE2",
                                         [AMBLE_SIMD_AVX2] = "AVX2",
                                         [AMBLE_SIMD_NEON] = "NEON"};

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
    bool done = set && body_read(&character, given->character, error) &&
                crowd_record(set, character.rig, &arena, &played, error) &&
                (!given->dump || search_dump(set, &played, given->dump, error)) &&
                search_measure(set, &played, &figures->search, error) &&
                crowd_measure(set, character.rig, NULL, &figures->crowd, error) &&
                level_measure(set, character.rig, false, &figures->small, error) &&
                level_measure(set, character.rig, true, &figures->large, error) &&
                bodies_measure(set, character.rig, &figures->bodies, error) &&
                riders_measure(set, character.rig, &figures->riders, error);
    body_free(&character);
    amble_set_release(set);
    amb_arena_free(arena);
    return done;
}

static void write_queries(writer *json, const char *key, const query_figures *figures) {
    write_open(json, key, '{');
    write_number(json, "queries", figures->queries);
    write_number(json, "indexed_us", figures->indexed_us);
    write_number(json, "brute_us", figures->brute_us);
    write_number(json, "mismatches", figures->mismatches);
    write_close(json, '}');
}

static void write_level(writer *json, const char *key, const level_figures *figures) {
    write_open(json, key, '{');
    write_number(json, "triangles", figures->triangles);
    write_number(json, "load_ms", figures->load_ms);
    write_number(json, "ray_us", figures->ray_us);
    write_number(json, "sweep_us", figures->sweep_us);
    write_number(json, "step_us", figures->crowd.step_us);
    write_number(json, "character_us", figures->crowd.character_us);
    write_close(json, '}');
}

static const char *const back_end_names[BENCH_BACK_ENDS] = {"builtin", "jolt"};
static const char *const trial_names[BODY_TRIALS] = {"off", "on_hit", "always", "flinching", "falling"};

static void write_bodies(writer *json, const body_figures *figures) {
    write_open(json, "ragdoll_us", '{');
    for (int32_t end = 0; end < figures->back_ends && end < BENCH_BACK_ENDS; end++) {
        body_cost falling = figures->costs[end][BODY_FALLING];
        write_number(json, back_end_names[end], falling.engine_us + falling.amble_us);
    }
    write_close(json, '}');
    write_open(json, "bodies", '{');
    for (int32_t end = 0; end < figures->back_ends && end < BENCH_BACK_ENDS; end++) {
        write_open(json, back_end_names[end], '{');
        for (size_t what = 0; what < BODY_TRIALS; what++) {
            write_open(json, trial_names[what], '{');
            write_number(json, "engine_us", figures->costs[end][what].engine_us);
            write_number(json, "amble_us", figures->costs[end][what].amble_us);
            write_close(json, '}');
        }
        write_close(json, '}');
    }
    write_close(json, '}');
}

static void print_bodies(const body_figures *figures) {
    if (figures->back_ends == 0) {
        return;
    }
    printf("\nThe step of a walker on the small hills, by its body:\n  %-10s %12s", "", "built-in");
    printf("%s\n", figures->back_ends > 1 ? "   Jolt's own      Amble's" : "");
    for (size_t what = 0; what < BODY_TRIALS; what++) {
        printf("  %-10s %9.2f us", trial_names[what], figures->costs[0][what].amble_us);
        if (figures->back_ends > 1) {
            printf(" %9.2f us %9.2f us", figures->costs[1][what].engine_us, figures->costs[1][what].amble_us);
        }
        printf("\n");
    }
}

static void print_json(const bench_figures *figures) {
    writer json = {.stream = stdout};
    write_open(&json, NULL, '{');
    write_open(&json, "search", '{');
    write_number(&json, "frames", figures->search.frames);
    write_text(&json, "simd", simd_names[figures->search.simd]);
    write_queries(&json, "played", &figures->search.played);
    write_queries(&json, "mixed", &figures->search.mixed);
    write_close(&json, '}');
    write_number(&json, "load_ms", figures->load_ms);
    write_number(&json, "starter_ms", figures->starter_ms);
    write_number(&json, "characters", figures->crowd.characters);
    write_number(&json, "joints", figures->crowd.joints);
    write_number(&json, "character_us", figures->crowd.character_us);
    write_number(&json, "step_us", figures->crowd.step_us);
    write_level(&json, "small_level", &figures->small);
    write_level(&json, "large_level", &figures->large);
    write_bodies(&json, &figures->bodies);
    write_open(&json, "rider_us", '{');
    write_number(&json, "plain", figures->riders.plain_us);
    write_number(&json, "kept_out", figures->riders.kept_out_us);
    write_number(&json, "fighting", figures->riders.fighting_us);
    write_close(&json, '}');
    write_number(&json, "shape_ms", figures->riders.shape_ms);
    char hash[2 * sizeof(uint64_t) + 1];
    snprintf(hash, sizeof hash, "%016" PRIx64, figures->crowd.hash);
    write_text(&json, "hash", hash);
    write_close(&json, '}');
    write_line_end(&json);
}

static void print_queries(const char *name, const query_figures *figures) {
    double gain = figures->indexed_us > 0 ? figures->brute_us / figures->indexed_us : 0;
    printf("  %-8s %7d %9.2f us %9.2f us %7.1fx %9d\n", name, figures->queries, figures->indexed_us,
           figures->brute_us, gain, figures->mismatches);
}

static void print_level(const level_figures *figures) {
    printf("  %9d %7.1f ms %6.2f us %6.2f us %6.2f us %10.2f us\n", figures->triangles, figures->load_ms,
           figures->ray_us, figures->sweep_us, figures->crowd.step_us, figures->crowd.character_us);
}

static void print_table(const bench_figures *figures) {
    const crowd_figures *crowd = &figures->crowd;
    printf("The set is ready in %.1f ms. The starter set is made in %.1f ms.\n\n", figures->load_ms,
           figures->starter_ms);
    printf("A search of %d frames, with %s:\n", figures->search.frames, simd_names[figures->search.simd]);
    printf("  %-8s %7s %12s %12s %8s %9s\n", "", "queries", "indexed", "scan", "gain", "differing");
    print_queries("played", &figures->search.played);
    print_queries("mixed", &figures->search.mixed);
    printf("\nOne of %d characters with %d joints, on one thread:\n", crowd->characters, crowd->joints);
    printf("  step           %7.2f us\n", crowd->step_us);
    printf("  step and pose  %7.2f us\n", crowd->character_us);
    printf("\nOne of %d characters on hills, in the built-in level:\n", figures->small.crowd.characters);
    printf("  %9s %10s %9s %9s %9s %13s\n", "triangles", "load", "ray", "sweep", "step", "step and pose");
    print_level(&figures->small);
    print_level(&figures->large);
    print_bodies(&figures->bodies);
    const rider_figures *riders = &figures->riders;
    if (riders->shape_ms > 0) {
        printf("\nThe seat, step and pose of a rider on the sport bike, whose shape is made in %.0f ms:\n",
               riders->shape_ms);
        printf("  with no shape  %7.2f us\n  kept out       %7.2f us\n  and fighting   %7.2f us\n",
               riders->plain_us, riders->kept_out_us, riders->fighting_us);
    }
    printf("\nThe world's hash is %016" PRIx64 ".\n", crowd->hash);
}

int command_bench(int count, char **words) {
    bench_options given = {0};
    const option options[] = {
        {"--set", "FILE", "the set to measure (default: the starter set)", &given.set},
        {"--character", "FILE", "the character to pose; by default the mannequin", &given.character},
        {"--json", NULL, "print the figures as JSON", &given.json},
        {"--dump-search", "FILE", "also write the features and the played queries", &given.dump},
        {0}};
    const usage form = {
        .command = "bench",
        .operands = "",
        .about = "Times a set's load, its search against a SIMD scan of every frame, and a crowd's step and "
                 "pose,\non a plain floor and on hills of two thousand and of a million triangles; bodies\n"
                 "that stand, flinch and fall; and riders.\n"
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
    int32_t mismatches = figures.search.played.mismatches + figures.search.mixed.mismatches;
    if (mismatches > 0) {
        amb_fail(&error, AMBLE_ERROR_RANGE,
                 "The search differed from the scan on %d queries: a fault in Amble.", mismatches);
        return console_fail(&error);
    }
    return EXIT_DONE;
}
