/* The level of amble/jolt.h keeps its meshes as the built-in one does. Its queries are in test_physics.c. */
#include "base/maths.h"
#include "support.h"

#include <amble/jolt.h>

#include <stdlib.h>

static const amble_vec3 square[] = {{-1, 0, -1}, {1, 0, -1}, {-1, 0, 1}, {1, 0, 1}};
static const uint32_t halves[] = {0, 1, 2, 1, 3, 2};

static amble_triangles tile_at(amble_point position) {
    amble_triangles tile;
    amble_triangles_defaults(&tile, sizeof tile);
    tile.name = "tile";
    tile.vertices = square;
    tile.vertex_count = COUNT_OF(square);
    tile.indices = halves;
    tile.index_count = COUNT_OF(halves);
    tile.position = position;
    return tile;
}

static bool has_floor_at(amble_jolt *jolt, amble_point place) {
    amble_physics physics;
    amble_jolt_get_physics(jolt, &physics, sizeof physics);
    amble_hit hit = {0};
    return physics.cast_ray(physics.user, point_add(place, VEC3_Y), (amble_vec3){0, -2, 0}, &hit) &&
           fabsf(hit.share - 0.5f) < 1e-4f;
}

static void assert_refused_alike(amble_jolt *jolt, const amble_triangles *mesh) {
    amble_level *level = amble_level_create(NULL, NULL);
    amble_error ours, theirs;
    assert_true(amble_jolt_add(jolt, mesh, &ours) == 0);
    assert_true(amble_level_add(level, mesh, &theirs) == 0);
    assert_int_equal(ours.status, theirs.status);
    assert_string_equal(ours.message, theirs.message);
    amble_level_destroy(level);
}

static void a_bad_mesh_is_refused_in_the_same_words(void **state) {
    amble_triangles tile = tile_at((amble_point){0});
    tile.vertex_count = 3;
    assert_refused_alike(*state, &tile);
    tile = tile_at((amble_point){0});
    tile.vertices = (amble_vec3[]){{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {NAN, 0, 1}};
    assert_refused_alike(*state, &tile);
    tile = tile_at((amble_point){0, (double)INFINITY, 0});
    assert_refused_alike(*state, &tile);
    assert_refused_alike(*state, NULL);
    assert_false(has_floor_at(*state, (amble_point){0}));
}

static void triangles_with_no_area_are_left_out(void **state) {
    amble_triangles tile = tile_at((amble_point){0});
    tile.vertices = (amble_vec3[]){{-1, 0, -1}, {3, 0, -1}, {-1, 0, 3}, {NAN, 0, 0}}; /* the last is unused */
    tile.indices = (uint32_t[]){0, 0, 1, 0, 1, 2};
    for (tile.index_count = 0; tile.index_count <= 6; tile.index_count += 3) {
        assert_true(amble_jolt_add(*state, &tile, NULL) != 0);
        assert_int_equal(has_floor_at(*state, (amble_point){0}), tile.index_count == 6);
    }
}

static void a_refused_move_changes_nothing(void **state) {
    amble_triangles tile = tile_at((amble_point){0});
    amble_solid solid = amble_jolt_add(*state, &tile, NULL);
    amble_point away = {5, 0, 0};
    assert_int_equal(amble_jolt_move(*state, solid, away, QUAT_IDENTITY, -1), AMBLE_ERROR_RANGE);
    assert_int_equal(amble_jolt_move(*state, solid, away, QUAT_IDENTITY, NAN), AMBLE_ERROR_NOT_FINITE);
    assert_int_equal(amble_jolt_move(*state, solid, away, (amble_quat){0}, 1), AMBLE_ERROR_RANGE);
    assert_int_equal(amble_jolt_move(NULL, solid, away, QUAT_IDENTITY, 1), AMBLE_ERROR_ARGUMENT);
    assert_true(has_floor_at(*state, (amble_point){0}));
}

/* More rounds than the level has slots, so that nothing that a removal should free can run out unseen. */
static void a_removed_solid_stays_stale_however_many_follow_it(void **state) {
    amble_triangles tile = tile_at((amble_point){0});
    amble_solid first = amble_jolt_add(*state, &tile, NULL), last = first;
    for (int32_t i = 1; i <= 70000; i++) {
        assert_int_equal(amble_jolt_remove(*state, last), AMBLE_OK);
        tile.position.x = i;
        last = amble_jolt_add(*state, &tile, NULL);
        assert_int_equal(amble_jolt_remove(*state, first), AMBLE_ERROR_NOT_FOUND);
    }
    assert_true(has_floor_at(*state, tile.position));
    assert_false(has_floor_at(*state, (amble_point){0}));
}

static void a_million_triangles_are_accepted(void **state) {
    enum { CELLS = 708, SIDE = CELLS + 1 };
    amble_vec3 *vertices = calloc((size_t)SIDE * SIDE, sizeof *vertices);
    uint32_t *indices = calloc((size_t)CELLS * CELLS * COUNT_OF(halves), sizeof *indices);
    assert_true(vertices && indices);
    amble_triangles field = tile_at((amble_point){0});
    field.vertices = vertices;
    field.indices = indices;
    field.vertex_count = field.index_count = 0;
    for (uint32_t z = 0; z < SIDE; z++) {
        for (uint32_t x = 0; x < SIDE; x++) {
            vertices[field.vertex_count++] = (amble_vec3){(float)x, 0, (float)z};
            for (size_t i = 0; i < COUNT_OF(halves) && x < CELLS && z < CELLS; i++) {
                indices[field.index_count++] = (z + halves[i] / 2) * SIDE + x + halves[i] % 2;
            }
        }
    }
    amble_solid solid = amble_jolt_add(*state, &field, NULL);
    free(vertices);
    free(indices);
    assert_true(solid != 0);
    for (int32_t i = 1; i < CELLS; i++) {
        assert_true(has_floor_at(*state, (amble_point){i, 0, CELLS - i}));
    }
}

static int open_level(void **state) {
    *state = amble_jolt_create(NULL);
    return *state ? 0 : -1;
}

static int close_level(void **state) {
    amble_jolt_destroy(*state);
    return 0;
}

#define level_test(test) cmocka_unit_test_setup_teardown(test, open_level, close_level)

int main(void) {
    const struct CMUnitTest tests[] = {
        level_test(a_bad_mesh_is_refused_in_the_same_words),
        level_test(triangles_with_no_area_are_left_out),
        level_test(a_refused_move_changes_nothing),
        level_test(a_removed_solid_stays_stale_however_many_follow_it),
        level_test(a_million_triangles_are_accepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
