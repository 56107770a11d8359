#include "set/mix.h"

/* A weight is a critically damped spring whose frequency is this over its arrival. One that is leaving aims
 * this far under 0, so that it gets there. */
static const float stiffness = 5;
static const float undershoot = 0.02f;
/* A clip that takes no steps must outweigh one that does this many times to lead, since the lead says when
 * feet are down. The present lead counts for more too, so that it is not swapped back and forth. */
static const float stepping_claim = 5;
static const float leading_claim = 1.2f;

static float stride_frames(const amb_clip *clip) {
    return (float)amb_clip_span(clip) / (float)clip->strides;
}

static float stride_seconds(const amb_cast *cast, amb_cursor cursor) {
    const amb_clip *clip = amb_cursor_clip(cast, cursor);
    return stride_frames(clip) / clip->frames_per_second;
}

float amb_cursor_phase(const amb_cast *cast, amb_cursor cursor) {
    const amb_clip *clip = amb_cursor_clip(cast, cursor);
    return amb_clip_confine(clip, cursor.frame - clip->mid_stances[cursor.flags & AMB_CURSOR_MIRRORED]) /
           stride_frames(clip);
}

amb_cursor amb_cursor_at_phase(const amb_cast *cast, amb_cursor cursor, float phase) {
    const amb_clip *clip = amb_cursor_clip(cast, cursor);
    cursor.frame = amb_clip_confine(clip, clip->mid_stances[cursor.flags & AMB_CURSOR_MIRRORED] +
                                              phase * stride_frames(clip));
    return cursor;
}

static amb_cursor partner_alone(amb_partner partner) {
    return (amb_cursor){
        .clip = partner.clip, .slot = partner.slot, .flags = partner.marks & AMB_PARTNER_MIRRORED};
}

static uint8_t marks_of(const amb_cast *cast, amb_cursor partner, int32_t strides_ahead) {
    int32_t strides = amb_cursor_clip(cast, partner)->strides;
    return (uint8_t)((partner.flags & AMB_PARTNER_MIRRORED) + AMB_PARTNER_THERE +
                     AMB_PARTNER_STRIDE * ((strides_ahead % strides + strides) % strides));
}

void amb_partners_follow(const amb_cast *cast, const amb_cursor *from, amb_cursor *to, float seconds) {
    /* The whole strides that the phase lost by going round. */
    int32_t lost = amb_round(amb_clamp(amb_cursor_phase(cast, *from) +
                                           seconds * from->rate / stride_seconds(cast, *from) -
                                           amb_cursor_phase(cast, *to),
                                       -1e6f, 1e6f));
    for (size_t i = 0; i + 1 < AMBLE_MOST_MIXED && to->partners[i].marks; i++) {
        amb_partner *partner = &to->partners[i];
        partner->weight = amb_clamp(partner->weight + partner->change * seconds, 0, 1);
        partner->marks = marks_of(cast, partner_alone(*partner), partner->marks / AMB_PARTNER_STRIDE + lost);
    }
}

static amb_cursor in_step(const amb_cast *cast, amb_cursor lead, amb_cursor other, float phase) {
    other = amb_cursor_at_phase(cast, other, phase);
    other.rate = lead.rate * stride_seconds(cast, other) / stride_seconds(cast, lead);
    return other;
}

void amb_mix_split(const amb_cast *cast, const amb_cursor *cursor, amb_mix *mix) {
    amb_ingredient *lead = mix->ingredients;
    *lead = (amb_ingredient){.cursor = {.frame = cursor->frame,
                                        .rate = cursor->rate,
                                        .clip = cursor->clip,
                                        .slot = cursor->slot,
                                        .flags = cursor->flags}};
    float phase = amb_cursor_is_mixed(cursor) ? amb_cursor_phase(cast, *cursor) : 0;
    float total = 0;
    for (mix->count = 1; mix->count < AMBLE_MOST_MIXED && cursor->partners[mix->count - 1].marks;
         mix->count++) {
        amb_partner partner = cursor->partners[mix->count - 1];
        int32_t ahead = partner.marks / AMB_PARTNER_STRIDE;
        mix->ingredients[mix->count] =
            (amb_ingredient){in_step(cast, lead->cursor, partner_alone(partner), phase + (float)ahead),
                             partner.weight, partner.change};
        total += partner.weight;
        lead->change -= partner.change;
    }
    lead->weight = amb_max(1 - total, 0);
    for (int32_t i = 1; total > 1 && i < mix->count; i++) {
        mix->ingredients[i].weight /= total;
    }
}

static int32_t find_lead(const amb_cast *cast, const amb_mix *mix) {
    int32_t lead = 0;
    float best = 0;
    for (int32_t i = 0; i < mix->count; i++) {
        bool steps = amb_cursor_clip(cast, mix->ingredients[i].cursor)->steps > 0;
        float claim =
            mix->ingredients[i].weight * (steps ? stepping_claim : 1) * (i == 0 ? leading_claim : 1);
        lead = claim > best ? i : lead;
        best = amb_max(claim, best);
    }
    return lead;
}

