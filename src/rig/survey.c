#include "rig/survey.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

void amb_survey_place(amb_survey *survey) {
    for (int32_t joint = 0; joint < survey->tree.count; joint++) {
        survey->pose[joint].rotation = quat_normalize(survey->pose[joint].rotation);
    }
    for (int32_t joint = 0; joint < survey->tree.count; joint++) {
        survey->spots[joint] = amb_spot_of(survey->tree.parents, survey->pose, joint);
    }
}

void amb_survey_warn(amb_survey *survey, const char *sentence) {
    if (survey->warning_count < AMB_MOST_RIG_WARNINGS) {
        survey->warnings[survey->warning_count++] = sentence;
    }
}

int32_t amb_survey_role_of(const amb_survey *survey, int32_t joint) {
    for (int32_t role = 0; role < AMBLE_ROLE_COUNT; role++) {
        if (survey->roles[role] == joint) {
            return role;
        }
    }
    return -1;
}

int32_t amb_survey_carrier(const amb_survey *survey, int32_t joint) {
    for (; joint >= 0; joint = survey->tree.parents[joint]) {
        int32_t role = amb_survey_role_of(survey, joint);
        if (role >= 0 && role < AMB_FIGURE_ROLES) {
            return role;
        }
    }
    return -1;
}

void amb_survey_offer(amb_survey *survey, int32_t role, int32_t joint) {
    if (survey->roles[role] == AMBLE_JOINT_FIND && joint >= 0 && amb_survey_role_of(survey, joint) < 0) {
        survey->roles[role] = joint;
    }
}

int32_t amb_survey_count_bones(const amb_survey *survey, int32_t joint, int32_t *last) {
    int32_t count = 0;
    for (int32_t child = survey->tree.first_child[joint]; child >= 0;
         child = survey->tree.next_sibling[child]) {
        if (amb_label_is_bone(survey->labels[child])) {
            *last = child;
            count++;
        }
    }
    return count;
}

amble_vec3 amb_survey_reach(const amb_survey *survey, int32_t role) {
    const amb_tree *tree = &survey->tree;
    int32_t top = survey->roles[role];
    amble_vec3 furthest = VEC3_ZERO;
    for (int32_t index = tree->begin[top] + 1; index < tree->end[top];) {
        int32_t joint = tree->order[index];
        bool helper = survey->labels[joint].word == AMB_WORD_HELPER;
        amble_vec3 reach = vec3_sub(survey->spots[joint].point, survey->spots[top].point);
        furthest = !helper && vec3_length(reach) > vec3_length(furthest) ? reach : furthest;
        index = helper ? tree->end[joint] : index + 1;
    }
    return furthest;
}

amble_vec3 amb_survey_pelvis(const amb_survey *survey) {
    return vec3_lerp(amb_survey_point(survey, AMBLE_ROLE_LEFT_UPPER_LEG),
                     amb_survey_point(survey, AMBLE_ROLE_RIGHT_UPPER_LEG), 0.5f);
}

float amb_survey_leg(const amb_survey *survey) {
    float sum = 0;
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        int32_t hip = amb_limb_role(AMB_LEG, side);
        sum += vec3_length(amb_survey_span(survey, hip, hip + 1)) +
               vec3_length(amb_survey_span(survey, hip + 1, hip + 2));
    }
    return sum / AMB_SIDES;
}

static void look_at(amb_survey *survey, const amble_transform *pose) {
    memcpy(survey->pose, pose, (size_t)survey->tree.count * sizeof *pose);
    amb_survey_place(survey);
}

/* Roles. */

static bool is_limb_role(int32_t role) {
    int32_t in_arm = (role - AMBLE_ROLE_LEFT_SHOULDER) % AMB_LIMB_ROLES;
    int32_t in_leg = (role - AMBLE_ROLE_LEFT_UPPER_LEG) % AMB_LIMB_ROLES;
    return role < AMBLE_ROLE_LEFT_UPPER_LEG ? in_arm > 0 : role < AMB_BODY_ROLES && in_leg < 3;
}

