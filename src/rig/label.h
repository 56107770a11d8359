/* What a joint's name says of it. */
#ifndef AMB_RIG_LABEL_H
#define AMB_RIG_LABEL_H

#include <amble/model.h>

/* When a name has several, the one of the latest group counts, and within a group the last written. */
typedef enum amb_word {
    AMB_WORD_NONE,

    AMB_WORD_HIPS,
    AMB_WORD_SPINE,
    AMB_WORD_NECK,
    AMB_WORD_HEAD,
    AMB_WORD_EYE,
    AMB_WORD_JAW,
    AMB_WORD_COLLAR,
    AMB_WORD_SHOULDER, /* the collar bone in some rigs, the upper arm in others */
    AMB_WORD_ARM,
    AMB_WORD_UPPER_ARM,
    AMB_WORD_LOWER_ARM,
    AMB_WORD_WRIST,
    AMB_WORD_HAND,
    AMB_WORD_LEG,
    AMB_WORD_UPPER_LEG,
    AMB_WORD_LOWER_LEG,
    AMB_WORD_ANKLE,
    AMB_WORD_FOOT,
    AMB_WORD_TOES,
    AMB_WORD_FINGER,

    AMB_WORD_THUMB,
    AMB_WORD_INDEX,
    AMB_WORD_MIDDLE,
    AMB_WORD_RING,
    AMB_WORD_LITTLE,

    AMB_WORD_TWIST,
    AMB_WORD_TIP,    /* a leaf that only marks where a bone ends */
    AMB_WORD_HELPER, /* a control, a socket, cloth, hair or a part of the face */
    AMB_WORDS
} amb_word;

typedef struct amb_label {
    amb_word word;
    int32_t side; /* AMB_LEFT, AMB_RIGHT or -1 */
    bool palm;    /* if it is in a finger, it is the bone before the knuckle */
    bool deforms; /* it is marked "DEF", as Rigify marks the bones that move the skin */
} amb_label;

/* Writes a label for each joint. */
void amb_labels_read(const amble_skeleton *skeleton, amb_label *labels);

/* Whether a joint so named could have a role. */
static inline bool amb_label_is_bone(amb_label label) {
    return label.word < AMB_WORD_TWIST;
}

#endif
