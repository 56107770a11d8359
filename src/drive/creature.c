/* The selector's body and loops, for a creature. Its legs are not warped, and half a trot and half a gallop
 * is no gait, so one loop plays at a time and speed is fitted by its rate. Slower than that can go, and in a
 * turn, it is mixed with the short steps that the bake made in its time, and at last with the idle. */
#include "drive/drive.h"

/* A long body is slow to change: the shares of the tuning's acceleration, braking and turning that it uses.
 */
static const float pushing_share = 0.5f;
static const float braking_share = 0.55f;
static const float turning_share = 0.25f;
static const float following_turning = 2.5f; /* times that, when it must follow its place */
static const float gentle_push = 0.3f;       /* the share of its push that it begins with, at a stand */
static const float pushing_speed = 3;        /* metres a second at which it has all, for the standard leg */
static const float grip = 4.5f;              /* sideways, in metres a second squared */
/* Radians off its goal at which it slows not at all, and to this many metres a second. A walk slows
 * by the second, so that its feet have time to step round. */
static const float easy_turn = 0.3f, hardest_turn = 2.2f, hardest_walked_turn = 1.2f;
static const float curving_speed = 0.55f;
/* Radians a second for each radian off, at a responsiveness of 0 and of 1; and the seconds that it lags by.
 */
static const float laziest_steering = 1.5f, keenest_steering = 4;
static const float steering_lag = 0.14f;
static const float following_lag = 0.05f;
static const float lean_of_turning = 0.035f; /* radians for each sideways metre a second squared */
static const float lean_arrival = 0.4f;

static const float still_speed = 0.05f; /* metres a second, under which it may set off another way */
/* A loop plays no slower than the first, and is hurried for a turn to no faster than the second. */
static const float slowest_rate = 0.72f, turning_rate = 1.3f;
/* The ratios of speed by which another loop must suit it better than the playing one, and the goal's. */
static const float playing_claim = 1.1f, goal_claim = 1.25f;
static const float scale_arrival = 0.08f;

typedef struct rung {
    amb_cursor cursor;
    float speed; /* metres a second, or radians for steps round */
} rung;

typedef struct choice {
    rung gait, shortened, round, idle;
    float slowest; /* of the gaits that go its way, but for the shortened one */
    float cost;
} choice;

static float turn_left(const amb_drive *drive) {
    return drive->goal.aims ? amb_wrap(drive->goal.yaw - drive->yaw) : 0;
}

/* Along the selector's way. It stops before it takes another. */
static float next_speed(amb_drive *drive, const amb_context *context) {
    const amble_selector *tuning = &context->tuning->selector;
    amb_selector *selector = &drive->selector;
    float pace = amb_pace_of(context->cast->build);
    float speed = vec3_length(drive->airborne ? vec3_flat(drive->travel) : selector->velocity);
    bool moves = drive->goal.gait != AMBLE_GAIT_STAND && drive->goal.loop.slot != AMB_SLOT_NONE;
    float way = moves ? amb_loop_direction(context->cast, drive->goal.loop) : selector->way;
    selector->way =
        speed < still_speed * pace || selector->selection != AMB_SELECTING_LOOPS ? way : selector->way;
    float wanted =
        fabsf(amb_wrap(way - selector->way)) < AMB_SAME_WAY ? vec3_length(drive->goal.velocity) : 0;
    if (amb_follows_place(context->tuning)) {
        selector->way = way;
        return amb_approach(speed, vec3_length(context->place_velocity),
                            amb_closing(following_lag, AMB_TICK));
    }
    wanted = amb_lerp(amb_min(wanted, curving_speed * pace), wanted,
                      amb_smoothstep(drive->goal.gait == AMBLE_GAIT_WALK ? hardest_walked_turn : hardest_turn,
                                     easy_turn, fabsf(turn_left(drive))));
    float change =
        amb_approach(speed, wanted, amb_closing(amb_velocity_lag(context->tuning, 0), AMB_TICK)) - speed;
    float share = amb_lerp(gentle_push, 1, amb_min(speed / (pushing_speed * pace), 1)) * AMB_TICK;
    return drive->airborne ? speed
                           : speed + amb_clamp(change, -braking_share * tuning->braking * share,
                                               pushing_share * tuning->acceleration * share);
}

static float wanted_turning(const amb_drive *drive, const amb_context *context, float speed) {
    const amble_tuning *tuning = context->tuning;
    float pace = amb_pace_of(context->cast->build);
    float most = amb_min(turning_share * tuning->selector.turning / pace, grip / amb_max(speed, 0.1f));
    most *= amb_follows_place(tuning) ? following_turning : 1;
    float gain = amb_lerp(laziest_steering, keenest_steering, tuning->responsiveness) / pace;
    return amb_clamp((turn_left(drive) - steering_lag * drive->travel.y) * gain, -most, most);
}

static void weigh_gait(const amb_drive *drive, rung loop, float speed, choice *best) {
    float cost = amb_max(loop.speed / amb_max(speed, 1e-3f), speed / loop.speed) /
                 (amb_same_clip(loop.cursor, drive->playback.cursor) ? playing_claim : 1) /
                 (amb_same_clip(loop.cursor, drive->goal.loop) ? goal_claim : 1);
    best->slowest = amb_min(best->slowest, loop.speed);
    if (cost < best->cost) {
        best->gait = loop;
        best->cost = cost;
    }
}

