/* Finds the planes of the level that are near a part. A query gives one answer, so a corner takes several. */
#include "physics/query.h"
#include "physics/solver_work.h"

enum { CORNERS = 8, MOST_PLANES = 3, MOST_BEADS = 8 };
static const float same_plane = 0.995f; /* the cosine between two normals */
static const float bead_spacing = 1.8f; /* radii; at 2, a thin post could pass between two */
static const float hair = 0.002f;       /* metres by which a ball is kept off what is already known */

/* A point of a part from which the level is asked. */
typedef struct feeler {
    amb_lanes anchor;
    amb_lanes at; /* where what carries the body will have taken it by the end of the step */
    amb_work *work;
    int32_t part;
    uint32_t name; /* a corner of the spread, or after those a place between two */
} feeler;

static amb_lanes carried_on(const amb_work *work, amb_lanes point) {
    return lanes_add_scaled(point, work->carried, work->left);
}

static feeler feeler_at(amb_work *work, int32_t part, uint32_t name, amb_lanes anchor) {
    return (feeler){anchor, carried_on(work, amb_link_point(&work->links[part], anchor)), work, part, name};
}

static bool has_balls(const amb_work *work) {
    return work->physics->sweep_sphere || work->physics->sweep_capsule;
}

/* What a query met. */
typedef struct sight {
    amb_lanes point, normal;
    amble_hit hit;
} sight;

static bool cast_ball(const amb_work *work, amb_lanes from, float radius, amb_lanes travel, sight *seen) {
    amb_capsule ball = {point_add(work->origin, lanes_vector(from)), 0, radius};
    if (!amb_sweep(work->physics, ball, lanes_vector(travel), &seen->hit)) {
        return false;
    }
    seen->normal = lanes_of(seen->hit.normal);
    seen->point = lanes_add_scaled(lanes_add_scaled(from, travel, seen->hit.share), seen->normal,
                                   seen->hit.depth - radius);
    return true;
}

static bool cast_ray(const amb_work *work, amb_lanes from, amb_lanes travel, sight *seen) {
    bool met = amb_cast_ray(work->physics, point_add(work->origin, lanes_vector(from)), lanes_vector(travel),
                            &seen->hit);
    seen->normal = lanes_of(seen->hit.normal);
    seen->point = lanes_add_scaled(from, travel, seen->hit.share);
    return met;
}

static float distance_from(const amb_touch *touch, amb_lanes point) {
    return lanes_dot(point, touch->normal) - touch->height;
}

static void keep(const feeler *from, const sight *seen, bool through) {
    amb_work *work = from->work;
    amb_touch touch = {.anchor = from->anchor,
                       .normal = seen->normal,
                       .velocity = lanes_of(seen->hit.velocity),
                       .turning = seen->hit.turning,
                       .height = lanes_dot(seen->point, seen->normal),
                       .part = (uint8_t)from->part,
                       .feeler = (uint8_t)from->name,
                       .through = through};
    float distance = distance_from(&touch, from->at);
    if (work->touch_count == AMB_MOST_TOUCHES || (!through && distance < 0)) {
        return;
    }
    for (const amb_touch *old = work->touches; old < work->touches + work->touch_count; old++) {
        if (old->part == touch.part && old->feeler == touch.feeler &&
            lanes_dot(old->normal, touch.normal) > same_plane &&
            distance_from(old, from->at) < distance + hair) {
            return;
        }
    }
    work->touches[work->touch_count++] = touch;
}

/* A ball that is moved off each thing that it overlaps, so that the next query finds another. Wherever it is
 * left, it still holds the feeler's own flesh. */
typedef struct ball {
    amb_lanes centre;
    amb_lanes first; /* the normal of the first of those things */
    int32_t planes;
    bool free;
} ball;

static void lift(const feeler *from, ball *of, const sight *seen) {
    keep(from, seen, false);
    /* In a crease it goes along the first plane, and not back into it. */
    amb_lanes way =
        lanes_add_scaled(seen->normal, of->first, -amb_min(lanes_dot(seen->normal, of->first), 0));
    of->centre = lanes_add_scaled(of->centre, way,
                                  (seen->hit.depth + hair) / amb_max(lanes_dot(way, seen->normal), 0.5f));
    of->first = of->planes++ == 0 ? seen->normal : of->first;
}

static void feel_by_ball(const feeler *from, ball *of, float radius, int32_t most_planes) {
    while (!of->free && of->planes < most_planes) {
        sight seen;
        of->free = !cast_ball(from->work, of->centre, radius, LANES_ZERO, &seen);
        if (!of->free) {
            lift(from, of, &seen);
        }
    }
}

