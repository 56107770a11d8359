/* Actions: getting over, onto or at something. Each is an act that Amble chooses and fits to its object. */
#ifndef AMBLE_ACTION_H
#define AMBLE_ACTION_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Each plays a clip whose name begins with its own; docs/going.md gives the markers that those need. */
typedef enum amble_action {
    AMBLE_ACTION_JUMP,   /* over its object, as a hurdle if there is no clip for that; with none, a hop */
    AMBLE_ACTION_HURDLE, /* over it, in stride */
    AMBLE_ACTION_VAULT,  /* over it, on a hand */
    AMBLE_ACTION_CLIMB,  /* onto it */
    AMBLE_ACTION_TUMBLE, /* a dive and a roll, over it if there is one */
    AMBLE_ACTION_THROW,  /* at the middle of it, or else ahead */
    AMBLE_ACTION_COUNT
} amble_action;

/* The action's name in lower case, such as "vault"; "" for a value that is no action. */
const char *amble_action_name(int32_t action);

/* A box that stands still. A gap is one with no height. */
typedef struct amble_object {
    uint32_t size;
    float yaw; /* its depth lies along this facing; it is taken from whichever side the character is on */
    amble_point at; /* the middle of its base */
    float height;   /* 0 to 1000, as the others are; default 0 */
    float width;    /* default 2 */
    float depth;    /* default 0.1 */
} amble_object;

void amble_object_defaults(amble_object *object, size_t size);

/* Asks for an action, between steps; `object` may be null. The next step says `failed`, with a reason, or
 * `started`. The character then goes to the object by itself, and the events that apply follow in this order:
 * `contact` as a hand comes down, `release` as it leaves or lets go, `landed`, and always one `done`. All
 * bear the action's name. Afterwards it does what it was last asked.
 *
 * amble_stop_act cancels it, except from gathering for the jump until landing, which gives `failed`. */
amble_status amble_do(amble_world *world, amble_id id, int32_t action, const amble_object *object);

typedef struct amble_obstacle {
    uint32_t size;
    int32_t action; /* amble_action: the quickest that fits, or -1 */
    int32_t reason; /* amble_reason: why none does */
    float distance; /* metres to its near face */
    amble_object object;
} amble_obstacle;

/* Feels ahead of a character by rays, for up to `reach` metres (0 to 30), for something to get over. It looks
 * the way that the character is asked to go, or else faces. AMBLE_ERROR_NOT_FOUND if there is nothing. */
amble_status amble_find_obstacle(const amble_world *world, amble_id id, float reach, amble_obstacle *obstacle,
                                 size_t size);

#ifdef __cplusplus
}
#endif

#endif
