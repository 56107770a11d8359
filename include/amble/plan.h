/* A body's plan: rigid parts, each hung from another by a joint. It is plain data. Every humanoid rig has
 * one, and a game can change that, or write one for a creature or a prop. */
#ifndef AMBLE_PLAN_H
#define AMBLE_PLAN_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { AMBLE_MOST_PARTS = 32 };

typedef enum amble_shape {
    AMBLE_SHAPE_CAPSULE, /* along y, `half.y` each way to the middle of its round ends */
    AMBLE_SHAPE_BOX      /* `half` each way over all, with its edges rounded by `radius`, which may be 0 */
} amble_shape;

/* How a part may turn on its parent. The joint has axes of its own: the part twists about their x, and then
 * swings within an oval cone about their y and z. With no swing it is a hinge, and with no twist either it is
 * rigid. Each range is 0 to 3 radians, to either side of the middle. */
typedef struct amble_part_joint {
    amble_vec3 pivot;  /* the part's origin, in its parent's axes */
    amble_quat axes;   /* from the joint's axes to the part's */
    amble_quat middle; /* the part's rotation in its parent's axes, in the middle of its ranges */
    float twist, swing_y, swing_z;
    float soft;      /* the last radians of each range, in which it is pressed back; 0 to 1 */
    float stiffness; /* of that, in newton-metres a radian */
    float viscosity; /* newton-metres for a radian a second */
    float friction;  /* newton-metres */
} amble_part_joint;

/* Lengths are in the part's own axes, from its pivot. */
typedef struct amble_part {
    int32_t parent;    /* an earlier part; -1 for the first, and for no other */
    int32_t role;      /* the amble_role that it is, or -1 */
    int32_t rig_joint; /* the skeleton's joint that it carries, or -1 */
    int32_t shape;     /* amble_shape */
    amble_vec3 centre; /* of its shape and its mass */
    amble_quat turn;   /* from its shape's axes to its own */
    amble_vec3 half;
    float radius;
    float mass; /* kilograms, 0.001 to 100,000 */
    /* A bit for each part that it passes through; one of the two saying so is enough. It always passes
     * through its parent. */
    uint32_t passes;
    amble_part_joint joint; /* not read for the first part */
    uint32_t reserved[2];
} amble_part;

typedef struct amble_body_plan {
    uint32_t size;
    int32_t count; /* 1 to AMBLE_MOST_PARTS */
    float grip;    /* the friction between a part and what it meets, 0 to 2; default 0.7 */
    float gravity; /* 0 to 100; default 9.81 */
    uint32_t reserved[4];
    amble_part parts[AMBLE_MOST_PARTS];
} amble_body_plan;

/* With no parts. Each of `parts` is a ball of 10 cm and 1 kg on a rigid joint, hung from the one before it.
 */
void amble_body_plan_defaults(amble_body_plan *plan, size_t size);

/* Gives a sentence that names the part and what is wrong with it. */
amble_status amble_body_plan_check(const amble_body_plan *plan, amble_error *error);

/* The radians by which a part's rotation in its parent's axes is outside its joint's ranges; 0 inside. */
float amble_part_joint_excess(const amble_part_joint *joint, amble_quat rotation);

/* A part in motion, in the world's axes and about an origin that is given with it. */
typedef struct amble_part_state {
    amble_vec3 centre;
    amble_quat rotation;
    amble_vec3 velocity; /* of the centre */
    amble_vec3 spin;     /* an axis times radians a second */
} amble_part_state;

/* A spring that turns a part toward a rotation in its parent's axes, beside its joint's own viscosity and
 * friction. With all three numbers 0 it is slack. */
typedef struct amble_muscle {
    amble_quat target;
    float stiffness; /* newton-metres a radian */
    float damping;   /* newton-metres for a radian a second */
    float strength;  /* the most newton-metres */
} amble_muscle;

/* A humanoid's parts. Their axes are the character's, in a T-pose. */
typedef enum amble_body_part {
    AMBLE_PART_HIPS,
    AMBLE_PART_BELLY,
    AMBLE_PART_RIBS,
    AMBLE_PART_CHEST,
    AMBLE_PART_NECK,
    AMBLE_PART_HEAD,
    AMBLE_PART_LEFT_UPPER_ARM,
    AMBLE_PART_LEFT_FOREARM,
    AMBLE_PART_LEFT_HAND,
    AMBLE_PART_RIGHT_UPPER_ARM,
    AMBLE_PART_RIGHT_FOREARM,
    AMBLE_PART_RIGHT_HAND,
    AMBLE_PART_LEFT_THIGH,
    AMBLE_PART_LEFT_SHIN,
    AMBLE_PART_LEFT_FOOT,
    AMBLE_PART_RIGHT_THIGH,
    AMBLE_PART_RIGHT_SHIN,
    AMBLE_PART_RIGHT_FOOT,
    AMBLE_BODY_PART_COUNT
} amble_body_part;

/* Its name, such as "leftForearm"; "" for a value that is no part. */
const char *amble_body_part_name(int32_t part);

#ifdef __cplusplus
}
#endif

#endif
