/* A rig's own joints: those that the figure does not drive, such as a hand's slot, a cape, or all of a
 * creature but its hub. Whatever hangs from one is one too. Clips know them by name. */
#ifndef AMB_RIG_OWN_H
#define AMB_RIG_OWN_H

#include "rig/figure.h"

/* How a joint differs from its rest pose. */
typedef struct amb_change {
    amble_quat rotation;    /* in the joint's own axes */
    amble_vec3 translation; /* in its parent's axes, and in leg lengths */
    amble_vec3 scale;       /* added */
} amb_change;

typedef struct amb_own_joint {
    uint32_t key; /* a hash of its name and its parent's; no two of a rig's are the same */
    int32_t joint;
    int32_t carrier; /* the body's role that it turns with, or -1 */
    float leg;       /* a leg's length in its parent's units */
    amble_vec3 bend; /* in its parent's axes: its part in bending a creature one radian to the left */
} amb_own_joint;

/* Parents come first. */
const amb_own_joint *amb_rig_own_joints(const amble_rig *rig, int32_t *count);

amb_change amb_own_read(const amble_rig *rig, const amb_own_joint *own, const amble_transform *joints);

/* The joint's local transform with a change and a bend, and with the rig's adjustment. */
amble_transform amb_own_write(const amble_rig *rig, const amb_own_joint *own, const amb_change *change,
                              float bend);

#endif
