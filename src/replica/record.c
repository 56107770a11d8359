#include "replica/record.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/hash.h"
#include "rig/rig.h"

/* The header: the version, a tag of the rig and the sets, and a checksum of all the rest. */
enum { VERSION = 1, TAG_AT = 1, CHECKSUM_AT = 3, HEADER = 7 };

/* Steps to a second, a metre, a radian or a frame. */
static const double clock_steps = 48000, place_steps = 2048;
static const float velocity_steps = 128, frame_turn_steps = 8192, body_steps = 512, finger_steps = 16;
static const float frame_steps = 128, rate_steps = 4096, age_steps = 2048, weight_steps = 255,
                   change_steps = 16;

/* It both writes and reads, so that the two cannot part. Each call gives back the value as it will be read.
 */
typedef struct coder {
    uint8_t *written; /* null to read */
    const uint8_t *bytes;
    size_t size;
    uint64_t bit;
    bool sound;
    const amb_cast *cast;
} coder;

static uint32_t code_bits(coder *stream, uint32_t value, uint32_t count) {
    stream->sound = stream->sound && stream->bit + count <= 8 * (uint64_t)stream->size;
    if (!stream->sound || count == 0) {
        return 0;
    }
    value &= (uint32_t)((1ULL << count) - 1);
    if (stream->written) {
        amb_bits_put(stream->written, stream->bit, value);
    } else {
        value = amb_bits_take(stream->bytes, stream->size, stream->bit, count);
    }
    stream->bit += count;
    return value;
}

static uint32_t width_of(uint64_t value) {
    uint32_t width = 0;
    for (; value; value >>= 1U) {
        width++;
    }
    return width;
}

/* From 0 to `most`. */
static uint32_t code_up_to(coder *stream, int32_t value, int32_t most) {
    uint32_t coded = code_bits(stream, (uint32_t)amb_clamp_int(value, 0, most), width_of((uint64_t)most));
    stream->sound = stream->sound && coded <= (uint32_t)most;
    return stream->sound ? coded : 0;
}

static float code_within(coder *stream, float value, float steps, float least, float most) {
    int32_t first = amb_round(least * steps);
    uint32_t coded = code_up_to(stream, amb_round(amb_clamp(value, least, most) * steps) - first,
                                amb_round(most * steps) - first);
    return (float)(first + (int32_t)coded) / steps;
}

/* Of any size up to `most`, after its width. */
static double code_number(coder *stream, double value, double steps, double most) {
    double size = fabs(value) < most ? fabs(value) : most;
    uint64_t whole = (uint64_t)floor(size * steps + 0.5);
    uint32_t width =
        code_up_to(stream, (int32_t)width_of(whole), (int32_t)width_of((uint64_t)(most * steps) + 1));
    bool negative = width && code_bits(stream, value < 0, 1);
    uint64_t low = code_bits(stream, (uint32_t)whole, width < 32 ? width : 32);
    uint64_t high = code_bits(stream, (uint32_t)(whole >> 32U), width < 32 ? 0 : width - 32);
    size = (double)(high << 32U | low) / steps;
    size = size < most ? size : most;
    return negative ? -size : size;
}

static amble_vec3 code_vector(coder *stream, amble_vec3 vector, float steps, float most) {
    vector.x = (float)code_number(stream, (double)vector.x, (double)steps, (double)most);
    vector.y = (float)code_number(stream, (double)vector.y, (double)steps, (double)most);
    vector.z = (float)code_number(stream, (double)vector.z, (double)steps, (double)most);
    return vector;
}

