/* Makes the starter set, bakes generated takes and a pack, plays a crowd on them in the open and in a level,
 * and prints hashes of all that came out. Every build must print the same. Given a .amble file, it plays that
 * too. */
#include "base/hash.h"
#include "base/maths.h"
#include "support/pack.h"
#include "support/yard.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { CROWD = 12, STEPS = 900, MOVERS = 4, RIGS = 2, MOST_JOINTS = 128, PATH_POINTS = 4 };

typedef struct crowd {
    amble_world *world;
    const yard *court; /* null in the open */
    float clock;
    amble_rig *const *rigs;
    amble_machine *bike;
    amble_id ids[CROWD];
    amble_vec3 wishes[CROWD];
    uint64_t chance;
    uint64_t states, events, poses, warps;
} crowd;

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "determinism: could not %s.\n", what);
        exit(EXIT_FAILURE);
    }
}

/* Call it once in a statement: compilers differ in the order in which they work out arguments. */
static float draw(crowd *all, float low, float high) {
    all->chance = amb_hash_mix(all->chance + 1);
    return amb_lerp(low, high, (float)(all->chance >> 40U) / (float)(1U << 24U));
}

static amble_motion motion_of(const crowd *all, size_t who) {
    amble_motion motion;
    require(amble_get_motion(all->world, all->ids[who], &motion, sizeof motion) == AMBLE_OK, "read a motion");
    return motion;
}

static void give_curve(crowd *all, size_t who) {
    amble_motion motion = motion_of(all, who);
    amble_path_point path[PATH_POINTS];
    for (size_t i = 0; i < PATH_POINTS; i++) {
        float seconds = 0.3f * (float)(i + 1);
        amble_vec3 ahead =
            vec3_yaw((amble_vec3){0, 0, 1.3f * seconds}, amb_sincos(motion.facing + seconds / 2));
        path[i] = (amble_path_point){seconds, motion.facing + seconds, point_add(motion.position, ahead)};
    }
    require(amble_move_along(all->world, all->ids[who], path, PATH_POINTS) == AMBLE_OK, "give a path");
}

/* Most are near enough to be arrived at before the next wish. */
static void send(crowd *all, size_t who) {
    amble_go_desc go;
    amble_go_defaults(&go, sizeof go);
    float manner = draw(all, 0, 4);
    go.pace = draw(all, 0.5f, 4);
    go.facing = manner < 2 ? manner : AMBLE_UNSET;
    go.quick = manner > 1 && manner < 3;
    amble_point corners[2];
    for (size_t i = 0; i < 2; i++) {
        float aside = draw(all, -1, 1);
        corners[i] = point_add(motion_of(all, who).position,
                               (amble_vec3){aside * aside * aside, 0, draw(all, 0, 0.8f)});
    }
    require((manner < 0.5f ? amble_face(all->world, all->ids[who], go.pace, true)
                           : amble_go_through(all->world, all->ids[who], corners, manner < 3 ? 1 : 2, &go,
                                              NULL)) == AMBLE_OK,
            "send");
}

static void change_wish(crowd *all, size_t who) {
    float speed = amb_max(draw(all, -1.5f, 7), 0);
    float heading = draw(all, -AMB_PI, AMB_PI);
    float facing = draw(all, -AMB_PI, AMB_PI);
    float manner = draw(all, 0, 4);
    all->wishes[who] = vec3_yaw((amble_vec3){0, 0, manner < 2 ? speed / 4 : speed}, amb_sincos(heading));
    if (manner < 1) {
        amble_move_facing(all->world, all->ids[who], all->wishes[who], facing);
    } else if (manner < 3.5f) {
        amble_move(all->world, all->ids[who], all->wishes[who]);
    } else {
        give_curve(all, who);
    }
}

