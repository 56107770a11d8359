/* Compresses the takes into the bytes of a .amble file, and measures what that cost. */
#include "bake/creature.h"
#include "base/bits.h"
#include "base/hash.h"

#include <string.h>

/* Metres by which half a step in one joint's rotation may move what hangs from it. A chain of them then
 * stays well under 2 mm; each halving costs about 12 bytes a frame. */
static const float joint_tolerance = 0.00022f;
static const float shortest_lever = 0.2f; /* metres, for hands, toes and the head: their skin moves too */

typedef struct writer {
    amb_arena *arena;
    uint8_t *bytes;
    size_t capacity;
    uint64_t bit;
    bool out_of_memory;
    uint8_t steps[AMB_FIGURE_ROLES];
} writer;

static void put_bits(writer *out, uint32_t value, uint32_t count) {
    size_t at = (size_t)(out->bit / 8);
    uint8_t *bytes = out->out_of_memory
                         ? NULL
                         : amb_grow(out->arena, out->bytes, &out->capacity, at + sizeof(uint64_t), 1);
    if (!bytes) {
        out->out_of_memory = true;
        return;
    }
    out->bytes = bytes;
    amb_bits_put(bytes, out->bit, value);
    out->bit += count;
}

static void put_float(writer *out, float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    put_bits(out, bits, 32);
}

static void put_text(writer *out, const char *text) {
    put_bits(out, (uint32_t)strlen(text), 16);
    for (; *text; text++) {
        put_bits(out, (uint8_t)*text, 8);
    }
}

static void put_channel(writer *out, const int32_t *values, int32_t count, size_t apart) {
    for (int32_t first = 0; first < count; first += AMB_BLOCK_FRAMES) {
        int32_t length = amb_min_int(AMB_BLOCK_FRAMES, count - first);
        uint32_t folded[AMB_BLOCK_FRAMES];
        uint32_t width = 0;
        for (int32_t i = 0; i < length; i++) {
            int32_t frame = first + i;
            int32_t expected = frame == 0 ? 0
                                          : 2 * values[(size_t)(frame - 1) * apart] -
                                                values[(size_t)amb_max_int(frame - 2, 0) * apart];
            int32_t miss = values[(size_t)frame * apart] - expected;
            folded[i] = (uint32_t)(miss < 0 ? -2 * miss - 1 : 2 * miss);
            while (folded[i] >> width) {
                width++;
            }
        }
        put_bits(out, width, AMB_WIDTH_BITS);
        for (int32_t i = 0; i < length; i++) {
            put_bits(out, folded[i], width);
        }
    }
}

static void choose_steps(const amb_build *build, uint8_t *steps) {
    float levers[AMB_FIGURE_ROLES] = {0};
    for (int32_t role = AMB_BODY_ROLES - 1; role > 0; role--) {
        float *parent = &levers[amb_role_parents[role]];
        *parent = amb_max(*parent, levers[role] + vec3_length(build->offsets[role]));
    }
    for (size_t role = 0; role < AMB_FIGURE_ROLES; role++) {
        float step = joint_tolerance / amb_max(levers[role], shortest_lever) / AMB_ROTATION_UNIT;
        steps[role] = (uint8_t)amb_clamp_int(amb_round(step), 1, UINT8_MAX);
    }
}

static float quantize(float value, float step, float largest, int32_t *stored) {
    *stored = amb_round(amb_clamp(value, -largest, largest) / step);
    return (float)*stored * step;
}

static amble_vec3 quantize_vec3(amble_vec3 v, float step, int32_t *stored) {
    const float largest = 100;
    return (amble_vec3){quantize(v.x, step, largest, stored), quantize(v.y, step, largest, stored + 1),
                        quantize(v.z, step, largest, stored + 2)};
}

/* Fills a frame's channels, and leaves in `point` what a reader will get back. */
static void quantize_pose(const writer *out, amb_pose *point, int32_t *channels) {
    const float largest = 1.95f;
    point->pelvis = quantize_vec3(point->pelvis, AMB_PELVIS_STEP, &channels[AMB_CHANNEL_PELVIS]);
    for (size_t role = 0; role < AMB_FIGURE_ROLES; role++) {
        float step = (float)out->steps[role] * AMB_ROTATION_UNIT;
        int32_t *stored = &channels[AMB_CHANNEL_ROTATIONS + 4 * role];
        amble_quat q = point->rotations[role];
        point->rotations[role] =
            (amble_quat){quantize(q.x, step, largest, stored), quantize(q.y, step, largest, stored + 1),
                         quantize(q.z, step, largest, stored + 2), quantize(q.w, step, largest, stored + 3)};
    }
}

