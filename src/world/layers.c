/* What the layers share: their clocks, their checks, and reading them back. */
#include "world/layers.h"

#include "base/error.h"

_Static_assert(sizeof(amb_layers) == 3 * 24 + 80 + 40 + 4 * 56 + 12, "the layers have no padding");

/* Seconds. A roll tucks in at once, so the layers must be quick to leave it. */
static const float quickest_yield = 0.05f, slowest_yield = 0.15f;
static const float yield_back = 0.3f;

static bool act_has_body(const amb_drive *drive) {
    return (drive->taken && drive->taken != AMB_TAKEN_SEATED) ||
           (drive->act.acting == AMB_ACTING_NOW && !drive->act.mixes);
}

void amb_layers_wake(amb_character *character) {
    amb_layers *layers = character->layers;
    if (!layers->any) {
        amb_fade_to(&layers->acting, act_has_body(&character->state.mover.drive), 0);
        layers->acting.gap = 0;
        layers->any = true;
    }
}

bool amb_layers_take(amble_world *world, amb_character *character) {
    character->layers =
        character->layers ? character->layers : amb_allocate(&world->arena, 1, sizeof *character->layers);
    return character->layers != NULL;
}

void amb_layers_tick(amb_character *character) {
    const amb_drive *drive = &character->state.mover.drive;
    amb_fade *acting = &character->layers->acting;
    bool acts = act_has_body(drive);
    amb_fade_to(acting, acts,
                acts ? amb_clamp(drive->act.fade_in, quickest_yield, slowest_yield) : yield_back);
    amb_ease_advance(&acting->ease, AMB_TICK);
    amb_gestures_tick(character);
}

/* Returns whether it is still on. */
static bool step_sight(amb_sight *sight, float seconds) {
    amb_ease_advance(&sight->fade.ease, seconds);
    amb_ease_advance(&sight->ease, seconds);
    return !amb_fade_is_over(sight->fade);
}

void amb_layers_step(amb_layers *layers, float seconds) {
    if (!step_sight(&layers->aim.sight, seconds)) {
        layers->aim = (amb_aim){0};
    }
    if (!step_sight(&layers->look, seconds)) {
        layers->look = (amb_sight){0};
    }
    uint32_t flags = layers->gestures[0].flags | layers->aim.sight.flags | layers->look.flags;
    for (amb_reach *reach = layers->reaches; reach < layers->reaches + AMB_LIMBS; reach++) {
        amb_ease_advance(&reach->fade.ease, seconds);
        amb_ease_advance(&reach->turning.ease, seconds);
        amb_ease_advance(&reach->ease, seconds);
        *reach = amb_fade_is_over(reach->fade) ? (amb_reach){0} : *reach;
        flags |= reach->flags;
    }
    if (!flags) {
        *layers = (amb_layers){0};
    }
}

static void leave_behind(amble_vec3 *point, bool in_world, amble_vec3 moved) {
    *point = in_world ? vec3_limit(vec3_sub(*point, moved), 2 * AMB_FURTHEST_TARGET) : *point;
}

void amb_layers_leave_behind(amb_layers *layers, amble_vec3 moved) {
    if (!layers) {
        return;
    }
    leave_behind(&layers->aim.sight.target, layers->aim.sight.flags & AMB_SIGHT_ON_POINT, moved);
    leave_behind(&layers->look.target, layers->look.flags & AMB_SIGHT_ON_POINT, moved);
    for (amb_reach *reach = layers->reaches; reach < layers->reaches + AMB_LIMBS; reach++) {
        leave_behind(&reach->position, reach->flags & AMB_REACH_IN_WORLD, moved);
    }
}

static bool is_near(amble_vec3 point) {
    return vec3_length(point) < 3 * AMB_FURTHEST_TARGET;
}

static bool gesture_is_sound(const amb_gesture *gesture, const amb_cast *cast) {
    const amb_clip *clip = amb_cursor_clip(cast, (amb_cursor){.slot = gesture->slot, .clip = gesture->clip});
    return clip && gesture->frame >= 0 && gesture->frame < 1e7f && gesture->rate > 0 &&
           gesture->rate < 1e4f && gesture->mask >= AMBLE_ROLE_SPINE &&
           gesture->mask <= AMBLE_ROLE_RIGHT_HAND &&
           (!(gesture->flags & AMB_GESTURE_MIRRORED) || amb_clip_images(clip) == 2);
}

bool amb_layers_are_sound(const amb_layers *layers, const amb_cast *cast) {
    const amb_aim *aim = &layers->aim;
    bool sound = is_near(aim->sight.target) && is_near(aim->origin) && is_near(layers->look.target) &&
                 amb_anchor_check(cast->rig, aim->anchor) == AMBLE_OK &&
                 amb_anchor_carrier(cast->rig, aim->anchor) < AMBLE_AIM_ROLES;
    for (size_t i = 0; i < AMB_MOST_GESTURES; i++) {
        sound = sound && (!layers->gestures[i].flags || gesture_is_sound(&layers->gestures[i], cast));
    }
    for (const amb_reach *reach = layers->reaches; reach < layers->reaches + AMB_LIMBS; reach++) {
        sound = sound && is_near(reach->position) && amb_anchor_check(cast->rig, reach->anchor) == AMBLE_OK;
    }
    return sound;
}

