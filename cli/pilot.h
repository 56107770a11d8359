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
    amble_point began;                     /* the step, if it is owned */
    bool carried;                          /* by an act, in this step */
    bool at_object;                        /* an action takes it to one, or over it */
    const amble_set *sets[CHARACTER_SETS]; /* its own and its shared one; either may be null */
    script_line course;                    /* the last `move`, `stick`, `go_to` or `move_along` */
    waypoint start;                        /* of a path: where the character was, and the scenario's time */
    const script_line *placing;            /* a `place` that waits for the middle of the step */
    const scripted_go *feeding;            /* a go-to with more corners than Amble holds */
    int32_t fed;                           /* of them, that have been passed and dropped */
} pilot;

/* Each starts from the character's place as it is now. */
amble_status pilot_set_course(pilot *driver, const script_line *line, double now);
amble_status pilot_tune(pilot *driver, const amble_tuning *tuning);
amble_status pilot_teleport(pilot *driver, const script_line *line);
amble_status pilot_rest(pilot *driver);
amble_status pilot_give_sets(pilot *driver, amble_set *set, amble_set *own_set);
void pilot_place(pilot *driver, const script_line *line);

amble_status pilot_body(const pilot *driver, const script_line *line, amble_error *error);

/* `target` is the character that the act names, if it names one. */
amble_status pilot_act(pilot *driver, const scripted_act *act, const pilot *target, amble_error *error);

/* pilot_going.c. The first takes a `go_to` or a `face`, and the last is for each step of one. */
amble_status pilot_go(pilot *driver, const script_line *line, amble_error *error);
amble_status pilot_give_up(pilot *driver);
amble_status pilot_go_on(pilot *driver);

amble_status pilot_before_step(pilot *driver, double now, double step);
amble_status pilot_between_halves(pilot *driver, double step);

#endif
