/* Takes the game's seats in, and tells it how a rider sits. */
#include "base/error.h"
#include "world/layers.h"
#include "world/replicas.h"
#include "world/riding.h"

static const float furthest_mount = 2;   /* metres from the saddle, for a person */
static const float furthest_spot = 1000; /* metres from a machine's origin */

void amble_seat_defaults(amble_seat *seat, size_t size) {
    const amble_spot free = {.rotation = QUAT_IDENTITY};
    amble_seat defaults = {.rotation = QUAT_IDENTITY,
                           .saddle = free,
                           .hands = {free, free},
                           .feet = {free, free},
                           .knees = {free, free}};
    for (size_t i = 0; i < AMBLE_MOST_MACHINE_PARTS; i++) {
        defaults.parts[i].rotation = QUAT_IDENTITY;
    }
    amb_sized_write(seat, size, &defaults, sizeof defaults);
}

void amble_riding_defaults(amble_riding_desc *desc, size_t size) {
    amble_riding_desc defaults = {.lean_full = 35 * AMB_DEGREE,
                                  .first_share = 0.6f,
                                  .speed_tuck = 30,
                                  .turn_slow = 0.4f,
                                  .brake_from = 1.5f,
                                  .brake_full = 6,
                                  .feel = true,
                                  .mass = AMBLE_UNSET,
                                  .lead = 0.15f,
                                  .clearance = 0.01f,
                                  .astride = true,
                                  .seconds = 2};
    amb_sized_write(desc, size, &defaults, sizeof defaults);
}

static amble_status take_frame(amble_vec3 point, amble_quat rotation, amb_frame *frame) {
    if (!vec3_is_finite(point) || !quat_is_finite(rotation)) {
        return AMBLE_ERROR_NOT_FINITE;
    }
    *frame = (amb_frame){point, quat_normalize(rotation)};
    return vec3_length(point) <= furthest_spot ? AMBLE_OK : AMBLE_ERROR_RANGE;
}

static amble_status read_seat(const amble_seat *theirs, amb_seat *seat) {
    amble_seat given;
    amble_seat_defaults(&given, sizeof given);
    if (!amb_sized_read(&given, sizeof given, theirs)) {
        return AMBLE_ERROR_ARGUMENT;
    }
    const amble_spot spots[AMB_SPOTS] = {given.hands[0], given.hands[1], given.feet[0], given.feet[1],
                                         given.knees[0], given.knees[1], given.saddle};
    amb_frame motion = AMB_FRAME_IDENTITY;
    amble_status status = amb_place_check(given.position, 0);
    status = status == AMBLE_OK
                 ? take_frame(given.has_velocity ? given.velocity : VEC3_ZERO, given.rotation, &motion)
                 : status;
    *seat = (amb_seat){.position = given.position,
                       .rotation = motion.turn,
                       .velocity = motion.point,
                       .has_velocity = given.has_velocity,
                       .teleported = given.teleported};
    for (size_t i = 0; status == AMBLE_OK && i < AMB_SPOTS; i++) {
        seat->spots[i] = AMB_FRAME_IDENTITY;
        seat->pinned |= (uint8_t)((uint32_t)spots[i].on << i);
        status = spots[i].on ? take_frame(spots[i].point, spots[i].rotation, &seat->spots[i]) : status;
    }
    for (size_t i = 0; status == AMBLE_OK && i < AMBLE_MOST_MACHINE_PARTS; i++) {
        amb_frame part = AMB_FRAME_IDENTITY;
        status = take_frame(given.parts[i].translation, given.parts[i].rotation, &part);
        seat->parts[i] = (amble_shift){part.point, part.turn};
    }
    return status;
}

static amble_status read_poses(const amble_riding_desc *desc, amb_habit *habit, amble_error *error) {
    static const char *const names[] = {"straight", "left", "right", "upright", "brake"};
    const amble_seat_pose plain = amble_seat_pose_plain();
    const amble_seat_pose *straight =
        desc->poses[AMBLE_POSTURE_STRAIGHT] ? desc->poses[AMBLE_POSTURE_STRAIGHT] : &plain;
    for (size_t i = 0; i < AMBLE_POSTURE_COUNT; i++) {
        const amble_seat_pose *pose = desc->poses[i] ? desc->poses[i] : straight;
        int32_t wrong = 0;
        if (!amb_amounts_take(&habit->poses[i], pose, &wrong)) {
            return amb_fail(error,
                            isfinite(pose->amounts[wrong]) ? AMBLE_ERROR_RANGE : AMBLE_ERROR_NOT_FINITE,
                            "In the %s pose, %s is %g; amble/seat.h gives its range.", names[i],
                            amble_amount_name(wrong), (double)pose->amounts[wrong]);
        }
    }
    return AMBLE_OK;
}

