/* Sampling a clip. Every frame costs the same to reach, and mirroring is done here. */
#ifndef AMB_SET_SAMPLE_H
#define AMB_SET_SAMPLE_H

#include "set/set.h"

/* A moment of a clip. A frame outside it goes round a loop, and holds the end of anything else. */
typedef struct amb_moment {
    const amb_clip *clip;
    float frame;
    bool mirrored;
} amb_moment;

/* The frame, brought inside the clip. */
float amb_clip_confine(const amb_clip *clip, float frame);

/* Returns the first of the four control points that the weights are for. */
size_t amb_moment_locate(amb_moment moment, float weights[4]);

amb_footwork amb_sample_footwork(amb_moment moment);
amble_vec3 amb_sample_travel(amb_moment moment); /* that part of it alone */
amb_footwork amb_footwork_mirror(const amb_footwork *footwork);

/* Writes AMB_BODY_ROLES rotations. They are within 1e-3 of unit length: normalize them after blending. */
void amb_sample_body(amb_moment moment, amble_quat *rotations);

/* Writes AMB_FINGER_ROLES rotations likewise: relaxed ones if the clip has none. */
void amb_sample_fingers(amb_moment moment, amble_quat *rotations);

/* Writes only the arms' roles, as the clip carries them about that moment with their swing taken out. */
void amb_sample_mean_arms(amb_moment moment, amble_quat *rotations);

typedef struct amb_footfall {
    bool down;
    float frames; /* until that changes */
} amb_footfall;

amb_footfall amb_sample_footfall(amb_moment moment, int32_t side);

/* As a clip's `roots`. A loop is not gone round. */
amble_vec3 amb_sample_root(amb_moment moment);

/* From the moment's root to that of another frame, in the first one's axes; y is the turn. */
amble_vec3 amb_sample_way_until(amb_moment moment, float frame);

/* The search's row for the nearest frame, and the moment of a row. */
int32_t amb_moment_row(amb_moment moment);
amb_moment amb_row_moment(const amble_set *set, int32_t row);

#endif
