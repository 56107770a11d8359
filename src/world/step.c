/* The order of a step's stages. Each character's half touches only that character. */
#include "world/layers.h"
#include "world/ragdolls.h"
#include "world/replicas.h"
#include "world/riding.h"

static const float longest_step = 0.25f; /* seconds */
/* Seconds. Clocks nearer than this are the same, so that sixtieths add up to whole ticks. */
static const float instant = 2e-6f;
/* The share of a limited speed that must be asked no more, before a limit is worth saying again. */
static const float limit_cleared = 0.95f;
static const float hop_height = 0.4f; /* metres for a person: the action "jump", with no object */
static const float coarsening_seconds = 0.33f;

amb_context amb_context_of(const amble_world *world, const amb_character *character) {
    const amb_state *state = &character->state;
    return (amb_context){.cast = &character->cast,
                         .tuning = &state->tuning,
                         .simd = (amble_simd)world->desc.simd,
                         .detail = state->detail,
                         .watch = world->watch,
                         .place_velocity = state->mover.velocity,
                         .gap = state->mover.gap,
                         .physics = amb_physics_of(world),
                         .place = state->place};
}

/* It begins when the place has `gone` so far into the step. */
static void tick(const amble_world *world, amb_character *character, amble_vec3 gone, amble_vec3 gap) {
    amb_state *state = &character->state;
    amb_mover *mover = &state->mover;
    amb_drive *drive = &mover->drive;
    uint8_t was = drive->state;
    amb_journey_steer(world, character, gone);
    if (drive->feat.phase == AMB_FEAT_APPROACHING || drive->feat.phase == AMB_FEAT_CROSSING || drive->taken) {
        mover->way = (amb_way){0}; /* a feat's object is no wall */
    } else {
        amb_way_tick(world, character, gone);
    }
    if (state->tuning.mover == AMBLE_MOVER_SPRING) {
        amble_vec3 wanted = drive->intent.has_course ? drive->intent.course.velocities[0]
                                                     : vec3_sub(drive->intent.velocity, drive->blocked);
        wanted = drive->feat.phase == AMB_FEAT_APPROACHING ? drive->goal.velocity : wanted;
        float lag = amb_velocity_lag(&state->tuning, vec3_distance(mover->velocity, wanted));
        mover->velocity = vec3_approach(vec3_flat(mover->velocity), wanted, amb_closing(lag, AMB_TICK));
    }
    amb_context context = amb_context_of(world, character);
    context.place_velocity.y = 0;
    context.gap = gap;
    context.place = point_add(state->place, gone);
    context.target = drive->act.has_target ? point_sub(state->target, context.place) : VEC3_ZERO;
    context.object = drive->feat.phase != AMB_FEAT_NONE ? point_sub(state->object, context.place) : VEC3_ZERO;
    context.happenings = &character->happenings;
    bool asked = drive->feat.phase == AMB_FEAT_ASKED;
    amb_drive_tick(drive, &context);
    if (asked && drive->feat.phase == AMB_FEAT_HOPPING) {
        mover->jump = hop_height * character->cast.build->leg / AMB_STANDARD_LEG;
    }
    amb_journey_follow(world, character, context.place);
    if (drive->feat.phase != AMB_FEAT_NONE) {
        character->feat_point = drive->feat.point;
        character->feat_velocity = drive->feat.velocity;
    }
    if (amb_is_layered(character)) {
        amb_layers_tick(character);
    }
    if (state->tuning.mover == AMBLE_MOVER_SPRING && amb_drive_carries(drive)) {
        mover->velocity = vec3_flat(drive->travel);
    }
    for (int32_t i = 0; i < drive->playback.blend_count; i++) {
        character->hand_overs =
            (uint8_t)(character->hand_overs + (drive->playback.blends[i].age == AMB_TICK));
    }
    if (drive->state != was) {
        amb_happen(&character->happenings, (amb_happening){.kind = AMBLE_EVENT_STATE, .which = drive->state});
    }
    float given = vec3_length(drive->goal.velocity);
    if (drive->goal.limited && state->said_limited != drive->goal.gait) {
        amb_happen(&character->happenings, (amb_happening){.kind = AMBLE_EVENT_LIMITED,
                                                           .reason = AMBLE_REASON_TOO_FAST,
                                                           .which = drive->goal.gait,
                                                           .amount = given});
        state->said_limited = drive->goal.gait;
    } else if (drive->goal.scale < limit_cleared * AMB_RATE_RANGE * state->tuning.warp.longest_stride &&
               !drive->goal.limited) {
        state->said_limited = 0;
    }
}

