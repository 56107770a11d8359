/* Curves through keyed bearings, a number at a time. */
#include "starter/repertoire.h"

#include <string.h>

static const float gathering_seconds = 0.24f; /* before a take-off, from which the body leaves its run */

typedef struct curve {
    float times[AMB_MOST_KEYS + 2], values[AMB_MOST_KEYS + 2], slopes[AMB_MOST_KEYS + 2];
    size_t count;
} curve;

static float number_of(const amb_bearing *bearing, size_t number) {
    float value = 0;
    memcpy(&value, (const char *)bearing + number * sizeof value, sizeof value);
    return value;
}

static void add_knot(curve *line, float at, float value, float slope) {
    line->times[line->count] = at;
    line->values[line->count] = value;
    line->slopes[line->count++] = slope;
}

static float chord_of(const curve *line, size_t knot) {
    return (line->values[knot + 1] - line->values[knot]) / (line->times[knot + 1] - line->times[knot]);
}

/* It is level where the number turns back or rests, so the curve never overshoots a key. */
static float slope_between(float into, float out) {
    return into * out > 0 ? 2 * into * out / (into + out) : 0;
}

static void find_slopes(curve *line) {
    for (size_t knot = 1; knot + 1 < line->count; knot++) {
        line->slopes[knot] = slope_between(chord_of(line, knot - 1), chord_of(line, knot));
    }
}

/* `knot` is where to look from, and is moved on. */
static float value_at(const curve *line, float seconds, size_t *knot) {
    while (*knot + 2 < line->count && line->times[*knot + 1] < seconds) {
        ++*knot;
    }
    size_t at = *knot;
    float span = line->times[at + 1] - line->times[at];
    float share = (seconds - line->times[at]) / span;
    return amb_lerp(line->values[at], line->values[at + 1], amb_smoothstep(0, 1, share)) +
           span * share * (1 - share) * (line->slopes[at] * (1 - share) - line->slopes[at + 1] * share);
}

void amb_keys_sample(const float *keys, size_t key_count, size_t width, float seconds, float *between) {
    /* The two keys on either side of the moment are all that shape the curve there. */
    size_t next = 1;
    while (next + 1 < key_count && keys[next * width] < seconds) {
        next++;
    }
    between[0] = amb_min(seconds, keys[(key_count - 1) * width]);
    for (size_t number = 1; number < width; number++) {
        curve line = {0};
        for (size_t key = next < 2 ? 0 : next - 2; key < key_count && key < next + 2; key++) {
            add_knot(&line, keys[key * width], keys[key * width + number], 0);
        }
        find_slopes(&line);
        size_t knot = 0;
        between[number] = value_at(&line, between[0], &knot);
    }
}

/* Writes one number of the frames that lie along it. */
static void draw(curve *line, size_t number, float tick, int32_t count, amb_bearing *frames) {
    find_slopes(line);
    size_t knot = 0;
    for (int32_t frame = 0; frame < count && line->count > 1; frame++) {
        float seconds = (float)frame * tick;
        float value = value_at(line, seconds, &knot);
        if (seconds >= line->times[0] && seconds <= line->times[line->count - 1] + tick / 100) {
            memcpy((char *)&frames[frame] + number * sizeof value, &value, sizeof value);
        }
    }
}

void amb_keys_draw(const amb_key *keys, size_t key_count, bool loops, float tick, int32_t count,
                   amb_bearing *frames) {
    frames[count - 1] = keys[key_count - 1].bearing;
    for (size_t number = 0; number < AMB_BEARING_FLOATS; number++) {
        curve line = {0};
        for (size_t key = 0; key < key_count; key++) {
            add_knot(&line, keys[key].at, number_of(&keys[key].bearing, number), 0);
        }
        if (loops) {
            line.slopes[0] = line.slopes[key_count - 1] =
                slope_between(chord_of(&line, key_count - 2), chord_of(&line, 0));
        }
        draw(&line, number, tick, count, frames);
    }
}

/* The run's own value at a frame, with its slope on the side that is kept. */
static void add_end(curve *line, const amb_bearing *frames, size_t number, int32_t frame, int32_t outward,
                    float tick, float more) {
    float value = number_of(&frames[frame], number);
    add_knot(line, (float)frame * tick, value + more,
             (number_of(&frames[frame + outward], number) - value) / ((float)outward * tick));
}

static bool is_pitch_of_trunk(size_t number) {
    size_t offset = number * sizeof(float);
    return offset == offsetof(amb_bearing, hips.pitch) || offset == offsetof(amb_bearing, chest.pitch) ||
           offset == offsetof(amb_bearing, head.pitch);
}

/* The swing that holds a moment. */
static const amb_footstep *step_before(const amb_walk *walk, int32_t side, float seconds) {
    const amb_footstep *step = walk->steps[side];
    while (step + 2 < walk->steps[side] + walk->step_counts[side] && step[1].lands < seconds) {
        step++;
    }
    return step;
}

float amb_keys_lay_over(const amb_sheet *sheet, size_t key_count, const amb_walk *walk, amb_bearing *frames) {
    float tick = AMB_SAMPLES_A_FRAME * walk->tick;
    float takeoff = step_before(walk, AMB_LEFT, walk->script->left_lands + tick)->lifts;
    const size_t feet = offsetof(amb_bearing, feet) / sizeof(float);
    for (size_t number = offsetof(amb_bearing, pelvis) / sizeof(float); number < AMB_BEARING_FLOATS;
         number++) {
        /* A foot is keyed only while it is off the ground. */
        float from = takeoff - gathering_seconds;
        float to = takeoff + sheet->recovers;
        if (number >= feet) {
            const amb_footstep *step = step_before(
                walk, (int32_t)((number - feet) * sizeof(float) / sizeof(amb_foot_bearing)), takeoff + tick);
            from = step->lifts;
            to = step[1].lands;
        }
        int32_t first = amb_max_int((int32_t)(from / tick), 1);
        int32_t last = amb_min_int((int32_t)(to / tick) + 1, walk->frame_count - 2);
        curve line = {0};
        add_end(&line, frames, number, first, -1, tick, 0);
        for (const amb_key *key = sheet->keys; key < sheet->keys + key_count; key++) {
            if (takeoff + key->at > from + 1.5f * tick && takeoff + key->at < to - 1.5f * tick) {
                add_knot(&line, takeoff + key->at, number_of(&key->bearing, number), 0);
            }
        }
        add_end(&line, frames, number, last, 1, tick, is_pitch_of_trunk(number) ? sheet->winding : 0);
        draw(&line, number, tick, walk->frame_count, frames);
    }
    return takeoff;
}
