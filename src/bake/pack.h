/* The bake's work on a pack: clips that were authored one by one, to be played as they are. */
#ifndef AMB_BAKE_PACK_H
#define AMB_BAKE_PACK_H

#include "bake/take.h"

typedef struct amb_sampler {
    const amble_source *source;
    amble_skeleton skeleton;
    amble_transform *joints;
    bool dense; /* it has keys between the bake's frames, which would alias if they were skipped */
} amb_sampler;

/* source.c */
void amb_sample_source(const amb_sampler *from, float seconds, amb_pose *pose);

/* lap.c: how to sample a span. One that closes on itself gets a whole number of frames, on its own keys. */
typedef struct amb_lap {
    amble_span span;
    float rate;
    bool closes;
    bool lacks_last; /* the span runs a frame past the clip, to where the first would come again */
} amb_lap;

amb_lap amb_find_lap(const amb_sampler *from, amble_span span);

/* hints.c */
amble_status amb_hints_check(const amble_source *source, amble_error *error);
amble_status amb_take_mark(amble_bake *bake, amb_take *take, const amble_source *source, amble_error *error);

/* words.c: what a clip's name says. */
enum { AMB_LONGEST_STANCE = 63 };

typedef struct amb_words {
    int32_t kind, gait; /* or AMBLE_FIND */
    int32_t pace;       /* which word gave the gait, so that a jog is not taken for a copy of a run */
    int32_t variant;    /* 0 for "A" or none, 1 for "B", and so on */
    int32_t spare;      /* how many of its words say nothing known */
    bool loops;         /* it says so, or is something that goes on */

    bool posture; /* the stance is a known way to stand or be armed, and not just the spare words */
    char stance[AMB_LONGEST_STANCE + 1];
} amb_words;

amb_words amb_read_words(const char *name);

/* treadmill.c */
/* Makes a take that closes into a loop about its own root. Returns how far it went in a lap. */
amble_vec3 amb_take_make_loop(amb_take *take);

/* What a loop's feet say of it. */
typedef struct amb_treadmill {
    amble_vec3 velocity; /* at which they would not slide */
    bool steps;          /* they are down by turns */
} amb_treadmill;

/* For a take that closes. It writes contacts. False if memory is refused. */
bool amb_take_read_feet(amble_bake *bake, amb_take *take, amb_treadmill *read);

/* Makes it a gait loop, at the velocity of its hips, its feet or its hints, with its feet cleaned. One that
 * goes nowhere is left with no travel. False if memory is refused. */
bool amb_take_make_gait(amble_bake *bake, amb_take *take);

/* oneshot.c: the floor, contacts and root of all that is not a gait. False if memory is refused. */
bool amb_take_make_oneshot(amble_bake *bake, amb_take *take);
bool amb_take_crosses(const amb_take *take);
/* Gives it a root that follows the pelvis at one heading. False if memory is refused. */
bool amb_take_lay_along(amble_bake *bake, amb_take *take, float heading);
/* For one side of a take that is in the world. */
void amb_take_find_contacts(amb_take *take, int32_t side);
/* For a take with a root: marks a leg loose from its start until the last that it must be. */
void amb_take_loosen_until_last(amb_take *take, int32_t side);
/* Lays on the hints' angle and scale, and marks loose legs: for any take with a root. */
void amb_take_finish_oneshot(amb_take *take);

/* get_up.c */
/* Whether it begins lying and ends standing. */
bool amb_take_gets_up(const amb_take *take);
/* Its floor, contacts, root and marker "cancel". False if memory is refused. */
bool amb_take_make_get_up(amble_bake *bake, amb_take *take);

/* Takes away the contacts of a foot that only lies on the floor, or brushes it. */
void amb_take_keep_bearing(amb_take *take, int32_t side);

/* lying.c: puts a captured get-up's trunk, hands and feet on the floor, and finds its contacts. False if
 * memory is refused. */
bool amb_take_lay_on_floor(amble_bake *bake, amb_take *take);

/* settle.c: adds frames in which it comes to stand at ease, if it does not end so. False if memory is
 * refused. */
bool amb_take_settle(amble_bake *bake, amb_take *take);

/* seated.c: finds a move's limb, and turns it on the spot to strike where it should. */
void amb_take_make_seated(amb_take *take);

/* rung.c: a loop that is generated from others. */
typedef struct amb_rung {
    int32_t slower, faster;            /* takes: gait loops that go the same way */
    float legs, trunk, arms, forearms; /* the weight of the faster in each */
    float calm;                        /* the share of the trunk's and the arms' swing to leave out */
    float speed, seconds;
    float duty; /* the share of the stride for which a foot is down */
    amble_gait gait;
    bool reversed;
} amb_rung;

/* The first stride of a gait loop. */
typedef struct amb_cadence {
    float frames, seconds;
    float middles[AMB_SIDES]; /* the frame in the middle of each foot's stance */
    float duties[AMB_SIDES];
    float speed, duty;
    bool steps;
} amb_cadence;

amb_cadence amb_take_cadence(const amb_take *take);

/* Each appends a take, and returns false if memory is refused. The second is steps on the spot or to one
 * side, in the first pose of an idle or the mean pose of a gait. */
bool amb_bake_add_rung(amble_bake *bake, const amb_rung *rung);
bool amb_bake_add_treading(amble_bake *bake, int32_t from, float seconds, float leftward);

#endif
