/* A server that draws nothing, and a client that simulates nothing. The client aims at the head of a replica,
 * and the server judges the shot by its hit boxes as they were when the client saw them. */
#include <amble/amble.h>
#include <stdio.h>

enum { FRAMES = 240, KEPT = 30 };
static const float tick = 1.0f / 60;

typedef struct server {
    amble_world *world;
    amble_id runner, ghost; /* the second is put back in time, to judge a shot by */
    unsigned char past[KEPT][AMBLE_MOST_CHARACTER_SNAPSHOT];
} server;

static void judge(server *host, double seen, amble_point from, amble_vec3 travel) {
    int frame = (int)(seen / (double)tick + 0.5);
    amble_restore_character(host->world, host->ghost, host->past[frame % KEPT], sizeof *host->past, NULL);
    amble_struck struck;
    bool hit =
        amble_cast_at_bodies(host->world, from, travel, host->runner, &struck, sizeof struck) == AMBLE_OK;
    printf("The shot at %.2f s %s%s.\n", seen, hit ? "hit the " : "missed",
           hit ? amble_body_part_name(struck.part) : "");
}

static void shoot(server *host, const amble_world *client, amble_id replica) {
    amble_ends ends[AMBLE_SEGMENT_COUNT];
    double seen = 0;
    amble_get_segments(client, replica, NULL, ends, AMBLE_SEGMENT_COUNT);
    amble_get_replica_clock(client, replica, &seen);
    const amble_ends *head = &ends[AMBLE_SEGMENT_HEAD];
    amble_point from = {head->to.x + 10, (head->from.y + head->to.y) / 2, (head->from.z + head->to.z) / 2};
    judge(host, seen, from, (amble_vec3){-20, 0, 0});
}

static void play(server *host, amble_world *client, amble_id replica) {
    size_t sent = 0;
    amble_move(host->world, host->runner, (amble_vec3){0, 0, 3.5f});
    for (int frame = 1; frame <= FRAMES; frame++) {
        amble_step(host->world, tick);
        amble_snapshot_character(host->world, host->runner, host->past[frame % KEPT], sizeof *host->past,
                                 NULL);
        unsigned char record[AMBLE_MOST_RECORD];
        size_t size = 0;
        if (frame % 3 == 0 &&
            amble_write_record(host->world, host->runner, record, sizeof record, &size) == AMBLE_OK) {
            amble_read_record(client, replica, record, size, NULL);
            sent += size;
        }
        amble_step(client, tick);
        if (frame % 80 == 0) {
            shoot(host, client, replica);
        }
    }
    printf("It sent %.0f bytes a second.\n", (double)sent / (FRAMES * (double)tick));
}

int main(void) {
    static server host;
    amble_error error = {0};
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    desc.set = amble_starter_set_create(NULL, &error);
    desc.rig = amble_mannequin_rig_create(NULL, &error);
    host.world = desc.set && desc.rig ? amble_world_create(NULL, &error) : NULL;
    host.runner = host.world ? amble_spawn(host.world, &desc, &error) : 0;
    host.ghost = host.runner ? amble_spawn(host.world, &desc, &error) : 0;
    amble_world *client = host.ghost ? amble_world_create(NULL, &error) : NULL;
    amble_id replica = client ? amble_spawn_replica(client, &desc, 0.1f, &error) : 0;
    if (replica) {
        play(&host, client, replica);
    }
    amble_world_destroy(client);
    amble_world_destroy(host.world);
    amble_rig_release(desc.rig);
    amble_set_release(desc.set);
    return replica ? 0 : (fprintf(stderr, "%s\n", error.message), 1);
}
