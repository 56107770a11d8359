/* A place to build things in, on one physics back end. The conformance suite runs on each in turn. */
#ifndef TESTS_SUPPORT_SITE_H
#define TESTS_SUPPORT_SITE_H

#include "base/maths.h"
#include "support.h"
#include "support/back_end.h"

typedef struct site {
    const back_end *kind;
    void *world;
    amble_physics physics;
    amble_point origin; /* of the things that are added */
} site;

site site_open(const back_end *kind);
void site_close(site *at);
void site_clear(site *at);

/* Runs the tests on every back end. Each one's state is an empty site. Returns the number that failed. */
int run_on_back_ends(const struct CMUnitTest *tests, size_t count);
int run_on_back_end(const back_end *kind, const struct CMUnitTest *tests, size_t count);

/* Skips the test on a back end that lacks a call. */
void skip_without(bool call);

/* Eight corners, whose index has x in bit 0, y in bit 1 and z in bit 2. The vertices are not copied. */
amble_triangles block_triangles(const amble_vec3 corners[8]);
void box_corners(amble_vec3 low, amble_vec3 high, amble_vec3 corners[8]);

uint64_t site_box(site *at, amble_vec3 low, amble_vec3 high);
uint64_t site_platform(site *at, amble_vec3 low, amble_vec3 high);
void site_floor(site *at); /* at a height of 0 */

/* 8 m wide, from a height of 0 at z = `foot` to `rise` at z = `top`. */
void site_ramp(site *at, float foot, float top, float rise);

/* 8 m wide, going up along z from z = 1, with a landing of 2 m. */
void site_stairs(site *at, int32_t count, float rise, float tread);

/* Squares of two triangles in x and z about the origin, at heights up to `roughness`, and then turned. */
void site_grid(site *at, int32_t cells, float cell, float roughness, amble_quat rotation);

#endif
