/* The walls that a character knows to be in its way, and what they leave of the velocity that it wishes. */
#ifndef AMB_WORLD_WALLS_H
#define AMB_WORLD_WALLS_H

#include <amble/base.h>

typedef struct amb_wall {
    amble_vec3 normal; /* level */
    float distance;    /* that the capsule can go against the normal */
} amb_wall;

enum { AMB_MOST_WALLS = 2 }; /* a corner */

typedef struct amb_walls {
    amb_wall items[AMB_MOST_WALLS];
    uint8_t count;
    uint8_t felt;   /* the first so many were walked into, and the rest were seen ahead */
    uint8_t halted; /* it stands at them, and takes more to start than it took to stop */
    uint8_t unused;
} amb_walls;

/* Metres ahead within which a wall matters at this speed, to a body that takes `reaction` seconds to heed a
 * wish. */
float amb_walls_reach(float speed, float reaction);

/* Neither adds a wall that is known already. */
void amb_walls_see(amb_walls *walls, amb_wall wall);
void amb_walls_feel(amb_walls *walls, amble_vec3 normal);

/* After the place has moved. */
void amb_walls_shift(amb_walls *walls, amble_vec3 moved);

/* Forgets the felt walls that the wish has turned from, or that the place has left or passed. */
void amb_walls_prune(amb_walls *walls, amble_vec3 wish);

/* The wish, slowed for the walls, turned along them, or stopped. */
amble_vec3 amb_walls_allow(const amb_walls *walls, amble_vec3 wish, float reaction);

/* What is left of a velocity or a travel that goes on along a wall: zero if it meets it head on. */
amble_vec3 amb_wall_slide(amble_vec3 normal, amble_vec3 going, bool halted);

/* A felt wall cannot be seen to go, so the place keeps leaning on it. */
amble_vec3 amb_walls_lean(const amb_walls *walls, amble_vec3 velocity);

#endif
