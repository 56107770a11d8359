/* Naming the clips of a file, and keeping their tracks in the form that samples fastest. */
#include "reader.h"

#include "base/maths.h"
#include "text.h"

#include <string.h>

/* What exporters call a clip that nobody named, perhaps with a number after it. */
static bool is_generic(const char *name) {
    static const char *const generic[] = {"",          "take",        "animation",     "anim",
                                          "animstack", "mixamo.com",  "layer",         "baselayer",
                                          "scene",     "unreal take", "armatureaction"};
    const char *bar = strrchr(name, '|');
    amb_word word = amb_word_of(bar ? bar + 1 : name);
    while (word.length > 0 && strchr("0123456789 ._", word.start[word.length - 1])) {
        word.length--;
    }
    for (size_t i = 0; i < sizeof generic / sizeof *generic; i++) {
        if (amb_word_is(word, generic[i])) {
            return true;
        }
    }
    return false;
}

static const char *name_clip(amb_reader *reader, const char *name, int32_t index) {
    char numbered[AMB_PATH_SIZE];
    if (!name || is_generic(name)) {
        const char *stem = amb_path_name(reader->path);
        int length = (int)(amb_path_extension(reader->path) - stem);
        if (index == 0) {
            return amb_reader_keep_name(reader, stem, (size_t)length);
        }
        (void)snprintf(numbered, sizeof numbered, "%.*s_%d", length, stem, index + 1);
        name = numbered;
    }
    return amb_reader_keep_name(reader, name, strlen(name));
}

bool amb_reader_add_clip(amb_reader *reader, const char *name, size_t most_tracks) {
    amble_model *model = &reader->result->file.model;
    const char *kept = name_clip(reader, name, model->clip_count);
    reader->tracks = amb_reader_keep(reader, most_tracks, sizeof *reader->tracks);
    reader->timing = NULL;
    amble_clip *clips = amb_reader_grow(reader, &reader->result->arena, reader->clips, &reader->clip_capacity,
                                        (size_t)model->clip_count + 1, sizeof *clips);
    if (!clips) {
        return false;
    }
    clips[model->clip_count++] = (amble_clip){.name = kept, .tracks = reader->tracks};
    model->clips = reader->clips = clips;
    return true;
}

static bool same_bits(const void *a, const void *b, size_t float_count) {
    return memcmp(a, b, float_count * sizeof(float)) == 0;
}

bool amb_reader_add_track(amb_reader *reader, amble_track track) {
    amble_clip *clip = &reader->clips[reader->result->file.model.clip_count - 1];
    size_t keys = (size_t)track.key_count;
    size_t width = track.channel == AMBLE_CHANNEL_ROTATION ? 4 : 3;
    clip->seconds = amb_max(clip->seconds, track.times[keys - 1]);
    if (track.interpolation == AMBLE_INTERPOLATION_CUBIC) {
        width *= 3;
    } else if (same_bits(track.values, track.values + width, (keys - 1) * width)) {
        keys = 1; /* most channels of a baked take never change */
    }
    track.key_count = (int32_t)keys;
    track.values = amb_reader_keep_copy(reader, track.values, keys * width, sizeof(float));

    /* The sampler finds its place once for a run of tracks that point to the same times. */
    const amble_track *timing = reader->timing;
    bool shared =
        timing && timing->key_count == track.key_count && same_bits(timing->times, track.times, keys);
    track.times = shared ? timing->times : amb_reader_keep_copy(reader, track.times, keys, sizeof(float));
    if (!amb_reader_ok(reader)) {
        return false;
    }
    if (keys > 1) {
        reader->timing = &reader->tracks[clip->track_count];
    }
    reader->tracks[clip->track_count++] = track;
    return true;
}
