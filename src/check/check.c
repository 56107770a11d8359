#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "check/troupe.h"

#include <inttypes.h>

/* What every sound build of this version gives. Any change to motion changes it, and the test of the
 * self-check then prints the new one. */
static const uint64_t expected = 0xee7150bfa1bb442eU;

/* The game's allocator, until it first refuses. A refusal that went unseen would pass for other bits. */
typedef struct supply {
    amble_allocator given;
    bool refused;
} supply;

static void *allocate(void *user, size_t size) {
    supply *memory = user;
    void *block = memory->refused ? NULL : memory->given.allocate(memory->given.user, size);
    memory->refused = !block;
    return block;
}

static void release(void *user, void *block, size_t size) {
    const supply *memory = user;
    memory->given.release(memory->given.user, block, size);
}

static amble_rig *make_small_rig(const amble_allocator *allocator, amble_error *error) {
    amble_model *model = amble_mannequin_create(allocator, error);
    if (!model) {
        return NULL;
    }
    amble_rig_desc desc;
    amble_rig_defaults(&desc, sizeof desc);
    desc.allocator = allocator;
    desc.model = *model;
    desc.metres_per_unit = 0.8f;
    amble_rig *rig = amble_rig_create(&desc, error);
    amble_mannequin_destroy(model);
    return rig;
}

static bool play(amb_troupe_stage *stage, uint64_t *hash) {
    const amble_allocator *allocator = stage->world.allocator;
    yard court = furnish_court(open_yard_with((amble_point){0}, allocator));
    stage->court = &court;
    stage->rigs[0] = amble_mannequin_rig_create(allocator, NULL);
    stage->rigs[1] = make_small_rig(allocator, NULL);
    stage->set = stage->other_set = amble_starter_set_create(allocator, NULL);
    stage->bike = amble_sport_bike_machine_create(allocator, NULL);
    amb_troupe_hashes hashes = {0};
    bool played = court.platform && stage->rigs[0] && stage->rigs[1] && stage->set && stage->bike &&
                  amb_troupe_play(stage, &hashes);
    *hash = amb_hash(0, &hashes, sizeof hashes);
    amble_machine_release(stage->bike);
    amble_set_release(stage->set);
    amble_rig_release(stage->rigs[0]);
    amble_rig_release(stage->rigs[1]);
    amble_level_destroy(court.level);
    stage->court = NULL;
    return played;
}

amble_status amble_self_check(const amble_world_desc *desc, uint64_t *hash, amble_error *error) {
    amb_troupe_stage stage = {0};
    amble_error refusal;
    amble_world_defaults(&stage.world, sizeof stage.world);
    if (desc && !amb_sized_read(&stage.world, sizeof stage.world, desc)) {
        return amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
    }
    stage.world.capacity = 1;
    amble_world *trial = amble_world_create(&stage.world, &refusal);
    if (!trial) {
        return amb_fail(error, (amble_status)refusal.status, "%s", refusal.message);
    }
    amble_world_destroy(trial);
    uint64_t found = 0;
    supply memory = {.given = amb_arena_make(stage.world.allocator).allocator};
    const amble_allocator watched = {allocate, release, &memory};
    stage.world.allocator = &watched;
    if (!play(&stage, &found) || memory.refused) {
        return amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
    }
    if (hash) {
        *hash = found;
    }
    return found == expected ? AMBLE_OK
                             : amb_fail(error, AMBLE_ERROR_UNSUPPORTED,
                                        "This build gives %016" PRIx64 " where others give %016" PRIx64
                                        ". Compile Amble with -ffp-contract=off and no fast maths, and leave "
                                        "the rounding mode alone.",
                                        found, expected);
}
