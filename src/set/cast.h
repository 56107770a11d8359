/* The things that a character's state names, as pointers, and which of their clips its driver may choose. */
#ifndef AMB_SET_CAST_H
#define AMB_SET_CAST_H

#include "rig/creature.h"
#include "set/set.h"

#include <amble/character.h>

/* A character's sets come in pairs of shared and own: those that play, those that a blend is still
 * leaving, and those that wait for that blend to end. */
enum {
    AMB_SLOT_SHARED,
    AMB_SLOT_OWN,
    AMB_SLOT_PAIR,
    AMB_SLOT_LEAVING = AMB_SLOT_PAIR,
    AMB_SLOT_WAITING = 2 * AMB_SLOT_PAIR,
    AMB_SLOTS = 3 * AMB_SLOT_PAIR,
    AMB_SLOT_NONE = AMB_SLOTS /* no clip: the character stands still */
};

enum { AMB_NOTED_LOOPS = 64 };

typedef struct amb_cast {
    const amble_rig *rig;
    const amb_build *build;
    const amb_creature *creature; /* null for a humanoid */
    const amble_set *sets[AMB_SLOTS];
    /* From amb_cast_choose. */
    uint32_t parts[AMB_SLOT_PAIR];      /* a bit for each gait's part that the slot plays */
    uint32_t pack_parts[AMB_SLOT_PAIR]; /* those of them that it plays by a pack's clips */
    int32_t stances[AMB_SLOT_PAIR];     /* the stance's number in each set, or -1 */
    uint32_t stance_kinds;              /* a bit for each kind that the stance has of its own */
    uint32_t kinds;                     /* and for each that it has or can borrow */
    uint64_t
        offered_loops[AMB_SLOT_PAIR]; /* a bit for each of a set's first AMB_NOTED_LOOPS that is offered */
    amble_driver driver;
    uint32_t choice; /* a hash of the stance and the driver */
} amb_cast;

/* What a state knows a stance by; 0 for the plain one. */
uint32_t amb_stance_id(const char *name);

/* Works out the rest of a cast from its sets. */
void amb_cast_choose(amb_cast *cast, amble_driver driver, uint32_t stance);

/* Whether a driver may choose a clip of a slot that plays. */
bool amb_cast_offers(const amb_cast *cast, int32_t slot, const amb_clip *clip);

/* The same for one of a set's `loops`, which a tick goes through several times. */
static inline bool amb_cast_offers_loop(const amb_cast *cast, int32_t slot, int32_t loop) {
    const amble_set *set = cast->sets[slot];
    return loop < AMB_NOTED_LOOPS ? cast->offered_loops[slot] >> (uint32_t)loop & 1U
                                  : amb_cast_offers(cast, slot, &set->clips[set->loops[loop]]);
}

#endif
