/* From what the game wants to what plays, and how the body travels. An act has the first say, then the air,
 * then one of the two drivers; all write the same playback.
 *
 * It decides on a fixed tick that runs up to one tick ahead of the game's clock, so that steps of any
 * length meet the same decisions. */
#ifndef AMB_DRIVE_DRIVE_H
#define AMB_DRIVE_DRIVE_H

#include "base/spring.h"
#include "drive/feat.h"
#include "drive/happening.h"
#include "drive/style.h"
#include "set/mix.h"

#include <amble/character.h>
#include <amble/physics.h>

#define AMB_TICK (1.0f / 60)

/* The way ahead in the world's axes, at the character's own size. */
typedef struct amb_course {
    amble_vec3 velocities[AMB_PATH_LEGS];
    float facings[AMB_PATH_LEGS];
} amb_course;

/* A facing that is only left over, from a stick that was let go or an arrival, turns with a platform. */
typedef enum amb_keeping { AMB_KEEPS_NONE, AMB_KEEPS_ASKED, AMB_KEEPS_LEFT_OVER } amb_keeping;

typedef struct amb_intent {
    amble_vec3 velocity;
    float facing;
    amb_course course;    /* the game's own, if it gave one */
    uint8_t keeps_facing; /* amb_keeping */
    uint8_t has_course;
    uint8_t given; /* the game has asked for something, ever */
    uint8_t brisk; /* 0 to 2: how much faster it plays the steps of a settling or a turn on the spot */
} amb_intent;

/* The steady motion that the intent comes to, given what the sets hold. */
typedef struct amb_goal {
    amb_cursor loop;     /* its slot is AMB_SLOT_NONE where the sets have no loop for it */
    amble_vec3 velocity; /* no faster than the sets can go */
    float yaw;           /* of the legs */
    float scale;         /* of the loop's natural speed, to the plain one */
    uint32_t wish;       /* a hash of all that chose the loop, which is not chosen again until that changes */
    uint8_t gait;
    uint8_t aims; /* there is a yaw to reach; a body that stops with no facing asked has none */
    uint8_t limited;
    uint8_t unused;
} amb_goal;

/* The ground ahead. */
typedef struct amb_outlook {
    float grade;  /* rise over run, along the way */
    float riser;  /* the height of the highest edge near */
    float tread;  /* metres along the way from one edge to the next, on stairs; otherwise 0 */
    float miss;   /* treads by which the next landing would fall short of the middle of one */
    int32_t wait; /* ticks until it looks again */
} amb_outlook;

typedef enum amb_selection {
    AMB_SELECTING_NOTHING, /* something else has had the body */
    AMB_SELECTING_IDLE,
    AMB_SELECTING_LOOPS,
    AMB_SELECTING_TRANSITION
} amb_selection;

/* The clips driver. */
typedef struct amb_selector {
    amble_vec3 velocity; /* that it means the body to have, in the world's axes */
    amble_vec3 push;     /* its change in the last tick */
    float gaining;       /* metres a second squared, forward */
    float way;           /* the direction of the loops that it plays */
    float scale;         /* of a transition's speed */
    amble_stop stop;
    uint8_t selection; /* amb_selection */
    uint8_t stopping;  /* it has looked for a stop */
    uint8_t unused[2];
} amb_selector;

typedef enum amb_flight {
    AMB_FLIGHT_NONE,
    AMB_FLIGHT_RISING,
    AMB_FLIGHT_FALLING,
    AMB_FLIGHT_LANDING
} amb_flight;

typedef struct amb_air {
    float seconds;  /* aloft, or since it landed */
    float falling;  /* metres a second, when it was last aloft */
    int32_t flight; /* amb_flight: which clip it plays */
} amb_air;

typedef enum amb_acting { AMB_ACTING_NOT, AMB_ACTING_SOON, AMB_ACTING_NOW } amb_acting;

