/* A rider's step: the order of its solve, and getting on and off. */
#include "world/riding.h"

#include "rig/locate.h"
#include "world/layers.h"

#include <string.h>

static const float lost_seat = 50;      /* metres */
static const float finger_lag = 0.045f; /* seconds */
static const float changing_seconds = 0.45f, reversing_seconds = 0.3f;
static const float layer_takes_at = 0.6f; /* the weight at which a layer has a limb wholly off its spot */
static const float felt_sway = 0.25f;     /* the share of a flinch's shift that hips on a saddle make */
/* Of an aim's turn, that the trunk takes; the arm that holds the prop takes the rest. */
static const uint8_t trunk_share = 8, arm_share = 76;

static const char *name_of(int32_t seating) {
    return seating == AMB_GETTING_ON ? "get-on" : "get-off";
}

void amb_ride_end(amb_character *character, amble_reason reason) {
    amb_ride *ride = &character->body->state.ride;
    if (ride->seating == AMB_AFOOT) {
        return;
    }
    amb_seat_move_cut(ride, AMBLE_REASON_UNSEATED);
    amb_ride owed = {.told = ride->told,
                     .cut = (uint8_t)reason,
                     .cut_move = ride->cut_move,
                     .cut_limb = ride->cut_limb,
                     .refused_clip = ride->refused_clip,
                     .refused_slot = ride->refused_slot};
    memcpy(owed.cut_name, ride->cut_name, sizeof owed.cut_name);
    *ride = owed;
    character->body->machine = NULL;
}

static void say_seating(amb_character *character) {
    amb_ride *ride = &character->body->state.ride;
    int32_t doing = ride->seating == AMB_GETTING_ON || ride->seating == AMB_GETTING_OFF ? ride->seating : 0;
    if (ride->told && (ride->told != doing || ride->cut)) {
        amb_happen(&character->happenings, (amb_happening){.subject = AMBLE_SUBJECT_SEAT,
                                                           .kind = AMBLE_EVENT_DONE,
                                                           .reason = ride->cut,
                                                           .word = name_of(ride->told)});
        ride->told = 0;
    }
    if (doing && !ride->told) {
        amb_happen(&character->happenings, (amb_happening){.subject = AMBLE_SUBJECT_SEAT,
                                                           .kind = AMBLE_EVENT_STARTED,
                                                           .word = name_of(doing)});
    }
    ride->told = (uint8_t)doing;
    ride->cut = 0;
}

static float facing_of(const amb_seat *seat) {
    return vec3_heading(vec3_cross(quat_rotate(seat->rotation, VEC3_X), VEC3_Y));
}

void amb_ride_carry(const amble_world *world, amb_character *character) {
    amb_state *state = &character->state;
    amb_mover *mover = &state->mover;
    const amb_seat *seat = &character->body->state.ride.seat;
    amble_vec3 moved = point_sub(seat->position, state->place);
    bool jumped = seat->teleported || vec3_length(moved) > 1000 * world->seconds;
    mover->moved = jumped ? VEC3_ZERO : moved;
    mover->facing_before = jumped ? facing_of(seat) : mover->facing;
    mover->facing = facing_of(seat);
    mover->ridden = VEC3_ZERO;
    mover->turned = 0;
    state->place = seat->position;
    state->floor = state->place.y;
}

/* The layers are in the character's space, and are laid on a whole pose. What they do to the trunk is then
 * asked of the solver, and a limb that they take is to keep the way that it points. */
typedef struct layered {
    amb_pose pose;
    amb_joints joints;
    float claims[AMBLE_LIMB_COUNT];
    float head;
} layered;

