/* A ragdoll in a world of its own, on a site, and the worst that has been seen of it. */
#ifndef TESTS_SUPPORT_DUMMY_H
#define TESTS_SUPPORT_DUMMY_H

#include "physics/plan.h"
#include "support/site.h"

#include <amble/ragdoll.h>

typedef struct dummy {
    site *at;
    amble_body_plan plan;
    amble_world *world;
    amble_ragdoll id;
    float rate; /* steps a second; 60 unless it is changed */
    float seconds;
    bool asleep;
    /* About the site's origin, and joined as a character is drawn. */
    amble_part_state parts[AMBLE_MOST_PARTS];
    /* Over all its steps: radians out of range, and the box that its joints and centres have kept within. */
    float excess;
    amble_vec3 low, high;
} dummy;

amble_body_plan person_plan(void); /* the mannequin's */

/* A heavy block on the floor, and 0.6 m over it a capsule of 0.5 m and 2 kg that sticks out along z from a
 * joint whose x is the world's. The joint is rigid until it is given ranges. */
amble_body_plan crane_plan(void);

/* The first part is at `centre`. With `random`, it and every joint are turned anyhow within their ranges;
 * without, no part is turned. */
void pose_parts(const amble_body_plan *plan, amble_vec3 centre, random_source *random,
                amble_part_state *parts);
void throw_parts(const amble_body_plan *plan, amble_vec3 velocity, amble_vec3 spin, amble_part_state *parts);

/* `parts` and `allocator` may be null. */
dummy open_dummy(site *at, const amble_body_plan *plan, const amble_part_state *parts,
                 const amble_allocator *allocator);
void close_dummy(dummy *doll);

void step_dummy(dummy *doll);
void pass_dummy(dummy *doll, float seconds);
void settle_dummy(dummy *doll, float most_seconds); /* fails the test if it is not asleep by then */

typedef struct dummy_sums {
    amble_vec3 centre, velocity;
    amble_vec3 momentum; /* angular, about the centre */
    float energy;        /* of motion alone */
} dummy_sums;

dummy_sums sum_dummy(const dummy *doll);

/* Points of a part's core: along a capsule, or a box's corners. Returns how many. */
enum { MOST_CORE_POINTS = 9 };
int32_t core_points(const dummy *doll, int32_t part, amble_vec3 points[MOST_CORE_POINTS]);

/* Metres by which any part is in a box, and by which two parts that collide are in each other. */
float depth_in_box(const dummy *doll, amble_vec3 low, amble_vec3 high);
float depth_in_itself(const dummy *doll);

#endif
