/* The same hills as a small mesh and as one of a million triangles: a load, the queries and a character. */
#include "bench.h"

#include "base/error.h"
#include "base/maths.h"

#include <amble/level.h>

/* Squares a side, of two triangles each. The ground is as wide either way, so only its fineness differs. */
enum { SMALL_CELLS = 32, LARGE_CELLS = 708 };

/* Metres. The crowd starts within the middle half, and cannot reach the rim. */
#define WIDTH 200.0f
#define HILL_HEIGHT 1.5f
#define HILL_LENGTH 40.0f

enum { QUERY_ROUNDS = 5, ROUND_QUERIES = 4000 };

static float hill_height(float x, float z) {
    return HILL_HEIGHT * amb_sincos(x * AMB_TAU / HILL_LENGTH).sine *
           amb_sincos(z * AMB_TAU / HILL_LENGTH).sine;
}

amble_point bench_ground_spot(uint64_t *chance) {
    float x = (bench_chance(chance) - 0.5f) * WIDTH / 2;
    float z = (bench_chance(chance) - 0.5f) * WIDTH / 2;
    return (amble_point){(double)x, (double)hill_height(x, z), (double)z};
}

static bool add_hills(const backend *engine, void *level, uint32_t cells, level_figures *figures,
                      amble_error *error) {
    amb_arena arena = amb_arena_make(NULL);
    uint32_t side = cells + 1;
    amble_vec3 *vertices = amb_allocate(&arena, (size_t)side * side, sizeof *vertices);
    uint32_t *indices = amb_allocate(&arena, (size_t)cells * cells * 6, sizeof *indices);
    if (!vertices || !indices) {
        amb_arena_free(arena);
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return false;
    }
    amble_triangles hills;
    amble_triangles_defaults(&hills, sizeof hills);
    hills.vertices = vertices;
    hills.indices = indices;
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            float x = WIDTH * ((float)column / (float)cells - 0.5f);
            float z = WIDTH * ((float)row / (float)cells - 0.5f);
            uint32_t at = (uint32_t)hills.vertex_count++;
            vertices[at] = (amble_vec3){x, hill_height(x, z), z};
            const uint32_t square[] = {at, at + side, at + 1, at + 1, at + side, at + side + 1};
            for (size_t k = 0; k < 6 && row < cells && column < cells; k++) {
                indices[hills.index_count++] = square[k];
            }
        }
    }
    double start = bench_microseconds();
    bool added = engine->add(level, &hills, error) != 0;
    figures->load_ms = (bench_microseconds() - start) / 1000;
    figures->triangles = hills.index_count / 3;
    amb_arena_free(arena);
    return added;
}

bool bench_add_small_hills(const backend *engine, void *level, amble_error *error) {
    return add_hills(engine, level, SMALL_CELLS, &(level_figures){0}, error);
}

/* A foot's ray, or a capsule let down onto the ground. Each is somewhere new, so it finds the cache cold. */
static double time_queries(const amble_physics *physics, bool sweeps) {
    double times[QUERY_ROUNDS];
    uint64_t chance = 0;
    for (size_t round = 0; round < QUERY_ROUNDS; round++) {
        double start = bench_microseconds();
        for (size_t i = 0; i < ROUND_QUERIES; i++) {
            amble_point from = point_add(bench_ground_spot(&chance), (amble_vec3){0, 0.6f, 0});
            amble_vec3 down = {0, -1, 0};
            amble_hit hit = {0};
            if (sweeps) {
                physics->sweep_capsule(physics->user, from, 1, 0.25f, down, &hit);
            } else {
                physics->cast_ray(physics->user, from, down, &hit);
            }
        }
        times[round] = (bench_microseconds() - start) / ROUND_QUERIES;
    }
    return bench_median(times, QUERY_ROUNDS);
}

bool level_measure(const throng_desc *usual, bool large, level_figures *figures, amble_error *error) {
    amble_level *level = amble_level_create(NULL, error);
    bool done = level && add_hills(backend_named(NULL, NULL), level, large ? LARGE_CELLS : SMALL_CELLS,
                                   figures, error);
    if (done) {
        amble_physics physics;
        amble_level_get_physics(level, &physics, sizeof physics);
        figures->ray_us = time_queries(&physics, false);
        figures->sweep_us = time_queries(&physics, true);
        throng_desc desc = *usual;
        desc.world.physics = &physics;
        desc.range = WIDTH / 4;
        done = crowd_measure(&desc, AMBLE_DETAIL_FULL, &figures->crowd, error);
        desc.count = amb_max_int(desc.count / 5, 1);
        for (int32_t detail = 0; done && !large && detail < BENCH_DETAILS; detail++) {
            done = crowd_measure(&desc, detail, &figures->details[detail], error);
        }
    }
    amble_level_destroy(level);
    return done;
}
