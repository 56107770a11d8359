/* Turns the joints, and puts the parts where that leaves them. */
#include "physics/solver_work.h"

/* A hinge or a rigid joint that starts askew is straightened at this share a second, and no faster than these
 * radians a second. */
static const float straightening = 30, fastest_straightening = 5;
/* Radians. A joint that a substep has taken further beyond its range is turned back to this. */
static const float most_beyond = 0.11f;
static const float slowest_return = 1; /* radians a second, for one that started further out than that */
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
    amb_solver_link *link = &work->links[index];
    link->axes = tensor_axes(lanes_turn(link->rotation, lanes_of_quat(part->turn)));
    /* The three axes' squares add up to 1, so two of them are enough. */
    amble_vec3 moments = link->moments;
    link->inertia =
        tensor_add_square(tensor_add_square(tensor_uniform(moments.z), link->axes.x, moments.x - moments.z),
                          link->axes.y, moments.y - moments.z);
    link->arm = lanes_rotate(link->rotation, lanes_of(part->centre));
    if (index > 0) {
        const amb_solver_link *parent = &work->links[link->parent];
        link->bone = lanes_rotate(parent->rotation, lanes_of(part->joint.pivot));
        link->centre = lanes_add(parent->centre, lanes_add(lanes_sub(link->bone, parent->arm), link->arm));
    }
}

void amb_links_begin(amb_work *work, const amble_part_state *parts) {
    for (int32_t i = 0; i < work->count; i++) {
        const amble_part *part = &work->plan->parts[i];
        amb_solver_link *link = &work->links[i];
        link->centre = lanes_of(parts[i].centre);
        link->rotation = lanes_of_quat(quat_normalize(parts[i].rotation));
        link->velocity = (amb_velocity){lanes_of(parts[i].velocity), lanes_of(parts[i].spin)};
        link->parent = part->parent;
        link->mass = part->mass;
        link->moments = amb_part_inertia(part);
        link->form = form_of(part);
        place_link(work, i);
        if (i > 0) {
            amb_joint_begin(link, &part->joint);
            amb_joint_measure(work, i);
        } else {
            link->freedoms = 3;
            link->bone = link->drive = LANES_ZERO;
            link->drag = tensor_uniform(0);
        }
    }
}

/* Not of unit length, but true in its angle for the turns of a substep. */
static amb_lanes small_turn(amb_lanes by) {
    return lanes_add_scaled(lanes_of_quat(QUAT_IDENTITY), by, 0.5f + amb_min(lanes_dot(by, by), 1) / 24);
}

static amb_lanes way_back(const amb_solver_link *link, float allowed) {
    amb_lanes back = LANES_ZERO;
    for (int32_t i = 0; i < link->stop_count; i++) {
        const amb_stop *stop = &link->stops[i];
        back = lanes_add_scaled(back, link->freedoms == 1 ? link->hinge : stop->axis,
                                amb_min(stop->ahead + allowed, 0) - amb_min(stop->behind + allowed, 0));
    }
    return back;
}

/* Returns how the part has turned, given how its parent has. */
static amb_lanes turn_joint(amb_work *work, int32_t index, amb_lanes above, float seconds) {
    amb_solver_link *link = &work->links[index];
    amb_lanes before = link->rotation;
    amb_lanes spin = lanes_sub(work->moves[index].spin, work->moves[link->parent].spin);
    if (link->freedoms < 3) {
        float askew = amb_max(lanes_length(link->askew), fastest_straightening / straightening);
        spin = lanes_add_scaled(spin, link->askew, fastest_straightening / askew);
    }
    amb_lanes turned = lanes_turn(above, small_turn(lanes_scale(spin, seconds)));
    float allowed = amb_max(link->beyond - slowest_return * seconds, most_beyond);
    for (int32_t tries = 0;; tries++) {
        link->rotation = lanes_unit(lanes_turn(turned, before));
        amb_joint_measure(work, index);
        if (link->beyond <= allowed + 1e-4f || tries == 2) {
            return lanes_turn(link->rotation, lanes_inverse(before));
        }
        turned = lanes_turn(small_turn(way_back(link, allowed)), turned);
    }
}

/* Of the whole body's mass, from the first part's, where floats are finest. */
static amb_lanes centre_of(const amb_work *work) {
    amb_lanes sum = LANES_ZERO;
    for (const amb_solver_link *link = work->links; link < work->links + work->count; link++) {
        sum = lanes_add_scaled(sum, lanes_sub(link->centre, work->links[0].centre), link->mass);
    }
    return lanes_scale(sum, 1 / work->mass);
}

static amb_lanes momentum_about(const amb_work *work, amb_lanes centre) {
    amb_lanes sum = LANES_ZERO;
    for (const amb_solver_link *link = work->links; link < work->links + work->count; link++) {
        amb_lanes at = lanes_sub(lanes_sub(link->centre, work->links[0].centre), centre);
        amb_lanes velocity = lanes_sub(link->velocity.linear, work->links[0].velocity.linear);
        sum = lanes_add(lanes_add_scaled(sum, lanes_cross(at, velocity), link->mass),
                        tensor_mix(&link->inertia, link->velocity.spin));
    }
    return sum;
}

/* Parts go round their joints and not along their velocities, which loses a little angular momentum. A spin
 * of the whole gives it back. */
static void spin_whole(amb_work *work, amb_lanes centre, amb_lanes momentum) {
    centre = lanes_add(centre, work->links[0].centre);
    amb_tensor inertia = tensor_uniform(0);
    for (const amb_solver_link *link = work->links; link < work->links + work->count; link++) {
        inertia =
            tensor_add_point(tensor_add(inertia, link->inertia), lanes_sub(link->centre, centre), link->mass);
    }
    amb_tensor root = tensor_inverse_root(&inertia);
    amb_lanes spin = tensor_mix(&root, tensor_apply(&root, momentum));
    for (amb_solver_link *link = work->links; link < work->links + work->count; link++) {
        link->velocity = (amb_velocity){
            lanes_add(link->velocity.linear, lanes_cross(spin, lanes_sub(link->centre, centre))),
            lanes_add(link->velocity.spin, spin)};
    }
}

void amb_links_move(amb_work *work, float seconds) {
    amb_lanes before = centre_of(work), momentum = work->borne ? LANES_ZERO : momentum_about(work, before);
    amb_lanes linear = LANES_ZERO, turned[AMBLE_MOST_PARTS];
    turned[0] = lanes_unit(small_turn(lanes_scale(work->moves[0].spin, seconds)));
    work->links[0].rotation = lanes_unit(lanes_turn(turned[0], work->links[0].rotation));
    for (int32_t i = 1; i < work->count; i++) {
        turned[i] = turn_joint(work, i, turned[work->links[i].parent], seconds);
    }
    for (int32_t i = 0; i < work->count; i++) {
        place_link(work, i);
        linear = lanes_add_scaled(linear, work->moves[i].linear, work->links[i].mass);
    }
    amb_lanes after = centre_of(work);
    amb_lanes shift = lanes_add_scaled(lanes_sub(before, after), linear, seconds / work->mass);
    if (!work->borne) {
        spin_whole(work, after, lanes_sub(momentum, momentum_about(work, after)));
        /* It goes at the mean of its first and last velocities, so a fall is a true parabola. */
        shift = lanes_add_scaled(shift, lanes_of(VEC3_Y), work->plan->gravity * seconds * seconds / 2);
    }
    for (int32_t i = 0; i < work->count; i++) {
        work->links[i].centre = lanes_add(work->links[i].centre, shift);
    }
}
