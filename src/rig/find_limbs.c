/* Arms and legs. The tree proposes every chain of three joints, names vote on each, and among equals the
 * pair with the longest bones wins. So a rig with no names at all is only the case of no votes. */
#include "rig/survey.h"

enum {
    LIMB_JOINTS = 3,
    MOST_SKIPPED = 3, /* joints within one bone: twist bones and plain nodes */
    KEPT_CHAINS = 32,
    GIVEN_VOTES = 16, /* more than all names together */
    VETO = -100
};

/* Twin limbs, and an arm and a leg, are at least these shares of each other's length. */
static const float twin_likeness = 0.7f;
static const float least_arm = 0.3f;

/* What each word says for the start, middle and end of a limb. Any other word is a veto. */
static const int8_t word_votes[AMB_LIMB_KINDS][LIMB_JOINTS][AMB_WORDS] = {
    [AMB_ARM] = {{[AMB_WORD_UPPER_ARM] = 3, [AMB_WORD_ARM] = 2, [AMB_WORD_SHOULDER] = 1},
                 {[AMB_WORD_LOWER_ARM] = 3, [AMB_WORD_ARM] = 1},
                 {[AMB_WORD_HAND] = 3, [AMB_WORD_WRIST] = 2, [AMB_WORD_ARM] = 1}},
    [AMB_LEG] = {{[AMB_WORD_UPPER_LEG] = 3, [AMB_WORD_LEG] = 2, [AMB_WORD_HIPS] = 1},
                 {[AMB_WORD_LOWER_LEG] = 3, [AMB_WORD_LEG] = 1},
                 {[AMB_WORD_ANKLE] = 3, [AMB_WORD_FOOT] = 2, [AMB_WORD_LEG] = 1}},
};

typedef struct chain {
    int32_t joints[LIMB_JOINTS];
    int32_t side; /* -1 if nothing says */
    int32_t votes;
    float length; /* of its shorter bone, less for each joint that it passes over with no reason */
} chain;

typedef struct shortlist {
    int32_t count;
    chain chains[KEPT_CHAINS]; /* best first */
} shortlist;

static bool beats(int32_t votes, float length, int32_t other_votes, float other_length) {
    return votes != other_votes ? votes > other_votes : length > other_length;
}

static void vote(const amb_survey *survey, int32_t kind, int32_t slot, chain *limb) {
    int32_t joint = limb->joints[slot];
    amb_label label = survey->labels[joint];
    int32_t votes = (int32_t)word_votes[kind][slot][label.word];
    votes = votes || label.word == AMB_WORD_NONE ? votes : VETO;
    int32_t role = amb_survey_role_of(survey, joint);
    if (role >= 0) {
        label.side = role == amb_limb_role(kind, AMB_LEFT) + slot ? AMB_LEFT : AMB_RIGHT;
        votes = role == amb_limb_role(kind, label.side) + slot ? GIVEN_VOTES : VETO;
    } else if (limb->votes >= GIVEN_VOTES) {
        label.side = -1;
    }
    bool crosses = role < 0 && label.side >= 0 && limb->side >= 0 && label.side != limb->side;
    limb->votes += crosses ? VETO : votes;
    limb->side = label.side >= 0 ? label.side : limb->side;
}

/* Halves for each joint within a bone that is not a twist bone, at one of its ends or at its middle. */
static float plausibility(const amb_survey *survey, int32_t top, int32_t bottom) {
    amble_vec3 from = survey->spots[top].point, to = survey->spots[bottom].point;
    float length = vec3_distance(from, to);
    float share = 1;
    for (int32_t joint = survey->tree.parents[bottom]; joint != top; joint = survey->tree.parents[joint]) {
        amble_vec3 point = survey->spots[joint].point;
        bool at_end = amb_min(vec3_distance(point, from), vec3_distance(point, to)) < 0.01f * length;
        bool at_middle = vec3_distance(point, vec3_lerp(from, to, 0.5f)) < 0.02f * length;
        share *= at_end || at_middle || survey->labels[joint].word == AMB_WORD_TWIST ? 1 : 0.5f;
    }
    return share;
}

