/* The roles that follow from the limbs: hips, spine, neck, head, shoulders, toes and face. */
#include "rig/survey.h"

enum { LONGEST_PATH = 32 };

/* Joints that could have a role, from the top of the tree down. */
typedef struct path {
    int32_t count;
    int32_t joints[LONGEST_PATH];
} path;

static amb_word word_at(const amb_survey *survey, int32_t joint) {
    return joint < 0 ? AMB_WORD_NONE : survey->labels[joint].word;
}

static int32_t limb_fork(const amb_survey *survey, int32_t kind) {
    return amb_tree_fork(&survey->tree, survey->roles[amb_limb_role(kind, AMB_LEFT)],
                         survey->roles[amb_limb_role(kind, AMB_RIGHT)]);
}

/* From `bottom` up to, but without, the first joint that holds `beside`. If any of them has the word,
 * the others are plain nodes and are left out. */
static path path_to(const amb_survey *survey, int32_t bottom, int32_t beside, amb_word word) {
    const amb_tree *tree = &survey->tree;
    int32_t top = amb_tree_fork(tree, bottom, beside);
    bool named = false;
    for (int32_t joint = bottom; joint != top; joint = tree->parents[joint]) {
        named = named || word_at(survey, joint) == word;
    }
    path upward = {0}, downward = {0};
    for (int32_t joint = bottom; joint != top && upward.count < LONGEST_PATH; joint = tree->parents[joint]) {
        if (named ? word_at(survey, joint) == word : amb_label_is_bone(survey->labels[joint])) {
            upward.joints[upward.count++] = joint;
        }
    }
    while (upward.count > 0) {
        downward.joints[downward.count++] = upward.joints[--upward.count];
    }
    return downward;
}

static int32_t first_of(path joints) {
    return joints.count > 0 ? joints.joints[0] : -1;
}

/* The first free joint under `top` with the word and, unless it is -1, the side. */
static int32_t named_under(const amb_survey *survey, int32_t top, amb_word word, int32_t side) {
    const amb_tree *tree = &survey->tree;
    int32_t end = top < 0 ? tree->count : tree->end[top];
    for (int32_t index = top < 0 ? 0 : tree->begin[top]; index < end; index++) {
        int32_t joint = tree->order[index];
        if (word_at(survey, joint) == word && (side < 0 || survey->labels[joint].side == side) &&
            amb_survey_role_of(survey, joint) < 0) {
            return joint;
        }
    }
    return -1;
}

static int32_t find_hips(const amb_survey *survey) {
    const amb_tree *tree = &survey->tree;
    int32_t legs = limb_fork(survey, AMB_LEG);
    int32_t body = amb_tree_fork(tree, legs, limb_fork(survey, AMB_ARM));
    if (body < 0 || word_at(survey, body) == AMB_WORD_HIPS) {
        return body < 0 ? legs : body;
    }
    /* The legs and the spine may hang side by side from a root on the floor, or the legs from the spine. */
    for (int32_t joint = legs; joint >= 0; joint = tree->parents[joint]) {
        if (word_at(survey, joint) == AMB_WORD_HIPS) {
            return joint;
        }
    }
    float height = vec3_distance(survey->spots[body].point, amb_survey_pelvis(survey));
    return height > 0.5f * amb_survey_leg(survey) ? legs : body;
}

/* The chest's child, other than the arms, that leads highest. */
static int32_t neck_branch(const amb_survey *survey, int32_t chest) {
    const amb_tree *tree = &survey->tree;
    amble_vec3 up = vec3_sub(survey->spots[chest].point, amb_survey_pelvis(survey));
    int32_t best = -1;
    float best_height = 0;
    for (int32_t child = tree->first_child[chest]; child >= 0; child = tree->next_sibling[child]) {
        bool usable = amb_label_is_bone(survey->labels[child]);
        float height = 0;
        for (int32_t index = tree->begin[child]; usable && index < tree->end[child]; index++) {
            int32_t joint = tree->order[index];
            usable = amb_survey_role_of(survey, joint) < AMBLE_ROLE_LEFT_SHOULDER;
            height = amb_max(height,
                             vec3_dot(vec3_sub(survey->spots[joint].point, survey->spots[chest].point), up));
        }
        if (usable && height > best_height) {
            best = child;
            best_height = height;
        }
    }
    return best;
}

/* With no name to go by, the head is where the neck's chain ends or forks. */
static int32_t find_head(const amb_survey *survey, int32_t chest) {
    int32_t named = named_under(survey, chest, AMB_WORD_HEAD, -1);
    int32_t first = named < 0 && chest >= 0 ? neck_branch(survey, chest) : -1;
    if (first < 0) {
        return named;
    }
    int32_t last = first;
    for (int32_t child = first; amb_survey_count_bones(survey, last, &child) == 1;) {
        last = child;
    }
    /* A leaf only marks the crown if it is too far up for a neck, or if leaves mark the toes' tips too. */
    const float longest_neck = 0.27f; /* legs */
    int32_t toes = -1, tip = -1;
    bool tipped = amb_survey_count_bones(survey, survey->roles[AMBLE_ROLE_LEFT_FOOT], &toes) == 1 &&
                  amb_survey_count_bones(survey, toes, &tip) == 1;
    bool crown = last != first && survey->tree.first_child[last] < 0 &&
                 (tipped || amb_survey_gap(survey, first, last) > longest_neck * amb_survey_leg(survey));
    return crown ? survey->tree.parents[last] : last;
}

