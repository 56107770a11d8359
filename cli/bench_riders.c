/* Riders on the sport bike, weaving as they speed up and brake. */
#include "bench.h"

#include "base/error.h"
#include "base/maths.h"

#include <amble/pose.h>
#include <amble/starter.h>

#include <stdlib.h>

enum { RIDERS = 32, ROUNDS = 7, STEPS = 120 };
#define TICK (1.0f / 60)

typedef struct pack {
    amble_world *world;
    amble_id ids[RIDERS];
    amble_transform *joints;
    int32_t joint_count, steps;
} pack;

/* Each goes through the same eight seconds, from its own moment of them. */
static amble_seat seat_of(const pack *all, int32_t who) {
    amb_angle round = amb_sincos(AMB_TAU * ((float)all->steps * TICK / 8 + (float)who / RIDERS));
    float lean = 1.4f * round.sine * round.cosine;
    amble_seat seat;
    amble_sport_bike_seat(0.1f * lean, 0, &seat, sizeof seat);
    seat.position.x = 2 * who;
    seat.rotation = quat_about(VEC3_Z, -lean);
    seat.has_velocity = true;
    seat.velocity.z = 22 + 13 * round.cosine;
    return seat;
}

static amble_status time_round(pack *all, bool fighting, double *microseconds) {
    amble_seat_move_desc move;
    amble_seat_move_defaults(&move, sizeof move);
    amble_status status = AMBLE_OK;
    double start = bench_microseconds();
    for (int32_t step = 0; status == AMBLE_OK && step < STEPS; step++, all->steps++) {
        for (int32_t who = 0; status == AMBLE_OK && who < RIDERS; who++) {
            amble_seat seat = seat_of(all, who);
            status = amble_place_seat(all->world, all->ids[who], &seat);
            move.move = who % 2 ? "kick" : "punch";
            if (fighting && (all->steps + who) % 48 == 0) {
                (void)amble_seat_move(all->world, all->ids[who], &move, NULL); /* a set may have none */
            }
        }
        status = status == AMBLE_OK ? amble_step(all->world, TICK) : status;
        for (int32_t who = 0; status == AMBLE_OK && who < RIDERS; who++) {
            status = amble_pose(all->world, all->ids[who], NULL, all->joints, all->joint_count);
        }
    }
    *microseconds = (bench_microseconds() - start) / (STEPS * RIDERS);
    return status;
}

static bool run_trial(pack *all, const amble_riding_desc *riding, bool fighting, double *median,
                      amble_error *error) {
    amble_status status = AMBLE_OK;
    for (int32_t who = 0; status == AMBLE_OK && who < RIDERS; who++) {
        amble_seat seat = seat_of(all, who);
        status = amble_get_on(all->world, all->ids[who], &seat, riding, NULL);
    }
    double times[ROUNDS] = {0};
    for (size_t round = 0; status == AMBLE_OK && round < ROUNDS; round++) {
        status = time_round(all, fighting, &times[round]);
    }
    *median = bench_median(times, ROUNDS);
    return status == AMBLE_OK || amb_fail_plainly(error, status) == AMBLE_OK;
}

bool riders_measure(amble_set *set, amble_rig *rig, rider_figures *figures, amble_error *error) {
    amble_rig_info info;
    amble_rig_get_info(rig, &info, sizeof info);
    if (info.not_humanoid) {
        return true;
    }
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    desc.rig = rig;
    desc.set = set;
    amble_riding_desc riding;
    amble_sport_bike_riding(&riding, sizeof riding);
    riding.seconds = 0;
    double start = bench_microseconds();
    amble_machine *machine = amble_sport_bike_machine_create(NULL, error);
    figures->shape_ms = (bench_microseconds() - start) / 1000;
    pack all = {.world = machine ? amble_world_create(NULL, error) : NULL,
                .joint_count = info.skeleton.joint_count};
    all.joints = calloc((size_t)all.joint_count, sizeof *all.joints);
    bool done = all.world && (all.joints || amb_fail_plainly(error, AMBLE_ERROR_MEMORY) == AMBLE_OK);
    for (size_t who = 0; done && who < RIDERS; who++) {
        all.ids[who] = amble_spawn(all.world, &desc, error);
        done = all.ids[who] != 0;
    }
    done = done && run_trial(&all, &riding, false, &figures->plain_us, error);
    riding.machine = machine;
    done = done && run_trial(&all, &riding, false, &figures->kept_out_us, error) &&
           run_trial(&all, &riding, true, &figures->fighting_us, error);
    free(all.joints);
    amble_world_destroy(all.world);
    amble_machine_release(machine);
    return done;
}
