/* Turns the joints, and puts the parts where that leaves them. */
#include "physics/solver_work.h"

/* A hinge or a rigid joint that starts askew is straightened at this share a second, and no faster than these
 * radians a second. */
static const float straightening = 30, fastest_straightening = 5;
/* Radians. A joint that a substep has taken further beyond its range is turned back to this. */
static const float most_beyond = 0.06f;
/* Metres. A core that is wider than this to either side has feelers at both. */
static const float widest_cluster = 0.045f;
static const float sharpest = 0.008f; /* the least radius of a box's edge, so that a ball can feel for it */

static amb_form form_of(const amble_part *part) {
    amble_vec3 core = amb_part_core(part);
    float halves[3] = {core.x, core.y, core.z}, spread[3], cluster[3];
    float blunting = amb_clamp(sharpest - part->radius, 0, amb_min(core.x, amb_min(core.y, core.z)));
    float radius = part->radius + blunting;
    size_t longest = core.x >= core.y && core.x >= core.z ? 0 : core.y >= core.z ? 1 : 2;
    for (size_t axis = 0; axis < 3; axis++) {
        float half = halves[axis] - blunting;
        bool wide = half > (axis == longest ? radius / 3 : amb_max(widest_cluster, radius / 3));
        spread[axis] = wide ? half : 0;
        cluster[axis] = wide || half < 0.001f ? 0 : half;
    }
    amb_form form = {.spread = {spread[0], spread[1], spread[2]},
                     .cluster = {cluster[0], cluster[1], cluster[2]},
                     .radius = radius};
    core = vec3_add(form.spread, form.cluster);
    form.pith =
        radius + amb_min(core.x, amb_min(core.y, core.z)) * (vec3_length(form.cluster) > 0 ? 1.0f : 0.0f);
    form.girth = radius + vec3_length(form.cluster);
    form.reach = vec3_length(core);
    return form;
}

/* Finds all that follows from the rotations, and closes the joints about the first part's centre. */
static void place_link(amb_work *work, int32_t index) {
    const amble_part *part = &work->plan->parts[index];
    amble_part_state *state = &work->parts[index];
    amb_link *link = &work->links[index];
    link->axes = tensor_axes(quat_mul(state->rotation, part->turn));
    /* The three axes' squares add up to 1, so two of them are enough. */
    amble_vec3 moments = link->moments;
    link->inertia =
        tensor_add_square(tensor_add_square(tensor_uniform(moments.z), link->axes.x, moments.x - moments.z),
                          link->axes.y, moments.y - moments.z);
    link->arm = quat_rotate(state->rotation, part->centre);
    if (index > 0) {
        const amble_part_state *parent = &work->parts[link->parent];
        link->bone = quat_rotate(parent->rotation, part->joint.pivot);
        state->centre = vec3_add(parent->centre,
                                 vec3_add(vec3_sub(link->bone, work->links[link->parent].arm), link->arm));
    }
}

void amb_links_begin(amb_work *work) {
    const amble_body_plan *plan = work->plan;
    for (int32_t i = 0; i < work->count; i++) {
        const amble_part *part = &plan->parts[i];
        amb_link *link = &work->links[i];
        *link = (amb_link){.parent = part->parent,
                           .freedoms = 3,
                           .mass = part->mass,
                           .moments = amb_part_inertia(part),
                           .form = form_of(part)};
        for (int32_t other = 0; other < i; other++) {
            link->meets |= (uint32_t)amb_parts_meet(plan, i, other) << (uint32_t)other;
        }
        place_link(work, i);
        if (i > 0) {
            amb_joint_begin(link, &part->joint);
            link->beyond = amb_joint_measure(work, i);
        }
    }
}

/* Not of unit length, but true in its angle for the turns of a substep. */
static amble_quat small_turn(amble_vec3 by) {
    float scale = 0.5f + amb_min(vec3_dot(by, by), 1) / 24;
    return (amble_quat){by.x * scale, by.y * scale, by.z * scale, 1};
}

static amble_vec3 way_back(const amb_link *link, float allowed) {
    amble_vec3 back = VEC3_ZERO;
    for (int32_t i = 0; i < link->stop_count; i++) {
        const amb_stop *stop = &link->stops[i];
        back = vec3_add_scaled(back, link->freedoms == 1 ? link->hinge : stop->axis,
                               amb_min(stop->ahead + allowed, 0) - amb_min(stop->behind + allowed, 0));
    }
    return back;
}

