/* Reads a .amble file into a set's clips. The checksum finds damage; every number is checked as well,
 * because a checksum can be forged. */
#include "base/bits.h"
#include "base/error.h"
#include "base/hash.h"
#include "set/set.h"

#include <string.h>

static const float longest_bone = 100;   /* metres */
static const float shortest_leg = 0.01f; /* metres */
static const float largest_travel = 500; /* metres, or metres or radians a second */

typedef struct reader {
    const uint8_t *bytes;
    size_t size;
    uint64_t bit;
    const char *fault; /* the first thing found wrong */
    bool out_of_memory;
    amb_arena *arena;
    uint8_t steps[AMB_FIGURE_ROLES];
    int32_t frames_left;
} reader;

static bool require(reader *in, bool holds, const char *fault) {
    if (!holds && !in->fault) {
        in->fault = fault;
    }
    return !in->fault;
}

static void *allocate(reader *in, size_t count, size_t item_size) {
    void *memory = in->fault ? NULL : amb_allocate(in->arena, count, item_size);
    in->out_of_memory = in->out_of_memory || (!memory && !in->fault);
    require(in, memory != NULL, "memory");
    return memory;
}

static uint64_t bits_left(const reader *in) {
    return (uint64_t)in->size * 8 - in->bit;
}

/* The caller has made sure that they are there. */
static inline uint32_t take_bits(reader *in, uint32_t count) {
    in->bit += count;
    return amb_bits_take(in->bytes, in->size, in->bit - count, count);
}

static uint32_t read_bits(reader *in, uint32_t count) {
    return require(in, count <= bits_left(in), "its contents run past its end") ? take_bits(in, count) : 0;
}

static float read_float(reader *in, float low, float high, const char *fault) {
    uint32_t bits = read_bits(in, 32);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return require(in, value >= low && value <= high, fault) ? value : high;
}

static const char *read_text(reader *in) {
    uint32_t length = read_bits(in, 16);
    require(in, length <= AMB_LONGEST_TEXT, "a name is too long");
    char *text = allocate(in, length + 1, 1);
    for (uint32_t i = 0; text && i < length; i++) {
        text[i] = (char)read_bits(in, 8);
    }
    return text ? text : "";
}

static void read_build(reader *in, amb_build *build) {
    float floats[AMB_BUILD_FLOATS];
    for (size_t i = 0; i < AMB_BUILD_FLOATS; i++) {
        floats[i] = read_float(in, -longest_bone, longest_bone, "a bone has an absurd length");
    }
    memcpy(build, floats, sizeof *build);
    require(in, build->leg >= shortest_leg, "its skeleton has no legs");
    for (size_t role = 0; role < AMB_FIGURE_ROLES; role++) {
        in->steps[role] = (uint8_t)read_bits(in, 8);
    }
}

static void read_channel(reader *in, int32_t *values, int32_t count) {
    int64_t value = 0;
    int64_t slope = 0;
    for (int32_t first = 0; first < count; first += AMB_BLOCK_FRAMES) {
        int32_t end = amb_min_int(first + AMB_BLOCK_FRAMES, count);
        uint32_t width = read_bits(in, AMB_WIDTH_BITS);
        if (!require(in,
                     width <= AMB_WIDEST_VALUE && (uint64_t)width * (uint64_t)(end - first) <= bits_left(in),
                     "a clip's frames run past its end")) {
            return;
        }
        bool in_range = true;
        for (int32_t frame = first; frame < end; frame++) {
            uint32_t folded = take_bits(in, width);
            slope += (int64_t)(folded >> 1U) ^ -(int64_t)(folded & 1U);
            value += slope;
            slope = frame == 0 ? 0 : slope;
            in_range = in_range && value >= -AMB_LARGEST_VALUE && value <= AMB_LARGEST_VALUE;
            values[frame] = (int32_t)value;
        }
        require(in, in_range, "a clip holds an absurd number");
    }
}

/* The control point for a padded frame: round the loop, or straight on from the end. */
static int32_t padded(const amb_clip *clip, const int32_t *values, int32_t frame) {
    if (frame >= 0 && frame < clip->frame_count) {
        return values[frame];
    }
    int32_t end = amb_clip_frame(clip, frame);
    return amb_clip_loops(clip) ? values[end]
                                : 2 * values[end] - values[amb_clip_frame(clip, 2 * end - frame)];
}

