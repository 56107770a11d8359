/* The layers' state, and the stages that lay them on a pose. */
#ifndef AMB_POSE_LAYERS_H
#define AMB_POSE_LAYERS_H

#include "pose/ease.h"
#include "pose/mount.h"
#include "set/playback.h"

#include <amble/layer.h>

enum {
    AMB_LAYER_ON = 1, /* without it, all of the layer's state is zero */
    AMB_LAYER_OVER_ACTS = 2,
    AMB_GESTURE_HOLDS = 4,
    AMB_GESTURE_LEAVING = 8,
    AMB_GESTURE_LEAVES_AIM = 16,
    AMB_GESTURE_MIRRORED = 32,
    AMB_SIGHT_ON_POINT = 4,
    AMB_REACH_IN_WORLD = 4
};

/* It runs on the driver's tick. */
typedef struct amb_gesture {
    float frame; /* one that does not go round runs on a little past its end, so that it can be wound back */
    float rate;
    amb_fade fade;
    uint16_t fade_out, clip;
    uint8_t slot, mask, flags;
    uint8_t started; /* it has had a tick */
} amb_gesture;

enum {
    AMB_MOST_GESTURES = AMB_MOST_COVERS
}; /* one that is held, one over it, and one that either is taking over from */

/* Gaps are kept in this unit: one may be from one limit to the other, and doubled by amb_ease_again. */
enum { AMB_GAP_UNIT = 3 };

/* A target to aim or look at. */
typedef struct amb_sight {
    amble_vec3 target; /* a direction, or a point about the place; in the world's axes */
    amb_fade fade;
    amb_ease ease;
    amb_small_vec3 gap;    /* from the target's bearing to the last one's */
    amb_small_vec3 limits; /* yaw, up and down */
    uint8_t flags, unused[3];
} amb_sight;

typedef struct amb_aim {
    amb_sight sight;
    amble_vec3 origin; /* of its line, in the anchor's axes */
    amb_anchor anchor;
    amb_small_vec3 axis;
    uint16_t most_correction, most_bend; /* as parts of an amb_small_vec3 */
    uint8_t shares[AMBLE_AIM_ROLES];
} amb_aim;

typedef struct amb_reach {
    amble_vec3 position; /* in the anchor's axes, or in the world's about the place */
    amb_fade fade, turning;
    amb_ease ease;
    amb_anchor anchor;
    amb_small_vec3 rotation; /* an axis times an angle */
    amb_small_vec3 gap, rotation_gap;
    uint8_t flags, unused;
} amb_reach;

enum { AMB_LIMBS = 4 };

static inline int32_t amb_limb_end(size_t limb) {
    return AMBLE_ROLE_LEFT_HAND + (int32_t)limb * AMB_LIMB_ROLES - (limb >= AMB_SIDES);
}

/* All zero when none is on. */
typedef struct amb_layers {
    amb_gesture gestures[AMB_MOST_GESTURES]; /* those that are on come first, the lowest first */
    amb_aim aim;
    amb_sight look;
    amb_reach reaches[AMB_LIMBS];
    amb_fade acting; /* how far an act has the body; it runs on the tick */
    uint32_t any;
} amb_layers;

/* The moment that layers are laid at. */
typedef struct amb_layering {
    const amb_layers *layers;
    const amb_cast *cast;
    float back;       /* seconds before the end of the last step */
    float tick_back;  /* and before the end of the last tick */
    float facing;     /* of the character, whose space the pose is in */
    amble_vec3 place; /* the character's, from where it is now, in the world's axes */
    bool whole;       /* more than the figure's body is wanted */
    /* Null, or a turn for each body role in its parent's axes. They shake an aim and a look, but no reach. */
    const amble_quat *turns;
} amb_layering;

void amb_layers_pose(const amb_layering *at, amb_posed *posed);

/* Whether a layer hangs on more than the figure's body. */
bool amb_layers_need_whole(const amb_layers *layers);

/* What acts leave of a layer with these flags. */
float amb_layer_shown(const amb_layering *at, uint8_t flags);

/* A layer that runs on the step. */
static inline float amb_layer_weight(const amb_layering *at, amb_fade fade, uint8_t flags) {
    return flags ? amb_fade_weight(fade, at->back) * amb_layer_shown(at, flags) : 0;
}

/* gesture.c */
amb_cursor amb_gesture_cursor(const amb_cast *cast, const amb_gesture *gesture, float back);
float amb_gesture_weight(const amb_layering *at, const amb_gesture *gesture);
/* Lays on the gestures but for those with any of the flags `without`. */
void amb_gestures_pose(const amb_layering *at, uint8_t without, amb_posed *posed);

/* sight.c */
/* An angle held within a limit. It goes back to 0 toward half a turn, where it would jump to the other. */
float amb_within(float radians, float limit);
/* A sight's bearing, from the top of a body that stands straight: the yaw from its facing, the pitch up, and
 * its nearness, which is 0 for a direction. An aim's is within its limits. */
amble_vec3 amb_sight_bearing(const amb_layering *at, const amb_sight *sight, bool eased);
/* The turn that takes +z to a yaw and a pitch, with no roll. */
amble_quat amb_bearing_turn(float yaw, float pitch);
/* From a point to what a bearing is on, times its inverse distance: so it holds for a direction too. */
typedef struct amb_sighted {
    amble_vec3 eye, direction;
    float nearness; /* per metre */
} amb_sighted;
amb_sighted amb_sighted_at(const amb_build *build, amble_vec3 bearing);
static inline amble_vec3 amb_sighted_from(const amb_sighted *seen, amble_vec3 point) {
    return vec3_add_scaled(seen->direction, vec3_sub(seen->eye, point), seen->nearness);
}

/* aim.c: the turn is found on `steady`, which may be `pose`. */
void amb_aim_pose(const amb_layering *at, const amb_mount *mount, const amb_pose *steady, amb_pose *pose);

/* look.c */
void amb_look_pose(const amb_layering *at, amb_posed *posed);

/* reach.c */
/* Puts a hand flat, with its fingers ahead and its wrist at a point in the pose's space. */
void amb_plant_hand(const amb_build *build, int32_t side, amble_vec3 wrist, float weight, amb_pose *pose);
/* lean.c. Comes before that, so that the arms are long enough. */
void amb_lean_to_hands(const amb_build *build, const amble_vec3 wrists[AMB_SIDES],
                       const bool bears[AMB_SIDES], float weight, amb_pose *pose);
/* A goal as it has eased, in its anchor's axes or the world's. */
amb_frame amb_reach_goal(const amb_reach *reach, float back);
void amb_reaches_pose(const amb_layering *at, const amb_mount mounts[AMB_LIMBS], amb_pose *pose);

#endif
