/* Carries the feet from step to step, and the pelvis over them. A foot that is down rolls from heel to toe;
 * one that swings is drawn by its knee, so that the knee's curve is a person's whatever the step's length. */
#include "starter/walk.h"

static const float moment = 0.004f; /* seconds over which a slope is measured */
/* The most of its length that a leg is asked for: at a walk, and as a runner lands and leaves. */
static const float walking_reach = 0.9975f;
static const float running_reach = 0.984f;
static const float leaving_reach = 0.993f;
static const float passing_track = 0.125f; /* metres between a swinging foot and the one that it passes */

/* A value, and its change over the whole of a swing. */
typedef struct knot {
    float at, value, slope;
} knot;

static float through(const knot *knots, size_t count, float at) {
    size_t next = 1;
    while (next + 1 < count && at > knots[next].at) {
        next++;
    }
    const knot *from = &knots[next - 1];
    const knot *to = &knots[next];
    float span = to->at - from->at;
    float share = (at - from->at) / span;
    return amb_lerp(from->value, to->value, amb_smoothstep(0, 1, share)) +
           span * share * (1 - share) * (from->slope * (1 - share) - to->slope * share);
}

/* From 0 for a step on the spot to 1 for a walk's whole stride. */
static float fullness(float strides) {
    return amb_smoothstep(-0.25f, 1.15f, fabsf(strides)) * amb_smoothstep(0, 0.25f, fabsf(strides));
}

/* Forward it lands on its heel, and less so the faster it runs. Backward and on the spot it lands on its
 * ball. */
static float landing_pitch(const amb_footstep *step) {
    float forward =
        amb_lerp(-0.36f, amb_lerp(-0.24f, 0.16f, amb_smoothstep(3, 6.5f, step->speed)), step->running);
    return amb_lerp(0.1f, step->ahead_in > 0 ? forward : 0.55f, fullness(step->ahead_in));
}

static float leaving_pitch(const amb_footstep *step) {
    return amb_lerp(0.24f,
                    step->ahead_out > 0 ? 1.05f + 0.1f * step->running : amb_lerp(-0.3f, 0.3f, step->running),
                    fullness(step->ahead_out));
}

static amb_foot standing_foot(const amb_walk *walk, const amb_footstep *step, float seconds) {
    float lowering = (step->ahead_in > 0 ? amb_lerp(0.2f, 0.26f, step->running) : 0.42f) * step->stance;
    float rising =
        amb_lerp(0.49f, 0.68f, step->running) * step->stance * amb_lerp(0.5f, 1, fullness(step->ahead_out));
    float landing = amb_max(1 - (seconds - step->lands) / lowering, 0);
    float leaving = amb_max(1 - (step->lifts - seconds) / rising, 0);
    float late = amb_lerp(0.55f, 0.1f, step->running);
    amb_foot foot = {.yaw = step->yaw,
                     .pitch = landing_pitch(step) * landing * landing * (2 - landing) +
                              leaving_pitch(step) * leaving * leaving * amb_lerp(1, leaving, late)};
    amb_foot_put(&walk->build->sole, &foot, step->print);
    return foot;
}

/* The last that has landed. */
static const amb_footstep *step_at(const amb_walk *walk, int32_t side, float seconds) {
    const amb_footstep *step = walk->steps[side];
    while (step + 1 < walk->steps[side] + walk->step_counts[side] && step[1].lands <= seconds) {
        step++;
    }
    return step;
}

static bool is_down(const amb_walk *walk, int32_t side, const amb_footstep *step, float seconds) {
    return seconds <= step->lifts || step + 1 == walk->steps[side] + walk->step_counts[side];
}

static amble_vec3 hip_at(const amb_walk *walk, int32_t side, float seconds) {
    float share = 0;
    const amb_walk_sample *sample = &walk->samples[amb_walk_sample_at(walk, seconds, &share)];
    amble_vec3 across = {amb_outward(side) * walk->build->offsets[AMBLE_ROLE_LEFT_UPPER_LEG].x, 0, 0};
    return vec3_add(vec3_lerp(sample->pelvis, sample[1].pelvis, share),
                    vec3_yaw(across, amb_sincos(amb_lerp(sample->facing, sample[1].facing, share))));
}

/* A walker vaults over the standing leg and is lowest between steps. A runner sinks onto it, and is highest
 * there. */
