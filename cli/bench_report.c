/* The figures of `amble bench`, as a table or as JSON. */
#include "bench.h"

#include "report.h"
#include "writer.h"

#include <inttypes.h>

static const char *const simd_names[] = {[AMBLE_SIMD_SCALAR] = "scalar",
                                         [AMBLE_SIMD_SSE2] = "SSE2",
                                         [AMBLE_SIMD_AVX2] = "AVX2",
                                         [AMBLE_SIMD_NEON] = "NEON",
                                         [AMBLE_SIMD_WASM] = "WebAssembly SIMD"};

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

static void write_crowd(writer *json, const char *key, const crowd_figures *figures) {
    write_open(json, key, '{');
    write_number(json, "characters", figures->characters);
    write_number(json, "step_us", figures->step_us);
    write_number(json, "character_us", figures->character_us);
    write_close(json, '}');
}

static void write_scale(writer *json, const bench_figures *figures) {
    const scale_figures *scale = &figures->scale;
    const network_figures *network = &figures->network;
    const struct {
        const char *name;
        double value;
    } numbers[] = {{"two_threads", scale->two_threads},
                   {"worst_frame", scale->worst_frame},
                   {"cold_us", scale->cold_us},
                   {"character_bytes", scale->bytes},
                   {"snapshot_us", network->snapshot_us},
                   {"restore_us", network->restore_us},
                   {"snapshot_bytes", network->snapshot_bytes},
                   {"most_snapshot_bytes", network->most_snapshot_bytes},
                   {"record_us", network->record_us},
                   {"replica_us", network->replica_us},
                   {"record_bytes", network->record_bytes},
                   {"most_record_bytes", network->most_record_bytes}};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        write_number(json, numbers[i].name, numbers[i].value);
    }
    write_open(json, "sizes", '[');
    for (size_t i = 0; i < BENCH_SIZES; i++) {
        write_crowd(json, NULL, &scale->sizes[i]);
    }
    write_close(json, ']');
    write_open(json, "details", '{');
    for (size_t i = 0; i < BENCH_DETAILS; i++) {
        write_crowd(json, detail_names[i], &figures->small.details[i]);
    }
    write_close(json, '}');
}

static void print_scale(const bench_figures *figures) {
    const scale_figures *scale = &figures->scale;
    const network_figures *network = &figures->network;
    printf("\nBy the size of the crowd:\n  %10s %9s %13s\n", "characters", "step", "step and pose");
    for (const crowd_figures *each = scale->sizes; each < scale->sizes + BENCH_SIZES; each++) {
        printf("  %10d %6.2f us %10.2f us\n", each->characters, each->step_us, each->character_us);
    }
    printf("  Two threads go %.2f times as fast as one.\n", scale->two_threads);
    printf("  When all change direction at once, the worst frame is %.2f times the median.\n",
           scale->worst_frame);
    printf("  One character alone, with cold caches, takes %.1f us.\n", scale->cold_us);
    printf("  The world holds %.0f bytes for each.\n", scale->bytes);
    printf("\nOne character's:\n");
    printf("  snapshot %5.2f us to write, %5.2f us to restore; %.0f bytes, and at most %.0f\n",
           network->snapshot_us, network->restore_us, network->snapshot_bytes, network->most_snapshot_bytes);
    printf("  record   %5.2f us to write, %5.2f us a frame to draw; %.0f bytes, and at most %.0f\n",
           network->record_us, network->replica_us, network->record_bytes, network->most_record_bytes);
}

void bench_print_json(const bench_figures *figures) {
    writer json = {.stream = stdout};
    write_open(&json, NULL, '{');
    write_open(&json, "search", '{');
    write_number(&json, "frames", figures->search.frames);
    write_text(&json, "simd", simd_names[figures->search.simd]);
    write_queries(&json, "played", &figures->search.played);
    write_queries(&json, "mixed", &figures->search.mixed);
    write_number(&json, "over_a_tenth", figures->search.over_a_tenth);
    write_number(&json, "tenfold", figures->search.tenfold);
    write_close(&json, '}');
    write_number(&json, "load_ms", figures->load_ms);
    write_number(&json, "starter_ms", figures->starter_ms);
    write_number(&json, "characters", figures->crowd.characters);
    write_number(&json, "joints", figures->crowd.joints);
    write_number(&json, "character_us", figures->crowd.character_us);
    write_number(&json, "step_us", figures->crowd.step_us);
    write_scale(&json, figures);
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

void bench_print_table(const bench_figures *figures) {
    const crowd_figures *crowd = &figures->crowd;
    printf("The set is ready in %.1f ms. The starter set is made in %.1f ms.\n\n", figures->load_ms,
           figures->starter_ms);
    printf("A search of %d frames, with %s:\n", figures->search.frames, simd_names[figures->search.simd]);
    printf("  %-8s %7s %12s %12s %8s %9s\n", "", "queries", "indexed", "scan", "gain", "differing");
    print_queries("played", &figures->search.played);
    print_queries("mixed", &figures->search.mixed);
    printf("  A played one takes %.2f times as long as on a tenth of the frames, and %.2f times that on ten "
           "copies.\n",
           figures->search.over_a_tenth, figures->search.tenfold);
    printf("\nOne of %d characters with %d joints, on one thread:\n", crowd->characters, crowd->joints);
    printf("  step           %7.2f us\n", crowd->step_us);
    printf("  step and pose  %7.2f us\n", crowd->character_us);
    print_scale(figures);
    printf("\nOne of %d characters on hills, in the built-in level:\n", figures->small.crowd.characters);
    printf("  %9s %10s %9s %9s %9s %13s\n", "triangles", "load", "ray", "sweep", "step", "step and pose");
    print_level(&figures->small);
    if (figures->large.triangles > 0) {
        print_level(&figures->large);
    }
    printf("\nOn the small hills, by its detail:\n  %-15s %9s %13s\n", "", "step", "step and pose");
    for (size_t i = 0; i < BENCH_DETAILS; i++) {
        const crowd_figures *each = &figures->small.details[i];
        printf("  %-15s %6.2f us %10.2f us\n", detail_names[i], each->step_us, each->character_us);
    }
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
