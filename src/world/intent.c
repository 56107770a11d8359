/* What the game tells a character. */
#include "world/world.h"

#include <stdlib.h>

static const float fastest_asked = 1000;   /* metres a second */
static const float highest_jump = 100;     /* metres */
static const double furthest_place = 1e12; /* metres; a double is still good to a millimetre there */

amble_status amb_place_check(amble_point position, float facing) {
    if (!point_is_finite(position) || !isfinite(facing)) {
        return AMBLE_ERROR_NOT_FINITE;
    }
    bool near = fabs(position.x) < furthest_place && fabs(position.y) < furthest_place &&
                fabs(position.z) < furthest_place;
    return near ? AMBLE_OK : AMBLE_ERROR_RANGE;
}

static amble_status ask(amble_world *world, amble_id id, amble_vec3 velocity, float facing,
                        amb_keeping keeping) {
    amble_status status;
    amb_character *character = amb_find(world, id, &status);
    if (!character) {
        return status;
    }
    if (!vec3_is_finite(velocity) || !isfinite(facing)) {
        return AMBLE_ERROR_NOT_FINITE;
    }
    if (!(vec3_length(vec3_flat(velocity)) <= fastest_asked)) {
        return AMBLE_ERROR_RANGE;
    }
    amb_journey_cut(&character->state, AMBLE_REASON_REPLACED);
    character->state.mover.drive.intent = (amb_intent){.velocity = vec3_flat(velocity),
                                                       .facing = amb_wrap(facing),
                                                       .keeps_facing = (uint8_t)keeping,
                                                       .given = true};
    return AMBLE_OK;
}

amble_status amble_move(amble_world *world, amble_id id, amble_vec3 velocity) {
    return ask(world, id, velocity, 0, AMB_KEEPS_NONE);
}

amble_status amble_move_facing(amble_world *world, amble_id id, amble_vec3 velocity, float facing) {
    return ask(world, id, velocity, facing, AMB_KEEPS_ASKED);
}

/* A pack's own loop of the gait, or a person's speed. */
float amb_full_speed(const amb_character *character, int32_t gait) {
    static const float usual[AMBLE_GAIT_COUNT] = {0, 1.3f, 3.3f, 5.5f};
    const amb_cast *cast = &character->cast;
    float speed = character->state.tuning.speeds[gait - AMBLE_GAIT_WALK];
    if (speed != AMBLE_UNSET) {
        return speed;
    }
    int32_t nearest = -AMBLE_GAIT_COUNT;
    speed = usual[gait] * amb_pace_of(cast->build);
    for (amb_loops loops = {0}; amb_loops_next(cast, &loops);) {
        const amb_clip *clip = loops.clip;
        if (clip->kind == AMBLE_KIND_GAIT && !(clip->flags & AMB_CLIP_CUT) &&
            fabsf(clip->direction) < AMB_PI / 8 && abs(clip->gait - gait) < abs(nearest - gait)) {
            nearest = clip->gait;
            speed = amb_loop_speed(cast, loops.loop);
        }
    }
    return speed;
}

static amble_status ask_by_stick(amble_world *world, amble_id id, amble_vec3 stick, int32_t gait,
                                 const float *facing) {
    amble_status status;
    const amb_character *character = amb_find(world, id, &status);
    if (!character) {
        return status;
    }
    float pull = vec3_length(vec3_flat(stick));
    if (!vec3_is_finite(stick) || !isfinite(pull) || gait < AMBLE_GAIT_WALK || gait >= AMBLE_GAIT_COUNT) {
        return vec3_is_finite(stick) ? AMBLE_ERROR_RANGE : AMBLE_ERROR_NOT_FINITE;
    }
    if (pull > 0 && pull >= character->state.tuning.dead_zone) {
        float speed = amb_min(amb_full_speed(character, gait), 0.999f * fastest_asked);
        return ask(world, id, vec3_scale(stick, speed / amb_max(pull, 1)), facing ? *facing : 0,
                   facing ? AMB_KEEPS_ASKED : AMB_KEEPS_NONE);
    }
    const amb_intent *last = &character->state.mover.drive.intent;
    bool moved = vec3_dot(last->velocity, last->velocity) > 0;
    float kept = last->keeps_facing ? last->facing : vec3_heading(last->velocity);
    return facing ? ask(world, id, VEC3_ZERO, *facing, AMB_KEEPS_ASKED)
                  : ask(world, id, VEC3_ZERO, kept,
                        moved || last->keeps_facing ? AMB_KEEPS_LEFT_OVER : AMB_KEEPS_NONE);
}

