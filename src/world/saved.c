#include "world/saved.h"

#include "base/error.h"
#include "base/hash.h"
#include "world/bodies.h"
#include "world/layers.h"
#include "world/replicas.h"

#include <string.h>

enum { HAS_LAYERS = 1, HAS_BODY = 2 };

/* Without any padding at their ends. */
enum {
    STATE_SIZE = offsetof(amb_state, mover) + sizeof(amb_mover),
    BODY_SIZE = offsetof(amb_body_state, spare_seconds) + sizeof(float),
    DOLL_SIZE = offsetof(amb_doll_state, memory) + sizeof(amb_solver_memory)
};

_Static_assert(STATE_SIZE == 2984 && sizeof(amb_layers) == 428 && BODY_SIZE == 7936 && DOLL_SIZE == 9840,
               "a change to any of these is a new version of the snapshot, which needs a migration");

/* What a state is packed against. It is part of the format, so it does not follow a change of the defaults.
 */
static const amb_state usual = {
    .tuning = {.leash = 0.25f,
               .responsiveness = 0.6f,
               .warp = {0.5f, 1.2f, AMB_PI / 2},
               .step.stride = 1,
               .walker = {.steepest = 0.87f, .gravity = 9.81f, .on = true, .heeds_walls = true},
               .selector = {7, 8, 6.5f, 1, 0.45f, 0.1f},
               .speeds = {AMBLE_UNSET, AMBLE_UNSET, AMBLE_UNSET},
               .dead_zone = 0.15f,
               .blend = 0.3f,
               .leap_speed = 3,
               .land_speed = 4,
               .hold_feet = true,
               .slow_on_stairs = true,
               .body = {.layer = AMBLE_USUAL_LAYER, .staggers_at = 35, .floors_at = 90}},
    .mover.drive = {
        .shortening.value = 1,
        .style = {
            .wanted = {1, 1, 1, 1}, .factors = {{1, 0}, {1, 0}, {1, 0}, {1, 0}}, .tempo = 1, .stride = 1}}};

static uint32_t pieces_of(const amb_character *character) {
    return (amb_is_layered(character) ? HAS_LAYERS : 0U) |
           (character->body && character->state.has_body ? HAS_BODY : 0U);
}

void amb_save_doll(const amb_doll *doll, amb_packer *out) {
    amb_pack_sparse(out, &doll->state, NULL, DOLL_SIZE);
}

uint64_t amb_hash_doll(uint64_t hash, const amb_doll *doll) {
    return amb_hash(hash, &doll->state, DOLL_SIZE);
}

void amb_save_character(const amb_character *character, amb_packer *out) {
    uint32_t pieces = pieces_of(character);
    amb_pack_bytes(out, &pieces, sizeof pieces);
    amb_pack_sparse(out, &character->state, &usual, STATE_SIZE);
    if (pieces & HAS_LAYERS) {
        amb_pack_sparse(out, character->layers, NULL, sizeof *character->layers);
    }
    if (pieces & HAS_BODY) {
        amb_pack_sparse(out, &character->body->state, NULL, BODY_SIZE);
        amb_save_doll(&character->body->doll, out);
    }
}

uint64_t amb_hash_character(uint64_t hash, const amb_character *character) {
    uint32_t pieces = pieces_of(character);
    if (character->state.is_replica) {
        return amb_hash(hash, &character->state.generation, sizeof character->state.generation);
    }
    hash = amb_hash(hash, &character->state, STATE_SIZE);
    hash = (pieces & HAS_LAYERS) ? amb_hash(hash, character->layers, sizeof *character->layers) : hash;
    return (pieces & HAS_BODY)
               ? amb_hash_doll(amb_hash(hash, &character->body->state, BODY_SIZE), &character->body->doll)
               : hash;
}

static amble_status refuse(const char *what, amble_error *error) {
    return amb_fail(error, AMBLE_ERROR_FORMAT, "The snapshot holds a %s that cannot be.", what);
}

amble_status amb_load_doll(const amble_world *world, amb_unpacker *in, amb_doll_state *doll,
                           amble_error *error) {
    if (!amb_unpack_sparse(in, doll, NULL, DOLL_SIZE) || !amb_doll_is_sound(doll)) {
        return refuse("ragdoll", error);
    }
    return doll->plan.count == 0 || amb_physics_of(world)
               ? AMBLE_OK
               : amb_fail(error, AMBLE_ERROR_UNSUPPORTED,
                          "The snapshot has a ragdoll, and this world no physics.");
}

