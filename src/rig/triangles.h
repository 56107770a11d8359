/* A model's meshes. */
#ifndef AMB_RIG_TRIANGLES_H
#define AMB_RIG_TRIANGLES_H

#include "base/matrix.h"
#include "base/memory.h"

#include <amble/level.h>
#include <amble/model.h>

/* All of it but its meshes' indices. */
amble_status amb_model_check(const amble_model *model, amble_error *error);

/* All of them as one, each where its node or its skin puts it at rest. The arrays are the arena's, and keep
 * the order of the meshes. */
amble_status amb_model_triangles(amb_arena *arena, const amble_model *model, const amble_transform *placing,
                                 amble_triangles *triangles, amble_error *error);

#endif
