/* Finds when each foot is down, levels the floor under the take, and takes the slip out of its feet. */
#include "bake/pack.h"

/* For the standard leg. A foot is down when its print is slower than `still_speed` plus a share of the
 * body's speed, and within `near_floor` metres of the lowest that a foot gets around then. */
static const float still_speed = 0.22f;
static const float still_share = 0.26f;
static const float near_floor = 0.06f;
/* A foot that is this far above the other one, which is also still, is hovering. */
static const float hovering = 0.035f;
/* A body this slow is not flying, so one of its feet is down however it slides. */
static const float grounded_speed = 1.5f;

/* Radians. A foot that is down and tilted less than the first is flat, and one past the second is rolling. */
static const float flat_tilt = 0.02f;
static const float rolling_tilt = 0.16f;
/* No foot pushes off much steeper than this, so this share of the rest is taken as the solver's. */
static const float steep_tilt = 0.85f;
static const float steep_share = 0.5f;

static const float floor_spread = 2.5f; /* frames over which the body follows a change in the floor */
static const float knee_spread = 1.0f;  /* frames over which a nearly straight knee is smoothed */
static const float bent_knee = 0.7f;    /* radians at which that has faded out */
enum { FLOOR_WINDOW = 20, SHORTEST_CONTACT = 3, SHORTEST_SWING = 3, EDGE_FRAMES = 4 };

typedef struct tread {
    amb_foot foot;
    amble_vec3 print;
    amble_vec3 slip; /* since the frame before */
    amble_vec3 correction;
} tread;

typedef struct ground {
    amb_take *take;
    tread *treads[AMB_SIDES];
    float pace;
    float fineness; /* its frames in one of the usual length */
} ground;

static void measure(const ground *work, int32_t side) {
    const amb_sole *sole = &work->take->build.sole;
    tread *treads = work->treads[side];
    for (int32_t frame = 0; frame < work->take->count; frame++) {
        tread *now = &treads[frame];
        const tread *before = &treads[amb_max_int(frame - 1, 0)];
        now->print = amb_foot_print(sole, &now->foot);
        now->slip = vec3_sub(
            vec3_sub(now->print, before->print),
            amb_foot_swivel(sole, now->foot.pitch, amb_sincos(before->foot.yaw), amb_sincos(now->foot.yaw)));
    }
}

static float lowest_around(const ground *work, int32_t frame) {
    float lowest = INFINITY;
    for (int32_t at = amb_max_int(frame - FLOOR_WINDOW, 0);
         at < amb_min_int(frame + FLOOR_WINDOW, work->take->count); at++) {
        lowest =
            amb_min(lowest, amb_min(work->treads[AMB_LEFT][at].print.y, work->treads[AMB_RIGHT][at].print.y));
    }
    return lowest;
}

static void find_contacts(const ground *work, int32_t frame) {
    amb_take *take = work->take;
    int32_t into = amb_max_int(frame, 1);
    int32_t out = amb_min_int(frame + 1, take->count - 1);
    float body_speed =
        vec3_distance(take->poses[into].pelvis, take->poses[into - 1].pelvis) * AMB_BAKE_RATE / work->pace;
    float floor = take->kind == AMBLE_KIND_GET_UP ? 0 : lowest_around(work, frame);
    float speeds[AMB_SIDES];
    float heights[AMB_SIDES];
    for (size_t side = 0; side < AMB_SIDES; side++) {
        const tread *treads = work->treads[side];
        speeds[side] = amb_min(vec3_length(treads[into].slip), vec3_length(treads[out].slip)) *
                       AMB_BAKE_RATE / work->pace;
        heights[side] = (treads[frame].print.y - floor) / (work->pace * work->pace);
        take->down[frame][side] =
            speeds[side] < still_speed + still_share * body_speed && heights[side] < near_floor;
    }
    size_t higher = heights[AMB_RIGHT] > heights[AMB_LEFT];
    if (take->down[frame][!higher] && heights[higher] - heights[!higher] > hovering) {
        take->down[frame][higher] = 0;
    }
    size_t slower = speeds[AMB_RIGHT] < speeds[AMB_LEFT];
    if (body_speed < grounded_speed && !take->down[frame][!slower] && heights[slower] < near_floor / 2 &&
        speeds[slower] < 3 * still_speed) {
        take->down[frame][slower] = 1;
    }
}

/* The first frame after `frame` in which the foot's contact differs. */
static int32_t run_end(const amb_take *take, int32_t side, int32_t frame) {
    int32_t end = frame;
    while (end < take->count && take->down[end][side] == take->down[frame][side]) {
        end++;
    }
    return end;
}

