/* A scenario's ground, built: in the physics, and as models to draw and export. */
#ifndef CLI_STAGE_H
#define CLI_STAGE_H

#include "backend.h"
#include "render/scene.h"
#include "scenario.h"

typedef struct stage stage;

/* The scenario must outlast it. Null on failure. */
stage *stage_create(const scenario *plan, const backend *engine, amble_error *error);
void stage_destroy(stage *place); /* null is allowed */

const amble_physics *stage_physics(const stage *place);
const char *stage_level_path(const stage *place); /* "" with no level */

/* Puts everything as it is at time 0. Call it before the first step too. */
bool stage_restart(stage *place, amble_error *error);

/* Makes one of the scenario's pieces appear or vanish. */
bool stage_set_present(stage *place, int32_t index, bool present, double now, amble_error *error);

/* Moves the platforms to where they are at the end of a step. */
amble_status stage_step(stage *place, double now, double step);

/* One for each of the scenario's pieces. They last until the next call. */
const scene_solid *stage_solids(stage *place, double seconds);

#endif