static void find_claims(const amb_layering *at, const amb_cast *cast, amb_layers *layers, layered *laid) {
    float aim = amb_layer_weight(at, layers->aim.sight.fade, layers->aim.sight.flags);
    int32_t carrier = amb_anchor_carrier(cast->rig, layers->aim.anchor);
    laid->head = amb_max(aim, amb_layer_weight(at, layers->look.fade, layers->look.flags));
    for (int32_t limb = 0; limb < AMBLE_LIMB_COUNT; limb++) {
        int32_t root = amb_limb_root(limb);
        float claim = amb_layer_weight(at, layers->reaches[limb].fade, layers->reaches[limb].flags);
        for (const amb_gesture *gesture = layers->gestures; gesture < layers->gestures + AMB_MOST_GESTURES;
             gesture++) {
            float weight = amb_gesture_weight(at, gesture);
            claim +=
                limb < AMB_SIDES && weight > 0 && amb_role_is_under(root + 2, gesture->mask) ? weight : 0;
            laid->head +=
                limb == 0 && weight > 0 && amb_role_is_under(AMBLE_ROLE_HEAD, gesture->mask) ? weight : 0;
        }
        if (limb < AMB_SIDES && aim > 0 && carrier >= 0 && amb_role_is_under(carrier, root)) {
            claim += aim;
            memset(layers->aim.shares, 0, sizeof layers->aim.shares);
            memset(&layers->aim.shares[AMBLE_ROLE_SPINE], trunk_share, 3);
            layers->aim.shares[root] = arm_share;
        }
        laid->claims[limb] = amb_min(claim, 1);
    }
    laid->head = amb_min(laid->head, 1);
}

static void lay_layers(const amble_world *world, const amb_character *character, amb_frame machine,
                       amb_rider *rider, layered *laid) {
    amb_instant now = amb_instant_now(character);
    amb_layers layers = *character->layers;
    amb_layering at = amb_layering_at(world, &now);
    at.layers = &layers;
    at.whole = true;
    find_claims(&at, &character->cast, &layers, laid);
    amb_rider_sit(rider);
    amb_rider_find_goals(rider);
    for (int32_t limb = 0; limb < AMBLE_LIMB_COUNT; limb++) {
        amb_limb_solve(rider, limb);
    }
    amb_posed posed;
    amb_posed_begin(&posed, character->cast.rig);
    posed.flags |= AMB_WRITE_FINGERS;
    posed.figure = rider->pose;
    amb_pose_carry(&posed.figure, machine);
    amb_rig_adjust(posed.rig, &posed.figure, true);
    amb_layers_pose(&at, &posed);
    amb_posed_settle(&posed, &laid->pose);
    amb_pose_carry(&laid->pose, amb_frame_inverse(machine));
    amb_figure_joints(rider->build, &laid->pose, &laid->joints);
    for (size_t role = AMBLE_ROLE_SPINE; role <= AMBLE_ROLE_UPPER_CHEST; role++) {
        amble_quat change = quat_mul(laid->pose.rotations[role], quat_inverse(rider->pose.rotations[role]));
        rider->jostle.turns[role] = vec3_add(rider->jostle.turns[role], amb_quat_to_vector(change));
    }
}

static void follow_layers(const amb_layers *layers, const layered *laid, amb_rider *rider) {
    for (int32_t limb = 0; limb < AMBLE_LIMB_COUNT; limb++) {
        float claim = laid->claims[limb];
        if (claim > 0) {
            int32_t root = amb_limb_root(limb);
            amb_limb_goal asked = amb_limb_goal_of(&laid->joints, limb), *goal = &rider->goals[limb];
            amble_vec3 moved = vec3_sub(rider->joints.positions[root], laid->joints.positions[root]);
            /* The layers have faded it in once already. */
            claim = amb_smoothstep(0, layer_takes_at, claim);
            *goal = (amb_limb_goal){
                vec3_lerp(
                    goal->point,
                    vec3_add_scaled(asked.point, moved, layers->reaches[limb].flags ? 0 : laid->claims[limb]),
                    claim),
                quat_nlerp(goal->turn, asked.turn, claim), vec3_lerp(goal->pole, asked.pole, claim), claim};
        }
    }
    amble_quat *rotations = rider->pose.rotations;
    if (laid->head > 0) {
        amble_quat above = rider->joints.rotations[AMBLE_ROLE_UPPER_CHEST];
        for (size_t role = AMBLE_ROLE_NECK; role <= AMBLE_ROLE_HEAD; role++) {
            rotations[role] = quat_nlerp(rotations[role], quat_relative(above, laid->joints.rotations[role]),
                                         amb_smoothstep(0, layer_takes_at, laid->head));
            above = quat_mul(above, rotations[role]);
        }
    }
    memcpy(&rotations[AMB_BODY_ROLES], &laid->pose.rotations[AMB_BODY_ROLES],
           AMB_FINGER_ROLES * sizeof *rotations);
}

