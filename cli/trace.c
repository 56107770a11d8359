#include "trace.h"

#include "base/error.h"
#include "base/matrix.h"
#include "base/memory.h"
#include "report.h"

#include <string.h>

amble_placement placement_at_origin(const amble_rig_info *info) {
    const amble_transform *to = &info->to_character;
    return (amble_placement){point_add((amble_point){0}, to->translation), to->rotation, to->scale.x};
}

amble_point placed_joint(const amble_matrix *joint, amble_placement placement) {
    amble_vec3 offset = vec3_scale(matrix_column(joint, 3), placement.scale);
    return point_add(placement.position, quat_rotate(placement.rotation, offset));
}

void write_roles(writer *json, const char *key, const amble_rig_info *info, const amble_matrix *matrices,
                 amble_placement placement) {
    write_open(json, key, '{');
    for (int32_t role = 0; role < AMBLE_ROLE_COUNT; role++) {
        if (info->roles[role] >= 0) {
            write_point(json, amble_role_name(role), placed_joint(&matrices[info->roles[role]], placement));
        }
    }
    /* A creature has no roles, so its joints go by their own names. */
    for (int32_t joint = 0; info->not_humanoid && joint < info->skeleton.joint_count; joint++) {
        if (*joint_name(&info->skeleton, joint)) {
            write_point(json, joint_name(&info->skeleton, joint), placed_joint(&matrices[joint], placement));
        }
    }
    write_close(json, '}');
}

bool trace_header(writer *json, const play *game, amble_error *error) {
    write_open(json, NULL, '{');
    write_number(json, "hz", play_hz(game));
    write_open(json, "rest", '{');
    for (int32_t who = 0; who < play_character_count(game); who++) {
        play_character character = play_character_at(game, who);
        const amble_rig_info *info = &character.body->info;
        amb_arena arena = amb_arena_make(NULL);
        amble_matrix *matrices = amb_allocate(&arena, (size_t)info->skeleton.joint_count, sizeof *matrices);
        if (!matrices) {
            amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
            return false;
        }
        amble_skeleton_matrices(&info->skeleton, info->skeleton.rest, matrices);
        write_roles(json, character.name, info, matrices, placement_at_origin(info));
        amb_arena_free(arena);
    }
    write_close(json, '}');
    write_close(json, '}');
    write_line_end(json);
    return true;
}

static void write_event(writer *json, const play_character *character, const amble_event *event) {
    write_open(json, NULL, '{');
    write_text(json, "kind", amble_event_kind_name(event->kind));
    write_text(json, "name", event->name);
    write_number(json, "amount", event->amount);
    write_point(json, "point", event->point);
    write_number(json, "facing", event->facing);
    if (vec3_length(event->velocity) > 0) {
        write_point(json, "velocity", point_add((amble_point){0}, event->velocity));
    }
    if (event->reason != AMBLE_REASON_NONE) {
        write_text(json, "reason", amble_reason_name(event->reason));
    }
    /* An act that other sets replaced has its number in a set that has gone. */
    const amble_set *set = character->sets[!event->own];
    amble_clip_info clip;
    if (set && amble_set_get_clip(set, event->clip, &clip, sizeof clip) == AMBLE_OK) {
        write_text(json, "clip",
                   event->kind == AMBLE_EVENT_DONE &&
                           strncmp(clip.name, event->name, strlen(event->name)) != 0
                       ? event->name
                       : clip.name);
    }
    if (event->subject != AMBLE_SUBJECT_MOTION) {
        write_text(json, "subject", amble_subject_name(event->subject));
    }
    write_close(json, '}');
}

static void write_playback(writer *json, const amble_motion *motion) {
    write_text(json, "gait", amble_gait_name(motion->gait));
    write_point(json, "velocity", point_add((amble_point){0}, motion->velocity));
    write_point(json, "carried", point_add((amble_point){0}, motion->carried));
    write_text(json, "clip", motion->clip);
    write_number(json, "clip_seconds", motion->clip_seconds);
    write_flag(json, "mirrored", motion->mirrored);
    write_number(json, "rate", motion->rate);
    write_number(json, "stride", motion->stride);
    write_open(json, "down", '[');
    write_flag(json, NULL, motion->feet[0].down);
    write_flag(json, NULL, motion->feet[1].down);
    write_close(json, ']');
}

static void write_stop(writer *json, const amble_stop *stop) {
    static const char *const reasons[] = {"none", "clip", "no_clip", "misfit"};
    write_open(json, "stop", '{');
    write_text(json, "reason", reasons[stop->reason]);
    write_text(json, "foot", stop->foot ? "right" : "left");
    write_number(json, "wait", stop->wait);
    write_number(json, "entry", stop->entry);
    write_number(json, "offset", stop->offset);
    write_number(json, "steps", stop->steps);
    write_close(json, '}');
}

static void write_choices(writer *json, const amble_motion *motion) {
    write_text(json, "driver", driver_names[motion->driver]);
    write_text(json, "stance", motion->stance);
    write_number(json, "speed", motion->speed);
    write_number(json, "phase", motion->phase);
    write_point(json, "asked_velocity", point_add((amble_point){0}, motion->asked_velocity));
    write_number(json, "asked_facing", motion->asked_facing);
    write_number(json, "turn_left", motion->turn_left);
    write_number(json, "exit", motion->exit);
    write_flag(json, "acting", motion->acting);
    write_flag(json, "committed", motion->committed);
    if (motion->stop.reason != AMBLE_STOP_NONE) {
        write_stop(json, &motion->stop);
    }
}

