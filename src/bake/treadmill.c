/* A pack's gait loop. Most are made in place, so its speed and direction are those of the belt that its
 * planted feet would have to be on. */
#include "bake/creature.h"

static const float finest_rate = 48; /* frames a second: a runner's foot is down for few of the usual ones */
/* A foot is low within this share of its lift from its lowest, but within these many leg lengths. */
static const float low_share = 0.1f;
static const float least_low = 0.012f;
static const float most_low = 0.03f;
/* A foot is down within some multiple of that, while it goes with the belt at some share of its speed.
 * Cartoons' feet hover and slide, so these are eased, in turn, until a foot is down for long enough. */
static const struct {
    float height, share;
} leniencies[] = {{1.3f, 0.38f}, {2, 0.3f}, {3, 0.15f}, {4.5f, 0.02f}, {7, 0.02f}};
static const float least_running_duty = 0.14f;
static const float least_walking_duty = 0.45f;
static const float fastest_walk =
    0.7f; /* laps a second, for the standard leg: a loop with no name for its gait that is slower walks */
static const float shortest_stance = 0.04f; /* seconds */
static const float shortest_swing = 0.16f;
static const float least_upright = 0.4f; /* the height of the hips' up */
static const float least_lift = 0.01f;   /* leg lengths */
/* For the standard leg, in metres a second: a slower loop goes nowhere. */
static const float least_speed = 0.1f;
static const float squared_up =
    0.14f; /* radians from a quarter turn, within which it was meant to go along it */
static const float off_centre = 0.35f; /* leg lengths: a pelvis further from the origin was not meant to be */

typedef struct tread {
    amble_vec3 belt; /* the velocity at which it would be still */
    float height;    /* over its lowest, where 1 is the top of what is low */
} tread;

static amble_vec3 lap_of(const amb_take *take) {
    return vec3_flat(vec3_sub(take->poses[take->count - 1].pelvis, take->poses[0].pelvis));
}

amble_vec3 amb_take_make_loop(amb_take *take) {
    amble_vec3 lap = lap_of(take);
    amble_vec3 mean = VEC3_ZERO;
    for (int32_t frame = 0; frame < take->count; frame++) {
        amble_vec3 *pelvis = &take->poses[frame].pelvis;
        *pelvis = vec3_add_scaled(*pelvis, lap, -(float)frame / (float)(take->count - 1));
        mean = vec3_add_scaled(mean, vec3_flat(*pelvis), 1 / (float)take->count);
    }
    for (int32_t frame = 0; vec3_length(mean) > off_centre * take->build.leg && frame < take->count;
         frame++) {
        take->poses[frame].pelvis = vec3_sub(take->poses[frame].pelvis, mean);
    }
    take->flags |= AMB_CLIP_LOOP;
    take->closes = false;
    if (take->count > 2) {
        take->count--;
        amb_loop_close(take, &take->poses[take->count]);
    }
    return lap;
}

/* The frames of a lap: all of a loop's, or all but the last of a take that closes. */
static int32_t lap_frames(const amb_take *take) {
    return take->count - take->closes;
}

/* Returns the foot's lift, in leg lengths. */
static float trace_foot(const amb_take *take, int32_t side, tread *treads) {
    const amb_sole *sole = &take->build.sole;
    int32_t count = lap_frames(take);
    amble_vec3 lap = take->closes ? lap_of(take) : VEC3_ZERO;
    float lowest = INFINITY;
    float highest = -INFINITY;
    for (int32_t frame = 0; frame < count; frame++) {
        amb_foot feet[3];
        for (int32_t i = 0; i < 3; i++) {
            int32_t at = (frame + i - 1 + count) % count;
            feet[i] = amb_leg_foot(&take->build, &take->poses[at], side);
            feet[i].ankle = vec3_add_scaled(feet[i].ankle, lap, -(float)at / (float)count);
        }
        amble_vec3 moved = vec3_sub(amb_foot_print(sole, &feet[2]), amb_foot_print(sole, &feet[0]));
        float height = amb_foot_print(sole, &feet[1]).y + sole->toes * amb_toe_rise(feet[1].pitch);
        treads[frame] = (tread){vec3_scale(vec3_flat(moved), -take->rate / 2), height};
        lowest = amb_min(lowest, height);
        highest = amb_max(highest, height);
    }
    /* A sole that is pushed through the floor says nothing of where the floor is. */
    lowest = lowest < 0 && highest > most_low * take->build.leg ? 0 : lowest;
    float lift = (highest - lowest) / take->build.leg;
    for (int32_t frame = 0; frame < count; frame++) {
        treads[frame].height = (treads[frame].height - lowest) /
                               (amb_clamp(low_share * lift, least_low, most_low) * take->build.leg);
    }
    return lift;
}