amble_status amb_check_ranges(const amb_range *ranges, size_t count, const char *owner, amble_error *error) {
    for (const amb_range *range = ranges; range < ranges + count; range++) {
        if (!(range->value >= range->least && range->value <= range->most)) {
            return amb_fail(error, isfinite(range->value) ? AMBLE_ERROR_RANGE : AMBLE_ERROR_NOT_FINITE,
                            "%s %s must be %g to %g, and this is %g.", owner, range->name,
                            (double)range->least, (double)range->most, (double)range->value);
        }
    }
    return AMBLE_OK;
}

amble_status amb_take_point(const amb_state *state, amble_point point, amble_vec3 *taken,
                            amble_error *error) {
    amble_status status = amb_place_check(point, 0);
    *taken = status == AMBLE_OK ? point_sub(point, state->place) : VEC3_ZERO;
    status = vec3_length(*taken) > AMB_FURTHEST_TARGET ? AMBLE_ERROR_RANGE : status;
    return status == AMBLE_OK
               ? status
               : amb_fail(error, status, "A point must be finite, and within 1,000 km of the character.");
}

amble_status amb_take_prop(const amb_character *character, const amble_prop *prop, amb_anchor *anchor,
                           amb_frame *frame, amble_error *error) {
    amble_status status = amb_prop_take(character->cast.rig, prop, anchor, frame);
    if (status == AMBLE_ERROR_NOT_FOUND) {
        return amb_fail(error, status, "The prop is on %s, which the rig lacks.",
                        amble_role_name(prop->index));
    }
    return status == AMBLE_OK
               ? status
               : amb_fail(error, status,
                          "A prop must be on the character, a role or one of the rig's joints, "
                          "with a finite rotation and an offset of up to 1,000 m.");
}

amb_character *amb_find_layered(amble_world *world, amble_id id, void *given, size_t size, const void *desc,
                                amble_status *status, amble_error *error) {
    *status = AMBLE_ERROR_ARGUMENT;
    amb_character *character =
        amb_sized_read(given, size, desc) ? amb_find_between_steps(world, id, status) : NULL;
    if (!character) {
        amb_fail_plainly(error, *status);
    }
    if (character && character->cast.creature) {
        *status = amb_rig_need_humanoid(character->cast.rig, "A gesture, an aim, a look or a goal", error);
        return NULL;
    }
    if (character && !amb_layers_take(world, character)) {
        *status = amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return NULL;
    }
    return character;
}

amb_character *amb_find_stopped(const amble_world *world, amble_id id, float fade, amble_status *status) {
    amb_character *character = amb_find_between_steps(world, id, status);
    if (character && fade != AMBLE_UNSET) {
        *status = amb_check_ranges(&(amb_range){"", fade, 0, AMB_LONGEST_BLEND}, 1, "", NULL);
    }
    return character && *status == AMBLE_OK && character->layers ? character : NULL;
}

void amb_fade_out(amb_fade *fade, float seconds) {
    float last = amb_min(amb_ease_seconds(fade->ease.length), AMB_LONGEST_BLEND);
    amb_fade_to(fade, 0, seconds == AMBLE_UNSET ? last : seconds);
}

amble_status amble_get_layers(const amble_world *world, amble_id id, amble_layers *layers, size_t size) {
    amb_instant now;
    amble_status status = layers ? amb_find_instant(world, id, NULL, &now) : AMBLE_ERROR_ARGUMENT;
    if (status != AMBLE_OK) {
        return status;
    }
    amb_layering at = amb_layering_at(world, &now);
    const amb_layers *on = at.layers;
    amble_layers read = {.gesture = "",
                         .aim_weight = amb_layer_weight(&at, on->aim.sight.fade, on->aim.sight.flags),
                         .look_weight = amb_layer_weight(&at, on->look.fade, on->look.flags)};
    for (const amb_gesture *gesture = on->gestures; gesture < on->gestures + AMB_MOST_GESTURES; gesture++) {
        if (gesture->flags && !(gesture->flags & AMB_GESTURE_LEAVING)) {
            amb_cursor cursor = amb_gesture_cursor(at.cast, gesture, gesture->started ? at.tick_back : 0);
            const amb_clip *clip = amb_cursor_clip(at.cast, cursor);
            read.gesture = clip->name;
            read.gesture_seconds = cursor.frame / clip->frames_per_second;
            read.gesture_weight = amb_gesture_weight(&at, gesture);
        }
    }
    for (size_t limb = 0; limb < AMB_LIMBS; limb++) {
        read.reach_weights[limb] = amb_layer_weight(&at, on->reaches[limb].fade, on->reaches[limb].flags);
    }
    amb_sized_write(layers, size, &read, sizeof read);
    return AMBLE_OK;
}
