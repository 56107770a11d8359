#include "support/back_end.h"

#include "support.h"

static void *create(void) {
    amble_level *level = amble_level_create(NULL, NULL);
    assert_non_null(level);
    return level;
}

static void destroy(void *world) {
    amble_level_destroy(world);
}

static uint64_t add(void *world, const amble_triangles *triangles, bool moving) {
    (void)moving;
    amble_solid solid = amble_level_add(world, triangles, NULL);
    assert_true(solid != 0);
    return solid;
}

static void move(void *world, uint64_t solid, amble_point position, amble_quat rotation, float seconds) {
    assert_int_equal(amble_level_move(world, solid, position, rotation, seconds), AMBLE_OK);
}

static void take_away(void *world, uint64_t solid) {
    assert_int_equal(amble_level_remove(world, solid), AMBLE_OK);
}

static amble_physics get_physics(void *world) {
    amble_physics physics;
    amble_level_get_physics(world, &physics, sizeof physics);
    return physics;
}

const back_end level_back_end = {"built in", 1e-5f, true,      create,      destroy,
                                 add,        move,  take_away, get_physics, NULL};
