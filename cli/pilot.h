/* The game's side of one character: it holds what the script last asked, tells Amble each step, and under
 * AMBLE_MOVER_GAME moves the character itself. */
#ifndef CLI_PILOT_H
#define CLI_PILOT_H

#include "scenario.h"

typedef struct pilot {
    amble_world *world;
    amble_id id;
    const amble_physics *physics;
    bool owned; /* by the game */
    amble_point position;
    float facing;
    script_line course;         /* the last `move`, `face` or `move_along` */
    waypoint start;             /* of a path: where the character was, and the scenario's time */
    const script_line *placing; /* a `place` that waits for the middle of the step */
} pilot;

/* Each starts from the character's place as it is now. */
amble_status pilot_set_course(pilot *driver, const script_line *line, double now);
amble_status pilot_tune(pilot *driver, const amble_tuning *tuning);
amble_status pilot_teleport(pilot *driver, const script_line *line);
void pilot_place(pilot *driver, const script_line *line);

amble_status pilot_before_step(pilot *driver, double now, double step);
amble_status pilot_between_halves(pilot *driver);

#endif
