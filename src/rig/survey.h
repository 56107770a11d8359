/* All that is learnt of a skeleton while its rig is made, in the skeleton's own space and units.
 *
 * The survey finds the roles, then a pose in which the body stands, then how the figure would be turned
 * to stand in that same pose. The build and the retargeting constants follow from those alone. */
#ifndef AMB_RIG_SURVEY_H
#define AMB_RIG_SURVEY_H

#include "rig/creature.h"
#include "rig/label.h"
#include "rig/tree.h"

enum { AMB_MOST_RIG_WARNINGS = 8 };

enum { AMB_ARM, AMB_LEG, AMB_LIMB_KINDS };

/* A limb's first role. Its middle and its end are the next two. */
static inline int32_t amb_limb_role(int32_t kind, int32_t side) {
    return amb_sided(kind == AMB_ARM ? AMBLE_ROLE_LEFT_UPPER_ARM : AMBLE_ROLE_LEFT_UPPER_LEG, side);
}

enum { AMB_FINGERS = 5, AMB_FINGER_BONES = 3 };

/* A finger's first role. The thumb is finger 0. */
static inline int32_t amb_finger_role(int32_t side, int32_t finger) {
    return AMB_BODY_ROLES + side * AMB_HAND_ROLES + finger * AMB_FINGER_BONES;
}

/* Sums over the clips' frames, each in the axes of the role's own joint. Zero without clips. */
typedef struct amb_habits {
    /* For the hips, feet and toes: up, from frames that stand upright or are planted. Its length is the
     * number of such frames. */
    amble_vec3 ups[AMB_BODY_ROLES];
    /* For upper arms and legs: the axis that the limb bends about, or zero if it has no steady one. */
    amble_vec3 hinges[AMB_BODY_ROLES];
} amb_habits;

typedef struct amb_survey {
    const amble_rig_desc *desc;
    amb_arena *scratch;
    amb_tree tree;
    amb_label *labels;
    int32_t roles[AMBLE_ROLE_COUNT];

    amble_transform *pose; /* the one being looked at; in the end, the standing pose */
    amb_spot *spots;       /* of `pose` */

    float metres_per_unit;
    int32_t up, forward; /* amble_axis */
    int32_t reference;   /* amble_reference */
    amb_habits habits;
    amble_quat frames[AMB_FIGURE_ROLES]; /* from each role's axes in the figure to the standing pose */

    bool is_creature;
    amb_creature creature; /* its joints; the plan measures it */
    float creature_size;   /* in the skeleton's units */
    amble_error refusal;   /* why it is no humanoid */

    int32_t warning_count;
    const char *warnings[AMB_MOST_RIG_WARNINGS];
} amb_survey;

/* survey.c */

/* Runs the whole survey. The descriptor has been checked. */
amble_status amb_survey_make(amb_survey *survey, const amble_rig_desc *desc, amb_arena *scratch,
                             amble_error *error);

/* Brings `spots` up to date with `pose`. */
void amb_survey_place(amb_survey *survey);

/* The sentence must outlast every rig. */
void amb_survey_warn(amb_survey *survey, const char *sentence);

/* The role that a joint has, or -1. */
int32_t amb_survey_role_of(const amb_survey *survey, int32_t joint);

/* The figure's role of the joint, or else of its nearest ancestor that has one; or -1. */
int32_t amb_survey_carrier(const amb_survey *survey, int32_t joint);

/* How many of a joint's children could have a role, and the last of them. */
int32_t amb_survey_count_bones(const amb_survey *survey, int32_t joint, int32_t *last);

/* From a role's joint to its furthest descendant that is not a helper; zero if there is none. */
amble_vec3 amb_survey_reach(const amb_survey *survey, int32_t role);

amble_vec3 amb_survey_pelvis(const amb_survey *survey);
float amb_survey_leg(const amb_survey *survey);

static inline amble_vec3 amb_survey_point(const amb_survey *survey, int32_t role) {
    return survey->spots[survey->roles[role]].point;
}

static inline amble_vec3 amb_survey_span(const amb_survey *survey, int32_t from_role, int32_t to_role) {
    return vec3_sub(amb_survey_point(survey, to_role), amb_survey_point(survey, from_role));
}

static inline float amb_survey_gap(const amb_survey *survey, int32_t joint, int32_t other) {
    return vec3_distance(survey->spots[joint].point, survey->spots[other].point);
}

/* From the right limb's first joint to the left one's. */
static inline amble_vec3 amb_survey_across(const amb_survey *survey, int32_t kind) {
    return amb_survey_span(survey, amb_limb_role(kind, AMB_RIGHT), amb_limb_role(kind, AMB_LEFT));
}

/* Fills a role that is still to be found, with a joint that has none yet. The joint may be -1. */
void amb_survey_offer(amb_survey *survey, int32_t role, int32_t joint);

/* find_limbs.c, find_trunk.c and find_fingers.c, in this order. The later ones need all four limbs. */
void amb_find_limbs(amb_survey *survey);
void amb_settle_sides(amb_survey *survey);
void amb_find_trunk(amb_survey *survey);
void amb_find_fingers(amb_survey *survey, int32_t side);

/* space.c */

amble_vec3 amb_axis_vector(int32_t axis);
int32_t amb_nearest_axis(amble_vec3 direction);

/* These judge the pose being looked at. */
bool amb_survey_stands(const amb_survey *survey);
bool amb_survey_is_on_floor(
    const amb_survey *survey); /* with its feet just above the origin; needs `frames` */
bool amb_survey_is_on_all_fours(const amb_survey *survey);

void amb_find_units(amb_survey *survey);

/* habits.c. `frame` is room for one pose. */

/* The up axis of the clips' world, which is `usual` unless they clearly show another. */
int32_t amb_clips_up(const amb_survey *survey, int32_t usual, amble_transform *frame);

/* Fills `habits`, and `mean` with the clips' mean upright pose. */
void amb_study_clips(amb_survey *survey, amble_transform *mean, amble_transform *frame);

/* creature.c */

/* In place of all the rest, by the pose being looked at. False if there is no body to be found. */
bool amb_survey_creature(amb_survey *survey);

/* For amb_own_joint. */
amble_vec3 amb_creature_bend(const amb_survey *survey, int32_t joint);

/* frames.c */
void amb_find_frames(amb_survey *survey, amble_vec3 up);

/* build.c */

typedef struct amb_measures {
    amb_build build;
    float height; /* metres */
    amble_transform to_character;
    /* In metres, in the axes of the head or of each hand. */
    float crown;
    amble_vec3 eyes, knuckles[AMB_SIDES];
} amb_measures;

/* False if memory was refused. `matrices` are those of the standing pose. */
bool amb_measure(const amb_survey *survey, const amble_matrix *matrices, amb_measures *measures,
                 amble_body_plan *body);

#endif