static amble_status load_body(const amble_world *world, amb_unpacker *in, amb_saved *saved,
                              amble_error *error) {
    amb_body *body = &saved->body;
    memset(&body->state, 0, sizeof body->state);
    amble_status status = amb_unpack_sparse(in, &body->state, NULL, BODY_SIZE)
                              ? amb_load_doll(world, in, &body->doll.state, error)
                              : refuse("character", error);
    if (status != AMBLE_OK) {
        return status;
    }
    body->machine = amb_kept_machine(world, body->state.ride.machine_id);
    if (body->state.ride.machine_id && !body->machine) {
        return amb_fail(error, AMBLE_ERROR_NOT_FOUND,
                        "The snapshot uses a machine that this world is not keeping; give it with "
                        "amble_keep_machine.");
    }
    return amb_body_is_sound(body, &saved->state) ? AMBLE_OK : refuse("character", error);
}

/* A rollback nearly always finds the cast that it needs. */
static bool find_cast(const amble_world *world, const amb_character *character, amb_saved *saved) {
    const amb_state *now = &character->state, *then = &saved->state;
    saved->cast = character->cast;
    return (now->alive && now->rig_id == then->rig_id &&
            !memcmp(now->set_ids, then->set_ids, sizeof now->set_ids) && now->stance == then->stance &&
            now->tuning.driver == then->tuning.driver) ||
           amb_resolve(world, then, &saved->cast);
}

static bool make_room(amble_world *world, const amb_saved *saved, amb_character *character) {
    return (!(saved->pieces & HAS_LAYERS) || amb_layers_take(world, character)) &&
           (!saved->state.has_body || amb_body_take(world, character)) &&
           (!saved->state.is_replica || amb_replica_take(world, character));
}

amble_status amb_load_character(amble_world *world, amb_unpacker *in, amb_character *character,
                                amb_saved *saved, amble_error *error) {
    amb_state *state = &saved->state;
    if (!amb_unpack_bytes(in, &saved->pieces, sizeof saved->pieces) ||
        !amb_unpack_sparse(in, state, &usual, STATE_SIZE) ||
        saved->pieces > (state->alive && !state->is_replica ? HAS_LAYERS | HAS_BODY : 0U) ||
        !state->has_body != !(saved->pieces & HAS_BODY)) {
        return refuse("character", error);
    }
    if (!state->alive) {
        return AMBLE_OK;
    }
    if (!find_cast(world, character, saved)) {
        return amb_fail(error, AMBLE_ERROR_NOT_FOUND,
                        "The snapshot uses a rig or a set that this world is not keeping; give it with "
                        "amble_keep_rig or amble_keep_set.");
    }
    amb_layers *layers = (saved->pieces & HAS_LAYERS) ? &saved->layers : NULL;
    if ((layers && (!amb_unpack_sparse(in, layers, NULL, sizeof *layers) || saved->cast.creature)) ||
        !amb_state_is_sound(state, layers, &saved->cast)) {
        return refuse("character", error);
    }
    amble_status status = state->has_body ? load_body(world, in, saved, error) : AMBLE_OK;
    return status != AMBLE_OK || make_room(world, saved, character)
               ? status
               : amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
}

/* The physics keeps the parts that it has, if they are this ragdoll's. If it has no room for new ones,
 * Amble's own solver takes them. */
void amb_put_back_doll(const amble_world *world, const amb_doll_state *state, amb_doll *doll) {
    bool kept = doll->handle && state->owner == doll->state.owner && state->layer == doll->state.layer &&
                !memcmp((const char *)&state->plan, (const char *)&doll->state.plan, sizeof state->plan);
    if (!kept) {
        amb_doll_remove(doll, &world->physics);
    }
    memcpy(&doll->state, state, DOLL_SIZE);
    doll->stale = true;
    if (amb_doll_is_there(doll) && (kept || amb_doll_add(doll, &world->physics))) {
        amb_doll_write(doll, &world->physics, amb_usual_step(world));
    }
}

void amb_put_back_character(amble_world *world, const amb_saved *saved, amb_character *character) {
    const amb_state *state = &saved->state;
    if (!state->alive) {
        amb_character_clear(world, character);
        character->state.generation = state->generation;
        return;
    }
    /* A replica is no part of the simulation, and goes on as it was. */
    if (state->is_replica && character->state.is_replica &&
        state->generation == character->state.generation) {
        return;
    }
    bool had_body = character->state.has_body;
    memcpy(&character->state, state, STATE_SIZE);
    character->cast = saved->cast;
    amb_enrol(world, character);
    amb_replica_restart(character);
    if (saved->pieces & HAS_LAYERS) {
        *character->layers = saved->layers;
    } else if (character->layers) {
        *character->layers = (amb_layers){0};
    }
    if (state->has_body) {
        character->body->state = saved->body.state;
        character->body->machine = saved->body.machine;
        amb_put_back_doll(world, &saved->body.doll.state, &character->body->doll);
    } else if (had_body) {
        amb_doll_remove(&character->body->doll, &world->physics);
        memset(&character->body->state, 0, sizeof character->body->state);
        character->body->machine = NULL;
    }
    amb_blend_cache_empty(&world->caches[character - world->characters]);
}
