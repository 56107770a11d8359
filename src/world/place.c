/* How a character's place moves: by the walker, by the game, with a platform, or at a stroke. */
#include "physics/arc.h"
#include "world/bodies.h"
#include "world/layers.h"

/* Metres: ground that is further from a crossing place is its object, or a gap. */
static const float smooth_enough = 0.15f;
/* Metres from where a character was expected, beyond which the game has not moved it but teleported it. */
static const float longest_travel = 5;
static const float fastest_followed = 1000; /* metres a second */
/* Metres above the ground at which a place that the game lets fall has landed. */
static const float touching = 0.03f;
/* Metres. A place that is this near to where it was carried has only been rounded. */
static const float rounding = 1e-5f;

static bool is_games(const amb_state *state) {
    return state->is_placed || state->tuning.mover == AMBLE_MOVER_GAME;
}

static void turn(amb_character *character, float radians) {
    amb_mover *mover = &character->state.mover;
    if (radians == 0) {
        return;
    }
    amb_angle angle = amb_sincos(radians);
    amb_drive_turn(&mover->drive, radians);
    amb_footing_turn(&mover->footing, radians);
    mover->gap = vec3_yaw(mover->gap, angle);
    mover->velocity = vec3_yaw(mover->velocity, angle);
    character->body_travel = vec3_yaw(character->body_travel, angle);
}

void amb_settle(const amble_world *world, amb_character *character) {
    amb_state *state = &character->state;
    const amble_physics *physics = amb_physics_of(world);
    amb_footing_forget_ground(&state->mover.footing);
    if (physics && state->tuning.walker.on && !is_games(state)) {
        amb_walker_shape shape = amb_shape_of(state);
        state->place.y += (double)amb_walker_feel(physics, &shape, &state->mover.walker, state->place);
    }
}

/* Takes a character elsewhere, with its motion, so that nothing reads the distance as travel. */
static void cut(const amble_world *world, amb_character *character, amble_point position, float facing) {
    amb_state *state = &character->state;
    amb_mover *mover = &state->mover;
    amb_journey_resume(state, AMBLE_REASON_CANCELLED);
    turn(character, amb_wrap(facing - mover->facing));
    state->floor = position.y - (mover->walker.airborne ? state->place.y - state->floor : 0);
    state->place = position;
    state->leaps++;
    mover->facing = mover->facing_before = facing;
    mover->moved = mover->ridden = mover->walker.platform_velocity = VEC3_ZERO;
    mover->turned = mover->walker.platform_turning = 0;
    mover->way = (amb_way){0};
    mover->drive.blocked = VEC3_ZERO;
    state->journey.trip.nearest = amb_journey_metres(&state->journey, position);
    amb_settle(world, character);
    mover->footing.before = mover->footing.now;
}

void amb_restart(const amble_world *world, amb_character *character, float facing) {
    amb_mover *mover = &character->state.mover;
    uint8_t said = mover->drive.state;
    amb_act_cut(&mover->drive, AMBLE_REASON_CANCELLED);
    amb_act cancelled = mover->drive.act;
    amb_style style = mover->drive.style;
    uint8_t turn_in_crowd = mover->drive.turn_in_crowd;
    *mover = (amb_mover){.facing = facing, .facing_before = facing};
    amb_drive_start(&mover->drive, &character->cast, facing, (uint32_t)amb_id_of(world, character));
    amb_footing_start(&mover->footing, &mover->drive, &character->cast);
    amb_blend_cache_empty(&world->caches[character - world->characters]);
    mover->drive.act = cancelled;
    mover->drive.style = style;
    mover->drive.turn_in_crowd = turn_in_crowd;
    mover->drive.state = said; /* so that the next step says what it has changed to */
}

