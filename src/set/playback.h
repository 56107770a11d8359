/* What a character is playing: the record that a driver writes and that footing and the pose read. */
#ifndef AMB_SET_PLAYBACK_H
#define AMB_SET_PLAYBACK_H

#include "set/features.h"

/* A character's sets come in pairs of shared and own: those that play, those that a blend is still
 * leaving, and those that wait for that blend to end. */
enum {
    AMB_SLOT_SHARED,
    AMB_SLOT_OWN,
    AMB_SLOT_PAIR,
    AMB_SLOT_LEAVING = AMB_SLOT_PAIR,
    AMB_SLOT_WAITING = 2 * AMB_SLOT_PAIR,
    AMB_SLOTS = 3 * AMB_SLOT_PAIR,
    AMB_SLOT_NONE = AMB_SLOTS /* no clip: the character stands still */
};

/* The things that a character's state names, as pointers. */
typedef struct amb_cast {
    const amble_rig *rig;
    const amb_build *build;
    const amble_set *sets[AMB_SLOTS];
} amb_cast;

enum {
    AMB_CURSOR_MIRRORED = 1,
    AMB_CURSOR_OWN_STANCE = 2 /* the rig's own stance, with only the clip's breathing laid on it */
};

typedef struct amb_cursor {
    float frame;
    float rate; /* the clip's seconds in a real one */
    uint16_t clip;
    uint8_t slot;
    uint8_t flags;
} amb_cursor;

/* A hand-over. What it adds to the pose is a closed form of these alone. */
typedef struct amb_blend {
    amb_cursor from, to;
    float age; /* seconds */
} amb_blend;

enum { AMB_MOST_BLENDS = 4 };
#define AMB_BLEND_SECONDS 0.4f

typedef struct amb_playback {
    amb_cursor cursor;
    amb_blend blends[AMB_MOST_BLENDS]; /* oldest first */
    int32_t blend_count;
} amb_playback;

#define AMB_CURSOR_STILL ((amb_cursor){.rate = 1, .slot = AMB_SLOT_NONE})

/* Null for AMB_SLOT_NONE. */
static inline const amb_clip *amb_cursor_clip(const amb_cast *cast, amb_cursor cursor) {
    return cursor.slot == AMB_SLOT_NONE ? NULL : &cast->sets[cursor.slot]->clips[cursor.clip];
}

static inline amb_moment amb_cursor_moment(const amb_cast *cast, amb_cursor cursor) {
    return (amb_moment){amb_cursor_clip(cast, cursor), cursor.frame,
                        (cursor.flags & AMB_CURSOR_MIRRORED) != 0};
}

/* The rate at which this rig plays the slot's set naturally: a smaller body steps faster. */
float amb_natural_rate(const amb_cast *cast, int32_t slot);

/* The cursor some real seconds later, or earlier. */
amb_cursor amb_cursor_after(const amb_cast *cast, amb_cursor cursor, float seconds);

/* On the rig's own legs, with travel in real seconds. */
amb_footwork amb_cursor_footwork(const amb_cast *cast, amb_cursor cursor);

/* The clip's own way ahead at its natural rate, at the rig's size. */
amb_path amb_cursor_path(const amb_cast *cast, amb_cursor cursor);

/* Whether a foot is down, and the real seconds until that changes. */
bool amb_cursor_foot_down(const amb_cast *cast, amb_cursor cursor, int32_t side, float *seconds);

/* Real seconds until a foot next comes down. */
float amb_cursor_next_landing(const amb_cast *cast, amb_cursor cursor, int32_t side);

/* As amb_sample_body and amb_sample_fingers. */
void amb_cursor_body(const amb_cast *cast, amb_cursor cursor, amble_quat *rotations);
void amb_cursor_fingers(const amb_cast *cast, amb_cursor cursor, amble_quat *rotations);
bool amb_cursor_has_fingers(const amb_cast *cast, amb_cursor cursor);

/* There must be room for another blend. */
void amb_playback_hand_over(amb_playback *playback, amb_cursor to);
void amb_playback_advance(amb_playback *playback, const amb_cast *cast, float seconds);

/* The playback as it was a moment ago. */
amb_playback amb_playback_before(const amb_playback *playback, const amb_cast *cast, float seconds);

#endif
