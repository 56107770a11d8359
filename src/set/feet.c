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

/* Frames over which a leg comes loose. The bake marks it loose early enough for that. */
static const float loosening = 1.2f;

/* A loose foot's angles may be anything, even wrapped. They are not drawn, so they go straight across. */
static void bridge_loose(const amb_clip *clip, feet *frames, size_t side) {
    for (int32_t first = 0, end = 0; first < clip->frame_count; first = end + 1) {
        for (end = first;
             end < clip->frame_count && clip->footwork[end + AMB_PADDING_BEFORE].footwork.loose[side] > 0;) {
            end++;
        }
        amb_foot to = end < clip->frame_count ? frames[end].sides[side] : (amb_foot){0};
        amb_foot from = first > 0 ? frames[first - 1].sides[side] : (amb_foot){0};
        for (int32_t frame = first; frame < end; frame++) {
            float share = amb_smoothstep((float)first - 1, (float)end, (float)frame);
            amb_foot *foot = &frames[frame].sides[side];
            *foot = (amb_foot){foot->ankle, amb_lerp(from.yaw, to.yaw, share),
                               amb_lerp(from.roll, to.roll, share), amb_lerp(from.pitch, to.pitch, share)};
        }
    }
}

/* It rises from 0 inside the marked frames, so that a foot is never both down and loose. */
static void ease_loose(amb_clip *clip, size_t side, float *scratch) {
    int32_t count = clip->frame_count;
    for (int32_t frame = 0; frame < count; frame++) {
        scratch[frame] = clip->footwork[frame + AMB_PADDING_BEFORE].footwork.loose[side];
    }
    amb_kernel kernel = amb_kernel_gaussian(loosening);
    amb_filter(&kernel, amb_clip_loops(clip) ? AMB_ENDS_LOOP : AMB_ENDS_LEVEL, scratch, scratch + count,
               count, 1);
    for (int32_t at = 0; at < count + AMB_PADDING; at++) {
        clip->footwork[at].footwork.loose[side] =
            amb_smoothstep(0.35f, 0.999f, scratch[count + amb_clip_frame(clip, at - AMB_PADDING_BEFORE)]);
    }
}

static void take_hold_slowly(amb_clip *clip, size_t side) {
    int32_t left = AMB_TAKING_HOLD_FRAMES;
    for (int32_t at = clip->frame_count + AMB_PADDING - 1; at >= 0; at--) {
        float *loose = &clip->footwork[at].footwork.loose[side];
        left = *loose > 0 ? left + 1 : 0;
        *loose = amb_get_up_loose(left);
    }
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
        for (size_t side = 0; clip->part >= AMBLE_GAIT_COUNT && side < AMB_SIDES; side++) {
            bridge_loose(clip, frames, side);
            if (clip->kind == AMBLE_KIND_GET_UP) {
                take_hold_slowly(clip, side);
            } else {
                ease_loose(clip, side, (float *)points);
            }
        }
        amb_filter(&spline, amb_clip_loops(clip) ? AMB_ENDS_LOOP : AMB_ENDS_SLOPE, (const float *)frames,
                   (float *)points, clip->frame_count, sizeof(feet) / sizeof(float));
        store(clip, points);
        amb_free(&set->arena, frames);
    }
    return true;
}
