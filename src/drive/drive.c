/* One tick of the takes driver, and the fitting of a take to what was asked: capture is never quite the
 * speed or the direction wanted, so it is played faster or slower, its stride is scaled, and it is steered.
 */
#include "drive/drive.h"

#include "base/hash.h"
#include "rig/rig.h"

/* Seconds in which each fit comes to its goal. Shorter obeys sooner and shows more. */
static const float scale_arrival = 0.3f;
static const float steering_arrival = 0.12f;
static const float twist_arrival = 0.3f;
static const float lean_arrival = 0.3f;
static const float leftover_lag = 0.14f;

/* A take that starts, turns or stops may be scaled this much either side of the steady gait's scale. */
static const float scale_range = 1.4f;
/* Metres a second of path, below which comparing two paths' lengths says little. */
static const float vague_path = 0.8f;
static const float slowest_rate = 0.4f;
/* A body far from its goal hurries: it plays faster, on a stride that may be this short. How much it
 * hurries, for each metre a second or radian at full responsiveness, trades poise for promptness. */
static const float hurry_of_miss = 1.5f;
static const float hurried_stride = 0.72f;

/* In the air the stride hangs, at this share of its rate, and the velocity closes on the goal with this lag.
 */
static const float floating_rate = 0.3f;
static const float floating_lag = 1.2f;
/* Radians that the trunk leans forward for each unit of rise over run. */
static const float stoop_of_climb = 0.42f;

static const float stoop_arrival = 0.6f; /* seconds */

/* Radians a second of steering for each radian off, at a responsiveness of 0 and of 1. */
static const float laziest_steering = 2;
static const float keenest_steering = 3.15f;
/* The most steering, in radians a second: on planted feet, under way, and as sideways metres a second
 * squared. */
static const float standing_steering = 0.7f;
static const float moving_steering = 2.6f;
static const float steering_grip = 6.2f;
/* A body that the game moves has no time for a performed turn, and is steered this much harder. */
static const float following_steering = 2;
/* Radians of lean for each sideways metre a second squared that steering adds: the trunk's part of it. */
static const float lean_of_steering = 0.04f;

static const float leading_twist = 0.35f; /* radians */
/* Radians between a take's way of travel and the course's, each from its own facing. Within the first it is
 * steered by where it goes; beyond the second it is another kind of step, and is steered by how it faces. */
static const float same_way = 0.5f;
static const float other_way = 1.1f;

/* Shares of the asked speed, and radians, at which the reported state changes. */
static const float started_share = 0.75f;
static const float turn_begins = 0.7f;
static const float turn_ends = 0.3f;
static const float stopped_speed = 0.15f;

enum { CROWD_TICKS = 3 };

void amb_drive_start(amb_drive *drive, const amb_cast *cast, float facing, uint32_t seed) {
    uint64_t chance = amb_hash(0, &seed, sizeof seed);
    *drive = (amb_drive){.intent.facing = facing,
                         .yaw = facing,
                         .scale.value = 1,
                         .stride.value = 1,
                         .shortening.value = 1,
                         .goal.loop = AMB_CURSOR_STILL,
                         .turn_in_crowd = (uint8_t)(chance % CROWD_TICKS)};
    amble_tuning tuning = {0};
    drive->goal = amb_goal_choose(drive, &(amb_context){.cast = cast, .tuning = &tuning});
    amb_cursor idle = drive->goal.loop;
    const amb_clip *clip = amb_cursor_clip(cast, idle);
    if (clip) {
        idle.frame = (float)((chance >> 32U) % (uint64_t)clip->frame_count);
        idle.flags = amb_rig_stance(cast->rig) ? AMB_CURSOR_OWN_STANCE : 0;
    }
    drive->playback.cursor = idle;
}

