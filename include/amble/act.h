/* Acts: clips that the game names, which own the whole body under either driver. */
#ifndef AMBLE_ACT_H
#define AMBLE_ACT_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Only `clip` is needed. Times "of the clip" are as amble_set_get_clip gives them, whatever the rate. */
typedef struct amble_act_desc {
    uint32_t size;
    const char *clip; /* of the character's own set, or else of its shared one */
    /* The heading in the world that its travel is to take. The body turns, in `turn_seconds`, by the
     * difference between that and the way the clip goes. Default AMBLE_UNSET: the body does not turn. */
    float direction;
    float angle;        /* the way the clip goes, from its facing; default AMBLE_UNSET, as measured */
    float turn_seconds; /* 0 to 10; default 0.12 */
    float entry;        /* seconds of the clip at which it begins; default 0 */
    /* From this time of the clip, or this marker, an intent to move or a jump takes over. Until then the
     * character is committed. Default AMBLE_UNSET and null: its marker "cancel", or else its end. */
    float exit;
    const char *exit_marker;
    float fade_in, fade_out; /* seconds, 0 to 2; default AMBLE_UNSET, the tuning's `blend` */
    float rate;              /* 0.01 to 100; default 1 */
    /* The share of the clip's travel to take, 0 to 10 and default 1; and the share from a time of the clip
     * on, by default never. */
    float travel;
    float travel_changes, travel_after;
    /* Throws the body this many metres more along the act's heading, 0 (default) to 100, in `dash_seconds`:
     * 0.01 to 10, default 0.12. The dash takes the place of the speed that the body had. */
    float dash, dash_seconds;
    /* A target is another character, or a point from amble_act_target. The body turns to it, and goes up to
     * `lunge` metres further (0 to 100; default 0) so as to be `reach` metres from it (default 1) when it
     * strikes. That is a time of the clip or a marker; by default the start of the exit window. */
    amble_id target;
    float lunge, reach, strike;
    const char *strike_marker;
    bool hold;     /* it stays on its last frame, or goes round if it is a loop, until amble_stop_act */
    bool mirrored; /* play its mirror image */
} amble_act_desc;

void amble_act_defaults(amble_act_desc *desc, size_t size);

/* Begins an act in the next step, with a `started` event, cutting into whatever plays: whether it may is the
 * game's rule, and amble_get_motion says if the character is `committed`. It ends with one `done` event.
 * An unknown clip or marker gives a sentence that lists the nearest names. */
amble_status amble_act(amble_world *world, amble_id id, const amble_act_desc *desc, amble_error *error);

/* Gives the act that plays, or is about to, a point as its target. Give it again as the point moves.
 * With no act it does nothing. */
amble_status amble_act_target(amble_world *world, amble_id id, amble_point target);

/* Ends the act, if there is one: the driver takes over at once, as the act fades out. */
amble_status amble_stop_act(amble_world *world, amble_id id);

/* For a respawn, between steps: drops all that plays and all that was asked, and stands the character in its
 * stance's idle with no blend. */
amble_status amble_rest(amble_world *world, amble_id id);

enum { AMBLE_MOST_MIXED = 4 };

typedef struct amble_clip_weight {
    const char *clip;
    float weight; /* 0 or more; they need not sum to 1 */
} amble_clip_weight;

/* Plays 1 to AMBLE_MOST_MIXED clips as one, with their feet in phase. It is an act that holds, but it is
 * never committed, and is steered toward the intent's facing. Call it again to change the clips or the
 * weights, which ease over the tuning's `blend`. One-shots begin again if none of them was named before. */
amble_status amble_play_clips(amble_world *world, amble_id id, const amble_clip_weight *clips, int32_t count,
                              amble_error *error);

#ifdef __cplusplus
}
#endif

#endif
