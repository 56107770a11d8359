/* Lays out a script's path, and plans the footsteps under it. */
#include "starter/walk.h"

#include "base/filter.h"

#include <string.h>

static const float frames_a_second = 30;
static const float usual_stride = 1.4f; /* metres, of a walk */

/* A foot is put where the body will be this far through its stance. */
static const float walking_placement = 0.41f;
static const float running_placement = 0.345f;
/* The share of the standing track that a walk and a run keep. */
static const float walking_track = 0.54f;
static const float running_track = 0.38f;
/* A body is a pendulum upside down: it pushes from behind and brakes from in front. Metres for each metre a
 * second squared, and the most. */
static const float placement_of_push = 0.032f;
static const float widest_push = 0.24f;
static const float least_track = 0.13f; /* metres between feet that are abreast */
/* A step that is shorter and turns less than these is not taken. */
static const float least_step = 0.05f;
static const float least_turn = 0.16f;

static bool runs(const amb_script *script) {
    return script->gait >= AMBLE_GAIT_RUN;
}

/* From leaving a stand it is quickest early, and into one it is slowest late. */
static float eased(amb_ramp ramp, float seconds, bool prompt) {
    float share = ramp.seconds > 0 ? amb_clamp((seconds - ramp.at) / ramp.seconds, 0, 1) : 1;
    float rest = 1 - share;
    return prompt ? 1 - rest * rest * rest * (1 + 3 * share) : amb_smoothstep(0, 1, share);
}

static amble_vec3 velocity_at(const amb_script *script, float seconds) {
    amble_vec3 from = vec3_yaw((amble_vec3){0, 0, script->from}, amb_sincos(script->direction));
    amble_vec3 to = vec3_yaw((amble_vec3){0, 0, script->to}, amb_sincos(script->direction + script->angle));
    return vec3_lerp(from, to, eased(script->change, seconds, script->from == 0 || script->to == 0));
}

/* Seconds in a stride: people walk at 110 steps a minute at 1.3 m/s, and run at 170. Both quicken backward,
 * sideways, and when they push hard. */
static float stride_seconds(const amb_script *script, float effort) {
    float speed = amb_max(amb_max(script->from, script->to), 0.1f);
    float seconds =
        runs(script) ? 0.805f - 0.031f * speed : amb_min(1.62f - 0.53f * speed + 0.09f * speed * speed, 1.3f);
    seconds = script->kind == AMBLE_KIND_SPIN ? 0.95f : seconds;
    float turned = fabsf(script->direction);
    seconds *= turned > 2 ? 0.88f : turned > 1 ? 0.87f - 0.38f * speed : 1;
    return seconds *
           (1 - (runs(script) ? 0.16f : 0.2f) * amb_smoothstep(0, runs(script) ? 5.0f : 2.2f, effort));
}

/* The share of a stride for which a foot is down. */
static float duty_at(const amb_script *script, float speed) {
    return runs(script) ? amb_min(amb_running_duty(speed), 0.6f)
                        : amb_min(0.68f - 0.045f * speed, script->kind == AMBLE_KIND_GAIT ? 1 : 0.63f);
}

static void lay_path(amb_walk *walk) {
    const amb_script *script = walk->script;
    amble_vec3 root = VEC3_ZERO;
    for (int32_t i = 0; i < walk->count; i++) {
        float seconds = amb_walk_time(walk, i);
        amb_walk_sample *sample = &walk->samples[i];
        *sample = (amb_walk_sample){.root = root,
                                    .velocity = velocity_at(script, seconds),
                                    .facing = script->angle * eased(script->turn, seconds, false)};
        amble_vec3 next = velocity_at(script, seconds + walk->tick / 2);
        sample->acceleration =
            vec3_scale(vec3_sub(next, velocity_at(script, seconds - walk->tick / 2)), 1 / walk->tick);
        float effort = vec3_length(sample->velocity) + 0.25f * vec3_length(sample->acceleration);
        sample->running = runs(script) ? amb_smoothstep(0.2f, 2.2f, effort) : 0;
        root = vec3_add_scaled(root, next, walk->tick);
    }
    amble_vec3 origin = walk->samples[AMB_MARGIN].root;
    for (int32_t i = 0; i < walk->count; i++) {
        walk->samples[i].root = vec3_sub(walk->samples[i].root, origin);
    }
}

/* Past the samples' ends it goes straight on. */
static amb_walk_sample path_at(const amb_walk *walk, float seconds) {
    float share = 0;
    int32_t i = amb_walk_sample_at(walk, seconds, &share);
    amb_walk_sample sample = walk->samples[i];
    const amb_walk_sample *next = &walk->samples[i + 1];
    sample.root = vec3_lerp(sample.root, next->root, (seconds - amb_walk_time(walk, i)) / walk->tick);
    sample.facing = amb_lerp(sample.facing, next->facing, share);
    return sample;
}

static float stride_at(const amb_walk *walk, float seconds) {
    amb_walk_sample sample = path_at(walk, seconds);
    float turning = (path_at(walk, seconds + 0.1f).facing - path_at(walk, seconds - 0.1f).facing) / 0.2f;
    return stride_seconds(walk->script, vec3_length(sample.acceleration) + 0.6f * fabsf(turning));
}

