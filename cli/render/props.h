/* All of a scene that is not a mesh, as shapes in metres from `origin`. */
#ifndef CLI_RENDER_PROPS_H
#define CLI_RENDER_PROPS_H

#include "scene.h"
#include "shapes.h"

typedef enum overlay {
    OVERLAY_PATH = 1,
    OVERLAY_TRAIL = 2,
    OVERLAY_CONTACTS = 4,
    OVERLAY_ALL = OVERLAY_PATH | OVERLAY_TRAIL | OVERLAY_CONTACTS
} overlay;

/* Left, then right. */
extern const color side_colors[2];

void props_floor(shapes *batch, amble_point origin, float reach);
void props_block(shapes *batch, amble_point origin, const scene_block *block);
void props_bones(shapes *batch, amble_point origin, const scene_character *character);
void props_overlays(shapes *batch, amble_point origin, const scene_character *character, unsigned overlays);

#endif
