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

static float distance(const amb_survey *survey, int32_t a, int32_t b) {
    return vec3_distance(survey->spots[a].point, survey->spots[b].point);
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

/* The child that is a bone, if there is exactly one. */
static int32_t only_bone_child(const amb_survey *survey, int32_t joint) {
    int32_t only = -1, count = 0;
    for (int32_t child = survey->tree.first_child[joint]; child >= 0;
         child = survey->tree.next_sibling[child]) {
        if (amb_label_is_bone(survey->labels[child])) {
            only = child;
            count++;
        }
    }
    return count == 1 ? only : -1;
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
    while (only_bone_child(survey, last) >= 0) {
        last = only_bone_child(survey, last);
    }
    /* No neck is this long, in legs, so such a chain ends with a leaf at the crown. */
    const float longest_neck = 0.27f;
    bool crown = survey->tree.first_child[last] < 0 &&
                 distance(survey, first, last) > longest_neck * amb_survey_leg(survey);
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
        float reach = distance(survey, foot, joint);
        if (amb_label_is_bone(survey->labels[joint]) && reach > furthest) {
            best = joint;
            furthest = reach;
        }
        index = reach > 0 ? survey->tree.end[joint] : index + 1;
    }
    return best;
}

static void find_side(amb_survey *survey, int32_t side, int32_t chest) {
    int32_t arm = survey->roles[amb_limb_role(AMB_ARM, side)];
    int32_t above_arm = survey->tree.parents[arm];
    amb_word collar = word_at(survey, above_arm) == AMB_WORD_SHOULDER ? AMB_WORD_SHOULDER : AMB_WORD_COLLAR;
    amb_survey_offer(survey, amb_sided(AMBLE_ROLE_LEFT_SHOULDER, side),
                     first_of(path_to(survey, above_arm, chest, collar)));
    int32_t foot = survey->roles[amb_sided(AMBLE_ROLE_LEFT_FOOT, side)];
    amb_survey_offer(survey, amb_sided(AMBLE_ROLE_LEFT_TOES, side), find_toes(survey, foot));
    /* The arm's name tells which word this side goes by, even in a mirrored model. */
    int32_t named_side = survey->labels[arm].side < 0 ? side : survey->labels[arm].side;
    amb_survey_offer(survey, AMBLE_ROLE_LEFT_EYE + side,
                     named_under(survey, survey->roles[AMBLE_ROLE_HEAD], AMB_WORD_EYE, named_side));
}

void amb_find_trunk(amb_survey *survey) {
    int32_t chest = limb_fork(survey, AMB_ARM);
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