static float bounce_of(const amb_walk *walk, int32_t side, float seconds) {
    const amb_footstep *step = step_at(walk, side, seconds);
    float drop = 0;
    for (const amb_footstep *near = step;
         near <= step + 1 && near < walk->steps[side] + walk->step_counts[side]; near++) {
        /* Each step gives a dip as long as itself. A standing foot's first step is no step. */
        float duty = amb_lerp(0.64f, amb_running_duty(near->speed), near->running);
        float half = near->stance / amb_min(duty, 0.64f) / 2;
        float lowest = near->lands + amb_lerp(0.07f, 0.44f, near->running) * near->stance;
        float within = amb_clamp((seconds - lowest) / half, -0.5f, 0.5f);
        float depth = amb_lerp(0.006f + 0.024f * near->ahead_in * near->ahead_in,
                               0.082f - 0.016f * amb_smoothstep(4, 7, near->speed), near->running);
        drop += near == walk->steps[side] ? 0 : depth * (1 + amb_sincos(AMB_TAU * within).cosine) / 2;
    }
    return drop;
}

static void carry_pelvis(amb_walk *walk) {
    float *sway = walk->lead;
    for (int32_t i = 0; i < walk->count; i++) {
        float seconds = amb_walk_time(walk, i);
        walk->support[i] = (float)is_down(walk, AMB_LEFT, step_at(walk, AMB_LEFT, seconds), seconds) -
                           (float)is_down(walk, AMB_RIGHT, step_at(walk, AMB_RIGHT, seconds), seconds);
        sway[i] = walk->support[i];
    }
    amb_walk_smooth(walk, walk->support, 0.06f);
    amb_walk_smooth(walk, sway, 0.13f);
    for (int32_t i = 0; i < walk->count; i++) {
        amb_walk_sample *sample = &walk->samples[i];
        float seconds = amb_walk_time(walk, i);
        float speed = vec3_length(sample->velocity);
        float bounce = bounce_of(walk, AMB_LEFT, seconds) + bounce_of(walk, AMB_RIGHT, seconds);
        float sunk = 0.002f * amb_min(speed, 2) - 0.008f * sample->running +
                     0.009f * vec3_length(sample->acceleration);
        /* A walker is fastest where it is lowest, so it is furthest ahead just after. */
        float surge =
            0.35f * (1 - sample->running) *
            (bounce_of(walk, AMB_LEFT, seconds - 0.12f) + bounce_of(walk, AMB_RIGHT, seconds - 0.12f));
        amble_vec3 aside = {sway[amb_max_int(i - 3, 0)] *
                                amb_lerp(0.034f - 0.006f * amb_min(speed, 2), 0.022f, sample->running),
                            0, 0};
        sample->pelvis = vec3_add_scaled(vec3_add(sample->root, vec3_yaw(aside, amb_sincos(sample->facing))),
                                         sample->velocity, surge / (speed + 0.2f));
        sample->pelvis.y = amb_easy_pelvis(walk->build).y - sunk - bounce;
    }
}

/* A knee that is straight as its foot lands or leaves would snap. The worst of those moments counts for a
 * little while on either side, or smoothing would lose it. */
static float overreach(const amb_walk *walk, int32_t side, float seconds) {
    const float margin = 0.035f;
    const amb_footstep *step = step_at(walk, side, seconds + margin);
    float at = amb_max(is_down(walk, side, step, seconds) ? seconds : step->lifts, step->lands);
    bool leaves = step->lifts - at < at - step->lands;
    float reach =
        amb_lerp(walking_reach, leaves ? leaving_reach : running_reach, step->running) * walk->build->leg;
    return fabsf(at - seconds) > margin
               ? 0
               : vec3_distance(hip_at(walk, side, at),
                               standing_foot(walk, step, amb_min(at, step->lifts)).ankle) -
                     reach;
}

/* Lowers the pelvis, smoothly, wherever a leg that bears would not reach. */
static void keep_in_reach(amb_walk *walk) {
    float *excess = walk->scratch[1];
    for (int32_t pass = 0; pass < 3; pass++) {
        for (int32_t i = 0; i < walk->count; i++) {
            float seconds = amb_walk_time(walk, i);
            excess[i] = 0;
            for (int32_t side = 0; side < AMB_SIDES; side++) {
                excess[i] = amb_max(excess[i], overreach(walk, side, seconds));
            }
        }
        amb_walk_smooth(walk, excess, 0.07f);
        for (int32_t i = 0; i < walk->count; i++) {
            walk->samples[i].pelvis.y -= 1.4f * excess[i];
        }
    }
}

