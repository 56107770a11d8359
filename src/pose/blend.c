#include "pose/blend.h"

#include "base/hash.h"

#include <string.h>

static const float gap_unit = 1.0f / INT16_MAX;
static const float fastest_change = 0.15f; /* of an offset in a moment: about 70 radians a second */

static uint64_t key_of(const amb_blend *blend) {
    bool mixed = amb_cursor_is_mixed(&blend->from) || amb_cursor_is_mixed(&blend->to);
    size_t size = mixed ? sizeof(amb_cursor) : offsetof(amb_cursor, partners);
    return amb_hash(amb_hash(0, &blend->from, size), &blend->to, size) | 1U;
}

static bool holds(const amb_blend_offsets *offsets, uint64_t key) {
    return !memcmp(offsets->key, &key, sizeof key);
}

static void find_gaps(const amb_cast *cast, const amb_blend *blend, float later, float *gaps) {
    amble_quat from[AMB_BODY_ROLES];
    amble_quat to[AMB_BODY_ROLES];
    amb_cursor_body(cast, later > 0 ? amb_cursor_after(cast, blend->from, later) : blend->from, from);
    amb_cursor_body(cast, later > 0 ? amb_cursor_after(cast, blend->to, later) : blend->to, to);
    for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
        amble_vec3 gap = amb_offset_between(from[role], to[role]);
        gaps[role] = gap.x;
        gaps[AMB_BODY_ROLES + role] = gap.y;
        gaps[2 * (size_t)AMB_BODY_ROLES + role] = gap.z;
    }
}

static void measure(const amb_cast *cast, const amb_blend *blend, uint64_t key, amb_blend_offsets *offsets) {
    float gaps[AMB_BLEND_NUMBERS], changes[AMB_BLEND_NUMBERS], most = 1e-6f;
    find_gaps(cast, blend, 0, gaps);
    find_gaps(cast, blend, AMB_BLEND_MOMENT, changes);
    for (size_t i = 0; i < AMB_BLEND_NUMBERS; i++) {
        /* A gap of half a turn can change sides within the moment; that is no speed. */
        changes[i] = fabsf(changes[i] - gaps[i]) < fastest_change ? changes[i] - gaps[i] : 0;
        most = amb_max(most, fabsf(changes[i]));
    }
    memcpy(offsets->key, &key, sizeof key);
    offsets->speed_unit = most / INT8_MAX / AMB_BLEND_MOMENT;
    for (size_t i = 0; i < AMB_BLEND_NUMBERS; i++) {
        offsets->gaps[i] = (int16_t)amb_round(amb_clamp(gaps[i], -1, 1) * INT16_MAX);
        offsets->speeds[i] = (int8_t)amb_round(changes[i] * (INT8_MAX / most));
    }
}

/* The newest are cached, since they have longest to go. `keys` are those of the blends, newest first. */
static const amb_blend_offsets *offsets_of(const amb_cast *cast, const amb_blend *blend, const uint64_t *keys,
                                           int32_t newer, amb_blend_cache *cache, amb_blend_offsets *spare) {
    for (amb_blend_offsets *entry = cache ? cache->entries : NULL;
         cache && entry < cache->entries + AMB_CACHED_BLENDS; entry++) {
        if (holds(entry, keys[newer])) {
            return entry;
        }
        bool used = newer >= AMB_CACHED_BLENDS;
        for (size_t i = 0; i < AMB_CACHED_BLENDS; i++) {
            used = used || (keys[i] && holds(entry, keys[i]));
        }
        spare = used ? spare : entry;
    }
    measure(cast, blend, keys[newer], spare);
    return spare;
}

static void lay_blend(const amb_blend *blend, const amb_blend_offsets *offsets, amble_quat *rotations) {
    float gap = amb_blend_gap_left(blend) * gap_unit,
          speed = amb_blend_speed_carried(blend) * offsets->speed_unit;
    float left[AMB_BLEND_NUMBERS];
    for (size_t i = 0; i < AMB_BLEND_NUMBERS; i++) {
        left[i] = (float)offsets->gaps[i] * gap + (float)offsets->speeds[i] * speed;
    }
    for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
        rotations[role] = amb_offset_apply(
            (amble_vec3){left[role], left[AMB_BODY_ROLES + role], left[2 * (size_t)AMB_BODY_ROLES + role]},
            rotations[role]);
    }
}

/* Fingers are slow and seldom there, so theirs are worked out each time, and without speeds. */
static bool blend_fingers(const amb_playback *playback, const amb_cast *cast, amble_quat *rotations) {
    bool shown = amb_cursor_has_fingers(cast, playback->cursor);
    for (int32_t i = 0; i < playback->blend_count; i++) {
        shown = shown || amb_cursor_has_fingers(cast, playback->blends[i].from);
    }
    if (!shown) {
        return false;
    }
    amb_cursor_fingers(cast, playback->cursor, rotations);
    for (int32_t i = playback->blend_count - 1; i >= 0; i--) {
        amble_quat from[AMB_FINGER_ROLES];
        amble_quat to[AMB_FINGER_ROLES];
        amb_cursor_fingers(cast, playback->blends[i].from, from);
        amb_cursor_fingers(cast, playback->blends[i].to, to);
        for (size_t role = 0; role < AMB_FINGER_ROLES; role++) {
            rotations[role] = amb_offset_apply(vec3_scale(amb_offset_between(from[role], to[role]),
                                                          amb_blend_gap_left(&playback->blends[i])),
                                               rotations[role]);
        }
    }
    return true;
}

void amb_blend_cache_empty(amb_blend_cache *cache) {
    for (size_t i = 0; i < AMB_CACHED_BLENDS; i++) {
        cache->entries[i].key[0] = 0;
    }
}

bool amb_blend_rotations(const amb_playback *playback, const amb_cast *cast, amb_blend_cache *cache,
                         bool with_fingers, amb_pose *pose) {
    amble_quat *rotations = pose->rotations;
    amb_cursor_body(cast, playback->cursor, rotations);
    /* Newest first, so that at its start each gives back exactly the pose that the older ones were laid on.
     */
    uint64_t keys[AMB_MOST_BLENDS] = {0};
    for (int32_t newer = 0; newer < playback->blend_count; newer++) {
        keys[newer] = key_of(&playback->blends[playback->blend_count - 1 - newer]);
    }
    for (int32_t newer = 0; newer < playback->blend_count; newer++) {
        const amb_blend *blend = &playback->blends[playback->blend_count - 1 - newer];
        amb_blend_offsets spare;
        if (blend->age < blend->seconds) {
            lay_blend(blend, offsets_of(cast, blend, keys, newer, cache, &spare), rotations);
        }
    }
    bool fingers = with_fingers && blend_fingers(playback, cast, &rotations[AMB_BODY_ROLES]);
    for (size_t role = 0; role < (fingers ? AMB_FIGURE_ROLES : AMB_BODY_ROLES); role++) {
        rotations[role] = quat_normalize(rotations[role]);
    }
    return fingers;
}
