/* Values that the parts of a scenario share. Each is read as document.h's own are. */
#ifndef CLI_SCENARIO_VALUES_H
#define CLI_SCENARIO_VALUES_H

#include "document.h"

static const double longest_scenario = 3600; /* seconds */
static const double furthest = 1e7;          /* metres from the origin */

/* A file that a scenario names. With no name, `where` is absent. */
typedef struct named_file {
    const char *name;
    amb_value where;
} named_file;

typedef struct waypoint {
    double seconds; /* from the start of its route */
    amble_point position;
    bool keeps_facing;
    float facing;
} waypoint;

typedef struct route {
    const waypoint *points; /* in rising time */
    size_t count;
} route;

void read_point(amb_value value, amble_point *point);
bool read_angle(amb_value value, float *radians);
void read_whole(amb_value value, uint32_t low, uint32_t high, uint32_t *number);
named_file read_named_file(amb_value value);
route read_route(amb_arena *arena, amb_value list, const char *facing_key);

static inline amble_point point_between(amble_point from, amble_point to, double share) {
    return (amble_point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
                         from.z + (to.z - from.z) * share};
}

#endif