static void drop_short_runs(amb_take *take, int32_t side, uint8_t down, int32_t shortest) {
    for (int32_t first = 0; first < take->count;) {
        int32_t end = run_end(take, side, first);
        if (take->down[first][side] == down && end - first < shortest && first > 0 && end < take->count) {
            for (int32_t frame = first; frame < end; frame++) {
                take->down[frame][side] = !down;
            }
        }
        first = end;
    }
}

/* Captured toes often bend through the floor rather than rise onto their tips, so those do not count. */
static float sole_height(const ground *work, size_t side, int32_t frame) {
    const tread *at = &work->treads[side][frame];
    return at->print.y + work->take->build.sole.toes * amb_toe_rise(at->foot.pitch);
}

/* The floor is where the feet that are down are; the body follows it smoothly, so the knees need not. */
static void level_floor(const ground *work, float *heights, float *smooth) {
    amb_take *take = work->take;
    int32_t last = -1;
    for (int32_t frame = 0; frame < take->count; frame++) {
        float left = take->down[frame][AMB_LEFT];
        float right = take->down[frame][AMB_RIGHT];
        if (left + right == 0) {
            heights[frame] = last < 0 ? lowest_around(work, frame) : heights[last];
            continue;
        }
        heights[frame] =
            (left * sole_height(work, AMB_LEFT, frame) + right * sole_height(work, AMB_RIGHT, frame)) /
            (left + right);
        for (int32_t between = last + 1; between < frame; between++) {
            heights[between] = last < 0 ? heights[frame]
                                        : amb_lerp(heights[last], heights[frame],
                                                   (float)(between - last) / (float)(frame - last));
        }
        last = frame;
    }
    amb_kernel kernel = amb_kernel_gaussian(floor_spread * work->fineness);
    amb_filter(&kernel, AMB_ENDS_LEVEL, heights, smooth, take->count, 1);
    for (int32_t frame = 0; frame < take->count; frame++) {
        take->poses[frame].pelvis.y -= smooth[frame];
        work->treads[AMB_LEFT][frame].foot.ankle.y -= smooth[frame];
        work->treads[AMB_RIGHT][frame].foot.ankle.y -= smooth[frame];
    }
}

static void flatten_soles(const ground *work, int32_t side, float *downs, float *shares) {
    const amb_take *take = work->take;
    for (int32_t frame = 0; frame < take->count; frame++) {
        downs[frame] = take->down[frame][side];
    }
    amb_kernel kernel = amb_kernel_gaussian(work->fineness);
    amb_filter(&kernel, AMB_ENDS_LEVEL, downs, shares, take->count, 1);
    for (int32_t frame = 0; frame < take->count; frame++) {
        amb_foot *foot = &work->treads[side][frame].foot;
        float rolling = amb_smoothstep(flat_tilt, rolling_tilt, fabsf(foot->pitch));
        foot->pitch *= 1 - shares[frame] * (1 - rolling);
        foot->pitch -= shares[frame] * steep_share * amb_soft_max(foot->pitch - steep_tilt, 0, 0.2f);
        foot->roll *=
            1 - shares[frame] * (1 - amb_smoothstep(0, 0.8f, amb_max(fabsf(foot->pitch), fabsf(foot->roll))));
    }
}

/* Holds a print on the floor, where it was on average. */
static void pin(tread *treads, int32_t first, int32_t end) {
    amble_vec3 slipped = VEC3_ZERO;
    amble_vec3 mean = VEC3_ZERO;
    for (int32_t frame = first; frame < end; frame++) {
        slipped = frame > first ? vec3_add(slipped, treads[frame].slip) : slipped;
        treads[frame].correction = slipped;
        mean = vec3_add_scaled(mean, slipped, 1 / (float)(end - first));
    }
    for (int32_t frame = first; frame < end; frame++) {
        treads[frame].correction = vec3_sub(mean, treads[frame].correction);
        treads[frame].correction.y = -treads[frame].print.y;
    }
}

/* What is left of a correction's own speed some frames after a contact's edge. */
static float carried_on(int32_t frames, float reach) {
    float rest = amb_max(1 - (float)frames / reach, 0);
    return (float)frames * rest * rest;
}

