#include "walker.h"

#include "rig/leg.h"
#include "rig/rig.h"

#include <stdlib.h>
#include <string.h>

#define FRAME_SECONDS (1.0f / 30)

/* Lengths are for this leg, in metres, and are scaled for any other. */
static const float usual_leg = 0.85f;
static const float longest_stance = 0.8f; /* the ground that passes under a foot that is down */
static const float easing = 0.2f;         /* the share of a change that is made in a frame, twice over */
static const float gesture_seconds = 1.2f;

const walker_script walker_repertoire[WALKER_SPRINTS] = {
    {.name = "idle", .stretches = {{5, 0, 0, 0}}},
    {.name = "spin",
     .stretches = {{1, 0, 0, 0}, {0.8f, 0, 0, 2}, {2, 0, 0, 0}, {1.5f, 0, 0, 2}, {2, 0, 0, 0}}},
    {.name = "walk", .stretches = {{1, 0, 0, 0}, {5, 1.35f, 0, 0}, {2.5f, 0, 0, 0}}},
    {.name = "stroll", .stretches = {{1, 0, 0, 0}, {5, 0.8f, 0, 0}, {2.5f, 0, 0, 0}}},
    {.name = "corners",
     .stretches =
         {{1.5f, 1.3f, 0, 0}, {0.7f, 1.1f, 0, 2.2f}, {2, 1.3f, 0, 0}, {1, 0.6f, 0, 3.1f}, {2, 1.3f, 0, 0}}},
    {.name = "back", .stretches = {{1, 0, 0, 0}, {5, 0.9f, AMB_PI, 0}, {2.5f, 0, 0, 0}}},
    {.name = "side", .stretches = {{1, 0, 0, 0}, {5, 0.7f, AMB_PI / 2, 0}, {2.5f, 0, 0, 0}}},
    {.name = "run", .stretches = {{1, 0, 0, 0}, {5, 3.3f, 0, 0}, {2.5f, 0, 0, 0}}},
    {.name = "swerves",
     .stretches = {{1.5f, 3, 0, 0}, {0.8f, 2.6f, 0, 2}, {2, 3, 0, 0}, {1, 1.5f, 0, 3.1f}, {2, 3, 0, 0}}},
    {.name = "sprint", .stretches = {{4, 6, 0, 0}}},
};

/* The performer as a point, in one frame. */
typedef struct course {
    amble_vec3 place, velocity; /* the velocity is in its own axes */
    float facing;
    float strides; /* taken so far: the left foot lifts at each whole one, and the right at each half */
} course;

typedef struct footstep {
    amble_vec3 print;
    float yaw;
} footstep;

typedef struct swing {
    footstep from, to;
    float lifted; /* in strides */
    float share;  /* of a stride that it is in the air */
} swing;

typedef struct performance {
    const walker_script *script;
    const amb_build *build;
    float size;
    int32_t count, unseen; /* frames */
    course *frames;
    swing swings[AMB_SIDES];
} performance;

static walker_stretch stretch_at(const walker_script *script, float seconds) {
    size_t at = 0;
    while (at + 1 < WALKER_STRETCHES && script->stretches[at + 1].seconds > 0 &&
           seconds >= script->stretches[at].seconds) {
        seconds -= script->stretches[at++].seconds;
    }
    return script->stretches[at];
}

static float strides_a_second(const performance *take, float speed) {
    if (take->script->stride_frames > 0) {
        return 1 / ((float)take->script->stride_frames * FRAME_SECONDS);
    }
    return (0.8f + 0.15f * speed / sqrtf(take->size)) / sqrtf(take->size);
}

static void plan_course(performance *take) {
    course now = {0};
    amble_vec3 urge = VEC3_ZERO; /* y is the turning speed, here and in `motion` */
    amble_vec3 motion = VEC3_ZERO;
    for (int32_t frame = 0; frame < take->count; frame++) {
        walker_stretch stretch = stretch_at(take->script, (float)frame * FRAME_SECONDS);
        amble_vec3 aim =
            vec3_yaw((amble_vec3){0, stretch.turning, stretch.speed}, amb_sincos(stretch.direction));
        urge = vec3_lerp(urge, aim, frame == 0 ? 1 : easing);
        motion = vec3_lerp(motion, urge, frame == 0 ? 1 : easing);
        now.velocity = vec3_flat(motion);
        take->frames[frame] = now;
        now.place = vec3_add_scaled(now.place, vec3_yaw(now.velocity, amb_sincos(now.facing)), FRAME_SECONDS);
        now.facing += motion.y * FRAME_SECONDS;
        float strides = now.strides + strides_a_second(take, vec3_length(now.velocity)) * FRAME_SECONDS;
        float both_down = ceilf(2 * now.strides) / 2;
        now.strides = vec3_length(motion) > 0.03f ? strides : amb_min(strides, both_down);
    }
}

