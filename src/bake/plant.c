/* Plants a creature's feet in its loops. Nothing holds them as it plays, so here each leg is bent until its
 * foot goes as the ground does. The same makes, from a walk, short steps forward, backward and round. */
#include "bake/creature.h"

#include "base/names.h"
#include "rig/rig.h"
#include "rig/tree.h"

#include <stdio.h>
#include <string.h>

enum { MOST_BONES = 12, PASSES = 10 };

/* Leg lengths. More damping keeps a straight leg from snapping, and lets its foot fall shorter. */
static const float damping = 0.09f;
static const float furthest_shift = 0.25f;
static const float least_clearance = 0.06f; /* in the middle of a swing, so that no foot is dragged */
static const float carried_speed = 0.5f;    /* the share of a shift's speed that goes on into the swing */

/* Generated steps: the walk's share in their pose, the leg lengths that the furthest foot goes while it is
 * down as they turn, and the shares of the walk's speed at which they go forward and back. */
static const float walk_share = 0.6f;
static const float turning_step = 0.3f;
static const float short_speed = 0.4f;
static const float backing_speed = 0.45f;
static const float turning_width = 1.3f; /* of the stand's, so that the legs pass clear of each other */
static const float backing_reluctance = 0.4f;

/* Solves a symmetric system, given its columns. */
static amble_vec3 solve(const amble_vec3 columns[3], amble_vec3 right) {
    amble_vec3 x = vec3_cross(columns[1], columns[2]);
    amble_vec3 y = vec3_cross(columns[2], columns[0]);
    amble_vec3 z = vec3_cross(columns[0], columns[1]);
    return vec3_scale((amble_vec3){vec3_dot(x, right), vec3_dot(y, right), vec3_dot(z, right)},
                      1 / vec3_dot(x, columns[0]));
}

/* One pass of damped least squares: the least turning, over all of a leg's joints, that moves its foot. */
static void bend_toward(const amble_rig *rig, const amb_limb *limb, amble_vec3 goal,
                        amble_transform *joints) {
    static const amble_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const int32_t *parents = amb_rig_parents(rig);
    float per_leg = 1 / amb_rig_build(rig)->leg;
    amble_vec3 foot = amb_rig_point(rig, joints, limb->foot);
    amble_vec3 levers[MOST_BONES], columns[3];
    int32_t bones[MOST_BONES], count = 0;
    for (int32_t joint = limb->foot; joint != limb->top && count < MOST_BONES; count++) {
        bones[count] = joint = parents[joint];
        levers[count] = vec3_scale(vec3_sub(foot, amb_rig_point(rig, joints, joint)), per_leg);
    }
    for (size_t axis = 0; axis < 3; axis++) {
        columns[axis] = vec3_scale(axes[axis], damping * damping);
        for (int32_t i = 0; i < count; i++) {
            columns[axis] = vec3_add(columns[axis], vec3_cross(vec3_cross(levers[i], axes[axis]), levers[i]));
        }
    }
    amble_vec3 pull = solve(columns, vec3_limit(vec3_scale(vec3_sub(goal, foot), per_leg), damping));
    for (int32_t i = 0; i < count; i++) {
        amble_quat above = quat_mul(amb_rig_to_character(rig)->rotation,
                                    amb_spot_of(parents, joints, parents[bones[i]]).turn);
        amble_quat turn = amb_quat_from_vector(quat_rotate(quat_inverse(above), vec3_cross(levers[i], pull)));
        joints[bones[i]].rotation = quat_normalize(quat_mul(turn, joints[bones[i]].rotation));
    }
}

/* Where a point of the ground is, under a loop, some frames later. A loop goes or turns, and never both. */
static amble_vec3 ground_after(const amb_take *loop, amble_vec3 point, float frames) {
    amble_vec3 gone = vec3_scale(loop->travel[0], frames / loop->rate);
    return vec3_sub(vec3_unyaw(point, amb_sincos(gone.y)), vec3_flat(gone));
}

static int32_t run_from(const amb_paws *paws, int32_t limb, int32_t first, uint8_t down) {
    int32_t count = paws->count, length = 0;
    while (paws->down[(first + count - 1) % count][limb] != down &&
           paws->down[(first + length) % count][limb] == down) {
        length++;
    }
    return length;
}

/* Each stance stays on the one point of the ground that moves it least. */
static void shift_stances(const amb_take *loop, const amb_paws *paws, int32_t limb, amble_vec3 *shifts) {
    int32_t count = paws->count;
    for (int32_t first = 0; first < count; first++) {
        int32_t length = run_from(paws, limb, first, 1);
        amble_vec3 print = VEC3_ZERO;
        for (int32_t i = 0; i < length; i++) {
            print =
                vec3_add_scaled(print, ground_after(loop, paws->points[(first + i) % count][limb], -(float)i),
                                1 / (float)length);
        }
        for (int32_t i = 0; i < length; i++) {
            amble_vec3 shift =
                vec3_sub(ground_after(loop, print, (float)i), paws->points[(first + i) % count][limb]);
            shifts[(first + i) % count] = vec3_limit(vec3_flat(shift), furthest_shift * loop->build.leg);
        }
    }
}