static void say_what_was_not_done(const amble_world *world, amb_character *character) {
    amb_state *state = &character->state;
    if (world->cut_short) {
        amb_happen(&character->happenings, (amb_happening){.kind = AMBLE_EVENT_LIMITED,
                                                           .reason = AMBLE_REASON_LONG_STEP,
                                                           .amount = world->seconds});
    }
    if (state->owes_bodiless) {
        amb_happen(&character->happenings, (amb_happening){.kind = AMBLE_EVENT_FAILED,
                                                           .reason = state->owes_bodiless,
                                                           .subject = AMBLE_SUBJECT_BODY,
                                                           .word = "hit"});
        state->owes_bodiless = 0;
    }
    if (state->has_body) {
        amb_say_refused_act(character);
    }
    if (state->mover.jump > 0 && state->mover.drive.taken) {
        amb_happen(&character->happenings,
                   (amb_happening){.kind = AMBLE_EVENT_FAILED,
                                   .reason = (uint8_t)amb_taken_reason(&state->mover.drive)});
        state->mover.jump = 0;
    }
}

static void begin(const amble_world *world, amb_character *character) {
    amb_state *state = &character->state;
    amb_mover *mover = &state->mover;
    amb_drive *drive = &mover->drive;
    say_what_was_not_done(world, character);
    amb_change_sets(world, character);
    amb_journey_begin_step(character);
    if (state->tuning.mover == AMBLE_MOVER_GAME) {
        amb_follow_game(world, state);
    }
    drive->airborne = mover->walker.airborne;
    drive->rising = mover->walker.airborne ? mover->walker.rising : 0;
    amble_vec3 body = VEC3_ZERO;
    amble_vec3 place = VEC3_ZERO;
    amble_vec3 wanted = VEC3_ZERO;
    float climbed = 0;
    character->hand_overs = 0;
    character->crossed = false;
    for (float left = world->seconds; left > 0;) {
        if (drive->lead == 0 && (left > instant || left == world->seconds)) {
            tick(world, character, place, vec3_add(mover->gap, vec3_sub(body, place)));
            drive->lead = AMB_TICK;
        }
        float slice = drive->lead > 0 ? amb_min(left, drive->lead) : left;
        body = vec3_add_scaled(body, vec3_add(vec3_flat(drive->travel), drive->aid.push), slice);
        wanted = vec3_add_scaled(
            wanted, drive->feat.phase == AMB_FEAT_APPROACHING ? drive->goal.velocity : drive->wanted, slice);
        climbed += drive->feat.climbing * slice;
        character->crossed = character->crossed || drive->feat.phase == AMB_FEAT_CROSSING;
        place = amb_follows_place(&state->tuning) ? vec3_add_scaled(place, vec3_flat(mover->velocity), slice)
                                                  : body;
        drive->lead = drive->lead - slice > instant ? drive->lead - slice : 0;
        left -= slice;
    }
    character->body_travel = body;
    /* A game that owns the place is told how far an act would take it. */
    place = state->tuning.mover == AMBLE_MOVER_GAME &&
                    (amb_drive_carries(drive) || drive->feat.phase == AMB_FEAT_APPROACHING)
                ? wanted
                : place;
    mover->carried = amb_walls_lean(&mover->way.walls, vec3_scale(place, 1 / world->seconds));
    mover->carried.y = character->crossed ? climbed / world->seconds : mover->carried.y;
}

