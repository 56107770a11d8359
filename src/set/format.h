/* The .amble file, as docs/formats.md describes it. The bake writes it and set/read.c reads it. */
#ifndef AMB_SET_FORMAT_H
#define AMB_SET_FORMAT_H

#include "rig/figure.h"

#define AMB_SET_MAGIC "AMBLESET"

enum {
    AMB_SET_VERSION = 1,
    AMB_SET_MAGIC_SIZE = 8,
    AMB_SET_HEADER_SIZE = 24, /* the magic, u32 version, u32 file size, u64 hash of all that follows */
    AMB_MOST_PARTS = 31,      /* the search has a bit for each, and one for rows that it must not choose */
    AMB_MOST_CLIPS = 65535,
    AMB_MOST_CREDITS = 65535,
    AMB_MOST_STANCES = 255,
    AMB_MOST_MARKERS = 255,    /* in a clip */
    AMB_MOST_FRAMES = 2000000, /* over 18 hours */
    AMB_LONGEST_TEXT = 4095
};

enum {
    AMB_CLIP_LOOP = 1,
    AMB_CLIP_MIRRORED = 2,
    AMB_CLIP_FINGERS = 4,
    AMB_CLIP_CUT = 8,        /* the bake made it: a loop cut from a take, or a clip generated from others */
    AMB_CLIP_TRACKS = 16,    /* own joints' tracks follow its frames */
    AMB_CLIP_GENERATED = 32, /* its source was made by code */
    AMB_CLIP_STANDS_IN = 64, /* for a clip that the set lacked: any other set's own plays before it */
    AMB_CLIP_FLAGS = 127
};

/* What a move from the seat has beside its frames. */
typedef struct amb_seated {
    int32_t limb; /* amble_limb */
    float reach;  /* metres from where it strikes, within which it is bent to a target */
    float trunk;  /* the share of its trunk's turning that a rider takes */
} amb_seated;

/* A frame is a row of integers. All but the contacts are control points of a cubic B-spline. */
enum {
    AMB_CHANNEL_CONTACTS = 0,  /* left and right: an AMB_FOOT_ value */
    AMB_CHANNEL_TRAVEL = 2,    /* the root's own x speed, turning speed and z speed */
    AMB_CHANNEL_PELVIS = 5,    /* in the root's space, as the hips' rotation is */
    AMB_CHANNEL_ROTATIONS = 8, /* x, y, z, w of each role, in steps of its own size */
    AMB_BODY_CHANNELS = AMB_CHANNEL_ROTATIONS + 4 * AMB_BODY_ROLES,
    AMB_FIGURE_CHANNELS = AMB_CHANNEL_ROTATIONS + 4 * AMB_FIGURE_ROLES
};

/* A loose leg is not treading at all, as in a roll or a high kick, and plays by its joints alone. */
enum { AMB_FOOT_UP, AMB_FOOT_DOWN, AMB_FOOT_LOOSE };

/* What an own joint's track holds: 4, 3 and 3 channels of an amb_change, in this order. */
enum { AMB_OWN_ROTATION = 1, AMB_OWN_TRANSLATION = 2, AMB_OWN_SCALE = 4, AMB_OWN_MOVES = 7 };

/* A channel is stored as its second differences, in blocks that each begin with their width in bits. */
enum { AMB_BLOCK_FRAMES = 16, AMB_WIDTH_BITS = 5, AMB_WIDEST_VALUE = 28, AMB_LARGEST_VALUE = 1 << 24 };

#define AMB_TRAVEL_STEP (1.0f / 4096)    /* metres or radians a second */
#define AMB_PELVIS_STEP (1.0f / 8192)    /* metres */
#define AMB_OWN_STEP (1.0f / 4096)       /* of any of an own joint's numbers, which so reach to 8 */
#define AMB_ROTATION_UNIT (1.0f / 16384) /* leaves an int16 room for a control point's overshoot */

enum { AMB_BUILD_FLOATS = sizeof(amb_build) / sizeof(float) };

#endif
