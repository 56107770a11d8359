#include "program_support.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { TAKE_HZ = 30 };

static const double pi = 3.14159265358979;
static const double leg_bone = 44, ankle_height = 8, hip_drop = 5; /* centimetres */
static const double stand_seconds = 2, cycle_seconds = 1, stance_share = 0.6;

typedef struct bone {
    const char *name;
    double x, y, z;
} bone;

/* Nested joints, of which the last is an end site. */
static void write_chain(FILE *file, const char *side, const bone *bones, size_t count, bool folded) {
    double mirror = strcmp(side, "Right") == 0 ? -1 : 1;
    for (size_t i = 0; i < count; i++) {
        bool last = i + 1 == count;
        double turn = folded && i > 0 ? -1 : 1;
        fprintf(file, "%s %s%s\n{\nOFFSET %g %g %g\n%s", last ? "End" : "JOINT", last ? "" : side,
                bones[i].name, bones[i].x * mirror, bones[i].y * turn, bones[i].z * turn,
                last ? "" : "CHANNELS 3 Zrotation Xrotation Yrotation\n");
    }
    for (size_t i = 0; i < count; i++) {
        fputs("}\n", file);
    }
}

static void write_hierarchy(FILE *file, take_form form) {
    const bone leg[] = {{"UpLeg", 9, -hip_drop, 0},
                        {"Leg", 0, -leg_bone, 0},
                        {"Foot", 0, -leg_bone, 0},
                        {"ToeBase", 0, -6, 13},
                        {"Site", 0, 0, 6}};
    const bone arm[] = {{"Shoulder", 4, 18, 0},
                        {"Arm", 14, 0, 0},
                        {"ForeArm", 28, 0, 0},
                        {"Hand", 25, 0, 0},
                        {"Site", 15, 0, 0}};
    const bone neck[] = {{"Neck", 0, 24, 0}, {"Head", 0, 10, 0}, {"Site", 0, 18, 0}};
    fprintf(file, "HIERARCHY\nROOT %s\n{\nOFFSET %g 0 0\n", form.hips ? form.hips : "Hips",
            (double)form.start);
    fputs("CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n", file);
    write_chain(file, "Left", leg, COUNT_OF(leg), form.folded);
    write_chain(file, "Right", leg, COUNT_OF(leg), form.folded);
    fputs("JOINT Spine\n{\nOFFSET 0 10 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n"
          "JOINT Spine1\n{\nOFFSET 0 16 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n",
          file);
    write_chain(file, "Left", arm, COUNT_OF(arm), false);
    write_chain(file, "Right", arm, COUNT_OF(arm), false);
    write_chain(file, "", neck, COUNT_OF(neck), false);
    fputs("}\n}\n}\n", file);
}

static double hips_travel(double seconds) {
    return 100 * take_speed * fmax(seconds - stand_seconds, 0);
}

/* Puts the ankle on its footprint, or on the arc to the next, and solves the knee for it. */
static void write_leg(FILE *file, double seconds, double lag, double hip_height, bool folded) {
    double cycles = fmax((seconds - stand_seconds) / cycle_seconds - lag, 0), whole = floor(cycles);
    double swing = fmin((cycles - whole) / (1 - stance_share), 1);
    double lead = (lag + 1 - stance_share / 2) * cycle_seconds + stand_seconds;
    double from = whole > 0 ? hips_travel(lead + (whole - 1) * cycle_seconds) : 0;
    double to = hips_travel(lead + whole * cycle_seconds);
    double ahead = from + (to - from) * (1 - cos(pi * swing)) / 2 - hips_travel(seconds);
    double below = hip_height - ankle_height - 10 * sin(pi * swing);
    double bend = acos(fmin(hypot(ahead, below) / (2 * leg_bone), 1)) * 180 / pi;
    double thigh = -atan2(ahead, below) * 180 / pi - bend;
    fprintf(file, " 0 %.4f 0 0 %.4f 0 0 %.4f 0 0 0 0", thigh + (folded ? 180 : 0), 2 * bend,
            -thigh - 2 * bend);
}

static void write_frame(FILE *file, double seconds, take_form form) {
    double walking = fmin(fmax(seconds - stand_seconds + 0.3, 0) / 0.3, 1);
    double hip_height = ankle_height + 2 * leg_bone - 0.3 - 8 * walking;
    double swing = 20 * sin(2 * pi * fmax(seconds - stand_seconds, 0) / cycle_seconds);
    fprintf(file, "%g %.4f %.4f 0 0 0", (double)form.start, hip_height + hip_drop, hips_travel(seconds));
    write_leg(file, seconds, 0, hip_height, form.folded);
    write_leg(file, seconds, 0.4, hip_height, form.folded);
    fprintf(file, " 0 0 0 0 0 0 0 0 0 -78 0 %.4f 0 0 -15 0 0 0 0 0 0 78 0 %.4f 0 0 15 0 0 0 0 0 0 0 0 0\n",
            swing, swing);
}

const char *write_take(const char *name, take_form form) {
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    write_hierarchy(file, form);
    int frames = (int)take_seconds * TAKE_HZ + 1;
    fprintf(file, "MOTION\nFrames: %d\nFrame Time: %.9f\n", frames, 1.0 / TAKE_HZ);
    for (int frame = 0; frame < frames; frame++) {
        write_frame(file, (double)frame / TAKE_HZ, form);
    }
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *small_set(void) {
    const char *path = scratch_path("small.amble");
    if (!file_exists(path)) {
        assert_done(run_amble("bake", write_take("small.bvh", (take_form){0}), "-o", path));
    }
    return path;
}

const char *with_quotes(const char *text) {
    char *copy = (char *)format_text("%s", text);
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return copy;
}

const char *write_json(const char *name, const char *text) {
    return write_scratch_text(name, with_quotes(text));
}

size_t count_of_text(const char *text, const char *part) {
    size_t count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part)) {
        count++;
    }
    return count;
}

void assert_done(program_result result) {
    if (result.status != 0) {
        fail_msg("status %d: %s", result.status, result.err);
    }
}

void assert_refused(program_result result, const char *place, const char *cause) {
    const char *sentence = strstr(result.err, "amble: ");
    if (result.status != 1 || !sentence) {
        fail_msg("status %d, where \"%s\" was expected: %s", result.status, cause, result.err);
        return;
    }
    assert_contains(sentence, place);
    assert_contains(sentence, cause);
    assert_int_equal(count_of_text(sentence, "\n"), 1);
}
