/* Fits what plays to what was asked. A clip is never quite the speed or the direction wanted, so it is played
 * faster or slower, its stride is scaled, and it is steered. */
#include "drive/drive.h"

/* Seconds in which each fit comes to its goal. Shorter obeys sooner and shows more. */
static const float steering_arrival = 0.12f;
static const float twist_arrival = 0.3f;
static const float twist_slack = 0.25f; /* radians: less keeps a facing more tightly, and jolts the arms */
static const float lean_arrival = 0.3f;
static const float stoop_arrival = 0.6f;

static const float slowest_rate = 0.4f;
/* A walker's legs and a runner's reach no further; what a style asks beyond is made up by the rate. The one
 * gives way to the other between these plain metres a second, for the standard leg. */
static const float longest_walked = 1.6f, longest_run = 1.2f;
static const float walking_speed = 1.5f, running_speed = 3;
/* A body that hurries plays faster, on a stride that may be this short. */
static const float hurried_stride = 0.72f;
/* In the air, with no clip for it, the stride hangs at this share of its rate. */
static const float floating_rate = 0.3f;

/* A brisk body plays this share faster, for each degree of that, while it is slower than this many metres a
 * second. */
static const float brisk_share = 0.22f;
static const float brisk_speed = 0.7f;

/* Radians of lean for each sideways metre a second squared that steering adds: the trunk's part of it. */
static const float lean_of_steering = 0.04f;
/* Radians that the trunk leans forward for each unit of rise over run, and for each metre a second squared
 * that the selector gains or loses. */
static const float stoop_of_climb = 0.42f;
static const float stoop_of_gaining = 0.045f;
static const float stoop_of_braking = 0.028f;

void amb_hand_over(amb_drive *drive, const amb_cast *cast, amb_cursor to, float seconds) {
    amble_vec3 change =
        vec3_sub(amb_cursor_travel(cast, drive->playback.cursor), amb_cursor_travel(cast, to));
    drive->leftover = vec3_add(drive->leftover, change);
    amb_playback_hand_over(&drive->playback, to, drive->fade > 0 ? drive->fade : seconds);
    drive->fade = 0;
}

static float longest_styled(const amb_drive *drive, const amb_cast *cast) {
    float speed =
        vec3_length(amb_style_plain(&drive->style, vec3_flat(drive->travel))) / amb_pace_of(cast->build);
    return amb_lerp(longest_walked, longest_run, amb_smoothstep(walking_speed, running_speed, speed));
}

/* People change speed about equally by cadence and by stride; but they start, stop and turn by quick, short
 * steps. */
void amb_fit_speed(amb_drive *drive, const amb_context *context, amb_cursor loop, float scale,
                   float arrival) {
    const amble_warp_limits *limits = &context->tuning->warp;
    scale = amb_clamp(scale, slowest_rate * limits->shortest_stride, AMB_RATE_RANGE * limits->longest_stride);
    amb_spring_advance(&drive->scale, scale, arrival, AMB_TICK);
    scale = amb_max(drive->scale.value, 0.02f);
    float even = amb_clamp(sqrtf(scale), 1 / AMB_RATE_RANGE, AMB_RATE_RANGE);
    float hurried = amb_clamp(scale / hurried_stride, even, AMB_RATE_RANGE);
    float stride = scale / amb_lerp(even, hurried, amb_clamp(drive->hurry.value, 0, 1));
    stride = amb_clamp(stride, limits->shortest_stride, limits->longest_stride);
    const amb_style *style = &drive->style;
    float styled = amb_style_shown(style, style->stride);
    stride = styled > 1 ? amb_min(stride * styled, amb_max(stride, longest_styled(drive, context->cast)))
                        : stride * styled;
    float shortening = amb_outlook_stride(drive, context->cast, loop, stride) * context->tuning->step.stride;
    shortening *= drive->feat.phase == AMB_FEAT_APPROACHING ? drive->feat.hastening : 1;
    bool fitted = context->tuning->mover != AMBLE_MOVER_MOTION;
    amb_spring_advance(&drive->shortening, fitted ? amb_clamp(shortening, 0.25f, 2) : 1, AMB_SCALE_ARRIVAL,
                       AMB_TICK);
    stride *= amb_max(drive->shortening.value, 0.2f);
    stride = context->cast->creature ? 1 : stride; /* its legs are not warped */
    amb_spring_advance(&drive->afloat, drive->airborne,
                       drive->airborne ? AMB_SCALE_ARRIVAL : steering_arrival, AMB_TICK);
    drive->scale.value = scale;
    drive->stride = (amb_spring){stride, (stride - drive->stride.value) / AMB_TICK};
    amb_cursor *cursor = &drive->playback.cursor;
    float natural = amb_cursor_is_mixed(cursor) ? amb_cursor_stride(context->cast, *cursor).rate
                                                : amb_natural_rate(context->cast, cursor->slot);
    cursor->rate = scale * amb_style_shown(style, style->tempo) * styled / stride *
                   amb_lerp(1, floating_rate, amb_min(drive->afloat.value, 1)) * natural;
    bool brisk = drive->intent.brisk && drive->goal.gait == AMBLE_GAIT_STAND &&
                 vec3_length(vec3_flat(drive->travel)) < brisk_speed;
    amb_spring_advance(&drive->briskness, brisk ? brisk_share * drive->intent.brisk : 0, steering_arrival,
                       AMB_TICK);
    cursor->rate *= 1 + amb_max(drive->briskness.value, 0);
}

