/* The floor, a character's props, and the bones of one that has no mesh, as shapes in metres from `origin`.
 */
#ifndef CLI_RENDER_PROPS_H
#define CLI_RENDER_PROPS_H

#include "scene.h"
#include "shapes.h"

/* Left, then right. */
extern const color side_colors[2];

void props_floor(shapes *batch, amble_point origin, float reach);
void props_bones(shapes *batch, amble_point origin, const scene_character *character);
void props_carried(shapes *batch, amble_point origin, const scene_kit *kit);

#endif
