/* A stagger: the body is carried off by a velocity that dies away, and the hold steps to catch it. */
#include "drive/drive.h"

/* The body goes on tipping until a foot is under it, so it reaches this many times the speed that the push
 * alone gives it. */
static const float tipping = 2.0f;
static const float fastest = 2.3f; /* metres a second, for a person: feet cannot catch more */
/* Seconds: the least that it lasts, and more for each metre a second. */
static const float least_seconds = 0.75f, seconds_of_speed = 0.25f;
static const float lurch_arrival = 0.2f;
static const float kept_intent = 0.3f; /* the share of its own way that it still makes */

float amb_shove_give(amb_shove *shove, const amb_build *build, amble_vec3 velocity) {
    float pace = amb_pace_of(build);
    shove->carried =
        vec3_limit(vec3_add_scaled(shove->carried, vec3_flat(velocity), tipping), fastest * pace);
    shove->seconds_left = least_seconds * pace + seconds_of_speed * vec3_length(shove->carried);
    return shove->seconds_left;
}

amble_vec3 amb_shove_tick(amb_drive *drive) {
    amb_shove *shove = &drive->shove;
    float left = amb_max(shove->seconds_left - AMB_TICK, 0);
    shove->carried = vec3_scale(shove->carried, left / shove->seconds_left);
    shove->seconds_left = left;
    amb_spring_advance(&shove->x, shove->carried.x, amb_min(lurch_arrival, left), AMB_TICK);
    amb_spring_advance(&shove->z, shove->carried.z, amb_min(lurch_arrival, left), AMB_TICK);
    float kept = amb_lerp(1, kept_intent, amb_smoothstep(0.1f, 0.45f, left));
    drive->intent.velocity = vec3_scale(drive->intent.velocity, kept);
    return amb_shove_velocity(shove);
}