/* As its difference from a rotation that both ends know, in one of four widths. */
static amble_quat code_turn(coder *stream, amble_quat turn, amble_quat known, float steps,
                            const uint32_t widths[4]) {
    amble_vec3 off =
        stream->written ? vec3_scale(amb_quat_to_vector(quat_relative(known, turn)), steps) : VEC3_ZERO;
    int32_t parts[3] = {amb_round(off.x), amb_round(off.y), amb_round(off.z)};
    int32_t most = amb_round(amb_max(fabsf(off.x), amb_max(fabsf(off.y), fabsf(off.z))));
    uint32_t choice = most > 0;
    while (choice > 0 && choice < 3 && most >= (int32_t)(1U << widths[choice]) / 2) {
        choice++;
    }
    uint32_t width = widths[code_bits(stream, choice, 2)];
    int32_t half = (int32_t)(1U << width) / 2;
    for (size_t i = 0; i < 3; i++) {
        parts[i] = (int32_t)code_bits(stream, (uint32_t)(parts[i] + half), width) - half;
    }
    off = vec3_scale((amble_vec3){(float)parts[0], (float)parts[1], (float)parts[2]}, 1 / steps);
    return width ? quat_normalize(quat_mul(known, amb_quat_from_vector(off))) : known;
}

/* Null if the cast has no such clip. */
static const amb_clip *code_clip(coder *stream, uint8_t *slot, uint16_t *clip) {
    *slot = (uint8_t)code_bits(stream, *slot, 1);
    const amble_set *set = stream->cast->sets[*slot];
    stream->sound = stream->sound && set && set->clip_count > 0;
    *clip = set && stream->sound ? (uint16_t)code_up_to(stream, *clip, set->clip_count - 1) : 0;
    return set && stream->sound ? &set->clips[*clip] : NULL;
}

static void code_time(coder *stream, const amb_clip *clip, float *frame, float *rate) {
    *frame = code_within(stream, *frame, frame_steps, 0, clip ? (float)amb_clip_span(clip) : 0);
    *rate = code_within(stream, *rate, rate_steps, 1 / rate_steps, 8);
}

static void code_cursor(coder *stream, amb_cursor *cursor) {
    if (!code_bits(stream, cursor->slot < AMB_SLOT_PAIR, 1)) {
        *cursor = AMB_CURSOR_STILL;
        return;
    }
    code_time(stream, code_clip(stream, &cursor->slot, &cursor->clip), &cursor->frame, &cursor->rate);
    cursor->flags = (uint8_t)code_bits(stream, cursor->flags, 3);
    bool more = true;
    for (amb_partner *each = cursor->partners; each < cursor->partners + (AMBLE_MOST_MIXED - 1); each++) {
        more = more && code_bits(stream, each->marks && each->slot < AMB_SLOT_PAIR, 1);
        if (!more) {
            *each = (amb_partner){0};
            continue;
        }
        code_clip(stream, &each->slot, &each->clip);
        each->marks = (uint8_t)(code_bits(stream, each->marks, 8) | AMB_PARTNER_THERE);
        each->weight = code_within(stream, each->weight, weight_steps, 0, 1);
        each->change = code_within(stream, each->change, change_steps, -7.9f, 7.9f);
    }
    stream->sound = stream->sound && amb_cursor_is_sound(stream->cast, *cursor, false);
}

static void code_gesture(coder *stream, amb_gesture *gesture) {
    if (!code_bits(stream, gesture->flags && gesture->slot < AMB_SLOT_PAIR, 1)) {
        *gesture = (amb_gesture){0};
        return;
    }
    const amb_clip *clip = code_clip(stream, &gesture->slot, &gesture->clip);
    code_time(stream, clip, &gesture->frame, &gesture->rate);
    gesture->mask = (uint8_t)(AMBLE_ROLE_SPINE + code_up_to(stream, gesture->mask - AMBLE_ROLE_SPINE,
                                                            AMBLE_ROLE_RIGHT_HAND - AMBLE_ROLE_SPINE));
    gesture->flags = (uint8_t)(code_bits(stream, gesture->flags, 6) | AMB_LAYER_ON);
    float weight = code_within(stream, amb_fade_weight(gesture->fade, 0), weight_steps, 0, 1);
    gesture->fade = (amb_fade){.goal = (int16_t)amb_ease_time(weight)};
    stream->sound = stream->sound && clip && !stream->cast->creature &&
                    (!(gesture->flags & AMB_GESTURE_MIRRORED) || amb_clip_images(clip) == 2);
}

