/* A world: characters that step together, and what happened to them. */
#ifndef AMBLE_WORLD_H
#define AMBLE_WORLD_H

#include "physics.h"
#include "rig.h"
#include "set.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Runs task(context, first, end) over ranges that together cover 0 to count, on any threads, and
 * returns when all are done. */
typedef void (*amble_parallel_for)(void *user, int32_t count,
                                   void (*task)(void *context, int32_t first, int32_t end), void *context);

typedef struct amble_world_desc {
    uint32_t size;
    const amble_allocator *allocator;
    int32_t capacity;                /* the most characters at once, 1 to 1,000,000; default 256 */
    int32_t simd;                    /* amble_simd */
    amble_parallel_for parallel_for; /* null (default) to step on the calling thread */
    void *parallel_user;
    /* Copied. Null (default) for open, level ground at the height of each character's place. */
    const amble_physics *physics;
    /* The most events in a step, up to 16,000,000; or -1 (default) for two a character and 128 more. */
    int32_t event_capacity;
} amble_world_desc;

void amble_world_defaults(amble_world_desc *desc, size_t size);

typedef struct amble_world amble_world;

/* `desc` may be null for the defaults. Null on failure. Calls that take a world that is not const must
 * not run beside any other call on it. */
amble_world *amble_world_create(const amble_world_desc *desc, amble_error *error);
void amble_world_destroy(amble_world *world); /* null is allowed */

/* A character. 0 is never one, and a despawned character's id stays stale. */
typedef uint64_t amble_id;

/* Advances every character: amble_step_begin, then amble_step_end. It allocates nothing.
 * Any step length gives the same path. One over a quarter of a second is cut to that, and each
 * character says so with a `limited` event named "step". One under 20 microseconds is a pause. */
amble_status amble_step(amble_world *world, float seconds);

/* The halves, for a game with a character controller of its own. After the first, amble_get_motion
 * gives each character's `carried` velocity: move your controller by it, tell amble_place where it
 * got to, and call the second. Between them, spawning, teleporting, tuning, giving sets, posing and snapshots
 * fail with AMBLE_ERROR_ORDER. */
amble_status amble_step_begin(amble_world *world, float seconds);
amble_status amble_step_end(amble_world *world);

/* The seconds that it has been stepped for. */
double amble_get_clock(const amble_world *world);

typedef enum amble_event_kind {
    AMBLE_EVENT_STEP,    /* a foot landed: "left" or "right", at `point`, `amount` the body's speed */
    AMBLE_EVENT_READY,   /* a set has begun to take the body over */
    AMBLE_EVENT_LIMITED, /* less was given than asked: `amount` is the speed given */
    AMBLE_EVENT_STATE,   /* the character's amble_state changed to the one named */
    AMBLE_EVENT_LANDED,  /* it came down from the air, at `amount` metres a second */
    AMBLE_EVENT_FAILED,  /* what is named could not be done: "jump", or an act */
    /* These are about a clip that is drawn, and `amount` is its seconds. All but a marker bear its name. */
    AMBLE_EVENT_MARKER,  /* it played through the marker named */
    AMBLE_EVENT_LOOP,    /* it went round */
    AMBLE_EVENT_ENDED,   /* it played to its end */
    AMBLE_EVENT_STARTED, /* an act took the body */
    AMBLE_EVENT_DONE,    /* and gave it back: once for each that started, with a reason if it was cut short */
    /* A go-to ended at its spot, `amount` metres from it. See go.h for its `started`, `done` and `failed`. */
    AMBLE_EVENT_ARRIVED,
    AMBLE_EVENT_CONTACT, /* an action's hand came down, at `point` */
    AMBLE_EVENT_RELEASE, /* it left; or what it throws did, from `point` at `velocity` */
    AMBLE_EVENT_HIT,     /* a blow of `amount` newton-seconds landed on the part named, at `point` */
    /* A floored body came to rest, or has had three seconds to (twenty if it was flung at over 8 m/s), with
     * its hips at `point`. The name is the side that it lies on: "front", "back", "left" or "right". For this
     * and the next, `amount` is the seconds since the blow. */
    AMBLE_EVENT_FELL,
    AMBLE_EVENT_RECOVERED /* a reaction or a get-up is over */
} amble_event_kind;

