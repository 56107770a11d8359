/* One ragdoll, on whichever back end the physics has. All that is decided of it is decided here, so the two
 * are alike: how a push spreads, and when it sleeps. */
#ifndef AMB_PHYSICS_DOLL_H
#define AMB_PHYSICS_DOLL_H

#include "physics/plan.h"
#include "physics/solver.h"

/* It has no pointer and no padding, so its bytes go in a snapshot. All zero is none. */
struct amb_doll_state {
    amble_point origin;
    uint64_t owner;
    uint32_t layer;
    int32_t mode;        /* amble_ragdoll_mode; it means nothing while the plan has no parts */
    float still_seconds; /* for which it has been slow enough to sleep */
    float loose_seconds; /* since it was last let go, pushed or woken */
    amble_body_plan plan;
    amble_part_state parts[AMBLE_MOST_PARTS];
    amble_muscle muscles[AMBLE_MOST_PARTS];
    amb_solver_memory memory;
};

typedef struct amb_doll {
    amb_doll_state state;
    void *handle; /* the back end's; null for the built-in solver */
    bool stale;   /* the back end has yet to be given the parts and the mode */
} amb_doll;

static inline bool amb_doll_is_there(const amb_doll *doll) {
    return doll->state.plan.count > 0;
}

/* These three call the back end, so they are not for a thread. The first is for a state that has been filled
 * in, and is false if the back end has no room. The second zeroes it. */
bool amb_doll_add(amb_doll *doll, const amble_physics *physics);
void amb_doll_remove(amb_doll *doll, const amble_physics *physics);
void amb_doll_write(amb_doll *doll, const amble_physics *physics, float seconds);

/* A step is amb_doll_read, amb_doll_step and amb_doll_write. Only the middle one may be on a thread. */
void amb_doll_read(amb_doll *doll, const amble_physics *physics);
void amb_doll_step(amb_doll *doll, const amble_physics *physics, float seconds);

/* Call it after changing the parts, or to change the mode. */
void amb_doll_put(amb_doll *doll, amble_ragdoll_mode mode);

/* Whether floats are all finite, and of a size that can be worked with. */
bool amb_are_numbers(const void *floats, size_t bytes);
bool amb_doll_is_sound(const amb_doll_state *state);

/* push.c: changes the velocities by an impulse at a point, which the joints carry to the other parts. A
 * part that is too light for it passes the rest on to its parent. */
void amb_parts_push(const amble_body_plan *plan, amble_part_state *parts, int32_t part, amble_vec3 at,
                    amble_vec3 impulse);

#endif
