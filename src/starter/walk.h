/* Generated walking and running. A script says how the body is to travel. Footsteps are planned under that,
 * the feet and the pelvis are carried between them, and the trunk and the arms answer to the legs.
 *
 * Lengths, speeds and times are a person's: it is made on the mannequin, and scaled as any set is. */
#ifndef AMB_STARTER_WALK_H
#define AMB_STARTER_WALK_H

#include "starter/bearing.h"

#include <amble/set.h>

/* A stretch of time in which something eases from one value to another. */
typedef struct amb_ramp {
    float at, seconds;
} amb_ramp;

typedef struct amb_script {
    const char *name;
    amble_kind kind;
    amble_gait gait;
    float from, to;  /* its speeds */
    float direction; /* of its travel, from its facing */
    float angle;     /* that it turns */
    amb_ramp change, turn;
    float left_lands; /* a time at which the left foot comes down */
    float seconds;    /* a gait loop's is one stride, whatever this says */
    float flight;     /* if above 0, the seconds from leaving that left foot to landing on the right */
} amb_script;

/* Each frame is worked out as two samples, with a margin of them at either end for filters to look into. */
enum { AMB_SAMPLES_A_FRAME = 2, AMB_MARGIN = 42, AMB_MOST_SAMPLES = 320, AMB_MOST_STEPS = 32 };

typedef struct amb_footstep {
    amble_vec3 print;
    float yaw;
    float lands, lifts; /* seconds */
    float stance;       /* that it would have in a steady gait */
    float running;      /* 0 to 1 */
    float speed;
    float ahead_in,
        ahead_out; /* the strides that bring it and take it, along the foot, where 1 is a walk's */
} amb_footstep;

/* All in the world. */
typedef struct amb_walk_sample {
    amble_vec3 root, velocity, acceleration;
    float facing, running;
    amble_vec3 pelvis;
    amb_foot feet[AMB_SIDES];
} amb_walk_sample;

typedef struct amb_walk {
    const amb_build *build;
    const amb_script *script;
    float tick; /* seconds between samples */
    int32_t frame_count, count;
    amb_walk_sample samples[AMB_MOST_SAMPLES];
    amb_footstep steps[AMB_SIDES][AMB_MOST_STEPS];
    int32_t step_counts[AMB_SIDES];
    /* The weight on the left foot less that on the right, and how far the left leads in leg lengths. */
    float support[AMB_MOST_SAMPLES], lead[AMB_MOST_SAMPLES];
    float scratch[2][AMB_MOST_SAMPLES];
} amb_walk;

static inline float amb_walk_time(const amb_walk *walk, int32_t sample) {
    return (float)(sample - AMB_MARGIN) * walk->tick;
}

/* The sample at or before a time, kept inside them all, and the share of the way to the next. */
static inline int32_t amb_walk_sample_at(const amb_walk *walk, float seconds, float *share) {
    float at = amb_clamp(seconds / walk->tick + AMB_MARGIN, 0, (float)walk->count - 1.001f);
    *share = at - floorf(at);
    return (int32_t)at;
}

/* The share of its stride for which a runner's foot is down. */
static inline float amb_running_duty(float speed) {
    return 1 / (1.3f + 0.49f * speed);
}

/* The stages, in order. The first needs only `build` and `script`; the last writes `frame_count` bearings. */
void amb_walk_plan(amb_walk *walk);
void amb_walk_carry_legs(amb_walk *walk);
void amb_walk_carry_trunk(amb_walk *walk, amb_bearing *frames);

/* Smooths one number a sample over some seconds, in place. */
void amb_walk_smooth(amb_walk *walk, float *values, float seconds);

#endif
