/* The rigs, sets and machines that a world has references to. State names them by content, never by address.
 */
#include "rig/rig.h"
#include "seat/machine.h"
#include "world/world.h"

#include <amble/snapshot.h>

typedef enum kind { RIG, SET, MACHINE } kind;

static kind kind_of(const amb_kept *asset) {
    return asset->rig ? RIG : asset->set ? SET : MACHINE;
}

static const amb_kept *find(const amble_world *world, uint64_t id, kind wanted) {
    for (size_t i = 0; i < world->kept_count; i++) {
        if (world->kept[i].id == id && kind_of(&world->kept[i]) == wanted) {
            return &world->kept[i];
        }
    }
    return NULL;
}

static amble_status keep(amble_world *world, amb_kept asset) {
    if (find(world, asset.id, kind_of(&asset))) {
        return AMBLE_OK;
    }
    amb_kept *kept =
        amb_grow(&world->arena, world->kept, &world->kept_capacity, world->kept_count + 1, sizeof *kept);
    if (!kept) {
        return AMBLE_ERROR_MEMORY;
    }
    world->kept = kept;
    kept[world->kept_count++] = asset;
    if (asset.rig) {
        amble_rig_retain(asset.rig);
    }
    amble_set_retain(asset.set);
    if (asset.machine) {
        amble_machine_retain(asset.machine);
    }
    return AMBLE_OK;
}

amble_status amble_keep_rig(amble_world *world, amble_rig *rig) {
    return world && rig ? keep(world, (amb_kept){.id = amb_rig_id(rig), .rig = rig}) : AMBLE_ERROR_ARGUMENT;
}

amble_status amble_keep_set(amble_world *world, amble_set *set) {
    return world && set ? keep(world, (amb_kept){.id = set->id, .set = set}) : AMBLE_ERROR_ARGUMENT;
}

amble_status amble_keep_machine(amble_world *world, amble_machine *machine) {
    return world && machine ? keep(world, (amb_kept){.id = amb_machine_id(machine), .machine = machine})
                            : AMBLE_ERROR_ARGUMENT;
}

const amble_machine *amb_kept_machine(const amble_world *world, uint64_t id) {
    const amb_kept *kept = find(world, id, MACHINE);
    return kept ? kept->machine : NULL;
}

void amb_kept_release(const amb_kept *asset) {
    amble_rig_release(asset->rig);
    amble_set_release(asset->set);
    amble_machine_release(asset->machine);
}

static bool is_used(const amble_world *world, const amb_kept *asset) {
    for (int32_t i = 0; i < world->used; i++) {
        const amb_character *character = &world->characters[i];
        for (size_t slot = 0; character->state.alive && slot < AMB_SLOTS; slot++) {
            if (asset->rig   ? character->cast.rig == asset->rig
                : asset->set ? character->cast.sets[slot] == asset->set
                             : character->body && character->body->machine == asset->machine) {
                return true;
            }
        }
    }
    return false;
}

void amble_release_unused(amble_world *world) {
    for (size_t i = world ? world->kept_count : 0; i-- > 0;) {
        if (!is_used(world, &world->kept[i])) {
            amb_kept_release(&world->kept[i]);
            world->kept[i] = world->kept[--world->kept_count];
        }
    }
}

bool amb_resolve(const amble_world *world, const amb_state *state, amb_cast *cast) {
    const amb_kept *rig = find(world, state->rig_id, RIG);
    if (!rig) {
        return false;
    }
    *cast =
        (amb_cast){.rig = rig->rig, .build = amb_rig_build(rig->rig), .creature = amb_rig_creature(rig->rig)};
    for (size_t slot = 0; slot < AMB_SLOTS; slot++) {
        const amb_kept *set = state->set_ids[slot] ? find(world, state->set_ids[slot], SET) : NULL;
        if (state->set_ids[slot] && !set) {
            return false;
        }
        cast->sets[slot] = set ? set->set : NULL;
    }
    amb_cast_choose(cast, (amble_driver)state->tuning.driver, state->stance);
    return true;
}
