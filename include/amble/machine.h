/* A machine's shape, for a rider to rest on and keep out of: distances to its triangles, in parts that can
 * move. A machine's axes are a character's: metres, +z ahead, +y up and +x to its rider's left. */
#ifndef AMBLE_MACHINE_H
#define AMBLE_MACHINE_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { AMBLE_MOST_MACHINE_PARTS = 8 };

/* Rotates about the machine's origin, and then translates: from where a part was made to where it is. */
typedef struct amble_shift {
    amble_vec3 translation;
    amble_quat rotation;
} amble_shift;

typedef struct amble_machine amble_machine;

void amble_machine_retain(amble_machine *machine);
void amble_machine_release(amble_machine *machine); /* null is allowed */

#ifdef __cplusplus
}
#endif

#endif
