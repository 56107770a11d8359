/* The rigs and sets that a world has references to. State names them by content, never by address. */
#include "rig/rig.h"
#include "world/world.h"

#include <amble/snapshot.h>

static const amb_kept *find(const amble_world *world, uint64_t id, bool rig) {
    for (size_t i = 0; i < world->kept_count; i++) {
        if (world->kept[i].id == id && (world->kept[i].rig != NULL) == rig) {
            return &world->kept[i];
        }
    }
    return NULL;
}

static amble_status keep(amble_world *world, amb_kept asset) {
    if (find(world, asset.id, asset.rig != NULL)) {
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
    return AMBLE_OK;
}

amble_status amble_keep_rig(amble_world *world, amble_rig *rig) {
    return world && rig ? keep(world, (amb_kept){.id = amb_rig_id(rig), .rig = rig}) : AMBLE_ERROR_ARGUMENT;
}

amble_status amble_keep_set(amble_world *world, amble_set *set) {
    return world && set ? keep(world, (amb_kept){.id = set->id, .set = set}) : AMBLE_ERROR_ARGUMENT;
}

static bool is_used(const amble_world *world, const amb_kept *asset) {
    for (int32_t i = 0; i < world->used; i++) {
        const amb_character *character = &world->characters[i];
        for (size_t slot = 0; character->state.alive && slot < AMB_SLOTS; slot++) {
            if (asset->rig ? character->cast.rig == asset->rig : character->cast.sets[slot] == asset->set) {
                return true;
            }
        }
    }
    return false;
}

void amble_release_unused(amble_world *world) {
    for (size_t i = world ? world->kept_count : 0; i-- > 0;) {
        if (!is_used(world, &world->kept[i])) {
            amble_rig_release(world->kept[i].rig);
            amble_set_release(world->kept[i].set);
            world->kept[i] = world->kept[--world->kept_count];
        }
    }
}

bool amb_resolve(const amble_world *world, const amb_state *state, amb_cast *cast) {
    const amb_kept *rig = find(world, state->rig_id, true);
    if (!rig) {
        return false;
    }
    *cast =
        (amb_cast){.rig = rig->rig, .build = amb_rig_build(rig->rig), .creature = amb_rig_creature(rig->rig)};
    for (size_t slot = 0; slot < AMB_SLOTS; slot++) {
        const amb_kept *set = state->set_ids[slot] ? find(world, state->set_ids[slot], false) : NULL;
        if (state->set_ids[slot] && !set) {
            return false;
        }
        cast->sets[slot] = set ? set->set : NULL;
    }
    amb_cast_choose(cast, (amble_driver)state->tuning.driver, state->stance);
    return true;
}
