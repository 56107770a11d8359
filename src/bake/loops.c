/* Chooses the best cycles for each gait, direction and speed, and makes each a clip that goes round:
 * straight, at one speed, and with no seam. A steady gait plays these and never hops between takes. */
#include "bake/cycles.h"

#include <stdio.h>

/* Loops of one direction differ in speed by at least this ratio; playing rate and stride fill between. */
static const float speed_spacing = 1.13f;
/* A cycle is used if its flaw is under the first of these, or under the second where no other loop of
 * its gait and direction is within `far_spacing` of its speed. */
static const float small_flaw = 1.3f;
static const float bearable_flaw = 3.5f;
static const float far_spacing = 1.35f;
/* What it costs to stay on a take when a loop matches as well. */
static const float take_reluctance = 0.05f;
enum { MOST_LOOPS = 64 };

static bool is_wanted(const amble_bake *bake, const amb_cycle *cycle, const amb_cycle *chosen,
                      int32_t count) {
    bool mirrored = (bake->takes[cycle->take].flags & AMB_CLIP_MIRRORED) != 0;
    float spacing = cycle->flaw < small_flaw ? speed_spacing : far_spacing;
    for (int32_t i = 0; i < count; i++) {
        bool same_way =
            chosen[i].quarter == cycle->quarter || (mirrored && chosen[i].quarter == -cycle->quarter);
        bool same_speed =
            cycle->speed < chosen[i].speed * spacing && chosen[i].speed < cycle->speed * spacing;
        if (chosen[i].gait == cycle->gait && (cycle->gait == AMBLE_GAIT_STAND || (same_way && same_speed))) {
            return false;
        }
    }
    return cycle->flaw < bearable_flaw || cycle->gait == AMBLE_GAIT_STAND;
}

static int32_t choose(const amble_bake *bake, amb_cycle *cycles, int32_t cycle_count, amb_cycle *chosen) {
    int32_t count = 0;
    while (count < MOST_LOOPS) {
        const amb_cycle *best = NULL;
        for (int32_t i = 0; i < cycle_count; i++) {
            amb_cycle *cycle = &cycles[i];
            if (cycle->count > 0 && (!best || cycle->flaw < best->flaw) &&
                is_wanted(bake, cycle, chosen, count)) {
                best = cycle;
            }
        }
        if (!best) {
            break;
        }
        chosen[count++] = *best;
    }
    return count;
}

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

/* Shares the difference between a loop's two ends over all of its frames. The feet are closed by where
 * they are and not by their joints, so that they stay on the floor. */
static void close_seam(amb_take *loop, const amb_pose *after) {
    amb_pose first = loop->poses[0];
    for (int32_t frame = 0; frame < loop->count; frame++) {
        float share = (float)frame / (float)loop->count - 0.5f;
        amb_pose *pose = &loop->poses[frame];
        amb_foot feet[AMB_SIDES] = {amb_leg_foot(&loop->build, pose, AMB_LEFT),
                                    amb_leg_foot(&loop->build, pose, AMB_RIGHT)};
        pose->pelvis = vec3_add_scaled(pose->pelvis, vec3_sub(first.pelvis, after->pelvis), share);
        for (size_t role = 0; role < AMB_FIGURE_ROLES; role++) {
            amble_vec3 gap =
                quat_to_vector(quat_mul(first.rotations[role], quat_inverse(after->rotations[role])));
            pose->rotations[role] = quat_mul(quat_from_vector(vec3_scale(gap, share)), pose->rotations[role]);
        }
        for (int32_t side = 0; side < AMB_SIDES; side++) {
            amb_foot from = amb_leg_foot(&loop->build, &first, side);
            amb_foot to = amb_leg_foot(&loop->build, after, side);
            amb_foot *foot = &feet[side];
            foot->ankle = vec3_add_scaled(foot->ankle, vec3_sub(from.ankle, to.ankle), share);
            foot->yaw += amb_wrap(from.yaw - to.yaw) * share;
            foot->roll += (from.roll - to.roll) * share;
            foot->pitch += (from.pitch - to.pitch) * share;
            amb_leg_reach(&loop->build, pose, side, *foot, 0);
        }
    }
}