static amb_footstep place_step(const amb_walk *walk, int32_t side, float lands) {
    const amb_script *script = walk->script;
    float stride = stride_at(walk, lands + 0.15f);
    amb_walk_sample soon = path_at(walk, lands + 0.12f);
    amb_footstep step = {.lands = lands, .running = soon.running, .speed = vec3_length(soon.velocity)};
    step.stance = stride * duty_at(script, step.speed);
    step.lifts = lands + step.stance;
    /* A foot that is standing when the body sets off has had no warning. */
    bool waits = script->from == 0 && lands < amb_min(script->change.at, script->turn.at) + 0.15f;
    float placement = amb_lerp(walking_placement, running_placement, step.running);
    placement = fabsf(script->direction) > 1 ? (fabsf(script->direction) > 2 ? 0.52f : 0.5f) : placement;
    amb_walk_sample over = path_at(walk, waits ? -10 : lands + placement * step.stance);
    float facing = waits ? 0 : path_at(walk, lands + 0.55f * step.stance).facing;
    amble_vec3 going = vec3_unyaw(over.velocity, amb_sincos(facing));
    float forward = amb_smoothstep(0, 1, fabsf(going.z));
    amb_foot_bearing easy = amb_easy_foot(walk->build, side);
    float track = easy.print.x * amb_lerp(1, amb_lerp(walking_track, running_track, step.running), forward) +
                  amb_outward(side) *
                      amb_min(fabsf(going.x) * stride / 4 - 0.4f * amb_min(fabsf(going.x), 0.1f), 0.16f);
    amble_vec3 push =
        waits
            ? VEC3_ZERO
            : vec3_limit(vec3_scale(path_at(walk, lands + step.stance / 2).acceleration, -placement_of_push),
                         widest_push);
    /* A runner is already reaching as far ahead as it can. */
    push = vec3_dot(push, over.velocity) > 0
               ? vec3_scale(push, 1 - 0.7f * amb_smoothstep(1.5f, 3, step.speed))
               : push;
    step.print = vec3_add(vec3_add(over.root, push),
                          vec3_yaw((amble_vec3){track, 0, easy.print.z * (1 - forward)}, amb_sincos(facing)));
    step.yaw = facing + easy.yaw * (1 - 0.4f * forward);
    return step;
}

/* In a turn, a foot that would land on the other or just across it keeps to its own side. */
static void keep_to_its_side(const amb_walk *walk, int32_t side, amb_footstep *step) {
    if (walk->step_counts[!side] == 0) {
        return;
    }
    const amb_footstep *other = &walk->steps[!side][walk->step_counts[!side] - 1];
    amb_angle between = amb_sincos((step->yaw + other->yaw) / 2);
    amble_vec3 apart = vec3_unyaw(vec3_sub(step->print, other->print), between);
    float lacking =
        amb_max(least_track - amb_outward(side) * apart.x, 0) * amb_smoothstep(0.6f, 0.3f, fabsf(apart.z));
    step->print = vec3_add(step->print, vec3_yaw((amble_vec3){amb_outward(side) * lacking, 0, 0}, between));
}

static void add_step(amb_walk *walk, int32_t side, amb_footstep step) {
    keep_to_its_side(walk, side, &step);
    int32_t *count = &walk->step_counts[side];
    amb_footstep *last = *count > 0 ? &walk->steps[side][*count - 1] : NULL;
    if (last && vec3_distance(last->print, step.print) < least_step &&
        fabsf(last->yaw - step.yaw) < least_turn) {
        last->lifts = step.lifts;
        return;
    }
    if (last) {
        amble_vec3 stride = vec3_scale(vec3_sub(step.print, last->print), 1 / usual_stride);
        last->ahead_out = vec3_unyaw(stride, amb_sincos(last->yaw)).z;
        step.ahead_in = step.ahead_out = vec3_unyaw(stride, amb_sincos(step.yaw)).z;
        last->ahead_in = *count == 1 ? last->ahead_out : last->ahead_in;
    }
    walk->steps[side][(*count)++] = step;
}

void amb_walk_plan(amb_walk *walk) {
    const amb_script *script = walk->script;
    bool loops = script->kind == AMBLE_KIND_GAIT;
    float seconds = loops ? stride_seconds(script, 0) : script->seconds;
    int32_t frames = amb_min_int(amb_round(seconds * frames_a_second),
                                 (AMB_MOST_SAMPLES - 2 * AMB_MARGIN) / AMB_SAMPLES_A_FRAME - 1);
    walk->frame_count = frames + 1;
    walk->count = AMB_SAMPLES_A_FRAME * frames + 1 + 2 * AMB_MARGIN;
    walk->tick = (loops ? seconds / (float)frames : 1 / frames_a_second) / AMB_SAMPLES_A_FRAME;
    lay_path(walk);

    /* Back from the landing that the script gives to before the first sample, and then forward past the last.
     */
    float landings[2 * AMB_MOST_STEPS];
    int32_t given = AMB_MOST_STEPS / 2;
    int32_t first = given;
    landings[given] = script->left_lands;
    for (; first > 0 && landings[first] > amb_walk_time(walk, 0) - 1.5f; first--) {
        landings[first - 1] = landings[first] - stride_at(walk, landings[first] - 0.2f) / 2;
    }
    memset(walk->step_counts, 0, sizeof walk->step_counts);
    for (int32_t i = first;
         i + 1 < 2 * AMB_MOST_STEPS && landings[i] < amb_walk_time(walk, walk->count) + 1.5f; i++) {
        int32_t side = (i + given) % 2;
        amb_footstep step = place_step(walk, side, landings[i]);
        add_step(walk, side, step);
        landings[i + 1] = i < given ? landings[i + 1] : landings[i] + stride_at(walk, landings[i] + 0.2f) / 2;
        landings[i + 1] = i == given && script->flight > 0 ? step.lifts + script->flight : landings[i + 1];
    }
}

void amb_walk_smooth(amb_walk *walk, float *values, float seconds) {
    amb_kernel kernel = amb_kernel_gaussian(seconds / walk->tick);
    memcpy(walk->scratch[0], values, (size_t)walk->count * sizeof *values);
    amb_filter(&kernel, AMB_ENDS_LEVEL, walk->scratch[0], values, walk->count, 1);
}