void amb_drive_turn(amb_drive *drive, float radians) {
    amb_angle turn = amb_sincos(radians);
    drive->yaw = amb_wrap(drive->yaw + radians);
    drive->travel = vec3_yaw(drive->travel, turn);
    drive->performed = vec3_yaw(drive->performed, turn);
    drive->acceleration = vec3_yaw(drive->acceleration, turn);
}

static float wanted_scale(const amb_drive *drive, const amb_course *course, const amb_path *path) {
    float steady = drive->goal.scale;
    float wanted = vague_path * steady;
    float performed = vague_path;
    for (size_t leg = 0; leg < AMB_PATH_LEGS; leg++) {
        wanted += vec3_length(course->velocities[leg]);
        performed += vec3_length(path->velocities[leg]);
    }
    return amb_clamp(wanted / performed, steady / scale_range, steady * scale_range);
}

/* From 0 to 1, as the body is further from its goal. */
static float wanted_hurry(const amb_drive *drive, const amb_context *context) {
    float miss =
        vec3_distance(vec3_flat(drive->travel), drive->goal.velocity) / amb_pace_of(context->cast->build);
    float turn = fabsf(amb_wrap(drive->goal.yaw - drive->yaw));
    return amb_smoothstep(0.15f, 1, (miss + turn) * hurry_of_miss * context->tuning->responsiveness);
}

/* People change speed about equally by cadence and by stride; but they start, stop and turn by quick, short
 * steps. */
static void fit_speed(amb_drive *drive, const amb_context *context, float wanted) {
    const amble_warp_limits *limits = &context->tuning->warp;
    wanted =
        amb_clamp(wanted, slowest_rate * limits->shortest_stride, AMB_RATE_RANGE * limits->longest_stride);
    amb_spring_advance(&drive->scale, wanted, scale_arrival, AMB_TICK);
    float scale = amb_max(drive->scale.value, 0.02f);
    float even = amb_clamp(sqrtf(scale), 1 / AMB_RATE_RANGE, AMB_RATE_RANGE);
    float hurried = amb_clamp(scale / hurried_stride, even, AMB_RATE_RANGE);
    float stride = scale / amb_lerp(even, hurried, amb_clamp(drive->hurry.value, 0, 1));
    stride = amb_clamp(stride, limits->shortest_stride, limits->longest_stride);
    float shortening = amb_outlook_stride(drive, context->cast, stride) * context->tuning->step.stride;
    bool fitted = context->tuning->mover != AMBLE_MOVER_MOTION;
    amb_spring_advance(&drive->shortening, fitted ? amb_clamp(shortening, 0.25f, 2) : 1, scale_arrival,
                       AMB_TICK);
    stride *= amb_max(drive->shortening.value, 0.2f);
    amb_spring_advance(&drive->afloat, drive->airborne, drive->airborne ? scale_arrival : steering_arrival,
                       AMB_TICK);
    drive->scale.value = scale;
    drive->stride = (amb_spring){stride, (stride - drive->stride.value) / AMB_TICK};
    drive->playback.cursor.rate = scale / stride *
                                  amb_lerp(1, floating_rate, amb_min(drive->afloat.value, 1)) *
                                  amb_natural_rate(context->cast, drive->playback.cursor.slot);
}

/* Radians from where the take is going to where the course goes; at a stand, from facing to facing. */
static float steering_error(const amb_drive *drive, const amb_course *course, const amb_path *path) {
    const size_t last = AMB_PATH_LEGS - 1;
    amble_vec3 theirs = vec3_lerp(path->velocities[last - 1], path->velocities[last], 0.5f);
    amble_vec3 ours = vec3_lerp(course->velocities[last - 1], course->velocities[last], 0.5f);
    if (drive->intent.has_course) {
        /* The game's path is places to pass through, so all of the way to its end counts. */
        theirs = vec3_lerp(theirs, path->velocities[0], 1.0f / 3);
        ours = vec3_lerp(ours, course->velocities[0], 1.0f / 3);
    }
    ours = vec3_unyaw(ours, amb_sincos(drive->yaw));
    float by_travel = amb_atan2(vec3_cross(theirs, ours).y, vec3_dot(theirs, ours));
    float by_facing = amb_wrap(course->facings[last] - drive->yaw -
                               amb_atan2(path->facings[last].sine, path->facings[last].cosine));
    float travelling =
        drive->goal.gait == AMBLE_GAIT_STAND ? 0 : amb_smoothstep(0.1f, 0.3f, vec3_length(theirs));
    float apart = amb_wrap(by_travel - by_facing);
    return drive->goal.aims
               ? by_facing + apart * travelling * amb_smoothstep(other_way, same_way, fabsf(apart))
               : 0;
}

