/* What the clips for objects are keyed with. */
#ifndef AMB_STARTER_SHEET_H
#define AMB_STARTER_SHEET_H

#include "starter/repertoire.h"

#include <string.h>

#define CUE(title, seconds)                                                                                  \
    { (title), AMBLE_MARKER_SECONDS, (seconds) }
#define ARM(forward, aside, bend)                                                                            \
    { .swing = (forward), .out = (aside), .elbow = (bend) }
#define TILTED(x, y, z, toes_down, left_up)                                                                  \
    { .print = {(x), (y), (z)}, .pitch = (toes_down), .roll = (left_up) }
#define TURNED(x, y, z, toes_down, leftward)                                                                 \
    { .print = {(x), (y), (z)}, .pitch = (toes_down), .yaw = (leftward) }
#define FREE(share, forward, bend, y)                                                                        \
    {                                                                                                        \
        .print = {0, (y), 0}, .pitch = 0.2f, .free = (share), .thigh = (forward), .knee = (bend),            \
        .ankle = 0.35f                                                                                       \
    }

static const float standing_pelvis = 0.925f; /* metres, of the mannequin */

/* Returns the key after those that it wrote. */
static inline amb_key *amb_keys_copy(amb_key *to, const amb_key *keys, size_t bytes) {
    memcpy(to, keys, bytes);
    return to + bytes / sizeof *keys;
}

void amb_vault_sheet(amb_sheet *sheet, const char *name, float high);
void amb_climb_sheet(amb_sheet *sheet, const char *name, float high);
void amb_tumble_sheet(amb_sheet *sheet);

#endif
