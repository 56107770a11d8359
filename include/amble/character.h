/* Characters: making them, telling them what the game wants, and reading what came of it. */
#ifndef AMBLE_CHARACTER_H
#define AMBLE_CHARACTER_H

#include "warp.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Who moves a character's place: what other systems call the displacement mode. */
typedef enum amble_mover {
    AMBLE_MOVER_STEERED, /* "hybrid": the motion carries it, fitted to the speed and direction asked (default)
                          */
    AMBLE_MOVER_MOTION,  /* "data": the motion carries it exactly as performed */
    AMBLE_MOVER_SPRING,  /* "code": a spring toward the velocity asked moves it, and the body follows */
    AMBLE_MOVER_GAME     /* the game puts it with amble_place each step, and the body follows */
} amble_mover;

/* What chooses the motion. A change in play is a blend. */
typedef enum amble_driver {
    AMBLE_DRIVER_FROM_SETS, /* takes if the character's own set, or else its shared one, walks by takes
                               (default) */
    AMBLE_DRIVER_TAKES,     /* motion matching; with no takes, starts or stops at all, or in a stance that has
                               clips, the next */
    AMBLE_DRIVER_CLIPS      /* a selector over idles, gait loops, starts, stops, turns and spins */
} amble_driver;

/* How the clips driver moves. Speeds are for a person, and go as the root of a character's size. */
typedef struct amble_selector {
    float acceleration; /* the most, in metres a second squared, 0.1 to 100; default 7 */
    float braking;      /* likewise; default 8 */
    float turning;      /* the most radians a second, 0.1 to 30; default 6.5 */
    float adjust; /* metres a second that a steered body may go other than as its loops do, 0 to 10; default 1
                   */
    float least_spin; /* radians that a standing body must owe before it steps round, 0.05 to pi; default 0.45
                       */
    float still;      /* metres a second, asked, under which it stands, 0 to 2; default 0.1 */
} amble_selector;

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

typedef enum amble_presence {
    AMBLE_PRESENCE_ON_HIT, /* the parts are in the physics only while it is floored (default) */
    AMBLE_PRESENCE_ALWAYS, /* while it stands they follow its pose, for the game's bodies and rays to meet */
    AMBLE_PRESENCE_OFF     /* it takes no blow, and no ray meets it */
} amble_presence;

/* See amble/body.h. */
typedef struct amble_body_tuning {
    int32_t presence; /* amble_presence */
    uint32_t layer;   /* for a physics that has ragdolls of its own; default AMBLE_USUAL_LAYER */
    /* Newton-seconds, 0 to 1,000,000; defaults 35 and 90. */
    float staggers_at, floors_at;
} amble_body_tuning;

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
    int32_t driver; /* amble_driver */
    amble_selector selector;
    /* Metres a second of a full pull of the stick at a walk, a run and a sprint, 0.01 to 1000. Default
     * AMBLE_UNSET: those of the pack's own loops, or a person's. */
    float speeds[3];
    float dead_zone;  /* a lesser pull is none, 0 to 1; default 0.15 */
    float blend;      /* seconds in which one clip gives way to another, 0.02 to 2; default 0.3 */
    float leap_speed; /* leaving the ground faster than this across it plays a leap, 0 to 1000; default 3 */
    float land_speed; /* a slower fall plays no landing, 0 to 1000; default 4 */
    bool hold_feet;   /* default true */
    bool slow_on_stairs; /* default true: no faster on stairs than a person, if the motion carries it */
    uint8_t reserved[2];
    amble_body_tuning body;
    uint32_t reserved_words[7];
} amble_tuning;

typedef struct amble_character_desc {
    uint32_t size;
    amble_rig *rig;
    amble_set *set;     /* may be null: the character stands, and glides, until one is given */
    amble_set *own_set; /* may be null; each of its parts replaces the part of that name in `set` */
    amble_point position;
    float facing;
    /* Spreads idles and searches over a crowd: under takes, it answers a new stick `seed % 5` sixtieths of a
     * second later. The default, UINT32_MAX, is its slot, so a world's first character is never late. */
    uint32_t seed;
    amble_tuning tuning;
} amble_character_desc;

void amble_character_defaults(amble_character_desc *desc, size_t size);

/* 0 on failure. The world takes its own references to the rig and the sets. The walker puts the character on
 * the ground if that is within its step height, and otherwise it falls. */
amble_id amble_spawn(amble_world *world, const amble_character_desc *desc, amble_error *error);
amble_status amble_despawn(amble_world *world, amble_id id);

/* Gives a character other sets, which take it over by a blend with a `ready` event. */
amble_status amble_give_sets(amble_world *world, amble_id id, amble_set *set, amble_set *own_set);

/* Its rig, which lasts while the world keeps it. Null for a stale id. */
const amble_rig *amble_get_rig(const amble_world *world, amble_id id);

