/* Generates a gait loop from a pack's own. Each leg is read off the sources at its own time, so that all of
 * them have its foot down at once; a plain mix would have it half down, and sliding. */
#include "bake/own.h"
#include "base/names.h"

#include <stdio.h>

static const float rung_rate = 60;     /* frames a second, about */
static const float reluctance = 0.02f; /* beside the pack's own loops */
static const float backing_reluctance = 1;
static const float swing_spread = 0.055f; /* strides over which a slowed run's swing is evened */
/* Of a leg, that its pelvis may ask of it. */
static const float walking_reach = 0.997f;
static const float running_reach = 0.985f;
static const float sinking_spread = 0.07f; /* strides over which the pelvis comes down to keep to that */

/* Steps on the spot, in leg lengths and radians. */
static const float treading_duty = 0.6f;
static const float treading_lift = 0.055f;
static const float treading_pitch = 0.3f;
static const float treading_sway = 0.014f;
static const float treading_dip = 0.006f;
static const float treading_roll = 0.03f;
static const float closest_feet = 0.95f; /* in a side step, as a share of the hips' width */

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

static float phase_of(const amb_take *loop, int32_t frame, int32_t side, bool reversed) {
    int32_t own = (frame + side * loop->count / 2) % loop->count;
    return (float)(reversed ? (loop->count - own) % loop->count : own) / (float)loop->count;
}

typedef struct mould {
    const amb_rung *rung;
    const amb_take *takes[2];
    amb_cadence cadences[2];
    amble_vec3 way;
    float reach; /* the scale of each foot's way along it */
} mould;

/* A slow run has a run's elbows, on arms that hang nearer to a walk's. */
static float weight_of(const amb_rung *rung, size_t role) {
    if (role < AMBLE_ROLE_LEFT_SHOULDER || (role >= AMBLE_ROLE_LEFT_UPPER_LEG && role < AMB_BODY_ROLES)) {
        return rung->trunk;
    }
    bool upper = role < AMB_BODY_ROLES && (role - AMBLE_ROLE_LEFT_SHOULDER) % AMB_LIMB_ROLES < 2;
    return upper ? rung->arms : rung->forearms;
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
        pose.rotations[role] =
            quat_nlerp(pose.rotations[role], faster.rotations[role], weight_of(from->rung, role));
    }
    return pose;
}

/* A bounding run hangs in the air and then whips its leg through. With less flight there is no time for that.
 */
static void even_swings(const amb_rung *rung, const amb_take *loop, amb_foot (*feet)[AMB_SIDES],
                        amb_foot (*smooth)[AMB_SIDES]) {
    amb_kernel kernel = amb_kernel_gaussian(
        amb_lerp(swing_spread, swing_spread / 3, rung->legs * rung->legs) * (float)loop->count);
    amb_filter(&kernel, AMB_ENDS_LOOP, (const float *)feet, (float *)smooth, loop->count,
               AMB_SIDES * (size_t)AMB_FOOT_FLOATS);
    for (int32_t frame = 0; rung->legs > 0 && frame < loop->count; frame++) {
        for (int32_t side = 0; side < AMB_SIDES; side++) {
            float phase = phase_of(loop, frame, side, false);
            float share = amb_smoothstep(rung->duty / 2 - swing_spread, rung->duty / 2 + 2 * swing_spread,
                                         amb_min(phase, 1 - phase));
            amb_foot *foot = &feet[frame][side];
            const amb_foot *even = &smooth[frame][side];
            *foot = (amb_foot){vec3_lerp(foot->ankle, even->ankle, share),
                               amb_lerp(foot->yaw, even->yaw, share), amb_lerp(foot->roll, even->roll, share),
                               amb_lerp(foot->pitch, even->pitch, share)};
        }
    }
}

/* Lowers the pelvis, smoothly, to where each leg reaches its foot. */
static void keep_in_reach(amb_take *loop, amb_foot (*feet)[AMB_SIDES], float *excess, float *smooth) {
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
                float over = vec3_distance(hip, feet[frame][side].ankle) -
                             (loop->gait >= AMBLE_GAIT_RUN ? running_reach : walking_reach) * loop->build.leg;
                excess[frame] = amb_max(excess[frame], over);
            }
        }
        amb_filter(&kernel, AMB_ENDS_LOOP, excess, smooth, loop->count, 1);
        for (int32_t frame = 0; frame < loop->count; frame++) {
            loop->poses[frame].pelvis.y -= 1.5f * smooth[frame];
        }
    }
}