static void store_contacts(amb_clip *clip, const int32_t *values, int32_t side) {
    /* Backward, and twice round so that a loop's last frames see its first. */
    amb_contact next = {values[clip->frame_count - 1] == AMB_FOOT_DOWN, UINT8_MAX};
    for (int32_t i = clip->frame_count * (amb_clip_loops(clip) ? 2 : 1) - 1; i >= 0; i--) {
        uint8_t down = values[i % clip->frame_count] == AMB_FOOT_DOWN;
        next =
            (amb_contact){down, (uint8_t)(down == next.down ? amb_min_int(next.frames + 1, UINT8_MAX) : 1)};
        clip->contacts[i % clip->frame_count][side] = next;
    }
    for (int32_t at = 0; at < clip->frame_count + AMB_PADDING; at++) {
        clip->footwork[at].footwork.loose[side] =
            values[amb_clip_frame(clip, at - AMB_PADDING_BEFORE)] == AMB_FOOT_LOOSE ? 1.0f : 0.0f;
    }
}

static void store_footwork(reader *in, amb_clip *clip, const int32_t *values, int32_t channel) {
    float step = channel < AMB_CHANNEL_PELVIS ? AMB_TRAVEL_STEP : AMB_PELVIS_STEP;
    for (int32_t at = 0; at < clip->frame_count + AMB_PADDING; at++) {
        float value = (float)padded(clip, values, at - AMB_PADDING_BEFORE) * step;
        require(in, fabsf(value) <= largest_travel, "a clip travels absurdly far or fast");
        clip->footwork[at].floats[channel - AMB_CHANNEL_TRAVEL] = value;
    }
}

static void store_rotation(const reader *in, amb_clip *clip, const int32_t *values, int32_t channel) {
    bool finger = channel >= AMB_BODY_CHANNELS;
    int16_t *points = finger ? clip->fingers + (channel - AMB_BODY_CHANNELS)
                             : clip->body + (channel - AMB_CHANNEL_ROTATIONS);
    size_t width = finger ? 4 * AMB_FINGER_ROLES : 4 * AMB_BODY_ROLES;
    int32_t step = in->steps[(channel - AMB_CHANNEL_ROTATIONS) / 4];
    for (int32_t at = 0; at < clip->frame_count + AMB_PADDING; at++) {
        int32_t value = amb_clamp_int(padded(clip, values, at - AMB_PADDING_BEFORE), -INT16_MAX, INT16_MAX);
        points[(size_t)at * width] = (int16_t)amb_clamp_int(value * step, -INT16_MAX, INT16_MAX);
    }
}

static void read_frames(reader *in, amb_clip *clip) {
    bool fingers = (clip->flags & AMB_CLIP_FINGERS) != 0;
    size_t points = (size_t)clip->frame_count + AMB_PADDING;
    clip->footwork = allocate(in, points, sizeof *clip->footwork);
    clip->body = allocate(in, points, sizeof *clip->body * 4 * AMB_BODY_ROLES);
    clip->fingers = fingers ? allocate(in, points, sizeof *clip->fingers * 4 * AMB_FINGER_ROLES) : NULL;
    clip->contacts = allocate(in, points, sizeof *clip->contacts);
    int32_t *values = allocate(in, points, sizeof *values);
    for (int32_t channel = 0; values && channel < (fingers ? AMB_FIGURE_CHANNELS : AMB_BODY_CHANNELS);
         channel++) {
        read_channel(in, values, clip->frame_count);
        if (in->fault) {
            break;
        }
        if (channel < AMB_CHANNEL_TRAVEL) {
            store_contacts(clip, values, channel);
        } else if (channel < AMB_CHANNEL_ROTATIONS) {
            store_footwork(in, clip, values, channel);
        } else {
            store_rotation(in, clip, values, channel);
        }
    }
    amb_free(in->arena, values);
}