amble_status amble_teleport(amble_world *world, amble_id id, amble_point position, float facing,
                            bool keep_motion) {
    amble_status status;
    amb_character *character = amb_find_between_steps(world, id, &status);
    status = character ? amb_place_check(position, facing) : status;
    if (!character || status != AMBLE_OK) {
        return status;
    }
    amb_mover *mover = &character->state.mover;
    /* A rider's motion is its machine's. */
    if (!keep_motion || mover->drive.taken >= AMB_TAKEN_GETTING_OFF) {
        amb_journey_cut(&character->state, AMBLE_REASON_CANCELLED);
        if (character->layers) {
            *character->layers = (amb_layers){0};
        }
        amb_body_reset(world, character);
        amb_restart(world, character, amb_wrap(facing));
    }
    if (mover->drive.feat.phase != AMB_FEAT_NONE) {
        amb_act_cut(&mover->drive, AMBLE_REASON_CANCELLED);
    }
    character->state.is_placed = false;
    amble_point left = character->state.place;
    float turned = amb_wrap(facing - mover->facing);
    cut(world, character, position, amb_wrap(facing));
    amb_body_teleport(world, character, left, turned);
    amb_layers_leave_behind(character->layers, point_sub(character->state.place, left));
    return AMBLE_OK;
}

/* What the platform under a place that the game chose has done in this step. */
static amb_walked feel(const amble_world *world, const amb_state *state, amb_walker *walker) {
    const amble_physics *physics = amb_physics_of(world);
    if (!physics) {
        *walker = (amb_walker){0};
        return (amb_walked){0};
    }
    amb_walker_shape shape = amb_shape_of(state);
    amb_walker was = *walker;
    amble_point place = state->is_placed ? state->placed : state->place;
    float ground = amb_walker_feel(physics, &shape, walker, place);
    if (was.airborne && ground < -touching && place.y < state->place.y) {
        *walker = was;
    }
    float turned = walker->airborne ? 0 : walker->platform_turning * world->seconds;
    /* The velocity is that at the end of an arc, and the place has come by its chord. */
    amble_vec3 chord = amb_arc_chord(vec3_scale(walker->platform_velocity, world->seconds), -turned);
    return (amb_walked){.carried = chord, .turned = turned};
}

void amb_follow_game(const amble_world *world, amb_state *state) {
    amb_mover *mover = &state->mover;
    amb_intent *intent = &mover->drive.intent;
    if (state->is_placed) {
        amb_walker walker = mover->walker;
        amble_vec3 travel =
            vec3_sub(point_sub(state->placed, state->place), feel(world, state, &walker).carried);
        if (vec3_length(travel) < longest_travel) {
            mover->velocity = vec3_limit(vec3_scale(vec3_flat(travel), 1 / world->seconds), fastest_followed);
        }
    }
    intent->velocity = intent->given ? intent->velocity : vec3_flat(mover->velocity);
    if (!intent->has_course) {
        intent->facing = state->is_placed ? mover->placed_facing : mover->facing;
        intent->keeps_facing = true;
    }
}

static amb_walked go_as_placed(const amble_world *world, amb_character *character, amble_vec3 travel) {
    amb_state *state = &character->state;
    amb_mover *mover = &state->mover;
    amb_walker was = mover->walker;
    state->placed = state->is_placed ? state->placed : state->place;
    bool far = vec3_distance(point_sub(state->placed, state->place), travel) >= longest_travel;
    if (far) {
        float facing = state->tuning.mover == AMBLE_MOVER_GAME ? mover->placed_facing : mover->facing;
        travel = vec3_yaw(travel, amb_sincos(facing - mover->facing));
        cut(world, character, state->placed, facing);
    }
    amb_walked walked = feel(world, state, &mover->walker);
    walked.moved = far ? travel : vec3_sub(point_sub(state->placed, state->place), walked.carried);
    walked.landed = was.airborne && !mover->walker.airborne ? amb_max(-was.rising, 0) : 0;
    float rising = amb_clamp(walked.moved.y / world->seconds, -fastest_followed, fastest_followed);
    mover->walker.rising = mover->walker.airborne ? rising : 0;
    state->place = state->placed;
    state->floor = state->place.y;
    return walked;
}

static bool cast_at_floor(void *floor, amble_point from, amble_vec3 travel, amble_hit *hit) {
    float above = (float)(from.y - *(const double *)floor);
    if (!(travel.y < 0 && above >= 0 && above <= -travel.y)) {
        return false;
    }
    *hit = (amble_hit){.share = above / -travel.y, .normal = VEC3_Y};
    return true;
}