/* Where a foot is to be under its hip when the performer has taken so many strides, or has stopped. */
static footstep footstep_at(const performance *take, int32_t side, int32_t frame, float strides) {
    const course *at = &take->frames[frame];
    while (at + 1 < take->frames + take->count && at[1].strides <= strides && at[1].strides > at->strides) {
        at++;
    }
    float late = (strides - at->strides) / strides_a_second(take, vec3_length(at->velocity));
    amble_vec3 aside = {take->build->offsets[amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side)].x, 0, 0};
    amble_vec3 ahead = vec3_add_scaled(aside, at->velocity, late);
    return (footstep){vec3_add(at->place, vec3_yaw(ahead, amb_sincos(at->facing))), at->facing};
}

static void lift(performance *take, int32_t side, int32_t frame, float strides) {
    float speed = amb_max(vec3_length(take->frames[frame].velocity), 0.1f);
    float share = amb_max(0.4f, 1 - longest_stance * take->size * strides_a_second(take, speed) / speed);
    swing *foot = &take->swings[side];
    *foot = (swing){foot->to, footstep_at(take, side, frame, strides + amb_lerp(share, 1, 0.42f)), strides,
                    share};
}

static amb_foot plan_foot(performance *take, int32_t side, int32_t frame) {
    const course *now = &take->frames[frame];
    const swing *step = &take->swings[side];
    if (now->strides > step->lifted + 1) {
        lift(take, side, frame, step->lifted + 1);
    }
    float share = amb_min((now->strides - step->lifted) / step->share, 1);
    float way = amb_smoothstep(0, 1, share);
    amble_vec3 print = vec3_lerp(step->from.print, step->to.print, way);
    print.y = 4 * share * (1 - share) * (0.05f + 0.03f * vec3_length(now->velocity)) * take->size;
    float ahead = vec3_unyaw(vec3_sub(print, now->place), amb_sincos(now->facing)).z / take->size;
    amb_foot foot = {.yaw = amb_lerp(step->from.yaw, step->to.yaw, way),
                     .pitch = 0.8f * amb_smoothstep(0.1f, 0.55f, -ahead) -
                              0.25f * amb_smoothstep(0.15f, 0.4f, ahead)};
    amb_foot_put(&take->build->sole, &foot, print);
    return foot;
}

static void pose_trunk(const performance *take, int32_t frame, amb_pose *pose) {
    const course *now = &take->frames[frame];
    float seconds = (float)frame * FRAME_SECONDS;
    float effort = amb_smoothstep(0, 1.5f * sqrtf(take->size), vec3_length(now->velocity));
    float running = amb_smoothstep(1.4f, 3.6f, vec3_length(now->velocity));
    float bob = amb_sincos(2 * AMB_TAU * now->strides).cosine * (1 - 2 * running);
    pose->pelvis = now->place;
    pose->pelvis.y =
        take->build->offsets[AMBLE_ROLE_HIPS].y - (0.015f + effort * (0.05f + 0.015f * bob)) * take->size;
    for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
        pose->rotations[role] = QUAT_IDENTITY;
    }
    amb_relaxed_fingers(&pose->rotations[AMB_BODY_ROLES]);
    float breath =
        amb_sincos(take->script->stride_frames > 0 ? AMB_TAU * now->strides : AMB_PI * seconds).sine;
    pose->rotations[AMBLE_ROLE_HIPS] = quat_about(VEC3_Y, now->facing);
    pose->rotations[AMBLE_ROLE_SPINE] = quat_about(VEC3_X, take->script->stoop + 0.01f * breath);
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        float forward = 0.3f * effort * amb_sincos(AMB_TAU * now->strides + AMB_PI * (float)side).cosine;
        amble_quat arm = quat_mul(quat_about(VEC3_X, -forward), quat_about(VEC3_Z, -1.35f));
        amble_quat elbow = quat_about(VEC3_Y, -0.25f - 0.9f * running);
        pose->rotations[amb_sided(AMBLE_ROLE_LEFT_UPPER_ARM, side)] = side ? quat_mirror(arm) : arm;
        pose->rotations[amb_sided(AMBLE_ROLE_LEFT_LOWER_ARM, side)] = side ? quat_mirror(elbow) : elbow;
        pose->rotations[amb_sided(AMBLE_ROLE_LEFT_LOWER_LEG, side)] = quat_about(VEC3_X, 0.3f);
    }
    if (take->script->fidgets) {
        pose->rotations[AMBLE_ROLE_LEFT_INDEX_PROXIMAL] = quat_about(VEC3_Z, -0.6f + 0.5f * breath);
        pose->rotations[AMBLE_ROLE_RIGHT_INDEX_PROXIMAL] = quat_about(VEC3_Z, 0.6f - 0.5f * breath);
    }
}

