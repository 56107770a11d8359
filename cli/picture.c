#include "picture.h"

#include "base/error.h"
#include "files.h"
#include "render/display.h"
#include "render/movie.h"
#include "render/renderer.h"
#include "render/sheet.h"

#include <stb_image_write.h>
#include <string.h>

enum { CHANNELS = 3, BACKGROUND = 24 };

/* Cells narrower than these, in pixels, get the smallest letters in their label, and in their caption. */
enum { ROOMY_CELL = 260, WIDE_CELL = 560 };

/* Pixels a side: the lamp that lights in a cell's corner for each foot that is down. */
static const float lamp_size = 14;

struct picture {
    amb_arena arena;
    sheet_plan plan;
    display screen;
    renderer *painter;
    const char *path;
    movie film;
    uint8_t *pixels; /* bottom row first, as OpenGL gives them */
    int width, height;
    int drawn;         /* frames */
    float body_height; /* as first seen, so that every cell has one scale */
};

bool picture_check(const picture_options *options, amble_error *error) {
    sheet_plan plan;
    return sheet_plan_read(&plan, options, (double)INFINITY, error);
}

static bool prepare(picture *sheet, const picture_options *options, double seconds, amble_error *error) {
    const sheet_plan *plan = &sheet->plan;
    if (!sheet_plan_read(&sheet->plan, options, seconds, error)) {
        return false;
    }
    sheet->width = plan->columns * (plan->cell_width + SHEET_GUTTER) - SHEET_GUTTER;
    sheet->height = plan->rows * (plan->cell_height + SHEET_GUTTER) - SHEET_GUTTER;
    size_t size = (size_t)sheet->width * (size_t)sheet->height * CHANNELS;
    sheet->pixels = amb_allocate(&sheet->arena, size, 1);
    if (!sheet->pixels) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return false;
    }
    memset(sheet->pixels, BACKGROUND, size);
    sheet->path = options->path;
    if ((plan->moves && !movie_open(&sheet->film, sheet->width, sheet->height, error)) ||
        !display_open_offscreen(&sheet->screen, error)) {
        return false;
    }
    sheet->painter = renderer_create(error);
    return sheet->painter && renderer_resize(sheet->painter, plan->cell_width, plan->cell_height, error);
}

picture *picture_create(const picture_options *options, double seconds, amble_error *error) {
    amb_arena arena = amb_arena_make(NULL);
    picture *sheet = amb_allocate(&arena, 1, sizeof *sheet);
    if (!sheet) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return NULL;
    }
    sheet->arena = arena;
    if (!prepare(sheet, options, seconds, error)) {
        picture_destroy(sheet);
        return NULL;
    }
    return sheet;
}

void picture_destroy(picture *sheet) {
    if (sheet) {
        movie_close(&sheet->film);
        renderer_destroy(sheet->painter);
        display_close(&sheet->screen);
        amb_arena_free(sheet->arena);
    }
}

double picture_next_time(const picture *sheet) {
    return sheet->drawn < sheet->plan.frames ? sheet_frame_time(&sheet->plan, sheet->drawn)
                                             : (double)INFINITY;
}

/* The first camera's cell has the whole label, and the others only name themselves. */
static void label_cell(picture *sheet, const scene_character *character, double seconds, int shot_index) {
    const sheet_plan *plan = &sheet->plan;
    shapes *captions = renderer_captions(sheet->painter);
    char text[2 * SCENE_LABEL_SIZE];
    snprintf(text, sizeof text, "%.2f s  %s", seconds,
             shot_index == 0 ? character->label : plan->shots[shot_index]->name);
    bool named = plan->subjects && character->name;
    if (named) {
        snprintf(text, sizeof text, "%s\n%.2f s", character->name, seconds);
    }
    shapes_label(captions, 0, 0, (float)plan->cell_width, plan->cell_width < ROOMY_CELL && !named ? 1 : 1.5f,
                 text);
    for (int side = 0; side < 2; side++) {
        if (character->feet[side].down) {
            shapes_rectangle(captions, (float)side * lamp_size, (float)plan->cell_height - lamp_size,
                             lamp_size, lamp_size, side_colors[side]);
        }
    }
}

