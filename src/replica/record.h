/* A record: how a character is drawn at one moment, in at most 256 bytes.
 *
 * It holds the clips that play, and each joint's difference from those. So it is exact whatever made the
 * difference, and between records the clips themselves fill in most of the motion. */
#ifndef AMB_REPLICA_RECORD_H
#define AMB_REPLICA_RECORD_H

#include "pose/blend.h"
#include "pose/layers.h"

#include <amble/replica.h>

/* A figure's roles come first, the hips in the frame's axes. */
enum { AMB_TURN_FRAME = AMB_FIGURE_ROLES, AMB_TURN_FACING, AMB_TURN_GAZE, AMB_TURNS };

/* A body in the world. Its frame is its machine's if it is seated, and otherwise faces as its legs do. */
typedef struct amb_likeness {
    amble_point place; /* of its frame */
    amble_vec3 pelvis; /* in that */
    float bend;        /* of a creature's neck */
    amble_quat turns[AMB_TURNS];
} amb_likeness;

typedef struct amb_clips {
    amb_playback playback;
    amb_gesture gestures[AMB_MOST_GESTURES]; /* with weights that do not change */
} amb_clips;

/* Frames of different kinds have nothing to do with each other. */
typedef enum amb_frame_kind { AMB_FRAME_AFOOT, AMB_FRAME_DOWN, AMB_FRAME_SEAT } amb_frame_kind;

typedef struct amb_record {
    double clock;
    amble_vec3 velocity; /* of its place */
    uint8_t state, gait;
    uint8_t kind; /* amb_frame_kind */
    uint8_t leaps;
    amb_clips clips;
    amb_likeness body;
} amb_record;

/* The clips alone, some seconds later or earlier, with fingers. */
void amb_clips_pose(const amb_clips *clips, const amb_cast *cast, float seconds, amb_blend_cache *cache,
                    bool own_joints, amb_posed *posed);

/* Returns its size. Without `fingers`, they are left to the clips. */
size_t amb_record_write(const amb_record *record, const amb_cast *cast, bool fingers, uint8_t *bytes);

amble_status amb_record_read(const uint8_t *bytes, size_t size, const amb_cast *cast, amb_record *record,
                             amble_error *error);

#endif
