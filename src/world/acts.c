/* Takes the game's acts in: finds their clips and markers, and checks their numbers. */
#include "base/error.h"
#include "world/riding.h"

#include <string.h>

static const float never = 5e6f; /* frames: past any clip's end */

void amble_act_defaults(amble_act_desc *desc, size_t size) {
    amble_act_desc defaults = {.direction = AMBLE_UNSET,
                               .angle = AMBLE_UNSET,
                               .turn_seconds = 0.12f,
                               .exit = AMBLE_UNSET,
                               .fade_in = AMBLE_UNSET,
                               .fade_out = AMBLE_UNSET,
                               .rate = 1,
                               .travel = 1,
                               .travel_changes = AMBLE_UNSET,
                               .travel_after = 1,
                               .dash_seconds = 0.12f,
                               .reach = 1,
                               .strike = AMBLE_UNSET};
    amb_sized_write(desc, size, &defaults, sizeof defaults);
}

amble_status amb_find_clip(const amb_character *character, const char *name, amb_cursor *cursor,
                           amble_error *error) {
    if (!name) {
        return amb_fail(error, AMBLE_ERROR_ARGUMENT, "A clip's name is needed.");
    }
    amb_near_names near = {.wanted = name};
    int32_t first = character->state.sets_waiting ? AMB_SLOT_WAITING : 0;
    for (int32_t slot = first + AMB_SLOT_OWN; slot >= first; slot--) {
        const amble_set *set = character->cast.sets[slot];
        int32_t clip = set ? amb_set_find_clip(set, &near) : -1;
        if (clip >= 0) {
            *cursor = (amb_cursor){.rate = amb_natural_rate(&character->cast, slot),
                                   .clip = (uint16_t)clip,
                                   .slot = (uint8_t)slot};
            return AMBLE_OK;
        }
    }
    return amb_near_names_fail(&near, "The character", "clip", error);
}

static amble_status check_numbers(const amble_act_desc *desc, float seconds, amble_error *error) {
    const float any = 1e6f;
    const struct {
        const char *name;
        float value, least, most;
        bool optional;
    } ranges[] = {{"direction", desc->direction, -any, any, true},
                  {"angle", desc->angle, -any, any, true},
                  {"turn_seconds", desc->turn_seconds, 0, 10, false},
                  {"entry", desc->entry, 0, seconds, false},
                  {"exit", desc->exit, 0, any, true},
                  {"fade_in", desc->fade_in, 0, AMB_LONGEST_BLEND, true},
                  {"fade_out", desc->fade_out, 0, AMB_LONGEST_BLEND, true},
                  {"rate", desc->rate, 0.01f, 100, false},
                  {"travel", desc->travel, 0, 10, false},
                  {"travel_changes", desc->travel_changes, 0, any, true},
                  {"travel_after", desc->travel_after, 0, 10, false},
                  {"dash", desc->dash, 0, 100, false},
                  {"dash_seconds", desc->dash_seconds, 0.01f, 10, false},
                  {"lunge", desc->lunge, 0, 100, false},
                  {"reach", desc->reach, 0, 100, false},
                  {"strike", desc->strike, 0, any, true}};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        float value = ranges[i].value;
        if (!(value >= ranges[i].least && value <= ranges[i].most) &&
            !(ranges[i].optional && value == AMBLE_UNSET)) {
            return amb_fail(error, isfinite(value) ? AMBLE_ERROR_RANGE : AMBLE_ERROR_NOT_FINITE,
                            "An act's %s must be %g to %g, and this is %g.", ranges[i].name,
                            (double)ranges[i].least, (double)ranges[i].most, (double)value);
        }
    }
    return AMBLE_OK;
}

