#include "set/cast.h"

#include "base/hash.h"

#include <string.h>

enum { MOVING_PARTS = (1U << AMBLE_GAIT_COUNT) - (1U << AMBLE_GAIT_WALK) };

uint32_t amb_stance_id(const char *name) {
    return *name ? (uint32_t)amb_hash(0, name, strlen(name)) | 1U : 0;
}

static void find_stance(amb_cast *cast, uint32_t stance) {
    cast->stance_kinds = cast->kinds = 0;
    for (size_t slot = 0; slot < AMB_SLOT_PAIR; slot++) {
        const amble_set *set = cast->sets[slot];
        cast->stances[slot] = -1;
        for (int32_t i = 1; set && stance && i < set->stance_count; i++) {
            if (amb_stance_id(set->stances[i]) == stance) {
                cast->stances[slot] = i;
                cast->stance_kinds |= set->stance_kinds[i];
            }
        }
        cast->kinds |= cast->stance_kinds | (set ? set->stance_kinds[0] : 0);
    }
}

static amble_driver driver_of_sets(const amb_cast *cast) {
    for (int32_t slot = AMB_SLOT_OWN; slot >= AMB_SLOT_SHARED; slot--) {
        const amble_set *set = cast->sets[slot];
        if (set && ((set->take_parts | set->pack_parts) & MOVING_PARTS)) {
            return (set->take_parts & MOVING_PARTS) ? AMBLE_DRIVER_TAKES : AMBLE_DRIVER_CLIPS;
        }
    }
    return AMBLE_DRIVER_TAKES;
}

static bool has_only_packs(const amb_cast *cast) {
    const uint32_t changes = 1U << AMBLE_KIND_START | 1U << AMBLE_KIND_STOP;
    uint32_t takes = 0;
    uint32_t packs = 0;
    for (size_t slot = 0; slot < AMB_SLOT_PAIR; slot++) {
        takes |= cast->sets[slot]
                     ? cast->sets[slot]->take_parts | (cast->sets[slot]->stance_kinds[0] & changes)
                     : 0;
        packs |= cast->sets[slot] ? cast->sets[slot]->pack_parts : 0;
    }
    return packs && !takes;
}

static void note_loops(amb_cast *cast) {
    for (int32_t slot = 0; slot < AMB_SLOT_PAIR; slot++) {
        const amble_set *set = cast->sets[slot];
        cast->offered_loops[slot] = 0;
        for (int32_t i = 0; set && i < amb_min_int(set->loop_count, AMB_NOTED_LOOPS); i++) {
            cast->offered_loops[slot] |= (uint64_t)amb_cast_offers(cast, slot, &set->clips[set->loops[i]])
                                         << (uint32_t)i;
        }
    }
}

void amb_cast_choose(amb_cast *cast, amble_driver driver, uint32_t stance) {
    find_stance(cast, stance);
    cast->driver = driver == AMBLE_DRIVER_FROM_SETS ? driver_of_sets(cast) : driver;
    /* Takes have no stances, and a pack's loops alone are nothing to match among. */
    if ((cast->stance_kinds & (1U << AMBLE_KIND_IDLE | 1U << AMBLE_KIND_GAIT)) || has_only_packs(cast)) {
        cast->driver = AMBLE_DRIVER_CLIPS;
    }
    cast->driver = cast->creature ? AMBLE_DRIVER_CLIPS : cast->driver; /* takes are all of humanoids */
    /* Each part goes to the first that has it: the driver's own sort of clip before the other sort, and the
     * character's own set before the shared one. */
    uint32_t given = 0;
    memset(cast->parts, 0, sizeof cast->parts);
    memset(cast->pack_parts, 0, sizeof cast->pack_parts);
    for (int32_t turn = 0; turn < 2 * AMB_SLOT_PAIR; turn++) {
        int32_t slot = turn % 2 ? AMB_SLOT_SHARED : AMB_SLOT_OWN;
        bool pack = (cast->driver == AMBLE_DRIVER_CLIPS) == (turn < AMB_SLOT_PAIR);
        const amble_set *set = cast->sets[slot];
        uint32_t parts = set ? (pack ? set->pack_parts : set->take_parts) & ~given : 0;
        cast->parts[slot] |= parts;
        cast->pack_parts[slot] |= pack ? parts : 0;
        given |= parts;
    }
    note_loops(cast);
    cast->choice = stance ^ (uint32_t)cast->driver << 1U;
}

/* A stance's starts, stops and turns go with its gaits, and its spins with its idle. */
static uint32_t leading_kind(const amb_clip *clip) {
    switch (clip->kind) {
    case AMBLE_KIND_TAKE:
        return clip->gait == AMBLE_GAIT_STAND ? AMBLE_KIND_IDLE : AMBLE_KIND_GAIT;
    case AMBLE_KIND_START:
    case AMBLE_KIND_STOP:
    case AMBLE_KIND_TURN:
        return AMBLE_KIND_GAIT;
    case AMBLE_KIND_SPIN:
        return AMBLE_KIND_IDLE;
    default:
        return clip->kind;
    }
}

bool amb_cast_offers(const amb_cast *cast, int32_t slot, const amb_clip *clip) {
    if (cast->stance_kinds >> leading_kind(clip) & 1U) {
        return clip->stance == cast->stances[slot];
    }
    if (clip->stance != 0 || clip->part >= AMBLE_GAIT_COUNT) {
        return clip->stance == 0 && clip->kind >= AMBLE_KIND_JUMP;
    }
    bool by_takes = (cast->parts[slot] & ~cast->pack_parts[slot]) >> clip->part & 1U;
    bool by_pack = cast->pack_parts[slot] >> clip->part & 1U;
    if (clip->kind == AMBLE_KIND_TAKE) {
        return by_takes;
    }
    /* Starts and the like serve a gait wherever its loops come from; steps on the spot go with their idle. */
    return by_pack || !amb_clip_loops(clip) || (by_takes && amb_clip_treads(clip));
}
