/* Biovision's BVH: a tree of joints with labelled channels, then a row of numbers for each frame. */
#include "capture.h"

#include <math.h>

/* Rows that may be missing before the file counts as cut: a count that is off by one, and a last row
 * that was not finished. */
enum { ROWS_FORGIVEN = 2 };

/* Frames a second outside which a frame time is more likely a mistake than a capture. */
enum { SLOWEST_RATE = 10, FASTEST_RATE = 1000 };

/* A frame time is written to few digits, so a rate within this share of a whole number is that
 * number. Under half the gap between 29.97 and 30. */
#define RATE_ROUNDING 0.00045

static bool expect(amb_capture *bvh, const char *keyword, const char *wanted) {
    amb_word word = amb_scan(&bvh->scanner);
    return amb_word_is(word, keyword) || amb_capture_expected(bvh, wanted, word);
}

static bool read_column(amb_capture *bvh, amb_capture_joint *joint) {
    static const char *const labels[3][3] = {{"Xposition", "Yposition", "Zposition"},
                                             {"Xrotation", "Yrotation", "Zrotation"},
                                             {"Xscale", "Yscale", "Zscale"}};
    amb_word word = amb_scan(&bvh->scanner);
    for (int32_t channel = 0; channel < 3; channel++) {
        for (int32_t axis = 0; axis < 3; axis++) {
            if (amb_word_is(word, labels[channel][axis])) {
                return amb_capture_add_column(bvh, joint, (amb_column){channel, axis});
            }
        }
    }
    return amb_capture_expected(bvh, "a channel such as Xposition or Zrotation", word);
}

static bool read_channels(amb_capture *bvh, amb_capture_joint *joint) {
    double count = 0;
    bool ok = amb_capture_number(bvh, &count);
    for (int32_t i = 0; ok && i < count; i++) {
        ok = read_column(bvh, joint);
    }
    return ok;
}

/* Reads from after ROOT, JOINT or End to the opening brace, and makes the new joint the open one. */
static bool open_joint(amb_capture *bvh, bool is_end, int32_t *open) {
    bvh->scanner.marks = "{"; /* a name may hold spaces and colons */
    amb_word name = amb_scan_phrase(&bvh->scanner);
    bvh->scanner.marks = "{}:";
    if (!(is_end ? amb_capture_add_end(bvh, *open) : amb_capture_add_joint(bvh, name, *open))) {
        return false;
    }
    *open = (int32_t)bvh->joint_count - 1;
    return expect(bvh, "{", "\"{\"");
}

/* Reads up to and including the word MOTION. */
static bool read_hierarchy(amb_capture *bvh) {
    int32_t open = -1;
    bool ok = expect(bvh, "HIERARCHY", "HIERARCHY");
    while (ok) {
        amb_word word = amb_scan(&bvh->scanner);
        if (open < 0 && bvh->joint_count > 0 && amb_word_is(word, "MOTION")) {
            return true;
        }
        if (amb_word_is(word, "ROOT") || amb_word_is(word, "JOINT")) {
            ok = open_joint(bvh, false, &open);
        } else if (open < 0) {
            ok = amb_capture_expected(bvh, bvh->joint_count ? "MOTION" : "ROOT", word);
        } else if (amb_word_is(word, "End") || amb_word_is(word, "EndSite")) {
            ok = open_joint(bvh, true, &open);
        } else if (amb_word_is(word, "OFFSET")) {
            ok = amb_capture_vector(bvh, &bvh->joints[open].offset);
        } else if (amb_word_is(word, "CHANNELS")) {
            ok = read_channels(bvh, &bvh->joints[open]);
        } else if (amb_word_is(word, "}")) {
            open = bvh->joints[open].parent;
        } else {
            ok = amb_capture_expected(bvh, "OFFSET, CHANNELS, JOINT, End Site or \"}\"", word);
        }
    }
    return false;
}

