/* A move from the seat. It may have been performed standing: a rider takes only one limb of it and some of
 * the trunk's turning, so it needs no floor and no root. */
#include "bake/pack.h"

#include <string.h>

static const float highest_kick = 1.4f; /* radians from hanging: a hip that sits opens no further */

static amble_vec3 limb_line(const amb_take *take, int32_t frame, int32_t limb) {
    amb_joints joints;
    amb_figure_joints(&take->build, &take->poses[frame], &joints);
    const amble_vec3 *root = &joints.positions[amb_limb_root(limb)];
    return vec3_sub(root[2], root[0]);
}

/* How far a limb's end gets from where it began, and at which frame. */
static float find_sweep(const amb_take *take, int32_t limb, int32_t *furthest) {
    amble_vec3 first = limb_line(take, 0, limb);
    float most = 0;
    for (int32_t frame = 1; frame < take->count; frame++) {
        float gone = vec3_distance(limb_line(take, frame, limb), first);
        *furthest = gone > most ? frame : *furthest;
        most = amb_max(most, gone);
    }
    return most;
}

static int32_t find_limb(const amb_take *take) {
    int32_t found = 0, frame = 0;
    for (int32_t limb = 1; limb < AMBLE_LIMB_COUNT; limb++) {
        found = find_sweep(take, limb, &frame) > find_sweep(take, found, &frame) ? limb : found;
    }
    return found;
}

static int32_t find_strike(const amb_take *take) {
    int32_t frame = 0;
    find_sweep(take, take->hints.seated.limb, &frame);
    for (int32_t i = take->marker_count - 1; i >= 0; i--) {
        const amble_marker *marker = &take->markers[i];
        if (strcmp(marker->name, "contact") == 0 || strcmp(marker->name, "release") == 0) {
            frame =
                amb_clamp_int(amb_round((marker->seconds - take->start) * take->rate), 0, take->count - 1);
        }
    }
    return frame;
}

/* The thigh is raised by only so much of what it was, that the strike is no higher than that. */
static void lower_kick(amb_take *take, int32_t limb) {
    float height = amb_acos(-vec3_direction(limb_line(take, find_strike(take), limb), VEC3_Z).y);
    for (int32_t frame = 0; height > highest_kick && frame < take->count; frame++) {
        amble_quat hips = take->poses[frame].rotations[AMBLE_ROLE_HIPS];
        amble_quat *thigh = &take->poses[frame].rotations[amb_limb_root(limb)];
        amble_vec3 down = vec3_scale(VEC3_Y, -1);
        amble_vec3 raised =
            amb_quat_to_vector(amb_quat_between(down, quat_rotate(quat_mul(hips, *thigh), down)));
        *thigh =
            quat_relative(hips, quat_mul(amb_quat_from_vector(vec3_scale(raised, highest_kick / height - 1)),
                                         quat_mul(hips, *thigh)));
    }
}

void amb_take_make_seated(amb_take *take) {
    amb_hints *hints = &take->hints;
    hints->seated.limb = hints->seated.limb == AMBLE_FIND ? find_limb(take) : hints->seated.limb;
    if (hints->seated.limb >= AMBLE_LIMB_LEFT_LEG && !take->authored) {
        lower_kick(take, hints->seated.limb);
    }
    amb_joints joints;
    amb_figure_joints(&take->build, take->poses, &joints);
    float heading = hints->angle != AMBLE_UNSET
                        ? vec3_heading(limb_line(take, find_strike(take), hints->seated.limb)) - hints->angle
                    : take->authored ? 0
                                     : vec3_heading(amb_joints_facing(&joints));
    for (int32_t frame = 0; frame < take->count; frame++) {
        amb_pose *pose = &take->poses[frame];
        amb_pose_enter_root(pose, (amb_root){pose->pelvis.x, pose->pelvis.z, heading});
        take->travel[frame] = VEC3_ZERO;
        take->down[frame][AMB_LEFT] = take->down[frame][AMB_RIGHT] = AMB_FOOT_LOOSE;
    }
}
