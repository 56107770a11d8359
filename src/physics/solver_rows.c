#include "physics/solver_rows.h"

/* Rounds end when none changes a speed by more than the first, in metres a second. After the usual number,
 * they end at the second. */
static const float settled = 0.004f, roughly_settled = 0.03f;
enum { USUAL_ROUNDS = 6 };

static inline void push_stop(amb_rows *all, const amb_row *stop, float impulse) {
    const uint8_t *slot = &all->slots[stop->first], *past = slot + stop->length;
    for (const amb_lanes *lanes = &all->lanes[stop->lanes]; slot < past; slot++, lanes++) {
        all->motion.of[*slot] = lanes_add_scaled(all->motion.of[*slot], *lanes, impulse);
    }
}

static inline void push_contact(amb_rows *all, const amb_row *contact, amb_lanes impulse) {
    const uint8_t *slot = &all->slots[contact->first], *past = slot + contact->length;
    for (const amb_lanes *lanes = &all->lanes[contact->lanes]; slot < past; slot++, lanes += 3) {
        amb_lanes *motion = &all->motion.of[*slot];
        *motion = lanes_add(*motion, tensor_mix(&(amb_tensor){lanes[0], lanes[1], lanes[2]}, impulse));
    }
}

static inline void solve_stop(amb_rows *all, amb_row *stop) {
    amb_lanes sum = LANES_ZERO;
    for (int32_t i = 0; i < stop->length; i++) {
        sum =
            lanes_add_product(sum, all->lanes[stop->lanes + i], all->motion.of[all->slots[stop->first + i]]);
    }
    float speed = lanes_total(sum), before = stop->impulse.at[0];
    float after = amb_max(before + (stop->wanted.at[0] - speed) * stop->mass, 0) +
                  amb_min(before + (stop->wanted.at[1] - speed) * stop->mass, 0);
    stop->impulse = (amb_lanes){{after, 0, 0, 0}};
    stop->change = (amb_lanes){{after - before, 0, 0, 0}};
    push_stop(all, stop, after - before);
}

static inline void solve_contact(amb_rows *all, amb_row *contact) {
    amb_tensor sums = {LANES_ZERO, LANES_ZERO, LANES_ZERO};
    const uint8_t *slot = &all->slots[contact->first], *past = slot + contact->length;
    for (const amb_lanes *lanes = &all->lanes[contact->lanes]; slot < past; slot++, lanes += 3) {
        amb_lanes motion = all->motion.of[*slot];
        sums = (amb_tensor){lanes_add_product(sums.x, lanes[0], motion),
                            lanes_add_product(sums.y, lanes[1], motion),
                            lanes_add_product(sums.z, lanes[2], motion)};
    }
    amble_vec3 speed = lanes_vector(lanes_sub(tensor_totals(sums), contact->wanted));
    amble_vec3 was = lanes_vector(contact->impulse);
    float pressing = amb_max(was.x - (speed.x + contact->give * was.x) * contact->mass, 0);
    float most = contact->grip * pressing;
    float u = speed.y + contact->leaning[0] * (pressing - was.x);
    float v = speed.z + contact->leaning[1] * (pressing - was.x);
    float along = was.y - contact->sticking[0] * u - contact->sticking[1] * v;
    float across = was.z - contact->sticking[1] * u - contact->sticking[2] * v;
    if (along * along + across * across > most * most) {
        /* With one mass for both tangents, friction ends up straight against the sliding. */
        along = was.y - contact->slipping * u;
        across = was.z - contact->slipping * v;
        float length = sqrtf(along * along + across * across);
        float share = length > most ? most / length : 1;
        along *= share;
        across *= share;
    }
    amb_lanes impulse = {{pressing, along, across, 0}};
    contact->change = lanes_sub(impulse, contact->impulse);
    contact->impulse = impulse;
    push_contact(all, contact, contact->change);
}

/* A hand that is pinned under the chest would take hundreds of plain rounds. So each round goes on by a share
 * of the way that those before it went, as conjugate gradients do. */
