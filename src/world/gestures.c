/* The gesture channel: which clips are on it, and their time. */
#include "base/error.h"
#include "world/layers.h"

#include <string.h>

static const float past_end = 0.27f; /* seconds: the furthest that a pose winds a gesture back */

void amble_gesture_defaults(amble_gesture_desc *desc, size_t size) {
    amble_gesture_desc defaults = {
        .mask = AMBLE_ROLE_SPINE, .rate = 1, .weight = 1, .fade_in = 0.2f, .fade_out = 0.2f};
    amb_sized_write(desc, size, &defaults, sizeof defaults);
}

static bool stays(const amb_gesture *gesture) {
    return gesture->flags && !(gesture->flags & AMB_GESTURE_LEAVING);
}

static void dismiss(amb_gesture *gesture, float seconds) {
    gesture->flags |= AMB_GESTURE_LEAVING;
    amb_fade_to(&gesture->fade, 0, seconds);
}

static void drop(amb_gesture *gestures, size_t index) {
    memmove(gestures + index, gestures + index + 1, (AMB_MOST_GESTURES - 1 - index) * sizeof *gestures);
    gestures[AMB_MOST_GESTURES - 1] = (amb_gesture){0};
}

/* With no room, the faintest of those that are leaving goes at once. If another is leaving too, it takes on
 * that weight, so that what is under both does not flash through. */
static void make_room(amb_gesture *gestures, float seconds) {
    size_t faintest = 0;
    float least = INFINITY;
    for (size_t i = 0; i < AMB_MOST_GESTURES; i++) {
        float weight = amb_fade_weight(gestures[i].fade, 0);
        if (!stays(&gestures[i]) && weight < least) {
            faintest = i;
            least = weight;
        }
    }
    amb_gesture gone = gestures[faintest];
    drop(gestures, faintest);
    for (amb_gesture *heir = gestures; least > 0 && heir->flags; heir++) {
        if (!stays(heir) && !((heir->flags ^ gone.flags) & AMB_GESTURE_HOLDS) && heir->mask == gone.mask) {
            heir->fade = (amb_fade){
                .goal = (int16_t)amb_ease_time(amb_min(amb_fade_weight(heir->fade, 0) + least, 1))};
            amb_fade_to(&heir->fade, 0, seconds);
            least = 0;
        }
    }
}

static bool is_same_hold(const amb_cast *cast, const amb_gesture *a, const amb_gesture *b) {
    return stays(a) && (a->flags & b->flags & AMB_GESTURE_HOLDS) &&
           cast->sets[a->slot] == cast->sets[b->slot] && a->clip == b->clip && a->mask == b->mask &&
           !((a->flags ^ b->flags) & AMB_GESTURE_MIRRORED);
}

static void add(amb_character *character, amb_gesture added, const amble_gesture_desc *desc) {
    amb_gesture *gestures = character->layers->gestures;
    amb_gesture *next = gestures;
    for (amb_gesture *held = gestures; held < gestures + AMB_MOST_GESTURES; held++) {
        if (is_same_hold(&character->cast, held, &added)) {
            held->rate = added.rate;
            held->flags = added.flags;
            held->fade_out = added.fade_out;
            amb_fade_to(&held->fade, desc->weight, desc->fade_in);
            return;
        }
    }
    for (; next < gestures + AMB_MOST_GESTURES && next->flags; next++) {
        if (desc->hold || !(next->flags & AMB_GESTURE_HOLDS)) {
            dismiss(next, desc->fade_in);
        }
    }
    if (next == gestures + AMB_MOST_GESTURES) {
        make_room(gestures, desc->fade_in);
        next--;
    }
    *next = added;
    amb_fade_to(&next->fade, desc->weight, desc->fade_in);
}

static amble_status check(const amble_gesture_desc *desc, const amb_clip *clip, amble_error *error) {
    if (desc->mask < AMBLE_ROLE_SPINE || desc->mask > AMBLE_ROLE_RIGHT_HAND) {
        return amb_fail(
            error, AMBLE_ERROR_RANGE,
            "A gesture's mask must be a role of the upper body, from the spine to the right hand.");
    }
    if (desc->mirrored && amb_clip_images(clip) == 1) {
        return amb_fail(error, AMBLE_ERROR_RANGE, "\"%.200s\" was baked without its mirror image.",
                        clip->name);
    }
    const amb_range ranges[] = {{"entry", desc->entry, 0, amb_clip_seconds(clip)},
                                {"rate", desc->rate, 0.01f, 100},
                                {"weight", desc->weight, 0, 1},
                                {"fade_in", desc->fade_in, 0, AMB_LONGEST_BLEND},
                                {"fade_out", desc->fade_out, 0, AMB_LONGEST_BLEND}};
    return amb_check_ranges(ranges, sizeof ranges / sizeof *ranges, "A gesture's", error);
}

