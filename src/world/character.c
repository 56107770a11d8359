/* A character's life and its sets. */
#include "base/error.h"
#include "rig/rig.h"
#include "set/own.h"
#include "world/bodies.h"
#include "world/layers.h"
#include "world/replicas.h"

#include <amble/snapshot.h>

static amble_status keep_sets(amble_world *world, amble_set *set, amble_set *own_set, uint64_t *ids) {
    amble_set *sets[AMB_SLOT_PAIR] = {set, own_set};
    for (size_t slot = 0; slot < AMB_SLOT_PAIR; slot++) {
        if (sets[slot] && amble_keep_set(world, sets[slot]) != AMBLE_OK) {
            return AMBLE_ERROR_MEMORY;
        }
    }
    for (size_t slot = 0; slot < AMB_SLOT_PAIR; slot++) {
        ids[slot] = sets[slot] ? sets[slot]->id : 0;
    }
    return AMBLE_OK;
}

static amble_status check_sets(const amble_rig *rig, const amble_set *set, const amble_set *own_set,
                               amble_error *error) {
    amble_status status = amb_set_suits(set, rig, error);
    return status == AMBLE_OK ? amb_set_suits(own_set, rig, error) : status;
}

/* Leaves the tuning as it is to be kept. */
static amble_status check_spawn(const amble_world *world, amble_character_desc *desc, amble_error *error) {
    if (!desc->rig) {
        return amb_fail(error, AMBLE_ERROR_ARGUMENT,
                        "A character needs a rig; make one with amble_rig_create.");
    }
    if (world->stepping) {
        return amb_fail_plainly(error, AMBLE_ERROR_ORDER);
    }
    amble_status status = amb_place_check(desc->position, desc->facing);
    if (status != AMBLE_OK) {
        return amb_fail(error, status,
                        "A character's position and facing must be finite, and within 1e12 m of the origin.");
    }
    status = amb_tuning_take(&desc->tuning, amb_rig_build(desc->rig), &desc->tuning);
    return status == AMBLE_OK ? status
                              : amb_fail(error, status,
                                         "The character's tuning is not finite or out of range; "
                                         "amble/character.h gives the limits.");
}

amble_id amble_spawn(amble_world *world, const amble_character_desc *desc, amble_error *error) {
    amble_character_desc given;
    amble_character_defaults(&given, sizeof given);
    if (!world || !amb_sized_read(&given, sizeof given, desc)) {
        amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
        return 0;
    }
    if (check_spawn(world, &given, error) != AMBLE_OK ||
        check_sets(given.rig, given.set, given.own_set, error) != AMBLE_OK) {
        return 0;
    }
    while (world->first_free < world->used && world->characters[world->first_free].state.alive) {
        world->first_free++;
    }
    int32_t slot = world->first_free;
    if (slot == world->desc.capacity) {
        amb_fail(error, AMBLE_ERROR_LIMIT,
                 "The world is full at %d characters; create it with a larger capacity.", (int)slot);
        return 0;
    }
    amb_character *character = &world->characters[slot];
    amb_state state = {.place = given.position,
                       .rig_id = amb_rig_id(given.rig),
                       .generation = character->state.generation + 1,
                       .alive = true,
                       .tuning = given.tuning};
    if (amble_keep_rig(world, given.rig) != AMBLE_OK ||
        keep_sets(world, given.set, given.own_set, state.set_ids) != AMBLE_OK) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return 0;
    }
    character->state = state;
    amb_enrol(world, character);
    world->used = amb_max_int(world->used, slot + 1);
    amb_resolve(world, &state, &character->cast);
    amb_blend_cache_empty(&world->caches[slot]);
    amb_mover *mover = &character->state.mover;
    mover->facing = mover->facing_before = amb_wrap(given.facing);
    amb_drive_start(&mover->drive, &character->cast, mover->facing,
                    given.seed == UINT32_MAX ? (uint32_t)slot : given.seed);
    amb_footing_start(&mover->footing, &mover->drive, &character->cast);
    amb_settle(world, character);
    amble_status status = amb_body_retune(world, character);
    if (status != AMBLE_OK) {
        amble_despawn(world, amb_id_of(world, character));
        amb_fail(error, status, "There is no memory, or no room in the physics, for the character's body.");
        return 0;
    }
    return amb_id_of(world, character);
}

void amb_character_clear(amble_world *world, amb_character *character) {
    amb_body_drop(world, character);
    amb_free(&world->arena, character->layers);
    amb_free(&world->arena, character->replica);
    *character = (amb_character){.state.generation = character->state.generation};
}

amble_status amble_despawn(amble_world *world, amble_id id) {
    amble_status status;
    amb_character *character = amb_find_any(world, id, &status);
    if (character) {
        amb_character_clear(world, character);
        world->first_free = amb_min_int(world->first_free, (int32_t)(character - world->characters));
    }
    return status;
}

amble_status amble_give_sets(amble_world *world, amble_id id, amble_set *set, amble_set *own_set) {
    amble_status status;
    amb_character *character = amb_find_drawn(world, id, &status);
    status = character ? check_sets(character->cast.rig, set, own_set, NULL) : status;
    status = character && status == AMBLE_OK
                 ? keep_sets(world, set, own_set, &character->state.set_ids[AMB_SLOT_WAITING])
                 : status;
    if (character && status == AMBLE_OK && character->state.is_replica) {
        amb_replica_change_sets(world, character);
    } else if (character && status == AMBLE_OK) {
        amb_drive *drive = &character->state.mover.drive;
        if (drive->act.acting == AMB_ACTING_SOON && drive->act.cursor.slot >= AMB_SLOT_WAITING) {
            amb_act_cut(drive, AMBLE_REASON_REPLACED); /* with the sets that it was waiting for */
        }
        if (character->layers) {
            amb_gestures_drop_waiting(character->layers);
        }
        character->state.sets_waiting = true;
        amb_resolve(world, &character->state, &character->cast);
    }
    return status;
}

amble_status amble_set_stance(amble_world *world, amble_id id, const char *stance, amble_error *error) {
    amble_status status = AMBLE_ERROR_ARGUMENT;
    amb_character *character = stance ? amb_find_between_steps(world, id, &status) : NULL;
    if (!character) {
        return amb_fail_plainly(error, status);
    }
    amb_near_names near = {.wanted = stance};
    bool known = !*stance;
    for (size_t slot = 0; slot < AMB_SLOT_PAIR; slot++) {
        const amble_set *set =
            character->cast.sets[slot + (character->state.sets_waiting ? AMB_SLOT_WAITING : 0)];
        for (int32_t i = 1; set && !known && i < set->stance_count; i++) {
            known = amb_near_names_try(&near, set->stances[i]);
        }
    }
    if (!known) {
        return amb_near_names_fail(&near, "The character", "stance", error);
    }
    character->state.stance = amb_stance_id(stance);
    amb_cast_choose(&character->cast, (amble_driver)character->state.tuning.driver, character->state.stance);
    return AMBLE_OK;
}
