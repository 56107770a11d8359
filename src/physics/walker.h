/* The walker: a capsule that moves a character's place through the physics. It is built on the queries alone,
 * so it walks the same on every back end, and its state is plain data. */
#ifndef AMB_PHYSICS_WALKER_H
#define AMB_PHYSICS_WALKER_H

#include <amble/physics.h>

/* Metres, seconds and radians. The place is the middle of its base, on the ground. */
typedef struct amb_walker_shape {
    float radius, height;
    float step_height; /* the most that it climbs, or goes down without falling */
    float steepest;    /* slope that it stands on */
    float gravity;
} amb_walker_shape;

/* Floats and flags only, with no padding. All zero is at rest on the ground. */
typedef struct amb_walker {
    amble_vec3 platform_velocity; /* of what it stands on, there; kept while it is in the air */
    float platform_turning;
    float rising; /* metres a second upward in the air; set it and `airborne` to jump */
    uint8_t airborne;
    uint8_t wedged; /* held up with no ground to stand on, as between two steep slopes */
    uint8_t unused[2];
} amb_walker;

typedef struct amb_walked {
    amble_vec3 moved;   /* by its own legs and by falling: the place's change, less `carried` */
    amble_vec3 carried; /* by its platform */
    float turned;       /* likewise */
    float landed;       /* the speed at which it came down in this move, or 0 */
} amb_walked;

/* Tries to go `travel` over the ground (y is ignored), and updates the place. */
amb_walked amb_walker_move(const amble_physics *physics, const amb_walker_shape *shape, amb_walker *walker,
                           amble_point *place, amble_vec3 travel, float seconds);

/* For a place that the game has moved, or at a spawn: finds what is under it, with no move. It sets the
 * platform's motion and `airborne`, and returns the ground's height above the place, or 0 with none in reach.
 */
float amb_walker_feel(const amble_physics *physics, const amb_walker_shape *shape, amb_walker *walker,
                      amble_point place);

/* The first thing that would stop it within `travel`, following the ground: a wall, a step too high or a
 * slope too steep, but not stairs or a drop. The hit's normal is level. */
bool amb_walker_look_ahead(const amble_physics *physics, const amb_walker_shape *shape, amble_point place,
                           amble_vec3 travel, amble_hit *hit);

#endif