static void hold_on(amb_rider *rider) {
    amble_quat *fingers = &rider->pose.rotations[AMB_BODY_ROLES];
    if (!amb_seat_pins(rider->seat, AMB_SPOT_HANDS) || !amb_seat_pins(rider->seat, AMB_SPOT_HANDS + 1)) {
        amb_relaxed_fingers(fingers);
    }
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        if (amb_seat_pins(rider->seat, AMB_SPOT_HANDS + side)) {
            amb_hand_fingers(side, 0, &fingers[side * AMB_HAND_ROLES]);
        }
    }
}

/* A flinch is in the character's space, and the head's part of it needs no solving. */
static void feel_flinch(const amb_flinch *flinch, amb_frame machine, amb_rider *rider, amble_quat *turns) {
    amb_frame sway = amb_flinch_sway(flinch, 0);
    amb_flinch_turns(flinch, 0, turns);
    amble_quat back = quat_inverse(machine.turn);
    rider->jostle.shift = vec3_scale(vec3_flat(quat_rotate(back, sway.point)), felt_sway);
    rider->jostle.turns[AMBLE_ROLE_HIPS] = quat_rotate(back, amb_quat_to_vector(sway.turn));
    for (size_t role = AMBLE_ROLE_SPINE; role <= AMBLE_ROLE_UPPER_CHEST; role++) {
        rider->jostle.turns[role] = amb_quat_to_vector(turns[role]);
    }
}

/* As far as its limbs' goals. `machine` is in the character's space. */
static void find_goals(const amble_world *world, amb_character *character, amb_frame machine,
                       const amb_moving *move, amb_rider *rider) {
    amb_body_state *body = &character->body->state;
    bool flinches = body->flinch.seconds_left > 0;
    bool layers = amb_is_layered(character) && body->ride.seating == AMB_SEATED;
    amble_quat turns[AMB_BODY_ROLES];
    layered laid = {.head = 0};
    hold_on(rider);
    if (layers) {
        lay_layers(world, character, machine, rider, &laid);
    }
    if (flinches) {
        amb_jostle jostle = rider->jostle;
        feel_flinch(&body->flinch, machine, rider, turns);
        for (size_t role = 0; role <= AMBLE_ROLE_UPPER_CHEST; role++) {
            rider->jostle.turns[role] = vec3_add(rider->jostle.turns[role], jostle.turns[role]);
        }
    }
    amb_move_turn_trunk(&body->ride, move, rider);
    amb_rider_sit(rider);
    amb_rider_find_goals(rider);
    if (layers) {
        follow_layers(character->layers, &laid, rider);
    }
    for (size_t role = AMBLE_ROLE_NECK; flinches && role <= AMBLE_ROLE_HEAD; role++) {
        rider->pose.rotations[role] = quat_mul(turns[role], rider->pose.rotations[role]);
    }
    amb_move_lead_limbs(&body->ride, move, rider);
}

static void follow_change(const amble_world *world, amb_body_state *body, amb_frame machine,
                          amb_rider *rider) {
    amb_ride *ride = &body->ride;
    uint8_t changed = ride->last_pinned ^ ride->seat.pinned;
    amb_resettling *change = &ride->change;
    if (ride->seating == AMB_SEATED && (changed || ride->rehabited)) {
        change->from = body->now;
        amb_pose_carry(&change->from, amb_frame_inverse(ride->last_machine));
        for (size_t limb = 0; limb < AMBLE_LIMB_COUNT; limb++) {
            change->spots[limb] = ride->seat.spots[limb].point;
        }
        change->pins = changed | (change->left > 0 ? change->pins : 0);
        change->left = 1;
    }
    ride->last_pinned = ride->seat.pinned;
    ride->rehabited = false;
    ride->last_machine = machine;
    change->left = amb_max(change->left - world->seconds / (changing_seconds * amb_pace_of(rider->build)), 0);
    if (change->left > 0) {
        amb_rider_change(rider, change);
    }
}

