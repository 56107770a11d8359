/* Writing clips. glTF wants times that start at 0 or later and always rise, unit rotations, one track a
 * channel, and at least one track a clip. */
#include "glb_writer.h"

#include "base/maths.h"

#include <string.h>

typedef struct animation {
    json_t *json;
    float delay; /* seconds added to every time, to bring the earliest up to 0 */
    /* The last track whose times were written, and their accessor, for those that share them. */
    const amble_track *timing;
    json_int_t times_accessor;
} animation;

static void add_times(amb_glb *glb, animation *clip, const amble_track *track) {
    if (clip->timing && clip->timing->times == track->times && clip->timing->key_count == track->key_count) {
        return;
    }
    size_t count = (size_t)track->key_count;
    float *times = amb_glb_borrow(glb, count, sizeof *times);
    if (!times) {
        return;
    }
    for (size_t key = 0; key < count; key++) {
        times[key] =
            amb_max(track->times[key] + clip->delay, key > 0 ? nextafterf(times[key - 1], INFINITY) : 0);
    }
    json_t *accessor = amb_glb_add_accessor(glb, times, count, 1, AMB_GLTF_FLOAT, AMB_GLB_OTHER);
    amb_glb_bound(glb, times, count, 1);
    clip->timing = track;
    clip->times_accessor = json_integer_value(accessor);
    json_decref(accessor);
    amb_free(&glb->arena, times);
}

static json_t *add_values(amb_glb *glb, const amble_track *track) {
    bool cubic = track->interpolation == AMBLE_INTERPOLATION_CUBIC;
    size_t step = cubic ? 3 : 1;
    size_t count = (size_t)track->key_count * step;
    if (track->channel != AMBLE_CHANNEL_ROTATION) {
        return amb_glb_add_accessor(glb, track->values, count, 3, AMB_GLTF_FLOAT, AMB_GLB_OTHER);
    }
    amble_quat *rotations = amb_glb_borrow(glb, count, sizeof *rotations);
    if (!rotations) {
        return NULL;
    }
    memcpy(rotations, track->values, count * sizeof *rotations);
    for (size_t i = step / 2; i < count; i += step) {
        rotations[i] = quat_normalize(rotations[i]);
        if (!cubic && i > 0) { /* for players that do not take the shortest arc themselves */
            rotations[i] = quat_near(rotations[i], rotations[i - 1]);
        }
    }
    json_t *accessor = amb_glb_add_accessor(glb, rotations, count, 4, AMB_GLTF_FLOAT, AMB_GLB_OTHER);
    amb_free(&glb->arena, rotations);
    return accessor;
}

static void add_track(amb_glb *glb, animation *clip, const amble_track *given) {
    amble_track track = *given;
    if (track.interpolation == AMBLE_INTERPOLATION_CUBIC && track.key_count == 1) {
        track.values += track.channel == AMBLE_CHANNEL_ROTATION ? 4 : 3; /* past the in-tangent */
    }
    if (track.interpolation == AMBLE_INTERPOLATION_SMOOTH || track.key_count == 1) {
        track.interpolation = AMBLE_INTERPOLATION_LINEAR;
    }
    add_times(glb, clip, given);
    json_int_t sampler = (json_int_t)json_array_size(json_object_get(clip->json, "samplers"));
    amb_glb_append(glb, clip->json, "samplers",
                   json_pack("{sIsoss}", "input", clip->times_accessor, "output", add_values(glb, &track),
                             "interpolation", amb_gltf_interpolations[track.interpolation]));
    amb_glb_append(glb, clip->json, "channels",
                   json_pack("{sIs{siss}}", "sampler", sampler, "target", "node", track.joint, "path",
                             amb_gltf_paths[track.channel]));
}

/* A glTF animation lasts as long as its keys, and a clip may outlast them. So a channel that has no
 * track, if there is one, is held at rest to the clip's end. */
static void add_length(amb_glb *glb, animation *clip, float seconds, const int32_t *last_tracks) {
    const amble_skeleton *skeleton = &glb->model->skeleton;
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++) {
        if (last_tracks[joint * 3 + AMBLE_CHANNEL_SCALE] == 0) {
            amble_vec3 scale = skeleton->rest[joint].scale;
            const float values[] = {scale.x, scale.y, scale.z};
            amble_track hold = {joint, AMBLE_CHANNEL_SCALE, AMBLE_INTERPOLATION_LINEAR, 1, &seconds, values};
            add_track(glb, clip, &hold);
            clip->timing = NULL;
            return;
        }
    }
}

static void add_clip(amb_glb *glb, const amble_clip *source) {
    /* By joint and channel, counted from 1. As in sampling, the last track of a channel wins. */
    int32_t *last_tracks =
        amb_glb_borrow(glb, (size_t)glb->model->skeleton.joint_count * 3, sizeof *last_tracks);
    if (!last_tracks) {
        return;
    }
    animation clip = {.json = amb_glb_add_named(glb, "animations", source->name)};
    float end = -INFINITY;
    for (int32_t i = 0; i < source->track_count; i++) {
        const amble_track *track = &source->tracks[i];
        last_tracks[track->joint * 3 + track->channel] = i + 1;
        clip.delay = amb_max(-track->times[0], clip.delay);
    }
    for (int32_t i = 0; i < source->track_count; i++) {
        const amble_track *track = &source->tracks[i];
        if (last_tracks[track->joint * 3 + track->channel] == i + 1) {
            add_track(glb, &clip, track);
            end = amb_max(end, track->times[track->key_count - 1]);
        }
    }
    if (end < source->seconds) {
        add_length(glb, &clip, source->seconds, last_tracks);
    }
    amb_free(&glb->arena, last_tracks);
}

void amb_glb_add_clips(amb_glb *glb) {
    for (int32_t i = 0; i < glb->model->clip_count; i++) {
        add_clip(glb, &glb->model->clips[i]);
    }
}