/* Times of the clip are in its frames. */
typedef struct amb_act {
    amb_cursor cursor; /* that it begins with; for a mix, the weights wanted */
    float heading;     /* asked, and then taken */
    float angle;
    float turn_seconds; /* left */
    float exit, strike;
    float fade_in, fade_out;
    float travel, travel_changes, travel_after;
    float dash_seconds; /* left */
    float lunge, reach; /* the first is what is left of it */
    amb_spring behind;  /* metres that it has yet to make up */
    float behind_seconds;
    amb_spring turn, dash; /* what is left of each */
    float lunging;         /* metres a second */
    uint8_t acting;        /* amb_acting */
    uint8_t holds, has_heading, mixes;
    uint8_t has_target;
    uint8_t cut; /* the amble_reason for which the one before it ended, if that has yet to be said */
    uint8_t action, cut_action; /* of a feat: its amble_action and 1 */
    uint16_t cut_clip;
    uint8_t cut_slot;
    uint8_t rises; /* it is a get-up, whose events the body says */
    float cut_frame;
} amb_act;

/* What a go-to adds to the travel, so as to end on its spot. The drivers never read it. */
typedef struct amb_aid {
    amble_vec3 push;    /* in the world's axes */
    amb_spring stretch; /* the share of the stride that is added, for the part of that along the way */
} amb_aid;

/* A stagger, in the world's axes. All zero is none. */
typedef struct amb_shove {
    amble_vec3 carried; /* the velocity that is left of it */
    amb_spring x, z;    /* and that the body has come to */
    float seconds_left;
    uint32_t catches; /* by steps of its own, in place of the driver's */
} amb_shove;

/* What has taken the body from the drive. Its pose is then the one that the step stored. */
typedef enum amb_taken {
    AMB_TAKEN_NOT,
    AMB_TAKEN_DOWN,
    AMB_TAKEN_RISING,
    AMB_TAKEN_GETTING_OFF,
    AMB_TAKEN_GETTING_ON,
    AMB_TAKEN_SEATED
} amb_taken;

typedef struct amb_drive {
    amb_intent intent;
    amble_vec3 blocked; /* the part of the intent's velocity that walls and neighbours take away */
    amb_outlook outlook;
    amb_goal goal;
    amb_playback playback;
    amb_selector selector;
    amb_air air;
    amb_act act;
    amb_feat feat;
    amb_style style;
    amb_aid aid;
    amb_shove shove;
    float fade; /* seconds that the next hand-over is to take, or 0 for its usual */
    /* These hold through the tick: y is the turning speed, and the rest is in the world's axes. */
    amble_vec3 travel;
    amble_vec3 performed; /* the part of it that the playing clip's feet expect */
    amble_vec3 wanted;    /* what it would be with no leash */
    /* These are as of the tick's end. */
    float yaw;
    amble_vec3 leftover;     /* of the travel of clips that were left, in the root's axes */
    amble_vec3 acceleration; /* of a body that follows its place, in metres a second a tick */
    amb_spring scale, hurry, stride, steering, twist, lean, stoop, grade;
    float untwisting;      /* radians a second that the twist has gone through this tick, beside its spring */
    amb_spring shortening; /* of the stride, at the same speed */
    amb_spring briskness;  /* the share of the rate that `brisk` adds */
    amb_spring afloat;     /* 1 in the air */
    float steady_seconds;  /* for which it has been ready to settle on the goal's loop */
    float astray_seconds;  /* for which what plays has not been heading for it */
    float least_miss;      /* metres a second: the nearest that it has come to the goal's velocity */

    float rising;          /* the world says so, with `airborne` */
    float lead;            /* seconds from the game's clock to the tick's end */
    uint8_t search_wait;   /* ticks */
    uint8_t turn_in_crowd; /* its own delay, in ticks, in answering a new intent */
    uint8_t state;         /* amble_state */
    uint8_t airborne;      /* the world says so, before the ticks of a step */
    uint8_t taken;         /* amb_taken */
    uint8_t unused[3];
} amb_drive;