/* The last resort of the leash, for what the body could not follow. */
static amble_vec3 confine(const amb_state *state, amble_vec3 gap) {
    amble_vec3 hips = vec3_add(gap, vec3_sub(vec3_flat(state->mover.footing.now.pelvis), state->mover.gap));
    return vec3_add(gap, vec3_sub(vec3_limit(hips, amb_leash_reach(&state->tuning)), hips));
}

static void go_on_foot(const amble_world *world, amb_character *character) {
    amb_state *state = &character->state;
    amb_mover *mover = &state->mover;
    bool strayed = amb_move_place(world, character);
    amble_vec3 gap = mover->gap;
    if (strayed || mover->way.walls.felt > 0 || amb_follows_place(&state->tuning)) {
        gap = vec3_add(gap, vec3_sub(character->body_travel, vec3_flat(mover->moved)));
    }
    gap = amb_follows_place(&state->tuning) ? gap : amb_leash_draw_back(gap, &state->tuning, world->seconds);
    mover->gap = vec3_dot(gap, gap) > 0 ? confine(state, gap) : VEC3_ZERO;
    amb_way_feel(state, world->seconds);

    amb_context context = amb_context_of(world, character);
    amb_stepped step = {.context = &context,
                        .drive = &mover->drive,
                        .seconds = world->seconds,
                        .place = state->place,
                        .moved = mover->moved,
                        .platform_velocity = mover->walker.platform_velocity,
                        .platform_turning = mover->walker.platform_turning,
                        .rising = mover->walker.airborne ? mover->walker.rising : 0,
                        .hand_overs = character->hand_overs,
                        .physics = character->crossed ? NULL : amb_physics_of(world)};
    if (character->crossed) {
        step.floor = amb_crossing_ground(world, character, state->place);
        step.floor.height = 0;
    }

    uint32_t landed = amb_footing_step(&mover->footing, &step);
    for (uint32_t side = 0; side < AMB_SIDES; side++) {
        if (landed >> side & 1U) {
            amb_happen(&character->happenings,
                       (amb_happening){.kind = AMBLE_EVENT_STEP,
                                       .which = (uint8_t)side,
                                       .amount = vec3_length(vec3_flat(mover->drive.travel))});
        }
    }
    mover->facing_before = mover->facing;
    if (state->tuning.mover != AMBLE_MOVER_GAME) {
        mover->facing = amb_wrap(mover->footing.now.yaw + mover->footing.now.twist);
    } else if (state->is_placed) {
        mover->facing = mover->placed_facing;
    }
}

static void end(const amble_world *world, amb_character *character) {
    amb_state *state = &character->state;
    amble_point left = state->place;
    if (state->mover.drive.taken == AMB_TAKEN_DOWN) {
        amb_fall_step(world, character);
    } else if (state->mover.drive.taken == AMB_TAKEN_SEATED) {
        amb_ride_carry(world, character);
    } else {
        go_on_foot(world, character);
    }
    if (amb_is_layered(character)) {
        amb_layers_leave_behind(character->layers, point_sub(state->place, left));
        amb_layers_step(character->layers, world->seconds);
    }
    if (state->has_body) {
        amb_body_step(world, character);
    }
    float fading = world->seconds / coarsening_seconds;
    state->coarse =
        amb_clamp(state->coarse + (state->detail >= AMBLE_DETAIL_FEWER_JOINTS ? fading : -fading), 0, 1);
    state->is_placed = false;
}

/* A crowd does not fit in the cache, and the clips that it plays even less. So each character is fetched two
 * turns ahead, and its frames one. */
static void fetch_ahead(const amble_world *world, int32_t slot, int32_t past) {
    if (slot + 2 < past) {
        amb_fetch(&world->characters[slot + 2], sizeof(amb_character));
    }
    if (slot + 1 < past && world->characters[slot + 1].state.alive) {
        const amb_character *next = &world->characters[slot + 1];
        amb_cursor_fetch(&next->cast, &next->state.mover.drive.playback.cursor);
    }
}

