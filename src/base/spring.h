/* Values that ease toward a goal. Each lands exactly on it in the end, so none decays into denormals. */
#ifndef AMB_BASE_SPRING_H
#define AMB_BASE_SPRING_H

#include "base/maths.h"

#define AMB_SETTLED 1e-7f

/* The share of a gap that is closed in `seconds`, when 63% of it closes in `lag`. */
static inline float amb_closing(float lag, float seconds) {
    float x = seconds / lag;
    return 1 - 1 / (1 + x * (1 + x * (0.5f + x * (1.0f / 6))));
}

static inline float amb_approach(float value, float goal, float share) {
    return fabsf(goal - value) < AMB_SETTLED ? goal : amb_lerp(value, goal, share);
}

static inline amble_vec3 vec3_approach(amble_vec3 value, amble_vec3 goal, float share) {
    return (amble_vec3){amb_approach(value.x, goal.x, share), amb_approach(value.y, goal.y, share),
                        amb_approach(value.z, goal.z, share)};
}

typedef struct amb_spring {
    float value, velocity;
} amb_spring;

/* Advances along the cubic that comes to rest on `goal` in `arrival` seconds. Count `arrival` down to
 * get there on time; hold it, and this is a spring that overshoots by 1%. */
static inline void amb_spring_advance(amb_spring *spring, float goal, float arrival, float seconds) {
    float gap = spring->value - goal;
    if (seconds >= arrival || fabsf(gap) + fabsf(spring->velocity) < AMB_SETTLED) {
        *spring = (amb_spring){goal, 0};
        return;
    }
    float share = seconds / arrival;
    float rest = 1 - share;
    spring->value = goal + rest * rest * (gap * (1 + 2 * share) + spring->velocity * seconds);
    spring->velocity = rest * (spring->velocity * (1 - 3 * share) - 6 * gap * share / arrival);
}

/* Its value a moment ago. */
static inline float amb_spring_before(amb_spring spring, float seconds) {
    return spring.value - spring.velocity * seconds;
}

#endif
