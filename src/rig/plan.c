/* Working out a rig's retargeting constants.
 *
 * A joint with a role keeps a fixed turn in that role's axes, and a joint with none keeps a fixed turn in
 * the axes of the nearest role above it. Both are read off the standing pose. */
#include "base/matrix.h"
#include "rig/retarget.h"

/* A twist bone at the very top of a limb holds back no more than this, or the skin below it wrings. */
static const float most_held_back = 0.75f;

typedef struct planner {
    amble_rig *rig;
    const amb_survey *survey;
    const amble_matrix *matrices;
    int32_t top; /* the highest role of the spine that has a joint, or the hips */
} planner;

static int32_t slot_of(amble_rig *rig, int32_t joint) {
    if (rig->slots[joint] < 0) {
        rig->slots[joint] = rig->plan.slot_count;
        rig->plan.slot_joints[rig->plan.slot_count++] = joint;
    }
    return rig->slots[joint];
}

/* The top of the spine carries the arms and the neck, so it turns as the figure's top does. */
static int32_t driver_of(const planner *work, int32_t role) {
    return role == work->top && role != AMBLE_ROLE_HIPS ? AMBLE_ROLE_UPPER_CHEST : role;
}

/* The role that must carry a joint's parent, for the joint to land in its place by rotation alone. */
static int32_t natural_anchor(const planner *work, int32_t role) {
    int32_t anchor = (int32_t)amb_role_parents[role];
    while (anchor >= 0 && anchor != AMBLE_ROLE_UPPER_CHEST && work->survey->roles[anchor] < 0) {
        anchor = (int32_t)amb_role_parents[anchor];
    }
    return anchor;
}

/* The anchor's axes and origin in the standing pose, with metres for units. */
static amble_transform anchor_place(const planner *work, int32_t carrier) {
    const amb_survey *survey = work->survey;
    float units = 1 / survey->metres_per_unit;
    amble_transform place = {.scale = {units, units, units}};
    if (carrier < 0) {
        const amble_transform *to_character = &work->rig->plan.measures.to_character;
        place.rotation = quat_inverse(to_character->rotation);
        place.translation = quat_rotate(place.rotation, vec3_scale(to_character->translation, -units));
    } else {
        place.rotation = survey->frames[carrier];
        place.translation =
            carrier == AMBLE_ROLE_HIPS ? amb_survey_pelvis(survey) : amb_survey_point(survey, carrier);
    }
    return place;
}

amb_link amb_link_between(amble_quat before, amble_quat after) {
    static const amble_quat units[4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}};
    amb_link link = {0};
    for (size_t column = 0; column < 4; column++) {
        link.columns[column] = quat_mul(quat_mul(before, units[column]), after);
    }
    return link;
}

static void plan_role(const planner *work, int32_t role) {
    const amb_survey *survey = work->survey;
    amb_plan *plan = &work->rig->plan;
    int32_t joint = survey->roles[role], parent = survey->tree.parents[joint];
    int32_t carrier = amb_survey_carrier(survey, parent);
    amble_transform place = anchor_place(work, carrier);
    amble_quat before =
        parent < 0 ? place.rotation : quat_relative(survey->spots[parent].turn, place.rotation);
    amble_quat after = quat_mul(quat_relative(survey->frames[role], survey->spots[joint].turn),
                                quat_inverse(amb_scale_turn(survey->pose[joint].scale)));
    amb_link link = amb_link_between(before, after);
    link.role = driver_of(work, role);
    link.anchor = driver_of(work, carrier);
    link.slot = slot_of(work->rig, joint);
    if (role != AMBLE_ROLE_HIPS && link.anchor == natural_anchor(work, role)) {
        plan->links[plan->link_count++] = link;
        return;
    }
    amb_loose_link *loose = &plan->loose[plan->loose_count++];
    amble_matrix from_anchor = amb_matrix_from_transform(&place);
    amble_matrix to_parent = parent < 0 ? MATRIX_IDENTITY : amb_matrix_inverse(&work->matrices[parent]);
    amble_vec3 offset = vec3_sub(survey->spots[joint].point, anchor_place(work, role).translation);
    *loose = (amb_loose_link){
        link, vec3_scale(quat_rotate(quat_inverse(survey->frames[role]), offset), survey->metres_per_unit),
        amb_matrix_mul(&to_parent, &from_anchor)};
    plan->needs_joints = plan->needs_joints || role != AMBLE_ROLE_HIPS || carrier >= 0;
}

/* The child that must not turn with a twist bone: the next joint of the limb, or another twist bone. */
static int32_t steadied_child(const amb_survey *survey, int32_t joint, int32_t limb_end) {
    const amb_tree *tree = &survey->tree;
    int32_t found = -1;
    for (int32_t child = tree->first_child[joint]; child >= 0; child = tree->next_sibling[child]) {
        if (amb_tree_holds(tree, child, limb_end)) {
            return child;
        }
        found = survey->labels[child].word == AMB_WORD_TWIST ? child : found;
    }
    return found;
}

