/* Characters: making them, telling them what the game wants, and reading what came of it. */
#ifndef AMBLE_CHARACTER_H
#define AMBLE_CHARACTER_H

#include "warp.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Who moves a character's place. */
typedef enum amble_mover {
    AMBLE_MOVER_STEERED, /* the motion carries it, fitted to the speed and direction asked (default) */
    AMBLE_MOVER_MOTION,  /* the motion carries it exactly as performed */
    AMBLE_MOVER_SPRING,  /* a spring toward the velocity asked moves it, and the body follows */
    AMBLE_MOVER_GAME     /* the game puts it with amble_place each step, and the body follows */
} amble_mover;

/* For a size of the walker's. amble_get_tuning gives the metres that it came to. */
#define AMBLE_FROM_RIG (-1.0f)

/* The upright capsule that takes a character's place through the world's physics. */
typedef struct amble_walker {
    float radius;      /* 0.01 to 10; default AMBLE_FROM_RIG */
    float height;      /* twice the radius to 100; default AMBLE_FROM_RIG */
    float step_height; /* the most that it climbs, 0 to its height; default AMBLE_FROM_RIG, at least 0.25 */
    float steepest;    /* radians of slope that it stands on, 0 to 1.5; default 0.87 (50 degrees) */
    float gravity;     /* 0.1 to 100; default 9.81 */
    bool on;           /* default true. Off, the place passes through the level and keeps its height */
    bool heeds_walls;  /* default true: it slows for a wall, and walks along it or stands. Off, it treads */
    bool solid;        /* default false. Two solid characters do not walk through each other */
    uint8_t reserved;
} amble_walker;

/* All of it can change in play. */
typedef struct amble_tuning {
    int32_t mover; /* amble_mover */
    /* Metres that the body may stray from its place to move as performed, 0 to 2; default 0.25.
     * At 0 the hips stay within 0.25 m of the place, and feet slide where the game outruns the takes. */
    float leash;
    float responsiveness; /* 0 to 1, default 0.6: how sharp a take is chosen, and how hard it is steered */
    amble_warp_limits warp;
    amble_step_warp step;
    amble_walker walker;
    bool hold_feet;      /* default true */
    bool slow_on_stairs; /* default true: no faster on stairs than a person, if the motion carries it */
    uint8_t reserved[2];
    uint32_t reserved_words[3];
} amble_tuning;

typedef struct amble_character_desc {
    uint32_t size;
    amble_rig *rig;
    amble_set *set;     /* may be null: the character stands, and glides, until one is given */
    amble_set *own_set; /* may be null; each of its parts replaces the part of that name in `set` */
    amble_point position;
    float facing;
    uint32_t
        seed; /* spreads searches and idles over a crowd; the default, UINT32_MAX, takes it from the id */
    amble_tuning tuning;
} amble_character_desc;

void amble_character_defaults(amble_character_desc *desc, size_t size);

/* 0 on failure. The world takes its own references to the rig and the sets. The walker puts the character on
 * the ground if that is within its step height, and otherwise it falls. */
amble_id amble_spawn(amble_world *world, const amble_character_desc *desc, amble_error *error);
amble_status amble_despawn(amble_world *world, amble_id id);

/* Gives a character other sets, which take it over by a blend with a `ready` event. */
amble_status amble_give_sets(amble_world *world, amble_id id, amble_set *set, amble_set *own_set);

amble_status amble_get_tuning(const amble_world *world, amble_id id, amble_tuning *tuning);
amble_status amble_tune(amble_world *world, amble_id id, const amble_tuning *tuning);

/* Asks for a velocity over the ground, in world axes (y is ignored) and up to 1000 m/s, until the next such
 * call. The character faces the way it goes. A speed beyond its set is said once, by a `limited` event. */
amble_status amble_move(amble_world *world, amble_id id, amble_vec3 velocity);

/* The same, keeping a facing: it strafes, backs, or with no velocity turns on the spot. */
amble_status amble_move_facing(amble_world *world, amble_id id, amble_vec3 velocity, float facing);

/* Says where the game has put a character, as of the end of the step that is next or under way.
 * Under AMBLE_MOVER_GAME call it every step; the velocity asked is then read off these places, until you
 * first give one yourself. Under the others call it between the halves of the step, with where your
 * controller got to: if that falls short, the body is drawn back to it, and `facing` is ignored. A place
 * further than 5 m from the expected one is a teleport that keeps the motion. Either way the walker leaves
 * the place alone for that step, and what the place rides on a platform is not taken for walking. */
amble_status amble_place(amble_world *world, amble_id id, amble_point position, float facing);

/* Puts a character somewhere else at once, between steps, and settles it as a spawn does. With `keep_motion`
 * it goes on in mid-stride, turned to the new facing, and what was asked of it holds in the world's axes.
 * Without, it stands, and what was asked is forgotten. */
amble_status amble_teleport(amble_world *world, amble_id id, amble_point position, float facing,
                            bool keep_motion);

/* Jumps in the next step, by a `height` above 0 and up to 100 m. A character that is in the air, or that the
 * game places in that step, says `failed` instead. With no physics it comes down to the height that it left.
 */
amble_status amble_jump(amble_world *world, amble_id id, float height);

typedef struct amble_path_point {
    float seconds; /* from now */
    float facing;
    amble_point position;
} amble_path_point;

/* Fills in where the character is expected to be at each point's `seconds` (0 to 10), at its present height.
 * The path bends along walls or ends at them, for which it asks the physics. */
amble_status amble_get_path(const amble_world *world, amble_id id, amble_path_point *points, int32_t count);

/* Gives the game's own path ahead, in place of a velocity and the path that Amble predicts from one.
 * Its `seconds` rise from above 0; the first second of it is used. Give it again each step. Left
 * alone, the character goes on at the velocity that the path ends with. */
amble_status amble_move_along(amble_world *world, amble_id id, const amble_path_point *points, int32_t count);

typedef enum amble_state {
    AMBLE_STATE_IDLE,
    AMBLE_STATE_START,
    AMBLE_STATE_MOVE,
    AMBLE_STATE_TURN, /* under way */
    AMBLE_STATE_STOP,
    AMBLE_STATE_SPIN, /* turning on the spot */
    AMBLE_STATE_STRAFE,
    AMBLE_STATE_AIR
} amble_state;

/* The state's name in lower case, such as "idle". */
const char *amble_state_name(int32_t state);

typedef struct amble_foot {
    amble_point heel, ball; /* on the sole */
    bool down;
} amble_foot;

typedef struct amble_motion {
    uint32_t size;
    int32_t state; /* amble_state */
    int32_t gait;  /* amble_gait */
    float facing;
    amble_point position;
    amble_vec3 velocity; /* of the place over the last step, less `platform_velocity` */
    amble_vec3 carried;  /* what the motion asks of the game's controller, for this step */
    amble_foot feet[2];  /* left, right */
    const char *clip;    /* what plays, or "" with no set; it lasts as long as the set */
    float clip_seconds;
    float rate;   /* 1 is as performed */
    float stride; /* likewise */
    bool mirrored;
    bool airborne;
    float rising;                 /* metres a second upward in the air, and 0 on the ground */
    amble_vec3 platform_velocity; /* of what it stands on, or last stood on */
} amble_motion;

amble_status amble_get_motion(const amble_world *world, amble_id id, amble_motion *motion, size_t size);

#ifdef __cplusplus
}
#endif

#endif
