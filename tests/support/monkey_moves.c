/* The calls that move a character. */
#include "support/monkey.h"

#include "base/maths.h"

static amble_status move(monkey *ape) {
    amble_vec3 velocity = any_vector(ape, any_flag(ape) ? 6 : 1.5f);
    float facing = any_number(ape, -7, 7);
    int32_t gait = any_choice(ape, AMBLE_GAIT_COUNT);
    switch (random_below(&ape->random, 5)) {
    case 0:
        return amble_move_facing(ape->world, ape->id, velocity, facing);
    case 1:
        return amble_move_stick(ape->world, ape->id, velocity, gait);
    case 2:
        return amble_move_stick_facing(ape->world, ape->id, velocity, gait, facing);
    default:
        return amble_move(ape->world, ape->id, velocity);
    }
}

static amble_status follow_path(monkey *ape) {
    amble_path_point path[3];
    for (size_t i = 0; i < COUNT_OF(path); i++) {
        path[i].seconds = any_number(ape, 0.4f * (float)i, 0.4f * (float)(i + 1));
        path[i].facing = any_number(ape, -7, 7);
        path[i].position = any_point(ape, (float)(i + 1));
    }
    int32_t count = random_below(&ape->random, COUNT_OF(path) + 2) - 1;
    return any_flag(ape) ? amble_get_path(ape->world, ape->id, path, count)
                         : amble_move_along(ape->world, ape->id, path, count);
}

static amble_status place(monkey *ape) {
    amble_point point = any_point(ape, any_flag(ape) ? 7 : 0.1f);
    return amble_place(ape->world, ape->id, point, any_number(ape, -7, 7));
}

static amble_status teleport(monkey *ape) {
    amble_point point = point_add((amble_point){0, 3, 0}, any_vector(ape, 3));
    float facing = any_number(ape, -7, 7);
    return amble_teleport(ape->world, ape->id, point, facing, any_flag(ape));
}

static amble_status jump(monkey *ape) {
    return amble_jump(ape->world, ape->id, any_number(ape, 0, 1.5f));
}

static amble_status go(monkey *ape) {
    amble_go_desc desc;
    amble_go_defaults(&desc, sizeof desc);
    any_change(ape, &desc.pace, 0.2f, 6);
    any_change(ape, &desc.facing, -7, 7);
    desc.quick = any_flag(ape);
    amble_point corners[3];
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        corners[i] = any_point(ape, 2);
    }
    int32_t count = random_below(&ape->random, COUNT_OF(corners) + 1), way = random_below(&ape->random, 6);
    if (way == 0) {
        return amble_go_on(ape->world, ape->id, corners, count, NULL);
    }
    amble_status status = way == 1   ? amble_face(ape->world, ape->id, any_number(ape, -7, 7), desc.quick)
                          : way == 2 ? amble_go_through(ape->world, ape->id, corners, count, &desc, NULL)
                                     : amble_go_to(ape->world, ape->id, corners[0], &desc, NULL);
    ape->now.books[ape->who].go_tos += status == AMBLE_OK;
    return status;
}

static amble_status stop_going(monkey *ape) {
    return amble_stop_going(ape->world, ape->id);
}

static amble_status act(monkey *ape) {
    amble_act_desc desc;
    amble_act_defaults(&desc, sizeof desc);
    desc.clip = any_clip(ape);
    float *const seconds[] = {&desc.turn_seconds, &desc.entry,  &desc.exit,           &desc.fade_in,
                              &desc.fade_out,     &desc.strike, &desc.travel_changes, &desc.dash_seconds};
    float *const others[] = {&desc.direction, &desc.angle, &desc.rate,  &desc.travel,
                             &desc.dash,      &desc.lunge, &desc.reach, &desc.travel_after};
    for (size_t i = 0; i < COUNT_OF(seconds); i++) {
        any_change(ape, seconds[i], 0, 0.6f);
        any_change(ape, others[i], 0, 3);
    }
    desc.target = any_flag(ape) ? ape->now.ids[random_below(&ape->random, MONKEY_CAST)] : 0;
    desc.hold = any_flag(ape);
    desc.mirrored = any_flag(ape);
    return amble_act(ape->world, ape->id, &desc, NULL);
}

static amble_status aim_act(monkey *ape) {
    return amble_act_target(ape->world, ape->id, any_point(ape, 3));
}

static amble_status stop_act(monkey *ape) {
    return amble_stop_act(ape->world, ape->id);
}

static amble_status rest(monkey *ape) {
    return amble_rest(ape->world, ape->id);
}

static amble_status mix(monkey *ape) {
    amble_clip_weight clips[2];
    for (size_t i = 0; i < COUNT_OF(clips); i++) {
        clips[i].clip = any_clip(ape);
        clips[i].weight = any_number(ape, 0, 2);
    }
    return amble_play_clips(ape->world, ape->id, clips, random_below(&ape->random, COUNT_OF(clips) + 1),
                            NULL);
}

