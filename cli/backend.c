#include "backend.h"

#include "base/error.h"

#include <string.h>
#if AMBLE_HAVE_JOLT
#include <amble/jolt.h>
#endif

static void *builtin_create(amble_physics *physics, amble_error *error) {
    amble_level *level = amble_level_create(NULL, error);
    if (level) {
        amble_level_get_physics(level, physics, sizeof *physics);
    }
    return level;
}

static void builtin_destroy(void *level) {
    amble_level_destroy(level);
}

static amble_solid builtin_add(void *level, const amble_triangles *triangles, amble_error *error) {
    return amble_level_add(level, triangles, error);
}

static amble_status builtin_remove(void *level, amble_solid solid) {
    return amble_level_remove(level, solid);
}

static amble_status builtin_move(void *level, amble_solid solid, amble_point position, amble_quat rotation,
                                 float seconds) {
    return amble_level_move(level, solid, position, rotation, seconds);
}

static const backend builtin = {builtin_create, builtin_destroy, builtin_add,
                                builtin_remove, builtin_move,    NULL};

#if AMBLE_HAVE_JOLT
static void *jolt_create(amble_physics *physics, amble_error *error) {
    amble_jolt *level = amble_jolt_create(error);
    if (level) {
        amble_jolt_get_physics(level, physics, sizeof *physics);
    }
    return level;
}

static void jolt_destroy(void *level) {
    amble_jolt_destroy(level);
}

static amble_solid jolt_add(void *level, const amble_triangles *triangles, amble_error *error) {
    return amble_jolt_add(level, triangles, error);
}

static amble_status jolt_remove(void *level, amble_solid solid) {
    return amble_jolt_remove(level, solid);
}

static amble_status jolt_move(void *level, amble_solid solid, amble_point position, amble_quat rotation,
                              float seconds) {
    return amble_jolt_move(level, solid, position, rotation, seconds);
}

static amble_status jolt_step(void *level, float seconds) {
    return amble_jolt_step(level, seconds);
}

static const backend jolt = {jolt_create, jolt_destroy, jolt_add, jolt_remove, jolt_move, jolt_step};
#endif

static bool is_builtin(const char *name) {
    return !name || strcmp(name, "builtin") == 0;
}

bool backend_is_known(const char *name) {
    return is_builtin(name) || strcmp(name, "jolt") == 0;
}

const backend *backend_named(const char *name, amble_error *error) {
    if (is_builtin(name)) {
        return &builtin;
    }
#if AMBLE_HAVE_JOLT
    (void)error;
    return &jolt;
#else
    amb_fail(
        error, AMBLE_ERROR_UNSUPPORTED,
        "this build has no Jolt; leave out --physics jolt, or build with Jolt as docs/contributing.md says.");
    return NULL;
#endif
}
