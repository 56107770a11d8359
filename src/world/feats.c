/* Takes the game's actions in: sees each object from where the character is, and finds objects for it. */
#include "base/error.h"
#include "physics/query.h"
#include "world/world.h"

/* Metres for a person. */
static const float furthest_object = 30;
static const float largest_object = 1000;
static const float side_margin = 0.5f; /* from the object's ends, inside which it is crossed */
/* The ground that it lands on may be this far below and above that of its take-off. */
static const float lowest_landing = 1.0f;
static const float highest_landing = 0.4f;
static const float furthest_takeoff = 0.6f; /* above or below the object's base */
static const float level_enough = 0.01f;
static const float ledge_error = 0.15f; /* by which a ledge in the physics may differ from the object's top */
static const float run_out = 0.6f;      /* past its landing, that must be clear */
static const float waist = 0.7f;

/* Feeling for an obstacle: the highest that is looked for, how far a top is followed, and in what steps. */
static const float highest_obstacle = 2.8f;
static const float longest_top = 2.4f;
static const float feeling_step = 0.05f;
static const float top_error = 0.12f;
static const float steepest_face = 0.5f; /* the height of its normal */

const char *amble_action_name(int32_t action) {
    static const char *const names[AMBLE_ACTION_COUNT] = {"jump",  "hurdle", "vault",
                                                          "climb", "tumble", "throw"};
    return (uint32_t)action < AMBLE_ACTION_COUNT ? names[action] : "";
}

void amble_object_defaults(amble_object *object, size_t size) {
    amb_sized_write(object, size, &(amble_object){.width = 2, .depth = 0.1f}, sizeof *object);
}

static float size_of(const amb_character *character) {
    return character->cast.build->leg / AMB_STANDARD_LEG;
}

/* Chooses the side to come from, and the line across it. */
static amb_block_ahead face_object(const amb_character *character, const amble_object *object,
                                   amb_feat *feat) {
    const amb_mover *mover = &character->state.mover;
    amble_vec3 body = vec3_add(point_sub(character->state.place, object->at), mover->gap);
    amble_vec3 seen = vec3_unyaw(body, amb_sincos(object->yaw));
    bool endwise = fabsf(seen.z) < object->depth / 2 && fabsf(seen.x) > object->width / 2;
    feat->heading = amb_wrap(object->yaw +
                             (endwise ? (seen.x > 0 ? -AMB_PI / 2 : AMB_PI / 2) : (seen.z > 0 ? AMB_PI : 0)));
    float depth = endwise ? object->width : object->depth;
    float room = amb_max((endwise ? object->depth : object->width) / 2 - side_margin * size_of(character), 0);
    seen = vec3_unyaw(body, amb_sincos(feat->heading));
    feat->aside = amb_clamp(seen.x, -room, room);
    /* An object that is some way off is taken to stand on the ground that leads up to it. */
    feat->ground = fabsf(seen.z) - depth / 2 < 2 * size_of(character) ? body.y : 0;
    return (amb_block_ahead){.top = object->height - feat->ground,
                             .depth = depth,
                             .distance = -seen.z - depth / 2 - fabsf(seen.x - feat->aside),
                             .speed = vec3_unyaw(mover->drive.travel, amb_sincos(feat->heading)).z};
}

static amble_point on_line(const amble_object *object, const amb_feat *feat, float along, float height) {
    return point_add(object->at,
                     vec3_yaw((amble_vec3){feat->aside, height, along}, amb_sincos(feat->heading)));
}

static bool find_ground(const amble_physics *physics, amble_point over, float down, float *below) {
    amble_hit hit;
    bool found = amb_cast_ray(physics, over, (amble_vec3){0, -down, 0}, &hit);
    *below = hit.share * down;
    return found;
}

