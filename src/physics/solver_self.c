/* Contacts between a body's own parts: one for each pair that is near. */
#include "physics/solver_work.h"

static const float margin = 0.02f; /* metres, beside what a pair is about to close by */
enum { BOX_ROUNDS = 3 };

/* A part as others meet it. A box is made rounder than it is, so that two cores are apart and give a normal
 * even when the shapes overlap. */
typedef struct bulk {
    amble_vec3 core;
    float radius;
    amble_vec3 spine; /* half of the core's longest axis, in the world's axes */
    float girth;      /* the radius of the capsule round it */
    float bound;      /* and of the ball */
    float swing;      /* metres that its spin may move a point of it in this substep */
} bulk;

static bulk bulk_of(const amb_work *work, int32_t part) {
    const amb_link *link = &work->links[part];
    amble_vec3 core = vec3_add(link->form.spread, link->form.cluster);
    float rounding = amb_max((amb_min(core.x, amb_min(core.y, core.z)) - link->form.radius) / 2, 0);
    core = vec3_sub(core, (amble_vec3){rounding, rounding, rounding});
    amble_vec3 longest = core.x >= core.y && core.x >= core.z ? (amble_vec3){core.x, 0, 0}
                         : core.y >= core.z                   ? (amble_vec3){0, core.y, 0}
                                                              : (amble_vec3){0, 0, core.z};
    float radius = link->form.radius + rounding;
    return (bulk){core,
                  radius,
                  tensor_mix(&link->axes, longest),
                  radius + vec3_distance(core, longest),
                  link->form.radius + link->form.reach,
                  vec3_length(work->parts[part].spin) * link->form.reach * work->seconds};
}

/* The nearest points of two spines, each about its own centre. `apart` is from the second's to the first's.
 * The slight pull toward the middle keeps the points of two parallel limbs from leaping from end to end. */
static void find_nearest(amble_vec3 apart, amble_vec3 first, amble_vec3 second, amble_vec3 points[2]) {
    float a = vec3_dot(first, first) * 1.002f + 1e-12f, b = vec3_dot(second, second) * 1.002f + 1e-12f;
    float both = vec3_dot(first, second);
    float on_first = vec3_dot(first, apart), on_second = vec3_dot(second, apart);
    float s = amb_clamp((both * on_second - b * on_first) / (a * b - both * both), -1, 1);
    float t = amb_clamp((on_second + both * s) / b, -1, 1);
    s = amb_clamp((both * t - on_first) / a, -1, 1);
    points[0] = vec3_scale(first, s);
    points[1] = vec3_scale(second, t);
}

static amble_vec3 nearest_in_core(const amb_link *link, amble_vec3 core, amble_vec3 point) {
    amble_vec3 local = tensor_apply(&link->axes, point);
    return tensor_mix(&link->axes,
                      (amble_vec3){amb_clamp(local.x, -core.x, core.x), amb_clamp(local.y, -core.y, core.y),
                                   amb_clamp(local.z, -core.z, core.z)});
}

static void try_pair(amb_work *work, const bulk *bulks, int32_t part, int32_t other) {
    const bulk *first = &bulks[part], *second = &bulks[other];
    amble_vec3 apart = vec3_sub(work->parts[part].centre, work->parts[other].centre);
    float near = margin + first->swing + second->swing +
                 vec3_distance(work->parts[part].velocity, work->parts[other].velocity) * work->seconds;
    amble_vec3 points[2];
    find_nearest(apart, first->spine, second->spine, points);
    amble_vec3 spines = vec3_add(apart, vec3_sub(points[0], points[1]));
    if (vec3_length(spines) > first->girth + second->girth + near) {
        return;
    }
    bool boxes = first->girth > first->radius || second->girth > second->radius;
    for (int32_t round = 0; boxes && round < BOX_ROUNDS; round++) {
        points[1] = nearest_in_core(&work->links[other], second->core, vec3_add(points[0], apart));
        points[0] = nearest_in_core(&work->links[part], first->core, vec3_sub(points[1], apart));
    }
    amble_vec3 way = vec3_add(apart, vec3_sub(points[0], points[1]));
    float distance = vec3_length(way), gap = distance - first->radius - second->radius;
    if (gap < near && work->contact_count < AMB_MOST_CONTACTS) {
        amble_vec3 normal = distance > 1e-4f ? vec3_scale(way, 1 / distance)
                                             : vec3_direction(spines, vec3_direction(apart, VEC3_Y));
        work->contacts[work->contact_count++] =
            (amb_contact_point){.point = vec3_add_scaled(vec3_add(work->parts[part].centre, points[0]),
                                                         normal, -first->radius - gap / 2),
                                .normal = normal,
                                .gap = gap,
                                .key = (uint32_t)part << 12U | (uint32_t)other << 4U | 8U,
                                .touch = -1,
                                .part = (int8_t)part,
                                .other = (int8_t)other};
    }
}

void amb_self_find_contacts(amb_work *work) {
    bulk bulks[AMBLE_MOST_PARTS];
    float bounds[AMBLE_MOST_PARTS];
    for (int32_t i = 0; i < work->count; i++) {
        const amble_part_state *part = &work->parts[i];
        bulks[i] = bulk_of(work, i);
        bounds[i] = bulks[i].bound + margin / 2 +
                    vec3_distance(part->velocity, work->parts[0].velocity) * work->seconds;
        for (int32_t other = 0; other < i; other++) {
            amble_vec3 apart = vec3_sub(part->centre, work->parts[other].centre);
            float both = bounds[i] + bounds[other];
            if (work->links[i].meets >> (uint32_t)other & 1U && vec3_dot(apart, apart) < both * both) {
                try_pair(work, bulks, i, other);
            }
        }
    }
}
