/* Replicas as characters of a world. */
#ifndef AMB_WORLD_REPLICAS_H
#define AMB_WORLD_REPLICAS_H

#include "replica/replica.h"
#include "world/instant.h"

/* Makes room for one. */
bool amb_replica_take(amble_world *world, amb_character *character);

/* Drops any records that it has. */
void amb_replica_restart(amb_character *character);

/* In place of both halves of a step. */
void amb_replica_step(const amble_world *world, amb_character *character);

/* For one that has had a record. */
void amb_replica_pose(const amble_world *world, const amb_instant *at, amb_posed *posed);

/* Brings on the sets that wait, at once. */
void amb_replica_change_sets(const amble_world *world, amb_character *character);

#endif
