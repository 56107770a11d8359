/* What the stages of the built-in solver share during one step. docs/ragdolls.md gives the method. */
#ifndef AMB_PHYSICS_SOLVER_WORK_H
#define AMB_PHYSICS_SOLVER_WORK_H

#include "physics/doll.h"
#include "physics/tensor.h"

enum { AMB_MOST_TOUCHES = 160, AMB_MOST_CONTACTS = 224, AMB_MOST_STOPS = AMB_STOPS + 3 };

/* The body's motion, in coordinates in which its mass is 1 in every direction: three for each part's joint,
 * and after those three for the whole. An impulse adds its own coordinates to these, and a dot product with
 * them gives the speed along it. */
typedef struct amb_motion {
    amb_lanes of[AMBLE_MOST_PARTS + 1];
} amb_motion;

typedef struct amb_velocity {
    amb_lanes linear, spin;
} amb_velocity;

typedef struct amb_wrench {
    amb_lanes torque, force;
} amb_wrench;

/* One of a joint's ranges. */
typedef struct amb_stop {
    amb_lanes axis;      /* of unit length: a spin of the part about it goes toward the end ahead */
    float ahead, behind; /* radians to each end; below 0 beyond it */
    float soft;          /* radians before an end at which it is first pressed back */
    int32_t kind;        /* where its load is remembered: 0 for the twist, and 1 or 2 for the cone */
} amb_stop;

/* The sines of half of a joint's swings. Each grows by half the dot product of its slope with a turn. */
typedef struct amb_joint_swing {
    amb_lanes slope_y, slope_z;
    float y, z;
} amb_joint_swing;

/* A part's shape is the points within `radius` of a box, its core. The level is felt by a ball at each corner
 * of `spread`, and each ball stands for the corners of `cluster` about it. The two add up to the core. */
typedef struct amb_form {
    amble_vec3 spread, cluster;
    float radius;
    float pith, girth; /* the radii of a ball inside the shape, and of one round a cluster */
    float reach;       /* from the centre to a corner of the core */
} amb_form;

/* A part. Vectors are in the world's axes. */
typedef struct amb_solver_link {
    amb_lanes centre, rotation;
    amb_velocity velocity;
    amb_tensor axes; /* its shape's */
    amb_tensor inertia;
    amb_lanes arm;  /* from its pivot to its centre */
    amb_lanes bone; /* from its parent's pivot to its own */

    int32_t parent;
    int32_t freedoms; /* 3, 1 for a hinge, or 0 */
    float mass;
    amble_vec3 moments;
    amb_form form;
    amble_vec3 widths; /* the twist's range, and the sines of half of each swing's */
    amb_lanes socket;  /* the joint's axes in the middle of its ranges, in the parent's */

    amb_stop stops[AMB_MOST_STOPS];
    amb_joint_swing swing;
    int32_t stop_count;
    float beyond; /* radians, past the worst of them */
    amb_lanes hinge;
    amb_lanes askew; /* the turn that would undo what a hinge or a rigid joint should not have */

    /* The joint's impulse in a substep is `drive`, less `drag` times its spin at the end. */
    amb_tensor drag;
    amb_lanes drive;
    float rolling; /* the same as `drag`, against the level */

    /* Mixed by a torque about the pivot, `yield` gives the joint's coordinates. Mixed by those, the other two
     * give the torque and the force that moving the joint uses up, and which so do not reach the parent. */
    amb_tensor yield, used_torque, used_force;

    amb_velocity swept; /* the motion along which it has been swept in this substep */
    float leeway;       /* metres that it may yet move before the level is asked again */
    uint32_t astray;    /* a bit for each feeler that is through the level */
} amb_solver_link;

/* A plane of the level, near one of a part's feelers. */
typedef struct amb_touch {
    amb_lanes anchor; /* the feeler, in the shape's axes */
    amb_lanes normal;
    amb_lanes velocity;
    float turning;
    float height; /* of the plane along its normal, at the end of the step */
    uint8_t part, feeler;
    bool through; /* the feeler was found behind it */
} amb_touch;

/* A point of a part that may press on the level, or on an earlier part. */
typedef struct amb_contact_point {
    amb_lanes point, normal;
    float gap;
    uint32_t key;       /* the same from step to step */
    int16_t touch;      /* or -1 */
    int8_t part, other; /* the second is -1 for the level */
    bool taken;         /* into the solve */
} amb_contact_point;

/* Two parts that collide. */
typedef struct amb_pair {
    uint8_t part, other;
} amb_pair;

typedef struct amb_work {
    const amble_body_plan *plan;
    const amble_physics *physics;
    const amble_muscle *muscles;
    amb_solver_memory *memory;
    amble_point origin;
    int32_t count;
    float mass;
    float seconds;     /* of this substep */
    float left;        /* seconds from its start to the end of the step, where the level already is */
    float look_left;   /* and to when what is known of the level is forgotten */
    float set;         /* goes from 0 to 1 as it lies almost still */
    bool borne;        /* the level pressed on it in this substep */
    amb_lanes carried; /* the velocity of what bears most of it */
    amb_tensor yield;  /* mixed by a force on the whole, it gives the last coordinates */
    amb_solver_link links[AMBLE_MOST_PARTS];
    amb_velocity moves[AMBLE_MOST_PARTS]; /* how the parts go in this substep, with overlaps eased out */
    int32_t pair_count, touch_count, contact_count;
    amb_pair pairs[AMBLE_MOST_PARTS * (AMBLE_MOST_PARTS - 1) / 2];
    amb_touch touches[AMB_MOST_TOUCHES];
    amb_contact_point contacts[AMB_MOST_CONTACTS];
} amb_work;

