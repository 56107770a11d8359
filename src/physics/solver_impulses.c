/* Chooses the contacts and stops that press in a substep, and says what each one wants. */
#include "physics/solver_rows.h"

#include <string.h>

enum { MOST_PASSES = 6, MOST_ROUNDS = 40, EASING_ROUNDS = 16 };
/* Overlap beyond the slop is eased out by a share in each second, up to a speed. That moves the parts and
 * leaves their velocities, so it adds no energy. */
static const float slop = 0.001f, stop_slop = 0.005f; /* metres; radians */
static const float easing = 40, fastest_easing = 1.5f, fastest_stop_easing = 5, fastest_easing_spin = 12;
/* Flesh gives way to flesh as if by this share of the whole body's lightness. It bounds the impulse between
 * two parts that their joints can hardly move apart. */
static const float self_give = 0.05f;
static const float easing_give =
    0.25f;                           /* likewise while an overlap is undone, of the contact's own lightness */
static const float self_grip = 0.4f; /* of the plan's: cloth slides on cloth */
/* A blow is over in one substep, so no more is carried to the next than these newtons for each kilogram. */
static const float heaviest_load = 20;
static const float nearly_touching = 0.004f; /* metres within which a contact starts from its last load */

typedef struct solve {
    amb_work *work;
    uint8_t stops_taken[AMBLE_MOST_PARTS];
    amb_rows rows;
} solve;

static void take_stop(solve *all, int32_t part, int32_t index, float torque) {
    const amb_work *work = all->work;
    const amb_stop *stop = &work->links[part].stops[index];
    all->stops_taken[part] |= (uint8_t)(1U << (uint32_t)index);
    amb_row *row = amb_rows_add_stop(&all->rows, part, index, torque * work->seconds);
    if (row) {
        row->wanted = (amb_lanes){
            {-amb_max(stop->behind, 0) / work->seconds, amb_max(stop->ahead, 0) / work->seconds, 0, 0}};
        float beyond = amb_min(stop->ahead + stop_slop, 0) - amb_min(stop->behind + stop_slop, 0);
        row->ease = amb_clamp(beyond * easing, -fastest_stop_easing, fastest_stop_easing);
    }
}

static amb_lanes ground_velocity(const amb_work *work, const amb_contact_point *contact) {
    return contact->other < 0 ? work->touches[contact->touch].velocity : LANES_ZERO;
}

/* A limb that is being drawn out of something has nothing to grip. */
static float grip_of(const amb_work *work, const amb_contact_point *contact) {
    const amb_solver_link *link = &work->links[contact->part];
    bool buried = link->astray || contact->gap < -link->form.pith;
    return buried ? 0 : work->plan->grip * (contact->other >= 0 ? self_grip : 1);
}

static void take_contact(solve *all, int32_t index, amb_lanes force) {
    amb_work *work = all->work;
    amb_contact_point *contact = &work->contacts[index];
    contact->taken = true;
    amb_tensor ways = amb_ways_of(contact->normal);
    amb_row *row =
        amb_rows_add_contact(&all->rows, index, &ways, lanes_scale(tensor_apply(&ways, force), work->seconds),
                             contact->other >= 0 ? self_give / work->mass : 0);
    if (row) {
        row->grip = grip_of(work, contact);
        row->wanted = lanes_sub(tensor_apply(&ways, ground_velocity(work, contact)),
                                (amb_lanes){{amb_max(contact->gap, 0) / work->seconds, 0, 0, 0}});
        row->ease = amb_clamp(-(contact->gap + slop) * easing, 0, fastest_easing);
        /* What is still tangled when it has set is left so, or it would crawl for ever. */
        row->ease *= contact->other >= 0 ? 1 - work->set : 1;
    }
}

/* A feeler in a corner has several planes, and each load leans toward its own. */
static bool is_load_of(const amb_load *load, const amb_contact_point *contact) {
    return load->key == contact->key &&
           lanes_dot(lanes_of(load->force), contact->normal) > 0.6f * vec3_length(load->force);
}

