/* Finds the planes of the level that are near a part. A query gives one answer, so a corner takes several. */
#include "physics/query.h"
#include "physics/solver_work.h"

enum { MOST_PLANES = 3, MOST_BEADS = 8 };
static const float same_plane = 0.995f; /* the cosine between two normals */
static const float hair = 0.002f;       /* metres by which a ball is kept off what is already known */

/* A point of a part from which the level is asked. */
typedef struct feeler {
    amb_work *work;
    int32_t part;
    uint32_t name; /* a corner of the spread, or after those a place between two */
    amble_vec3 anchor;
    amble_vec3 at; /* where what carries the body will have taken it by the end of the step */
} feeler;

static amble_vec3 carried_on(const amb_work *work, amble_vec3 point) {
    return vec3_add_scaled(point, work->memory->carried, work->left);
}

static feeler feeler_at(amb_work *work, int32_t part, uint32_t name, amble_vec3 anchor) {
    return (feeler){work, part, name, anchor, carried_on(work, amb_link_point(work, part, anchor))};
}

static bool has_balls(const amb_work *work) {
    return work->physics->sweep_sphere || work->physics->sweep_capsule;
}

/* Each gives the point of the level that was met. */
static bool cast_ball(const amb_work *work, amble_vec3 from, float radius, amble_vec3 travel, amble_hit *hit,
                      amble_vec3 *point) {
    bool met = amb_sweep(work->physics, (amb_capsule){point_add(work->origin, from), 0, radius}, travel, hit);
    *point = vec3_add_scaled(vec3_add_scaled(from, travel, hit->share), hit->normal, hit->depth - radius);
    return met;
}

static bool cast_ray(const amb_work *work, amble_vec3 from, amble_vec3 travel, amble_hit *hit,
                     amble_vec3 *point) {
    bool met = amb_cast_ray(work->physics, point_add(work->origin, from), travel, hit);
    *point = vec3_add_scaled(from, travel, hit->share);
    return met;
}

static void keep(const feeler *from, const amble_hit *hit, amble_vec3 point, bool through) {
    amb_work *work = from->work;
    float height = vec3_dot(point, hit->normal);
    if (work->touch_count == AMB_MOST_TOUCHES || (!through && vec3_dot(from->at, hit->normal) < height)) {
        return;
    }
    for (const amb_touch *old = work->touches; old < work->touches + work->touch_count; old++) {
        if (old->part == from->part && old->feeler == from->name &&
            vec3_dot(old->normal, hit->normal) > same_plane &&
            vec3_dot(from->at, old->normal) - old->height < vec3_dot(from->at, hit->normal) - height + hair) {
            return;
        }
    }
    work->touches[work->touch_count++] =
        (amb_touch){from->anchor, hit->normal,         hit->velocity,       hit->turning,
                    height,       (uint8_t)from->part, (uint8_t)from->name, through};
}

/* A ball is moved off each thing that it overlaps, so that the next query finds another. Returns where it is
 * left, which still holds the feeler's own flesh. */
static amble_vec3 feel_by_ball(const feeler *from, float radius) {
    amble_vec3 centre = from->at, first = VEC3_ZERO, point;
    amble_hit hit;
    for (int32_t i = 0; i < MOST_PLANES && cast_ball(from->work, centre, radius, VEC3_ZERO, &hit, &point);
         i++) {
        keep(from, &hit, point, false);
        /* In a crease it goes along the first plane, and not back into it. */
        amble_vec3 way = vec3_add_scaled(hit.normal, first, -amb_min(vec3_dot(hit.normal, first), 0));
        centre = vec3_add_scaled(centre, way, (hit.depth + hair) / amb_max(vec3_dot(way, hit.normal), 0.5f));
        first = i == 0 ? hit.normal : first;
    }
    return centre;
}

/* The first `count` of six rays. They are long enough for a plane that is met aslant. */
static void feel_by_rays(const feeler *from, float radius, size_t count) {
    static const amble_vec3 ways[] = {{0, -1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, 1, 0}};
    for (size_t i = 0; i < count; i++) {
        amble_hit hit;
        amble_vec3 point;
        if (cast_ray(from->work, from->at, vec3_scale(ways[i], 1.4f * radius), &hit, &point)) {
            keep(from, &hit, point, false);
        }
    }
}