/* The frame of a marker if one is named, or else of a time if that is set. False for an unknown marker. */
static bool find_frame(const amb_cast *cast, amb_cursor cursor, const char *marker, float seconds,
                       float *frame, amble_error *error) {
    seconds = marker ? amble_set_find_marker(cast->sets[cursor.slot], cursor.clip, marker, error) : seconds;
    if (seconds >= 0 && seconds != AMBLE_UNSET) {
        *frame = amb_min(seconds * amb_cursor_clip(cast, cursor)->frames_per_second, never);
    }
    return seconds >= 0;
}

static amble_status plan(const amb_character *character, const amble_act_desc *desc, amb_act *act,
                         amble_error *error) {
    const amb_cast *cast = &character->cast;
    amb_cursor cursor = act->cursor;
    const amb_clip *clip = amb_cursor_clip(cast, cursor);
    if (desc->mirrored && amb_clip_images(clip) == 1) {
        return amb_fail(error, AMBLE_ERROR_RANGE, "\"%.200s\" was baked without its mirror image.",
                        clip->name);
    }
    cursor.frame = amb_min(desc->entry * clip->frames_per_second, (float)amb_clip_span(clip));
    cursor.rate *= desc->rate;
    cursor.flags = (desc->mirrored ? AMB_CURSOR_MIRRORED : 0) |
                   (desc->hold && amb_clip_loops(clip) ? 0 : AMB_CURSOR_ONCE);
    float blend = character->state.tuning.blend;
    *act = (amb_act){.cursor = cursor,
                     .heading = desc->direction == AMBLE_UNSET ? 0 : amb_wrap(desc->direction),
                     .angle = desc->angle == AMBLE_UNSET ? amb_loop_direction(cast, cursor)
                                                         : amb_wrap(desc->angle),
                     .turn_seconds = desc->turn_seconds,
                     .exit = (float)amb_clip_span(clip),
                     .fade_in = desc->fade_in == AMBLE_UNSET ? blend : desc->fade_in,
                     .fade_out = desc->fade_out == AMBLE_UNSET ? blend : desc->fade_out,
                     .travel = desc->travel,
                     .travel_changes = never,
                     .travel_after = desc->travel_after,
                     .dash_seconds = desc->dash > 0 ? desc->dash_seconds : 0,
                     .lunge = desc->lunge,
                     .reach = desc->reach,
                     .dash.value = desc->dash,
                     .acting = AMB_ACTING_SOON,
                     .holds = desc->hold,
                     .has_heading = desc->direction != AMBLE_UNSET};
    find_frame(cast, cursor, NULL, desc->travel_changes, &act->travel_changes, NULL);
    float cancel = amb_clip_cue(clip, "cancel");
    act->exit = cancel >= 0 ? cancel : act->exit;
    if (!find_frame(cast, cursor, desc->exit_marker, desc->exit, &act->exit, error)) {
        return AMBLE_ERROR_NOT_FOUND;
    }
    act->strike = amb_min(act->exit, (float)amb_clip_span(clip));
    return find_frame(cast, cursor, desc->strike_marker, desc->strike, &act->strike, error)
               ? AMBLE_OK
               : AMBLE_ERROR_NOT_FOUND;
}

static bool is_taken(const amb_character *character) {
    const amb_drive *drive = &character->state.mover.drive;
    return (drive->taken && amb_seating_of(character) == AMB_AFOOT) ||
           amb_feat_commits(drive, &character->cast);
}

void amb_say_refused_act(amb_character *character) {
    amb_ride *ride = &character->body->state.ride;
    const amble_set *set = ride->refused_slot > 0 && ride->refused_slot <= AMB_SLOTS
                               ? character->cast.sets[ride->refused_slot - 1]
                               : NULL;
    if (ride->refused_slot) {
        amb_happen(&character->happenings, (amb_happening){.subject = AMBLE_SUBJECT_ACT,
                                                           .kind = AMBLE_EVENT_FAILED,
                                                           .reason = AMBLE_REASON_SEATED,
                                                           .word = set && ride->refused_clip < set->clip_count
                                                                       ? set->clips[ride->refused_clip].name
                                                                       : ""});
        ride->refused_slot = 0;
        ride->refused_clip = 0;
    }
}

