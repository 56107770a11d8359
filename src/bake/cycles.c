#include "bake/cycles.h"

/* Frames. Several strides in a loop keep it from looking like a machine; a stand needs longer. */
enum { SHORTEST_CYCLE = 12, LONGEST_CYCLE = 110, SHORTEST_IDLE = 20, LONGEST_IDLE = 240 };

/* The amount of each fault that makes a flaw of 1, for the standard leg. */
static const float seam_gap = 0.09f;     /* metres between the ends, the root mean square over the limbs */
static const float speed_change = 0.3f;  /* the share by which its velocity wanders */
static const float gathering = 1.5f;     /* metres a second more, or less, at its end than at its start */
static const float curve = 0.3f;         /* radians a second of mean turning */
static const float weave = 0.8f;         /* radians a second of turning either way */
static const float askew = 0.6f;         /* radians from its travel to the nearest quarter turn */
static const float lopsided = 0.12f;     /* metres between its mean pose and that pose's mirror image */
static const float looking_aside = 0.5f; /* radians of the head's yaw */
static const float fidget = 0.06f;       /* metres a second of the limbs, at a stand */
static const float brief_cycle = 0.25f;  /* seconds */
static const float brief_idle = 1.5f;    /* seconds */
static const float slow_jog = 0.15f;     /* metres a second under the slowest run */

static const float flaw_of_reluctance = 1.4f;

static const amble_role limbs[] = {
    AMBLE_ROLE_LEFT_FOOT,      AMBLE_ROLE_RIGHT_FOOT,      AMBLE_ROLE_LEFT_HAND, AMBLE_ROLE_RIGHT_HAND,
    AMBLE_ROLE_LEFT_LOWER_LEG, AMBLE_ROLE_RIGHT_LOWER_LEG, AMBLE_ROLE_HEAD};
enum { LIMBS = sizeof limbs / sizeof *limbs };

typedef struct sketch {
    amble_vec3 limbs[LIMBS];
    float head_yaw;
} sketch;

/* Sums over the frames of a cycle so far. */
typedef struct stretch {
    int32_t count;
    amble_vec3 travel;
    float speed_squared, turn_squared, head_squared, limb_motion;
    amble_vec3 limbs[LIMBS];
    int32_t landings[AMB_SIDES];
    int32_t feet_down;
    bool lifted;
} stretch;

static sketch sketch_of(const amb_take *take, int32_t frame) {
    amb_joints joints;
    amb_figure_joints(&take->build, &take->poses[frame], &joints);
    sketch drawn = {.head_yaw = vec3_heading(quat_rotate(joints.rotations[AMBLE_ROLE_HEAD], VEC3_Z))};
    for (size_t i = 0; i < LIMBS; i++) {
        drawn.limbs[i] = vec3_scale(joints.positions[limbs[i]], AMB_STANDARD_LEG / take->build.leg);
    }
    return drawn;
}

static float gap_between(const sketch *a, const sketch *b) {
    float sum = 0;
    for (size_t i = 0; i < LIMBS; i++) {
        amble_vec3 apart = vec3_sub(a->limbs[i], b->limbs[i]);
        sum += vec3_dot(apart, apart);
    }
    return sqrtf(sum / LIMBS);
}

static void extend(stretch *sums, const amb_take *take, const sketch *sketches, int32_t frame) {
    amble_vec3 travel = vec3_scale(vec3_flat(take->travel[frame]), 1 / amb_pace_of(&take->build));
    sums->count++;
    sums->speed_squared += vec3_dot(travel, travel);
    travel.y = take->travel[frame].y;
    sums->travel = vec3_add(sums->travel, travel);
    sums->turn_squared += travel.y * travel.y;
    sums->head_squared += sketches[frame].head_yaw * sketches[frame].head_yaw;
    sums->limb_motion += gap_between(&sketches[frame], &sketches[frame + 1]);
    for (size_t i = 0; i < LIMBS; i++) {
        sums->limbs[i] = vec3_add(sums->limbs[i], sketches[frame].limbs[i]);
    }
    for (size_t side = 0; side < AMB_SIDES; side++) {
        sums->landings[side] += take->down[frame + 1][side] && !take->down[frame][side];
        sums->feet_down += take->down[frame][side];
        sums->lifted = sums->lifted || !take->down[frame][side];
    }
}

static float lopsidedness(const stretch *sums) {
    sketch mean;
    sketch image;
    for (size_t i = 0; i < LIMBS; i++) {
        mean.limbs[i] = vec3_scale(sums->limbs[i], 1 / (float)sums->count);
        image.limbs[i + 1 < LIMBS ? i ^ 1U : i] = vec3_mirror(mean.limbs[i]);
    }
    return gap_between(&mean, &image);
}

