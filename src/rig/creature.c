/* Surveys a skeleton that is no humanoid, by its rest pose: its feet, its hub, its head and its space. */
#include "base/error.h"
#include "base/hash.h"
#include "base/matrix.h"
#include "rig/retarget.h"

/* Shares of the height that a limb hangs from: its end is a foot under the first, and ends that part under
 * the second are toes of one foot. */
static const float foot_height = 0.25f;
static const float toes_height = 0.35f;
/* Shares of its size: a foot nearer than the first to the middle is on neither side, and a skeleton whose
 * feet are within the rest of its origin was meant to stand there. */
static const float middle_width = 0.02f;
static const float under_floor = 0.05f, over_floor = 0.2f, off_origin = 0.6f;
static const float tallest = 12; /* units: a taller creature is not in metres */
static const float flesh_over_joints = 1.1f;
static const float tail_bend = -0.5f; /* of the neck's */

static float height_of(const amb_survey *survey, int32_t joint) {
    return vec3_dot(survey->spots[joint].point, amb_axis_vector(survey->up));
}

/* Controls, tails and the like are not, nor is a mesh's node, which hangs from nothing that has a length. */
static bool is_bone(const amb_survey *survey, int32_t joint) {
    const int32_t *parents = survey->tree.parents;
    int32_t lengths = 0;
    for (; joint >= 0; joint = parents[joint]) {
        if (survey->labels[joint].word == AMB_WORD_HELPER) {
            return false;
        }
        lengths += vec3_length(survey->pose[joint].translation) > 0;
    }
    return lengths >= 2;
}

static bool is_end(const amb_survey *survey, int32_t joint) {
    const amb_tree *tree = &survey->tree;
    for (int32_t child = tree->first_child[joint]; child >= 0; child = tree->next_sibling[child]) {
        if (survey->labels[child].word != AMB_WORD_HELPER) {
            return false;
        }
    }
    return is_bone(survey, joint);
}

static void find_extent(const amb_survey *survey, float *lowest, float *highest) {
    *lowest = INFINITY;
    *highest = -INFINITY;
    for (int32_t joint = 0; joint < survey->tree.count; joint++) {
        if (is_bone(survey, joint)) {
            *lowest = amb_min(*lowest, height_of(survey, joint));
            *highest = amb_max(*highest, height_of(survey, joint));
        }
    }
}

/* y is up, unless the body stands on z = 0 and not on y = 0. */
static void find_up(amb_survey *survey) {
    float below[2];
    for (int32_t i = 0; i < 2; i++) {
        float lowest = 0, highest = 0;
        survey->up = i ? AMBLE_AXIS_Z : AMBLE_AXIS_Y;
        find_extent(survey, &lowest, &highest);
        below[i] = -lowest / amb_max(highest - lowest, 1e-30f);
    }
    bool by_z = below[0] > over_floor && below[1] < under_floor && below[1] > -over_floor;
    survey->up = survey->desc->up != AMBLE_AXIS_FIND ? survey->desc->up : by_z ? AMBLE_AXIS_Z : AMBLE_AXIS_Y;
}

static float hanging_height(const amb_survey *survey, int32_t joint) {
    float highest = -INFINITY;
    for (; joint >= 0; joint = survey->tree.parents[joint]) {
        highest = amb_max(highest, height_of(survey, joint));
    }
    return highest;
}

static void offer_foot(amb_survey *survey, int32_t joint, float floor) {
    amb_creature *creature = &survey->creature;
    float limb = hanging_height(survey, joint) - floor;
    if (!(height_of(survey, joint) - floor < foot_height * limb)) {
        return;
    }
    for (amb_limb *known = creature->limbs; known < creature->limbs + creature->limb_count; known++) {
        int32_t fork = amb_tree_fork(&survey->tree, known->foot, joint);
        if (fork >= 0 && height_of(survey, fork) - floor < toes_height * limb &&
            hanging_height(survey, fork) - floor > toes_height * limb) {
            known->foot = height_of(survey, joint) < height_of(survey, known->foot) ? joint : known->foot;
            return;
        }
    }
    if (creature->limb_count < AMB_MOST_FEET) {
        creature->limbs[creature->limb_count++].foot = joint;
    }
}

/* By name, or else the highest bone. */
static int32_t find_head(const amb_survey *survey) {
    int32_t head = -1;
    for (int32_t index = 0; index < survey->tree.count; index++) {
        int32_t joint = survey->tree.order[index];
        if (survey->labels[joint].word == AMB_WORD_HEAD && is_bone(survey, joint)) {
            return joint;
        }
        if (is_bone(survey, joint) && (head < 0 || height_of(survey, joint) > height_of(survey, head))) {
            head = joint;
        }
    }
    return head;
}

static int32_t feet_under(const amb_survey *survey, int32_t joint) {
    int32_t count = 0;
    for (int32_t i = 0; i < survey->creature.limb_count; i++) {
        count += amb_tree_holds(&survey->tree, joint, survey->creature.limbs[i].foot);
    }
    return count;
}