/* The first `count` of six rays. They are long enough for a plane that is met aslant. */
static void feel_by_rays(const feeler *from, float radius, size_t count) {
    static const amble_vec3 ways[] = {{0, -1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, 1, 0}};
    for (size_t i = 0; i < count; i++) {
        sight seen;
        if (cast_ray(from->work, from->at, lanes_scale(lanes_of(ways[i]), 1.4f * radius), &seen)) {
            keep(from, &seen, false);
        }
    }
}

/* Into how many lengths a span is cut, so that none is over `longest`. */
static uint32_t beads_of(amb_lanes from, amb_lanes to, float longest) {
    return (uint32_t)amb_min(ceilf(lanes_distance(from, to) / longest), MOST_BEADS);
}

/* Finds where one length of a span is nearest to the level, unless that is in another. */
static void feel_bead(const feeler *from, const feeler *to, float radius, uint32_t name, float middle,
                      float half) {
    amb_lanes span = lanes_sub(to->at, from->at);
    float square = lanes_dot(span, span), share = middle;
    sight seen;
    for (int32_t round = 0; round < 3; round++) {
        if (!cast_ball(from->work, lanes_add_scaled(from->at, span, share), radius, LANES_ZERO, &seen)) {
            return;
        }
        float was = share;
        share = lanes_dot(lanes_sub(seen.point, from->at), span) / square;
        if (share <= 0 || share >= 1 || fabsf(share - middle) > 1.2f * half) {
            return;
        }
        if ((share - was) * (share - was) * square < 4 * hair * hair) {
            break;
        }
    }
    feeler bead = feeler_at(from->work, from->part, name, lanes_lerp(from->anchor, to->anchor, share));
    seen.normal = lanes_direction(lanes_sub(bead.at, seen.point), seen.normal);
    keep(&bead, &seen, false);
}

/* Looks along a span for edges that press on it. Rays can only find the treads under it. */
static void feel_beads(const feeler *from, const feeler *to, float radius, uint32_t name) {
    uint32_t count = beads_of(from->at, to->at, bead_spacing * from->work->links[from->part].form.pith);
    for (uint32_t i = 0; i < count; i++) {
        float half = 0.5f / (float)count, middle = half * (float)(2 * i + 1);
        if (has_balls(from->work)) {
            feel_bead(from, to, radius, name + i, middle, half);
        } else {
            feeler bead =
                feeler_at(from->work, from->part, name + i, lanes_lerp(from->anchor, to->anchor, middle));
            feel_by_rays(&bead, radius, 1);
        }
    }
}

/* From one corner of a part's spread to the next. */
static void feel_span(const feeler *from, const feeler *to, ball *balls, float radius, uint32_t name) {
    ball *first = &balls[from->name], *last = &balls[to->name];
    /* In the air one sweep shows that all is clear, and on a floor one more after each end has found that. */
    for (int32_t tries = 0; tries < 2; tries++) {
        sight seen;
        if (!cast_ball(from->work, first->centre, radius, lanes_sub(last->centre, first->centre), &seen)) {
            first->free = last->free = true;
            return;
        }
        first->free = !(seen.hit.depth > 0);
        if (!first->free && first->planes < MOST_PLANES) {
            lift(from, first, &seen);
        }
        feel_by_ball(to, last, radius, 1);
    }
    feel_by_ball(from, first, radius, MOST_PLANES);
    feel_by_ball(to, last, radius, MOST_PLANES);
    sight seen;
    if (cast_ball(from->work, first->centre, radius, lanes_sub(last->centre, first->centre), &seen)) {
        feel_beads(from, to, radius, name);
    }
}

static uint32_t span_name(uint32_t corner, uint32_t axis) {
    return CORNERS + (corner * 3 + axis) * MOST_BEADS;
}

void amb_feel_around(amb_work *work, int32_t part, float margin) {
    const amb_solver_link *link = &work->links[part];
    float radius = link->form.girth + margin;
    uint32_t bits = amb_corner_bits(link->form.spread), corner = 0;
    feeler ends[CORNERS];
    ball balls[CORNERS];
    do {
        ends[corner] = feeler_at(work, part, corner, amb_box_corner(link->form.spread, corner));
        balls[corner] = (ball){.centre = ends[corner].at};
        /* One that is through the level would find its far side. */
        bool astray = link->astray >> corner & 1U;
        if (!astray && !has_balls(work)) {
            feel_by_rays(&ends[corner], radius, 6);
        } else if (!astray && (link->astray || !bits)) {
            feel_by_ball(&ends[corner], &balls[corner], radius, MOST_PLANES);
        }
        for (uint32_t axis = 0; axis < 3 && !link->astray; axis++) {
            uint32_t other = corner & ~(1U << axis);
            if (other != corner && has_balls(work)) {
                feel_span(&ends[other], &ends[corner], balls, radius, span_name(other, axis));
            } else if (other != corner) {
                feel_beads(&ends[other], &ends[corner], radius, span_name(other, axis));
            }
        }
    } while ((corner = amb_next_corner(corner, bits)) != 0);
}