static void change_style(crowd *all, size_t who) {
    amble_style_desc style;
    amble_style_defaults(&style, sizeof style);
    style.preset = amble_style_preset_name(all->world, (int32_t)draw(all, 0, 12));
    style.build.femininity = draw(all, 0, 1);
    style.emotion = (int32_t)draw(all, 0, 3.9f);
    style.emotion_strength = draw(all, 0, 1);
    style.blend = amb_max(draw(all, -0.2f, 1), 0);
    require(amble_set_style(all->world, all->ids[who], &style, NULL) == AMBLE_OK, "set a style");
}

static void jump_or_teleport(crowd *all, size_t who) {
    float choice = draw(all, 0, 3);
    amble_point home = {(double)draw(all, -3, 3), 0.4, 0};
    require((choice < 2 ? amble_jump(all->world, all->ids[who], 0.1f + choice)
                        : amble_teleport(all->world, all->ids[who], home, choice, choice < 2.5f)) == AMBLE_OK,
            "jump or teleport");
}

/* Where a character's sets lack the name it is refused, and the refusal is hashed. */
static void name_a_clip(crowd *all, size_t who) {
    float choice = draw(all, 0, 6);
    float amount = draw(all, 0, 2);
    amble_act_desc act;
    amble_act_defaults(&act, sizeof act);
    act.clip = choice < 1 ? "Roll" : "Punch";
    act.direction = draw(all, -AMB_PI, AMB_PI);
    act.dash = act.lunge = amount;
    act.target = choice < 2 ? 0 : all->ids[(who + 1) % CROWD];
    const amble_clip_weight clips[] = {{"Walk_Loop", 1}, {"Jog_Fwd_Loop", amount}, {"Idle_Loop", 0.2f}};
    amble_status status = choice < 3   ? amble_act(all->world, all->ids[who], &act, NULL)
                          : choice < 4 ? amble_play_clips(all->world, all->ids[who], clips, 3, NULL)
                          : choice < 5
                              ? amble_stop_act(all->world, all->ids[who])
                              : amble_set_stance(all->world, all->ids[who], amount < 1 ? "crouch" : "", NULL);
    all->events = amb_hash_mix(all->events + (uint64_t)status);
}

/* Some are at what the physics has ahead, and some cannot be done. */
static void take_action(crowd *all, size_t who) {
    amble_motion motion = motion_of(all, who);
    amble_obstacle ahead = {.action = -1};
    if (amble_find_obstacle(all->world, all->ids[who], 6, &ahead, sizeof ahead) != AMBLE_OK ||
        ahead.action < 0) {
        ahead.action = (int32_t)draw(all, 0, AMBLE_ACTION_COUNT - 0.01f);
        amble_object_defaults(&ahead.object, sizeof ahead.object);
        ahead.object.at =
            point_add(motion.position, vec3_yaw((amble_vec3){0, 0, 3}, amb_sincos(motion.facing)));
        ahead.object.yaw = motion.facing + draw(all, -0.3f, 0.3f);
        ahead.object.height = draw(all, 0.3f, 0.6f) * (ahead.action == AMBLE_ACTION_CLIMB   ? 3.0f
                                                       : ahead.action == AMBLE_ACTION_VAULT ? 2.0f
                                                                                            : 1.0f);
        ahead.object.depth = ahead.action == AMBLE_ACTION_CLIMB ? 1 : 0.1f;
    }
    require(amble_do(all->world, all->ids[who], ahead.action, &ahead.object) == AMBLE_OK, "take an action");
}

