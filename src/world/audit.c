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

static bool goal_is_sound(amb_cursor loop, const amb_cast *cast) {
    const amble_set *set = loop.slot < AMB_SLOT_PAIR ? cast->sets[loop.slot] : NULL;
    return !amb_cursor_is_mixed(&loop) &&
           (loop.slot == AMB_SLOT_NONE ||
            (set && loop.clip < set->clip_count && amb_clip_loops(&set->clips[loop.clip]) &&
             amb_cursor_is_sound(cast, loop, false)));
}

/* Whatever takes it for granted that a clip plays must have one. */
static bool choices_are_sound(const amb_drive *drive, const amb_cast *cast) {
    const amb_act *act = &drive->act;
    bool plays = drive->playback.cursor.slot != AMB_SLOT_NONE;
    bool needs_clip = amb_drive_is_overruled(drive) || drive->selector.selection == AMB_SELECTING_TRANSITION;
    return goal_is_sound(drive->goal.loop, cast) && (plays || !needs_clip) &&
           (!act->cut || act->cut_slot < AMB_SLOT_WAITING) &&
           (act->acting == AMB_ACTING_NOT
                ? !act->mixes
                : act->cursor.slot != AMB_SLOT_NONE &&
                      amb_cursor_is_sound(cast, act->cursor, act->acting == AMB_ACTING_SOON));
}

static bool feat_is_sound(const amb_state *state) {
    const amb_feat *feat = &state->mover.drive.feat;
    bool plays = feat->phase >= AMB_FEAT_APPROACHING && feat->phase != AMB_FEAT_HOPPING;
    return feat->phase <= AMB_FEAT_HOPPING && (!plays || feat->fitting.slot != AMB_SLOT_NONE) &&
           amb_place_check(state->object, 0) == AMBLE_OK;
}

bool amb_state_is_sound(amb_state *state, amb_layers *layers, const amb_cast *cast) {
    /* The mover's small counts and flags read as tiny floats. */
    float values[sizeof state->mover / sizeof(float)];
    memcpy(values, &state->mover, sizeof values);
    uint32_t wild = 0;
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        wild |= !(fabsf(values[i]) < largest_value);
    }
    bool sound = !wild && state->detail <= AMBLE_DETAIL_STEP_ONLY && state->coarse >= 0 && state->coarse <= 1;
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
        amb_each_clip(state, layers, audit_clip, &clips);
    }
    sound = clips.sound && amb_cursor_is_sound(cast, playback->cursor, false) &&
            choices_are_sound(drive, cast) && feat_is_sound(state) &&
            (!layers || amb_layers_are_sound(layers, cast));
    for (int32_t i = 0; sound && i < playback->blend_count; i++) {
        const amb_blend *blend = &playback->blends[i];
        sound = amb_cursor_is_sound(cast, blend->from, false) &&
                amb_cursor_is_sound(cast, blend->to, false) && blend->age > 0 && blend->seconds > 0;
    }
    return sound;
}
