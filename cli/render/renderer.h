/* Draws scenes, for the window and for pictures alike. It needs an open display, and goes before it. */
#ifndef CLI_RENDER_RENDERER_H
#define CLI_RENDER_RENDERER_H

#include "camera.h"
#include "marks.h"
#include "props.h"

typedef struct renderer renderer;

/* Null on failure. */
renderer *renderer_create(amble_error *error);
void renderer_destroy(renderer *painter); /* null is allowed */

/* Sets the frame's size in pixels. Call it before the first frame. */
bool renderer_resize(renderer *painter, int width, int height, amble_error *error);

/* Shapes in pixels, which are laid over the next frame and then forgotten. */
shapes *renderer_captions(renderer *painter);

/* `overlays` is a sum of `overlay` values. */
bool renderer_draw(renderer *painter, const scene *moment, const camera *view, unsigned overlays,
                   amble_error *error);

/* Copies the frame to the window's back buffer. */
void renderer_show(const renderer *painter);

/* Copies the frame into an image of red, green and blue bytes, bottom row first. */
void renderer_read(const renderer *painter, uint8_t *pixels, int image_width);

#endif
