#include "sheet.h"

#include "../options.h"
#include "base/maths.h"
#include "movie.h"

#include <stdio.h>
#include <string.h>

enum {
    USUAL_WIDTH = 1920, /* pixels: a sheet fits a common screen */
    USUAL_CELLS = 24,
    USUAL_COLUMNS = 6,
    STILL_COLUMNS = 4,
    SUBJECT_COLUMNS = 10,
    WIDEST_USUAL_CELL = 640,
    MOST_FRAMES = 1000,
    MOST_MOVIE_FRAMES = 100000,
    LEAST_CELL = 32,
    MOST_CELL = 4096,
    MOST_PIXELS = 100 * 1000 * 1000
};

/* A cell's height over its width. A runner needs less width than a T-pose. */
static const double moving_shape = 1.25;
static const double still_shape = 1.05;
static const double subject_shape = 1.75;
static const double movie_shape = 0.5625;

static const double movie_every = 1.0 / 30; /* seconds */

static const double most_seconds = 1e6;

/* Times that are given in decimals should land on each other. */
static const double time_slack = 1e-6;

/* In spans. Far enough that angles in the picture are nearly the body's own. */
static const float lens_distance = 2.6f;
static const float cutting_distance = 100; /* all but orthographic */

/* The sun stands this far round from the camera, so that every view is lit alike. */
static const float sun_turn = -42 * AMB_DEGREE;

static const shot shots[] = {
    {"side", true, -90, 7, 0.54f, 1.26f, false},
    {"left", true, 90, 7, 0.54f, 1.26f, false},
    {"front", true, 0, 7, 0.54f, 1.26f, false},
    {"back", true, 180, 7, 0.54f, 1.26f, false},
    {"three-quarter", true, -42, 12, 0.53f, 1.28f, false},
    {"feet", true, -90, 9, 0.27f, 0.72f, false},
    {"stairs", true, -90, 0, 0.24f, 0.9f, true},
    {"section", true, -90, 0, 0.47f, 1.4f, true},
    {"upper", true, -35, 6, 0.76f, 0.68f, false},
    {"world", false, -50, 24, 0.48f, 1.45f, false},
    {"+x", false, 90, 12, 0.53f, 1.3f, false},
    {"-x", false, -90, 12, 0.53f, 1.3f, false},
    {"+z", false, 0, 12, 0.53f, 1.3f, false},
    {"-z", false, 180, 12, 0.53f, 1.3f, false},
    {"top", false, 180, 90, 0.2f, 2, false},
    {"wide", false, -50, 30, 0.3f, 4, false},
    {"scene", false, -62, 13, 0.45f, 1.9f, false},
};

const char picture_help[] =
    "  --from SECONDS          the picture's first moment (default: the start)\n"
    "  --to SECONDS            its last (default: the end)\n"
    "  --frames COUNT          how many moments it shows (default: enough for 24 cells)\n"
    "  --every SECONDS         the time between them (default: spread evenly; 1/30 in a .webp)\n"
    "  --columns COUNT         cells in a row (default 6)\n"
    "  --cell WIDTHxHEIGHT     a cell's pixels (default: a sheet about 1920 wide)\n"
    "  --each                  a column for each character, alone, and a row for each moment\n"
    "  --camera NAME,...       a row for each. These turn with the character: side (default),\n"
    "                          left, front, back, three-quarter, feet, upper, and, with the\n"
    "                          ground cut through, stairs and section. These keep to\n"
    "                          the world's axes: world, +x, -x, +z, -z, top, wide, scene\n";

static const shot *find_shot(const char *name, size_t length) {
    for (size_t i = 0; i < sizeof shots / sizeof *shots; i++) {
        if (strlen(shots[i].name) == length && strncmp(shots[i].name, name, length) == 0) {
            return &shots[i];
        }
    }
    return NULL;
}

