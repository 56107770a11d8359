#include "pose/own.h"

#include "base/matrix.h"
#include "pose/blend.h"
#include "rig/rig.h"

static bool has_tracks(const amb_cast *cast) {
    bool has = false;
    for (size_t slot = 0; slot < AMB_SLOTS; slot++) {
        has = has || (cast->sets[slot] && cast->sets[slot]->has_tracks);
    }
    return has;
}

void amb_own_play_empty(amb_own_play *play, const amble_rig *rig) {
    play->rig = rig;
    play->bend = play->resting = 0;
    play->now.count = play->blend_count = play->cover_count = 0;
}

void amb_own_play_blend(amb_own_play *play, const amb_blend *blend, const amb_cast *cast) {
    if (!has_tracks(cast)) {
        return;
    }
    amb_own_blend *own = &play->blends[play->blend_count];
    for (size_t at = 0; at < 2; at++) {
        amb_cursor from = amb_cursor_after(cast, blend->from, (float)at * AMB_BLEND_MOMENT);
        amb_cursor to = amb_cursor_after(cast, blend->to, (float)at * AMB_BLEND_MOMENT);
        amb_own_sampler_make(cast, &from, &own->from[at]);
        amb_own_sampler_make(cast, &to, &own->to[at]);
    }
    own->gap = amb_blend_gap_left(blend);
    own->speed = amb_blend_speed_carried(blend) / AMB_BLEND_MOMENT;
    play->blend_count += own->gap > 0 && own->from->count + own->to->count > 0;
}

void amb_own_play_start(amb_own_play *play, const amb_playback *playback, const amb_cast *cast, float bend) {
    play->bend = bend;
    if (!has_tracks(cast)) {
        return;
    }
    amb_own_sampler_make(cast, &playback->cursor, &play->now);
    for (int32_t i = playback->blend_count - 1; i >= 0; i--) {
        amb_own_play_blend(play, &playback->blends[i], cast);
    }
}

static bool is_idle(const amb_own_play *play) {
    return play->now.count + play->blend_count + play->cover_count == 0 && play->bend == 0;
}

float *amb_own_play_cover(amb_own_play *play, const amb_cast *cast, const amb_cursor *cursor) {
    if (!has_tracks(cast)) {
        return NULL;
    }
    amb_own_cover *cover = &play->covers[play->cover_count];
    *cover = (amb_own_cover){0};
    amb_own_sampler_make(cast, cursor, &cover->clip);
    if (cover->clip.count == 0 && is_idle(play)) {
        return NULL;
    }
    play->cover_count++;
    return cover->shares;
}

typedef struct difference {
    amble_vec3 rotation, translation, scale;
} difference;

static bool differ(const amb_own_blend *blend, size_t at, uint32_t key, difference *gap) {
    amb_change from;
    amb_change to;
    bool left = amb_own_sample(&blend->from[at], key, &from);
    bool entered = amb_own_sample(&blend->to[at], key, &to);
    *gap = (difference){amb_offset_between(from.rotation, to.rotation),
                        vec3_sub(from.translation, to.translation), vec3_sub(from.scale, to.scale)};
    return left || entered;
}

static amble_vec3 left_of(const amb_own_blend *blend, amble_vec3 gap, amble_vec3 later) {
    amble_vec3 change = vec3_sub(later, gap);
    /* A half turn that changes sides, or a scale that is switched, has no speed. */
    return vec3_add_scaled(vec3_scale(gap, blend->gap), change,
                           vec3_dot(change, change) < 0.01f ? blend->speed : 0);
}

static void play_joint(const amb_own_play *play, uint32_t key, amb_change *change) {
    amb_own_sample(&play->now, key, change);
    for (const amb_own_blend *blend = play->blends; blend < play->blends + play->blend_count; blend++) {
        difference gap;
        difference later;
        if (differ(blend, 0, key, &gap)) {
            differ(blend, 1, key, &later);
            change->rotation =
                amb_offset_apply(left_of(blend, gap.rotation, later.rotation), change->rotation);
            change->translation =
                vec3_add(change->translation, left_of(blend, gap.translation, later.translation));
            change->scale = vec3_add(change->scale, left_of(blend, gap.scale, later.scale));
        }
    }
    change->rotation = quat_normalize(change->rotation);
}

static amb_change change_between(const amb_change *from, const amb_change *to, float share) {
    return (amb_change){quat_nlerp(from->rotation, quat_normalize(to->rotation), share),
                        vec3_lerp(from->translation, to->translation, share),
                        vec3_lerp(from->scale, to->scale, share)};
}

static amble_transform local_of(const amb_own_play *play, const amb_own_joint *own) {
    amb_change change;
    play_joint(play, own->key, &change);
    if (play->resting > 0) {
        amb_change rest;
        amb_own_sample(&(amb_own_sampler){.count = 0}, own->key, &rest);
        change = change_between(&change, &rest, play->resting);
    }
    for (const amb_own_cover *cover = play->covers; cover < play->covers + play->cover_count; cover++) {
        float share = own->carrier < 0 ? 0 : cover->shares[own->carrier];
        if (share > 0) {
            amb_change over;
            amb_own_sample(&cover->clip, own->key, &over);
            change = change_between(&change, &over, share);
        }
    }
    return amb_own_write(play->rig, own, &change, play->bend);
}

void amb_own_play_write(const amb_own_play *play, amble_transform *joints, amble_matrix *matrices) {
    if (is_idle(play)) {
        return;
    }
    int32_t count = 0;
    const amb_own_joint *all = amb_rig_own_joints(play->rig, &count);
    const int32_t *parents = amb_rig_parents(play->rig);
    for (const amb_own_joint *own = all; own < all + count; own++) {
        amble_transform local = local_of(play, own);
        if (joints) {
            joints[own->joint] = local;
        } else {
            int32_t parent = parents[own->joint];
            amble_matrix matrix = amb_matrix_from_transform(&local);
            matrices[own->joint] = parent < 0 ? matrix : amb_matrix_mul(&matrices[parent], &matrix);
        }
    }
}

void amb_own_play_joint(const amb_own_play *play, int32_t joint, amble_transform *local) {
    int32_t count = 0;
    const amb_own_joint *all = amb_rig_own_joints(play->rig, &count);
    for (const amb_own_joint *own = all; !is_idle(play) && own < all + count; own++) {
        if (own->joint == joint) {
            *local = local_of(play, own);
        }
    }
}