amb_cursor amb_mix_join(const amb_cast *cast, const amb_mix *mix) {
    int32_t lead = find_lead(cast, mix);
    amb_cursor first = mix->ingredients[0].cursor;
    amb_cursor joined = mix->ingredients[lead].cursor;
    if (lead > 0) {
        float phase = amb_cursor_phase(cast, first);
        joined =
            in_step(cast, first, joined, phase + (float)amb_round(amb_cursor_phase(cast, joined) - phase));
    }
    amb_partner *partner = joined.partners;
    for (int32_t i = 0; i < mix->count; i++) {
        const amb_ingredient *other = &mix->ingredients[i];
        if (i != lead) {
            int32_t ahead = amb_round(amb_cursor_phase(cast, other->cursor) - amb_cursor_phase(cast, joined));
            *partner++ = (amb_partner){other->weight, other->change, other->cursor.clip, other->cursor.slot,
                                       marks_of(cast, other->cursor, ahead)};
        }
    }
    return joined;
}

int32_t amb_mix_find(const amb_mix *mix, amb_cursor cursor) {
    for (int32_t i = 0; i < mix->count; i++) {
        if (amb_same_clip(mix->ingredients[i].cursor, cursor)) {
            return i;
        }
    }
    return -1;
}

/* Makes the mix hold what is wanted, as far as there is room, and gives each clip its goal. */
static void restock(const amb_cast *cast, amb_mix *mix, const amb_mix *wanted, float *goals) {
    amb_cursor lead = mix->ingredients[0].cursor;
    float phase = amb_cursor_phase(cast, lead);
    int32_t kept = 0;
    for (int32_t i = 0; i < mix->count; i++) {
        if (mix->ingredients[i].weight > 1e-5f || amb_mix_find(wanted, mix->ingredients[i].cursor) >= 0) {
            mix->ingredients[kept++] = mix->ingredients[i];
        }
    }
    mix->count = kept;
    int32_t lightest = 0;
    for (int32_t i = 0; i < wanted->count; i++) {
        const amb_ingredient *wish = &wanted->ingredients[i];
        if (amb_mix_find(mix, wish->cursor) < 0 && mix->count < AMBLE_MOST_MIXED && wish->weight > 0) {
            mix->ingredients[mix->count++] =
                (amb_ingredient){.cursor = in_step(cast, lead, wish->cursor, phase)};
        }
    }
    float total = 0;
    for (int32_t i = 0; i < mix->count; i++) {
        int32_t wish = amb_mix_find(wanted, mix->ingredients[i].cursor);
        goals[i] = wish >= 0 ? wanted->ingredients[wish].weight : 0;
        total += goals[i];
        lightest = mix->ingredients[i].weight < mix->ingredients[lightest].weight ? i : lightest;
    }
    /* With none of them in, the rest hold while the lightest makes room. */
    for (int32_t i = 0; i < mix->count; i++) {
        goals[i] = total > 0 ? goals[i] / total : (i == lightest ? 0 : mix->ingredients[i].weight);
    }
}

void amb_mix_toward(const amb_cast *cast, amb_cursor *cursor, const amb_mix *wanted, float arrival,
                    float seconds) {
    amb_mix mix;
    float goals[AMBLE_MOST_MIXED];
    float next[AMBLE_MOST_MIXED];
    amb_mix_split(cast, cursor, &mix);
    restock(cast, &mix, wanted, goals);
    float pull = stiffness / arrival * seconds;
    float total = 0;
    for (int32_t i = 0; i < mix.count; i++) {
        const amb_ingredient *now = &mix.ingredients[i];
        float gap = (goals[i] > 0 ? goals[i] : -undershoot) - now->weight;
        next[i] =
            amb_max(now->weight + (now->change * seconds + pull * pull * gap) / ((1 + pull) * (1 + pull)), 0);
        total += next[i];
    }
    for (int32_t i = 0; i < mix.count; i++) {
        float change = total > 0 ? next[i] / total - mix.ingredients[i].weight : 0;
        mix.ingredients[i].change = fabsf(change) < 1e-7f ? 0 : change / seconds;
    }
    *cursor = amb_mix_join(cast, &mix);
}

amb_stride amb_cursor_stride(const amb_cast *cast, amb_cursor cursor) {
    if (cursor.slot == AMB_SLOT_NONE) {
        return (amb_stride){.seconds = 1, .rate = 1};
    }
    amb_mix mix;
    amb_mix_split(cast, &cursor, &mix);
    amb_stride stride = {0};
    for (const amb_ingredient *each = mix.ingredients; each < mix.ingredients + mix.count; each++) {
        const amb_clip *clip = amb_cursor_clip(cast, each->cursor);
        float size = cast->build->leg / cast->sets[each->cursor.slot]->build.leg;
        amble_vec3 way = vec3_flat(clip->roots[clip->frame_count]);
        stride.seconds += each->weight * stride_seconds(cast, each->cursor) * sqrtf(size);
        stride.travel = vec3_add_scaled(stride.travel,
                                        (each->cursor.flags & AMB_CURSOR_MIRRORED) ? vec3_mirror(way) : way,
                                        each->weight * size / (float)clip->strides);
    }
    stride.rate = stride_seconds(cast, cursor) / stride.seconds;
    return stride;
}