/* The velocity of a low foot that is nearest to all the others. A foot that skims the floor as it swings is
 * low too, but for less of the time. */
static amble_vec3 usual_belt(const tread *treads, int32_t count) {
    amble_vec3 usual = VEC3_ZERO;
    float least = INFINITY;
    for (int32_t i = 0; i < count; i += 1 + count / 500) {
        float sum = 0;
        for (int32_t j = 0; treads[i].height < 1 && j < count; j++) {
            sum += treads[j].height < 1 ? vec3_distance(treads[i].belt, treads[j].belt) : 0;
        }
        usual = treads[i].height < 1 && sum < least ? treads[i].belt : usual;
        least = treads[i].height < 1 ? amb_min(sum, least) : least;
    }
    return usual;
}

/* Flips each run of a foot's contact that is shorter than some seconds, and returns how many are left. */
static int32_t drop_short_runs(amb_take *take, int32_t side, uint8_t down, float seconds) {
    int32_t count = lap_frames(take);
    int32_t runs = 0;
    for (int32_t first = 0; first < count; first++) {
        int32_t length = 0;
        while (take->down[(first + count - 1) % count][side] != down &&
               take->down[(first + length) % count][side] == down) {
            length++;
        }
        bool dropped = (float)length < seconds * take->rate;
        for (int32_t i = 0; dropped && i < length; i++) {
            take->down[(first + i) % count][side] = !down;
        }
        runs += !dropped && length > 0;
    }
    return runs;
}

/* Returns the share of the lap for which a foot is down, or 0 if they are not down by turns. */
static float find_contacts(amb_take *take, const tread *treads, amble_vec3 usual, size_t leniency,
                           amble_vec3 *velocity) {
    int32_t count = lap_frames(take);
    float pace = amb_pace_of(&take->build);
    amble_vec3 sum = VEC3_ZERO;
    int32_t downs = 0;
    int32_t together = 0;
    int32_t stances[AMB_SIDES];
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        const tread *own = treads + (ptrdiff_t)side * count;
        for (int32_t frame = 0; frame < count; frame++) {
            float along = vec3_dot(own[frame].belt, vec3_direction(usual, VEC3_ZERO));
            take->down[frame][side] = own[frame].height < leniencies[leniency].height &&
                                      along >= leniencies[leniency].share * vec3_length(usual);
        }
        drop_short_runs(take, side, AMB_FOOT_UP, shortest_swing * pace);
        stances[side] = drop_short_runs(take, side, AMB_FOOT_DOWN, shortest_stance * pace);
        for (int32_t frame = 0; frame < count; frame++) {
            sum = take->down[frame][side] ? vec3_add(sum, own[frame].belt) : sum;
            downs += take->down[frame][side];
            together += side == AMB_RIGHT && take->down[frame][AMB_LEFT] && take->down[frame][AMB_RIGHT];
        }
    }
    *velocity = vec3_scale(sum, 1 / (float)amb_max_int(downs, 1));
    bool by_turns = stances[AMB_LEFT] > 0 && stances[AMB_LEFT] == stances[AMB_RIGHT] && 3 * together < downs;
    return by_turns ? (float)downs / (float)(AMB_SIDES * count) : 0;
}

static bool means_to_walk(const amb_take *take, amble_vec3 velocity) {
    int32_t gait = take->hints.gait != AMBLE_FIND ? take->hints.gait : amb_read_words(take->name).gait;
    float strides = take->rate / (float)lap_frames(take) * amb_pace_of(&take->build);
    return gait != AMBLE_FIND ? gait == AMBLE_GAIT_WALK
                              : vec3_length(velocity) < AMB_RUNNING_SPEED * amb_pace_of(&take->build) ||
                                    strides < fastest_walk;
}

