#include "rig/label.h"

#include "rig/figure.h"

#include <string.h>

enum {
    TOKEN_SIZE = 24,
    LIMB_JOINTS = 12 /* in a whole body */
};

/* Each list begins and ends with a space. */
static const char *const spellings[AMB_WORDS] = {
    [AMB_WORD_HIPS] = " hips hip pelvis ",
    [AMB_WORD_SPINE] = " spine chest upperchest torso abdomen waist thorax lowerback upperback ",
    [AMB_WORD_NECK] = " neck lowerneck upperneck ",
    [AMB_WORD_HEAD] = " head ",
    [AMB_WORD_EYE] = " eye eyeball ",
    [AMB_WORD_JAW] = " jaw ",
    [AMB_WORD_COLLAR] = " clavicle collar collarbone ",
    [AMB_WORD_SHOULDER] = " shoulder shldr ",
    [AMB_WORD_ARM] = " arm ",
    [AMB_WORD_UPPER_ARM] = " upperarm uparm humerus ",
    [AMB_WORD_LOWER_ARM] = " lowerarm lowarm forearm elbow radius ",
    [AMB_WORD_WRIST] = " wrist ",
    [AMB_WORD_HAND] = " hand ",
    [AMB_WORD_LEG] = " leg ",
    [AMB_WORD_UPPER_LEG] = " upperleg upleg thigh femur ",
    [AMB_WORD_LOWER_LEG] = " lowerleg lowleg knee calf shin tibia ",
    [AMB_WORD_ANKLE] = " ankle ",
    [AMB_WORD_FOOT] = " foot ",
    [AMB_WORD_TOES] = " toe toes toebase ball ",
    [AMB_WORD_FINGER] = " finger fingers ",
    [AMB_WORD_THUMB] = " thumb ",
    [AMB_WORD_INDEX] = " index ",
    [AMB_WORD_MIDDLE] = " middle mid ",
    [AMB_WORD_RING] = " ring ",
    [AMB_WORD_LITTLE] = " little pinky pinkie ",
    [AMB_WORD_TWIST] = " twist roll ",
    [AMB_WORD_TIP] = " end site endsite leaf tip nub ",
    [AMB_WORD_HELPER] =
        (" ik fk pole target ctrl control mch corr corrective bulge slot handslot socket attach "
         "weapon prop heel breast tail hair skirt cloth cape hood ribbon ear lid eyelid brow "),
};

static bool is_listed(const char *list, const char *token) {
    size_t length = strlen(token);
    for (const char *at = length ? strstr(list, token) : NULL; at; at = strstr(at + 1, token)) {
        if (at[-1] == ' ' && at[length] == ' ') {
            return true;
        }
    }
    return false;
}

static amb_word word_of(const char *token) {
    for (int32_t word = AMB_WORD_HIPS; word < AMB_WORDS; word++) {
        if (is_listed(spellings[word], token)) {
            return (amb_word)word;
        }
    }
    return AMB_WORD_NONE;
}

/* Not ctype.h, whose answers follow the locale. */
static bool is_capital(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

static bool is_small(char letter) {
    return letter >= 'a' && letter <= 'z';
}

/* Copies the next run of letters in lower case: "LHipJoint2" has "l", "hip" and "joint". Returns what
 * follows it. */
static const char *next_token(const char *text, char token[TOKEN_SIZE]) {
    while (*text && !is_capital(*text) && !is_small(*text)) {
        text++;
    }
    size_t length = 0;
    for (; is_capital(*text) || is_small(*text); text++) {
        if (length > 0 && is_capital(*text) && (is_small(text[-1]) || is_small(text[1]))) {
            break;
        }
        if (length + 1 < TOKEN_SIZE) {
            token[length++] = (char)(is_capital(*text) ? *text - 'A' + 'a' : *text);
        }
    }
    token[length] = 0;
    return text;
}

/* A side may stand alone, or be joined to the front of a word as in "lfemur". */
static amb_word sided_word_of(const char *token, int32_t *side) {
    static const char *const marks[] = {"left", "right", "l", "r"};
    amb_word word = word_of(token);
    for (int32_t mark = 0; mark < 4 && word == AMB_WORD_NONE; mark++) {
        size_t length = strlen(marks[mark]);
        if (strncmp(token, marks[mark], length) == 0) {
            word = word_of(token + length);
            *side = word != AMB_WORD_NONE || !token[length] ? mark % AMB_SIDES : *side;
        }
    }
    return word;
}

static int32_t group_of(amb_word word) {
    if (word >= AMB_WORD_TWIST) {
        return (int32_t)word;
    }
    return word >= AMB_WORD_THUMB ? AMB_WORD_THUMB : word != AMB_WORD_NONE;
}

static amb_label read_label(const char *name) {
    amb_label label = {.side = -1};
    const char *text = name ? name : "";
    for (const char *at = text; *at; at++) {
        text = *at == ':' || *at == '|' ? at + 1 : text;
    }
    bool upper = false, lower = false, back = false;
    while (*text) {
        char token[TOKEN_SIZE] = {0};
        text = next_token(text, token);
        amb_word word = sided_word_of(token, &label.side);
        label.word = group_of(word) >= group_of(label.word) ? word : label.word;
        label.palm = label.palm || is_listed(" metacarpal carpal palm root base ", token);
        label.deforms = label.deforms || strcmp(token, "def") == 0;
        upper = upper || is_listed(" upper up ", token);
        lower = lower || is_listed(" lower low fore ", token);
        back = back || strcmp(token, "back") == 0;
    }
    if (label.word == AMB_WORD_ARM && upper != lower) {
        label.word = upper ? AMB_WORD_UPPER_ARM : AMB_WORD_LOWER_ARM;
    } else if (label.word == AMB_WORD_LEG && upper != lower) {
        label.word = upper ? AMB_WORD_UPPER_LEG : AMB_WORD_LOWER_LEG;
    } else if (label.word == AMB_WORD_NONE && upper != lower && back) {
        label.word = AMB_WORD_SPINE;
    }
    return label;
}

void amb_labels_read(const amble_skeleton *skeleton, amb_label *labels) {
    int32_t deforming = 0;
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++) {
        amb_label label = read_label(skeleton->names ? skeleton->names[joint] : NULL);
        deforming += label.deforms && label.word >= AMB_WORD_ARM && label.word <= AMB_WORD_FOOT;
        labels[joint] = label;
    }
    /* Where all the limbs are marked, the joints with no mark are the animator's controls. */
    for (int32_t joint = 0; deforming >= LIMB_JOINTS && joint < skeleton->joint_count; joint++) {
        if (!labels[joint].deforms && labels[joint].word != AMB_WORD_TIP) {
            labels[joint].word = AMB_WORD_HELPER;
        }
    }
}