static void replace_act(amb_character *character, amb_act act) {
    amb_state *state = &character->state;
    if (amb_seating_of(character) != AMB_AFOOT) {
        character->body->state.ride.refused_slot = (uint8_t)(act.cursor.slot + 1);
        character->body->state.ride.refused_clip = act.cursor.clip;
        return;
    }
    amb_drive *drive = &state->mover.drive;
    amb_act_cut(drive, AMBLE_REASON_REPLACED);
    act.cut = drive->act.cut;
    act.cut_clip = drive->act.cut_clip;
    act.cut_slot = drive->act.cut_slot;
    act.cut_frame = drive->act.cut_frame;
    act.cut_action = drive->act.cut_action;
    drive->act = act;
    state->target_id = 0;
}

amble_status amble_act(amble_world *world, amble_id id, const amble_act_desc *desc, amble_error *error) {
    amble_act_desc given;
    amble_act_defaults(&given, sizeof given);
    amble_status status = AMBLE_ERROR_ARGUMENT;
    amb_character *character =
        amb_sized_read(&given, sizeof given, desc) ? amb_find_between_steps(world, id, &status) : NULL;
    if (!character || (given.target && !amb_find_any(world, given.target, &status))) {
        return amb_fail_plainly(error, status);
    }
    if (is_taken(character)) {
        return amb_fail_plainly(error, AMBLE_ERROR_BUSY);
    }
    amb_act act = {0};
    status = amb_find_clip(character, given.clip, &act.cursor, error);
    status =
        status == AMBLE_OK
            ? check_numbers(&given, amb_clip_seconds(amb_cursor_clip(&character->cast, act.cursor)), error)
            : status;
    status = status == AMBLE_OK ? plan(character, &given, &act, error) : status;
    if (status == AMBLE_OK) {
        replace_act(character, act);
        character->state.target_id = given.target;
        amb_enrol(world, character);
    }
    return status;
}

void amb_follow_target(const amble_world *world, amb_state *state) {
    amb_act *act = &state->mover.drive.act;
    amble_status status;
    const amb_character *target =
        act->acting != AMB_ACTING_NOT ? amb_find_any(world, state->target_id, &status) : NULL;
    state->target = target ? target->state.place : state->target;
    state->target_id = target ? state->target_id : 0;
    act->has_target |= target != NULL;
}

amble_status amble_act_target(amble_world *world, amble_id id, amble_point target) {
    amble_status status;
    amb_character *character = amb_find(world, id, &status);
    status = character ? amb_place_check(target, 0) : status;
    if (character && status == AMBLE_OK && character->state.mover.drive.act.acting != AMB_ACTING_NOT) {
        character->state.target = target;
        character->state.target_id = 0;
        character->state.mover.drive.act.has_target = true;
    }
    return status;
}

amble_status amble_stop_act(amble_world *world, amble_id id) {
    amble_status status;
    amb_character *character = amb_find_between_steps(world, id, &status);
    amb_drive *drive = character ? &character->state.mover.drive : NULL;
    if (drive && amb_feat_commits(drive, &character->cast)) {
        drive->feat.refused = AMBLE_REASON_BUSY;
        drive->feat.refused_action = drive->feat.action;
    } else if (drive && !drive->taken) {
        amb_act_cut(drive, AMBLE_REASON_CANCELLED);
    }
    return status;
}

amble_status amble_rest(amble_world *world, amble_id id) {
    amble_status status;
    const amb_character *character = amb_find_between_steps(world, id, &status);
    return character ? amble_teleport(world, id, character->state.place, character->state.mover.facing, false)
                     : status;
}

