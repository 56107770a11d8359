/* The world's ragdolls that are no character's. */
#ifndef AMB_WORLD_RAGDOLLS_H
#define AMB_WORLD_RAGDOLLS_H

#include "world/world.h"

#include <amble/ragdoll.h>

/* In an id's lower half, where a character's has its slot. */
#define AMB_RAGDOLL_BIT 0x80000000U

/* False if memory is refused. */
bool amb_ragdolls_reserve(amble_world *world, size_t count);
void amb_ragdolls_step(amble_world *world);
/* Removes all but the first `count`. */
void amb_ragdolls_cut(amble_world *world, size_t count);

#endif