/* On a slope it takes off from another height than the object stands at, and is then fitted again. */
static amble_reason fit_to_takeoff(const amble_physics *physics, const amb_character *character,
                                   amble_action action, const amble_object *object, amb_block_ahead block,
                                   amb_feat *feat) {
    const amb_fitting *fitting = &feat->fitting;
    float size = size_of(character), below = 0;
    float along = amb_min(amb_fitting_root(&character->cast, fitting, fitting->cues.takeoff, false).z,
                          -block.depth / 2 - 2 * feeling_step);
    float from = feat->ground + furthest_takeoff * size;
    if (!find_ground(physics, on_line(object, feat, along, from), 2 * furthest_takeoff * size, &below) ||
        fabsf(from - below - feat->ground) < level_enough) {
        return AMBLE_REASON_NONE;
    }
    feat->ground = from - below;
    block.top = amb_max(object->height - feat->ground, 0);
    return amb_feat_fit(&character->cast, action, &block, &feat->fitting);
}

/* Finds the ground that it will land on, and that there is room to go on there. */
static bool find_landing(const amble_physics *physics, const amb_character *character,
                         const amble_object *object, float depth, amb_feat *feat) {
    amb_fitting *fitting = &feat->fitting;
    float size = size_of(character);
    bool climbs = fitting->rise > 0;
    float end =
        amb_fitting_root(&character->cast, fitting, climbs ? fitting->cues.exit : fitting->cues.land, false)
            .z;
    end = climbs ? amb_min(end, depth / 2) : amb_max(end, depth / 2 + feeling_step);
    float from =
        climbs ? object->height + ledge_error * size : amb_max(feat->ground, 0) + highest_landing * size;
    float below = 0;
    if (!find_ground(physics, on_line(object, feat, end, from),
                     climbs ? 2 * ledge_error * size : (highest_landing + lowest_landing) * size, &below)) {
        return false;
    }
    amble_hit hit;
    float ground = from - below;
    if (climbs) {
        return !amb_cast_ray(physics, on_line(object, feat, end, from),
                             (amble_vec3){0, character->state.tuning.walker.height - ledge_error * size, 0},
                             &hit);
    }
    fitting->rise = amb_max(ground - feat->ground, 0);
    feat->drop = amb_max(feat->ground - ground, 0);
    float stop = amb_fitting_root(&character->cast, fitting, fitting->cues.exit, false).z;
    float clear = depth / 2 + feeling_step;
    amble_vec3 onward =
        vec3_yaw((amble_vec3){0, 0, amb_max(stop, end + run_out * size) - clear}, amb_sincos(feat->heading));
    return !amb_cast_ray(physics, on_line(object, feat, clear, ground + waist * size), onward, &hit);
}

static amble_reason plan(const amble_world *world, const amb_character *character, amble_action action,
                         const amble_object *object, amb_feat *feat) {
    const amb_state *state = &character->state;
    const amb_drive *drive = &state->mover.drive;
    *feat = (amb_feat){.fitting.slot = AMB_SLOT_NONE,
                       .heading = state->mover.facing,
                       .hastening = 1,
                       .nearest = 2 * furthest_object,
                       .phase = AMB_FEAT_ASKED,
                       .action = (uint8_t)action,
                       .has_object = object != NULL};
    if (drive->taken) {
        return amb_taken_reason(drive);
    }
    if (drive->feat.phase != AMB_FEAT_NONE || amb_act_commits(drive)) {
        return AMBLE_REASON_BUSY;
    }
    if (state->mover.walker.airborne) {
        return AMBLE_REASON_AIRBORNE;
    }
    if (action == AMBLE_ACTION_JUMP && !object) {
        return state->tuning.mover == AMBLE_MOVER_GAME ? AMBLE_REASON_PLACED : AMBLE_REASON_NONE;
    }
    amble_vec3 to = object ? point_sub(object->at, state->place) : VEC3_ZERO;
    if (!object || action == AMBLE_ACTION_THROW) {
        feat->heading = vec3_length(vec3_flat(to)) > 1e-3f ? vec3_heading(to) : feat->heading;
        return vec3_length(to) > largest_object
                   ? AMBLE_REASON_TOO_FAR
                   : amb_feat_fit(&character->cast, action, NULL, &feat->fitting);
    }
    if (vec3_length(to) > furthest_object + (object->width + object->depth) / 2) {
        return AMBLE_REASON_TOO_FAR;
    }
    amb_block_ahead block = face_object(character, object, feat);
    amble_reason reason = amb_feat_fit(&character->cast, action, &block, &feat->fitting);
    if (reason == AMBLE_REASON_NO_ACTION && action == AMBLE_ACTION_JUMP) {
        action = AMBLE_ACTION_HURDLE;
        reason = amb_feat_fit(&character->cast, action, &block, &feat->fitting);
    }
    const amble_physics *physics = amb_physics_of(world);
    if (reason == AMBLE_REASON_NONE && physics) {
        reason = fit_to_takeoff(physics, character, action, object, block, feat);
    }

    return reason == AMBLE_REASON_NONE && physics &&
                   !find_landing(physics, character, object, block.depth, feat)
               ? AMBLE_REASON_NO_ROOM
               : reason;
}