static void code_clips(coder *stream, amb_clips *clips) {
    amb_playback *playback = &clips->playback;
    code_cursor(stream, &playback->cursor);
    playback->blend_count = (int32_t)code_up_to(stream, playback->blend_count, AMB_MOST_BLENDS);
    for (amb_blend *blend = playback->blends; blend < playback->blends + playback->blend_count; blend++) {
        code_cursor(stream, &blend->from);
        code_cursor(stream, &blend->to);
        blend->age = code_within(stream, blend->age, age_steps, 0, AMB_LONGEST_BLEND - 1 / age_steps);
        blend->seconds = code_within(stream, blend->seconds, age_steps / 8, 8 / age_steps, AMB_LONGEST_BLEND);
    }
    for (size_t i = 0; i < AMB_MOST_GESTURES; i++) {
        code_gesture(stream, &clips->gestures[i]);
    }
}

static void code_frame(coder *stream, amb_record *record) {
    amb_likeness *body = &record->body;
    record->clock = code_number(stream, record->clock, clock_steps, 1e12);
    record->state = (uint8_t)code_up_to(stream, record->state, AMBLE_STATE_SEATED);
    record->gait = (uint8_t)code_up_to(stream, record->gait, AMBLE_GAIT_COUNT - 1);
    record->kind = (uint8_t)code_up_to(stream, record->kind, AMB_FRAME_SEAT);
    record->leaps = (uint8_t)code_bits(stream, record->leaps, 4);
    body->place.x = code_number(stream, body->place.x, place_steps, 9e11);
    body->place.y = code_number(stream, body->place.y, place_steps, 9e11);
    body->place.z = code_number(stream, body->place.z, place_steps, 9e11);
    record->velocity = code_vector(stream, record->velocity, velocity_steps, 255);
    body->pelvis = code_vector(stream, body->pelvis, (float)place_steps, 2000);
    body->bend = stream->cast->creature ? code_within(stream, body->bend, body_steps, -3.9f, 3.9f) : 0;
    amble_quat *frame = &body->turns[AMB_TURN_FRAME];
    *frame = amb_quat_from_vector(code_vector(stream, amb_quat_to_vector(*frame), frame_turn_steps, 3.9f));
}

static void code_record(coder *stream, amb_record *record, bool fingers) {
    static const uint32_t body_widths[] = {0, 5, 8, 12}, finger_widths[] = {0, 3, 5, 7};
    code_frame(stream, record);
    code_clips(stream, &record->clips);
    if (!stream->sound) {
        return;
    }
    amb_posed played;
    amb_clips_pose(&record->clips, stream->cast, 0, NULL, false, &played);
    const amble_quat *known = played.figure.rotations;
    amble_quat *turns = record->body.turns;
    for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
        turns[role] = code_turn(stream, turns[role], known[role], body_steps, body_widths);
    }
    for (size_t first = AMB_BODY_ROLES; first < AMB_FIGURE_ROLES; first += AMB_HAND_ROLES) {
        bool differs = false;
        for (size_t role = first; fingers && role < first + AMB_HAND_ROLES; role++) {
            differs = differs ||
                      fabsf(quat_dot(turns[role], known[role])) < 1 - 1 / (32 * finger_steps * finger_steps);
        }
        differs = code_bits(stream, differs, 1);
        for (size_t role = first; role < first + AMB_HAND_ROLES; role++) {
            turns[role] = differs ? code_turn(stream, turns[role], known[role], finger_steps, finger_widths)
                                  : known[role];
        }
    }
    turns[AMB_TURN_FACING] =
        code_turn(stream, turns[AMB_TURN_FACING], turns[AMB_TURN_FRAME], body_steps, body_widths);
    turns[AMB_TURN_GAZE] =
        code_turn(stream, turns[AMB_TURN_GAZE], QUAT_IDENTITY, body_steps / 4, body_widths);
}

static uint16_t tag_of(const amb_cast *cast) {
    uint64_t ids[1 + AMB_SLOT_PAIR] = {amb_rig_id(cast->rig)};
    for (size_t slot = 0; slot < AMB_SLOT_PAIR; slot++) {
        ids[1 + slot] = cast->sets[slot] ? cast->sets[slot]->id : 0;
    }
    return (uint16_t)amb_hash(0, ids, sizeof ids);
}