/* Along a lower bone the skin twists more and more with the hand or foot. Along an upper bone it twists
 * with the bone, but less and less toward the trunk. */
static void plan_twist(const planner *work, int32_t bone, bool upper, int32_t joint) {
    const amb_survey *survey = work->survey;
    amb_plan *plan = &work->rig->plan;
    int32_t end = survey->roles[bone + 1];
    amble_vec3 span = amb_survey_span(survey, bone, bone + 1);
    amble_vec3 point = survey->spots[joint].point;
    float way = amb_clamp(vec3_dot(vec3_sub(point, amb_survey_point(survey, bone)), span) /
                              amb_max(vec3_dot(span, span), 1e-30f),
                          0, 1);
    int32_t child = steadied_child(survey, joint, end);
    /* Turning about the line to its child leaves the child where it was. */
    amble_vec3 to_child = child < 0 ? VEC3_ZERO : vec3_sub(survey->spots[child].point, point);
    bool has_line = vec3_length(to_child) > 1e-4f * vec3_length(span);
    if (has_line && vec3_dot(to_child, span) < 0.9f * vec3_length(to_child) * vec3_length(span)) {
        return;
    }
    amble_vec3 axis = quat_rotate(quat_inverse(survey->spots[joint].turn),
                                  vec3_direction(has_line ? to_child : span, VEC3_X));
    int32_t role = upper ? bone : bone + 1;
    int32_t slot = slot_of(work->rig, joint);
    plan->twists[plan->twist_count++] =
        (amb_twist){.unrest = quat_relative(survey->frames[role], survey->frames[amb_role_parents[role]]),
                    .along = vec3_direction(plan->measures.build.offsets[bone + 1], VEC3_X),
                    .axis = quat_rotate(amb_scale_turn(survey->pose[joint].scale), axis),
                    .share = upper ? -amb_min(1 - way, most_held_back) : way,
                    .role = role,
                    .slot = slot,
                    .child_slot = child < 0 ? -1 : slot_of(work->rig, child),
                    .child_axis = axis};
}

/* A twist bone is any joint within the limb's chain, or one beside it that is so named. */
static void plan_twists(const planner *work, int32_t bone, bool upper) {
    const amb_survey *survey = work->survey;
    const amb_tree *tree = &survey->tree;
    int32_t top = survey->roles[bone];
    for (int32_t index = tree->begin[top] + 1; index < tree->end[top]; index++) {
        int32_t joint = tree->order[index];
        bool twists = survey->labels[joint].word == AMB_WORD_TWIST ||
                      amb_tree_holds(tree, joint, survey->roles[bone + 1]);
        if (twists && amb_survey_carrier(survey, joint) == bone &&
            work->rig->plan.twist_count < AMB_MOST_TWISTS) {
            plan_twist(work, bone, upper, joint);
        }
    }
}

static amb_reading plan_reading(const planner *work, int32_t role) {
    const amb_survey *survey = work->survey;
    amb_reading reading = {QUAT_IDENTITY, survey->roles[role], -1};
    if (reading.joint < 0) {
        return reading;
    }
    if (role == AMBLE_ROLE_HIPS) {
        /* Where a pelvis swings below the hips, it is the pelvis that the legs follow. */
        int32_t fork = amb_tree_fork(&survey->tree, survey->roles[AMBLE_ROLE_LEFT_UPPER_LEG],
                                     survey->roles[AMBLE_ROLE_RIGHT_UPPER_LEG]);
        reading.joint = amb_survey_carrier(survey, fork) == AMBLE_ROLE_HIPS ? fork : reading.joint;
    } else if (role < work->top || role == AMBLE_ROLE_NECK) {
        int32_t next = role + 1;
        while (survey->roles[next] < 0) {
            next++;
        }
        reading.aim = survey->tree.parents[survey->roles[next]] == reading.joint ? -1 : survey->roles[next];
    }
    reading.unbind = quat_relative(survey->spots[reading.joint].turn, survey->frames[role]);
    return reading;
}

void amb_plan_retarget(amble_rig *rig, const amb_survey *survey, const amble_matrix *matrices) {
    planner work = {rig, survey, matrices, AMBLE_ROLE_UPPER_CHEST};
    while (survey->roles[work.top] < 0) {
        work.top--;
    }
    for (int32_t joint = 0; joint < survey->tree.count; joint++) {
        rig->slots[joint] = -1;
    }
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        for (int32_t kind = 0; kind < AMB_LIMB_KINDS; kind++) {
            plan_twists(&work, amb_limb_role(kind, side), true);
            plan_twists(&work, amb_limb_role(kind, side) + 1, false);
        }
    }
    rig->plan.twist_slot_count = rig->plan.slot_count;
    for (int32_t role = 0; role < AMB_FIGURE_ROLES; role++) {
        if (role == AMB_BODY_ROLES) {
            rig->plan.body_link_count = rig->plan.link_count;
            rig->plan.body_slot_count = rig->plan.slot_count;
        }
        rig->plan.readings[role] = plan_reading(&work, role);
        if (survey->roles[role] >= 0) {
            plan_role(&work, role);
        }
    }
}