/* Each swing eases from one stance's shift to the next one's. */
static void shift_swings(const amb_paws *paws, int32_t limb, amble_vec3 *shifts) {
    int32_t count = paws->count;
    for (int32_t first = 0; first < count; first++) {
        int32_t length = run_from(paws, limb, first, 0);
        int32_t left = first + 2 * count - 1, landed = first + length;
        amble_vec3 from = shifts[left % count], to = shifts[landed % count];
        amble_vec3 leaving =
            paws->down[(left - 1) % count][limb] ? vec3_sub(from, shifts[(left - 1) % count]) : VEC3_ZERO;
        amble_vec3 landing =
            paws->down[(landed + 1) % count][limb] ? vec3_sub(shifts[(landed + 1) % count], to) : VEC3_ZERO;
        for (int32_t i = 0; i < length; i++) {
            float share = (float)(i + 1) / (float)(length + 1), rest = 1 - share;
            float carry = carried_speed * (float)(length + 1) * share * rest;
            amble_vec3 shift = vec3_lerp(from, to, amb_smoothstep(0, 1, share));
            shift = vec3_add_scaled(shift, leaving, carry * rest * rest * rest);
            shifts[(first + i) % count] = vec3_add_scaled(shift, landing, -carry * share * share * share);
        }
    }
}

static void clear_swings(const amb_take *loop, const amb_paws *paws, int32_t limb, amble_vec3 *shifts) {
    int32_t count = paws->count;
    for (int32_t first = 0; first < count; first++) {
        int32_t length = run_from(paws, limb, first, 0);
        float from = paws->points[(first + count - 1) % count][limb].y;
        float to = paws->points[(first + length) % count][limb].y;
        for (int32_t i = 0; i < length; i++) {
            float share = (float)(i + 1) / (float)(length + 1);
            float least =
                amb_lerp(from, to, share) + 4 * share * (1 - share) * least_clearance * loop->build.leg;
            shifts[(first + i) % count].y = amb_max(least - paws->points[(first + i) % count][limb].y, 0);
        }
    }
}

/* `locals` holds the loop's frames and room for one more, and becomes its own. */
static bool plant(amble_bake *bake, amb_take *loop, const amb_paws *paws, amble_transform *locals) {
    const amble_rig *rig = loop->own.rig;
    const amb_creature *creature = amb_rig_creature(rig);
    size_t joints = (size_t)amb_rig_joint_count(rig), count = (size_t)loop->count;
    for (int32_t limb = 0; limb < creature->limb_count; limb++) {
        amble_vec3 *shifts = amb_allocate(&bake->arena, count, sizeof *shifts);
        if (!shifts) {
            return false;
        }
        shift_stances(loop, paws, limb, shifts);
        shift_swings(paws, limb, shifts);
        clear_swings(loop, paws, limb, shifts);
        for (size_t pass = 0; pass < count * PASSES; pass++) {
            size_t frame = pass / PASSES;
            bend_toward(rig, &creature->limbs[limb], vec3_add(paws->points[frame][limb], shifts[frame]),
                        locals + frame * joints);
        }
        amb_free(&bake->arena, shifts);
    }
    for (size_t frame = 0; frame < count; frame++) {
        amb_rig_read_pose(rig, locals + frame * joints, &loop->poses[frame]);
    }
    memcpy(locals + count * joints, locals, joints * sizeof *locals);
    loop->own = (amb_own_frames){.rig = rig, .locals = locals, .count = loop->count + 1, .share = 1};
    return true;
}

/* Null if memory is refused. */
static amble_transform *copy_frames(amble_bake *bake, const amb_take *loop) {
    size_t joints = (size_t)amb_rig_joint_count(loop->own.rig);
    amble_transform *locals = amb_allocate(&bake->arena, (size_t)loop->count + 1, joints * sizeof *locals);
    for (int32_t frame = 0; locals && frame < loop->count; frame++) {
        amb_take_locals(loop, frame, locals + (size_t)frame * joints);
    }
    return locals;
}

bool amb_creature_plant(amble_bake *bake, amb_take *loop) {
    amb_paws paws;
    amble_transform *locals = copy_frames(bake, loop);
    if (!locals || !amb_paws_trace(bake, loop, &paws)) {
        return false;
    }
    amb_paws_read(loop, &paws);
    bool enough = plant(bake, loop, &paws, locals);
    loop->own.down = paws.down;
    return enough;
}

/* The first pose of the walk's stance's idle, or else the rest pose. */
static void find_stand(const amble_bake *bake, const amb_take *walk, amble_transform *stand) {
    amble_rig_info info;
    amble_rig_get_info(walk->own.rig, &info, sizeof info);
    memcpy(stand, info.skeleton.rest, (size_t)info.skeleton.joint_count * sizeof *stand);
    for (const amb_take *take = bake->takes; take < bake->takes + bake->take_count; take++) {
        if (take->kind == AMBLE_KIND_IDLE && take->own.rig == walk->own.rig &&
            strcmp(take->stance, walk->stance) == 0) {
            amb_take_locals(take, 0, stand);
        }
    }
}

