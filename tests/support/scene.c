#include "support/scene.h"

#include "base/hash.h"

#include <stdlib.h>

amble_rig *usual_rig(void) {
    static amble_rig *rig;
    rig = rig ? rig : walker_rig(1, 1);
    assert_non_null(rig);
    return rig;
}

amble_set *load_set(const void *bytes, size_t size) {
    amble_error error = {0};
    amble_set *set = amble_set_load(bytes, size, NULL, &error);
    assert_string_equal(error.message, "");
    assert_non_null(set);
    return set;
}

static amble_set *set_of_scripts(const walker_script *scripts, int32_t count) {
    size_t size = 0;
    uint8_t *bytes = walker_bake(usual_rig(), scripts, count, &size);
    amble_set *set = load_set(bytes, size);
    free(bytes);
    return set;
}

amble_set *set_of_script(const walker_script *script) {
    return set_of_scripts(script, 1);
}

amble_set *generated_set(int32_t takes) {
    static amble_set *sets[WALKER_SPRINTS + 1];
    sets[takes] = sets[takes] ? sets[takes] : set_of_scripts(walker_repertoire, takes);
    return sets[takes];
}

amble_set *everyday_set(void) {
    static amble_set *set;
    if (!set) {
        size_t size = 0;
        const char *bytes = read_whole_file(everyday_set_path(), &size);
        set = load_set(bytes, size);
    }
    return set;
}

int choose_everyday(void **state) {
    static bool everyday = true;
    *state = &everyday;
    return 0;
}

amble_set *set_of(void **state) {
    return *state ? everyday_set() : generated_set(WALKER_SPRINTS);
}

amble_character_desc character_on(amble_set *set) {
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    desc.rig = usual_rig();
    desc.set = set;
    return desc;
}

amble_world_desc small_world(void) {
    amble_world_desc desc;
    amble_world_defaults(&desc, sizeof desc);
    desc.capacity = 16;
    return desc;
}

scene open_scene_with(const amble_world_desc *world, const amble_character_desc *character) {
    amble_world_desc small = small_world();
    amble_error error = {0};
    scene play = {amble_world_create(world ? world : &small, &error), character->rig, 0};
    play.id = play.world ? amble_spawn(play.world, character, &error) : 0;
    assert_string_equal(error.message, "");
    assert_true(play.id != 0);
    return play;
}

scene open_scene(amble_set *set) {
    amble_character_desc desc = character_on(set);
    return open_scene_with(NULL, &desc);
}

scene open_scene_in(const yard *ground, amble_character_desc character) {
    amble_world_desc world = small_world();
    world.physics = &ground->physics;
    character.position = point_add(ground->origin, point_sub(character.position, (amble_point){0}));
    return open_scene_with(&world, &character);
}

void close_scene_in(const yard *ground, const scene *play) {
    amble_world_destroy(play->world);
    amble_level_destroy(ground->level);
}

amble_motion motion_of(const scene *play) {
    amble_motion motion;
    assert_ok(amble_get_motion(play->world, play->id, &motion, sizeof motion));
    return motion;
}

static amble_pose_options options_at(float between) {
    amble_pose_options options;
    amble_pose_defaults(&options, sizeof options);
    options.between = between;
    return options;
}

body_places places_of(const scene *play, float between) {
    amble_pose_options options = options_at(between);
    amble_matrix matrices[MOST_JOINTS];
    amble_placement placement;
    amble_rig_info info;
    amble_rig_get_info(play->rig, &info, sizeof info);
    assert_ok(amble_pose_matrices(play->world, play->id, &options, matrices, MOST_JOINTS));
    assert_ok(amble_get_placement(play->world, play->id, &options, &placement));
    body_places places;
    for (size_t role = 0; role < AMBLE_ROLE_COUNT; role++) {
        const float *m = info.roles[role] >= 0 ? matrices[info.roles[role]].m : NULL;
        amble_vec3 own = m ? vec3_scale((amble_vec3){m[12], m[13], m[14]}, placement.scale) : VEC3_ZERO;
        assert_true(vec3_is_finite(own));
        places.roles[role] = point_add(placement.position, quat_rotate(placement.rotation, own));
    }
    amble_point left = places.roles[AMBLE_ROLE_LEFT_UPPER_LEG];
    places.pelvis =
        point_add(left, vec3_scale(point_sub(places.roles[AMBLE_ROLE_RIGHT_UPPER_LEG], left), 0.5f));
    return places;
}

