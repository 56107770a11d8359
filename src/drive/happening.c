#include "drive/happening.h"

void amb_happen(amb_happenings *happenings, amb_happening happening) {
    amb_happening_pool *pool = happenings->pool;
    if (!pool || happenings->count == UINT16_MAX || happenings->count++ >= AMB_MOST_HAPPENINGS) {
        return;
    }
    atomic_fetch_or_explicit(&pool->owners[happenings->slot / 32], 1U << happenings->slot % 32,
                             memory_order_relaxed);
    int32_t index = atomic_fetch_add_explicit(&pool->used, 1, memory_order_relaxed);
    if (index < pool->capacity) {
        pool->items[index] = happening;
        *(happenings->kept++ ? &pool->items[happenings->last].next : &happenings->first) = index;
        happenings->last = index;
    }
}

amb_happening amb_happening_of(const amb_cast *cast, amb_cursor cursor, amble_event_kind kind,
                               amble_reason reason) {
    const amb_clip *clip = amb_cursor_clip(cast, cursor);
    return (amb_happening){.kind = (uint8_t)kind,
                           .reason = (uint8_t)reason,
                           .which = cursor.slot,
                           .subject = AMBLE_SUBJECT_ACT,
                           .clip = cursor.clip,
                           .amount = cursor.frame / clip->frames_per_second,
                           .name = clip->name};
}

/* From one frame up to another; and the last frame's too, if that is reached. */
static void pass_markers(amb_happenings *happenings, const amb_clip *clip, amb_happening happening,
                         float from, float to) {
    happening.kind = AMBLE_EVENT_MARKER;
    for (size_t i = 0; i < clip->marker_count; i++) {
        float frame = clip->markers[i].seconds * clip->frames_per_second;
        if (frame >= from && (frame < to || to >= (float)amb_clip_span(clip))) {
            happening.name = clip->markers[i].name;
            happening.amount = clip->markers[i].seconds;
            amb_happen(happenings, happening);
        }
    }
}

void amb_happen_along(amb_happenings *happenings, const amb_cast *cast, amb_cursor cursor, float seconds,
                      amble_subject subject) {
    const amb_clip *clip = amb_cursor_clip(cast, cursor);
    /* The laps of a loop that was cut from a take are nobody's business. */
    if (!clip || (clip->kind == AMBLE_KIND_TAKE && amb_clip_loops(clip))) {
        return;
    }
    bool laps = amb_clip_loops(clip) && !(cursor.flags & AMB_CURSOR_ONCE);
    float span = (float)amb_clip_span(clip);
    float to = cursor.frame + seconds * cursor.rate * clip->frames_per_second;
    if (cursor.frame >= span || (to < span && clip->marker_count == 0)) {
        return;
    }
    amb_happening end =
        amb_happening_of(cast, cursor, laps ? AMBLE_EVENT_LOOP : AMBLE_EVENT_ENDED, AMBLE_REASON_NONE);
    end.subject = (uint8_t)subject;
    end.amount = amb_clip_seconds(clip);
    pass_markers(happenings, clip, end, cursor.frame, to);
    for (int32_t ends = laps ? (int32_t)amb_min(to / span, 1000) : to >= span; ends > 0; ends--) {
        amb_happen(happenings, end);
        to -= span;
        if (laps) {
            pass_markers(happenings, clip, end, 0, to);
        }
    }
}