amble_status amble_gesture(amble_world *world, amble_id id, const amble_gesture_desc *desc,
                           amble_error *error) {
    amble_gesture_desc given;
    amble_gesture_defaults(&given, sizeof given);
    amble_status status;
    amb_character *character = amb_find_layered(world, id, &given, sizeof given, desc, &status, error);
    amb_cursor cursor;
    status = character ? amb_find_clip(character, given.clip, &cursor, error) : status;
    if (!character || status != AMBLE_OK) {
        return status;
    }
    const amb_clip *clip = amb_cursor_clip(&character->cast, cursor);
    status = check(&given, clip, error);
    if (status != AMBLE_OK) {
        return status;
    }
    amb_gesture added = {.frame = given.entry * clip->frames_per_second,
                         .rate = cursor.rate * given.rate,
                         .fade_out = amb_ease_time(given.fade_out),
                         .clip = cursor.clip,
                         .slot = cursor.slot,
                         .mask = (uint8_t)given.mask,
                         .flags = (uint8_t)(AMB_LAYER_ON | (given.over_acts ? AMB_LAYER_OVER_ACTS : 0) |
                                            (given.hold ? AMB_GESTURE_HOLDS : 0) |
                                            (given.mirrored ? AMB_GESTURE_MIRRORED : 0) |
                                            (given.leaves_aim ? AMB_GESTURE_LEAVES_AIM : 0))};
    amb_layers_wake(character);
    add(character, added, &given);
    return AMBLE_OK;
}

amble_status amble_stop_gesture(amble_world *world, amble_id id, float fade) {
    amble_status status;
    amb_character *character = amb_find_stopped(world, id, fade, &status);
    for (size_t i = 0; character && i < AMB_MOST_GESTURES; i++) {
        amb_gesture *gesture = &character->layers->gestures[i];
        if (gesture->flags) {
            dismiss(gesture, fade == AMBLE_UNSET ? amb_ease_seconds(gesture->fade_out) : fade);
        }
    }
    return status;
}

void amb_gestures_drop_waiting(amb_layers *layers) {
    for (size_t i = AMB_MOST_GESTURES; i-- > 0;) {
        if (layers->gestures[i].flags && layers->gestures[i].slot >= AMB_SLOT_WAITING) {
            drop(layers->gestures, i);
        }
    }
}

/* By what each is fading to, so that the answer changes on a tick and only once. */
static bool is_drawn(const amb_layers *layers, const amb_gesture *gesture) {
    bool acts = layers->acting.goal > 0;
    bool drawn = gesture->fade.goal > 0 && (!acts || (gesture->flags & AMB_LAYER_OVER_ACTS));
    for (const amb_gesture *over = gesture + 1; drawn && over < layers->gestures + AMB_MOST_GESTURES;
         over++) {
        drawn = !(over->fade.goal == AMB_EASE_SECOND && (!acts || (over->flags & AMB_LAYER_OVER_ACTS)) &&
                  amb_role_is_under(gesture->mask, over->mask));
    }
    return drawn;
}

/* A set that is leaving is kept for as long as anything shows it, so a gesture must let go of it. */
static void follow_sets(const amb_cast *cast, amb_gesture *gesture) {
    if (gesture->slot < AMB_SLOT_LEAVING || gesture->slot >= AMB_SLOT_WAITING) {
        return;
    }
    for (size_t slot = 0; slot < AMB_SLOT_PAIR; slot++) {
        if (cast->sets[slot] == cast->sets[gesture->slot]) {
            gesture->slot = (uint8_t)slot;
            return;
        }
    }
    dismiss(gesture, amb_ease_seconds(gesture->fade_out));
}

static void advance(amb_character *character, amb_gesture *gesture, bool drawn) {
    const amb_cast *cast = &character->cast;
    amb_cursor cursor = amb_gesture_cursor(cast, gesture, 0);
    const amb_clip *clip = amb_cursor_clip(cast, cursor);
    if (drawn) {
        amb_happen_along(&character->happenings, cast, cursor, AMB_TICK, AMBLE_SUBJECT_GESTURE);
    }
    gesture->started = true;
    amb_ease_advance(&gesture->fade.ease, AMB_TICK);
    if (!(cursor.flags & AMB_CURSOR_ONCE)) {
        gesture->frame = amb_cursor_after(cast, cursor, AMB_TICK).frame;
        return;
    }
    float span = (float)amb_clip_span(clip);
    gesture->frame = amb_min(gesture->frame + AMB_TICK * gesture->rate * clip->frames_per_second,
                             span + past_end * gesture->rate * clip->frames_per_second);
}

void amb_gestures_tick(amb_character *character) {
    amb_layers *layers = character->layers;
    for (amb_gesture *gesture = layers->gestures;
         gesture < layers->gestures + AMB_MOST_GESTURES && gesture->flags; gesture++) {
        follow_sets(&character->cast, gesture);
        const amb_clip *clip = &character->cast.sets[gesture->slot]->clips[gesture->clip];
        if (!(gesture->flags & AMB_GESTURE_HOLDS) && gesture->frame >= (float)amb_clip_span(clip) &&
            gesture->started) {
            dismiss(gesture, amb_ease_seconds(gesture->fade_out));
        }
    }
    for (size_t i = 0; i < AMB_MOST_GESTURES && layers->gestures[i].flags; i++) {
        advance(character, &layers->gestures[i], is_drawn(layers, &layers->gestures[i]));
    }
    for (size_t i = AMB_MOST_GESTURES; i-- > 0;) {
        if ((layers->gestures[i].flags & AMB_GESTURE_LEAVING) && amb_fade_is_over(layers->gestures[i].fade)) {
            drop(layers->gestures, i);
        }
    }
}
