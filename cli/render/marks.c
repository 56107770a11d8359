#include "marks.h"

#include "../ground.h"
#include "camera.h"
#include "props.h"

static const color path_color = {0.10f, 0.85f, 0.42f, 0.95f};
static const color trail_color = {1, 0.78f, 0.25f, 0.8f};

/* Metres. Marks are lifted just clear of the ground that they lie on. */
static const float mark_lift = 0.004f;
static const float line_width = 0.018f;
static const float arrow_length = 0.13f;
static const float contact_radius = 0.045f; /* of the character's height */

/* Metres over a line, and over a sole, from which the ground is looked for. */
static const float line_headroom = 0.6f;
static const float sole_headroom = 0.08f;

/* A line is halved until its ends lie in one plane to this many metres, or it is this short. */
static const float flatness = 0.004f;
static const float shortest_line = 0.02f;
static const float longest_line = 3; /* metres; a longer one is a cut, and is not drawn */

typedef struct pen {
    shapes *batch;
    amble_point origin;
    const amble_physics *physics;
} pen;

static amble_vec3 lifted(const pen *tool, ground_spot spot) {
    return vec3_add_scaled(point_sub(spot.point, tool->origin), spot.normal, mark_lift);
}

/* NOLINTNEXTLINE(misc-no-recursion): it halves a length, from longest_line to shortest_line */
static void drape(const pen *tool, ground_spot from, ground_spot to, color paint) {
    amble_vec3 along = point_sub(to.point, from.point);
    float length = vec3_length(vec3_flat(along));
    if (length > longest_line || (tool->physics && !(from.found && to.found))) {
        return;
    }
    if (amb_max(fabsf(vec3_dot(along, from.normal)), fabsf(vec3_dot(along, to.normal))) <= flatness) {
        shapes_ribbon(tool->batch, lifted(tool, from), lifted(tool, to), from.normal, line_width, paint);
    } else if (length > shortest_line) {
        ground_spot middle =
            ground_under(tool->physics, point_add(from.point, vec3_scale(along, 0.5f)), line_headroom);
        drape(tool, from, middle, paint);
        drape(tool, middle, to, paint);
    }
}

/* Each point is looked for from the height of the one before, so the path climbs what the character will. */
static void add_path(const pen *tool, const scene_character *character) {
    ground_spot last = {.point.y = character->ground};
    for (int32_t i = 0; i < character->path_count; i++) {
        amble_point point = character->path[i].position;
        point.y = last.point.y;
        ground_spot spot = ground_under(tool->physics, point, line_headroom);
        if (i > 0) {
            drape(tool, last, spot, path_color);
        }
        amble_vec3 at = lifted(tool, spot);
        amble_vec3 ahead = vec3_scale(
            vec3_reject(direction_toward(character->path[i].facing, 0), spot.normal), arrow_length);
        amble_vec3 left = vec3_scale(vec3_cross(spot.normal, ahead), 0.3f);
        shapes_triangle(tool->batch, vec3_sub(at, left), vec3_add(at, ahead), vec3_add(at, left), path_color);
        last = spot;
    }
}

static void add_trail(const pen *tool, const amble_point *trail, int32_t count) {
    ground_spot last = {0};
    for (int32_t i = 0; i < count; i++) {
        ground_spot spot = ground_under(tool->physics, trail[i], line_headroom);
        color faded = trail_color;
        faded.alpha *= (float)i / (float)count;
        if (i > 0) {
            drape(tool, last, spot, faded);
        }
        last = spot;
    }
}

/* A foot may have one end in the air, or over an edge: the mark lies in the plane of the ground that is
 * nearer to its end. */
static void add_contact(const pen *tool, const amble_foot *foot, float radius, color paint) {
    ground_spot heel = ground_under(tool->physics, foot->heel, sole_headroom);
    ground_spot ball = ground_under(tool->physics, foot->ball, sole_headroom);
    bool on_heel =
        heel.found == ball.found ? foot->heel.y - heel.point.y < foot->ball.y - ball.point.y : heel.found;
    ground_spot borne = on_heel ? heel : ball;
    amble_vec3 from = lifted(tool, borne);
    amble_vec3 to =
        vec3_add(from, vec3_reject(point_sub(on_heel ? foot->ball : foot->heel, borne.point), borne.normal));
    shapes_disc(tool->batch, from, borne.normal, radius, paint);
    shapes_disc(tool->batch, to, borne.normal, radius, paint);
    shapes_ribbon(tool->batch, from, to, borne.normal, 2 * radius, paint);
}

void marks_add(shapes *batch, amble_point origin, const amble_physics *physics,
               const scene_character *character, unsigned overlays) {
    const pen tool = {batch, origin, physics};
    for (int side = 0; side < 2; side++) {
        if (overlays & OVERLAY_CONTACTS && character->feet[side].down) {
            add_contact(&tool, &character->feet[side], contact_radius * framing_of(character).height,
                        side_colors[side]);
        }
    }
    if (overlays & OVERLAY_TRAIL) {
        add_trail(&tool, character->trail, character->trail_count);
    }
    if (overlays & OVERLAY_PATH) {
        add_path(&tool, character);
    }
}
