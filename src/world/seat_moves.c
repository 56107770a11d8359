/* Moves from the seat: finding their clips, keeping their time, and saying how they go. */
#include "base/error.h"
#include "world/riding.h"

#include <stdio.h>
#include <string.h>

void amble_seat_move_defaults(amble_seat_move_desc *desc, size_t size) {
    amb_sized_write(desc, size, &(amble_seat_move_desc){.side = AMBLE_SIDE_RIGHT}, sizeof *desc);
}

static size_t name_length(const amb_clip *clip) {
    return strcspn(clip->name, " ");
}

static bool is_named(const amb_clip *clip, const char *name, size_t length) {
    return clip->kind == AMBLE_KIND_SEATED && name_length(clip) == length &&
           !strncmp(clip->name, name, length);
}

/* One that somebody made comes before one that stands in, and the character's own before the shared. */
static bool find_move(const amb_cast *cast, const char *name, int32_t side, amb_seat_move *move) {
    int32_t best = 0;
    for (int32_t slot = AMB_SLOT_OWN; slot >= AMB_SLOT_SHARED; slot--) {
        const amble_set *set = cast->sets[slot];
        for (int32_t i = 0; set && i < set->clip_count; i++) {
            const amb_clip *clip = &set->clips[i];
            bool mirrored = clip->seated.limb % AMB_SIDES != side;
            int32_t rank = 1 + !(clip->flags & AMB_CLIP_STANDS_IN);
            if (is_named(clip, name, strlen(name)) && (!mirrored || amb_clip_images(clip) == 2) &&
                rank > best) {
                best = rank;
                *move = (amb_seat_move){.clip = (uint16_t)i,
                                        .slot = (uint8_t)slot,
                                        .mirrored = mirrored,
                                        .on = true,
                                        .limb = (uint8_t)(clip->seated.limb ^ mirrored)};
            }
        }
    }
    return best > 0;
}

static amble_status refuse_move(const amb_cast *cast, const char *name, amble_error *error) {
    char list[AMBLE_MESSAGE_SIZE / 2] = "";
    size_t length = 0;
    for (size_t slot = 0; slot < AMB_SLOT_PAIR; slot++) {
        const amble_set *set = cast->sets[slot];
        for (int32_t i = 0; set && i < set->clip_count && length < sizeof list - 2 * (size_t)AMB_MOVE_NAME;
             i++) {
            char word[AMB_MOVE_NAME + 4];
            (void)snprintf(word, sizeof word, "\"%.*s\"",
                           amb_min_int((int32_t)name_length(&set->clips[i]), AMB_MOVE_NAME),
                           set->clips[i].name);
            if (set->clips[i].kind == AMBLE_KIND_SEATED && !strstr(list, word)) {
                length +=
                    (size_t)snprintf(list + length, sizeof list - length, "%s%s", length ? ", " : "", word);
            }
        }
    }
    return length ? amb_fail(error, AMBLE_ERROR_NOT_FOUND,
                             "The character has no move \"%.200s\" on that side; it has %s.", name, list)
                  : amb_fail(error, AMBLE_ERROR_UNSUPPORTED,
                             "The character's sets have no move from the seat; bake one with the kind "
                             "\"seated\", or with `fill`.");
}

void amb_seat_move_cut(amb_ride *ride, amble_reason reason) {
    if (ride->move.started) {
        memcpy(ride->cut_name, ride->move_name, sizeof ride->cut_name);
        ride->cut_move = (uint8_t)reason;
        ride->cut_limb = ride->move.limb;
    }
    if (ride->move.on) {
        amb_move_let_go(ride);
    }
}

static amb_ride *find_ride(const amble_world *world, amble_id id, amble_status *status) {
    const amb_character *character = amb_find_humanoid(world, id, status);
    *status = character && amb_seating_of(character) != AMB_SEATED ? AMBLE_ERROR_NOT_SEATED : *status;
    return character && *status == AMBLE_OK ? &character->body->state.ride : NULL;
}

amble_status amble_seat_move(amble_world *world, amble_id id, const amble_seat_move_desc *desc,
                             amble_error *error) {
    amble_seat_move_desc given = {.side = AMBLE_SIDE_RIGHT};
    amble_status status = AMBLE_ERROR_ARGUMENT;
    amb_ride *ride =
        amb_sized_read(&given, sizeof given, desc) && given.move ? find_ride(world, id, &status) : NULL;
    status = ride && given.has_target ? amb_place_check(given.target, 0) : status;
    status = ride && (uint32_t)given.side > AMBLE_SIDE_RIGHT ? AMBLE_ERROR_RANGE : status;
    if (!ride || status != AMBLE_OK) {
        return amb_fail_plainly(error, status);
    }
    const amb_cast *cast = &amb_find(world, id, &status)->cast;
    amb_seat_move move;
    if (!find_move(cast, given.move, given.side, &move)) {
        return refuse_move(cast, given.move, error);
    }
    amb_seat_move_cut(ride, AMBLE_REASON_REPLACED);
    ride->move = move;
    ride->move.has_target = given.has_target;
    ride->move_set_id = cast->sets[move.slot]->id;
    ride->target = given.has_target ? given.target : (amble_point){0};
    memset(ride->move_name, 0, sizeof ride->move_name);
    amb_copy_name(ride->move_name, sizeof ride->move_name, given.move);
    return AMBLE_OK;
}