/* The gesture is whatever clip the character is playing, if it has one. */
static void give_layers(crowd *all, size_t who) {
    amble_motion motion = motion_of(all, who);
    const amble_prop hand = {.on = AMBLE_ON_ROLE, .index = AMBLE_ROLE_RIGHT_HAND};
    amble_gesture_desc gesture;
    amble_aim_desc aim;
    amble_look_desc look;
    amble_reach_desc reach;
    amble_gesture_defaults(&gesture, sizeof gesture);
    amble_aim_defaults(&aim, sizeof aim);
    amble_look_defaults(&look, sizeof look);
    amble_reach_defaults(&reach, sizeof reach);
    gesture.clip = motion.clip;
    gesture.weight = aim.ease = reach.ease = draw(all, 0, 1);
    aim.prop = reach.prop = &hand;
    aim.target.is_point = reach.turns = true;
    aim.target.point = point_add(motion.position, (amble_vec3){draw(all, -4, 4), 1, 3});
    look.target = aim.target;
    reach.position.z = (double)draw(all, 0, 0.3f);
    amble_gesture(all->world, all->ids[who], &gesture, NULL);
    require(amble_aim(all->world, all->ids[who], &aim, NULL) == AMBLE_OK &&
                amble_look(all->world, all->ids[who], &look, NULL) == AMBLE_OK &&
                amble_reach(all->world, all->ids[who], &reach, NULL) == AMBLE_OK,
            "give layers");
}

static void strike(crowd *all, size_t who) {
    amble_blow blow;
    amble_blow_defaults(&blow, sizeof blow);
    blow.strength = (int32_t)draw(all, 0, AMBLE_STRENGTH_IMPULSE + 0.99f);
    blow.impulse = draw(all, 0, 120);
    blow.part = (int32_t)draw(all, 0, AMBLE_BODY_PART_COUNT - 0.01f);
    blow.direction.x = draw(all, -1, 1);
    blow.direction.z = draw(all, -1, 1);
    require(amble_strike(all->world, all->ids[who], &blow) == AMBLE_OK &&
                amble_recover(all->world, all->ids[who], (int32_t)(who % 3)) == AMBLE_OK,
            "strike");
}

/* Two characters take turns on a bike that weaves. What is refused is hashed. */
static void ride(crowd *all, size_t count) {
    amble_id id = all->ids[1 + count / 450];
    float seconds = (float)(count % 450) / 50, lean = 0.7f * amb_sincos(seconds).sine;
    amble_seat seat;
    amble_sport_bike_seat(0.2f * lean, 0.02f, &seat, sizeof seat);
    seat.position = (amble_point){-5, 0, 0.1 * (double)(seconds * seconds)};
    seat.rotation = quat_about(VEC3_Z, lean);
    amble_riding_desc desc;
    amble_sport_bike_riding(&desc, sizeof desc);
    desc.machine = all->bike;
    amble_seat_move_desc move;
    amble_seat_move_defaults(&move, sizeof move);
    move.move = count % 120 ? "kick" : "throw";
    move.has_target = true;
    move.target = point_add(seat.position, (amble_vec3){-0.7f, 0.7f, 0.2f});
    amble_status status = count % 450 == 400 ? amble_get_off(all->world, id, AMBLE_SIDE_LEFT)
                          : count % 60 == 0  ? amble_seat_move(all->world, id, &move, NULL)
                          : count % 450 < 400 && count % 50 == 1
                              ? amble_get_on(all->world, id, &seat, &desc, NULL)
                              : amble_move_seat(all->world, id, &seat);
    all->events = amb_hash_mix(all->events + (uint64_t)status);
}

/* The game owns some characters, and holds back some of the others as a wall would. */
static void step(crowd *all, float seconds) {
    all->clock += seconds;
    if (all->court) {
        yard_sway(all->court, all->clock, seconds);
    }
    require(amble_step_begin(all->world, seconds) == AMBLE_OK, "begin a step");
    for (size_t who = 0; who < CROWD; who++) {
        amble_motion motion = motion_of(all, who);
        bool owned = who % MOVERS == AMBLE_MOVER_GAME;
        amble_vec3 velocity = owned ? all->wishes[who] : vec3_scale(motion.carried, 0.6f);
        if (owned || who >= CROWD - MOVERS) {
            amble_place(all->world, all->ids[who], point_add(motion.position, vec3_scale(velocity, seconds)),
                        vec3_heading(velocity));
        }
    }
    require(amble_step_end(all->world) == AMBLE_OK, "end a step");
    amble_events events = amble_get_events(all->world);
    uint64_t state = amble_world_hash(all->world);
    all->events = amb_hash(all->events, events.items, (size_t)events.count * sizeof *events.items);
    all->states = amb_hash(all->states, &state, sizeof state);
}