static float furthest_beyond(const body_places *a, const body_places *b, amble_vec3 shift) {
    float furthest = 0;
    for (size_t role = 0; role < AMBLE_ROLE_COUNT; role++) {
        furthest = amb_max(furthest, vec3_distance(point_sub(a->roles[role], b->roles[role]), shift));
    }
    return furthest;
}

float furthest_apart(const body_places *a, const body_places *b) {
    return furthest_beyond(a, b, VEC3_ZERO);
}

float facing_across(amble_point left, amble_point right) {
    return vec3_heading(vec3_cross(point_sub(left, right), VEC3_Y));
}

uint64_t pose_hash(const scene *play, float between) {
    amble_pose_options options = options_at(between);
    amble_transform joints[MOST_JOINTS];
    amble_rig_info info;
    amble_rig_get_info(play->rig, &info, sizeof info);
    assert_ok(amble_pose(play->world, play->id, &options, joints, MOST_JOINTS));
    for (int32_t joint = 0; joint < info.skeleton.joint_count; joint++) {
        assert_true(vec3_is_finite(joints[joint].translation) && quat_is_finite(joints[joint].rotation));
    }
    return amb_hash(0, joints, (size_t)info.skeleton.joint_count * sizeof *joints);
}

static void count_events(const scene *play, sighting *seen) {
    amble_events events = amble_get_events(play->world);
    assert_int_equal(events.dropped, 0);
    for (const amble_event *event = events.items; event < events.items + events.count; event++) {
        if (event->character == play->id) {
            seen->stumbles +=
                event->kind == AMBLE_EVENT_STEP && event->name[0] == seen->last[AMBLE_EVENT_STEP].name[0];
            seen->kinds[event->kind]++;
            seen->last[event->kind] = *event;
        }
    }
}

void look(const scene *play, float seconds, sighting *seen) {
    amble_motion motion = motion_of(play);
    body_places places = places_of(play, 1);
    if (seen->motion.size != 0) {
        amble_vec3 moved = point_sub(motion.position, seen->motion.position);
        seen->seconds += seconds;
        seen->travel = vec3_add(seen->travel, moved);
        seen->jump = amb_max(seen->jump, furthest_beyond(&places, &seen->places, moved));
        seen->stray = amb_max(seen->stray, vec3_length(vec3_flat(point_sub(places.pelvis, motion.position))));
        seen->states |= 1U << (uint32_t)motion.state;
        for (size_t side = 0; side < 2; side++) {
            const amble_foot *now = &motion.feet[side], *before = &seen->motion.feet[side];
            float slide = amb_min(vec3_length(vec3_flat(point_sub(now->heel, before->heel))),
                                  vec3_length(vec3_flat(point_sub(now->ball, before->ball))));
            seen->slide += now->down && before->down ? slide : 0;
        }
        count_events(play, seen);
    }
    seen->motion = motion;
    seen->places = places;
}

void step_controlled(const scene *play, controller *control, const void *user, sighting *seen) {
    assert_ok(amble_step_begin(play->world, TICK));
    amble_motion motion = motion_of(play);
    assert_ok(amble_place(play->world, play->id, control(user, &motion), motion.facing));
    assert_ok(amble_step_end(play->world));
    look(play, TICK, seen);
}

void pass(const scene *play, float seconds) {
    for (int32_t steps = amb_round(seconds / TICK); steps > 0; steps--) {
        assert_ok(amble_step(play->world, TICK));
    }
}

sighting watch(const scene *play, float seconds) {
    sighting seen = {0};
    look(play, 0, &seen);
    for (int32_t steps = amb_round(seconds / TICK); steps > 0; steps--) {
        assert_ok(amble_step(play->world, TICK));
        look(play, TICK, &seen);
    }
    return seen;
}

void assert_stands(const scene *play) {
    sighting seen = watch(play, 2);
    assert_int_equal(seen.states, 1U << AMBLE_STATE_IDLE);
    assert_int_equal(seen.kinds[AMBLE_EVENT_STEP], 0);
    assert_below(vec3_length(seen.travel), 0.03);
}

