/* What the troupe is asked to do. */
#include "base/hash.h"
#include "check/troupe.h"

enum { PATH_POINTS = 4 };

void amb_troupe_note(amb_troupe *all, amble_status status) {
    all->hashes.events = amb_hash_mix(all->hashes.events + (uint64_t)status);
    all->out_of_memory = all->out_of_memory || status == AMBLE_ERROR_MEMORY;
}

float amb_troupe_draw(amb_troupe *all, float low, float high) {
    all->chance = amb_hash_mix(all->chance + 1);
    return amb_lerp(low, high, (float)(all->chance >> 40U) / (float)(1U << 24U));
}

amble_motion amb_troupe_motion(amb_troupe *all, size_t who) {
    amble_motion motion = {.clip = ""};
    amb_troupe_note(all, amble_get_motion(all->world, all->ids[who], &motion, sizeof motion));
    return motion;
}

static void give_curve(amb_troupe *all, size_t who) {
    amble_motion motion = amb_troupe_motion(all, who);
    amble_path_point path[PATH_POINTS];
    for (size_t i = 0; i < PATH_POINTS; i++) {
        float seconds = 0.3f * (float)(i + 1);
        amble_vec3 ahead =
            vec3_yaw((amble_vec3){0, 0, 1.3f * seconds}, amb_sincos(motion.facing + seconds / 2));
        path[i] = (amble_path_point){seconds, motion.facing + seconds, point_add(motion.position, ahead)};
    }
    amb_troupe_note(all, amble_move_along(all->world, all->ids[who], path, PATH_POINTS));
}

/* Most are near enough to be arrived at before the next wish. */
static void send(amb_troupe *all, size_t who) {
    amble_go_desc go;
    amble_go_defaults(&go, sizeof go);
    float manner = amb_troupe_draw(all, 0, 4);
    go.pace = amb_troupe_draw(all, 0.5f, 4);
    go.facing = manner < 2 ? manner : AMBLE_UNSET;
    go.quick = manner > 1 && manner < 3;
    amble_point corners[2];
    for (size_t i = 0; i < 2; i++) {
        float aside = amb_troupe_draw(all, -1, 1);
        corners[i] = point_add(amb_troupe_motion(all, who).position,
                               (amble_vec3){aside * aside * aside, 0, amb_troupe_draw(all, 0, 0.8f)});
    }
    amb_troupe_note(all, (manner < 0.5f ? amble_face(all->world, all->ids[who], go.pace, true)
                                        : amble_go_through(all->world, all->ids[who], corners,
                                                           manner < 3 ? 1 : 2, &go, NULL)));
}

static void change_wish(amb_troupe *all, size_t who) {
    float speed = amb_max(amb_troupe_draw(all, -1.5f, 7), 0);
    float heading = amb_troupe_draw(all, -AMB_PI, AMB_PI);
    float facing = amb_troupe_draw(all, -AMB_PI, AMB_PI);
    float manner = amb_troupe_draw(all, 0, 4);
    all->wishes[who] = vec3_yaw((amble_vec3){0, 0, manner < 2 ? speed / 4 : speed}, amb_sincos(heading));
    if (manner < 1) {
        amble_move_facing(all->world, all->ids[who], all->wishes[who], facing);
    } else if (manner < 3.5f) {
        amble_move(all->world, all->ids[who], all->wishes[who]);
    } else {
        give_curve(all, who);
    }
}

static void change_style(amb_troupe *all, size_t who) {
    amble_style_desc style;
    amble_style_defaults(&style, sizeof style);
    style.preset = amble_style_preset_name(all->world, (int32_t)amb_troupe_draw(all, 0, 12));
    style.build.femininity = amb_troupe_draw(all, 0, 1);
    style.emotion = (int32_t)amb_troupe_draw(all, 0, 3.9f);
    style.emotion_strength = amb_troupe_draw(all, 0, 1);
    style.blend = amb_max(amb_troupe_draw(all, -0.2f, 1), 0);
    amb_troupe_note(all, amble_set_style(all->world, all->ids[who], &style, NULL));
}

