/* The last steps to a spot. They are rehearsed: a copy of the drive is ticked until it stands, which tells
 * where the very stop that will play is going to end. A few such rehearsals, one a tick, choose when to stop.
 * What the best of them misses by is shared among all the steps that are left, as the drive's aid.
 *
 * The driver never sees the aid, so it then does exactly what it rehearsed. */
#ifndef AMB_DRIVE_APPROACH_H
#define AMB_DRIVE_APPROACH_H

#include "drive/drive.h"

/* All that decides the intent from now until the body stands, and what is to come of it. */
typedef struct amb_stop_plan {
    amble_vec3 aim;  /* from where the body would be with no aid, to the point that it heads for */
    amble_vec3 left; /* the travel that is still to come */
    float footwork;  /* metres of it, and of turning, that are made while a foot is stepping */
    float flaws;     /* the cost of going past its end and back, and of its worst lurch */
    float stepping;  /* 0 to 1, now */
    uint16_t going;  /* ticks until it is asked to stop */
    uint16_t ticks;  /* and until it stands */
} amb_stop_plan;

/* When the facing is kept. With neither, the body faces its way. */
enum { AMB_HEADING_ON_THE_WAY = 1, AMB_HEADING_AT_END = 2 };

typedef struct amb_approaching {
    amb_stop_plan plan;
    amble_vec3 way; /* of unit length */
    float speed;    /* asked, until it stops */
    float facing;
    amble_vec3 share; /* metres a second of aid for each of footwork */
    uint8_t on;
    uint8_t heading;  /* AMB_HEADING_ */
    uint8_t tries;    /* other plans that have been rehearsed */
    uint8_t age;      /* ticks since this one was */
    uint8_t anchored; /* it has a place to end at */
    uint8_t hasty;    /* time counts for more */
    uint8_t climbs;   /* the spot is at another height */
    uint8_t unused;
} amb_approaching;

/* The velocity, or for a body that must do so first, a turn on the spot toward it. */
amb_intent amb_intent_to_go(const amb_drive *drive, const amb_cast *cast, amble_vec3 velocity);

/* Metres from the spot at which a body at this speed should begin to plan. */
float amb_approach_reach(float speed, float size);

/* These take the way from the place to the spot, as of the tick's start. The first needs `speed`, `facing`,
 * `heading`, `anchored`, `hasty` and `climbs` to be set; with no speed the body only stops. The second sets
 * the intent before a tick, and the third the aid after it. */
void amb_approach_begin(amb_approaching *approach, const amb_drive *drive, const amb_context *context,
                        amble_vec3 to);
void amb_approach_steer(amb_approaching *approach, amb_drive *drive, const amb_context *context,
                        amble_vec3 to);
void amb_approach_aid(amb_approaching *approach, amb_drive *drive, const amb_cast *cast, amble_vec3 to);

/* Lets the aid die away, in a tick with no approach. */
void amb_aid_relax(amb_aid *aid);

/* Whether it has the facing that it is to end with, if there is one. */
bool amb_approach_faces(const amb_approaching *approach, const amb_drive *drive);
/* Whether the body stands in its idle, and has nothing more to do. */
bool amb_approach_is_over(const amb_approaching *approach, const amb_drive *drive, const amb_cast *cast);

#endif
