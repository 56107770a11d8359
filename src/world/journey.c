/* A go-to, tick by tick: it leads the body round the corners, hands the last steps to an approach, and says
 * how it goes. */
#include "world/world.h"

#include <string.h>

/* A pace needs room: its square over this many metres a second squared. With too little for the slowest run,
 * it is the fastest walk. Speeds here are for the standard leg. */
static const float room_push = 2.4f;
static const float slowest_run = 2.2f;
static const float fastest_walk = 1.6f;
static const float worth_saying = 0.95f; /* of the pace */

/* A few steps go no faster than the root of their metres times this, nor slower than the second. */
static const float few_steps_push = 1.3f;
static const float slowest_steps = 0.4f;
/* Leg lengths within which a person steps aside or back rather than turn: with a facing to end with that is
 * within the radians of the present one, and with none. */
static const float longest_sidling = 1.6f;
static const float widest_sidling_turn = 1;
static const float longest_free_sidling = 0.7f;
static const float fastest_sidling = 0.75f;
static const float ahead_angle = 0.6f; /* radians off the facing, within which a step is not aside */

/* Metres from the spot: near enough to have no steps left to take, and near enough once it stands. */
static const float on_the_spot = 0.012f;
static const float near_enough = 0.028f;
static const float settled_footwork = 0.04f;
static const double level_enough = 0.05; /* and above or below it */
static const float still_speed = 0.1f;
enum { STILL_TICKS = 6, MOST_ATTEMPTS = 3 };

/* Ticks without coming this many metres nearer, after which it fails: stood at a wall, for no known cause,
 * and among people, who may yet move. */
enum { WALL_TICKS = 75, STUCK_TICKS = 240, CROWD_TICKS = 360 };
static const float headway = 0.05f;
static const float lost_metres = 4e6f; /* more than any go-to begins with: a teleport has taken it away */
enum { AIR_TICKS = 600 };              /* after which it has fallen out of the level */

static const float brushing_share = 0.25f; /* of its wish, that a wall may take from an approach */

/* What a trip puts in the tuning. */
static const float exact_spin = 0.2f; /* radians */
static const float quick_braking = 1.5f;
static const float most_braking = 100;

static const char *const errand_names[AMB_ERRANDS] = {"walk", "face"};

amble_tuning amb_games_tuning(const amb_state *state) {
    const amb_loan *loan = &state->journey.loan;
    amble_tuning tuning = state->tuning;
    if (loan->on) {
        tuning.mover = loan->mover;
        tuning.responsiveness = loan->responsiveness;
        tuning.selector.least_spin = loan->least_spin;
        tuning.selector.braking = loan->braking;
    }
    return tuning;
}

void amb_journey_retune(amb_state *state) {
    amb_journey *journey = &state->journey;
    amble_tuning *tuning = &state->tuning;
    bool followed = amb_follows_place(tuning);
    *tuning = amb_games_tuning(state);
    journey->loan = (amb_loan){0};
    if (journey->trip.stage == AMBLE_GO_NONE && !state->mover.drive.taken) {
        return;
    }
    journey->loan = (amb_loan){.responsiveness = tuning->responsiveness,
                               .least_spin = tuning->selector.least_spin,
                               .braking = tuning->selector.braking,
                               .mover = (uint8_t)tuning->mover,
                               .on = true};
    tuning->mover = AMBLE_MOVER_STEERED;
    if (followed) {
        amb_footing_take_gap(&state->mover.footing, &state->mover.gap);
    }

    tuning->selector.least_spin = amb_min(tuning->selector.least_spin, exact_spin);
    if (journey->trip.quick) {
        tuning->responsiveness = 1;
        tuning->selector.braking = amb_min(tuning->selector.braking * quick_braking, most_braking);
    }
}

float amb_journey_metres(const amb_journey *journey, amble_point place) {
    return amb_min(amb_corners_length(&journey->trip.corners, vec3_flat(point_sub(place, journey->spot))),
                   lost_metres);
}

amble_vec3 amb_journey_ahead(const amb_state *state, amble_vec3 travel) {
    const amb_trip *trip = &state->journey.trip;
    amble_vec3 at = vec3_flat(point_sub(state->place, state->journey.spot));
    return trip->given_up ? travel : amb_corners_ahead(&trip->corners, at, vec3_length(travel));
}

