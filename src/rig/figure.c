#include "rig/figure.h"

#include <string.h>

#define ROLE(name) AMBLE_ROLE_##name
#define ARM_PARENTS(side)                                                                                    \
    ROLE(UPPER_CHEST), ROLE(side##_SHOULDER), ROLE(side##_UPPER_ARM), ROLE(side##_LOWER_ARM)
#define LEG_PARENTS(side) ROLE(HIPS), ROLE(side##_UPPER_LEG), ROLE(side##_LOWER_LEG), ROLE(side##_FOOT)
#define FINGER_PARENTS(side, first) ROLE(side##_HAND), ROLE(side##_##first), ROLE(side##_##first) + 1
#define HAND_PARENTS(side)                                                                                   \
    FINGER_PARENTS(side, THUMB_METACARPAL), FINGER_PARENTS(side, INDEX_PROXIMAL),                            \
        FINGER_PARENTS(side, MIDDLE_PROXIMAL), FINGER_PARENTS(side, RING_PROXIMAL),                          \
        FINGER_PARENTS(side, LITTLE_PROXIMAL)

const int8_t amb_role_parents[AMB_FIGURE_ROLES] = {-1,
                                                   ROLE(HIPS),
                                                   ROLE(SPINE),
                                                   ROLE(CHEST),
                                                   ROLE(UPPER_CHEST),
                                                   ROLE(NECK),
                                                   ARM_PARENTS(LEFT),
                                                   ARM_PARENTS(RIGHT),
                                                   LEG_PARENTS(LEFT),
                                                   LEG_PARENTS(RIGHT),
                                                   HAND_PARENTS(LEFT),
                                                   HAND_PARENTS(RIGHT)};

#define THREE_FROM(first) (first), (first) + 1, (first) + 2
#define LIMB_FROM(first) THREE_FROM(first), (first) + 3
#define HAND_FROM(first)                                                                                     \
    THREE_FROM(first), THREE_FROM((first) + 3), THREE_FROM((first) + 6), THREE_FROM((first) + 9),            \
        THREE_FROM((first) + 12)

const int8_t amb_role_twins[AMB_FIGURE_ROLES] = {THREE_FROM(ROLE(HIPS)),
                                                 THREE_FROM(ROLE(UPPER_CHEST)),
                                                 LIMB_FROM(ROLE(RIGHT_SHOULDER)),
                                                 LIMB_FROM(ROLE(LEFT_SHOULDER)),
                                                 LIMB_FROM(ROLE(RIGHT_UPPER_LEG)),
                                                 LIMB_FROM(ROLE(LEFT_UPPER_LEG)),
                                                 HAND_FROM(ROLE(RIGHT_THUMB_METACARPAL)),
                                                 HAND_FROM(ROLE(LEFT_THUMB_METACARPAL))};

#define ARM_NAMES(side) side "Shoulder", side "UpperArm", side "LowerArm", side "Hand"
#define LEG_NAMES(side) side "UpperLeg", side "LowerLeg", side "Foot", side "Toes"
#define FINGER_NAMES(finger) finger "Proximal", finger "Intermediate", finger "Distal"
#define HAND_NAMES(side)                                                                                     \
    side "ThumbMetacarpal", side "ThumbProximal", side "ThumbDistal", FINGER_NAMES(side "Index"),            \
        FINGER_NAMES(side "Middle"), FINGER_NAMES(side "Ring"), FINGER_NAMES(side "Little")

static const char *const role_names[AMBLE_ROLE_COUNT] = {"hips",
                                                         "spine",
                                                         "chest",
                                                         "upperChest",
                                                         "neck",
                                                         "head",
                                                         ARM_NAMES("left"),
                                                         ARM_NAMES("right"),
                                                         LEG_NAMES("left"),
                                                         LEG_NAMES("right"),
                                                         HAND_NAMES("left"),
                                                         HAND_NAMES("right"),
                                                         "leftEye",
                                                         "rightEye",
                                                         "jaw"};

const char *amble_role_name(int32_t role) {
    return (uint32_t)role < AMBLE_ROLE_COUNT ? role_names[role] : "";
}

int32_t amble_role_from_name(const char *name) {
    for (int32_t role = 0; name && role < AMBLE_ROLE_COUNT; role++) {
        if (strcmp(name, role_names[role]) == 0) {
            return role;
        }
    }
    return -1;
}

void amb_figure_joints(const amb_build *build, const amb_pose *pose, amb_joints *joints) {
    joints->positions[AMBLE_ROLE_HIPS] = pose->pelvis;
    joints->rotations[AMBLE_ROLE_HIPS] = pose->rotations[AMBLE_ROLE_HIPS];
    for (int32_t role = AMBLE_ROLE_SPINE; role < AMB_BODY_ROLES; role++) {
        amble_quat above = joints->rotations[amb_role_parents[role]];
        joints->positions[role] =
            vec3_add(joints->positions[amb_role_parents[role]], quat_rotate(above, build->offsets[role]));
        joints->rotations[role] = quat_mul(above, pose->rotations[role]);
    }
}

/* The left hand, as axes times degrees. The curl deepens from the index to the little finger, and the
 * thumb drops out of the palm's plane and closes on the index. */
static const amble_vec3 relaxed_degrees[AMB_HAND_ROLES] = {
    {11, 13, -13}, {0, 14, -2}, {0, 14, -3}, /* thumb */
    {0, -2, -14},  {0, 0, -24}, {0, 0, -12}, /* index */
    {0, 0, -19},   {0, 0, -30}, {0, 0, -14}, /* middle */
    {0, 2, -23},   {0, 0, -34}, {0, 0, -16}, /* ring */
    {0, 5, -27},   {0, 0, -36}, {0, 0, -18}, /* little */
};

void amb_relaxed_fingers(amble_quat *rotations) {
    for (int32_t bone = 0; bone < AMB_HAND_ROLES; bone++) {
        rotations[bone] = amb_quat_from_vector(vec3_scale(relaxed_degrees[bone], AMB_DEGREE));
        rotations[AMB_HAND_ROLES + bone] = quat_mirror(rotations[bone]);
    }
}