static void solve(const amble_world *world, amb_character *character, const amb_moving *move,
                  amb_rider *rider) {
    amb_body_state *body = &character->body->state;
    amb_ride *ride = &body->ride;
    amb_frame machine = amb_frame_relative(amb_frame_facing(VEC3_ZERO, character->state.mover.facing),
                                           amb_seat_frame(&ride->seat, character->state.place));
    find_goals(world, character, machine, move, rider);
    follow_change(world, body, machine, rider);
    memcpy(rider->dodges, ride->dodges, sizeof ride->dodges);
    if (ride->share < 1) {
        amb_instant now = amb_instant_now(character);
        amb_posed posed;
        amb_pose standing;
        amb_pose_played(world, &now, true, NULL, &posed);
        amb_posed_settle(&posed, &standing);
        amb_pose_carry(&standing, amb_frame_inverse(machine));
        amb_rider_mount(rider, &standing, ride->share, ride->side);
    }
    for (int32_t limb = 0; ride->share >= 1 && limb < AMBLE_LIMB_COUNT; limb++) {
        amb_limb_solve(rider, limb);
    }
    ride->report = rider->report;
    memcpy(ride->dodges, rider->dodges, sizeof ride->dodges);
    body->before = body->now;
    body->now = rider->pose;
    amb_pose_carry(&body->now, machine);
    float closing = amb_closing(finger_lag, world->seconds);
    for (size_t role = AMB_BODY_ROLES; role < AMB_FIGURE_ROLES; role++) {
        amble_quat last = body->before.rotations[role];
        amble_quat *finger = &body->now.rotations[role];
        *finger = fabsf(quat_dot(last, *finger)) > 0.9999f ? *finger : quat_nlerp(last, *finger, closing);
    }
    if (ride->seat.teleported) {
        body->before = body->now;
    }
}

/* The place goes to the machine, with nothing drawn any differently. */
static void take_seat(amb_character *character, bool at_once) {
    amb_state *state = &character->state;
    amb_mover *mover = &state->mover;
    amb_body_state *body = &character->body->state;
    amb_frame seat =
        amb_frame_facing(point_sub(body->ride.seat.position, state->place), facing_of(&body->ride.seat));
    amb_frame before =
        amb_frame_facing(vec3_scale(vec3_add(mover->moved, mover->ridden), -1), mover->facing_before);
    amb_pose_carry(&body->now, amb_frame_relative(seat, amb_frame_facing(VEC3_ZERO, mover->facing)));
    amb_pose_carry(&body->before, amb_frame_relative(seat, before));
    body->before = at_once ? body->now : body->before;
    amb_layers_leave_behind(character->layers, seat.point);
    state->place = body->ride.seat.position;
    mover->facing = mover->facing_before = facing_of(&body->ride.seat);
    mover->moved = mover->ridden = VEC3_ZERO;
    mover->walker = (amb_walker){0};
    body->ride.last_machine = amb_frame_relative(amb_frame_facing(VEC3_ZERO, mover->facing),
                                                 amb_seat_frame(&body->ride.seat, state->place));
    body->ride.seating = AMB_SEATED;
    amb_drive_take(&mover->drive, AMB_TAKEN_SEATED);
}

static void finish_getting_off(amb_character *character) {
    amb_ride_end(character, AMBLE_REASON_NONE);
    character->state.mover.drive.taken = AMB_TAKEN_NOT;
}

