/* What is in a character's way: the walls and neighbours that it sees ahead, and whatever its place keeps
 * falling short at. They take a part of its wish away, so that it slows, goes round or stands as it would if
 * it were asked to. It looks on the driver's tick, and so does the same at any step rate. */
#include "world/world.h"

/* Ticks between looks. Fewer notice a door sooner, and cost more queries. */
enum { LOOK_TICKS = 6, WAITING_TICKS = 30 };
/* The share of its length by which a wish may change before it is looked along anew. */
static const float stale_look = 0.3f;

/* Seconds, beyond its tuning's lag, that a body takes to slow: a take must finish the step that it is in. */
static const float spring_reaction = 0.1f;
static const float carried_reaction = 0.45f;

/* A body that is left less than this many metres a second, and this share of its wish, stands instead. */
static const float slowest_walk = 0.45f;
static const float least_share = 0.45f;
static const float worth_saying = 0.15f; /* the share of the wish that is taken away */

/* Seconds ahead that neighbours are avoided, and how many times that by one who has stopped for them. */
static const float foresight = 1.1f;
static const float patience = 1.5f;
/* Radians between the detours that are tried, and how many there are to each side. */
static const float detour_step = 0.22f;
enum { DETOURS = 6 };
enum { FULL_SPEED, HALF_SPEED, WAITING };

/* A shortfall is a wall's if it lasts these seconds, is this many metres a second, and leaves no more than
 * this share of the speed against it. Mud, which leaves more, is not one. */
static const float lasting = 0.2f;
static const float least_shortfall = 0.12f;
static const float most_yield = 0.25f;
/* Metres a second by which a spring must have been held back, and not merely be slow to start. */
static const float least_hindrance = 0.01f;

enum { PATH_BENDS = 3 };

static bool looks_for_walls(const amble_world *world, const amb_state *state) {
    const amble_tuning *tuning = &state->tuning;
    return amb_physics_of(world) && tuning->walker.on && tuning->walker.heeds_walls &&
           tuning->mover != AMBLE_MOVER_GAME;
}

static float reaction_of(const amble_tuning *tuning) {
    return amb_velocity_lag(tuning, 0) + (amb_follows_place(tuning) ? spring_reaction : carried_reaction);
}

static bool look_ahead(const amble_world *world, const amb_state *state, amble_vec3 from, amble_vec3 travel,
                       amble_hit *hit) {
    amb_walker_shape shape = amb_shape_of(state);
    *hit = (amble_hit){0};
    return looks_for_walls(world, state) && vec3_dot(travel, travel) > 0 &&
           amb_walker_look_ahead(&world->physics, &shape, point_add(state->place, from), travel, hit);
}

/* A path of the game's that bends is not going where its end points. */
static bool goes_straight(const amb_intent *intent) {
    return !intent->has_course || vec3_distance(intent->course.velocities[0], intent->velocity) <
                                      stale_look * vec3_length(intent->velocity);
}

static amble_vec3 with_detour(amble_vec3 wish, int32_t detour, int32_t pace) {
    wish = detour ? vec3_yaw(wish, amb_sincos(detour_step * (float)detour)) : wish;
    return vec3_scale(wish, pace == FULL_SPEED ? 1 : pace == HALF_SPEED ? 0.5f : 0);
}

static amble_vec3 wish_of(const amb_state *state) {
    return amb_drive_wish(&state->mover.drive, &state->tuning);
}

static amble_vec3 detoured_wish(const amb_state *state) {
    const amb_way *way = &state->mover.way;
    return with_detour(wish_of(state), way->detour, way->pace);
}

/* Metres. A wall beyond a go-to's spot, or its next corner, is not in its way. */
static float sight_of(const amb_state *state) {
    const amb_trip *trip = &state->journey.trip;
    return trip->stage == AMBLE_GO_NONE ? INFINITY : trip->sight;
}

/* Takes the least detour that passes everyone and meets no wall. With nothing to choose between the sides, it
 * keeps to the one that it was on, or else to its right, so that two who meet head on agree. */
