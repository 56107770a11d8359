/* Acclaim's motion file: numbered frames, each with a line for every bone that moves. */
#include "asf.h"

#include <dirent.h>
#include <string.h>

/* An AMC states no rate. This is that of nearly all of the CMU library, where most come from. */
enum { USUAL_FRAMES_PER_SECOND = 120 };

/* The stem of the skeleton in a header such as "#!OML:ASF H:\Session 1\subject.ASF". */
static amb_word stated_stem(const char *text) {
    const char *header = strstr(text, "OML:ASF");
    if (!header) {
        return amb_word_of("");
    }
    amb_scanner scanner = {header + strlen("OML:ASF"), 1, ""};
    amb_word stem = amb_scan_phrase(&scanner);
    size_t start = stem.length;
    while (start > 0 && !strchr("/\\", stem.start[start - 1])) {
        start--;
    }
    size_t extension = strlen(".asf");
    return (amb_word){stem.start + start,
                      stem.length - start > extension ? stem.length - start - extension : 0};
}

/* How well an ASF's stem fits the motion: the longer the start that it shares with the motion's name,
 * up to a separator, the better; then the one that the header names; then any. */
static size_t fit(amb_word stem, const char *motion_name, amb_word stated) {
    if (stem.length <= strlen(motion_name) && strchr("_-. ", motion_name[stem.length]) &&
        amb_words_match(stem, (amb_word){motion_name, stem.length})) {
        return 2 + stem.length;
    }
    return amb_words_match(stem, stated) ? 2 : 1;
}

static const char *find_skeleton(amb_reader *reader, const char *text) {
    const char *folder = amb_reader_require(reader, amb_path_folder(&reader->scratch, reader->path));
    DIR *listing = folder ? opendir(folder) : NULL;
    amb_word stated = stated_stem(text);
    const char *best = NULL;
    size_t best_fit = 0;
    bool tied = false;
    for (const struct dirent *entry = listing ? readdir(listing) : NULL; entry; entry = readdir(listing)) {
        const char *extension = amb_path_extension(entry->d_name);
        if (entry->d_name[0] == '.' || !amb_word_is(amb_word_of(extension), ".asf")) {
            continue;
        }
        amb_word stem = {entry->d_name, (size_t)(extension - entry->d_name)};
        size_t its_fit = fit(stem, amb_path_name(reader->path), stated);
        if (its_fit >= best_fit) {
            tied = its_fit == best_fit;
            best_fit = its_fit;
            best = amb_reader_require(reader, amb_path_join(&reader->scratch, folder, entry->d_name));
        }
    }
    if (listing) {
        (void)closedir(listing);
    }
    if (!best || tied) {
        amb_reader_fail(
            reader, AMBLE_ERROR_NOT_FOUND,
            "an AMC needs its skeleton, and %s; put it there with the same name, or give its path as "
            "\"skeleton\".",
            tied ? "several .asf files beside it fit equally" : "there is no .asf file beside it");
        return NULL;
    }
    if (best_fit == 1) {
        amb_reader_warn(reader, "The skeleton is taken to be %s, the only one in the folder.",
                        amb_path_name(best));
    }
    return best;
}

static bool read_skeleton(amb_capture *amc, const char *path) {
    amb_reader *reader = amc->reader;
    amb_bytes bytes;
    if (!path || !amb_reader_load(reader, path, &bytes)) {
        return false;
    }
    const char *motion_path = reader->path;
    reader->path = path;
    const char *text = amb_reader_require(reader, amb_decode_text(&reader->scratch, bytes));
    bool ok = text && amb_asf_parse(amc, text);
    reader->path = motion_path;
    return ok;
}

/* What is known of the frames so far. */
typedef struct progress {
    float *row;
    double number;           /* of the frame being read */
    size_t values, expected; /* numbers in that frame, and in the first */
    size_t last_bone;
    bool fully_specified; /* otherwise a bone that is left out holds its last value */
} progress;