/* Returns how the part has turned, given how its parent has. */
static amble_quat turn_joint(amb_work *work, int32_t index, amble_quat above, float seconds) {
    amb_link *link = &work->links[index];
    amble_quat *rotation = &work->parts[index].rotation;
    amble_quat before = *rotation;
    amble_vec3 spin = vec3_sub(work->moves[index].spin, work->moves[link->parent].spin);
    if (link->freedoms < 3) {
        spin = vec3_add(spin, vec3_limit(vec3_scale(link->askew, straightening), fastest_straightening));
    }
    amble_quat turned = quat_mul(above, small_turn(vec3_scale(spin, seconds)));
    float allowed = amb_max(link->beyond, most_beyond);
    for (int32_t tries = 0;; tries++) {
        turned = quat_normalize(turned);
        *rotation = quat_normalize(quat_mul(turned, before));
        link->beyond = amb_joint_measure(work, index);
        if (link->beyond <= allowed + 0.001f || tries == 2) {
            return turned;
        }
        turned = quat_mul(small_turn(way_back(link, allowed)), turned);
    }
}

typedef struct whole {
    amble_vec3 centre, velocity;
    amble_vec3 momentum; /* angular, about the centre */
} whole;

static whole whole_of(const amb_work *work) {
    /* Sums are about the first part, where floats are finest. */
    const amble_part_state *first = &work->parts[0];
    whole sum = {0};
    for (int32_t i = 0; i < work->count; i++) {
        const amble_part_state *part = &work->parts[i];
        const amb_link *link = &work->links[i];
        amble_vec3 at = vec3_sub(part->centre, first->centre);
        amble_vec3 linear = vec3_scale(vec3_sub(part->velocity, first->velocity), link->mass);
        sum.centre = vec3_add_scaled(sum.centre, at, link->mass);
        sum.velocity = vec3_add(sum.velocity, linear);
        sum.momentum = vec3_add(sum.momentum,
                                vec3_add(vec3_cross(at, linear), tensor_apply(&link->inertia, part->spin)));
    }
    sum.centre = vec3_scale(sum.centre, 1 / work->mass);
    sum.momentum = vec3_sub(sum.momentum, vec3_cross(sum.centre, sum.velocity));
    return sum;
}

/* Parts go round their joints and not along their velocities, which loses a little angular momentum. A spin
 * of the whole gives it back. */
static void spin_whole(amb_work *work, amble_vec3 centre, amble_vec3 momentum) {
    amb_tensor inertia = tensor_uniform(0);
    for (int32_t i = 0; i < work->count; i++) {
        const amb_link *link = &work->links[i];
        inertia = tensor_add_point(tensor_add(inertia, link->inertia),
                                   vec3_sub(work->parts[i].centre, centre), link->mass);
    }
    amb_tensor root = tensor_inverse_root(&inertia);
    amble_vec3 spin = tensor_mix(&root, tensor_apply(&root, momentum));
    for (int32_t i = 0; i < work->count; i++) {
        amble_part_state *part = &work->parts[i];
        part->spin = vec3_add(part->spin, spin);
        part->velocity = vec3_add(part->velocity, vec3_cross(spin, vec3_sub(part->centre, centre)));
    }
}

void amb_links_move(amb_work *work, float seconds) {
    whole before = whole_of(work);
    amble_vec3 travel = VEC3_ZERO;
    amble_quat turned[AMBLE_MOST_PARTS];
    turned[0] = quat_normalize(small_turn(vec3_scale(work->moves[0].spin, seconds)));
    work->parts[0].rotation = quat_normalize(quat_mul(turned[0], work->parts[0].rotation));
    for (int32_t i = 0; i < work->count; i++) {
        if (i > 0) {
            turned[i] = turn_joint(work, i, turned[work->links[i].parent], seconds);
        }
        place_link(work, i);
        travel = vec3_add_scaled(travel, work->moves[i].linear, work->links[i].mass * seconds / work->mass);
    }
    /* In the air it goes at the mean of its first and last velocities, so a fall is a true parabola. */
    travel.y += work->borne ? 0 : work->plan->gravity * seconds * seconds / 2;
    whole after = whole_of(work);
    if (!work->borne) {
        spin_whole(work, vec3_add(work->parts[0].centre, after.centre),
                   vec3_sub(before.momentum, after.momentum));
    }
    amble_vec3 shift = vec3_add(travel, vec3_sub(before.centre, after.centre));
    for (int32_t i = 0; i < work->count; i++) {
        work->parts[i].centre = vec3_add(work->parts[i].centre, shift);
    }
}