static amble_status read_habit(const amb_character *character, const amble_riding_desc *theirs,
                               amble_riding_desc *desc, amb_habit *habit, amble_error *error) {
    amble_riding_defaults(desc, sizeof *desc);
    if (theirs && !amb_sized_read(desc, sizeof *desc, theirs)) {
        return amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
    }
    float mass = desc->mass == AMBLE_UNSET
                     ? amb_clamp(amb_body_plan_mass(amb_rig_body(character->cast.rig)), 1, 1e4f)
                     : desc->mass;
    const amb_range ranges[] = {{"lean_full", desc->lean_full, 0.01f, 1.5f},
                                {"first_share", desc->first_share, 0.05f, 1},
                                {"speed_upright", desc->speed_upright, 0, 999},
                                {"speed_tuck", desc->speed_tuck, desc->speed_upright + 0.01f, 1000},
                                {"turn_slow", desc->turn_slow, 0, 1},
                                {"brake_from", desc->brake_from, 0, 999},
                                {"brake_full", desc->brake_full, desc->brake_from + 0.01f, 1000},
                                {"mass", mass, 1, 1e4f},
                                {"lead", desc->lead, 0, 1},
                                {"clearance", desc->clearance, 0, 0.2f},
                                {"seconds", desc->seconds, 0, 10}};
    *habit = (amb_habit){.lean_full = desc->lean_full,
                         .first_share = desc->first_share,
                         .speed_upright = desc->speed_upright,
                         .speed_tuck = desc->speed_tuck,
                         .turn_slow = desc->turn_slow,
                         .brake_from = desc->brake_from,
                         .brake_full = desc->brake_full,
                         .mass = mass,
                         .lead = desc->lead,
                         .clearance = desc->clearance,
                         .seconds = desc->seconds,
                         .feel = desc->feel,
                         .astride = desc->astride,
                         .has_upright = desc->poses[AMBLE_POSTURE_UPRIGHT] != NULL,
                         .has_brake = desc->poses[AMBLE_POSTURE_BRAKE] != NULL};
    amble_status status = amb_check_ranges(ranges, sizeof ranges / sizeof *ranges, "A rider's", error);
    return status == AMBLE_OK ? read_poses(desc, habit, error) : status;
}

static float sign_of(int32_t side) {
    return side == AMBLE_SIDE_LEFT ? 1.0f : -1.0f;
}

static amble_point spot_beside(const amb_seat *seat, const amb_build *build, bool astride, float side,
                               float *facing) {
    *facing = vec3_heading(vec3_cross(quat_rotate(seat->rotation, VEC3_X), VEC3_Y));
    return point_add(seat->position,
                     vec3_yaw(amb_mounting_spot(seat, build, astride, side), amb_sincos(*facing)));
}

amble_status amble_get_mounting_spot(const amble_world *world, amble_id id, const amble_seat *seat,
                                     const amble_riding_desc *desc, int32_t side, amble_point *spot,
                                     float *facing) {
    amble_status status = AMBLE_ERROR_ARGUMENT;
    const amb_character *character = spot && facing ? amb_find_humanoid(world, id, &status) : NULL;
    amb_seat taken;
    amb_habit habit = {0};
    amble_riding_desc given;
    status = character ? read_seat(seat, &taken) : status;
    status = character && status == AMBLE_OK ? read_habit(character, desc, &given, &habit, NULL) : status;
    status = status == AMBLE_OK && (uint32_t)side > AMBLE_SIDE_RIGHT ? AMBLE_ERROR_RANGE : status;
    if (character && status == AMBLE_OK) {
        *spot = spot_beside(&taken, character->cast.build, habit.astride, sign_of(side), facing);
    }
    return status;
}

