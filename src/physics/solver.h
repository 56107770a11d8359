/* The built-in ragdoll: parts that meet the level, by its queries, and each other. */
#ifndef AMB_PHYSICS_SOLVER_H
#define AMB_PHYSICS_SOLVER_H

#include <amble/physics.h>

/* What it keeps from step to step: only floats and small counts. All zero is a fresh start. */
typedef struct amb_solver_memory {
    float unused[2];
} amb_solver_memory;

typedef struct amb_doll_state amb_doll_state;

/* Moves a loose one through a step of any length. */
void amb_solver_step(amb_doll_state *doll, const amble_physics *physics, float seconds);

/* Whether what a sleeping one lies on has moved or gone. */
bool amb_solver_is_disturbed(amb_doll_state *doll, const amble_physics *physics, float seconds);

#endif
