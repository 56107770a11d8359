/* Arms that clear a body which is wider than the one that their motion was made on. */
#ifndef AMB_RIG_ARMS_H
#define AMB_RIG_ARMS_H

#include "rig/figure.h"

/* Turns the upper arms of AMB_BODY_ROLES rotations. `performer` is null for a pose that was made on no body.
 */
void amb_arms_clear(const amb_build *performer, const amb_build *build, amble_quat *rotations);

#endif
