/* The ground as a level camera would see it if it were cut through at the first character. It is traced with
 * rays, a column of pixels at a time, so it shows what the physics holds and nothing can hide the feet. */
#ifndef CLI_RENDER_SECTION_H
#define CLI_RENDER_SECTION_H

#include "camera.h"
#include "shapes.h"

/* For a frame of that many pixels. The shapes are in metres from the camera's target. */
void section_add(shapes *batch, const scene *moment, const camera *view, int width, int height);

#endif