amble_status amble_move_stick(amble_world *world, amble_id id, amble_vec3 stick, int32_t gait) {
    return ask_by_stick(world, id, stick, gait, NULL);
}

amble_status amble_move_stick_facing(amble_world *world, amble_id id, amble_vec3 stick, int32_t gait,
                                     float facing) {
    return ask_by_stick(world, id, stick, gait, &facing);
}

amble_status amble_place(amble_world *world, amble_id id, amble_point position, float facing) {
    amble_status status;
    amb_character *character = amb_find(world, id, &status);
    status = character ? amb_place_check(position, facing) : status;
    if (character && status == AMBLE_OK && !character->state.mover.drive.taken) {
        character->state.placed = position;
        character->state.mover.placed_facing = amb_wrap(facing);
        character->state.is_placed = true;
    }
    return status;
}

amble_status amble_jump(amble_world *world, amble_id id, float height) {
    amble_status status;
    amb_character *character = amb_find(world, id, &status);
    if (!character) {
        return status;
    }
    if (!(height > 0 && height <= highest_jump)) {
        return isfinite(height) ? AMBLE_ERROR_RANGE : AMBLE_ERROR_NOT_FINITE;
    }
    character->state.mover.jump = height;
    return AMBLE_OK;
}

/* A point of the game's path, about the place. Past its end the path goes straight on. */
static amble_vec3 along(const amb_state *state, const amble_path_point *points, int32_t count, float seconds,
                        float *facing) {
    int32_t next = 0;
    while (next + 1 < count && points[next].seconds < seconds) {
        next++;
    }
    amble_path_point from =
        next > 0 ? points[next - 1] : (amble_path_point){0, state->mover.facing, state->place};
    float share = (seconds - from.seconds) / (points[next].seconds - from.seconds);
    *facing = amb_wrap(from.facing) +
              amb_wrap(amb_wrap(points[next].facing) - amb_wrap(from.facing)) * amb_min(share, 1);
    return vec3_flat(vec3_lerp(point_sub(from.position, state->place),
                               point_sub(points[next].position, state->place), share));
}

static amble_status check_path(const amble_path_point *points, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        amble_status status = isfinite(points[i].seconds)
                                  ? amb_place_check(points[i].position, points[i].facing)
                                  : AMBLE_ERROR_NOT_FINITE;
        if (status != AMBLE_OK || points[i].seconds <= (i ? points[i - 1].seconds : 0)) {
            return status != AMBLE_OK ? status : AMBLE_ERROR_RANGE;
        }
    }
    return AMBLE_OK;
}

amble_status amble_move_along(amble_world *world, amble_id id, const amble_path_point *points,
                              int32_t count) {
    amble_status status = AMBLE_ERROR_ARGUMENT;
    amb_character *character = points && count > 0 ? amb_find(world, id, &status) : NULL;
    status = character ? check_path(points, count) : status;
    if (!character || status != AMBLE_OK) {
        return status;
    }
    amb_intent intent = {.keeps_facing = true, .has_course = true, .given = true};
    float span = AMB_PATH_LEG_SECONDS * amb_pace_of(character->cast.build);
    amble_vec3 from = VEC3_ZERO;
    intent.facing = character->state.mover.facing;
    for (size_t leg = 0; leg < AMB_PATH_LEGS; leg++) {
        float facing = 0;
        amble_vec3 to = along(&character->state, points, count, (float)(leg + 1) * span, &facing);
        intent.velocity = intent.course.velocities[leg] = vec3_scale(vec3_sub(to, from), 1 / span);
        intent.facing = intent.course.facings[leg] = intent.facing + amb_wrap(facing - intent.facing);
        if (!(vec3_length(intent.velocity) <= fastest_asked)) {
            return AMBLE_ERROR_RANGE;
        }
        from = to;
    }
    amb_journey_cut(&character->state, AMBLE_REASON_REPLACED);
    character->state.mover.drive.intent = intent;
    return AMBLE_OK;
}
