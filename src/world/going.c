/* Takes the game's go-tos in, and tells it how they stand. */
#include "base/error.h"
#include "world/world.h"

static const float slowest_pace = 0.2f, fastest_pace = 1000;
static const float furthest_corner = 1e5f; /* metres from the character */
/* Metres that the spot may move under an approach, which takes that up as it would a miss. */
static const float slight_shift = 0.08f;

void amble_go_defaults(amble_go_desc *desc, size_t size) {
    amble_go_desc defaults = {.pace = AMBLE_UNSET, .facing = AMBLE_UNSET};
    amb_sized_write(desc, size, &defaults, sizeof defaults);
}

static amble_status check_corners(const amb_state *state, const amble_point *corners, int32_t count,
                                  amble_error *error) {
    if (count < 1 || count > AMBLE_MOST_CORNERS) {
        return amb_fail(error, AMBLE_ERROR_RANGE,
                        "A go-to holds 1 to %d corners, and this is %d; feed a longer list by amble_go_on.",
                        AMBLE_MOST_CORNERS, (int)count);
    }
    for (int32_t i = 0; i < count; i++) {
        amble_status status = amb_place_check(corners[i], 0);
        if (status != AMBLE_OK || vec3_length(point_sub(corners[i], state->place)) > furthest_corner) {
            return amb_fail(error, status == AMBLE_OK ? AMBLE_ERROR_RANGE : status,
                            "Point %d of the go-to must be finite, and within 100 km of the character.",
                            (int)i);
        }
    }
    return AMBLE_OK;
}

static amble_status read_desc(const amble_go_desc *theirs, amble_go_desc *desc, amble_error *error) {
    amble_go_defaults(desc, sizeof *desc);
    if (theirs && !amb_sized_read(desc, sizeof *desc, theirs)) {
        return amb_fail(error, AMBLE_ERROR_ARGUMENT, "Fill the descriptor in with amble_go_defaults first.");
    }
    if (!isfinite(desc->pace) || !isfinite(desc->facing)) {
        return amb_fail(error, AMBLE_ERROR_NOT_FINITE, "A go-to's pace and facing must be finite.");
    }
    if (desc->pace != AMBLE_UNSET && (desc->pace < slowest_pace || desc->pace > fastest_pace)) {
        return amb_fail(error, AMBLE_ERROR_RANGE, "A go-to's pace must be 0.2 to 1000 metres a second.");
    }
    return AMBLE_OK;
}

static amb_corner corner_at(amble_point point, amble_point spot) {
    amble_vec3 from_spot = point_sub(point, spot);
    return (amb_corner){from_spot.x, from_spot.z};
}

static void lay_out(amb_state *state, const amble_point *points, int32_t count, amble_point from) {
    amb_journey *journey = &state->journey;
    amb_corners *corners = &journey->trip.corners;
    journey->spot = points[count - 1];
    *corners = (amb_corners){.from = corner_at(from, journey->spot), .count = (uint8_t)count};
    for (int32_t i = 0; i < count; i++) {
        corners->items[i] = corner_at(points[i], journey->spot);
    }
}

static void set_out(amb_state *state, amb_trip trip, const amble_point *corners, int32_t count) {
    amb_journey_cut(state, AMBLE_REASON_REPLACED);
    state->journey.trip = trip;
    state->journey.trip.stage = AMBLE_GO_UNDER_WAY;
    lay_out(state, corners, count, state->place);
    state->journey.trip.nearest = amb_journey_metres(&state->journey, state->place);
}

amble_status amble_go_through(amble_world *world, amble_id id, const amble_point *corners, int32_t count,
                              const amble_go_desc *desc, amble_error *error) {
    amble_status status = AMBLE_ERROR_ARGUMENT;
    amb_character *character = corners ? amb_find(world, id, &status) : NULL;
    if (!character) {
        return amb_fail_plainly(error, status);
    }
    amble_go_desc given;
    status = read_desc(desc, &given, error);
    status = status == AMBLE_OK ? check_corners(&character->state, corners, count, error) : status;
    if (status != AMBLE_OK) {
        return status;
    }
    bool has_facing = given.facing != AMBLE_UNSET;
    amb_trip trip = {.pace =
                         given.pace != AMBLE_UNSET ? given.pace : amb_full_speed(character, AMBLE_GAIT_WALK),
                     .facing = has_facing ? amb_wrap(given.facing) : 0,
                     .has_facing = has_facing,
                     .quick = given.quick};
    set_out(&character->state, trip, corners, count);
    return AMBLE_OK;
}

