/* One short move of the walker: across the ground or the air, or straight up or down.
 *
 * A move is tried whole. Whatever it meets becomes a plane, the move is cut back to the planes, and it is
 * tried again from the same start. So the place only ever takes a move that was found clear. */
#ifndef AMB_PHYSICS_STRIDE_H
#define AMB_PHYSICS_STRIDE_H

#include "physics/bounds.h"
#include "physics/stance.h"

typedef enum amb_outcome {
    AMB_CLEAR,
    AMB_BLOCKED,
    AMB_INSIDE /* the capsule starts in something */
} amb_outcome;

typedef struct amb_attempt {
    amb_outcome outcome;
    amble_vec3 move;   /* with the change of height that the ground asks for */
    amb_ground ground; /* at its end */
    amb_bound bound;   /* what blocked it; level, for a move across */
    amble_hit hit;
} amb_attempt;

/* Tries a level move, and changes nothing. On foot it follows the ground; in the air the ground only lifts
 * it. */
amb_attempt amb_stride_try(const amb_stance *stance, amble_vec3 across, bool on_foot);

typedef struct amb_walker_stride {
    amb_ground ground; /* where it ended */
    bool hindered;     /* it did not go just as it was asked */
    bool stopped;      /* by a ceiling, or by being wedged */
} amb_walker_stride;

/* These move the stance's place. */
amb_walker_stride amb_stride_across(amb_stance *stance, amble_vec3 wish, bool on_foot);
amb_walker_stride amb_stride_upright(amb_stance *stance, float rise);

#endif