static amble_status gather_mix(const amb_character *character, const amble_clip_weight *clips, int32_t count,
                               amb_mix *mix, amble_error *error) {
    const amb_cast *cast = &character->cast;
    float total = 0;
    for (mix->count = 0; mix->count < count; mix->count++) {
        amb_ingredient *next = &mix->ingredients[mix->count];
        *next = (amb_ingredient){.weight = clips[mix->count].weight};
        amble_status status = amb_find_clip(character, clips[mix->count].clip, &next->cursor, error);
        if (status != AMBLE_OK) {
            return status;
        }
        if (!(next->weight >= 0 && next->weight <= 1e6f)) {
            return amb_fail(error, isfinite(next->weight) ? AMBLE_ERROR_RANGE : AMBLE_ERROR_NOT_FINITE,
                            "A clip's weight must be 0 to a million.");
        }
        for (const amb_ingredient *other = mix->ingredients; other < next; other++) {
            if (amb_same_clip(other->cursor, next->cursor) ||
                amb_clip_loops(amb_cursor_clip(cast, other->cursor)) !=
                    amb_clip_loops(amb_cursor_clip(cast, next->cursor))) {
                return amb_fail(
                    error, AMBLE_ERROR_RANGE,
                    "\"%.200s\" is named twice, or is not a loop or a one-shot as the others are.",
                    clips[mix->count].clip);
            }
        }
        total += next->weight;
    }
    for (int32_t i = 0; total > 0 && i < count; i++) {
        mix->ingredients[i].weight /= total;
    }
    return total > 0 ? AMBLE_OK
                     : amb_fail(error, AMBLE_ERROR_RANGE, "At least one of the clips needs a weight.");
}

/* Loops ease into any others. One-shots have a beginning, so they go on only while one of them is named. */
static bool can_ease_into(const amb_cast *cast, const amb_act *act, const amb_mix *mix) {
    amb_cursor first = mix->ingredients[0].cursor;
    bool loops = amb_clip_loops(amb_cursor_clip(cast, first));
    if (!act->mixes || first.slot / AMB_SLOT_PAIR != act->cursor.slot / AMB_SLOT_PAIR ||
        loops != amb_clip_loops(amb_cursor_clip(cast, act->cursor))) {
        return false;
    }
    amb_mix playing;
    amb_mix_split(cast, &act->cursor, &playing);
    bool shared = false;
    for (int32_t i = 0; i < mix->count; i++) {
        shared = shared || amb_mix_find(&playing, mix->ingredients[i].cursor) >= 0;
    }
    return loops || shared;
}

amble_status amble_play_clips(amble_world *world, amble_id id, const amble_clip_weight *clips, int32_t count,
                              amble_error *error) {
    amble_status status = AMBLE_ERROR_ARGUMENT;
    amb_character *character = clips ? amb_find_between_steps(world, id, &status) : NULL;
    if (!character) {
        return amb_fail_plainly(error, status);
    }
    if (is_taken(character)) {
        return amb_fail_plainly(error, AMBLE_ERROR_BUSY);
    }
    if (count < 1 || count > AMBLE_MOST_MIXED) {
        return amb_fail(error, AMBLE_ERROR_RANGE, "1 to %d clips can play as one, and this is %d.",
                        AMBLE_MOST_MIXED, (int)count);
    }
    amb_mix mix;
    status = gather_mix(character, clips, count, &mix, error);
    if (status != AMBLE_OK) {
        return status;
    }
    const amb_cast *cast = &character->cast;
    amb_act *act = &character->state.mover.drive.act;
    amb_cursor cursor = amb_mix_join(cast, &mix);
    if (can_ease_into(cast, act, &mix)) {
        act->cursor = cursor;
    } else {
        float blend = character->state.tuning.blend;
        replace_act(character, (amb_act){.cursor = cursor,
                                         .fade_in = blend,
                                         .fade_out = blend,
                                         .travel = 1,
                                         .acting = AMB_ACTING_SOON,
                                         .holds = true,
                                         .mixes = true});
    }
    return AMBLE_OK;
}
