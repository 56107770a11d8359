/* What all of a creature's feet say of a clip. Keyed feet are seldom steady on the ground, so the belt that
 * they are on is their mean. */
#include "bake/creature.h"

#include "rig/rig.h"

/* A foot is low within this share of its lift from its lowest, but within these many leg lengths. */
static const float low_share = 0.16f;
static const float least_low = 0.012f;
static const float most_low = 0.075f;
static const float least_lift = 0.02f;     /* leg lengths */
static const float shortest_swing = 0.12f; /* seconds, for the standard leg */
static const float shortest_stance = 0.03f;
static const float least_speed = 0.1f; /* metres a second */

void amb_take_locals(const amb_take *take, int32_t frame, amble_transform *joints) {
    for (int32_t joint = 0; joint < amb_rig_joint_count(take->own.rig); joint++) {
        joints[joint] = amb_take_local(take, joint, frame);
    }
    amb_pose pose = take->poses[frame];
    if (take->closes) {
        amble_vec3 lap = vec3_flat(vec3_sub(take->poses[take->count - 1].pelvis, take->poses[0].pelvis));
        pose.pelvis = vec3_add_scaled(pose.pelvis, lap, -(float)frame / (float)(take->count - 1));
    }
    amb_rig_write_hub(take->own.rig, &pose, joints);
}

bool amb_paws_trace(amble_bake *bake, const amb_take *take, amb_paws *paws) {
    const amb_creature *creature = amb_take_creature(take);
    paws->count = take->count - take->closes;
    paws->points = amb_allocate(&bake->arena, (size_t)paws->count, sizeof *paws->points);
    paws->down = amb_allocate(&bake->arena, (size_t)paws->count, sizeof *paws->down);
    paws->joints =
        amb_allocate(&bake->arena, (size_t)amb_rig_joint_count(take->own.rig), sizeof *paws->joints);
    if (!paws->points || !paws->down || !paws->joints) {
        return false;
    }
    for (int32_t frame = 0; frame < paws->count; frame++) {
        amb_take_locals(take, frame, paws->joints);
        for (int32_t i = 0; i < creature->limb_count; i++) {
            paws->points[frame][i] = amb_rig_point(take->own.rig, paws->joints, creature->limbs[i].foot);
        }
    }
    return true;
}

void amb_paws_free(amble_bake *bake, amb_paws *paws) {
    amb_free(&bake->arena, paws->points);
    amb_free(&bake->arena, paws->down);
    amb_free(&bake->arena, paws->joints);
}

/* The velocity at which the foot would be still. */
static amble_vec3 belt_of(const amb_take *take, const amb_paws *paws, int32_t frame, int32_t limb) {
    amble_vec3 before = paws->points[(frame + paws->count - 1) % paws->count][limb];
    return vec3_scale(vec3_flat(vec3_sub(before, paws->points[(frame + 1) % paws->count][limb])),
                      take->rate / 2);
}

/* Marks a foot down where it is low; one that is never lifted takes no steps. Returns whether it is. */
static bool mark_low(const amb_take *take, amb_paws *paws, int32_t limb) {
    float leg = take->build.leg, lowest = INFINITY, highest = -INFINITY;
    for (int32_t frame = 0; frame < paws->count; frame++) {
        lowest = amb_min(lowest, paws->points[frame][limb].y);
        highest = amb_max(highest, paws->points[frame][limb].y);
    }
    /* A foot that is pushed through the floor says nothing of where the floor is. */
    lowest =
        amb_max(lowest, amb_min(amb_take_creature(take)->limbs[limb].rest.y, highest - least_lift * leg));
    float low = lowest + amb_clamp(low_share * (highest - lowest), least_low * leg, most_low * leg);
    for (int32_t frame = 0; frame < paws->count; frame++) {
        paws->down[frame][limb] = paws->points[frame][limb].y < low;
    }
    return highest - lowest > 1.01f * least_lift * leg;
}

static amble_vec3 mean_belt(const amb_take *take, const amb_paws *paws) {
    amble_vec3 sum = VEC3_ZERO;
    int32_t downs = 0;
    for (int32_t frame = 0; frame < paws->count; frame++) {
        for (int32_t limb = 0; limb < amb_take_creature(take)->limb_count; limb++) {
            sum = paws->down[frame][limb] ? vec3_add(sum, belt_of(take, paws, frame, limb)) : sum;
            downs += paws->down[frame][limb];
        }
    }
    return vec3_scale(sum, 1 / (float)amb_max_int(downs, 1));
}

/* Flips each run of a foot's contact that is shorter than some frames, and returns how many are left. */
static int32_t drop_short_runs(amb_paws *paws, int32_t limb, uint8_t down, float frames) {
    int32_t count = paws->count, runs = 0;
    for (int32_t first = 0; first < count; first++) {
        int32_t length = 0;
        while (paws->down[(first + count - 1) % count][limb] != down &&
               paws->down[(first + length) % count][limb] == down) {
            length++;
        }
        for (int32_t i = 0; (float)length < frames && i < length; i++) {
            paws->down[(first + i) % count][limb] = !down;
        }
        runs += length > 0 && (float)length >= frames;
    }
    return runs;
}

amb_treadmill amb_paws_read(amb_take *take, amb_paws *paws) {
    const amb_creature *creature = amb_take_creature(take);
    float pace = amb_pace_of(&take->build);
    int32_t lifted = 0, stances[AMB_MOST_FEET] = {0};
    for (int32_t limb = 0; limb < creature->limb_count; limb++) {
        lifted += mark_low(take, paws, limb);
    }
    /* A foot that skims the floor as it swings is low too, but goes the other way. */
    amble_vec3 way = mean_belt(take, paws);
    for (int32_t limb = 0; limb < creature->limb_count; limb++) {
        for (int32_t frame = 0; frame < paws->count; frame++) {
            paws->down[frame][limb] &= vec3_dot(belt_of(take, paws, frame, limb), way) > 0;
        }
        drop_short_runs(paws, limb, 0, shortest_swing * pace * take->rate);
        stances[limb] = drop_short_runs(paws, limb, 1, shortest_stance * pace * take->rate);
    }
    amb_treadmill read = {.velocity = mean_belt(take, paws)};
    const int32_t *hind = creature->hind;
    read.steps = hind[AMB_LEFT] >= 0 && hind[AMB_RIGHT] >= 0 && stances[hind[AMB_LEFT]] > 0 &&
                 stances[hind[AMB_LEFT]] == stances[hind[AMB_RIGHT]] && 2 * lifted > creature->limb_count &&
                 vec3_length(read.velocity) > least_speed * pace &&
                 vec3_length(way) > vec3_length(read.velocity) / 2;
    for (int32_t frame = 0; read.steps && frame < paws->count; frame++) {
        take->down[frame][AMB_LEFT] = paws->down[frame][hind[AMB_LEFT]];
        take->down[frame][AMB_RIGHT] = paws->down[frame][hind[AMB_RIGHT]];
    }
    return read;
}

bool amb_creature_read_feet(amble_bake *bake, amb_take *take, amb_treadmill *read) {
    amb_paws paws;
    if (!amb_paws_trace(bake, take, &paws)) {
        return false;
    }
    *read = amb_paws_read(take, &paws);
    amb_paws_free(bake, &paws);
    return true;
}
