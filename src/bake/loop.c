/* Makes a cycle into a clip that goes round: straight, at one speed, even, and with no seam. */
#include "bake/creature.h"
#include "bake/cycles.h"

#include <stdio.h>
#include <string.h>

/* The share of its own mirror image, half a stride on, that is mixed into a gait. A limp or a lean that
 * passes unseen in one stride is plain when it repeats; 0.5 would leave none, and look machined. */
static const float evening = 0.4f;
static const float seam_spread = 1.0f; /* frames over which the change of speed at the seam is smoothed */

/* Lays the cycle's frames, and the one after them, along a straight line at one speed. */
static amble_vec3 straighten(const amb_take *source, const amb_cycle *cycle, amb_pose *poses) {
    const amble_vec3 *travel = &source->travel[cycle->first];
    float turning = 0;
    for (int32_t frame = 0; frame < cycle->count; frame++) {
        turning += (travel[frame].y + travel[frame + 1].y) / 2 / (float)cycle->count;
    }
    amb_root root = {0};
    amb_root mean = {0};
    for (int32_t frame = 0; frame <= cycle->count; frame++) {
        poses[frame] = source->poses[cycle->first + frame];
        amb_pose_leave_root(&poses[frame], root);
        if (frame < cycle->count) {
            float share = 1 / (float)cycle->count;
            mean = (amb_root){mean.x + root.x * share, mean.z + root.z * share, mean.yaw + root.yaw * share};
            amble_vec3 step =
                vec3_scale(vec3_lerp(travel[frame], travel[frame + 1], 0.5f), 1 / AMB_BAKE_RATE);
            float turn = step.y - turning / AMB_BAKE_RATE;
            step = vec3_yaw(step, amb_sincos(root.yaw + turn / 2));
            root = (amb_root){root.x + step.x, root.z + step.z, root.yaw + turn};
        }
    }
    bool stands = cycle->gait == AMBLE_GAIT_STAND;
    amble_vec3 step =
        stands ? VEC3_ZERO : vec3_scale((amble_vec3){root.x, 0, root.z}, 1 / (float)cycle->count);
    float yaw = stands || cycle->quarter % 2 != 0 ? mean.yaw
                                                  : vec3_heading(step) - (float)cycle->quarter * AMB_PI / 2;
    for (int32_t frame = 0; frame <= cycle->count; frame++) {
        float along = (float)frame - (float)(cycle->count - 1) / 2;
        amb_pose_enter_root(&poses[frame], (amb_root){mean.x + step.x * along, mean.z + step.z * along, yaw});
    }
    return vec3_scale(vec3_unyaw(step, amb_sincos(yaw)), AMB_BAKE_RATE);
}

void amb_loop_close(amb_take *loop, const amb_pose *after) {
    amb_pose first = loop->poses[0];
    for (int32_t frame = 0; frame < loop->count; frame++) {
        float share = (float)frame / (float)loop->count - 0.5f;
        amb_pose *pose = &loop->poses[frame];
        pose->pelvis = vec3_add_scaled(pose->pelvis, vec3_sub(first.pelvis, after->pelvis), share);
        for (size_t role = 0; role < AMB_FIGURE_ROLES; role++) {
            amble_vec3 gap =
                amb_quat_to_vector(quat_mul(first.rotations[role], quat_inverse(after->rotations[role])));
            pose->rotations[role] =
                quat_mul(amb_quat_from_vector(vec3_scale(gap, share)), pose->rotations[role]);
        }
    }
}

static bool smooth_seam(amble_bake *bake, amb_take *loop) {
    float *shares = amb_allocate(&bake->arena, (size_t)loop->count, sizeof *shares);
    for (int32_t frame = 0; shares && frame < loop->count; frame++) {
        shares[frame] = amb_smoothstep(3 * seam_spread, 0, (float)amb_min_int(frame, loop->count - frame));
    }
    amb_kernel kernel = amb_kernel_gaussian(seam_spread);
    bool enough = shares && amb_take_smooth_over(bake, loop, &kernel, shares);
    amb_free(&bake->arena, shares);
    return enough;
}