/* No body is drawn out between its place and a seat that is far away. */
static void keep_up_with_seat(amb_character *character) {
    amb_ride *ride = &character->body->state.ride;
    amble_vec3 away = point_sub(ride->seat.position, character->state.place);
    if (ride->seating == AMB_GETTING_OFF && vec3_length(away) > lost_seat) {
        finish_getting_off(character);
        say_seating(character);
    } else if (ride->seating == AMB_GETTING_ON && vec3_length(away) > lost_seat) {
        amb_layers_leave_behind(character->layers, away);
        character->state.place = ride->seat.position;
        ride->share = 1;
    }
}

void amb_ride_step(const amble_world *world, amb_character *character) {
    amb_ride *ride = &character->body->state.ride;
    const amb_cast *cast = &character->cast;
    amb_seat_move_say_cut(character);
    say_seating(character);
    keep_up_with_seat(character);
    if (ride->seating == AMB_AFOOT) {
        return;
    }
    bool at_once = ride->share >= 1;
    float gone = world->seconds / amb_max(ride->habit.seconds * amb_pace_of(cast->build), 1e-6f);
    float way = ride->seating == AMB_GETTING_OFF ? -1.0f : 1.0f;
    ride->going =
        ride->share <= 0 || at_once
            ? way
            : amb_clamp(ride->going + way * amb_max(2 * world->seconds / reversing_seconds, 4 * gone), -1, 1);
    ride->share = amb_clamp(ride->share + ride->going * gone, 0, 1);
    amb_feel_step(ride, world->seconds);

    amb_placed_machine placed;
    amb_rider rider = {.build = cast->build,
                       .plan = amb_rig_body(cast->rig),
                       .height = amb_rig_height(cast->rig),
                       .seat = &ride->seat,
                       .habit = &ride->habit,
                       .machine = character->body->machine ? &placed : NULL};
    if (rider.machine) {
        amb_machine_place(&placed, character->body->machine, ride->seat.parts);
    }
    rider.amounts = amb_feel_mix(&ride->feel, &ride->seat, &ride->habit, rider.height);
    amb_moving move;
    bool moves = amb_seat_move_advance(world, character, &move);
    solve(world, character, moves ? &move : NULL, &rider);
    if (moves) {
        amb_seat_move_finish(character, &move, &rider);
    }
    ride->seat.teleported = false;
    if (ride->seating == AMB_GETTING_ON && ride->share >= 1) {
        take_seat(character, at_once);
    } else if (ride->seating == AMB_GETTING_OFF && ride->share <= 0) {
        finish_getting_off(character);
    }
    if (ride->seating == AMB_SEATED) {
        character->state.mover.velocity = ride->feel.velocity;
    }
    say_seating(character);
}

bool amb_ride_is_sound(const amb_ride *ride) {
    const amb_seat *seat = &ride->seat;
    amb_habit habit = ride->habit;
    for (size_t i = 0; i < 2 * (size_t)AMBLE_POSTURE_COUNT; i++) {
        float *knee = &habit.poses[i / 2].of[AMBLE_AMOUNT_KNEE_LEFT_X + 3 * (i % 2)];
        *knee = *knee == AMBLE_UNSET ? 0 : *knee;
    }
    return ride->seating <= AMB_GETTING_OFF && ride->move.limb < AMBLE_LIMB_COUNT &&
           ride->move.slot < AMB_SLOT_PAIR && ride->move.seconds >= 0 &&
           !ride->move_name[AMB_MOVE_NAME - 1] && !ride->cut_name[AMB_MOVE_NAME - 1] &&
           amb_place_check(seat->position, 0) == AMBLE_OK && amb_place_check(ride->target, 0) == AMBLE_OK &&
           amb_place_check(ride->last_position, 0) == AMBLE_OK &&
           amb_are_numbers(&seat->rotation, offsetof(amb_seat, pinned) - offsetof(amb_seat, rotation)) &&
           amb_are_numbers(&habit, sizeof habit) && (ride->seating == AMB_AFOOT || habit.mass >= 1) &&
           amb_are_numbers(&ride->feel, offsetof(amb_ride, seating) - offsetof(amb_ride, feel));
}
