/* One of a scenario's machines: its model and shape, and how the program drives it. That is by rule, with no
 * forces. */
#ifndef CLI_VEHICLE_H
#define CLI_VEHICLE_H

#include "base/spring.h"
#include "render/scene.h"
#include "scenario.h"

typedef struct vehicle_state {
    amble_point position;
    float facing, pitch, lean, bars, speed;
    amb_spring turning; /* the lean that it would have at speed */
    amb_spring dive;
} vehicle_state;

typedef struct vehicle {
    const scripted_machine *plan;
    amble_file *file;
    const amble_model *model; /* null for a seat alone */
    amble_riding_desc riding;
    float scale;            /* from its model's units to metres */
    int32_t bars;           /* the joint, or -1 */
    amble_vec3 pivot, axis; /* of that */
    amble_transform *locals;
    amble_matrix *joints;
    vehicle_state now, before;
    float speed, acceleration, lean; /* that are asked */
} vehicle;

/* The bike's model and shape are shared, and may be null if it is no bike. Close it even after a failure. */
bool vehicle_open(vehicle *made, const scenario *plan, int32_t index, amb_arena *arena,
                  const amble_model *bike, amble_machine *bike_shape, amble_error *error);
void vehicle_close(vehicle *made);
void vehicle_restart(vehicle *driven);

/* True if it has run into something, hard enough to throw a rider. */
bool vehicle_step(vehicle *driven, const amble_physics *physics, float seconds);

amble_seat vehicle_seat(const vehicle *driven, float between);
scene_solid vehicle_solid(vehicle *driven, float between);

#endif
