/* The impulses of contacts and of the ends of ranges, by projected Gauss-Seidel in the body's coordinates.
 * Each one moves the whole body as its joints would, so only these need rounds. */
#include "physics/solver_work.h"

enum { MOST_ROWS = 128, MOST_LANES = 3072, MOST_PASSES = 4 };
/* Rounds end when none changes a speed by more than the first, in metres or radians a second. After the usual
 * number, they end at the second. */
static const float settled = 0.002f, roughly_settled = 0.03f;
enum { USUAL_ROUNDS = 6, MOST_ROUNDS = 24, EASING_ROUNDS = 4 };
/* Overlap beyond the slop is eased out by a share in each second, up to a speed. That moves the parts and
 * leaves their velocities, so it adds no energy. */
static const float slop = 0.001f, stop_slop = 0.005f; /* metres; radians */
static const float easing = 40, fastest_easing = 1, fastest_stop_easing = 5, fastest_easing_spin = 10;
/* A contact gives way as if by this share of the lightness of its part. It bounds the impulse between two
 * parts that their joints can hardly move that way. */
static const float self_give = 0.02f;
static const float self_grip = 0.4f;   /* of the plan's: cloth slides on cloth */
static const float stop_reach = 0.2f;  /* metres: the lever by which a stop is compared with a contact */
static const float heaviest_load = 20; /* newtons for each kilogram of the body */
static const float nearly_touching = 0.004f; /* metres within which a contact starts from its last load */

/* A contact, along its normal and two tangents; or a stop, which uses only the first of each three. */
typedef struct row {
    uint16_t first, length; /* of its joints, in `slots` */
    uint16_t lanes;         /* where its coordinates start: one or three for each joint */
    int16_t contact;        /* or -1 */
    uint8_t part, stop;
    float impulse[3];
    float least[3]; /* the speed that is wanted; for a stop, the least and the most */
    float ease;     /* what is added to that, to undo an overlap */
    float grip;
    float mass, lightness;       /* along the first */
    float leaning[2];            /* how an impulse along the first changes the speeds along the tangents */
    float sticking[3], slipping; /* the tangents' mass as a symmetric matrix, and its least */
} row;

typedef struct solve {
    amb_work *work;
    amb_motion motion;
    int32_t row_count, slot_count, lane_count;
    uint8_t stops_taken[AMBLE_MOST_PARTS];
    row rows[MOST_ROWS];
    uint8_t slots[MOST_LANES];
    amb_lanes lanes[MOST_LANES];
} solve;

static inline void add_product(amb_lanes *sum, const amb_lanes *a, const amb_lanes *b) {
    for (size_t i = 0; i < 4; i++) {
        sum->at[i] += a->at[i] * b->at[i];
    }
}

static inline amb_lanes all_lanes(float value) {
    return (amb_lanes){{value, value, value, value}};
}

static inline float total(const amb_lanes *lanes) {
    return (lanes->at[0] + lanes->at[2]) + (lanes->at[1] + lanes->at[3]);
}

static inline void push_stop(solve *all, const row *stop, float impulse) {
    amb_lanes by = all_lanes(impulse);
    for (int32_t i = 0; i < stop->length; i++) {
        add_product(&all->motion.of[all->slots[stop->first + i]], &all->lanes[stop->lanes + i], &by);
    }
}

static inline void push_contact(solve *all, const row *contact, const float impulse[3]) {
    const amb_lanes by[3] = {all_lanes(impulse[0]), all_lanes(impulse[1]), all_lanes(impulse[2])};
    const amb_lanes *lanes = &all->lanes[contact->lanes];
    for (int32_t i = 0; i < contact->length; i++, lanes += 3) {
        amb_lanes *motion = &all->motion.of[all->slots[contact->first + i]];
        amb_lanes sum = *motion;
        add_product(&sum, &lanes[0], &by[0]);
        add_product(&sum, &lanes[1], &by[1]);
        add_product(&sum, &lanes[2], &by[2]);
        *motion = sum;
    }
}