amble_vec3 toward(float heading, float speed) {
    return vec3_yaw((amble_vec3){0, 0, speed}, amb_sincos(heading));
}

void settle(const scene *play, amble_vec3 velocity) {
    assert_ok(amble_move(play->world, play->id, velocity));
    pass(play, 4);
}

amble_vec3 mean_velocity(const sighting *seen) {
    return vec3_scale(seen->travel, 1 / seen->seconds);
}

/* Each end of a range comes up as often as all that is between them. */
static float random_or_extreme(random_source *random, float low, float high) {
    int32_t choice = random_below(random, 3);
    return choice == 0 ? random_between(random, low, high) : choice == 1 ? low : high;
}

static void tune_at_random(amble_world *world, amble_id id, random_source *random) {
    amble_tuning tuning;
    assert_ok(amble_get_tuning(world, id, &tuning));
    tuning.mover = random_below(random, AMBLE_MOVER_GAME + 1);
    tuning.leash = random_or_extreme(random, 0, 2);
    tuning.responsiveness = random_or_extreme(random, 0, 1);
    tuning.warp.shortest_stride = random_or_extreme(random, 0.1f, 1);
    tuning.warp.longest_stride = random_or_extreme(random, 1, 2);
    tuning.warp.orientation = random_or_extreme(random, 0, AMB_PI / 2);
    tuning.hold_feet = random_below(random, 4) != 0;
    tuning.walker.radius = random_below(random, 4) ? AMBLE_FROM_RIG : random_or_extreme(random, 0.01f, 10);
    tuning.walker.height = tuning.walker.step_height = AMBLE_FROM_RIG;
    tuning.walker.steepest = random_or_extreme(random, 0, 1.5f);
    tuning.walker.gravity = random_or_extreme(random, 0.1f, 100);
    tuning.walker.on = random_below(random, 8) != 0;
    tuning.walker.heeds_walls = random_below(random, 4) != 0;
    tuning.walker.solid = random_below(random, 4) != 0;
    assert_ok(amble_tune(world, id, &tuning));
}

static void style_at_random(amble_world *world, amble_id id, random_source *random) {
    amble_style_desc style;
    amble_style_defaults(&style, sizeof style);
    amble_factor_info info;
    for (int32_t factor = 0; amble_get_factor_info(factor, &info, sizeof info) == AMBLE_OK; factor++) {
        style.factors[factor] = random_or_extreme(random, info.least, info.most);
    }
    style.blend = random_or_extreme(random, 0, 2);
    assert_ok(amble_set_style(world, id, &style, NULL));
}

void send_at_random(amble_world *world, amble_id id, amble_point near, random_source *random) {
    amble_go_desc go;
    amble_go_defaults(&go, sizeof go);
    go.pace = random_below(random, 2) ? AMBLE_UNSET : random_or_extreme(random, 0.2f, 8);
    go.facing = random_below(random, 2) ? AMBLE_UNSET : random_between(random, -10, 10);
    go.quick = random_below(random, 2);
    amble_point corners[3];
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        float far = random_or_extreme(random, 0, 3);
        corners[i] = point_add(near, vec3_scale(vec3_flat(random_direction(random)), far));
    }
    int32_t count = random_below(random, 4);
    assert_ok(count > 0 ? amble_go_through(world, id, corners, count, &go, NULL)
                        : amble_face(world, id, random_between(random, -10, 10), go.quick));
}

static void strike_at_random(amble_world *world, amble_id id, random_source *random) {
    amble_blow blow;
    amble_blow_defaults(&blow, sizeof blow);
    blow.strength = random_below(random, AMBLE_STRENGTH_IMPULSE + 1);
    blow.impulse = random_below(random, 8) ? random_between(random, 0, 120) : 1e5f;
    blow.part = random_below(random, AMBLE_BODY_PART_COUNT);
    blow.direction = random_direction(random);
    int32_t choice = random_below(random, 12);
    assert_ok(choice < 4    ? amble_strike(world, id, &blow)
              : choice == 4 ? amble_go_limp(world, id)
                            : amble_recover(world, id, random_below(random, AMBLE_RECOVERY_BLEND_BACK + 1)));
}

