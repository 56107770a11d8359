#include "pose/posed.h"

#include <string.h>

void amb_posed_begin(amb_posed *posed, const amble_rig *rig) {
    posed->rig = rig;
    posed->flags = AMB_WRITE_ADJUST;
    posed->gazes = false;
    amb_own_play_empty(&posed->own, rig);
}

void amb_posed_coarsen(amb_posed *posed, float share) {
    posed->own.resting = share;
    if (share > 0 && (posed->flags & AMB_WRITE_FINGERS)) {
        amble_quat relaxed[AMB_FINGER_ROLES], *fingers = &posed->figure.rotations[AMB_BODY_ROLES];
        amb_relaxed_fingers(relaxed);
        for (size_t i = 0; i < AMB_FINGER_ROLES; i++) {
            fingers[i] = quat_nlerp(fingers[i], relaxed[i], share);
        }
    }
}

static void turn_eye(const amb_posed *posed, int32_t joint, amble_transform *local) {
    local->rotation = quat_mul(local->rotation, amb_rig_eye_turn(posed->rig, joint, posed->gaze));
}

void amb_posed_write(const amb_posed *posed, amble_transform *joints, amble_matrix *matrices) {
    const amble_rig *rig = posed->rig;
    if (joints) {
        amb_rig_write_pose(rig, &posed->figure, posed->flags, joints);
    } else {
        amb_rig_write_matrices(rig, &posed->figure, posed->flags, matrices);
    }
    amb_own_play_write(&posed->own, joints, matrices);
    for (int32_t role = AMBLE_ROLE_LEFT_EYE; posed->gazes && role <= AMBLE_ROLE_RIGHT_EYE; role++) {
        int32_t eye = amb_rig_role_joint(rig, role);
        if (eye >= 0 && joints) {
            turn_eye(posed, eye, &joints[eye]);
        } else if (eye >= 0) {
            amb_rig_turn_matrices(rig, eye, amb_rig_eye_turn(rig, eye, posed->gaze), matrices);
        }
    }
}

void amb_posed_settle(const amb_posed *posed, amb_pose *pose) {
    bool fingers = posed->flags & AMB_WRITE_FINGERS;
    pose->pelvis = posed->figure.pelvis;
    memcpy(pose->rotations, posed->figure.rotations,
           (fingers ? AMB_FIGURE_ROLES : AMB_BODY_ROLES) * sizeof *pose->rotations);
    if (!fingers) {
        amb_relaxed_fingers(&pose->rotations[AMB_BODY_ROLES]);
    }
    amb_rig_adjust(posed->rig, pose, false);
}

static void change_joint(const void *user, int32_t joint, amble_transform *local) {
    const amb_posed *posed = user;
    amb_own_play_joint(&posed->own, joint, local);
    if (posed->gazes && (joint == amb_rig_role_joint(posed->rig, AMBLE_ROLE_LEFT_EYE) ||
                         joint == amb_rig_role_joint(posed->rig, AMBLE_ROLE_RIGHT_EYE))) {
        turn_eye(posed, joint, local);
    }
}

amb_frame amb_posed_joint(const amb_posed *posed, int32_t joint) {
    return amb_rig_joint_frame(posed->rig, &posed->figure, posed->flags, joint, change_joint, posed);
}