static void consider(const amb_survey *survey, int32_t kind, chain limb, shortlist *list) {
    for (int32_t slot = 0; slot < LIMB_JOINTS; slot++) {
        vote(survey, kind, slot, &limb);
    }
    if (limb.votes < 0) {
        return;
    }
    limb.length = amb_min(amb_survey_gap(survey, limb.joints[0], limb.joints[1]),
                          amb_survey_gap(survey, limb.joints[1], limb.joints[2])) *
                  plausibility(survey, limb.joints[0], limb.joints[1]) *
                  plausibility(survey, limb.joints[1], limb.joints[2]);
    if (!(limb.length > 0)) {
        return;
    }
    int32_t place = list->count;
    for (; place > 0 &&
           beats(limb.votes, limb.length, list->chains[place - 1].votes, list->chains[place - 1].length);
         place--) {
        if (place < KEPT_CHAINS) {
            list->chains[place] = list->chains[place - 1];
        }
    }
    if (place < KEPT_CHAINS) {
        list->chains[place] = limb;
        list->count = amb_min_int(list->count + 1, KEPT_CHAINS);
    }
}

static bool are_related(const amb_tree *tree, int32_t a, int32_t b) {
    return amb_tree_holds(tree, a, b) || amb_tree_holds(tree, b, a);
}

/* Chains above or below the `taken` ones are left out. */
static void list_chains(const amb_survey *survey, int32_t kind, const chain taken[AMB_SIDES],
                        shortlist *list) {
    const amb_tree *tree = &survey->tree;
    list->count = 0;
    for (int32_t end = 0; end < tree->count; end++) {
        int32_t middle = tree->parents[end];
        for (int32_t lower = 0; lower <= MOST_SKIPPED && middle >= 0;
             lower++, middle = tree->parents[middle]) {
            int32_t start = tree->parents[middle];
            for (int32_t upper = 0; upper <= MOST_SKIPPED && start >= 0;
                 upper++, start = tree->parents[start]) {
                if (!are_related(tree, start, taken[0].joints[0]) &&
                    !are_related(tree, start, taken[1].joints[0])) {
                    consider(survey, kind, (chain){.joints = {start, middle, end}, .side = -1}, list);
                }
            }
        }
    }
}

static bool are_twins(const amb_survey *survey, const chain *a, const chain *b) {
    float shorter = amb_min(a->length, b->length);
    bool named = a->side >= 0 && b->side >= 0;
    bool alike = shorter > twin_likeness * amb_max(a->length, b->length);
    bool apart = amb_survey_gap(survey, a->joints[0], b->joints[0]) > 0.05f * shorter;
    return apart && (named ? a->side != b->side : alike) &&
           !are_related(&survey->tree, a->joints[0], b->joints[0]);
}

/* Leaves `pair` alone if there is none. */
static void pick_pair(const amb_survey *survey, const shortlist *list, float least_length,
                      chain pair[AMB_SIDES]) {
    int32_t best_votes = 0;
    float best_length = least_length;
    for (int32_t first = 0; first < list->count; first++) {
        for (int32_t second = first + 1; second < list->count; second++) {
            const chain *a = &list->chains[first], *b = &list->chains[second];
            float length = (a->length + b->length) / 2;
            if (beats(a->votes + b->votes, length, best_votes, best_length) && are_twins(survey, a, b)) {
                best_votes = a->votes + b->votes;
                best_length = length;
                bool backward = a->side == AMB_RIGHT || b->side == AMB_LEFT;
                pair[AMB_LEFT] = backward ? *b : *a;
                pair[AMB_RIGHT] = backward ? *a : *b;
            }
        }
    }
}

/* With no votes the longer pair was taken for the legs; but it is the arms that fork further from the root.
 */
static bool are_upside_down(const amb_tree *tree, const chain arms[AMB_SIDES], const chain legs[AMB_SIDES]) {
    int32_t arm_fork = amb_tree_fork(tree, arms[0].joints[0], arms[1].joints[0]);
    int32_t leg_fork = amb_tree_fork(tree, legs[0].joints[0], legs[1].joints[0]);
    return arms[0].votes + arms[1].votes + legs[0].votes + legs[1].votes == 0 && arm_fork != leg_fork &&
           amb_tree_holds(tree, arm_fork, leg_fork);
}

/* For a limb that is no chain: its foot hangs from the root, say, or its twin is broken. */
static int32_t best_named(const amb_survey *survey, int32_t kind, int32_t side, int32_t slot) {
    int32_t best = -1, best_votes = 0;
    for (int32_t joint = 0; joint < survey->tree.count; joint++) {
        amb_label label = survey->labels[joint];
        int32_t votes = (int32_t)word_votes[kind][slot][label.word];
        if (label.side == side && votes > best_votes && amb_survey_role_of(survey, joint) < 0) {
            best = joint;
            best_votes = votes;
        }
    }
    return best;
}

