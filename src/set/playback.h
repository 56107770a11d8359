/* What a character is playing: the record that a driver writes and that footing and the pose read. */
#ifndef AMB_SET_PLAYBACK_H
#define AMB_SET_PLAYBACK_H

#include "set/cast.h"
#include "set/features.h"

#include <amble/act.h>

enum {
    AMB_CURSOR_MIRRORED = 1,
    AMB_CURSOR_OWN_STANCE = 2, /* the rig's own stance, with only the clip's breathing laid on it */
    AMB_CURSOR_ONCE = 4        /* a loop stops at its end */
};

/* A partner's marks: whether it is there and is mirrored, and above those how many of its own strides it is
 * ahead of the cursor's phase. */
enum { AMB_PARTNER_MIRRORED = AMB_CURSOR_MIRRORED, AMB_PARTNER_THERE = 2, AMB_PARTNER_STRIDE = 4 };

/* A clip that is mixed into a cursor's. It has no time of its own, so it cannot fall out of step. */
typedef struct amb_partner {
    float weight;
    float change; /* of the weight, a second */
    uint16_t clip;
    uint8_t slot;
    uint8_t marks;
} amb_partner;

/* Its own clip has the weight that its partners leave, and gives the contacts and the markers. */
typedef struct amb_cursor {
    float frame;
    float rate; /* the clip's seconds in a real one */
    uint16_t clip;
    uint8_t slot;
    uint8_t flags;
    amb_partner partners[AMBLE_MOST_MIXED - 1]; /* those that are there come first */
} amb_cursor;

/* A hand-over. What it adds to the pose is a closed form of these alone. */
typedef struct amb_blend {
    amb_cursor from, to;
    float age, seconds;
} amb_blend;

enum { AMB_MOST_BLENDS = 4 };
#define AMB_LONGEST_BLEND 2.0f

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

static inline bool amb_cursor_is_mixed(const amb_cursor *cursor) {
    return cursor->partners[0].marks != 0;
}

/* The rate at which this rig plays the slot's set naturally: a smaller body steps faster. */
float amb_natural_rate(const amb_cast *cast, int32_t slot);

/* The cursor some real seconds later, or earlier. */
amb_cursor amb_cursor_after(const amb_cast *cast, amb_cursor cursor, float seconds);

/* On the rig's own legs, with travel in real seconds. */
amb_footwork amb_cursor_footwork(const amb_cast *cast, amb_cursor cursor);
amble_vec3 amb_cursor_travel(const amb_cast *cast, amb_cursor cursor); /* that part of it alone */

/* The clip's own way ahead at its natural rate, at the rig's size. */
amb_path amb_cursor_path(const amb_cast *cast, amb_cursor cursor);

/* How unlike the feet and the pelvis of two cursors' own clips are, as the search reckons it. */
float amb_cursor_pose_gap(const amb_cast *cast, amb_cursor from, amb_cursor to);

/* From its root to that of another frame of its clip, on this rig; y is the turn. */
amble_vec3 amb_cursor_way_until(const amb_cast *cast, amb_cursor cursor, float frame);

/* Real seconds until it stops at its clip's end; infinite if it goes round. */
float amb_cursor_seconds_left(const amb_cast *cast, amb_cursor cursor);

/* Whether a foot is down, and the real seconds until that changes. */
bool amb_cursor_foot_down(const amb_cast *cast, amb_cursor cursor, int32_t side, float *seconds);

/* Real seconds until a foot next comes down. */
float amb_cursor_next_landing(const amb_cast *cast, amb_cursor cursor, int32_t side);

/* As amb_sample_body and amb_sample_fingers, but further from unit length if it is mixed. */
void amb_cursor_body(const amb_cast *cast, amb_cursor cursor, amble_quat *rotations);
void amb_cursor_fingers(const amb_cast *cast, amb_cursor cursor, amble_quat *rotations);
bool amb_cursor_has_fingers(const amb_cast *cast, amb_cursor cursor);

/* As amb_cursor_body, with the arms of amb_sample_mean_arms. No other role means anything. */
void amb_cursor_mean_arms(const amb_cast *cast, amb_cursor cursor, amble_quat *rotations);

/* For one that came from outside, once its clips are known to be there. Sets that wait can be replaced, so
 * nothing that plays may name one. */
bool amb_cursor_is_sound(const amb_cast *cast, amb_cursor cursor, bool may_wait);

/* Asks the processor for what the next tick will read of it. */
void amb_cursor_fetch(const amb_cast *cast, const amb_cursor *cursor);

/* With no room for another blend, the oldest is dropped. */
void amb_playback_hand_over(amb_playback *playback, amb_cursor to, float seconds);
void amb_playback_advance(amb_playback *playback, const amb_cast *cast, float seconds);

/* The playback as it was a moment ago. */
amb_playback amb_playback_before(const amb_playback *playback, const amb_cast *cast, float seconds);

#endif
