/* Generates a gait loop from a pack's own. Each leg is read off the sources at its own time, so that all of
 * them have its foot down at once; a plain mix would have it half down, and sliding. */
#include "bake/pack.h"
#include "base/names.h"

#include <stdio.h>

static const float rung_rate = 60;     /* frames a second, about */
static const float reluctance = 0.02f; /* beside the pack's own loops */
static const float backing_reluctance = 0.4f;
static const float longest_reach = 0.988f; /* of a leg, that its pelvis may ask of it */
static const float sinking_spread = 0.07f; /* strides over which the pelvis comes down to keep to that */

/* Steps on the spot, in leg lengths and radians. */
static const float treading_duty = 0.6f;
static const float treading_lift = 0.055f;
static const float treading_pitch = 0.3f;
static const float treading_sway = 0.014f;
static const float treading_dip = 0.006f;
static const float treading_roll = 0.025f;

amb_cadence amb_take_cadence(const amb_take *take) {
    amb_cadence cadence = {.speed = vec3_length(vec3_flat(take->travel[0]))};
    int32_t strides[AMB_SIDES] = {0};
    int32_t count = take->count;
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        for (int32_t frame = 0; frame < count; frame++) {
            int32_t length = 0;
            while (take->down[(frame + count - 1) % count][side] != AMB_FOOT_DOWN &&
                   take->down[(frame + length) % count][side] == AMB_FOOT_DOWN) {
                length++;
            }
            if (length > 0 && strides[side]++ == 0) {
                cadence.middles[side] = (float)frame + (float)(length - 1) / 2;
                cadence.duties[side] = (float)length;
            }
        }
    }
    cadence.steps = strides[AMB_LEFT] > 0 && strides[AMB_LEFT] == strides[AMB_RIGHT];
    cadence.frames = (float)count / (float)amb_max_int(strides[AMB_LEFT], 1);
    cadence.seconds = cadence.frames / take->rate;
    for (size_t side = 0; side < AMB_SIDES; side++) {
        cadence.duties[side] = amb_min(cadence.duties[side] / cadence.frames, 0.95f);
        cadence.duty += cadence.duties[side] / 2;
    }
    return cadence;
}

static amb_pose pose_at(const amb_take *take, float frame) {
    frame -= (float)take->count * floorf(frame / (float)take->count);
    int32_t whole = amb_min_int((int32_t)frame, take->count - 1);
    amb_pose pose = take->poses[whole];
    amb_pose_mix(&pose, &take->poses[(whole + 1) % take->count], frame - (float)whole);
    return pose;
}

/* A phase from 0 to 1, from the middle of a stance. One stride of several is made to go round. */
static amb_pose pose_at_phase(const amb_take *take, const amb_cadence *cadence, int32_t side, float phase) {
    amb_pose pose = pose_at(take, cadence->middles[side] + phase * cadence->frames);
    amb_pose before = pose_at(take, cadence->middles[side] + (phase - 1) * cadence->frames);
    amb_pose_mix(&pose, &before, amb_smoothstep(0, 1, phase));
    return pose;
}

/* The source's phase at which its foot is as far through its stance, or its swing. */
static float warp_phase(float phase, float duty, float theirs) {
    float slope = theirs / duty;
    if (phase < duty / 2 || phase > 1 - duty / 2) {
        return phase < 0.5f ? phase * slope : 1 - (1 - phase) * slope;
    }
    /* A cubic that leaves and meets the stance at about the stance's own pace. */
    float share = (phase - duty / 2) / (1 - duty);
    float ends = amb_min(slope * (1 - duty) / (1 - theirs), 1.5f);
    return theirs / 2 + (1 - theirs) * amb_lerp(amb_smoothstep(0, 1, share), share, ends);
}

static amb_pose mean_pose(const amb_take *take) {
    amb_pose mean = take->poses[0];
    for (int32_t frame = 1; frame < take->count; frame++) {
        amb_pose_mix(&mean, &take->poses[frame], 1 / (float)(frame + 1));
    }
    return mean;
}

typedef struct mould {
    const amb_rung *rung;
    const amb_take *takes[2];
    amb_cadence cadences[2];
    amble_vec3 way;
    float reach; /* the scale of each foot's way along it */
} mould;

