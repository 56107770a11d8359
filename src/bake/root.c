/* Splits a take into a root that glides over the ground and poses about that root. */
#include "bake/take.h"

/* Seconds. Wider takes more of each step's sway out of the root, and lets the hips stray further from it
 * in a sharp turn. */
static const float place_spread = 0.15f;
static const float facing_spread = 0.17f;

/* A body that faces within the first of these many radians of its travel is taken to face along it, and
 * one beyond the second to be going sideways. */
static const float along_travel = 0.2f;
static const float across_travel = 0.7f;

static void face_along_travel(const amb_take *take, const amb_root *smooth, amb_root *roots) {
    float pace = amb_pace_of(&take->build);
    for (int32_t frame = 0; frame < take->count; frame++) {
        int32_t from = amb_max_int(frame - 8, 0);
        int32_t to = amb_min_int(frame + 8, take->count - 1);
        amble_vec3 step = {smooth[to].x - smooth[from].x, 0, smooth[to].z - smooth[from].z};
        float speed = vec3_length(step) * AMB_BAKE_RATE / (float)(to - from) / pace;
        float off = amb_wrap(vec3_heading(step) - smooth[frame].yaw);
        roots[frame].yaw +=
            off * amb_smoothstep(0.3f, 0.9f, speed) * amb_smoothstep(across_travel, along_travel, fabsf(off));
    }
}

static void smooth_roots(const amb_take *take, amb_root *raw, amb_root *roots, amb_root *scratch) {
    amb_kernel place = amb_kernel_gaussian(place_spread * AMB_BAKE_RATE);
    amb_kernel facing = amb_kernel_gaussian(facing_spread * AMB_BAKE_RATE);
    size_t width = sizeof *raw / sizeof(float);
    amb_filter(&place, AMB_ENDS_SLOPE, (const float *)raw, (float *)roots, take->count, width);
    face_along_travel(take, roots, raw);
    amb_filter(&facing, AMB_ENDS_LEVEL, (const float *)raw, (float *)scratch, take->count, width);
    for (int32_t frame = 0; frame < take->count; frame++) {
        roots[frame].yaw = scratch[frame].yaw;
    }
}

void amb_take_enter_roots(amb_take *take, const amb_root *roots) {
    for (int32_t frame = 0; frame < take->count; frame++) {
        const amb_root *from = &roots[amb_max_int(frame - 1, 0)];
        const amb_root *to = &roots[amb_min_int(frame + 1, take->count - 1)];
        amble_vec3 change = {to->x - from->x, to->yaw - from->yaw, to->z - from->z};
        take->travel[frame] =
            vec3_scale(vec3_unyaw(change, amb_sincos(roots[frame].yaw)), take->rate / (float)(to - from));
        amb_pose_enter_root(&take->poses[frame], roots[frame]);
    }
}

bool amb_take_extract_root(amble_bake *bake, amb_take *take) {
    size_t count = (size_t)take->count;
    amb_root *raw = amb_allocate(&bake->arena, 3 * count, sizeof *raw);
    if (!raw) {
        return false;
    }
    float yaw = 0;
    for (size_t frame = 0; frame < count; frame++) {
        amb_joints joints;
        amb_figure_joints(&take->build, &take->poses[frame], &joints);
        yaw += amb_wrap(vec3_heading(amb_joints_facing(&joints)) - yaw);
        raw[frame] = (amb_root){take->poses[frame].pelvis.x, take->poses[frame].pelvis.z, yaw};
    }
    amb_root *roots = raw + count;
    smooth_roots(take, raw, roots, roots + count);
    amb_take_enter_roots(take, roots);
    amb_free(&bake->arena, raw);
    return true;
}