/* With both, a character's whole step is taken while it is in the cache. */
static void run_halves(const amble_world *world, int32_t first, int32_t past, bool begins, bool ends) {
    for (int32_t slot = first; slot < past; slot++) {
        amb_character *character = &world->characters[slot];
        fetch_ahead(world, slot, past);
        if (character->state.alive && begins && !character->state.is_replica) {
            begin(world, character);
        }
        if (character->state.alive && ends) {
            (character->state.is_replica ? amb_replica_step : end)(world, character);
        }
    }
}

static void run_begins(void *world, int32_t first, int32_t past) {
    run_halves(world, first, past, true, false);
}

static void run_ends(void *world, int32_t first, int32_t past) {
    run_halves(world, first, past, false, true);
}

static void run_both(void *world, int32_t first, int32_t past) {
    run_halves(world, first, past, true, true);
}

void amb_run_each(const amble_world *world, int32_t count,
                  void (*task)(void *context, int32_t first, int32_t end), void *context) {
    if (world->desc.parallel_for && count > 1) {
        world->desc.parallel_for(world->desc.parallel_user, count, task, context);
    } else {
        task(context, 0, count);
    }
}

/* All that one character reads of another. */
static void gather_crowd(amble_world *world) {
    int32_t count = 0, used = world->sociable ? world->used : 0;
    world->sociable = false;
    for (int32_t slot = 0; slot < used; slot++) {
        amb_character *character = &world->characters[slot];
        world->sociable =
            world->sociable || character->state.tuning.walker.solid || character->state.target_id;
        if (character->state.target_id) {
            amb_follow_target(world, &character->state);
        }
        if (character->state.alive && character->state.tuning.walker.solid &&
            !amb_drive_is_lifted(&character->state.mover.drive)) {
            world->crowd.members[count++] = amb_member_of(world, character);
        }
    }
    amb_crowd_file(&world->crowd, count);
}

static amble_status open_step(amble_world *world, float seconds) {
    if (!world || world->stepping) {
        return world ? AMBLE_ERROR_ORDER : AMBLE_ERROR_ARGUMENT;
    }
    if (!(seconds >= 0) || isinf(seconds)) {
        return isfinite(seconds) ? AMBLE_ERROR_RANGE : AMBLE_ERROR_NOT_FINITE;
    }
    world->idle_step = seconds < 10 * instant;
    world->cut_short = seconds > longest_step;
    world->seconds = world->idle_step ? world->seconds : amb_min(seconds, longest_step);
    world->step_count += !world->idle_step;
    world->clock += world->idle_step ? 0 : (double)world->seconds;
    gather_crowd(world);
    return AMBLE_OK;
}

static void close_step(amble_world *world, void (*task)(void *world, int32_t first, int32_t past)) {
    if (!world->idle_step) {
        amb_bodies_read(world);
        amb_run_each(world, world->used, task, world);
        amb_ragdolls_step(world);
    }
    amb_gather_events(world);
    if (!world->idle_step) {
        amb_bodies_write(world);
    }
}

amble_status amble_step_begin(amble_world *world, float seconds) {
    amble_status status = open_step(world, seconds);
    if (status == AMBLE_OK) {
        world->stepping = true;
        amb_run_each(world, world->idle_step ? 0 : world->used, run_begins, world);
    }
    return status;
}

amble_status amble_step_end(amble_world *world) {
    if (!world || !world->stepping) {
        return world ? AMBLE_ERROR_ORDER : AMBLE_ERROR_ARGUMENT;
    }
    world->stepping = false;
    close_step(world, run_ends);
    return AMBLE_OK;
}

amble_status amble_step(amble_world *world, float seconds) {
    amble_status status = open_step(world, seconds);
    if (status == AMBLE_OK) {
        close_step(world, run_both);
    }
    return status;
}

double amble_get_clock(const amble_world *world) {
    return world ? world->clock : 0;
}
