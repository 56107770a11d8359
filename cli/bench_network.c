/* Snapshots, records and replicas of a crowd under random sticks. */
#include "bench.h"

#include "base/error.h"

#include <amble/replica.h>
#include <amble/snapshot.h>

#include <math.h>

enum { ROUNDS = 40, STEPS_A_RECORD = 3, ROOM = 2048 };

enum { SNAPSHOT, RESTORE, SNAPSHOT_BYTES, RECORD, RECORD_BYTES, REPLICA, MEASURES };

typedef struct parcel {
    uint8_t bytes[ROOM];
    size_t size;
    amble_id replica;
} parcel;

static double mean_size(const parcel *parcels, int32_t count, double *most) {
    double sum = 0;
    for (int32_t i = 0; i < count; i++) {
        sum += (double)parcels[i].size;
        *most = fmax(*most, (double)parcels[i].size);
    }
    return sum / count;
}

static void play_round(throng *people, amble_world *remote, parcel *parcels, double *measures,
                       network_figures *figures) {
    int32_t count = people->desc.count;
    for (int32_t step = 0; step < STEPS_A_RECORD; step++) {
        throng_step(people, THRONG_STEP);
    }
    double start = bench_microseconds();
    for (int32_t i = 0; i < count; i++) {
        (void)amble_snapshot_character(people->world, people->poses[i].id, parcels[i].bytes, ROOM,
                                       &parcels[i].size);
    }
    double saved = bench_microseconds();
    for (int32_t i = 0; i < count; i++) {
        (void)amble_restore_character(people->world, people->poses[i].id, parcels[i].bytes, ROOM, NULL);
    }
    measures[RESTORE] = (bench_microseconds() - saved) / count;
    measures[SNAPSHOT] = (saved - start) / count;
    measures[SNAPSHOT_BYTES] = mean_size(parcels, count, &figures->most_snapshot_bytes);

    start = bench_microseconds();
    for (int32_t i = 0; i < count; i++) {
        (void)amble_write_record(people->world, people->poses[i].id, parcels[i].bytes, ROOM,
                                 &parcels[i].size);
    }
    measures[RECORD] = (bench_microseconds() - start) / count;
    measures[RECORD_BYTES] = mean_size(parcels, count, &figures->most_record_bytes);
    start = bench_microseconds();
    for (int32_t i = 0; i < count; i++) {
        (void)amble_read_record(remote, parcels[i].replica, parcels[i].bytes, parcels[i].size, NULL);
    }
    for (int32_t step = 0; step < STEPS_A_RECORD; step++) {
        (void)amble_step(remote, THRONG_STEP);
        for (int32_t i = 0; i < count; i++) {
            (void)amble_pose(remote, parcels[i].replica, NULL, people->poses->joints, people->poses->count);
        }
    }
    measures[REPLICA] = (bench_microseconds() - start) / count / STEPS_A_RECORD;
}

bool network_measure(const throng_desc *desc, network_figures *figures, amble_error *error) {
    throng people;
    bool done = throng_open(&people, desc, error);
    amble_world *remote = done ? amble_world_create(&people.desc.world, error) : NULL;
    parcel *parcels = remote ? amb_allocate(&people.arena, (size_t)desc->count, sizeof *parcels) : NULL;
    done = parcels || (remote && amb_fail_plainly(error, AMBLE_ERROR_MEMORY) == AMBLE_OK);
    for (int32_t i = 0; parcels && done && i < desc->count; i++) {
        parcels[i].replica = amble_spawn_replica(remote, &desc->character, 0.1f, error);
        done = parcels[i].replica != 0;
    }
    double rounds[MEASURES][ROUNDS] = {{0}};
    for (size_t round = 0; parcels && done && round < ROUNDS; round++) {
        double measures[MEASURES];
        play_round(&people, remote, parcels, measures, figures);
        for (size_t i = 0; i < MEASURES; i++) {
            rounds[i][round] = measures[i];
        }
    }
    double *const medians[MEASURES] = {&figures->snapshot_us,    &figures->restore_us,
                                       &figures->snapshot_bytes, &figures->record_us,
                                       &figures->record_bytes,   &figures->replica_us};
    for (size_t i = 0; i < MEASURES; i++) {
        *medians[i] = bench_median(rounds[i], ROUNDS);
    }
    amble_world_destroy(remote);
    throng_close(&people);
    return done;
}