static void go_further(amb_rows *all, const amb_motion *before, amb_motion *drift, float share) {
    for (amb_row *row = all->rows; row < all->rows + all->count; row++) {
        amb_lanes further = share > 0 ? lanes_scale(row->drift, share) : LANES_ZERO;
        row->impulse = lanes_add(row->impulse, further);
        row->drift = lanes_add(further, row->change);
    }
    for (int32_t i = 0; i <= all->work->count; i++) {
        amb_lanes further = share > 0 ? lanes_scale(drift->of[i], share) : LANES_ZERO;
        all->motion.of[i] = lanes_add(all->motion.of[i], further);
        drift->of[i] = lanes_sub(all->motion.of[i], before->of[i]);
    }
}

void amb_rows_solve(amb_rows *all, int32_t most_rounds) {
    /* The level has the last word in each round, so what is left unsolved is flesh in flesh. */
    amb_row *order[AMB_MOST_ROWS];
    int32_t count = all->count, inner = 0, outer = count;
    for (amb_row *row = all->rows; row < all->rows + count; row++) {
        order[row->contact >= 0 && all->work->contacts[row->contact].other < 0 ? --outer : inner++] = row;
    }
    amb_motion before, drift;
    float last_energy = 0;
    for (int32_t round = 1; count > 0; round++) {
        for (int32_t i = 0; i <= all->work->count; i++) {
            before.of[i] = all->motion.of[i];
        }
        float energy = 0, worst = 0;
        for (int32_t i = 0; i < count; i++) {
            amb_row *row = order[i];
            if (row->contact < 0) {
                solve_stop(all, row);
            } else {
                solve_contact(all, row);
            }
            float own = lanes_dot(row->change, row->change) * row->lightness;
            energy += own;
            worst = amb_max(worst,
                            own * row->lightness * (row->contact < 0 ? AMB_STOP_LEVER * AMB_STOP_LEVER : 1));
        }
        if (round == most_rounds || sqrtf(worst) < (round < USUAL_ROUNDS ? settled : roughly_settled)) {
            return;
        }
        go_further(all, &before, &drift, energy < last_energy ? energy / last_energy : 0);
        last_energy = energy;
    }
}

static amb_row *new_row(amb_rows *all, int32_t contact) {
    if (all->count == AMB_MOST_ROWS || all->lane_count + 3 * (all->work->count + 1) > AMB_MOST_ROW_LANES) {
        return NULL;
    }
    amb_row *row = &all->rows[all->count++];
    row->first = (uint16_t)all->slot_count;
    row->length = 0;
    row->lanes = (uint16_t)all->lane_count;
    row->contact = (int16_t)contact;
    return row;
}

static inline amb_lanes *new_slot(amb_rows *all, amb_row *row, int32_t slot, int32_t width) {
    all->slots[all->slot_count++] = (uint8_t)slot;
    row->length++;
    all->lane_count += width;
    return &all->lanes[all->lane_count - width];
}

amb_row *amb_rows_add_stop(amb_rows *all, int32_t part, int32_t stop, float impulse) {
    const amb_work *work = all->work;
    amb_row *row = new_row(all, -1);
    if (!row) {
        return NULL;
    }
    amb_wrench wrench = {LANES_ZERO, LANES_ZERO};
    amb_lanes turning = work->links[part].stops[stop].axis, squares = LANES_ZERO;
    for (int32_t at = part; at >= 0; at = work->links[at].parent, turning = wrench.torque) {
        amb_lanes taken = amb_link_pass(&work->links[at], &wrench, turning);
        *new_slot(all, row, at, 1) = taken;
        squares = lanes_add_product(squares, taken, taken);
    }
    amb_lanes taken = tensor_mix(&work->yield, wrench.force);
    *new_slot(all, row, work->count, 1) = taken;
    row->part = (uint8_t)part;
    row->stop = (uint8_t)stop;
    row->lightness = lanes_total(lanes_add_product(squares, taken, taken)) + 1e-12f;
    row->mass = 1 / row->lightness;
    row->impulse = (amb_lanes){{impulse, 0, 0, 0}};
    push_stop(all, row, impulse);
    return row;
}