static void read_track(reader *in, const amb_clip *clip, amb_own_track *track, int32_t *values) {
    track->key = read_bits(in, 32);
    track->moves = (uint8_t)read_bits(in, 8);
    require(in,
            track->moves > 0 && track->moves <= AMB_OWN_MOVES &&
                (track == clip->tracks || track[-1].key < track->key),
            "a joint's track is out of order or of an unknown sort");
    track->width =
        (uint8_t)((track->moves & AMB_OWN_ROTATION ? 4 : 0) + (track->moves & AMB_OWN_TRANSLATION ? 3 : 0) +
                  (track->moves & AMB_OWN_SCALE ? 3 : 0));
    size_t points = (size_t)clip->frame_count + AMB_PADDING;
    track->points = allocate(in, points, track->width * sizeof *track->points);
    for (size_t channel = 0; track->points && !in->fault && channel < track->width; channel++) {
        read_channel(in, values, clip->frame_count);
        for (size_t at = 0; !in->fault && at < points; at++) {
            track->points[at * track->width + channel] = (int16_t)amb_clamp_int(
                padded(clip, values, (int32_t)at - AMB_PADDING_BEFORE), -INT16_MAX, INT16_MAX);
        }
    }
}

static void read_tracks(reader *in, amb_clip *clip) {
    clip->track_count = (int32_t)read_bits(in, 16);
    require(in, clip->track_count > 0 && (uint64_t)clip->track_count * 40 <= bits_left(in),
            "a clip has an impossible number of tracks");
    clip->tracks = allocate(in, (size_t)clip->track_count, sizeof *clip->tracks);
    int32_t *values = allocate(in, (size_t)clip->frame_count, sizeof *values);
    for (int32_t i = 0; clip->tracks && values && !in->fault && i < clip->track_count; i++) {
        read_track(in, clip, &clip->tracks[i], values);
    }
    amb_free(in->arena, values);
}

/* A creature has no mirror image, and no takes to be matched. */
static void read_breed(reader *in, amble_set *set) {
    set->breed = read_bits(in, 32);
    bool sound = (set->breed & 1U) != 0;
    for (int32_t i = 0; !in->fault && i < set->clip_count; i++) {
        sound = sound && set->clips[i].kind != AMBLE_KIND_TAKE && amb_clip_images(&set->clips[i]) == 1;
    }
    require(in, sound, "it has bytes after its last clip that do not make it a creature's");
}

static void read_markers(reader *in, amb_clip *clip) {
    clip->marker_count = (uint8_t)read_bits(in, 8);
    clip->markers = clip->marker_count ? allocate(in, clip->marker_count, sizeof *clip->markers) : NULL;
    for (size_t i = 0; clip->markers && !in->fault && i < clip->marker_count; i++) {
        clip->markers[i].name = read_text(in);
        clip->markers[i].seconds =
            read_float(in, i ? clip->markers[i - 1].seconds : 0, amb_clip_seconds(clip),
                       "a marker is out of order or outside its clip");
    }
}

static const char **read_texts(reader *in, int32_t count) {
    const char **texts = allocate(in, (size_t)count, sizeof *texts);
    for (int32_t i = 0; texts && !in->fault && i < count; i++) {
        texts[i] = read_text(in);
    }
    return texts;
}

static void read_clip(reader *in, amble_set *set, amb_clip *clip) {
    clip->name = read_text(in);
    clip->part = (uint8_t)read_bits(in, 8);
    clip->flags = (uint8_t)read_bits(in, 8);
    clip->kind = (uint8_t)read_bits(in, 8);
    clip->gait = (uint8_t)read_bits(in, 8);
    clip->stance = (uint8_t)read_bits(in, 8);
    uint32_t frames = read_bits(in, 32);
    clip->frames_per_second = read_float(in, 1, 240, "a clip has an absurd frame rate");
    clip->reluctance = read_float(in, 0, 100, "a clip has an absurd reluctance");
    clip->rise = read_float(in, 0, largest_travel, "a clip climbs absurdly high");
    if (clip->kind == AMBLE_KIND_SEATED) {
        clip->seated.limb = (int32_t)read_bits(in, 2);
        clip->seated.reach = read_float(in, 0, largest_travel, "a move has an absurd reach");
        clip->seated.trunk = read_float(in, 0, 1, "a move has an absurd share of the trunk");
    }
    require(in,
            clip->part < set->part_count && clip->flags <= AMB_CLIP_FLAGS && clip->kind < AMBLE_KIND_COUNT &&
                clip->gait < AMBLE_GAIT_COUNT && clip->stance < set->stance_count,
            "a clip has an unknown part, flag, kind, gait or stance");
    /* Even frames that never change take some bits, so a small file cannot ask for much memory. */
    uint64_t most_frames = (bits_left(in) / AMB_BODY_CHANNELS / AMB_WIDTH_BITS) * AMB_BLOCK_FRAMES;
    if (require(in, frames >= 2 && frames <= (uint32_t)in->frames_left && frames <= most_frames,
                "a clip has an impossible number of frames")) {
        clip->frame_count = (int32_t)frames;
        in->frames_left -= clip->frame_count;
        read_markers(in, clip);
        read_frames(in, clip);
    }
    if (!in->fault && (clip->flags & AMB_CLIP_TRACKS)) {
        read_tracks(in, clip);
        set->has_tracks = true;
    }
}

