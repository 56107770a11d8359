#include "world/replicas.h"

#include "base/error.h"
#include "rig/leg.h"
#include "world/bodies.h"
#include "world/layers.h"

#include <string.h>

static const float longest_delay = 1; /* seconds */
static const float shortest_swing =
    0.1f; /* seconds for which a foot must be up, for its landing to be a step */

static amb_blend_cache *cache_of(const amble_world *world, const amb_character *character) {
    return &world->caches[character - world->characters];
}

static void note_clips(const amble_world *world, const amb_instant *now, amb_clips *clips) {
    const amb_character *character = now->character;
    const amb_drive *drive = &character->state.mover.drive;
    amb_playback played = amb_playback_before(&drive->playback, &character->cast, drive->lead);
    clips->playback.cursor = played.cursor;
    for (const amb_blend *blend = played.blends; blend < played.blends + played.blend_count; blend++) {
        if (blend->age < blend->seconds) {
            clips->playback.blends[clips->playback.blend_count++] = *blend;
        }
    }
    amb_layering at = amb_layering_at(world, now);
    for (size_t i = 0; i < AMB_MOST_GESTURES; i++) {
        const amb_gesture *gesture = &at.layers->gestures[i];
        float weight = amb_gesture_weight(&at, gesture);
        if (weight > 0) {
            clips->gestures[i] = *gesture;
            clips->gestures[i].frame = amb_gesture_cursor(at.cast, gesture, at.tick_back).frame;
            clips->gestures[i].fade = (amb_fade){.goal = (int16_t)amb_ease_time(amb_min(weight, 1))};
        }
    }
}

amble_status amble_write_record(const amble_world *world, amble_id id, void *bytes, size_t size,
                                size_t *written) {
    amble_status status = AMBLE_ERROR_ARGUMENT;
    const amb_character *character = bytes && written ? amb_find_between_steps(world, id, &status) : NULL;
    if (!character || size < AMBLE_MOST_RECORD) {
        return character ? AMBLE_ERROR_BUFFER : status;
    }
    const amb_mover *mover = &character->state.mover;
    amb_instant now = amb_instant_now(character);
    amb_posed posed;
    amb_pose_instant(world, &now, true, &posed);
    bool seated = mover->drive.taken == AMB_TAKEN_SEATED, fingers = posed.flags & AMB_WRITE_FINGERS;
    amb_record record = {
        .clock = world->clock,
        .velocity = seated ? mover->velocity
                           : vec3_scale(vec3_add(mover->moved, mover->ridden), 1 / amb_usual_step(world)),
        .state = mover->drive.state,
        .gait = mover->drive.goal.gait,
        .kind = seated                                 ? AMB_FRAME_SEAT
                : mover->drive.taken == AMB_TAKEN_DOWN ? AMB_FRAME_DOWN
                                                       : AMB_FRAME_AFOOT,
        .leaps = character->state.leaps,
        .body = {.place = character->state.place, .pelvis = posed.figure.pelvis, .bend = posed.own.bend}};
    amble_quat *turns = record.body.turns;
    memcpy(turns, posed.figure.rotations, (fingers ? AMB_FIGURE_ROLES : AMB_BODY_ROLES) * sizeof *turns);
    turns[AMB_TURN_FRAME] = turns[AMB_TURN_FACING] = quat_about(VEC3_Y, mover->facing);
    turns[AMB_TURN_GAZE] = posed.gazes ? posed.gaze : QUAT_IDENTITY;
    amb_likeness_move(&record.body, character->state.place,
                      seated ? character->body->state.ride.seat.rotation
                             : quat_about(VEC3_Y, mover->footing.now.yaw));
    note_clips(world, &now, &record.clips);
    *written = amb_record_write(&record, &character->cast, fingers, bytes);
    return AMBLE_OK;
}

bool amb_replica_take(amble_world *world, amb_character *character) {
    character->replica =
        character->replica ? character->replica : amb_allocate(&world->arena, 1, sizeof *character->replica);
    return character->replica != NULL;
}

void amb_replica_restart(amb_character *character) {
    if (character->replica) {
        memset(character->replica, 0, sizeof *character->replica);
    }
}

amble_id amble_spawn_replica(amble_world *world, const amble_character_desc *desc, float delay,
                             amble_error *error) {
    amble_status status =
        amb_check_ranges(&(amb_range){"delay", delay, 0, longest_delay}, 1, "A replica's", error);
    amble_id id = status == AMBLE_OK ? amble_spawn(world, desc, error) : 0;
    amb_character *character = id ? amb_find(world, id, &status) : NULL;
    if (!character) {
        return 0;
    }
    if (!amb_replica_take(world, character)) {
        amble_despawn(world, id);
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return 0;
    }
    amb_body_drop(world, character);
    character->state.is_replica = true;
    character->state.delay = (uint16_t)amb_round(delay * 1000);
    character->state.mover.drive.selector.selection = AMB_SELECTING_NOTHING;
    return id;
}

/* Fills in as much of the state as is read of any character. */
static void follow(amb_character *character, float seconds) {
    const amb_replica *replica = character->replica;
    amb_state *state = &character->state;
    amb_mover *mover = &state->mover;
    amb_likeness now;
    amb_curve_frame(&replica->curve, replica->clock, &now);
    amb_replica_reseat(replica, 0, &now);
    float facing = vec3_heading(vec3_cross(quat_rotate(now.turns[AMB_TURN_FACING], VEC3_X), VEC3_Y));
    mover->moved =
        replica->leapt ? VEC3_ZERO : vec3_limit(point_sub(now.place, state->place), 1e3f * seconds);
    mover->velocity = replica->leapt ? replica->curve.goal.velocity : vec3_scale(mover->moved, 1 / seconds);
    mover->facing_before = replica->leapt ? facing : mover->facing;
    mover->facing = facing;
    state->place = now.place;
    mover->drive.playback =
        (amb_playback){.cursor = amb_curve_cursor(&replica->curve, &character->cast, replica->clock)};
    mover->drive.goal.gait = replica->curve.goal.gait;
}