/* `scratch` has room for two floats a frame. */
static void put_on_feet(amb_take *loop, amb_foot (*feet)[AMB_SIDES], float *scratch) {
    keep_in_reach(loop, feet, scratch, scratch + loop->count);
    for (int32_t frame = 0; frame < loop->count; frame++) {
        for (int32_t side = 0; side < AMB_SIDES; side++) {
            /* More than once, so that the leg's own bend becomes the one that its foot needs. */
            for (int32_t pass = 0; pass < 3; pass++) {
                amb_leg_reach(&loop->build, &loop->poses[frame], side, feet[frame][side], 0);
            }
        }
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
    loop->own = source->own;
    loop->own.share = 0;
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
    amb_foot(*feet)[AMB_SIDES] =
        loop ? amb_allocate(&bake->arena, 2 * (size_t)loop->count, sizeof *feet) : NULL;
    if (!feet) {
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
    amb_take_follow_own(loop, from.takes[1], rung->reversed);
    pour(&from, loop, feet);
    even_swings(rung, loop, feet, feet + loop->count);
    put_on_feet(loop, feet, (float *)(feet + loop->count));
    amb_free(&bake->arena, feet);
    return copy_markers(bake, loop, from.takes[1], rung->reversed) && amb_loop_ground(bake, loop);
}

/* Where a foot is along its way, in strides from the middle of its stance, and how far it is raised. */
static float tread_along(float phase, float *raised) {
    float swing = (phase - treading_duty / 2) / (1 - treading_duty);
    *raised = swing > 0 && swing < 1 ? amb_sincos(AMB_PI * swing).sine : 0;
    return amb_smoothstep(0, 1, swing) - phase;
}

static amb_foot tread_foot(const amb_take *loop, const amb_pose *rest, bool idles, int32_t side,
                           float phase) {
    const amb_build *build = &loop->build;
    float stride = loop->travel[0].x * (float)loop->count / loop->rate;
    float raised = 0;
    float along = tread_along(phase, &raised);
    amb_foot foot = amb_leg_foot(build, rest, side);
    amble_vec3 print = amb_foot_print(&build->sole, &foot);
    print.z = idles ? print.z : rest->pelvis.z;
    if (stride != 0) {
        /* The feet come together but never cross, and stand nearer abreast than in the idle. */
        float outward = side == AMB_LEFT ? 1.0f : -1.0f;
        float apart = 2 * closest_feet * build->offsets[AMBLE_ROLE_LEFT_UPPER_LEG].x + fabsf(stride) / 2;
        print = (amble_vec3){rest->pelvis.x + outward * apart / 2 + along * stride, 0,
                             amb_lerp(print.z, rest->pelvis.z, 0.6f)};
        foot.yaw = amb_lerp(foot.yaw, outward * 0.15f, 0.6f);
        foot.roll = 0;
    }
    print.y = treading_lift * build->leg * raised * raised;
    foot.pitch = (idles ? foot.pitch : 0) + treading_pitch * raised * raised;
    amb_foot_put(&build->sole, &foot, print);
    return foot;
}

static amb_pose tread_body(const amb_take *loop, const amb_pose *rest, float phase) {
    amb_pose pose = *rest;
    float onto_left = amb_sincos(AMB_TAU * phase).cosine;
    amble_quat *rotations = pose.rotations;
    pose.pelvis = vec3_add_scaled(
        rest->pelvis,
        (amble_vec3){treading_sway * onto_left, treading_dip * (onto_left * onto_left - 1.5f), 0},
        loop->build.leg);
    rotations[AMBLE_ROLE_HIPS] =
        quat_mul(quat_about(VEC3_Z, treading_roll * onto_left), rotations[AMBLE_ROLE_HIPS]);
    /* The chest rocks a little the other way. */
    amble_quat spine =
        quat_mul(quat_about(VEC3_Z, -treading_roll / 2 * onto_left),
                 quat_mul(rest->rotations[AMBLE_ROLE_HIPS], rest->rotations[AMBLE_ROLE_SPINE]));
    rotations[AMBLE_ROLE_SPINE] = quat_relative(rotations[AMBLE_ROLE_HIPS], spine);
    return pose;
}

bool amb_bake_add_treading(amble_bake *bake, int32_t from, float seconds, float leftward) {
    amb_take *loop = new_loop(bake, from, seconds,
                              leftward == 0  ? "stepping on the spot"
                              : leftward > 0 ? "stepping left"
                                             : "stepping right");
    amb_foot(*feet)[AMB_SIDES] =
        loop ? amb_allocate(&bake->arena, 2 * (size_t)loop->count, sizeof *feet) : NULL;
    if (!feet) {
        return false;
    }
    const amb_take *source = &bake->takes[from];
    bool idles = source->gait == AMBLE_GAIT_STAND;
    amb_pose rest = idles ? source->poses[0] : mean_pose(source);
    loop->kind = leftward == 0 ? AMBLE_KIND_SPIN : AMBLE_KIND_GAIT;
    loop->gait = leftward == 0 ? AMBLE_GAIT_STAND : AMBLE_GAIT_WALK;
    loop->part = loop->part < AMBLE_GAIT_COUNT ? loop->gait : loop->part;
    loop->flags &= (uint8_t)~AMB_CLIP_MIRRORED;
    for (int32_t frame = 0; frame < loop->count; frame++) {
        loop->travel[frame] = (amble_vec3){leftward, 0, 0};
        loop->poses[frame] = tread_body(loop, &rest, phase_of(loop, frame, AMB_LEFT, false));
        for (int32_t side = 0; side < AMB_SIDES; side++) {
            float phase = phase_of(loop, frame, side, false);
            feet[frame][side] = tread_foot(loop, &rest, idles, side, phase);
            loop->down[frame][side] = amb_min(phase, 1 - phase) <= treading_duty / 2;
        }
    }
    put_on_feet(loop, feet, (float *)(feet + loop->count));
    amb_free(&bake->arena, feet);
    return true;
}