/* Takes what bore a load in the last substep, with that load, and what overlaps. */
static void take_loaded(solve *all) {
    amb_work *work = all->work;
    amb_solver_memory *memory = work->memory;
    for (int32_t part = 1; part < work->count; part++) {
        for (int32_t i = 0; i < work->links[part].stop_count; i++) {
            const amb_stop *stop = &work->links[part].stops[i];
            float torque = memory->stop_torques[part][i];
            torque = (torque > 0 ? stop->behind : stop->ahead) < 4 * stop_slop ? torque : 0;
            if (torque != 0 || amb_min(stop->ahead, stop->behind) < -stop_slop) {
                take_stop(all, part, i, torque);
            }
        }
    }
    amb_load *past =
        memory->loads + (memory->load_count < AMB_MOST_LOADS ? memory->load_count : AMB_MOST_LOADS);
    for (int32_t i = 0; i < work->contact_count; i++) {
        const amb_contact_point *contact = &work->contacts[i];
        amb_load *load = contact->gap < nearly_touching ? memory->loads : past;
        while (load < past && !is_load_of(load, contact)) {
            load++;
        }
        if (load < past) {
            take_contact(all, i, lanes_of(load->force));
            *load = *--past;
        } else if (contact->gap < -slop) {
            take_contact(all, i, LANES_ZERO);
        }
    }
}

static inline amb_lanes velocity_at(const amb_work *work, const amb_velocity *velocities, int32_t part,
                                    amb_lanes point) {
    return lanes_add(velocities[part].linear,
                     lanes_cross(velocities[part].spin, lanes_sub(point, work->links[part].centre)));
}

static void take_broken_stops(solve *all, int32_t part, amb_lanes turn) {
    amb_solver_link *link = &all->work->links[part];
    for (int32_t i = 0; i < link->stop_count; i++) {
        float toward = lanes_dot(turn, link->stops[i].axis);
        if ((toward > link->stops[i].ahead || -toward > link->stops[i].behind) &&
            !(all->stops_taken[part] >> i & 1)) {
            take_stop(all, part, i, 0);
            turn = i > 0 ? LANES_ZERO : turn; /* the cone's own stop may be enough */
        }
    }
    if (amb_joint_cut(link, turn)) {
        take_stop(all, part, link->stop_count - 1, 0);
    }
}

/* Takes what these velocities would break. False if there is nothing. */
static bool take_broken(solve *all, const amb_velocity *velocities) {
    amb_work *work = all->work;
    int32_t before = all->rows.count;
    for (int32_t part = 1; part < work->count; part++) {
        amb_lanes spin = lanes_sub(velocities[part].spin, velocities[work->links[part].parent].spin);
        take_broken_stops(all, part, lanes_scale(spin, work->seconds));
    }
    for (int32_t i = 0; i < work->contact_count; i++) {
        const amb_contact_point *contact = &work->contacts[i];
        if (contact->taken) {
            continue;
        }
        amb_lanes other = contact->other < 0 ? ground_velocity(work, contact)
                                             : velocity_at(work, velocities, contact->other, contact->point);
        amb_lanes closing = lanes_sub(other, velocity_at(work, velocities, contact->part, contact->point));
        if (lanes_dot(closing, contact->normal) * work->seconds > amb_max(contact->gap, 0)) {
            take_contact(all, i, LANES_ZERO);
        }
    }
    return all->rows.count > before;
}

static void note_loads(solve *all) {
    amb_work *work = all->work;
    amb_solver_memory *memory = work->memory;
    float loads[AMB_MOST_CONTACTS] = {0};
    float heaviest = heaviest_load * work->mass;
    memory->load_count = 0;
    memset(memory->stop_torques, 0, sizeof memory->stop_torques);
    for (const amb_row *row = all->rows.rows; row < all->rows.rows + all->rows.count; row++) {
        float load = row->impulse.at[0] / work->seconds;
        if (row->contact < 0) {
            /* The stops that were added to a cone bear its load together. */
            float *torque = &memory->stop_torques[row->part][work->links[row->part].stops[row->stop].kind];
            *torque = amb_clamp(*torque + load, -heaviest * AMB_STOP_LEVER, heaviest * AMB_STOP_LEVER);
            continue;
        }
        const amb_contact_point *contact = &work->contacts[row->contact];
        loads[row->contact] = amb_min(load, heaviest);
        if (load > 0 && memory->load_count < AMB_MOST_LOADS) {
            amb_tensor ways = amb_ways_of(contact->normal);
            amb_lanes force =
                lanes_scale(tensor_mix(&ways, row->impulse), loads[row->contact] / row->impulse.at[0]);
            memory->loads[memory->load_count++] = (amb_load){contact->key, lanes_vector(force)};
        }
    }
    amb_level_note_loads(work, loads);
}

