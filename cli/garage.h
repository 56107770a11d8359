/* The game's side of riding: a scenario's machines, and who is on each or bound for it. */
#ifndef CLI_GARAGE_H
#define CLI_GARAGE_H

#include "pilot.h"
#include "render/scene.h"

typedef struct garage garage;

/* The scenario must outlast it. Null on failure. */
garage *garage_create(const scenario *plan, amble_error *error);
void garage_destroy(garage *fleet); /* null is allowed */

/* Tell it of each character's pilot, and then restart it, before the first step too. */
void garage_enrol(garage *fleet, int32_t who, pilot *driver);
void garage_restart(garage *fleet);

/* Does a line that has a `ride`. */
amble_status garage_do(garage *fleet, const script_line *line, amble_error *error);

amble_status garage_before_step(garage *fleet, float seconds);
amble_status garage_after_step(garage *fleet, amble_error *error);

/* The machine that is nearest to a character and has no rider, or -1. */
int32_t garage_nearest(const garage *fleet, int32_t who);

/* Writes one for each machine that has a model, and returns how many. */
int32_t garage_solids(garage *fleet, float between, scene_solid *solids);

#endif