static void say(amb_character *character, amble_event_kind kind, amble_reason reason, const char *word,
                float amount) {
    amb_happen(&character->happenings, (amb_happening){.kind = (uint8_t)kind,
                                                       .reason = (uint8_t)reason,
                                                       .subject = AMBLE_SUBJECT_GO_TO,
                                                       .word = word,
                                                       .amount = amount});
}

static bool only_stops(const amb_trip *trip) {
    return trip->errand == AMB_ERRAND_FACE || trip->given_up;
}

static bool is_in_its_stop(const amb_trip *trip) {
    return trip->errand == AMB_ERRAND_WALK && trip->stage == AMBLE_GO_STOPPING;
}

void amb_journey_resume(amb_state *state, amble_reason reason) {
    amb_journey *journey = &state->journey;
    amb_trip *trip = &journey->trip;
    if (trip->stage == AMBLE_GO_NONE) {
        return;
    }
    if (is_in_its_stop(trip)) {
        journey->owed.stop = (uint8_t)reason;
    }
    journey->owed.metres = amb_journey_metres(journey, state->place);
    trip->stage = AMBLE_GO_UNDER_WAY;
    trip->approach.on = false;
    trip->attempts = 0;
}

void amb_journey_cut(amb_state *state, amble_reason reason) {
    amb_journey *journey = &state->journey;
    if (journey->trip.stage == AMBLE_GO_NONE) {
        return;
    }
    amb_journey_resume(state, reason);
    uint16_t *count = &(reason == AMBLE_REASON_REPLACED ? journey->owed.replaced
                                                        : journey->owed.cancelled)[journey->trip.errand];
    *count = (uint16_t)(*count + (*count < UINT16_MAX));
    journey->trip = (amb_trip){0};
}

static void close_trip(amb_character *character, amble_event_kind kind, amble_reason reason, float metres);

void amb_journey_begin_step(amb_character *character) {
    amb_journey *journey = &character->state.journey;
    amb_owed *owed = &journey->owed;
    if (!journey->loan.on && !character->state.mover.drive.taken && journey->trip.stage == AMBLE_GO_NONE &&
        !memcmp(owed, &(amb_owed){0}, offsetof(amb_owed, metres))) {
        return;
    }
    if (owed->stop) {
        say(character, AMBLE_EVENT_DONE, (amble_reason)owed->stop, "stop", owed->metres);
    }
    for (size_t errand = 0; errand < AMB_ERRANDS; errand++) {
        for (int32_t i = 0; i < owed->replaced[errand] + owed->cancelled[errand]; i++) {
            say(character, AMBLE_EVENT_FAILED,
                i < owed->replaced[errand] ? AMBLE_REASON_REPLACED : AMBLE_REASON_CANCELLED,
                errand_names[errand], owed->metres);
        }
    }
    *owed = (amb_owed){0};
    if (journey->trip.stage != AMBLE_GO_NONE) {
        float metres = amb_journey_metres(journey, character->state.place);
        bool seated = character->state.mover.drive.taken >= AMB_TAKEN_GETTING_ON;
        if (seated || metres >= lost_metres) {
            close_trip(character, AMBLE_EVENT_FAILED, seated ? AMBLE_REASON_SEATED : AMBLE_REASON_TOO_FAR,
                       metres);
        }
    }
    amb_journey_retune(&character->state);
}

static void close_trip(amb_character *character, amble_event_kind kind, amble_reason reason, float metres) {
    amb_state *state = &character->state;
    amb_trip *trip = &state->journey.trip;
    amb_intent *intent = &state->mover.drive.intent;
    if (is_in_its_stop(trip)) {
        say(character, AMBLE_EVENT_DONE, kind == AMBLE_EVENT_FAILED ? reason : AMBLE_REASON_NONE, "stop",
            metres);
    }
    say(character, kind, reason, errand_names[trip->errand], metres);
    /* A game that owns the place may never give a velocity, and it is then read off its places again. */
    *intent =
        (amb_intent){.facing = intent->facing,
                     .keeps_facing = intent->keeps_facing && kind == AMBLE_EVENT_ARRIVED ? AMB_KEEPS_LEFT_OVER
                                                                                         : AMB_KEEPS_NONE,
                     .given = state->journey.loan.mover != AMBLE_MOVER_GAME};
    *trip = (amb_trip){0};
}

