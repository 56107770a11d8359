/* The physics that --physics chooses, behind the calls that amble/level.h and amble/jolt.h share. */
#ifndef CLI_BACKEND_H
#define CLI_BACKEND_H

#include <amble/level.h>

typedef struct backend {
    void *(*create)(amble_physics *physics, amble_error *error); /* null on failure */
    void (*destroy)(void *level);
    amble_solid (*add)(void *level, const amble_triangles *triangles, amble_error *error);
    amble_status (*remove)(void *level, amble_solid solid);
    amble_status (*move)(void *level, amble_solid solid, amble_point position, amble_quat rotation,
                         float seconds);
    amble_status (*step)(void *level, float seconds); /* of its own ragdolls; null if it uses Amble's */
} backend;

/* Whether some build has a back end of the name. A null name means "builtin". */
bool backend_is_known(const char *name);

/* For a known name. Null, with a sentence, if this build lacks it. */
const backend *backend_named(const char *name, amble_error *error);

#endif