static void begin_getting_on(const amble_world *world, amb_character *character) {
    amb_state *state = &character->state;
    amb_ride *ride = &character->body->state.ride;
    amble_vec3 stands = amb_frame_inverse(amb_seat_frame(&ride->seat, state->place)).point;
    stands = vec3_sub(stands, vec3_flat(ride->seat.spots[AMB_SPOT_SADDLE].point));
    if (ride->seating == AMB_AFOOT) {
        amb_keep_drawn_pose(world, character);
        ride->side = stands.x >= 0 ? 1.0f : -1.0f;
        ride->last_position = ride->seat.position;
    }
    bool far =
        vec3_length(stands) > furthest_mount * amb_max(character->cast.build->leg / AMB_STANDARD_LEG, 1);
    ride->share = far || ride->habit.seconds == 0 ? 1 : ride->share;
    ride->cut = ride->told == AMB_GETTING_OFF && !ride->cut ? AMBLE_REASON_REPLACED : ride->cut;
    ride->seating = AMB_GETTING_ON;
    amb_drive_take(&state->mover.drive, AMB_TAKEN_GETTING_ON);
    state->mover.drive.intent = (amb_intent){.given = state->mover.drive.intent.given};
    state->is_placed = false;
    state->has_body = true;
}

amble_status amble_get_on(amble_world *world, amble_id id, const amble_seat *seat,
                          const amble_riding_desc *desc, amble_error *error) {
    amble_status status;
    amb_character *character = amb_find_humanoid(world, id, &status);
    amb_seat taken;
    status = character ? read_seat(seat, &taken) : status;
    status = character && status == AMBLE_OK && amb_phase_is_floored(amb_phase_of(character))
                 ? AMBLE_ERROR_BUSY
                 : status;
    if (!character || status != AMBLE_OK) {
        return amb_fail_plainly(error, status);
    }
    amb_habit habit;
    amble_riding_desc given;
    status = read_habit(character, desc, &given, &habit, error);
    if (status != AMBLE_OK) {
        return status;
    }
    if (!amb_body_take(world, character) ||
        (given.machine && amble_keep_machine(world, given.machine) != AMBLE_OK)) {
        return amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
    }
    amb_ride *ride = &character->body->state.ride;
    ride->seat = taken;
    ride->habit = habit;
    ride->rehabited = true;
    ride->machine_id = given.machine ? amb_machine_id(given.machine) : 0;
    character->body->machine = amb_kept_machine(world, ride->machine_id);
    if (ride->seating == AMB_AFOOT || ride->seating == AMB_GETTING_OFF) {
        begin_getting_on(world, character);
    }
    return AMBLE_OK;
}

static amb_character *find_rider(const amble_world *world, amble_id id, amble_status *status) {
    amb_character *character = amb_find_humanoid(world, id, status);
    *status = character && amb_seating_of(character) == AMB_AFOOT ? AMBLE_ERROR_NOT_SEATED : *status;
    return *status == AMBLE_OK ? character : NULL;
}

amble_status amble_place_seat(amble_world *world, amble_id id, const amble_seat *seat) {
    amble_status status;
    amb_character *character = amb_find_drawn(world, id, &status);
    character = character && !character->state.is_replica ? find_rider(world, id, &status) : character;
    amb_seat taken;
    status = character ? read_seat(seat, &taken) : status;
    if (character && status == AMBLE_OK && character->state.is_replica) {
        amb_replica_seat(character->replica, taken.position, taken.rotation);
    } else if (character && status == AMBLE_OK) {
        taken.teleported |= character->body->state.ride.seat.teleported;
        character->body->state.ride.seat = taken;
    }
    return status;
}

