/* Layers: what is laid over the motion of either driver, in this order: gestures, the aim, the look, and the
 * goals of hands and feet. They change the pose and nothing of where the character goes. Give them between
 * steps. amble_rest drops them all, and so does a teleport that keeps no motion.
 *
 * An act owns the whole body, so a layer fades out for as long as one plays, unless it is `over_acts`.
 * amble_play_clips is no such act. A rig that is no humanoid gives AMBLE_ERROR_NOT_HUMANOID. */
#ifndef AMBLE_LAYER_H
#define AMBLE_LAYER_H

#include "prop.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Only `clip` is needed. */
typedef struct amble_gesture_desc {
    uint32_t size;
    const char *clip; /* of the character's own set, or else of its shared one */
    /* The amble_role where it starts: the spine (default), or any other up to the right hand. It plays on
     * that and all beyond, with the fingers. The chest, a head alone or an arm alone points about the
     * character's facing as it does in the clip, whatever is under it. */
    int32_t mask;
    float entry;             /* seconds of the clip at which it begins; default 0 */
    float rate;              /* 0.01 to 100; default 1 */
    float weight;            /* 0 to 1 (default) */
    float fade_in, fade_out; /* seconds, 0 to 2; default 0.2. It fades out after its end */
    bool hold;               /* it stays on its last frame, or goes round if it is a loop */
    bool mirrored;           /* play its mirror image; the mask is not mirrored */
    bool over_acts;
    /* The aim turns the body as it would without this gesture, and so does not undo a recoil or a reload. */
    bool leaves_aim;
} amble_gesture_desc;

void amble_gesture_defaults(amble_gesture_desc *desc, size_t size);

/* Begins a gesture in the next step. One that is held takes the place of all others, by a crossfade. One that
 * is not takes the place of the last such, and plays over the held one, which shows again after it.
 * Giving the held one again only changes its rate, weight and flags.
 *
 * While it is drawn it gives `marker`, `loop` and `ended` events, whose `subject` is a gesture. One that is
 * fading out, has no weight, or is hidden by an act or by another gesture plays on and gives none. An unknown
 * clip gives a sentence that lists the nearest names. */
amble_status amble_gesture(amble_world *world, amble_id id, const amble_gesture_desc *desc,
                           amble_error *error);

/* Fades out every gesture, in 0 to 2 seconds or, with AMBLE_UNSET, each in its own `fade_out`. */
amble_status amble_stop_gesture(amble_world *world, amble_id id, float fade);

/* Where to aim or look. */
typedef struct amble_target {
    amble_vec3 direction; /* in the world, of any length but 0; default +z */
    amble_point point;    /* within 1,000 km of the character */
    bool is_point;        /* which of them is read; default false */
} amble_target;

/* The roles that can share an aim: from the hips, which take no share, to the right hand. */
enum { AMBLE_AIM_ROLES = AMBLE_ROLE_RIGHT_HAND + 1 };

typedef struct amble_aim_desc {
    uint32_t size;
    amble_target target;
    /* The line that is put on the target: it leaves the prop's origin along `axis`, in the prop's axes
     * (default +z). It is held there against all that the clips do, so far as `most_correction` allows.
     * With null (default) the body is only turned by as much as the target is off its facing, so that a
     * swing stays a swing. The prop is copied, and must be on the upper body. */
    const amble_prop *prop;
    amble_vec3 axis;
    /* How the turn is shared, by amble_role: 0 or more, and they need not sum to 1. By default 0.3 for the
     * spine, 0.35 for the chest and for the upper chest. A role that the rig lacks passes its share on. */
    float shares[AMBLE_AIM_ROLES];
    /* Radians from the facing: to each side, 0 to 2.4, and up and down, 0 to 1.5. Each is 1.2 by default.
     * A target beyond them is aimed at as nearly as they allow, and less and less as it goes behind. */
    float most_yaw, most_up, most_down;
    float most_correction; /* radians that the clips may have the line off the facing, 0 to 2.4; default 1 */
    /* Radians that the trunk bends up or down at most, 0 to 1.5; default 0.6. The arms and the neck take the
     * rest, unless the prop is on the trunk. */
    float most_bend;
    float weight; /* 0 to 1 (default) */
    float fade;   /* seconds in which the weight is reached, 0 to 2; default 0.2 */
    /* Seconds in which it comes from the last target to this one, 0 to 2. With 0 (default) it is there at
     * once, with no step. A target that is given anew in every step is trailed by a third of this. */
    float ease;
    bool over_acts;
} amble_aim_desc;

void amble_aim_defaults(amble_aim_desc *desc, size_t size);

/* Aims until it is stopped. Give it again as the target moves; the character's own moving needs no call. A
 * change of prop, axis or shares is not eased. */
amble_status amble_aim(amble_world *world, amble_id id, const amble_aim_desc *desc, amble_error *error);

/* Here and below, `fade` is 0 to 2 seconds, or AMBLE_UNSET for as long as its last fade took. */
amble_status amble_stop_aim(amble_world *world, amble_id id, float fade);

typedef struct amble_look_desc {
    uint32_t size;
    amble_target target;
    /* Radians that the head turns on the chest, in the aim's ranges; default 1.2, 0.6 and 0.8. */
    float most_yaw, most_up, most_down;
    float weight, fade, ease; /* as the aim's; default 1, 0.4 and 0.35 */
    bool over_acts;
} amble_look_desc;

void amble_look_defaults(amble_look_desc *desc, size_t size);

/* Turns the neck and head to a target. Eyes, if the rig has them, get there first and go further. */
amble_status amble_look(amble_world *world, amble_id id, const amble_look_desc *desc, amble_error *error);
amble_status amble_stop_look(amble_world *world, amble_id id, float fade);

/* A goal for a wrist or an ankle. */
typedef struct amble_reach_desc {
    uint32_t size;
    int32_t role; /* amble_role: a hand or a foot; default the left hand */
    /* What carries the goal, or null (default) for the world. It is copied, and cannot be on this limb. */
    const amble_prop *prop;
    amble_point position; /* in the world, within 1,000 km of the character; or in the prop's axes */
    /* Likewise, of the role's axes; read only with `turns`. Without, a hand stays as it is on its forearm and
     * a foot as it is in the world. A wrist or an ankle turns no further than a person's. */
    amble_quat rotation;
    float weight, fade, ease; /* as the aim's; default 1, 0.25 and 0 */
    bool turns;
    bool over_acts;
} amble_reach_desc;

void amble_reach_defaults(amble_reach_desc *desc, size_t size);

/* Bends the limb to its goal until it is stopped, or points it at one that is out of reach. The trunk is not
 * moved, and a foot's `step` events and its amble_foot stay those of the motion. */
amble_status amble_reach(amble_world *world, amble_id id, const amble_reach_desc *desc, amble_error *error);
amble_status amble_stop_reach(amble_world *world, amble_id id, int32_t role, float fade);

/* What is laid on now. A weight is as it is drawn, with its fades. */
typedef struct amble_layers {
    uint32_t size;
    const char *gesture; /* the newest that is not fading out, or ""; it lasts as long as the set */
    float gesture_seconds, gesture_weight;
    float aim_weight, look_weight;
    float reach_weights[4]; /* the left hand, the right hand, the left foot and the right foot */
} amble_layers;

amble_status amble_get_layers(const amble_world *world, amble_id id, amble_layers *layers, size_t size);

#ifdef __cplusplus
}
#endif

#endif