static void jump_or_teleport(amb_troupe *all, size_t who) {
    float choice = amb_troupe_draw(all, 0, 3);
    amble_point home = {(double)amb_troupe_draw(all, -3, 3), 0.4, 0};
    amb_troupe_note(all,
                    (choice < 2 ? amble_jump(all->world, all->ids[who], 0.1f + choice)
                                : amble_teleport(all->world, all->ids[who], home, choice, choice < 2.5f)));
}

/* Where a character's sets lack the name it is refused, and the refusal is hashed. */
static void name_a_clip(amb_troupe *all, size_t who) {
    float choice = amb_troupe_draw(all, 0, 6);
    float amount = amb_troupe_draw(all, 0, 2);
    amble_act_desc act;
    amble_act_defaults(&act, sizeof act);
    act.clip = choice < 0.7f ? "Roll" : choice < 1.4f ? "Punch" : choice < 2.2f ? "tumble" : "throw";
    act.direction = amb_troupe_draw(all, -AMB_PI, AMB_PI);
    act.dash = act.lunge = amount;
    act.target = choice < 2 ? 0 : all->ids[(who + 1) % AMB_TROUPE];
    const amble_clip_weight clips[] = {{"Walk_Loop", 1}, {"Jog_Fwd_Loop", amount}, {"Idle_Loop", 0.2f}};
    amble_status status = choice < 3   ? amble_act(all->world, all->ids[who], &act, NULL)
                          : choice < 4 ? amble_play_clips(all->world, all->ids[who], clips, 3, NULL)
                          : choice < 5
                              ? amble_stop_act(all->world, all->ids[who])
                              : amble_set_stance(all->world, all->ids[who], amount < 1 ? "crouch" : "", NULL);
    amb_troupe_note(all, status);
}

/* Some are at what the physics has ahead, and some cannot be done. */
static void take_action(amb_troupe *all, size_t who) {
    amble_motion motion = amb_troupe_motion(all, who);
    amble_obstacle ahead = {.action = -1};
    if (amble_find_obstacle(all->world, all->ids[who], 6, &ahead, sizeof ahead) != AMBLE_OK ||
        ahead.action < 0) {
        ahead.action = (int32_t)amb_troupe_draw(all, 0, AMBLE_ACTION_COUNT - 0.01f);
        amble_object_defaults(&ahead.object, sizeof ahead.object);
        ahead.object.at =
            point_add(motion.position, vec3_yaw((amble_vec3){0, 0, 3}, amb_sincos(motion.facing)));
        ahead.object.yaw = motion.facing + amb_troupe_draw(all, -0.3f, 0.3f);
        ahead.object.height =
            amb_troupe_draw(all, 0.3f, 0.6f) * (ahead.action == AMBLE_ACTION_CLIMB   ? 3.0f
                                                : ahead.action == AMBLE_ACTION_VAULT ? 2.0f
                                                                                     : 1.0f);
        ahead.object.depth = ahead.action == AMBLE_ACTION_CLIMB ? 1 : 0.1f;
    }
    amb_troupe_note(all, amble_do(all->world, all->ids[who], ahead.action, &ahead.object));
}

/* The gesture is whatever clip the character is playing, if it has one. */
static void give_layers(amb_troupe *all, size_t who) {
    amble_motion motion = amb_troupe_motion(all, who);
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
    gesture.weight = aim.ease = reach.ease = amb_troupe_draw(all, 0, 1);
    aim.prop = reach.prop = &hand;
    aim.target.is_point = reach.turns = true;
    aim.target.point = point_add(motion.position, (amble_vec3){amb_troupe_draw(all, -4, 4), 1, 3});
    look.target = aim.target;
    reach.position.z = (double)amb_troupe_draw(all, 0, 0.3f);
    amble_gesture(all->world, all->ids[who], &gesture, NULL);
    amb_troupe_note(all, amble_aim(all->world, all->ids[who], &aim, NULL));
    amb_troupe_note(all, amble_look(all->world, all->ids[who], &look, NULL));
    amb_troupe_note(all, amble_reach(all->world, all->ids[who], &reach, NULL));
}