/* Each of these returns the change of speed that it made. */
static float solve_stop(solve *all, row *stop) {
    amb_lanes sum = {0};
    for (int32_t i = 0; i < stop->length; i++) {
        add_product(&sum, &all->lanes[stop->lanes + i], &all->motion.of[all->slots[stop->first + i]]);
    }
    float speed = total(&sum), before = stop->impulse[0];
    stop->impulse[0] = amb_max(before + (stop->least[0] - speed) * stop->mass, 0) +
                       amb_min(before + (stop->least[1] - speed) * stop->mass, 0);
    float change = stop->impulse[0] - before;
    if (change != 0) {
        push_stop(all, stop, change);
    }
    return fabsf(change) * stop->lightness * stop_reach;
}

static float solve_contact(solve *all, row *contact) {
    amb_lanes sums[3] = {0};
    const amb_lanes *lanes = &all->lanes[contact->lanes];
    for (int32_t i = 0; i < contact->length; i++, lanes += 3) {
        const amb_lanes *motion = &all->motion.of[all->slots[contact->first + i]];
        add_product(&sums[0], &lanes[0], motion);
        add_product(&sums[1], &lanes[1], motion);
        add_product(&sums[2], &lanes[2], motion);
    }
    float *impulse = contact->impulse;
    float pressing = amb_max(impulse[0] + (contact->least[0] - total(&sums[0])) * contact->mass, 0);
    if (pressing == 0 && impulse[0] == 0) {
        return 0;
    }
    float more = pressing - impulse[0], most = contact->grip * pressing;
    float u = total(&sums[1]) + contact->leaning[0] * more - contact->least[1];
    float v = total(&sums[2]) + contact->leaning[1] * more - contact->least[2];
    float along = impulse[1] - contact->sticking[0] * u - contact->sticking[1] * v;
    float across = impulse[2] - contact->sticking[1] * u - contact->sticking[2] * v;
    if (along * along + across * across > most * most) {
        /* With one mass for both tangents, friction ends up straight against the sliding. */
        along = impulse[1] - contact->slipping * u;
        across = impulse[2] - contact->slipping * v;
        float length = sqrtf(along * along + across * across);
        float share = length > most ? most / length : 1;
        along *= share;
        across *= share;
    }
    const float change[3] = {more, along - impulse[1], across - impulse[2]};
    push_contact(all, contact, change);
    impulse[0] = pressing;
    impulse[1] = along;
    impulse[2] = across;
    return amb_max(fabsf(more), amb_max(fabsf(change[1]), fabsf(change[2]))) * contact->lightness;
}

static void run_rounds(solve *all, int32_t most) {
    for (int32_t round = 0; round < most; round++) {
        float change = 0;
        for (row *one = all->rows; one < all->rows + all->row_count; one++) {
            change = amb_max(change, one->contact < 0 ? solve_stop(all, one) : solve_contact(all, one));
        }
        if (change < (round < USUAL_ROUNDS ? settled : roughly_settled)) {
            return;
        }
    }
}

static row *new_row(solve *all) {
    if (all->row_count == MOST_ROWS || all->lane_count + 3 * (all->work->count + 1) > MOST_LANES) {
        return NULL;
    }
    row *made = &all->rows[all->row_count++];
    *made = (row){.first = (uint16_t)all->slot_count, .lanes = (uint16_t)all->lane_count, .contact = -1};
    return made;
}

static amb_lanes *new_slot(solve *all, row *of, int32_t slot, int32_t width) {
    all->slots[all->slot_count++] = (uint8_t)slot;
    of->length++;
    all->lane_count += width;
    return &all->lanes[all->lane_count - width];
}

static float product_of(const solve *all, const row *of, int32_t width, int32_t a, int32_t b) {
    amb_lanes sum = {0};
    for (int32_t i = 0; i < of->length; i++) {
        add_product(&sum, &all->lanes[of->lanes + i * width + a], &all->lanes[of->lanes + i * width + b]);
    }
    return total(&sum);
}

