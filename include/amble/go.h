/* Going to a spot, round corners, and turning on the spot.
 *
 * A go-to is an intent: it replaces amble_move and its kin, and they replace it. It waits through an act or a
 * jump, and lasts through a change of sets and a teleport that keeps the motion.
 *
 * Each one is closed by exactly one event, named "walk", or "face" for amble_face. That is `arrived`, or else
 * `failed` with the reason WALL, CROWD, NO_PROGRESS, WRONG_FLOOR, REPLACED, CANCELLED, SEATED, AIRBORNE (for
 * ten seconds) or TOO_FAR (after a teleport); `amount` is the metres still to go. Before a walk arrives it
 * says `started` named "stop", and `done` named "stop" once it no longer travels, each with the metres to go.
 *
 * While one lasts the motion carries the place, under any mover, as it does under AMBLE_MOVER_STEERED. A game
 * that moves its own walker reads amble_get_going between the halves of each step, takes its walker toward
 * that `position` and `facing`, and tells amble_place where it got to. In a step with no amble_place, Amble's
 * walker moves it. */
#ifndef AMBLE_GO_H
#define AMBLE_GO_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct amble_go_desc {
    uint32_t size;
    /* Metres a second, 0.2 to 1000; default AMBLE_UNSET, a full pull of the stick at a walk. It picks the
     * gait. A way too short for it says `limited` with the reason NO_ROOM, the gait's name and the speed
     * given. */
    float pace;
    float facing; /* to end with; default AMBLE_UNSET, whichever it arrives with */
    bool quick;   /* the sharpest starts, turns and stops that the sets have; default false */
    uint8_t reserved[3];
} amble_go_desc;

void amble_go_defaults(amble_go_desc *desc, size_t size);

/* Sends a character straight to a spot on the ground, up to 100 km away, from the next step. One that is
 * under way does not stop first. `desc` may be null for the defaults. */
amble_status amble_go_to(amble_world *world, amble_id id, amble_point spot, const amble_go_desc *desc,
                         amble_error *error);

enum { AMBLE_MOST_CORNERS = 12 };

/* The same by way of 1 to AMBLE_MOST_CORNERS points, which are copied. The last is the spot, and the others
 * are rounded without stopping. Give the first of a longer list here, and the rest by amble_go_on. */
amble_status amble_go_through(amble_world *world, amble_id id, const amble_point *corners, int32_t count,
                              const amble_go_desc *desc, amble_error *error);

/* Replaces the corners that are left. It is still the same go-to, with the same settings, and nothing closes.
 * Use it for a new route, for a spot that moves, or to feed a long list: whenever amble_get_going says that
 * some are `passed`, drop those and give the next AMBLE_MOST_CORNERS. With no walk under way it is
 * AMBLE_ERROR_NOT_FOUND. */
amble_status amble_go_on(amble_world *world, amble_id id, const amble_point *corners, int32_t count,
                         amble_error *error);

/* Turns on the spot, stopping first if it must. */
amble_status amble_face(amble_world *world, amble_id id, float facing, bool quick);

/* Gives up the go-to, if there is one. The character stops as it would if asked to stand, and says `arrived`
 * where that leaves it, with the reason CANCELLED. */
amble_status amble_stop_going(amble_world *world, amble_id id);

typedef enum amble_go_stage {
    AMBLE_GO_NONE,
    AMBLE_GO_UNDER_WAY,
    AMBLE_GO_STOPPING,
    AMBLE_GO_SETTLING /* it no longer travels, but may still be turning or closing its feet */
} amble_go_stage;

typedef struct amble_going {
    uint32_t size;
    int32_t stage; /* amble_go_stage */
    /* Between the halves of a step, the place and the facing to take by its end; y is the present height.
     * Otherwise those that the character has. */
    amble_point position;
    float facing;
    /* The rest are zero with no go-to. */
    float metres; /* still to go, by way of the corners */
    amble_point spot;
    int32_t passed; /* of the corners that were last given */
    float pace;     /* metres a second, as asked */
} amble_going;

amble_status amble_get_going(const amble_world *world, amble_id id, amble_going *going, size_t size);

#ifdef __cplusplus
}
#endif

#endif
