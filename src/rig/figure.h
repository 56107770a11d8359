/* The figure: the one humanoid that sets store and pose stages work on.
 *
 * With every rotation the identity it stands in a T-pose, in metres, y up, facing +z:
 *   - arms lie straight along x, palms down, and an elbow bends about y, bringing the hand forward;
 *   - legs hang straight down, and a knee bends about +x;
 *   - soles are flat and point along +z; fingers are straight;
 *   - hips, spine, neck, head and shoulders are as the body holds them when it stands at ease.
 * So every joint's axes are the character's axes in that pose, whatever the rig's bone axes are, and a
 * pose is mirrored by swapping sides and quat_mirror.
 *
 * The figure always has every role. One that a rig lacks has no length there. */
#ifndef AMB_RIG_FIGURE_H
#define AMB_RIG_FIGURE_H

#include "base/maths.h"

#include <amble/rig.h>

enum {
    AMB_BODY_ROLES = AMBLE_ROLE_LEFT_THUMB_METACARPAL, /* the roles before the fingers */
    AMB_HAND_ROLES = 15,
    AMB_FINGER_ROLES = 2 * AMB_HAND_ROLES,
    AMB_FIGURE_ROLES = AMB_BODY_ROLES + AMB_FINGER_ROLES,
    AMB_LIMB_ROLES = 4 /* from a left arm's or leg's role to the right one's */
};

enum { AMB_LEFT, AMB_RIGHT, AMB_SIDES };

/* The role of an arm or leg on a side, from the left one. */
static inline int32_t amb_sided(amble_role left, int32_t side) {
    return (int32_t)left + side * AMB_LIMB_ROLES;
}

/* The role of an amble_limb's upper bone. Its lower bone and its end follow. */
static inline int32_t amb_limb_root(int32_t limb) {
    return amb_sided(limb < AMB_SIDES ? AMBLE_ROLE_LEFT_UPPER_ARM : AMBLE_ROLE_LEFT_UPPER_LEG,
                     limb % AMB_SIDES);
}

/* Each role's parent (-1 for the hips), which comes before it, and its twin on the other side. */
extern const int8_t amb_role_parents[AMB_FIGURE_ROLES];
extern const int8_t amb_role_twins[AMB_FIGURE_ROLES];

#define AMB_FLAT_WRIST 0.018f /* metres from a wrist down to what its hand lies on */

/* A flat foot, measured from its ankle along y and z. */
typedef struct amb_sole {
    amble_vec3 heel; /* on the sole, where the foot rocks as it lands */
    amble_vec3 ball; /* the toes' joint, above the sole; with no such joint, the sole's front end */
    float toes;      /* from the ball to the tip; 0 with no such joint */
} amb_sole;

/* One body's proportions, in metres. */
typedef struct amb_build {
    /* Each joint from its parent in the T-pose. The hips' joint is the pelvis, the point midway between
     * the upper legs, because rigs put their own hips anywhere; its offset is from the floor. */
    amble_vec3 offsets[AMB_BODY_ROLES];
    amb_sole sole; /* of either foot */
    float leg;     /* hip to knee to ankle, the mean of both sides */
    float girth;   /* half the width of the body where the hands hang beside it */
} amb_build;

typedef struct amb_pose {
    amble_vec3 pelvis;
    amble_quat rotations[AMB_FIGURE_ROLES]; /* each from its parent's */
} amb_pose;

static inline bool amb_pose_is_finite(const amb_pose *pose) {
    bool finite = vec3_is_finite(pose->pelvis);
    for (size_t role = 0; role < AMB_FIGURE_ROLES; role++) {
        finite = finite && quat_is_finite(pose->rotations[role]);
    }
    return finite;
}

/* A pose's body joints in the space that its pelvis is in. */
typedef struct amb_joints {
    amble_vec3 positions[AMB_BODY_ROLES];
    amble_quat rotations[AMB_BODY_ROLES];
} amb_joints;

void amb_figure_joints(const amb_build *build, const amb_pose *pose, amb_joints *joints);

/* Writes AMB_FINGER_ROLES rotations: hands at ease, for takes that have no fingers. */
void amb_relaxed_fingers(amble_quat *rotations);

#endif