static uint32_t checksum_of(const uint8_t *bytes, size_t size) {
    return (uint32_t)amb_hash(amb_hash(0, bytes, CHECKSUM_AT), bytes + HEADER, size - HEADER);
}

/* The differences make up for what it leaves out. The oldest blend goes first; and last the fingers, without
 * which any record fits. */
static void leave_out(amb_clips *clips, bool *fingers) {
    amb_playback *playback = &clips->playback;
    if (playback->blend_count > 0) {
        playback->blend_count--;
        memmove(playback->blends, playback->blends + 1,
                (size_t)playback->blend_count * sizeof *playback->blends);
    } else {
        *fingers = *fingers && playback->cursor.slot != AMB_SLOT_NONE;
        *clips = (amb_clips){.playback.cursor = AMB_CURSOR_STILL};
    }
}

size_t amb_record_write(const amb_record *record, const amb_cast *cast, bool fingers, uint8_t *bytes) {
    uint8_t room[AMBLE_MOST_RECORD + sizeof(uint64_t)] = {VERSION};
    coder stream = {0};
    for (amb_clips clips = record->clips; !stream.sound; leave_out(&clips, &fingers)) {
        amb_record tried = *record;
        tried.clips = clips;
        stream = (coder){room, room, AMBLE_MOST_RECORD, 8 * (uint64_t)HEADER, true, cast};
        code_record(&stream, &tried, fingers);
    }
    size_t size = (size_t)((stream.bit + 7) / 8);
    uint16_t tag = tag_of(cast);
    memcpy(room + TAG_AT, &tag, sizeof tag);
    uint32_t checksum = checksum_of(room, size);
    memcpy(room + CHECKSUM_AT, &checksum, sizeof checksum);
    memcpy(bytes, room, size);
    return size;
}

amble_status amb_record_read(const uint8_t *bytes, size_t size, const amb_cast *cast, amb_record *record,
                             amble_error *error) {
    *record = (amb_record){.body.turns[AMB_TURN_FRAME] = QUAT_IDENTITY};
    if (size <= HEADER || size > AMBLE_MOST_RECORD ||
        amb_bits_take(bytes, size, 8 * (uint64_t)CHECKSUM_AT, 32) != checksum_of(bytes, size)) {
        return amb_fail(error, AMBLE_ERROR_FORMAT,
                        "This is not a record of Amble's, or it is damaged or not of this size.");
    }
    if (bytes[0] != VERSION) {
        return amb_fail(error, AMBLE_ERROR_UNSUPPORTED,
                        "The record is of version %d and this Amble reads version %d.", bytes[0], VERSION);
    }
    if (amb_bits_take(bytes, size, 8 * (uint64_t)TAG_AT, 16) != tag_of(cast)) {
        return amb_fail(error, AMBLE_ERROR_NOT_FOUND,
                        "The record is of a character with another rig, or other sets, than this replica's.");
    }
    coder stream = {NULL, bytes, size, 8 * (uint64_t)HEADER, true, cast};
    code_record(&stream, record, false);
    return stream.sound ? AMBLE_OK
                        : amb_fail(error, AMBLE_ERROR_FORMAT, "The record holds a character that cannot be.");
}

void amb_clips_pose(const amb_clips *clips, const amb_cast *cast, float seconds, amb_blend_cache *cache,
                    bool own_joints, amb_posed *posed) {
    amb_playback playback = amb_playback_before(&clips->playback, cast, -seconds);
    amb_posed_begin(posed, cast->rig);
    posed->flags |= AMB_WRITE_FINGERS;
    if (!amb_blend_rotations(&playback, cast, cache, true, &posed->figure)) {
        amb_relaxed_fingers(&posed->figure.rotations[AMB_BODY_ROLES]);
    }
    if (own_joints) {
        amb_own_play_start(&posed->own, &playback, cast, 0);
    }
    if (clips->gestures[0].flags || clips->gestures[1].flags || clips->gestures[2].flags) {
        amb_layers layers = {0};
        memcpy(layers.gestures, clips->gestures, sizeof layers.gestures);
        amb_gestures_pose(
            &(amb_layering){.layers = &layers, .cast = cast, .tick_back = -seconds, .whole = true}, 0, posed);
    }
}