static void steer(amb_drive *drive, const amb_context *context, float error) {
    float speed = vec3_length(vec3_flat(drive->performed));
    float stepping = amb_min(speed / 0.5f + fabsf(drive->performed.y), 1);
    float most =
        amb_min(amb_lerp(standing_steering, moving_steering, stepping), steering_grip / amb_max(speed, 1));
    float gain = amb_lerp(laziest_steering, keenest_steering, context->tuning->responsiveness);
    float harder = amb_follows_place(context->tuning) ? following_steering : 1;
    amb_spring_advance(&drive->steering, harder * amb_clamp(error * gain, -most, most), steering_arrival,
                       AMB_TICK);
    float forward = vec3_unyaw(drive->performed, amb_sincos(drive->yaw)).z;
    amb_spring_advance(&drive->lean, lean_of_steering * drive->steering.value * forward / harder,
                       lean_arrival, AMB_TICK);
}

/* The chest keeps the facing asked while the legs turn away from it, and leads them a little into a turn. */
static void fit_twist(amb_drive *drive, const amb_context *context) {
    float wanted = 0;
    if (drive->intent.keeps_facing) {
        float steady = amb_wrap(drive->intent.facing - drive->goal.yaw);
        float least = amb_min(amb_min(steady, drive->twist.value), -leading_twist);
        float most = amb_max(amb_max(steady, drive->twist.value), leading_twist);
        float limit = context->tuning->warp.orientation;
        wanted =
            amb_clamp(amb_clamp(amb_wrap(drive->intent.facing - drive->yaw), least, most), -limit, limit);
    }
    amb_spring_advance(&drive->twist, wanted, twist_arrival, AMB_TICK);
}

static void fit_stoop(amb_drive *drive) {
    float grade = amb_clamp(drive->outlook.grade, -1, 1);
    amb_spring_advance(&drive->grade, grade, stoop_arrival, AMB_TICK);
    float forward = vec3_unyaw(vec3_direction(vec3_flat(drive->travel), VEC3_ZERO), amb_sincos(drive->yaw)).z;
    amb_spring_advance(&drive->stoop, forward * amb_max(grade, 0) * stoop_of_climb, stoop_arrival, AMB_TICK);
}

