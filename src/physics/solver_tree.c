/* The body's mass as its joints see it, by Featherstone's articulated inertias. Joints are then exact, and
 * their springs and dampers implicit, whatever the ratio of the masses. */
#include "physics/solver_work.h"

/* Of a part and all that hangs from it, about its pivot. Angular momentum is `turning` times the spin plus
 * `coupling` times the pivot's velocity. */
typedef struct heft {
    amb_tensor turning, coupling, moving;
} heft;

static inline amb_tensor transposed(amb_tensor t) {
    return (amb_tensor){{t.x.x, t.y.x, t.z.x}, {t.x.y, t.y.y, t.z.y}, {t.x.z, t.y.z, t.z.z}};
}

static inline amb_tensor product(const amb_tensor *a, const amb_tensor *b) {
    return (amb_tensor){tensor_mix(b, a->x), tensor_mix(b, a->y), tensor_mix(b, a->z)};
}

/* The first, less the transpose of `a` times `b`. */
static inline amb_tensor less_product(amb_tensor from, const amb_tensor *a, const amb_tensor *b) {
    amb_tensor turned = transposed(*a);
    amb_tensor both = product(&turned, b);
    return (amb_tensor){vec3_sub(from.x, both.x), vec3_sub(from.y, both.y), vec3_sub(from.z, both.z)};
}

/* The vector crossed with each column. */
static inline amb_tensor crossed(amble_vec3 v, amb_tensor t) {
    return (amb_tensor){vec3_sub(vec3_scale(t.z, v.y), vec3_scale(t.y, v.z)),
                        vec3_sub(vec3_scale(t.x, v.z), vec3_scale(t.z, v.x)),
                        vec3_sub(vec3_scale(t.y, v.x), vec3_scale(t.x, v.y))};
}

static heft heft_of(const amb_link *link) {
    amble_vec3 moment = vec3_scale(link->arm, link->mass);
    return (heft){
        tensor_add_point(tensor_add(link->inertia, tensor_uniform(link->rolling)), link->arm, link->mass),
        {{0, -moment.z, moment.y}, {moment.z, 0, -moment.x}, {-moment.y, moment.x, 0}},
        tensor_uniform(link->mass)};
}

/* Finds the joint's coordinates, and leaves the heft that is felt through it. */
static void free_joint(amb_link *link, heft *of) {
    amb_tensor resisting = tensor_add(of->turning, link->drag);
    link->yield = tensor_uniform(0);
    if (link->freedoms == 3) {
        link->yield = tensor_inverse_root(&resisting);
    } else if (link->freedoms == 1) {
        float about = vec3_dot(link->hinge, tensor_apply(&resisting, link->hinge));
        float least = 1e-6f * fabsf(resisting.x.x + resisting.y.y + resisting.z.z) + 1e-12f;
        link->yield.x = vec3_scale(link->hinge, 1 / sqrtf(amb_max(about, least)));
    }
    link->used_torque = product(&link->yield, &of->turning);
    link->used_force = product(&link->yield, &of->coupling);
    of->turning = less_product(of->turning, &link->used_torque, &link->used_torque);
    of->coupling = less_product(of->coupling, &link->used_torque, &link->used_force);
    of->moving = less_product(of->moving, &link->used_force, &link->used_force);
}

static void hang(heft *parent, const heft *child, amble_vec3 bone) {
    amb_tensor coupling = tensor_add(child->coupling, crossed(bone, child->moving));
    amb_tensor swung = tensor_add(transposed(crossed(bone, transposed(child->coupling))),
                                  crossed(bone, transposed(coupling)));
    parent->turning = tensor_add(parent->turning, tensor_add(child->turning, swung));
    parent->coupling = tensor_add(parent->coupling, coupling);
    parent->moving = tensor_add(parent->moving, child->moving);
}

static amb_wrench momentum_of(const amb_work *work, int32_t index) {
    const amb_link *link = &work->links[index];
    amble_vec3 velocity = work->parts[index].velocity;
    velocity.y -= work->plan->gravity * work->seconds;
    amble_vec3 linear = vec3_scale(velocity, link->mass);
    amble_vec3 own = tensor_apply(&link->inertia, work->parts[index].spin);
    own.y += link->rolling * work->memory->rests[index].turning;
    return (amb_wrench){vec3_add(own, vec3_cross(link->arm, linear)), linear};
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
        amb_link *link = &work->links[i];
        free_joint(link, &hefts[i]);
        motion->of[i] = amb_link_pass(link, &momenta[i], link->drive);
        if (i > 0) {
            amb_wrench *above = &momenta[link->parent];
            *above = (amb_wrench){vec3_add(above->torque, momenta[i].torque),
                                  vec3_add(above->force, momenta[i].force)};
            hang(&hefts[link->parent], &hefts[i], link->bone);
        } else {
            work->yield = tensor_inverse_root(&hefts[0].moving);
            motion->of[work->count] = amb_lanes_of(tensor_apply(&work->yield, momenta[0].force));
        }
    }
}

static amble_vec3 vector_of(const amb_lanes *lanes) {
    return (amble_vec3){lanes->at[0], lanes->at[1], lanes->at[2]};
}

void amb_tree_velocities(const amb_work *work, const amb_motion *motion, amb_velocity *velocities) {
    amb_velocity
        pivots[AMBLE_MOST_PARTS + 1]; /* each part's is after its index, and the first is the whole's */
    pivots[0] = (amb_velocity){tensor_mix(&work->yield, vector_of(&motion->of[work->count])), VEC3_ZERO};
    for (int32_t i = 0; i < work->count; i++) {
        const amb_link *link = &work->links[i];
        amb_velocity above = pivots[link->parent + 1];
        amble_vec3 linear = vec3_add(above.linear, vec3_cross(above.spin, link->bone));
        amble_vec3 carried =
            vec3_add(tensor_apply(&link->used_torque, above.spin), tensor_apply(&link->used_force, linear));
        amble_vec3 spin =
            vec3_add(above.spin, tensor_mix(&link->yield, vec3_sub(vector_of(&motion->of[i]), carried)));
        pivots[i + 1] = (amb_velocity){linear, spin};
        velocities[i] = (amb_velocity){vec3_add(linear, vec3_cross(spin, link->arm)), spin};
    }
}