/* Judges all but the seam. The count is 0 if the stretch is neither whole strides nor a stand. */
static amb_cycle judge(const stretch *sums) {
    float frames = (float)sums->count;
    float seconds = frames / AMB_BAKE_RATE;
    amble_vec3 mean = vec3_scale(sums->travel, 1 / frames);
    amb_cycle cycle = {.count = sums->count, .speed = vec3_length(vec3_flat(mean))};
    cycle.gait = amb_gait_of_speed(cycle.speed);
    cycle.flaw = sqrtf(sums->head_squared / frames) / looking_aside;
    if (!sums->lifted && cycle.gait == AMBLE_GAIT_STAND && sums->count >= SHORTEST_IDLE) {
        cycle.flaw +=
            sums->limb_motion / seconds / fidget + brief_idle / seconds + lopsidedness(sums) / lopsided;
        return cycle;
    }
    if (cycle.gait == AMBLE_GAIT_STAND || sums->landings[AMB_LEFT] == 0 ||
        sums->landings[AMB_LEFT] != sums->landings[AMB_RIGHT]) {
        return (amb_cycle){0};
    }
    cycle.strides = sums->landings[AMB_LEFT];
    /* A walk always has a foot down, and often two. */
    if (cycle.gait == AMBLE_GAIT_WALK && sums->feet_down <= sums->count) {
        cycle.gait = AMBLE_GAIT_RUN;
        cycle.flaw += (AMB_RUNNING_SPEED - cycle.speed) / slow_jog;
    }
    float direction = vec3_heading(mean);
    cycle.quarter = amb_round(direction / (AMB_PI / 2));
    cycle.flaw += fabsf(direction - (float)cycle.quarter * AMB_PI / 2) / askew;
    cycle.quarter = cycle.quarter == -2 ? 2 : cycle.quarter;
    cycle.flaw += sqrtf(amb_max(sums->speed_squared / frames - cycle.speed * cycle.speed, 0)) / cycle.speed /
                  speed_change;
    cycle.flaw += fabsf(mean.y) / curve + sqrtf(sums->turn_squared / frames) / weave + brief_cycle / seconds;
    cycle.flaw += cycle.quarter % 2 == 0 ? lopsidedness(sums) / lopsided : 0;
    return cycle;
}

/* The ends' poses, and their poses a frame further in where the take allows, so that velocities count. */
static float seam_between(const amb_take *take, const sketch *sketches, int32_t first, int32_t end) {
    int32_t beside = end + 1 < take->count ? 1 : -amb_min_int(first, 1);
    return (gap_between(&sketches[first], &sketches[end]) +
            gap_between(&sketches[first + beside], &sketches[end + beside])) /
           2;
}

static amb_cycle best_from(const amb_take *take, const sketch *sketches, int32_t first) {
    amb_cycle best = {.flaw = INFINITY};
    stretch sums = {0};
    for (int32_t end = first + 1;
         end < take->count && sums.count < (sums.lifted ? LONGEST_CYCLE : LONGEST_IDLE); end++) {
        extend(&sums, take, sketches, end - 1);
        bool alike = take->down[first][AMB_LEFT] == take->down[end][AMB_LEFT] &&
                     take->down[first][AMB_RIGHT] == take->down[end][AMB_RIGHT];
        float seam = sums.count >= SHORTEST_CYCLE && alike
                         ? seam_between(take, sketches, first, end) / seam_gap
                         : INFINITY;
        if (seam < 1.5f) {
            amb_cycle cycle = judge(&sums);
            cycle.flaw +=
                seam + vec3_length(vec3_flat(vec3_sub(take->travel[end], take->travel[first]))) / gathering;
            best = cycle.count > 0 && cycle.flaw < best.flaw ? cycle : best;
        }
    }
    return best;
}

bool amb_take_find_cycles(amble_bake *bake, int32_t take, amb_cycle *cycles) {
    const amb_take *source = &bake->takes[take];
    sketch *sketches = amb_allocate(&bake->arena, (size_t)source->count, sizeof *sketches);
    if (!sketches) {
        return false;
    }
    for (int32_t frame = 0; frame < source->count; frame++) {
        sketches[frame] = sketch_of(source, frame);
    }
    for (int32_t first = 0; first < source->count; first++) {
        cycles[first] = best_from(source, sketches, first);
        cycles[first].take = take;
        cycles[first].first = first;
        cycles[first].flaw += flaw_of_reluctance * amb_min(source->reluctance, 1);
    }
    amb_free(&bake->arena, sketches);
    return true;
}