static void add_faults(const walker_script *script, int32_t frame, amb_pose *pose) {
    float seconds = (float)frame * FRAME_SECONDS;
    pose->pelvis.y += script->floor_height + script->floor_drift * seconds;
    pose->pelvis.x += script->slip * seconds;
    if (script->gesture_at > 0) {
        amble_quat *arm = &pose->rotations[AMBLE_ROLE_LEFT_UPPER_ARM];
        *arm = amb_quat_slerp(*arm, quat_about(VEC3_Z, 1),
                              amb_smoothstep(gesture_seconds / 2, 0, fabsf(seconds - script->gesture_at)));
    }
    if (script->glitch_at > 0 && frame == amb_round(script->glitch_at / FRAME_SECONDS)) {
        pose->rotations[AMBLE_ROLE_SPINE] = quat_about(VEC3_Z, 0.3f);
    }
    for (size_t role = 0; script->calibration && frame == 0 && role < AMB_BODY_ROLES; role++) {
        pose->rotations[role] = QUAT_IDENTITY;
    }
}

/* One block holds the clip, its tracks, their times, and their values. */
static amble_clip *make_clip(const char *name, size_t joints, size_t frames, float **values) {
    amble_clip *clip =
        malloc(sizeof *clip + 2 * joints * sizeof(amble_track) + (1 + 7 * joints) * frames * sizeof(float));
    if (!clip) {
        return NULL;
    }
    amble_track *tracks = (amble_track *)(clip + 1);
    float *times = (float *)(tracks + 2 * joints);
    *values = times + frames;
    for (size_t frame = 0; frame < frames; frame++) {
        times[frame] = (float)frame * FRAME_SECONDS;
    }
    for (size_t i = 0; i < 2 * joints; i++) {
        tracks[i] = (amble_track){.joint = (int32_t)(i / 2),
                                  .channel = i % 2 ? AMBLE_CHANNEL_ROTATION : AMBLE_CHANNEL_TRANSLATION,
                                  .interpolation = AMBLE_INTERPOLATION_LINEAR,
                                  .key_count = (int32_t)frames,
                                  .times = times,
                                  .values = *values + (7 * (i / 2) + 3 * (i % 2)) * frames};
    }
    *clip = (amble_clip){name, (float)(frames - 1) * FRAME_SECONDS, (int32_t)(2 * joints), tracks};
    return clip;
}

static float hop_height(const walker_script *script, int32_t frame) {
    float share = ((float)frame * FRAME_SECONDS - script->hop_at) / (WALKER_HOP_SECONDS / 2);
    return script->hop * amb_max(1 - share * share, 0);
}

