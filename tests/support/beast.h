/* A small keyed quadruped, clips keyed by a function, and a character to play them on. */
#ifndef AMBLE_TESTS_BEAST_H
#define AMBLE_TESTS_BEAST_H

#include "support/bodies.h"

#include <amble/amble.h>

enum { MOST_KEYS = 100 };

typedef struct keyed_clip {
    amble_clip clip;
    amble_track tracks[3 * BODY_JOINTS];
    float times[MOST_KEYS];
    float values[3 * BODY_JOINTS][4 * MOST_KEYS];
} keyed_clip;

/* `pose` begins as the rest pose. `share` runs from 0 to 1. */
typedef void (*keyer)(const test_body *body, const void *user, float share, amble_transform *pose);

/* Keys every channel 30 times a second. The caller frees it. */
keyed_clip *key_clip(const test_body *body, const char *name, float seconds, keyer key, const void *user);

/* Keys a clip and adds it. */
amble_status add_keyed(amble_bake *bake, const amble_rig *rig, keyed_clip *keyed, amble_error *error);

/* In metres, with its back 0.9 m up, facing +z. */
test_body make_beast(void);

/* Its clips: "Idle"; "Walk" at 1.2 m/s, in place and with feet that slide to and fro; "Trot" at 3 m/s, on its
 * root; "Turn_Left", 1.5 radians in place; and "Pounce", which goes 1.5 m. */
amble_status add_beast_clips(amble_bake *bake, const test_body *body, const amble_rig *rig,
                             amble_error *error);
void key_pounce(const test_body *body, const void *user, float share, amble_transform *pose);

/* Finishes a bake, destroys it, and loads its set. */
amble_set *load_baked(amble_bake *bake);

typedef struct player {
    amble_world *world;
    amble_id id;
    amble_rig_info info;
    amble_motion motion;
    amble_transform locals[BODY_JOINTS];
    amble_vec3 points[BODY_JOINTS]; /* in the world */
    int32_t steps;
} player;

/* The physics may be null. */
player open_player(amble_rig *rig, amble_set *set, const amble_physics *physics);

/* Steps a sixtieth of a second, and reads the pose. It checks that the matrices agree with the locals. */
void step_player(player *play);
void pass_player(player *play, float seconds);
void start_act(const player *play, const char *clip);

/* Plays for a time. Returns the speed that three in four of its feet that are on the floor stay under. */
float slip_over(player *play, float seconds);

#endif
