/* Takes the capture's noise out of a take, and smooths over its glitches. */
#include "bake/take.h"

/* Hertz. A footfall's sharpest detail is below this; marker noise and a solver's pops are above it. */
static const float finest_detail = 9.5f;
/* Frames: how widely a glitch is smoothed over. */
static const float glitch_spread = 1.6f;

/* A glitch is a break in a joint's path that is over `least_glitch` leg lengths and over
 * `glitch_contrast` times the breaks around it. */
static const float least_glitch = 0.03f;
static const float glitch_contrast = 5;
enum { GLITCH_NEIGHBOURS = 15, GLITCH_OWN_FRAMES = 3 };

/* Joints that show a glitch anywhere above them, and how much a break in each matters. */
static const struct {
    amble_role role;
    float weight;
} witnesses[] = {{AMBLE_ROLE_HIPS, 2},       {AMBLE_ROLE_HEAD, 2},          {AMBLE_ROLE_LEFT_HAND, 1},
                 {AMBLE_ROLE_RIGHT_HAND, 1}, {AMBLE_ROLE_LEFT_FOOT, 0.35f}, {AMBLE_ROLE_RIGHT_FOOT, 0.35f}};

/* How far the step into each frame departs from the steps on either side of it. */
static void measure_breaks(const amb_take *take, float *breaks) {
    amb_joints last[4];
    for (int32_t frame = 0; frame < take->count; frame++) {
        amb_figure_joints(&take->build, &take->poses[frame], &last[frame % 4]);
        for (size_t i = 0; frame >= 3 && i < sizeof witnesses / sizeof *witnesses; i++) {
            amble_role role = witnesses[i].role;
            amble_vec3 outer =
                vec3_sub(last[frame % 4].positions[role], last[(frame - 3) % 4].positions[role]);
            amble_vec3 inner =
                vec3_sub(last[(frame - 1) % 4].positions[role], last[(frame - 2) % 4].positions[role]);
            float size = vec3_length(vec3_add_scaled(outer, inner, -3)) / 2;
            breaks[frame - 1] = amb_max(breaks[frame - 1], witnesses[i].weight * size / take->build.leg);
        }
    }
}

static bool is_glitch(const float *breaks, int32_t count, int32_t frame) {
    float around = 0;
    float neighbours = 0;
    for (int32_t at = amb_max_int(frame - GLITCH_NEIGHBOURS, 2);
         at <= amb_min_int(frame + GLITCH_NEIGHBOURS, count - 2); at++) {
        bool own = at > frame - GLITCH_OWN_FRAMES && at < frame + GLITCH_OWN_FRAMES;
        around += own ? 0 : breaks[at];
        neighbours += own ? 0.0f : 1.0f;
    }
    return breaks[frame] > least_glitch && breaks[frame] * neighbours > glitch_contrast * around;
}

/* Gives each frame the share of it to smooth over, and returns how many glitches there are. */
static int32_t mark_glitches(const amb_take *take, const float *breaks, float *shares, int32_t *first) {
    int32_t glitches = 0;
    for (int32_t frame = 0; frame < take->count; frame++) {
        if (!is_glitch(breaks, take->count, frame)) {
            continue;
        }
        *first = glitches == 0 ? frame : *first;
        glitches += shares[frame] == 0;
        for (int32_t at = amb_max_int(frame - 7, 0); at < amb_min_int(frame + 7, take->count); at++) {
            shares[at] = amb_max(shares[at], amb_smoothstep(7, 2, fabsf((float)(at - frame) + 0.5f)));
        }
    }
    return glitches;
}

bool amb_take_smooth_over(amble_bake *bake, amb_take *take, const amb_kernel *kernel, const float *shares) {
    amb_pose *smooth = amb_allocate(&bake->arena, (size_t)take->count, sizeof *smooth);
    if (!smooth) {
        return false;
    }
    amb_take_filter(take, kernel, smooth);
    for (int32_t frame = 0; frame < take->count; frame++) {
        amb_pose_mix(&take->poses[frame], &smooth[frame], shares ? shares[frame] : 1);
    }
    amb_free(&bake->arena, smooth);
    return true;
}

bool amb_take_mend(amble_bake *bake, amb_take *take) {
    float *breaks = amb_allocate(&bake->arena, 2 * (size_t)take->count, sizeof *breaks);
    if (!breaks) {
        return false;
    }
    float *shares = breaks + take->count;
    int32_t first = 0;
    measure_breaks(take, breaks);
    int32_t glitches = mark_glitches(take, breaks, shares, &first);
    if (glitches > 0) {
        amb_bake_note(bake, "\"%s\": smoothed over %d %s at %.2f s.", take->name, glitches,
                      glitches == 1 ? "glitch" : "glitches, the first",
                      (double)(take->start + (float)first / AMB_BAKE_RATE));
    }
    amb_kernel wide = amb_kernel_gaussian(glitch_spread);
    amb_kernel fine = amb_kernel_low_pass(finest_detail / AMB_BAKE_RATE);
    bool enough = (glitches == 0 || amb_take_smooth_over(bake, take, &wide, shares)) &&
                  amb_take_smooth_over(bake, take, &fine, NULL);
    amb_free(&bake->arena, breaks);
    return enough;
}