/* The furthest that a joint of the spline through `points` is from the take's own. */
static float worst_error(const amb_take *take, const amb_pose *points) {
    bool loop = (take->flags & AMB_CLIP_LOOP) != 0;
    float worst = 0;
    for (int32_t frame = 0; frame < take->count; frame++) {
        bool end = !loop && (frame == 0 || frame == take->count - 1);
        const amb_pose *before = &points[end ? frame : (frame + take->count - 1) % take->count];
        const amb_pose *after = &points[end ? frame : (frame + 1) % take->count];
        amb_pose played = points[frame];
        played.pelvis = vec3_lerp(played.pelvis, vec3_lerp(before->pelvis, after->pelvis, 0.5f), 1.0f / 3);
        for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
            amble_quat around = quat_add(before->rotations[role], after->rotations[role]);
            played.rotations[role] = quat_normalize(quat_add(quat_scale(played.rotations[role], 4), around));
        }
        amb_joints ours;
        amb_joints theirs;
        amb_figure_joints(&take->build, &played, &ours);
        amb_figure_joints(&take->build, &take->poses[frame], &theirs);
        for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
            worst = amb_max(worst, vec3_distance(ours.positions[role], theirs.positions[role]));
        }
    }
    return worst;
}

/* Returns the take's compression error. */
static float put_frames(writer *out, amb_take *take) {
    size_t count = (size_t)take->count;
    amb_pose *points = amb_allocate(out->arena, count, sizeof *points);
    int32_t *channels = amb_allocate(out->arena, count, AMB_FIGURE_CHANNELS * sizeof *channels);
    if (!points || !channels) {
        out->out_of_memory = true;
        return 0;
    }
    amb_kernel spline = amb_kernel_spline();
    amb_take_filter(take, &spline, points);
    for (size_t frame = 0; frame < count; frame++) {
        int32_t *row = &channels[frame * AMB_FIGURE_CHANNELS];
        row[AMB_CHANNEL_CONTACTS + AMB_LEFT] = take->down[frame][AMB_LEFT];
        row[AMB_CHANNEL_CONTACTS + AMB_RIGHT] = take->down[frame][AMB_RIGHT];
        /* The root is smooth already, so its frames serve as their own control points. */
        quantize_vec3(take->travel[frame], AMB_TRAVEL_STEP, &row[AMB_CHANNEL_TRAVEL]);
        quantize_pose(out, &points[frame], row);
    }
    for (int32_t channel = 0;
         channel < ((take->flags & AMB_CLIP_FINGERS) ? AMB_FIGURE_CHANNELS : AMB_BODY_CHANNELS); channel++) {
        put_channel(out, &channels[channel], take->count, AMB_FIGURE_CHANNELS);
    }
    float error = worst_error(take, points);
    amb_free(out->arena, channels);
    amb_free(out->arena, points);
    return error;
}

static void put_markers(writer *out, const amb_take *take) {
    float seconds = (float)(take->count - ((take->flags & AMB_CLIP_LOOP) ? 0 : 1)) / take->rate;
    /* One that was in a stretch that the bake left out goes with it. */
    const amble_marker *first = take->markers;
    int32_t count = take->marker_count;
    for (; count > 0 && first->seconds - take->start < -1 / take->rate; count--) {
        first++;
    }
    while (count > 0 && first[count - 1].seconds - take->start > seconds + 1.01f / take->rate) {
        count--;
    }
    put_bits(out, (uint32_t)count, 8);
    for (int32_t i = 0; i < count; i++) {
        put_text(out, first[i].name);
        put_float(out, amb_clamp(first[i].seconds - take->start, 0, seconds));
    }
}

static uint32_t stance_number(const amble_bake *bake, const char *stance) {
    int32_t number = 0;
    while (number < bake->stance_count && strcmp(bake->stances[number], stance) != 0) {
        number++;
    }
    return (uint32_t)number;
}