/* The number after a label, with or without a colon between. */
static bool read_labelled(amb_capture *bvh, const char *label, const char *wanted, double *number) {
    if (!expect(bvh, label, wanted)) {
        return false;
    }
    amb_scanner ahead = bvh->scanner;
    if (amb_word_is(amb_scan(&ahead), ":")) {
        bvh->scanner = ahead;
    }
    return amb_capture_number(bvh, number);
}

static bool read_rate(amb_capture *bvh, double *rate) {
    double seconds = 0;
    if (!expect(bvh, "Frame", "\"Frame Time:\"") ||
        !read_labelled(bvh, "Time", "\"Frame Time:\"", &seconds)) {
        return false;
    }
    if (bvh->reader->desc.frames_per_second > 0) {
        return true;
    }
    if (seconds <= 0) {
        return amb_reader_fail(
            bvh->reader, AMBLE_ERROR_FORMAT,
            "line %d: the frame time is not above 0; correct it, or give frames_per_second.",
            bvh->scanner.line);
    }
    *rate = 1 / seconds;
    double whole = floor(*rate + 0.5);
    *rate = fabs(*rate - whole) < *rate * RATE_ROUNDING ? whole : *rate;
    if (*rate < SLOWEST_RATE || *rate > FASTEST_RATE) {
        amb_reader_warn(bvh->reader,
                        "The frame time on line %d gives %.0f frames a second; if that is wrong, give "
                        "frames_per_second.",
                        bvh->scanner.line, *rate);
    }
    return true;
}

/* A row may be wrapped over lines, but it ends where a line does: so a number lost or gained is
 * caught, and does not shift every channel after it. */
static bool read_row(amb_capture *bvh) {
    float *row = amb_capture_add_row(bvh);
    int32_t first_line = 0;
    for (size_t column = 0; row && column < bvh->row_length; column++) {
        amb_word word = amb_scan(&bvh->scanner);
        first_line = column == 0 ? bvh->scanner.line : first_line;
        double number = 0;
        if (amb_word_number(word, &number)) {
            row[column] = (float)number;
        } else if (*bvh->scanner.at == '\0') {
            amb_reader_warn(bvh->reader, "The last row, on line %d, is cut short and was left out.",
                            first_line);
            bvh->row_count--;
            return true;
        } else {
            return amb_capture_expected(bvh, "a number", word);
        }
    }
    if (row && (bvh->row_length == 0 || !amb_scan_line_ended(bvh->scanner))) {
        return amb_reader_fail(bvh->reader, AMBLE_ERROR_FORMAT,
                               "line %d: the row does not have one number for each of the %zu channels.",
                               first_line ? first_line : bvh->scanner.line, bvh->row_length);
    }
    return row != NULL;
}

static bool read_motion(amb_capture *bvh, double *rate) {
    double stated = 0;
    bool ok = read_labelled(bvh, "Frames", "\"Frames:\"", &stated) && read_rate(bvh, rate);
    while (ok && !amb_scan_ended(bvh->scanner)) {
        ok = read_row(bvh);
    }
    double found = (double)bvh->row_count;
    if (ok && (found + ROWS_FORGIVEN < stated || (found == 0 && stated > 0))) {
        return amb_reader_fail(bvh->reader, AMBLE_ERROR_FORMAT,
                               "line %d: the file is cut short, with %zu of its %.0f frames.",
                               bvh->scanner.line, bvh->row_count, stated);
    }
    if (ok && found != stated) {
        amb_reader_warn(bvh->reader, "The file states %.0f frames and has %zu whole rows, which were used.",
                        stated, bvh->row_count);
    }
    return ok;
}

bool amb_read_bvh(amb_reader *reader, const char *text) {
    amb_capture bvh = {.reader = reader, .scanner = {text, 1, "{}:"}};
    reader->result->file.format = "BVH";
    double rate = 1;
    return read_hierarchy(&bvh) && read_motion(&bvh, &rate) && amb_capture_finish(&bvh, rate);
}