static bool read_shots(sheet_plan *plan, const char *names, amble_error *error) {
    for (const char *name = names;; name++) {
        size_t length = strcspn(name, ",");
        const shot *found = find_shot(name, length);
        if (!found) {
            amb_fail(error, AMBLE_ERROR_NOT_FOUND, "--camera has none named \"%.*s\"; --help lists them.",
                     (int)length, name);
            return false;
        }
        if (plan->shot_count == SHEET_MOST_SHOTS) {
            amb_fail(error, AMBLE_ERROR_LIMIT, "--camera takes at most %d names.", SHEET_MOST_SHOTS);
            return false;
        }
        plan->shots[plan->shot_count++] = found;
        name += length;
        if (!*name) {
            return true;
        }
    }
}

/* An option that is not given leaves the number alone. */
static bool read_seconds(const char *name, const char *text, double least, double *seconds,
                         amble_error *error) {
    if (text && !options_number(text, least, most_seconds, seconds)) {
        amb_fail(error, AMBLE_ERROR_RANGE, "%s takes seconds from %g to %.0f, not \"%s\".", name, least,
                 most_seconds, text);
        return false;
    }
    return true;
}

static bool is_whole(const char *text, int least, int most, int *whole) {
    double number = 0;
    if (!options_number(text, least, most, &number) || number != floor(number)) {
        return false;
    }
    *whole = (int)number;
    return true;
}

static bool read_count(const char *name, const char *text, int *count, amble_error *error) {
    if (text && !is_whole(text, 1, MOST_FRAMES, count)) {
        amb_fail(error, AMBLE_ERROR_RANGE, "%s takes a whole number from 1 to %d, not \"%s\".", name,
                 MOST_FRAMES, text);
        return false;
    }
    return true;
}

static bool read_cell(sheet_plan *plan, const char *text, amble_error *error) {
    const char *cross = strchr(text, 'x');
    char width[16] = "";
    if (cross) {
        snprintf(width, sizeof width, "%.*s", (int)(cross - text), text);
    }
    if (!cross || !is_whole(width, LEAST_CELL, MOST_CELL, &plan->cell_width) ||
        !is_whole(cross + 1, LEAST_CELL, MOST_CELL, &plan->cell_height)) {
        amb_fail(error, AMBLE_ERROR_RANGE,
                 "--cell takes a size such as 320x400, each from %d to %d, not \"%s\".", LEAST_CELL,
                 MOST_CELL, text);
        return false;
    }
    return true;
}

static int rounded_up(int count, int divisor) {
    return (count + divisor - 1) / divisor;
}

/* Settles the times once `from`, `to` and whichever of `frames` and `every` were given are in the plan. */
static bool plan_times(sheet_plan *plan, bool has_end, double seconds, amble_error *error) {
    if (plan->from > seconds + time_slack) {
        amb_fail(error, AMBLE_ERROR_RANGE, "--from %g is after the motion's end at %g s.", plan->from,
                 seconds);
        return false;
    }
    if (has_end && plan->to < plan->from) {
        amb_fail(error, AMBLE_ERROR_RANGE, "--to %g is before --from %g.", plan->to, plan->from);
        return false;
    }
    plan->to = fmin(plan->to, seconds);
    double length = fmax(plan->to - plan->from, 0);
    int columns = plan->subjects ? 1 : plan->columns ? plan->columns : USUAL_COLUMNS;
    int usual =
        columns * rounded_up(USUAL_CELLS, (plan->subjects ? plan->subjects : columns) * plan->shot_count);
    if (plan->moves && !plan->frames) {
        plan->every = plan->every > 0 ? plan->every : movie_every;
        plan->frames = (int)fmin(MOST_MOVIE_FRAMES, floor((length + time_slack) / plan->every) + 1);
    } else if (plan->every > 0) {
        int most = plan->frames ? plan->frames : has_end ? MOST_FRAMES : usual;
        plan->frames = (int)fmin(most, floor((length + time_slack) / plan->every) + 1);
    } else {
        plan->frames = length == 0 ? 1 : plan->frames ? plan->frames : usual;
        plan->every = plan->frames > 1 ? length / (plan->frames - 1) : 0;
    }
    return true;
}

