/* A rig: the game's own skeleton, and which of its joints are which bones of a person.
 *
 * A skeleton that is no humanoid makes a creature, which has no roles and plays only its own clips. */
#ifndef AMBLE_RIG_H
#define AMBLE_RIG_H

#include "model.h"
#include "plan.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The bones of VRM 1.0. A humanoid has at least hips, a head, and on each side an upper arm, lower
 * arm, hand, upper leg, lower leg and foot. */
typedef enum amble_role {
    AMBLE_ROLE_HIPS,
    AMBLE_ROLE_SPINE,
    AMBLE_ROLE_CHEST,
    AMBLE_ROLE_UPPER_CHEST,
    AMBLE_ROLE_NECK,
    AMBLE_ROLE_HEAD,
    AMBLE_ROLE_LEFT_SHOULDER,
    AMBLE_ROLE_LEFT_UPPER_ARM,
    AMBLE_ROLE_LEFT_LOWER_ARM,
    AMBLE_ROLE_LEFT_HAND,
    AMBLE_ROLE_RIGHT_SHOULDER,
    AMBLE_ROLE_RIGHT_UPPER_ARM,
    AMBLE_ROLE_RIGHT_LOWER_ARM,
    AMBLE_ROLE_RIGHT_HAND,
    AMBLE_ROLE_LEFT_UPPER_LEG,
    AMBLE_ROLE_LEFT_LOWER_LEG,
    AMBLE_ROLE_LEFT_FOOT,
    AMBLE_ROLE_LEFT_TOES,
    AMBLE_ROLE_RIGHT_UPPER_LEG,
    AMBLE_ROLE_RIGHT_LOWER_LEG,
    AMBLE_ROLE_RIGHT_FOOT,
    AMBLE_ROLE_RIGHT_TOES,
    AMBLE_ROLE_LEFT_THUMB_METACARPAL,
    AMBLE_ROLE_LEFT_THUMB_PROXIMAL,
    AMBLE_ROLE_LEFT_THUMB_DISTAL,
    AMBLE_ROLE_LEFT_INDEX_PROXIMAL,
    AMBLE_ROLE_LEFT_INDEX_INTERMEDIATE,
    AMBLE_ROLE_LEFT_INDEX_DISTAL,
    AMBLE_ROLE_LEFT_MIDDLE_PROXIMAL,
    AMBLE_ROLE_LEFT_MIDDLE_INTERMEDIATE,
    AMBLE_ROLE_LEFT_MIDDLE_DISTAL,
    AMBLE_ROLE_LEFT_RING_PROXIMAL,
    AMBLE_ROLE_LEFT_RING_INTERMEDIATE,
    AMBLE_ROLE_LEFT_RING_DISTAL,
    AMBLE_ROLE_LEFT_LITTLE_PROXIMAL,
    AMBLE_ROLE_LEFT_LITTLE_INTERMEDIATE,
    AMBLE_ROLE_LEFT_LITTLE_DISTAL,
    AMBLE_ROLE_RIGHT_THUMB_METACARPAL,
    AMBLE_ROLE_RIGHT_THUMB_PROXIMAL,
    AMBLE_ROLE_RIGHT_THUMB_DISTAL,
    AMBLE_ROLE_RIGHT_INDEX_PROXIMAL,
    AMBLE_ROLE_RIGHT_INDEX_INTERMEDIATE,
    AMBLE_ROLE_RIGHT_INDEX_DISTAL,
    AMBLE_ROLE_RIGHT_MIDDLE_PROXIMAL,
    AMBLE_ROLE_RIGHT_MIDDLE_INTERMEDIATE,
    AMBLE_ROLE_RIGHT_MIDDLE_DISTAL,
    AMBLE_ROLE_RIGHT_RING_PROXIMAL,
    AMBLE_ROLE_RIGHT_RING_INTERMEDIATE,
    AMBLE_ROLE_RIGHT_RING_DISTAL,
    AMBLE_ROLE_RIGHT_LITTLE_PROXIMAL,
    AMBLE_ROLE_RIGHT_LITTLE_INTERMEDIATE,
    AMBLE_ROLE_RIGHT_LITTLE_DISTAL,
    AMBLE_ROLE_LEFT_EYE,
    AMBLE_ROLE_RIGHT_EYE,
    AMBLE_ROLE_JAW,
    AMBLE_ROLE_COUNT
} amble_role;

/* The role's VRM name, such as "leftUpperLeg"; "" for a value that is no role. */
const char *amble_role_name(int32_t role);