static void take_stop(solve *all, int32_t part, int32_t index) {
    const amb_work *work = all->work;
    const amb_stop *stop = &work->links[part].stops[index];
    row *made = new_row(all);
    if (!made) {
        return;
    }
    all->stops_taken[part] |= (uint8_t)(1U << (uint32_t)index);
    amb_wrench wrench = {0};
    for (int32_t at = part; at >= 0; at = work->links[at].parent) {
        *new_slot(all, made, at, 1) =
            amb_link_pass(&work->links[at], &wrench, at == part ? stop->axis : VEC3_ZERO);
    }
    *new_slot(all, made, work->count, 1) = amb_lanes_of(tensor_apply(&work->yield, wrench.force));
    made->part = (uint8_t)part;
    made->stop = (uint8_t)index;
    made->lightness = product_of(all, made, 1, 0, 0) + 1e-12f;
    made->mass = 1 / made->lightness;
    made->least[0] = -amb_max(stop->behind, 0) / work->seconds;
    made->least[1] = amb_max(stop->ahead, 0) / work->seconds;
    float beyond = amb_min(stop->ahead + stop_slop, 0) - amb_min(stop->behind + stop_slop, 0);
    made->ease = amb_clamp(beyond * easing, -fastest_stop_easing, fastest_stop_easing);
    made->impulse[0] = work->memory->stop_torques[part][index] * work->seconds;
    push_stop(all, made, made->impulse[0]);
}

/* The normal and two tangents. */
static amb_tensor ways_of(amble_vec3 normal) {
    float side = normal.y < 0 ? -1.0f : 1.0f;
    float scale = -1 / (side + normal.y), both = normal.x * normal.z * scale;
    return (amb_tensor){normal,
                        {1 + side * normal.x * normal.x * scale, -side * normal.x, side * both},
                        {both, -normal.z, side + normal.z * normal.z * scale}};
}

/* Carries an impulse along each way from both parts to the first, by way of where their branches meet. */
static void trace_contact(solve *all, row *made, const amb_contact_point *contact, const amb_tensor *ways) {
    const amb_work *work = all->work;
    int32_t at[2] = {contact->part, contact->other};
    amb_wrench wrenches[2][3];
    for (size_t side = 0; side < 2 && at[side] >= 0; side++) {
        amble_vec3 arm =
            vec3_add(vec3_sub(contact->point, work->parts[at[side]].centre), work->links[at[side]].arm);
        const amble_vec3 each[3] = {ways->x, ways->y, ways->z};
        for (size_t way = 0; way < 3; way++) {
            amble_vec3 force = vec3_scale(each[way], side ? -1.0f : 1.0f);
            wrenches[side][way] = (amb_wrench){vec3_cross(arm, force), force};
        }
    }
    while (at[0] >= 0) {
        for (size_t way = 0; at[0] == at[1] && way < 3; way++) {
            wrenches[0][way] = (amb_wrench){vec3_add(wrenches[0][way].torque, wrenches[1][way].torque),
                                            vec3_add(wrenches[0][way].force, wrenches[1][way].force)};
        }
        at[1] = at[0] == at[1] ? -1 : at[1];
        size_t side = at[1] > at[0];
        amb_lanes *lanes = new_slot(all, made, at[side], 3);
        for (size_t way = 0; way < 3; way++) {
            lanes[way] = amb_link_pass(&work->links[at[side]], &wrenches[side][way], VEC3_ZERO);
        }
        at[side] = work->links[at[side]].parent;
    }
    amb_lanes *lanes = new_slot(all, made, work->count, 3);
    for (size_t way = 0; way < 3; way++) {
        lanes[way] = amb_lanes_of(tensor_apply(&work->yield, wrenches[0][way].force));
    }
}

static void weigh_contact(const solve *all, row *made, float give) {
    float along = product_of(all, made, 3, 1, 1), across = product_of(all, made, 3, 2, 2);
    float both = product_of(all, made, 3, 1, 2);
    made->lightness = product_of(all, made, 3, 0, 0) + give;
    made->mass = 1 / made->lightness;
    made->leaning[0] = product_of(all, made, 3, 0, 1);
    made->leaning[1] = product_of(all, made, 3, 0, 2);
    give += 0.01f * (along + across);
    along += give;
    across += give;
    float scale = 1 / (along * across - both * both);
    made->sticking[0] = across * scale;
    made->sticking[1] = -both * scale;
    made->sticking[2] = along * scale;
    made->slipping = 1 / (amb_max(along, across) + fabsf(both));
}

static amble_vec3 ground_velocity(const amb_work *work, const amb_contact_point *contact) {
    return contact->other < 0 ? work->touches[contact->touch].velocity : VEC3_ZERO;
}