static void avoid_neighbours(const amble_world *world, amb_character *character) {
    amb_state *state = &character->state;
    amb_way *way = &state->mover.way;
    amble_vec3 wish = wish_of(state);
    float metres = state->journey.trip.stage == AMBLE_GO_NONE
                       ? INFINITY
                       : amb_journey_metres(&state->journey, state->place);
    float seconds = amb_min(foresight * (way->pace == WAITING ? patience : 1), metres / vec3_length(wish));
    amb_member self = amb_member_of(world, character);
    amb_neighbours near;
    amb_crowd_near(&world->crowd, &self, 2 * vec3_length(wish) * seconds, &near);
    int32_t side = way->detour > 0 ? 1 : -1;
    for (way->pace = FULL_SPEED; way->pace < WAITING; way->pace++) {
        for (int32_t tried = 1; tried < 2 * (DETOURS + 1); tried++) {
            way->detour = (int8_t)(tried / 2 * (tried % 2 ? -side : side));
            amble_vec3 velocity = with_detour(wish, way->detour, way->pace);
            amble_hit hit;
            if (amb_passes(&near, velocity, seconds) &&
                (way->detour == 0 ||
                 !look_ahead(world, state, VEC3_ZERO, vec3_scale(velocity, foresight / 2), &hit))) {
                return;
            }
        }
    }
    way->detour = 0;
    way->look_wait = WAITING_TICKS;
}

/* Looks along the wish, and then along what the first wall leaves of it. */
static void look_for_walls(const amble_world *world, amb_state *state, float ahead) {
    amb_walls *walls = &state->mover.way.walls;
    amble_vec3 wish = detoured_wish(state);
    float reaction = reaction_of(&state->tuning);
    for (int32_t known = walls->count; known < AMB_MOST_WALLS && known == walls->count; known++) {
        amble_vec3 going = amb_walls_allow(walls, wish, reaction);
        amble_vec3 way = vec3_direction(going, VEC3_ZERO);
        if (known > 0 && vec3_distance(way, vec3_direction(wish, VEC3_ZERO)) < detour_step / 2) {
            return;
        }
        amble_vec3 travel =
            vec3_scale(way, amb_min(amb_walls_reach(vec3_length(going), reaction), sight_of(state)) + ahead);
        amble_hit hit;
        if (look_ahead(world, state, VEC3_ZERO, travel, &hit)) {
            amb_walls_see(walls, (amb_wall){hit.normal, -vec3_dot(travel, hit.normal) * hit.share});
        }
    }
}

static bool has_looked(const amb_way *way, amble_vec3 wish) {
    return vec3_distance(wish, way->looked) <= stale_look * vec3_length(wish);
}

static amble_vec3 allowed_velocity(const amble_world *world, amb_character *character, amble_vec3 gone) {
    amb_state *state = &character->state;
    amb_way *way = &state->mover.way;
    amble_vec3 wish = wish_of(state);
    amb_walls_prune(&way->walls, detoured_wish(state));
    if (way->look_wait == 0 || !has_looked(way, wish)) {
        way->looked = wish;
        way->look_wait = LOOK_TICKS;
        if (state->tuning.walker.solid) {
            avoid_neighbours(world, character);
        } else {
            way->detour = 0;
            way->pace = FULL_SPEED;
        }
        way->walls.count = way->walls.felt;
        if (goes_straight(&state->mover.drive.intent)) {
            look_for_walls(world, state, vec3_length(gone));
        }
    }
    way->look_wait--;
    wish = detoured_wish(state);
    amb_walls walls = way->walls;
    amb_walls_shift(&walls, gone);
    amble_vec3 velocity = amb_walls_allow(&walls, wish, reaction_of(&state->tuning));
    way->walls.halted = vec3_length(velocity) < amb_min(slowest_walk * amb_pace_of(character->cast.build),
                                                        least_share * vec3_length(wish));
    return way->walls.halted ? VEC3_ZERO : velocity;
}

static void say_blocked(amb_character *character, amble_vec3 wish, amble_vec3 allowed) {
    amb_way *way = &character->state.mover.way;
    bool crowded = way->detour != 0 || way->pace != FULL_SPEED;
    if (!way->said && vec3_distance(wish, allowed) > worth_saying * vec3_length(wish)) {
        amb_happen(&character->happenings,
                   (amb_happening){.kind = AMBLE_EVENT_LIMITED,
                                   .reason = crowded ? AMBLE_REASON_CROWD : AMBLE_REASON_WALL,
                                   .amount = vec3_length(allowed)});
        way->said = true;
    }
    way->said = way->said && (crowded || way->walls.count > 0 || way->short_seconds > 0);
}