void amb_find_limbs(amb_survey *survey) {
    const chain none = {.joints = {-1, -1, -1}, .side = -1};
    chain pairs[AMB_LIMB_KINDS][AMB_SIDES] = {{none, none}, {none, none}};
    shortlist list;
    list_chains(survey, AMB_LEG, pairs[AMB_ARM], &list);
    pick_pair(survey, &list, 0, pairs[AMB_LEG]);
    list_chains(survey, AMB_ARM, pairs[AMB_LEG], &list);
    pick_pair(survey, &list, least_arm * pairs[AMB_LEG][0].length, pairs[AMB_ARM]);
    bool swap = are_upside_down(&survey->tree, pairs[AMB_ARM], pairs[AMB_LEG]);
    for (int32_t limb = 0; limb < AMB_LIMB_KINDS * AMB_SIDES; limb++) {
        int32_t kind = limb / AMB_SIDES, side = limb % AMB_SIDES;
        const chain *found = &pairs[swap ? 1 - kind : kind][side];
        for (int32_t slot = 0; slot < LIMB_JOINTS; slot++) {
            int32_t joint = found->joints[slot];
            amb_survey_offer(survey, amb_limb_role(kind, side) + slot,
                             joint >= 0 ? joint : best_named(survey, kind, side, slot));
        }
    }
}

/* Sides. */

typedef enum certainty { GUESSED, NAMED, GIVEN } certainty;

static certainty side_certainty(const amb_survey *survey, int32_t kind) {
    certainty most = GUESSED;
    for (int32_t index = 0; index < AMB_SIDES * LIMB_JOINTS; index++) {
        int32_t role = amb_limb_role(kind, index % AMB_SIDES) + index / AMB_SIDES;
        if (survey->desc->roles[role] >= 0) {
            return GIVEN;
        }
        most = survey->labels[survey->roles[role]].side >= 0 ? NAMED : most;
    }
    return most;
}

static void swap_sides(amb_survey *survey, int32_t kind) {
    for (int32_t slot = 0; slot < LIMB_JOINTS; slot++) {
        int32_t *left = &survey->roles[amb_limb_role(kind, AMB_LEFT) + slot];
        int32_t *right = &survey->roles[amb_limb_role(kind, AMB_RIGHT) + slot];
        int32_t was_left = *left;
        *left = *right;
        *right = was_left;
    }
}

/* From 1 down to -1 or so, as the legs' sides agree with the way that the feet point and the knees bend. */
static float legs_agreement(const amb_survey *survey) {
    amble_vec3 left = VEC3_ZERO, down = VEC3_ZERO;
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        int32_t hip = amb_limb_role(AMB_LEG, side);
        amble_vec3 thigh = vec3_direction(amb_survey_span(survey, hip, hip + 1), VEC3_ZERO);
        amble_vec3 shin = vec3_direction(amb_survey_span(survey, hip + 1, hip + 2), VEC3_ZERO);
        amble_vec3 foot = vec3_direction(amb_survey_reach(survey, hip + 2), VEC3_ZERO);
        left = vec3_add_scaled(left, vec3_add(vec3_cross(foot, shin), vec3_cross(thigh, shin)), 0.5f);
        down = vec3_add_scaled(down, shin, 0.5f);
    }
    if (survey->desc->forward != AMBLE_AXIS_FIND) {
        left = vec3_cross(amb_axis_vector(survey->desc->forward), down);
    } else {
        /* With nothing else to go on, a body faces +z, or -y if z is up. */
        left = vec3_add_scaled(left, VEC3_X, 0.02f);
    }
    return vec3_dot(left, vec3_direction(amb_survey_across(survey, AMB_LEG), VEC3_ZERO));
}

void amb_settle_sides(amb_survey *survey) {
    certainty arms = side_certainty(survey, AMB_ARM), legs = side_certainty(survey, AMB_LEG);
    bool crossed = vec3_dot(amb_survey_across(survey, AMB_ARM), amb_survey_across(survey, AMB_LEG)) < 0;
    if (crossed && (arms == GUESSED || arms != legs)) {
        swap_sides(survey, arms > legs ? AMB_LEG : AMB_ARM);
        crossed = false;
    }
    certainty both = arms > legs ? arms : legs;
    if (crossed || both == GIVEN || legs_agreement(survey) > (both == NAMED ? -0.5f : 0)) {
        return;
    }
    swap_sides(survey, AMB_ARM);
    swap_sides(survey, AMB_LEG);
    if (both == NAMED) {
        amb_survey_warn(survey, "The joints named left are on the body's right, as in a mirrored model, so "
                                "sides were taken from the way it faces.");
    }
}