/* Why, for a `limited` or a `failed` event. */
typedef enum amble_reason {
    AMBLE_REASON_NONE,
    AMBLE_REASON_TOO_FAST,    /* named for the gait: the set has nothing as fast in that direction */
    AMBLE_REASON_LONG_STEP,   /* named "step": `amount` is the seconds that were stepped */
    AMBLE_REASON_WALL,        /* named "wall": one is in the way, or the place keeps falling short */
    AMBLE_REASON_CROWD,       /* named "crowd": solid characters are in the way */
    AMBLE_REASON_AIRBORNE,    /* it is in the air */
    AMBLE_REASON_PLACED,      /* the game moves its place */
    AMBLE_REASON_EXITED,      /* the intent took over, in the act's exit window */
    AMBLE_REASON_REPLACED,    /* by another act, or by other sets */
    AMBLE_REASON_CANCELLED,   /* by amble_stop_act, amble_rest or a teleport */
    AMBLE_REASON_NO_ROOM,     /* there is too little for the pace, or to land */
    AMBLE_REASON_NO_PROGRESS, /* a go-to has come no nearer for some seconds */
    AMBLE_REASON_WRONG_FLOOR, /* a go-to ended above or below its spot */
    AMBLE_REASON_NO_ACTION,   /* the sets have no clip for the action, or it needs an object and has none */
    AMBLE_REASON_BUSY,        /* an action is under way, or the character is committed to an act */
    AMBLE_REASON_TOO_HIGH,    /* the object is, for every clip of the action */
    AMBLE_REASON_TOO_LOW,
    AMBLE_REASON_TOO_DEEP,
    AMBLE_REASON_TOO_NEAR, /* there is no room left to take off */
    AMBLE_REASON_TOO_FAR,  /* over 30 m */
    AMBLE_REASON_STAGGERED,
    AMBLE_REASON_FLOORED,
    AMBLE_REASON_NO_PHYSICS, /* named "hit": the world has none */
    AMBLE_REASON_NO_BODY,    /* named "hit": the tuning's body is off */
    AMBLE_REASON_SEATED,
    AMBLE_REASON_UNSEATED,
    AMBLE_REASON_OUT_OF_RANGE /* of a move from the seat: it did not reach for its target */
} amble_reason;

/* What an event is about. An act's events bear its clip's name, which may be anything, so test this first. */
typedef enum amble_subject {
    AMBLE_SUBJECT_MOTION, /* steps, states, limits, jumps, and the clips that a driver chose */
    AMBLE_SUBJECT_GO_TO,
    AMBLE_SUBJECT_ACT,
    AMBLE_SUBJECT_ACTION,
    AMBLE_SUBJECT_GESTURE,
    AMBLE_SUBJECT_BODY, /* a blow, a fall or a get-up */
    AMBLE_SUBJECT_SEAT, /* getting on or off */
    AMBLE_SUBJECT_SEAT_MOVE
} amble_subject;

/* Names in lower case, such as "step", "no_room" and "go_to"; "" for a value that is none of them. */
const char *amble_event_kind_name(int32_t kind);
const char *amble_reason_name(int32_t reason);
const char *amble_subject_name(int32_t subject);

/* 128 bytes, now and in later releases. */
typedef struct amble_event {
    uint64_t id; /* the same when a step is replayed */
    amble_id character;
    int32_t kind;   /* amble_event_kind */
    int32_t reason; /* amble_reason */
    amble_point point;
    float amount;
    int32_t clip;    /* the number of the clip that it is about, or -1 */
    uint8_t own;     /* 1 if that clip is of the character's own set */
    uint8_t subject; /* amble_subject */
    uint8_t limb;    /* the amble_limb of a move from the seat */
    uint8_t reserved_byte;
    amble_vec3 velocity; /* of a throw, in the world's axes */
    float facing;        /* the character's */
    uint32_t reserved;
    char name[48]; /* UTF-8; a longer name is cut between letters */
} amble_event;

typedef struct amble_events {
    const amble_event *items; /* by character, then as they happened; they last until the next step */
    int32_t count;
    /* How many more there were than the world's `event_capacity`, or than 64 of one character's. Which are
     * dropped can depend on the threads. */
    int32_t dropped;
} amble_events;

/* The events of the last step. */
amble_events amble_get_events(const amble_world *world);

#ifdef __cplusplus
}
#endif

#endif