amble_status amble_get_off(amble_world *world, amble_id id, int32_t side) {
    amble_status status;
    amb_character *character = find_rider(world, id, &status);
    if (!character || (uint32_t)side > AMBLE_SIDE_RIGHT) {
        return character ? AMBLE_ERROR_RANGE : status;
    }
    amb_ride *ride = &character->body->state.ride;
    if (ride->seating == AMB_SEATED) {
        float facing = 0;
        ride->side = sign_of(side);
        amble_point spot =
            spot_beside(&ride->seat, character->cast.build, ride->habit.astride, ride->side, &facing);
        amb_seat_move_cut(ride, AMBLE_REASON_UNSEATED);
        amb_stand_at(world, character, vec3_limit(point_sub(spot, character->state.place), 1e5f), facing,
                     NULL);
    }
    ride->cut = ride->told == AMB_GETTING_ON && !ride->cut ? AMBLE_REASON_REPLACED : ride->cut;
    ride->seating = AMB_GETTING_OFF;
    character->state.mover.drive.taken = AMB_TAKEN_GETTING_OFF;
    return AMBLE_OK;
}

/* By the exact distance, on the pose as it is drawn. */
static float find_least_gap(const amb_character *character, const amb_placed_machine *placed) {
    const amb_body_state *body = &character->body->state;
    const amble_body_plan *plan = amb_rig_body(character->cast.rig);
    amb_pose pose = body->now;
    amb_pose_carry(&pose, amb_frame_relative(amb_seat_frame(&body->ride.seat, character->state.place),
                                             amb_frame_facing(VEC3_ZERO, character->state.mover.facing)));
    amb_joints joints;
    amb_figure_joints(character->cast.build, &pose, &joints);
    amb_ball balls[AMB_TRUNK_BALLS + AMBLE_LIMB_COUNT * AMB_LIMB_BALLS];
    amb_trunk_balls(plan, &joints, balls);
    for (int32_t limb = 0; limb < AMBLE_LIMB_COUNT; limb++) {
        amb_limb_balls(plan, limb, &joints.positions[amb_limb_root(limb)],
                       &balls[AMB_TRUNK_BALLS + limb * AMB_LIMB_BALLS]);
    }
    float least = INFINITY;
    for (size_t i = 0; i < sizeof balls / sizeof *balls; i++) {
        least = amb_min(least, amb_machine_true_distance(placed, balls[i].centre) - balls[i].radius);
    }
    return least;
}

amble_status amble_get_riding(const amble_world *world, amble_id id, amble_riding *riding, size_t size) {
    amble_status status = AMBLE_ERROR_ARGUMENT;
    const amb_character *character = riding ? amb_find_humanoid(world, id, &status) : NULL;
    if (!character) {
        return status;
    }
    amble_riding filled = {.least_gap = AMBLE_UNSET, .move = ""};
    if (amb_seating_of(character) != AMB_AFOOT) {
        const amb_ride *ride = &character->body->state.ride;
        const amb_feel *feel = &ride->feel;
        const amble_set *set = character->cast.sets[ride->move.slot];
        bool moves =
            ride->move.on && set && set->id == ride->move_set_id && ride->move.clip < set->clip_count;
        filled = (amble_riding){0,
                                ride->share,
                                feel->speed,
                                feel->braking,
                                feel->lean,
                                feel->bars,
                                feel->tuck.value,
                                feel->turn.value,
                                feel->first_turn.value,
                                feel->brake.value,
                                ride->report.kept,
                                ride->report.miss,
                                ride->report.held_up,
                                AMBLE_UNSET,
                                moves ? set->clips[ride->move.clip].name : ""};
    }
    if (amb_seating_of(character) != AMB_AFOOT && character->body->machine) {
        amb_placed_machine placed;
        amb_machine_place(&placed, character->body->machine, character->body->state.ride.seat.parts);
        filled.least_gap = find_least_gap(character, &placed);
    }
    amb_sized_write(riding, size, &filled, sizeof filled);
    return AMBLE_OK;
}

amble_status amble_get_seat_gap(const amble_world *world, amble_id id, amble_point centre, float radius,
                                float *gap) {
    amble_status status = AMBLE_ERROR_ARGUMENT;
    const amb_character *character = gap ? find_rider(world, id, &status) : NULL;
    status = character ? amb_place_check(centre, radius) : status;
    if (!character || status != AMBLE_OK || !character->body->machine) {
        return status == AMBLE_OK ? AMBLE_ERROR_NOT_FOUND : status;
    }
    const amb_seat *seat = &character->body->state.ride.seat;
    return amble_machine_get_gap(character->body->machine, seat->parts,
                                 quat_rotate(quat_inverse(seat->rotation), point_sub(centre, seat->position)),
                                 radius, gap);
}
