#include "support/site.h"

#include "base/memory.h"

#include <stdlib.h>

static const back_end *const back_ends[] = {&level_back_end, &sphere_back_end, &ray_back_end,
#if AMBLE_HAVE_JOLT
                                            &jolt_back_end
#endif
};

site site_open(const back_end *kind) {
    void *world = kind->create();
    return (site){.kind = kind, .world = world, .physics = kind->get_physics(world)};
}

void site_close(site *at) {
    at->kind->destroy(at->world);
}

void site_clear(site *at) {
    site_close(at);
    *at = site_open(at->kind);
}

static int clear_after(void **state) {
    site_clear(*state);
    return 0;
}

int run_on_back_end(const back_end *kind, const struct CMUnitTest *tests, size_t count) {
    struct CMUnitTest *named = calloc(count, sizeof *named);
    if (!named) {
        return 1;
    }
    site at = site_open(kind);
    for (size_t i = 0; i < count; i++) {
        named[i] = (struct CMUnitTest){.name = format_text("%s: %s", kind->name, tests[i].name),
                                       .test_func = tests[i].test_func,
                                       .teardown_func = clear_after,
                                       .initial_state = &at};
    }
    int failed = _cmocka_run_group_tests(kind->name, named, count, NULL, NULL);
    site_close(&at);
    free(named);
    return failed;
}

int run_on_back_ends(const struct CMUnitTest *tests, size_t count) {
    int failed = 0;
    for (size_t kind = 0; kind < COUNT_OF(back_ends); kind++) {
        failed += run_on_back_end(back_ends[kind], tests, count);
    }
    return failed;
}

void skip_without(bool call) {
    if (!call) {
        skip();
    }
}

amble_triangles block_triangles(const amble_vec3 corners[8]) {
    static const uint32_t indices[] = {0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                       2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5};
    amble_triangles triangles;
    amble_triangles_defaults(&triangles, sizeof triangles);
    triangles.vertex_count = 8;
    triangles.index_count = COUNT_OF(indices);
    triangles.vertices = corners;
    triangles.indices = indices;
    return triangles;
}

void box_corners(amble_vec3 low, amble_vec3 high, amble_vec3 corners[8]) {
    for (uint32_t i = 0; i < 8; i++) {
        corners[i] = (amble_vec3){i & 1U ? high.x : low.x, i & 2U ? high.y : low.y, i & 4U ? high.z : low.z};
    }
}

static uint64_t add_block(site *at, const amble_vec3 corners[8], bool moving) {
    amble_triangles triangles = block_triangles(corners);
    triangles.position = at->origin;
    return at->kind->add(at->world, &triangles, moving);
}

uint64_t site_box(site *at, amble_vec3 low, amble_vec3 high) {
    amble_vec3 corners[8];
    box_corners(low, high, corners);
    return add_block(at, corners, false);
}

uint64_t site_platform(site *at, amble_vec3 low, amble_vec3 high) {
    amble_vec3 corners[8];
    box_corners(low, high, corners);
    return add_block(at, corners, true);
}

void site_floor(site *at) {
    site_box(at, (amble_vec3){-40, -1, -40}, (amble_vec3){40, 0, 40});
}

void site_ramp(site *at, float foot, float top, float rise) {
    amble_vec3 corners[8];
    box_corners((amble_vec3){-4, -0.5f, foot}, (amble_vec3){4, 0, top}, corners);
    corners[6].y = corners[7].y = rise;
    add_block(at, corners, false);
}

void site_stairs(site *at, int32_t count, float rise, float tread) {
    for (int32_t i = 0; i < count; i++) {
        site_box(at, (amble_vec3){-4, 0, 1 + tread * (float)i},
                 (amble_vec3){4, rise * (float)(i + 1), 3 + tread * (float)(count - 1)});
    }
}

void site_grid(site *at, int32_t cells, float cell, float roughness, amble_quat rotation) {
    amb_arena arena = amb_arena_make(NULL);
    uint32_t side = (uint32_t)cells + 1;
    amble_vec3 *vertices = amb_allocate(&arena, (size_t)side * side, sizeof *vertices);
    uint32_t *indices = amb_allocate(&arena, (size_t)side * side * 6, sizeof *indices);
    assert_true(vertices && indices && side > 1);
    random_source random = {7};
    int32_t count = 0;
    for (uint32_t i = 0; i < side * side; i++) {
        uint32_t row = i / side;
        vertices[i] =
            (amble_vec3){cell * ((float)(i % side) - (float)cells / 2),
                         random_between(&random, 0, 1) * roughness, cell * ((float)row - (float)cells / 2)};
        const uint32_t square[] = {i, i + 1, i + side, i + 1, i + side + 1, i + side};
        for (size_t k = 0; k < 6 && i % side + 1 < side && row + 1 < side; k++) {
            indices[count++] = square[k];
        }
    }
    amble_triangles grid = {sizeof grid, "grid",  (int32_t)(side * side), count, vertices, indices,
                            at->origin,  rotation};
    at->kind->add(at->world, &grid, false);
    amb_arena_free(arena);
}
