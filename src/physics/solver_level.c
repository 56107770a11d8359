/* Contacts with the level: when it is asked, what is made of its planes, and what a sleeper watches. */
#include "physics/query.h"
#include "physics/solver_work.h"

/* Metres round a part in which the level is sought: the first, and as far as it is about to go, up to the
 * second. Wider asks less often, but meets more triangles, and takes more of an edge for a plane. */
static const float least_margin = 0.02f, widest_margin = 0.09f;
static const float alarming_speed = 10; /* metres a second, over which limbs are checked for being through */
static const float alarming_change = 0.2f; /* the same, for a change in the speed of the level */
static const float stirring = 0.002f;      /* metres and radians a second of the level that wake a sleeper */
static const float rest_tolerance = 0.01f; /* metres by which what it lies on may be found to have moved */

void amb_level_forget(amb_work *work) {
    work->touch_count = 0;
    for (int32_t i = 0; i < work->count; i++) {
        work->links[i].leeway = -1;
        work->links[i].astray = 0;
    }
    if (!work->memory->clear) {
        work->memory->clear = !amb_feel_strays(work);
    }
}

static void add_contacts(amb_work *work, int32_t index) {
    const amb_touch *touch = &work->touches[index];
    const amb_solver_link *link = &work->links[touch->part];
    amb_lanes middle = amb_link_point(link, touch->anchor);
    float height = touch->height - lanes_dot(touch->velocity, touch->normal) * work->left;
    float distance = lanes_dot(middle, touch->normal) - height;
    if (distance < link->form.pith / 2 || lanes_distance(touch->velocity, work->carried) > alarming_change) {
        work->memory->clear = 0;
    }
    uint32_t bits = amb_corner_bits(link->form.cluster), corner = 0;
    do {
        amb_lanes offset =
            bits ? tensor_mix(&link->axes, amb_box_corner(link->form.cluster, corner)) : LANES_ZERO;
        float rise = lanes_dot(offset, touch->normal);
        /* A corner on the far side cannot come round in one substep. */
        if (rise <= (link->form.girth - link->form.radius) / 4 && work->contact_count < AMB_MOST_CONTACTS) {
            work->contacts[work->contact_count++] = (amb_contact_point){
                .point = lanes_add_scaled(lanes_add(middle, offset), touch->normal, -link->form.radius),
                .normal = touch->normal,
                .gap = distance + rise - link->form.radius,
                .key = (uint32_t)touch->part << 12U | (uint32_t)touch->feeler << 4U | corner,
                .touch = (int16_t)index,
                .part = (int8_t)touch->part,
                .other = -1};
        }
    } while ((corner = amb_next_corner(corner, bits)) != 0);
}

void amb_level_find_contacts(amb_work *work) {
    float speeds[AMBLE_MOST_PARTS] = {0};
    uint32_t stale = 0;
    for (int32_t i = 0; i < work->count; i++) {
        amb_solver_link *link = &work->links[i];
        speeds[i] = amb_link_speed(link, link->velocity, amb_carrier(work));
        stale |= (uint32_t)(link->leeway < speeds[i] * work->seconds) << (uint32_t)i;
        link->swept = amb_carrier(work);
        work->memory->clear = speeds[i] > alarming_speed ? 0 : work->memory->clear;
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < work->touch_count; i++) {
        if (work->touches[i].through || !(stale >> work->touches[i].part & 1U)) {
            work->touches[kept++] = work->touches[i];
        }
    }
    work->touch_count = kept;
    for (int32_t i = 0; i < work->count; i++) {
        if (stale >> (uint32_t)i & 1U) {
            work->links[i].leeway = amb_min(least_margin + speeds[i] * work->look_left, widest_margin);
            amb_feel_around(work, i, work->links[i].leeway);
        }
    }
    work->contact_count = 0;
    for (int32_t i = 0; i < work->touch_count; i++) {
        add_contacts(work, i);
    }
}

void amb_level_look_ahead(amb_work *work) {
    int32_t known = work->touch_count;
    for (int32_t i = 0; i < work->count; i++) {
        amb_solver_link *link = &work->links[i];
        amb_velocity now = work->moves[i];
        /* A part may sink a little into what it has not seen, and is eased out when it does see it. */
        float blind = link->form.pith / 4;
        if (amb_link_speed(link, now, amb_carrier(work)) * work->seconds > amb_max(link->leeway, 0) + blind &&
            amb_link_speed(link, now, link->swept) * work->seconds > blind) {
            link->swept = now;
            amb_feel_ahead(work, i, now);
        }
    }
    for (int32_t i = known; i < work->touch_count; i++) {
        add_contacts(work, i);
    }
}

void amb_level_note_loads(amb_work *work, const float *loads) {
    amb_solver_memory *memory = work->memory;
    float heaviest[AMBLE_MOST_PARTS] = {0}, heaviest_of_all = 0;
    for (int32_t i = 0; i < work->count; i++) {
        memory->weights[i] = 0;
        memory->rests[i] = (amb_rest){0};
    }
    for (int32_t i = 0; i < work->contact_count; i++) {
        const amb_contact_point *contact = &work->contacts[i];
        if (contact->other >= 0 || !(loads[i] > 0)) {
            continue;
        }
        const amb_touch *touch = &work->touches[contact->touch];
        memory->weights[touch->part] += loads[i];
        if (loads[i] > heaviest[touch->part]) {
            heaviest[touch->part] = loads[i];
            amb_lanes from = tensor_mix(&work->links[touch->part].axes, touch->anchor);
            float distance =
                lanes_dot(lanes_add(work->links[touch->part].centre, from), touch->normal) - touch->height;
            memory->rests[touch->part] = (amb_rest){
                lanes_vector(from), lanes_vector(lanes_scale(touch->normal, -distance)), touch->turning};
        }
        if (loads[i] > heaviest_of_all) {
            heaviest_of_all = loads[i];
            work->carried = touch->velocity;
        }
    }
    work->borne = heaviest_of_all > 0;
    work->carried = work->touch_count > 0 ? work->carried : LANES_ZERO;
}

static bool is_part_disturbed(const amb_doll_state *doll, const amble_physics *physics, int32_t part) {
    const amb_rest *rest = &doll->memory.rests[part];
    float distance = vec3_length(rest->way);
    bool lies = distance > 0;
    float reach = (lies ? distance : doll->plan.parts[part].radius) + rest_tolerance;
    amble_point from = point_add(doll->origin, vec3_add(doll->parts[part].centre, rest->from));
    amble_hit hit;
    bool met = physics->sweep_sphere || physics->sweep_capsule
                   ? amb_sweep(physics, (amb_capsule){from, 0, reach}, VEC3_ZERO, &hit)
                   : amb_cast_ray(physics, from, vec3_scale(vec3_direction(rest->way, VEC3_Y), reach), &hit);
    return met ? vec3_length(hit.velocity) + fabsf(hit.turning) > stirring : lies;
}

/* It looks under the part that presses hardest, and at one other in turn. */
bool amb_solver_is_disturbed(amb_doll_state *doll, const amble_physics *physics, float seconds) {
    (void)seconds;
    amb_solver_memory *memory = &doll->memory;
    int32_t heaviest = 0;
    for (int32_t i = 1; i < doll->plan.count; i++) {
        heaviest = memory->weights[i] > memory->weights[heaviest] ? i : heaviest;
    }
    memory->watched = (memory->watched + 1) % (uint32_t)doll->plan.count;
    return is_part_disturbed(doll, physics, heaviest) ||
           is_part_disturbed(doll, physics, (int32_t)memory->watched);
}