static void find_spine(amb_survey *survey, int32_t chest) {
    const amb_tree *tree = &survey->tree;
    int32_t hips = survey->roles[AMBLE_ROLE_HIPS], head = survey->roles[AMBLE_ROLE_HEAD];
    if (word_at(survey, chest) == AMB_WORD_NECK) {
        chest = tree->parents[chest]; /* the shoulders hang from the neck */
    }
    amb_survey_offer(survey, AMBLE_ROLE_NECK,
                     first_of(path_to(survey, tree->parents[head], chest, AMB_WORD_NECK)));
    path spine = path_to(survey, chest, hips, AMB_WORD_SPINE);
    if (spine.count > 0) {
        amb_survey_offer(survey, AMBLE_ROLE_SPINE, spine.joints[0]);
        amb_survey_offer(survey, AMBLE_ROLE_CHEST, spine.joints[spine.count / 2]);
        amb_survey_offer(survey, AMBLE_ROLE_UPPER_CHEST, spine.joints[spine.count - 1]);
    }
}

/* A named toe, or else the child that reaches furthest. */
static int32_t find_toes(const amb_survey *survey, int32_t foot) {
    int32_t best = named_under(survey, foot, AMB_WORD_TOES, -1);
    if (best >= 0) {
        return best;
    }
    float furthest = 0;
    for (int32_t index = survey->tree.begin[foot] + 1; index < survey->tree.end[foot];) {
        int32_t joint = survey->tree.order[index];
        float reach = amb_survey_gap(survey, foot, joint);
        if (amb_label_is_bone(survey->labels[joint]) && reach > furthest) {
            best = joint;
            furthest = reach;
        }
        index = reach > 0 ? survey->tree.end[joint] : index + 1;
    }
    return best;
}

/* The side as names have it, which in a mirrored model is the other. */
static int32_t named_side(const amb_survey *survey, int32_t side) {
    int32_t named = survey->labels[survey->roles[amb_limb_role(AMB_ARM, side)]].side;
    return named < 0 ? side : named;
}

static void find_side(amb_survey *survey, int32_t side, int32_t chest) {
    int32_t arm = survey->roles[amb_limb_role(AMB_ARM, side)];
    int32_t above_arm = survey->tree.parents[arm];
    amb_word collar = word_at(survey, above_arm) == AMB_WORD_SHOULDER ? AMB_WORD_SHOULDER : AMB_WORD_COLLAR;
    amb_survey_offer(survey, amb_sided(AMBLE_ROLE_LEFT_SHOULDER, side),
                     first_of(path_to(survey, above_arm, chest, collar)));
    int32_t foot = survey->roles[amb_sided(AMBLE_ROLE_LEFT_FOOT, side)];
    amb_survey_offer(survey, amb_sided(AMBLE_ROLE_LEFT_TOES, side), find_toes(survey, foot));
    amb_survey_offer(
        survey, AMBLE_ROLE_LEFT_EYE + side,
        named_under(survey, survey->roles[AMBLE_ROLE_HEAD], AMB_WORD_EYE, named_side(survey, side)));
}

static bool is_in_column(const amb_survey *survey, int32_t joint) {
    amb_word word = word_at(survey, joint);
    return word >= AMB_WORD_HIPS && word <= AMB_WORD_HEAD && survey->labels[joint].side < 0;
}

/* The longest run of joints named for the trunk, from its top down. */
static path longest_column(const amb_survey *survey) {
    path longest = {0};
    for (int32_t top = 0; top < survey->tree.count; top++) {
        path column = {0};
        for (int32_t joint = top; is_in_column(survey, joint) && column.count < LONGEST_PATH;
             joint = survey->tree.parents[joint]) {
            column.joints[column.count++] = joint;
        }
        longest = column.count > longest.count ? column : longest;
    }
    return longest;
}

/* Limbs that follow the trunk by constraints do not hang from it in the file. The spine is then known only
 * by its names, and the chest by its height. Returns the chest, or `fork` if there is no such spine. */
static int32_t find_detached_trunk(amb_survey *survey, int32_t fork) {
    path column = longest_column(survey);
    amble_vec3 arm = amb_survey_point(survey, AMBLE_ROLE_LEFT_UPPER_ARM);
    for (int32_t index = 1; index < column.count - 1; index++) {
        int32_t chest = column.joints[index], hips = column.joints[column.count - 1];
        amble_vec3 up = vec3_sub(survey->spots[chest].point, survey->spots[hips].point);
        if (word_at(survey, chest) != AMB_WORD_SPINE ||
            vec3_dot(vec3_sub(arm, survey->spots[chest].point), up) < 0) {
            continue;
        }
        amb_survey_offer(survey, AMBLE_ROLE_HIPS, hips);
        for (int32_t side = 0; side < AMB_SIDES; side++) {
            int32_t role = amb_sided(AMBLE_ROLE_LEFT_SHOULDER, side);
            amb_survey_offer(survey, role,
                             named_under(survey, -1, AMB_WORD_SHOULDER, named_side(survey, side)));
        }
        return chest;
    }
    return fork;
}

void amb_find_trunk(amb_survey *survey) {
    int32_t chest = limb_fork(survey, AMB_ARM);
    if (chest < 0 || word_at(survey, chest) == AMB_WORD_HELPER ||
        (!is_in_column(survey, chest) && amb_tree_holds(&survey->tree, chest, limb_fork(survey, AMB_LEG)))) {
        chest = find_detached_trunk(survey, chest);
    }
    amb_survey_offer(survey, AMBLE_ROLE_HIPS, find_hips(survey));
    amb_survey_offer(survey, AMBLE_ROLE_HEAD, find_head(survey, chest));
    int32_t head = survey->roles[AMBLE_ROLE_HEAD];
    if (survey->roles[AMBLE_ROLE_HIPS] < 0 || head < 0) {
        return;
    }
    find_spine(survey, chest);
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        find_side(survey, side, chest);
    }
    amb_survey_offer(survey, AMBLE_ROLE_JAW, named_under(survey, head, AMB_WORD_JAW, -1));
}
