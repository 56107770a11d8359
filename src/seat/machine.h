/* What a rider asks of a machine's shape. */
#ifndef AMB_SEAT_MACHINE_H
#define AMB_SEAT_MACHINE_H

#include "base/frame.h"

#include <amble/machine.h>

/* A hash of its content; never 0. */
uint64_t amb_machine_id(const amble_machine *machine);

/* A machine with its parts where they are now. Make one for a step, and ask it many times. */
typedef struct amb_placed_machine {
    const amble_machine *machine;
    amb_frame back[AMBLE_MOST_MACHINE_PARTS]; /* from the machine's axes to each part's as it was made */
} amb_placed_machine;

void amb_machine_place(amb_placed_machine *placed, const amble_machine *machine,
                       const amble_shift shifts[AMBLE_MOST_MACHINE_PARTS]);

/* Metres from a point to the surface, and below 0 inside. It is continuous, and is quick rather than exact:
 * it may give `enough` for anything further than that. */
float amb_machine_distance(const amb_placed_machine *placed, amble_vec3 point, float enough);

/* The same, as exact as it can be, and at any distance. */
float amb_machine_true_distance(const amb_placed_machine *placed, amble_vec3 point);

#endif