static bool lacks(const amb_survey *survey, int32_t role) {
    return survey->roles[role] < 0 &&
           (role == AMBLE_ROLE_HIPS || role == AMBLE_ROLE_HEAD || is_limb_role(role));
}

static bool has_limbs(const amb_survey *survey) {
    for (int32_t role = 0; role < AMB_BODY_ROLES; role++) {
        if (is_limb_role(role) && lacks(survey, role)) {
            return false;
        }
    }
    return true;
}

static bool is_whole(const amb_survey *survey) {
    return has_limbs(survey) && !lacks(survey, AMBLE_ROLE_HIPS) && !lacks(survey, AMBLE_ROLE_HEAD) &&
           amb_survey_leg(survey) > 0;
}

/* So that a refusal does not list hips and a head that are plainly there. */
static void offer_by_name(amb_survey *survey) {
    for (int32_t joint = 0; joint < survey->tree.count; joint++) {
        amb_word word = survey->labels[joint].word;
        if (word == AMB_WORD_HIPS || word == AMB_WORD_HEAD) {
            amb_survey_offer(survey, word == AMB_WORD_HIPS ? AMBLE_ROLE_HIPS : AMBLE_ROLE_HEAD, joint);
        }
    }
}

static void find_roles(amb_survey *survey) {
    memcpy(survey->roles, survey->desc->roles, sizeof survey->roles);
    survey->warning_count = 0;
    amb_find_limbs(survey);
    if (!has_limbs(survey)) {
        offer_by_name(survey);
        return;
    }
    amb_settle_sides(survey);
    amb_find_trunk(survey);
    amb_find_fingers(survey, AMB_LEFT);
    amb_find_fingers(survey, AMB_RIGHT);
}

static amble_status refuse(const amb_survey *survey, const char *cause, amble_error *error) {
    char list[AMBLE_MESSAGE_SIZE / 2] = "";
    size_t length = 0;
    for (int32_t role = 0; role < AMB_BODY_ROLES; role++) {
        if (lacks(survey, role)) {
            length += (size_t)snprintf(list + length, sizeof list - length, "%s%s", length ? ", " : "",
                                       amble_role_name(role));
        }
    }
    return length ? amb_fail(error, AMBLE_ERROR_NOT_HUMANOID, "The skeleton %s; roles not found: %s.", cause,
                             list)
                  : amb_fail(error, AMBLE_ERROR_NOT_HUMANOID, "The skeleton's legs have no length.");
}

/* Fingers are driven from their hand, so nothing else may come between, or hang from them. */
static amble_status check_fingers(const amb_survey *survey, amble_error *error) {
    for (int32_t role = 0; role < AMB_FIGURE_ROLES; role++) {
        if (survey->roles[role] < 0) {
            continue;
        }
        int32_t carrier = amb_survey_carrier(survey, survey->tree.parents[survey->roles[role]]);
        int32_t parent = (int32_t)amb_role_parents[role];
        while (parent >= AMB_BODY_ROLES && survey->roles[parent] < 0) {
            parent = (int32_t)amb_role_parents[parent];
        }
        if ((role >= AMB_BODY_ROLES || carrier >= AMB_BODY_ROLES) && carrier != parent) {
            return amb_fail(error, AMBLE_ERROR_RANGE,
                            "Joint %d cannot be %s, because of where it hangs; each finger must be a chain "
                            "from its hand.",
                            survey->roles[role], amble_role_name(role));
        }
    }
    return AMBLE_OK;
}

