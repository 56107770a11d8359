/* Small skeletons for tests of rigs, described by where their joints are. */
#ifndef AMBLE_TESTS_BODIES_H
#define AMBLE_TESTS_BODIES_H

#include "rig/rig.h"
#include "support.h"

enum { BODY_JOINTS = 128 };

typedef struct test_body {
    int32_t count;
    const char *names[BODY_JOINTS];
    int32_t parents[BODY_JOINTS];
    amble_transform rest[BODY_JOINTS];
    int32_t roles[AMBLE_ROLE_COUNT]; /* what a rig should find */
} test_body;

/* Names, with @ for the side. A null name leaves its joint out. */
typedef struct body_names {
    const char *sides[AMB_SIDES];
    const char *trunk[6]; /* the hips, and the spine upward */
    const char *neck, *head;
    const char *arm[4], *leg[4]; /* in the order of their roles */
    const char *fingers[5];      /* with # for 1, 2 and 3 */
} body_names;

extern const body_names plain_names;

/* A person in a T-pose, in metres, standing on the origin and facing +z, under a node named "top". Every
 * joint has the skeleton's own axes. */
test_body make_person(const body_names *names);

/* Fails the test if there is none of that name. */
int32_t body_joint(const test_body *body, const char *name);

/* These take and give places in the skeleton's own space. */
int32_t body_add(test_body *body, const char *name, int32_t parent, amble_vec3 point);
amble_vec3 body_point(const test_body *body, const amble_transform *pose, int32_t joint);

/* Neither moves any joint. */
void body_reparent(test_body *body, int32_t joint, int32_t parent);
int32_t body_insert(test_body *body, const char *name, int32_t child, float way_from_parent);

/* Gives each joint random axes and a random index, and moves none. */
void body_scramble(test_body *body, random_source *random);

amble_rig_desc body_desc(const test_body *body);
amble_rig *create_rig(const amble_rig_desc *desc); /* fails the test if it is refused */
amble_rig_info rig_info(const amble_rig *rig);

/* The figure's T-pose, standing on the origin, and a pose with each role turned by up to `radians`. */
amb_pose straight_pose(const amble_rig *rig);
amb_pose random_pose(random_source *random, float radians);

float angle_between(amble_quat a, amble_quat b);

#endif
