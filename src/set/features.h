/* What the search compares. Every set uses the same weights, on a body scaled to one size, so that
 * costs from different sets can be weighed against each other. */
#ifndef AMB_SET_FEATURES_H
#define AMB_SET_FEATURES_H

#include "set/sample.h"

/* The pose, then the path, then the row's reluctance. */
enum { AMB_POSE_FEATURES = 19, AMB_PATH_LEGS = 3, AMB_RELUCTANCE_FEATURE = AMB_FEATURE_COUNT - 1 };

#define AMB_PATH_LEG_SECONDS 0.3f
#define AMB_STANDARD_LEG 0.85f /* metres */

/* Bodies move alike when their speeds and their times both go as the root of their size. */
static inline float amb_pace_of(const amb_build *build) {
    return sqrtf(build->leg / AMB_STANDARD_LEG);
}

/* For the standard leg, in metres a second: where each gait begins. */
#define AMB_WALKING_SPEED 0.3f
#define AMB_RUNNING_SPEED 1.85f
#define AMB_SPRINTING_SPEED 5.0f

static inline amble_gait amb_gait_of_speed(float speed) {
    return (amble_gait)((speed >= AMB_WALKING_SPEED) + (speed >= AMB_RUNNING_SPEED) +
                        (speed >= AMB_SPRINTING_SPEED));
}

/* The way ahead in the root's axes, for the standard leg. */
typedef struct amb_path {
    amble_vec3 velocities[AMB_PATH_LEGS]; /* the mean over each leg of it */
    amb_angle facings[AMB_PATH_LEGS];     /* at the end of each */
} amb_path;

/* The pose's features, from the footwork a little before and after it. */
void amb_features_set_pose(amb_features *features, const amb_build *build, const amb_footwork *before,
                           const amb_footwork *after, float seconds_apart);

/* Adds a velocity to the pelvis's: for a body that is not going as its clip does. */
void amb_features_add_drift(amb_features *features, amble_vec3 drift);

void amb_features_set_path(amb_features *features, const amb_path *path);
amb_path amb_features_get_path(const amb_features *features);

#endif