static amble_status settle_roles(amb_survey *survey, amble_transform *frame, amble_error *error) {
    const amble_rig_desc *desc = survey->desc;
    look_at(survey, desc->reference ? desc->reference : desc->model.skeleton.rest);
    find_roles(survey);
    bool whole = is_whole(survey);
    bool vouched = desc->reference || desc->roles[AMBLE_ROLE_LEFT_UPPER_ARM] >= 0;
    if (whole && !vouched && amb_survey_is_on_all_fours(survey)) {
        for (int32_t role = AMBLE_ROLE_LEFT_SHOULDER; role <= AMBLE_ROLE_RIGHT_HAND; role++) {
            survey->roles[role] = AMBLE_JOINT_NONE;
        }
        return refuse(survey, "stands on four legs, so it is not a humanoid", error);
    }
    if (!desc->reference && desc->model.clip_count > 0 && !(whole && amb_survey_stands(survey))) {
        /* The rest pose may be a heap, or have no lengths at all, so a real pose is the better judge. */
        survey->reference = AMBLE_REFERENCE_CLIPS;
        amble_clip_sample(desc->model.clips, &desc->model.skeleton, desc->model.clips->seconds / 2, frame);
        look_at(survey, frame);
        find_roles(survey);
        whole = is_whole(survey) && (whole || vouched || !amb_survey_is_on_all_fours(survey));
    }
    if (!whole) {
        return refuse(survey, "is not a humanoid", error);
    }
    for (int32_t role = 0; role < AMBLE_ROLE_COUNT; role++) {
        survey->roles[role] = amb_max_int(survey->roles[role], AMBLE_JOINT_NONE);
    }
    return check_fingers(survey, error);
}

/* The standing pose. */

/* Only the body's own joints take the standing pose. What is above them keeps the rest pose's place, and
 * what hangs from them keeps all of it. */
static void keep_rest_elsewhere(amb_survey *survey) {
    const amb_tree *tree = &survey->tree;
    const amble_transform *rest = survey->desc->model.skeleton.rest;
    for (int32_t joint = 0; joint < tree->count; joint++) {
        bool holds_role = false;
        for (int32_t role = 0; role < AMB_FIGURE_ROLES && !holds_role; role++) {
            holds_role = amb_tree_holds(tree, joint, survey->roles[role]);
        }
        if (!holds_role) {
            survey->pose[joint] = rest[joint];
        } else if (survey->reference == AMBLE_REFERENCE_CLIPS && amb_survey_carrier(survey, joint) < 0) {
            survey->pose[joint].translation = rest[joint].translation;
            survey->pose[joint].rotation = rest[joint].rotation;
        }
    }
    amb_survey_place(survey);
}

/* Up as the pose itself has it: along the nearest axis, unless the body leans far from any. */
static amble_vec3 standing_up(const amb_survey *survey) {
    amble_vec3 ankles = vec3_lerp(amb_survey_point(survey, AMBLE_ROLE_LEFT_FOOT),
                                  amb_survey_point(survey, AMBLE_ROLE_RIGHT_FOOT), 0.5f);
    bool built = survey->reference == AMBLE_REFERENCE_CLIPS;
    amble_vec3 line = vec3_direction(
        vec3_sub(amb_survey_point(survey, AMBLE_ROLE_HEAD), built ? amb_survey_pelvis(survey) : ankles),
        VEC3_Y);
    amble_vec3 axis = amb_axis_vector(amb_nearest_axis(line));
    return !built && vec3_dot(line, axis) > 0.94f ? axis : line;
}

static void find_up(amb_survey *survey, amble_transform *frame) {
    const amble_rig_desc *desc = survey->desc;
    bool built = survey->reference == AMBLE_REFERENCE_CLIPS;
    survey->up = built ? AMBLE_AXIS_Y : amb_nearest_axis(standing_up(survey));
    if (desc->up != AMBLE_AXIS_FIND) {
        survey->up = desc->up;
    } else if (desc->model.clip_count > 0 && (built || desc->model.mesh_count == 0)) {
        survey->up = amb_clips_up(survey, survey->up, frame);
    }
}

/* Clips face any way, so a skeleton with no stand of its own keeps its world's x as the left. */
static void find_forward(amb_survey *survey) {
    amble_vec3 up = amb_axis_vector(survey->up);
    amble_vec3 left = survey->reference == AMBLE_REFERENCE_CLIPS
                          ? VEC3_X
                          : quat_rotate(survey->frames[AMBLE_ROLE_HIPS], VEC3_X);
    amble_vec3 usual = fabsf(up.z) > 0 ? vec3_cross(VEC3_X, up) : VEC3_Z;
    int32_t given = survey->desc->forward;
    bool usable = given != AMBLE_AXIS_FIND && vec3_dot(amb_axis_vector(given), up) == 0;
    survey->forward = usable ? given : amb_nearest_axis(vec3_direction(vec3_cross(left, up), usual));
    if (given != AMBLE_AXIS_FIND && !usable) {
        amb_survey_warn(survey, "The forward axis given lies along the body's up axis, so it was not used.");
    }
}