/* Between two feelers: rolls a ball from where one was left to where the other was, and finds where the part
 * is nearest to what that meets. Returns the share of the way at which that is, or 1 if nothing is there. */
static float feel_between(const feeler ends[2], const amble_vec3 balls[2], float radius, uint32_t name,
                          float most) {
    amb_work *work = ends[0].work;
    amble_hit hit;
    amble_vec3 point;
    if (!cast_ball(work, balls[0], radius, vec3_sub(balls[1], balls[0]), &hit, &point)) {
        return 1;
    }
    amble_vec3 span = vec3_sub(ends[1].at, ends[0].at);
    float square = vec3_dot(span, span);
    float share = hit.depth > 0 ? 0.5f : vec3_dot(vec3_sub(point, ends[0].at), span) / square;
    for (int32_t round = 0; round < 3; round++) {
        share = amb_clamp(share, 0, 1);
        if (share >= most ||
            !cast_ball(work, vec3_add_scaled(ends[0].at, span, share), radius, VEC3_ZERO, &hit, &point)) {
            return amb_min(share, 0.99f);
        }
        float was = share;
        share = vec3_dot(vec3_sub(point, ends[0].at), span) / square;
        if ((share - was) * (share - was) * square < hair * hair) {
            break;
        }
    }
    if (share > 0 && share < most) {
        feeler between =
            feeler_at(work, ends[0].part, name, vec3_lerp(ends[0].anchor, ends[1].anchor, share));
        hit.normal = vec3_direction(vec3_sub(between.at, point), hit.normal);
        keep(&between, &hit, point, false);
    }
    return amb_clamp(share, 0, 0.99f);
}

/* A limb can lie on two edges, so one that meets anything is felt from its other end too. */
static void feel_span(const feeler ends[2], const amble_vec3 balls[2], float radius, uint32_t name) {
    amb_work *work = ends[0].work;
    if (!has_balls(work)) {
        for (uint32_t i = 0; i < 2; i++) {
            amble_vec3 anchor = vec3_lerp(ends[0].anchor, ends[1].anchor, (float)(i + 1) / 3);
            feeler between = feeler_at(work, ends[0].part, name + i, anchor);
            feel_by_rays(&between, radius, 1);
        }
        return;
    }
    float share = feel_between(ends, balls, radius, name, 1);
    if (share < 1) {
        float apart = work->links[ends[0].part].form.pith / vec3_distance(ends[0].at, ends[1].at);
        feel_between((feeler[]){ends[1], ends[0]}, (amble_vec3[]){balls[1], balls[0]}, radius, name + 1,
                     1 - share - apart / 2);
    }
}

static uint32_t span_name(uint32_t corner, uint32_t axis) {
    return AMB_MOST_FEELERS + (corner * 3 + axis) * MOST_BEADS;
}

void amb_feel_around(amb_work *work, int32_t part, float margin) {
    const amb_link *link = &work->links[part];
    float radius = link->form.girth + margin;
    uint32_t bits = amb_corner_bits(link->form.spread), corner = 0;
    feeler ends[AMB_MOST_FEELERS];
    amble_vec3 balls[AMB_MOST_FEELERS];
    do {
        ends[corner] = feeler_at(work, part, corner, amb_corner(link->form.spread, corner));
        balls[corner] = ends[corner].at;
        if (link->astray >> corner & 1U) {
            continue; /* it would find the level's far side */
        }
        if (has_balls(work)) {
            balls[corner] = feel_by_ball(&ends[corner], radius);
        } else {
            feel_by_rays(&ends[corner], radius, 6);
        }
        for (uint32_t axis = 0; axis < 3 && !link->astray; axis++) {
            uint32_t other = corner & ~(1U << axis);
            if (other != corner) {
                feel_span((feeler[]){ends[other], ends[corner]}, (amble_vec3[]){balls[other], balls[corner]},
                          radius, span_name(other, axis));
            }
        }
    } while ((corner = amb_next_corner(corner, bits)) != 0);
}

