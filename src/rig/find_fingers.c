/* Fingers: the unbranched chains under a hand, told apart by name or else by their order from the thumb. */
#include "rig/survey.h"

enum {
    MOST_DIGITS = 8,
    LONGEST_DIGIT = 5, /* a bone in the palm, three in the finger and a leaf */
    LEAST_BONES = 2    /* a capture's single stubs are noise */
};

typedef struct digit {
    int32_t finger; /* -1 until known */
    int32_t count;
    int32_t joints[LONGEST_DIGIT];
} digit;

typedef struct hand {
    int32_t wrist;
    int32_t count;
    digit digits[MOST_DIGITS];
} hand;

/* False for a chain that forks, which is the palm, or that is too long for a finger. */
static bool follow(const amb_survey *survey, int32_t joint, digit *chain) {
    *chain = (digit){.finger = -1};
    int32_t children = 1;
    while (children == 1 && chain->count < LONGEST_DIGIT) {
        amb_word word = survey->labels[joint].word;
        chain->finger = word >= AMB_WORD_THUMB ? (int32_t)word - AMB_WORD_THUMB : chain->finger;
        chain->joints[chain->count++] = joint;
        children = amb_survey_count_bones(survey, joint, &joint);
    }
    return children == 0;
}

/* How many of its first joints are within the palm. A thumb's has a role, so does not count. */
static int32_t palm_bones(const amb_survey *survey, int32_t wrist, const digit *chain) {
    if (chain->finger == 0) {
        return 0;
    }
    bool long_first =
        chain->count > AMB_FINGER_BONES && amb_survey_gap(survey, chain->joints[0], chain->joints[1]) >
                                               0.8f * amb_survey_gap(survey, wrist, chain->joints[0]);
    return survey->labels[chain->joints[0]].palm || long_first;
}

static void gather(const amb_survey *survey, hand *found) {
    const amb_tree *tree = &survey->tree;
    for (int32_t index = tree->begin[found->wrist] + 1;
         index < tree->end[found->wrist] && found->count < MOST_DIGITS;) {
        int32_t joint = tree->order[index];
        digit *chain = &found->digits[found->count];
        bool whole = amb_label_is_bone(survey->labels[joint]) && follow(survey, joint, chain);
        found->count += whole && chain->count >= LEAST_BONES;
        index = whole ? tree->end[joint] : index + 1;
    }
}

/* The digit not yet known whose last joint is nearest to a joint. */
static digit *nearest_unknown(const amb_survey *survey, hand *found, int32_t joint) {
    digit *best = NULL;
    for (digit *chain = found->digits; chain < found->digits + found->count; chain++) {
        if (chain->finger < 0 &&
            (!best || amb_survey_gap(survey, joint, chain->joints[chain->count - 1]) <
                          amb_survey_gap(survey, joint, best->joints[best->count - 1]))) {
            best = chain;
        }
    }
    return best;
}

/* The thumb ends nearest to the wrist, and each finger is the nearest to the one before. */
static void name_by_order(const amb_survey *survey, hand *found) {
    int32_t from = found->wrist;
    for (int32_t finger = 0; finger < AMB_FINGERS; finger++) {
        digit *chain = nearest_unknown(survey, found, from);
        if (chain) {
            chain->finger = finger;
            from = chain->joints[chain->count - 1];
        }
    }
}

void amb_find_fingers(amb_survey *survey, int32_t side) {
    hand found = {.wrist = survey->roles[amb_sided(AMBLE_ROLE_LEFT_HAND, side)]};
    gather(survey, &found);
    if (found.count < 2) {
        return;
    }
    bool named = false;
    for (int32_t index = 0; index < found.count; index++) {
        named = named || found.digits[index].finger >= 0;
    }
    if (!named) {
        name_by_order(survey, &found);
    }
    for (const digit *chain = found.digits; chain < found.digits + found.count; chain++) {
        int32_t first = amb_finger_role(side, chain->finger);
        if (chain->finger < 0 || survey->roles[first + 1] != AMBLE_JOINT_FIND) {
            continue;
        }
        int32_t skipped = palm_bones(survey, found.wrist, chain);
        int32_t bones = amb_min_int(chain->count - skipped, AMB_FINGER_BONES);
        first += chain->finger == 0 ? AMB_FINGER_BONES - bones : 0; /* a short thumb lacks its first */
        for (int32_t bone = 0; bone < bones; bone++) {
            amb_survey_offer(survey, first + bone, chain->joints[skipped + bone]);
        }
    }
}
