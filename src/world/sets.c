/* Changing a character's sets in play. The old ones move to the leaving slots, and stay while anything shows
 * one of their clips. */
#include "world/world.h"

typedef void (*visitor)(void *user, uint8_t *slot, uint16_t clip);

static void visit_cursor(amb_cursor *cursor, visitor visit, void *user) {
    visit(user, &cursor->slot, cursor->clip);
    for (size_t i = 0; i + 1 < AMBLE_MOST_MIXED; i++) {
        if (cursor->partners[i].marks) {
            visit(user, &cursor->partners[i].slot, cursor->partners[i].clip);
        }
    }
}

void amb_each_clip(amb_state *state, amb_layers *layers, visitor visit, void *user) {
    amb_drive *drive = &state->mover.drive;
    visit_cursor(&drive->playback.cursor, visit, user);
    for (int32_t i = 0; i < drive->playback.blend_count; i++) {
        visit_cursor(&drive->playback.blends[i].from, visit, user);
        visit_cursor(&drive->playback.blends[i].to, visit, user);
    }
    if (drive->act.acting != AMB_ACTING_NOT) {
        visit_cursor(&drive->act.cursor, visit, user);
    }
    if (drive->feat.phase != AMB_FEAT_NONE) {
        visit(user, &drive->feat.fitting.slot, drive->feat.fitting.clip);
    }
    if (drive->act.cut && !drive->act.cut_action) {
        visit(user, &drive->act.cut_slot, drive->act.cut_clip);
    }
    for (size_t i = 0; layers && i < AMB_MOST_GESTURES; i++) {
        amb_gesture *gesture = &layers->gestures[i];
        if (gesture->flags) {
            visit(user, &gesture->slot, gesture->clip);
        }
    }
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it is a visitor */
static void note_leaving(void *leaving, uint8_t *slot, uint16_t clip) {
    (void)clip;
    *(bool *)leaving |= *slot >= AMB_SLOT_LEAVING && *slot < AMB_SLOT_WAITING;
}

static void move_on(void *user, uint8_t *slot, uint16_t clip) {
    (void)user;
    (void)clip;
    if (*slot != AMB_SLOT_NONE) {
        *slot = (uint8_t)(*slot < AMB_SLOT_PAIR ? *slot + AMB_SLOT_LEAVING : *slot - AMB_SLOT_WAITING);
    }
}

void amb_change_sets(const amble_world *world, amb_character *character) {
    amb_state *state = &character->state;
    if (!(state->sets_waiting || state->set_ids[AMB_SLOT_LEAVING] || state->set_ids[AMB_SLOT_LEAVING + 1])) {
        return;
    }
    bool leaving = false;
    amb_each_clip(state, character->layers, note_leaving, &leaving);
    if (leaving) {
        return;
    }
    for (size_t slot = 0; slot < AMB_SLOT_PAIR; slot++) {
        state->set_ids[AMB_SLOT_LEAVING + slot] = state->sets_waiting ? state->set_ids[slot] : 0;
        state->set_ids[slot] = state->set_ids[state->sets_waiting ? AMB_SLOT_WAITING + slot : slot];
        state->set_ids[AMB_SLOT_WAITING + slot] = 0;
    }
    if (state->sets_waiting) {
        amb_each_clip(state, character->layers, move_on, NULL);
        state->mover.drive.goal.loop = AMB_CURSOR_STILL;
        state->said_limited = 0;
        if (state->set_ids[AMB_SLOT_SHARED] || state->set_ids[AMB_SLOT_OWN]) {
            amb_happen(&character->happenings, (amb_happening){.kind = AMBLE_EVENT_READY});
        }
    }
    state->sets_waiting = false;
    amb_resolve(world, state, &character->cast);
    amb_blend_cache_empty(&world->caches[character - world->characters]);
}
