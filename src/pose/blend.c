#include "pose/blend.h"

static bool same_cursor(amb_cursor a, amb_cursor b) {
    bool same =
        a.frame == b.frame && a.rate == b.rate && a.clip == b.clip && a.slot == b.slot && a.flags == b.flags;
    for (size_t i = 0; same && i + 1 < AMBLE_MOST_MIXED; i++) {
        amb_partner ours = a.partners[i];
        amb_partner theirs = b.partners[i];
        same = ours.weight == theirs.weight && ours.change == theirs.change && ours.clip == theirs.clip &&
               ours.slot == theirs.slot && ours.marks == theirs.marks;
    }
    return same;
}

static bool holds(const amb_blend_offsets *offsets, const amb_blend *blend) {
    return same_cursor(offsets->from, blend->from) && same_cursor(offsets->to, blend->to);
}

static void measure(const amb_cast *cast, const amb_blend *blend, amb_blend_offsets *offsets) {
    amble_quat from[AMB_BODY_ROLES];
    amble_quat to[AMB_BODY_ROLES];
    offsets->from = blend->from;
    offsets->to = blend->to;
    amb_cursor_body(cast, blend->from, from);
    amb_cursor_body(cast, blend->to, to);
    for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
        offsets->gaps[role] = amb_offset_between(from[role], to[role]);
    }
    amb_cursor_body(cast, amb_cursor_after(cast, blend->from, AMB_BLEND_MOMENT), from);
    amb_cursor_body(cast, amb_cursor_after(cast, blend->to, AMB_BLEND_MOMENT), to);
    for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
        amble_vec3 change = vec3_sub(amb_offset_between(from[role], to[role]), offsets->gaps[role]);
        /* A gap of half a turn can change sides within the moment; that is no speed. */
        offsets->speeds[role] =
            vec3_dot(change, change) < 1 ? vec3_scale(change, 1 / AMB_BLEND_MOMENT) : VEC3_ZERO;
    }
}

static const amb_blend_offsets *offsets_of(const amb_playback *playback, const amb_cast *cast,
                                           amb_blend_cache *cache, const amb_blend *blend) {
    amb_blend_offsets *spare = cache->entries;
    for (amb_blend_offsets *entry = cache->entries; entry < cache->entries + AMB_MOST_BLENDS; entry++) {
        if (holds(entry, blend)) {
            return entry;
        }
        bool used = false;
        for (int32_t i = 0; i < playback->blend_count; i++) {
            used = used || holds(entry, &playback->blends[i]);
        }
        spare = used ? spare : entry;
    }
    measure(cast, blend, spare);
    return spare;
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
    for (size_t i = 0; i < AMB_MOST_BLENDS; i++) {
        cache->entries[i].from.rate = 0;
    }
}

bool amb_blend_rotations(const amb_playback *playback, const amb_cast *cast, amb_blend_cache *cache,
                         bool with_fingers, amb_pose *pose) {
    amble_quat *rotations = pose->rotations;
    amb_cursor_body(cast, playback->cursor, rotations);
    /* Newest first, so that at its start each gives back exactly the pose that the older ones were laid on.
     */
    for (int32_t i = playback->blend_count - 1; i >= 0; i--) {
        const amb_blend_offsets *offsets = offsets_of(playback, cast, cache, &playback->blends[i]);
        float gap = amb_blend_gap_left(&playback->blends[i]);
        float speed = amb_blend_speed_carried(&playback->blends[i]);
        for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
            rotations[role] = amb_offset_apply(
                vec3_add_scaled(vec3_scale(offsets->gaps[role], gap), offsets->speeds[role], speed),
                rotations[role]);
        }
    }
    bool fingers = with_fingers && blend_fingers(playback, cast, &rotations[AMB_BODY_ROLES]);
    for (size_t role = 0; role < (fingers ? AMB_FIGURE_ROLES : AMB_BODY_ROLES); role++) {
        rotations[role] = quat_normalize(rotations[role]);
    }
    return fingers;
}