static void take_contact(solve *all, int32_t index, amble_vec3 force) {
    amb_work *work = all->work;
    amb_contact_point *contact = &work->contacts[index];
    row *made = new_row(all);
    if (!made) {
        return;
    }
    contact->taken = true;
    bool own = contact->other >= 0;
    amb_tensor ways = ways_of(contact->normal);
    trace_contact(all, made, contact, &ways);
    weigh_contact(all, made, own ? self_give / work->links[contact->part].mass : 0);
    made->contact = (int16_t)index;
    made->grip = work->plan->grip * (own ? self_grip : 1);
    amble_vec3 ground = tensor_apply(&ways, ground_velocity(work, contact));
    made->least[0] = ground.x - amb_max(contact->gap, 0) / work->seconds;
    made->least[1] = ground.y;
    made->least[2] = ground.z;
    made->ease = amb_clamp(-(contact->gap + slop) * easing, 0, fastest_easing);
    amble_vec3 impulse = vec3_scale(tensor_apply(&ways, force), work->seconds);
    if (impulse.x > 0) {
        made->impulse[0] = impulse.x;
        made->impulse[1] = impulse.y;
        made->impulse[2] = impulse.z;
        push_contact(all, made, made->impulse);
    }
}

/* Takes what bore a load in the last substep, with that load. */
static void take_loaded(solve *all) {
    amb_work *work = all->work;
    amb_solver_memory *memory = work->memory;
    for (int32_t part = 1; part < work->count; part++) {
        for (int32_t i = 0; i < work->links[part].stop_count; i++) {
            const amb_stop *stop = &work->links[part].stops[i];
            float *torque = &memory->stop_torques[part][i];
            *torque = (*torque > 0 ? stop->behind : stop->ahead) < 4 * stop_slop ? *torque : 0;
            if (*torque != 0 || amb_min(stop->ahead, stop->behind) < 0) {
                take_stop(all, part, i);
            }
        }
    }
    amb_load *past =
        memory->loads + (memory->load_count < AMB_MOST_LOADS ? memory->load_count : AMB_MOST_LOADS);
    for (int32_t i = 0; i < work->contact_count; i++) {
        const amb_contact_point *contact = &work->contacts[i];
        amb_load *load = contact->gap < nearly_touching ? memory->loads : past;
        /* A feeler in a corner has several planes, and each load leans toward its own. */
        while (load < past && (load->key != contact->key ||
                               !(vec3_dot(load->force, contact->normal) > 0.6f * vec3_length(load->force)))) {
            load++;
        }
        if (load < past) {
            take_contact(all, i, load->force);
            load->force = VEC3_ZERO;
        } else if (contact->gap < -slop) {
            take_contact(all, i, VEC3_ZERO);
        }
    }
}

static amble_vec3 velocity_at(const amb_work *work, const amb_velocity *velocities, int32_t part,
                              amble_vec3 point) {
    return vec3_add(velocities[part].linear,
                    vec3_cross(velocities[part].spin, vec3_sub(point, work->parts[part].centre)));
}

/* Takes what these velocities would break. False if there is nothing. */
static bool take_broken(solve *all, const amb_velocity *velocities) {
    amb_work *work = all->work;
    int32_t before = all->row_count;
    for (int32_t part = 1; part < work->count; part++) {
        const amb_link *link = &work->links[part];
        amble_vec3 spin = vec3_sub(velocities[part].spin, velocities[link->parent].spin);
        for (int32_t i = 0; i < link->stop_count; i++) {
            float turn = vec3_dot(spin, link->stops[i].axis) * work->seconds;
            if (!(all->stops_taken[part] >> i & 1) &&
                (turn > link->stops[i].ahead || -turn > link->stops[i].behind)) {
                take_stop(all, part, i);
            }
        }
    }
    for (int32_t i = 0; i < work->contact_count; i++) {
        const amb_contact_point *contact = &work->contacts[i];
        if (contact->taken) {
            continue;
        }
        amble_vec3 other = contact->other < 0 ? ground_velocity(work, contact)
                                              : velocity_at(work, velocities, contact->other, contact->point);
        amble_vec3 closing = vec3_sub(other, velocity_at(work, velocities, contact->part, contact->point));
        if (vec3_dot(closing, contact->normal) * work->seconds > amb_max(contact->gap, 0)) {
            take_contact(all, i, VEC3_ZERO);
        }
    }
    return all->row_count > before;
}