amble_status amble_seat_move_target(amble_world *world, amble_id id, amble_point target) {
    amble_status status;
    amb_ride *ride = find_ride(world, id, &status);
    status = ride ? amb_place_check(target, 0) : status;
    if (ride && status == AMBLE_OK && ride->move.on) {
        ride->target = target;
        ride->move.has_target = true;
    }
    return status;
}

amble_status amble_stop_seat_move(amble_world *world, amble_id id) {
    amble_status status;
    amb_ride *ride = find_ride(world, id, &status);
    if (ride) {
        amb_seat_move_cut(ride, AMBLE_REASON_CANCELLED);
    }
    return status;
}

static void say(amb_character *character, amble_event_kind kind, amble_reason reason, float amount) {
    const amb_ride *ride = &character->body->state.ride;
    amb_happen(&character->happenings, (amb_happening){.subject = AMBLE_SUBJECT_SEAT_MOVE,
                                                       .kind = (uint8_t)kind,
                                                       .reason = (uint8_t)reason,
                                                       .limb = ride->move.limb,
                                                       .word = ride->move_name,
                                                       .amount = amount});
}

void amb_seat_move_say_cut(amb_character *character) {
    amb_ride *ride = &character->body->state.ride;
    if (ride->cut_move) {
        amb_happen(&character->happenings, (amb_happening){.subject = AMBLE_SUBJECT_SEAT_MOVE,
                                                           .kind = AMBLE_EVENT_FAILED,
                                                           .reason = ride->cut_move,
                                                           .limb = ride->cut_limb,
                                                           .word = ride->cut_name});
        ride->cut_move = ride->cut_limb = 0;
    }
}

/* Seconds into the move, or below 0 if it has no such marker. */
static float time_of(const amb_moving *now, const char *marker) {
    const amb_clip *clip = amb_cursor_clip(now->cast, now->cursor);
    return amb_clip_cue(clip, marker) / (clip->frames_per_second * now->cursor.rate);
}

static bool comes_to(const amb_seat_move *move, float seconds) {
    return seconds >= 0 && move->seconds >= seconds && (move->before < seconds || move->before == 0);
}

bool amb_seat_move_advance(const amble_world *world, amb_character *character, amb_moving *now) {
    const amb_cast *cast = &character->cast;
    amb_ride *ride = &character->body->state.ride;
    amb_seat_move *move = &ride->move;
    const amble_set *set = cast->sets[move->slot];
    if (move->on && !(set && set->id == ride->move_set_id && move->clip < set->clip_count)) {
        amb_seat_move_cut(ride, AMBLE_REASON_REPLACED);
        amb_seat_move_say_cut(character);
    }
    amb_move_fade(ride, amb_pace_of(cast->build), world->seconds);
    if (!move->on || !set) {
        return false;
    }
    if (!move->started) {
        say(character, AMBLE_EVENT_STARTED, AMBLE_REASON_NONE, 0);
        move->started = true;
    }
    amb_cursor cursor = {.rate = amb_natural_rate(cast, move->slot),
                         .clip = move->clip,
                         .slot = move->slot,
                         .flags = AMB_CURSOR_ONCE | (move->mirrored ? AMB_CURSOR_MIRRORED : 0)};
    move->before = move->seconds;
    move->seconds += world->seconds;
    *now = (amb_moving){
        .cast = cast, .cursor = amb_cursor_after(cast, cursor, move->seconds), .seconds = world->seconds};
    now->target = vec3_limit(
        quat_rotate(quat_inverse(ride->seat.rotation), point_sub(ride->target, ride->seat.position)), 1e4f);
    now->strike = time_of(now, "contact");
    now->release = time_of(now, "release");
    now->close = time_of(now, "close");
    now->strikes = comes_to(move, now->strike);
    return true;
}

void amb_seat_move_finish(amb_character *character, const amb_moving *now, const amb_rider *rider) {
    amb_ride *ride = &character->body->state.ride;
    amb_seat_move *move = &ride->move;
    amble_vec3 end = rider->joints.positions[amb_limb_root(move->limb) + 2];
    amble_vec3 point = quat_rotate(ride->seat.rotation, end);
    ride->velocity = move->before > 0 ? vec3_add_scaled(ride->feel.velocity, vec3_sub(point, ride->point),
                                                        1 / now->seconds)
                                      : ride->feel.velocity;
    ride->point = point;
    if (now->strikes) {
        say(character, AMBLE_EVENT_CONTACT,
            move->has_target && !move->in_range ? AMBLE_REASON_OUT_OF_RANGE : AMBLE_REASON_NONE,
            move->has_target ? vec3_distance(end, now->target) : 0);
    }
    if (comes_to(move, now->release)) {
        say(character, AMBLE_EVENT_RELEASE, AMBLE_REASON_NONE, 0);
    }
    if (amb_cursor_seconds_left(now->cast, now->cursor) <= 0) {
        say(character, AMBLE_EVENT_DONE, AMBLE_REASON_NONE, move->seconds);
        amb_move_let_go(ride);
    }
}