static void put_preamble(writer *out, const amble_bake *bake) {
    for (size_t i = 0; i < AMB_SET_HEADER_SIZE; i++) {
        put_bits(out, 0, 8);
    }
    float build[AMB_BUILD_FLOATS];
    memcpy(build, &bake->takes[0].build, sizeof build);
    for (size_t i = 0; i < AMB_BUILD_FLOATS; i++) {
        put_float(out, build[i]);
    }
    for (size_t role = 0; role < AMB_FIGURE_ROLES; role++) {
        put_bits(out, out->steps[role], 8);
    }
    put_bits(out, (uint32_t)bake->part_count, 8);
    for (int32_t part = 0; part < bake->part_count; part++) {
        put_text(out, bake->parts[part]);
    }
    put_bits(out, (uint32_t)bake->credit_count, 16);
    for (int32_t credit = 0; credit < bake->credit_count; credit++) {
        put_text(out, bake->credits[credit]);
    }
    put_bits(out, (uint32_t)bake->stance_count, 8);
    for (int32_t stance = 0; stance < bake->stance_count; stance++) {
        put_text(out, bake->stances[stance]);
    }
    put_bits(out, (uint32_t)bake->take_count, 16);
}

static void put_track(writer *out, const amb_baked_track *track, int32_t frames) {
    put_bits(out, track->key, 32);
    put_bits(out, track->moves, 8);
    for (size_t channel = 0; channel < AMB_OWN_CHANNELS; channel++) {
        if (track->moves & (channel < 4   ? AMB_OWN_ROTATION
                            : channel < 7 ? AMB_OWN_TRANSLATION
                                          : AMB_OWN_SCALE)) {
            put_channel(out, &track->values[channel], frames, AMB_OWN_CHANNELS);
        }
    }
}

/* Returns the take's compression error. */
static float put_clip(writer *out, const amble_bake *bake, amb_take *take) {
    amb_arena scratch = amb_arena_make(&out->arena->allocator);
    amb_baked_track *tracks = NULL;
    int32_t track_count = 0;
    out->out_of_memory = !amb_take_tracks(&scratch, take, &tracks, &track_count);
    put_text(out, take->name);
    put_bits(out, (uint32_t)take->part, 8);
    put_bits(out, take->flags | (track_count > 0 ? AMB_CLIP_TRACKS : 0U), 8);
    put_bits(out, take->kind, 8);
    put_bits(out, take->gait, 8);
    put_bits(out, stance_number(bake, take->stance), 8);
    put_bits(out, (uint32_t)take->count, 32);
    put_float(out, take->rate);
    put_float(out, take->reluctance);
    put_float(out, take->rise);
    if (take->kind == AMBLE_KIND_SEATED) {
        put_bits(out, (uint32_t)take->hints.seated.limb, 2);
        put_float(out, take->hints.seated.reach);
        put_float(out, take->hints.seated.trunk);
    }
    put_markers(out, take);
    float error = put_frames(out, take);
    if (track_count > 0) {
        put_bits(out, (uint32_t)track_count, 16);
    }
    for (int32_t i = 0; i < track_count; i++) {
        put_track(out, &tracks[i], take->count);
    }
    amb_arena_free(scratch);
    return error;
}

static void seal(uint8_t *bytes, size_t size) {
    uint32_t words[2] = {AMB_SET_VERSION, (uint32_t)size};
    uint64_t checksum = amb_hash(0, bytes + AMB_SET_HEADER_SIZE, size - AMB_SET_HEADER_SIZE);
    for (size_t i = 0; i < AMB_SET_MAGIC_SIZE; i++) {
        bytes[i] = (uint8_t)AMB_SET_MAGIC[i];
    }
    memcpy(bytes + AMB_SET_MAGIC_SIZE, words, sizeof words);
    memcpy(bytes + AMB_SET_MAGIC_SIZE + sizeof words, &checksum, sizeof checksum);
}

amble_status amb_bake_write(amble_bake *bake, amble_baked *baked, amble_error *error) {
    writer out = {.arena = &bake->arena};
    choose_steps(&bake->takes[0].build, out.steps);
    put_preamble(&out, bake);
    for (int32_t i = 0; i < bake->take_count && !out.out_of_memory; i++) {
        baked->compression_error = amb_max(baked->compression_error, put_clip(&out, bake, &bake->takes[i]));
    }
    if (amb_take_creature(bake->takes)) {
        put_bits(&out, amb_take_creature(bake->takes)->breed, 32);
    }
    if (out.out_of_memory) {
        return amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
    }
    baked->bytes = out.bytes;
    baked->byte_count = (size_t)((out.bit + 7) / 8);
    seal(out.bytes, baked->byte_count);
    return AMBLE_OK;
}
