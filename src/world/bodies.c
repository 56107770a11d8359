#include "world/riding.h"

#include <string.h>

static const float load_lag = 0.7f; /* seconds in which 63% of a blow is forgotten */
static const float longest_clock = 1e5f;
static const float longest_fall = 2.99f,
                   longest_flight = 20; /* seconds after which it has fallen, at rest or not */

amb_character *amb_find_humanoid(const amble_world *world, amble_id id, amble_status *status) {
    amb_character *character = amb_find_between_steps(world, id, status);
    if (character && character->cast.creature) {
        *status = AMBLE_ERROR_NOT_HUMANOID;
        return NULL;
    }
    return character;
}

bool amb_body_take(amble_world *world, amb_character *character) {
    if (character->body) {
        return true;
    }
    amb_body **bodies = amb_grow(&world->arena, (void *)world->bodies, &world->body_capacity,
                                 world->body_count + 1, sizeof(amb_body *));
    world->bodies = bodies ? bodies : world->bodies;
    character->body = bodies ? amb_allocate(&world->arena, 1, sizeof *character->body) : NULL;
    if (character->body) {
        character->body->slot = (int32_t)(character - world->characters);
        world->bodies[world->body_count++] = character->body;
    }
    return character->body != NULL;
}

void amb_body_drop(amble_world *world, amb_character *character) {
    for (size_t i = 0; character->body && i < world->body_count; i++) {
        if (world->bodies[i] == character->body) {
            world->bodies[i] = world->bodies[--world->body_count];
            amb_doll_remove(&character->body->doll, &world->physics);
            amb_free(&world->arena, character->body);
            character->body = NULL;
        }
    }
    character->state.has_body = false;
}

void amb_drawn_pose(const amble_world *world, const amb_instant *at, bool whole, amb_pose *pose) {
    amb_posed posed;
    amb_pose_instant(world, at, whole, &posed);
    amb_posed_settle(&posed, pose);
}

void amb_drawn_parts(const amble_world *world, const amb_character *character, amble_part_state *parts) {
    const amb_cast *cast = &character->cast;
    amble_part_state before[AMBLE_BODY_PART_COUNT];
    for (int32_t earlier = 0; earlier < 2; earlier++) {
        amb_instant at = amb_instant_at(character, (float)earlier);
        amb_pose pose;
        amb_drawn_pose(world, &at, false, &pose);
        amb_pose_carry(&pose, amb_frame_facing(at.place, at.facing));
        amb_parts_of_pose(amb_rig_body(cast->rig), cast->build, &pose, earlier ? before : parts);
    }
    amb_parts_set_going(parts, before, amb_usual_step(world));
}

/* Amble's own ragdolls meet nothing but the level, so they need no parts while they stand. */
static bool leads_parts(const amble_world *world, const amb_character *character) {
    return character->state.tuning.body.presence == AMBLE_PRESENCE_ALWAYS && world->physics.add_ragdoll &&
           !character->cast.creature && !character->state.is_replica;
}

static void lead(const amble_world *world, const amb_character *character) {
    amb_doll *doll = &character->body->doll;
    doll->state.origin = character->state.place;
    amb_drawn_parts(world, character, doll->state.parts);
    amb_doll_put(doll, AMBLE_RAGDOLL_LED);
}

static bool is_loose(int32_t phase) {
    return phase == AMBLE_PHASE_FALL || phase == AMBLE_PHASE_DOWN;
}

amble_status amb_body_retune(amble_world *world, amb_character *character) {
    const amble_body_tuning *tuning = &character->state.tuning.body;
    bool leads = leads_parts(world, character);
    if (leads && !amb_body_take(world, character)) {
        return AMBLE_ERROR_MEMORY;
    }
    if (!character->body || is_loose(amb_phase_of(character))) {
        return AMBLE_OK;
    }
    amb_doll *doll = &character->body->doll;
    if (!leads || doll->state.layer != tuning->layer) {
        amb_doll_remove(doll, &world->physics);
    }
    if (leads && !amb_doll_is_there(doll)) {
        doll->state.plan = *amb_rig_body(character->cast.rig);
        doll->state.owner = amb_id_of(world, character);
        doll->state.layer = tuning->layer;
        lead(world, character);
        if (!amb_doll_add(doll, &world->physics)) {
            amb_doll_remove(doll, &world->physics);
            return AMBLE_ERROR_LIMIT;
        }
        character->state.has_body = true;
    }
    return AMBLE_OK;
}

