/* What is drawn on the ground about a character, in metres from `origin`. */
#ifndef CLI_RENDER_MARKS_H
#define CLI_RENDER_MARKS_H

#include "scene.h"
#include "shapes.h"

typedef enum overlay {
    OVERLAY_PATH = 1,
    OVERLAY_TRAIL = 2,
    OVERLAY_CONTACTS = 4,
    OVERLAY_ALL = OVERLAY_PATH | OVERLAY_TRAIL | OVERLAY_CONTACTS
} overlay;

/* `overlays` is a sum of `overlay` values, and `physics` may be null. */
void marks_add(shapes *batch, amble_point origin, const amble_physics *physics,
               const scene_character *character, unsigned overlays);

#endif
