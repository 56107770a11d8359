/* The built-in ragdoll: parts that meet the level, by its queries, and each other. */
#ifndef AMB_PHYSICS_SOLVER_H
#define AMB_PHYSICS_SOLVER_H

#include <amble/physics.h>

enum { AMB_MOST_LOADS = 64, AMB_STOPS = 3 };

/* The newtons that a contact last bore, from which the next solve starts. */
typedef struct amb_load {
    uint32_t key;
    amble_vec3 force;
} amb_load;

/* Where a part lies on the level. */
typedef struct amb_rest {
    amble_vec3 from; /* a point inside it, about its centre */
    amble_vec3 way;  /* from there to the level; zero if it lies on nothing */
    float turning;   /* of the level there */
} amb_rest;

/* What it keeps from step to step: only floats and small counts, and no place but about a part. All zero is a
 * fresh start. */
typedef struct amb_solver_memory {
    uint32_t load_count;
    uint32_t clear;      /* 1 if no limb can be through the level */
    uint32_t watched;    /* the part that a sleeper looks at next */
    amble_vec3 carried;  /* the velocity of what bears most of it */
    float lying_seconds; /* for which it has been on the level and almost still */
    uint32_t unused;
    amb_load loads[AMB_MOST_LOADS];
    float stop_torques[AMBLE_MOST_PARTS][AMB_STOPS];
    float weights[AMBLE_MOST_PARTS]; /* newtons with which each part presses on the level */
    amb_rest rests[AMBLE_MOST_PARTS];
} amb_solver_memory;

typedef struct amb_doll_state amb_doll_state;

/* Moves a loose one through a step of any length. */
void amb_solver_step(amb_doll_state *doll, const amble_physics *physics, float seconds);

/* Whether what a sleeping one lies on has moved or gone. */
bool amb_solver_is_disturbed(amb_doll_state *doll, const amble_physics *physics, float seconds);

#endif
