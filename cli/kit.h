/* One character's props and layers in a play. */
#ifndef CLI_KIT_H
#define CLI_KIT_H

#include "pilot.h"
#include "render/scene.h"

typedef struct kit {
    const scripted_kit *plan;
    const pilot *driver;
    const amble_rig *rig; /* the character's, which its world keeps */
    amble_prop props[MOST_PROPS];
    amble_clip_moment alone; /* with a set, it is drawn in place of the character's own pose */
    scene_kit shown;
    scene_prop boxes[MOST_PROPS];
    amble_ends ends[AMBLE_SEGMENT_COUNT];
} kit;

/* For a character that has just been spawned. False if the rig lacks a prop's joint. */
bool kit_open(kit *carried, const scripted_kit *plan, const pilot *driver, const amble_rig *rig,
              amble_error *error);

/* Does a line from LINE_GESTURE on. */
amble_status kit_do(kit *carried, const script_line *line, amble_error *error);

/* Poses the character, and fills `shown`. */
amble_status kit_pose(kit *carried, const amble_pose_options *options, amble_transform *joints,
                      int32_t count);

#endif
