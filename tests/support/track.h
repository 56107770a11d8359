/* A rider on the sport bike, measured from outside. Each call fails the running test if it cannot do its job.
 */
#ifndef AMBLE_TESTS_TRACK_H
#define AMBLE_TESTS_TRACK_H

#include "rig/figure.h"
#include "support/ring.h"

#include <amble/seat.h>

typedef struct biker {
    const amble_model *model;
    amble_rig *rig;
} biker;

/* The mannequin at 1.54, 1.75 and 1.96 m, and then two people from the data. Each is made once. */
enum { SIZES = 3, BIKERS = 5 };
biker biker_of(int32_t which);
amble_machine *bike_shape(void);
amble_riding_desc bike_riding(void); /* with that */

typedef struct track {
    scene play;
    biker body;
    const site *at; /* or null */
    amble_seat seat;
    /* Change these between steps. */
    float speed, lean, bars, facing;
    amble_point position;
    /* The last step's pose, in the machine's axes; and the two before. */
    amble_matrix joints[MOST_JOINTS];
    amble_vec3 ends[3][AMB_BODY_ROLES];
    amble_vec3 held[AMBLE_LIMB_COUNT]; /* each spot in its hand's or foot's axes, when it sat down */
    int32_t steps;
    /* The worst since it was last forgotten. */
    float strays[AMBLE_LIMB_COUNT]; /* of a hand or a foot from its spot */
    float least_gap, jolt;
    const char *story; /* the kinds, names and reasons of its events, but for steps, loops and states */
    amble_event last[EVENT_KINDS];
} track;

/* One for a test to use, and a teardown that ends it. */
extern track run;
int close_run(void **state);

/* It stands beside the bike, or is on it already. End it with amble_world_destroy. */
void open_track(track *on, biker body, amble_set *set, const site *at);
void mount_track(track *on, const amble_riding_desc *desc);
void forget_track(track *on);

void step_track(track *on);
void pass_track(track *on, float seconds);

/* Speed and lean go evenly to these. */
void ride_to(track *on, float speed, float lean, float seconds);

/* Steps until an event of a kind comes, which must be within `most` seconds. */
amble_event ride_until(track *on, amble_event_kind kind, float most);

/* A new track, with the mannequin on it. Its poses are the bike's if `desc` is null. */
void sit_mannequin(track *on, const amble_riding_desc *desc);

amble_riding riding_of(const track *on);
amble_point in_world(const track *on, amble_vec3 point);

/* The least gap from the machine to the skin that some roles move most, by a bit for each. */
float skin_gap(const track *on, uint32_t roles);

#endif
