/* The body's mass as its joints see it, by Featherstone's articulated inertias. Joints are then exact, and
 * their springs and dampers implicit, whatever the ratio of the masses. */
#include "physics/solver_work.h"

/* Of a part and all that hangs from it, about its pivot. Angular momentum is `turning` times the spin plus
 * `coupling` times the pivot's velocity. */
typedef struct heft {
    amb_tensor turning, coupling, moving;
} heft;

static inline amb_tensor product(amb_tensor a, amb_tensor b) {
    return (amb_tensor){tensor_mix(&b, a.x), tensor_mix(&b, a.y), tensor_mix(&b, a.z)};
}

static inline amb_tensor less(amb_tensor a, amb_tensor b) {
    return (amb_tensor){lanes_sub(a.x, b.x), lanes_sub(a.y, b.y), lanes_sub(a.z, b.z)};
}

static inline amb_tensor cross_rows(amb_lanes v, amb_tensor t) {
    return (amb_tensor){lanes_cross(v, t.x), lanes_cross(v, t.y), lanes_cross(v, t.z)};
}

static inline amb_tensor cross_columns(amb_lanes v, amb_tensor t) {
    return (amb_tensor){lanes_sub(lanes_scale(t.z, v.at[1]), lanes_scale(t.y, v.at[2])),
                        lanes_sub(lanes_scale(t.x, v.at[2]), lanes_scale(t.z, v.at[0])),
                        lanes_sub(lanes_scale(t.y, v.at[0]), lanes_scale(t.x, v.at[1]))};
}

static heft heft_of(const amb_solver_link *link) {
    amb_tensor moving = tensor_uniform(link->mass);
    amb_tensor own = tensor_add(link->inertia, tensor_uniform(link->rolling));
    return (heft){tensor_add_point(own, link->arm, link->mass), cross_columns(link->arm, moving), moving};
}

/* Finds the joint's coordinates, and leaves the heft that is felt through it. */
static void free_joint(amb_solver_link *link, heft *of) {
    amb_tensor resisting = tensor_add(of->turning, link->drag), root = {LANES_ZERO, LANES_ZERO, LANES_ZERO};
    if (link->freedoms == 3) {
        root = tensor_inverse_root(&resisting);
    } else if (link->freedoms == 1) {
        float about = lanes_dot(link->hinge, tensor_mix(&resisting, link->hinge));
        root.x = lanes_scale(link->hinge, 1 / sqrtf(amb_max(about, tensor_least(&resisting))));
    }
    amb_tensor torque = product(root, of->turning), force = product(root, of->coupling);
    link->yield = tensor_transposed(root);
    link->used_torque = torque;
    link->used_force = force;
    amb_tensor columns = tensor_transposed(torque);
    *of = (heft){less(of->turning, product(columns, torque)), less(of->coupling, product(columns, force)),
                 less(of->moving, product(tensor_transposed(force), force))};
}

static void hang(heft *parent, const heft *child, amb_lanes bone) {
    amb_tensor coupling = tensor_add(child->coupling, cross_columns(bone, child->moving));
    amb_tensor swung =
        tensor_add(cross_rows(bone, child->coupling), cross_columns(bone, tensor_transposed(coupling)));
    *parent = (heft){tensor_add(parent->turning, tensor_add(child->turning, swung)),
                     tensor_add(parent->coupling, coupling), tensor_add(parent->moving, child->moving)};
}

static amb_wrench momentum_of(const amb_work *work, int32_t index) {
    const amb_solver_link *link = &work->links[index];
    const amb_lanes up = lanes_of(VEC3_Y);
    amb_lanes linear = lanes_scale(
        lanes_add_scaled(link->velocity.linear, up, -work->plan->gravity * work->seconds), link->mass);
    amb_lanes own = lanes_add_scaled(tensor_mix(&link->inertia, link->velocity.spin), up,
                                     link->rolling * work->memory->rests[index].turning);
    return (amb_wrench){lanes_add(own, lanes_cross(link->arm, linear)), linear};
}

/* Each part's momentum is laid on the body as an impulse. That turns the parts' velocities along with their
 * joints, and can only lose energy. */
void amb_tree_begin(amb_work *work, amb_motion *motion) {
    heft hefts[AMBLE_MOST_PARTS];
    amb_wrench momenta[AMBLE_MOST_PARTS];
    for (int32_t i = 0; i < work->count; i++) {
        hefts[i] = heft_of(&work->links[i]);
        momenta[i] = momentum_of(work, i);
    }
    for (int32_t i = work->count - 1; i >= 0; i--) {
        amb_solver_link *link = &work->links[i];
        free_joint(link, &hefts[i]);
        motion->of[i] = amb_link_pass(link, &momenta[i], lanes_add(momenta[i].torque, link->drive));
        if (i > 0) {
            momenta[link->parent] = amb_wrench_add(momenta[link->parent], momenta[i]);
            hang(&hefts[link->parent], &hefts[i], link->bone);
        } else {
            work->yield = tensor_transposed(tensor_inverse_root(&hefts[0].moving));
            motion->of[work->count] = tensor_mix(&work->yield, momenta[0].force);
        }
    }
}

void amb_tree_velocities(const amb_work *work, const amb_motion *motion, amb_velocity *velocities) {
    amb_velocity pivots[AMBLE_MOST_PARTS + 1]; /* the whole's, and then each part's */
    pivots[0] = (amb_velocity){tensor_apply(&work->yield, motion->of[work->count]), LANES_ZERO};
    for (int32_t i = 0; i < work->count; i++) {
        const amb_solver_link *link = &work->links[i];
        amb_velocity above = pivots[link->parent + 1];
        amb_lanes linear = lanes_add(above.linear, lanes_cross(above.spin, link->bone));
        amb_lanes carried =
            lanes_add(tensor_apply(&link->used_torque, above.spin), tensor_apply(&link->used_force, linear));
        amb_lanes spin = lanes_add(above.spin, tensor_apply(&link->yield, lanes_sub(motion->of[i], carried)));
        pivots[i + 1] = (amb_velocity){linear, spin};
        velocities[i] = (amb_velocity){lanes_add(linear, lanes_cross(spin, link->arm)), spin};
    }
}
