/* Coloured triangles, gathered afresh for each frame. */
#ifndef CLI_RENDER_SHAPES_H
#define CLI_RENDER_SHAPES_H

#include "base/maths.h"
#include "base/memory.h"

/* Linear. */
typedef struct color {
    float red, green, blue, alpha;
} color;

typedef struct shape_vertex {
    amble_vec3 position, normal;
    color paint;
} shape_vertex;

/* Triangles for which the arena has no room are left out. */
typedef struct shapes {
    amb_arena *arena;
    shape_vertex *vertices;
    size_t count, capacity;
} shapes;

/* Corners go counter-clockwise. */
void shapes_triangle(shapes *batch, amble_vec3 a, amble_vec3 b, amble_vec3 c, color paint);
void shapes_quad(shapes *batch, amble_vec3 a, amble_vec3 b, amble_vec3 c, amble_vec3 d, color paint);

/* These two face along a unit normal. */
void shapes_ribbon(shapes *batch, amble_vec3 from, amble_vec3 to, amble_vec3 normal, float width,
                   color paint);
void shapes_disc(shapes *batch, amble_vec3 middle, amble_vec3 normal, float radius, color paint);

/* These are in pixels, with y down. */
void shapes_rectangle(shapes *batch, float left, float top, float width, float height, color paint);

/* Writes lines of text on a dark plate, narrowed toward `most_width`, and returns the plate's height. What is
 * not printable ASCII shows as a question mark. */
float shapes_label(shapes *batch, float left, float top, float most_width, float scale, const char *text);

/* The same, in the middle of a frame's width, with its foot at `bottom`. */
void shapes_subtitle(shapes *batch, float width, float bottom, float scale, const char *text);

#endif