/* Sweeps a feeler along its travel, as the planes that it knows will turn that. */
static void feel_along(const feeler *from, amb_velocity velocity) {
    const amb_work *work = from->work;
    const amb_solver_link *link = &work->links[from->part];
    amb_lanes swing = lanes_cross(velocity.spin, tensor_mix(&link->axes, from->anchor));
    amb_lanes travel =
        lanes_scale(lanes_add(lanes_sub(velocity.linear, work->carried), swing), work->seconds);
    travel = lanes_add_scaled(travel, lanes_direction(travel, LANES_ZERO),
                              link->form.girth - link->form.pith + hair);
    float radius = link->form.pith;
    for (const amb_touch *known = work->touches; known < work->touches + work->touch_count; known++) {
        if (known->part == from->part && known->feeler == from->name) {
            float distance = distance_from(known, from->at);
            radius = amb_min(radius, amb_max(distance - hair, link->form.pith / 4));
            float into = -lanes_dot(travel, known->normal) - amb_max(distance - radius - hair, 0);
            travel = lanes_add_scaled(travel, known->normal, amb_max(into, 0));
        }
    }
    sight seen;
    amb_lanes longer = lanes_add_scaled(travel, lanes_direction(travel, LANES_ZERO), 1.4f * radius);
    bool met = has_balls(work) && cast_ball(work, from->at, radius, travel, &seen);
    if (met) {
        keep(from, &seen, false);
    }
    /* A ball that starts in one thing says nothing of what is ahead. */
    if ((!has_balls(work) || (met && seen.hit.share == 0)) && cast_ray(work, from->at, longer, &seen)) {
        keep(from, &seen, false);
    }
}

/* Beads between two feelers, near enough together that no post passes between them. */
static void feel_along_span(amb_work *work, int32_t part, uint32_t corner, uint32_t axis,
                            amb_velocity velocity) {
    const amb_form *form = &work->links[part].form;
    amb_lanes from = amb_box_corner(form->spread, corner),
              to = amb_box_corner(form->spread, corner | 1U << axis);
    uint32_t count = beads_of(from, to, bead_spacing * form->pith);
    for (uint32_t i = 0; i < count; i++) {
        amb_lanes anchor = lanes_lerp(from, to, ((float)i + 0.5f) / (float)count);
        feeler bead = feeler_at(work, part, span_name(corner, axis) + i, anchor);
        feel_along(&bead, velocity);
    }
}

void amb_feel_ahead(amb_work *work, int32_t part, amb_velocity velocity) {
    const amb_solver_link *link = &work->links[part];
    uint32_t bits = amb_corner_bits(link->form.spread), corner = 0;
    do {
        if (!(link->astray >> corner & 1U)) {
            feeler end = feeler_at(work, part, corner, amb_box_corner(link->form.spread, corner));
            feel_along(&end, velocity);
        }
        for (uint32_t axis = 0; axis < 3 && !link->astray; axis++) {
            if ((bits & ~corner) >> axis & 1U) {
                feel_along_span(work, part, corner, axis, velocity);
            }
        }
    } while ((corner = amb_next_corner(corner, bits)) != 0);
}

/* The surface that a line through the body has gone behind, if any. */
typedef struct crossing {
    sight seen;
    bool behind;
} crossing;

static crossing go_on(const amb_work *work, crossing last, amb_lanes from, amb_lanes to) {
    if (last.behind) {
        last.behind = lanes_dot(lanes_sub(to, last.seen.point), last.seen.normal) < 0;
    } else if (lanes_distance(from, to) > 1e-4f) {
        last.behind = cast_ray(work, from, lanes_sub(to, from), &last.seen);
    }
    return last;
}

bool amb_feel_strays(amb_work *work) {
    crossing at_centres[AMBLE_MOST_PARTS];
    bool any = false;
    for (int32_t i = 0; i < work->count; i++) {
        amb_solver_link *link = &work->links[i];
        amb_lanes centre = carried_on(work, work->links[i].centre);
        at_centres[i] = (crossing){.behind = false};
        if (i > 0) {
            amb_lanes pivot = lanes_sub(centre, link->arm);
            amb_lanes above = carried_on(work, work->links[link->parent].centre);
            at_centres[i] = go_on(work, go_on(work, at_centres[link->parent], above, pivot), pivot, centre);
        }
        uint32_t bits = amb_corner_bits(link->form.spread), corner = 0;
        do {
            feeler end = feeler_at(work, i, corner, amb_box_corner(link->form.spread, corner));
            crossing found = go_on(work, at_centres[i], centre, end.at);
            if (found.behind) {
                keep(&end, &found.seen, true);
                link->astray |= 1U << corner;
                any = true;
            }
        } while ((corner = amb_next_corner(corner, bits)) != 0);
    }
    return any;
}
