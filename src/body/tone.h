/* The muscles of a falling body. */
#ifndef AMB_BODY_TONE_H
#define AMB_BODY_TONE_H

#include "body/parts.h"

/* All zero is slack. */
typedef struct amb_tone {
    amble_quat let_go[AMBLE_BODY_PART_COUNT]; /* each joint as it was when the fall began */
    float seconds;      /* of the fall, for a person; it waits while the body is high in the air */
    float curl_seconds; /* left */
    float leading;      /* 1 if the left knee gives more, and -1 if the right does */
    amble_vec3 way;     /* that it is going down, over the ground */
    uint8_t on, limp;
    uint8_t unused[2];
} amb_tone;

void amb_tone_start(amb_tone *tone, const amble_part_state *parts, amble_vec3 way, bool limp);
void amb_tone_curl(amb_tone *tone);

/* `height` is the hips' above the ground, and `lain` the seconds since anything last disturbed the body. */
void amb_tone_step(amb_tone *tone, const amble_body_plan *plan, const amb_build *build,
                   const amble_part_state *parts, float height, float lain, float seconds,
                   amble_muscle *muscles);

/* 0 to 1. */
float amb_tone_of_trunk(const amb_tone *tone);

/* Tips a standing body over its feet. A blow that floors does it by taking the balance, not by its push. */
void amb_topple(const amb_build *build, amble_part_state *parts, amble_vec3 way, float share);

#endif
