/* What the game reads of a body, and rays at bodies. */
#include "base/error.h"
#include "world/bodies.h"
#include "world/ragdolls.h"

const char *amble_phase_name(int32_t phase) {
    static const char *const names[] = {"stand", "react", "fall", "down", "limp", "rise"};
    return (size_t)phase < sizeof names / sizeof *names ? names[phase] : "";
}

static bool is_asleep(const amb_character *character) {
    return amb_phase_of(character) == AMBLE_PHASE_DOWN &&
           character->body->doll.state.mode == AMBLE_RAGDOLL_ASLEEP;
}

amble_status amble_get_body(const amble_world *world, amble_id id, amble_body *body, size_t size) {
    amble_status status = AMBLE_ERROR_ARGUMENT;
    const amb_character *character = body ? amb_find_humanoid(world, id, &status) : NULL;
    if (!character) {
        return status;
    }
    amble_body filled = {.phase = amb_phase_of(character), .tone = 1, .asleep = is_asleep(character)};
    if (filled.phase != AMBLE_PHASE_STAND) {
        const amb_body_state *state = &character->body->state;
        filled.seconds = state->seconds;
        filled.since_hit = state->since_hit;
        filled.load = state->load;
        filled.tone =
            character->state.mover.drive.taken == AMB_TAKEN_DOWN ? amb_tone_of_trunk(&state->tone) : 1;
    }
    amb_sized_write(body, size, &filled, sizeof filled);
    return AMBLE_OK;
}

amble_status amble_get_parts(const amble_world *world, amble_id id, amble_parts *parts, size_t size) {
    amble_status status = AMBLE_ERROR_ARGUMENT;
    const amb_character *character = parts ? amb_find_drawn(world, id, &status) : NULL;
    status = character && character->cast.creature ? AMBLE_ERROR_NOT_HUMANOID : status;
    if (character && status == AMBLE_OK) {
        amble_parts filled = {
            .count = AMBLE_BODY_PART_COUNT, .origin = character->state.place, .asleep = is_asleep(character)};
        amb_drawn_parts(world, character, filled.parts);
        amb_sized_write(parts, size, &filled, sizeof filled);
    }
    return status;
}

typedef struct ray {
    amble_point from;
    amble_vec3 travel;
    amble_struck first;
} ray;

static void try_parts(ray *cast, uint64_t owner, const amble_body_plan *plan, amble_point origin,
                      const amble_part_state *parts) {
    /* From the ray's nearest point, so that a long one is as exact as a short. */
    amble_vec3 from = point_sub(cast->from, origin);
    for (int32_t i = 0; i < plan->count; i++) {
        amble_vec3 normal;
        float share = amb_part_ray(&plan->parts[i], &parts[i], from, cast->travel, &normal);
        if (share <= 1 && (!cast->first.owner || share < cast->first.share)) {
            cast->first = (amble_struck){.part = i,
                                         .owner = owner,
                                         .share = share,
                                         .normal = normal,
                                         .point = point_add(cast->from, vec3_scale(cast->travel, share))};
        }
    }
}

static bool comes_near(const ray *cast, const amb_character *character) {

    amble_vec3 to = point_sub(character->state.place, cast->from);
    float along = vec3_dot(to, cast->travel) / amb_max(vec3_dot(cast->travel, cast->travel), 1e-20f);
    float reach = 1.5f * amb_rig_height(character->cast.rig) + vec3_length(character->state.mover.gap);
    reach += character->state.mover.drive.taken ? vec3_length(character->body->state.now.pelvis) : 0;
    return vec3_distance(to, vec3_scale(cast->travel, amb_clamp(along, 0, 1))) < reach;
}

amble_status amble_cast_at_bodies(const amble_world *world, amble_point from, amble_vec3 travel,
                                  uint64_t ignored, amble_struck *struck, size_t size) {
    if (!world || !struck || world->stepping) {
        return world && struck ? AMBLE_ERROR_ORDER : AMBLE_ERROR_ARGUMENT;
    }
    amble_status status = vec3_is_finite(travel) ? amb_place_check(from, 0) : AMBLE_ERROR_NOT_FINITE;
    if (status != AMBLE_OK || vec3_length(travel) > 1e6f) {
        return status != AMBLE_OK ? status : AMBLE_ERROR_RANGE;
    }
    ray cast = {.from = from, .travel = travel};
    for (const amb_character *each = world->characters; each < world->characters + world->used; each++) {
        if (each->state.alive && !each->cast.creature &&
            each->state.tuning.body.presence != AMBLE_PRESENCE_OFF && amb_id_of(world, each) != ignored &&
            comes_near(&cast, each)) {
            amble_part_state parts[AMBLE_BODY_PART_COUNT];
            amb_drawn_parts(world, each, parts);
            try_parts(&cast, amb_id_of(world, each), amb_rig_body(each->cast.rig), each->state.place, parts);
        }
    }
    for (size_t i = 0; i < world->ragdoll_count; i++) {
        const amb_doll_state *doll = &world->ragdolls[i].state;
        if (doll->owner != ignored) {
            try_parts(&cast, doll->owner, &doll->plan, doll->origin, doll->parts);
        }
    }
    if (!cast.first.owner) {
        return AMBLE_ERROR_NOT_FOUND;
    }
    amb_sized_write(struck, size, &cast.first, sizeof cast.first);
    return AMBLE_OK;
}