static amble_status check_object(const amble_object *object) {
    const float lengths[] = {object->height, object->width, object->depth};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        if (!(lengths[i] >= 0 && lengths[i] <= largest_object)) {
            return isfinite(lengths[i]) ? AMBLE_ERROR_RANGE : AMBLE_ERROR_NOT_FINITE;
        }
    }
    return amb_place_check(object->at, object->yaw);
}

amble_status amble_do(amble_world *world, amble_id id, int32_t action, const amble_object *object) {
    amble_object given;
    amble_object_defaults(&given, sizeof given);
    amble_status status = AMBLE_ERROR_ARGUMENT;
    amb_character *character = !object || amb_sized_read(&given, sizeof given, object)
                                   ? amb_find_between_steps(world, id, &status)
                                   : NULL;
    status = !character                               ? status
             : (uint32_t)action >= AMBLE_ACTION_COUNT ? AMBLE_ERROR_RANGE
                                                      : check_object(&given);
    if (!character || status != AMBLE_OK) {
        return status;
    }
    amb_state *state = &character->state;
    amb_drive *drive = &state->mover.drive;
    amb_feat feat;
    given.yaw = amb_wrap(given.yaw);
    amble_reason reason = plan(world, character, (amble_action)action, object ? &given : NULL, &feat);
    if (reason != AMBLE_REASON_NONE) {
        drive->feat.refused = (uint8_t)reason;
        drive->feat.refused_action = (uint8_t)action;
        return AMBLE_OK;
    }
    amb_act_cut(drive, AMBLE_REASON_REPLACED);
    feat.refused = drive->feat.refused;
    feat.refused_action = drive->feat.refused_action;
    drive->feat = feat;
    state->object =
        object ? point_add(given.at, (amble_vec3){0, action == AMBLE_ACTION_THROW ? given.height / 2 : 0, 0})
               : state->place;
    return AMBLE_OK;
}

/* The nearest face that a ray at any of a few heights meets. */
static bool find_face(const amble_physics *physics, const amb_character *character, amble_vec3 travel,
                      amble_hit *face) {
    const float heights[] = {0.6f * character->state.tuning.walker.step_height, 0.45f * size_of(character),
                             0.7f * size_of(character), size_of(character)};
    face->share = INFINITY;
    for (size_t i = 0; i < sizeof heights / sizeof *heights; i++) {
        amble_hit hit;
        if (amb_cast_ray(physics, point_add(character->state.place, (amble_vec3){0, heights[i], 0}), travel,
                         &hit) &&
            fabsf(hit.normal.y) < steepest_face && hit.share < face->share) {
            *face = hit;
        }
    }
    return isfinite(face->share);
}