/* A moving picture has only the scenario's caption, and none of the marks on the ground. */
static unsigned annotate(picture *sheet, const scene *moment, double seconds, int shot_index) {
    const sheet_plan *plan = &sheet->plan;
    if (moment->caption && shot_index == 0) {
        float scale = plan->cell_width < WIDE_CELL ? 1 : 2;
        shapes_subtitle(renderer_captions(sheet->painter), (float)plan->cell_width,
                        (float)plan->cell_height - lamp_size, scale, moment->caption);
    }
    if (!plan->moves) {
        label_cell(sheet, &moment->characters[0], seconds, shot_index);
    }
    return plan->moves ? 0 : OVERLAY_ALL;
}

static uint8_t *cell_pixels(const picture *sheet, int cell) {
    const sheet_plan *plan = &sheet->plan;
    int left = cell % plan->columns * (plan->cell_width + SHEET_GUTTER);
    int bottom = (plan->rows - 1 - cell / plan->columns) * (plan->cell_height + SHEET_GUTTER);
    return sheet->pixels + ((size_t)bottom * (size_t)sheet->width + (size_t)left) * CHANNELS;
}

static bool draw_shots(picture *sheet, const scene *moment, double seconds, int subject, amble_error *error) {
    const sheet_plan *plan = &sheet->plan;
    const scene_character *followed = &moment->characters[0];
    framing target = framing_of(followed);
    if (sheet->drawn == 0 && subject == 0) {
        sheet->body_height = target.height;
    }
    target.height = sheet->body_height;
    for (int i = 0; i < plan->shot_count; i++) {
        camera view = shot_camera(plan->shots[i], target, followed->facing);
        if (!renderer_draw(sheet->painter, moment, &view, annotate(sheet, moment, seconds, i), error)) {
            return false;
        }
        renderer_read(sheet->painter, cell_pixels(sheet, sheet_cell(plan, sheet->drawn, i, subject)),
                      sheet->width);
    }
    return true;
}

bool picture_add(picture *sheet, const scene *moment, double seconds, amble_error *error) {
    const sheet_plan *plan = &sheet->plan;
    if (sheet->drawn == plan->frames) {
        amb_fail(error, AMBLE_ERROR_ORDER, "The picture already has all of its frames.");
        return false;
    }
    for (int subject = 0; subject < amb_max_int(plan->subjects, 1); subject++) {
        scene shown = *moment;
        shown.characters += subject;
        shown.character_count = plan->subjects ? 1 : shown.character_count;
        if (!draw_shots(sheet, &shown, seconds, subject, error)) {
            return false;
        }
    }
    double shown_at = plan->every * sheet->drawn++;
    return !plan->moves || movie_add(&sheet->film, sheet->pixels, shown_at, error);
}

static void write_bytes(void *stream, void *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, stream);
}

static bool write_png(const picture *sheet, FILE *stream, amble_error *error) {
    stbi_flip_vertically_on_write(1);
    bool made =
        stbi_write_png_to_func(write_bytes, stream, sheet->width, sheet->height, CHANNELS, sheet->pixels, 0);
    if (!made) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
    }
    return made;
}

bool picture_write(picture *sheet, amble_error *error) {
    amb_output output;
    if (amb_output_open(&output, sheet->path, error) != AMBLE_OK) {
        return false;
    }
    bool written = sheet->plan.moves
                       ? movie_write(&sheet->film, sheet->plan.every * sheet->drawn, output.stream, error)
                       : write_png(sheet, output.stream, error);
    if (!written) {
        amb_output_abandon(&output);
    }
    return written && amb_output_commit(&output, error) == AMBLE_OK;
}
