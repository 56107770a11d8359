/* A stagger: the body is carried off by a velocity that dies away, and the hold steps to catch it. A runner's
 * own steps are as quick as any could be, so a runner goes on with them and only stumbles. */
#include "drive/drive.h"

/* The body goes on tipping until a foot is under it, so it reaches this many times the speed that the push
 * alone gives it. */
static const float tipping = 2.0f, runners_tipping = 1.0f;
/* Metres a second, for a person: the most that feet can catch, and the least that is a run. */
static const float fastest = 2.0f, running = 2.1f;
/* Seconds: the least that it lasts, and more for each metre a second. */
static const float least_seconds = 0.75f, seconds_of_speed = 0.25f;
static const float lurch_arrival = 0.2f;
static const float kept_speed =
    0.55f; /* the share of its own that a walker takes into it, and a runner asks for */
static const float caught_seconds = 0.12f; /* left, at which the driver has the body back */
static const float stopping_fade = 0.3f;

float amb_shove_give(amb_drive *drive, const amb_build *build, amble_vec3 velocity) {
    amb_shove *shove = &drive->shove;
    float pace = amb_pace_of(build);
    amble_vec3 own = vec3_sub(vec3_flat(drive->travel), amb_shove_velocity(shove));
    shove->catches = vec3_length(own) < running * pace;
    shove->carried =
        vec3_add_scaled(shove->carried, vec3_flat(velocity), shove->catches ? tipping : runners_tipping);
    shove->carried =
        vec3_limit(vec3_add_scaled(shove->carried, own, shove->catches ? kept_speed : 0), fastest * pace);
    shove->seconds_left = least_seconds * pace + seconds_of_speed * vec3_length(shove->carried);
    return shove->seconds_left;
}

void amb_shove_lead(amb_drive *drive) {
    amb_shove *shove = &drive->shove;
    float left = amb_max(shove->seconds_left - AMB_TICK, 0);
    shove->carried = vec3_scale(shove->carried, left / shove->seconds_left);
    shove->seconds_left = left;
    shove->catches = shove->catches && left > caught_seconds && !drive->airborne;
    amb_spring_advance(&shove->x, shove->carried.x, amb_min(lurch_arrival, left), AMB_TICK);
    amb_spring_advance(&shove->z, shove->carried.z, amb_min(lurch_arrival, left), AMB_TICK);
    drive->intent.velocity = vec3_scale(drive->intent.velocity, left > least_seconds / 2 ? kept_speed : 1);
    if (shove->catches) {
        drive->intent = (amb_intent){.facing = drive->yaw};
    }
}

bool amb_shove_tick(amb_drive *drive, const amb_context *context) {
    amb_shove *shove = &drive->shove;
    if (!shove->catches) {
        return false;
    }
    if (!amb_same_clip(drive->playback.cursor, drive->goal.loop)) {
        amb_hand_over(drive, context->cast, drive->goal.loop, stopping_fade);
    }
    /* All the speed that it had is the shove's now. */
    amble_vec3 had =
        vec3_yaw(vec3_scale(vec3_flat(drive->leftover), drive->stride.value), amb_sincos(drive->yaw));
    shove->x.value += had.x;
    shove->z.value += had.z;
    drive->leftover = (amble_vec3){0, drive->leftover.y, 0};
    amb_fit_nothing(drive, 1);
    amb_fit_steering(drive, 0, 0);
    return true;
}