/* The fastest plain speed that there is room to reach and to stop from. */
static float roomy_speed(const amb_character *character, const amb_goer *goer) {
    float metres = amb_corners_length(&character->state.journey.trip.corners, goer->at);
    float most = sqrtf(room_push * metres + goer->speed * goer->speed / 2) /
                 amb_style_gain(&character->state.mover.drive.style);
    float steps = amb_max(sqrtf(few_steps_push * metres), slowest_steps * goer->size);
    return most >= slowest_run * goer->size ? most
                                            : amb_min(amb_max(steps, goer->speed), fastest_walk * goer->size);
}

/* The plain speed to ask for. */
static float speed_of(const amb_character *character, const amb_goer *goer) {
    const amb_trip *trip = &character->state.journey.trip;
    float gain = amb_style_gain(&character->state.mover.drive.style);
    return amb_corners_speed(&trip->corners, goer, amb_min(trip->pace, roomy_speed(character, goer)) * gain) /
           gain;
}

static void say_pace(amb_character *character, const amb_goer *goer) {
    amb_trip *trip = &character->state.journey.trip;
    float gain = amb_style_gain(&character->state.mover.drive.style);
    /* Nobody expects a few steps to be at a walk's full speed. */
    float given = amb_max(roomy_speed(character, goer), fastest_walk * goer->size);
    if (given < worth_saying * trip->pace) {
        say(character, AMBLE_EVENT_LIMITED, AMBLE_REASON_NO_ROOM,
            amb_gait_names[amb_gait_of_speed(given / goer->size)], given * gain);
    }
    trip->paced = true;
}

/* Whether a near spot is reached by steps aside or back, with no turning to it. */
static bool sidles(const amb_trip *trip, const amb_character *character, const amb_goer *goer, float facing) {
    float legs = vec3_length(goer->at) / character->cast.build->leg;
    bool near = legs < longest_free_sidling || (trip->has_facing && legs < longest_sidling &&
                                                fabsf(amb_wrap(trip->facing - facing)) < widest_sidling_turn);
    return near && goer->speed < fastest_sidling * goer->size && !character->cast.creature;
}

static void begin_approach(amb_character *character, const amb_context *context, const amb_goer *goer) {
    amb_journey *journey = &character->state.journey;
    amb_trip *trip = &journey->trip;
    amb_drive *drive = &character->state.mover.drive;
    amb_approaching *approach = &trip->approach;
    amble_vec3 to = vec3_scale(goer->at, -1);
    float facing = amb_wrap(drive->yaw + drive->twist.value);

    *approach = (amb_approaching){.speed = speed_of(character, goer),
                                  .facing = trip->has_facing ? trip->facing : facing,
                                  .heading = trip->has_facing && !trip->given_up ? AMB_HEADING_AT_END : 0,
                                  .share = approach->share,
                                  .anchored = true,
                                  .hasty = trip->quick,
                                  .climbs = fabs(journey->spot.y - context->place.y) > level_enough};
    if (only_stops(trip)) {
        approach->speed = 0;
        approach->anchored = !trip->given_up && goer->speed < still_speed;
    } else if (vec3_length(to) < near_enough && goer->speed < still_speed) {
        approach->speed = 0;
    } else if (sidles(trip, character, goer, facing)) {
        bool ahead = fabsf(amb_wrap(vec3_heading(to) - approach->facing)) < ahead_angle;
        approach->speed = ahead ? approach->speed : amb_min(approach->speed, fastest_sidling * goer->size);
        approach->heading |= AMB_HEADING_ON_THE_WAY;
    }
    trip->drift = 0;
    amb_approach_begin(approach, drive, context, to);
}

static amb_intent cruise(const amb_character *character, const amb_goer *goer, amble_vec3 lead) {
    float speed = only_stops(&character->state.journey.trip) ? 0 : speed_of(character, goer);
    return amb_intent_to_go(&character->state.mover.drive, &character->cast,
                            vec3_scale(vec3_direction(lead, VEC3_ZERO), speed));
}

static bool is_held_up(const amb_drive *drive) {
    return drive->act.acting != AMB_ACTING_NOT || drive->feat.phase != AMB_FEAT_NONE || drive->airborne ||
           drive->air.flight != AMB_FLIGHT_NONE || drive->taken || amb_drive_staggers(drive);
}