static amb_walked walk(const amble_world *world, amb_state *state, amble_vec3 travel) {
    const amble_physics *physics = state->tuning.walker.on ? amb_physics_of(world) : NULL;
    amb_walker *walker = &state->mover.walker;
    amb_walker_shape shape = amb_shape_of(state);
    amb_walked walked = {.moved = travel};
    if (physics) {
        walked = amb_walker_move(physics, &shape, walker, &state->place, travel, world->seconds);
    } else if (walker->airborne) {
        amble_physics open = {.size = sizeof open, .user = &state->floor, .cast_ray = cast_at_floor};
        walked = amb_walker_move(&open, &shape, walker, &state->place, travel, world->seconds);
        state->place.y = walker->airborne ? state->place.y : state->floor;
    } else {
        *walker = (amb_walker){0};
        state->place = point_add(state->place, travel);
    }
    state->floor = physics || !walker->airborne ? state->place.y : state->floor;
    return walked;
}

amb_plane amb_crossing_ground(const amble_world *world, const amb_character *character, amble_point place) {
    const amb_feat *feat = &character->state.mover.drive.feat;
    const amble_physics *physics = amb_physics_of(world);
    if (!physics || !character->crossed || feat->aloft || feat->climbing != 0) {
        return (amb_plane){0};
    }
    amb_surveyor surveyor = amb_surveyor_for(physics, place, character->cast.build);
    amb_plane ground = amb_ground_at(&surveyor, VEC3_ZERO).plane;
    return fabsf(ground.height) < smooth_enough * surveyor.size ? ground : (amb_plane){0};
}

/* A feat's fitting has cleared the way. Its run-up and its run-out keep to a slope. */
static amb_walked cross(const amble_world *world, amb_character *character, amble_vec3 travel) {
    amb_state *state = &character->state;
    float most = vec3_length(vec3_flat(travel));
    travel.y +=
        amb_clamp(amb_crossing_ground(world, character, point_add(state->place, travel)).height, -most, most);
    state->place = point_add(state->place, travel);
    state->floor = state->mover.drive.feat.aloft ? state->floor : state->place.y;
    return (amb_walked){.moved = travel};
}

/* It comes before the walker, so that nobody is pushed through a wall. */
static amble_vec3 among_neighbours(const amble_world *world, const amb_character *character,
                                   amble_vec3 travel) {
    if (!character->state.tuning.walker.solid) {
        return travel;
    }
    amb_member self = amb_member_of(world, character);
    return amb_crowd_confine(&world->crowd, &self, travel, world->seconds);
}

static void take_off(amb_character *character) {
    amb_state *state = &character->state;
    amb_mover *mover = &state->mover;
    if (is_games(state) || mover->walker.airborne) {
        amb_happen(&character->happenings,
                   (amb_happening){.kind = AMBLE_EVENT_FAILED,
                                   .reason = is_games(state) ? AMBLE_REASON_PLACED : AMBLE_REASON_AIRBORNE});
    } else {
        state->floor = state->place.y;
        mover->walker.rising = sqrtf(2 * state->tuning.walker.gravity * mover->jump);
        mover->walker.airborne = true;
    }
    mover->jump = 0;
}

bool amb_move_place(const amble_world *world, amb_character *character) {
    amb_state *state = &character->state;
    amb_mover *mover = &state->mover;
    if (mover->jump > 0) {
        take_off(character);
    }
    amble_vec3 travel = vec3_scale(mover->carried, world->seconds);
    amb_walked walked = is_games(state)      ? go_as_placed(world, character, travel)
                        : character->crossed ? cross(world, character, travel)
                                             : walk(world, state, among_neighbours(world, character, travel));
    if (character->crossed) {
        mover->walker = (amb_walker){.airborne = mover->drive.feat.aloft};
        walked.landed = 0;
    }
    if (walked.landed > 0) {
        amb_happen(
            &character->happenings,
            (amb_happening){.kind = AMBLE_EVENT_LANDED,
                            .action = mover->drive.feat.phase == AMB_FEAT_HOPPING ? AMBLE_ACTION_JUMP + 1 : 0,
                            .amount = walked.landed});
    }
    turn(character, walked.turned);
    mover->moved = walked.moved;
    mover->ridden = walked.carried;
    mover->turned = walked.turned;
    bool strayed = state->is_placed || vec3_distance(vec3_flat(walked.moved), vec3_flat(travel)) > rounding;
    if (strayed || state->tuning.mover != AMBLE_MOVER_SPRING) {
        mover->velocity = vec3_limit(vec3_scale(walked.moved, 1 / world->seconds), fastest_followed);
    }
    return strayed;
}