/* The role with this VRM name, or -1. */
int32_t amble_role_from_name(const char *name);

enum {
    AMBLE_JOINT_NONE = -1, /* the role has no joint */
    AMBLE_JOINT_FIND = -2  /* in a descriptor: look for one */
};

typedef enum amble_axis {
    AMBLE_AXIS_FIND,
    AMBLE_AXIS_X,
    AMBLE_AXIS_Y,
    AMBLE_AXIS_Z,
    AMBLE_AXIS_MINUS_X,
    AMBLE_AXIS_MINUS_Y,
    AMBLE_AXIS_MINUS_Z
} amble_axis;

/* Only the skeleton is needed. All that is left at its default is found from names and measurement. */
typedef struct amble_rig_desc {
    uint32_t size;
    const amble_allocator *allocator;
    /* The meshes, if any, show where the soles are and how wide the body is. The clips, if any, give
     * a reference pose to a skeleton whose rest pose does not stand. */
    amble_model model;
    int32_t roles[AMBLE_ROLE_COUNT]; /* a joint, AMBLE_JOINT_NONE or (default) AMBLE_JOINT_FIND */
    float metres_per_unit;           /* above 0, or (default) -1 to find it */
    int32_t up, forward;             /* amble_axis, in the skeleton's own space */
    /* Local transforms in which the body stands upright on flat soles; the arms may be anywhere.
     * Null (default) to use the rest pose, or to build one where that does not stand. */
    const amble_transform *reference;
    /* Local transforms of the way this character stands at rest, in place of the set's. May be null. */
    const amble_transform *stance;
    /* A rotation for each joint, in the joint's own axes, laid on every take. May be null. */
    const amble_quat *adjustments;
    /* A humanoid's body, from amble_rig_get_plan and changed in any way but its parents and its pivots. Null
     * (default) to read it off the skeleton and the meshes. */
    const amble_body_plan *plan;
    /* Refuse a skeleton that is no humanoid; default false. Giving a role, a reference or a stance does too.
     */
    bool must_be_humanoid;
} amble_rig_desc;

void amble_rig_defaults(amble_rig_desc *desc, size_t size);

typedef struct amble_rig amble_rig;

/* Makes a rig with one reference. Null on failure: AMBLE_ERROR_NOT_HUMANOID lists the roles not found.
 * A rig never changes, so any number of characters, worlds and threads can share it. */
amble_rig *amble_rig_create(const amble_rig_desc *desc, amble_error *error);
void amble_rig_retain(amble_rig *rig);
void amble_rig_release(amble_rig *rig); /* null is allowed */

typedef enum amble_reference {
    AMBLE_REFERENCE_REST,  /* the rest pose stands, and its limbs were straightened */
    AMBLE_REFERENCE_CLIPS, /* built from the clips */
    AMBLE_REFERENCE_GIVEN
} amble_reference;

/* What was found or given. The pointers last as long as the rig. */
typedef struct amble_rig_info {
    uint32_t size;
    amble_skeleton skeleton;
    int32_t roles[AMBLE_ROLE_COUNT]; /* a joint or AMBLE_JOINT_NONE */
    float metres_per_unit;
    int32_t up, forward; /* amble_axis */
    int32_t reference;   /* amble_reference */
    float height;        /* metres from the soles to the top of the head */
    float leg_length;    /* metres from hip to knee to ankle; for a creature, the height of its back */
    /* From the skeleton's own space to the character's: metres, y up, facing +z, the soles of the rest
     * pose at y = 0. Draw a posed skeleton at place * facing * to_character. It is the identity for a
     * glTF character that stands on its origin and faces +z. */
    amble_transform to_character;
    int32_t warning_count;
    const char *const *warnings;
    /* Null for a humanoid. For a creature, a sentence that lists the roles not found. */
    const char *not_humanoid;
    /* A creature's joints: the one that carries its body, and the end of each leg. */
    int32_t hub; /* AMBLE_JOINT_NONE for a humanoid */
    int32_t foot_count;
    int32_t feet[8];
} amble_rig_info;

void amble_rig_get_info(const amble_rig *rig, amble_rig_info *info, size_t size);

/* Its body, with the parts of amble_body_part. AMBLE_ERROR_NOT_HUMANOID for a creature. */
amble_status amble_rig_get_plan(const amble_rig *rig, amble_body_plan *plan, size_t size);

#ifdef __cplusplus
}
#endif

#endif