static bool is_arm(size_t role) {
    return (role >= AMBLE_ROLE_LEFT_SHOULDER && role < AMBLE_ROLE_LEFT_UPPER_LEG) || role >= AMB_BODY_ROLES;
}

/* Returns the foot, and leaves the leg about as it would be for it. */
static amb_foot mould_leg(const mould *from, int32_t side, float phase, amb_pose *pose) {
    const amb_build *build = &from->takes[0]->build;
    float weight = from->rung->legs;
    amb_pose poses[2];
    amb_foot feet[2];
    for (size_t i = 0; i < 2; i++) {
        poses[i] = pose_at_phase(from->takes[i], &from->cadences[i], side,
                                 warp_phase(phase, from->rung->duty, from->cadences[i].duties[side]));
        feet[i] = amb_leg_foot(build, &poses[i], side);
    }
    amble_vec3 print =
        vec3_lerp(amb_foot_print(&build->sole, &feet[0]), amb_foot_print(&build->sole, &feet[1]), weight);
    print = vec3_add_scaled(print, from->way, vec3_dot(print, from->way) * (from->reach - 1));
    float rolling = amb_min(from->reach, 1);
    amb_foot foot = {.yaw = amb_lerp(feet[0].yaw, feet[1].yaw, weight),
                     .roll = amb_lerp(feet[0].roll, feet[1].roll, weight),
                     .pitch = amb_lerp(feet[0].pitch, feet[1].pitch, weight) * rolling};
    amb_foot_put(&build->sole, &foot, print);
    amb_pose_mix(&poses[0], &poses[1], weight);
    int32_t upper = amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side);
    for (int32_t role = upper; role < upper + AMB_LIMB_ROLES; role++) {
        pose->rotations[role] = poses[0].rotations[role];
    }
    pose->rotations[upper] =
        quat_relative(pose->rotations[AMBLE_ROLE_HIPS],
                      quat_mul(poses[0].rotations[AMBLE_ROLE_HIPS], pose->rotations[upper]));
    return foot;
}

static amb_pose mould_body(const mould *from, float phase) {
    amb_pose pose = pose_at_phase(from->takes[0], &from->cadences[0], AMB_LEFT, phase);
    amb_pose faster = pose_at_phase(from->takes[1], &from->cadences[1], AMB_LEFT, phase);
    pose.pelvis = vec3_lerp(pose.pelvis, faster.pelvis, from->rung->legs);
    for (size_t role = 0; role < AMB_FIGURE_ROLES; role++) {
        pose.rotations[role] = quat_nlerp(pose.rotations[role], faster.rotations[role],
                                          is_arm(role) ? from->rung->arms : from->rung->trunk);
    }
    return pose;
}

/* Lowers the pelvis, smoothly, to where each leg reaches its foot while that is down. */
static void keep_in_reach(amb_take *loop, const amb_foot (*feet)[AMB_SIDES], float *excess, float *smooth) {
    amb_kernel kernel = amb_kernel_gaussian(sinking_spread * (float)loop->count);
    for (int32_t pass = 0; pass < 6; pass++) {
        for (int32_t frame = 0; frame < loop->count; frame++) {
            const amb_pose *pose = &loop->poses[frame];
            excess[frame] = 0;
            for (int32_t side = 0; side < AMB_SIDES; side++) {
                amble_vec3 hip =
                    vec3_add(pose->pelvis,
                             quat_rotate(pose->rotations[AMBLE_ROLE_HIPS],
                                         loop->build.offsets[amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side)]));
                float over = vec3_distance(hip, feet[frame][side].ankle) - longest_reach * loop->build.leg;
                excess[frame] = loop->down[frame][side] ? amb_max(excess[frame], over) : excess[frame];
            }
        }
        amb_filter(&kernel, AMB_ENDS_LOOP, excess, smooth, loop->count, 1);
        for (int32_t frame = 0; frame < loop->count; frame++) {
            loop->poses[frame].pelvis.y -= 1.5f * smooth[frame];
        }
    }
}