/* How far a top goes on one way at its height, from a point over it. */
static float follow_top(const amble_physics *physics, amble_point over, amble_vec3 way, float below,
                        float size) {
    int32_t steps = 1;
    for (float found = 0; (float)steps * feeling_step < longest_top; steps++) {
        amble_point at = point_add(over, vec3_scale(way, (float)steps * feeling_step * size));
        if (!find_ground(physics, at, below + top_error * size, &found) || found < below - top_error * size) {
            break;
        }
    }
    return ((float)steps - 0.5f) * feeling_step * size;
}

static amble_object measure_obstacle(const amble_physics *physics, amble_point foot, amble_vec3 inward,
                                     float size) {
    const float inside = 0.01f;
    float high = highest_obstacle * size;
    amble_point over = point_add(foot, (amble_vec3){inward.x * inside, high, inward.z * inside});
    amble_vec3 leftward = {inward.z, 0, -inward.x};
    float below = 0;
    /* A ray that begins inside a wall finds no top to it. */
    below = find_ground(physics, over, high - top_error * size, &below) ? below : 0;
    float depth = inside + follow_top(physics, over, inward, below, size);
    float left = follow_top(physics, over, leftward, below, size);
    float right = follow_top(physics, over, vec3_scale(leftward, -1), below, size);
    amble_vec3 middle = vec3_add_scaled(vec3_scale(inward, depth / 2), leftward, (left - right) / 2);
    return (amble_object){.size = sizeof(amble_object),
                          .yaw = vec3_heading(inward),
                          .at = point_add(foot, middle),
                          .height = high - below,
                          .width = left + right,
                          .depth = depth};
}

amble_status amble_find_obstacle(const amble_world *world, amble_id id, float reach, amble_obstacle *obstacle,
                                 size_t size) {
    static const amble_action quickest_first[] = {AMBLE_ACTION_HURDLE, AMBLE_ACTION_VAULT,
                                                  AMBLE_ACTION_CLIMB};
    amble_status status = AMBLE_ERROR_ARGUMENT;
    const amb_character *character = obstacle ? amb_find(world, id, &status) : NULL;
    if (!character || !(reach >= 0 && reach <= furthest_object)) {
        return !character ? status : isfinite(reach) ? AMBLE_ERROR_RANGE : AMBLE_ERROR_NOT_FINITE;
    }
    const amb_mover *mover = &character->state.mover;
    const amble_physics *physics = amb_physics_of(world);
    amble_vec3 travel = vec3_scale(
        vec3_direction(mover->drive.intent.velocity, vec3_yaw(VEC3_Z, amb_sincos(mover->facing))), reach);
    amble_hit face = {0};
    if (!physics || !find_face(physics, character, travel, &face)) {
        return AMBLE_ERROR_NOT_FOUND;
    }
    amble_point foot = point_add(character->state.place, vec3_scale(travel, face.share));
    amble_vec3 inward = vec3_direction(vec3_flat(vec3_scale(face.normal, -1)), VEC3_Z);
    amble_obstacle found = {.action = -1,
                            .distance = reach * face.share,
                            .object = measure_obstacle(physics, foot, inward, size_of(character))};
    for (size_t i = 0; found.action < 0 && i < sizeof quickest_first / sizeof *quickest_first; i++) {
        amb_feat feat;
        amble_reason reason = plan(world, character, quickest_first[i], &found.object, &feat);
        found.action = reason == AMBLE_REASON_NONE ? (int32_t)quickest_first[i] : -1;
        /* That a slower action is for higher things says nothing of why a quicker one would not do. */
        bool tells = found.reason == AMBLE_REASON_NONE || found.reason == AMBLE_REASON_TOO_HIGH ||
                     found.reason == AMBLE_REASON_NO_ACTION;
        found.reason = tells || found.action >= 0 ? (int32_t)reason : found.reason;
    }
    amb_sized_write(obstacle, size, &found, sizeof found);
    return AMBLE_OK;
}