void amb_body_reset(amble_world *world, amb_character *character) {
    if (!character->state.has_body) {
        return;
    }
    amb_body_state *state = &character->body->state;
    amb_ride_end(character, AMBLE_REASON_CANCELLED);
    amb_body_state owed = {.ride = state->ride,
                           .bruise_count = state->bruise_count,

                           .owes_end =
                               state->phase == AMBLE_PHASE_RISE ? AMBLE_REASON_CANCELLED : state->owes_end,
                           .owes_recovered = state->owes_recovered || state->phase != AMBLE_PHASE_STAND};
    memcpy(owed.bruises, state->bruises, sizeof owed.bruises);
    *state = owed;
    if (!leads_parts(world, character)) {
        amb_doll_remove(&character->body->doll, &world->physics);
    }
}

void amb_body_teleport(const amble_world *world, amb_character *character, amble_point left, float turn) {
    if (!character->state.has_body || !amb_doll_is_there(&character->body->doll)) {
        return;
    }
    amb_doll *doll = &character->body->doll;
    if (is_loose(amb_phase_of(character))) {
        amble_quat turning = quat_about(VEC3_Y, turn);
        amble_vec3 origin = point_sub(doll->state.origin, left);
        for (amble_part_state *part = doll->state.parts; part < doll->state.parts + doll->state.plan.count;
             part++) {
            *part = (amble_part_state){
                quat_rotate(turning, vec3_add(origin, part->centre)), quat_mul(turning, part->rotation),
                quat_rotate(turning, part->velocity), quat_rotate(turning, part->spin)};
        }
        doll->state.origin = character->state.place;
        doll->state.memory = (amb_solver_memory){0};
        amb_doll_put(doll, AMBLE_RAGDOLL_LOOSE);
    } else {
        lead(world, character);
    }
    amb_doll_write(doll, &world->physics, amb_usual_step(world));
}

void amb_bodies_read(const amble_world *world) {
    for (size_t i = 0; i < world->body_count; i++) {
        amb_doll_read(&world->bodies[i]->doll, &world->physics);
    }
}

static void say(amb_character *character, amble_event_kind kind, amble_reason reason, const char *word,
                float amount) {
    amb_happen(&character->happenings, (amb_happening){.kind = (uint8_t)kind,
                                                       .reason = (uint8_t)reason,
                                                       .subject = AMBLE_SUBJECT_BODY,
                                                       .word = word,
                                                       .amount = amount});
}

/* What the game did since the last step. */
static void say_owed(amb_character *character) {
    amb_body_state *state = &character->body->state;
    for (int32_t i = 0; i < state->bruise_count; i++) {
        amb_happen(&character->happenings,
                   (amb_happening){.kind = AMBLE_EVENT_HIT,
                                   .subject = AMBLE_SUBJECT_BODY,
                                   .which = (uint8_t)i,
                                   .word = amble_body_part_name(state->bruises[i].part),
                                   .amount = state->bruises[i].impulse});
    }
    if (state->owes_end) {
        say(character, AMBLE_EVENT_DONE, (amble_reason)state->owes_end, "get-up", 0);
    }
    if (state->owes_recovered) {
        say(character, AMBLE_EVENT_RECOVERED, AMBLE_REASON_CANCELLED, "", 0);
    }
    state->owes_end = state->owes_recovered = 0;
}

static void flinch(const amble_world *world, amb_character *character) {
    const amb_cast *cast = &character->cast;
    const amb_mover *mover = &character->state.mover;
    amb_body_state *state = &character->body->state;
    amb_instant now = amb_instant_now(character);
    amb_pose pose;
    amble_part_state parts[AMBLE_BODY_PART_COUNT];
    amb_drawn_pose(world, &now, false, &pose);
    amb_parts_of_pose(amb_rig_body(cast->rig), cast->build, &pose, parts);
    const amb_shove *shove = &mover->drive.shove;
    amb_angle facing = amb_sincos(mover->facing);
    amble_vec3 lurch = {shove->x.velocity * world->seconds, 0, shove->z.velocity * world->seconds};
    amb_flincher body = {amb_rig_body(cast->rig), cast->build, parts,
                         vec3_unyaw(amb_shove_velocity(shove), facing), vec3_unyaw(lurch, facing)};
    amb_flinch_step(&state->flinch, &body, world->seconds);
}