static void find_hub(amb_survey *survey) {
    const amb_tree *tree = &survey->tree;
    amb_creature *creature = &survey->creature;
    int32_t kept = 0;
    creature->hub = creature->head;
    for (int32_t i = 0; i < creature->limb_count; i++) {
        int32_t fork = amb_tree_fork(tree, creature->hub, creature->limbs[i].foot);
        if (fork >= 0 && fork != creature->limbs[i].foot) {
            creature->hub = fork;
            creature->limbs[kept++] = creature->limbs[i];
        }
    }
    creature->limb_count = kept;
    /* With no feet, it is the first bone of the body. */
    while (kept == 0 && tree->parents[creature->hub] >= 0 && is_bone(survey, creature->hub)) {
        creature->hub = tree->parents[creature->hub];
    }
    for (amb_limb *limb = creature->limbs; limb < creature->limbs + kept; limb++) {
        limb->top = limb->foot;
        while (tree->parents[limb->top] != creature->hub &&
               feet_under(survey, tree->parents[limb->top]) == 1 &&
               !amb_tree_holds(tree, tree->parents[limb->top], creature->head)) {
            limb->top = tree->parents[limb->top];
        }
    }
}

static amble_vec3 middle_of_feet(const amb_survey *survey) {
    const amb_creature *creature = &survey->creature;
    amble_vec3 middle = creature->limb_count ? VEC3_ZERO : survey->spots[creature->hub].point;
    for (int32_t i = 0; i < creature->limb_count; i++) {
        middle = vec3_add_scaled(middle, survey->spots[creature->limbs[i].foot].point,
                                 1 / (float)creature->limb_count);
    }
    return vec3_reject(middle, amb_axis_vector(survey->up));
}

/* It faces the way that its head is from its feet, if that is plain. */
static void find_forward(amb_survey *survey, float size) {
    amble_vec3 up = amb_axis_vector(survey->up);
    amble_vec3 ahead =
        vec3_sub(vec3_reject(survey->spots[survey->creature.head].point, up), middle_of_feet(survey));
    amble_vec3 usual = fabsf(up.z) > 0 ? vec3_cross(VEC3_X, up) : VEC3_Z;
    int32_t given = survey->desc->forward;
    survey->forward = given != AMBLE_AXIS_FIND && vec3_dot(amb_axis_vector(given), up) == 0
                          ? given
                          : amb_nearest_axis(vec3_length(ahead) > over_floor * size ? ahead : usual);
}

bool amb_survey_creature(amb_survey *survey) {
    float lowest = 0, highest = 0;
    find_up(survey);
    find_extent(survey, &lowest, &highest);
    survey->creature = (amb_creature){.head = find_head(survey)};
    if (survey->creature.head < 0) {
        return false;
    }
    for (int32_t joint = 0; joint < survey->tree.count; joint++) {
        if (is_end(survey, joint)) {
            offer_foot(survey, joint, lowest);
        }
    }
    find_hub(survey);
    float size =
        amb_max(highest - lowest, amb_survey_gap(survey, survey->creature.hub, survey->creature.head) / 2);
    find_forward(survey, size);
    survey->metres_per_unit = survey->desc->metres_per_unit > 0 ? survey->desc->metres_per_unit
                              : size <= tallest                 ? 1
                              : size <= 100 * tallest           ? 0.01f
                                                                : 0.001f;
    survey->creature_size = size;
    survey->is_creature = size > 0;
    return survey->is_creature;
}

/* What follows fills the rig. */

static amble_transform to_character(const amb_survey *survey, float floor) {
    amble_vec3 up = amb_axis_vector(survey->up), forward = amb_axis_vector(survey->forward);
    amble_quat turn = quat_inverse(amb_quat_from_axes(vec3_cross(up, forward), up, forward));
    amble_vec3 middle = middle_of_feet(survey);
    amble_vec3 origin = vec3_length(middle) > off_origin * survey->creature_size ? middle : VEC3_ZERO;
    float scale = survey->metres_per_unit;
    origin = vec3_add_scaled(origin, up, floor);
    return (amble_transform){
        vec3_sub(VEC3_ZERO, quat_rotate(turn, vec3_scale(origin, scale))), turn, {scale, scale, scale}};
}

static void pair_feet(amb_creature *creature, float leg) {
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        int32_t hind = -1, fore = -1;
        for (int32_t i = 0; i < creature->limb_count; i++) {
            amble_vec3 rest = creature->limbs[i].rest;
            if ((side == AMB_LEFT ? rest.x : -rest.x) > middle_width * leg) {
                hind = hind < 0 || rest.z < creature->limbs[hind].rest.z ? i : hind;
                fore = fore < 0 || rest.z > creature->limbs[fore].rest.z ? i : fore;
            }
            creature->front = amb_max(creature->front, rest.z);
            creature->back = amb_min(creature->back, rest.z);
        }
        creature->hind[side] = hind;
        creature->fore[side] = fore;
    }
}

