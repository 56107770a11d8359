/* Generated gestures, a body that is awkward to lay them on, and ways to see the result from outside. */
#ifndef AMBLE_TESTS_MIME_H
#define AMBLE_TESTS_MIME_H

#include "base/frame.h"
#include "support/scene.h"

/* These are made once and last until the program ends. The set has these clips, all with mirrors:
 *   hold    a loop of 1 s: bladed hips, both arms ahead, fists; "breath" at 0.5 s
 *   wave    a loop of 0.5 s: the right arm up; "up" at 0.1 s and "down" at 0.35 s
 *   swing   1 s of the chest and the right arm; "wind" at 0, "hit" at 0.4, "follow" at 0.41 and "last" at 1 s
 *   tumble  1 s of a somersault that goes 2 m */
amble_set *mime_set(void);
amble_set *mime_gaits(void); /* the starter set */

/* In centimetres, with every joint's axes and number at random, a short spine, eyes, a joint "slot" on its
 * right hand, and adjustments on its hips, spine and limbs. */
amble_rig *awkward_rig(void);

/* A character with both sets, far from the origin. End it with amble_world_destroy. */
scene open_mime(amble_rig *rig, amble_driver driver);

/* Runs a test on both rigs under both drivers. */
void on_every_mime(void (*test)(const scene *play));

amble_gesture_desc gesture_of(const char *clip, bool hold);
void give_gesture(const scene *play, amble_gesture_desc desc);
void give_act(const scene *play, const char *clip);
amble_layers layers_of(const scene *play);
amble_placement prop_of(const scene *play, amble_prop prop, float between);

static inline amble_prop on_role(int32_t role) {
    return (amble_prop){.on = AMBLE_ON_ROLE, .index = role};
}

/* A role's axes, in the character's. */
amble_quat role_turn(const scene *play, int32_t role);

/* A point in the character's frame as it is now. */
amble_point about(const scene *play, amble_vec3 offset);

float radians_between(amble_vec3 a, amble_vec3 b);

/* Steps, and returns the most that any joint's velocity changed in one step, in
 * metres a step. `each` is called before every step, and may be null. */
float worst_jolt(const scene *play, float seconds, void (*each)(const scene *play, float seconds));

#endif
