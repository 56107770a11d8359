/* A bare walker on a site, and a record of what it did. */
#ifndef TESTS_SUPPORT_HIKER_H
#define TESTS_SUPPORT_HIKER_H

#include "physics/walker.h"
#include "support/site.h"

typedef struct hiker {
    const amble_physics *physics;
    amb_walker_shape shape;
    amb_walker walker;
    amble_point place;
    float hz;
    amb_walked last;
    int32_t hindered, in_air, landings; /* counts of steps */
    float landed;                       /* the speed of the last landing */
    double highest;
} hiker;

/* 0.25 m in radius and 1.8 m tall, with a step of 0.35 m and a steepest slope of 45 degrees. */
hiker hiker_at(const site *at, amble_vec3 place, float hz);

/* These check that each step's parts add up to the change of place. */
void hiker_step(hiker *one, amble_vec3 velocity);
void hiker_go(hiker *one, amble_vec3 velocity, float seconds);

void hiker_jump(hiker *one, float height);

#define assert_place(one, at_x, at_y, at_z, tolerance)                                                       \
    (assert_near((one).place.x, at_x, tolerance), assert_near((one).place.y, at_y, tolerance),               \
     assert_near((one).place.z, at_z, tolerance))

enum { HIKER_RATES = 3 };
extern const float hiker_rates[HIKER_RATES];

#endif
