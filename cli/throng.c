#include "throng.h"

#include "base/error.h"
#include "base/maths.h"
#include "bench.h"

static const float highest_ground = 50; /* metres */

throng_desc throng_of(amble_set *set, amble_rig *rig, int32_t count) {
    throng_desc desc = {.count = count};
    amble_world_defaults(&desc.world, sizeof desc.world);
    amble_character_defaults(&desc.character, sizeof desc.character);
    desc.character.set = set;
    desc.character.rig = rig;
    return desc;
}

void throng_close(throng *people) {
    amble_world_destroy(people->world);
    amb_arena_free(people->arena);
}

static float chance_between(throng *people, float low, float high) {
    return amb_lerp(low, high, bench_chance(&people->chance));
}

static amble_point find_spot(throng *people) {
    const throng_desc *desc = &people->desc;
    const amble_physics *physics = desc->world.physics;
    amble_point spot = desc->character.position;
    spot.x += (double)chance_between(people, -desc->range, desc->range);
    spot.z += (double)chance_between(people, -desc->range, desc->range);
    amble_hit hit = {0};
    if (physics && physics->cast_ray(physics->user, point_add(spot, (amble_vec3){0, highest_ground, 0}),
                                     (amble_vec3){0, -2 * highest_ground, 0}, &hit)) {
        spot.y += (double)(highest_ground * (1 - 2 * hit.share));
    }
    return spot;
}

bool throng_open(throng *people, const throng_desc *desc, amble_error *error) {
    amble_rig_info info;
    amble_rig_get_info(desc->character.rig, &info, sizeof info);
    size_t count = (size_t)desc->count, joints = (size_t)info.skeleton.joint_count;
    bool apart = desc->matrices || desc->world.parallel_for;
    *people = (throng){.desc = *desc, .arena = amb_arena_make(NULL)};
    people->poses = amb_allocate(&people->arena, count, sizeof *people->poses);
    people->steps_left = amb_allocate(&people->arena, count, sizeof *people->steps_left);
    amble_matrix *matrices =
        desc->matrices ? amb_allocate(&people->arena, count * joints, sizeof *matrices) : NULL;
    amble_transform *locals =
        desc->matrices ? NULL : amb_allocate(&people->arena, (apart ? count : 1) * joints, sizeof *locals);
    if (!people->poses || !people->steps_left || (!matrices && !locals)) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return false;
    }
    people->desc.world.capacity = desc->count;
    people->world = amble_world_create(&people->desc.world, error);
    bool spawned = people->world != NULL;
    for (size_t i = 0; spawned && i < count; i++) {
        amble_character_desc character = desc->character;
        character.position = find_spot(people);
        people->poses[i] = (amble_pose_request){.id = amble_spawn(people->world, &character, error),
                                                .joints = locals ? locals + (apart ? i * joints : 0) : NULL,
                                                .matrices = matrices ? matrices + i * joints : NULL,
                                                .count = (int32_t)joints};
        spawned = people->poses[i].id != 0;
    }
    return spawned;
}

/* Stops, strafes, walks or runs in any direction, for up to three seconds. */
static void move_stick(throng *people, int32_t who) {
    static const struct {
        float slowest, fastest; /* metres a second */
        bool keeps_facing;
    } moves[] = {{0, 0, false},       {0.8f, 1.4f, true},  {0.8f, 1.7f, false}, {0.8f, 1.7f, false},
                 {0.8f, 1.7f, false}, {2.4f, 4.0f, false}, {2.4f, 4.0f, false}};
    size_t count = sizeof moves / sizeof *moves;
    size_t move = (size_t)chance_between(people, 0, (float)count) % count;
    float speed = chance_between(people, moves[move].slowest, moves[move].fastest);
    float heading = chance_between(people, -AMB_PI, AMB_PI);
    amble_vec3 home = point_sub(people->desc.character.position, people->poses[who].placement.position);
    if (people->desc.stays && amb_max(fabsf(home.x), fabsf(home.z)) > people->desc.range) {
        heading = vec3_heading(home) + heading / 4;
    }
    amble_vec3 velocity = vec3_yaw((amble_vec3){0, 0, speed}, amb_sincos(heading));
    people->steps_left[who] = amb_round(chance_between(people, 0.5f, 3) / THRONG_STEP);
    amble_id id = people->poses[who].id;
    (void)(moves[move].keeps_facing
               ? amble_move_facing(people->world, id, velocity, chance_between(people, -AMB_PI, AMB_PI))
               : amble_move(people->world, id, velocity));
}

void throng_step(throng *people, float seconds) {
    for (int32_t who = 0; who < people->desc.count; who++) {
        if (people->steps_left[who]-- == 0) {
            move_stick(people, who);
        }
    }
    (void)amble_step(people->world, seconds);
}

void throng_pose(throng *people, float between) {
    amble_pose_options options;
    amble_pose_defaults(&options, sizeof options);
    options.between = between;
    (void)amble_pose_many(people->world, &options, people->poses, people->desc.count);
}

void throng_turn_all(throng *people) {
    for (int32_t who = 0; who < people->desc.count; who++) {
        people->steps_left[who] = 0;
    }
}
