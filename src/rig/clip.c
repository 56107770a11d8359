/* Checking and sampling clips of keyed tracks. */
#include <amble/model.h>

#include "base/error.h"
#include "base/maths.h"

#include <string.h>

static size_t channel_width(const amble_track *track) {
    return track->channel == AMBLE_CHANNEL_ROTATION ? 4 : 3;
}

/* The cause, to follow "Track N of the clip", or null for a sound track. */
static const char *track_fault(const amble_track *track, int32_t joint_count) {
    if (track->joint < 0 || track->joint >= joint_count) {
        return "moves a joint that the skeleton does not have";
    }
    if (track->channel < 0 || track->channel > AMBLE_CHANNEL_SCALE) {
        return "has an unknown channel";
    }
    if (track->interpolation < 0 || track->interpolation > AMBLE_INTERPOLATION_SMOOTH) {
        return "has an unknown interpolation";
    }
    if (track->key_count < 1 || !track->times || !track->values) {
        return "has no keys";
    }
    for (int32_t key = 1; key < track->key_count; key++) {
        if (track->times[key] < track->times[key - 1]) {
            return "has times that run backward";
        }
    }
    return NULL;
}

static bool all_finite(const float *numbers, size_t count) {
    bool finite = true;
    for (size_t i = 0; i < count; i++) {
        finite = finite && isfinite(numbers[i]);
    }
    return finite;
}

amble_status amble_clip_check(const amble_clip *clip, const amble_skeleton *skeleton, amble_error *error) {
    if (!clip || !skeleton || clip->track_count < 0 || (clip->track_count > 0 && !clip->tracks)) {
        return amb_fail(error, AMBLE_ERROR_ARGUMENT,
                        "A clip needs a skeleton, and the tracks that it counts.");
    }
    const char *name = clip->name ? clip->name : "";
    if (!isfinite(clip->seconds) || clip->seconds < 0) {
        return amb_fail(error, isfinite(clip->seconds) ? AMBLE_ERROR_RANGE : AMBLE_ERROR_NOT_FINITE,
                        "The length of clip \"%s\" is negative or not finite.", name);
    }
    for (int32_t i = 0; i < clip->track_count; i++) {
        const amble_track *track = &clip->tracks[i];
        const char *fault = track_fault(track, skeleton->joint_count);
        if (fault) {
            return amb_fail(error, AMBLE_ERROR_RANGE, "Track %d of clip \"%s\" %s.", i, name, fault);
        }
        size_t keys = (size_t)track->key_count;
        size_t values_a_key = track->interpolation == AMBLE_INTERPOLATION_CUBIC ? 3 : 1;
        if (!all_finite(track->times, keys) ||
            !all_finite(track->values, keys * values_a_key * channel_width(track))) {
            return amb_fail(error, AMBLE_ERROR_NOT_FINITE,
                            "Track %d of clip \"%s\" has a key that is not finite.", i, name);
        }
    }
    return AMBLE_OK;
}

/* Where a time falls among a track's keys. Tracks that share their times share this work. */
typedef struct span {
    const float *times;
    int32_t key_count;
    int32_t key;      /* the last at or before the time, or the first */
    float share;      /* of the way to the next key; 0 outside the keys */
    float hermite[4]; /* weights of the key, its slope, the next key and its slope */
    float smooth[4];  /* weights of the key before, the key, the next and the one after that */
} span;

static int32_t find_key(const float *times, int32_t count, float seconds, int32_t guess) {
    if (guess + 1 < count && times[guess] <= seconds && seconds < times[guess + 1]) {
        return guess;
    }
    int32_t low = 0;
    while (count > 1) {
        int32_t half = count / 2;
        low += times[low + half] <= seconds ? half : 0;
        count -= half;
    }
    return low;
}

/* Catmull-Rom: the slope at a key is that of the line through its neighbours. A key at an end, or
 * at a jump (two keys at one time), has only the span's own slope. */
static void weigh_smooth(span *at) {
    const float *times = at->times + at->key;
    bool before = at->key > 0 && times[-1] < times[0];
    bool after = at->key + 2 < at->key_count && times[2] > times[1];
    float leaving = at->hermite[1] / (times[1] - times[before ? -1 : 0]);
    float arriving = at->hermite[3] / (times[after ? 2 : 1] - times[0]);
    at->smooth[0] = before ? -leaving : 0;
    at->smooth[1] = at->hermite[0] - arriving - (before ? 0 : leaving);
    at->smooth[2] = at->hermite[2] + leaving + (after ? 0 : arriving);
    at->smooth[3] = after ? arriving : 0;
}

