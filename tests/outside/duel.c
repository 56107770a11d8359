/* A small game on the installed headers alone. The hero is a file's character, moved by the game's own
 * controller in a round yard. A brigand walks up and strikes; the hero staggers, strikes back and floors him,
 * and he gets up. It fails unless all of that happens. Usage: duel CHARACTER PACK.amble */
#include <amble/amble.h>
#include <amble/import.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static const float tick = 1.0f / 60;
static const double yard_radius = 4;

typedef struct duel {
    amble_world *world;
    amble_id hero, brigand;
    int staggers, falls, rises;
    amble_error error;
} duel;

static amble_motion motion_of(const duel *game, amble_id id) {
    amble_motion motion;
    amble_get_motion(game->world, id, &motion, sizeof motion);
    return motion;
}

static bool lay_floor(amble_level *level, amble_error *error) {
    static const amble_vec3 corners[] = {{-20, 0, -20}, {20, 0, -20}, {20, 0, 20}, {-20, 0, 20}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    amble_triangles floor;
    amble_triangles_defaults(&floor, sizeof floor);
    floor.vertices = corners;
    floor.vertex_count = 4;
    floor.indices = indices;
    floor.index_count = 6;
    return amble_level_add(level, &floor, error) != 0;
}

static bool begin(duel *game, amble_level *level, amble_rig *rig, amble_set *set) {
    amble_physics physics;
    amble_level_get_physics(level, &physics, sizeof physics);
    amble_world_desc world;
    amble_world_defaults(&world, sizeof world);
    world.physics = &physics;
    game->world = amble_world_create(&world, &game->error);
    if (!game->world || !lay_floor(level, &game->error)) {
        return false;
    }
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    desc.rig = rig;
    desc.set = set;
    game->hero = amble_spawn(game->world, &desc, &game->error);
    desc.position = (amble_point){3, 0, -4};
    game->brigand = amble_spawn(game->world, &desc, &game->error);
    return game->hero && game->brigand;
}

/* The game's controller, which keeps the hero in the yard. */
static void step(const duel *game) {
    amble_step_begin(game->world, tick);
    amble_motion hero = motion_of(game, game->hero);
    amble_point to = hero.position;
    to.x += (double)(hero.carried.x * tick);
    to.z += (double)(hero.carried.z * tick);
    double within = yard_radius / fmax(yard_radius, hypot(to.x, to.z));
    amble_place(game->world, game->hero, (amble_point){to.x * within, to.y, to.z * within}, hero.facing);
    amble_step_end(game->world);
}

static void attack(duel *game, amble_id attacker, amble_id target) {
    amble_act_desc act;
    amble_act_defaults(&act, sizeof act);
    act.clip = "Sword_Attack";
    act.target = target;
    act.lunge = 2;
    act.strike_marker = "hit";
    amble_act(game->world, attacker, &act, &game->error);
}

static void land_blow(const duel *game, amble_id attacker) {
    amble_id target = attacker == game->hero ? game->brigand : game->hero;
    amble_point from = motion_of(game, attacker).position, to = motion_of(game, target).position;
    amble_blow blow;
    amble_blow_defaults(&blow, sizeof blow);
    blow.direction = (amble_vec3){(float)(to.x - from.x), 0, (float)(to.z - from.z)};
    blow.strength = AMBLE_STRENGTH_IMPULSE;
    blow.impulse = attacker == game->hero ? 120 : 45;
    if (hypot(to.x - from.x, to.z - from.z) < 1.3) {
        amble_strike(game->world, target, &blow);
    }
}

static void answer(duel *game, const amble_event *event) {
    bool of_hero = event->character == game->hero;
    if (event->kind == AMBLE_EVENT_ARRIVED) {
        attack(game, game->brigand, game->hero);
    } else if (event->kind == AMBLE_EVENT_MARKER && strcmp(event->name, "hit") == 0) {
        land_blow(game, event->character);
    } else if (event->kind == AMBLE_EVENT_RECOVERED && of_hero) {
        game->staggers++;
        attack(game, game->hero, game->brigand);
    } else if (event->kind == AMBLE_EVENT_FELL) {
        game->falls += !of_hero;
        amble_recover(game->world, event->character, AMBLE_RECOVERY_GET_UP);
    } else if (event->kind == AMBLE_EVENT_RECOVERED) {
        game->rises++;
    } else {
        return;
    }
    printf("%5.2f s  %-7s %s %s\n", amble_get_clock(game->world), of_hero ? "hero" : "brigand",
           amble_event_kind_name(event->kind), event->name);
}

static bool play(duel *game) {
    amble_move_stick(game->world, game->hero, (amble_vec3){0, 0, 1}, AMBLE_GAIT_RUN);
    for (int frame = 0; frame < 30 * 60 && !game->rises && !game->error.status; frame++) {
        if (frame == 180) {
            amble_point spot = motion_of(game, game->hero).position;
            spot.z -= 1.5;
            amble_move_stick(game->world, game->hero, (amble_vec3){0}, AMBLE_GAIT_RUN);
            amble_go_to(game->world, game->brigand, spot, NULL, &game->error);
        }
        step(game);
        amble_events events = amble_get_events(game->world);
        for (int32_t i = 0; i < events.count; i++) {
            answer(game, &events.items[i]);
        }
        amble_matrix joints[2][256]; /* a game skins and draws with these */
        amble_pose_request poses[] = {{.id = game->hero, .matrices = joints[0], .count = 256},
                                      {.id = game->brigand, .matrices = joints[1], .count = 256}};
        if (amble_pose_many(game->world, NULL, poses, 2) != AMBLE_OK) {
            return false;
        }
    }
    return game->staggers == 1 && game->falls == 1 && game->rises == 1;
}

int main(int count, char **arguments) {
    duel game = {.error.message = "The duel did not go as it should."};
    amble_rig *rig = count == 3 ? amble_rig_read(arguments[1], &game.error) : NULL;
    amble_set *set = rig ? amble_set_read(arguments[2], &game.error) : NULL;
    amble_level *level = set ? amble_level_create(NULL, &game.error) : NULL;
    bool played = level && begin(&game, level, rig, set) && play(&game);
    amble_world_destroy(game.world);
    amble_level_destroy(level);
    amble_set_release(set);
    amble_rig_release(rig);
    return played ? 0 : (fprintf(stderr, "%s\n", game.error.message), 1);
}
