/* Contacts between a body's own parts: one for each pair that is near. */
#include "physics/solver_work.h"

static const float margin = 0.015f; /* metres, beside what a pair is about to close by */
enum { BOX_ROUNDS = 3 };

/* A part as others meet it. A box is made rounder than it is, so that two cores are apart and give a normal
 * even when the shapes overlap. */
typedef struct bulk {
    amb_lanes spine; /* half of the core's longest axis, in the world's axes */
    amble_vec3 core;
    float radius;
    float girth;  /* the radius of the capsule round it */
    float square; /* of the spine's length, and a little more */
    float swing;  /* metres that its spin may move a point of it in this substep */
} bulk;

static bulk bulk_of(const amb_solver_link *link, float seconds) {
    amble_vec3 core = vec3_add(link->form.spread, link->form.cluster);
    float rounding = amb_max((amb_min(core.x, amb_min(core.y, core.z)) - link->form.radius) / 2, 0);
    core = vec3_sub(core, (amble_vec3){rounding, rounding, rounding});
    float longest = amb_max(core.x, amb_max(core.y, core.z)), radius = link->form.radius + rounding;
    amb_lanes axis = longest == core.y ? link->axes.y : longest == core.x ? link->axes.x : link->axes.z;
    return (bulk){lanes_scale(axis, longest),
                  core,
                  radius,
                  radius + sqrtf(amb_max(vec3_dot(core, core) - longest * longest, 0)),
                  longest * longest * 1.002f + 1e-12f,
                  lanes_length(link->velocity.spin) * link->form.reach * seconds};
}

/* The nearest points of two spines, each about its own centre. `apart` is from the second's to the first's.
 * The excess in each square pulls toward the middle, so that two parallel limbs' points do not leap about. */
static inline void find_nearest(amb_lanes apart, const bulk *first, const bulk *second, amb_lanes points[2]) {
    float a = first->square, b = second->square, both = lanes_dot(first->spine, second->spine);
    float on_first = lanes_dot(first->spine, apart), on_second = lanes_dot(second->spine, apart);
    float s = amb_clamp((both * on_second - b * on_first) / (a * b - both * both), -1, 1);
    float t = amb_clamp((on_second + both * s) / b, -1, 1);
    s = amb_clamp((both * t - on_first) / a, -1, 1);
    points[0] = lanes_scale(first->spine, s);
    points[1] = lanes_scale(second->spine, t);
}

static inline amb_lanes nearest_in_core(const amb_solver_link *link, amble_vec3 core, amb_lanes point) {
    amble_vec3 local = lanes_vector(tensor_apply(&link->axes, point));
    return tensor_mix(&link->axes,
                      (amb_lanes){{amb_clamp(local.x, -core.x, core.x), amb_clamp(local.y, -core.y, core.y),
                                   amb_clamp(local.z, -core.z, core.z), 0}});
}

static void try_pair(amb_work *work, const bulk *bulks, amb_pair pair) {
    const amb_solver_link *part = &work->links[pair.part], *other = &work->links[pair.other];
    const bulk *first = &bulks[pair.part], *second = &bulks[pair.other];
    amb_lanes apart = lanes_sub(part->centre, other->centre), points[2];
    float near = margin + first->swing + second->swing +
                 lanes_distance(part->velocity.linear, other->velocity.linear) * work->seconds;
    find_nearest(apart, first, second, points);
    amb_lanes spines = lanes_add(apart, lanes_sub(points[0], points[1]));
    if (lanes_length(spines) > first->girth + second->girth + near) {
        return;
    }
    bool boxes = first->girth > first->radius || second->girth > second->radius;
    for (int32_t round = 0; boxes && round < BOX_ROUNDS; round++) {
        points[1] = nearest_in_core(other, second->core, lanes_add(points[0], apart));
        points[0] = nearest_in_core(part, first->core, lanes_sub(points[1], apart));
    }
    amb_lanes way = lanes_add(apart, lanes_sub(points[0], points[1]));
    float distance = lanes_length(way), gap = distance - first->radius - second->radius;
    if (gap < near && work->contact_count < AMB_MOST_CONTACTS) {
        amb_lanes normal = distance > 1e-4f
                               ? lanes_scale(way, 1 / distance)
                               : lanes_direction(spines, lanes_direction(apart, lanes_of(VEC3_Y)));
        work->contacts[work->contact_count++] = (amb_contact_point){
            .point = lanes_add_scaled(lanes_add(part->centre, points[0]), normal, -first->radius - gap / 2),
            .normal = normal,
            .gap = gap,
            .key = (uint32_t)pair.part << 12U | (uint32_t)pair.other << 4U | 8U,
            .touch = -1,
            .part = (int8_t)pair.part,
            .other = (int8_t)pair.other};
    }
}

void amb_self_begin(amb_work *work) {
    int32_t count = 0;
    for (int32_t part = 1; part < work->count; part++) {
        for (int32_t other = 0; other < part; other++) {
            work->pairs[count] = (amb_pair){(uint8_t)part, (uint8_t)other};
            count += amb_parts_meet(work->plan, part, other);
        }
    }
    work->pair_count = count;
}

void amb_self_find_contacts(amb_work *work) {
    bulk bulks[AMBLE_MOST_PARTS];
    amb_lanes centres[AMBLE_MOST_PARTS];
    float bounds[AMBLE_MOST_PARTS];
    for (int32_t i = 0; i < work->count; i++) {
        const amb_solver_link *link = &work->links[i];
        bulks[i] = bulk_of(link, work->seconds);
        centres[i] = link->centre;
        bounds[i] = link->form.radius + link->form.reach + margin / 2 +
                    lanes_distance(link->velocity.linear, work->links[0].velocity.linear) * work->seconds;
    }
    for (const amb_pair *pair = work->pairs; pair < work->pairs + work->pair_count; pair++) {
        amb_lanes apart = lanes_sub(centres[pair->part], centres[pair->other]);
        float both = bounds[pair->part] + bounds[pair->other];
        if (lanes_dot(apart, apart) < both * both) {
            try_pair(work, bulks, *pair);
        }
    }
}
