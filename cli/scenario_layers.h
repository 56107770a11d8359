/* A scenario's props and its lines about layers, as they were read. Their names are checked later, against
 * the rig and the sets. */
#ifndef CLI_SCENARIO_LAYERS_H
#define CLI_SCENARIO_LAYERS_H

#include "scenario_values.h"

#include <amble/layer.h>
#include <amble/segment.h>

enum { MOST_PROPS = 16 };

typedef struct scripted_prop {
    const char *name;
    amb_value where;
    const char *joint;    /* null if it is on a role or on the character */
    amble_prop prop;      /* without a joint's number */
    amble_vec3 low, high; /* the corners of its box */
} scripted_prop;

typedef struct scripted_kit {
    scripted_prop *props;
    int32_t prop_count;
    bool shows_segments;
} scripted_kit;

typedef struct scripted_layer {
    union {
        amble_gesture_desc gesture;
        amble_aim_desc aim;
        amble_look_desc look;
        amble_reach_desc reach;
        amble_clip_moment moment;
    };
    const char *clip; /* of a `pose_clip`; null to end it */
    int32_t prop;     /* among the character's, or -1 */
    float fade;       /* of a stop */
} scripted_layer;

#endif
