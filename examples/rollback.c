/* Rollback. Two peers play a walker and a rider. One hears the other's input six frames late, so it guesses,
 * and when it was wrong it goes back and plays those frames again. Both end with the same bits. */
#include <amble/amble.h>
#include <stdio.h>

enum { FRAMES = 300, LATE = 6, ROOM = 2 * AMBLE_MOST_CHARACTER_SNAPSHOT + 1024 };

typedef struct input {
    float throttle;
    bool kicks;
} input;

/* The game's own state must be rolled back with Amble's. */
typedef struct bike {
    double z;
    float speed;
} bike;

typedef struct peer {
    amble_world *world;
    amble_id walker, rider;
    bike machine;
} peer;

typedef struct saved {
    bike machine;
    unsigned char bytes[ROOM];
} saved;

static input input_at(int frame) {
    return (input){frame % 90 < 60 ? 6.0f : -4.0f, frame == 130};
}

static amble_seat seat_of(const bike *machine) {
    amble_seat seat;
    amble_sport_bike_seat(0, 0, &seat, sizeof seat);
    seat.position = (amble_point){3, 0, machine->z};
    return seat;
}

static void play(peer *game, input given) {
    const float tick = 1.0f / 60;
    game->machine.speed += given.throttle * tick;
    game->machine.z += (double)(game->machine.speed * tick);
    amble_seat seat = seat_of(&game->machine);
    amble_place_seat(game->world, game->rider, &seat);
    if (given.kicks) {
        amble_seat_move_desc kick;
        amble_seat_move_defaults(&kick, sizeof kick);
        kick.move = "kick";
        amble_seat_move(game->world, game->rider, &kick, NULL);
    }
    amble_move(game->world, game->walker, (amble_vec3){given.throttle / 4, 0, 1});
    amble_step(game->world, tick);
}

static bool join(peer *game, const amble_character_desc *desc, amble_error *error) {
    game->world = amble_world_create(NULL, error);
    game->walker = game->world ? amble_spawn(game->world, desc, error) : 0;
    game->rider = game->walker ? amble_spawn(game->world, desc, error) : 0;
    amble_seat seat = seat_of(&game->machine);
    amble_riding_desc riding;
    amble_sport_bike_riding(&riding, sizeof riding);
    return game->rider && amble_get_on(game->world, game->rider, &seat, &riding, error) == AMBLE_OK;
}

/* Returns how often it went back. */
static int play_by_guessing(peer *game) {
    static saved ring[LATE + 1];
    input known = {0};
    int rollbacks = 0;
    for (int frame = 0; frame < FRAMES + LATE; frame++) {
        int heard = frame - LATE, first = frame;
        input news = heard >= 0 ? input_at(heard) : known;
        if (news.throttle != known.throttle || news.kicks) {
            first = heard;
            game->machine = ring[first % (LATE + 1)].machine;
            amble_restore(game->world, ring[first % (LATE + 1)].bytes, ROOM, NULL);
            rollbacks++;
        }
        known = (input){news.throttle, false};
        for (int again = first; again <= frame && again < FRAMES; again++) {
            ring[again % (LATE + 1)].machine = game->machine;
            amble_snapshot(game->world, ring[again % (LATE + 1)].bytes, ROOM, NULL);
            play(game, again == heard ? news : known);
        }
    }
    return rollbacks;
}

int main(void) {
    amble_error error = {0};
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    desc.set = amble_starter_set_create(NULL, &error);
    desc.rig = amble_mannequin_rig_create(NULL, &error);
    peer host = {0}, guest = {0};
    bool joined = desc.set && desc.rig && join(&host, &desc, &error) && join(&guest, &desc, &error);
    if (joined) {
        for (int frame = 0; frame < FRAMES; frame++) {
            play(&host, input_at(frame));
        }
        int rollbacks = play_by_guessing(&guest);
        printf("After %d rollbacks the peers %s.\n", rollbacks,
               amble_world_hash(host.world) == amble_world_hash(guest.world) ? "agree" : "differ");
    }
    amble_world_destroy(host.world);
    amble_world_destroy(guest.world);
    amble_rig_release(desc.rig);
    amble_set_release(desc.set);
    return joined ? 0 : (fprintf(stderr, "%s\n", error.message), 1);
}
