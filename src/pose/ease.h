/* Eases whose whole course is a closed form of their age, so that a pose can read them at any moment of the
 * last step. A character has a dozen, so they are kept in sixteen bits. */
#ifndef AMB_POSE_EASE_H
#define AMB_POSE_EASE_H

#include "base/maths.h"

enum {
    AMB_EASE_SECOND = 16384, /* the unit of its times, and of a weight of 1 */
    AMB_SMALL_UNIT = 8192    /* a metre or a radian, of an amb_small_vec3 */
};

typedef struct amb_ease {
    uint16_t age, length;
} amb_ease;

/* 0 to 2 seconds. */
static inline uint16_t amb_ease_time(float seconds) {
    return (uint16_t)amb_round(seconds * AMB_EASE_SECOND);
}

static inline float amb_ease_seconds(uint16_t time) {
    return (float)time / AMB_EASE_SECOND;
}

/* The share of its gap that was left, `back` seconds ago. */
float amb_ease_left(amb_ease ease, float back);

void amb_ease_advance(amb_ease *ease, float seconds);

/* Begins again, and returns what the present gap must be multiplied by. One that is under way keeps its
 * speed, or a goal that moves in every step would never be left for. */
float amb_ease_again(amb_ease *ease, float seconds, bool under_way);

/* A weight, from 0 to 1. All zero is 0, at rest. */
typedef struct amb_fade {
    amb_ease ease;
    int16_t goal, gap;
} amb_fade;

float amb_fade_weight(amb_fade fade, float back);

/* Leaves alone one that already has this goal. */
void amb_fade_to(amb_fade *fade, float goal, float seconds);

/* Whether it is 0, and was for all of the longest step. */
bool amb_fade_is_over(amb_fade fade);

/* Up to 4 metres or radians along each axis. */
typedef struct amb_small_vec3 {
    int16_t x, y, z;
} amb_small_vec3;

amb_small_vec3 amb_small_pack(amble_vec3 v);

static inline amble_vec3 amb_small_unpack(amb_small_vec3 v) {
    return vec3_scale((amble_vec3){v.x, v.y, v.z}, 1.0f / AMB_SMALL_UNIT);
}

#endif
