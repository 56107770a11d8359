#include "set/sample.h"

#include "base/filter.h"

#include <string.h>

float amb_clip_confine(const amb_clip *clip, float frame) {
    float span = (float)amb_clip_span(clip);
    if (amb_clip_loops(clip) && (frame < 0 || frame >= span)) {
        frame -= span * floorf(frame / span);
    }
    return amb_clamp(frame, 0, span);
}

size_t amb_moment_locate(amb_moment moment, float weights[4]) {
    float frame = amb_clip_confine(moment.clip, moment.frame);
    int32_t whole = amb_min_int((int32_t)frame, moment.clip->frame_count - 1);
    amb_spline_weights(frame - (float)whole, weights);
    return (size_t)whole;
}

static amb_foot mirror_foot(const amb_foot *foot) {
    return (amb_foot){vec3_mirror(foot->ankle), -foot->yaw, -foot->roll, foot->pitch};
}

amb_footwork amb_footwork_mirror(const amb_footwork *footwork) {
    return (amb_footwork){
        .travel = {-footwork->travel.x, -footwork->travel.y, footwork->travel.z},
        .pelvis = vec3_mirror(footwork->pelvis),
        .feet = {mirror_foot(&footwork->feet[AMB_RIGHT]), mirror_foot(&footwork->feet[AMB_LEFT])},
        .loose = {footwork->loose[AMB_RIGHT], footwork->loose[AMB_LEFT]}};
}

amb_footwork amb_sample_footwork(amb_moment moment) {
    float weights[4];
    const amb_footwork_floats *points = moment.clip->footwork + amb_moment_locate(moment, weights);
    amb_footwork_floats sum;
    for (size_t i = 0; i < AMB_FOOTWORK_FLOATS; i++) {
        sum.floats[i] = (weights[0] * points[0].floats[i] + weights[1] * points[1].floats[i]) +
                        (weights[2] * points[2].floats[i] + weights[3] * points[3].floats[i]);
    }
    return moment.mirrored ? amb_footwork_mirror(&sum.footwork) : sum.footwork;
}

amble_vec3 amb_sample_travel(amb_moment moment) {
    float weights[4];
    const amb_footwork_floats *points = moment.clip->footwork + amb_moment_locate(moment, weights);
    amble_vec3 travel = vec3_add(vec3_add_scaled(vec3_scale(points[0].footwork.travel, weights[0]),
                                                 points[1].footwork.travel, weights[1]),
                                 vec3_add_scaled(vec3_scale(points[2].footwork.travel, weights[2]),
                                                 points[3].footwork.travel, weights[3]));
    return moment.mirrored ? (amble_vec3){-travel.x, -travel.y, travel.z} : travel;
}

static inline void sample_rotations(amb_moment moment, const int16_t *frames, size_t first_role, size_t count,
                                    amble_quat *rotations) {
    float weights[4];
    size_t width = 4 * count;
    const int16_t *points = frames + amb_moment_locate(moment, weights) * width;
    for (size_t i = 0; i < 4; i++) {
        weights[i] *= AMB_ROTATION_UNIT;
    }
    float sum[4 * AMB_FINGER_ROLES];
    for (size_t i = 0; i < width; i++) {
        sum[i] = (weights[0] * (float)points[i] + weights[1] * (float)points[width + i]) +
                 (weights[2] * (float)points[2 * width + i] + weights[3] * (float)points[3 * width + i]);
    }
    if (!moment.mirrored) {
        memcpy(rotations, sum, width * sizeof *sum);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const float *twin = &sum[4 * ((size_t)amb_role_twins[first_role + i] - first_role)];
        rotations[i] = quat_mirror((amble_quat){twin[0], twin[1], twin[2], twin[3]});
    }
}

void amb_sample_body(amb_moment moment, amble_quat *rotations) {
    sample_rotations(moment, moment.clip->body, 0, AMB_BODY_ROLES, rotations);
}

void amb_sample_fingers(amb_moment moment, amble_quat *rotations) {
    if (moment.clip->fingers) {
        sample_rotations(moment, moment.clip->fingers, AMB_BODY_ROLES, AMB_FINGER_ROLES, rotations);
    } else {
        amb_relaxed_fingers(rotations);
    }
}

amb_footfall amb_sample_footfall(amb_moment moment, int32_t side) {
    float frame = amb_clip_confine(moment.clip, moment.frame);
    int32_t nearest = amb_round(frame);
    amb_contact contact =
        moment.clip
            ->contacts[nearest < moment.clip->frame_count ? nearest : 0][side ^ (int32_t)moment.mirrored];
    return (amb_footfall){contact.down != 0, (float)(nearest + contact.frames) - 0.5f - frame};
}

amble_vec3 amb_sample_root(amb_moment moment) {
    float frame = amb_clamp(moment.frame, 0, (float)amb_clip_span(moment.clip));
    int32_t whole = amb_min_int((int32_t)frame, moment.clip->frame_count - 1);
    amble_vec3 root =
        vec3_lerp(moment.clip->roots[whole], moment.clip->roots[whole + 1], frame - (float)whole);
    return moment.mirrored ? (amble_vec3){-root.x, -root.y, root.z} : root;
}

amble_vec3 amb_sample_way_until(amb_moment moment, float frame) {
    amble_vec3 from = amb_sample_root(moment);
    moment.frame = frame;
    return vec3_unyaw(vec3_sub(amb_sample_root(moment), from), amb_sincos(from.y));
}

int32_t amb_moment_row(amb_moment moment) {
    const amb_clip *clip = moment.clip;
    int32_t nearest = amb_round(amb_clip_confine(clip, moment.frame));
    return clip->first_row + (moment.mirrored ? clip->frame_count : 0) +
           (nearest < clip->frame_count ? nearest : 0);
}

amb_moment amb_row_moment(const amble_set *set, int32_t row) {
    int32_t low = 0;
    for (int32_t high = set->clip_count - 1; low < high;) {
        int32_t middle = (low + high + 1) / 2;
        if (set->clips[middle].first_row <= row) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    const amb_clip *clip = &set->clips[low];
    int32_t within = row - clip->first_row;
    return (amb_moment){clip, (float)(within % clip->frame_count), within >= clip->frame_count};
}