static amb_character *find_replica(const amble_world *world, amble_id id, amble_status *status) {
    amb_character *character = amb_find_drawn(world, id, status);
    *status = character && !character->state.is_replica ? AMBLE_ERROR_REPLICA : *status;
    return *status == AMBLE_OK ? character : NULL;
}

amble_status amble_read_record(amble_world *world, amble_id id, const void *bytes, size_t size,
                               amble_error *error) {
    amble_status status = AMBLE_ERROR_ARGUMENT;
    amb_character *character = bytes ? find_replica(world, id, &status) : NULL;
    if (!character) {
        return amb_fail_plainly(error, status);
    }
    status = amb_replica_read(character->replica, &character->cast, (float)character->state.delay / 1000,
                              bytes, size, cache_of(world, character), error);
    if (status == AMBLE_OK && character->replica->fresh) {
        follow(character, AMB_TICK);
        character->state.mover.drive.state = character->replica->curve.goal.state;
    }
    return status;
}

amble_status amble_get_replica_clock(const amble_world *world, amble_id id, double *seconds) {
    amble_status status = AMBLE_ERROR_ARGUMENT;
    const amb_character *character = seconds ? find_replica(world, id, &status) : NULL;
    if (!character || !character->replica->drawn) {
        return character ? AMBLE_ERROR_NOT_FOUND : status;
    }
    *seconds = character->replica->clock;
    return AMBLE_OK;
}

static void say_steps(const amble_world *world, amb_character *character) {
    amb_mover *mover = &character->state.mover;
    bool afoot =
        character->replica->curve.goal.kind == AMB_FRAME_AFOOT && mover->drive.state != AMBLE_STATE_AIR;
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        amb_hold *hold = &mover->footing.holds[side];
        float change = 0;
        hold->held =
            afoot && amb_cursor_foot_down(&character->cast, mover->drive.playback.cursor, side, &change);
        if (hold->held && hold->aloft >= shortest_swing) {
            amb_instant now = amb_instant_now(character);
            amb_pose pose;
            amb_drawn_pose(world, &now, false, &pose);
            amb_pose_carry(&pose, amb_frame_facing(VEC3_ZERO, mover->facing));
            amb_carriage *carriage = &mover->footing.now;
            carriage->feet[side] = amb_leg_foot(character->cast.build, &pose, side);
            carriage->grounds[side].height =
                amb_foot_print(&character->cast.build->sole, &carriage->feet[side]).y;
            amb_happen(&character->happenings,
                       (amb_happening){.kind = AMBLE_EVENT_STEP,
                                       .which = (uint8_t)side,
                                       .amount = vec3_length(vec3_flat(mover->velocity))});
        }
        hold->aloft = hold->held ? 0 : amb_min(hold->aloft + world->seconds, 1);
    }
}

void amb_replica_step(const amble_world *world, amb_character *character) {
    amb_replica *replica = character->replica;
    amb_drive *drive = &character->state.mover.drive;
    if (!replica->drawn) {
        return;
    }
    amb_replica_advance(replica, &character->cast, world->seconds, cache_of(world, character));
    follow(character, world->seconds);
    if (drive->state != replica->curve.goal.state) {
        drive->state = replica->curve.goal.state;
        amb_happen(&character->happenings, (amb_happening){.kind = AMBLE_EVENT_STATE, .which = drive->state});
    }
    say_steps(world, character);
}

void amb_replica_pose(const amble_world *world, const amb_instant *at, amb_posed *posed) {
    const amb_character *character = at->character;
    const amb_replica *replica = character->replica;
    float earlier = replica->leapt ? 0 : at->earlier;
    amb_likeness body;
    amb_curve_at(&replica->curve, &character->cast, replica->clock - (double)(earlier * replica->advance),
                 cache_of(world, character), &body, posed);
    amb_replica_reseat(replica, earlier, &body);
    amb_likeness_move(&body, point_add(character->state.place, at->place), quat_about(VEC3_Y, at->facing));
    posed->figure.pelvis = body.pelvis;
    memcpy(posed->figure.rotations, body.turns, sizeof posed->figure.rotations);
    posed->gaze = body.turns[AMB_TURN_GAZE];
    posed->gazes = posed->gaze.w < 1;
    posed->own.bend = body.bend;
}

void amb_replica_change_sets(const amble_world *world, amb_character *character) {
    amb_state *state = &character->state;
    if (character->replica->drawn) {
        amb_replica_forget(character->replica, &character->cast, cache_of(world, character));
    }
    for (size_t slot = 0; slot < AMB_SLOT_PAIR; slot++) {
        state->set_ids[slot] = state->set_ids[AMB_SLOT_WAITING + slot];
        state->set_ids[AMB_SLOT_WAITING + slot] = 0;
    }
    state->mover.drive.playback = (amb_playback){.cursor = AMB_CURSOR_STILL};
    state->mover.drive.goal.loop = AMB_CURSOR_STILL;
    amb_resolve(world, state, &character->cast);
    amb_blend_cache_empty(cache_of(world, character));
}