static void note_loads(solve *all) {
    amb_work *work = all->work;
    amb_solver_memory *memory = work->memory;
    float loads[AMB_MOST_CONTACTS] = {0};
    /* A blow is over in one substep, so no more is carried on than a few times the body's weight. */
    float rate = 1 / work->seconds, heaviest = heaviest_load * work->mass;
    memory->load_count = 0;
    for (const row *one = all->rows; one < all->rows + all->row_count; one++) {
        if (one->contact < 0) {
            memory->stop_torques[one->part][one->stop] =
                amb_clamp(one->impulse[0] * rate, -heaviest * stop_reach, heaviest * stop_reach);
            continue;
        }
        const amb_contact_point *contact = &work->contacts[one->contact];
        loads[one->contact] = amb_min(one->impulse[0] * rate, heaviest);
        if (one->impulse[0] > 0 && memory->load_count < AMB_MOST_LOADS) {
            amb_tensor ways = ways_of(contact->normal);
            amble_vec3 impulse = {one->impulse[0], one->impulse[1], one->impulse[2]};
            memory->loads[memory->load_count++] = (amb_load){
                contact->key, vec3_scale(tensor_mix(&ways, impulse), loads[one->contact] / impulse.x)};
        }
    }
    amb_level_note_loads(work, loads);
}

/* Goes on from the solve with overlaps to undo, and changes only `moves`. */
static void ease_out(solve *all) {
    amb_work *work = all->work;
    bool any = false;
    for (row *one = all->rows; one < all->rows + all->row_count; one++) {
        any |= one->ease != 0;
        if (one->contact >= 0) {
            one->least[0] += one->ease;
        } else if (one->ease > 0) {
            one->least[0] = one->ease;
            one->least[1] = amb_max(one->least[1], one->ease);
        } else if (one->ease < 0) {
            one->least[1] = one->ease;
            one->least[0] = amb_min(one->least[0], one->ease);
        }
    }
    if (!any) {
        return;
    }
    amb_velocity eased[AMBLE_MOST_PARTS];
    run_rounds(all, EASING_ROUNDS);
    amb_tree_velocities(work, &all->motion, eased);
    if (take_broken(all, eased)) {
        run_rounds(all, EASING_ROUNDS);
        amb_tree_velocities(work, &all->motion, eased);
    }
    /* A lever can make a gentle push a wild one. */
    float excess = 1;
    for (int32_t i = 0; i < work->count; i++) {
        excess = amb_max(excess, vec3_distance(eased[i].spin, work->moves[i].spin) / fastest_easing_spin);
        excess =
            amb_max(excess, vec3_distance(eased[i].linear, work->moves[i].linear) / (2 * fastest_easing));
    }
    for (int32_t i = 0; i < work->count; i++) {
        amb_velocity *move = &work->moves[i];
        *move = (amb_velocity){vec3_lerp(move->linear, eased[i].linear, 1 / excess),
                               vec3_lerp(move->spin, eased[i].spin, 1 / excess)};
    }
}

void amb_impulses_solve(amb_work *work) {
    solve all; /* too large to zero for nothing */
    all.work = work;
    all.row_count = all.slot_count = all.lane_count = 0;
    for (int32_t i = 0; i < work->count; i++) {
        all.stops_taken[i] = 0;
        work->moves[i] = (amb_velocity){work->parts[i].velocity, work->parts[i].spin};
    }
    amb_tree_begin(work, &all.motion);
    take_loaded(&all);
    /* Only what presses is solved. Each pass finds what the last one's answer has brought to press. */
    for (int32_t pass = 0; pass < MOST_PASSES; pass++) {
        amb_level_look_ahead(work, work->moves);
        if (!take_broken(&all, work->moves) && pass > 0) {
            break;
        }
        run_rounds(&all, MOST_ROUNDS);
        amb_tree_velocities(work, &all.motion, work->moves);
    }
    for (int32_t i = 0; i < work->count; i++) {
        work->parts[i].velocity = work->moves[i].linear;
        work->parts[i].spin = work->moves[i].spin;
    }
    note_loads(&all);
    ease_out(&all);
}