static void warn_of_uneven_scale(amb_survey *survey) {
    for (int32_t role = 0; role < AMB_BODY_ROLES; role++) {
        int32_t joint = survey->roles[role] < 0 ? -1 : survey->tree.parents[survey->roles[role]];
        for (; joint >= 0; joint = survey->tree.parents[joint]) {
            amble_vec3 scale = survey->pose[joint].scale;
            float x = fabsf(scale.x), y = fabsf(scale.y), z = fabsf(scale.z);
            if (amb_min(x, amb_min(y, z)) < 0.99f * amb_max(x, amb_max(y, z))) {
                amb_survey_warn(survey,
                                "A joint that carries others is scaled unevenly, so the limbs will stretch "
                                "as they turn and the feet may slip; apply the scale before exporting.");
                return;
            }
        }
    }
}

static bool wants_humanoid(const amble_rig_desc *desc) {
    bool wants = desc->must_be_humanoid || desc->reference || desc->stance;
    for (int32_t role = 0; role < AMBLE_ROLE_COUNT; role++) {
        wants = wants || desc->roles[role] >= 0;
    }
    return wants;
}

static amble_status settle_for_creature(amb_survey *survey, amble_error *error) {
    if (survey->refusal.status == AMBLE_ERROR_NOT_HUMANOID && !wants_humanoid(survey->desc)) {
        look_at(survey, survey->desc->model.skeleton.rest);
        survey->reference = AMBLE_REFERENCE_REST;
        survey->warning_count = 0;
        for (int32_t role = 0; role < AMBLE_ROLE_COUNT; role++) {
            survey->roles[role] = AMBLE_JOINT_NONE;
        }
        if (amb_survey_creature(survey)) {
            return AMBLE_OK;
        }
    }
    return amb_fail(error, (amble_status)survey->refusal.status, "%s", survey->refusal.message);
}

amble_status amb_survey_make(amb_survey *survey, const amble_rig_desc *desc, amb_arena *scratch,
                             amble_error *error) {
    const amble_skeleton *skeleton = &desc->model.skeleton;
    size_t count = (size_t)skeleton->joint_count;
    *survey = (amb_survey){.desc = desc,
                           .scratch = scratch,
                           .reference = desc->reference ? AMBLE_REFERENCE_GIVEN : AMBLE_REFERENCE_REST};
    survey->labels = amb_allocate(scratch, count, sizeof *survey->labels);
    survey->spots = amb_allocate(scratch, count, sizeof *survey->spots);
    survey->pose = amb_allocate(scratch, count, sizeof *survey->pose);
    amble_transform *frame = amb_allocate(scratch, count, sizeof *frame);
    amble_transform *mean = amb_copy(scratch, skeleton->rest, count, sizeof *mean);
    if (!survey->labels || !survey->spots || !survey->pose || !frame || !mean ||
        !amb_tree_make(&survey->tree, skeleton, scratch)) {
        return amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
    }
    amb_labels_read(skeleton, survey->labels);
    if (settle_roles(survey, frame, &survey->refusal) != AMBLE_OK) {
        return settle_for_creature(survey, error);
    }
    find_up(survey, frame);
    amb_study_clips(survey, mean, frame);
    if (survey->reference == AMBLE_REFERENCE_CLIPS) {
        look_at(survey, mean);
    } else if (survey->reference == AMBLE_REFERENCE_REST && !amb_survey_stands(survey)) {
        amb_survey_warn(survey, "The rest pose does not stand and there is no clip to learn from; give a "
                                "reference pose if the posture looks wrong.");
    }
    keep_rest_elsewhere(survey);
    amb_find_units(survey);
    amb_find_frames(survey, standing_up(survey));
    find_forward(survey);
    warn_of_uneven_scale(survey);
    return AMBLE_OK;
}
