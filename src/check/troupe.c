#include "check/troupe.h"

#include "base/hash.h"
#include "base/memory.h"

enum { STEPS = 900, MOVERS = 4, MOST_JOINTS = 128, COPIED = 10 };

/* The game owns some characters, and holds back some of the others as a wall would. */
static void step_by_halves(amb_troupe *all, float seconds) {
    amb_troupe_note(all, amble_step_begin(all->world, seconds));
    for (size_t who = 0; who < AMB_TROUPE; who++) {
        amble_motion motion = amb_troupe_motion(all, who);
        bool owned = who % MOVERS == AMBLE_MOVER_GAME;
        amble_vec3 velocity = owned ? all->wishes[who] : vec3_scale(motion.carried, 0.6f);
        if (owned || who >= AMB_TROUPE - MOVERS) {
            amble_point place = point_add(motion.position, vec3_scale(velocity, seconds));
            amb_troupe_note(all, amble_place(all->world, all->ids[who], place, vec3_heading(velocity)));
        }
    }
    amb_troupe_note(all, amble_step_end(all->world));
}

static void step(amb_troupe *all, size_t count) {
    float seconds = count % 300 == 299 ? 0.4f : amb_troupe_draw(all, 0.002f, 0.04f);
    all->clock += seconds;
    if (all->stage->court) {
        yard_sway(all->stage->court, all->clock, seconds);
    }
    if (count % 150 < 130) {
        step_by_halves(all, seconds);
    } else {
        amb_troupe_note(all, amble_step(all->world, seconds));
    }
    amble_events events = amble_get_events(all->world);
    all->hashes.events =
        amb_hash(all->hashes.events, events.items, (size_t)events.count * sizeof *events.items);
    all->hashes.states = amb_hash_mix(all->hashes.states + amble_world_hash(all->world));
}

static void pose(amb_troupe *all, size_t who) {
    amble_transform joints[2][MOST_JOINTS] = {0};
    amble_pose_request requests[] = {{.id = all->ids[who], .joints = joints[0], .count = MOST_JOINTS},
                                     {.id = all->replica, .joints = joints[1], .count = MOST_JOINTS}};
    amble_pose_options options;
    amble_pose_defaults(&options, sizeof options);
    options.between = amb_min(amb_troupe_draw(all, 0, 1.5f), 1);
    amb_troupe_note(all, amble_pose_many(all->world, &options, requests, 2));
    all->hashes.poses = amb_hash(all->hashes.poses, joints, sizeof joints);

    amble_warp_desc warp;
    amble_warp_defaults(&warp, sizeof warp);
    warp.performed = (amble_vec3){0, 0, 1.3f};
    warp.velocity = all->wishes[who];
    if (requests[0].posed) {
        amb_troupe_note(all,
                        amble_warp(all->stage->rigs[who % AMB_TROUPE_RIGS], &warp, joints[0], MOST_JOINTS));
        all->hashes.poses = amb_hash(all->hashes.poses, joints[0], sizeof joints[0]);
    }
}

static void send_record(amb_troupe *all) {
    uint8_t record[AMBLE_MOST_RECORD];
    size_t size = 0;
    amb_troupe_note(all, amble_write_record(all->world, all->ids[COPIED], record, sizeof record, &size));
    all->hashes.poses = amb_hash(all->hashes.poses, record, size);
    amb_troupe_note(all, amble_read_record(all->world, all->replica, record, size, NULL));
}

static amble_world *make_world(amb_troupe *all) {
    const amb_troupe_stage *stage = all->stage;
    amble_world_desc desc = stage->world;
    desc.capacity = AMB_TROUPE + 1;
    desc.event_capacity = -1;
    desc.physics = stage->court ? &stage->court->physics : NULL;
    amble_world *world = amble_world_create(&desc, NULL);
    all->out_of_memory = all->out_of_memory || !world;
    for (size_t i = 0; world && i < AMB_TROUPE_RIGS; i++) {
        amb_troupe_note(all, amble_keep_rig(world, stage->rigs[i]));
        amb_troupe_note(all, amble_keep_set(world, i ? stage->other_set : stage->set));
        amb_troupe_note(all, amble_keep_machine(world, stage->bike));
    }
    return world;
}

/* The play goes on in a new world, from a snapshot. */
static void move_house(amb_troupe *all) {
    amb_arena arena = amb_arena_make(all->stage->world.allocator);
    size_t size = amble_snapshot_size(all->world);
    void *bytes = amb_allocate(&arena, size, 1);
    amb_troupe_note(all, bytes ? amble_snapshot(all->world, bytes, size, NULL) : AMBLE_ERROR_MEMORY);
    amble_world_destroy(all->world);
    all->world = make_world(all);
    if (bytes && all->world) {
        all->hashes.states = amb_hash(all->hashes.states, bytes, size);
        amb_troupe_note(all, amble_restore(all->world, bytes, size, NULL));
    }
    amb_arena_free(arena);
}

static void spawn(amb_troupe *all, size_t who) {
    const amb_troupe_stage *stage = all->stage;
    amble_error error = {0};
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    desc.rig = stage->rigs[who % AMB_TROUPE_RIGS];
    desc.set = who == 0 ? NULL : stage->set;
    desc.position =
        stage->court ? (amble_point){(double)who - 6, 0.3, 0.8} : (amble_point){1000 * (double)who, 0, 0};
    desc.facing = amb_troupe_draw(all, -AMB_PI, AMB_PI);
    desc.tuning.walker.solid = who % 5 != 0;
    desc.tuning.mover = (int32_t)(who % MOVERS);
    desc.tuning.driver = who % 3 == 1 ? AMBLE_DRIVER_TAKES : AMBLE_DRIVER_FROM_SETS;
    desc.tuning.leash = amb_max(amb_troupe_draw(all, -0.2f, 0.6f), 0);
    desc.tuning.responsiveness = amb_troupe_draw(all, 0, 1);
    all->ids[who] = amble_spawn(all->world, &desc, &error);
    amb_troupe_note(all, (amble_status)error.status);
    if (who == COPIED) {
        all->replica = amble_spawn_replica(all->world, &desc, 0.1f, &error);
        amb_troupe_note(all, (amble_status)error.status);
    }
}

bool amb_troupe_play(const amb_troupe_stage *stage, amb_troupe_hashes *hashes) {
    amb_troupe all = {.stage = stage};
    all.world = make_world(&all);
    for (size_t who = 0; !all.out_of_memory && who < AMB_TROUPE; who++) {
        spawn(&all, who);
    }
    for (size_t count = 0; !all.out_of_memory && count < STEPS; count++) {
        amb_troupe_call(&all, count);
        step(&all, count);
        if (count % 3 == 0 && count % 200 < 170) {
            send_record(&all);
        }
        pose(&all, count % AMB_TROUPE);
        if (count % 160 == 159) {
            move_house(&all);
        }
    }
    amble_world_destroy(all.world);
    *hashes = all.hashes;
    return !all.out_of_memory;
}
