/* Finds whether a clip closes on itself. Capture never does, so this is also what tells a pack from takes. */
#include "bake/pack.h"
#include "rig/rig.h"

static const float longest_lap = 20; /* seconds */
/* In leg lengths: the ends of a clip that closes are this near, or this share of a frame's own change. */
static const float same_pose = 0.008f;
static const float same_share = 0.15f;
static const float least_cut = 0.15f; /* a first frame this far from the next may be a calibration pose */
static const float sparsest_keys =
    11.5f; /* a second; from this up to the bake's rate, frames go on the keys */

/* The track with the most keys stands for all. */
static const amble_track *busiest_track(const amble_clip *clip) {
    const amble_track *busiest = NULL;
    for (const amble_track *track = clip->tracks; track && track < clip->tracks + clip->track_count;
         track++) {
        busiest = !busiest || track->key_count > busiest->key_count ? track : busiest;
    }
    return busiest;
}

static float gap_between(const amb_sampler *from, float first, float second) {
    amb_pose a;
    amb_pose b;
    amb_sample_source(from, first, &a);
    amb_sample_source(from, second, &b);
    return amb_pose_gap(amb_rig_build(from->source->rig), &a, &b);
}

/* Whether the first pose lies a key on from the last, on the curve through the two before and the one after.
 */
static bool closes_a_key_later(const amb_sampler *from, amble_span span, float key, float gap) {
    amb_pose poses[4];
    const float times[4] = {span.to - key, span.to, span.from, span.from + key};
    for (size_t i = 0; i < 4; i++) {
        amb_sample_source(from, times[i], &poses[i]);
    }
    amb_pose_mix(&poses[0], &poses[3], 0.5f);
    amb_pose_mix(&poses[1], &poses[2], 0.5f);
    float steps = gap_between(from, times[0], times[1]) + gap_between(from, times[2], times[3]);
    return gap > 0.3f * steps && gap < 0.75f * steps &&
           amb_pose_gap(amb_rig_build(from->source->rig), &poses[0], &poses[1]) < 0.5f * gap;
}

amb_lap amb_find_lap(const amb_sampler *from, amble_span span) {
    const amble_source *source = from->source;
    const amb_lap open = {.span = span, .rate = AMB_BAKE_RATE};
    const amble_track *track = busiest_track(source->clip);
    if (source->kind == AMBLE_KIND_TAKE || source->skip_count > 0 ||
        (span.to - span.from > longest_lap && source->loop != 1)) {
        return open;
    }
    float key = source->rate / AMB_BAKE_RATE;
    if (track && track->key_count > 1) {
        float first = track->times[0];
        float apart = (track->times[track->key_count - 1] - first) / (float)(track->key_count - 1);
        span.from =
            first > span.from && first < 2 * key + apart ? first : span.from; /* keys that begin at frame 1 */
        key = apart > key && apart < source->rate / sparsest_keys ? apart : key;
    }
    if (span.to - span.from < 2 * key) {
        return (amb_lap){.span = open.span,
                         .rate = AMB_BAKE_RATE,
                         .closes = gap_between(from, span.from, span.to) < same_pose};
    }
    float gap = gap_between(from, span.from, span.to);
    float step = gap_between(from, span.from, span.from + key);
    bool calibrates =
        step > least_cut && step > 3 * gap_between(from, span.from + 3 * key, span.from + 4 * key);
    bool closes = gap < amb_max(same_pose, same_share * step) && !calibrates;
    bool meant = source->loop == 1 || source->kind == AMBLE_KIND_GAIT || source->kind == AMBLE_KIND_IDLE;
    bool lacks_last = !closes && (meant || amb_read_words(source->name).gait != AMBLE_FIND) && !from->dense &&
                      span.to - span.from < longest_lap / 8 && closes_a_key_later(from, span, key, gap);
    if (!closes && !lacks_last && !meant) {
        return open;
    }
    float frames = (float)amb_round((span.to - span.from) / key);
    float rate = frames * source->rate / (span.to - span.from);
    span.to += lacks_last ? source->rate / rate : 0;
    return (amb_lap){span, rate, true, lacks_last};
}