static void travel(amb_drive *drive, const amb_context *context) {
    const amb_cast *cast = context->cast;
    amb_cursor middle = amb_cursor_after(cast, drive->playback.cursor, AMB_TICK / 2);
    amble_vec3 own = amb_cursor_footwork(cast, middle).travel;
    drive->leftover = vec3_approach(drive->leftover, VEC3_ZERO, amb_closing(leftover_lag, AMB_TICK));
    if (drive->airborne) {
        /* No foot pushes, so all that the clip does not give is left over, for the landing to take up. */
        amble_vec3 kept = vec3_approach(vec3_flat(drive->travel), drive->goal.velocity,
                                        amb_closing(floating_lag, AMB_TICK));
        kept = vec3_scale(vec3_unyaw(kept, amb_sincos(drive->yaw + drive->travel.y * AMB_TICK / 2)),
                          1 / drive->stride.value);
        drive->leftover = (amble_vec3){kept.x - own.x, drive->leftover.y, kept.z - own.z};
    }
    amble_vec3 blended = vec3_add(own, drive->leftover);
    float turning = blended.y + drive->steering.value;
    amb_angle yaw = amb_sincos(drive->yaw + turning * AMB_TICK / 2);
    amble_vec3 velocity = vec3_yaw(vec3_scale(vec3_flat(blended), drive->stride.value), yaw);
    bool travels =
        (amb_slot_parts(cast, AMB_SLOT_SHARED) | amb_slot_parts(cast, AMB_SLOT_OWN)) >> AMBLE_GAIT_WALK;
    if (amb_follows_place(context->tuning)) {
        velocity = amb_leash_follow(drive, context, velocity);
    } else if (!travels) {
        velocity = vec3_approach(vec3_flat(drive->travel), drive->goal.velocity,
                                 amb_closing(amb_velocity_lag(context->tuning, 0), AMB_TICK));
    }
    drive->performed = vec3_yaw(vec3_scale(vec3_flat(own), drive->stride.value), yaw);
    drive->performed.y = own.y;
    drive->travel = (amble_vec3){velocity.x, turning, velocity.z};
    drive->yaw = amb_wrap(drive->yaw + turning * AMB_TICK);
}

static amble_state state_of(const amb_drive *drive, bool steered) {
    const amb_goal *goal = &drive->goal;
    amble_state was = (amble_state)drive->state;
    bool at_rest = was == AMBLE_STATE_IDLE || was == AMBLE_STATE_SPIN;
    float speed = vec3_length(vec3_flat(drive->travel));
    bool turning = steered || fabsf(drive->travel.y) > turn_ends;
    float turn = turning ? fabsf(amb_wrap(goal->yaw - drive->yaw)) : 0;
    if (drive->airborne) {
        return AMBLE_STATE_AIR;
    }
    if (goal->gait == AMBLE_GAIT_STAND) {
        if (!at_rest && speed > stopped_speed) {
            return AMBLE_STATE_STOP;
        }
        return turn > (was == AMBLE_STATE_SPIN ? turn_ends / 3 : turn_ends) ? AMBLE_STATE_SPIN
                                                                            : AMBLE_STATE_IDLE;
    }
    if ((at_rest || was == AMBLE_STATE_STOP || was == AMBLE_STATE_START) &&
        speed < started_share * vec3_length(goal->velocity)) {
        return AMBLE_STATE_START;
    }
    if (turn > (was == AMBLE_STATE_TURN ? turn_ends : turn_begins)) {
        return AMBLE_STATE_TURN;
    }
    float aside =
        drive->intent.keeps_facing ? fabsf(amb_wrap(vec3_heading(goal->velocity) - drive->intent.facing)) : 0;
    return aside > (was == AMBLE_STATE_STRAFE ? turn_ends : 1.5f * turn_ends) ? AMBLE_STATE_STRAFE
                                                                              : AMBLE_STATE_MOVE;
}

void amb_drive_tick(amb_drive *drive, const amb_context *context) {
    amb_outlook_tick(drive, context);
    drive->goal = amb_goal_choose(drive, context);
    amb_course course = amb_course_predict(drive, context);
    amb_match_tick(drive, context, &course);

    amb_path path = amb_cursor_path(context->cast, drive->playback.cursor);
    bool fitted = context->tuning->mover != AMBLE_MOVER_MOTION;
    amb_spring_advance(&drive->hurry, fitted ? wanted_hurry(drive, context) : 0, scale_arrival, AMB_TICK);
    fit_speed(drive, context, fitted ? wanted_scale(drive, &course, &path) : 1);
    steer(drive, context, fitted ? steering_error(drive, &course, &path) : 0);
    fit_twist(drive, context);
    fit_stoop(drive);
    travel(drive, context);

    amb_playback_advance(&drive->playback, context->cast, AMB_TICK);
    if (drive->intent.has_course) {
        amb_course_age(&drive->intent, context->cast);
    }
    drive->state = (uint8_t)state_of(drive, fitted);
}
