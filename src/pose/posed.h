/* All that the stages have decided of a pose, before it is written to a rig. Whatever says where a drawn
 * joint is reads one of these. */
#ifndef AMB_POSE_POSED_H
#define AMB_POSE_POSED_H

#include "pose/own.h"
#include "rig/locate.h"

typedef struct amb_posed {
    const amble_rig *rig;
    amb_pose figure;
    uint32_t flags;  /* amb_write_flags */
    bool gazes;      /* without it, `gaze` is not read */
    amble_quat gaze; /* of the eyes, in the head's axes */
    amb_own_play own;
} amb_posed;

/* Leaves the figure to be filled. */
void amb_posed_begin(amb_posed *posed, const amble_rig *rig);

/* Takes the fingers and the own joints a share of the way to rest. */
void amb_posed_coarsen(amb_posed *posed, float share);

/* As local transforms or as matrices; the other is null. */
void amb_posed_write(const amb_posed *posed, amble_transform *joints, amble_matrix *matrices);

/* The figure as it is drawn: with its fingers, and with the rig's adjustments laid on. */
void amb_posed_settle(const amb_posed *posed, amb_pose *pose);

/* One of the rig's joints, in the character's space. */
amb_frame amb_posed_joint(const amb_posed *posed, int32_t joint);

#endif
