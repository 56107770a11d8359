#include "set/own.h"

#include "base/error.h"
#include "rig/creature.h"

void amb_own_sampler_make(const amb_cast *cast, const amb_cursor *cursor, amb_own_sampler *sampler) {
    amb_mix mix;
    amb_mix_split(cast, cursor, &mix);
    sampler->count = 0;
    for (const amb_ingredient *each = mix.ingredients; each < mix.ingredients + mix.count; each++) {
        amb_moment moment = amb_cursor_moment(cast, each->cursor);
        if (!moment.clip || moment.clip->track_count == 0 || moment.mirrored ||
            (each->cursor.flags & AMB_CURSOR_OWN_STANCE)) {
            continue;
        }
        struct amb_own_part *part = &sampler->parts[sampler->count++];
        part->clip = moment.clip;
        part->weight = each->weight;
        part->first = amb_moment_locate(moment, part->weights);
        for (size_t i = 0; i < 4; i++) {
            part->weights[i] *= each->weight * AMB_OWN_STEP;
        }
    }
}

static const amb_own_track *find_track(const amb_clip *clip, uint32_t key) {
    const amb_own_track *track = clip->tracks;
    for (int32_t count = clip->track_count; count > 1; count -= count / 2) {
        track += track[count / 2].key <= key ? count / 2 : 0;
    }
    return track->key == key ? track : NULL;
}

static float sample_channel(const struct amb_own_part *part, const amb_own_track *track, size_t channel) {
    size_t width = track->width;
    const int16_t *points = track->points + part->first * width + channel;
    return (part->weights[0] * (float)points[0] + part->weights[1] * (float)points[width]) +
           (part->weights[2] * (float)points[2 * width] + part->weights[3] * (float)points[3 * width]);
}

static amble_vec3 sample_three(const struct amb_own_part *part, const amb_own_track *track, size_t first) {
    return (amble_vec3){sample_channel(part, track, first), sample_channel(part, track, first + 1),
                        sample_channel(part, track, first + 2)};
}

bool amb_own_sample(const amb_own_sampler *sampler, uint32_t key, amb_change *change) {
    float resting = 1;
    bool moved = false;
    *change = (amb_change){0};
    for (const struct amb_own_part *part = sampler->parts; part < sampler->parts + sampler->count; part++) {
        const amb_own_track *track = find_track(part->clip, key);
        if (!track) {
            continue;
        }
        size_t channel = 0;
        moved = true;
        if (track->moves & AMB_OWN_ROTATION) {
            amble_vec3 axis = sample_three(part, track, 0);
            amble_quat turn = {axis.x, axis.y, axis.z, sample_channel(part, track, 3)};
            change->rotation = quat_add(change->rotation, quat_near(turn, change->rotation));
            resting -= part->weight;
            channel += 4;
        }
        if (track->moves & AMB_OWN_TRANSLATION) {
            change->translation = vec3_add(change->translation, sample_three(part, track, channel));
            channel += 3;
        }
        if (track->moves & AMB_OWN_SCALE) {
            change->scale = vec3_add(change->scale, sample_three(part, track, channel));
        }
    }
    change->rotation.w += change->rotation.w < 0 ? -resting : resting;
    return moved;
}

amble_status amb_set_suits(const amble_set *set, const amble_rig *rig, amble_error *error) {
    const amb_creature *creature = amb_rig_creature(rig);
    if (!set || set->breed == (creature ? creature->breed : 0)) {
        return AMBLE_OK;
    }
    if (set->breed == 0) {
        return amb_rig_need_humanoid(rig, "This set", error);
    }
    return amb_fail(error, AMBLE_ERROR_ARGUMENT,
                    "The set was baked from a creature, and plays only on that creature's skeleton; this rig "
                    "is %s.",
                    creature ? "another's, with other joints or other names" : "a humanoid");
}