/* A corner of a box, with x in bit 0, y in bit 1 and z in bit 2. */
static inline amb_lanes amb_box_corner(amble_vec3 half, uint32_t index) {
    static const amb_lanes signs[] = {{{-1, -1, -1, 0}}, {{1, -1, -1, 0}}, {{-1, 1, -1, 0}}, {{1, 1, -1, 0}},
                                      {{-1, -1, 1, 0}},  {{1, -1, 1, 0}},  {{-1, 1, 1, 0}},  {{1, 1, 1, 0}}};
    return lanes_mul(lanes_of(half), signs[index]);
}

/* The bits that tell a box's corners apart. */
static inline uint32_t amb_corner_bits(amble_vec3 half) {
    return (half.x > 0 ? 1U : 0U) | (half.y > 0 ? 2U : 0U) | (half.z > 0 ? 4U : 0U);
}

/* The next index that has only those bits, or 0 after the last. */
static inline uint32_t amb_next_corner(uint32_t index, uint32_t bits) {
    return (index - bits) & bits;
}

/* From the axes of its shape. */
static inline amb_lanes amb_link_point(const amb_solver_link *link, amb_lanes local) {
    return lanes_add(link->centre, tensor_mix(&link->axes, local));
}

/* The most metres a second by which any point of its core differs between two velocities. */
static inline float amb_link_speed(const amb_solver_link *link, amb_velocity velocity, amb_velocity other) {
    return lanes_distance(velocity.linear, other.linear) +
           lanes_distance(velocity.spin, other.spin) * link->form.reach;
}

static inline amb_velocity amb_carrier(const amb_work *work) {
    return (amb_velocity){work->carried, LANES_ZERO};
}

static inline amb_wrench amb_wrench_add(amb_wrench a, amb_wrench b) {
    return (amb_wrench){lanes_add(a.torque, b.torque), lanes_add(a.force, b.force)};
}

/* Takes a wrench about a part's pivot to the joint's coordinates, with `turning` for its torque and the
 * joint's own together. It leaves the wrench that reaches the parent, about the parent's pivot. */
static inline amb_lanes amb_link_pass(const amb_solver_link *link, amb_wrench *wrench, amb_lanes turning) {
    amb_lanes taken = tensor_mix(&link->yield, turning);
    amb_lanes force = lanes_sub(wrench->force, tensor_mix(&link->used_force, taken));
    amb_lanes torque = lanes_sub(wrench->torque, tensor_mix(&link->used_torque, taken));
    *wrench = (amb_wrench){lanes_add(torque, lanes_cross(link->bone, force)), force};
    return taken;
}

/* solver_tree.c. The first finds the coordinates, and gives the motion that the substep would end with if
 * nothing were in the way. */
void amb_tree_begin(amb_work *work, amb_motion *motion);
void amb_tree_velocities(const amb_work *work, const amb_motion *motion, amb_velocity *velocities);

/* solver_joints.c. The second finds a joint's stops from the rotations. The third finds each joint's drag and
 * drive. */
void amb_joint_begin(amb_solver_link *link, const amble_part_joint *joint);
void amb_joint_measure(amb_work *work, int32_t part);
void amb_joints_drive(amb_work *work);

/* A stop is straight and a cone is not. If a turn would leave the cone, this adds a stop where it does. */
bool amb_joint_cut(amb_solver_link *link, amb_lanes turn);

/* solver_move.c. The second moves the parts by `moves`. */
void amb_links_begin(amb_work *work, const amble_part_state *parts);
void amb_links_move(amb_work *work, float seconds);

/* solver_feel.c: adds the touches within `margin` of a part, or those that it will come to at a velocity. */
void amb_feel_around(amb_work *work, int32_t part, float margin);
void amb_feel_ahead(amb_work *work, int32_t part, amb_velocity velocity);

/* Adds a touch for each feeler that the level parts from the first part's centre. False if there is none. */
bool amb_feel_strays(amb_work *work);

/* solver_level.c. The first forgets what is known of the level. The second asks where it must, and lists the
 * contacts. The third adds those that the parts will come to by `moves`. The last notes what they lie on,
 * given the newtons on each contact. */
void amb_level_forget(amb_work *work);
void amb_level_find_contacts(amb_work *work);
void amb_level_look_ahead(amb_work *work);
void amb_level_note_loads(amb_work *work, const float *loads);

/* solver_self.c. The first lists the pairs of parts that collide, and the second adds their contacts. */
void amb_self_begin(amb_work *work);
void amb_self_find_contacts(amb_work *work);

/* solver_impulses.c: gives the parts their new velocities, and fills `moves`. */
void amb_impulses_solve(amb_work *work);

#endif
