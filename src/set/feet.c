/* Traces each clip's feet from its joints at load, so that the file need not hold them. */
#include "base/filter.h"
#include "rig/leg.h"
#include "set/sample.h"

#include <string.h>

typedef struct feet {
    amb_foot sides[AMB_SIDES];
} feet;

static feet measure(const amble_set *set, const amb_clip *clip, int32_t frame) {
    amb_moment moment = {clip, (float)frame, false};
    amb_pose pose;
    pose.pelvis = amb_sample_footwork(moment).pelvis;
    amb_sample_body(moment, pose.rotations);
    pose.rotations[AMBLE_ROLE_HIPS] = quat_normalize(pose.rotations[AMBLE_ROLE_HIPS]);
    for (int32_t role = AMBLE_ROLE_LEFT_UPPER_LEG; role <= AMBLE_ROLE_RIGHT_FOOT; role++) {
        pose.rotations[role] = quat_normalize(pose.rotations[role]);
    }
    return (feet){{amb_leg_foot(&set->build, &pose, AMB_LEFT), amb_leg_foot(&set->build, &pose, AMB_RIGHT)}};
}

static void store(amb_clip *clip, const feet *points) {
    for (int32_t frame = -AMB_PADDING_BEFORE; frame < clip->frame_count + AMB_PADDING - AMB_PADDING_BEFORE;
         frame++) {
        int32_t end = amb_clip_frame(clip, frame);
        float point[2 * AMB_FOOT_FLOATS];
        memcpy(point, &points[end], sizeof point);
        if (end != frame && !amb_clip_loops(clip)) {
            float within[2 * AMB_FOOT_FLOATS];
            memcpy(within, &points[amb_clip_frame(clip, 2 * end - frame)], sizeof within);
            for (size_t i = 0; i < sizeof point / sizeof *point; i++) {
                point[i] = 2 * point[i] - within[i];
            }
        }
        memcpy(clip->footwork[frame + AMB_PADDING_BEFORE].footwork.feet, point, sizeof point);
    }
}

bool amb_set_trace_feet(amble_set *set) {
    amb_kernel spline = amb_kernel_spline();
    for (int32_t i = 0; i < set->clip_count; i++) {
        amb_clip *clip = &set->clips[i];
        feet *frames = amb_allocate(&set->arena, 2 * (size_t)clip->frame_count, sizeof *frames);
        if (!frames) {
            return false;
        }
        for (int32_t frame = 0; frame < clip->frame_count; frame++) {
            frames[frame] = measure(set, clip, frame);
        }
        feet *points = frames + clip->frame_count;
        amb_filter(&spline, amb_clip_loops(clip) ? AMB_ENDS_LOOP : AMB_ENDS_SLOPE, (const float *)frames,
                   (float *)points, clip->frame_count, sizeof(feet) / sizeof(float));
        store(clip, points);
        amb_free(&set->arena, frames);
    }
    return true;
}