/* Gives a leg the bend that it needs for its foot, so that reaching for that is no strain. */
static void bend_to(const amb_build *build, amb_pose *pose, int32_t side, amb_foot foot) {
    for (int32_t pass = 0; pass < 4; pass++) {
        amb_leg_reach(build, pose, side, foot, 0);
    }
}

static amb_take *new_loop(amble_bake *bake, int32_t like, float seconds, const char *what) {
    int32_t count = 2 * amb_clamp_int(amb_round(seconds * rung_rate / 2), 4, 300);
    amb_take *loop = amb_bake_new_take(bake, count);
    if (!loop) {
        return NULL;
    }
    const amb_take *source = &bake->takes[like];
    char stem[160];
    char name[256];
    amb_copy_name(stem, sizeof stem, source->name);
    (void)snprintf(name, sizeof name, "%s, %s", stem, what);
    loop->name = amb_copy_text(&bake->arena, name);
    loop->part = source->part;
    loop->stance = source->stance;
    loop->flags = source->flags | AMB_CLIP_CUT;
    loop->authored = true;
    loop->reluctance = source->reluctance + reluctance;
    loop->rate = amb_clamp((float)count / seconds, 1, 240);
    loop->build = source->build;
    return loop->name ? loop : NULL;
}

/* Those of the source's first stride, at the same phases. */
static bool copy_markers(amble_bake *bake, amb_take *loop, const amb_take *source, bool reversed) {
    amb_cadence cadence = amb_take_cadence(source);
    amble_marker *markers = amb_allocate(&bake->arena, (size_t)source->marker_count, sizeof *markers);
    for (int32_t i = 0; markers && i < source->marker_count; i++) {
        float frame = (source->markers[i].seconds - source->start) * source->rate;
        float phase = (frame - cadence.middles[AMB_LEFT]) / cadence.frames * (reversed ? -1.0f : 1.0f);
        amble_marker marker = {source->markers[i].name,
                               (phase - floorf(phase)) * (float)loop->count / loop->rate};
        int32_t place = frame <= cadence.frames ? loop->marker_count++ : -1;
        for (; place > 0 && markers[place - 1].seconds > marker.seconds; place--) {
            markers[place] = markers[place - 1];
        }
        if (place >= 0) {
            markers[place] = marker;
        }
    }
    loop->markers = markers;
    return markers != NULL;
}

static float phase_of(const amb_take *loop, int32_t frame, int32_t side, bool reversed) {
    int32_t own = (frame + side * loop->count / 2) % loop->count;
    return (float)(reversed ? (loop->count - own) % loop->count : own) / (float)loop->count;
}

static void pour(const mould *from, amb_take *loop, amb_foot (*feet)[AMB_SIDES]) {
    const amb_rung *rung = from->rung;
    for (int32_t frame = 0; frame < loop->count; frame++) {
        loop->poses[frame] = mould_body(from, phase_of(loop, frame, AMB_LEFT, rung->reversed));
        loop->travel[frame] = vec3_scale(from->way, rung->reversed ? -rung->speed : rung->speed);
    }
    amb_pose mean = mean_pose(loop);
    for (int32_t frame = 0; frame < loop->count; frame++) {
        amb_pose *pose = &loop->poses[frame];
        amble_vec3 pelvis = pose->pelvis;
        amb_pose_mix(pose, &mean, rung->calm);
        pose->pelvis = pelvis;
        for (int32_t side = 0; side < AMB_SIDES; side++) {
            float phase = phase_of(loop, frame, side, rung->reversed);
            feet[frame][side] = mould_leg(from, side, phase, pose);
            loop->down[frame][side] = amb_min(phase, 1 - phase) <= rung->duty / 2;
        }
    }
}