static choice choose(const amb_drive *drive, const amb_cast *cast, float speed, float turning) {
    const rung none = {AMB_CURSOR_STILL, 0};
    choice best = {none, none, none, none, INFINITY, INFINITY};
    for (amb_loops loops = {0}; amb_loops_next(cast, &loops);) {
        const amb_clip *clip = loops.clip;
        rung loop = {loops.loop, amb_max(amb_loop_speed(cast, loops.loop), 1e-3f)};
        if (amb_clip_treads(clip)) {
            loop.speed = clip->roots[clip->frame_count].y / amb_clip_seconds(clip) * loops.loop.rate;
            best.round = loop.speed * turning > 0 ? loop : best.round;
        } else if (clip->gait == AMBLE_GAIT_STAND) {
            best.idle.cursor = loops.loop;
        } else if (fabsf(amb_wrap(amb_loop_direction(cast, loops.loop) - drive->selector.way)) >
                   AMB_SAME_WAY) {
            continue;
        } else if ((clip->flags & AMB_CLIP_CUT) && fabsf(clip->direction) < AMB_SAME_WAY) {
            best.shortened = loop;
        } else {
            weigh_gait(drive, loop, speed, &best);
        }
    }
    return best;
}

static void offer(amb_mix *mix, rung loop, float weight) {
    if (loop.cursor.slot != AMB_SLOT_NONE && weight > 0.01f) {
        mix->ingredients[mix->count++] = (amb_ingredient){.cursor = loop.cursor, .weight = weight};
    }
}

/* Returns the rate at which the mix goes as asked, and takes from `turning` what it gives of that. */
static float fill_mix(const choice *chosen, float speed, float *turning, amb_mix *mix) {
    float going = chosen->gait.speed > 0 ? speed / chosen->gait.speed : 0;
    mix->count = 0;
    if (chosen->gait.speed > chosen->slowest) {
        offer(mix, chosen->gait, 1);
        return going;
    }
    float round = chosen->round.speed != 0 ? *turning / chosen->round.speed : 0;
    float rate = amb_max(amb_clamp(going + round, slowest_rate, turning_rate), going);
    going /= rate;
    round = amb_min(round / rate, 1 - going);
    *turning -= round * rate * chosen->round.speed;
    /* What the turn leaves goes to the two rungs that the speed is between. */
    float left = 1 - round;
    bool shortens = chosen->shortened.speed > 0 && chosen->shortened.speed < chosen->gait.speed;
    float share = shortens ? chosen->shortened.speed / chosen->gait.speed : 0;
    float whole = amb_max((going - share * left) / (1 - share), 0);
    float shortened = shortens ? (going - whole) / share : 0;
    offer(mix, chosen->gait, whole);
    offer(mix, chosen->shortened, shortened);
    offer(mix, chosen->round, round);
    offer(mix, chosen->idle, left - whole - shortened);
    if (mix->count == 0) {
        offer(mix, chosen->gait, 1);
    }
    return rate;
}

amb_going amb_creature_step(amb_drive *drive, const amb_context *context) {
    const amb_cast *cast = context->cast;
    float speed = next_speed(drive, context);
    float wanted = wanted_turning(drive, context, speed);
    drive->selector.velocity =
        vec3_yaw((amble_vec3){0, 0, speed}, amb_sincos(drive->yaw + drive->selector.way));
    speed /= amb_style_gain(&drive->style);
    wanted /= amb_style_gain(&drive->style);
    choice chosen = choose(drive, cast, speed, wanted);
    if (chosen.round.speed != 0 && !amb_follows_place(context->tuning)) {
        /* No sharper than its steps can go round. */
        wanted = amb_min(wanted / chosen.round.speed, turning_rate) * chosen.round.speed;
    }
    amb_mix mix;
    float rate = fill_mix(&chosen, speed, &wanted, &mix);
    amb_select_play(drive, context, &mix);

    /* The weights lag, and the rate makes that up once there is enough of a stride to go by. */
    amb_stride stride = amb_cursor_stride(cast, drive->playback.cursor);
    float natural = vec3_length(stride.travel) / stride.seconds;
    float trust = isinf(chosen.slowest) ? 0 : amb_smoothstep(0.1f, 0.3f, natural / chosen.slowest);
    rate = trust > 0 ? amb_lerp(rate, speed / natural, trust) : rate;
    amb_fit_speed(drive, context, AMB_CURSOR_STILL, context->tuning->mover == AMBLE_MOVER_MOTION ? 1 : rate,
                  scale_arrival);
    drive->steering =
        (amb_spring){amb_approach(drive->steering.value, wanted, amb_closing(steering_lag, AMB_TICK)), 0};
    amb_spring_advance(&drive->lean, lean_of_turning * amb_clamp(drive->travel.y * speed, -grip, grip),
                       lean_arrival, AMB_TICK);
    return AMB_GOING_AS_PLAYED;
}
