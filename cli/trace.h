/* A play's trace, as JSON Lines. */
#ifndef CLI_TRACE_H
#define CLI_TRACE_H

#include "play.h"
#include "writer.h"

bool trace_header(writer *json, const play *game, amble_error *error);

/* A line for each character, as the last step left it. */
bool trace_step(writer *json, play *game, amble_error *error);

/* A rig's `to_character`, for a character at the origin. */
amble_placement placement_at_origin(const amble_rig_info *info);

amble_point placed_joint(const amble_matrix *joint, amble_placement placement);

/* An object that gives the place of each role that has a joint. */
void write_roles(writer *json, const char *key, const amble_rig_info *info, const amble_matrix *matrices,
                 amble_placement placement);

#endif
