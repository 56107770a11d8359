/* A rig's insides: the constants that carry a pose between the figure and the rig's own joints. */
#ifndef AMB_RIG_RETARGET_H
#define AMB_RIG_RETARGET_H

#include "rig/own.h"
#include "rig/rig.h"
#include "rig/survey.h"

#include <stdatomic.h>

enum {
    AMB_MOST_TWISTS = 32,
    AMB_MOST_SLOTS = AMB_FIGURE_ROLES + AMB_MOST_TWISTS * 2 /* a twist bone may bring its child */
};

/* A joint that takes the figure's rotation from below `anchor` down to `role`. */
typedef struct amb_link {
    /* The local rotation is before * q * after, which is linear in q: these are its four columns. */
    amble_quat columns[4];
    int32_t role;
    int32_t anchor; /* the role that carries the joint's parent, or -1 */
    int32_t slot;
} amb_link;

/* A joint that does not hang where the figure's does, so that it must be moved as well as turned. */
typedef struct amb_loose_link {
    amb_link link;
    amble_vec3 offset;      /* from the role's point to the joint, in the role's axes */
    amble_matrix to_parent; /* from the anchor's axes, or the character's, to the joint's parent's */
} amb_loose_link;

/* A joint that takes a share of a role's twist about its limb. */
typedef struct amb_twist {
    amble_quat unrest; /* undoes the role's rotation in the pose that the skin was made for */
    amble_vec3 along;  /* the limb, in the figure */
    amble_vec3 axis;   /* the same line, in the joint's axes */
    float share;       /* below 0 to hold back from the role's twist */
    int32_t role, slot;
    int32_t child_slot; /* a child that is turned back by as much, or -1 */
    amble_vec3 child_axis;
} amb_twist;

/* How a role is read off a joint. */
typedef struct amb_reading {
    amble_quat unbind; /* from the role's axes to the joint's */
    int32_t joint;     /* -1 for none */
    int32_t aim;       /* if joints with no role follow it in the spine, the next one that has; or -1 */
} amb_reading;

/* Plain numbers, hashed whole. A slot is a joint that poses change. */
typedef struct amb_plan {
    amb_measures measures;
    amb_reading readings[AMB_FIGURE_ROLES];
    int32_t loose_count, body_link_count, link_count, twist_count;
    int32_t twist_slot_count, body_slot_count, slot_count; /* each includes those before */
    int32_t needs_joints; /* whether any loose link is more than the hips hanging from nothing */
    amb_loose_link loose[AMB_BODY_ROLES];
    amb_link links[AMB_FIGURE_ROLES];
    amb_twist twists[AMB_MOST_TWISTS];
    int32_t slot_joints[AMB_MOST_SLOTS];
} amb_plan;

struct amble_rig {
    amb_plan plan;
    amble_transform *base;   /* what a joint has when no pose changes it; fingers are relaxed */
    amble_quat *adjustments; /* null for none */
    int32_t *order;          /* parents first */
    int32_t *slots;          /* each joint's, or -1 */
    amb_pose *stance;        /* null for none */
    amb_creature *creature;  /* null for a humanoid */
    amble_body_plan *body;   /* null for a creature */
    amb_own_joint *own;
    int32_t own_count;
    amble_rig_info info;
    const char *warnings[AMB_MOST_RIG_WARNINGS];
    uint64_t id;
    atomic_int references;
    amb_arena arena;
};

/* Fills the rest of `plan`, and `slots`, once `plan.measures` is there. `matrices` are the standing pose's.
 */
void amb_plan_retarget(amble_rig *rig, const amb_survey *survey, const amble_matrix *matrices);

/* Curls the fingers of `base`. */
void amb_relax_base(amble_rig *rig);

/* A link whose local rotation is before * q * after, with the rest of it left at 0. */
amb_link amb_link_between(amble_quat before, amble_quat after);

/* Fills all of `plan`, `slots`, and the rest of `creature`. */
void amb_plan_creature(amble_rig *rig, const amb_survey *survey, const amble_matrix *matrices);

/* Fills `own`, once the plan is made. False if memory was refused. */
bool amb_find_own_joints(amble_rig *rig, const amb_survey *survey, const amble_matrix *matrices);

/* For a rig's own copy of a skeleton, in which no name is null. */
uint32_t amb_joint_key(const amble_skeleton *skeleton, int32_t joint);

/* Writes only what the figure drives. */
void amb_rig_write_slots(const amble_rig *rig, const amb_pose *pose, uint32_t flags, amble_transform *joints);

#endif