amb_tensor amb_ways_of(amb_lanes normal) {
    amble_vec3 n = lanes_vector(normal);
    float side = n.y < 0 ? -1.0f : 1.0f;
    float scale = -1 / (side + n.y), both = n.x * n.z * scale;
    return (amb_tensor){normal,
                        {{1 + side * n.x * n.x * scale, -side * n.x, side * both, 0}},
                        {{both, -n.z, side + n.z * n.z * scale, 0}}};
}

/* An impulse along each of a contact's ways, on its way from a part to the first. */
typedef struct climb {
    amb_wrench wrenches[3];
    int32_t at;
} climb;

static inline climb start_climb(const amb_work *work, int32_t part, amb_lanes point, const amb_tensor *ways,
                                float sign) {
    const amb_solver_link *link = &work->links[part];
    amb_lanes arm = lanes_add(lanes_sub(point, link->centre), link->arm);
    amb_lanes x = lanes_scale(ways->x, sign), y = lanes_scale(ways->y, sign), z = lanes_scale(ways->z, sign);
    return (climb){{{lanes_cross(arm, x), x}, {lanes_cross(arm, y), y}, {lanes_cross(arm, z), z}}, part};
}

static inline void climb_once(amb_rows *all, amb_row *row, climb *up) {
    const amb_solver_link *link = &all->work->links[up->at];
    amb_lanes *lanes = new_slot(all, row, up->at, 3);
    for (size_t way = 0; way < 3; way++) {
        lanes[way] = amb_link_pass(link, &up->wrenches[way], up->wrenches[way].torque);
    }
    up->at = link->parent;
}

static void trace_contact(amb_rows *all, amb_row *row, const amb_tensor *ways) {
    const amb_work *work = all->work;
    const amb_contact_point *contact = &work->contacts[row->contact];
    climb up = start_climb(work, contact->part, contact->point, ways, 1);
    if (contact->other >= 0) {
        climb other = start_climb(work, contact->other, contact->point, ways, -1);
        while (up.at != other.at) {
            climb_once(all, row, up.at > other.at ? &up : &other);
        }
        for (size_t way = 0; way < 3; way++) {
            up.wrenches[way] = amb_wrench_add(up.wrenches[way], other.wrenches[way]);
        }
    }
    while (up.at >= 0) {
        climb_once(all, row, &up);
    }
    amb_lanes *lanes = new_slot(all, row, work->count, 3);
    for (size_t way = 0; way < 3; way++) {
        lanes[way] = tensor_mix(&work->yield, up.wrenches[way].force);
    }
}

static void weigh_contact(const amb_rows *all, amb_row *row) {
    amb_tensor squares = {LANES_ZERO, LANES_ZERO, LANES_ZERO}, products = squares;
    const amb_lanes *way = &all->lanes[row->lanes];
    for (int32_t i = 0; i < row->length; i++, way += 3) {
        squares = tensor_add(squares, (amb_tensor){lanes_mul(way[0], way[0]), lanes_mul(way[1], way[1]),
                                                   lanes_mul(way[2], way[2])});
        products = tensor_add(products, (amb_tensor){lanes_mul(way[1], way[2]), lanes_mul(way[0], way[1]),
                                                     lanes_mul(way[0], way[2])});
    }
    amble_vec3 own = lanes_vector(tensor_totals(squares)), mixed = lanes_vector(tensor_totals(products));
    row->lightness = own.x + row->give;
    row->mass = 1 / row->lightness;
    row->leaning[0] = mixed.y;
    row->leaning[1] = mixed.z;
    /* The joints may leave a tangent no way to move. */
    float least = row->give + 0.01f * (own.y + own.z);
    float along = own.y + least, across = own.z + least;
    float scale = 1 / (along * across - mixed.x * mixed.x);
    row->sticking[0] = across * scale;
    row->sticking[1] = -mixed.x * scale;
    row->sticking[2] = along * scale;
    row->slipping = 1 / (amb_max(along, across) + fabsf(mixed.x));
}

amb_row *amb_rows_add_contact(amb_rows *all, int32_t contact, const amb_tensor *ways, amb_lanes impulse,
                              float give) {
    amb_row *row = new_row(all, contact);
    if (row) {
        row->give = give;
        row->impulse = impulse;
        trace_contact(all, row, ways);
        weigh_contact(all, row);
        push_contact(all, row, impulse);
    }
    return row;
}