/* Draws a walk's frames toward the stand, and its feet's paths to over where they stand. */
static void calm(const amb_take *walk, const amble_transform *stand, float width, amb_paws *paws,
                 amble_transform *locals) {
    const amb_creature *creature = amb_take_creature(walk);
    size_t joints = (size_t)amb_rig_joint_count(walk->own.rig);
    for (size_t i = 0; i < (size_t)walk->count * joints; i++) {
        const amble_transform *still = &stand[i % joints];
        locals[i] = (amble_transform){vec3_lerp(still->translation, locals[i].translation, walk_share),
                                      quat_nlerp(still->rotation, locals[i].rotation, walk_share),
                                      vec3_lerp(still->scale, locals[i].scale, walk_share)};
    }
    for (int32_t limb = 0; limb < creature->limb_count; limb++) {
        amble_vec3 foot = amb_rig_point(walk->own.rig, stand, creature->limbs[limb].foot);
        for (int32_t frame = 0; frame < walk->count; frame++) {
            paws->points[frame][limb] = (amble_vec3){
                foot.x * width, amb_lerp(foot.y, paws->points[frame][limb].y, walk_share), foot.z};
        }
    }
}

static bool add_steps(amble_bake *bake, int32_t from, amble_vec3 travel, const char *what) {
    amb_take *loop = amb_bake_new_take(bake, bake->takes[from].count);
    const amb_take *walk = &bake->takes[from];
    amble_transform *locals = loop ? copy_frames(bake, walk) : NULL;
    amb_paws paws;
    if (!locals || !amb_paws_trace(bake, walk, &paws)) {
        return false;
    }
    memcpy(paws.down, walk->own.down, (size_t)walk->count * sizeof *paws.down);
    find_stand(bake, walk, paws.joints);
    calm(walk, paws.joints, travel.y != 0 ? turning_width : 1, &paws, locals);
    char stem[160];
    char name[256];
    amb_copy_name(stem, sizeof stem, walk->name);
    (void)snprintf(name, sizeof name, "%s, %s", stem, what);
    amb_take room = *loop;
    *loop = *walk;
    loop->poses = room.poses;
    loop->travel = room.travel;
    loop->name = amb_copy_text(&bake->arena, name);
    loop->flags |= AMB_CLIP_CUT;
    loop->reluctance += travel.z < 0 ? backing_reluctance : 0;
    if (travel.y != 0) {
        loop->kind = AMBLE_KIND_SPIN;
        loop->gait = AMBLE_GAIT_STAND;
        loop->part = loop->part < AMBLE_GAIT_COUNT ? AMBLE_GAIT_STAND : loop->part;
    }
    for (int32_t frame = 0; frame < loop->count; frame++) {
        loop->travel[frame] = travel;
    }
    bool enough = loop->name && plant(bake, loop, &paws, locals);
    amb_paws_free(bake, &paws);
    return enough;
}

/* The slowest of a stance's own stepping loops that go forward, or backward; -1 for none. */
static int32_t find_slowest(const amble_bake *bake, const char *stance, float forward) {
    int32_t found = -1;
    for (int32_t i = 0; i < bake->take_count; i++) {
        const amb_take *take = &bake->takes[i];
        if (take->kind == AMBLE_KIND_GAIT && take->own.down && strcmp(take->stance, stance) == 0 &&
            take->travel->z * forward > fabsf(take->travel->x) &&
            (found < 0 || vec3_length(*take->travel) < vec3_length(*bake->takes[found].travel))) {
            found = i;
        }
    }
    return found;
}

bool amb_creature_add_steps(amble_bake *bake) {
    bool enough = true;
    for (int32_t stance = 0; enough && stance < bake->stance_count; stance++) {
        int32_t walk = find_slowest(bake, bake->stances[stance], 1);
        if (walk < 0) {
            continue;
        }
        amb_cadence cadence = amb_take_cadence(&bake->takes[walk]);
        const amb_build *build = &bake->takes[walk].build;
        float turning = turning_step * build->leg / amb_max(build->girth, build->leg / 2) /
                        (cadence.seconds * amb_max(cadence.duty, 0.3f));
        bool walks = bake->takes[walk].gait == AMBLE_GAIT_WALK;
        bool backs = walks && find_slowest(bake, bake->stances[stance], -1) < 0;
        enough =
            add_steps(bake, walk, (amble_vec3){0, turning, 0}, "stepping round to the left") &&
            add_steps(bake, walk, (amble_vec3){0, -turning, 0}, "stepping round to the right") &&
            (!walks ||
             add_steps(bake, walk, (amble_vec3){0, 0, short_speed * cadence.speed}, "on short steps")) &&
            (!backs || add_steps(bake, walk, (amble_vec3){0, 0, -backing_speed * cadence.speed}, "backing"));
    }
    return enough;
}
