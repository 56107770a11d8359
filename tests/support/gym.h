/* A character on the starter set, a box for it to get over, and what was seen of its action. Each call fails
 * the running test if it cannot do its job. */
#ifndef AMBLE_TESTS_GYM_H
#define AMBLE_TESTS_GYM_H

#include "support/styles.h"
#include "support/theatre.h"

#define RUN_UP 7.0f /* metres to a box's near face */
#define RUNNING 3.5f

/* Its ground's level is null where there is no physics. Start one with open_gym or open_bare_gym. */
typedef struct gym {
    yard ground;
    scene play;
} gym;

/* These take the driver from the state that run_under_both_drivers gives a test. */
amble_character_desc gymnast(void **state);
gym open_gym(amble_character_desc character);
gym open_bare_gym(amble_character_desc character);
void close_gym(const gym *room);

/* 3 m wide, across z, with its near face at RUN_UP. */
amble_object box_ahead(float height, float depth);
void build_box(const gym *room, const amble_object *box);

/* A point in a box's own axes, from the middle of its base. */
amble_vec3 about_box(const amble_object *box, amble_point point);

typedef struct attempt {
    const amble_object *box;
    const char *name;
    name_list events; /* the kinds of those that bear the action's name */
    amble_event last[EVENT_KINDS];
    bool over;
    bool bearing;
    int32_t bearing_steps;
    float hand_error; /* the furthest that a hand that bore was from the top */
    float hand_slide; /* and from where it came down */
    float clearance;  /* the least height of a joint above the top, while over it */
    float highest;    /* of the place */
    int32_t hand;     /* the role of the one at the contact's point */
    body_places at_release;
    amble_motion motion;
} attempt;

/* `box` may be null, and must outlast the attempt. */
attempt ask_action(const gym *room, amble_action action, const amble_object *box);

/* One step. A game that owns the place takes it where it is carried. */
void step_attempt(const gym *room, attempt *tried);

/* Until it is done or has failed, which must be within 15 seconds. */
void finish_attempt(const gym *room, attempt *tried);
attempt try_action(const gym *room, amble_action action, const amble_object *box);

/* Builds the box if there is physics, gets up to a speed along z, and tries the action. */
attempt run_at(const gym *room, float speed, amble_action action, const amble_object *box);

#endif
