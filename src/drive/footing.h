/* Footing: where each foot and the pelvis are, planned in step without a pose. The hold keeps a foot still on
 * its ground, the route finds that ground, and the glide carries the pelvis over it. */
#ifndef AMB_DRIVE_FOOTING_H
#define AMB_DRIVE_FOOTING_H

#include "drive/hold.h"
#include "drive/route.h"

/* The springs behind an amb_beat. */
typedef struct amb_pulse {
    amb_spring swings[AMB_SIDES], weight, striding, running, acting, climbing;
} amb_pulse;

typedef struct amb_footing {
    amb_carriage now, before; /* at the last step, and at the one before it; both about the present place */
    amb_spring pelvis[3];
    amb_spring loosened[AMB_SIDES]; /* more than the clip's legs are, since a hand-over */
    amb_spring glide;               /* the height of the ground, as the pelvis follows it */
    amb_spring pitch;               /* a creature's, or that of a person who rolls or lies in an act */
    union {
        amb_spring bend; /* that creature's neck */
        amb_spring roll; /* that person, to the left */
    };
    amb_hold holds[AMB_SIDES];
    amb_route routes[AMB_SIDES];
    amb_pulse pulse;
    float stride, rising; /* at the last step */
    uint8_t unsettled;    /* the feet have yet to be put on the ground that is here */
    uint8_t unused[3];
} amb_footing;

/* What one step did. */
typedef struct amb_stepped {
    const amb_context *context;
    const amb_drive *drive;
    float seconds;
    amble_point place;
    amble_vec3 moved; /* the place over the step, less what its platform carried it */
    /* How the platform under the place is moving there, with its turning speed; zero on still ground. */
    amble_vec3 platform_velocity;
    float platform_turning;
    float rising;                 /* metres a second upward while it is airborne, and 0 on the ground */
    int32_t hand_overs;           /* the newest blends, which began in it */
    const amble_physics *physics; /* null for the ground to be `floor` */
    amb_plane floor;              /* through the place */
} amb_stepped;

void amb_footing_start(amb_footing *footing, const amb_drive *drive, const amb_cast *cast);

/* As amb_drive_turn. Call it before amb_footing_step. */
void amb_footing_turn(amb_footing *footing, float radians);

/* For a body that followed its place and is now to carry it: eases the gap out as it does a hand-over's, and
 * zeroes it. */
void amb_footing_take_gap(amb_footing *footing, amble_vec3 *gap);

/* Forgets the ground, after a spawn or a teleport: the next step puts the feet straight on what is there. */
void amb_footing_forget_ground(amb_footing *footing);

/* Returns a bit for each side whose foot landed. */
uint32_t amb_footing_step(amb_footing *footing, const amb_stepped *step);

/* The clip's pelvis and feet in the world's axes, about the body. */
amb_footwork amb_footing_performed(const amb_cast *cast, amb_cursor cursor, float stride, float yaw);

/* roll.c. Whether an act has the body off its feet; if so, gives the ground's lie, about the place. */
bool amb_roll_step(amb_footing *footing, const amb_stepped *step, amb_cursor cursor,
                   const amb_footwork *performed, amb_plane *lie);

/* tread.c: moves one foot, by its hold and its route together; or over `lie`, if that is not null. */
void amb_tread(amb_footing *footing, const amb_stepped *step, amb_cursor cursor, int32_t side,
               const amb_plane *lie, amb_foot_step *foot);

/* bearing.c: in place of the feet and the pelvis, for a creature. Returns as amb_footing_step does. */
uint32_t amb_bearing_step(amb_footing *footing, const amb_stepped *step, amb_cursor cursor);

/* beat.c */
void amb_beat_step(amb_footing *footing, const amb_stepped *step, amb_cursor cursor);

/* glide.c. It follows the footholds, or `lie` if that is not null. */
void amb_glide(amb_footing *footing, const amb_stepped *step, const amb_plane *lie);

#endif
