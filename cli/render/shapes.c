#include "shapes.h"

#include <stb_easy_font.h>

enum { DISC_SIDES = 20 };

/* In the font's own pixels. */
enum { LINE_HEIGHT = 11, LABEL_MARGIN = 3 };

/* More than any of the font's letters has. */
enum { LETTER_STROKES = 32 };

static const color plate_color = {0.004f, 0.007f, 0.014f, 0.66f};
static const color ink_color = {1, 1, 1, 1};

void shapes_triangle(shapes *batch, amble_vec3 a, amble_vec3 b, amble_vec3 c, color paint) {
    shape_vertex *vertices =
        amb_grow(batch->arena, batch->vertices, &batch->capacity, batch->count + 3, sizeof *vertices);
    if (!vertices) {
        return;
    }
    amble_vec3 normal = vec3_direction(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)), VEC3_Y);
    batch->vertices = vertices;
    vertices[batch->count++] = (shape_vertex){a, normal, paint};
    vertices[batch->count++] = (shape_vertex){b, normal, paint};
    vertices[batch->count++] = (shape_vertex){c, normal, paint};
}

void shapes_quad(shapes *batch, amble_vec3 a, amble_vec3 b, amble_vec3 c, amble_vec3 d, color paint) {
    shapes_triangle(batch, a, b, c, paint);
    shapes_triangle(batch, a, c, d, paint);
}

void shapes_ribbon(shapes *batch, amble_vec3 from, amble_vec3 to, float width, color paint) {
    amble_vec3 left = vec3_scale(vec3_direction(vec3_cross(VEC3_Y, vec3_sub(to, from)), VEC3_X), width / 2);
    shapes_quad(batch, vec3_sub(from, left), vec3_sub(to, left), vec3_add(to, left), vec3_add(from, left),
                paint);
}

void shapes_disc(shapes *batch, amble_vec3 middle, float radius, color paint) {
    amb_angle turn = amb_sincos(AMB_TAU / DISC_SIDES);
    amble_vec3 spoke = {0, 0, radius};
    for (int side = 0; side < DISC_SIDES; side++) {
        amble_vec3 next = vec3_yaw(spoke, turn);
        shapes_triangle(batch, middle, vec3_add(middle, spoke), vec3_add(middle, next), paint);
        spoke = next;
    }
}

void shapes_rectangle(shapes *batch, float left, float top, float width, float height, color paint) {
    shapes_quad(batch, (amble_vec3){left, top, 0}, (amble_vec3){left, top + height, 0},
                (amble_vec3){left + width, top + height, 0}, (amble_vec3){left + width, top, 0}, paint);
}

static void add_letter(shapes *batch, float left, float top, float scale, char *letter) {
    struct {
        float x, y, z;
        unsigned char unused[4];
    } corners[LETTER_STROKES][4];
    int count = stb_easy_font_print(0, 0, letter, NULL, corners, sizeof corners);
    for (int i = 0; i < count; i++) {
        shapes_rectangle(batch, left + corners[i][0].x * scale, top + corners[i][0].y * scale,
                         (corners[i][2].x - corners[i][0].x) * scale,
                         (corners[i][2].y - corners[i][0].y) * scale, ink_color);
    }
}

/* Returns the size of the plate that the text needs. With no batch it only measures. */
static amble_vec3 lay_out(shapes *batch, float left, float top, float most_width, float scale,
                          const char *text) {
    float margin = LABEL_MARGIN * scale;
    amble_vec3 pen = {margin, margin, 0};
    float widest = 0;
    for (; *text; text++) {
        if (*text == '\n') {
            pen = (amble_vec3){margin, pen.y + LINE_HEIGHT * scale, 0};
            continue;
        }
        char letter[2] = {*text >= ' ' && *text <= '~' ? *text : '?', 0};
        float end = pen.x + (float)stb_easy_font_width(letter) * scale;
        if (end + margin <= most_width) {
            if (batch) {
                add_letter(batch, left + pen.x, top + pen.y, scale, letter);
            }
            widest = amb_max(widest, end);
        }
        pen.x = end;
    }
    return (amble_vec3){widest + margin, pen.y + LINE_HEIGHT * scale, 0};
}

float shapes_label(shapes *batch, float left, float top, float most_width, float scale, const char *text) {
    amble_vec3 size = lay_out(NULL, left, top, most_width, scale, text);
    shapes_rectangle(batch, left, top, size.x, size.y, plate_color);
    lay_out(batch, left, top, most_width, scale, text);
    return size.y;
}
