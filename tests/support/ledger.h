/* What a character has begun and not yet closed, kept from its events. */
#ifndef AMBLE_TESTS_LEDGER_H
#define AMBLE_TESTS_LEDGER_H

#include <amble/world.h>

enum { MOST_OPEN = 8 };

/* Start it zeroed. */
typedef struct ledger {
    int32_t go_tos; /* add one for each that is accepted */
    int32_t open_count;
    amble_event open[MOST_OPEN]; /* each one's `started` */
} ledger;

/* Returns whether the event closed something. It fails the running test if that was not open. */
bool ledger_note(ledger *book, const amble_event *event);

#endif