static amble_status take_action(monkey *ape) {
    amble_obstacle ahead = {.action = -1};
    if (amble_find_obstacle(ape->world, ape->id, any_number(ape, 0, 8), &ahead, sizeof ahead) != AMBLE_OK ||
        ahead.action < 0) {
        ahead.action = any_choice(ape, AMBLE_ACTION_COUNT);
        amble_object_defaults(&ahead.object, sizeof ahead.object);
        ahead.object.at = any_point(ape, 4);
        ahead.object.yaw = any_number(ape, -7, 7);
        ahead.object.height = any_number(ape, 0, 1.5f);
        any_change(ape, &ahead.object.depth, 0, 2);
        any_change(ape, &ahead.object.width, 0, 3);
    }
    return amble_do(ape->world, ape->id, ahead.action, random_below(&ape->random, 6) ? &ahead.object : NULL);
}

static amble_status tune(monkey *ape) {
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    amble_tuning *tuning = &desc.tuning;
    const struct {
        float *value, low, high;
    } dials[] = {{&tuning->leash, 0, 2},
                 {&tuning->responsiveness, 0, 1},
                 {&tuning->warp.shortest_stride, 0.1f, 1},
                 {&tuning->warp.longest_stride, 1, 2},
                 {&tuning->warp.orientation, 0, 1.5f},
                 {&tuning->step.stride, 0.25f, 2},
                 {&tuning->step.lift, -0.2f, 0.5f},
                 {&tuning->step.pitch, -0.8f, 0.8f},
                 {&tuning->step.slope, -0.8f, 0.8f},
                 {&tuning->walker.radius, 0.01f, 0.6f},
                 {&tuning->walker.height, 1.2f, 3},
                 {&tuning->walker.step_height, 0, 1},
                 {&tuning->walker.steepest, 0, 1.5f},
                 {&tuning->walker.gravity, 0.1f, 30},
                 {&tuning->selector.acceleration, 0.1f, 100},
                 {&tuning->selector.braking, 0.1f, 100},
                 {&tuning->selector.turning, 0.1f, 30},
                 {&tuning->selector.adjust, 0, 10},
                 {&tuning->selector.least_spin, 0.05f, 3},
                 {&tuning->selector.still, 0, 2},
                 {&tuning->speeds[1], 0.01f, 9},
                 {&tuning->dead_zone, 0, 1},
                 {&tuning->blend, 0.02f, 2},
                 {&tuning->leap_speed, 0, 6},
                 {&tuning->land_speed, 0, 6},
                 {&tuning->body.staggers_at, 0, 60}};
    for (size_t i = 0; i < COUNT_OF(dials); i++) {
        any_change(ape, dials[i].value, dials[i].low, dials[i].high);
    }
    tuning->mover = any_choice(ape, AMBLE_MOVER_GAME + 1);
    tuning->driver = any_choice(ape, AMBLE_DRIVER_CLIPS + 1);
    tuning->body.presence = any_flag(ape) ? any_choice(ape, AMBLE_PRESENCE_OFF + 1) : AMBLE_PRESENCE_ON_HIT;
    tuning->walker.on = !any_flag(ape);
    tuning->walker.heeds_walls = !any_flag(ape);
    tuning->walker.solid = any_flag(ape);
    tuning->hold_feet = !any_flag(ape);
    return amble_tune(ape->world, ape->id, tuning);
}

static amble_status set_stance(monkey *ape) {
    const char *const stances[] = {"", "", "crouch", "rifle", "none such", NULL};
    return amble_set_stance(ape->world, ape->id, stances[random_below(&ape->random, COUNT_OF(stances))],
                            NULL);
}

static amble_status set_detail(monkey *ape) {
    return amble_set_detail(ape->world, ape->id,
                            any_flag(ape) ? any_choice(ape, AMBLE_DETAIL_STEP_ONLY + 1) : AMBLE_DETAIL_FULL);
}

const monkey_call monkey_moves[] = {{"move", 30, move},
                                    {"follow a path", 6, follow_path},
                                    {"place", 6, place},
                                    {"teleport", 6, teleport},
                                    {"jump", 6, jump},
                                    {"go", 20, go},
                                    {"stop going", 4, stop_going},
                                    {"act", 16, act},
                                    {"aim the act", 3, aim_act},
                                    {"stop the act", 12, stop_act},
                                    {"rest", 2, rest},
                                    {"mix", 4, mix},
                                    {"take an action", 14, take_action},
                                    {"tune", 5, tune},
                                    {"set a stance", 3, set_stance},
                                    {"set the detail", 3, set_detail},
                                    {0}};
