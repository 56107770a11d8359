/* What happens to one character in a step, until the step's events are put in order. */
#ifndef AMB_DRIVE_HAPPENING_H
#define AMB_DRIVE_HAPPENING_H

#include "set/playback.h"

typedef struct amb_happening {
    uint8_t kind, reason;
    uint8_t which;   /* a side, a gait or a state, as the kind has it; or the slot of its clip */
    uint8_t subject; /* amble_subject; an action need not give it */
    uint16_t clip;
    uint8_t action; /* its amble_action and 1, if it is about one */
    uint8_t limb;
    float amount;
    int32_t next;     /* of the same character, in the pool */
    const char *name; /* only if it is about a clip */
    const char *word; /* its name, if the kind and `which` do not give one */
} amb_happening;

/* One for all characters, on any threads. */
typedef struct amb_happening_pool {
    atomic_int used; /* may pass the capacity */
    int32_t capacity;
    atomic_uint *owners; /* a bit for each slot that has any */
    amb_happening items[];
} amb_happening_pool;

enum { AMB_MOST_HAPPENINGS = 64 }; /* so that no one character fills the pool */

typedef struct amb_happenings {
    amb_happening_pool *pool; /* null if they are to go unheard */
    uint32_t slot;
    uint16_t count, kept; /* the second, those that are in the pool */
    int32_t first, last;
} amb_happenings;

void amb_happen(amb_happenings *happenings, amb_happening happening);

/* One about an act, which bears the name of a cursor's clip, and its time. */
amb_happening amb_happening_of(const amb_cast *cast, amb_cursor cursor, amble_event_kind kind,
                               amble_reason reason);

/* Notes, in order, the markers, the laps and the end that a cursor is about to play through. */
void amb_happen_along(amb_happenings *happenings, const amb_cast *cast, amb_cursor cursor, float seconds,
                      amble_subject subject);

#endif