amble_status amble_go_to(amble_world *world, amble_id id, amble_point spot, const amble_go_desc *desc,
                         amble_error *error) {
    return amble_go_through(world, id, &spot, 1, desc, error);
}

amble_status amble_go_on(amble_world *world, amble_id id, const amble_point *corners, int32_t count,
                         amble_error *error) {
    amble_status status = AMBLE_ERROR_ARGUMENT;
    amb_character *character = corners ? amb_find(world, id, &status) : NULL;
    if (!character) {
        return amb_fail_plainly(error, status);
    }
    amb_state *state = &character->state;
    amb_journey *journey = &state->journey;
    amb_trip *trip = &journey->trip;
    if (trip->stage == AMBLE_GO_NONE || trip->errand != AMB_ERRAND_WALK || trip->given_up) {
        return amb_fail(error, AMBLE_ERROR_NOT_FOUND,
                        "No walk is under way; begin one with amble_go_through.");
    }
    status = check_corners(state, corners, count, error);
    if (status != AMBLE_OK) {
        return status;
    }
    trip->drift += vec3_length(point_sub(corners[count - 1], journey->spot));
    if (count > 1 || trip->drift > slight_shift) {
        amb_journey_resume(state, AMBLE_REASON_REPLACED);
        trip->drift = 0;
    }
    /* A list that is fed goes on along the leg that it was on. */
    amb_corner next = trip->corners.items[trip->corners.passed];
    amb_corner first = corner_at(corners[0], journey->spot);
    bool same_leg = fabsf(first.x - next.x) + fabsf(first.z - next.z) < slight_shift;
    amble_point from = point_add(journey->spot, (amble_vec3){trip->corners.from.x, 0, trip->corners.from.z});
    float before = amb_journey_metres(journey, state->place);
    float bend = trip->corners.bend;
    lay_out(state, corners, count, same_leg ? from : state->place);
    trip->corners.bend = same_leg ? bend : 0;
    trip->nearest += amb_journey_metres(journey, state->place) - before;
    return AMBLE_OK;
}

amble_status amble_face(amble_world *world, amble_id id, float facing, bool quick) {
    amble_status status;
    amb_character *character = amb_find(world, id, &status);
    if (!character || !isfinite(facing)) {
        return character ? AMBLE_ERROR_NOT_FINITE : status;
    }
    amb_trip trip = {.facing = amb_wrap(facing),
                     .errand = AMB_ERRAND_FACE,
                     .has_facing = true,
                     .quick = quick,
                     .paced = true};
    set_out(&character->state, trip, &character->state.place, 1);
    return AMBLE_OK;
}

amble_status amble_stop_going(amble_world *world, amble_id id) {
    amble_status status;
    amb_character *character = amb_find(world, id, &status);
    amb_trip *trip = character ? &character->state.journey.trip : NULL;
    if (trip && trip->stage != AMBLE_GO_NONE && !trip->given_up) {
        trip->given_up = trip->paced = true;
        trip->approach.on = false;
        trip->stuck_ticks = 0;
    }
    return status;
}

amble_status amble_get_going(const amble_world *world, amble_id id, amble_going *going, size_t size) {
    amble_status status = AMBLE_ERROR_ARGUMENT;
    const amb_character *character = going ? amb_find(world, id, &status) : NULL;
    if (!character) {
        return status;
    }
    const amb_state *state = &character->state;
    const amb_trip *trip = &state->journey.trip;
    const amb_drive *drive = &state->mover.drive;
    amble_going filled = {.stage = trip->stage, .position = state->place, .facing = state->mover.facing};
    if (world->stepping && !world->idle_step && state->tuning.mover != AMBLE_MOVER_GAME) {
        filled.position = point_add(state->place, vec3_scale(state->mover.carried, world->seconds));
        filled.facing = amb_wrap(amb_wrap(drive->yaw - drive->travel.y * drive->lead) +
                                 amb_spring_before(drive->twist, drive->lead));
    }
    if (trip->stage != AMBLE_GO_NONE) {
        filled.metres = amb_journey_metres(&state->journey, state->place);
        filled.spot = state->journey.spot;
        filled.passed = trip->corners.passed;
        filled.pace = trip->pace;
    }
    amb_sized_write(going, size, &filled, sizeof filled);
    return AMBLE_OK;
}
