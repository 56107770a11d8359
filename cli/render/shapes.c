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

void shapes_ribbon(shapes *batch, amble_vec3 from, amble_vec3 to, amble_vec3 normal, float width,
                   color paint) {
    amble_vec3 left = vec3_scale(vec3_direction(vec3_cross(normal, vec3_sub(to, from)), VEC3_X), width / 2);
    shapes_quad(batch, vec3_sub(from, left), vec3_sub(to, left), vec3_add(to, left), vec3_add(from, left),
                paint);
}

void shapes_disc(shapes *batch, amble_vec3 middle, amble_vec3 normal, float radius, color paint) {
    amble_quat turn = quat_about(normal, AMB_TAU / DISC_SIDES);
    amble_vec3 spoke = vec3_scale(vec3_direction(vec3_cross(VEC3_X, normal), VEC3_Z), radius);
    for (int side = 0; side < DISC_SIDES; side++) {
        amble_vec3 next = quat_rotate(turn, spoke);
        shapes_triangle(batch, middle, vec3_add(middle, spoke), vec3_add(middle, next), paint);
        spoke = next;
    }
}

void shapes_rectangle(shapes *batch, float left, float top, float width, float height, color paint) {
    shapes_quad(batch, (amble_vec3){left, top, 0}, (amble_vec3){left, top + height, 0},
                (amble_vec3){left + width, top + height, 0}, (amble_vec3){left + width, top, 0}, paint);
}

static void add_letter(shapes *batch, amble_vec3 corner, amble_vec3 scale, char *letter) {
    struct {
        float x, y, z;
        unsigned char unused[4];
    } strokes[LETTER_STROKES][4];
    int count = stb_easy_font_print(0, 0, letter, NULL, strokes, sizeof strokes);
    for (int i = 0; i < count; i++) {
        shapes_rectangle(batch, corner.x + strokes[i][0].x * scale.x, corner.y + strokes[i][0].y * scale.y,
                         (strokes[i][2].x - strokes[i][0].x) * scale.x,
                         (strokes[i][2].y - strokes[i][0].y) * scale.y, ink_color);
    }
}

/* Returns the size of the text's plate in the font's pixels. With no batch it only measures. */
static amble_vec3 lay_out(shapes *batch, amble_vec3 corner, amble_vec3 scale, const char *text) {
    amble_vec3 pen = {LABEL_MARGIN, LABEL_MARGIN, 0};
    float widest = 0;
    for (; *text; text++) {
        if (*text == '\n') {
            pen = (amble_vec3){LABEL_MARGIN, pen.y + LINE_HEIGHT, 0};
            continue;
        }
        char letter[2] = {*text >= ' ' && *text <= '~' ? *text : '?', 0};
        if (batch) {
            add_letter(batch, vec3_add(corner, (amble_vec3){pen.x * scale.x, pen.y * scale.y, 0}), scale,
                       letter);
        }
        pen.x += (float)stb_easy_font_width(letter);
        widest = amb_max(widest, pen.x);
    }
    return (amble_vec3){widest + LABEL_MARGIN, pen.y + LINE_HEIGHT, 0};
}

float shapes_label(shapes *batch, float left, float top, float most_width, float scale, const char *text) {
    amble_vec3 size = lay_out(NULL, VEC3_ZERO, VEC3_ZERO, text);
    /* Strokes thinner than a pixel cannot be read. */
    amble_vec3 fitted = {amb_clamp(most_width / size.x, 1, scale), scale, 0};
    shapes_rectangle(batch, left, top, size.x * fitted.x, size.y * fitted.y, plate_color);
    lay_out(batch, (amble_vec3){left, top, 0}, fitted, text);
    return size.y * fitted.y;
}

void shapes_subtitle(shapes *batch, float width, float bottom, float scale, const char *text) {
    amble_vec3 size = vec3_scale(lay_out(NULL, VEC3_ZERO, VEC3_ZERO, text), scale);
    shapes_label(batch, floorf(amb_max(width - size.x, 0) / 2), floorf(bottom - size.y), width, scale, text);
}
