#include "section.h"

#include "../ground.h"
#include "props.h"

static const color fill_color = {0.075f, 0.085f, 0.10f, 1};
static const color rim_color = {0.80f, 0.62f, 0.30f, 1};

static const float rim_pixels = 2;

/* Metres behind the target: far enough to be behind the whole body, so that a sunk foot still shows. */
static const float setback = 1;

/* Of the character's height. The ground is looked for from this high, and anything higher is a wall. */
static const float headroom = 0.9f;

typedef struct sheet_axes {
    amble_vec3 right, back;
    float magnification; /* undoes the perspective of the setback */
    float pixel;         /* metres */
} sheet_axes;

static amble_vec3 on_sheet(const sheet_axes *axes, float across, float up) {
    amble_vec3 flat = vec3_add_scaled(vec3_scale(axes->right, across), VEC3_Y, up);
    return vec3_add_scaled(axes->back, flat, axes->magnification);
}

static void add_column(shapes *batch, const sheet_axes *axes, float across, float low, float high,
                       color paint) {
    float left = across - axes->pixel / 2, right = across + axes->pixel / 2;
    shapes_quad(batch, on_sheet(axes, left, low), on_sheet(axes, right, low), on_sheet(axes, right, high),
                on_sheet(axes, left, high), paint);
}

/* Metres to a wall, or infinity. */
static float room_toward(const amble_physics *physics, amble_point from, amble_vec3 travel) {
    amble_hit hit = {0};
    return physics && physics->cast_ray(physics->user, from, travel, &hit) ? hit.share * vec3_length(travel)
                                                                           : INFINITY;
}

/* The ground under a foot that is down, heel to ball, in its side's colour. It leaves the section's rim where
 * the ground slopes across, or the foot spans an edge. */
static void add_footing(shapes *batch, const sheet_axes *axes, const scene *moment, const camera *view,
                        int side) {
    const amble_foot *foot = &moment->characters[0].feet[side];
    amble_vec3 sole = point_sub(foot->ball, foot->heel);
    int count = amb_round(fabsf(vec3_dot(sole, axes->right)) / axes->pixel) + 1;
    for (int i = 0; foot->down && i <= count; i++) {
        amble_point at = point_add(foot->heel, vec3_scale(sole, (float)i / (float)count));
        amble_vec3 ground =
            point_sub(ground_under(moment->physics, at, vec3_length(sole)).point, view->target);
        add_column(batch, axes, vec3_dot(ground, axes->right), ground.y - 3 * rim_pixels * axes->pixel,
                   ground.y, side_colors[side]);
    }
}

void section_add(shapes *batch, const scene *moment, const camera *view, int width, int height) {
    const sheet_axes axes = {.right = direction_toward(view->yaw + AMB_PI / 2, 0),
                             .back = vec3_scale(direction_toward(view->yaw, 0), -setback),
                             .magnification = 1 + setback / view->distance,
                             .pixel = view->span / (float)height};
    framing body = framing_of(&moment->characters[0]);
    float above = headroom * body.height;
    amble_point eye = point_add(body.base, vec3_scale(VEC3_Y, above));
    amble_vec3 reach = vec3_scale(axes.right, (float)width * axes.pixel);
    float least = -room_toward(moment->physics, eye, vec3_scale(reach, -1));
    float most = room_toward(moment->physics, eye, reach);
    float last = 0;
    for (int column = 0; column < width; column++) {
        float across = ((float)column - (float)(width - 1) / 2) * axes.pixel;
        ground_spot spot =
            ground_under(moment->physics, point_add(body.base, vec3_scale(axes.right, across)), above);
        float top = spot.found || !moment->physics ? (float)(spot.point.y - view->target.y) : -view->span;
        top = across < least || across > most ? view->span : amb_max(top, -view->span);
        last = column ? last : top;
        add_column(batch, &axes, across, -view->span, top, fill_color);
        add_column(batch, &axes, across, amb_min(top, last) - rim_pixels * axes.pixel, amb_max(top, last),
                   rim_color);
        last = top;
    }
    for (int side = 0; side < 2; side++) {
        add_footing(batch, &axes, moment, view, side);
    }
}
