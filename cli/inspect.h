/* The parts of `amble inspect`. */
#ifndef CLI_INSPECT_H
#define CLI_INSPECT_H

#include "assets.h"
#include "base/memory.h"
#include "picture.h"

/* A character or clip file that is being looked at. */
typedef struct subject {
    const char *path;
    body figure;            /* its rig is null if it is no humanoid */
    amble_error doubt;      /* and this says why */
    const amble_clip *clip; /* the one chosen; null for the rest pose */
    bool still;             /* a moment of it was chosen */
    float seconds;
    amb_arena arena;
    amble_transform *joints;
    amble_matrix *matrices;
} subject;

/* Fills `joints` and `matrices`. A null clip is the rest pose. */
void subject_pose(subject *looked_at, const amble_clip *clip, float seconds);

/* From the file's own space to metres with y up, and nothing more. */
amble_placement subject_as_read(const subject *looked_at);

bool inspect_picture(subject *looked_at, const char *character, const picture_options *layout,
                     amble_error *error);

bool inspect_set(const char *path, const void *bytes, size_t size, bool as_json, amble_error *error);
bool inspect_machine(const char *path, const void *bytes, size_t size, bool as_json, amble_error *error);

#endif