bool amb_bake_add_rung(amble_bake *bake, const amb_rung *rung) {
    char what[64];
    int32_t tenths = amb_round(10 * rung->speed);
    (void)snprintf(what, sizeof what, "%s %d.%d m/s", rung->reversed ? "reversed at" : "at",
                   (int)(tenths / 10), (int)(tenths % 10));
    amb_take *loop = new_loop(bake, rung->faster, rung->seconds, what);
    amb_foot(*feet)[AMB_SIDES] = loop ? amb_allocate(&bake->arena, (size_t)loop->count, sizeof *feet) : NULL;
    float *scratch = loop ? amb_allocate(&bake->arena, 2 * (size_t)loop->count, sizeof *scratch) : NULL;
    if (!feet || !scratch) {
        return false;
    }
    mould from = {.rung = rung, .takes = {&bake->takes[rung->slower], &bake->takes[rung->faster]}};
    float grounds[2];
    for (size_t i = 0; i < 2; i++) {
        from.cadences[i] = amb_take_cadence(from.takes[i]);
        grounds[i] = from.cadences[i].speed * from.cadences[i].seconds * from.cadences[i].duty;
    }
    from.way = vec3_direction(from.takes[1]->travel[0], VEC3_Z);
    from.reach = rung->speed * rung->seconds * rung->duty / amb_lerp(grounds[0], grounds[1], rung->legs);
    loop->kind = AMBLE_KIND_GAIT;
    loop->gait = (uint8_t)rung->gait;
    loop->part = loop->part < AMBLE_GAIT_COUNT ? (int32_t)rung->gait : loop->part;
    loop->reluctance += rung->reversed ? backing_reluctance : 0;
    pour(&from, loop, feet);
    keep_in_reach(loop, (const amb_foot(*)[AMB_SIDES])feet, scratch, scratch + loop->count);
    for (int32_t frame = 0; frame < AMB_SIDES * loop->count; frame++) {
        bend_to(&loop->build, &loop->poses[frame / AMB_SIDES], frame % AMB_SIDES,
                feet[frame / AMB_SIDES][frame % AMB_SIDES]);
    }
    amb_free(&bake->arena, feet);
    amb_free(&bake->arena, scratch);
    return copy_markers(bake, loop, from.takes[1], rung->reversed) && amb_loop_ground(bake, loop);
}

bool amb_bake_add_treading(amble_bake *bake, int32_t from, float seconds) {
    amb_take *loop = new_loop(bake, from, seconds, "stepping on the spot");
    if (!loop) {
        return false;
    }
    const amb_take *source = &bake->takes[from];
    const amb_build *build = &loop->build;
    bool idles = source->kind == AMBLE_KIND_IDLE;
    amb_pose rest = idles ? source->poses[0] : mean_pose(source);
    loop->kind = AMBLE_KIND_SPIN;
    loop->part = loop->part < AMBLE_GAIT_COUNT ? AMBLE_GAIT_STAND : loop->part;
    for (int32_t frame = 0; frame < loop->count; frame++) {
        amb_pose *pose = &loop->poses[frame];
        float onto_left = amb_sincos(AMB_TAU * phase_of(loop, frame, AMB_LEFT, false)).cosine;
        amble_quat roll = quat_about(VEC3_Z, treading_roll * onto_left);
        *pose = rest;
        pose->pelvis = vec3_add_scaled(
            rest.pelvis,
            (amble_vec3){treading_sway * onto_left, treading_dip * (onto_left * onto_left - 1.5f), 0},
            build->leg);
        pose->rotations[AMBLE_ROLE_HIPS] = quat_mul(roll, rest.rotations[AMBLE_ROLE_HIPS]);
        pose->rotations[AMBLE_ROLE_SPINE] =
            quat_relative(pose->rotations[AMBLE_ROLE_HIPS],
                          quat_mul(rest.rotations[AMBLE_ROLE_HIPS], rest.rotations[AMBLE_ROLE_SPINE]));
        for (int32_t side = 0; side < AMB_SIDES; side++) {
            float swing = (phase_of(loop, frame, side, false) - treading_duty / 2) / (1 - treading_duty);
            float raised = swing > 0 && swing < 1 ? amb_sincos(AMB_PI * swing).sine : 0;
            amb_foot foot = amb_leg_foot(build, &rest, side);
            amble_vec3 print = amb_foot_print(&build->sole, &foot);
            print = (amble_vec3){print.x, treading_lift * build->leg * raised * raised,
                                 idles ? print.z : rest.pelvis.z};
            foot.pitch = (idles ? foot.pitch : 0) + treading_pitch * raised * raised;
            amb_foot_put(&build->sole, &foot, print);
            bend_to(build, pose, side, foot);
            loop->down[frame][side] = raised == 0;
        }
    }
    return true;
}