/* Sweeps a feeler along its travel, as the planes that it knows will turn that. */
static void feel_along(const feeler *from, amb_velocity velocity) {
    const amb_work *work = from->work;
    const amb_link *link = &work->links[from->part];
    amble_vec3 swing = vec3_cross(velocity.spin, tensor_mix(&link->axes, from->anchor));
    amble_vec3 travel =
        vec3_scale(vec3_add(vec3_sub(velocity.linear, work->memory->carried), swing), work->seconds);
    travel =
        vec3_add_scaled(travel, vec3_direction(travel, VEC3_ZERO), link->form.girth - link->form.pith + hair);
    float radius = link->form.pith;
    for (const amb_touch *known = work->touches; known < work->touches + work->touch_count; known++) {
        if (known->part == from->part && known->feeler == from->name) {
            float distance = vec3_dot(from->at, known->normal) - known->height;
            radius = amb_min(radius, amb_max(distance - hair, link->form.pith / 4));
            float into = -vec3_dot(travel, known->normal) - amb_max(distance - radius - hair, 0);
            travel = vec3_add_scaled(travel, known->normal, amb_max(into, 0));
        }
    }
    amble_hit hit;
    amble_vec3 point;
    amble_vec3 longer = vec3_add_scaled(travel, vec3_direction(travel, VEC3_ZERO), 1.4f * radius);
    bool met = has_balls(work) && cast_ball(work, from->at, radius, travel, &hit, &point);
    if (met) {
        keep(from, &hit, point, false);
    }
    /* A ball that starts in one thing says nothing of what is ahead. */
    if ((!has_balls(work) || (met && hit.share == 0)) && cast_ray(work, from->at, longer, &hit, &point)) {
        keep(from, &hit, point, false);
    }
}

/* Beads between two feelers, near enough together that no post passes between them. */
static void feel_along_span(amb_work *work, int32_t part, uint32_t corner, uint32_t axis,
                            amb_velocity velocity) {
    const amb_form *form = &work->links[part].form;
    amble_vec3 from = amb_corner(form->spread, corner), to = amb_corner(form->spread, corner | 1U << axis);
    uint32_t gaps = (uint32_t)amb_min(ceilf(vec3_distance(from, to) / (1.8f * form->pith)), MOST_BEADS - 1);
    for (uint32_t i = 1; i < gaps; i++) {
        feeler bead = feeler_at(work, part, span_name(corner, axis) + 1 + i,
                                vec3_lerp(from, to, (float)i / (float)gaps));
        feel_along(&bead, velocity);
    }
}

void amb_feel_ahead(amb_work *work, int32_t part, amb_velocity velocity) {
    const amb_link *link = &work->links[part];
    uint32_t bits = amb_corner_bits(link->form.spread), corner = 0;
    do {
        if (!(link->astray >> corner & 1U)) {
            feeler end = feeler_at(work, part, corner, amb_corner(link->form.spread, corner));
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
    bool behind;
    amble_hit hit;
    amble_vec3 point;
} crossing;

static crossing go_on(const amb_work *work, crossing last, amble_vec3 from, amble_vec3 to) {
    if (last.behind) {
        last.behind = vec3_dot(vec3_sub(to, last.point), last.hit.normal) < 0;
    } else if (vec3_distance(from, to) > 1e-4f) {
        last.behind = cast_ray(work, from, vec3_sub(to, from), &last.hit, &last.point);
    }
    return last;
}

bool amb_feel_strays(amb_work *work) {
    crossing at_centres[AMBLE_MOST_PARTS];
    bool any = false;
    for (int32_t i = 0; i < work->count; i++) {
        amb_link *link = &work->links[i];
        amble_vec3 centre = carried_on(work, work->parts[i].centre);
        at_centres[i] = (crossing){0};
        if (i > 0) {
            amble_vec3 pivot = vec3_sub(centre, link->arm);
            amble_vec3 above = carried_on(work, work->parts[link->parent].centre);
            at_centres[i] = go_on(work, go_on(work, at_centres[link->parent], above, pivot), pivot, centre);
        }
        uint32_t bits = amb_corner_bits(link->form.spread), corner = 0;
        do {
            feeler end = feeler_at(work, i, corner, amb_corner(link->form.spread, corner));
            crossing found = go_on(work, at_centres[i], centre, end.at);
            if (found.behind) {
                keep(&end, &found.hit, found.point, true);
                link->astray |= 1U << corner;
                any = true;
            }
        } while ((corner = amb_next_corner(corner, bits)) != 0);
    }
    return any;
}