static void note_rest(const amble_world *world, amb_character *character) {
    amb_body_state *state = &character->body->state;
    const amb_doll_state *doll = &character->body->doll.state;
    if (doll->mode == AMBLE_RAGDOLL_ASLEEP ||
        state->seconds + world->seconds > (state->flung ? longest_flight : longest_fall)) {
        amb_enter_phase(state, AMBLE_PHASE_DOWN);
        say(character, AMBLE_EVENT_FELL, AMBLE_REASON_NONE,
            amb_lying_side(doll->parts[AMBLE_PART_CHEST].rotation), state->since_hit);
    }
}

void amb_body_step(const amble_world *world, amb_character *character) {
    amb_body_state *state = &character->body->state;
    say_owed(character);
    if (state->phase != AMBLE_PHASE_STAND) {
        state->seconds = amb_min(state->seconds + world->seconds, longest_clock);
        state->since_hit = amb_min(state->since_hit + world->seconds, longest_clock);
        state->load = amb_approach(state->load, 0, amb_closing(load_lag, world->seconds));
    }
    if (state->flinch.seconds_left > 0) {
        flinch(world, character);
    }
    amb_ride_step(world, character);
    if (state->phase == AMBLE_PHASE_RISE) {
        amb_recovery_step(world, character);
    } else if (state->phase == AMBLE_PHASE_FALL) {
        note_rest(world, character);
    } else if (state->phase == AMBLE_PHASE_REACT && state->flinch.seconds_left <= 0) {
        say(character, AMBLE_EVENT_RECOVERED, AMBLE_REASON_NONE, "", state->since_hit);
        amb_enter_phase(state, AMBLE_PHASE_STAND);
    }
    if (state->recovery && state->phase != AMBLE_PHASE_FALL) {
        amb_recovery_begin(world, character);
    }
    if (!is_loose(state->phase) && amb_doll_is_there(&character->body->doll) &&
        leads_parts(world, character)) {
        lead(world, character);
    }
}

void amb_bodies_write(const amble_world *world) {
    for (size_t i = 0; i < world->body_count; i++) {
        amb_body *body = world->bodies[i];
        amb_character *character = &world->characters[body->slot];
        if (!character->state.has_body) {
            continue;
        }
        if (!is_loose(body->state.phase) && amb_doll_is_there(&body->doll) &&
            !leads_parts(world, character)) {
            amb_doll_remove(&body->doll, &world->physics);
        }
        amb_doll_write(&body->doll, &world->physics, world->seconds);
        body->state.bruise_count = 0;
        if (body->state.phase == AMBLE_PHASE_STAND && body->state.ride.seating == AMB_AFOOT) {
            memset(&body->state, 0, sizeof body->state);
            character->state.has_body = amb_doll_is_there(&body->doll);
        }
    }
}

static uint8_t taken_by(const amb_body_state *state) {
    static const uint8_t by_seat[] = {AMB_TAKEN_NOT, AMB_TAKEN_GETTING_ON, AMB_TAKEN_SEATED,
                                      AMB_TAKEN_GETTING_OFF};
    uint8_t by_fall = state->phase == AMBLE_PHASE_RISE ? AMB_TAKEN_RISING : AMB_TAKEN_DOWN;
    return amb_phase_is_floored(state->phase) && state->ride.seating == AMB_AFOOT
               ? by_fall
               : by_seat[state->ride.seating];
}

bool amb_body_is_sound(const amb_body *body, const amb_state *state) {
    const amb_body_state *kept = &body->state;
    const amb_doll_state *doll = &body->doll.state;
    const size_t first = offsetof(amb_body_state, seconds);
    bool sound =
        (uint32_t)kept->phase <= AMBLE_PHASE_RISE && (uint32_t)kept->bruise_count <= AMB_MOST_BRUISES &&
        amb_are_numbers((const char *)kept + first, sizeof *kept - first) &&
        amb_place_check(kept->stood, 0) == AMBLE_OK &&
        doll->plan.count == (is_loose(kept->phase) || doll->plan.count ? AMBLE_BODY_PART_COUNT : 0) &&
        amb_ride_is_sound(&kept->ride) && state->mover.drive.taken == taken_by(kept) &&
        (kept->phase != AMBLE_PHASE_RISE || kept->rise.blend_seconds > 0);
    for (int32_t i = 0; sound && i < kept->bruise_count; i++) {
        sound = amb_place_check(kept->bruises[i].at, kept->bruises[i].impulse) == AMBLE_OK;
    }
    return sound;
}
