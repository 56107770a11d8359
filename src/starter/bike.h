/* The sport bike's design. All is in its own axes. */
#ifndef AMB_STARTER_BIKE_H
#define AMB_STARTER_BIKE_H

#include "starter/loft.h"

enum { AMB_BIKE_FRAME, AMB_BIKE_BARS, AMB_BIKE_FORK, AMB_BIKE_PARTS };
enum { AMB_BIKE_PAINT, AMB_BIKE_BLACK, AMB_BIKE_METAL, AMB_BIKE_GLASS, AMB_BIKE_FINISHES };

/* A loft whose axis runs from one point toward another, with its front upward. With no sections it is a rod
 * between them, and has a mirror image. */
typedef struct amb_bike_piece {
    int32_t part, finish;
    amble_vec3 from, to;
    float radius;
    amb_loft loft;
} amb_bike_piece;

extern const amb_bike_piece amb_bike_pieces[];
extern const size_t amb_bike_piece_count;

#endif
