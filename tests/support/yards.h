/* The self-check's levels, on the default allocator. */
#ifndef AMBLE_TESTS_YARDS_H
#define AMBLE_TESTS_YARDS_H

#include "check/yard.h"

static inline yard open_yard(amble_point origin) {
    return open_yard_with(origin, NULL);
}

static inline yard open_court(amble_point origin) {
    return furnish_court(open_yard(origin));
}

#endif