static void pose(crowd *all, size_t who) {
    amble_transform joints[MOST_JOINTS] = {0};
    amble_pose_options options;
    amble_pose_defaults(&options, sizeof options);
    options.between = amb_min(draw(all, 0, 1.5f), 1);
    require(amble_pose(all->world, all->ids[who], &options, joints, MOST_JOINTS) == AMBLE_OK, "pose");
    all->poses = amb_hash(all->poses, joints, sizeof joints);

    amble_warp_desc warp;
    amble_warp_defaults(&warp, sizeof warp);
    warp.performed = (amble_vec3){0, 0, 1.3f};
    warp.velocity = all->wishes[who];
    require(amble_warp(all->rigs[who % RIGS], &warp, joints, MOST_JOINTS) == AMBLE_OK, "warp");
    all->warps = amb_hash(all->warps, joints, sizeof joints);
}

static void spawn(crowd *all, amble_set *set) {
    for (size_t who = 0; who < CROWD; who++) {
        amble_character_desc desc;
        amble_character_defaults(&desc, sizeof desc);
        desc.rig = all->rigs[who % RIGS];
        desc.set = who == 0 ? NULL : set;
        desc.position =
            all->court ? (amble_point){(double)who - 6, 0.3, 0.8} : (amble_point){1000 * (double)who, 0, 0};
        desc.tuning.walker.solid = who % 5 != 0;
        desc.facing = draw(all, -AMB_PI, AMB_PI);
        desc.tuning.mover = (int32_t)(who % MOVERS);
        desc.tuning.leash = amb_max(draw(all, -0.2f, 0.6f), 0);
        desc.tuning.responsiveness = draw(all, 0, 1);
        all->ids[who] = amble_spawn(all->world, &desc, NULL);
        require(all->ids[who] != 0, "spawn");
    }
}

static uint64_t play(const char *name, amble_rig *const *rigs, const yard *court, amble_set *set,
                     amble_set *other) {
    amble_world_desc desc;
    amble_world_defaults(&desc, sizeof desc);
    desc.physics = court ? &court->physics : NULL;
    crowd all = {.world = amble_world_create(&desc, NULL), .court = court, .rigs = rigs};
    static amble_machine *bike;
    all.bike = bike = bike ? bike : amble_sport_bike_machine_create(NULL, NULL);
    require(all.world && bike, "make a world and a bike");
    spawn(&all, set);
    for (size_t count = 0; count < STEPS; count++) {
        if (count % 8 == 0) {
            change_wish(&all, count / 8 % CROWD);
        }
        if (count % 24 == 1) {
            send(&all, (count / 8 + count / 96) % CROWD);
        }
        if (count % 19 == 18) {
            name_a_clip(&all, count / 19 % CROWD);
        }
        if (count % 13 == 5) {
            take_action(&all, count / 13 % CROWD);
        }
        if (count % 20 == 10) {
            change_style(&all, count / 20 % (CROWD - 3));
        }
        if (count % 25 == 24) {
            jump_or_teleport(&all, count / 25 % CROWD);
        }
        if (count % 30 == 7) {
            give_layers(&all, count / 30 % (CROWD / 2));
        }
        if (count % 45 == 20) {
            strike(&all, count / 45 * 5 % CROWD);
        }
        if (count % 100 == 50) {
            bool whole = count % 200 == 150;
            amble_give_sets(all.world, all.ids[count / 100], whole ? other : set, whole ? NULL : other);
        }
        ride(&all, count);
        step(&all, count % 300 == 299 ? 0.4f : draw(&all, 0.002f, 0.04f));
        pose(&all, count % CROWD);
    }
    amble_world_destroy(all.world);
    printf("%s: world %016" PRIx64 " events %016" PRIx64 " poses %016" PRIx64 " warps %016" PRIx64 "\n", name,
           all.states, all.events, all.poses, all.warps);
    return amb_hash_mix(all.states ^ all.events ^ all.poses ^ all.warps);
}

