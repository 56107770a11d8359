/* A mannequin on the starter set, on a site, to be struck. Each call fails the running test if it cannot do
 * its job. */
#ifndef AMBLE_TESTS_RING_H
#define AMBLE_TESTS_RING_H

#include "support/site.h"
#include "support/styles.h"

#include <amble/body.h>

typedef struct ring {
    site *at;
    scene play;
    sighting seen; /* since it was opened, or last forgotten */
    float lowest;  /* of any joint in that time, above the ground under it */
    float jolt;    /* the worst break in the path of the pelvis or the head, in metres */
    amble_point past[3][2];
    int32_t steps;
} ring;

amble_rig *mannequin_rig(void); /* made once */
amble_character_desc boxer(void);

/* The site is the test's state. It is given no ground. */
ring open_ring(void **state, amble_character_desc character);
void close_ring(ring *bout);
void forget(ring *bout);

void step_ring(ring *bout);
void pass_ring(ring *bout, float seconds);

/* Steps until an event of a kind comes, which must be within `most` seconds. Returns the seconds. */
float wait_for(ring *bout, amble_event_kind kind, float most);

amble_blow blow_of(amble_strength strength, int32_t part, amble_vec3 direction);
amble_blow push_of(float impulse, amble_vec3 direction); /* on the chest */
void strike(const ring *bout, amble_blow blow);

/* A big blow on the chest, and then until it has fallen. */
void floor_it(ring *bout, amble_vec3 direction);

amble_body body_of(const ring *bout);
amble_parts parts_of(const scene *play);

#endif