bool amb_take_read_feet(amble_bake *bake, amb_take *take, amb_treadmill *read) {
    if (amb_take_creature(take)) {
        return amb_creature_read_feet(bake, take, read);
    }
    int32_t count = lap_frames(take);
    tread *treads = amb_allocate(&bake->arena, AMB_SIDES * (size_t)count, sizeof *treads);
    if (!treads) {
        return false;
    }
    float lift = amb_min(trace_foot(take, AMB_LEFT, treads), trace_foot(take, AMB_RIGHT, treads + count));
    amble_vec3 usual = usual_belt(treads, AMB_SIDES * count);
    float enough = means_to_walk(take, usual) ? least_walking_duty : least_running_duty;
    size_t best = 0;
    float most = 0;
    for (size_t leniency = 0; leniency < sizeof leniencies / sizeof *leniencies && most < enough;
         leniency++) {
        float duty = find_contacts(take, treads, usual, leniency, &read->velocity);
        best = duty > most ? leniency : best;
        most = amb_max(duty, most);
    }
    find_contacts(take, treads, usual, best, &read->velocity);
    amb_free(&bake->arena, treads);
    /* A body that crawls or swims does not go by its soles. */
    bool upright = quat_rotate(take->poses[0].rotations[AMBLE_ROLE_HIPS], VEC3_Y).y > least_upright;
    read->steps = upright && lift > least_lift && most > 0 &&
                  vec3_length(read->velocity) > least_speed * amb_pace_of(&take->build);
    return true;
}

/* Puts more frames on the curve through a loop's own. */
static bool refine(amble_bake *bake, amb_take *loop) {
    int32_t count = loop->count;
    int32_t times = (int32_t)((finest_rate - 0.5f) / loop->rate) + 1;
    amb_pose *points = amb_allocate(&bake->arena, (size_t)count, sizeof *points);
    amb_kernel spline = amb_kernel_spline();
    if (points) {
        amb_take_filter(loop, &spline, points);
    }
    if (!points || !amb_take_resize(bake, loop, count * times)) {
        return false;
    }
    loop->rate *= (float)times;
    for (int32_t frame = 0; frame < loop->count; frame++) {
        float weights[4];
        amb_spline_weights((float)(frame % times) / (float)times, weights);
        float *sum = (float *)&loop->poses[frame];
        for (int32_t tap = 0; tap < 4; tap++) {
            const float *point = (const float *)&points[(frame / times + tap - 1 + count) % count];
            for (size_t i = 0; i < AMB_POSE_FLOATS; i++) {
                sum[i] += weights[tap] * point[i];
            }
        }
        amb_pose_mix(&loop->poses[frame], &loop->poses[frame], 0); /* to unit length */
    }
    amb_free(&bake->arena, points);
    return true;
}

static amble_vec3 with_hints(amble_vec3 velocity, const amb_hints *hints) {
    float direction = vec3_heading(velocity);
    int32_t quarter = amb_round(direction / (AMB_PI / 2));
    direction =
        fabsf(direction - (float)quarter * AMB_PI / 2) < squared_up ? (float)quarter * AMB_PI / 2 : direction;
    float speed = (hints->speed == AMBLE_UNSET ? vec3_length(velocity) : hints->speed) * hints->travel_scale;
    return vec3_yaw((amble_vec3){0, 0, speed},
                    amb_sincos(hints->angle == AMBLE_UNSET ? direction : hints->angle));
}

bool amb_take_make_gait(amble_bake *bake, amb_take *take) {
    amble_vec3 lap = amb_take_make_loop(take);
    amb_treadmill feet;
    if (!refine(bake, take) || !amb_take_read_feet(bake, take, &feet)) {
        return false;
    }
    float least = least_speed * amb_pace_of(&take->build);
    amble_vec3 velocity = vec3_scale(lap, take->rate / (float)take->count);
    velocity = vec3_length(velocity) > least ? velocity : feet.steps ? feet.velocity : VEC3_ZERO;
    velocity = with_hints(velocity, &take->hints);
    for (int32_t frame = 0; frame < take->count; frame++) {
        take->travel[frame] = vec3_length(velocity) > least ? velocity : VEC3_ZERO;
        for (size_t side = 0; !feet.steps && side < AMB_SIDES; side++) {
            take->down[frame][side] = AMB_FOOT_UP;
        }
    }
    return !feet.steps || amb_loop_ground(bake, take);
}
