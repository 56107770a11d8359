/* Footing: where each foot and the pelvis are, planned in step without a pose.
 *
 * Each is where the playing clip has it, plus an offset. A hand-over adds its difference to the offset,
 * so nothing jumps. While a foot is down the offset is whatever keeps its print still; while it swings
 * the offset is eased out in time for the landing. So all that steering, warping and blending get wrong
 * is put right in the air. */
#ifndef AMB_DRIVE_FOOTING_H
#define AMB_DRIVE_FOOTING_H

#include "drive/drive.h"
#include "pose/carriage.h"

#include <amble/physics.h>

typedef struct amb_hold {
    amb_spring offsets[AMB_FOOT_FLOATS]; /* in amb_foot's order */
    amble_vec3 slip;                     /* the print's velocity over the ground */
    float swivel;                        /* and its turning speed */
    float aloft;                         /* seconds since it was last held */
    float stepping;                      /* seconds left of a step that the clip does not take */
    uint8_t held;
    uint8_t let_go; /* early, and until the clip lifts it too */
    uint8_t unused[2];
} amb_hold;

typedef struct amb_footing {
    amb_carriage now, before; /* at the last step, and at the one before it; both about the present place */
    amb_spring pelvis[3];
    amb_hold holds[AMB_SIDES];
    float stride; /* at the last step */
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
    const amble_physics *physics; /* null for level ground at the height of the place */
} amb_stepped;

void amb_footing_start(amb_footing *footing, const amb_drive *drive, const amb_cast *cast);

/* As amb_drive_turn. Call it before amb_footing_step. */
void amb_footing_turn(amb_footing *footing, float radians);

/* Forgets the ground, after a spawn or a teleport: the next step puts the feet straight on what is there. */
void amb_footing_forget_ground(amb_footing *footing);

/* Returns a bit for each side whose foot landed. */
uint32_t amb_footing_step(amb_footing *footing, const amb_stepped *step);

#endif