/* For the benchmark: sees each search before it is made. */
typedef struct amb_search_watch {
    void (*call)(void *user, const amb_query *query, int32_t playing_row);
    void *user;
} amb_search_watch;

/* All that a tick reads besides the drive itself. */
typedef struct amb_context {
    const amb_cast *cast;
    const amble_tuning *tuning;
    amble_simd simd;
    int32_t detail; /* amble_detail */
    amb_search_watch watch;
    amble_vec3 place_velocity;    /* when the body follows its place */
    amble_vec3 gap;               /* from the place to the body */
    const amble_physics *physics; /* null for level ground at the height of the place */
    amble_point place;            /* as near as is known to where it is at the tick's start */
    amble_vec3 target;            /* an act's, from the place */
    amble_vec3 object;            /* a feat's, likewise */
    amb_happenings *happenings;   /* null for a context that is only read */
} amb_context;

static inline bool amb_follows_place(const amble_tuning *tuning) {
    return tuning->mover == AMBLE_MOVER_SPRING || tuning->mover == AMBLE_MOVER_GAME;
}

/* Whether something other than the feet sets the speed, so that a style may not. */
static inline bool amb_drive_speed_holds(const amb_drive *drive, const amble_tuning *tuning) {
    return amb_follows_place(tuning) || drive->intent.has_course;
}

/* What the style multiplies the intent's velocity by. */
static inline float amb_drive_haste(const amb_drive *drive, const amble_tuning *tuning) {
    return amb_drive_speed_holds(drive, tuning) ? 1 : amb_style_gain(&drive->style);
}

/* The velocity that it would go at with nothing in its way. */
static inline amble_vec3 amb_drive_wish(const amb_drive *drive, const amble_tuning *tuning) {
    return vec3_scale(drive->intent.velocity, amb_drive_haste(drive, tuning));
}

void amb_drive_start(amb_drive *drive, const amb_cast *cast, float facing, uint32_t seed);
void amb_drive_tick(amb_drive *drive, const amb_context *context);

/* Turns the body, and all of its motion, with what it stands on or by a teleport. The intent stays. */
void amb_drive_turn(amb_drive *drive, float radians);

/* Whether something other than a driver's gait poses the legs. */
static inline bool amb_drive_is_overruled(const amb_drive *drive) {
    return drive->act.acting == AMB_ACTING_NOW || drive->air.flight != AMB_FLIGHT_NONE;
}

static inline bool amb_drive_staggers(const amb_drive *drive) {
    return drive->shove.seconds_left > 0;
}

/* Whether its travel is to move the place, under any mover. */
static inline bool amb_drive_carries(const amb_drive *drive) {
    return drive->act.acting == AMB_ACTING_NOW || amb_drive_staggers(drive);
}

/* That of its last tick, unless it has since been floored, seated or taken off its seat. */
amble_state amb_drive_state(const amb_drive *drive);

/* Whether it is off its feet. The drive then plays nothing, until it is started again. */
static inline bool amb_drive_is_lifted(const amb_drive *drive) {
    return drive->taken == AMB_TAKEN_DOWN || drive->taken == AMB_TAKEN_SEATED;
}

/* Why one that is taken cannot do as it is asked. */
static inline amble_reason amb_taken_reason(const amb_drive *drive) {
    return drive->taken >= AMB_TAKEN_GETTING_OFF ? AMBLE_REASON_SEATED : AMBLE_REASON_FLOORED;
}

/* Ends what it was doing. */
void amb_drive_take(amb_drive *drive, amb_taken taken);

/* How the body is to travel in a tick, beyond what the cursor, the stride and the steering say. */
typedef struct amb_going {
    float share;     /* of the clip's travel */
    float veer;      /* radians that it goes off the way that the body faces */
    amble_vec3 push; /* added, in the world's axes */
    float adjust;    /* the most that it is drawn toward the selector's velocity */
} amb_going;