/* A foot at one end of its swing, and how each thing about it would change over the whole swing at that pace.
 */
typedef struct swing_end {
    amb_foot foot, slope;
    float knee, knee_slope;
} swing_end;

static float knee_for(const amb_walk *walk, amble_vec3 hip, amble_vec3 ankle) {
    return 2 * amb_acos(-amb_soft_max(-vec3_distance(hip, ankle) / walk->build->leg, -walking_reach, 0.002f));
}

static swing_end end_of(const amb_walk *walk, int32_t side, const amb_footstep *step, float at, float aside,
                        float swing) {
    swing_end end = {.foot = standing_foot(walk, step, at)};
    amb_foot beside = standing_foot(walk, step, at + aside);
    float scale = swing / aside;
    end.slope = (amb_foot){.ankle = vec3_scale(vec3_sub(beside.ankle, end.foot.ankle), scale),
                           .pitch = (beside.pitch - end.foot.pitch) * scale};
    end.knee = knee_for(walk, hip_at(walk, side, at), end.foot.ankle);
    end.knee_slope =
        amb_clamp((knee_for(walk, hip_at(walk, side, at + aside), beside.ankle) - end.knee) * scale, -2, 5);
    return end;
}

static float across(float from, float from_slope, float to, float to_slope, float share) {
    return through((const knot[]){{0, from, from_slope}, {1, to, to_slope}}, 2, share);
}

/* The height at which the knee is bent as a person's is: most soon after leaving, and least just before
 * landing. */
static float height_by_knee(const amb_walk *walk, const amb_footstep *next, const swing_end *ends,
                            amble_vec3 hip, amble_vec3 ankle, float share) {
    float running = next->running;
    float most = amb_lerp(0.85f + 0.24f * amb_min(next->ahead_in, 1.1f),
                          amb_min(0.98f + 0.21f * next->speed, 2.25f), running);
    float least = amb_min(ends[1].knee, amb_lerp(0.12f, 0.4f, running));
    const knot knees[] = {{0, ends[0].knee, ends[0].knee_slope},
                          {amb_lerp(0.27f, 0.45f, running), amb_max(most, ends[0].knee), 0},
                          {amb_lerp(0.9f, 0.92f, running), least, 0},
                          {1, ends[1].knee, amb_max(ends[1].knee_slope, 0)}};
    float reach = walk->build->leg * amb_sincos(through(knees, 4, share) / 2).cosine;
    amble_vec3 out = vec3_flat(vec3_sub(ankle, hip));
    return hip.y - sqrtf(amb_soft_max(reach * reach - vec3_dot(out, out), 0.03f, 0.05f));
}

/* How far out a swing must bow, at its middle, to pass the other foot. */
static float bow_of(const amb_walk *walk, int32_t side, const amb_footstep *step) {
    const amb_footstep *other = step_at(walk, !side, (step->lifts + step[1].lands) / 2);
    amb_angle yaw = amb_sincos((step->yaw + step[1].yaw) / 2);
    amble_vec3 from = vec3_unyaw(vec3_sub(step->print, other->print), yaw);
    amble_vec3 to = vec3_unyaw(vec3_sub(step[1].print, other->print), yaw);
    float passing = from.z * to.z < 0 ? from.z / (from.z - to.z) : 0.5f;
    float lacking = passing_track - amb_outward(side) * amb_lerp(from.x, to.x, passing);
    return amb_clamp(lacking, 0.015f, 0.2f);
}

