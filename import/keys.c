#include "keys.h"

#include "base/matrix.h"

#include <float.h>
#include <string.h>

/* Seconds. Keys this close are the frames of a take, and get a curve through them; sparser ones were
 * set by hand, and a curve would overshoot their holds. */
#define LONGEST_FRAME 0.051f

/* The dot product of two unit quaternions a quarter turn apart. No joint turns so far within a frame. */
#define QUARTER_TURN 0.7071f

/* Seconds by which a gap between keys can be off, from the rounding of times as late as this. */
static float rounding(float seconds) {
    return 4 * FLT_EPSILON * amb_max(fabsf(seconds), 1);
}

/* The length of a frame in seconds, if most keys are one short frame apart; otherwise 0. */
static float baked_frame(const float *times, size_t count) {
    /* Boyer and Moore's vote: a gap that most keys have outlasts all the others together. */
    float tolerance = rounding(times[count - 1]);
    float frame = 0;
    size_t lead = 0;
    for (size_t key = 1; key < count; key++) {
        float gap = times[key] - times[key - 1];
        frame = lead == 0 ? gap : frame;
        lead = fabsf(gap - frame) <= tolerance ? lead + 1 : lead - 1;
        if (!isfinite(gap)) {
            return 0;
        }
    }
    size_t votes = 0;
    for (size_t key = 1; key < count; key++) {
        votes += fabsf(times[key] - times[key - 1] - frame) <= tolerance;
    }
    return votes * 2 >= count && frame <= LONGEST_FRAME ? frame : 0;
}

/* Where an Euler angle wraps from 179 degrees to -179 in one frame, Assimp adds keys that go the long
 * way round. Returns how many keys are left without them. */
static size_t drop_spins(float *times, float *rotations, size_t count, float frame) {
    size_t kept = 1;
    bool spinning = false;
    for (size_t key = 1; key < count; key++) {
        amble_quat last;
        amble_quat next;
        memcpy(&last, rotations + (kept - 1) * 4, sizeof last);
        memcpy(&next, rotations + key * 4, sizeof next);
        bool within_frame = times[key] - times[kept - 1] < frame - rounding(times[key]);
        spinning = within_frame && (spinning || fabsf(quat_dot(last, next)) < QUARTER_TURN);
        if (!spinning) {
            times[kept] = times[key];
            memcpy(rotations + kept++ * 4, &next, sizeof next);
        }
    }
    return kept;
}

amble_track amb_track_from_keys(int32_t joint, int32_t channel, float *times, float *values, size_t count) {
    float frame = baked_frame(times, count);
    if (channel == AMBLE_CHANNEL_ROTATION) {
        count = drop_spins(times, values, count, frame);
    }
    return (amble_track){
        joint,          channel, frame > 0 ? AMBLE_INTERPOLATION_SMOOTH : AMBLE_INTERPOLATION_LINEAR,
        (int32_t)count, times,   values};
}

void amb_reader_add_chain(amb_reader *reader, int32_t joint, const amble_transform *rest, int32_t link_count,
                          const amble_clip *clip) {
    /* A multiple of 24, 30 and 60, so that the usual frames are all hit; and a day of them. */
    enum { KEYS_A_SECOND = 120, MOST_KEYS = 24 * 3600 * KEYS_A_SECOND };
    int32_t parents[AMB_MOST_LINKS];
    for (int32_t link = 0; link < link_count; link++) {
        parents[link] = link + 1 < link_count ? link + 1 : -1;
    }
    const amble_skeleton chain = {link_count, NULL, parents, rest};
    float seconds = 0;
    for (int32_t i = 0; i < clip->track_count; i++) {
        seconds = amb_max(clip->tracks[i].times[clip->tracks[i].key_count - 1], seconds);
    }
    int32_t count = amb_round(amb_min(seconds * KEYS_A_SECOND, MOST_KEYS)) + 1;
    float *times = amb_reader_borrow(reader, (size_t)count, sizeof *times);
    amble_vec3 *places = amb_reader_borrow(reader, (size_t)count, sizeof *places);
    amble_quat *turns = amb_reader_borrow(reader, (size_t)count, sizeof *turns);
    amble_vec3 *scales = amb_reader_borrow(reader, (size_t)count, sizeof *scales);
    for (int32_t key = 0; scales && key < count; key++) {
        amble_transform links[AMB_MOST_LINKS];
        amble_matrix matrices[AMB_MOST_LINKS];
        times[key] = (float)key / KEYS_A_SECOND;
        amble_clip_sample(clip, &chain, times[key], links);
        amble_skeleton_matrices(&chain, links, matrices);
        amble_transform whole = amb_matrix_to_transform(&matrices[0]);
        places[key] = whole.translation;
        turns[key] = whole.rotation;
        scales[key] = whole.scale;
    }
    const void *const values[] = {places, turns, scales};
    for (int32_t channel = 0; scales && channel <= AMBLE_CHANNEL_SCALE; channel++) {
        amb_reader_add_track(
            reader, (amble_track){joint, channel, AMBLE_INTERPOLATION_LINEAR, count, times, values[channel]});
    }
}
