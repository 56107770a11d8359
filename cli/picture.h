/* A labelled sheet of frames, or a moving picture, drawn with no display:
 *
 *     picture *sheet = picture_create(&options, seconds, &error);
 *     for (each moment in order, `step` seconds apart)
 *         while (picture_next_time(sheet) < now + step / 2)
 *             picture_add(sheet, &scene, now, &error);
 *     picture_write(sheet, &error);
 *     picture_destroy(sheet);
 */
#ifndef CLI_PICTURE_H
#define CLI_PICTURE_H

#include "render/scene.h"

/* Each is the text of the command-line option of its name, or null for its default. */
typedef struct picture_options {
    const char *path;      /* --picture. One that ends in .webp moves, and any other is a PNG */
    const char *from, *to; /* seconds */
    const char *frames;
    const char *every; /* seconds between frames */
    const char *columns;
    const char *camera; /* names with commas between */
    const char *cell;   /* WIDTHxHEIGHT */
    const char *each;   /* not null: every character has cells of its own */
    int32_t cast;       /* how many that is, which is no option: the command fills it in */
} picture_options;

/* The lines of --help for these options. */
extern const char picture_help[];

/* False for an option that cannot be read, with a sentence: that is bad usage. */
bool picture_check(const picture_options *options, amble_error *error);

typedef struct picture picture;

/* `seconds` is how long the motion lasts; 0 for a still pose, which is shown from all sides. Null on
 * failure. */
picture *picture_create(const picture_options *options, double seconds, amble_error *error);
void picture_destroy(picture *sheet); /* null is allowed */

/* When the next frame is wanted, from 0 to `seconds` and never falling; infinity once all are drawn. */
double picture_next_time(const picture *sheet);

/* Draws the frame that is wanted next, and labels it with `seconds` and the first character's label. */
bool picture_add(picture *sheet, const scene *moment, double seconds, amble_error *error);

/* An earlier file at the path is replaced only when the new one is whole. */
bool picture_write(picture *sheet, amble_error *error);

#endif