void amb_journey_steer(const amble_world *world, amb_character *character, amble_vec3 gone) {
    amb_state *state = &character->state;
    amb_trip *trip = &state->journey.trip;
    amb_drive *drive = &state->mover.drive;
    if (trip->stage == AMBLE_GO_NONE) {
        return;
    }
    amble_point place = point_add(state->place, gone);
    if (trip->errand == AMB_ERRAND_FACE && !(trip->approach.on && trip->approach.anchored)) {
        state->journey.spot = place;
    }
    amb_goer goer = {vec3_flat(point_sub(place, state->journey.spot)), vec3_length(vec3_flat(drive->travel)),
                     amb_pace_of(character->cast.build), character->cast.driver == AMBLE_DRIVER_TAKES};
    amb_context context = amb_context_of(world, character);
    context.place = place;
    if (!trip->paced) {
        say_pace(character, &goer);
    }
    amb_corners_pass(&trip->corners, &goer);
    float speed = amb_min(trip->pace, amb_max(roomy_speed(character, &goer), fastest_walk * goer.size));
    float reach = amb_approach_reach(amb_max(speed * amb_style_gain(&drive->style), goer.speed), goer.size);
    bool near = amb_corners_are_passed(&trip->corners) && vec3_length(goer.at) < reach;
    /* Nothing can be rehearsed while something else has the body, or a say in where it goes. */
    if (is_held_up(drive) ||
        vec3_length(drive->blocked) > brushing_share * vec3_length(amb_drive_wish(drive, &state->tuning))) {
        trip->approach.on = false;
    } else if (!trip->approach.on && (near || only_stops(trip))) {
        begin_approach(character, &context, &goer);
    }
    if (trip->approach.on) {
        amb_approach_steer(&trip->approach, drive, &context, vec3_scale(goer.at, -1));
        trip->sight = vec3_length(goer.at);
    } else {
        trip->approach = (amb_approaching){0};
        amble_vec3 lead = amb_corners_lead(&trip->corners, &goer);
        drive->intent = cruise(character, &goer, lead);
        trip->sight = vec3_length(lead);
    }
    trip->sight = amb_corners_are_rounded(&trip->corners, &goer) ? 0 : trip->sight;
}

/* NONE while there is hope. */
static amble_reason note_headway(amb_trip *trip, const amb_mover *mover, float metres) {
    trip->air_ticks = mover->drive.airborne && !mover->drive.taken ? (uint16_t)(trip->air_ticks + 1) : 0;
    if (trip->air_ticks >= AIR_TICKS) {
        return AMBLE_REASON_AIRBORNE;
    }
    if (metres < trip->nearest - headway || is_held_up(&mover->drive)) {
        trip->nearest = metres;
        trip->stuck_ticks = 0;
    }
    const amb_way *way = &mover->way;
    bool blocked = vec3_dot(mover->drive.blocked, mover->drive.blocked) > 0;
    bool crowded = blocked && (way->detour != 0 || way->pace != 0);
    int32_t patience = crowded                        ? CROWD_TICKS
                       : blocked && way->walls.halted ? WALL_TICKS
                       : trip->approach.on            ? CROWD_TICKS
                                                      : STUCK_TICKS;
    if (++trip->stuck_ticks < patience) {
        return AMBLE_REASON_NONE;
    }
    return crowded ? AMBLE_REASON_CROWD : blocked ? AMBLE_REASON_WALL : AMBLE_REASON_NO_PROGRESS;
}

static bool is_on_another_floor(const amble_world *world, const amb_state *state) {
    const amble_walker *walker = &state->tuning.walker;
    return amb_physics_of(world) && walker->on &&
           fabs(state->place.y - state->journey.spot.y) > (double)(walker->height / 2);
}

static void arrive(const amble_world *world, amb_character *character, float metres) {
    const amb_trip *trip = &character->state.journey.trip;
    if (trip->given_up) {
        close_trip(character, AMBLE_EVENT_ARRIVED, AMBLE_REASON_CANCELLED, metres);
    } else if (is_on_another_floor(world, &character->state)) {
        close_trip(character, AMBLE_EVENT_FAILED, AMBLE_REASON_WRONG_FLOOR, metres);
    } else {
        close_trip(character, AMBLE_EVENT_ARRIVED, AMBLE_REASON_NONE, metres);
    }
}