/* Carries the correction across a swing, from the contact before it to the one after. */
static void bridge(const ground *work, tread *treads, int32_t first, int32_t end) {
    int32_t count = work->take->count;
    amble_vec3 from = first > 0 ? treads[first - 1].correction : VEC3_ZERO;
    amble_vec3 to = end < count ? treads[end].correction : from;
    from = first > 0 ? from : to;
    amble_vec3 leaving = first > 1 ? vec3_sub(from, treads[first - 2].correction) : VEC3_ZERO;
    amble_vec3 landing = end + 1 < count ? vec3_sub(to, treads[end + 1].correction) : VEC3_ZERO;
    float swing = amb_min(EDGE_FRAMES * work->fineness, (float)(end - first + 1));
    for (int32_t frame = first; frame < end; frame++) {
        amble_vec3 correction =
            vec3_lerp(from, to, amb_smoothstep((float)first - 1, (float)end, (float)frame));
        correction = vec3_add_scaled(correction, leaving, carried_on(frame - first + 1, swing));
        correction = vec3_add_scaled(correction, landing, carried_on(end - frame, swing));
        correction.y = amb_max(correction.y, -treads[frame].print.y);
        treads[frame].correction = correction;
    }
}

static void clean_slip(const ground *work, int32_t side) {
    amb_take *take = work->take;
    tread *treads = work->treads[side];
    for (int32_t first = 0; first < take->count; first = run_end(take, side, first)) {
        if (take->down[first][side]) {
            pin(treads, first, run_end(take, side, first));
        }
    }
    for (int32_t first = 0; first < take->count; first = run_end(take, side, first)) {
        if (!take->down[first][side]) {
            bridge(work, treads, first, run_end(take, side, first));
        }
    }
    for (int32_t frame = 0; frame < take->count; frame++) {
        amb_foot foot = treads[frame].foot;
        foot.ankle = vec3_add(foot.ankle, treads[frame].correction);
        amb_leg_reach(&take->build, &take->poses[frame], side, foot, 0);
    }
}

/* A capture solved onto legs that are too short for it snaps its knees straight and holds them there.
 * This rounds those corners, which draws the foot in by a millimetre or two. */
static void ease_knee(amb_take *take, int32_t side, float *angles, float *smooth) {
    int32_t knee = amb_sided(AMBLE_ROLE_LEFT_LOWER_LEG, side);
    for (int32_t frame = 0; frame < take->count; frame++) {
        angles[frame] = amb_quat_twist(take->poses[frame].rotations[knee], VEC3_X);
    }
    amb_kernel kernel = amb_kernel_gaussian(knee_spread * take->rate / AMB_BAKE_RATE);
    amb_filter(&kernel, AMB_ENDS_SLOPE, angles, smooth, take->count, 1);
    for (int32_t frame = 0; frame < take->count; frame++) {
        amble_quat *leg = &take->poses[frame].rotations[knee - 1];
        float more =
            (smooth[frame] - angles[frame]) * amb_smoothstep(bent_knee, bent_knee / 3, smooth[frame]);
        float shin = vec3_length(take->build.offsets[knee + 1]) / take->build.leg;
        leg[0] = quat_mul(leg[0], quat_about(VEC3_X, -more * shin));
        leg[1] = quat_mul(leg[1], quat_about(VEC3_X, more));
        leg[2] = quat_mul(quat_about(VEC3_X, -more * (1 - shin)), leg[2]);
    }
}

bool amb_take_ground(amble_bake *bake, amb_take *take) {
    size_t count = (size_t)take->count;
    tread *treads = amb_allocate(&bake->arena, AMB_SIDES * count, sizeof *treads);
    float *scratch = amb_allocate(&bake->arena, 2 * count, sizeof *scratch);
    if (!treads || !scratch) {
        return false;
    }
    bool gets_up =
        take->kind == AMBLE_KIND_GET_UP; /* so it rests on more than its feet, and is level already */
    ground work = {take, {treads, treads + count}, amb_pace_of(&take->build), take->rate / AMB_BAKE_RATE};
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        for (size_t frame = 0; frame < count; frame++) {
            work.treads[side][frame].foot = amb_leg_foot(&take->build, &take->poses[frame], side);
        }
        measure(&work, side);
    }
    for (int32_t frame = 0; !take->authored && frame < take->count; frame++) {
        find_contacts(&work, frame);
    }
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        drop_short_runs(take, side, 0, SHORTEST_SWING);
        drop_short_runs(take, side, 1, SHORTEST_CONTACT);
        if (gets_up) {
            amb_take_keep_bearing(take, side);
        }
        flatten_soles(&work, side, scratch, scratch + count);
        measure(&work, side);
    }
    if (!gets_up) {
        level_floor(&work, scratch, scratch + count);
    }
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        measure(&work, side);
        clean_slip(&work, side);
        ease_knee(take, side, scratch, scratch + count);
    }
    amb_free(&bake->arena, scratch);
    amb_free(&bake->arena, treads);
    return true;
}