static amb_foot swinging_foot(const amb_walk *walk, int32_t side, const amb_footstep *step,
                              const swing_end *ends, float seconds) {
    const amb_footstep *next = step + 1;
    const amb_foot *from = &ends[0].foot;
    const amb_foot *to = &ends[1].foot;
    float share = (seconds - step->lifts) / (next->lands - step->lifts);
    float arch = 16 * share * share * (1 - share) * (1 - share);
    float full = amb_min(step->ahead_out, next->ahead_in) > 0
                     ? amb_smoothstep(0.3f, 0.85f, amb_min(step->ahead_out, next->ahead_in))
                     : 0;
    amb_foot foot = {.yaw = amb_lerp(from->yaw, to->yaw, amb_smoothstep(0, 1, share))};
    foot.ankle =
        (amble_vec3){across(from->ankle.x, ends[0].slope.ankle.x, to->ankle.x, ends[1].slope.ankle.x, share),
                     across(from->ankle.y, ends[0].slope.ankle.y, to->ankle.y, ends[1].slope.ankle.y, share) +
                         (0.035f + 0.07f * next->running) * arch,
                     across(from->ankle.z, ends[0].slope.ankle.z, to->ankle.z, ends[1].slope.ankle.z, share)};
    /* It trails behind the thigh, and goes a little wide of the other foot. */
    float sprinting = amb_clamp((next->speed - 2.3f) / 4.7f, 0, 1);
    float trailing = full * amb_lerp(0.04f, 0.17f - 0.17f * sprinting, next->running);
    /* A runner's leg cannot reach as far, either way, as an even swing would take it. */
    trailing += full * next->running * (0.04f + 0.75f * sprinting) *
                amb_soft_max(2 * share - 1, 0.3f * (2 * share - 1), 0.3f);
    foot.ankle = vec3_add(
        foot.ankle,
        vec3_yaw((amble_vec3){amb_outward(side) * bow_of(walk, side, step) * arch, 0, -trailing * arch},
                 amb_sincos(foot.yaw)));
    float middle =
        amb_lerp((from->pitch + to->pitch) / 2 + 0.15f, amb_lerp(0.46f, 1.3f, next->running), full);
    const knot pitches[] = {{0, from->pitch, ends[0].slope.pitch},
                            {0.5f, middle, amb_lerp(to->pitch - from->pitch, -2.7f, full)},
                            {1, to->pitch, ends[1].slope.pitch}};
    foot.pitch = through(pitches, 3, share);
    foot.ankle.y = amb_lerp(
        foot.ankle.y, height_by_knee(walk, next, ends, hip_at(walk, side, seconds), foot.ankle, share), full);
    amble_vec3 leg = vec3_sub(hip_at(walk, side, seconds), foot.ankle);
    foot.ankle.y += 4 * share * (1 - share) * (1 - full) *
                    amb_soft_max(vec3_length(leg) - 0.97f * walk->build->leg, 0, 0.03f);
    float clearance = amb_foot_print(&walk->build->sole, &foot).y;
    float least = 0.014f * 4 * share * (1 - share);
    foot.ankle.y += amb_soft_max(clearance, least, least + 1e-4f) - clearance;
    return foot;
}

static void swing_feet(amb_walk *walk, int32_t side) {
    const amb_footstep *ended = NULL;
    swing_end ends[2] = {0};
    for (int32_t i = 0; i < walk->count; i++) {
        float seconds = amb_walk_time(walk, i);
        const amb_footstep *step = step_at(walk, side, seconds);
        if (is_down(walk, side, step, seconds)) {
            continue;
        }
        if (step != ended) {
            ends[0] = end_of(walk, side, step, step->lifts, -moment, step[1].lands - step->lifts);
            ends[1] = end_of(walk, side, step + 1, step[1].lands, moment, step[1].lands - step->lifts);
            ended = step;
        }
        walk->samples[i].feet[side] = swinging_foot(walk, side, step, ends, seconds);
    }
}

void amb_walk_carry_legs(amb_walk *walk) {
    carry_pelvis(walk);
    for (int32_t i = 0; i < AMB_SIDES * walk->count; i++) {
        int32_t side = i % AMB_SIDES;
        float seconds = amb_walk_time(walk, i / AMB_SIDES);
        const amb_footstep *step = step_at(walk, side, seconds);
        walk->samples[i / AMB_SIDES].feet[side] =
            standing_foot(walk, step, amb_clamp(seconds, step->lands, step->lifts));
    }
    keep_in_reach(walk);
    swing_feet(walk, AMB_LEFT);
    swing_feet(walk, AMB_RIGHT);
    for (int32_t i = 0; i < walk->count; i++) {
        const amb_walk_sample *sample = &walk->samples[i];
        amble_vec3 apart = vec3_sub(sample->feet[AMB_LEFT].ankle, sample->feet[AMB_RIGHT].ankle);
        walk->lead[i] = vec3_unyaw(apart, amb_sincos(sample->facing)).z / walk->build->leg;
    }
    amb_walk_smooth(walk, walk->lead, 0.055f);
}