static bool add_loop(amble_bake *bake, const amb_cycle *cycle) {
    static const char *const ways[] = {" right", "", " left", " back"};
    amb_take *loop = amb_bake_new_take(bake, cycle->count + 1);
    if (!loop) {
        return false;
    }
    const amb_take *source = &bake->takes[cycle->take];
    amble_vec3 travel = straighten(source, cycle, loop->poses);
    char name[256];
    (void)snprintf(name, sizeof name, "%s%s loop (%.160s, frame %d)", amb_gait_names[cycle->gait],
                   ways[cycle->quarter + 1], source->name,
                   amb_round(source->start * AMB_BAKE_RATE) + cycle->first);
    loop->name = amb_copy_text(&bake->arena, name);
    loop->part = (int32_t)cycle->gait;
    loop->performer = source->performer;
    loop->reluctance = source->reluctance;
    loop->flags = source->flags | AMB_CLIP_LOOP | AMB_CLIP_CUT;
    loop->build = source->build;
    loop->count = cycle->count;
    for (int32_t frame = 0; frame < loop->count; frame++) {
        loop->travel[frame] = travel;
        loop->down[frame][AMB_LEFT] = source->down[cycle->first + frame][AMB_LEFT];
        loop->down[frame][AMB_RIGHT] = source->down[cycle->first + frame][AMB_RIGHT];
    }
    close_seam(loop, &loop->poses[loop->count]);
    return loop->name != NULL;
}

/* A loop joins only a part that the set has anyway. Otherwise a character's own run, which begins at
 * a stand, would replace the shared idle. */
static void confine_to_parts(const amble_bake *bake, amb_cycle *cycles, int32_t count) {
    bool held[AMBLE_GAIT_COUNT] = {false};
    for (int32_t take = 0; take < bake->take_count; take++) {
        if (bake->takes[take].part < AMBLE_GAIT_COUNT) {
            held[bake->takes[take].part] = true;
        }
    }
    for (int32_t i = 0; i < count; i++) {
        int32_t part = bake->takes[cycles[i].take].part;
        if (cycles[i].gait != AMBLE_GAIT_STAND && (part == AMBLE_GAIT_SPRINT || !held[cycles[i].gait])) {
            cycles[i].count =
                cycles[i].gait == AMBLE_GAIT_WALK || part == AMBLE_GAIT_STAND ? 0 : cycles[i].count;
            cycles[i].gait = (amble_gait)part;
        }
        cycles[i].count = held[cycles[i].gait] ? cycles[i].count : 0;
    }
}

bool amb_bake_cut_loops(amble_bake *bake) {
    int32_t take_count = bake->take_count;
    amb_cycle *cycles = amb_allocate(&bake->arena, (size_t)bake->frame_count, sizeof *cycles);
    int32_t cycle_count = 0;
    bool enough = cycles != NULL;
    for (int32_t take = 0; enough && take < take_count; take++) {
        if (bake->takes[take].part < AMBLE_GAIT_COUNT) {
            enough = amb_take_find_cycles(bake, take, &cycles[cycle_count]);
            cycle_count += bake->takes[take].count;
        }
    }
    if (!enough) {
        return false;
    }
    confine_to_parts(bake, cycles, cycle_count);
    amb_cycle chosen[MOST_LOOPS];
    int32_t loop_count = choose(bake, cycles, cycle_count, chosen);
    amb_free(&bake->arena, cycles);
    for (int32_t i = 0; enough && i < loop_count; i++) {
        enough = add_loop(bake, &chosen[i]);
    }
    for (int32_t take = 0; take < take_count; take++) {
        bake->takes[take].reluctance += take_reluctance;
    }
    return enough;
}
