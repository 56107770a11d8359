/* The mannequin's design: where its joints are, and the lofts that clothe them. Only the middle and the
 * left side are given; the right is the left's mirror image. */
#ifndef AMB_STARTER_SCULPT_H
#define AMB_STARTER_SCULPT_H

#include "rig/figure.h"
#include "starter/loft.h"

typedef enum amb_paint { AMB_PAINT_SHELL, AMB_PAINT_CORE, AMB_PAINT_TRIM, AMB_PAINTS } amb_paint;

/* Where, up a piece's axis, its skin passes to another joint. A piece ignores one with no `spread`. */
typedef struct amb_handover {
    amble_role role;
    float along;
    float spread; /* to either side of `along`: wider bends more softly, and loses more girth */
} amb_handover;

enum { AMB_HANDOVERS = 3 };

typedef struct amb_piece {
    amb_loft loft;
    amb_paint paint;
    amble_role role;        /* its sections are measured from this joint, which carries its first end */
    amble_vec3 axis, front; /* at right angles; of any length */
    amb_handover handovers[AMB_HANDOVERS];
    bool paired; /* for a piece on a joint of the middle: it has a mirror image too */
} amb_piece;

/* From the floor between the feet. */
extern const amble_vec3 amb_sculpt_joints[AMB_FIGURE_ROLES];

extern const amb_piece amb_sculpt_pieces[];
extern const int32_t amb_sculpt_piece_count;

#endif