void ride_at_random(amble_world *world, amble_id id, random_source *random) {
    amble_point near = motion_of(&(scene){.world = world, .id = id}).position;
    static const char *const moves[] = {"kick", "punch", "grab", "throw", "reaction"};
    amble_seat seat;
    amble_sport_bike_seat(random_between(random, -0.5f, 0.5f), 0, &seat, sizeof seat);
    seat.position = point_add(near, vec3_flat(random_direction(random)));
    seat.rotation = quat_nlerp(QUAT_IDENTITY, random_rotation(random), random_between(random, 0, 0.5f));
    seat.hands[0].on = random_below(random, 4);
    seat.feet[1].on = random_below(random, 4);
    seat.saddle.on = random_below(random, 8);
    amble_riding_desc desc;
    amble_sport_bike_riding(&desc, sizeof desc);
    desc.seconds = 0.3f * (float)random_below(random, 3);
    amble_seat_move_desc move;
    amble_seat_move_defaults(&move, sizeof move);
    move.move = moves[random_below(random, COUNT_OF(moves))];
    move.has_target = true;
    move.target = point_add(near, random_direction(random));
    int32_t choice = random_below(random, 6);
    amble_status status = choice < 1   ? amble_get_on(world, id, &seat, &desc, NULL)
                          : choice < 2 ? amble_place_seat(world, id, &seat)
                          : choice < 4 ? amble_seat_move(world, id, &move, NULL)
                                       : amble_get_off(world, id, choice % 2);
    assert_true(status == AMBLE_OK || status == AMBLE_ERROR_NOT_SEATED || status == AMBLE_ERROR_BUSY ||
                status == AMBLE_ERROR_UNSUPPORTED);
}

void make_random_call(amble_world *world, amble_id *ids, int32_t count, amble_set *const sets[2],
                      random_source *random) {
    amble_id *id = &ids[random_below(random, count)];
    amble_motion motion = motion_of(&(scene){.world = world, .id = *id});
    static const float speeds[] = {0, 0.1f, 1, 2, 4, 9, 900};
    float speed = speeds[random_below(random, COUNT_OF(speeds))];
    amble_vec3 velocity = vec3_scale(random_direction(random), speed);
    float facing = random_between(random, -10, 10);
    amble_set *choices[] = {sets[0], sets[0], sets[1], NULL};
    amble_character_desc desc = character_on(choices[random_below(random, 4)]);
    desc.own_set = choices[2 + random_below(random, 2)];
    amble_path_point path[] = {{0.5f, facing, point_add(motion.position, vec3_scale(velocity, 0.3f))},
                               {1, -facing, point_add(motion.position, vec3_scale(velocity, 0.5f))}};
    int32_t choice = random_below(random, 32) - 6;
    if (choice < -3) {
        strike_at_random(world, *id, random);
    } else if (choice < 0) {
        send_at_random(world, *id, motion.position, random);
    } else if (choice < 7) {
        assert_ok(amble_move(world, *id, velocity));
    } else if (choice < 11) {
        assert_ok(amble_move_facing(world, *id, velocity, facing));
    } else if (choice < 13) {
        assert_ok(amble_move_along(world, *id, path, COUNT_OF(path)));
    } else if (choice < 15) {
        assert_ok(amble_place(world, *id, point_add(motion.position, velocity), facing));
    } else if (choice < 17) {
        tune_at_random(world, *id, random);
    } else if (choice < 19) {
        assert_ok(amble_give_sets(world, *id, desc.set, desc.own_set));
    } else if (choice < 21) {
        assert_ok(amble_jump(world, *id, random_or_extreme(random, 0.3f, 3)));
    } else if (choice < 23) {
        amble_point anywhere = point_add((amble_point){0, 1, 2}, vec3_scale(random_direction(random), 2));
        assert_ok(amble_teleport(world, *id, anywhere, facing, choice % 2));
    } else if (choice < 25) {
        style_at_random(world, *id, random);
        assert_ok(amble_set_detail(world, *id, random_below(random, AMBLE_DETAIL_STEP_ONLY + 1)));
    } else {
        assert_ok(amble_despawn(world, *id));
        *id = amble_spawn(world, &desc, NULL);
        assert_true(*id != 0);
    }
}