/* From when it has asked to stand. */
static void come_to_rest(const amble_world *world, amb_character *character, float metres) {
    amb_trip *trip = &character->state.journey.trip;
    const amb_drive *drive = &character->state.mover.drive;
    const amb_stop_plan *plan = &trip->approach.plan;
    bool walks = trip->errand == AMB_ERRAND_WALK;
    bool exact = walks && !trip->given_up;
    if (trip->stage == AMBLE_GO_UNDER_WAY) {
        trip->stage = AMBLE_GO_STOPPING;
        if (walks) {
            say(character, AMBLE_EVENT_STARTED, AMBLE_REASON_NONE, "stop", metres);
        }
    }
    bool slow = vec3_length(vec3_add(vec3_flat(drive->travel), drive->aid.push)) < still_speed;
    trip->slow_ticks = slow ? (uint8_t)amb_min_int(trip->slow_ticks + 1, STILL_TICKS) : 0;
    bool still = trip->slow_ticks == STILL_TICKS;
    if (is_in_its_stop(trip) && still && (!exact || metres < 4 * near_enough)) {
        say(character, AMBLE_EVENT_DONE, AMBLE_REASON_NONE, "stop", metres);
        trip->stage = AMBLE_GO_SETTLING;
    }
    bool over = amb_approach_is_over(&trip->approach, drive, &character->cast) && still;
    bool as_good = trip->approach.anchored && slow && plan->footwork < settled_footwork &&
                   vec3_length(plan->left) < on_the_spot && amb_approach_faces(&trip->approach, drive) &&
                   (!exact || metres < on_the_spot);
    if (as_good || (over && (!exact || metres < near_enough))) {
        arrive(world, character, metres);
    } else if (over && ++trip->attempts < MOST_ATTEMPTS) {
        trip->approach.on = false;
    } else if (over) {
        close_trip(character, AMBLE_EVENT_FAILED, AMBLE_REASON_NO_PROGRESS, metres);
    }
}

void amb_journey_follow(const amble_world *world, amb_character *character, amble_point place) {
    amb_state *state = &character->state;
    amb_trip *trip = &state->journey.trip;
    amb_drive *drive = &state->mover.drive;
    bool stops = trip->approach.on && trip->approach.plan.going == 0;
    if (trip->approach.on) {
        amb_approach_aid(&trip->approach, drive, &character->cast,
                         vec3_flat(point_sub(state->journey.spot, place)));
    } else {
        amb_aid_relax(&drive->aid);
    }
    if (trip->stage == AMBLE_GO_NONE) {
        return;
    }
    float metres = amb_journey_metres(&state->journey, place);
    amble_reason failure = note_headway(trip, &state->mover, metres);
    if (failure != AMBLE_REASON_NONE) {
        close_trip(character, AMBLE_EVENT_FAILED, failure, metres);
    } else if (stops) {
        come_to_rest(world, character, metres);
    }
}

bool amb_journey_is_sound(const amb_state *state) {
    static const float largest_value = 1e7f;
    const amb_journey *journey = &state->journey;
    const amb_trip *trip = &journey->trip;
    const amb_approaching *approach = &trip->approach;
    const amble_vec3 vectors[] = {approach->plan.aim,
                                  approach->plan.left,
                                  approach->way,
                                  approach->share,
                                  {approach->plan.footwork, approach->plan.flaws, approach->plan.stepping},
                                  {approach->speed, approach->facing, journey->owed.metres},
                                  {trip->pace, trip->facing, trip->sight},
                                  {trip->nearest, trip->corners.from.x, trip->corners.from.z},
                                  {trip->corners.bend, trip->drift, 0}};
    bool sound = true;
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++) {
        sound = sound && vec3_dot(vectors[i], vectors[i]) < largest_value * largest_value;
    }
    for (size_t i = 0; i < AMBLE_MOST_CORNERS; i++) {
        sound = sound && fabsf(trip->corners.items[i].x) + fabsf(trip->corners.items[i].z) < largest_value;
    }
    if (journey->loan.on) {
        amble_tuning games = amb_games_tuning(state);
        sound = sound && amb_tuning_check(&games) == AMBLE_OK;
    }
    return sound && amb_place_check(journey->spot, 0) == AMBLE_OK && trip->stage <= AMBLE_GO_SETTLING &&
           trip->errand < AMB_ERRANDS && trip->corners.count <= AMBLE_MOST_CORNERS &&
           (trip->stage == AMBLE_GO_NONE ? !approach->on : trip->corners.passed < trip->corners.count);
}
