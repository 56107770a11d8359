/* The style's stage: it changes the sampled pose, and the carriage that the legs are then fitted to. */
#ifndef AMB_POSE_STYLE_H
#define AMB_POSE_STYLE_H

#include "pose/carriage.h"
#include "pose/posed.h"
#include "set/playback.h"

#include <amble/style.h>

/* `factors` are by amble_factor. The drivers have applied the tempo and the stride. */
void amb_style_pose(const float *factors, const amb_playback *playback, const amb_cast *cast,
                    amb_carriage *carriage, amb_pose *pose);

/* style_arms.c: the part of it that comes after the trunk's. `played` has the joints from before that. */
void amb_style_arms(const float *factors, const amb_playback *playback, const amb_cast *cast,
                    const amb_beat *beat, const amb_joints *played, amb_pose *pose);

/* Elbows that are carried well bent close the hands. For a pose whose fingers are wanted. */
void amb_style_hands(const float *factors, const amb_beat *beat, amb_posed *posed);

/* A factor that multiplies, as much of it as shows. */
static inline float amb_beat_ratio(const amb_beat *beat, float factor) {
    return amb_lerp(1, factor, beat->striding);
}

#endif