#define AMB_GOING_AS_PLAYED ((amb_going){.share = 1})

/* goal.c */
amb_goal amb_goal_choose(const amb_drive *drive, const amb_context *context);
/* Of a loop's travel, from its facing; and its speed on this rig. */
float amb_loop_direction(const amb_cast *cast, amb_cursor loop);
float amb_loop_speed(const amb_cast *cast, amb_cursor loop);

/* Steps through the loops that a cast offers, and the mirror images of those that go to one side. Begin with
 * it zeroed. */
typedef struct amb_loops {
    amb_cursor loop;
    const amb_clip *clip;
    int32_t next;
} amb_loops;

/* Inline, since a tick goes through them all several times. */
static inline bool amb_loops_next(const amb_cast *cast, amb_loops *loops) {
    amb_cursor *loop = &loops->loop;
    /* A mirror image is another choice only for a loop that goes to one side. */
    if (loops->clip && loop->flags == 0 && amb_clip_images(loops->clip) == 2 &&
        amb_clip_goes_sideways(loops->clip)) {
        loop->flags = AMB_CURSOR_MIRRORED;
        return true;
    }
    for (; loop->slot < AMB_SLOT_PAIR; loop->slot++, loops->next = 0) {
        const amble_set *set = cast->sets[loop->slot];
        loop->rate = set && loops->next == 0 ? amb_natural_rate(cast, loop->slot) : loop->rate;
        while (set && loops->next < set->loop_count) {
            int32_t next = loops->next++;
            if (amb_cast_offers_loop(cast, loop->slot, next)) {
                loop->clip = set->loops[next];
                loop->flags = 0;
                loops->clip = &set->clips[loop->clip];
                return true;
            }
        }
    }
    return false;
}

/* fit.c */
/* The most by which speed is changed by playing faster or slower. */
#define AMB_RATE_RANGE 1.15f
/* Seconds in which the fits come to their goals. Shorter obeys sooner and shows more. */
#define AMB_SCALE_ARRIVAL 0.3f
/* The difference between the old clip's travel and the new one's is left over, to die away with this lag in
 * seconds. */
#define AMB_LEFTOVER_LAG 0.14f
void amb_hand_over(amb_drive *drive, const amb_cast *cast, amb_cursor to, float seconds);
/* Sets the rate and the stride for a multiple of the cursor's natural speed, and then by the style. `loop` is
 * what steps on stairs. */
void amb_fit_speed(amb_drive *drive, const amb_context *context, amb_cursor loop, float scale, float arrival);
/* The same for a clip that keeps its own time. */
void amb_fit_nothing(amb_drive *drive, float stride);
/* In radians a second. The body leans into it by the share given. */
void amb_fit_steering(amb_drive *drive, float steering, float leaning);
/* The chest keeps the facing asked, or goes up to `ahead` radians before the legs to it. */
void amb_fit_twist(amb_drive *drive, const amb_context *context, float ahead);
void amb_fit_stoop(amb_drive *drive);

/* outlook.c */
void amb_outlook_tick(amb_drive *drive, const amb_context *context);
/* The plain speed asked, or less for stairs. */
float amb_outlook_speed(const amb_drive *drive, const amb_context *context, float asked);
/* How far from the clip's own a foot lands, for the grade. */
amble_vec3 amb_outlook_footing(const amb_drive *drive, const amb_build *build);
/* What the ground multiplies a stride by. */
float amb_outlook_stride(const amb_drive *drive, const amb_cast *cast, amb_cursor loop, float stride);

/* course.c */
/* Seconds in which a body closes 63% of a change of velocity, and of facing. */
float amb_velocity_lag(const amble_tuning *tuning, float change);
float amb_facing_lag(const amble_tuning *tuning);
amb_course amb_course_predict(const amb_drive *drive, const amb_context *context);
/* Lets a tick pass along a course that the game gave. */
void amb_course_age(amb_intent *intent, const amb_cast *cast);
/* Where the body will be, from where it is, and how it will face. */
amble_vec3 amb_course_ahead(const amb_drive *drive, const amb_context *context, float seconds, float *facing);