static void plan_subjects(sheet_plan *plan) {
    plan->columns = amb_min_int(plan->columns ? plan->columns : SUBJECT_COLUMNS, plan->subjects);
    plan->rows =
        rounded_up(plan->subjects, plan->columns) * plan->shot_count * (plan->moves ? 1 : plan->frames);
    if (!plan->cell_width) {
        plan->cell_width =
            amb_clamp_int(USUAL_WIDTH / plan->columns - SHEET_GUTTER, LEAST_CELL, WIDEST_USUAL_CELL);
        plan->cell_height = (int)(plan->cell_width * subject_shape);
    }
}

/* A lone moment's cameras go side by side. Otherwise each has a row, in bands of `columns` moments. */
static void plan_cells(sheet_plan *plan) {
    bool still = plan->frames == 1 || plan->moves;
    int across = still ? plan->shot_count : plan->frames;
    int columns = plan->columns ? plan->columns : still ? STILL_COLUMNS : USUAL_COLUMNS;
    plan->columns = amb_min_int(columns, across);
    plan->rows = rounded_up(across, plan->columns) * (still ? 1 : plan->shot_count);
    if (!plan->cell_width) {
        plan->cell_width =
            amb_clamp_int(USUAL_WIDTH / plan->columns - SHEET_GUTTER, LEAST_CELL, WIDEST_USUAL_CELL);
        double shape = plan->moves ? movie_shape : still ? still_shape : moving_shape;
        plan->cell_height = (int)(plan->cell_width * shape);
    }
}

bool sheet_plan_read(sheet_plan *plan, const picture_options *options, double seconds, amble_error *error) {
    *plan = (sheet_plan){.moves = movie_is_named(options->path),
                         .to = most_seconds,
                         .subjects = options->each ? amb_max_int(options->cast, 1) : 0};
    const char *usual_shots =
        seconds > 0 ? (plan->moves ? "scene" : "side") : "front,three-quarter,side,back";
    if (!read_shots(plan, options->camera ? options->camera : usual_shots, error) ||
        !read_seconds("--from", options->from, 0, &plan->from, error) ||
        !read_seconds("--to", options->to, 0, &plan->to, error) ||
        !read_seconds("--every", options->every, 0.001, &plan->every, error) ||
        !read_count("--frames", options->frames, &plan->frames, error) ||
        !read_count("--columns", options->columns, &plan->columns, error) ||
        (options->cell && !read_cell(plan, options->cell, error)) ||
        !plan_times(plan, options->to != NULL, seconds, error)) {
        return false;
    }
    (plan->subjects ? plan_subjects : plan_cells)(plan);
    if ((double)plan->columns * plan->cell_width * plan->rows * plan->cell_height > MOST_PIXELS) {
        amb_fail(error, AMBLE_ERROR_LIMIT,
                 "The picture would have over %d million pixels; ask for fewer frames or a smaller --cell.",
                 MOST_PIXELS / 1000000);
        return false;
    }
    return true;
}

double sheet_frame_time(const sheet_plan *plan, int frame) {
    return fmin(plan->from + frame * plan->every, plan->to);
}

int sheet_cell(const sheet_plan *plan, int frame, int shot_index, int subject) {
    frame = plan->moves ? 0 : frame;
    if (plan->subjects) {
        return (frame * plan->shot_count + shot_index) * rounded_up(plan->subjects, plan->columns) *
                   plan->columns +
               subject;
    }
    if (plan->frames == 1 || plan->moves) {
        return shot_index;
    }
    int row = frame / plan->columns * plan->shot_count + shot_index;
    return row * plan->columns + frame % plan->columns;
}

camera shot_camera(const shot *chosen, framing target, float facing) {
    float yaw = chosen->yaw * AMB_DEGREE + (chosen->turns ? facing : 0);
    float span = chosen->span * target.height;
    return (camera){.target = point_add(target.base, (amble_vec3){0, chosen->aim * target.height, 0}),
                    .yaw = yaw,
                    .pitch = chosen->pitch * AMB_DEGREE,
                    .distance = (chosen->cuts ? cutting_distance : lens_distance) * span,
                    .span = span,
                    .sun_yaw = yaw + sun_turn,
                    .cuts = chosen->cuts};
}
