/* What Amble generates by code, for a game that has no files yet. */
#ifndef AMBLE_STARTER_H
#define AMBLE_STARTER_H

#include "rig.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A skinned figure about 1.75 m tall in a T-pose, in metres, facing +z, with joints named for their
 * roles. Null on failure. */
amble_model *amble_mannequin_create(const amble_allocator *allocator, amble_error *error);
void amble_mannequin_destroy(amble_model *model); /* null is allowed */

/* The mannequin's rig, for the caller to release. Null on failure. */
amble_rig *amble_mannequin_rig_create(const amble_allocator *allocator, amble_error *error);

#ifdef __cplusplus
}
#endif

#endif
