/* The parts of `amble bench`. All play is seeded, so only the times differ from run to run. */
#ifndef CLI_BENCH_H
#define CLI_BENCH_H

#include "backend.h"
#include "search/index.h"
#include "throng.h"

#include <amble/character.h>
#include <amble/physics.h>

/* Measuring (bench_clock.c). */

/* Microseconds that this thread has run: other work on the machine does not count. */
double bench_microseconds(void);
double bench_wall_microseconds(void);

/* Sorts the values. */
double bench_median(double *values, int32_t count);

/* The next of a seeded series, from 0 up to 1. */
float bench_chance(uint64_t *state);

/* A crowd under random sticks (bench_crowd.c). */

typedef struct crowd_figures {
    int32_t characters, joints;
    double step_us, character_us; /* for one character: its step, and its step and local pose */
    uint64_t hash;
} crowd_figures;

typedef struct played_query {
    amb_query query;
    int32_t playing_row;
} played_query;

typedef struct query_record {
    played_query *items;
    int32_t count;
} query_record;

enum { BENCH_QUERIES = 2000, BENCH_CROWD = 1000, BENCH_DETAILS = AMBLE_DETAIL_STEP_ONLY + 1 };

/* The means for one character, over some steps. */
void crowd_time(throng *people, int32_t steps, double *step_us, double *character_us);

bool crowd_measure(const throng_desc *desc, int32_t detail, crowd_figures *figures, amble_error *error);

/* Records up to BENCH_QUERIES, in the arena. */
bool crowd_record(amble_set *set, amble_rig *rig, amb_arena *arena, query_record *record, amble_error *error);

/* How that holds up (bench_scale.c). */

enum { BENCH_SIZES = 3 }; /* a tenth of the crowd, all of it, and ten times it */

typedef struct scale_figures {
    crowd_figures sizes[BENCH_SIZES];
    double two_threads; /* its rate, over that on one */
    double worst_frame; /* over the median, when all change direction at once */
    double cold_us;     /* for one character alone, with nothing in the caches */
    double bytes;       /* that the world holds, for each character */
} scale_figures;

bool scale_measure(const throng_desc *usual, scale_figures *figures, amble_error *error);

/* The network (bench_network.c). */

/* For one character. A replica's is for a frame: a third of a record, its step and its pose. */
typedef struct network_figures {
    double snapshot_us, restore_us, snapshot_bytes, most_snapshot_bytes;
    double record_us, replica_us, record_bytes, most_record_bytes;
} network_figures;

bool network_measure(const throng_desc *desc, network_figures *figures, amble_error *error);

/* A crowd on hills (bench_level.c). */

typedef struct level_figures {
    int32_t triangles;
    double load_ms, ray_us, sweep_us;
    crowd_figures crowd;
    crowd_figures details[BENCH_DETAILS]; /* on the small hills only */
} level_figures;

/* The next of a seeded series of places on the hills. */
amble_point bench_ground_spot(uint64_t *chance);

bool level_measure(const throng_desc *usual, bool large, level_figures *figures, amble_error *error);

bool bench_add_small_hills(const backend *engine, void *level, amble_error *error);

/* Bodies (bench_bodies.c). */

enum { BODY_OFF, BODY_ON_HIT, BODY_ALWAYS, BODY_FLINCHING, BODY_FALLING, BODY_TRIALS };
enum { BENCH_BACK_ENDS = 2 }; /* the built-in one, and Jolt */

/* For one character in one step: the back end's own step, and Amble's with all that it asks of the back end.
 */
typedef struct body_cost {
    double engine_us, amble_us;
} body_cost;

typedef struct body_figures {
    int32_t back_ends; /* that were measured; none for a creature */
    body_cost costs[BENCH_BACK_ENDS][BODY_TRIALS];
} body_figures;

bool bodies_measure(amble_set *set, amble_rig *rig, body_figures *figures, amble_error *error);

/* Riders (bench_riders.c). */

/* For one rider in one frame: its seat, its step and its pose. All are 0 for a creature. */
typedef struct rider_figures {
    double plain_us, kept_out_us, fighting_us;
    double shape_ms; /* to make the bike's */
} rider_figures;

bool riders_measure(amble_set *set, amble_rig *rig, rider_figures *figures, amble_error *error);

/* The search against a scan (bench_search.c). */

typedef struct query_figures {
    int32_t queries;
    int32_t mismatches; /* answers that are not the scan's row and cost */
    double indexed_us, brute_us;
} query_figures;

typedef struct search_figures {
    int32_t frames;
    amble_simd simd;
    query_figures played, mixed;
    /* The played queries' time on these frames over that on a tenth of them; and on ten copies over these. */
    double over_a_tenth, tenfold;
} search_figures;

bool search_measure(const amble_set *set, const query_record *played, int32_t copies, search_figures *figures,
                    amble_error *error);

/* Writes the file of --dump-search. */
bool search_dump(const amble_set *set, const query_record *played, const char *path, amble_error *error);

/* All of them (bench_report.c). */

typedef struct bench_figures {
    double load_ms, starter_ms;
    search_figures search;
    crowd_figures crowd;
    scale_figures scale;
    network_figures network;
    level_figures small, large;
    body_figures bodies;
    rider_figures riders;
} bench_figures;

void bench_print_table(const bench_figures *figures);
void bench_print_json(const bench_figures *figures);

#endif
