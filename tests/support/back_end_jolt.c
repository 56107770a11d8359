#include "back_end.h"

#if AMBLE_HAVE_JOLT
#include "support.h"

#include <amble/jolt.h>

static void *create(void) {
    amble_jolt *jolt = amble_jolt_create(NULL);
    assert_non_null(jolt);
    return jolt;
}

static void destroy(void *world) {
    amble_jolt_destroy(world);
}

static uint64_t add(void *world, const amble_triangles *triangles, bool moving) {
    (void)moving;
    amble_error error;
    amble_solid solid = amble_jolt_add(world, triangles, &error);
    if (!solid) {
        fail_msg("%s", error.message);
    }
    return solid;
}

static void move(void *world, uint64_t solid, amble_point position, amble_quat rotation, float seconds) {
    assert_int_equal(amble_jolt_move(world, solid, position, rotation, seconds), AMBLE_OK);
}

static void remove_solid(void *world, uint64_t solid) {
    assert_int_equal(amble_jolt_remove(world, solid), AMBLE_OK);
}

static amble_physics get_physics(void *world) {
    amble_physics physics;
    amble_jolt_get_physics(world, &physics, sizeof physics);
    return physics;
}

static void step(void *world, float seconds) {
    assert_int_equal(amble_jolt_step(world, seconds), AMBLE_OK);
}

const back_end jolt_back_end = {"jolt", 0.001f, true,         create,      destroy,
                                add,    move,   remove_solid, get_physics, step};
#endif
