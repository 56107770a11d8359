/* A hash finds damage, but not a state that was made up: none of those may lead outside an array. */
#include "world/layers.h"

#include <string.h>

static const float largest_value = 1e7f; /* of any float in a sound state */

typedef struct audit {
    const amb_cast *cast;
    uint8_t slots; /* that may be named */
    bool sound;
} audit;

/* NOLINTNEXTLINE(readability-non-const-parameter): it is a visitor */
static void audit_clip(void *user, uint8_t *slot, uint16_t clip) {
    audit *so_far = user;
    const amble_set *set = *slot < so_far->slots ? so_far->cast->sets[*slot] : NULL;
    so_far->sound = so_far->sound && (*slot == AMB_SLOT_NONE || (set && clip < set->clip_count));
}

static bool waits(uint8_t slot) {
    return slot >= AMB_SLOT_WAITING && slot != AMB_SLOT_NONE;
}

/* Once its clips are known to be there. Sets that wait can be replaced, so nothing that plays may name one.
 */
static bool cursor_is_sound(const amb_cast *cast, amb_cursor cursor, bool may_wait) {
    const amb_clip *clip = amb_cursor_clip(cast, cursor);
    bool sound = cursor.rate > 0 && (may_wait || !waits(cursor.slot)) &&
                 (!clip || (cursor.frame >= 0 && cursor.frame <= (float)clip->frame_count &&
                            (!(cursor.flags & AMB_CURSOR_MIRRORED) || amb_clip_images(clip) == 2)));
    for (size_t i = 0; sound && i + 1 < AMBLE_MOST_MIXED; i++) {
        amb_partner partner = cursor.partners[i];
        sound = !partner.marks ||
                (clip && partner.slot != AMB_SLOT_NONE && waits(partner.slot) == waits(cursor.slot) &&
                 partner.weight >= 0 && partner.weight <= 1 &&
                 (!(partner.marks & AMB_PARTNER_MIRRORED) ||
                  amb_clip_images(&cast->sets[partner.slot]->clips[partner.clip]) == 2));
    }
    return sound;
}

/* Whatever takes it for granted that a clip plays must have one. */
static bool choices_are_sound(const amb_drive *drive, const amb_cast *cast) {
    const amb_act *act = &drive->act;
    bool plays = drive->playback.cursor.slot != AMB_SLOT_NONE;
    bool needs_clip = amb_drive_is_overruled(drive) || drive->selector.selection == AMB_SELECTING_TRANSITION;
    return (plays || !needs_clip) && (!act->cut || act->cut_slot < AMB_SLOT_WAITING) &&
           (act->acting == AMB_ACTING_NOT
                ? !act->mixes
                : act->cursor.slot != AMB_SLOT_NONE &&
                      cursor_is_sound(cast, act->cursor, act->acting == AMB_ACTING_SOON));
}

static bool feat_is_sound(const amb_state *state) {
    const amb_feat *feat = &state->mover.drive.feat;
    bool plays = feat->phase >= AMB_FEAT_APPROACHING && feat->phase != AMB_FEAT_HOPPING;
    return feat->phase <= AMB_FEAT_HOPPING && (!plays || feat->fitting.slot != AMB_SLOT_NONE) &&
           amb_place_check(state->object, 0) == AMBLE_OK;
}

bool amb_state_is_sound(amb_state *state, const amb_cast *cast) {
    /* The mover's small counts and flags read as tiny floats. */
    float values[sizeof state->mover / sizeof(float)];
    memcpy(values, &state->mover, sizeof values);
    bool sound = true;
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        sound = sound && fabsf(values[i]) < largest_value;
    }
    const amb_walls *walls = &state->mover.way.walls;
    const amb_drive *drive = &state->mover.drive;
    const amb_playback *playback = &drive->playback;
    sound = sound && amb_tuning_check(&state->tuning) == AMBLE_OK &&
            amb_place_check(state->place, 0) == AMBLE_OK && amb_place_check(state->placed, 0) == AMBLE_OK &&
            amb_place_check((amble_point){.y = state->floor}, 0) == AMBLE_OK && state->mover.jump >= 0 &&
            walls->count <= AMB_MOST_WALLS && walls->felt <= walls->count && drive->lead >= 0 &&
            drive->lead <= AMB_TICK && drive->scale.value > 0 && drive->goal.gait < AMBLE_GAIT_COUNT &&
            playback->blend_count >= 0 && playback->blend_count <= AMB_MOST_BLENDS &&
            drive->stride.value > 0 && drive->taken <= AMB_TAKEN_SEATED &&
            (state->has_body || !drive->taken) && !(state->has_body && cast->creature) &&
            amb_style_is_sound(&drive->style) && drive->fade >= 0 &&
            amb_place_check(state->target, 0) == AMBLE_OK && amb_journey_is_sound(state);
    audit clips = {cast, state->sets_waiting ? AMB_SLOTS : AMB_SLOT_WAITING, sound};
    if (sound) {
        amb_each_clip(state, audit_clip, &clips);
    }
    sound = clips.sound && cursor_is_sound(cast, playback->cursor, false) && choices_are_sound(drive, cast) &&
            feat_is_sound(state) && amb_layers_are_sound(&state->layers, cast);
    for (int32_t i = 0; sound && i < playback->blend_count; i++) {
        const amb_blend *blend = &playback->blends[i];
        sound = cursor_is_sound(cast, blend->from, false) && cursor_is_sound(cast, blend->to, false) &&
                blend->age > 0 && blend->seconds > 0;
    }
    return sound;
}