/* match.c: hands over to a better frame, if it is time to look and there is one. */
void amb_match_tick(amb_drive *drive, const amb_context *context, const amb_course *course);

/* takes.c: the takes driver. */
void amb_takes_tick(amb_drive *drive, const amb_context *context);

/* select.c: the clips driver. */
amb_going amb_select_tick(amb_drive *drive, const amb_context *context);
/* The most metres a second squared that it changes a velocity by, in the direction of `change`. */
float amb_select_most_push(const amb_drive *drive, const amb_context *context, amble_vec3 velocity,
                           amble_vec3 change);
/* Hands over to loops, or moves the weights of those that play toward them. */
void amb_select_play(amb_drive *drive, const amb_context *context, amb_mix *mix);

/* creature.c: a tick of the selector's loops, for a creature. */
amb_going amb_creature_step(amb_drive *drive, const amb_context *context);

/* ladder.c: the loops, and their weights, that go at the selector's velocity. Returns its plain speed along
 * them.
 */
float amb_ladder_choose(amb_drive *drive, const amb_context *context, amb_mix *mix);

/* transition.c: starts, stops, turns and spins. The first hands over to one of a kind, if any fits. The
 * second plays it for a tick, or returns false if it is over. */
bool amb_transition_begin(amb_drive *drive, const amb_context *context, amble_kind kind);
bool amb_transition_tick(amb_drive *drive, const amb_context *context);

/* air.c and act.c: each returns whether it has the body in this tick. */
bool amb_air_tick(amb_drive *drive, const amb_context *context);
bool amb_act_tick(amb_drive *drive, const amb_context *context, amb_going *going);
/* Whether it is going up, and was on the ground or going down in the last tick. */
bool amb_air_launches(const amb_drive *drive);
/* Keeps track of a flight for a tick, without posing it. */
void amb_air_note(amb_drive *drive);
/* Ends the act, if there is one. Its event comes with the next tick. */
void amb_act_cut(amb_drive *drive, amble_reason reason);
bool amb_act_commits(const amb_drive *drive);
/* Says that one has ended, if that is still to be said. */
void amb_act_say_cut(amb_act *act, const amb_context *context);

/* For a drive that has just been started: plays a get-up from a cursor, with no blend. */
void amb_drive_get_up(amb_drive *drive, const amble_tuning *tuning, amb_cursor cursor, float exit);

/* shove.c. The first adds the velocity that a push gave, and returns the seconds that the stagger will last.
 * The second comes before the goal is chosen, and takes from the intent. The third is as the act's and the
 * air's. */
float amb_shove_give(amb_drive *drive, const amb_build *build, amble_vec3 velocity);
void amb_shove_lead(amb_drive *drive);
bool amb_shove_tick(amb_drive *drive, const amb_context *context);

static inline amble_vec3 amb_shove_velocity(const amb_shove *shove) {
    return (amble_vec3){shove->x.value, 0, shove->z.value};
}

/* feat.c: before the goal is chosen, where it may replace the intent; and after the act's tick. */
void amb_feat_lead(amb_drive *drive, const amb_context *context);
void amb_feat_follow(amb_drive *drive, const amb_context *context, amb_going *going);
/* Whether it is too late to cancel. */
bool amb_feat_commits(const amb_drive *drive, const amb_cast *cast);

/* leash.c */
/* The velocity for a tick of a body that follows its place, given the one that it would like. */
amble_vec3 amb_leash_follow(amb_drive *drive, const amb_context *context, amble_vec3 performed);
/* Draws a carried body back to a place that fell short of it. */
amble_vec3 amb_leash_draw_back(amble_vec3 gap, const amble_tuning *tuning, float seconds);
/* How far the hips may ever be from the place. */
float amb_leash_reach(const amble_tuning *tuning);

#endif
