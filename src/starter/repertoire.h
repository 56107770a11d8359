/* What the starter set holds. */
#ifndef AMB_STARTER_REPERTOIRE_H
#define AMB_STARTER_REPERTOIRE_H

#include "starter/walk.h"

#include <amble/bake.h>

/* scripts.c: the clips that are walked. */
extern const amb_script amb_scripts[];
extern const size_t amb_script_count;

/* moves.c: the clips that are keyed, on a curve through a few bearings. */
typedef struct amb_key {
    float at;
    amb_bearing bearing;
} amb_key;

typedef struct amb_move {
    const char *name;
    amble_kind kind;
    bool loops; /* its last key repeats its first */
    float frames_a_second;
    const amb_key *keys;
    size_t key_count;
    const amble_source_marker *markers;
    int32_t marker_count;
} amb_move;

extern const amb_move amb_moves[];
extern const size_t amb_move_count;

#endif