/* Frees the bytes. */
static amble_set *load(const char *name, uint8_t *bytes, size_t size) {
    amble_error error;
    amble_set *set = amble_set_load(bytes, size, NULL, &error);
    if (!set) {
        fprintf(stderr, "%s: %s\n", name, error.message);
    }
    require(set != NULL, "load a set");
    printf("%s: %zu bytes %016" PRIx64 "\n", name, size, amb_hash(0, bytes, size));
    free(bytes);
    return set;
}

static amble_set *bake(const char *name, const amble_rig *rig, const walker_script *scripts, int32_t count) {
    size_t size = 0;
    uint8_t *bytes = walker_bake(rig, scripts, count, &size);
    require(bytes != NULL, "bake");
    return load(name, bytes, size);
}

static amble_set *read_set(const char *path) {
    FILE *file = fopen(path, "rb");
    require(file && fseek(file, 0, SEEK_END) == 0, "open the set's file");
    long size = ftell(file);
    uint8_t *bytes = size > 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)size) : NULL;
    require(bytes && fread(bytes, 1, (size_t)size, file) == (size_t)size, "read the set's file");
    fclose(file);
    return load("file", bytes, (size_t)size);
}

/* Its id is the checksum of its bytes. */
static uint64_t play_starter(amble_rig *const *rigs, const yard *court, amble_set *other) {
    amble_set *set = amble_starter_set_create(NULL, NULL);
    require(set != NULL, "make the starter set");
    amble_set_info info;
    amble_set_get_info(set, &info, sizeof info);
    printf("starter: %d clips %016" PRIx64 "\n", (int)info.clip_count, info.id);
    uint64_t hash = info.id ^ play("starter", rigs, court, set, other);
    amble_set_release(set);
    return hash;
}

int main(int count, char **arguments) {
    static const walker_script faulty = {.name = "faulty",
                                         .stretches = {{12, 1.1f, 0, 0}},
                                         .floor_height = 0.2f,
                                         .floor_drift = 0.01f,
                                         .slip = 0.05f,
                                         .stoop = 0.2f,
                                         .gesture_at = 4,
                                         .glitch_at = 10,
                                         .calibration = true,
                                         .fidgets = true};
    amble_rig *rigs[RIGS] = {walker_rig(1, 1), walker_rig(0.8f, 0.01f)};
    require(rigs[0] && rigs[1], "make the rigs");
    amble_set *clean = bake("clean", rigs[0], walker_repertoire, WALKER_SPRINTS);
    amble_set *mended = bake("mended", rigs[1], &faulty, 1);
    uint64_t hash = play("clean", rigs, NULL, clean, mended);
    yard court = open_court((amble_point){0});
    require(court.platform != 0, "make a level");
    hash ^= play("level", rigs, &court, clean, mended);
    size_t size = 0;
    uint8_t *bytes = pack_bake(rigs[0], 0, PACK_TRANSITIONS, &size);
    require(bytes != NULL, "bake a pack");
    amble_set *pack = load("pack", bytes, size);
    hash ^= play("pack", rigs, NULL, pack, clean);
    hash ^= play("takes and pack", rigs, &court, clean, pack);
    hash ^= play_starter(rigs, &court, mended);
    if (count > 1) {
        amble_set *given = read_set(arguments[1]);
        hash ^= play("file", rigs, &court, given, mended);
        amble_set_release(given);
    }
    printf("all: %016" PRIx64 "\n", hash);
    amble_level_destroy(court.level);
    amble_set_release(pack);
    amble_set_release(clean);
    amble_set_release(mended);
    amble_rig_release(rigs[0]);
    amble_rig_release(rigs[1]);
    return EXIT_SUCCESS;
}