/* A sum, since two files of one creature need not list its joints in one order. */
static uint32_t breed_of(const amble_rig *rig, const amb_survey *survey) {
    const amb_creature *creature = rig->creature;
    uint32_t sum = 0;
    for (int32_t joint = 0; joint < survey->tree.count; joint++) {
        if (joint != creature->hub && amb_tree_holds(&survey->tree, creature->hub, joint) &&
            (feet_under(survey, joint) > 0 || amb_tree_holds(&survey->tree, joint, creature->head))) {
            sum += amb_joint_key(&rig->info.skeleton, joint);
        }
    }
    return sum | 1U;
}

/* The hub hangs rigidly from the figure's pelvis, which at rest is a leg's length over the origin. */
static void plan_hub(amble_rig *rig, const amb_survey *survey, const amble_matrix *matrices) {
    amb_plan *plan = &rig->plan;
    int32_t hub = rig->creature->hub, parent = survey->tree.parents[hub];
    amble_quat frame = quat_inverse(plan->measures.to_character.rotation);
    amble_quat unbind = quat_relative(survey->spots[hub].turn, frame);
    amb_link link = amb_link_between(
        parent < 0 ? frame : quat_relative(survey->spots[parent].turn, frame),
        quat_mul(quat_inverse(unbind), quat_inverse(amb_scale_turn(survey->pose[hub].scale))));
    link.role = AMBLE_ROLE_HIPS;
    link.anchor = -1;
    amble_matrix to_character = amb_matrix_from_transform(&plan->measures.to_character);
    amble_matrix from_parent = parent < 0 ? to_character : amb_matrix_mul(&to_character, &matrices[parent]);
    plan->loose[0] = (amb_loose_link){
        link, vec3_sub(amb_rig_point(rig, survey->pose, hub), plan->measures.build.offsets[AMBLE_ROLE_HIPS]),
        amb_matrix_inverse(&from_parent)};
    plan->readings[AMBLE_ROLE_HIPS] = (amb_reading){unbind, hub, -1};
    plan->slot_joints[0] = hub;
    plan->loose_count = plan->body_slot_count = plan->slot_count = 1;
    for (int32_t joint = 0; joint < survey->tree.count; joint++) {
        rig->slots[joint] = joint == hub ? 0 : -1;
    }
}

void amb_plan_creature(amble_rig *rig, const amb_survey *survey, const amble_matrix *matrices) {
    amb_creature *creature = rig->creature;
    amb_measures *measures = &rig->plan.measures;
    float lowest = 0, highest = 0, size = survey->creature_size;
    find_extent(survey, &lowest, &highest);
    /* One with no feet may be meant to hover. */
    bool stands = lowest > -under_floor * size && (lowest < over_floor * size || creature->limb_count == 0);
    float floor = stands ? 0 : lowest;
    measures->to_character = to_character(survey, floor);
    measures->height = flesh_over_joints * amb_max(highest - floor, size) * survey->metres_per_unit;
    float leg = creature->limb_count > 0 ? 0 : size / 2;
    for (amb_limb *limb = creature->limbs; limb < creature->limbs + creature->limb_count; limb++) {
        limb->rest = amb_rig_point(rig, survey->pose, limb->foot);
        leg += (hanging_height(survey, limb->foot) - floor) / (float)creature->limb_count;
    }
    leg *= survey->metres_per_unit;
    pair_feet(creature, leg);
    creature->breed = breed_of(rig, survey);
    measures->build = amb_stand_in_build(creature, leg);
    plan_hub(rig, survey, matrices);
}

/* The neck is what leads to the head and carries no foot. The tail is the hub's child that carries neither,
 * and lies behind it. */
amble_vec3 amb_creature_bend(const amb_survey *survey, int32_t joint) {
    const amb_creature *creature = &survey->creature;
    const amb_tree *tree = &survey->tree;
    int32_t parent = tree->parents[joint], neck = 0;
    if (parent < 0 || feet_under(survey, joint) > 0) {
        return VEC3_ZERO;
    }
    for (int32_t at = creature->head; at != creature->hub && feet_under(survey, at) == 0;
         at = tree->parents[at]) {
        neck++;
    }
    bool behind = vec3_dot(vec3_sub(survey->spots[joint].point, survey->spots[parent].point),
                           amb_axis_vector(survey->forward)) < 0;
    float share = amb_tree_holds(tree, joint, creature->head) ? 1 / (float)amb_max_int(neck, 1)
                  : parent == creature->hub && behind && tree->first_child[joint] >= 0 ? tail_bend
                                                                                       : 0;
    return vec3_scale(quat_rotate(quat_inverse(survey->spots[parent].turn), amb_axis_vector(survey->up)),
                      share);
}

const amb_creature *amb_rig_creature(const amble_rig *rig) {
    return rig->creature;
}

amble_status amb_rig_need_humanoid(const amble_rig *rig, const char *what, amble_error *error) {
    return rig->creature ? amb_fail(error, AMBLE_ERROR_NOT_HUMANOID, "%s needs a humanoid. %s", what,
                                    rig->info.not_humanoid)
                         : AMBLE_OK;
}