static void write_body(writer *json, const amble_world *world, amble_id id) {
    amble_body state;
    if (amble_get_body(world, id, &state, sizeof state) != AMBLE_OK || state.phase == AMBLE_PHASE_STAND) {
        return;
    }
    write_open(json, "body", '{');
    write_text(json, "phase", amble_phase_name(state.phase));
    write_number(json, "seconds", state.seconds);
    write_number(json, "load", state.load);
    write_number(json, "tone", state.tone);
    write_flag(json, "asleep", state.asleep);
    write_close(json, '}');
}

static void write_riding(writer *json, const amble_world *world, amble_id id) {
    amble_riding riding;
    if (amble_get_riding(world, id, &riding, sizeof riding) != AMBLE_OK || riding.seated == 0) {
        return;
    }
    const struct {
        const char *name;
        float value;
    } readings[] = {{"seated", riding.seated},      {"speed", riding.speed},
                    {"braking", riding.braking},    {"lean", riding.lean},
                    {"bars", riding.bars},          {"tuck", riding.tuck},
                    {"turn", riding.turn},          {"first_turn", riding.first_turn},
                    {"brake", riding.brake},        {"kept", riding.kept},
                    {"miss", riding.miss},          {"held_up", riding.held_up},
                    {"least_gap", riding.least_gap}};
    write_open(json, "riding", '{');
    for (size_t i = 0; i < sizeof readings / sizeof *readings; i++) {
        if (readings[i].value != AMBLE_UNSET) {
            write_number(json, readings[i].name, readings[i].value);
        }
    }
    write_text(json, "move", riding.move);
    write_close(json, '}');
}

static void write_layers(writer *json, const amble_world *world, amble_id id) {
    static const char *const limbs[] = {"leftHand", "rightHand", "leftFoot", "rightFoot"};
    amble_layers layers = {.gesture = ""};
    amble_get_layers(world, id, &layers, sizeof layers);
    float any = layers.aim_weight + layers.look_weight;
    for (size_t i = 0; i < 4; i++) {
        any += layers.reach_weights[i];
    }
    if (any == 0 && !*layers.gesture) {
        return;
    }
    write_open(json, "layers", '{');
    write_text(json, "gesture", layers.gesture);
    write_number(json, "gesture_seconds", layers.gesture_seconds);
    write_number(json, "gesture_weight", layers.gesture_weight);
    write_number(json, "aim", layers.aim_weight);
    write_number(json, "look", layers.look_weight);
    for (size_t i = 0; i < 4; i++) {
        write_number(json, limbs[i], layers.reach_weights[i]);
    }
    write_close(json, '}');
}

static void write_kit(writer *json, const scene_kit *kit) {
    if (kit->prop_count > 0) {
        write_open(json, "props", '{');
        for (const scene_prop *prop = kit->props; prop < kit->props + kit->prop_count; prop++) {
            amble_vec3 turn = amb_quat_to_vector(prop->placement.rotation);
            write_open(json, prop->name, '{');
            write_point(json, "at", prop->placement.position);
            write_point(json, "turn", point_add((amble_point){0}, turn));
            write_close(json, '}');
        }
        write_close(json, '}');
    }
    if (kit->segments) {
        write_open(json, "segments", '{');
        for (int32_t i = 0; i < AMBLE_SEGMENT_COUNT; i++) {
            write_open(json, amble_segment_name(i), '[');
            write_point(json, NULL, kit->segments[i].from);
            write_point(json, NULL, kit->segments[i].to);
            write_close(json, ']');
        }
        write_close(json, '}');
    }
}

bool trace_step(writer *json, play *game, amble_error *error) {
    amble_events events = amble_get_events(play_world(game));
    for (int32_t who = 0; who < play_character_count(game); who++) {
        play_character character = play_character_at(game, who);
        play_posed posed;
        if (!play_pose(game, who, 1, &posed, error)) {
            return false;
        }
        write_open(json, NULL, '{');
        write_number(json, "t", play_time(game));
        write_text(json, "character", character.name);
        write_point(json, "position", posed.motion.position);
        write_number(json, "facing", posed.motion.facing);
        write_text(json, "state", amble_state_name(posed.motion.state));
        write_flag(json, "airborne", posed.motion.airborne);
        write_number(json, "rising", posed.motion.rising);
        write_point(json, "platform_velocity", point_add((amble_point){0}, posed.motion.platform_velocity));
        write_playback(json, &posed.motion);
        write_choices(json, &posed.motion);
        write_layers(json, play_world(game), character.id);
        write_body(json, play_world(game), character.id);
        write_riding(json, play_world(game), character.id);
        write_kit(json, &posed.kit);
        write_roles(json, "joints", &character.body->info, posed.matrices, posed.placement);
        write_open(json, "events", '[');
        for (int32_t i = 0; i < events.count; i++) {
            if (events.items[i].character == character.id) {
                write_event(json, &character, &events.items[i]);
            }
        }
        write_close(json, ']');
        write_close(json, '}');
        write_line_end(json);
    }
    return true;
}
