/* Stretches of a take that could go round and round. */
#ifndef AMB_BAKE_CYCLES_H
#define AMB_BAKE_CYCLES_H

#include "bake/take.h"

typedef struct amb_cycle {
    int32_t take;
    int32_t first, count; /* frame first + count is like frame first */
    int32_t strides;
    amble_gait gait;
    int32_t quarter; /* of a turn, from its facing to its travel: 0 ahead, 1 left, 2 back, -1 right */
    float speed;     /* for the standard leg */
    float flaw;      /* 0 is perfect; 1 would be noticed */
} amb_cycle;

/* Writes the best cycle that begins at each of the take's frames, with a count of 0 where none does.
 * False if memory is refused. */
bool amb_take_find_cycles(amble_bake *bake, int32_t take, amb_cycle *cycles);

/* Appends the cycle to the bake's takes, as a loop. False if memory is refused. */
bool amb_bake_add_loop(amble_bake *bake, const amb_cycle *cycle);

#endif
