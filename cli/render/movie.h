/* A moving picture that loops, as an animated WebP. */
#ifndef CLI_RENDER_MOVIE_H
#define CLI_RENDER_MOVIE_H

#include "base/memory.h"

#include <stdio.h>

typedef struct movie {
    struct WebPAnimEncoder *encoder;
    int width, height;
} movie;

/* Whether the path asks for one. It may be null. */
bool movie_is_named(const char *path);

/* Close it even after a failure. */
bool movie_open(movie *film, int width, int height, amble_error *error);
void movie_close(movie *film);

/* Red, green and blue bytes, bottom row first, which show from `seconds` on. */
bool movie_add(movie *film, const uint8_t *pixels, double seconds, amble_error *error);

/* The last frame shows until `seconds`. */
bool movie_write(movie *film, double seconds, FILE *stream, amble_error *error);

#endif
