/* A blow on a body that keeps its feet: the upper body's own masses, on springs about whatever it is playing.
 * All is in the character's space. */
#ifndef AMB_BODY_FLINCH_H
#define AMB_BODY_FLINCH_H

#include "base/spring.h"
#include "body/parts.h"

enum {
    AMB_FLINCH_PARTS = AMBLE_PART_LEFT_THIGH,
    /* The pelvis's shift, and then each part's turn in its parent's axes. */
    AMB_FREEDOMS = 3 + 3 * AMB_FLINCH_PARTS
};

/* All zero is none. */
typedef struct amb_flinch {
    amb_spring offsets[AMB_FREEDOMS];
    float slackness[AMB_FLINCH_PARTS]; /* 0 to 1, of the muscles near a blow */
    float seconds_left;
    float curl, curl_seconds; /* 0 to 1, and what is left of it */
} amb_flinch;

/* The body as it plays, with the flinch on it. */
typedef struct amb_flincher {
    const amble_body_plan *plan;
    const amb_build *build;
    const amble_part_state *parts;
    amble_vec3 shove;   /* the velocity of its stagger */
    amble_vec3 jostled; /* and that one's change in this step */
} amb_flincher;

/* It lasts for at least `seconds` more. */
void amb_flinch_strike(amb_flinch *flinch, const amb_flincher *body, int32_t part, amble_vec3 at,
                       amble_vec3 impulse, bool curls, float seconds);
void amb_flinch_step(amb_flinch *flinch, const amb_flincher *body, float seconds);

/* As they were `back` seconds ago: the move of the pelvis, which comes before the legs are solved, and the
 * turns of all that is above it. */
amb_frame amb_flinch_sway(const amb_flinch *flinch, float back);
void amb_flinch_turns(const amb_flinch *flinch, float back, amble_quat turns[AMB_BODY_ROLES]);

#endif
