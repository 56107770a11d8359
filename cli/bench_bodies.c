/* Bodies on the small hills: standing, flinching and falling, on each back end in turn. */
#include "bench.h"

#include "base/error.h"
#include "base/maths.h"

#include <amble/body.h>

/* A fall is timed through its first second, in which no body has come to rest. */
enum { BODIES = 16, ROUNDS = 7, STEPS = 60 };
#define TICK (1.0f / 60)

typedef struct arena {
    const backend *engine;
    void *level;
    amble_physics physics;
} arena;

typedef struct trial {
    amble_presence presence;
    int32_t strength; /* or -1 */
} trial;

static const trial trials[BODY_TRIALS] = {[BODY_OFF] = {AMBLE_PRESENCE_OFF, -1},
                                          [BODY_ON_HIT] = {AMBLE_PRESENCE_ON_HIT, -1},
                                          [BODY_ALWAYS] = {AMBLE_PRESENCE_ALWAYS, -1},
                                          [BODY_FLINCHING] = {AMBLE_PRESENCE_ON_HIT, AMBLE_STRENGTH_SMALL},
                                          [BODY_FALLING] = {AMBLE_PRESENCE_ON_HIT, AMBLE_STRENGTH_BIG}};

static amble_status time_steps(const arena *place, amble_world *world, body_cost *cost) {
    amble_status status = AMBLE_OK;
    *cost = (body_cost){0};
    for (int32_t step = 0; status == AMBLE_OK && step < STEPS; step++) {
        double start = bench_microseconds();
        status = place->engine->step ? place->engine->step(place->level, TICK) : status;
        double between = bench_microseconds();
        status = status == AMBLE_OK ? amble_step(world, TICK) : status;
        cost->engine_us += place->engine->step ? (between - start) / (STEPS * BODIES) : 0;
        cost->amble_us += (bench_microseconds() - between) / (STEPS * BODIES);
    }
    return status;
}

static bool run_trial(const arena *place, amble_character_desc desc, trial what, body_cost *cost,
                      amble_error *error) {
    amble_world_desc settings;
    amble_world_defaults(&settings, sizeof settings);
    settings.capacity = BODIES;
    settings.physics = &place->physics;
    amble_world *world = amble_world_create(&settings, error);
    desc.tuning.body.presence = (int32_t)what.presence;
    uint64_t chance = 0;
    amble_id ids[BODIES];
    bool spawned = world != NULL;
    for (size_t i = 0; spawned && i < BODIES; i++) {
        desc.position = bench_ground_spot(&chance);
        ids[i] = amble_spawn(world, &desc, error);
        spawned = ids[i] && amble_move(world, ids[i], (amble_vec3){0, 0, 1.3f}) == AMBLE_OK;
    }
    amble_status status = spawned ? time_steps(place, world, cost) : AMBLE_OK;
    for (size_t i = 0; spawned && status == AMBLE_OK && what.strength >= 0 && i < BODIES; i++) {
        amble_blow blow;
        amble_blow_defaults(&blow, sizeof blow);
        blow.strength = what.strength;
        blow.direction = vec3_yaw(VEC3_Z, amb_sincos(AMB_TAU * bench_chance(&chance)));
        status = amble_strike(world, ids[i], &blow);
    }
    status = spawned && status == AMBLE_OK ? time_steps(place, world, cost) : status;
    amble_world_destroy(world);
    if (status != AMBLE_OK) {
        amb_fail_plainly(error, status);
    }
    return spawned && status == AMBLE_OK;
}

static body_cost median_of(const body_cost *costs) {
    double engine[ROUNDS], amble[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        engine[round] = costs[round].engine_us;
        amble[round] = costs[round].amble_us;
    }
    return (body_cost){bench_median(engine, ROUNDS), bench_median(amble, ROUNDS)};
}

bool bodies_measure(amble_set *set, amble_rig *rig, body_figures *figures, amble_error *error) {
    amble_body_plan plan;
    if (amble_rig_get_plan(rig, &plan, sizeof plan) != AMBLE_OK) {
        return true;
    }
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    desc.rig = rig;
    desc.set = set;
    arena places[BENCH_BACK_ENDS] = {{.engine = backend_named("builtin", NULL)},
                                     {.engine = backend_named("jolt", NULL)}};
    figures->back_ends = places[1].engine ? 2 : 1;
    bool done = true;
    for (int32_t i = 0; done && i < figures->back_ends; i++) {
        places[i].level = places[i].engine->create(&places[i].physics, error);
        done = places[i].level && bench_add_small_hills(places[i].engine, places[i].level, error);
    }
    /* The back ends take turns, so that the machine's moods fall on both. */
    for (size_t what = 0; done && what < BODY_TRIALS; what++) {
        body_cost costs[BENCH_BACK_ENDS][ROUNDS];
        for (int32_t i = 0; done && i < ROUNDS * figures->back_ends; i++) {
            int32_t end = i % figures->back_ends;
            done = run_trial(&places[end], desc, trials[what], &costs[end][i / figures->back_ends], error);
        }
        for (int32_t end = 0; done && end < figures->back_ends; end++) {
            figures->costs[end][what] = median_of(costs[end]);
        }
    }
    for (int32_t i = 0; i < figures->back_ends; i++) {
        places[i].engine->destroy(places[i].level);
    }
    return done;
}
