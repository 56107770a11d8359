/* The files of tests/fixtures, which a release wrote and every later one must open. */
#ifndef AMBLE_TESTS_MUSEUM_H
#define AMBLE_TESTS_MUSEUM_H

#include "support.h"
#include "yards.h"

#include <amble/amble.h>

/* Who is in the world's snapshot, in the order of their slots. */
enum { MUSEUM_WALKER, MUSEUM_GOER, MUSEUM_FALLER, MUSEUM_RIDER, MUSEUM_BEAST, MUSEUM_CAST };

typedef struct museum {
    amble_rig *person, *beast;
    amble_set *starter, *beast_set;
    amble_machine *block;
    yard court;
} museum;

/* The bytes of a file of tests/fixtures/version-1. */
const char *museum_file(const char *name, size_t *size);

museum open_museum(void);
void close_museum(const museum *kept);

/* An empty world in the court, which keeps all that the snapshots name. The allocator may be null. */
amble_world *museum_world(const museum *kept, const amble_allocator *allocator);

#endif