static void record(performance *take, const amble_rig *rig, amble_transform *joints, float *values) {
    size_t count = (size_t)(take->count - take->unseen);
    plan_course(take);
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        float lifted = side == AMB_LEFT ? -1 : -0.5f;
        take->swings[side].to = footstep_at(take, side, 0, lifted - 0.3f);
        lift(take, side, 0, lifted);
    }
    for (int32_t frame = 0; frame < take->count; frame++) {
        amb_pose pose;
        pose_trunk(take, frame, &pose);
        pose.pelvis.y += amb_min(hop_height(take->script, frame), 0);
        for (int32_t side = 0; side < AMB_SIDES; side++) {
            amb_leg_reach(take->build, &pose, side, plan_foot(take, side, frame), 0);
        }
        if (frame < take->unseen) {
            continue;
        }
        pose.pelvis =
            vec3_sub(pose.pelvis, take->frames[take->script->in_place ? frame : take->unseen].place);
        pose.pelvis.y += amb_max(hop_height(take->script, frame), 0);
        add_faults(take->script, frame, &pose);
        size_t key = (size_t)(frame - take->unseen);
        amb_rig_write_pose(rig, &pose, AMB_WRITE_FINGERS, joints);
        for (size_t joint = 0; joint < (size_t)amb_rig_joint_count(rig); joint++) {
            float *keys = values + 7 * joint * count;
            memcpy(keys + 3 * key, &joints[joint].translation, sizeof(amble_vec3));
            memcpy(keys + 3 * count + 4 * key, &joints[joint].rotation, sizeof(amble_quat));
        }
    }
}

amble_clip *walker_perform(const amble_rig *rig, const walker_script *script) {
    float seconds = 0;
    for (size_t i = 0; i < WALKER_STRETCHES; i++) {
        seconds += script->stretches[i].seconds;
    }
    performance take = {.script = script,
                        .build = amb_rig_build(rig),
                        .size = amb_rig_build(rig)->leg / usual_leg,
                        .count = amb_round(seconds / FRAME_SECONDS) + 1,
                        .unseen = amb_round(script->unseen / FRAME_SECONDS)};
    size_t joint_count = (size_t)amb_rig_joint_count(rig);
    take.frames = calloc((size_t)take.count, sizeof *take.frames);
    amble_transform *joints = calloc(joint_count, sizeof *joints);
    float *values = NULL;
    amble_clip *clip = take.frames && joints
                           ? make_clip(script->name, joint_count, (size_t)(take.count - take.unseen), &values)
                           : NULL;
    if (clip) {
        record(&take, rig, joints, values);
    }
    free(joints);
    free(take.frames);
    return clip;
}

amble_rig *walker_rig(float size, float metres_per_unit) {
    amble_model *mannequin = amble_mannequin_create(NULL, NULL);
    amble_transform *rest = mannequin ? calloc((size_t)mannequin->skeleton.joint_count, sizeof *rest) : NULL;
    amble_rig *rig = NULL;
    if (rest) {
        amble_rig_desc desc;
        amble_rig_defaults(&desc, sizeof desc);
        desc.model.skeleton = mannequin->skeleton;
        for (int32_t joint = 0; joint < mannequin->skeleton.joint_count; joint++) {
            rest[joint] = mannequin->skeleton.rest[joint];
            rest[joint].translation = vec3_scale(rest[joint].translation, size / metres_per_unit);
        }
        desc.model.skeleton.rest = rest;
        desc.metres_per_unit = metres_per_unit;
        rig = amble_rig_create(&desc, NULL);
    }
    free(rest);
    amble_mannequin_destroy(mannequin);
    return rig;
}

bool walker_add(amble_bake *bake, const walker_script *script, amble_source source, amble_error *error) {
    amble_clip *clip = walker_perform(source.rig, script);
    source.clip = clip;
    bool added = amble_bake_add(bake, &source, error) == AMBLE_OK;
    free(clip);
    return added;
}

uint8_t *walker_finish(amble_bake *bake, bool added, size_t *size) {
    amble_baked baked;
    uint8_t *bytes = added && amble_bake_finish(bake, &baked, sizeof baked, NULL) == AMBLE_OK
                         ? malloc(baked.byte_count)
                         : NULL;
    if (bytes) {
        memcpy(bytes, baked.bytes, baked.byte_count);
        *size = baked.byte_count;
    }
    amble_bake_destroy(bake);
    return bytes;
}

uint8_t *walker_bake(const amble_rig *rig, const walker_script *scripts, int32_t count, size_t *size) {
    amble_bake *bake = amble_bake_create(NULL, NULL);
    amble_source source;
    amble_source_defaults(&source, sizeof source);
    source.rig = rig;
    source.kind = AMBLE_KIND_TAKE; /* unlike capture, some close on themselves exactly */
    bool added = amble_bake_set_fill(bake, false) == AMBLE_OK;
    for (int32_t i = 0; added && i < count; i++) {
        added = walker_add(bake, &scripts[i], source, NULL);
    }
    return walker_finish(bake, added, size);
}