/* Two parts may overlap in a way that their joints cannot undo. Then they must not force the joints. */
static void soften(amb_row *row) {
    float give = easing_give * row->lightness;
    row->wanted.at[0] += give * row->impulse.at[0];
    row->give += give;
    row->lightness += give;
    row->mass = 1 / row->lightness;
}

/* False if no row has an overlap to undo. */
static bool want_ease(amb_rows *rows) {
    bool any = false;
    for (amb_row *row = rows->rows; row < rows->rows + rows->count; row++) {
        float least = row->wanted.at[0], most = row->wanted.at[1];
        any |= row->ease != 0;
        if (row->contact >= 0) {
            row->wanted.at[0] = least + row->ease;
            if (row->ease > 0 && rows->work->contacts[row->contact].other >= 0) {
                soften(row);
            }
        } else if (row->ease > 0) {
            row->wanted = (amb_lanes){{row->ease, amb_max(most, row->ease), 0, 0}};
        } else if (row->ease < 0) {
            row->wanted = (amb_lanes){{amb_min(least, row->ease), row->ease, 0, 0}};
        }
    }
    return any;
}

/* Goes on from the solve with overlaps to undo, and changes only `moves`. */
static void ease_out(solve *all) {
    amb_work *work = all->work;
    amb_velocity eased[AMBLE_MOST_PARTS];
    int32_t pass = 0;
    do {
        amb_rows_solve(&all->rows, EASING_ROUNDS);
        amb_tree_velocities(work, &all->rows.motion, eased);
    } while (++pass < MOST_PASSES && take_broken(all, eased));
    /* A lever can make a gentle push a wild one. */
    float excess = 1;
    for (int32_t i = 0; i < work->count; i++) {
        eased[i] = (amb_velocity){lanes_sub(eased[i].linear, work->moves[i].linear),
                                  lanes_sub(eased[i].spin, work->moves[i].spin)};
        excess = amb_max(excess, lanes_dot(eased[i].spin, eased[i].spin) /
                                     (fastest_easing_spin * fastest_easing_spin));
        excess = amb_max(excess,
                         lanes_dot(eased[i].linear, eased[i].linear) / (4 * fastest_easing * fastest_easing));
    }
    float share = 1 / sqrtf(excess);
    for (int32_t i = 0; i < work->count; i++) {
        amb_velocity *move = &work->moves[i];
        *move = (amb_velocity){lanes_add_scaled(move->linear, eased[i].linear, share),
                               lanes_add_scaled(move->spin, eased[i].spin, share)};
    }
}

void amb_impulses_solve(amb_work *work) {
    solve all; /* too large to zero for nothing */
    all.work = work;
    all.rows.work = work;
    all.rows.count = all.rows.slot_count = all.rows.lane_count = 0;
    for (int32_t i = 0; i < work->count; i++) {
        all.stops_taken[i] = 0;
        work->moves[i] = work->links[i].velocity;
    }
    amb_tree_begin(work, &all.rows.motion);
    take_loaded(&all);
    /* Only what presses is solved. Each pass finds what the last one's answer has brought to press. */
    for (int32_t pass = 0; pass < MOST_PASSES; pass++) {
        amb_level_look_ahead(work);
        if (!take_broken(&all, work->moves) && pass > 0) {
            break;
        }
        amb_rows_solve(&all.rows, MOST_ROUNDS);
        amb_tree_velocities(work, &all.rows.motion, work->moves);
    }
    for (int32_t i = 0; i < work->count; i++) {
        work->links[i].velocity = work->moves[i];
    }
    note_loads(&all);
    if (want_ease(&all.rows)) {
        ease_out(&all);
    }
}