static span find_span(const amble_track *track, float seconds, int32_t guess) {
    span at = {.times = track->times, .key_count = track->key_count};
    at.key = find_key(at.times, at.key_count, seconds, guess);
    if (at.key + 1 < at.key_count && seconds > at.times[at.key]) {
        float width = at.times[at.key + 1] - at.times[at.key];
        float share = (seconds - at.times[at.key]) / width;
        float left = 1 - share;
        at.share = share;
        at.hermite[2] = share * share * (3 - 2 * share);
        at.hermite[0] = 1 - at.hermite[2];
        at.hermite[1] = share * left * left * width;
        at.hermite[3] = -share * share * left * width;
        weigh_smooth(&at);
    }
    return at;
}

/* Vectors ride in a quaternion with w at 0, so that one set of curves serves every channel. */
static inline amble_quat value_at(const amble_track *track, size_t index) {
    const float *value = track->values + index * channel_width(track);
    return (amble_quat){value[0], value[1], value[2],
                        track->channel == AMBLE_CHANNEL_ROTATION ? value[3] : 0};
}

static inline amble_quat weighted_sum(const amble_quat values[4], const float weights[4]) {
    return quat_add(quat_add(quat_scale(values[0], weights[0]), quat_scale(values[1], weights[1])),
                    quat_add(quat_scale(values[2], weights[2]), quat_scale(values[3], weights[3])));
}

static amble_quat sample_smooth(const amble_track *track, const span *at) {
    size_t key = (size_t)at->key;
    amble_quat values[4] = {value_at(track, key > 0 ? key - 1 : key), value_at(track, key),
                            value_at(track, key + 1),
                            value_at(track, at->key + 2 < at->key_count ? key + 2 : key + 1)};
    if (track->channel == AMBLE_CHANNEL_ROTATION) {
        values[0] = quat_near(values[0], values[1]);
        values[2] = quat_near(values[2], values[1]);
        values[3] = quat_near(values[3], values[2]);
    }
    return weighted_sum(values, at->smooth);
}

static amble_quat sample_track(const amble_track *track, const span *at) {
    size_t key = (size_t)at->key;
    bool cubic = track->interpolation == AMBLE_INTERPOLATION_CUBIC;
    if (at->share == 0 || track->interpolation == AMBLE_INTERPOLATION_STEP) {
        return value_at(track, cubic ? key * 3 + 1 : key);
    }
    if (track->interpolation == AMBLE_INTERPOLATION_SMOOTH) {
        return sample_smooth(track, at);
    }
    if (cubic) {
        amble_quat values[4] = {value_at(track, key * 3 + 1), value_at(track, key * 3 + 2),
                                value_at(track, key * 3 + 4), value_at(track, key * 3 + 3)};
        return weighted_sum(values, at->hermite);
    }
    amble_quat from = value_at(track, key);
    amble_quat to = value_at(track, key + 1);
    if (track->channel == AMBLE_CHANNEL_ROTATION) {
        return amb_quat_slerp(quat_normalize(from), quat_normalize(to), at->share);
    }
    return quat_add(from, quat_scale(quat_add(to, quat_scale(from, -1)), at->share));
}

void amble_clip_sample(const amble_clip *clip, const amble_skeleton *skeleton, float seconds,
                       amble_transform *joints) {
    memmove(joints, skeleton->rest, (size_t)skeleton->joint_count * sizeof *joints);
    static const span only_key = {0};
    span at = {0};
    for (int32_t i = 0; i < clip->track_count; i++) {
        const amble_track *track = &clip->tracks[i];
        if (track->key_count > 1 && (track->key_count != at.key_count || track->times != at.times)) {
            at = find_span(track, seconds, at.key);
        }
        amble_quat value = sample_track(track, track->key_count > 1 ? &at : &only_key);
        amble_transform *joint = &joints[track->joint];
        if (track->channel == AMBLE_CHANNEL_ROTATION) {
            joint->rotation = quat_normalize(value);
        } else {
            *(track->channel == AMBLE_CHANNEL_SCALE ? &joint->scale : &joint->translation) =
                (amble_vec3){value.x, value.y, value.z};
        }
    }
}
