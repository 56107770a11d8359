/* A feat: an action on its way. The body is brought to its object, and then an act's clip is played along a
 * line across that, stretched and lifted to fit it. */
#ifndef AMB_DRIVE_FEAT_H
#define AMB_DRIVE_FEAT_H

#include "base/spring.h"
#include "set/playback.h"

#include <amble/action.h>

typedef enum amb_feat_phase {
    AMB_FEAT_NONE,
    AMB_FEAT_ASKED,
    AMB_FEAT_APPROACHING,
    AMB_FEAT_CROSSING, /* the walker is left out */
    AMB_FEAT_ACTING,   /* with no object to cross */
    AMB_FEAT_HOPPING
} amb_feat_phase;

/* Frames of a clip. One with no hand's contact has both of those in the middle of its flight. */
typedef struct amb_cues {
    float takeoff, contact, release, land, exit;
} amb_cues;

/* How a clip is fitted. Its line runs along z, from the middle of the object's base. */
typedef struct amb_fitting {
    amb_cues cues;
    float start;                  /* where on that line the clip's first frame is */
    float stretch;                /* metres more that it goes, from release to landing */
    float lift;                   /* metres higher, from contact to release */
    float rise;                   /* from the take-off's ground to the landing's, as the clip's own does */
    float reach;                  /* more of that, which it must have made by contact */
    amble_vec3 wrists[AMB_SIDES]; /* of hands that bear, beside the line; unmirrored */
    uint16_t clip;
    uint8_t slot;
    uint8_t hands; /* a bit for each side that bears */
} amb_fitting;

typedef struct amb_feat {
    amb_fitting fitting;
    float heading;
    float aside;                /* of the line, from the object's middle */
    float ground;               /* the take-off's height, from the object's base */
    float drop;                 /* to lower ground, which it falls once it is past the top */
    amb_spring misses[2];       /* across and along the line: what the approach left over */
    float miss_seconds;         /* left to make that up in */
    float hastening;            /* what the approach multiplies the stride by */
    float nearest, waited;      /* metres to go, and the seconds since that last fell */
    float climbing;             /* metres a second, through the tick */
    amble_vec3 point, velocity; /* of its last event; the first from the object */
    uint8_t phase;              /* amb_feat_phase */
    uint8_t action;
    uint8_t aloft, has_object;
    uint8_t refused, refused_action; /* an amble_reason that has yet to be said */
    uint8_t mirrored;
    uint8_t unused;
} amb_feat;

static inline bool amb_feat_bears(const amb_feat *feat, int32_t side) {
    return feat->fitting.hands >> (uint32_t)(side ^ (feat->mirrored != 0)) & 1U;
}

/* Where a hand that bears is planted, from the object and in the world's axes. */
amble_vec3 amb_feat_wrist(const amb_feat *feat, int32_t side);

/* The object, about the line. */
typedef struct amb_block_ahead {
    float top; /* above the take-off's ground */
    float depth;
    float distance; /* from the body to its near face */
    float speed;    /* that the body has toward it */
} amb_block_ahead;

/* feat_fit.c. Chooses the clip that fits with the least warping, or says why none does. A null block is none.
 */
amble_reason amb_feat_fit(const amb_cast *cast, amble_action action, const amb_block_ahead *block,
                          amb_fitting *fitting);

amb_cursor amb_fitting_cursor(const amb_cast *cast, const amb_fitting *fitting, float frame, bool mirrored);

/* The root at a frame, about the line and above the take-off's ground. */
amble_vec3 amb_fitting_root(const amb_cast *cast, const amb_fitting *fitting, float frame, bool mirrored);

/* The last frame at which it can be entered. */
float amb_fitting_latest_entry(const amb_cast *cast, const amb_fitting *fitting);

/* A cursor's joints about its root, as the clip has them. */
void amb_cursor_joints(const amb_cast *cast, amb_cursor cursor, amb_joints *joints);

#endif