/* `points` is room for a copy of the loop. */
static void even_out(amb_take *loop, int32_t strides, amb_pose *points) {
    amb_kernel spline = amb_kernel_spline();
    amb_take_filter(loop, &spline, points);
    float shift = strides > 0 ? (float)loop->count / (float)(2 * strides) : 0;
    float weights[4];
    amb_spline_weights(shift - floorf(shift), weights);
    for (int32_t frame = 0; frame < loop->count; frame++) {
        amb_pose image = {0};
        for (int32_t tap = 0; tap < 4; tap++) {
            const amb_pose *point = &points[(frame + (int32_t)shift + tap - 1 + loop->count) % loop->count];
            image.pelvis = vec3_add_scaled(image.pelvis, vec3_mirror(point->pelvis), weights[tap]);
            for (size_t role = 0; role < AMB_FIGURE_ROLES; role++) {
                image.rotations[role] =
                    quat_add(image.rotations[role],
                             quat_scale(quat_mirror(point->rotations[amb_role_twins[role]]), weights[tap]));
            }
        }
        amb_pose_mix(&loop->poses[frame], &image, strides > 0 ? evening : evening / 2);
    }
}

/* Three laps are grounded as a take is, and the middle one kept. */
bool amb_loop_ground(amble_bake *bake, amb_take *loop) {
    if (amb_take_creature(loop)) {
        return amb_creature_plant(bake, loop);
    }
    amb_take laps = {
        .authored = loop->authored, .rate = loop->rate, .build = loop->build, .count = 3 * loop->count};
    laps.poses = amb_allocate(&bake->arena, (size_t)laps.count, sizeof *laps.poses);
    laps.down = amb_allocate(&bake->arena, (size_t)laps.count, sizeof *laps.down);
    amble_vec3 step = vec3_scale(loop->travel[0], 1 / loop->rate);
    for (int32_t frame = 0; laps.poses && laps.down && frame < laps.count; frame++) {
        laps.poses[frame] = loop->poses[frame % loop->count];
        laps.poses[frame].pelvis = vec3_add_scaled(laps.poses[frame].pelvis, step, (float)frame);
        memcpy(laps.down[frame], loop->down[frame % loop->count], sizeof *laps.down);
    }
    if (!laps.poses || !laps.down || !amb_take_ground(bake, &laps)) {
        return false;
    }
    for (int32_t frame = loop->count; frame < 2 * loop->count; frame++) {
        amb_pose *pose = &loop->poses[frame - loop->count];
        *pose = laps.poses[frame];
        pose->pelvis = vec3_add_scaled(pose->pelvis, step, -(float)frame);
        memcpy(loop->down[frame - loop->count], laps.down[frame], sizeof *laps.down);
    }
    amb_free(&bake->arena, laps.poses);
    amb_free(&bake->arena, laps.down);
    return true;
}

static bool polish(amble_bake *bake, amb_take *loop, const amb_cycle *cycle) {
    amb_pose *points = amb_allocate(&bake->arena, (size_t)loop->count, sizeof *points);
    if (!points || !smooth_seam(bake, loop)) {
        return false;
    }
    if ((loop->flags & AMB_CLIP_MIRRORED) && cycle->quarter % 2 == 0) {
        even_out(loop, cycle->strides, points);
    }
    amb_free(&bake->arena, points);
    return amb_loop_ground(bake, loop); /* all that has moved the feet */
}

bool amb_bake_add_loop(amble_bake *bake, const amb_cycle *cycle) {
    static const char *const ways[] = {" right", "", " left", " back"};
    amb_take *loop = amb_bake_new_take(bake, cycle->count + 1);
    if (!loop) {
        return false;
    }
    const amb_take *source = &bake->takes[cycle->take];
    amble_vec3 travel = straighten(source, cycle, loop->poses);
    char prefix[32];
    (void)snprintf(prefix, sizeof prefix, "%s%s loop: ", amb_gait_names[cycle->gait],
                   ways[cycle->quarter + 1]);
    loop->name = amb_take_name_at(bake, source, prefix, cycle->first);
    loop->part = (int32_t)cycle->gait;
    loop->gait = (uint8_t)cycle->gait;
    loop->performer = source->performer;
    loop->reluctance = source->reluctance;
    loop->flags = source->flags | AMB_CLIP_LOOP | AMB_CLIP_CUT;
    loop->build = source->build;
    loop->count = cycle->count;
    for (int32_t frame = 0; frame < loop->count; frame++) {
        loop->travel[frame] = travel;
    }
    amb_loop_close(loop, &loop->poses[loop->count]);
    return loop->name && polish(bake, loop, cycle);
}