static void read_contents(reader *in, amble_set *set) {
    read_build(in, &set->build);
    set->part_count = (int32_t)read_bits(in, 8);
    require(in, set->part_count >= AMBLE_GAIT_COUNT && set->part_count <= AMB_MOST_PARTS,
            "it has an impossible number of parts");
    for (int32_t part = 0; !in->fault && part < set->part_count; part++) {
        set->parts[part] = read_text(in);
    }
    set->credit_count = (int32_t)read_bits(in, 16);
    set->credits = read_texts(in, set->credit_count);
    set->stance_count = (int32_t)read_bits(in, 8);
    set->stances = read_texts(in, set->stance_count);
    set->clip_count = (int32_t)read_bits(in, 16);
    require(in, set->clip_count > 0, "it has no clips");
    set->clips = allocate(in, (size_t)set->clip_count, sizeof *set->clips);
    for (int32_t clip = 0; set->clips && !in->fault && clip < set->clip_count; clip++) {
        read_clip(in, set, &set->clips[clip]);
    }
    if (!in->fault && bits_left(in) >= 32) {
        read_breed(in, set);
    }
    require(in, bits_left(in) < 8, "it has bytes after its last clip");
}

bool amble_is_set(const void *bytes, size_t size) {
    return bytes && size >= AMB_SET_MAGIC_SIZE && memcmp(bytes, AMB_SET_MAGIC, AMB_SET_MAGIC_SIZE) == 0;
}

amble_status amb_set_read(amble_set *set, const uint8_t *bytes, size_t size, amble_error *error) {
    if (!amble_is_set(bytes, size)) {
        return amb_fail(error, AMBLE_ERROR_FORMAT, "This is not a .amble set; make one with `amble bake`.");
    }
    if (size < AMB_SET_HEADER_SIZE) {
        return amb_fail(error, AMBLE_ERROR_FORMAT,
                        "The set is cut short at byte %zu, in its header; copy or bake it again.", size);
    }
    reader in = {.bytes = bytes,
                 .size = size,
                 .bit = AMB_SET_MAGIC_SIZE * 8ULL,
                 .arena = &set->arena,
                 .frames_left = AMB_MOST_FRAMES};
    set->version = read_bits(&in, 32);
    size_t whole_size = read_bits(&in, 32);
    set->id = read_bits(&in, 32);
    set->id |= (uint64_t)read_bits(&in, 32) << 32U;
    if (set->version != AMB_SET_VERSION) {
        return amb_fail(
            error, AMBLE_ERROR_UNSUPPORTED,
            "The set is of format version %u and this Amble reads version %d; update Amble or bake it again.",
            (unsigned)set->version, AMB_SET_VERSION);
    }
    if (whole_size != size) {
        return amb_fail(error, AMBLE_ERROR_FORMAT,
                        "The set is %s: it has %zu bytes and should have %zu; copy or bake it again.",
                        size < whole_size ? "cut short" : "too long", size, whole_size);
    }
    if (set->id != amb_hash(0, bytes + AMB_SET_HEADER_SIZE, size - AMB_SET_HEADER_SIZE)) {
        return amb_fail(error, AMBLE_ERROR_FORMAT,
                        "The set is corrupt: its checksum does not match; copy or bake it again.");
    }
    read_contents(&in, set);
    if (in.out_of_memory) {
        return amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
    }
    return in.fault
               ? amb_fail(error, AMBLE_ERROR_FORMAT, "The set is corrupt near byte %zu: %s; bake it again.",
                          (size_t)(in.bit / 8), in.fault)
               : AMBLE_OK;
}
