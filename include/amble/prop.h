/* Props: where a thing that a character carries is. Amble keeps no list of them, so have as many as you
 * like. */
#ifndef AMBLE_PROP_H
#define AMBLE_PROP_H

#include "pose.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum amble_anchor {
    AMBLE_ON_CHARACTER, /* its place and facing: x to its left, y up, z ahead */
    /* A role's axes are the same on every rig: the character's own, when it stands in a T-pose with its palms
     * down. So the left hand points along +x and the right along -x, and the head looks along +z. The hips'
     * origin is midway between the legs. Every role up to the toes can be used, even if the rig lacks it. */
    AMBLE_ON_ROLE,
    AMBLE_ON_JOINT /* any joint of the rig, in its own axes, such as a weapon's slot */
} amble_anchor;

/* With only `on` and `index` set it is the joint itself. */
typedef struct amble_prop {
    int32_t on;          /* amble_anchor */
    int32_t index;       /* the amble_role or the joint */
    amble_vec3 offset;   /* metres in the anchor's axes, whatever the rig's units and scales; up to 1,000 */
    amble_quat rotation; /* from those axes; all zero is none */
} amble_prop;

/* The rig's first joint of this name, or -1 with a sentence that lists the nearest names. */
int32_t amble_rig_find_joint(const amble_rig *rig, const char *name, amble_error *error);

/* Writes where each of `count` props is in the world, on the body as amble_pose draws it with the same
 * options. Each `scale` is 1. It poses the character once, so ask for all of them in one call.
 * AMBLE_ERROR_NOT_FOUND for a finger, an eye or a jaw that the rig lacks, and for any role of a creature. */
amble_status amble_get_props(const amble_world *world, amble_id id, const amble_pose_options *options,
                             const amble_prop *props, amble_placement *placements, int32_t count);

#ifdef __cplusplus
}
#endif

#endif