amble_status amble_get_tuning(const amble_world *world, amble_id id, amble_tuning *tuning);
amble_status amble_tune(amble_world *world, amble_id id, const amble_tuning *tuning);

/* How much work a character is worth. Each level has the savings of those before it. */
typedef enum amble_detail {
    AMBLE_DETAIL_FULL,
    AMBLE_DETAIL_FEWER_SEARCHES, /* takes are matched a third as often */
    /* A humanoid's fingers relax, and its joints that have no role rest, unless a layer or a body has them.
     */
    AMBLE_DETAIL_FEWER_JOINTS,
    AMBLE_DETAIL_NO_FEET,  /* its legs play as performed: no foot is held, or put on the ground under it */
    AMBLE_DETAIL_STEP_ONLY /* amble_pose_many passes over it */
} amble_detail;

/* A change fades in over a third of a second. It changes the motion, so peers that are to stay in step must
 * make the same changes. */
amble_status amble_set_detail(amble_world *world, amble_id id, int32_t detail);

/* Asks for a velocity over the ground, in world axes (y is ignored) and up to 1000 m/s, until the next such
 * call. The character faces the way it goes. A speed beyond its set is said once, by a `limited` event. */
amble_status amble_move(amble_world *world, amble_id id, amble_vec3 velocity);

/* The same, keeping a facing: it strafes, backs, or with no velocity turns on the spot. */
amble_status amble_move_facing(amble_world *world, amble_id id, amble_vec3 velocity, float facing);

/* Asks by a stick: a direction in world axes whose length is the pull, up to 1, of a gait's speed. `gait` is
 * a walk, a run or a sprint. When the stick is let go the character stops, and still turns to the last
 * direction asked. */
amble_status amble_move_stick(amble_world *world, amble_id id, amble_vec3 stick, int32_t gait);

/* The same, keeping a facing. */
amble_status amble_move_stick_facing(amble_world *world, amble_id id, amble_vec3 stick, int32_t gait,
                                     float facing);

/* Chooses the clips of a stance, such as "crouch"; "" is the plain one. What a stance lacks is played from
 * the plain one. It lasts through a change of sets. An unknown name gives a sentence that lists the nearest.
 */
amble_status amble_set_stance(amble_world *world, amble_id id, const char *stance, amble_error *error);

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
    AMBLE_STATE_AIR,
    AMBLE_STATE_ACTION,  /* an act, or clips that the game named */
    AMBLE_STATE_STAGGER, /* `carried` takes it with the blow, as it does with an act */
    AMBLE_STATE_DOWN,    /* falling, lying or limp */
    AMBLE_STATE_GET_UP,
    AMBLE_STATE_SEATED /* or getting on or off */
} amble_state;

/* The state's name in lower case, such as "idle". */
const char *amble_state_name(int32_t state);

typedef struct amble_foot {
    amble_point heel, ball; /* on the sole */
    bool down;
} amble_foot;

/* Why the clips driver's last stop played as it did. */
typedef enum amble_stop_reason {
    AMBLE_STOP_NONE,    /* there has been none */
    AMBLE_STOP_CLIP,    /* a stop clip fitted the gait and the feet */
    AMBLE_STOP_NO_CLIP, /* the stance has none, so the loop's steps shortened */
    AMBLE_STOP_MISFIT   /* likewise, because none fitted the speed, the way or the mover */
} amble_stop_reason;

typedef struct amble_stop {
    int32_t reason; /* amble_stop_reason */
    int32_t foot;   /* the amble_side that was next to land */
    float wait;     /* seconds until it did */
    /* Of the clip, if one was chosen. */
    float entry;   /* its seconds at which it was entered */
    float offset;  /* metres between the feet as they were and as it had them there */
    int32_t steps; /* that were left in it */
} amble_stop;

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
    int32_t driver;               /* amble_driver: the one at work */
    float speed;                  /* of `velocity`, over the ground */
    float phase;        /* 0 to 1 through a gait loop's stride, from the middle of the left stance; or -1 */
    const char *stance; /* "" for the plain one; it lasts as long as the set */
    amble_vec3 asked_velocity; /* the intent as it stands */
    float asked_facing;
    float turn_left; /* radians that the legs still have to turn */
    float exit;      /* the clip's seconds at which an act's exit window opens or a transition ends; or -1 */
    amble_stop stop;
    bool crossing;  /* an action has it pass over or onto its object: `carried` has a height, and nothing
                       should stop it */
    bool acting;    /* an act owns the body, or will in the next step */
    bool committed; /* it holds, dashes, has not come to its exit window, is floored or is seated */
    int32_t detail; /* amble_detail */
} amble_motion;

amble_status amble_get_motion(const amble_world *world, amble_id id, amble_motion *motion, size_t size);

#ifdef __cplusplus
}
#endif

#endif