void amb_fit_nothing(amb_drive *drive, float stride) {
    amb_spring_advance(&drive->stride, stride, steering_arrival, AMB_TICK);
    drive->stride.value = amb_max(drive->stride.value, 0.02f);
    /* So that a driver takes the stride over as it is. */
    drive->scale = drive->shortening = (amb_spring){1, 0};
    drive->shortening.value = drive->stride.value / amb_style_shown(&drive->style, drive->style.stride);
    drive->hurry = drive->afloat = (amb_spring){0};
}

void amb_fit_steering(amb_drive *drive, float steering, float leaning) {
    amb_spring_advance(&drive->steering, steering, steering_arrival, AMB_TICK);
    float forward = vec3_unyaw(drive->performed, amb_sincos(drive->yaw)).z;
    amb_spring_advance(&drive->lean, lean_of_steering * drive->steering.value * forward * leaning,
                       lean_arrival, AMB_TICK);
}

void amb_fit_twist(amb_drive *drive, const amb_context *context, float ahead) {
    bool leads = drive->selector.selection == AMB_SELECTING_LOOPS;
    float facing = drive->intent.keeps_facing ? drive->intent.facing : drive->goal.yaw;
    float wanted = 0;
    if ((drive->intent.keeps_facing || leads) && !context->cast->creature) {
        float steady = amb_wrap(facing - drive->goal.yaw);
        float least = amb_min(amb_min(steady, drive->twist.value), -ahead);
        float most = amb_max(amb_max(steady, drive->twist.value), ahead);
        float limit = context->tuning->warp.orientation;
        wanted = amb_clamp(amb_clamp(amb_wrap(facing - drive->yaw), least, most), -limit, limit);
    }
    if (drive->intent.keeps_facing) {
        /* The legs turn under a chest that stays, rather than swing it along. That eases off as the twist
         * gets there. */
        float left = wanted - drive->twist.value;
        float undone = -drive->travel.y;
        drive->untwisting = left * undone > 0 ? undone * amb_min(fabsf(left) / twist_slack, 1) : 0;
        drive->twist.value += drive->untwisting * AMB_TICK;
    }
    amb_spring_advance(&drive->twist, wanted, twist_arrival, AMB_TICK);
}

void amb_fit_stoop(amb_drive *drive) {
    float grade = amb_clamp(drive->outlook.grade, -1, 1);
    amb_spring_advance(&drive->grade, grade, stoop_arrival, AMB_TICK);
    float forward =
        grade > 0 ? vec3_unyaw(vec3_direction(vec3_flat(drive->travel), VEC3_ZERO), amb_sincos(drive->yaw)).z
                  : 0;
    float gaining = drive->selector.selection == AMB_SELECTING_LOOPS ? drive->selector.gaining : 0;
    amb_spring_advance(&drive->stoop,
                       forward * amb_max(grade, 0) * stoop_of_climb +
                           gaining * (gaining > 0 ? stoop_of_gaining : stoop_of_braking),
                       drive->selector.selection == AMB_SELECTING_NOTHING || grade != 0 ? stoop_arrival
                                                                                        : lean_arrival,
                       AMB_TICK);
}
