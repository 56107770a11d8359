#include "support/gym.h"

#include <string.h>

amble_character_desc gymnast(void **state) {
    amble_character_desc desc = character_on(starter());
    desc.tuning.driver = *state ? AMBLE_DRIVER_TAKES : AMBLE_DRIVER_CLIPS;
    return desc;
}

gym open_gym(amble_character_desc character) {
    gym room = {.ground = open_yard((amble_point){0})};
    room.play = open_scene_in(&room.ground, character);
    return room;
}

gym open_bare_gym(amble_character_desc character) {
    return (gym){.play = open_scene_with(NULL, &character)};
}

void close_gym(const gym *room) {
    close_scene_in(&room->ground, &room->play);
}

amble_object box_ahead(float height, float depth) {
    amble_object box;
    amble_object_defaults(&box, sizeof box);
    box.at.z = (double)(RUN_UP + depth / 2);
    box.height = height;
    box.width = 3;
    box.depth = depth;
    return box;
}

void build_box(const gym *room, const amble_object *box) {
    amble_solid solid = yard_box(&room->ground, (amble_vec3){-box->width / 2, 0, -box->depth / 2},
                                 (amble_vec3){box->width / 2, box->height, box->depth / 2});
    assert_ok(amble_level_move(room->ground.level, solid, box->at, quat_about(VEC3_Y, box->yaw), 0));
}

amble_vec3 about_box(const amble_object *box, amble_point point) {
    return vec3_unyaw(point_sub(point, box->at), amb_sincos(box->yaw));
}

attempt ask_action(const gym *room, amble_action action, const amble_object *box) {
    assert_ok(amble_do(room->play.world, room->play.id, (int32_t)action, box));
    return (attempt){.box = box, .name = amble_action_name((int32_t)action), .clearance = INFINITY};
}

static float distance_to_top(const amble_object *box, amble_point point) {
    amble_vec3 at = about_box(box, point);
    return vec3_length((amble_vec3){amb_max(fabsf(at.x) - box->width / 2, 0), at.y - box->height,
                                    amb_max(fabsf(at.z) - box->depth / 2, 0)});
}

static void hear(attempt *tried, const amble_event *event, const body_places *body) {
    list_name(&tried->events, amble_event_kind_name(event->kind));
    tried->last[event->kind] = *event;
    tried->over |=
        event->kind == AMBLE_EVENT_DONE || (event->kind == AMBLE_EVENT_FAILED && tried->events.count == 1);
    if (event->kind == AMBLE_EVENT_CONTACT) {
        bool left = vec3_length(point_sub(body->roles[AMBLE_ROLE_LEFT_HAND], event->point)) <
                    vec3_length(point_sub(body->roles[AMBLE_ROLE_RIGHT_HAND], event->point));
        tried->hand = left ? AMBLE_ROLE_LEFT_HAND : AMBLE_ROLE_RIGHT_HAND;
        tried->bearing = true;
    } else if (event->kind == AMBLE_EVENT_RELEASE) {
        tried->bearing = false;
        tried->at_release = *body;
    }
}

static void measure(attempt *tried, const body_places *body) {
    const amble_object *box = tried->box;
    for (int32_t role = 0; role < AMBLE_ROLE_COUNT; role++) {
        amble_vec3 at = about_box(box, body->roles[role]);
        bool mapped = vec3_length(point_sub(body->roles[role], tried->motion.position)) > 1e-3f;
        if (mapped && fabsf(at.x) < box->width / 2 && fabsf(at.z) < box->depth / 2) {
            tried->clearance = amb_min(tried->clearance, at.y - box->height);
        }
    }
    if (!tried->bearing) {
        return;
    }
    int32_t other = AMBLE_ROLE_LEFT_HAND + AMBLE_ROLE_RIGHT_HAND - tried->hand;
    amble_point hand = body->roles[tried->hand];
    tried->bearing_steps++;
    tried->hand_slide =
        amb_max(tried->hand_slide, vec3_length(point_sub(hand, tried->last[AMBLE_EVENT_CONTACT].point)));
    tried->hand_error = amb_max(tried->hand_error, distance_to_top(box, hand));
    if (strcmp(tried->name, "climb") == 0) {
        tried->hand_error = amb_max(tried->hand_error, distance_to_top(box, body->roles[other]));
    }
}

void step_attempt(const gym *room, attempt *tried) {
    const scene *play = &room->play;
    assert_ok(amble_step_begin(play->world, TICK));
    if (tuning_of(play).mover == AMBLE_MOVER_GAME) {
        amble_motion motion = motion_of(play);
        assert_ok(amble_place(play->world, play->id,
                              point_add(motion.position, vec3_scale(motion.carried, TICK)), motion.facing));
    }
    assert_ok(amble_step_end(play->world));
    tried->motion = motion_of(play);
    tried->highest = amb_max(tried->highest, (float)tried->motion.position.y);
    body_places body = places_of(play, 1);
    amble_events events = amble_get_events(play->world);
    for (const amble_event *event = events.items; event < events.items + events.count; event++) {
        bool of_a_clip = event->kind >= AMBLE_EVENT_MARKER && event->kind <= AMBLE_EVENT_ENDED;
        if (!of_a_clip && strcmp(event->name, tried->name) == 0) {
            hear(tried, event, &body);
        }
    }
    if (tried->box) {
        measure(tried, &body);
    }
}

void finish_attempt(const gym *room, attempt *tried) {
    for (int32_t steps = 0; steps < 900 && !tried->over; steps++) {
        step_attempt(room, tried);
    }
    assert_true(tried->over);
}

attempt try_action(const gym *room, amble_action action, const amble_object *box) {
    attempt tried = ask_action(room, action, box);
    finish_attempt(room, &tried);
    return tried;
}

attempt run_at(const gym *room, float speed, amble_action action, const amble_object *box) {
    if (room->ground.level && box && box->height > 0) {
        build_box(room, box);
    }
    assert_ok(amble_move(room->play.world, room->play.id, toward(0, speed)));
    pass(&room->play, 0.7f);
    return try_action(room, action, box);
}
