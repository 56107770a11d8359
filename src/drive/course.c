/* Predicts the way ahead: the velocity and the facing each close on their goal by a fixed share a second. */
#include "drive/drive.h"

/* Seconds, at a responsiveness of 0 and of 1. Shorter asks for sharper takes. */
static const float laziest_lag = 0.5f;
static const float keenest_lag = 0.1f;
/* Seconds more for each metre a second of change: legs can only push so hard. */
static const float lag_of_change = 0.032f;
/* And for each radian that a standing body must turn before it can push. */
static const float lag_of_turn = 0.13f;
static const float facing_lag_share = 2.6f;

float amb_velocity_lag(const amble_tuning *tuning, float change) {
    float lazy = 1 - tuning->responsiveness;
    return amb_lerp(keenest_lag, laziest_lag, lazy * lazy) + lag_of_change * change;
}

float amb_facing_lag(const amble_tuning *tuning) {
    return facing_lag_share * amb_velocity_lag(tuning, 0);
}

static float leg_seconds(const amb_cast *cast) {
    return AMB_PATH_LEG_SECONDS * amb_pace_of(cast->build);
}

static float lag_of(const amb_drive *drive, const amb_context *context) {
    amble_vec3 velocity = vec3_flat(drive->travel);
    float turn = amb_follows_place(context->tuning) ? 0 : fabsf(amb_wrap(drive->goal.yaw - drive->yaw));
    return amb_velocity_lag(context->tuning, vec3_distance(velocity, drive->goal.velocity)) +
           lag_of_turn * turn / (1 + vec3_dot(velocity, velocity));
}

amb_course amb_course_predict(const amb_drive *drive, const amb_context *context) {
    const amb_intent *intent = &drive->intent;
    amb_course course = intent->course;
    if (intent->has_course) {
        /* The game's facings are the chest's, and the search wants the legs'. */
        float twist = drive->goal.aims ? amb_wrap(intent->facing - drive->goal.yaw) : 0;
        for (size_t leg = 0; leg < AMB_PATH_LEGS; leg++) {
            course.facings[leg] -= twist;
        }
        return course;
    }
    float seconds = leg_seconds(context->cast);
    float lag = lag_of(drive, context);
    float velocity_left = amb_exp(-seconds / lag);
    float facing_left = amb_exp(-seconds / amb_facing_lag(context->tuning));
    amble_vec3 excess = vec3_sub(vec3_flat(drive->travel), drive->goal.velocity);
    float turn = amb_wrap(drive->goal.yaw - drive->yaw);
    for (size_t leg = 0; leg < AMB_PATH_LEGS; leg++) {
        course.velocities[leg] =
            vec3_add_scaled(drive->goal.velocity, excess, (1 - velocity_left) * lag / seconds);
        excess = vec3_scale(excess, velocity_left);
        turn *= facing_left;
        course.facings[leg] = drive->goal.yaw - turn;
    }
    return course;
}

void amb_course_age(amb_intent *intent, const amb_cast *cast) {
    amb_course *course = &intent->course;
    float share = amb_min(AMB_TICK / leg_seconds(cast), 1);
    for (size_t leg = 0; leg + 1 < AMB_PATH_LEGS; leg++) {
        course->velocities[leg] = vec3_approach(course->velocities[leg], course->velocities[leg + 1], share);
        course->facings[leg] = amb_approach(course->facings[leg], course->facings[leg + 1], share);
    }
}

amble_vec3 amb_course_ahead(const amb_drive *drive, const amb_context *context, float seconds,
                            float *facing) {
    const amb_intent *intent = &drive->intent;
    *facing = drive->yaw + drive->twist.value;
    if (intent->has_course) {
        float span = leg_seconds(context->cast);
        amble_vec3 ahead = vec3_scale(intent->velocity, amb_max(seconds - AMB_PATH_LEGS * span, 0));
        for (size_t leg = 0; leg < AMB_PATH_LEGS; leg++) {
            float within = amb_clamp(seconds - (float)leg * span, 0, span);
            ahead = vec3_add_scaled(ahead, intent->course.velocities[leg], within);
            *facing += amb_wrap(intent->course.facings[leg] - *facing) * within / span;
        }
        return ahead;
    }
    float lag = lag_of(drive, context);
    float wanted = intent->keeps_facing ? intent->facing : drive->goal.yaw;
    *facing += amb_wrap(wanted - *facing) * (1 - amb_exp(-seconds / amb_facing_lag(context->tuning)));
    amble_vec3 excess = vec3_sub(vec3_flat(drive->travel), drive->goal.velocity);
    float pushing =
        0;          /* seconds for which the selector pushes its hardest, before the gap closes by shares */
    float left = 1; /* of the excess, by then */
    if (context->cast->driver == AMBLE_DRIVER_CLIPS && !amb_follows_place(context->tuning)) {
        float whole = vec3_length(excess) /
                      amb_select_most_push(drive, context, vec3_flat(drive->travel), vec3_scale(excess, -1));
        pushing = amb_clamp(whole - lag, 0, seconds);
        left = pushing > 0 ? 1 - pushing / whole : 1;
    }
    return vec3_add_scaled(vec3_scale(drive->goal.velocity, seconds), excess,
                           pushing * (1 + left) / 2 + left * lag * (1 - amb_exp((pushing - seconds) / lag)));
}