void amb_way_tick(const amble_world *world, amb_character *character, amble_vec3 gone) {
    amb_mover *mover = &character->state.mover;
    amb_intent *intent = &mover->drive.intent;
    amble_vec3 wish = wish_of(&character->state);
    amble_vec3 allowed = wish;
    if (!intent->given || vec3_dot(allowed, allowed) == 0) {
        mover->way = (amb_way){0};
    } else if (character->state.tuning.mover == AMBLE_MOVER_GAME) {
        mover->way =
            (amb_way){.looked = allowed, .short_seconds = mover->way.short_seconds, .said = mover->way.said};
        allowed = mover->way.short_seconds < lasting ? allowed : vec3_flat(mover->velocity);
    } else if (!amb_physics_of(world) && !character->state.tuning.walker.solid &&
               mover->way.walls.count == 0) {
        mover->way =
            (amb_way){.short_seconds = mover->way.short_seconds, .pace = FULL_SPEED, .said = mover->way.said};
    } else {
        allowed = allowed_velocity(world, character, gone);
    }
    say_blocked(character, wish, allowed);
    mover->drive.blocked = vec3_sub(wish, allowed);
    /* The game's path is no longer where it will go. */
    intent->has_course = intent->has_course && vec3_dot(mover->drive.blocked, mover->drive.blocked) == 0;
}

void amb_way_feel(amb_state *state, float seconds) {
    amb_mover *mover = &state->mover;
    amb_way *way = &mover->way;
    int32_t kind = state->tuning.mover;
    /* A spring that is stopped starts anew each step, and so never asks for much. */
    amble_vec3 asked = kind == AMBLE_MOVER_GAME ? mover->drive.intent.velocity
                       : kind == AMBLE_MOVER_SPRING
                           ? vec3_sub(mover->drive.intent.velocity, mover->drive.blocked)
                           : mover->carried;
    amble_vec3 got = vec3_scale(vec3_flat(mover->moved), 1 / seconds);
    if (way->walls.count == 0 && vec3_distance(got, asked) <= least_shortfall) {
        way->short_seconds = 0;
        return;
    }
    amble_vec3 normal = vec3_direction(vec3_sub(got, asked), VEC3_ZERO);
    float against = -vec3_dot(asked, normal);
    bool hindered = kind != AMBLE_MOVER_SPRING || way->short_seconds > 0 ||
                    vec3_dot(vec3_sub(got, mover->carried), normal) > least_hindrance;
    bool stopped = state->tuning.walker.heeds_walls && hindered && against > least_shortfall &&
                   fabsf(vec3_dot(got, normal)) < most_yield * against;
    way->short_seconds = stopped ? amb_min(way->short_seconds + seconds, lasting) : 0;
    amb_walls_shift(&way->walls, mover->moved);
    if (way->short_seconds == lasting && kind != AMBLE_MOVER_GAME) {
        amb_walls_feel(&way->walls, normal);
    }
}

amble_vec3 amb_way_blocked(const amb_state *state) {
    const amb_mover *mover = &state->mover;
    return has_looked(&mover->way, wish_of(state)) ? mover->drive.blocked : VEC3_ZERO;
}

amble_vec3 amb_way_bend(const amble_world *world, const amb_state *state, amble_vec3 travel) {
    amble_vec3 gone = VEC3_ZERO;
    amble_vec3 left = travel;
    amble_vec3 last_normal = VEC3_ZERO;
    float share_left = 1; /* of the time */
    amble_hit hit;
    for (int32_t bends = 0; look_ahead(world, state, gone, left, &hit); bends++) {
        gone = vec3_add_scaled(gone, left, hit.share);
        amble_vec3 along = amb_wall_slide(hit.normal, travel, false);
        if (bends == PATH_BENDS || vec3_dot(along, last_normal) < 0) {
            return gone;
        }
        share_left *= 1 - hit.share;
        left = vec3_scale(along, share_left);
        last_normal = hit.normal;
    }
    return vec3_add(gone, left);
}
