#include "physics/doll.h"

#include <string.h>

/* It sleeps when no part has gone faster than these metres a second for these seconds. The speed grows from
 * the first to the second as it lies, so that a slow sag ends. */
static const float still_speed = 0.03f, late_still_speed = 0.12f;
static const float patient_seconds = 1.2f, impatient_seconds = 2.6f;
static const float seconds_to_sleep = 0.2f;
static const float farthest_from_origin = 4; /* metres */
static const float largest_value = 1e8f;

bool amb_doll_add(amb_doll *doll, const amble_physics *physics) {
    if (!physics->add_ragdoll) {
        return true;
    }
    amb_doll_state *state = &doll->state;
    doll->handle = physics->add_ragdoll(physics->user, &state->plan, state->owner, state->layer);
    if (doll->handle) {
        physics->put_ragdoll(physics->user, doll->handle, state->origin, state->parts, state->mode);
    }
    doll->stale = false;
    return doll->handle != NULL;
}

void amb_doll_remove(amb_doll *doll, const amble_physics *physics) {
    if (doll->handle) {
        physics->remove_ragdoll(physics->user, doll->handle);
    }
    memset(doll, 0, sizeof *doll);
}

void amb_doll_write(amb_doll *doll, const amble_physics *physics, float seconds) {
    const amb_doll_state *state = &doll->state;
    if (doll->handle && doll->stale) {
        physics->put_ragdoll(physics->user, doll->handle, state->origin, state->parts, state->mode);
    }
    if (doll->handle && state->mode == AMBLE_RAGDOLL_LOOSE) {
        physics->drive_ragdoll(physics->user, doll->handle, state->muscles, seconds);
    }
    doll->stale = false;
}

bool amb_are_numbers(const void *floats, size_t bytes) {
    bool sound = true;
    for (size_t at = 0; at < bytes; at += sizeof(float)) {
        float value = 0;
        memcpy(&value, (const char *)floats + at, sizeof value);
        sound &= fabsf(value) < largest_value;
    }
    return sound;
}

void amb_doll_read(amb_doll *doll, const amble_physics *physics) {
    amb_doll_state *state = &doll->state;
    if (!doll->handle || state->mode == AMBLE_RAGDOLL_LED) {
        return;
    }
    amble_part_state parts[AMBLE_MOST_PARTS];
    size_t bytes = (size_t)state->plan.count * sizeof *parts;
    if (!physics->read_ragdoll(physics->user, doll->handle, state->origin, parts)) {
        state->still_seconds = seconds_to_sleep;
    } else if (!amb_are_numbers(parts, bytes)) {
        amb_doll_put(doll, AMBLE_RAGDOLL_ASLEEP); /* where it last was */
    } else {
        memcpy(state->parts, parts, bytes);
        for (int32_t i = 0; i < state->plan.count; i++) {
            state->parts[i].rotation = quat_normalize(state->parts[i].rotation);
        }
        if (state->mode == AMBLE_RAGDOLL_ASLEEP) {
            /* It keeps its `loose_seconds`, or those in a heap would keep each other awake. */
            state->still_seconds = 0;
        }
        state->mode = AMBLE_RAGDOLL_LOOSE;
    }
}

void amb_doll_put(amb_doll *doll, amble_ragdoll_mode mode) {
    amb_doll_state *state = &doll->state;
    for (int32_t i = 0; mode == AMBLE_RAGDOLL_ASLEEP && i < state->plan.count; i++) {
        state->parts[i].velocity = state->parts[i].spin = VEC3_ZERO;
    }
    if (mode == AMBLE_RAGDOLL_LED) {
        state->memory = (amb_solver_memory){0};
    }
    state->memory.clear = 0;
    state->loose_seconds = mode == AMBLE_RAGDOLL_ASLEEP ? state->loose_seconds : 0;
    state->still_seconds = 0;
    state->mode = (int32_t)mode;
    doll->stale = true;
}

static bool is_slow(const amb_doll_state *state) {
    float most = amb_lerp(still_speed, late_still_speed,
                          amb_smoothstep(patient_seconds, impatient_seconds, state->loose_seconds));
    bool slow = true;
    for (int32_t i = 0; slow && i < state->plan.count; i++) {
        const amble_part_state *part = &state->parts[i];
        amble_vec3 rim = vec3_scale(part->spin, state->plan.parts[i].radius);
        slow = vec3_dot(part->velocity, part->velocity) + vec3_dot(rim, rim) < most * most;
    }
    return slow;
}

void amb_doll_step(amb_doll *doll, const amble_physics *physics, float seconds) {
    amb_doll_state *state = &doll->state;
    if (state->mode == AMBLE_RAGDOLL_ASLEEP && !doll->handle &&
        amb_solver_is_disturbed(state, physics, seconds)) {
        amb_doll_put(doll, AMBLE_RAGDOLL_LOOSE);
    }
    if (state->mode != AMBLE_RAGDOLL_LOOSE) {
        return;
    }
    if (!doll->handle) {
        amb_solver_step(state, physics, seconds);
    }
    amble_vec3 away = state->parts[0].centre;
    if (vec3_length(away) > farthest_from_origin) {
        state->origin = point_add(state->origin, away);
        for (int32_t i = 0; i < state->plan.count; i++) {
            state->parts[i].centre = vec3_sub(state->parts[i].centre, away);
        }
    }
    state->loose_seconds = amb_min(state->loose_seconds + seconds, 60);
    state->still_seconds =
        is_slow(state) || state->still_seconds >= seconds_to_sleep ? state->still_seconds + seconds : 0;
    if (state->still_seconds >= seconds_to_sleep) {
        amb_doll_put(doll, AMBLE_RAGDOLL_ASLEEP);
    }
}

bool amb_doll_is_sound(const amb_doll_state *state) {
    return state->plan.count == 0 ||
           (amble_body_plan_check(&state->plan, NULL) == AMBLE_OK && state->plan.size == sizeof state->plan &&
            (uint32_t)state->mode <= AMBLE_RAGDOLL_ASLEEP &&
            fabs(state->origin.x) + fabs(state->origin.y) + fabs(state->origin.z) < 1e13 &&
            state->still_seconds >= 0 && state->loose_seconds >= 0 &&
            amb_are_numbers(state->parts, sizeof state->parts) &&
            amb_are_numbers(state->muscles, sizeof state->muscles) &&
            amb_are_numbers(&state->memory, sizeof state->memory));
}