static void read_keyword(amb_capture *amc, progress *frames, amb_word keyword) {
    if (amb_word_is(keyword, ":RADIANS") || amb_word_is(keyword, ":DEGREES")) {
        amc->radians = amb_word_is(keyword, ":RADIANS");
    }
    frames->fully_specified = frames->fully_specified || amb_word_is(keyword, ":FULLY-SPECIFIED");
    (void)amb_scan_phrase(&amc->scanner);
}

static bool is_short(const progress *frames) {
    return frames->fully_specified && frames->values < frames->expected;
}

static void start_frame(amb_capture *amc, progress *frames, double number) {
    if (is_short(frames)) {
        amb_reader_fail(amc->reader, AMBLE_ERROR_FORMAT,
                        "line %d: frame %.0f lacks bones that the first has.", amc->scanner.line,
                        frames->number);
    }
    if (frames->row && number != frames->number + 1) {
        amb_reader_warn(amc->reader,
                        "Frames are not numbered one after another; they are played as they come.");
    }
    frames->expected = amc->row_count == 1 ? frames->values : frames->expected;
    frames->number = number;
    frames->values = 0;
    frames->row = amb_capture_add_row(amc);
}

static void read_bone(amb_capture *amc, progress *frames, amb_word name) {
    int32_t found = frames->row ? amb_asf_find(amc, name, frames->last_bone) : -1;
    if (found < 0) {
        amb_capture_expected(amc, frames->row ? "a bone of the ASF skeleton" : "the number of a frame", name);
        return;
    }
    frames->last_bone = (size_t)found;
    const amb_capture_joint *bone = &amc->joints[found];
    for (size_t i = 0; i < bone->column_count; i++) {
        amb_word word = amb_scan_in_line(&amc->scanner);
        double number = 0;
        if (!amb_word_number(word, &number)) {
            amb_capture_expected(amc, "a number for each of the bone's freedoms", word);
            return;
        }
        frames->row[bone->first_column + i] = (float)number;
    }
    if (amb_scan_line_ended(amc->scanner)) {
        frames->values += bone->column_count;
    } else {
        amb_capture_expected(amc, "no more numbers than the ASF gives the bone", amb_scan(&amc->scanner));
    }
}

static bool read_frames(amb_capture *amc) {
    amb_reader *reader = amc->reader;
    progress frames = {0};
    while (amb_reader_ok(reader) && !amb_scan_ended(amc->scanner)) {
        amb_word word = amb_scan(&amc->scanner);
        double number = 0;
        if (*word.start == ':') {
            read_keyword(amc, &frames, word);
        } else if (amb_word_number(word, &number) && amb_scan_line_ended(amc->scanner)) {
            start_frame(amc, &frames, number);
        } else {
            read_bone(amc, &frames, word);
        }
    }
    bool broke_off = !amb_reader_ok(reader) && *amc->scanner.at == '\0';
    if (amc->row_count > 1 && (broke_off || (amb_reader_ok(reader) && is_short(&frames)))) {
        amb_reader_fail(reader, AMBLE_ERROR_FORMAT, "line %d: the file is cut short.", amc->scanner.line);
        amb_reader_forgive(reader, "The last frame was left out.");
        amc->row_count--;
    } else if (amc->row_count <= 1 && frames.values < amc->row_length) {
        amb_capture_expected(amc, "a whole frame", amb_word_of(""));
    }
    return amb_reader_ok(reader);
}

bool amb_read_amc(amb_reader *reader, const char *text) {
    amb_capture amc = {.reader = reader};
    if (!read_skeleton(&amc, reader->desc.skeleton ? reader->desc.skeleton : find_skeleton(reader, text))) {
        return false;
    }
    amc.scanner = (amb_scanner){text, 1, ""};
    return read_frames(&amc) && amb_capture_finish(&amc, USUAL_FRAMES_PER_SECOND);
}