static void strike(amb_troupe *all, size_t who) {
    amble_blow blow;
    amble_blow_defaults(&blow, sizeof blow);
    blow.strength = (int32_t)amb_troupe_draw(all, 0, AMBLE_STRENGTH_IMPULSE + 0.99f);
    blow.impulse = amb_troupe_draw(all, 0, 120);
    blow.part = (int32_t)amb_troupe_draw(all, 0, AMBLE_BODY_PART_COUNT - 0.01f);
    blow.direction.x = amb_troupe_draw(all, -1, 1);
    blow.direction.z = amb_troupe_draw(all, -1, 1);
    amb_troupe_note(all, amble_strike(all->world, all->ids[who], &blow));
    amb_troupe_note(all, amble_recover(all->world, all->ids[who], (int32_t)(who % 3)));
}

/* Two characters take turns on a bike that weaves. What is refused is hashed. */
static void ride(amb_troupe *all, size_t count) {
    amble_id id = all->ids[1 + count / 450];
    float seconds = (float)(count % 450) / 50, lean = 0.7f * amb_sincos(seconds).sine;
    amble_seat seat;
    amble_sport_bike_seat(0.2f * lean, 0.02f, &seat, sizeof seat);
    seat.position = (amble_point){-5, 0, 0.1 * (double)(seconds * seconds)};
    seat.rotation = quat_about(VEC3_Z, lean);
    amble_riding_desc desc;
    amble_sport_bike_riding(&desc, sizeof desc);
    desc.machine = all->stage->bike;
    amble_seat_move_desc move;
    amble_seat_move_defaults(&move, sizeof move);
    move.move = count % 120 ? "kick" : "throw";
    move.has_target = true;
    move.target = point_add(seat.position, (amble_vec3){-0.7f, 0.7f, 0.2f});
    amble_status status = count % 450 == 400 ? amble_get_off(all->world, id, AMBLE_SIDE_LEFT)
                          : count % 60 == 0  ? amble_seat_move(all->world, id, &move, NULL)
                          : count % 450 < 400 && count % 50 == 1
                              ? amble_get_on(all->world, id, &seat, &desc, NULL)
                              : amble_place_seat(all->world, id, &seat);
    amb_troupe_note(all, status);
}

static void throw_ragdoll(amb_troupe *all) {
    amble_body_plan plan;
    amble_ragdoll_desc desc;
    amble_ragdoll_defaults(&desc, sizeof desc);
    amble_error error = {0};
    amb_troupe_note(all, amble_rig_get_plan(all->stage->rigs[0], &plan, sizeof plan));
    desc.plan = &plan;
    desc.origin = (amble_point){1, 2.2, 4};
    all->ragdoll = amble_add_ragdoll(all->world, &desc, &error);
    amb_troupe_note(all, (amble_status)error.status);
    amb_troupe_note(all, amble_push_ragdoll(all->world, all->ragdoll, AMBLE_PART_CHEST, desc.origin,
                                            (amble_vec3){20, 0, -90}));
}

void amb_troupe_call(amb_troupe *all, size_t count) {
    static const struct {
        void (*call)(amb_troupe *all, size_t who);
        size_t every, at, stride, among;
    } calls[] = {{change_wish, 8, 0, 1, AMB_TROUPE},        {send, 24, 1, 7, AMB_TROUPE},
                 {name_a_clip, 19, 18, 1, AMB_TROUPE},      {take_action, 13, 5, 1, AMB_TROUPE},
                 {change_style, 20, 10, 1, AMB_TROUPE - 3}, {jump_or_teleport, 25, 24, 1, AMB_TROUPE},
                 {give_layers, 30, 7, 1, AMB_TROUPE / 2},   {strike, 45, 20, 5, AMB_TROUPE}};
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        if (count % calls[i].every == calls[i].at) {
            calls[i].call(all, count / calls[i].every * calls[i].stride % calls[i].among);
        }
    }
    if (count % 100 == 50) {
        bool whole = count % 200 == 150;
        amble_set *set = all->stage->set, *other = all->stage->other_set;
        amb_troupe_note(all, amble_give_sets(all->world, all->ids[count / 100], whole ? other : set,
                                             whole ? NULL : other));
    }
    if (count % 17 == 3) {
        amb_troupe_note(
            all, amble_set_detail(all->world, all->ids[AMB_TROUPE - 1 - count % 3], (int32_t)(count % 5)));
    }
    if (count == 500) {
        throw_ragdoll(all);
    }
    ride(all, count);
}
