/* The takes driver: from what the game wants to what plays, and how the body travels.
 *
 * It decides on a fixed tick that runs up to one tick ahead of the game's clock, so that steps of any
 * length meet the same decisions. */
#ifndef AMB_DRIVE_DRIVE_H
#define AMB_DRIVE_DRIVE_H

#include "base/spring.h"
#include "set/features.h"
#include "set/playback.h"

#include <amble/character.h>
#include <amble/physics.h>

#define AMB_TICK (1.0f / 60)

/* The way ahead in the world's axes, at the character's own size. */
typedef struct amb_course {
    amble_vec3 velocities[AMB_PATH_LEGS];
    float facings[AMB_PATH_LEGS];
} amb_course;

typedef struct amb_intent {
    amble_vec3 velocity;
    float facing;
    amb_course course; /* the game's own, if it gave one */
    uint8_t keeps_facing, has_course;
    uint8_t given; /* the game has asked for something, ever */
    uint8_t unused;
} amb_intent;

/* The steady motion that the intent comes to, given what the sets hold. */
typedef struct amb_goal {
    amb_cursor loop;     /* its slot is AMB_SLOT_NONE where the sets have no loop for it */
    amble_vec3 velocity; /* no faster than the sets can go */
    float yaw;           /* of the legs */
    float scale;         /* of the loop's natural speed */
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

typedef struct amb_drive {
    amb_intent intent;
    amble_vec3 blocked; /* the part of the intent's velocity that walls and neighbours take away */
    amb_outlook outlook;
    amb_goal goal;
    amb_playback playback;
    /* These hold through the tick: y is the turning speed, and the rest is in the world's axes. */
    amble_vec3 travel;
    amble_vec3 performed; /* the part of it that the playing clip's feet expect */
    /* These are as of the tick's end. */
    float yaw;
    amble_vec3 leftover;     /* of the travel of clips that were left, in the root's axes */
    amble_vec3 acceleration; /* of a body that follows its place, in metres a second a tick */
    amb_spring scale, hurry, stride, steering, twist, lean, stoop, grade;
    amb_spring shortening; /* of the stride, at the same speed */
    amb_spring afloat;     /* 1 in the air */
    float steady_seconds;  /* for which it has been ready to settle on the goal's loop */
    float astray_seconds;  /* for which what plays has not been heading for it */
    float least_miss;      /* metres a second: the nearest that it has come to the goal's velocity */

    float lead;            /* seconds from the game's clock to the tick's end */
    uint8_t search_wait;   /* ticks */
    uint8_t turn_in_crowd; /* its own delay, in ticks, in answering a new intent */
    uint8_t state;         /* amble_state */
    uint8_t airborne;      /* the world says so, before the ticks of a step */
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
    amb_search_watch watch;
    amble_vec3 place_velocity;    /* when the body follows its place */
    amble_vec3 gap;               /* from the place to the body */
    const amble_physics *physics; /* null for level ground at the height of the place */
    amble_point place;            /* as near as is known to where it is at the tick's start */
} amb_context;

static inline bool amb_follows_place(const amble_tuning *tuning) {
    return tuning->mover == AMBLE_MOVER_SPRING || tuning->mover == AMBLE_MOVER_GAME;
}

void amb_drive_start(amb_drive *drive, const amb_cast *cast, float facing, uint32_t seed);
void amb_drive_tick(amb_drive *drive, const amb_context *context);

/* Turns the body, and all of its motion, with what it stands on or by a teleport. The intent stays. */
void amb_drive_turn(amb_drive *drive, float radians);

/* goal.c */
amb_goal amb_goal_choose(const amb_drive *drive, const amb_context *context);
/* The parts that a slot plays: a character's own replace the shared ones. */
uint32_t amb_slot_parts(const amb_cast *cast, int32_t slot);
/* The most by which speed is changed by playing faster or slower. */
#define AMB_RATE_RANGE 1.15f

/* outlook.c */
void amb_outlook_tick(amb_drive *drive, const amb_context *context);
/* The speed asked, or less for stairs. */
float amb_outlook_speed(const amb_drive *drive, const amb_context *context, float asked);
/* How far from the clip's own a foot lands, for the grade. */
amble_vec3 amb_outlook_footing(const amb_drive *drive, const amb_build *build);
/* What the ground multiplies a stride by. */
float amb_outlook_stride(const amb_drive *drive, const amb_cast *cast, float stride);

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

/* leash.c */
/* The velocity for a tick of a body that follows its place, given the one that it would like. */
amble_vec3 amb_leash_follow(amb_drive *drive, const amb_context *context, amble_vec3 performed);
/* Draws a carried body back to a place that fell short of it. */
amble_vec3 amb_leash_draw_back(amble_vec3 gap, const amble_tuning *tuning, float seconds);
/* How far the hips may ever be from the place. */
float amb_leash_reach(const amble_tuning *tuning);

#endif
